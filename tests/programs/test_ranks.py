"""Builds on several ranks give the released digests."""

import os
import shutil
import signal
import subprocess
from pathlib import Path

import pytest

from builds import RELEASED, SIMULATED_GPU, SMALL_SHARDS, is_as_released, wait_for
from programs import BUILD, ROOT, ask, build, digests, lengthy, lengthy_case, run

MPI_BUILDER = BUILD / "bin/plybase-build-mpi"
pytestmark = pytest.mark.skipif(not MPI_BUILDER.exists(), reason="needs MPI")
LAUNCHER = ["mpirun", "--allow-run-as-root", "--oversubscribe", "--bind-to", "none", "--quiet",
            "--mca", "btl", "self,tcp", "--mca", "btl_tcp_if_include", "lo",
            "--mca", "oob_tcp_if_include", "lo"]
# Open MPI frees little of what it allocates.
RANK = ["env", "ASAN_OPTIONS=exitcode=99:detect_leaks=0"]


def mpirun(ranks, *words):
    """Each rank works in a folder of its own, as on a cluster, and they talk over loopback."""
    command = list(LAUNCHER)
    for rank in range(ranks):
        folder = Path(f"rank-{rank}" if rank else ".").absolute()
        folder.mkdir(exist_ok=True)
        command += [":"] * (rank > 0) + ["-n", "1", "--wdir", folder, *RANK, MPI_BUILDER, "-o", "out.sqlite"]
        command += words
    return [str(word) for word in command]


def kill_ranks_at(pattern, command):
    with subprocess.Popen(command, stderr=subprocess.DEVNULL, env=SMALL_SHARDS) as job:
        wait_for(pattern, job)
        # The launcher would give them a second, in which they could finish.
        run("pkill", "-KILL", "-P", job.pid)


def own_lines(errors):
    return [line for line in errors.splitlines() if line.startswith("plybase-build")]


@lengthy
def test_answers_find_their_questions_with_more_in_flight_than_there_are_tags():
    assert "0 failed" in run(*LAUNCHER, "-n", 3, *RANK, BUILD / "tests/mpi_cluster_test").stdout


def test_a_finely_cut_game():
    run(*mpirun(2, "othello-4x4", "--threads", 2), env=os.environ | {"PLYBASE_TEST_GRAIN": "16"})
    assert is_as_released("othello-4x4")


def test_rules_files_on_two_ranks():
    games = ROOT / "examples/rules/holes.json", ROOT / "examples/rules/ledges.json", "connect3-4x3+wrap"
    run(*mpirun(2, *games, "--layout", "packed"), env=SMALL_SHARDS)
    assert digests("out.sqlite") == digests(build("alone.sqlite", *games, "--layout", "packed"))


@pytest.mark.parametrize("ranks", [lengthy_case(1), lengthy_case(2), 3, lengthy_case(4)])
def test_ranks(ranks):
    run(*mpirun(ranks, *RELEASED, "--threads", 1 + ranks % 2),
        env=SMALL_SHARDS if ranks == 2 else os.environ)
    assert is_as_released(*RELEASED) and ask("verify", "--quick", "--db", "out.sqlite")["ok"]
    assert not list(Path().rglob("*.checkpoints"))


def test_ranks_build_a_book_and_use_a_gpu_each():
    job = "connect4-5x4", "othello-5x4", "--book", "5"
    run(*mpirun(3, *job))
    assert digests("out.sqlite") == digests(build("alone.sqlite", *job))
    os.remove("out.sqlite")
    run(*mpirun(2, "mnk-4x4-4", "--device", "gpu"), env=SIMULATED_GPU)
    assert is_as_released("mnk-4x4-4")


@pytest.mark.parametrize("victim, moment", [
    (0, "keys-14"), (1, "values-1"), lengthy_case(2, "keys-14"), lengthy_case(0, "values-1")])
def test_a_rank_dies(victim, moment):
    command = mpirun(3, "othello-5x4", "--threads", "1")
    with subprocess.Popen(command, stderr=subprocess.PIPE, text=True, env=SMALL_SHARDS) as job:
        wait_for(f"rank-1/*.checkpoints/*/*/{moment}", job)
        ranks = sorted(map(int, run("pgrep", "-P", job.pid).stdout.split()))
        os.kill(next(pid for pid in ranks if f"OMPI_COMM_WORLD_RANK={victim}\0".encode()
                     in Path(f"/proc/{pid}/environ").read_bytes()), signal.SIGKILL)
        lines = own_lines(job.communicate(timeout=60)[1])
    assert job.returncode != 0 and len(lines) == 1 and "the same command goes on" in lines[0], lines
    assert "resuming othello-5x4 from" in run(*command).stderr and is_as_released("othello-5x4")


def test_a_rank_that_lost_its_folder_makes_all_start_over():
    command = mpirun(2, "connect4-5x4")
    kill_ranks_at("rank-1/*.checkpoints/*/*/values-1", command)
    shutil.rmtree("rank-1/out.sqlite.checkpoints")
    assert "resuming" not in run(*command).stderr and is_as_released("connect4-5x4")


def test_a_failure_on_any_rank_is_one_line():
    assert own_lines(run(*mpirun(3, "chess"), status=2).stderr)[0].count("unknown game") == 1
    Path("rank-2/scratch").touch()
    line, = own_lines(run(*mpirun(3, "--scratch", "scratch"), status=1).stderr)
    assert line.startswith("plybase-build-mpi: rank 2: cannot write")


@pytest.mark.parametrize("words", [[], ["--scratch", "scratch"]])
def test_the_folders_of_an_earlier_run_on_more_ranks_are_removed_or_named(words):
    kill_ranks_at("rank-2/**/keys-14", mpirun(3, "connect4-5x4", *words))
    errors = run(*mpirun(2, "connect4-5x4", *words)).stderr
    assert is_as_released("connect4-5x4") and "an earlier run had 3 ranks" in errors
    # The third rank's machine was not part of the second run.
    assert {folder.parts[0] for folder in Path().rglob("*-rank-*")} == {"rank-2"}

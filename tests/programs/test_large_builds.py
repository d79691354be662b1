"""Builds past memory, past 32 cells, on several ranks and on a GPU all give the first release's digests."""

import csv
import os
import re
import shutil
import signal
import subprocess
import time
from pathlib import Path

import pytest

import reference
from programs import (BUILD, BUILDER, ask, build, digests, lengthy, lengthy_case, peak_memory, plybase,
                      refusal, run, without_sanitizers)

# As the first release's builder gives them.
RELEASED = {"tictactoe": "2217c63395cdb39f8402bb664ef07f94",
            "othello-4x4": "75af4c0cd932e25bc1316e3e07090c45",
            "othello-5x4": "ae4046591cbe5980050450cd87b8de12",
            "connect4-5x4": "0a0a95916b1c9033ddb4fb299da5d845",
            "mnk-4x4-4": "cea670055ba4da3872ffa079e77664cd"}
MPI_BUILDER = BUILD / "bin/plybase-build-mpi"
SMALL_SHARDS = os.environ | {"PLYBASE_TEST_GRAIN": "1000"}
# Still small enough for rounds, and for keys that leave the disk early in othello-5x4.
LARGER_SHARDS = os.environ | {"PLYBASE_TEST_GRAIN": "2400"}
SIMULATED_GPU = SMALL_SHARDS | {"PLYBASE_TEST_GPU_MEMORY": "2M"}
with_mpi = pytest.mark.skipif(not MPI_BUILDER.exists(), reason="needs MPI")


def is_as_released(*games):
    return digests("out.sqlite") == {game: RELEASED[game] for game in games}


def mpirun(ranks, *words):
    """Each rank works in a folder of its own, as on a cluster, and they talk over loopback."""
    command = ["mpirun", "--allow-run-as-root", "--oversubscribe", "--bind-to", "none", "--quiet",
               "--mca", "btl", "self,tcp", "--mca", "btl_tcp_if_include", "lo",
               "--mca", "oob_tcp_if_include", "lo"]
    for rank in range(ranks):
        folder = Path(f"rank-{rank}" if rank else ".").absolute()
        folder.mkdir(exist_ok=True)
        command += [":"] * (rank > 0) + ["-n", "1", "--wdir", folder, MPI_BUILDER, "-o", "out.sqlite", *words]
    return [str(word) for word in command]


def wait_for(pattern, process):
    while not list(Path().glob(pattern)):
        assert process.poll() is None
        time.sleep(0.002)


def own_lines(errors):
    return [line for line in errors.splitlines() if line.startswith("plybase-build")]


@without_sanitizers
@pytest.mark.parametrize("threads", [1, 2])
def test_the_bound_on_memory_is_kept(threads):
    games = "othello-5x4", "connect4-5x4", "mnk-4x4-4"
    words = "-q", "-o", "out.sqlite", "--threads", threads
    assert peak_memory(BUILDER, *games, *words, "--memory", "36M") < 36 << 20
    assert is_as_released(*games)


@without_sanitizers
def test_the_bound_holds_for_a_game_many_times_its_size():
    assert peak_memory(BUILDER, "connect4-5x5", "-q", "-o", "out.sqlite", "--memory", "60M") < 60 << 20
    assert ask("--db", "out.sqlite", "--game", "connect4-5x5")["score"] == 0


@without_sanitizers
def test_verify_keeps_the_bound_and_leaves_nothing_behind():
    build("out.sqlite", "othello-5x4")
    words = BUILD / "bin/plybase", "verify", "--db", "out.sqlite"
    assert peak_memory(*words) > 30 << 20
    words += "--memory", "30M", "--scratch"
    assert peak_memory(*words, ".") < 30 << 20 and os.listdir() == ["out.sqlite"]
    assert "nowhere" in run(*words, "nowhere", status=1).stderr.splitlines()[-1]


def test_scratch_takes_the_checkpoints():
    job = BUILDER, "connect4-5x4", "-o", "out.sqlite", "--scratch", "fast/disk"
    with subprocess.Popen(job, env=SMALL_SHARDS) as builder:
        wait_for("fast/disk/*/*/values-1", builder)
        builder.kill()
    assert not list(Path("out.sqlite.checkpoints").rglob("keys-*"))
    assert "resuming connect4-5x4 from the values" in run(*job).stderr
    assert is_as_released("connect4-5x4") and os.listdir("fast/disk") == []
    Path("file").touch()
    assert "--scratch" in refusal("--scratch", "file/below", program=BUILDER, status=1)


@pytest.mark.parametrize("game", ["connect4", lengthy_case("othello-6x6"), lengthy_case("mnk-8x8-4"),
                                  lengthy_case("othello-8x8")])
def test_a_job_too_large_for_the_disk_is_refused_early_with_one_estimate(game):
    lines = [run(BUILDER, game, "-q", *words, status=1).stderr
             for words in (["--threads", "1"], ["--memory", "1G"])]
    assert all(line.count("\n") == 1 and "--scratch" in line for line in lines) and os.listdir() == []
    assert len({re.search("needs an estimated .* of disk", line)[0] for line in lines}) == 1


@pytest.mark.parametrize("name", ["othello-20x2", "mnk-8x8-1", "connect2-3x21"])
def test_a_board_of_more_than_32_cells_against_the_reference(name):
    """The last one has up to 42 pieces."""
    game = reference.game(name)
    build("out.sqlite", name, "--layout", "packed")
    assert ask("verify", "--db", "out.sqlite")["ok"]
    rows = list(csv.DictReader(plybase("export", "--db", "out.sqlite").splitlines()))
    assert sorted((row["board"], int(row["to_move"])) for row in rows) == game.positions()
    for row in rows:
        assert not reference.differences(row, game.values(row["board"], int(row["to_move"])), 2e-5, 1e-3)
    assert ask("--db", "out.sqlite", "--game", name)["source"] == "database"
    assert digests(build("gpu.sqlite", name, "--layout", "packed", "--device", "gpu",
                         env=SIMULATED_GPU)) == digests("out.sqlite")


@pytest.mark.parametrize("game", ["tictactoe", "othello-4x4", lengthy_case("connect4-5x4")])
def test_the_simulated_gpu(game):
    done = run(BUILDER, game, "-o", "out.sqlite", "--device", "gpu", env=SIMULATED_GPU)
    assert "on a simulated GPU" in done.stderr and is_as_released(game)


@pytest.mark.parametrize("kernels, resumes_from", [(100, "the positions"), lengthy_case(900, "the values")])
def test_a_build_goes_on_with_the_cpu_after_the_gpu_fails(kernels, resumes_from):
    job = "mnk-4x4-4", "-o", "out.sqlite"
    line = refusal(*job, "-q", "--device", "gpu", program=BUILDER, status=1,
                   env=SIMULATED_GPU | {"PLYBASE_TEST_GPU_KERNELS": str(kernels)})
    assert "the GPU failed" in line and "--device cpu" in line
    assert f"resuming mnk-4x4-4 from {resumes_from}" in run(BUILDER, *job).stderr
    assert is_as_released("mnk-4x4-4")


@lengthy
def test_a_build_goes_on_with_the_gpu_after_the_cpu_is_killed():
    job = BUILDER, "mnk-4x4-4", "-o", "out.sqlite"
    with subprocess.Popen(job, env=SMALL_SHARDS) as builder:
        wait_for("*.checkpoints/*/*/values-1", builder)
        builder.kill()
    assert "from the values" in run(*job, "--device", "gpu", env=SIMULATED_GPU).stderr
    assert is_as_released("mnk-4x4-4")


def test_without_a_gpu_or_its_memory():
    def refused(*words, status=1, **variables):
        return refusal("--device", "gpu", *words, program=BUILDER, status=status, env=os.environ | variables)

    assert "there is no GPU to use" in refused(CUDA_VISIBLE_DEVICES="")
    assert "is free there" in refused(PLYBASE_TEST_GPU_MEMORY="50K")
    assert "search" in refused("--book", "2", status=2)
    assert os.listdir() == []


@with_mpi
@without_sanitizers
@pytest.mark.parametrize("ranks", [1, 2, 3, 4])
def test_ranks(ranks):
    run(*mpirun(ranks, *RELEASED, "--threads", 1 + ranks % 2),
        env=LARGER_SHARDS if ranks == 2 else os.environ)
    assert is_as_released(*RELEASED) and ask("verify", "--quick", "--db", "out.sqlite")["ok"]
    assert not list(Path().rglob("*.checkpoints"))


@with_mpi
@without_sanitizers
def test_ranks_build_a_book_and_use_a_gpu_each():
    job = "connect4-5x4", "othello-5x4", "--book", "5"
    run(*mpirun(3, *job))
    assert digests("out.sqlite") == digests(build("alone.sqlite", *job))
    os.remove("out.sqlite")
    run(*mpirun(2, "mnk-4x4-4", "--device", "gpu"), env=SIMULATED_GPU)
    assert is_as_released("mnk-4x4-4")


@with_mpi
@without_sanitizers
@pytest.mark.parametrize("victim, moment", [(0, "keys-14"), (1, "values-1"), (2, "keys-14"), (0, "values-1")])
def test_a_rank_dies(victim, moment):
    command = mpirun(3, "othello-5x4", "--threads", "1")
    with subprocess.Popen(command, stderr=subprocess.PIPE, text=True, env=LARGER_SHARDS) as job:
        wait_for(f"rank-1/*.checkpoints/*/*/{moment}", job)
        ranks = sorted(map(int, run("pgrep", "-P", job.pid).stdout.split()))
        os.kill(next(pid for pid in ranks if f"OMPI_COMM_WORLD_RANK={victim}\0".encode()
                     in Path(f"/proc/{pid}/environ").read_bytes()), signal.SIGKILL)
        lines = own_lines(job.communicate(timeout=60)[1])
    assert job.returncode != 0 and len(lines) == 1 and "the same command goes on" in lines[0], lines
    assert "resuming othello-5x4 from" in run(*command).stderr and is_as_released("othello-5x4")


@with_mpi
@without_sanitizers
def test_a_rank_that_lost_its_folder_makes_all_start_over():
    command = mpirun(2, "connect4-5x4")
    with subprocess.Popen(command, stderr=subprocess.DEVNULL, env=SMALL_SHARDS) as job:
        wait_for("rank-1/*.checkpoints/*/*/values-1", job)
        # The launcher would give them a second, in which they could finish.
        run("pkill", "-KILL", "-P", job.pid)
    shutil.rmtree("rank-1/out.sqlite.checkpoints")
    assert "resuming" not in run(*command).stderr and is_as_released("connect4-5x4")


@with_mpi
@without_sanitizers
def test_a_failure_on_any_rank_is_one_line():
    assert own_lines(run(*mpirun(3, "chess"), status=2).stderr)[0].count("unknown game") == 1
    Path("rank-2/scratch").touch()
    line, = own_lines(run(*mpirun(3, "--scratch", "scratch"), status=1).stderr)
    assert line.startswith("plybase-build-mpi: rank 2: cannot write")

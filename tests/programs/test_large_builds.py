"""Builds past memory, past 32 cells and on a GPU all give the released digests."""

import csv
import os
import re
import subprocess
from pathlib import Path

import pytest

import reference
from builds import SIMULATED_GPU, SMALL_SHARDS, is_as_released, wait_for
from programs import (BUILD, BUILDER, ask, build, digests, lengthy, lengthy_case, peak_memory, plybase,
                      refusal, run, without_sanitizers)


@without_sanitizers
@pytest.mark.parametrize("threads", [1, 2])
def test_the_bound_on_memory_is_kept(threads):
    games = "othello-5x4", "connect4-5x4", "mnk-4x4-4"
    words = "-q", "-o", "out.sqlite", "--threads", threads
    assert peak_memory(BUILDER, *games, *words, "--memory", "36M") < 36 << 20
    assert is_as_released(*games)
    assert peak_memory(BUILDER, "connect4-5x5", *words, "--memory", "60M") < 60 << 20
    assert ask("--db", "out.sqlite", "--game", "connect4-5x5")["score"] == 0


@without_sanitizers
@pytest.mark.parametrize("job, megabytes", [
    (["othello-5x4"], 30), (["connect4-5x5", "--values", "minimax", "--horizon", "4"], 50)])
def test_verify_keeps_the_bound_and_leaves_nothing_behind(job, megabytes):
    build("out.sqlite", *job)
    words = BUILD / "bin/plybase", "verify", "--db", "out.sqlite"
    assert peak_memory(*words) > megabytes << 20
    words += "--memory", f"{megabytes}M", "--scratch"
    assert peak_memory(*words, ".") < megabytes << 20 and os.listdir() == ["out.sqlite"]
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


@pytest.mark.parametrize("game", ["tictactoe", "othello-4x4", lengthy_case("othello-5x4"),
                                  lengthy_case("connect4-5x4")])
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


@pytest.mark.parametrize("fault, about", [("1", "the positions"), ("2", "the values")])
@pytest.mark.parametrize("job", [["tictactoe"], ["connect4-4x4", "--values", "minimax"]])
def test_a_gpu_that_computes_wrongly_is_found_out(fault, about, job):
    line = refusal(*job, "-q", "--device", "gpu", program=BUILDER, status=1,
                   env=SIMULATED_GPU | {"PLYBASE_TEST_GPU_FAULT": fault})
    assert f"the GPU and the CPU differ on {about}" in line and "--device cpu" in line
    assert os.listdir() == []


@without_sanitizers
def test_a_small_game_takes_little_memory_beside_a_large_gpu():
    assert peak_memory(BUILDER, "tictactoe", "-q", "-o", "out.sqlite", "--device", "gpu", "--threads", "2",
                       env=os.environ | {"PLYBASE_TEST_GPU_MEMORY": "4G"}) < 100 << 20
    assert is_as_released("tictactoe")

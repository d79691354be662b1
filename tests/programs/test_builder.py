"""Nothing that a user stored is lost, and a stopped build goes on."""

import os
import resource
import signal
import subprocess
import time
from pathlib import Path

import pytest

from programs import (AS_ORDINARY_USER, BUILDER, IS_SANITIZED, ask, build, digests, lengthy, lengthy_case,
                      limit, refusal, run, sql, without_sanitizers)

# Large enough to be caught in the act.
LONG_JOB = ["tictactoe", "othello-5x4" if IS_SANITIZED else "connect4-5x5", "--threads", "1"]


def refused(*words, **options):
    return refusal(*words, program=BUILDER, **options)


def stop_when(pattern, how, *words):
    """Starts a build, and stops it once a checkpoint file that matches has appeared."""
    with subprocess.Popen([BUILDER, "-o", "out.sqlite", *words], stderr=subprocess.PIPE) as process:
        while not list(Path().glob(f"out.sqlite.checkpoints/*/[oc]*/{pattern}")):
            assert process.poll() is None
            time.sleep(0.001)
        process.send_signal(how)
    assert process.returncode == -how


@pytest.fixture(scope="module")
def unbroken(tmp_path_factory):
    return digests(build(tmp_path_factory.mktemp("whole") / "whole.sqlite", *LONG_JOB[:2]))


def test_with_no_arguments():
    assert "wrote plybase.sqlite" in run(BUILDER).stderr
    assert os.listdir() == ["plybase.sqlite"]
    assert list(digests("plybase.sqlite")) == ["tictactoe", "othello-4x4"]


@pytest.mark.parametrize("name", ["games.sqlite", "games.sqlite.zst"])
def test_named_games_are_replaced_and_the_others_kept(name):
    before = digests(build(name, "tictactoe", "othello-4x3", "mnk-3x3-3"))
    os.chmod(name, 0o640)
    after = digests(build(name, "othello-4x3", "othello-3x4", "--layout", "packed"))
    assert list(after) == ["tictactoe", "othello-4x3", "othello-3x4"]
    assert after["tictactoe"] == before["tictactoe"] and after["othello-4x3"] != before["othello-4x3"]
    assert ask("verify", "--db", name)["ok"]
    assert os.listdir() == [name] and os.stat(name).st_mode & 0o777 == 0o640


def test_the_users_own_tables_and_links_are_kept():
    Path("real.sqlite").touch()
    build("real.sqlite", "tictactoe", "othello-3x3")
    run("sqlite3", "real.sqlite", "PRAGMA journal_mode = PERSIST",
        "CREATE TABLE notes AS SELECT game_id, 'mine' AS text FROM game_rows WHERE game = 'tictactoe'")
    os.symlink("real.sqlite", "link.sqlite")
    build("link.sqlite", "tictactoe")
    assert sql("real.sqlite", "SELECT game, text FROM notes JOIN game_rows USING (game_id)") == [
        {"game": "tictactoe", "text": "mine"}]
    assert Path("link.sqlite").is_symlink()


def test_a_file_of_another_kind_is_never_overwritten(copy_of_default):
    Path("text").write_text("my thesis")
    Path("cut").write_bytes(copy_of_default.read_bytes()[:100_000])
    sql("foreign", "CREATE TABLE t (x)")
    run("zstd", "text")
    sql(copy_of_default, "PRAGMA user_version = 3")
    before = {file: file.read_bytes() for file in Path().iterdir()}
    for file in before:
        message = refused("tictactoe", "-o", file, status=1)
        assert "left as it is" in message and "remove" not in message
    assert {file: file.read_bytes() for file in Path().iterdir()} == before
    assert "a folder" in refused("-o", ".", status=1)


def test_a_read_only_folder(copy_of_default):
    before = copy_of_default.read_bytes()
    os.chmod(".", 0o555)
    assert "Permission denied" in run(*AS_ORDINARY_USER, BUILDER, "-o", copy_of_default, status=1).stderr
    assert copy_of_default.read_bytes() == before


def test_two_builders_on_one_output_lose_no_game():
    build("out.sqlite", "tictactoe")
    games = ["othello-4x3", "othello-3x4", "mnk-5x2-3", "connect4-4x3"]
    builders = [subprocess.Popen([BUILDER, "-q", "-o", "out.sqlite", game]) for game in games]
    while any(builder.poll() is None for builder in builders):
        assert ask("010200000", "--db", "out.sqlite")["score"] == 1
    assert [builder.returncode for builder in builders] == [0] * 4
    assert sorted(digests("out.sqlite")) == sorted(["tictactoe", *games])
    assert ask("verify", "--db", "out.sqlite")["ok"] and os.listdir() == ["out.sqlite"]


@pytest.mark.parametrize("pattern, how", [
    ("keys-12", signal.SIGKILL), lengthy_case("keys-18", signal.SIGINT),
    lengthy_case("values-0", signal.SIGTERM), ("values-1", signal.SIGKILL)])
def test_a_stopped_build_goes_on(pattern, how, unbroken):
    old = build(Path("out.sqlite"), "othello-4x3").read_bytes()
    stop_when(pattern, how, *LONG_JOB)
    assert Path("out.sqlite").read_bytes() == old
    assert f"resuming {LONG_JOB[1]} from" in run(BUILDER, "-o", "out.sqlite", *LONG_JOB[:2]).stderr
    assert unbroken.items() < digests("out.sqlite").items()
    assert ask("verify", "--quick", "--db", "out.sqlite")["ok"] and os.listdir() == ["out.sqlite"]


@pytest.mark.parametrize("horizon", [[], lengthy_case(["--horizon", "3"])])
def test_a_full_disk_at_several_points(horizon):
    """A limit on the size of files fails a write as a full disk does, at a point that we choose."""
    job = ["mnk-4x4-4", "--values", "minimax", *horizon]
    whole = build(Path("whole.sqlite"), *job)
    notes = []
    for size in 30_000, 100_000, whole.stat().st_size * 2 // 3, whole.stat().st_size * 9 // 10:
        notes.append(run(BUILDER, "-o", "out.sqlite", *job, status=1,
                         preexec_fn=limit(resource.RLIMIT_FSIZE, size)).stderr)
        assert "cannot write" in notes[-1] and not Path("out.sqlite").exists()
    notes = "".join(notes) + run(BUILDER, "-o", "out.sqlite", *job).stderr
    assert "from the positions with" in notes and "from the values of" in notes
    assert digests("out.sqlite") == digests(whole) and ask("verify", "--db", "out.sqlite")["ok"]


@pytest.mark.parametrize("victim", ["keys-10", lengthy_case("values-*"), "games.sqlite"])
def test_a_damaged_checkpoint_is_not_used(victim):
    job = ["mnk-4x4-4", "--values", "minimax"]
    whole = build(Path("whole.sqlite"), *job)
    build("out.sqlite", *job, status=1,
          preexec_fn=limit(resource.RLIMIT_FSIZE, whole.stat().st_size * 9 // 10))
    files = list(Path("out.sqlite.checkpoints").rglob(victim))
    assert files
    for file in files:
        content = bytearray(file.read_bytes())
        for at in range(5000, len(content), 3001):
            content[at] ^= 1
        file.write_bytes(content)
    assert digests(build("out.sqlite", *job)) == digests(whole)
    assert ask("verify", "--quick", "--db", "out.sqlite")["ok"]


@lengthy
def test_another_games_checkpoint_is_not_used():
    stop_when("values-0", signal.SIGKILL, "othello-5x4+misere")
    assert list(Path().rglob("values-0"))
    assert "resuming" not in run(BUILDER, "-o", "out.sqlite", "othello-5x4").stderr
    assert ask("--db", "out.sqlite")["score"] == 16


@pytest.mark.parametrize("words, cause", [
    (["--device", "tpu"], "cpu, gpu"), (["--horizon", "9"], "every position of tictactoe"),
    (["--threads", "0"], "--threads"), (["--memory", "lots"], "--memory"),
    (["--layout", "fancy"], "rows, packed"), (["chess"], "unknown game")])
def test_refusals_leave_nothing_behind(words, cause):
    assert cause in refused(*words)
    assert os.listdir() == []


@without_sanitizers
def test_a_later_games_refusal_comes_before_any_solve():
    done = run(BUILDER, "tictactoe", "othello-6x4", "--layout", "rows", status=2,
               preexec_fn=limit(resource.RLIMIT_FSIZE, 100_000_000))
    assert "--layout packed" in done.stderr and os.listdir() == []
    build("out.sqlite", "tictactoe", "othello-6x4", "--layout", "rows", status=1,
          preexec_fn=limit(resource.RLIMIT_FSIZE, 1_000_000))
    workspace, = Path().rglob("games.sqlite")
    assert sql(workspace, "SELECT * FROM games") == []


@without_sanitizers
def test_a_result_too_large_to_compress_is_kept():
    build("big.sqlite", "mnk-2x2-2")
    sql("big.sqlite", "PRAGMA synchronous = OFF; CREATE TABLE mine AS SELECT zeroblob(107000000) "
                      "FROM generate_series(1, 10)")
    run("zstd", "-q", "-1", "--rm", "big.sqlite")
    message = refused("othello", "-q", "-o", "big.sqlite.zst")
    assert "up to 1 GiB" in message
    assert list(digests(message.split("'")[1])) == ["mnk-2x2-2", "othello-4x4"]
    run("rm", "-r", "big.sqlite.zst.checkpoints")


@lengthy
def test_too_little_memory_removes_no_checkpoint():
    job = LONG_JOB[1], "--horizon", "6"
    stop_when("values-*", signal.SIGKILL, *job)
    keys = sorted(Path().rglob("keys-*"))
    assert "of memory" in run(BUILDER, "-o", "out.sqlite", *job, "--memory", "20M", status=1).stderr
    assert sorted(Path().rglob("keys-*")) == keys
    assert "resuming" in run(BUILDER, "-o", "out.sqlite", *job).stderr


@without_sanitizers
@pytest.mark.parametrize("kilobytes", [200_000, 400_000])
def test_threads_that_cannot_start(kilobytes):
    done = run(BUILDER, "othello-5x4", "--threads", "16",
               preexec_fn=limit(resource.RLIMIT_AS, kilobytes * 1024))
    assert "going on with" in done.stderr and ask("--game", "othello-5x4")["score"] == 16


@without_sanitizers
@pytest.mark.parametrize("spoil", [None, "UPDATE position_rows SET class_id = 0 WHERE position_id = 5"])
def test_rows_go_on_from_those_written(spoil):
    job = "connect4-4x4", "--layout", "rows"
    whole = build(Path("whole.sqlite"), *job)
    build("out.sqlite", *job, status=1,
          preexec_fn=limit(resource.RLIMIT_FSIZE, whole.stat().st_size * 99 // 100))
    workspace, = Path().rglob("games.sqlite")
    assert sql(workspace, "SELECT count(*) AS n FROM position_rows") == [{"n": 161029}]
    if spoil:
        sql(workspace, spoil)
    assert "from the rows written so far" in run(BUILDER, "-o", "out.sqlite", *job).stderr
    assert digests("out.sqlite") == digests(whole) and ask("verify", "--quick", "--db", "out.sqlite")["ok"]


@lengthy
def test_checkpoints_of_another_layout_are_not_read(unbroken):
    stop_when("keys-18", signal.SIGKILL, *LONG_JOB)
    label, = Path().rglob(f"{LONG_JOB[1]}/layout-version")
    label.write_text("1\n")
    notes = run(BUILDER, "-o", "out.sqlite", *LONG_JOB).stderr
    assert "another release's layout" in notes and f"resuming {LONG_JOB[1]}" not in notes
    assert digests("out.sqlite") == unbroken


def test_a_checkpoint_with_a_wrong_list_of_free_pages_is_not_used(unbroken):
    stop_when("values-1", signal.SIGKILL, *LONG_JOB)
    database, = Path().rglob("games.sqlite")
    # Rolls back what the builder was writing.
    sql(database, "SELECT count(*) FROM sqlite_master")
    with open(database, "r+b") as opened:
        opened.seek(39)
        opened.write(b"\1")
    assert digests(build("out.sqlite", *LONG_JOB)) == unbroken
    assert sql("out.sqlite", "PRAGMA integrity_check(sqlite_master)") == [{"integrity_check": "ok"}]

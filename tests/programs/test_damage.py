"""Damaged and foreign files, and the stated limits. unit/damage_test.cpp has the random damage."""

import os
import resource
from pathlib import Path

import pytest

from programs import (BUILDER, DEFAULT_DB, PLYBASE, ask, build, limit, peak_memory, plybase, refusal,
                      run, sql, without_sanitizers)

READERS = [["010200000"], ["info"], ["batch"], ["verify"], ["export"], ["search"],
           ["grade", "--player", "perfect"]]


def make_bad_file(kind, file):
    whole = DEFAULT_DB.read_bytes()
    compressed = run("zstd", "-q", DEFAULT_DB, "-o", "whole.zst") and Path("whole.zst").read_bytes()
    middle = len(compressed) // 2
    if kind == "folder":
        file.mkdir()
    elif kind == "pipe":
        os.mkfifo(file)
    elif kind == "foreign":
        sql(file, "CREATE TABLE games (game)")
    elif kind in ("newer", "table dropped", "table swapped"):
        file.write_bytes(whole)
        sql(file, {"newer": "PRAGMA user_version = 3", "table dropped": "DROP TABLE class_rows",
                   "table swapped": "DROP TABLE game_rows; CREATE VIEW game_rows AS WITH RECURSIVE "
                                    "n(i) AS (SELECT 1 UNION ALL SELECT i FROM n) SELECT * FROM n"}[kind])
    elif kind in ("huge", "overlong"):
        claim = whole[:28] + b"\x7f\xff\xff\xff" + whole[32:] if kind == "huge" else whole + b"\0" * 999
        Path("claim").write_bytes(claim)
        run("zstd", "-q", "claim", "-o", file)
    else:
        file.write_bytes({
            "empty": b"", "text": b"hello", "header cut": whole[:50], "half": whole[:len(whole) // 2],
            "last byte cut": whole[:-1], "zst cut": compressed[:-1],
            "zst altered": compressed[:middle] + b"altered" + compressed[middle + 7:]}[kind])


@pytest.mark.parametrize("kind, cause", [
    ("empty", "is empty"), ("text", "not a Plybase database"), ("header cut", "cut short"),
    ("half", "cut short"), ("last byte cut", "cut short"), ("folder", "is a folder"),
    ("pipe", "is a pipe"), ("foreign", "another program's"), ("newer", "format version 3"),
    ("table dropped", "class_rows is missing"), ("table swapped", "game_rows is missing or altered"),
    ("zst cut", "cut short"), ("zst altered", "bad zstd data"), ("huge", "past the limit of 1 GiB"),
    ("overlong", "past its stated size")])
def test_every_command_refuses(kind, cause):
    make_bad_file(kind, Path("bad"))
    for words in READERS:
        assert cause in refusal(*words, "--db", "bad", status=1)
    assert ask("verify", "--db", "bad", status=1)["ok"] is False


@pytest.mark.parametrize("change", [
    "UPDATE class_rows SET score = 1", "UPDATE class_rows SET score = 0.5",
    "UPDATE class_rows SET random_draw = random_draw + 1e-15", "DELETE FROM class_rows"])
def test_a_changed_value_gives_an_error_and_not_an_answer(change, copy_of_default):
    sql(copy_of_default, f"{change} WHERE game_id = 1 AND class_id = "
                         "(SELECT class_id FROM position_rows WHERE board = '000010000')")
    assert "is damaged" in refusal("000010000", "--db", copy_of_default, status=1)
    assert ask("122100000", "--db", copy_of_default) == ask("122100000")
    for depth in [], ["--quick"]:
        report = ask("verify", *depth, "--db", copy_of_default, status=1)
        assert not report["ok"] and report["problems"][0]["game"] == "tictactoe"
        assert change.startswith("DELETE") or report["problems"][0]["board"] == "000010000"


@pytest.mark.parametrize("change, cause", [
    ("UPDATE position_rows SET class_id = 0 WHERE board = '010200000'", "tictactoe 010200000 1"),
    ("DELETE FROM move_rows WHERE game_id = 1 AND position_id = 0 AND cell = 4", "000000000 1"),
    ("INSERT INTO position_rows VALUES (1, '111111111', 1, 0, 99999, 0)", "cannot arise"),
    ("DELETE FROM game_rows WHERE game_id = 2", "entry is missing"),
    ("DROP VIEW moves; CREATE VIEW moves AS SELECT 1", "the view moves is missing or altered")])
def test_verify_checks_the_views(change, cause, copy_of_default):
    sql(copy_of_default, change)
    assert cause in plybase("verify", "--game", "tictactoe", "--db", copy_of_default, status=1)
    assert not ask("verify", "--quick", "--db", copy_of_default, status=1)["ok"]


@pytest.mark.parametrize("journal", ["DELETE", "WAL"])
def test_verify_checks_every_row_once(journal, copy_of_default):
    sql(copy_of_default, f"UPDATE position_rows SET status = 1; PRAGMA journal_mode = {journal}")
    done = run(PLYBASE, "verify", "--game", "tictactoe", "--db", copy_of_default, status=1)
    # The 5,478 positions and the digest.
    assert "5,479 problems, the first: tictactoe 000000000 1" in done.stderr


def test_a_missing_block_is_not_taken_for_a_composed_position(packed):
    Path("copy").write_bytes(packed.read_bytes())
    sql("copy", "DELETE FROM blocks WHERE game_id = 1 AND class_id = 4")
    assert "block is missing" in refusal("010200000", "--db", "copy", status=1)
    assert not ask("verify", "--db", "copy", status=1)["ok"]


def test_sound_files_pass(packed):
    for database in DEFAULT_DB, packed:
        assert ask("verify", "--db", database)["ok"] and ask("verify", "--quick", "--db", database)["ok"]


def capped():
    limit(resource.RLIMIT_AS, 600 << 20)()
    limit(resource.RLIMIT_CPU, 20)()


@without_sanitizers
@pytest.mark.parametrize("program, words, cause", [
    (PLYBASE, ["batch", "/dev/zero"], "does not end"),
    (PLYBASE, ["0" * 100_000], "limit of 16384 bytes"),
    (PLYBASE, ["--moves", " " * 100_000], "limit of 16384 bytes"),
    (PLYBASE, ["--game", "othello-9x8"], "limit is 64 cells"),
    (PLYBASE, ["--game", "othello-8x8"], "far too many to solve"),
    (PLYBASE, ["--game", "connect4-7x6", "--values", "all"], "--playouts"),
    (PLYBASE, ["search", "--game", "othello-8x8"], "give --depth or --time"),
    (PLYBASE, ["tree", "--game", "mnk-8x8-5"], "--depth 2 would fit"),
    (PLYBASE, ["tree", "--game", "othello-8x8", "--count"], "too large to count")])
def test_limits_hold_under_a_cap_on_memory_and_time(program, words, cause):
    assert cause in refusal(*words, program=program, preexec_fn=capped)


@without_sanitizers
def test_a_build_that_is_too_large_is_refused_under_the_same_cap():
    assert "of disk" in refusal("connect4-7x6", "-q", program=BUILDER, status=1, preexec_fn=capped)


@without_sanitizers
def test_batch_streams():
    def peak(lines):
        return peak_memory("sh", "-c", f"yes 121212000 | head -{lines} | '{PLYBASE}' batch >/dev/null")
    assert peak(200_000) < 1.2 * peak(20_000)


@without_sanitizers
@pytest.mark.parametrize("words", [["mnk-4x4-4"], ["connect4-4x4", "--layout", "rows"]])
def test_a_deep_horizon_is_proven_with_the_work_of_the_whole_game(words):
    build("plybase.sqlite", *words, "--horizon", "12")
    # The limit is far above the whole game's proof; a search from each stored class passes it.
    assert ask("verify", preexec_fn=limit(resource.RLIMIT_CPU, 30))["ok"]


def overwrite(file, offset, content):
    with open(file, "r+b") as opened:
        opened.seek(offset)
        opened.write(content)


@pytest.mark.parametrize("own_objects", ["SELECT 1", "CREATE TABLE mine (a)"])
def test_verify_checks_the_list_of_free_pages(own_objects, copy_of_default):
    sql(copy_of_default, own_objects)
    overwrite(copy_of_default, 36, (1).to_bytes(4, "big"))
    done = run(PLYBASE, "verify", "--db", copy_of_default, status=1)
    assert "freelist" in done.stdout.lower() and "restore a copy" in done.stderr


@pytest.mark.parametrize("game", ["tictactoe", "othello-5x4"])
def test_a_build_refuses_a_file_with_lost_pages_before_it_solves(game):
    file = build(Path("out.sqlite"), "othello-5x4")
    overwrite(file, file.stat().st_size // 4096 * 2048, bytes(64 * 2048))
    before = file.read_bytes()
    line = refusal(game, "-q", "-o", file, program=BUILDER, status=1)
    assert "out.sqlite' is damaged" in line and "choose another output" in line
    assert file.read_bytes() == before and os.listdir() == ["out.sqlite"]


def test_a_build_refuses_a_damaged_game_unless_it_replaces_it(copy_of_default):
    sql(copy_of_default, "UPDATE class_rows SET score = 1 WHERE game_id = 1")
    line = refusal("othello-3x3", "-q", "-o", copy_of_default, program=BUILDER, status=1)
    assert "tictactoe does not match" in line and "name that game too" in line
    assert ask("verify", "--db", build(copy_of_default, "othello-3x3", "tictactoe"))["ok"]

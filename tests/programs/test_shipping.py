"""The shipped file, files of released formats, the extension, the examples and the installation."""

import os
import re
import shutil
import sqlite3
import sys
from pathlib import Path

import pytest

import reference
from programs import (BUILD, DEFAULT_DB, ROOT, ask, build, digests, plybase, run, sql,
                      without_sanitizers)

LOAD = f".load {BUILD / 'lib/plybase_sqlite'}"


def test_the_shipped_file_equals_a_fresh_build():
    shipped = ROOT / "data/plybase.sqlite.zst"
    assert digests(shipped) == digests(build("fresh.sqlite"))
    assert ask("verify", "--db", shipped)["ok"]


@pytest.mark.parametrize("file", sorted((ROOT / "tests/files").glob("format-*")), ids=lambda f: f.name)
def test_files_of_released_formats_open_whole(file):
    assert ask("verify", "--db", file)["ok"]
    for info in ask("info", "--db", file)["games"]:
        name = info["game"]
        if not info["only_places"]:
            # The tests of graphs have their values.
            continue
        game = reference.game(name)
        rows = plybase("export", "--game", name, "--db", file).splitlines()
        assert len(rows) - 1 == len(game.positions())
        for row in rows[1:]:
            _, board, side, _, *values = row.split(",")
            expected = game.values(board, int(side))
            has_random = info["values"] == "all"
            assert [value != "" for value in values] == [True] * 2 + [has_random] * 4
            found = dict(zip(reference.VALUE_NAMES, values))
            assert not reference.differences(found, expected[:6 if has_random else 2], 2e-5, 1e-3)
    Path("copy").write_bytes(file.read_bytes())
    assert digests(file).items() < digests(build("copy", "mnk-2x2-2")).items()


@without_sanitizers
@pytest.mark.parametrize("game, board, side", [
    ("othello", "0000012002100000", 1), ("othello-4x4", "2220011001110000", 1),
    ("tictactoe", "010200000", 1), ("tictactoe", "111220000", 2)])
def test_the_extension_answers_as_plybase_does(game, board, side, packed):
    for database in DEFAULT_DB, packed:
        answer = ask("--game", game, board, side, "--db", database)
        position, = sql(database, LOAD, f"SELECT * FROM plybase_position('{game}', '{board}', {side})")
        assert list(position) == list(sql(DEFAULT_DB, "SELECT * FROM positions LIMIT 1")[0])
        assert position == pytest.approx({key: answer[key] for key in position}, abs=1e-14)
        moves = sql(database, LOAD, f"SELECT * FROM plybase_moves('{game}', '{board}', {side})")
        for row, move in zip(moves, answer["moves"], strict=True):
            assert list(row) == list(sql(DEFAULT_DB, "SELECT * FROM moves LIMIT 1")[0])
            del move["action"], move["random_estimate"], move["endless"], move["next_to_move"]
            assert {key: row[key] for key in move} == pytest.approx(move, abs=1e-14)
            assert row["is_best"] == (row["move"] in answer["best"])


@without_sanitizers
def test_the_extension_in_joins():
    assert sql(DEFAULT_DB, LOAD, """
        SELECT count(*) AS n FROM positions AS p, plybase_moves(p.game, p.board, p.to_move) AS m
        WHERE p.game = 'tictactoe'""") == [{"n": 16167}]


@without_sanitizers
@pytest.mark.parametrize("condition", [
    "move = 'a1' OR move = 'b2'", "score = 1 OR (move = 'b2' AND is_best)"])
def test_the_extension_under_any_condition(condition):
    assert sql(DEFAULT_DB, LOAD, "SELECT move FROM plybase_moves('tictactoe', '010200000') "
                                 f"WHERE {condition}") == [{"move": "b2"}, {"move": "a1"}]


@without_sanitizers
def test_the_extension_with_its_arguments_under_or():
    def either(*boards):
        return " OR ".join(f"(given_game = 'tictactoe' AND given_board = '{board}')" for board in boards)

    boards = ["010200000", "100000000"]
    rows = sql(DEFAULT_DB, LOAD, f"SELECT board FROM plybase_position WHERE {either(*boards, boards[0])}")
    assert [row["board"] for row in rows] == boards
    moves = sum(len(reference.game("tictactoe").moves(board, side)) for board, side in zip(boards, (1, 2)))
    for function, count in ("plybase_moves", moves), ("plybase_playouts", moves + 2):
        assert sql(DEFAULT_DB, LOAD, f"SELECT count(*) AS n FROM {function} WHERE {either(*boards)}") == [
            {"n": count}]
    # Where SQLite does not hand an argument over, its rows must not vanish.
    assert "given_seed" in run("sqlite3", DEFAULT_DB, LOAD, "SELECT * FROM plybase_playouts('tictactoe', "
                               "'010200000') WHERE given_seed > 1", status=1).stderr


@without_sanitizers
def test_the_extension_opens_no_file_that_a_view_names(copy_of_default):
    os.mkfifo("x.json")
    sql(copy_of_default, "CREATE VIEW theirs AS SELECT * FROM plybase_position('x.json', '000000000')")
    assert "names no file" in run("sqlite3", copy_of_default, LOAD, "PRAGMA trusted_schema = OFF",
                                  "SELECT * FROM theirs", status=1).stderr


@without_sanitizers
@pytest.mark.parametrize("arguments, cause", [
    ("", "the arguments are"), ("'otello', '0000021001200000', 1", "did you mean"),
    ("'othello', '', 1", "is empty"),
    (f"'mnk-8x8-5', '{'0' * 64}', 1", "too many"), ("'tictactoe', 10200000, 1", "leading zeros"),
    ("NULL, '010200000', 1", "must be text"), ("'tictactoe', '111000000', 2", "impossible"),
    ("'tictactoe', '010200000', 3", "not a side")])
def test_bad_arguments_are_sql_errors(arguments, cause):
    assert cause in run("sqlite3", DEFAULT_DB, LOAD, f"SELECT * FROM plybase_moves({arguments})",
                        status=1).stderr


@without_sanitizers
def test_the_extension_uses_its_hosts_sqlite_and_holds_no_lock(copy_of_default):
    assert "libsqlite3" not in run("ldd", BUILD / "lib/plybase_sqlite.so").stdout
    db = sqlite3.connect(copy_of_default)
    db.enable_load_extension(True)
    db.load_extension(str(BUILD / "lib/plybase_sqlite"))
    query = "SELECT score FROM plybase_position('tictactoe', '010200000')"
    assert db.execute(query).fetchall() == [(1,)]
    sql(copy_of_default, "UPDATE class_rows SET distance = distance + 1")
    with pytest.raises(sqlite3.Error, match="damaged"):
        db.execute(query).fetchall()


def recipe(name):
    return sql(DEFAULT_DB, f".read {ROOT / 'examples/sql' / name}")


def test_sql_recipes():
    game = reference.game("tictactoe")
    assert [row["move"] for row in recipe("best_move.sql")] == list(game.best_first("010200000", 1))

    traps = set()
    for position in game.positions():
        moves = game.move_values(*position)
        safe = [values.random_score for values in moves.values() if values.score >= 0]
        traps |= {(position[0], move) for move, values in moves.items()
                  if safe and values.score < 0 and values.random_score > max(safe)}
    assert {(row["board"], row["tempting"]) for row in recipe("traps.sql")} == traps != set()

    stages = recipe("by_stage.sql")
    assert [sum(row[key] for row in stages) for key in ("positions", "finished")] == [62789, 6168]


def test_the_python_opponent_is_unbeatable():
    for first in range(9):
        for step in 1, 2, 4:
            cells = [(first + step * i) % 9 for i in range(45)]
            text = run(sys.executable, ROOT / "examples/unbeatable.py", DEFAULT_DB,
                       stdin="".join(f"{'abc'[c % 3]}{c // 3 + 1}\n" for c in cells)).stdout
            *_, top, middle, bottom, verdict = text.splitlines()
            game, board = reference.game("tictactoe"), top + middle + bottom
            assert not game.has_line(board, 1)
            assert verdict == ("I win." if game.has_line(board, 2) else "A draw.")


def test_the_installed_program_finds_its_database():
    run("cmake", "--install", BUILD, "--prefix", "first")
    os.rename("first", "moved")
    assert run("moved/bin/plybase", "010200000", "-s").stdout == plybase("010200000", "-s")
    assert "moved/share/plybase" in run("moved/bin/plybase", "info").stdout
    for name in "plybase_sqlite.so", "plybase-build", "plybase.1", "plybase-build.1":
        assert list(Path("moved").rglob(name))


def complete(*words):
    script = f"""source {ROOT}/packaging/completion.bash
        COMP_WORDS=("$@"); COMP_CWORD=$(($# - 1)); _plybase "$1"; echo "${{COMPREPLY[@]}}" """
    return run("bash", "-c", script, "bash", BUILD / "bin" / words[0], *words[1:]).stdout.split()


def test_completion():
    assert complete("plybase", "ex") == ["export"]
    assert complete("plybase", "search", "--al") == ["--algorithm"]
    assert complete("plybase", "export", "--table", "") == ["positions", "moves"]
    assert complete("plybase", "--game", "ti") == ["tictactoe"]
    assert complete("plybase", "--dialect", "p") == ["pgx", "pettingzoo", "plybase"]
    assert complete("plybase-build", "--ho") == ["--horizon"]


@without_sanitizers
def test_the_library_stands_alone():
    library = BUILD / "lib/libplybase.so.1"
    needed = run("readelf", "-d", library).stdout
    assert not [name for name in ("cairo", "boost", "hwy", "tbb") if name in needed]
    # Unlike the library, the extension reads no tables.
    assert "csv" not in run("readelf", "-d", BUILD / "lib/plybase_sqlite.so").stdout
    declared = set(re.findall(r"^(?!typedef)\w[\w *]*?(plybase_\w+)\(",
                              (ROOT / "bindings/c/plybase.h").read_text(), re.M))
    assert set(run("nm", "-D", "--defined-only", "-j", library).stdout.split()) == declared


@without_sanitizers
@pytest.mark.parametrize("command", [
    "cc -std=c99 -Wall -Wextra -Werror c/opponent.c -o opponent $(pkg-config --cflags --libs plybase)",
    "cmake -S c -B . -G Ninja -DCMAKE_PREFIX_PATH=$PWD/moved && cmake --build ."])
def test_the_c_example_builds_against_an_installation(command, tmp_path):
    run("cmake", "--install", BUILD, "--prefix", "first")
    os.rename("first", "moved")
    shutil.copytree(ROOT / "examples/c", "c")
    guide = re.search(r"```c\n(.*?)```", (ROOT / "docs/embedding.md").read_text(), re.S)[1]
    environment = {**os.environ, "PKG_CONFIG_PATH": str(tmp_path / "moved/lib/pkgconfig"),
                   "LD_LIBRARY_PATH": str(tmp_path / "moved/lib")}
    run("bash", "-c", command, env=environment)
    assert run("bash", "-c", "cc -xc - -o first $(pkg-config --cflags --libs plybase) && ./first",
               stdin=guide, env=environment).stdout == "b2 is worth +1\n"

    def endings(game, strength):
        cells = " ".join(column + row for row in "1234" for column in "abcd") + " "
        return {run("./opponent", game, strength, seed, stdin=cells * 12, env=environment)
                .stdout.splitlines()[-1] for seed in range(12)}
    assert endings("othello", 100) == {"I win."}
    assert "You win." in endings("tictactoe", 0) - endings("tictactoe", 100)
    assert "unknown game" in run("./opponent", "chess", "1", env=environment, status=1).stderr


@without_sanitizers
def test_the_extension_takes_a_list_of_boards_and_serves_an_untrusted_view(copy_of_default):
    assert sql(copy_of_default, LOAD, "SELECT score FROM plybase_position WHERE given_game = 'tictactoe' AND "
               "given_board IN ('010200000', '000000000') ORDER BY 1") == [{"score": 0}, {"score": 1}]
    sql(copy_of_default, "CREATE VIEW mine AS SELECT move FROM plybase_moves('tictactoe', '122100000')")
    assert sql(copy_of_default, LOAD, "PRAGMA trusted_schema = OFF", "SELECT * FROM mine LIMIT 1") == [
        {"move": "a3"}]

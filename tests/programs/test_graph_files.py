"""Graph files as people write them, and the database that they go into."""

import json
import os
import re
import shutil
import signal
import sqlite3
import subprocess
from contextlib import closing
from pathlib import Path

import pytest

import graphs
from graphs import DARE, built, dare, graph_of
from programs import (BUILDER, ROOT, ask, build, digests, peak_memory, plybase, refusal, run, sql,
                      without_sanitizers)

HEADER, *LINES = DARE.read_text().splitlines()
CLEAN = DARE.read_text()


@pytest.mark.parametrize("content", [
    CLEAN.replace("\n", "\r\n").encode("utf-8-sig"), CLEAN.encode("utf-16"), CLEAN.strip(),
    CLEAN.replace("\n", "\n\n  "), CLEAN + LINES[1] + "\n", CLEAN + CLEAN,
    CLEAN + '{"board": "loop", "to_move": 2, "moves": {"quit": "won", "back": "start"}}',
    CLEAN.replace('"result": 2', '"result": 2.0, "moves": {}, "to_move": 1, "text": null, "id": [7]'),
    CLEAN.replace('"to_move": 2,', '"to_move": 2.0, "result": null,')])
def test_the_same_game_written_otherwise(content):
    assert digests(build("other.sqlite", "-", stdin=content)) == digests(build("clean.sqlite", DARE))


def test_numbers_stand_for_their_digits():
    build(
        "plybase.sqlite",
        "-",
        stdin='{"name": "n"}\n{"board": 10, "to_move": 2, "moves": {"7": 11, "3": "11"}}\n'
        '{"board": 11, "result": 4}',
    )
    found = ask("10")
    assert (found["score"], sorted((move["move"], move["action"]) for move in found["moves"])) == (
        -4, [("3", 3), ("7", 7)])


def test_what_the_start_does_not_lead_to_is_left_out():
    done = run(BUILDER, "-", stdin=CLEAN + '{"board": "far", "to_move": 1, "moves": {"in": "start"}}')
    assert "left out 1 position" in done.stderr
    assert digests("plybase.sqlite") == digests(build("clean.sqlite", DARE))


@pytest.mark.parametrize(
    "content, words",
    [
        ("", "is empty"),
        (HEADER, "has no position"),
        ("\n".join(LINES), "line 1: a graph file begins with"),
        (CLEAN.replace('"dare"', '"my game"'), "letters, digits and dashes"),
        (CLEAN.replace('"dare"', '"tictactoe"'), "built-in"),
        (CLEAN + '{"name": "other"}', "line 8: there is no 'board'"),
        (
            CLEAN.replace('"b": "lost"', '"b": "lots"'),
            "the move 'b' of 'choice' leads to 'lots', which is not listed",
        ),
        (CLEAN + '{"board": "won", "result": 1}', "line 8: the position 'won' is listed twice"),
        (CLEAN + LINES[1].replace('"to_move": 2', '"to_move": 1'), "'loop' is listed twice"),
        (CLEAN + LINES[1].replace('"won"', '"lost"'), "'loop' is listed twice"),
        (CLEAN.replace('"result": 2', '"result": 0.5'), "line 6: the result is 0.5, where a whole number"),
        (CLEAN.replace('"result": 2', '"result": NaN'), "whole number"),
        (CLEAN.replace('"result": 2', '"result": "2"'), "the text '2'"),
        (CLEAN.replace('"result": 2', '"result": true'), "whole number"),
        (CLEAN.replace('"result": 2', '"result": 1e7'), "limit"),
        (CLEAN.replace('"result": 2', '"reslut": 2'), "neither 'moves' nor a 'result'"),
        (CLEAN.replace('"to_move": 2,', '"to_move": 2, "result": 0,'), "both 'moves' and a 'result'"),
        (CLEAN.replace('"to_move": 2,', '"to_move": 3,'), "two players"),
        (CLEAN.replace('"to_move": 1,', '"to_move": 0,'), "line 2: 'to_move' is 0"),
        (CLEAN.replace('"to_move": 2,', ""), "line 3: there is no 'to_move'"),
        (CLEAN.replace('"b": "lost"', '"b": {"won": 0.5, "lost": 0.5}'), "chance"),
        (CLEAN.replace('"b": "lost"', '"a": "lost"'), "two moves named 'a'"),
        (CLEAN.replace('"b": "lost"', '"": "lost"'), "name is empty"),
        (CLEAN.replace('{"take": "choice"}', '["choice"]'), "'moves' is not an object"),
        (CLEAN.replace('"board": "won"', '"board": "won", "board": "lost"'), "given twice"),
        (CLEAN.replace("lost", "lo\\u0000st"), "NUL"),
        (CLEAN[:-9], "line 7: it is no whole JSON object"),
        (CLEAN.encode().replace(b"lost", b"l\xf6st"), "invalid encoding"),
        (json.dumps([json.loads(HEADER)], indent=1), "as each line must be"),
        pytest.param(CLEAN + "[" * 100_000, "line 8", id="nested"),
    ],
)
def test_a_fault_is_named_and_nothing_is_written(content, words):
    assert words in refusal("-", program=BUILDER, stdin=content)
    assert os.listdir() == []


@pytest.mark.parametrize("words", [["--layout", "packed"], ["--horizon", "2"], ["--book", "2"]])
def test_options_that_suit_no_graph(words):
    assert "own game" in refusal(DARE, *words, program=BUILDER)
    assert os.listdir() == []


def test_two_games_of_one_name():
    assert "two games have the name dare" in refusal(DARE, "-", program=BUILDER, stdin=CLEAN)


ENDLESS = """import itertools
print('{"name": "up"}')
for n in itertools.count():
    print('{"board": "%d", "to_move": 1, "moves": {"a": "%d"}}' % (n, n + 1))"""


@without_sanitizers
def test_a_game_without_an_end_is_refused_at_the_bound():
    with subprocess.Popen(
        ["python3", "-c", ENDLESS], stdout=subprocess.PIPE, stderr=subprocess.DEVNULL
    ) as source:
        done = subprocess.run(
            ["time", "-f", "%M", BUILDER, "-q", "--memory", "60M", "-"],
            stdin=source.stdout,
            capture_output=True,
            text=True,
        )
        source.kill()
    assert done.returncode == 2 and "positions so far" in done.stderr and os.listdir() == []
    assert int(done.stderr.split()[-1]) * 1024 < 60 << 20


@without_sanitizers
def test_a_game_that_is_not_refused_keeps_the_bound():
    size = 250_000
    Path("g.jsonl").write_text(
        graphs.text_of(
            "g",
            graph_of(
                *(
                    {"board": str(n), "result": n % 3 - 1}
                    if n % 7 == 6
                    else {
                        "board": str(n),
                        "to_move": 1 + n % 2,
                        "moves": {move: str((n * 5 + move) % size) for move in range(5)},
                    }
                    for n in range(size)
                )
            ),
        )
    )
    assert peak_memory(BUILDER, "-q", "--memory", "75M", "g.jsonl") < 75 << 20
    assert "positions so far" in refusal("-q", "--memory", "50M", "g.jsonl", program=BUILDER)


def test_it_shows_its_progress_and_stops_on_ctrl_c():
    with subprocess.Popen(
        [BUILDER, "-"], stdin=subprocess.PIPE, stderr=subprocess.PIPE, text=True
    ) as builder:
        os.set_blocking(builder.stderr.fileno(), False)
        print(HEADER, file=builder.stdin)
        said = b""
        while not (line := re.search(rb"dare: listing(.*)\n", said)):
            print(CLEAN * 100, file=builder.stdin, flush=True)
            said += builder.stderr.buffer.read() or b""
        builder.send_signal(signal.SIGINT)
        assert builder.wait() == -signal.SIGINT
    # Nobody knows how many are to come, so there is no percentage.
    assert re.fullmatch(rb", \d+ positions\.\.\.", line[1]) and os.listdir() == []


def format_of(file):
    return sql(file, "PRAGMA user_version")[0]["user_version"]


@pytest.mark.parametrize("name", ["format-1-packed.sqlite", "format-1-rows.sqlite.zst"])
def test_a_file_of_format_1_takes_a_graph_and_keeps_all(name):
    file = Path(shutil.copy(ROOT / "tests/files" / name, name))
    before = digests(file)
    build(file, "connect3-3x3")
    assert ask("info", "--db", file)["format"] == 1
    build(file, DARE)
    assert ask("info", "--db", file)["format"] == 2 and digests(file).items() > before.items()
    assert ask("--db", file, "--game", "dare", "again")["score"] == -1
    assert ask("verify", "--db", file)["ok"]


def test_the_views_gain_a_column_and_the_users_objects_stay(copy_of_default):
    file = copy_of_default
    sql(
        file,
        "CREATE TABLE notes (board, note); CREATE VIEW best AS SELECT board, move FROM moves WHERE is_best; "
        "CREATE TRIGGER noting INSTEAD OF INSERT ON positions "
        "BEGIN INSERT INTO notes VALUES (new.board, 'x'); END",
    )
    question = "SELECT * FROM moves WHERE game = 'othello-4x4' AND board = '0000021001200000' ORDER BY move"
    before = sql(file, question)
    build(file, DARE)
    assert "next_to_move" not in before[0] and sql(file, question) == [
        row | {"next_to_move": 2} for row in before
    ]
    assert sql(file, "INSERT INTO positions (board) VALUES ('b'); SELECT * FROM notes") == [
        {"board": "b", "note": "x"}
    ]
    assert sql(file, "SELECT move FROM best WHERE board = 'loop'") == [{"move": "back"}]
    assert sql(file, "SELECT * FROM games WHERE game = 'dare'")[0].items() >= dict(
        width=None, layout="rows", classes=6, start_board="start").items()
    plan = run("sqlite3", file, "EXPLAIN QUERY PLAN " + question).stdout
    assert plan.count("SCAN") == plan.count("SCAN moves") and format_of(file) == 2


@pytest.mark.parametrize("statement", ["CREATE TABLE graph_rows (mine)",
                                       "DROP VIEW moves; CREATE VIEW moves AS SELECT 1"])
def test_a_users_object_never_gives_way(copy_of_default, statement):
    sql(copy_of_default, statement)
    before = copy_of_default.read_bytes()
    assert "not Plybase's" in refusal(DARE, "-o", copy_of_default, program=BUILDER, status=1)
    assert copy_of_default.read_bytes() == before


@pytest.mark.parametrize("output", ["games.sqlite", "games.sqlite.zst"])
def test_other_rules_never_take_a_games_place(output):
    build(output, "tictactoe", DARE)
    built(graphs.random_graph(1, 20), "other", output=output)
    before = digests(output)
    for words, content in (
        (["-"], CLEAN.replace('"result": 2', '"result": 3')),
        (["-"], CLEAN.replace("dare", "DARE")),
        (['{"name": "dare", "width": 2, "height": 2, "k": 2}'], ""),
    ):
        assert "holds other rules" in refusal(*words, "-qo", output, program=BUILDER, stdin=content, status=1)
    assert digests(output) == before and sorted(os.listdir()) == [output, "other.jsonl"]
    build(output, DARE, "--values", "minimax")
    assert ask("--db", output, "--game", "dare")["random_win"] is None
    assert digests(build(output, DARE, "othello-4x4")).items() > before.items()
    assert ask("verify", "--db", output)["ok"]


def test_a_released_file_of_format_2():
    file = ROOT / "tests/files/format-2.sqlite.zst"
    assert ask("verify", "--db", file)["games"] == ["connect3-3x3", "hexapawn-3x3", "dare", "tapatan"]
    assert ask("--db", file, "--game", "dare", "loop")["random_score"] == pytest.approx(-1.5)
    assert [ask("--db", file, "--game", game)["distance"] for game in ("hexapawn", "tapatan")] == [6, 9]
    build("new.sqlite", "connect3-3x3", "hexapawn", DARE)
    assert digests(file) == digests(build("new.sqlite", "tapatan", "--layout", "packed"))


@pytest.mark.parametrize("statement", [
    "UPDATE graph_position_rows SET score = 1 WHERE board = 'loop'",
    "UPDATE graph_position_rows SET distance = 4 WHERE board = 'loop'",
    "UPDATE graph_position_rows SET random_draw = '' WHERE board = 'loop'",
    "UPDATE graph_position_rows SET to_move = 1 WHERE board = 'loop'",
    "UPDATE graph_position_rows SET text = 'x' WHERE board = 'loop'",
    "UPDATE graph_position_rows SET moves = CAST('2939' AS BLOB) WHERE board = 'loop'",
    "UPDATE graph_position_rows SET board = 'loops' WHERE board = 'loop'",
    "DELETE FROM graph_position_rows WHERE board = 'loop'",
    "UPDATE graph_name_rows SET move = 'stay' WHERE move = 'back'", "DELETE FROM graph_name_rows",
    "UPDATE graph_rows SET start_id = 0", "UPDATE graph_rows SET has_cycles = 0"])
def test_an_altered_file_never_answers(statement):
    sql(build("plybase.sqlite", DARE), statement)
    assert "is damaged" in refusal("--game", "dare", "loop", status=1)
    assert not ask("verify", status=1)["ok"] and not ask("verify", "--quick", status=1)["ok"]
    assert "is damaged" in refusal("-q", "tictactoe", program=BUILDER, status=1)


def test_a_damaged_graph_is_mended_by_building_it_again():
    with closing(sqlite3.connect(built(dare(), "dare"))) as connection, connection:
        connection.execute("UPDATE graph_position_rows SET score = 1 WHERE board = 'loop'")
    assert "dare loop: its row does not match its checksum" in plybase("verify", status=1)
    built(dare(), "dare")
    assert "ok" in plybase("verify")

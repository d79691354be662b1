"""Q-tables as policies."""

import json

import pytest

import reference
from programs import PLYBASE, refusal, run

GRADE = "grade", "--game", "tictactoe", "--policy", "-", "--json"
WIDE = "state," + ",".join(f"q{n}" for n in range(9)) + "\n"
GAME = reference.game("tictactoe")


def grade(table, *words):
    done = run(PLYBASE, *GRADE, *words, stdin=table)
    return json.loads(done.stdout), done.stderr


@pytest.fixture
def one_position(tmp_path):
    (tmp_path / "one.txt").write_text("110220000\n")
    return "--positions", tmp_path / "one.txt"


@pytest.mark.parametrize("table, words, blunder_rate", [
    ('State,Action,Q\n"xx oo    ",2,1.0\n"xx oo    ",8,-1.0\n', [], 0),
    ("State,Action,Q-Value\nxx oo    ,2,1.0\nxx oo    ,8,-1.0\n", [], 0),
    ("state;action;q\nxx oo    ;2;0,5\nxx oo    ;8;0,5\nxx oo    ;0;9\n", [], 0.5),
    (WIDE + '"1,1,0,-1,-1,0,0,0,0",0,0,1,0,0,0,-1,-1,-1\n', [], 0),
    ("110220000 -inf -inf 1 nan nan 0 -1 -1 -1", ["--columns", "board,q"], 0),
    ('{"XX OO    ": {"2": 1.0, "8": -1.0}}', [], 0), ("{'XX OO    ': {2: -1.0, 8: 1.0}}", [], 1),
    ('{"XX OO    ": [0, 0, 1, NaN, 0, 0, -1, -1, -Infinity]}', [], 0)])
def test_each_form(table, words, blunder_rate, one_position):
    report, _ = grade(table, *words, *one_position)
    assert (report["blunder_rate"], report["policy"]["listed"]) == (blunder_rate, 1)


def true_q(board, side):
    """Occupied cells have the highest of all."""
    values = GAME.move_values(board, side)
    return [values[name].score if (name := "abc"[n % 3] + str(n // 3 + 1)) in values else 5 for n in range(9)]


def table_of(marks, mover=None):
    return {board.translate(str.maketrans("012", " " + marks)): true_q(board, side)
            for board, side in GAME.positions() if mover in (None, marks[side - 1])}


def long_form(table):
    return "state,action,q\n" + "".join(f"{key},{n},{q}\n" for key, row in table.items()
                                        for n, q in enumerate(row))


@pytest.mark.parametrize("marks", ["XO", "OX"])
@pytest.mark.parametrize("write", [
    long_form, json.dumps, lambda table: json.dumps(table, indent=40),
    lambda table: json.dumps({str(tuple(key)): {n: q + 1 / 3 for n, q in enumerate(row)}
                              for key, row in table.items()}, separators=(", " + " " * 9, ": ")),
    lambda table: WIDE + "".join(f'"{key}",' + ",".join(map(str, row)) + "\n" for key, row in table.items())])
def test_a_whole_table_of_true_values_plays_perfectly(marks, write):
    report, notes = grade(write(table_of(marks)), *["--first", "o"] * (marks == "OX"))
    assert (report["blunder_rate"], report["policy"]["listed"]) == (0, 4520)
    assert round(report["first"]["vs_random"]["win"], 6) == 0.967811
    assert notes.count("passed over") == 1 and "958 finished positions" in notes and "illegal moves" in notes


def test_games_that_either_mark_began():
    as_x = json.dumps(table_of("XO", mover="X") | table_of("OX", mover="X"))
    assert "--first o or --to-move x" in refusal(*GRADE, stdin=as_x)
    report, _ = grade(as_x, "--to-move", "x")
    assert (report["blunder_rate"], report["policy"]["listed"]) == (0, 4520)
    assert "either may be to move" in refusal(*GRADE, stdin=json.dumps(table_of("XO") | table_of("OX")))


@pytest.mark.parametrize("table, cause", [
    ("state,action,q\n110220000,9,1\n", "0 to 8"), ("state,action,q\n110220000,2,high\n", "not a number"),
    ('state,action,q\n110220000,"(0, 7)",1\n', "off the board"),
    ("state,action,q\n110220000,2,1\n110220000,2,0\n", "two Q-values"),
    ('{"110220000": [0, 0, 1, 0, 0, 0, 0, 0, 0, 0]}', "--dialect alpha-zero"),
    ('{"110220000": [0, 0, 1, 0, 0, 0, 0, 0, 0],', "cut short"),
    ("state,action,q\n111220000,5,1\n", "1 finished position"),
    ("key,act,score\n110220000,2,1\n", "--columns")])
def test_a_refusal_names_the_cause(table, cause):
    assert cause in refusal(*GRADE, stdin=table)

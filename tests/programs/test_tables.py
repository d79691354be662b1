"""Boards, tables and archives in the forms that people bring."""

import json
import struct
from pathlib import Path

import pytest

import reference
from programs import PLYBASE, ask, batch, refusal, run

WIN_IN_NINE = "f5d6c5f4e3f6g5e6e7"
STACK = ". . . . . . .\n" * 4 + ". . . X . . .\n. . . O . . .\n"
NUMBERS = "0 1 2 3 4 5 6\n-------------\n"
COLUMN_4_TWICE = "0" * 31 + "2" + "0" * 6 + "1000"
CELLS = ",".join(f"c{n}" for n in range(1, 10))
QUICK = "--no-moves", "--values", "score"


def boards(text, *words):
    return [answer["board"] for answer in batch(text, *QUICK, *words)]


@pytest.mark.parametrize("text, board", [
    ('"XX OO    "', "110220000"), ("XX OO    ", "110220000"), ('"         "', "000000000"),
    ("('X', 'X', ' ', 'O', 'O', ' ', ' ', ' ', ' ')", "110220000"),
    ("(" + ", ".join(f"np.int64({n})" for n in (1, 1, 0, -1, -1, 0, 0, 0, 0)) + ")", "110220000"),
    ("[+1,0,0,0,-1,0,0,0,0]", "100020000"), ('{"board": "010200000", "loss": NaN}', "010200000"),
    ('{"board": "  X O    ", "loss": -Infinity}', "001020000"), (STACK.replace("\n", "/"), COLUMN_4_TWICE),
    (NUMBERS + STACK, COLUMN_4_TWICE), (NUMBERS + STACK + "-------------", COLUMN_4_TWICE),
    ("white to move\n-X---XX--XO-----", "0100011001200000"),
    ("White to move\n-X--\n-XX-\n-XO-\n----", "0100011001200000")])
def test_a_board_alone_and_in_a_file(text, board):
    assert ask(text, *QUICK)["board"] == board
    assert boards(text + "\n\n" + text) == [board] * 2


def test_their_values():
    answer = ask("XX OO    ")
    assert (answer["score"], answer["best"][0]) == (1, "c1")
    answer = ask(STACK, "--no-moves")
    assert (answer["to_move"], answer["score"], answer["distance"]) == (1, 1, 39)


def test_a_side_above_a_board_is_never_that_of_the_board_before():
    above = "white to move\n-X---XX--XO-----\nblack to move\n-X---XX--XO-----\n"
    assert [answer["to_move"] for answer in batch(above)] == [2, 1]
    below = "-X---XX--XO-----\nwhite to move\n-X---XX--XO-----\nblack to move\n"
    assert all("error" in answer for answer in batch(below, status=2))


@pytest.mark.parametrize("text, words, board", [
    (f"{CELLS},value\nb,b,b,b,x,b,b,b,b,0", [], "000010000"),
    (f"{CELLS},label\n1,0,0,0,-1,0,0,0,0,2", [], "100020000"),
    (f"{CELLS},to_move\n,,,,x,,,,,o", [], "000010000"),
    ("id,board\n7,XX OO    ", [], "110220000"), ('board,id\n"  X O    ",7', [], "001020000"),
    ("1 0 0 0 -1 0 0 0 1 7", ["--columns", "cells,-"], "100020001"),
    ("1 0 0 0 -1 0 0 0 1 7", ["--columns", "cells,move"], "100020001"),
    ("0,1,2,3,4,5,6,7,8,9\n1,0,0,0,-1,0,0,0,1,7", ["--columns", "cells,-"], "100020001"),
    ("board,to_move\n000010000,2E+00", [], "000010000"),
    ("n;grid\n3;010200000", ["--columns", "-,board"], "010200000")])
def test_tables(text, words, board):
    assert boards(text, *words) == [board]


def test_a_score_after_a_board_and_a_side_for_all():
    lines = "---XOOXOXOOO-OOO 2\n---XOOXOXOOO-OOO -6\n"
    for answer in batch(lines, "--columns", "board,-", "--to-move", "x"):
        assert (answer["to_move"], answer["score"]) == (1, 2)
    assert batch("---XOOXOXOOO-OOO o", "--to-move", "x")[0]["to_move"] == 2


def test_a_column_of_games():
    table = f"id,winner,game_moves\n1,1,{WIN_IN_NINE}\n"
    for answer in batch(table, status=2):
        assert "'id', 'winner', 'game_moves'" in answer["error"] and "board or moves" in answer["error"]
        assert "--columns" in answer["error"]
    answer, = batch(table, "--columns=-,-,moves")
    assert (answer["game"], answer["to_move"], answer["score"]) == ("othello-8x8", 2, -13)


@pytest.mark.parametrize("text, words, cause", [
    ("1 0 0 0 -1 0 0 0 1 7", [], "--columns"), (f"{CELLS},c10\n1,0,0,0,-1,0,0,0,0,1", [], "one more"),
    ("010200000", ["--columns", "board,-"], "1 column"), (f"{CELLS}\n1,0,0", [], "only 3"),
    ("(;GM[2]FF[4]SZ[8];B[f5];W[d6])", [], "SGF"), ("(;\nFF[4]GM[2]\n;B[f5])", [], "SGF")])
def test_a_refusal_names_the_cause(text, words, cause):
    assert cause in batch(text, *words, status=2)[0]["error"]


@pytest.mark.parametrize("cell", ["#N/A", "#DIV/0!", '"#VALUE!"'])
def test_a_failed_formula_does_not_hide_its_row(cell):
    failed, good = batch(f"board,to_move\n{cell},1\n010200000,1", status=2)
    assert (failed["input_line"], "formula" in failed["error"], good["score"]) == (2, True, 1)
    assert boards(f"remark,board\n{cell},010200000") == ["010200000"]


@pytest.mark.parametrize("roles", ["board,x", "-,move", "board,board", "board,cells"])
def test_wrong_roles(roles):
    assert "role" in refusal("batch", f"--columns={roles}")


@pytest.mark.parametrize("name, moves, marks", [
    ("tictactoe", "a1 b2 c1", "021"), ("connect4-7x6", "d6 d5 e6", "120"), ("connect4-7x6", "d6 d5", "120"),
    ("othello-8x8", WIN_IN_NINE, "021")])
@pytest.mark.parametrize("is_flat", [False, True])
def test_openspiels_tensors(name, moves, marks, is_flat):
    game, moves = reference.game(name), moves.replace(" ", "")
    board, side = game.replay([moves[at:at + 2] for at in range(0, len(moves), 2)])
    rows = [board[at:at + game.width] for at in range(0, len(board), game.width)]
    rows = rows[::-1] if game.family == "connect" else rows
    planes = [[[float(cell == mark) for cell in row] for row in rows] for mark in marks]
    text = json.dumps(sum(sum(planes, []), []) if is_flat else planes)
    text += f" {side - 1}" if game.family == "othello" else ""
    assert boards(text, "--dialect", "openspiel") == [board]
    assert "--dialect openspiel" in refusal(text)


def test_openspiels_action_strings():
    for text, board in ("x(0,0) o(1,2)", "100002000"), ("['x3', 'o3']", COLUMN_4_TWICE):
        assert boards(text, "--dialect", "openspiel") == [board]
        assert ask("--moves", text, "--dialect", "openspiel", *QUICK)["board"] == board
        assert "--dialect openspiel" in refusal(text)
    assert "is to move" in refusal("x3 x3", "--dialect", "openspiel")


def test_pgx_passes_twice_at_the_end():
    actions = [8 * (int(WIN_IN_NINE[at + 1]) - 1) + ord(WIN_IN_NINE[at]) - 97 for at in range(0, 18, 2)]
    words = "--game", "othello-8x8", "--dialect", "pgx"
    assert ask(str(actions + [64, 64]), *words) == ask(WIN_IN_NINE, *words)
    assert "after the end" in refusal(str(actions + [64] * 3), *words)


def wthor(games, size=8, year=26):
    moves = bytes(10 * int(WIN_IN_NINE[at + 1]) + ord(WIN_IN_NINE[at]) - 96 for at in range(0, 18, 2))
    return (struct.pack("<4BIHH4B", 20, year, 1, 1, games, 0, 2026, size, 0, 22, 0)
            + struct.pack("<3H2B60s", 1, 1, 2, 64, 64, moves) * games)


def test_wthor():
    # In the year 2000 its second byte is 0, as in UTF-16.
    answers = batch(wthor(2, year=0) + wthor(1, size=0))
    assert [(answer["game"], answer["score"], answer["input_line"]) for answer in answers] == [
        ("othello-8x8+tournament", -64, number) for number in (1, 2, 3)]
    Path("games.wtb").write_bytes(wthor(1))
    assert ask("review", "games.wtb", "--time", 0.01)["result"] == 64
    assert "+tournament" in run(PLYBASE, "batch", "games.wtb", "--game", "othello-8x8").stderr
    assert "cut short" in refusal("batch", stdin=wthor(1)[:-1])
    assert "10x10" in refusal("batch", stdin=wthor(1, size=10))
    assert "no cell" in batch(wthor(1)[:-1] + b"\x63", status=2)[0]["error"]

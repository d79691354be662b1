"""`batch` answers many positions of a packed game together, and must give what each gives alone."""

import random
from pathlib import Path

import pytest

import reference
from programs import ask, batch, build


@pytest.mark.parametrize("name, words", [
    ("othello-4x4", []), ("othello-4x4", ["--horizon", "6"]), ("othello-4x3+misere", ["--values", "minimax"]),
    ("connect4-4x3", ["--book", "5"]), ("tictactoe", [])])
def test_many_answers_are_those_of_the_reference_and_of_single_lookups(name, words):
    game = reference.game(name)
    build("plybase.sqlite", name, "--layout", "packed", *words)
    positions = random.Random(1).choices(game.positions(), k=400)
    Path("lines").write_text("".join(f"{board} {side}\n" for board, side in positions))
    answers = batch("", "lines", "--game", name)
    for position, answer in zip(positions, answers, strict=True):
        assert (answer["score"], answer["distance"]) == game.values(*position)[:2]
        assert {move["move"]: (move["score"], move["distance"]) for move in answer["moves"]} == {
            move: values[:2] for move, values in game.move_values(*position).items()}
        for move in answer["best_line"]:
            assert game.move_values(*position)[move][:2] == game.values(*position)[:2]
            position = game.replay([move], position)
        assert game.status(*position) == "over"
    for line, (board, side) in enumerate(positions[:15], 1):
        assert answers[line - 1] == ask("--game", name, board, side) | {"input_line": line}


def test_bad_lines_and_other_games_keep_their_places(packed):
    othello = "0000021001200000"
    boards = ["010200000", othello, "nonsense", "110220000", "000000000", othello] * 3
    Path("lines").write_text(" 1\n".join(boards) + " 1")
    answers = batch("", "lines", "--db", packed, status=2)
    assert [answer["input_line"] for answer in answers] == list(range(1, len(boards) + 1))
    assert [answer.get("board", "nonsense") for answer in answers] == boards

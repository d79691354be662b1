"""Every position and move against the reference solver."""

import random

import pytest

import reference
from comparing import check_batch, check_views
from programs import DEFAULT_DB, build, lengthy_case

COUNTS = {"tictactoe": (5478, 958, 0, 16167), "othello-4x4": (62789, 6168, 8988, 89332)}


@pytest.mark.parametrize("name", ["tictactoe", lengthy_case("othello-4x4")])
def test_default_games_through_batch(name):
    game = reference.game(name)
    answers = check_batch(game, game.positions())
    assert {answer["source"] for answer in answers} == {"database"}


@pytest.mark.parametrize("name", COUNTS)
def test_default_games_through_the_views(name):
    rows, moves = check_views(reference.game(name), DEFAULT_DB)
    statuses = [row["status"] for row in rows]
    assert (len(rows), statuses.count("over"), statuses.count("pass"), len(moves)) == COUNTS[name]


@pytest.mark.parametrize("name", [
    "tictactoe+wrap", "mnk-4x2-3+wrap+misere", "connect3-4x2+wrap",
    lengthy_case("mnk-5x2-3"), "connect4-2x5", "connect4-4x2", "othello-3x4", "othello-5x3+parallel",
    "othello-4x3+tournament", "othello-4x3+misere", "othello-3x3+tournament+parallel+misere"])
def test_other_games(name):
    game = reference.game(name)
    check_views(game, build("rows.sqlite", name))
    check_batch(game, game.positions(), "--db", "rows.sqlite")
    build("packed.sqlite", name, "--layout", "packed", "--horizon", "2")
    answers = check_batch(game, game.positions(), "--db", "packed.sqlite", tolerance=(2e-5, 1e-3),
                          in_order=False)
    assert all((a["source"] == "search") == (a["board"].count("0") <= 2) for a in answers)


def test_composed_othello_problems_are_solved_on_the_spot():
    rng = random.Random(1)
    boards = ["".join(rng.choice("12" if cell in (5, 6, 9, 10) else "012") for cell in range(16))
              for _ in range(300)]
    answers = check_batch(reference.game("othello-4x4"), [(b, rng.choice((1, 2))) for b in boards])
    assert sum(answer["source"] == "search" for answer in answers) > 200

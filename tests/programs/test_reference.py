"""Every position and move against the reference solver."""

import random

import pytest

import reference
from programs import DEFAULT_DB, batch, build, sql
from reference import differences

COUNTS = {"tictactoe": (5478, 958, 0, 16167), "othello-4x4": (62789, 6168, 8988, 89332)}


def check_batch(game, positions, *words, tolerance=(), in_order=True):
    answers = batch("".join(f"{board} {side}\n" for board, side in positions),
                    "--game", game.name, *words)
    assert [(answer["board"], answer["to_move"]) for answer in answers] == positions
    for position, answer in zip(positions, answers):
        values, moves = game.values(*position), game.best_first(*position)
        assert answer["status"] == game.status(*position)
        assert not differences(answer, values, *tolerance), position
        assert {m["move"]: m["next_board"] for m in answer["moves"]} == game.moves(*position)
        for move in answer["moves"]:
            assert not differences(move, moves[move["move"]], *tolerance), position
        if in_order:
            assert [move["move"] for move in answer["moves"]] == list(moves), position
            assert answer["best"] == [m for m in moves if moves[m].score == values.score]
            assert answer["best_line"] == best_line(game, *position)
    return answers


@reference.cache
def best_line(game, board, side):
    for move in game.best_first(board, side):
        return [move] + best_line(game, game.moves(board, side)[move], 3 - side)
    return []


def check_views(game, database):
    rows = sql(database, f"SELECT * FROM positions WHERE game = '{game.name}'")
    assert sorted((row["board"], row["to_move"]) for row in rows) == game.positions()
    for row in rows:
        assert row["status"] == game.status(row["board"], row["to_move"])
        assert not differences(row, game.values(row["board"], row["to_move"])), row

    moves = sql(database, f"SELECT * FROM moves WHERE game = '{game.name}'")
    assert sorted((m["board"], m["to_move"], m["move"], m["next_board"]) for m in moves) == sorted(
        (*position, *move) for position in game.positions()
        for move in game.moves(*position).items())
    for row in moves:
        position = row["board"], row["to_move"]
        assert not differences(row, game.move_values(*position)[row["move"]]), row
        assert row["is_best"] == (row["score"] == game.values(*position).score)
    return rows, moves


@pytest.mark.parametrize("name", ["tictactoe", "othello-4x4"])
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
    "mnk-5x2-3", "connect4-2x5", "connect4-4x2", "othello-3x4", "othello-5x3+parallel",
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

"""Holding the product's answers against the reference solver's."""

import reference
from programs import batch, sql
from reference import differences


def check_batch(game, positions, *words, tolerance=(), in_order=True, name=None):
    answers = batch("".join(f"{board} {side}\n" for board, side in positions),
                    "--game", name or game.name, *words)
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

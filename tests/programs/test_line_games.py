"""Line games that are solved on the spot: known answers, books, and what is refused."""

import json
import random
import sys
from pathlib import Path

import pytest

import reference
from comparing import check_batch
from programs import BUILD, DEFAULT_DB, ROOT, ask, batch, build, plybase, refusal, without_sanitizers

RULES = ROOT / "examples/rules"
WITHOUT_BOOKS = "--db", DEFAULT_DB


@pytest.mark.parametrize("game, positions, score, distance, win, loss", [
    ("tictactoe+wrap", 5194, 1, 7, 0.614285714, 0.385714286),
    pytest.param("mnk-4x4-4+wrap", 9463605, 0, 16, 0.439707594, 0.342110588, marks=without_sanitizers),
    pytest.param("connect4-5x4+wrap", 2913746, 0, 20, 0.579760326, 0.365123903, marks=without_sanitizers),
    ("ring.json", 2043, 0, 8, 0.264285714, 0.192857143),
    (RULES / "holes.json", 952341, 1, 11, 0.524231324, 0.366211566)])
def test_known_answers_built_and_unbuilt(game, positions, score, distance, win, loss):
    Path("ring.json").write_text(json.dumps(dict(name="ring", width=3, height=3, k=3, blocked=["b2"])))
    stored, = ask("info", "--db", build("game.sqlite", game, "--layout", "packed"))["games"]
    assert stored["orientations"] == positions
    for start, precision in (stored["start"], 2e-5), (ask("--game", game, "--no-moves"), 1e-9):
        assert (start["score"], start["distance"]) == (score, distance)
        assert [start["random_win"], start["random_loss"]] == pytest.approx([win, loss], abs=precision)


@pytest.mark.parametrize("game, score, distance", [
    (RULES / "cube.json", 1, None), ("mnk-5x5-4", 0, 25), ("mnk-6x5-4", 1, None), ("mnk-6x6-4", 1, None),
    ("mnk-6x6-5", 0, 36), ("mnk-8x4-4", 0, 32), pytest.param("mnk-7x7-5", 0, 49, marks=without_sanitizers)])
def test_known_answers_of_larger_boards(game, score, distance):
    answer = ask("--game", game, "--no-moves", "--time", 600, *WITHOUT_BOOKS)
    assert (answer["score"], answer["source"]) == (score, "search")
    assert distance in (None, answer["distance"])


@pytest.mark.parametrize("words", [(), WITHOUT_BOOKS])
def test_known_first_moves(words):
    def scores(game, moves):
        answer = ask("--game", game, "--moves", moves, "--values", "score", "--time", 600, *words)
        return {move["move"]: move["score"] for move in answer["moves"]}

    for first, draws in ("c3", {"b2", "d2", "b4", "d4"}), ("b2", {"c3"}):
        assert {move for move, score in scores("mnk-5x5-4", first).items() if score == 0} == draws
    assert set(scores("mnk-5x5-4", "a1").values()) == {0}
    found = scores("mnk-6x6-4", "")
    assert [found[move] for move in "c3 c2 b2 a1 b1 c1".split()] == [1, 1, 1, -1, -1, -1]


@without_sanitizers
@pytest.mark.parametrize("game", ["mnk-5x5-4", "mnk-6x6-4", "mnk-6x6-5"])
def test_the_shipped_books(game):
    assert ask("--game", game)["source"] == "database"
    assert ask("verify", "--db", BUILD / f"share/plybase/{game}.sqlite", "--sample", "10")["ok"]


@without_sanitizers
@pytest.mark.parametrize("name", ["mnk-4x4-3", "mnk-5x4-4"])
def test_the_solver_equals_the_table(name):
    game, rng, boards = reference.game(name), random.Random(1), set()
    for _ in range(60):
        position = game.start()
        while moves := list(game.moves(*position)):
            boards.add(position[0])
            position = game.replay([rng.choice(moves)], position)

    def facts(*words):
        return [(a["source"], a["score"], a["distance"], set(a["best"]),
                 {move["move"]: (move["score"], move["distance"]) for move in a["moves"]})
                for a in batch("\n".join(sorted(boards)), "--game", name, "--values", "minimax", *words)]

    table = build("table.sqlite", name, "--values", "minimax")
    for stored, solved in zip(facts("--db", table), facts(), strict=True):
        assert (stored[0], solved[0], stored[1:]) == ("database", "search", solved[1:])


def test_the_empty_cells_are_no_reason_to_refuse():
    assert ask("--game", "mnk-6x6-4", "000000000000002010021100002000100020", "--values", "score",
               "--threads", 1)["score"] == 1


def test_a_short_win_is_found_on_a_hopeless_board():
    answer = ask("--game", "connect4-10x6", "--moves", "7 5 9 1 9 6 7 9", "--no-moves", "--time", 10)
    assert (answer["score"], answer["distance"]) == (1, 5)


@pytest.mark.parametrize("words", [("mnk-8x8-5",), ("connect4-8x8",), ("connect5-10x6",), ("othello-8x8",),
                                   ("mnk-8x8-5+misere",), ("mnk-7x7-5", "--values", "all")])
def test_what_is_hopeless_is_refused(words):
    assert "far too many" in refusal("--game", *words)


@pytest.mark.parametrize("name", ["mnk-4x2-3", "connect3-3x4+misere", "othello-3x4"])
def test_a_small_game_has_all_values_without_a_build(name):
    game = reference.game(name)
    assert {answer["source"] for answer in check_batch(game, game.positions())} == {"search"}


@pytest.mark.parametrize("words", [
    ["export"], ["export", "--table", "moves"], ["grade", "--player", "depth:1"], ["-s"],
    ["review", "--moves", "a1 b2"], ["tree", "--depth", 1, "--backup", "random"],
    ["match", "--first", "perfect", "--second", "random"]])
def test_a_command_says_the_same_with_and_without_a_build(words):
    words = *words, "--game", "mnk-4x2-3"
    assert plybase(*words) == plybase(*words, "--db", build("game.sqlite", "mnk-4x2-3"))


@without_sanitizers
def test_python_samples_a_game_that_is_not_built():
    import plybase

    game = reference.game("mnk-4x3-3+misere")
    for by in None, "position", "play":
        drawn = plybase.open().sample(game.name, 5, by=by)
        for board, side, score, win in zip(*map(drawn.get, ("boards", "to_move", "score", "random_win"))):
            values = game.values("".join(map(str, board)), int(side))
            assert (score, win) == (values.score, pytest.approx(float(values.random_win)))


@without_sanitizers
def test_grading_mcts_on_gomoku():
    grade = ask("grade", "--game", "mnk-6x6-4", "--sample", 200, "--sample-by", "play", "--engine",
                f"{sys.executable} {ROOT}/examples/mcts_engine.py --simulations 10")
    assert (grade["positions"], grade["first"]["game_value"]) == (200, 1) and 0 < grade["blunder_rate"] < 1

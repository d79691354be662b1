"""The solvers without optimisation, where a wide vector that crosses a call would arrive spoilt."""

import json

import pytest

import reference
from programs import BUILD, run, without_sanitizers

pytestmark = without_sanitizers


def ask_unoptimised(game, moves, *words):
    return json.loads(run(BUILD / "tests/plybase-unoptimised", "--game", game, "--moves", moves, "--no-moves",
                          "--json", *words).stdout)


@pytest.mark.parametrize("game, moves, score", [
    ("othello-6x6", "b3b4c5d6a5c2d2d1e1b2d5e4", -12), ("connect4-5x4", "", 0), ("mnk-6x5-4", "", 1),
    ("mnk-4x4-4+wrap", "", 0)])
def test_known_scores(game, moves, score):
    answer = ask_unoptimised(game, moves, "--values", "score", "--time", "600")
    assert (answer["source"], answer["score"]) == ("search", score)


@pytest.mark.parametrize("name", ["othello-4x3", "connect3-3x4", "mnk-4x2-3"])
def test_random_play(name):
    game = reference.game(name)
    answer = ask_unoptimised(name, "", "--values", "all", "--playouts", "2000")
    exact = float(game.values(*game.start()).random_win)
    assert answer["random_win"] == pytest.approx(exact)
    assert answer["random_estimate"]["win"] == pytest.approx(exact, abs=0.05)

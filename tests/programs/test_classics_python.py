"""The games that are more than placements from Python, and beside OpenSpiel's."""

import random
from xml.etree import ElementTree

import numpy as np
import pyspiel
import pytest

import own_games
from programs import IS_SANITIZED, without_sanitizers

pytestmark = without_sanitizers
if not IS_SANITIZED:
    # Python cannot load a sanitized library.
    import plybase
    from kalah import Kalah
    from vanishing import Vanishing

OPENSPIEL = {"hex-4x3": "hex(num_cols=4,num_rows=3)", "hex-8x8": "hex(board_size=8)", "kalah": "mancala",
             "dots-3x2": "dots_and_boxes(num_cols=3,num_rows=2)", "breakthrough-8x8": "breakthrough",
             "breakthrough-3x5": "breakthrough(columns=3,rows=5)", "nim-1-3-5-7+misere": "nim",
             "nim-4-2-11": "nim(pile_sizes=4;2;11,is_misere=false)"}


@pytest.mark.parametrize("name", OPENSPIEL)
def test_openspiel_plays_the_same_games(name):
    ours, theirs, rng = plybase.Game(name), pyspiel.load_game(OPENSPIEL[name]), random.Random(1)
    db = plybase.open()
    assert ours.actions == theirs.num_distinct_actions()
    for _ in range(20):
        state, (board, side) = theirs.new_initial_state(), ours.start()
        while not state.is_terminal():
            assert (ours.legal_actions(board, side), side) == (
                state.legal_actions(),
                state.current_player() + 1,
            )
            if rng.random() < 0.2:
                read = db.lookup(
                    str(state), state.current_player(), game=name, dialect="openspiel", values="none"
                )
                played = db.lookup(game=name, moves=state.history(), dialect="openspiel", values="none")
                assert read == played == db.lookup(board, side, game=name, values="none")
                assert played == db.lookup(game=name, moves=state.history(), values="none")
            action = rng.choice(state.legal_actions())
            state.apply_action(action)
            board, side = ours.play(board, side, action)
        assert np.sign(ours.result(board, side)) == state.player_return(side - 1)
        assert db.lookup(str(state), game=name, dialect="openspiel").status == "over"


def test_a_users_own_copy_has_the_same_rules():
    for game, name in ((Kalah(3, 2), "kalah-3x2"), (own_games.Nim(2, 3), "nim-2-3"),
                       (own_games.Hexapawn(), "hexapawn"), (Vanishing(), "tictactoe+vanishing")):
        assert plybase.check_rules(game, name) is None


def test_other_rules_are_told_from_ours():
    assert plybase.check_rules(Kalah(3, 2), "kalah-3x2+empty-capture")


@pytest.mark.parametrize("name", ["hex-3x3", "kalah-3x2", "dots-2x1", "hexapawn", "nim-3-4", "tapatan",
                                  "tictactoe+vanishing"])
def test_arrays_agree_with_lookups(name):
    db = plybase.open()
    table = db.sample(name, 40, playouts=2000)
    for row, (board, side) in enumerate(zip(table["boards"], table["to_move"])):
        answer = db.lookup(board, int(side), game=name)
        assert (
            table["score"][row] == answer.score and table.get("endless", [False] * 40)[row] == answer.endless
        )
        for move in answer.moves:
            assert table["move_score"][row, move.action] == move.score
            assert table["move_estimate_score"][row, move.action] == pytest.approx(move.random_score, abs=0.7)
        assert table["legal"][row].sum() == len(answer.moves)
    assert len(ElementTree.fromstring(answer._repr_svg_())) > 5

    def best(boards, to_move, legal):
        chosen = db.lookup_many(name, boards, to_move)["best"]
        return chosen / chosen.sum(axis=1, keepdims=True)

    assert db.grade(name, best)["blunder_rate"] == 0


def test_a_wrong_array():
    with pytest.raises(plybase.InputError, match="row 1: the board has 9 seeds"):
        plybase.open().lookup_many("kalah-2x2", [[2, 2, 0, 2, 2, 0], [3, 2, 0, 2, 2, 0]], 1)
    with pytest.raises(plybase.InputError, match="from 0 to 255"):
        plybase.Game("kalah-2x2").legal([258, 2, 0, 2, 2, 0], 1)

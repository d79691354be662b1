"""The search for a game that beats an agent on a board too large to grade whole."""

import random

import numpy as np
import pytest

import graphs
import reference
from programs import IS_SANITIZED, ask, lengthy, plybase as text_of, without_sanitizers

if not IS_SANITIZED:
    import plybase

LARGE = ["connect4-7x6", "mnk-6x6-4"]


def final_score(game, moves, seat):
    rules = reference.game(game)
    board, side = rules.replay(moves)
    assert rules.status(board, side) == "over"
    return rules.final_score(board, side) * (1 if side == seat else -1)


@pytest.mark.parametrize("game", LARGE)
@pytest.mark.parametrize("seed", [1, 2])
def test_a_rare_slip_is_refuted(game, seed):
    seat = ask("grade", "--game", game, "--player", "slips:0.002", "--sample", 1, "--games", 0,
               "--seed", seed)["first"]
    assert seat["game_value"] == 1 and seat["search"]["end"] == "found" and seat["vs_random"] is None
    assert final_score(game, seat["refutation"], 1) == seat["refutation_score"] < 1


@without_sanitizers
@lengthy
@pytest.mark.parametrize("game", LARGE)
@pytest.mark.parametrize("slips", ["in one position", "once in 500 positions"])
def test_an_agent_that_always_gives_one_move_is_refuted(game, slips):
    db, rules, rng = plybase.open(), plybase.Game(game), random.Random(5)

    def best_and_worst(boards):
        table = db.lookup_many(game, boards, values="minimax")
        merit = table["move_score"] * (100 - table["move_distance"])
        return np.nanargmax(merit, axis=1), np.nanargmin(merit, axis=1), table

    while True:
        board, side = rules.start()
        for _ in range(3):
            board, side = rules.play(board, side, best_and_worst([board])[0][0])
            board, side = rules.play(board, side, rng.choice(rules.legal_actions(board, side)))
        if np.nanmin(best_and_worst([board])[2]["move_score"]) < 1:
            break

    def errs(one):
        if slips == "in one position":
            return (one == board).all()
        return random.Random(one.tobytes()).random() < 1 / 500

    def agent(boards, to_move, legal):
        best, worst, _ = best_and_worst(boards)
        return np.eye(rules.actions)[np.where([errs(one) for one in boards], worst, best)]

    seat = db.grade(game, agent, sample=1, games=0)["first"]
    assert final_score(game, seat["refutation"], 1) == seat["refutation_score"] < 1
    assert seat["refutation_probability"] == 1


@pytest.mark.parametrize("game", LARGE)
def test_a_lost_seat_shows_how_much_sooner_it_loses(game):
    seat = ask("grade", "--game", game, "--player", "depth:1", "--sample", 1, "--games", 0)["second"]
    assert final_score(game, seat["shortest_loss"], 2) == -1 and seat["refutation"] == []
    assert seat["game_distance"] == {"connect4-7x6": 41, "mnk-6x6-4": 11}[game]
    assert seat["loses_sooner_by"] == seat["game_distance"] - len(seat["shortest_loss"]) > 0


def test_the_refutation_of_a_small_game_is_its_shortest():
    seats = ask("grade", "--game", "tictactoe", "--player", "random", "--sample", 5, "--games", 0)
    # Nobody has three in a row before the fifth move, nor the second player before the sixth.
    assert [len(seats[seat]["refutation"]) for seat in ("first", "second")] == [6, 5]


def test_it_says_how_far_it_went():
    words = "grade", "--game", "tictactoe", "--player", "perfect", "--sample", 5
    for seat in map(ask(*words).get, ["first", "second"]):
        assert seat["refutation"] == [] and seat["search"]["end"] == "exhausted"
    short = ask(*words, "--search", 20)["first"]["search"]
    assert short["end"] == "positions" and 20 <= short["positions"] < 30 and 0 < short["depth"] < 9
    assert "No refutation was found as first (o) in " in text_of(*words, "--search", 20)
    assert ask(*words, "--search", 0)["first"]["search"] is None


def test_the_search_ends_where_the_agent_never_moves():
    graphs.built(graphs.graph_of({"board": "a", "to_move": 1, "moves": {"win": "end", "wait": "b"}},
                                 {"board": "b", "to_move": 2, "moves": {"back": "a"}},
                                 {"board": "end", "result": 1}))
    assert ask("grade", "--player", "quickest", "--sample", 1)["second"]["search"]["end"] == "exhausted"


def test_games_are_counted_apart_from_positions():
    grade = ask("grade", "--game", "tictactoe", "--player", "random", "--sample", 3, "--games", 2000)
    assert grade["sample"]["games"] == 2000 and grade["positions"] == 3
    low, high = grade["first"]["vs_random"]["win_interval"]
    assert low < reference.game("tictactoe").values("0" * 9, 1).random_win < high < low + 0.05


@pytest.mark.parametrize("game, player", [
    ("othello-4x4", "depth:1"), ("kalah-3x2", "mcts:5"), ("tapatan", "random"), ("dots-2x2", "random")])
def test_every_kind_of_game_is_refuted(game, player):
    grade = ask("grade", "--game", game, "--player", player, "--sample", 1, "--games", 0)
    refuted = [(view, grade[seat]) for view, seat in [(1, "first"), (-1, "second")]
               if grade[seat]["refutation"]]
    assert refuted
    for view, seat in refuted:
        replayed = ask("review", "--game", game, "--moves", " ".join(seat["refutation"]), "--last", 1)
        assert replayed["status"] == "over" or seat["refutation_endless"]
        assert view * replayed["result"] == seat["refutation_score"] < seat["game_value"]


def test_mcts_is_seeded_and_gains_with_simulations():
    def rate(player, *words):
        return ask("grade", "--game", "tictactoe", "--player", player, *words)["blunder_rate"]
    assert rate("mcts:20") == rate("mcts:20") != rate("mcts:20", "--seed", 2)
    assert rate("random") > rate("mcts:20") > rate("mcts:500") < 0.01

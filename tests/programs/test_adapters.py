"""The adapters, against their real libraries. alpha-zero-general has no package, so it has a stand-in."""

import numpy as np
import pyspiel
import pytest
from easyAI import AI_Player, Human_Player, Negamax
from easyAI.games import GameOfBones, TicTacToe
from easyAI.games.Hexapawn import Hexapawn
from open_spiel.python import policy
from open_spiel.python.algorithms import mcts
from pettingzoo.classic import connect_four_v3, rps_v2, tictactoe_v3

from programs import IS_SANITIZED, ROOT, run

if IS_SANITIZED:
    # Python cannot load a sanitized library.
    pytestmark = pytest.mark.skip(reason="needs an ordinary build")
else:
    import plybase
    from plybase import adapters

TICTACTOE = [0, 9, 737 / 1260, 121 / 420]


def start_of(db):
    start = db.lookup()
    return pytest.approx([start.score, start.distance, start.random_win, start.random_loss], abs=1e-9)


@pytest.mark.parametrize("name, values", [
    ("tic_tac_toe", TICTACTOE), ("hex(num_cols=3,num_rows=3)", [1, 5, 2 / 3, 1 / 3]),
    ("dots_and_boxes(num_rows=2,num_cols=2,utility_margin=true)", [2, 12, 0.4204906205, 0.4206445406]),
    ("nim(pile_sizes=1;3;5;7,is_misere=false)", [-1, 16, 0.5, 0.5])])
def test_openspiels_games(name, values):
    assert values == start_of(plybase.solve(adapters.openspiel(pyspiel.load_game(name))))


def test_openspiels_policies_and_bots():
    spiel = pyspiel.load_game("tic_tac_toe")
    game = adapters.openspiel(spiel)
    db = plybase.solve(game)
    assert db.lookup(spiel.new_initial_state().child(1).child(3)).best == ["4", "0"]
    assert db.grade(game, policy.UniformRandomPolicy(spiel))["first"]["vs_random"]["win"] == pytest.approx(
        737 / 1260
    )
    rng = np.random.RandomState(1)
    bot = mcts.MCTSBot(spiel, 2, 30, mcts.RandomRolloutEvaluator(1, rng), random_state=rng)
    assert db.grade(game, bot, sample=40)["blunder_rate"] < db.grade(game, "random")["blunder_rate"] / 2
    assert db.match(bot, "perfect", games=2)["first_wins"] == 0


def test_the_example():
    assert "it blunders in" in run(ROOT / "build-venv/bin/python", ROOT / "examples/openspiel_mcts.py").stdout


@pytest.mark.parametrize("name, cause", [
    ("backgammon", "has chance"), ("phantom_ttt", "hidden information"), ("matrix_rps", "simultaneous"),
    ("quoridor(players=4)", "4 players")])
def test_what_openspiel_cannot_have_solved(name, cause):
    with pytest.raises(plybase.InputError, match=cause):
        adapters.openspiel(name)


def test_openspiels_own_text_of_dots_and_boxes_is_no_key():
    with pytest.raises(plybase.InputError, match="leaves out part of the state.*side to move"):
        plybase.solve(adapters.openspiel("dots_and_boxes", key=str))


@pytest.mark.parametrize(
    "make, name",
    [
        (lambda: adapters.openspiel("connect_four"), "connect4"),
        (lambda: adapters.openspiel("othello"), "othello-8x8"),
        (lambda: adapters.pettingzoo(connect_four_v3.env()), "connect4"),
    ],
)
def test_their_rules_are_ours(make, name):
    assert plybase.check_rules(make(), name, games=20) is None


def test_easyai():
    players = [Human_Player(), AI_Player(Negamax(2))]
    game = adapters.easyai(TicTacToe(players))
    db = plybase.solve(game)
    assert TICTACTOE == start_of(db)
    assert db.grade(game, AI_Player(Negamax(9)), sample=3, by="position")["mean_regret"] == 0
    assert (
        0 < db.grade(game, Negamax(1), sample=200)["blunder_rate"] < db.grade(game, "random")["blunder_rate"]
    )
    # Whoever must move with one more than a multiple of four bones loses.
    assert plybase.solve(adapters.easyai(GameOfBones(players))).lookup().best == ["3"]
    pawns = adapters.easyai(Hexapawn(players, size=(3, 3)))
    db = plybase.solve(pawns)
    # Its pawns may step on their own side's, so its random play is not the real game's.
    assert (db.lookup().score, db.lookup().distance) == (-1, 6)
    assert db.grade(pawns, AI_Player(Negamax(8, lambda game: -game.lose())))["mean_regret"] == 0


def test_pettingzoo():
    env = tictactoe_v3.env()
    game = adapters.pettingzoo(env)
    db = plybase.solve(game)
    assert TICTACTOE == start_of(db)
    env.reset()
    for action, score in (4, 0), (1, 1), (0, -1), (2, 1), (8, -1):
        env.step(action)
        assert db.lookup(env).score == score
    grade = db.grade(game, lambda observation: observation["action_mask"] / observation["action_mask"].sum())
    assert grade["first"]["vs_random"]["win"] == pytest.approx(737 / 1260)
    assert (
        db.match(lambda seen, agent: env.action_space(agent).sample(seen["action_mask"]), "perfect")[
            "first_wins"
        ]
        == 0
    )


def test_what_pettingzoo_cannot_have_solved():
    with pytest.raises(plybase.InputError, match="hides information"):
        plybase.solve(adapters.pettingzoo(rps_v2.env(max_cycles=1)))
    with pytest.raises(plybase.InputError, match="simultaneous"):
        adapters.pettingzoo(rps_v2.parallel_env())

    class Dealt(tictactoe_v3.raw_env):
        def reset(self, seed=None, options=None):
            super().reset()
            self.step(np.random.default_rng(seed).integers(9))

    with pytest.raises(plybase.InputError, match="chance"):
        adapters.pettingzoo(Dealt())


class AlphaZeroTicTacToe:
    def getInitBoard(self):
        return np.zeros((3, 3), int)

    def getNextState(self, board, player, action):
        board.flat[action] = player
        return board, -player

    def getValidMoves(self, board, player):
        return np.append(board.ravel() == 0, False).astype(int)

    def getGameEnded(self, board, player):
        sums = [*board.sum(0), *board.sum(1), board.trace(), board[::-1].trace()]
        return player * ((3 in sums) - (-3 in sums)) or (1e-4 if board.all() else 0)

    def getCanonicalForm(self, board, player):
        return player * board


class Network:
    def predict(self, board):
        return np.full(10, 0.1, np.float32), np.array([0.0])


class Finisher:
    """It completes a line of the canonical board's own pieces where it can."""

    def play(self, board):
        game, free = AlphaZeroTicTacToe(), np.flatnonzero(board == 0)
        return max(
            free, key=lambda action: game.getGameEnded(game.getNextState(board.copy(), 1, action)[0], 1)
        )


def test_alpha_zero():
    game = adapters.alpha_zero(AlphaZeroTicTacToe())
    db = plybase.solve(game)
    assert TICTACTOE == start_of(db) and plybase.check_rules(game, "tictactoe") is None
    grade = db.grade(game, Network())
    assert (
        grade["first"]["vs_random"]["win"] == pytest.approx(737 / 1260)
        and grade["value_error"]["positions"] == 4520
    )
    second_wins_at_once = [(np.array([[1, 1, 0], [-1, -1, 0], [1, 0, 0]]), -1)]
    for player in Finisher(), Finisher().play:
        assert db.grade(game, player, positions=second_wins_at_once)["mean_regret"] == 0

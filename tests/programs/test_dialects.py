"""Dialects and printouts against their real libraries, in seeded games that the reference plays beside it."""

import json
import random

import jax
import numpy as np
import pgx
import pyspiel
import pytest
import textarena
from pettingzoo.classic import connect_four_v3, tictactoe_v3

import reference
from programs import PLYBASE, batch, run

GAMES = 12


class Follower:
    """The reference's position, and what the library has said of it in each of its forms."""

    def __init__(self, name, by_columns=False):
        self.game, self.by_columns = reference.game(name), by_columns
        self.rng, self.entries, self.expected = random.Random(1), [], []

    def restart(self):
        self.position, self.history = self.game.start(), []

    def actions(self):
        def action(move):
            if move == "pass":
                return self.game.width * self.game.height
            row, column = divmod(self.game.cell(move), self.game.width)
            if "falls" in self.game.options:
                return column
            return column * self.game.height + row if self.by_columns else row * self.game.width + column
        return {action(move): move for move in self.game.moves(*self.position)}

    def expect(self, *entries, position=None):
        for entry in entries:
            self.entries.append(json.dumps(entry))
            self.expected.append((*(position or self.position), sorted(self.actions())))

    def from_movers_view(self):
        board, side = self.position
        return (board if side == 1 else board.translate(str.maketrans("12", "21"))), 1

    def step(self, legal):
        """Plays one of the library's legal actions, which are the reference's."""
        assert sorted(legal) == sorted(self.actions())
        self.history.append(self.rng.choice(sorted(legal)))
        self.position = self.game.replay([self.actions()[self.history[-1]]], self.position)
        return self.history[-1]

    def check(self, dialect):
        done = run(PLYBASE, "batch", "--game", self.game.name, "--dialect", dialect, "--values", "none",
                   stdin="\n".join(self.entries))
        found = [(answer["board"], answer["to_move"], sorted(move["action"] for move in answer["moves"]))
                 for answer in map(json.loads, done.stdout.splitlines())]
        assert len(found) > 5 * GAMES and found == self.expected
        assert done.stderr == ""


def openspiel_states(follower, name):
    for _ in range(GAMES):
        follower.restart()
        state = pyspiel.load_game(name).new_initial_state()
        yield state
        while not state.is_terminal():
            state.apply_action(follower.step(state.legal_actions()))
            yield state
        board, side = follower.position
        assert state.returns()[side - 1] == np.sign(follower.game.final_score(board, side))


@pytest.mark.parametrize("theirs, ours", [
    ("tic_tac_toe", "tictactoe"), ("connect_four", "connect4-7x6"), ("othello", "othello-8x8"),
    ("connect_four(rows=4,columns=5)", "connect4-5x4")])
def test_openspiel(theirs, ours):
    follower = Follower(ours)
    for state in openspiel_states(follower, theirs):
        follower.expect({"moves": state.history()}, {"moves": list(map(str, state.history()))},
                        {"history": state.history()}, {"moves": state.history_str()})
        if theirs == "othello" and state.is_terminal():
            # Nothing in it tells whose turn it would be.
            continue
        player = state.current_player()
        flat = state.observation_tensor(max(player, 0))
        nested = np.reshape(flat, state.get_game().observation_tensor_shape()).tolist()
        follower.expect(*({"board": board, "to_move": player} for board in (str(state), flat, nested)))
        if theirs != "othello":
            words = [state.action_to_string(turn % 2, action) for turn, action in enumerate(state.history())]
            follower.expect(json.loads(state.to_json()), {"moves": " ".join(words)})
    follower.check("openspiel")


def test_openspiels_egocentric_tensors():
    follower = Follower("connect4-7x6")
    for state in openspiel_states(follower, "connect_four(egocentric_obs_tensor=true)"):
        follower.expect({"board": state.observation_tensor(follower.position[1] - 1)})
    follower.check("openspiel-egocentric")
    # Many of them would also pass for the usual tensors of other positions.
    answers = batch("\n".join(follower.entries), "--game", "connect4", "--dialect", "openspiel", "--values",
                    "none", status=2)
    assert "--dialect openspiel-egocentric" in answers[-1]["error"] and len(answers) < len(follower.entries)


@pytest.mark.parametrize("module, ours", [(tictactoe_v3, "tictactoe"), (connect_four_v3, "connect4-7x6")])
def test_pettingzoo(module, ours):
    follower, env = Follower(ours, by_columns=ours == "tictactoe"), module.env()
    for _ in range(GAMES):
        follower.restart()
        env.reset()
        while True:
            follower.expect({"moves": follower.history}, {"board": list(map(int, np.ravel(
                getattr(env.unwrapped.board, "squares", env.unwrapped.board))))})
            for agent in env.possible_agents:
                seen = {key: array.tolist() for key, array in env.observe(agent).items()}
                follower.expect(seen | {"agent": agent})
                if follower.actions():
                    follower.expect(seen)
            if any(env.terminations.values()):
                break
            env.step(follower.step(np.flatnonzero(env.observe(env.agent_selection)["action_mask"]).tolist()))
        board, side = follower.position
        assert env.rewards[env.possible_agents[side - 1]] == follower.game.final_score(board, side)
    follower.check("pettingzoo")


@pytest.mark.parametrize("theirs, ours", [
    ("tic_tac_toe", "tictactoe"), ("connect_four", "connect4-7x6"), ("othello", "othello-8x8")])
def test_pgx(theirs, ours):
    follower, env = Follower(ours), pgx.make(theirs)
    step = jax.jit(env.step)
    for seed in range(GAMES):
        follower.restart()
        state = env.init(jax.random.PRNGKey(seed))
        while True:
            colour = int(state._x.turn if theirs == "othello" else state._x.color)
            follower.expect({"moves": follower.history},
                            {"board": state._x.board.tolist(), "to_move": colour})
            if not follower.actions():
                break
            follower.expect({"board": state.observation.tolist(), "to_move": colour})
            follower.expect({"observation": state.observation.tolist()},
                            position=follower.from_movers_view() if theirs == "othello" else None)
            state = step(state, follower.step(np.flatnonzero(state.legal_action_mask).tolist()))
        while not state.terminated:
            # Its Othello ends only once both sides have passed.
            follower.history.append(64)
            state = step(state, 64)
            follower.expect({"moves": follower.history})
    follower.check("pgx")


def read_back(name, boards):
    """The boards are given both in objects, and as they were printed with a blank line after each."""
    words = "--game", name, "--values", "none", "--no-moves"
    in_objects = batch("\n".join(json.dumps(board if isinstance(board, dict) else {"board": board})
                                 for board in boards), *words)
    printed = batch("".join(board + "\n\n" for board in boards if isinstance(board, str)), *words)
    found = [(answer["board"], answer["to_move"]) for answer in in_objects]
    assert [(answer["board"], answer["to_move"]) for answer in printed] == [
        position for position, board in zip(found, boards) if isinstance(board, str)]
    return found


@pytest.mark.parametrize("theirs, ours, first", [
    ("TicTacToe-v0", "tictactoe", "o"), ("ConnectFour-v0", "connect4-7x6", "x"),
    ("Othello-v0", "othello-8x8", None), ("Othello-v0-tiny", "othello-4x4", None)])
def test_textarenas_printouts(theirs, ours, first):
    follower, boards, expected = Follower(ours), [], []
    for _ in range(GAMES):
        follower.restart()
        env = textarena.make(theirs + "-raw")
        env.reset(num_players=2)
        while actions := follower.actions():
            player, messages = env.get_observation()
            board, side = follower.position
            assert player + 1 == side
            shown = [text for _, text, kind in messages if kind == textarena.ObservationType.GAME_BOARD][-1]
            mover = {"o": "ox", "x": "xo", None: "12"}[first][side - 1]
            # Its other drawing is only for the usual sizes.
            boards.append({"board": shown if "tiny" in theirs else env.get_board_str(), "to_move": mover})
            # Only its list of valid moves tells Othello's side, and only the counts tell that o began.
            black, white = (set(follower.game.placements(board, one)) for one in (1, 2))
            tells_side = black != white if first is None else first == "x" or side == 2
            boards.append(shown if tells_side else {"board": shown, "to_move": mover})
            expected += [follower.position] * 2
            action = follower.step(actions)
            env.step(str(list(divmod(action, follower.game.width))) if first is None else f"[{action}]")
    assert read_back(ours, boards) == expected and len(expected) > 10 * GAMES


@pytest.mark.parametrize("theirs, ours", [
    ("gomoku(size=5,connect=4)", "mnk-5x5-4"), ("gomoku(size=8,connect=5)", "mnk-8x8-5")])
def test_openspiels_gomoku(theirs, ours):
    follower, boards, expected = Follower(ours), [], []
    for state in openspiel_states(follower, theirs):
        boards.append(str(state))
        expected.append(follower.position)
    assert read_back(ours, boards) == expected and len(expected) > 5 * GAMES


@pytest.mark.parametrize("theirs, ours", [
    ("tic_tac_toe", "tictactoe"), ("connect_four(rows=4,columns=5,x_in_row=3)", "connect3-5x4"),
    ("othello", "othello-8x8"), ("gomoku(size=5,connect=4)", "mnk-5x5-4"), ("mnk(m=4,n=3,k=3)", "mnk-4x3-3")])
def test_the_game_arenas_names_and_actions_are_openspiels(theirs, ours):
    follower = Follower(ours)
    for state in openspiel_states(follower, theirs):
        follower.expect({"configuration": {"openSpielGameString": str(state.get_game())},
                         "info": {"actionHistory": list(map(str, state.history()))}})
    follower.check("plybase")

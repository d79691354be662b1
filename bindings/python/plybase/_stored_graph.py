"""A game that a database holds as a graph, in the terms of its user's own states and moves."""

from __future__ import annotations

import json
import numbers
import tempfile
from collections.abc import Callable, Iterable, Mapping
from pathlib import Path
from typing import Any

import numpy as np

from ._build import run_builder
from ._call import Call
from ._errors import InputError
from ._keys import plain_text
from ._native import Handle, MoveAgentCallback, c_text, library
from ._own_game import CheckedGame, move_text
from ._walk import Walk


class StoredGraph:
    """Without the user's game, a state is plain data, and an agent gets the board."""

    def __init__(self, name: str, game: CheckedGame | None, ask: Callable[..., list[dict[str, Any]]]) -> None:
        self.name, self._game, self._ask = name, game, ask
        self._states: dict[str, Any] | None = None

    def is_of(self, game: object) -> bool:
        return self._game is not None and self._game.game is game

    def board(self, state: Any) -> str:
        """Of a state, or of text that is a board already."""
        if self._game is None or not self._game.has_key:
            return plain_text(state)
        if not isinstance(state, str):
            return self._game.key(state)
        if not isinstance(self._game.game.start(), str):
            return state
        if not self._has_board(state):
            return self._game.key(state)
        try:
            key = self._game.key(state)
        except Exception:
            # Then it is no state.
            return state
        if key == state or not self._has_board(key):
            return state
        raise InputError(f"{state!r} may be a board, or the state with the board {key!r}")

    def _has_board(self, board: str) -> bool:
        try:
            return bool(self._ask("read", game=self.name, board=board)[0]["board"] == board)
        except InputError:
            return False

    def rows(self, states: Iterable[Any]) -> str:
        """As a file of positions."""
        return "\n" + "".join(json.dumps({"board": self.board(state)}) + "\n" for state in states)

    def policy_text(self, policy: Mapping[Any, Any]) -> str:
        def reply(value: Any) -> Any:
            if isinstance(value, Mapping):
                return {move_text(move): float(q) for move, q in value.items()}
            return np.asarray(value).tolist() if isinstance(value, (list, np.ndarray)) else move_text(value)

        entries = (json.dumps({self.board(state): reply(value)})[1:-1] for state, value in policy.items())
        return "{\n" + ",\n".join(entries) + "\n}\n"

    def check(self, memory: int | str | None) -> None:
        """Walks the user's game again, which gives its states, and shows that it is the stored one."""
        if self._game is None or self._states is not None:
            return
        stored = self._ask("info", game=self.name)[0]["games"][0]["rules_digest"]
        walk = Walk(self._game, keeps_states=True)
        with tempfile.TemporaryDirectory() as folder:
            path = Path(folder, "again.sqlite")
            bound = [] if memory is None else [f"--memory={memory}"]
            run_builder([f"--output={path}", "--values=minimax", *bound, "-"], walk)
            again = Handle(library.plybase_open_with, library.plybase_close, c_text(path), None)
            if Call("info").run_command(again)[0]["games"][0]["rules_digest"] != stored:
                raise InputError(f"the database holds other rules than these under the name {self.name}; "
                                 "solve the game again")
        self._states = walk.states

    def callback(self, call: Call, player: Any, counts_illegal: bool) -> Any:
        """For plybase_options_set_move_agent()."""
        agent = player if self._game is None else self._game.as_agent(player)

        def answer(board: bytes, _side: int, count: int, moves: Any, chances: Any, value: Any) -> None:
            places = {moves[place].decode(): place for place in range(count)}
            reply = agent(board.decode() if self._states is None else self._states[board.decode()])
            if isinstance(reply, tuple) and len(reply) == 2 and _name(reply) not in places and (
                    _name(reply[0]) in places or isinstance(reply[0], (Mapping, list, np.ndarray))):
                reply, value[0] = reply[0], _number(reply[1], "value")
            for move, chance in _chances(reply, places):
                if chance > 1e-6 and _name(move) not in places and not counts_illegal:
                    raise InputError(
                        f"the agent's move {move!r} in {board.decode()!r} is not legal; the legal "
                        f"moves are {', '.join(map(repr, places))}"
                    )
                chances[places.get(_name(move), count)] += chance

        return MoveAgentCallback(lambda _, *question: call.guard(lambda: answer(*question)))


def _name(move: Any) -> str:
    """Empty, as no move's name is, for what cannot be one."""
    try:
        return move_text(move)
    except InputError:
        return ""


def _number(value: Any, what: str) -> float:
    if np.size(value) == 1 and isinstance(item := np.asarray(value).item(), numbers.Real):
        return float(item)
    raise InputError(f"the agent's {what} {value!r} is not a number")


def _chances(reply: Any, legal: Mapping[str, int]) -> list[tuple[Any, float]]:
    """Of a move, a dict of probabilities, or a list with one for each action."""
    if isinstance(reply, (list, np.ndarray)) and np.ndim(reply) == 1 and _name(reply) not in legal and all(
            name.isdecimal() and int(name) < len(reply) for name in legal):
        reply = dict(enumerate(reply))
    if isinstance(reply, Mapping):
        return [(move, _number(chance, "probability")) for move, chance in reply.items()]
    return [(reply, 1)]

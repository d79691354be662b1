"""The games, players and networks of alpha-zero-general, asked as its Arena asks them."""

from __future__ import annotations

import copy
from collections.abc import Callable
from typing import Any

import numpy as np

from .._errors import InputError
from .._keys import plain_text
from .._own_game import Adapter, LazyMoves

State = tuple[Any, int]


class AlphaZero(Adapter):
    def __init__(self, game: Any) -> None:
        self.game = game

    def start(self) -> State:
        return self.game.getInitBoard(), 1

    def to_move(self, state: State) -> int:
        return {1: 1, -1: 2}.get(state[1], 0)

    def moves(self, state: State) -> LazyMoves:
        board, player = state
        is_over = self.game.getGameEnded(board, player) != 0
        return LazyMoves([] if is_over else np.flatnonzero(self._legal(state)).tolist(),
                         lambda action: self.game.getNextState(copy.deepcopy(board), player, action))

    def result(self, state: State) -> Any:
        outcome = self.game.getGameEnded(*state)
        # A draw is some small number, since 0 means that play goes on.
        return 0 if abs(outcome) < 1 else state[1] * outcome

    def key(self, state: State) -> str:
        board, player = state
        is_plain = isinstance(board, (np.ndarray, list, tuple))
        return plain_text((board if is_plain else self.game.stringRepresentation(board), player))

    def text(self, state: State) -> str:
        return str(state[0])

    def as_agent(self, player: Any) -> Callable[[State], Any]:
        if hasattr(player, "getActionProb"):
            return lambda state: list(player.getActionProb(self._canonical(state), temp=1))
        if hasattr(player, "predict"):
            return lambda state: self._ask_network(player, state)
        play = getattr(player, "play", player)
        if not callable(play):
            raise InputError(f"an agent is a player, an MCTS, a network or a function, not {player!r}")
        return lambda state: play(self._canonical(state))

    def _canonical(self, state: State) -> Any:
        return self.game.getCanonicalForm(copy.deepcopy(state[0]), state[1])

    def _legal(self, state: State) -> Any:
        return np.asarray(self.game.getValidMoves(self._canonical(state), 1)) != 0

    def _ask_network(self, network: Any, state: State) -> tuple[Any, Any]:
        """Its search masks the illegal moves, and plays uniformly if that leaves nothing."""
        policy, value = network.predict(self._canonical(state))
        legal = self._legal(state)
        chances = np.asarray(policy, float) * legal
        return chances / chances.sum() if chances.sum() != 0 else legal / legal.sum(), value

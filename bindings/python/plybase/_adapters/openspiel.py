"""OpenSpiel's games, bots and policies."""

from __future__ import annotations

import importlib
from collections.abc import Callable
from typing import Any

from .._errors import InputError
from .._own_game import Adapter, LazyMoves


class OpenSpiel(Adapter):
    def __init__(self, game: Any) -> None:
        self.game = importlib.import_module("pyspiel").load_game(game) if isinstance(game, str) else game
        kind = self.game.get_type()
        self.description = f"{kind.long_name}, from OpenSpiel's {self.game}."
        faults = {
            f"has {self.game.num_players()} players, where two are needed": self.game.num_players() != 2,
            "has chance": kind.chance_mode.name != "DETERMINISTIC",
            "has hidden information": kind.information.name != "PERFECT_INFORMATION",
            "has simultaneous moves": kind.dynamics.name != "SEQUENTIAL",
            "is not zero-sum": kind.utility.name != "ZERO_SUM",
        }
        if found := [fault for fault, is_found in faults.items() if is_found]:
            raise InputError(f"{kind.short_name} {' and '.join(found)}, so it cannot be solved")

    def start(self) -> Any:
        return self.game.new_initial_state()

    def to_move(self, state: Any) -> int:
        return 2 if state.current_player() == 1 else 1

    def moves(self, state: Any) -> LazyMoves:
        return LazyMoves(state.legal_actions(), state.child)

    def result(self, state: Any) -> Any:
        return state.player_return(0)

    def key(self, state: Any) -> str:
        # Some games' own text lacks the side.
        return str(state) + ("|2" if state.current_player() == 1 else "|1")

    def outline(self, state: Any) -> object:
        return state.current_player(), state.legal_actions() or state.returns()

    def text(self, state: Any) -> str:
        return str(state)

    def as_agent(self, player: Any) -> Callable[[Any], Any]:
        ask = getattr(player, "action_probabilities", None) or getattr(player, "step", player)
        if not callable(ask):
            raise InputError(f"an agent is a bot, a policy or a function, not {player!r}")
        return lambda state: ask(state.clone())

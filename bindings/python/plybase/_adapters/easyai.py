"""easyAI's games and players. A state is a copy of the game."""

from __future__ import annotations

import copy
from collections.abc import Callable
from typing import Any

from .._errors import InputError
from .._keys import plain_text
from .._own_game import Adapter, LazyMoves, move_text


class EasyAI(Adapter):
    def __init__(self, game: Any) -> None:
        if isinstance(game, type):
            raise InputError(f"{game.__name__} is a class; the adapter takes a game with its players")
        self._start = _copy_of(game)

    def start(self) -> Any:
        return _copy_of(self._start)

    def to_move(self, game: Any) -> Any:
        return game.current_player

    def moves(self, game: Any) -> LazyMoves:
        by_name = {} if game.is_over() else {move_text(move): move for move in game.possible_moves()}

        def play(name: str) -> Any:
            after = _copy_of(game)
            after.make_move(copy.deepcopy(by_name[name]))
            after.switch_player()
            return after

        return LazyMoves(list(by_name), play)

    def result(self, game: Any) -> int:
        if hasattr(game, "scoring"):
            score = game.scoring()
        elif hasattr(game, "win") or hasattr(game, "lose"):
            score = bool(getattr(game, "win", bool)()) - bool(getattr(game, "lose", bool)())
        else:
            raise InputError(f"{type(game).__name__} needs scoring(), win() or lose() to tell who has won")
        return (1 if score > 0 else -1 if score < 0 else 0) * (1 if game.current_player == 1 else -1)

    def key(self, game: Any) -> str:
        if hasattr(game, "ttentry"):
            return plain_text((game.ttentry(), game.current_player))
        # Some games keep their pieces in their players.
        pieces = [_own_fields(player, "AI_algo", "name", "move") for player in game.players or []]
        return plain_text([_own_fields(game, "players", "nmove"), *filter(None, pieces)])

    def as_agent(self, player: Any) -> Callable[[Any], Any]:
        ask = getattr(player, "ask_move", player)
        if not callable(ask):
            raise InputError(f"an agent is a player or a function, not {player!r}")
        return lambda game: move_text(reply) if isinstance(reply := ask(_copy_of(game)), list) else reply


def _own_fields(holder: Any, *others: str) -> dict[str, Any]:
    fields = getattr(holder, "__dict__", {})
    return {name: value for name, value in fields.items() if name not in others and not callable(value)}


def _copy_of(game: Any) -> Any:
    """The players' searches may hold large tables, and are shared."""
    searches = (getattr(player, "AI_algo", None) for player in getattr(game, "players", None) or [])
    return copy.deepcopy(game, {id(search): search for search in searches})

"""A game from its user's own code, and the checks of what that code returns."""

from __future__ import annotations

import copy
import numbers
import os
from collections.abc import Callable, Iterator, Mapping
from typing import Any, Protocol

from ._errors import InputError
from ._game import Game
from ._keys import is_told_by_equality, plain_text, plain_texts

#: Of a game of your own.
State = object

_METHODS = "start", "to_move", "moves", "result"


class OwnGame(Protocol):
    """Any game of two players with perfect information and no chance. States are values of your own.

    It may also have ``description``, ``text(state)`` for people to read, and ``key(state)``, which names a
    position. Without ``key``, a state must be plain data: tuples, lists, strings, numbers, dataclasses and
    arrays.
    """

    @property
    def name(self) -> str:
        """Up to 64 letters, digits and dashes."""

    def start(self) -> Any:
        """The first state."""

    def to_move(self, state: Any, /) -> int:
        """1 or 2."""

    def moves(self, state: Any, /) -> Mapping[Any, Any]:
        """From each move's name or number to the next state. It is empty at the end."""

    def result(self, state: Any, /) -> float:
        """The first player's final score, a whole number."""


class Adapter:
    """A game of another library, whose states Plybase cannot look into."""

    #: What to do about a key that leaves out part of the state.
    key_advice = "give the adapter a key= that tells them apart"

    def outline(self, state: Any) -> object:
        """Equal for two states only if their sides, moves and results are. It spares comparing those."""
        return object()

    def as_agent(self, player: Any) -> Callable[[Any], Any]:
        """One of that library's players, as a function of a state that leaves the state as it is."""
        raise NotImplementedError


class LazyMoves(Mapping[Any, Any]):
    """An adapter's moves, which make the next state only when that is asked for."""

    __slots__ = "_moves", "_play"

    def __init__(self, moves: list[Any], play: Callable[[Any], Any]) -> None:
        self._moves, self._play = moves, play

    def __getitem__(self, move: Any) -> Any:
        return self._play(move)

    def __iter__(self) -> Iterator[Any]:
        return iter(self._moves)

    def __len__(self) -> int:
        return len(self._moves)

    def values(self) -> Any:
        return map(self._play, self._moves)


def is_own_game(game: object) -> bool:
    return game is not None and not isinstance(game, (str, os.PathLike, Mapping, Game))


class CheckedGame:
    """Asks a user's game. An exception in its code comes out unchanged."""

    def __init__(self, game: OwnGame) -> None:
        if isinstance(game, type):
            raise InputError(f"{game.__name__} is a class; a game is an object, such as {game.__name__}()")
        if lacking := [name for name in _METHODS if not callable(getattr(game, name, None))]:
            raise InputError(f"a {type(game).__name__} is no game, since it has no method {lacking[0]}; "
                             "plybase.adapters takes the games of other libraries")
        if not isinstance(getattr(game, "name", None), str):
            raise InputError(f'the game needs a name, as in: name = "my-{type(game).__name__.lower()}"')
        self.game, self.name = game, game.name
        self.has_key = getattr(game, "key", None) is not None
        self._own_key: Callable[[Any], Any] = getattr(game, "key") if self.has_key else lambda state: state

    def key(self, state: Any) -> str:
        return plain_text(self._own_key(state))

    def key_of_each(self, states: list[Any]) -> list[str]:
        keys = list(map(self._own_key, states)) if self.has_key else states
        return keys if set(map(type, keys)) == {str} else plain_texts(keys)

    def moves(self, state: Any) -> Mapping[Any, Any]:
        return self._checked(state, self.game.moves(state))

    def moves_of_each(self, states: list[Any]) -> list[Mapping[Any, Any]]:
        moves = list(map(self.game.moves, states))
        return (
            moves if set(map(type, moves)) <= {dict, LazyMoves} else list(map(self._checked, states, moves))
        )

    def _checked(self, state: Any, moves: Mapping[Any, Any]) -> Mapping[Any, Any]:
        if type(moves) in (dict, LazyMoves) or isinstance(moves, Mapping):
            return moves
        raise InputError(f"moves() gave a {type(moves).__name__} for {self.key(state)!r}, where a dict from "
                         "each move to the next state is needed, which is empty at the end")

    def side(self, state: Any, is_over: bool) -> int:
        side = self.game.to_move(state)
        if isinstance(side, numbers.Real) and side in (1, 2):
            return 1 if side == 1 else 2
        if side is None and is_over:
            return 1
        raise InputError(f"to_move() gave {side!r} for {self.key(state)!r}, but there are just the two "
                         "players 1 and 2, and no chance")

    def side_of_each(self, states: list[Any], move_counts: list[int]) -> list[int]:
        sides = list(map(self.game.to_move, states))
        if set(map(type, sides)) == {int} and set(sides) <= {1, 2}:
            return sides
        return [self.side(state, count == 0) for state, count in zip(states, move_counts)]

    def result(self, state: Any) -> int:
        result: Any = self.game.result(state)
        if type(result) is int:
            return result
        if isinstance(result, numbers.Real) and not isinstance(result, bool) and float(result).is_integer():
            return int(float(result))
        raise InputError(f"result() gave {result!r} for {self.key(state)!r}, where a whole number is needed")

    def as_agent(self, player: Any) -> Callable[[Any], Any]:
        if isinstance(self.game, Adapter):
            return self.game.as_agent(player)
        if not callable(player):
            raise InputError(f"an agent is a function, a player's name or a policy, not {player!r}")
        # It may be asked about the same state again.
        return lambda state: player(state if is_told_by_equality(state) else copy.deepcopy(state))


def move_text(move: Any) -> str:
    """A move's name, as answers have it."""
    if type(move) is str:
        return move
    try:
        return plain_text(move)
    except InputError:
        if all(getattr(type(move), name) is getattr(object, name) for name in ("__str__", "__repr__")):
            raise InputError(f"a move is a name or a number, and no {type(move).__name__}") from None
        return str(move)

"""The rules of a game."""

from __future__ import annotations

import copy
import ctypes
import json
import os
from collections.abc import Mapping
from functools import lru_cache
from typing import Any, Literal, Union

import numpy as np
from numpy.typing import ArrayLike, NDArray

from . import _arrays
from ._arrays import Dialect, Digits, Position
from ._call import Call
from ._errors import InputError
from ._native import Handle, c_text, check, library


class Game:
    """The rules of a game such as ``"tictactoe"``, ``"connect4"`` or ``"kalah-4x2"``.

    A line game may also be the path of a rules file, or a dict with that file's keys.

    Each method takes one board, of shape (cells,) or (height, width), or many, with a first axis more,
    and answers in kind. ``to_move`` is 1 or 2, or an array of those. It may be left out where the
    board tells, as it always does where the sides take turns to place a piece.

    >>> game = Game("tictactoe")
    >>> board, to_move = game.play(*game.start(), 4)
    >>> game.legal_actions(board, to_move)
    [0, 1, 2, 3, 5, 6, 7, 8]
    """

    def __init__(self, name: GameName) -> None:
        self._take(Handle(library.plybase_game_new, library.plybase_game_free, c_text(game_text(name))))

    def _take(self, handle: Handle) -> Game:
        self._handle = handle
        self._definition: str = library.plybase_game_rules(handle).decode()
        self.name: str = library.plybase_game_name(self._handle).decode()
        self.width: int = library.plybase_game_width(self._handle)
        self.height: int = library.plybase_game_height(self._handle)
        self.cells = self.width * self.height
        #: The number of actions.
        self.actions: int = library.plybase_game_actions(self._handle)
        return self

    @property
    def rules(self) -> dict[str, Any] | None:
        """The object of its rules file, or None for a built-in game."""
        return json.loads(self._definition) if self._definition else None

    @property
    def title(self) -> str:
        """What people call it, such as "Connect Four"."""
        return str(self._about["title"])

    @property
    def description(self) -> str:
        """The rules in words."""
        return str(self._about["description"])

    @property
    def look(self) -> dict[str, Any]:
        """What is needed to draw it: its cells with their places, and its sides' names and marks."""
        look: dict[str, Any] = copy.deepcopy(self._about["look"])
        return look

    @property
    def _about(self) -> dict[str, Any]:
        return _about(game_text(self))

    def __repr__(self) -> str:
        return f"plybase.Game({self.rules or self.name!r})"

    def __reduce__(self) -> tuple[type[Game], tuple[str]]:
        return Game, (game_text(self),)

    def start(self, count: int | None = None) -> tuple[Digits, Any]:
        """The board and the side to move at the start, or arrays of ``count`` of them."""
        board, to_move = self.read()
        if count is None:
            return board, to_move
        return np.tile(board, (count, 1)), np.full(count, to_move, np.uint8)

    def read(self, position: Position | None = None, moves: str | None = None, *,
             dialect: Dialect | None = None, count_from: Literal[0, 1] | None = None) -> tuple[Digits, int]:
        """The board and side of a position in any notation, or of the start, after a transcript."""
        board, to_move = np.empty(self.cells, np.uint8), ctypes.c_uint8()
        call = Call("read", dialect=dialect, count_from=count_from)
        call.run(library.plybase_game_read, self._handle, c_text(_arrays.position_text(position)),
                 c_text(moves), call.options, board.ctypes, ctypes.byref(to_move))
        return board, to_move.value

    def legal(self, boards: ArrayLike, to_move: ArrayLike | None = None) -> NDArray[np.bool_]:
        """Whether each action is legal. A finished game has none."""
        cells, sides, shape = self._positions(boards, to_move)
        legal = np.empty((len(cells), self.actions), np.bool_)
        check(library.plybase_game_legal(self._handle, len(cells), cells.ctypes, sides.ctypes, legal.ctypes))
        return legal.reshape(self.actions) if self._is_one(shape) else legal

    def legal_actions(self, board: ArrayLike, to_move: int | None = None) -> list[int]:
        """The legal actions of one position."""
        return [int(action) for action in np.flatnonzero(self.legal(self._only(board), to_move))]

    def play(self, boards: ArrayLike, to_move: ArrayLike | None, actions: ArrayLike) -> tuple[Digits, Any]:
        """The boards, in the shape given, and the sides to move after an action each."""
        cells, sides, shape = self._positions(boards, to_move)
        chosen = _arrays.column(actions, len(cells), "actions")
        _arrays.whole_numbers(chosen, "actions", 0, self.actions - 1,
                              f"an action is from 0 to {self.actions - 1}")
        next_cells, next_sides = np.empty_like(cells), np.empty_like(sides)
        check(library.plybase_game_play(self._handle, len(cells), cells.ctypes, sides.ctypes,
                                        np.ascontiguousarray(chosen, np.int32).ctypes,
                                        next_cells.ctypes, next_sides.ctypes))
        return next_cells.reshape(shape), int(next_sides[0]) if self._is_one(shape) else next_sides

    def result(self, boards: ArrayLike, to_move: ArrayLike | None = None) -> Any:
        """The final score for the side to move, or NaN where play goes on."""
        cells, sides, shape = self._positions(boards, to_move)
        scores = np.empty(len(cells))
        check(library.plybase_game_result(self._handle, len(cells), cells.ctypes, sides.ctypes,
                                          scores.ctypes))
        return float(scores[0]) if self._is_one(shape) else scores

    def move_name(self, board: ArrayLike, to_move: int | None, action: int) -> str:
        """The name of a legal action, such as ``"b2"`` or ``"pass"``."""
        cells, sides, _ = self._positions(self._only(board), to_move)
        if not 0 <= action < self.actions or action != int(action):
            raise InputError(f"an action is from 0 to {self.actions - 1}, unlike {action}")
        name = ctypes.create_string_buffer(8)
        check(library.plybase_game_move_name(self._handle, cells.ctypes, int(sides[0]), int(action), name))
        return name.value.decode()

    def _is_one(self, shape: tuple[int, ...]) -> bool:
        return len(shape) == 1 and shape != (0,) or (shape == (self.height, self.width) and self.height > 1)

    def _only(self, board: ArrayLike) -> NDArray[Any]:
        array = _arrays.numbers(board, "the board")
        if not self._is_one(array.shape):
            raise InputError(f"one board is needed, not an array of the shape {array.shape}")
        return array

    def _positions(self, boards: ArrayLike,
                   to_move: ArrayLike | None) -> tuple[Digits, Digits, tuple[int, ...]]:
        array = _arrays.numbers(boards, "boards")
        cells = _arrays.boards(array[np.newaxis] if self._is_one(array.shape) else array,
                               self.height, self.width, self._about["only_places"])
        return cells, _arrays.sides(to_move, len(cells)), array.shape


GameName = Union[str, "os.PathLike[str]", Mapping[str, Any], Game]


def game_text(game: GameName) -> str:
    """As the C library takes it: a name, a path, or the rules as JSON."""
    if isinstance(game, Game):
        return game._definition or game.name
    if isinstance(game, Mapping):
        return json.dumps(dict(game), default=_plain)
    return os.fspath(game) if isinstance(game, os.PathLike) else str(game)


@lru_cache(maxsize=64)
def _about(game: str) -> dict[str, Any]:
    return Call("games", game=game).run_command(None)[0]


def _plain(value: Any) -> Any:
    if isinstance(value, (np.ndarray, np.generic)):
        return value.tolist()
    return list(value) if isinstance(value, (set, frozenset)) else repr(value)

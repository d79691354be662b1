"""Users' arrays, checked and brought to the types of the C library."""

from __future__ import annotations

import json
from collections.abc import Mapping
from typing import Any, Literal, Union

import numpy as np
from numpy.typing import ArrayLike, NDArray

from ._errors import InputError

Digits = NDArray[np.uint8]
#: Text in any notation, an array, or a record such as an environment's observation.
Position = Union[ArrayLike, Mapping[str, Any]]
Dialect = Literal["openspiel", "openspiel-egocentric", "kaggle", "pgx", "pettingzoo", "alpha-zero",
                  "othello-gpt", "uci", "plybase"]


def numbers(given: ArrayLike, what: str) -> NDArray[Any]:
    """As an array of numbers, whose rows are all alike."""
    if isinstance(given, (list, tuple)) and given and np.ndim(given[0]) > 0:
        for row, item in enumerate(given):
            if np.shape(item) != np.shape(given[0]):
                raise InputError(f"row {row} of {what} has the shape {np.shape(item)}, "
                                 f"but row 0 has {np.shape(given[0])}")
    try:
        array = np.asarray(given)
    except (TypeError, ValueError, RuntimeError) as error:
        raise InputError(f"{what} cannot be read as an array: {error}") from None
    if array.dtype.kind not in "iuf":
        raise InputError(f"row 0 of {what} has the dtype {array.dtype}, where numbers are needed")
    return array


def whole_numbers(array: NDArray[Any], what: str, least: int, most: int, meaning: str) -> None:
    """Narrowing the type would wrap or round anything else in silence."""
    is_whole = array.dtype.kind != "f" or np.array_equal(array, np.floor(array))
    if array.size == 0 or (is_whole and array.min() >= least and array.max() <= most):
        return
    place = np.argwhere(~((array >= least) & (array <= most) & (array == np.floor(array))))[0]
    raise InputError(f"row {place[0]} of {what} has {array[tuple(place)]}, but {meaning}")


def column(given: ArrayLike, rows: int, what: str) -> NDArray[Any]:
    """A number for each row, or one for all."""
    array = numbers(given, what)
    if array.shape not in ((), (rows,), (rows, 1)):
        raise InputError(f"{what} has the shape {array.shape}, where {rows} rows need ({rows},)")
    return np.broadcast_to(array.reshape(-1), rows)


def sides(to_move: ArrayLike | None, rows: int) -> Digits:
    if to_move is None:
        return np.zeros(rows, np.uint8)
    array = column(to_move, rows, "to_move")
    whole_numbers(array, "to_move", 1, 2, "a side is 1 or 2")
    return np.ascontiguousarray(array, np.uint8)


def boards(array: NDArray[Any], height: int, width: int, only_places: bool) -> Digits:
    """As (N, cells)."""
    if array.shape == (0,):
        array = array.reshape(0, height * width)
    if array.shape[1:] not in ((height * width,), (height, width)):
        raise InputError(f"row 0 of boards has the shape {array.shape[1:]}, where ({height * width},) "
                         f"or ({height}, {width}) is needed; boards has the shape {array.shape}")
    if only_places:
        whole_numbers(array, "boards", 0, 2, "a cell is 0 (empty), 1 (first player) or 2 (second)")
    else:
        whole_numbers(array, "boards", 0, 255, "a board has whole numbers from 0 to 255")
    return np.ascontiguousarray(array, np.uint8).reshape(len(array), height * width)


def position_text(board: Position | None, to_move: object = None) -> str | None:
    """One position for the library's parser, which reads arrays as Python prints them."""
    if board is None:
        return None
    if isinstance(board, Mapping):
        text = json.dumps(dict(board), default=lambda item: np.asarray(item).tolist())
    else:
        text = board if isinstance(board, str) else str(np.asarray(board).tolist())
    if len(text) < 9 and not text.strip():
        raise InputError("the position is empty")
    if to_move is not None and " " in text and not text.strip("xoXO "):
        # Its blanks may be cells, which the side must not run into.
        text = f"'{text}'"
    return text if to_move is None else f"{text} {to_move}"

"""Many positions' values, as arrays."""

from __future__ import annotations

import json
from collections.abc import Iterable, Mapping
from typing import Any

import numpy as np
from numpy.typing import NDArray

from ._errors import InputError
from ._native import check, library

VALUE_NAMES = "score", "distance", "random_win", "random_draw", "random_loss", "random_score"


class Table(dict[str, NDArray[Any]]):
    """Arrays by name, with a row for each position. ``numpy.savez(file, **table)`` saves them."""

    def __repr__(self) -> str:
        lines = (f"  {name:18}{array.dtype!s:9}{array.shape}" for name, array in self.items())
        return "\n".join(["Table of", *lines])

    def rows(self) -> list[dict[str, Any]]:
        """A dict for each position, with its ``board`` and the columns that have one value a position."""
        columns = {"board" if name == "boards" else name: np.asarray(array).tolist()
                   for name, array in self.items() if name == "boards" or np.ndim(array) == 1}
        if len(set(map(len, columns.values()))) > 1:
            raise InputError("the table's columns differ in length")
        return [dict(zip(columns, row)) for row in zip(*columns.values())]


def rows_text(rows: Iterable[Mapping[str, Any]]) -> str:
    """As a file of JSON Lines, which the library tells from a file's name by its line breaks."""
    def plain(value: Any) -> Any:
        return value.tolist() if hasattr(value, "tolist") else str(value)

    # NaN stands for a missing value, and is not equal to itself.
    known = ({str(name): None if isinstance(value, float) and value != value else value
              for name, value in row.items()} for row in rows)
    return "".join(json.dumps(row, default=plain) + "\n" for row in known) or "\n"


def with_lookahead(table: Table, about: Mapping[str, Any]) -> Table:
    if about["max_score"] == 1 and "move_score" in table:
        scores, distances = table["move_score"], table["move_distance"]
        table["lookahead"] = np.empty(len(scores))
        check(library.plybase_lookaheads(*scores.shape, scores.ctypes, distances.ctypes,
                                         table["lookahead"].ctypes))
    return table


def table_of_answers(answers: list[dict[str, Any]], actions: int, no_moves: bool) -> Table:
    """What the C library writes for boards of cells, from the answers of a batch."""
    for row, answer in enumerate(answers):
        if "error" in answer:
            raise InputError(f"row {row}: {answer['error']}")

    def by_action(read: Any, blank: Any = np.nan) -> NDArray[Any]:
        array = np.full((len(answers), actions), blank)
        for row, answer in enumerate(answers):
            for move in answer["moves"]:
                array[row, move["action"]] = read(answer, move)
        return array

    table = Table({name: np.array([answer[name] for answer in answers], float) for name in VALUE_NAMES})
    table["endless"] = np.array([answer["endless"] for answer in answers], np.bool_)
    table["legal"] = by_action(lambda *_: True, False)
    if not no_moves:
        table["best"] = by_action(lambda answer, move: move["move"] in (answer["best"] or []), False)
        for name in "score", "distance", "random_score":
            table["move_" + name] = by_action(lambda _, move: move[name])
    if answers and answers[0]["random_estimate"] is not None:
        for name, key in ("estimate_score", "score"), ("estimate_error", "score_error"):
            table[name] = np.array([answer["random_estimate"][key] for answer in answers])
        if not no_moves:
            table["move_estimate_score"] = by_action(lambda _, move: move["random_estimate"]["score"])
    return table

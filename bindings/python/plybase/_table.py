"""Many positions' values, as arrays."""

from __future__ import annotations

from typing import Any

import numpy as np
from numpy.typing import NDArray

from ._errors import InputError

VALUE_NAMES = "score", "distance", "random_win", "random_draw", "random_loss", "random_score"


class Table(dict[str, NDArray[Any]]):
    """Arrays by name, with a row for each position. ``numpy.savez(file, **table)`` saves them."""

    def __repr__(self) -> str:
        lines = (f"  {name:18}{array.dtype!s:9}{array.shape}" for name, array in self.items())
        return "\n".join(["Table of", *lines])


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

"""A Python function as the agent of a grade."""

from __future__ import annotations

import inspect
from collections.abc import Callable
from typing import Any, Union

import numpy as np
from numpy.typing import ArrayLike

from . import _arrays
from ._call import Call
from ._errors import InputError
from ._game import Game
from ._native import AgentCallback, HistoryCallback, library

#: ``agent(boards, to_move, legal)``, with ``history`` if it has a parameter of that name, returns
#: probabilities of shape (N, actions), or a tuple of those and values of shape (N,).
Agent = Callable[..., Union[ArrayLike, tuple[ArrayLike, ArrayLike]]]

_view = np.ctypeslib.as_array


class AgentCallbacks:
    """It passes for the agent's callback in a call into the library."""

    def __init__(self, agent: Agent, rules: Game, call: Call) -> None:
        self._agent, self._rules = agent, rules
        self._keywords: dict[str, Any] = {}
        self._as_parameter_ = AgentCallback(lambda _, *batch: call.guard(lambda: self._ask(*batch)))
        self._on_history = HistoryCallback(lambda _, *batch: call.guard(lambda: self._keep(*batch)))
        if _takes_history(agent):
            library.plybase_options_on_history(call.options, self._on_history, None)

    def _keep(self, count: int, lengths: Any, actions: Any) -> None:
        sizes = _view(lengths, (count,))
        ends = np.cumsum(np.maximum(sizes, 0))
        parts = np.split(_view(actions, (ends[-1] + 1,)).astype(np.int64), ends)
        self._keywords["history"] = [None if size < 0 else part for size, part in zip(sizes, parts)]

    def _ask(self, count: int, boards: Any, to_move: Any, legal: Any, probabilities: Any,
             values: Any) -> None:
        shape = count, self._rules.actions
        # Copies, since the agent may keep what it is given.
        answer: Any = self._agent(_view(boards, (count, self._rules.cells)).copy(),
                                  _view(to_move, (count,)).copy(), _view(legal, shape).astype(np.bool_),
                                  **self._keywords)
        if isinstance(answer, tuple) and len(answer) == 2:
            _view(values, (count,))[:] = _arrays.column(answer[1], count, "the agent's values")
            answer = answer[0]
        chances = _arrays.numbers(answer, "the agent's probabilities")
        if chances.shape != shape:
            raise InputError(f"the agent's probabilities have the shape {chances.shape}, where its "
                             f"{count} rows need {shape}")
        _view(probabilities, shape)[:] = chances


def _takes_history(agent: Agent) -> bool:
    try:
        # A network's own parameters are those of its method forward.
        return "history" in inspect.signature(getattr(agent, "forward", agent)).parameters
    except (TypeError, ValueError):
        return False

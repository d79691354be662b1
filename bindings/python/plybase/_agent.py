"""Python's functions, dicts and data frames as the players of a grade or a match."""

from __future__ import annotations

import inspect
import json
import os
from collections.abc import Callable, Mapping
from typing import Any, Protocol, Union

import numpy as np
from numpy.typing import ArrayLike

from . import _arrays
from ._call import Call
from ._errors import InputError
from ._game import Game
from ._native import AgentCallback, HistoryCallback, c_text, check, library
from ._stored_graph import StoredGraph

#: ``agent(boards, to_move, legal)``, with ``history`` if it has a parameter of that name, returns
#: probabilities of shape (N, actions), or a tuple of those and values of shape (N,).
Agent = Callable[..., Union[ArrayLike, tuple[ArrayLike, ArrayLike]]]


class DataFrame(Protocol):
    def to_csv(self) -> str: ...


#: A function, a player's name, or a policy or Q-table: its file, a dict or a data frame. In a game of your
#: own it is any function of a state, or with an adapter any of that library's players.
Player = Union[Agent, str, "os.PathLike[str]", Mapping[Any, Any], DataFrame, object]

_view = np.ctypeslib.as_array


class Players:
    """Puts players into a call. It holds their callbacks, so it must outlive that call."""

    def __init__(self, call: Call, rules: Game | StoredGraph, counts_illegal: bool = False) -> None:
        self._call, self._rules, self._counts_illegal = call, rules, counts_illegal
        self._history: list[Any] = []
        self._on_history = HistoryCallback(lambda _, *batch: call.guard(lambda: self._keep(*batch)))
        self._callbacks: list[Any] = []

    def add(self, role: str, player: Player | None) -> None:
        if player is None or isinstance(player, str):
            self._call.set(role, player)
        elif isinstance(self._rules, StoredGraph) and not _is_policy(player):
            self._callbacks.append(self._rules.callback(self._call, player, self._counts_illegal))
            self._set_agent(library.plybase_options_set_move_agent, role, player)
        elif callable(player):
            self._add_function(role, player)
        elif role == "player":
            self._call.set("policy", self._policy_text(player))
        else:
            self._call.set(role, "policy:" + self._policy_text(player))

    def _policy_text(self, policy: Any) -> str:
        if isinstance(self._rules, StoredGraph) and isinstance(policy, Mapping):
            return self._rules.policy_text(policy)
        return _policy_text(policy)

    def _set_agent(self, function: Any, role: str, agent: object) -> None:
        check(function(self._call.options, c_text(role), self._callbacks[-1], None))
        self._call.set(role, getattr(agent, "__name__", type(agent).__name__))

    def _add_function(self, role: str, agent: Agent) -> None:
        call, takes_history = self._call, _takes_history(agent)
        self._callbacks.append(
            AgentCallback(lambda _, *batch: call.guard(lambda: self._ask(agent, takes_history, *batch))))
        self._set_agent(library.plybase_options_set_agent, role, agent)
        if takes_history:
            library.plybase_options_on_history(call.options, self._on_history, None)

    def _keep(self, count: int, lengths: Any, actions: Any) -> None:
        sizes = _view(lengths, (count,))
        ends = np.cumsum(np.maximum(sizes, 0))
        parts = np.split(_view(actions, (ends[-1] + 1,)).astype(np.int64), ends)
        self._history = [None if size < 0 else part for size, part in zip(sizes, parts)]

    def _ask(self, agent: Agent, takes_history: bool, count: int, boards: Any, to_move: Any, legal: Any,
             probabilities: Any, values: Any) -> None:
        assert isinstance(self._rules, Game)
        shape = count, self._rules.actions
        # Copies, since the agent may keep what it is given.
        answer: Any = agent(_view(boards, (count, self._rules.cells)).copy(),
                            _view(to_move, (count,)).copy(), _view(legal, shape).astype(np.bool_),
                            **({"history": self._history} if takes_history else {}))
        if isinstance(answer, tuple) and len(answer) == 2:
            _view(values, (count,))[:] = _arrays.column(answer[1], count, "the agent's values")
            answer = answer[0]
        chances = _arrays.numbers(answer, "the agent's probabilities")
        if chances.shape != shape:
            raise InputError(f"the agent's probabilities have the shape {chances.shape}, where its "
                             f"{count} rows need {shape}")
        _view(probabilities, shape)[:] = chances


def _is_policy(player: object) -> bool:
    return isinstance(player, (Mapping, os.PathLike)) or hasattr(player, "to_csv")


def _takes_history(agent: Agent) -> bool:
    try:
        # A network's own parameters are those of its method forward.
        return "history" in inspect.signature(getattr(agent, "forward", agent)).parameters
    except (TypeError, ValueError):
        return False


def _policy_text(policy: Any) -> str:
    """A file's name, or what the file would hold, which the library tells by its line breaks."""
    if isinstance(policy, os.PathLike):
        return os.fsdecode(policy)
    if isinstance(policy, Mapping):
        entries = (json.dumps(_with_text_keys({key: value}))[1:-1] for key, value in policy.items())
        return "{\n" + ",\n".join(entries) + "\n}\n"
    if not hasattr(policy, "to_csv"):
        raise InputError(f"an agent is a function, a player's name or a policy, not {policy!r}")
    # An index that only numbers the rows would pass for their boards.
    return str(policy.to_csv(index=type(policy.index).__name__ != "RangeIndex"))


def _with_text_keys(value: Any) -> Any:
    if isinstance(value, Mapping):
        return {str(_with_text_keys(key)): _with_text_keys(item) for key, item in value.items()}
    if isinstance(value, (list, tuple)):
        return (tuple if isinstance(value, tuple) else list)(map(_with_text_keys, value))
    return value.tolist() if hasattr(value, "tolist") else value

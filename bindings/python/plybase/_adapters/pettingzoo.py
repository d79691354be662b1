"""PettingZoo's AEC environments. A state is a copy of the environment."""

from __future__ import annotations

import copy
import inspect
import random
from collections.abc import Callable, Mapping
from typing import Any

import numpy as np

from .._errors import InputError
from .._keys import plain_text
from .._own_game import Adapter, LazyMoves

# Play changes none of these, and some cannot be copied.
_SHARED = "action_spaces", "observation_spaces", "metadata", "screen", "clock"


class PettingZoo(Adapter):
    key_advice = "so the mover's observation hides information, and the game cannot be solved"

    def __init__(self, env: Any) -> None:
        if not hasattr(env, "agent_iter"):
            raise InputError("the adapter takes an AEC environment; simultaneous moves cannot be solved")
        self._env, self._agents = _copy_of(env), list(env.possible_agents)
        if len(self._agents) != 2:
            raise InputError(f"the game has {len(self._agents)} players, where two are needed")
        if not hasattr(env.action_space(self._agents[0]), "n"):
            raise InputError("the game's actions are not discrete")
        for game in range(4):
            if self._random_game(game, seed=0) != self._random_game(game, seed=game + 1):
                raise InputError("the game depends on its seed, and a game with chance cannot be solved")

    def start(self, seed: int = 0) -> Any:
        env = _copy_of(self._env)
        env.reset(seed=seed)
        return env

    def to_move(self, env: Any) -> int:
        return 1 if env.agent_selection == self._agents[0] else 2

    def moves(self, env: Any) -> LazyMoves:
        def play(action: int) -> Any:
            after = _copy_of(env)
            after.step(action)
            totals = zip(self._totals(env), self._agents)
            vars(after)["plybase_totals"] = [total + after.rewards[agent] for total, agent in totals]
            return after

        return LazyMoves(self._legal_actions(env), play)

    def result(self, env: Any) -> Any:
        first, second = self._totals(env)
        if first != -second:
            raise InputError(f"a game ends with the rewards {first} and {second}, so it is not zero-sum")
        return first

    def key(self, env: Any) -> str:
        seen = env.observe(env.agent_selection)
        seen = seen["observation"] if isinstance(seen, Mapping) and "observation" in seen else seen
        is_digits = isinstance(seen, np.ndarray) and bool(np.isin(seen, range(10)).all())
        board = "".join(map(str, seen.astype(int).flat)) if is_digits else plain_text(seen)
        # Rewards on the way count towards the result, and an environment that its user has played to the
        # end has its own.
        total = self._totals(env)[0]
        return f"{board}|{self.to_move(env)}" + (f"|{total:+g}" if total else "") + "|over" * _is_over(env)

    def as_agent(self, player: Any) -> Callable[[Any], Any]:
        if not callable(player):
            raise InputError(f"an agent is a function of the observation, not {player!r}")
        try:
            inspect.signature(player).bind(None)
        except TypeError:
            return lambda env: player(copy.deepcopy(env.observe(env.agent_selection)), env.agent_selection)
        return lambda env: player(copy.deepcopy(env.observe(env.agent_selection)))

    def _totals(self, env: Any) -> Any:
        return vars(env).get("plybase_totals") or [env.rewards[agent] for agent in self._agents]

    def _legal_actions(self, env: Any) -> list[int]:
        if _is_over(env):
            return []
        agent = env.agent_selection
        for source in env.observe(agent), env.infos[agent]:
            if isinstance(source, Mapping) and "action_mask" in source:
                return [int(action) for action in np.flatnonzero(source["action_mask"])]
        first = int(getattr(env.action_space(agent), "start", 0))
        return list(range(first, first + env.action_space(agent).n))

    def _random_game(self, game: int, seed: int) -> list[str]:
        chooser, env, keys = random.Random(game), self.start(seed), list[str]()
        while len(keys) < 100 and (moves := self.moves(env)):
            keys.append(self.key(env))
            env = moves[chooser.choice(list(moves))]
        return [*keys, self.key(env)]


def _is_over(env: Any) -> bool:
    return any(env.terminations.values()) or any(env.truncations.values())


def _copy_of(env: Any) -> Any:
    """Field by field, since many environments pickle as a new game."""
    twin = object.__new__(type(env))
    memo = {id(env): twin}
    for name, value in vars(env).items():
        is_wrapped = name == "env" and hasattr(value, "agent_iter")
        vars(twin)[name] = (_copy_of(value) if is_wrapped else value if name in _SHARED
                            else copy.deepcopy(value, memo))
    return twin

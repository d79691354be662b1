"""The games of other libraries, as :func:`plybase.solve` takes them.

With such a game, :meth:`Database.grade` and :meth:`Database.match` take that library's own policies, bots and
players, and lookups take its states. Each adapter may be given the game's ``name``, and a ``key`` of its
states in the place of its own.
"""

from __future__ import annotations

import re
from collections.abc import Callable
from typing import Any, Optional

from ._adapters.alpha_zero import AlphaZero
from ._adapters.easyai import EasyAI
from ._adapters.openspiel import OpenSpiel
from ._adapters.pettingzoo import PettingZoo
from ._own_game import OwnGame

Key = Optional[Callable[[Any], Any]]


def openspiel(game: Any, *, name: str | None = None, key: Key = None) -> OwnGame:
    """Of ``pyspiel.load_game(...)``, or of that call's text. A move is its action's number.

    An agent is a bot, a policy, or a function of the state.
    """
    adapter = OpenSpiel(game)
    return _named(adapter, name or _slug("openspiel", str(adapter.game)), key)


def alpha_zero(game: Any, *, name: str | None = None, key: Key = None) -> OwnGame:
    """Of a ``Game`` of alpha-zero-general. A state is a pair of the board and the player, 1 or -1.

    An agent is a player or its method ``play``, which gets the canonical board, an ``MCTS`` or a network.
    """
    return _named(AlphaZero(game), name or _slug("alpha-zero", type(game).__name__), key)


def easyai(game: Any, *, name: str | None = None, key: Key = None) -> OwnGame:
    """Of a ``TwoPlayerGame``, from the position that it is in. The result is the sign of its ``scoring()``.

    An agent is a player, such as ``AI_Player(Negamax(4))``, or a function of the game.
    """
    return _named(EasyAI(game), name or _slug("easyai", type(game).__name__), key)


def pettingzoo(env: Any, *, name: str | None = None, key: Key = None) -> OwnGame:
    """Of an AEC environment with discrete actions. The result is the sum of the first agent's rewards.

    An agent is a function of the observation, or of that and the agent's name.
    """
    adapter = PettingZoo(env)
    own_name = getattr(env, "metadata", {}).get("name", type(env).__name__)
    return _named(adapter, name or _slug("pettingzoo", own_name), key)


def _named(adapter: Any, name: str, key: Key) -> OwnGame:
    adapter.name = name
    if key is not None:
        adapter.key = key
    game: OwnGame = adapter
    return game


def _slug(*words: str) -> str:
    return "-".join(re.findall("[a-z0-9]+", " ".join(words).lower()))[:64]

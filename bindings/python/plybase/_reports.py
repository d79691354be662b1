"""What a grade and the review of a file return."""

from __future__ import annotations

from typing import Any

import numpy as np


class Grade(dict[str, Any]):
    """The object of ``plybase grade --json``. Its repr shows only the main figures."""

    def __repr__(self) -> str:
        rate, regret = (np.nan if self[key] is None else self[key] for key in ("blunder_rate", "mean_regret"))
        endless = sum((self[seat] or {}).get("endless_wins") or 0 for seat in ("first", "second"))
        stalls = f"it keeps a won score and never wins in {endless} of them; " if endless else ""
        return (f"<Grade of {self['agent']} at {self['game']}: blunder_rate={rate:.4f}, "
                f"mean_regret={regret:.4f}, positions={self['positions']}; {stalls}"
                f"other keys: {', '.join(key for key in self if key not in self._SHOWN)}>")

    _SHOWN = "agent", "game", "blunder_rate", "mean_regret", "positions"


class Reviews(list[dict[str, Any]]):
    """An object for each game of a file. ``by_player`` has a row for each player."""

    by_player: list[dict[str, Any]]

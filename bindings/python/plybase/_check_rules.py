"""Playing a user's game beside a built-in one, to find where it departs from the real rules."""

from __future__ import annotations

import random
from collections.abc import Callable, Mapping, Sequence
from typing import Any, NamedTuple

import numpy as np

from ._arrays import Digits
from ._game import Game, GameName
from ._own_game import CheckedGame, OwnGame, move_text

_MOST_POSITIONS = 250_000


class Departure(str):
    """A transcript, such as ``"d6 d5 e6"``, after which the two games differ. It is true even if empty."""

    #: The same moves as actions.
    actions: list[int]
    #: How they differ, in words.
    reason: str

    def __bool__(self) -> bool:
        return True

    def __repr__(self) -> str:
        return f"<Departure after {str(self)!r}, the actions {self.actions}: {self.reason}>"


class _Line(NamedTuple):
    actions: tuple[int, ...]
    state: Any


# Among cycles, a seeded game is left there.
_LONGEST_GAME = 1000


class _Found(Exception):
    def __init__(self, actions: Sequence[int], reason: str) -> None:
        self.actions, self.reason = list(actions), reason


def check_rules(game: OwnGame, rules: GameName, *, games: int = 3000, seed: int = 1) -> Departure | None:
    """Plays your game beside a built-in one: wholly if that is small, and else in so many seeded ``games``.

    Your moves are the built-in game's actions, or its names for them. It gives None, or a short transcript
    after which the legal moves, the turn or the result differ. Your game may leave out forced passes, and
    may score each win as 1.
    """
    pair = _Pair(CheckedGame(game), Game(rules))
    chooser = random.Random(seed)
    try:
        if not pair.is_small() or not pair.walk(1, lambda _, legal: legal, merges=True):
            pair.walk(games, lambda _, legal: [chooser.choice(legal)])
    except _Found as found:
        return pair.departure(pair.shortened(found))
    return None


class _Pair:
    def __init__(self, game: CheckedGame, rules: Game) -> None:
        self._game, self._rules = game, rules
        self._pass = rules.cells if rules._about["has_passes"] else None
        self._only_places = rules._about["only_places"]
        # Of a game that is more than placements, as they are met.
        self._names: dict[int, str] = {}
        look = rules.look
        self._by_name = {cell["name"]: int(cell["x"]) if look["picks_column"] else index
                         for index, cell in enumerate(look["cells"]) if self._only_places}
        self._by_name |= {"pass": rules.cells} | {str(action): action for action in range(rules.actions)}

    def is_small(self) -> bool:
        boards, sides = self._rules.start(1)
        seen: set[bytes] = set()
        while len(boards) and len(seen) <= _MOST_POSITIONS:
            rows, actions = np.nonzero(self._rules.legal(boards, sides))
            after = np.column_stack(self._rules.play(boards[rows], sides[rows], actions))
            new = set(after.view(f"V{after.shape[1]}").ravel().tolist()) - seen
            seen |= new
            distinct = np.frombuffer(b"".join(new), np.uint8).reshape(-1, after.shape[1])
            boards, sides = distinct[:, :-1], distinct[:, -1]
        return len(seen) <= _MOST_POSITIONS

    def walk(self, count: int, choose: Callable[[tuple[int, ...], list[int]], Sequence[int]],
             merges: bool = False) -> bool:
        """All lines go forward together, so the first that differs is the shortest. Raises _Found there,
        and returns False if there are too many."""
        lines = [_Line((), self._game.game.start()) for _ in range(count)]
        boards, sides = self._rules.start(count)
        seen: set[object] = set()
        while 0 < len(lines) <= _MOST_POSITIONS or (lines and not merges):
            legal, results = self._rules.legal(boards, sides), self._rules.result(boards, sides)
            rows, later = [], []
            for row, line in enumerate(lines):
                actions = np.flatnonzero(legal[row]).tolist()
                for action in () if self._only_places else set(actions) - set(self._names):
                    self._names[action] = self._rules.move_name(boards[row], int(sides[row]), action)
                play = self._compare(line, actions, int(sides[row]), results[row])
                for action in (
                    choose(line.actions, actions) if actions and len(line.actions) < _LONGEST_GAME else ()
                ):
                    rows.append(row)
                    later.append(_Line((*line.actions, action), play(action)))
            boards, sides = self._rules.play(boards[rows], sides[rows], [line.actions[-1] for line in later])
            lines = later
            if merges:
                rows = self._new_rows(lines, boards, sides, seen)
                lines, boards, sides = [lines[row] for row in rows], boards[rows], sides[rows]
        return not lines

    def _new_rows(self, lines: list[_Line], boards: Digits, sides: Digits, seen: set[object]) -> list[int]:
        rows = []
        for row, line in enumerate(lines):
            if (pair := (boards[row].tobytes(), sides[row], self._game.key(line.state))) not in seen:
                seen.add(pair)
                rows.append(row)
        return rows

    def _compare(self, line: _Line, legal: list[int], side: int, result: float) -> Callable[[int], Any]:
        """Returns what makes the user's state after an action."""
        state, name = line.state, self._rules.name
        moves = self._game.moves(state)
        own = self._actions_of(moves, legal)
        if (
            legal == [self._pass]
            and self._pass not in own
            and moves
            and self._game.side(state, False) != side
        ):
            return lambda _: state
        # Some programs know that a game is over only once both sides have passed.
        for _ in range(2):
            if not legal and list(own) == [self._pass]:
                state = moves[own[self._pass]]
                moves = self._game.moves(state)
                own = self._actions_of(moves, legal)
        if set(own) != set(legal):
            raise _Found(line.actions, f"{_listed(list(own))} in your game, but {_listed(legal)} in {name}")
        if legal and self._game.side(state, False) != side:
            raise _Found(
                line.actions, f"player {3 - side} is to move in your game, but player {side} in {name}"
            )
        if not legal:
            given, true = self._game.result(state), int(result if side == 1 else -result)
            if given not in (true, np.sign(true)):
                raise _Found(line.actions, f"the result is {given} in your game, but {true} in {name}")
        return lambda action: moves[own[action]]

    def _actions_of(self, moves: Mapping[Any, Any], legal: list[int]) -> dict[Any, Any]:
        named = {self._names[action]: action for action in legal if action in self._names}
        return {named.get(text := move_text(move), self._by_name.get(text, move)): move for move in moves}

    def shortened(self, found: _Found) -> _Found:
        """Leaves out pairs of moves for as long as the games still differ."""
        actions = found.actions
        for first in range(len(actions)):
            for second in range(first + 1, len(actions)):
                fewer = [action for at, action in enumerate(actions) if at not in (first, second)]
                try:
                    self.walk(1, lambda made, legal: [one for one in fewer[len(made):][:1] if one in legal])
                except _Found as shorter:
                    return self.shortened(shorter)
        return found

    def departure(self, found: _Found) -> Departure:
        board, side = self._rules.start()
        names = []
        for action in found.actions:
            names.append(self._rules.move_name(board, side, action))
            board, side = self._rules.play(board, side, action)
        departure = Departure(" ".join(names))
        departure.actions, departure.reason = found.actions, found.reason
        return departure


def _listed(actions: list[Any]) -> str:
    return f"the legal actions are {actions}" if actions else "play is over"

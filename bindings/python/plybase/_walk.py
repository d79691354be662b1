"""Walking a user's game into the lines that the builder reads, and checking its key on the way."""

from __future__ import annotations

import bisect
import json
import os
import pickle
import random
from array import array
from collections import defaultdict, deque
from collections.abc import Iterator, Mapping
from itertools import accumulate, chain, compress, count, islice
from operator import methodcaller, ne
from pathlib import Path
from typing import Any, NoReturn, Optional

from ._errors import InputError
from ._keys import is_told_by_equality, plain_texts
from ._own_game import Adapter, CheckedGame, LazyMoves, move_text

# Lines grow to about this size, which keeps their states in the processor's cache.
_LETTERS_PER_LINE = 1 << 13

#: How a state was reached: the numbers of the graph's moves, last first, as nested pairs. Before the
#: earliest of them comes the shortest way there.
Trail = tuple[int, Optional["Trail"]]


class _Names(dict[Any, int]):
    """Numbers the moves' names as they come."""

    def __init__(self) -> None:
        self.texts: list[str] = []

    def __missing__(self, move: Any) -> int:
        self.texts.append(move_text(move))
        if not self.texts[-1]:
            raise InputError("a move's name is empty")
        return self.setdefault(move, len(self))


class Walk:
    """Positions are numbered as they are first met, breadth first, and are listed in that order.

    A state that has the key of an earlier one, but may differ from it, is a twin. The key is right only if
    each twin has the side, the moves and the result of its position, and so do all the states below it.
    """

    def __init__(self, game: CheckedGame, keeps_states: bool = False) -> None:
        self._game = game
        start = game.game.start()
        self._boards = [game.key(start)]
        self._waiting = deque([start])
        # Some states need no key to be known again, which saves making it for each move.
        self._by_state = _numbering([start]) if is_told_by_equality(start) and not game.has_key else None
        self._by_board = _numbering(self._boards)
        #: By board, if they are kept.
        self.states: dict[str, Any] | None = {} if keeps_states else None
        self._names = _Names()
        self._names_sent = 0
        self._sides, self._results = array("B"), list[int]()
        self._first_move, self._move_names, self._children = array("Q", [0]), array("I"), array("I")
        self._outlines: list[object] = [None]
        self._contents: set[int] = set()
        self._twins: deque[tuple[Any, int, Trail]] = deque()
        self._deep_twins = 0
        if not isinstance(game.game, Adapter):
            self._is_other_state(start)

    def __iter__(self) -> Iterator[str]:
        """The last comes only once all checks have passed."""
        game, memory_before, size = self._game.game, _resident_bytes(), 1
        yield json.dumps({"name": game.name, "description": str(getattr(game, "description", None) or "")})
        while self._waiting:
            line = self._list([self._waiting.popleft() for _ in range(min(size, len(self._waiting)))])
            self._check_twins()
            if not self._waiting:
                self._play_seeded_games()
            line["held"] = max(_resident_bytes() - memory_before, 0)
            text = json.dumps({"plybase_walk": line}, separators=(",", ":"))
            size = max(1, len(line["boards"]) * min(_LETTERS_PER_LINE, 2 * len(text)) // len(text))
            yield text

    def _list(self, states: list[Any]) -> dict[str, Any]:
        """Each step is one call for all the states, since a loop here would cost as much as the game."""
        game, first = self._game, len(self._sides)
        boards = self._boards[first:first + len(states)]
        if self.states is not None:
            self.states.update(zip(boards, states))
        moves = game.moves_of_each(states)
        counts = list(map(len, moves))
        sides = game.side_of_each(states, counts)
        results = [0 if size else game.result(state) for state, size in zip(states, counts)]
        names = list(map(self._names.__getitem__, chain.from_iterable(moves)))
        ask_text = getattr(game.game, "text", None)
        texts = [] if ask_text is None else list(map(str, map(ask_text, states)))
        children = self._number(list(chain.from_iterable(map(methodcaller("values"), moves))))
        if self._by_state is None and not isinstance(game.game, Adapter):
            for board in compress(boards, map(ne, boards, game.key_of_each(states))):
                raise InputError(f"the state {board!r} changed when the game was asked about it; moves() "
                                 "must make each next state as a copy")
        self._sides.fromlist(sides)
        self._results += results
        self._first_move.extend(accumulate(counts, initial=self._first_move.pop()))
        self._move_names.fromlist(names)
        self._children.fromlist(children)
        new_names, self._names_sent = self._names.texts[self._names_sent:], len(self._names.texts)
        return {"boards": boards, "to_move": sides, "results": results, "counts": counts, "names": names,
                "new_names": new_names, "children": children, "texts": texts}

    def _number(self, states: list[Any]) -> list[int]:
        """The new ones will wait for their turn, and the twins for their check."""
        if self._by_state is not None:
            try:
                numbers = list(map(self._by_state.__getitem__, states))
            except TypeError:
                self._by_state, self._by_board = None, _numbering(self._boards)
            else:
                new = list(islice(reversed(self._by_state), len(self._by_state) - len(self._boards)))[::-1]
                self._boards += plain_texts(new)
                self._waiting += new
                return numbers
        boards = self._game.key_of_each(states)
        numbers, known = list(map(self._by_board.__getitem__, boards)), len(self._boards)
        firsts = dict(zip(reversed(numbers), range(len(numbers) - 1, -1, -1)))
        new = list(map(firsts.__getitem__, range(known, len(self._by_board))))
        self._boards += map(boards.__getitem__, new)
        self._waiting += map(states.__getitem__, new)
        if isinstance(self._game.game, Adapter):
            outlines = list(map(self._game.game.outline, states))
            self._outlines += map(outlines.__getitem__, new)
            may_differ = map(ne, outlines, map(self._outlines.__getitem__, numbers))
        else:
            may_differ = map(self._is_other_state, states if self._game.has_key else [])
        self._twins += ((states[at], numbers[at], (len(self._children) + at, None))
                        for at in compress(count(), may_differ)
                        if numbers[at] < known or firsts[numbers[at]] != at)
        return numbers

    def _is_other_state(self, state: Any) -> bool:
        """Whether its content may differ from that of all states so far."""
        try:
            content = hash(pickle.dumps(state))
        except (pickle.PicklingError, TypeError, AttributeError, RecursionError):
            return True
        is_other = content not in self._contents
        self._contents.add(content)
        return is_other

    def _check_twins(self) -> None:
        while self._twins and self._twins[0][1] < len(self._sides):
            state, number, trail = self._twins.popleft()
            moves = self._game.moves(state)
            indices = self._compare(state, moves, number, trail)
            if type(moves) is LazyMoves:
                continue
            for index, child in zip(indices, moves.values()):
                self._compare_child(child, number, index, trail)
                # A state that counts its moves has twins without end.
                if self._deep_twins < 20_000 + len(self._boards) and self._is_other_state(child):
                    self._deep_twins += 1
                    self._twins.append((child, self._children[index], (index, trail)))

    def _play_seeded_games(self) -> None:
        """They find what lies below the twins that were followed, and a game that has chance."""
        chooser = random.Random(1)
        moves_left = min(200 + len(self._boards) // 4, 20_000) if self._game.has_key else 100
        while moves_left > 0:
            state, number, trail = self._game.game.start(), 0, None
            if self._game.key(state) != self._boards[0]:
                raise InputError("start() gave two different states, and a game with chance cannot be solved")
            for _ in range(1000):
                moves_left -= 1
                moves = self._game.moves(state)
                indices = self._compare(state, moves, number, trail)
                if not moves or moves_left < -1000 or (moves_left <= 0 and not self._game.has_key):
                    break
                index, move = chooser.choice(list(zip(indices, moves)))
                state = moves[move]
                self._compare_child(state, number, index, trail)
                number, trail = self._children[index], (index, trail)

    def _compare(self, state: Any, moves: Mapping[Any, Any], number: int, trail: Trail | None) -> Any:
        """Returns the graph's number for each of the moves."""
        indices = range(self._first_move[number], self._first_move[number + 1])
        known, names = (
            self._move_names[indices.start:indices.stop].tolist(),
            list(map(self._names.get, moves)),
        )
        if names != known and (len(names) != len(known) or set(names) != set(known)):
            self._refuse(number, trail, "legal moves")
        side = self._game.game.to_move(state)
        if side != self._sides[number] and self._game.side(state, not known) != self._sides[number]:
            self._refuse(number, trail, "side to move")
        if not known and self._game.result(state) != self._results[number]:
            self._refuse(number, trail, "result")
        return indices if names == known else list(map(dict[Any, int](zip(known, indices)).get, names))

    def _compare_child(self, child: Any, parent: int, index: int, trail: Trail | None) -> None:
        if self._game.key(child) != self._boards[self._children[index]]:
            self._refuse(parent, trail, f"position after {self._names.texts[self._move_names[index]]!r}")

    def _refuse(self, number: int, trail: Trail | None, difference: str) -> NoReturn:
        first, second, board = self._shortest_way(number), self._way_along(trail), self._boards[number]
        if first == second or not self._game.has_key:
            raise InputError(
                f"the game was asked twice about {board!r}, and the {difference} differed; a game "
                "with chance, or with a state of its own outside its states, cannot be solved"
            )
        advice = f"; {self._game.game.key_advice}" if isinstance(self._game.game, Adapter) else ""
        raise InputError(f"the key leaves out part of the state: the moves {self._transcript(first)} and "
                         f"{self._transcript(second)} both give the key {board!r}, but differ in the "
                         f"{difference}{advice}")

    def _shortest_way(self, number: int) -> list[int]:
        firsts: list[int] = []
        for index, child in enumerate(self._children):
            if child == len(firsts) + 1:
                firsts.append(index)
        way = []
        while number != 0:
            way.append(firsts[number - 1])
            number = self._parent(way[-1])
        return way[::-1]

    def _way_along(self, trail: Trail | None) -> list[int]:
        way = []
        while trail is not None:
            index, trail = trail
            way.append(index)
        return (self._shortest_way(self._parent(way[-1])) if way else []) + way[::-1]

    def _parent(self, index: int) -> int:
        return bisect.bisect_right(self._first_move, index) - 1

    def _transcript(self, way: list[int]) -> str:
        names = (self._names.texts[self._move_names[index]] for index in way)
        return "'" + " ".join(json.dumps(name) if name.split() != [name] else name for name in names) + "'"


def _numbering(known: list[Any]) -> dict[Any, int]:
    """It gives the next number to whatever it is asked for the first time."""
    return defaultdict(count(len(known)).__next__, zip(known, count()))


def _resident_bytes() -> int:
    return int(Path("/proc/self/statm").read_text().split()[1]) * os.sysconf("SC_PAGE_SIZE")

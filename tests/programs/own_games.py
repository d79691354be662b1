"""Games as users write them, beside those of examples/games."""

import dataclasses
import sys

import numpy as np

from programs import ROOT

sys.path.append(str(ROOT / "examples/games"))


class Nim:
    def __init__(self, *heaps, is_misere=False):
        self.name, self.heaps, self.is_misere = "my-nim", heaps, is_misere

    def start(self):
        return self.heaps, 1

    def to_move(self, state):
        return state[1]

    def moves(self, state):
        heaps, player = state
        return {f"{at + 1}:{taken}": (heaps[:at] + (heap - taken,) + heaps[at + 1:], 3 - player)
                for at, heap in enumerate(heaps) for taken in range(1, heap + 1)}

    def result(self, state):
        return 1 if (state[1] == 1) == self.is_misere else -1


@dataclasses.dataclass(frozen=True)
class Drawn:
    lines: frozenset
    lead: int
    player: int


class Dots:
    """A line is its middle, in half steps. Its states are dataclasses, and its moves pairs."""

    def __init__(self, width, height):
        self.name = "my-dots"
        self.boxes = [{(x - 1, y), (x + 1, y), (x, y - 1), (x, y + 1)}
                      for x in range(1, 2 * width, 2) for y in range(1, 2 * height, 2)]
        self.lines = sorted(set().union(*self.boxes))

    def start(self):
        return Drawn(frozenset(), 0, 1)

    def to_move(self, state):
        return state.player

    def moves(self, state):
        def after(line):
            lines = state.lines | {line}
            closed = sum(line in box and box <= lines for box in self.boxes)
            return Drawn(lines, state.lead + closed * (3 - 2 * state.player),
                         state.player if closed else 3 - state.player)
        return {line: after(line) for line in self.lines if line not in state.lines}

    def result(self, state):
        return state.lead


class Hexapawn:
    """Its states are lists of an array and a side."""

    name = "my-hexapawn"

    def start(self):
        return [np.array([[1, 1, 1], [0, 0, 0], [2, 2, 2]]), np.int64(1)]

    def to_move(self, state):
        return state[1]

    def moves(self, state):
        board, player = state
        moves = {}
        for row, column in [] if 1 in board[2] or 2 in board[0] else np.argwhere(board == player):
            ahead = row + 3 - 2 * player
            for to in range(max(column - 1, 0), min(column + 2, 3)):
                if board[ahead, to] == (0 if to == column else 3 - player):
                    after = board.copy()
                    after[row, column], after[ahead, to] = 0, player
                    moves[f"{'abc'[column]}{row + 1}-{'abc'[to]}{ahead + 1}"] = [after, 3 - player]
        return moves

    def result(self, state):
        return np.float32(-1 if state[1] == 1 else 1)


class ByReference:
    """The reference's rules, by actions."""

    name = "my-copy"

    def __init__(self, game):
        self.game = game

    def start(self):
        return self.game.start()

    def to_move(self, state):
        return state[1]

    def action(self, move):
        if move == "pass":
            return self.game.width * self.game.height
        return (
            self.game.cell(move) % self.game.width if "falls" in self.game.options else self.game.cell(move)
        )

    def moves(self, state):
        return {self.action(move): (board, 3 - state[1]) for move, board in self.game.moves(*state).items()}

    def result(self, state):
        return self.game.values(*state).score * (3 - 2 * state[1])

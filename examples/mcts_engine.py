#!/usr/bin/env python3
"""Monte Carlo tree search for three line games, as an engine for `plybase grade --engine`.

It reads lines like "010200000 1" and answers each with a line like "b2 value 0.62".
docs/finding-a-bug.md uses --bug to show what a classic mistake looks like in the report.
"""

from __future__ import annotations

import argparse
import math
import random
import sys
from dataclasses import dataclass, field
from functools import cache, lru_cache

# By the number of cells: the width, the length of a winning line, and whether pieces fall.
GAMES = {9: (3, 3, False), 36: (6, 4, False), 42: (7, 4, True)}


@cache
def lines_through(cell: int, cells: int) -> list[slice]:
    width, length, _ = GAMES[cells]
    reach = length - 1
    lines = [slice(start, start + reach * (dy * width + dx) + 1, dy * width + dx)
             for start in range(cells) for dx, dy in [(1, 0), (0, 1), (1, 1), (-1, 1)]
             if 0 <= start % width + reach * dx < width and start + reach * dy * width < cells]
    return [line for line in lines if cell in range(cells)[line]]


@lru_cache(20_000)
def play(board: str, cell: int) -> tuple[str, bool]:
    """The board after a move, and whether that move has won."""
    piece = "1" if (len(board) - board.count("0")) % 2 == 0 else "2"
    board = board[:cell] + piece + board[cell + 1:]
    return board, piece * GAMES[len(board)][1] in map(board.__getitem__, lines_through(cell, len(board)))


@lru_cache(20_000)
def open_cells(board: str) -> list[int]:
    width, _, pieces_fall = GAMES[len(board)]
    empty = [i for i, digit in enumerate(board) if digit == "0"]
    return [i for i in empty if board[i + width:i + width + 1] != "0"] if pieces_fall else empty


@dataclass
class Node:
    board: str
    is_won: bool = False
    visits: int = 0
    # For the player who moved into this node.
    total: float = 0.0
    expanded: dict[int, Node] = field(default_factory=dict)


def rollout(node: Node, rng: random.Random) -> float:
    """The result of random play, for the player who moved into `node`."""
    board, is_won, view = node.board, node.is_won, 1.0
    while not is_won and (cells := open_cells(board)):
        board, is_won = play(board, rng.choice(cells))
        view = -view
    return view if is_won else 0.0


def simulate(root: Node, rng: random.Random, forget_sign: bool) -> None:
    path = [root]
    while (node := path[-1]).visits > 0 and not node.is_won and (cells := open_cells(node.board)):
        if untried := [cell for cell in cells if cell not in node.expanded]:
            cell = rng.choice(untried)
            node.expanded[cell] = Node(*play(node.board, cell))
            path.append(node.expanded[cell])
        else:
            spread = 2 * math.log(node.visits)
            path.append(max(node.expanded.values(),
                            key=lambda n: n.total / n.visits + math.sqrt(spread / n.visits)))

    value = rollout(path[-1], rng)
    for node in reversed(path):
        node.visits += 1
        node.total += value
        if not forget_sign:
            value = -value  # One player's gain is the other's loss.


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--simulations", type=int, default=200)
    parser.add_argument("--bug", action="store_true", help="forget to change sign between levels")
    options = parser.parse_args()

    for line in sys.stdin:
        board = line.split()[0]
        if len(board) not in GAMES:
            sys.exit("this engine plays only tictactoe, mnk-6x6-4 and connect4-7x6")
        rng = random.Random(int(board))
        root = Node(board, visits=1)
        for _ in range(options.simulations):
            simulate(root, rng, options.bug)
        cell, best = max(root.expanded.items(), key=lambda item: item[1].visits)
        row, column = divmod(cell, GAMES[len(board)][0])
        print(f"{'abcdefg'[column]}{row + 1} value {best.total / best.visits:.3f}", flush=True)


if __name__ == "__main__":
    main()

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
def lines(cells: int) -> list[slice]:
    width, length, _ = GAMES[cells]
    reach = length - 1
    return [slice(start, start + reach * (dy * width + dx) + 1, dy * width + dx)
            for start in range(cells) for dx, dy in [(1, 0), (0, 1), (1, 1), (-1, 1)]
            if 0 <= start % width + reach * dx < width and start + reach * dy * width < cells]


@lru_cache(100_000)
def is_won(board: str) -> bool:
    """Whether the player who moved last has a line."""
    line = ("2" if (len(board) - board.count("0")) % 2 == 0 else "1") * GAMES[len(board)][1]
    return line in map(board.__getitem__, lines(len(board)))


@lru_cache(100_000)
def children(board: str) -> list[tuple[int, str]]:
    """Each legal cell, with the board that it leads to."""
    if is_won(board):
        return []
    width, _, pieces_fall = GAMES[len(board)]
    piece = "1" if (len(board) - board.count("0")) % 2 == 0 else "2"
    return [(i, board[:i] + piece + board[i + 1:]) for i in range(len(board))
            if board[i] == "0" and not (pieces_fall and board[i + width:i + width + 1] == "0")]


@dataclass
class Node:
    board: str
    visits: int = 0
    # For the player who moved into this node.
    total: float = 0.0
    expanded: dict[int, Node] = field(default_factory=dict)


def rollout(board: str, rng: random.Random) -> float:
    """The result of random play, for the player who moved into `board`."""
    view = 1.0
    while moves := children(board):
        board = rng.choice(moves)[1]
        view = -view
    return view if is_won(board) else 0.0


def simulate(root: Node, rng: random.Random, forget_sign: bool) -> None:
    path = [root]
    while (node := path[-1]).visits > 0 and (moves := children(node.board)):
        if untried := [move for move in moves if move[0] not in node.expanded]:
            cell, board = rng.choice(untried)
            node.expanded[cell] = Node(board)
            path.append(node.expanded[cell])
        else:
            spread = 2 * math.log(node.visits)
            path.append(max(node.expanded.values(),
                            key=lambda n: n.total / n.visits + math.sqrt(spread / n.visits)))

    value = rollout(path[-1].board, rng)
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

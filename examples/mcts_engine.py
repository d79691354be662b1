#!/usr/bin/env python3
"""Monte Carlo tree search for tic-tac-toe, as an engine for `plybase grade --engine`.

It reads lines like "010200000 1" and answers each with a line like "b2 value 0.62".
docs/finding-a-bug.md uses --bug to show what a classic mistake looks like in the report.
"""

from __future__ import annotations

import argparse
import math
import random
import sys
from dataclasses import dataclass, field
from functools import cache

LINES = [(0, 1, 2), (3, 4, 5), (6, 7, 8), (0, 3, 6), (1, 4, 7), (2, 5, 8), (0, 4, 8), (2, 4, 6)]


@cache
def is_won(board: str) -> bool:
    return any(board[a] == board[b] == board[c] != "0" for a, b, c in LINES)


@cache
def children(board: str) -> list[tuple[int, str]]:
    """Each legal cell, with the board that it leads to."""
    if is_won(board):
        return []
    piece = "1" if board.count("0") % 2 == 1 else "2"
    return [(i, board[:i] + piece + board[i + 1:]) for i in range(9) if board[i] == "0"]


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
        if len(board) != 9:
            sys.exit("this engine plays only tictactoe")
        rng = random.Random(int(board))
        root = Node(board, visits=1)
        for _ in range(options.simulations):
            simulate(root, rng, options.bug)
        cell, best = max(root.expanded.items(), key=lambda item: item[1].visits)
        print(f"{'abc'[cell % 3]}{cell // 3 + 1} value {best.total / best.visits:.3f}", flush=True)


if __name__ == "__main__":
    main()

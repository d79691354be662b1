#!/usr/bin/env python3
"""Prints a worksheet of puzzles in which exactly one move wins, with the answers on a page of their own."""

import argparse
import sys

import numpy as np

import plybase

parser = argparse.ArgumentParser(description=__doc__)
parser.add_argument("--game", default="tictactoe")
parser.add_argument("--count", type=int, default=6)
parser.add_argument("--least", type=int, default=3, help="the fewest moves to the win, of both players")
parser.add_argument("--most", type=int, default=9)
parser.add_argument("--seed", type=int, default=1)
options = parser.parse_args()

game = plybase.Game(options.game)
marks = [".", *(side["mark"] for side in game.look["sides"])]
names = [side["name"] + ("" if side["name"] == side["mark"] else f" ({side['mark']})")
         for side in game.look["sides"]]
try:
    data = plybase.open().sample(game, options.count, seed=options.seed, values="minimax", result="win",
                                 distance=(options.least, options.most), unique=True, distinct=True)
except plybase.Error as error:
    sys.exit(str(error))
rows = np.argsort(data["distance"], kind="stable")

by = " by the most" if data["score"].max() > 1 else ""
print(f"Puzzles of {game.name}. In each, only one move wins{by} against the best defence.")
answers = []
for number, row in enumerate(rows, 1):
    board, side = data["boards"][row], int(data["to_move"][row])
    print(f"\nPuzzle {number}: {names[side - 1]} to move and win.")
    print(" ", *game.look["columns"])
    for label, cells in enumerate(board.reshape(game.height, game.width), 1):
        print(label, *(marks[cell] for cell in cells))
    move = game.move_name(board, side, int(data["best"][row].argmax()))
    answers.append(f"{number}. {move}, and the game ends within {data['distance'][row]:.0f} moves.")
print("\n\fAnswers\n", *answers, sep="\n")

#!/usr/bin/env python3
"""An unbeatable tic-tac-toe opponent that knows no rules. Usage: unbeatable.py DATABASE"""

import sqlite3
import sys
from pathlib import Path

db = sqlite3.connect(Path(sys.argv[1]).resolve().as_uri() + "?mode=ro", uri=True)
BEST_FIRST = """SELECT move, next_board FROM moves WHERE game = 'tictactoe' AND board = ?
                ORDER BY score DESC, distance, random_score DESC"""

board, your_turn = "000000000", True
while moves := dict(db.execute(BEST_FIRST, (board,))):
    move = input(f"Your move ({' '.join(sorted(moves))}): ") if your_turn else next(iter(moves))
    if move in moves:
        board, your_turn = moves[move], not your_turn
        print(move, board[:3], board[3:6], board[6:], sep="\n")

RESULT = "SELECT score FROM positions WHERE game = 'tictactoe' AND board = ?"
print("A draw." if db.execute(RESULT, (board,)).fetchone() == (0,) else "I win.")

#!/usr/bin/env python3
"""Grades the built-in players on both default games, and prints the table of docs/players.md."""

import json
import subprocess
from pathlib import Path

ROOT = Path(__file__).resolve().parents[1]
PLAYOUTS = [f"playouts:{number}" for number in (1, 10, 100, 1000)]
MCTS = [f"mcts:{number}" for number in (10, 100, 1000)]
PLAYERS = {
    "tictactoe": [f"depth:{depth}" for depth in range(1, 5)],
    "othello-4x4": [f"depth:{depth}:{weights}" for weights in ("discs", "corners", "cautious")
                    for depth in range(1, 5)],
}


def row(game: str, player: str) -> str:
    grade = json.loads(subprocess.check_output(
        [ROOT / "build/bin/plybase", "grade", "--game", game, "--player", player, "--json",
         "--db", ROOT / "data/plybase.sqlite.zst"]))
    seats = grade["first"], grade["second"]
    return " | ".join([
        f"| {game}", f"`{player}`", f"{grade['blunder_rate']:.2%}", f"{grade['mean_regret']:.3f}",
        *(f"{seat['vs_random']['win']:.1%} / {seat['vs_random']['loss']:.1%}" for seat in seats),
        " / ".join(f"{seat['vs_best_response']:+.2f}" for seat in seats)]) + " |"


print("| Game | Player | Blunder rate | Mean regret | First against random: win / loss "
      "| Second: win / loss | Against the best response: first / second |")
print("|---|---|--:|--:|--:|--:|--:|")
for name, searches in PLAYERS.items():
    for one in ["random", *PLAYOUTS, *MCTS, "greedy", *searches, "perfect"]:
        print(row(name, one), flush=True)

#!/usr/bin/env python3
"""Draws how the mean of more and more playouts closes in on the exact random-play value."""

import argparse

import numpy as np
from matplotlib.figure import Figure  # type: ignore

import plybase

parser = argparse.ArgumentParser(description=__doc__)
parser.add_argument("--game", default="othello")
parser.add_argument("--moves", default="", help="played from the start first")
parser.add_argument("-o", "--output", default="convergence.png")
options = parser.parse_args()

counts = [round(10 ** power) for power in np.arange(1, 5.1, 0.25)]
figure = Figure(figsize=(7.5, 4), layout="constrained")
axes = figure.subplots()
with plybase.open() as db:
    position = {"game": options.game, "moves": options.moves, "no_moves": True}
    exact = db.lookup(**position, values="all").random_score
    for seed in range(1, 5):
        found = [db.lookup(**position, values="none", playouts=count, seed=seed).random_estimate
                 for count in counts]
        scores, errors = np.array([(one.score, one.score_error) for one in found if one]).T
        axes.plot(counts, scores, marker=".", linewidth=1, label=f"seed {seed}")
        if seed == 1:
            axes.fill_between(counts, scores - 1.96 * errors, scores + 1.96 * errors, alpha=0.15,
                              label="seed 1 ± 1.96 standard errors")
axes.axhline(exact, color="black", linestyle="--", linewidth=1, label=f"the exact value, {exact:+.3f}")
axes.set(xscale="log", xlabel="playouts", ylabel="mean score for the side to move",
         title=f"Random play in {plybase.Game(options.game).name}")
axes.legend()
figure.savefig(options.output, dpi=130)
print(f"The exact value is {exact:+.3f}; {counts[-1]:,} playouts give {scores[-1]:+.3f} ± {errors[-1]:.3f}.")

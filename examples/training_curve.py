#!/usr/bin/env python3
"""Trains a small NumPy network on 4x4 Othello, and plots its exact grade at each checkpoint.

Plybase's part is the three lines that are marked. The plot needs Matplotlib.
"""

from __future__ import annotations

import argparse
from typing import Any

import numpy as np
from matplotlib.figure import Figure  # type: ignore
from numpy.typing import NDArray

import plybase

Array = NDArray[Any]


class Network:
    """One hidden layer, with a policy head and a value head, trained by Adam."""

    def __init__(self, cells: int, actions: int, rng: np.random.Generator, hidden: int = 128) -> None:
        self.weights = [rng.normal(0, 0.2, (2 * cells + 1, hidden)), np.zeros((hidden, actions + 1))]
        self.means = [np.zeros_like(layer) for layer in self.weights]
        self.squares = [np.zeros_like(layer) for layer in self.weights]

    def __call__(self, boards: Array, to_move: Array, legal: Array) -> tuple[Array, Array]:
        """This is all that an agent is: a batch of positions in, probabilities and values out."""
        side = to_move[:, None]
        self.inputs = np.hstack([boards == side, boards == 3 - side, np.ones((len(boards), 1))])
        self.hidden = np.maximum(self.inputs @ self.weights[0], 0)
        outputs = self.hidden @ self.weights[1]
        logits = np.where(legal, outputs[:, :-1], -np.inf)
        odds = np.exp(logits - logits.max(axis=1, keepdims=True))
        return odds / odds.sum(axis=1, keepdims=True), np.tanh(outputs[:, -1])

    def learn(self, batch: dict[str, Array]) -> None:
        policy, value = self(batch["boards"], batch["to_move"], batch["legal"])
        errors = np.column_stack([policy - batch["best"] / batch["best"].sum(axis=1, keepdims=True),
                                  value - np.sign(batch["score"])])
        slopes = [self.inputs.T @ (errors @ self.weights[1].T * (self.hidden > 0)), self.hidden.T @ errors]
        for layer, mean, square, slope in zip(self.weights, self.means, self.squares, slopes):
            mean += 0.1 * (slope - mean)
            square += 0.01 * (slope ** 2 - square)
            layer -= 0.004 * mean / (np.sqrt(square) + 1e-8)


def plot(grades: dict[int, plybase.Grade], output: str) -> None:
    figure = Figure(figsize=(8, 3), layout="constrained")
    curves = {"Blunder rate (%)": [100 * grade["blunder_rate"] for grade in grades.values()],
              "Value error (mean absolute)": [grade["value_error"]["minimax"]["mean_absolute"]
                                              for grade in grades.values()]}
    for axes, (title, curve) in zip(figure.subplots(1, 2), curves.items()):
        axes.plot(list(grades), curve, marker="o")
        axes.set(title=title, xlabel="training steps", ylim=(0, None))
        axes.grid(alpha=0.3)
    figure.savefig(output, dpi=130)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--steps", type=int, default=2000)
    parser.add_argument("-o", "--output", default="training-curve.png")
    options = parser.parse_args()
    rng = np.random.default_rng(1)
    network, grades = Network(16, 17, rng), {}

    db = plybase.open()                                                          # Plybase
    data = db.sample("othello", 20_000)                                          # Plybase
    for step in range(options.steps + 1):
        if step % max(options.steps // 8, 1) == 0:
            grades[step] = db.grade("othello", network, value_scale="outcome")   # Plybase
            print(f"step {step}: blunder rate {grades[step]['blunder_rate']:.1%}")
        rows = rng.integers(len(data["boards"]), size=256)
        network.learn({name: array[rows] for name, array in data.items()})
    plot(grades, options.output)


if __name__ == "__main__":
    main()

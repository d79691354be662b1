#!/usr/bin/env python3
"""Fits the network that orders Othello's moves, and writes it into search/exact/weights/.

Each round labels positions with the network of the round before, so it builds the labeller anew.
search/exact/nnue.h describes the network. The result only changes the solver's speed.
"""

from __future__ import annotations

import argparse
import subprocess
from pathlib import Path
from typing import Any

import numpy as np
from numpy.typing import NDArray

ROOT = Path(__file__).resolve().parents[1]
HIDDEN, UNIT, BATCH = 64, 16, 1024
# The network works on leads in eighths, which keeps its weights near 1.
SCALE = 8
Array = NDArray[Any]


def labelled(game: str, rows: int, seed: int) -> Array:
    subprocess.run(["cmake", "--build", ROOT / "build", "--target", "label_positions"], check=True)
    output = subprocess.check_output([ROOT / "build/label_positions", game, str(rows), str(seed)])
    return np.frombuffer(output, np.int64).reshape(-1, 6)


def symmetries(side: int) -> list[Array]:
    """Each as an order of the inputs."""
    cells = side * side
    grids = [np.rot90(np.arange(cells).reshape(side, side), turns) for turns in range(4)]
    stages = np.arange(4 * cells, 5 * cells)
    return [np.concatenate([*(grid.ravel() + cells * part for part in range(4)), stages])
            for grid in grids + [grid.T for grid in grids]]


def inputs_of(rows: Array, cells: int) -> Array:
    bits = np.unpackbits(np.ascontiguousarray(rows[:, :4]).view(np.uint8), axis=1, bitorder="little")
    sets = bits.reshape(-1, 4, 64)[:, :, :cells].reshape(-1, 4 * cells)
    return np.hstack([sets, rows[:, 4:5] == np.arange(cells)]).astype(np.float32)


def fit(weights: list[Array], rows: Array, side: int, steps: int, rng: np.random.Generator) -> float:
    """By Adam, with each batch in one of the eight orientations. Returns the error in discs."""
    means, squares = ([np.zeros_like(layer) for layer in weights] for _ in range(2))
    orders, error = symmetries(side), 0.0
    for step in range(steps):
        batch = rows[rng.integers(len(rows), size=BATCH)]
        inputs, order = inputs_of(batch, side * side), orders[step % 8]
        parity = (batch[:, 4:5] % 2 == np.arange(2)).astype(np.float32)
        hidden, last = np.maximum(inputs @ weights[0][order], 0), parity @ weights[1]
        misses = ((hidden * last).sum(axis=1) - batch[:, 5] / (UNIT * SCALE)).astype(np.float32)
        error += 0.01 * (float(np.mean(misses ** 2)) - error)
        pull = np.clip(misses, -1, 1)[:, None]
        slopes = [np.empty_like(weights[0]), parity.T @ (hidden * pull)]
        slopes[0][order] = inputs.T @ (pull * last * (hidden > 0))
        for layer, mean, square, slope in zip(weights, means, squares, slopes):
            mean += 0.1 * (slope - mean)
            square += 0.01 * (slope ** 2 - square)
            layer -= 0.004 * min(step / 100, 1 - step / steps) * mean / (np.sqrt(square) + 1e-6)
    return float(SCALE * error ** 0.5)


def write(weights: list[Array], game: str) -> None:
    # The two factors, and the network's shift by 12 bits, give sixteenths of a disc.
    rows = np.vstack([weights[0] * 256, weights[1] * UNIT * SCALE * 4096 / 256]).round().astype(int)
    (ROOT / f"search/exact/weights/{game}.txt").write_text(
        "// Written by scripts/fit_network.py.\n" + "".join(",".join(map(str, row)) + ",\n" for row in rows))


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("side", type=int, choices=[6, 8])
    parser.add_argument("--rounds", type=int, default=6)
    options = parser.parse_args()
    game, rng = f"othello-{options.side}x{options.side}", np.random.default_rng(1)
    weights = [rng.normal(0, 0.1, shape).astype(np.float32)
               for shape in ((5 * options.side ** 2, HIDDEN), (2, HIDDEN))]
    rows = np.empty((0, 6), np.int64)
    for number in range(options.rounds):
        # Exact labels stay good, and the others get better with each round.
        is_last = number + 1 == options.rounds
        rows = np.vstack([rows[rows[:, 4] <= 12], labelled(game, 600_000 if is_last else 150_000, number)])
        error = fit(weights, rows, options.side, 20_000 if is_last else 3000, rng)
        write(weights, game)
        print(f"round {number + 1}: {len(rows):,} positions, off by {error:.1f} discs", flush=True)


if __name__ == "__main__":
    main()

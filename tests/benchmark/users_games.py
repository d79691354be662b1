"""Users' own games: a Python object, OpenSpiel's games, and graph files."""

from __future__ import annotations

import os
import subprocess
import sys
from pathlib import Path

import numpy as np

from measure import Cost, measure, median, report

ROOT = Path(__file__).resolve().parents[2]
MB = 1e6

BARE_WALK = """
seen = {game.start()}
waiting = list(seen)
while waiting:
    for state in game.moves(waiting.pop()).values():
        if state not in seen:
            seen.add(state)
            waiting.append(state)
"""


def seconds_in_turn(python: str | Path, setup: str, *works: str, runs: int) -> list[float]:
    """The median of each, in a new process and without its imports."""
    paths = f"{ROOT / 'build/python'}:{ROOT / 'examples/games'}"
    scripts = [f"import time, plybase\n{setup}\nbegun = time.perf_counter()\n{work}\n"
               "print(time.perf_counter() - begun)" for work in works]
    times = [[float(subprocess.check_output([python, "-Bc", script], env={**os.environ, "PYTHONPATH": paths}))
              for script in scripts] for _ in range(runs)]
    return [float(seconds) for seconds in np.median(times, axis=0)]


def python_object() -> None:
    walk = "def walk():" + BARE_WALK.replace("\n", "\n    ") + "return seen\nseen = walk()"
    ours, bare, with_texts = seconds_in_turn(
        sys.executable, "from kalah import Kalah\ngame = Kalah(4, 2)",
        "game.text = None\ndb = plybase.solve(game)", walk, "db = plybase.solve(game)", runs=7)
    report("Kalah with 4 houses and 2 seeds as a Python object, solved and stored",
           f"{ours:.2f} s against {bare:.2f} s for a bare walk: {ours / bare:.2f} times", "at most 2",
           ours <= 2 * bare)
    report("… with a `text` of each position", f"{with_texts:.2f} s")


def openspiel(python: Path) -> None:
    for name in "hex(num_cols=4,num_rows=3)", "dots_and_boxes(num_rows=2,num_cols=2)":
        # It imports cvxpy for simultaneous games alone.
        setup = ("import sys, unittest.mock, pyspiel\nsys.modules['cvxpy'] = unittest.mock.Mock()\n"
                 "from open_spiel.python.algorithms.value_iteration import value_iteration\n"
                 f"game = pyspiel.load_game({name!r})")
        # Unless it is told that the game has cycles, it walks every line of the tree, which takes hours.
        ours, theirs = seconds_in_turn(python, setup, "db = plybase.solve(plybase.adapters.openspiel(game))",
                                       "value_iteration(game, -1, 0.01, cyclic_game=True)", runs=3)
        report(f"OpenSpiel's `{name}`", f"{ours:.2f} s against {theirs:.2f} s for its `value_iteration`: "
               f"{theirs / ours:.1f} times as fast", "5", theirs >= 5 * ours)


def write_graph(path: Path, positions: int) -> None:
    """One position in six is finished, and the others have six moves to anywhere, so nearly all lie on
    cycles and no move stays near its position. One of the six makes sure that each is reached."""
    rng = np.random.default_rng(1)
    playing = positions * 5 // 6
    with path.open("w") as file:
        print('{"name": "random"}', file=file)
        for first in range(0, positions, 100_000):
            numbers = np.arange(first, min(first + 100_000, positions))
            children = rng.integers(positions, size=(len(numbers), 6))
            children[:, 0] = numbers + 1
            children[:, 1] = np.where(numbers < positions - playing, playing + numbers, children[:, 1])
            for number, side, result, row in zip(
                numbers.tolist(),
                rng.integers(1, 3, len(numbers)).tolist(),
                rng.integers(-9, 10, len(numbers)).tolist(),
                children.tolist(),
            ):
                moves = '"a": "p%d", "b": "p%d", "c": "p%d", "d": "p%d", "e": "p%d", "f": "p%d"' % tuple(row)
                rest = f'"moves": {{{moves}}}' if number < playing else f'"result": {result}'
                print(f'{{"board": "p{number}", "to_move": {side}, {rest}}}', file=file)


def graph_files(builder: Path, folder: Path) -> None:
    def build(size: int) -> Cost:
        (folder / "graph.sqlite").unlink(missing_ok=True)
        return measure([builder, "--quiet", folder / f"{size}.jsonl", "-o", folder / "graph.sqlite"])

    sizes = 1_000_000, 10_000_000
    for size in sizes:
        write_graph(folder / f"{size}.jsonl", size)
    os.sync()
    small, large = map(median, zip(*([build(size) for size in sizes] for _ in range(3))))
    report("A graph file of 10 million positions and 50 million moves",
           f"{large.seconds:.1f} s against {small.seconds:.2f} s for a tenth of it: "
           f"{large.seconds / small.seconds:.1f} times", "at most 13", large.seconds <= 13 * small.seconds)
    report("… its memory", f"{large.peak_bytes / MB:,.0f} MB, for a file of "
           f"{(folder / 'graph.sqlite').stat().st_size / MB:,.0f} MB", "2 GB", large.peak_bytes <= 2000 * MB)

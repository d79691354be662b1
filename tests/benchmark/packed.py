"""Lookups in packed files, beside another release."""

from __future__ import annotations

import subprocess
import sys
import time
from pathlib import Path

import numpy as np

import plybase
import serving
from measure import measure, report
from solvers import report_ratio

MANY = """
import sys, time
sys.path.insert(0, sys.argv[1])
import numpy as np, plybase
rows, db = np.load(sys.argv[2]), plybase.open(sys.argv[3])
boards, to_move, start = rows["boards"], rows["to_move"], time.perf_counter()
db.lookup_many(db.games[0], boards, to_move)
print(time.perf_counter() - start)
"""


def lookups(programs: Path, folder: Path, released: Path | None) -> None:
    """Each is the median of three runs, in turn."""
    for game in "connect4-6x4", "othello-6x4":
        file, arrays, lines = folder / f"{game}.sqlite", folder / "rows.npz", folder / "lines"
        subprocess.run([programs / "plybase-build", "--quiet", game, "-o", file], check=True)
        start = time.perf_counter()
        plybase.open(file).sample(game, 1000, values="none", no_moves=True)
        report(f"`sample` of 1,000 by position from a packed `{game}`",
               f"{time.perf_counter() - start:.2f} s")
        rows = plybase.open(file).sample(game, 200_000, by="stage", values="none", no_moves=True)
        np.savez(arrays, **rows)
        lines.write_text("".join(f"{''.join(map(str, board))} {side}\n" for board, side in
                                 zip(rows["boards"][:20_000], rows["to_move"])))

        def many(of: Path) -> float:
            return float(subprocess.check_output(
                [sys.executable, "-c", MANY, of.parent / "python", arrays, file]))

        def batch(of: Path) -> float:
            return measure([of / "plybase", "batch", lines, "--db", file]).seconds

        for name, count, seconds, factor in ("lookup_many", 200_000, many, 10), ("batch", 20_000, batch, 3):
            runs = [[seconds(of) for of in (programs, released) if of] for _ in range(3)]
            ours, *theirs = np.median(runs, axis=0)
            report_ratio(f"`{name}` on a packed `{game}`, any stage, {count / ours:,.0f} a second", ours,
                         theirs[0] if theirs else None, factor)
        lines.write_text("".join(lines.read_text().splitlines(keepends=True)[:10_000]))
        serving.batches(programs / "plybase", file, lines)

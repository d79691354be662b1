"""Playouts, and exact random-play values.

`--playouts-peer` is a program that takes a number, and plays so many random games of Connect Four from the
start on one thread.
"""

from __future__ import annotations

from pathlib import Path

from measure import Command, measure, median_latencies, report
from solvers import lines_of, random_positions, report_ratio

MB = 1e6


def playouts(program: Path, peer: Path | None) -> None:
    def command(game: str, count: int, threads: int) -> Command:
        return [program, "--game", game, "--values", "none", "--no-moves", "--playouts", str(count),
                "--threads", str(threads)]

    for game, count in ("connect4", 20_000_000), ("othello-8x8", 1_000_000):
        series = [command(game, count, 1), command(game, count, 2)]
        if peer and game == "connect4":
            series.append([peer, str(count)])
        one, two, *theirs = median_latencies(*([words] * 5 for words in series))
        report_ratio(f"{count:,} playouts of `{game}` on one thread, {count / one / 1e6:.2f} million a "
                     "second", one, theirs[0] if theirs else None, 1.5)
        report_ratio("… two threads against one", two, one, 1.8)


def all_values(program: Path, released: Path | None) -> None:
    def costs(of: Path, empties: int) -> tuple[float, float, float]:
        lines = lines_of("connect4", list(random_positions("connect4", range(42 - empties, 43 - empties), 6)))
        found = [measure([of, "--game", "connect4", line, "--values", "all", "--no-moves"]) for line in lines]
        seconds = [cost.seconds for cost in found]
        return sum(seconds), max(seconds), max(cost.peak_bytes for cost in found) / MB

    seconds, _, peak = costs(program, 22)
    case = "`--values all`, 6 positions of `connect4` with 22 empty cells"
    theirs = costs(released / "plybase", 22) if released else None
    report_ratio(case, seconds, theirs and theirs[0], 5)
    report("… their most memory", f"{peak:.0f} MB" + (f" against {theirs[2]:.0f} MB" if theirs else ""),
           "half" if theirs else "", not theirs or 2 * peak <= theirs[2])
    _, worst, peak = costs(program, 26)
    report("… with 26 empty cells", f"at worst {worst:.1f} s and {peak:.0f} MB",
           "within the default time and memory")

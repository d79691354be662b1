"""Running a program and noting what it cost."""

from __future__ import annotations

import statistics
import subprocess
import tempfile
import time
from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path

Command = Sequence[str | Path]


@dataclass
class Cost:
    seconds: float
    peak_bytes: int
    output: str


def measure(command: Command, keep_output: bool = False) -> Cost:
    """The whole process. GNU time starts it, since a child of Python inherits Python's peak."""
    with tempfile.NamedTemporaryFile("r") as report:
        start = time.perf_counter()
        done = subprocess.run(["time", "-f", "%M", "-o", report.name, *command], check=True,
                              stdout=subprocess.PIPE if keep_output else subprocess.DEVNULL,
                              text=True)
        return Cost(time.perf_counter() - start, int(report.read()) * 1024, done.stdout or "")


def median(costs: Sequence[Cost]) -> Cost:
    return sorted(costs, key=lambda cost: cost.seconds)[len(costs) // 2]


def median_latencies(*series: Sequence[Command]) -> list[float]:
    """The median seconds of each series of commands, run in turn so that all see the same noise."""
    times: list[list[float]] = [[] for _ in series]
    for commands in zip(*series):
        for command, found in zip(commands, times):
            start = time.perf_counter()
            subprocess.run(command, check=True, stdout=subprocess.DEVNULL)
            found.append(time.perf_counter() - start)
    return [statistics.median(found) for found in times]


def report(case: str, measured: str, target: str = "", is_met: bool = True) -> None:
    """One row of a Markdown table."""
    verdict = "" if not target else "met" if is_met else "**missed**"
    print(f"| {case} | {measured} | {target} | {verdict} |", flush=True)

"""The built-in games that are more than placements: the graph builder, and the solvers of Hex and Kalah.

Teeko's peer takes no input, and solves the game by retrograde analysis. Hex's is Benzene's `mohex`. Kalah's
is Irving's `kalah-s`, with an `endgame.dat` of 14 seeds beside it.
"""

from __future__ import annotations

import json
import os
import random
import subprocess
import time
from pathlib import Path
from typing import Any

from measure import Cost, measure, median, report

MB = 1e6
RUNS = 3


def timed(*words: str | Path, stdin: str = "", folder: Path | None = None) -> tuple[float, str]:
    begun = time.perf_counter()
    done = subprocess.run(words, input=stdin, text=True, capture_output=True, check=True, cwd=folder)
    return time.perf_counter() - begun, done.stdout


def ask(plybase: Path, *words: str | Path) -> tuple[float, Any]:
    seconds, text = timed(plybase, *words, "--json")
    return seconds, json.loads(text)


def report_ratio(case: str, ours: list[float], theirs: list[float], target: float) -> None:
    own = sorted(ours)[len(ours) // 2]
    if not theirs:
        return report(case, f"{own:.2f} s")
    other = sorted(theirs)[len(theirs) // 2]
    report(case, f"{own:.2f} s against {other:.2f} s: {other / own:.2f} times as fast", str(target),
           other >= target * own)


def graph_builds(plybase: Path, builder: Path, folder: Path, teeko_peer: Path | None) -> None:
    file = folder / "classic.sqlite"

    def build(*words: str) -> Cost:
        file.unlink(missing_ok=True)
        return measure([builder, "--quiet", "-o", file, *words])

    ones, twos, peers = [], [], []
    for _ in range(RUNS):
        ones.append(build("teeko", "--values", "minimax", "--threads", "1"))
        twos.append(build("teeko", "--values", "minimax", "--threads", "2"))
        peers += [timed(teeko_peer)[0]] if teeko_peer else []
    one, two = median(ones), median(twos)
    assert all(move["endless"] for move in ask(plybase, "--db", file)[1]["moves"])
    report_ratio("`teeko --values minimax`, one thread", [one.seconds], peers, 1.5)
    report("… its memory", f"{one.peak_bytes / MB:,.0f} MB, for a file of {file.stat().st_size / MB:.1f} MB",
           "1.5 GB", one.peak_bytes <= 1500 * MB)
    report("… on two threads", f"{two.seconds:.2f} s: {one.seconds / two.seconds:.2f} times as fast", "1.6",
           one.seconds >= 1.6 * two.seconds)
    dots = build("dots-3x3", "--threads", "1")
    assert ask(plybase, "--db", file)[1]["score"] == -3
    report(
        "`dots-3x3` with all six values",
        f"{dots.seconds:.1f} s and {dots.peak_bytes / MB:,.0f} MB, for a file "
        f"of {file.stat().st_size / MB:.1f} MB",
        "2 GB",
        dots.peak_bytes <= 2000 * MB,
    )


def hex_openings(plybase: Path, peer: Path | None) -> None:
    cells = [column + row for row in "123456" for column in "abcdef"]
    commands = "".join(f"boardsize 6 6\nplay b {cell}\ndfpn-solve-state w\n" for cell in cells)
    ours, theirs = [], []
    for _ in range(RUNS):
        seconds, answer = ask(plybase, "--game", "hex-6x6")
        ours.append(seconds)
        assert len(answer["best"]) == 24
        if peer:
            seconds, text = timed(peer, "--use-logfile=false", stdin=commands)
            theirs.append(seconds)
            winners = [word for word in text.split() if word in ("black", "white")]
            assert {cell for cell, winner in zip(cells, winners) if winner == "black"} == set(answer["best"])
    report_ratio("The scores of the 36 openings of `hex-6x6`", ours, theirs, 2)
    seconds, _ = timed(plybase, "--game", "hex-7x7", "--backup", "minimax", "--time", "600")
    report("… and of the 49 of `hex-7x7`", f"{seconds:.0f} s")


def kalah(plybase: Path, folder: Path, peer: Path | None) -> None:
    # Away from its installation, the program has no shipped book.
    alone = folder / "bin/plybase"
    alone.parent.mkdir(exist_ok=True)
    alone.write_bytes(plybase.read_bytes())
    os.chmod(alone, 0o755)
    ours, theirs = [], []
    for _ in range(RUNS):
        seconds, answer = ask(alone, "--game", "kalah-6x4+empty-capture", "--no-moves", "--threads=1")
        assert (answer["source"], answer["score"]) == ("search", 10)
        ours.append(seconds)
        theirs += [timed(peer, "-t", "24", "-e", "14", "s", "4", folder=peer.parent)[0]] if peer else []
    report_ratio("The score of `kalah-6x4+empty-capture`", ours, theirs, 2)


def kalah_lookups(plybase: Path) -> None:
    chooser = random.Random(1)
    for length in 0, 4, 8, 16:
        times = []
        for _ in range(RUNS if length else 1):
            moves: list[str] = []
            while len(moves) < length:
                legal = ask(plybase, "--game", "kalah", "--moves", " ".join(moves), "--values", "none")[1][
                    "moves"
                ]
                moves.append(chooser.choice(legal)["move"])
            times.append(ask(plybase, "--game", "kalah", "--moves", " ".join(moves), "--time", "600")[0])
        report(f"Full lookups of `kalah` after {length} moves, with the book",
               ", ".join(f"{seconds:.1f} s" for seconds in sorted(times)), "60 s", max(times) <= 60)

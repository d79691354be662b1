#!/usr/bin/python3
"""Measures Plybase against its targets and prints a Markdown table. See docs/performance.md."""

from __future__ import annotations

import argparse
import json
import random
import sqlite3
import subprocess
import sys
import tempfile
import time
from collections.abc import Callable
from contextlib import closing
from pathlib import Path
from typing import Any

import numpy as np

from measure import Cost, measure, median, median_latencies, report

BUILD = Path(__file__).resolve().parents[2] / "build"
PLYBASE = BUILD / "bin/plybase"
MB = 1e6

sys.path.insert(0, str(BUILD / "python"))
import classics  # noqa: E402
import javascript  # noqa: E402
import large_builds  # noqa: E402
import packed  # noqa: E402
import plybase  # noqa: E402
import random_play  # noqa: E402
import serving  # noqa: E402
import solvers  # noqa: E402
import users_games  # noqa: E402


def ask(*words: str | Path) -> Any:
    return json.loads(subprocess.check_output([PLYBASE, *words, "--json"]))


def build_once(output: Path, *words: str) -> Cost:
    return large_builds.build([large_builds.BUILDER, *words], output)


def build(output: Path, *words: str, runs: int = 3) -> Cost:
    return median([build_once(output, *words) for _ in range(runs)])


def describe(cost: Cost, file: Path) -> str:
    classes = sum(game["classes"] for game in ask("info", "--db", file)["games"])
    size = file.stat().st_size
    return (f"{cost.seconds:.2f} s, {cost.peak_bytes / MB:,.0f} MB of memory; "
            f"{size / MB:,.1f} MB, {8 * size / classes:.1f} bits a class")


def random_endgame(rng: random.Random, empties: int) -> list[str]:
    """An 8x8 position from a game between shallow searches that sometimes move at random."""
    moves: list[str] = []
    while True:
        found = ask("search", "--game", "othello-8x8", "--depth", "2", "--moves", " ".join(moves))
        if not found["moves"]:
            moves.clear()
        elif found["board"].count("0") == empties and found["best"] != ["pass"]:
            return ["--game", "othello-8x8", found["board"], str(found["to_move"])]
        else:
            anything = [move["move"] for move in found["moves"]]
            moves.append(rng.choice(anything if rng.random() < 0.3 else found["best"]))


def random_games(file: Path, count: int, rng: random.Random) -> list[list[str]]:
    """The positions of some random games, found through a `batch` coprocess."""
    start = ask("--db", file)
    games = []
    with subprocess.Popen([PLYBASE, "batch", "--db", file], text=True, bufsize=1,
                          stdin=subprocess.PIPE, stdout=subprocess.PIPE) as batch:
        assert batch.stdin and batch.stdout
        for _ in range(count):
            answer, game = start, []
            while answer["moves"]:
                game.append(f"{rng.choice(answer['moves'])['next_board']} {3 - answer['to_move']}")
                print(game[-1], file=batch.stdin)
                answer = json.loads(batch.stdout.readline())
            games.append(game)
    return games


def batch_cost(file: Path, positions: list[str]) -> Cost:
    lines = file.with_name("positions.txt")
    lines.write_text("\n".join(positions))
    return measure([PLYBASE, "batch", lines, "--db", file])


def array_lookups(file: Path, positions: list[str], batch_rate: float) -> None:
    """Each run opens the file anew, as `batch` does."""
    rows = {game: np.array([list(map(int, line.replace(" ", ""))) for line in positions if len(line) == size])
            for game, size in (("tictactoe", 11), ("othello", 18))}
    times = []
    for _ in range(5):
        start = time.perf_counter()
        with plybase.open(file) as db:
            for game, digits in rows.items():
                db.lookup_many(game, digits[:, :-1], digits[:, -1])
        times.append(time.perf_counter() - start)
    rate = len(positions) / sorted(times)[2]
    report("`lookup_many`, the same positions",
           f"{rate:,.0f} a second: {rate / batch_rate:.1f} times `batch`", "at least 10 times",
           rate >= 10 * batch_rate)


def against_release(folder: Path, released: Path, games: list[str], runs: int, factor: float) -> None:
    """Medians of builds in turn, which must give the same digests."""
    builders = large_builds.BUILDER, released / "plybase-build"
    ours, theirs = large_builds.in_turn([[builder, *games] for builder in builders], folder / "turns.sqlite",
                                        runs)
    solvers.report_ratio(f"Building {' and '.join(games)}, against another release", ours.seconds,
                         theirs.seconds, factor)
    report("… its memory", f"{ours.peak_bytes / MB:,.0f} MB against {theirs.peak_bytes / MB:,.0f} MB",
           "no more" if factor > 1 else "", ours.peak_bytes <= theirs.peak_bytes)


def small_games(folder: Path) -> None:
    file = folder / "plybase.sqlite"
    cost = build(file, runs=9)
    report("Default build", f"{cost.seconds:.2f} s", "about 0.4 s", cost.seconds <= 0.4)
    size = file.stat().st_size / MB
    report("Default file", f"{size:.1f} MB", "at most 6 MB", size <= 6)

    ours, theirs = median_latencies([[PLYBASE, "010200000", "--db", file]] * 300,
                                    [["sqlite3", file, "select 1"]] * 300)
    report("Cold lookup against `sqlite3 FILE 'select 1'`",
           f"{ours * 1e3:.1f} ms against {theirs * 1e3:.1f} ms: {ours / theirs:.1f} times",
           "at most 3 times", ours <= 3 * theirs)

    with closing(sqlite3.connect(file)) as db:
        positions = [row[0] for row in db.execute("SELECT board || ' ' || to_move FROM positions")]
    random.Random(1).shuffle(positions)
    once, tenfold = batch_cost(file, positions), batch_cost(file, positions * 10)
    rate = len(positions) / once.seconds
    report("`batch`, all positions shuffled", f"{rate:,.0f} a second", "at least 30,000",
           rate >= 30_000)
    report("`batch` memory, once and ten times over",
           f"{once.peak_bytes / MB:.0f} MB and {tenfold.peak_bytes / MB:.0f} MB", "constant",
           tenfold.peak_bytes < 1.2 * once.peak_bytes)

    array_lookups(file, positions, rate)

    rng = random.Random(1)
    times = sorted(measure([PLYBASE, "search", *random_endgame(rng, 16)]).seconds
                   for _ in range(15))
    report("`search`, 8×8 with 16 empty cells, every move, 15 positions",
           f"median {times[7]:.2f} s, slowest {times[-1]:.2f} s", "under 1 s", times[-1] < 1)
    cost = measure([PLYBASE, "grade", "--game", "othello", "--player", "depth:2", "--db", file])
    report("`grade` of `depth:2` on `othello-4x4`", f"{cost.seconds:.2f} s", "under 1 s",
           cost.seconds < 1)
    cost = median([measure([PLYBASE, "verify", "--db", file]) for _ in range(5)])
    report("`verify` of the default file", f"{cost.seconds:.2f} s", "under 2 s", cost.seconds < 2)


def exports(folder: Path) -> None:
    file = folder / "exports.sqlite"
    games = ["connect4-4x4", "connect4-4x5", "connect4-4x6"]
    build_once(file, *games, "--layout", "packed")
    rows = [game["orientations"] for game in ask("info", "--db", file)["games"]]
    costs = [measure([PLYBASE, "export", "--game", game, "--db", file]) for game in games]
    report(f"`export` memory for {', '.join(f'{count / 1e6:.1f}' for count in rows)} million rows",
           f"{', '.join(f'{cost.peak_bytes / MB:.0f}' for cost in costs)} MB; "
           f"{rows[-1] / costs[-1].seconds:,.0f} rows a second", "constant",
           costs[-1].peak_bytes < 1.5 * costs[-2].peak_bytes)


def against_baseline(file: Path, cost: Cost, words: list[str], factor: int) -> None:
    baseline = measure([BUILD / "tests/baseline", *words], keep_output=True)
    theirs, ours = json.loads(baseline.output), ask("info", "--db", file)["games"][0]
    assert theirs.pop("classes") == ours["classes"]
    assert all(ours["start"][name] is None or abs(ours["start"][name] - value) < 1e-3
               for name, value in theirs.items())
    ratio = baseline.seconds / cost.seconds
    report("… against the baseline",
           f"{baseline.seconds:.1f} s, {baseline.peak_bytes / MB:,.0f} MB: {ratio:.1f} times",
           f"at least {factor} times faster", ratio >= factor)


def packed_lookups(file: Path, rows_file: Path) -> None:
    rng = random.Random(2)
    games = random_games(file, 5000, rng)
    any_stage = [rng.choice(game) for game in games]
    ours, rows = median_latencies(
        [[PLYBASE, position, "--db", file] for position in any_stage[:300]],
        [[PLYBASE, "010200000", "--db", rows_file]] * 300)
    report("Cold packed lookup against a `rows` lookup",
           f"{ours * 1e3:.1f} ms against {rows * 1e3:.1f} ms: {ours / rows:.1f} times",
           "at most 2 times", ours <= 2 * rows)

    layers: list[dict[str, int]] = ask("info", "--db", file)["games"][0]["layers"]
    stages = rng.choices([layer["pieces"] for layer in layers],
                         [layer["classes"] for layer in layers], k=len(games))
    like_the_file = [min(game, key=lambda line: abs(len(line[:-2].replace("0", "")) - pieces))
                     for game, pieces in zip(games, stages)]
    for name, positions in ("stages as in the file", like_the_file), ("any stage", any_stage):
        rate = len(positions) / batch_cost(file, positions).seconds
        report(f"Packed `batch`, random positions, {name}", f"{rate:,.0f} a second",
               "at least 3,000", rate >= 3000)


def othello(folder: Path) -> None:
    file = folder / "othello.sqlite"
    # In turn, so that both see the same noise.
    costs = [build_once(file, "othello-6x4", "--threads", threads) for threads in "12" * 5]
    alone, cost = median(costs[0::2]), median(costs[1::2])
    report("`othello-6x4`", describe(cost, file), "at most 1,500 MB of memory; 550 MB",
           cost.peak_bytes <= 1500 * MB and file.stat().st_size <= 550 * MB)
    against_baseline(file, cost, ["othello", "6", "4", "28"], 10)
    gain = alone.seconds / cost.seconds
    report("… two threads against one", f"{alone.seconds:.2f} s on one: {gain:.2f} times",
           "at least 1.7 times", gain >= 1.7)
    build_once(folder / "plybase.sqlite")
    packed_lookups(file, folder / "plybase.sqlite")
    solvers.against_table("othello-6x4", file, range(20))
    cost = measure([PLYBASE, "verify", "--db", file])
    report("`verify` of `othello-6x4`", f"{cost.seconds:.0f} s, {cost.peak_bytes / MB:,.0f} MB")
    cost = build_once(file, "othello-6x4", "--horizon", "6")
    report("`othello-6x4 --horizon 6`", describe(cost, file), "at most 35 MB",
           file.stat().st_size <= 35 * MB)


def connect4(folder: Path) -> None:
    file = folder / "connect4.sqlite"
    for values in "minimax", "all":
        cost = build(file, "connect4-6x4", "--values", values)
        per_class = cost.seconds / ask("info", "--db", file)["games"][0]["classes"]
        report(f"`connect4-6x4 --values {values}`", describe(cost, file),
               "at most 30 MB" if values == "minimax" else "", file.stat().st_size <= 30 * MB)
        if values == "minimax":
            against_baseline(file, cost, ["connect4", "6", "4", "26"], 8)

        cost = build_once(file, "connect4-6x5", "--values", values)
        game = ask("info", "--db", file)["games"][0]
        # John Tromp's published count and result.
        assert (game["orientations"], game["start"]["score"]) == (2_818_972_642, 0)
        assert game["start"]["distance"] == 30
        if values == "minimax":
            solvers.against_table("connect4-6x5", file, range(4, 26))
        ratio = cost.seconds / game["classes"] / per_class
        report(f"`connect4-6x5 --values {values}`",
               f"{describe(cost, file)}; {ratio:.2f} times the time a class of 6×4",
               "within 12,000 MB; at most 1.5 times",
               cost.peak_bytes <= 12_000 * MB and ratio <= 1.5)


def main() -> None:
    def exact(folder: Path) -> None:
        programs = [PLYBASE, options.released / "plybase"] if options.released else [PLYBASE]
        solvers.connect_four(programs, folder, options.connect4_peer)
        solvers.othello_6x6(programs, folder)
        for number, problems in enumerate(options.ffo):
            solvers.othello_8x8(PLYBASE, folder, options.othello_peer, problems, None if number else 3)
        solvers.two_threads(PLYBASE, folder)

    def builds(folder: Path) -> None:
        if options.released:
            against_release(folder, options.released, ["tictactoe", "othello-4x4"], 9, 0.85)
            against_release(folder, options.released, ["othello-6x4"], 5, 1.3)

    def lines(folder: Path) -> None:
        solvers.line_games(PLYBASE, folder, options.mnk_peer)
        solvers.stages(PLYBASE, 15, solvers.LINE_STAGES)

    def random_values(_: Path) -> None:
        random_play.playouts(PLYBASE, options.playouts_peer)
        random_play.all_values(PLYBASE, options.released)

    def webassembly(folder: Path) -> None:
        subprocess.run([BUILD.parent / "scripts/build-npm"], check=True, stdout=subprocess.DEVNULL)
        javascript.lookups(PLYBASE, folder)
        javascript.download(folder)
        javascript.clicks(PLYBASE)

    def own_games(folder: Path) -> None:
        users_games.python_object()
        users_games.openspiel(BUILD.parent / "build-venv/bin/python")
        users_games.graph_files(large_builds.BUILDER, folder)

    def classic_games(folder: Path) -> None:
        classics.graph_builds(PLYBASE, large_builds.BUILDER, folder, options.teeko_peer)
        classics.hex_openings(PLYBASE, options.hex_peer)
        classics.kalah(PLYBASE, folder, options.kalah_peer)

    parts: dict[str, Callable[[Path], None]] = {
        "classics": classic_games, "kalah": lambda _: classics.kalah_lookups(PLYBASE),
        "small": small_games, "export": exports, "othello": othello,
        "connect4": connect4, "solvers": exact, "lines": lines, "random": random_values,
        "packed": lambda folder: packed.lookups(PLYBASE.parent, folder, options.released),
        "javascript": webassembly, "released": builds, "own": own_games,
        "stages": lambda _: solvers.stages(PLYBASE, 5, solvers.STAGES),
        "serve": lambda folder: serving.stored_lookups(PLYBASE, folder),
        "bounded": lambda folder: large_builds.bounded(folder, options.released), "ranks": large_builds.ranks,
        "5x7": lambda folder: large_builds.past_memory(folder, "connect4-5x7", 2),
        "6x6": lambda folder: large_builds.past_memory(folder, "connect4-6x6", 8), "gpu": large_builds.gpu}
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--only", choices=list(parts), action="append", help="default: all but 6x6 and gpu")
    parser.add_argument("--released", type=Path, help="the folder of another release's programs")
    parser.add_argument("--connect4-peer", type=Path, action="append", default=[],
                        help="a program, as solvers.py describes it")
    parser.add_argument("--othello-peer", type=Path, help="the same for Othello")
    parser.add_argument("--ffo", type=Path, action="append", default=[],
                        help="a file of Othello problems, as solvers.py describes it")
    parser.add_argument("--mnk-peer", type=Path, help="the same for m,n,k games")
    parser.add_argument("--playouts-peer", type=Path, help="a program, as random_play.py describes it")
    for game in "teeko", "hex", "kalah":
        parser.add_argument(f"--{game}-peer", type=Path, help="a program, as classics.py describes it")
    options = parser.parse_args()
    chosen = options.only or [name for name in parts if name not in ("6x6", "gpu")]
    # The baseline exists only in a build with the tests, which scripts/quickstart turns off.
    subprocess.run([BUILD.parent / "scripts/test", "--show-only"], check=True, stdout=subprocess.DEVNULL)
    subprocess.run(["cmake", "--build", BUILD, "--target", "baseline"], check=True, stdout=subprocess.DEVNULL)
    print("| Case | Measured | Target | |\n|---|---|---|---|")
    for name in chosen:
        # Beside the build, since the system's temporary folder may be in memory.
        with tempfile.TemporaryDirectory(dir=BUILD) as folder:
            parts[name](Path(folder))


if __name__ == "__main__":
    main()

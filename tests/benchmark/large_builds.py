"""The builder past memory, on several ranks and on a GPU."""

from __future__ import annotations

import json
import os
import re
import subprocess
import threading
from pathlib import Path
from typing import Any

from measure import Command, Cost, measure, median, report

BIN = Path(__file__).resolve().parents[2] / "build/bin"
BUILDER = BIN / "plybase-build"
OTHELLO_6X4_DIGEST = "537ee660dec9f7673ea113e4e192501e"
# Positions and score by John Tromp; the distance of 6×6 by Christophe Steininger.
PUBLISHED = {"connect4-5x7": (14_171_315_454, 0, 35), "connect4-6x6": (69_173_028_785, -1, 36)}
MB, GB = 1e6, 1e9


def build(command: Command, file: Path) -> Cost:
    file.unlink(missing_ok=True)
    os.sync()
    return measure([*command, "--quiet", "-o", file])


def games_in(file: Path) -> Any:
    return json.loads(subprocess.check_output([BIN / "plybase", "info", "--db", file, "--json"]))["games"]


def game_in(file: Path) -> Any:
    return games_in(file)[0]


def in_turn(commands: list[Command], file: Path, runs: int) -> list[Cost]:
    """The median of each, run in turn so that all see the same noise. All must give one digest."""
    costs, digests = [], set()
    for command in commands * runs:
        costs.append(build(command, file))
        digests.add(tuple(game["digest"] for game in games_in(file)))
    assert len(digests) == 1
    return [median(costs[first::len(commands)]) for first in range(len(commands))]


def bounded(folder: Path, released: Path | None) -> None:
    file, old = folder / "game.sqlite", [released / "plybase-build"] if released else []
    for words, runs in (["connect4-6x4", "--values", "minimax"], 7), (["othello-6x4"], 7):
        ours, *theirs = in_turn([[program, *words] for program in (BUILDER, *old)], file, runs)
        for cost in theirs:
            report(f"`{' '.join(words)}` against another release",
                   f"{ours.seconds:.2f} s against {cost.seconds:.2f} s: "
                   f"{ours.seconds / cost.seconds:.2f} times", "no slower", ours.seconds <= cost.seconds)
    tight = build([BUILDER, "othello-6x4", "--memory", "200M"], file)
    assert game_in(file)["digest"] == OTHELLO_6X4_DIGEST
    report("`othello-6x4 --memory 200M`",
           f"{tight.peak_bytes / MB:.0f} MB, {tight.seconds:.1f} s: {tight.seconds / ours.seconds:.2f} times",
           "at most 231 MB; at most 2 times",
           tight.peak_bytes <= 1.1 * (200 << 20) and tight.seconds <= 2 * ours.seconds)


def bytes_on_disk(folder: Path) -> int:
    listing = subprocess.run(["du", "-s", "-B1", folder], capture_output=True, text=True)
    return int(listing.stdout.split()[0])


def past_memory(folder: Path, name: str, gigabytes: int) -> None:
    file, minimax = folder / "game.sqlite", ["--values", "minimax"]
    small, = in_turn([[BUILDER, "connect4-6x4", *minimax]], file, 7)
    per_class = small.seconds / game_in(file)["classes"]
    disk, is_done = [0], threading.Event()

    def watch_disk() -> None:
        while not is_done.wait(1):
            disk.append(bytes_on_disk(folder))

    threading.Thread(target=watch_disk, daemon=True).start()
    cost = build([BUILDER, name, *minimax, "--memory", f"{gigabytes}G"], file)
    is_done.set()
    game = game_in(file)
    assert (game["orientations"], game["start"]["score"], game["start"]["distance"]) == PUBLISHED[name]
    ratio = cost.seconds / game["classes"] / per_class
    report(f"`{name} --values minimax --memory {gigabytes}G`",
           f"{game['classes']:,} classes in {cost.seconds:,.0f} s: {ratio:.2f} times the time a class of "
           f"6×4; {cost.peak_bytes / GB:.2f} GB of memory, {max(disk) / GB:.1f} GB of disk, "
           f"a file of {file.stat().st_size / GB:.1f} GB", "at most 2 times; 50 GB of disk",
           ratio <= 2 and max(disk) <= 50 * GB and cost.peak_bytes <= 1.1 * (gigabytes << 30))


def ranks(folder: Path) -> None:
    """Each rank reports its own peak of memory, since the launcher's is of no interest."""
    def run(count: int, *words: str) -> tuple[float, float, float]:
        file.unlink(missing_ok=True)
        os.sync()
        cost = measure(["sh", "-c", 'exec "$@" 2>&1', "sh", "mpirun", "--allow-run-as-root", "-n", str(count),
                        BIN / "plybase-build-mpi", *words, "--threads", "1", "-o", file], keep_output=True)
        sizes = [float(number) * {"MB": MB, "GB": GB}[unit]
                 for number, unit in re.findall(r"([\d.]+) ([MG]B)", cost.output.splitlines()[-1])]
        return cost.seconds, sizes[-1], sizes[0]

    file = folder / "game.sqlite"
    for words in ["othello-6x4"], ["connect4-5x6", "--values", "minimax"]:
        runs = [run(count, *words) for count in (1, 2) * 3]
        (alone, whole, _), (shared, part, sent) = sorted(runs[0::2])[1], sorted(runs[1::2])[1]
        report(f"`{' '.join(words)}`, two ranks of one thread against one",
               f"{shared:.1f} s against {alone:.1f} s: {alone / shared:.2f} times, each at "
               f"{part / whole:.0%} of the memory; {sent / game_in(file)['classes']:.1f} bytes sent a class",
               "1.5 times; 60%", alone >= 1.5 * shared and part <= 0.6 * whole)


def gpu(folder: Path) -> None:
    file, cores = folder / "game.sqlite", os.cpu_count() or 1
    for words, has_target in ((["othello-7x4", "--values", "minimax", "--horizon", "10"], True),
                              (["connect4-6x5", "--horizon", "12"], True), (["othello-6x4"], False)):
        card, cpu = in_turn([[BUILDER, *words, "--device", device] for device in ("gpu", "cpu")], file, 1)
        report(f"`{' '.join(words)}` on the GPU against {cores} cores",
               f"{card.seconds:.2f} s against {cpu.seconds:.2f} s: {cpu.seconds / card.seconds:.1f} times",
               "10 times" if has_target else "", cpu.seconds >= 10 * card.seconds)
    for threads in 1, 4, 16:
        cost = build([BUILDER, "othello-6x4", "--threads", str(threads)], file)
        report(f"`othello-6x4 --threads {threads}`", f"{cost.seconds:.2f} s")

"""The exact solvers, beside their peers and another release.

A peer is a program of the user's own making, named by an option of benchmark.py:

- `--connect4-peer`: reads a transcript of columns a line, and solves each for its score and distance on one
  thread. The first is Steininger's c4, which the target is for; any more only have to be slower.
- `--othello-peer`: Zebra's `scrzebra`, with its weights and an empty book beside it. `--ffo` names a file of
  8x8 positions, one a line as "XO-... X". The target is for the first such file.
- `--mnk-peer`: takes the width, the height and K, reads a board of digits a line, and answers each with a
  line of that board and its score.
"""

from __future__ import annotations

import random
import statistics
import subprocess
import time
from collections.abc import Iterator, Mapping, Sequence
from pathlib import Path

import plybase
from measure import measure, report

STAGES = {"connect4": (0, 5, 6, 8, 12, 16, 24), "othello-6x6": (0, 3, 6, 7, 9, 12, 16, 20)}
LINE_STAGES = dict.fromkeys(["mnk-5x5-4", "mnk-6x6-4", "mnk-6x6-5"], (0, 1, 2, 3, 4, 6, 8, 13))
PEER_SECONDS = 60.0


def random_positions(name: str, placements: range, count: int) -> Iterator[list[int]]:
    """The actions of seeded random games that are not over."""
    game, rng = plybase.Game(name), random.Random(1)
    while count > 0:
        (board, side), actions, wanted = game.start(), list[int](), rng.choice(placements)
        while len(actions) < wanted and (legal := game.legal_actions(board, side)):
            actions.append(rng.choice(legal))
            board, side = game.play(board, side, actions[-1])
        if game.legal_actions(board, side) and game.cells not in actions:
            count -= 1
            yield actions


def lines_of(name: str, games: list[list[int]]) -> list[str]:
    game, lines = plybase.Game(name), []
    for actions in games:
        board, side = game.start()
        for action in actions:
            board, side = game.play(board, side, action)
        lines.append(f"{''.join(map(str, board))} {side}")
    return lines


def without_books(program: Path) -> list[str | Path]:
    return ["--db", program.parents[1] / "share/plybase/plybase.sqlite"]


def batch_seconds(program: Path, folder: Path, name: str, lines: list[str], *words: str,
                  threads: str = "1") -> float:
    (folder / "positions").write_text("\n".join(lines))
    return measure([program, "batch", folder / "positions", "--game", name, "--threads", threads,
                    "--time", "600", *without_books(program), *words]).seconds


def against_table(name: str, file: Path, placements: range) -> None:
    """The builder and the solver share nothing but the rules, so each checks the other."""
    game, lines = plybase.Game(name), lines_of(name, list(random_positions(name, placements, 300)))
    with plybase.open(file) as table, plybase.open() as solver:
        for line in lines:
            stored, solved = (db.lookup(line, game=game.name, values="minimax") for db in (table, solver))
            assert (stored.source, solved.source) == ("database", "search")
            assert (stored.score, stored.distance) == (solved.score, solved.distance)
            assert stored.best == solved.best
    report(f"The solver against the table of `{name}`", f"equal on {len(lines)} positions")


def report_ratio(case: str, ours: float, theirs: float | None, factor: float | None) -> None:
    if theirs is None:
        report(case, f"{ours:.2f} s")
    else:
        report(case, f"{ours:.2f} s against {theirs:.2f} s: {theirs / ours:.2f} times",
               f"{factor} times as fast" if factor else "", theirs >= (factor or 0) * ours)


def against_release(case: str, programs: Sequence[Path], folder: Path, name: str, lines: list[str],
                    factor: float | None, *words: str) -> float:
    """The second program, if any, is the other release. Returns the first one's seconds."""
    ours, *theirs = (batch_seconds(program, folder, name, lines, *words) for program in programs)
    report_ratio(f"`{name}`, {case}, against another release", ours, theirs[0] if theirs else None, factor)
    return ours


def connect_four(programs: Sequence[Path], folder: Path, peers: Sequence[Path]) -> None:
    games = list(random_positions("connect4", range(8, 15), 200))
    lines = lines_of("connect4", games)
    ours = against_release("score and distance of 200 positions with 8 to 14 pieces", programs, folder,
                           "connect4", lines, None, "--no-moves")
    for peer in peers:
        start = time.perf_counter()
        subprocess.run([peer], check=True, text=True, capture_output=True,
                       input="".join("".join(str(column + 1) for column in game) + "\n" for game in games))
        report_ratio(f"… against {peer.name}", ours, time.perf_counter() - start,
                     4.5 if peer == peers[0] else 1)
    against_release("full lookups of 40 of those", programs, folder, "connect4", lines[:40], None)


def othello_6x6(programs: Sequence[Path], folder: Path) -> None:
    def lines(empties: range) -> list[str]:
        return lines_of("othello-6x6", [actions for empty in empties for actions in
                                        random_positions("othello-6x6", range(32 - empty, 33 - empty), 2)])

    against_release("the score of 14 positions with 21 to 27 empty cells", programs, folder, "othello-6x6",
                    lines(range(21, 28)), 1.6, "--values", "score", "--no-moves")
    against_release("full lookups of 12 positions with 19 to 24 empty cells", programs, folder, "othello-6x6",
                    lines(range(19, 25)), None)


def othello_8x8(program: Path, folder: Path, peer: Path | None, problems: Path, factor: float | None) -> None:
    """Such problems give the empty cells to the winner."""
    lines = problems.read_text().translate(str.maketrans("-XO", "012")).splitlines()
    ours = batch_seconds(program, folder, "othello-8x8+tournament", lines, "--values", "score", "--no-moves")
    start = time.perf_counter()
    if peer:
        subprocess.run([peer.resolve(), "-n", "1", "-h", "24", "-script", problems.resolve(), folder / "out"],
                       cwd=peer.parent, check=True, capture_output=True)
    report_ratio(f"Othello 8×8, the {len(lines)} scores of {problems.name}, against the peer", ours,
                 time.perf_counter() - start if peer else None, factor)


def line_games(program: Path, folder: Path, peer: Path | None) -> None:
    for width, height, length in ("6", "6", "4"), ("7", "4", "4"), ("7", "6", "5"):
        name = f"mnk-{width}x{height}-{length}"
        boards = [line.split()[0] for line in lines_of(name, list(random_positions(name, range(3, 7), 50)))]
        ours = batch_seconds(program, folder, name, boards, "--values", "score", "--no-moves")
        label, theirs = f"`{name}`, 50 positions of 3 to 6 pieces, against the peer", None
        if peer:
            start = time.perf_counter()
            try:
                answers = subprocess.check_output([peer, width, height, length], text=True,
                                                  input="\n".join(boards), timeout=PEER_SECONDS)
                theirs = time.perf_counter() - start
                assert [int(line.split()[1]) for line in answers.splitlines()] == [
                    plybase.open().lookup(board, game=name, values="score", no_moves=True).score
                    for board in boards]
            except subprocess.TimeoutExpired:
                label, theirs = f"{label}, which was stopped unfinished", PEER_SECONDS
        report_ratio(label, ours, theirs, 3)
    seconds = batch_seconds(program, folder, "mnk-7x7-5", ["0" * 49], "--values", "score", "--no-moves")
    report("The empty `mnk-7x7-5`", f"{seconds:.1f} s", "within 60 s", seconds <= 60)


def two_threads(program: Path, folder: Path) -> None:
    """Medians of runs in turn. One position's ratio owes much to luck, so there are sets of them too."""
    for name, placements, count in ("othello-6x6", range(8, 9), 24), ("connect4", range(4, 7), 14):
        lines = lines_of(name, list(random_positions(name, placements, count)))
        times = [batch_seconds(program, folder, name, lines, "--values", "minimax", "--no-moves",
                               threads=threads) for threads in "12" * 3]
        report_ratio(f"`{name}`, {count} positions one after another, two threads against one",
                     statistics.median(times[1::2]), statistics.median(times[0::2]), 1.8)
    for name, moves in ("othello-6x6", "c2d2e4b2d1e5a2"), ("othello-6x6", "c2d2e4b2d1"), ("connect4", "4453"):
        times = [measure([program, "--game", name, "--moves", moves, "--values", "score", "--no-moves",
                          "--threads", threads, *without_books(program)]).seconds for threads in "12" * 5]
        report_ratio(f"`{name}` after `{moves}`, two threads against one", statistics.median(times[1::2]),
                     statistics.median(times[0::2]), 1.8)


def stages(program: Path, count: int, games: Mapping[str, Sequence[int]]) -> None:
    """Each lookup is a new process, with the books, all cores, every move and the best line."""
    for name, placements in games.items():
        for placed in placements:
            times = [measure([program, "--game", name, line, "--time", "600"]).seconds for line in
                     lines_of(name, list(random_positions(name, range(placed, placed + 1), count)))]
            report(f"`{name}` after {placed} placements, {count} positions",
                   f"median {statistics.median(times):.2f} s, worst {max(times):.2f} s",
                   "within 1 s" if name == "othello-6x6" else "", max(times) <= 1)

"""The exact solvers, beside their peers and another release.

A peer is a program of the user's own making, named by an option of benchmark.py:

- `--connect4-peer`: reads a transcript of columns a line, and solves each for its score on one thread.
- `--othello-peer`: takes a file of 8x8 positions, one a line as "XO-... X;", and solves each for its
  exact score.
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

STAGES = {"connect4": (0, 5, 6, 8, 12, 16, 24), "othello-6x6": (0, 3, 6, 9, 12, 16, 20)}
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


def batch_seconds(program: Path, folder: Path, name: str, lines: list[str], *words: str) -> float:
    (folder / "positions").write_text("\n".join(lines))
    return measure([program, "batch", folder / "positions", "--game", name, "--threads", "1", "--time", "600",
                    *without_books(program), *words]).seconds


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


def report_ratio(case: str, ours: float, theirs: float | None, factor: float) -> None:
    if theirs is None:
        report(case, f"{ours:.2f} s")
    else:
        report(case, f"{ours:.2f} s against {theirs:.2f} s: {theirs / ours:.2f} times",
               f"{factor} times as fast", theirs >= factor * ours)


def connect_four(program: Path, folder: Path, peer: Path | None) -> None:
    games = list(random_positions("connect4", range(8, 21), 200))
    ours = batch_seconds(program, folder, "connect4", lines_of("connect4", games), "--no-moves")
    start = time.perf_counter()
    if peer:
        subprocess.run([peer], check=True, text=True, capture_output=True,
                       input="".join("".join(str(column + 1) for column in game) + "\n" for game in games))
    report_ratio("Connect Four, 200 positions of 8 to 20 pieces, against the peer", ours,
                 time.perf_counter() - start if peer else None, 1.5)


def othello_8x8(program: Path, folder: Path, peer: Path | None) -> None:
    game, games = plybase.Game("othello-8x8"), list(random_positions("othello-8x8", range(40, 41), 4))
    lines = lines_of(game.name, games)
    children = lines_of(game.name, [[*actions, action] for actions, line in zip(games, lines)
                                    for action in game.legal_actions(*game.read(line))])
    (folder / "problems").write_text(
        "".join(line.translate(str.maketrans("012", "-XO")) + ";\n" for line in children))
    report_ratio("Othello 8×8, 4 positions with 20 empty cells, every move, against the peer",
                 batch_seconds(program, folder, game.name, lines, "--values", "score"),
                 measure([peer, folder / "problems"]).seconds if peer else None, 1.5)


def othello_6x6(program: Path, released: Path | None) -> None:
    lines = lines_of("othello-6x6", list(random_positions("othello-6x6", range(9, 10), 8)))
    words = "--game", "othello-6x6"
    quickly = "--values", "score", "--no-moves", "--threads", "1"
    report_ratio("Othello 6×6, 8 positions with 23 empty cells, against another release's `search`",
                 sum(measure([program, *words, line, *quickly]).seconds for line in lines),
                 sum(measure([released / "plybase", "search", *words, line]).seconds for line in lines)
                 if released else None, 120)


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


def two_threads(program: Path) -> None:
    """The median of five runs each, in turn."""
    for name, moves in ("othello-6x6", "c2d2e4b2d1e5a2"), ("othello-6x6", "c2d2e4b2d1"), ("connect4", "4453"):
        times = [measure([program, "--game", name, "--moves", moves, "--values", "score", "--no-moves",
                          "--threads", threads, *without_books(program)]).seconds for threads in "12" * 5]
        report_ratio(f"`{name}` after `{moves}`, two threads against one", statistics.median(times[1::2]),
                     statistics.median(times[0::2]), 1.5)


def stages(program: Path, count: int, games: Mapping[str, Sequence[int]]) -> None:
    """Each lookup is a new process, with the books, all cores, every move and the best line."""
    for name, placements in games.items():
        for placed in placements:
            times = [measure([program, "--game", name, line, "--time", "600"]).seconds for line in
                     lines_of(name, list(random_positions(name, range(placed, placed + 1), count)))]
            report(f"`{name}` after {placed} placements, {count} positions",
                   f"median {statistics.median(times):.2f} s, worst {max(times):.2f} s")

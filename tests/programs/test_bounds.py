"""Every command and binding keeps --memory and --time, and a stop comes at once.

Each job would take many times its bound, so the margins are wide.
"""

import json
import random
import re
import signal
import sqlite3
import subprocess
import sys
import time
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

import pytest

import reference
from programs import (BUILD, BUILDER, DEFAULT_DB, PLYBASE, ask, build, digests, peak_memory, refusal, run,
                      without_sanitizers)
from servers import serving

pytestmark = without_sanitizers

HARD = [("connect4-8x6", "4545"), ("othello-6x6+tournament", "c2d2"), ("connect4-7x7", "44")]
HARD_LINES = "game,moves\n" + "".join(f"{game},{moves}\n" for game, moves in HARD)
HARD_GAME = "--game", "connect4-7x7", "--time", 3
# 24 empty cells.
MIDDLE_GAME = "444333555222666111"
MEGABYTES = 40
CELLS = [column + row for row in "12345678" for column in "abcdefgh"]


def python(script):
    return subprocess.run([sys.executable, "-c", "import plybase\n" + script], capture_output=True, text=True,
                          timeout=600)


def many_lines(cells, length):
    rng = random.Random(1)
    return {"name": "many", "width": 8, "height": 8, "blocked": sorted(set(CELLS) - set(cells)),
            "lines": [rng.sample(cells, length) for _ in range(4096)]}


@pytest.fixture(scope="module")
def files(tmp_path_factory):
    folder = tmp_path_factory.mktemp("bounds")
    build(folder / "5x5.sqlite", "connect4-5x5")
    build(folder / "rows.sqlite", "connect4-4x4", "--layout", "rows")
    for length in 7, 20:
        (folder / f"lines-{length}.json").write_text(json.dumps(many_lines(CELLS, length)))
    return folder


def processor_seconds(*words, **options):
    """Unlike the time on the clock, they do not grow when other tests share the cores."""
    return sum(map(float, run("time", "-f", "%U %S", *words, **options).stderr.split()[-2:]))


LONG_GGF = "(;GM[Othello]\n" + "B[b1]\n" * 150_000
SHORT = "--game", "connect4-7x7", "--threads", 1
MANY_LINES = "--game", "{}/lines-7.json"
BOOK = BUILD / "share/plybase/connect4-7x6.sqlite"
MEMORY, TIME = "--memory", "--time"
# By command: the bound, its words, its input and its exit status.
JOBS = {
    "show": [
        (MEMORY, HARD_GAME, "", 2), (TIME, SHORT, "", 2),
        (MEMORY, ["--game", "connect4", "--moves", MIDDLE_GAME, "--values", "all", "--time", 3], "", 2),
        (MEMORY, ["--game", "connect4-8x6", "--moves", 4453, "--threads", 128, "--time", 3], "", 2),
        (MEMORY, ["--game", "connect4", "--values", "none", "--playouts", 10 ** 6, "--threads", 1024], "", 0),
        (TIME, ["--game", "{}/lines-20.json", "--values", "none", "--playouts", 10 ** 8], "", 2),
        (TIME, [*MANY_LINES, "--values", "all"], "", 2), (TIME, MANY_LINES, "", 2)],
    "batch": [
        (MEMORY, ["--time", 3], HARD_LINES, 2), (TIME, SHORT, "444\n", 2), (TIME, [], LONG_GGF, 2),
        (TIME, [], "(;)" * 5000, 2), (TIME, [], '[Tag "x"]' * 100_000, 2)],
    "info": [(MEMORY, ["--db", "{}/5x5.sqlite"], "", 0), (TIME, ["--db", "{}/5x5.sqlite"], "", 0)],
    "search": [
        (MEMORY, ["--game", "connect4-6x5+misere", "--time", 4], "", 0),
        (MEMORY, ["--game", "connect4", "--moves", "4453", "--db", DEFAULT_DB], "", 0),
        (TIME, ["--game", "mnk-8x8-3"], "", 0), (TIME, MANY_LINES, "", 0),
        (TIME, ["--game", "mnk-8x8-5", "--algorithm", "minimax"], "", 0)],
    "tree": [
        (MEMORY, ["--game", "othello-8x8", "--count", "--depth", 12], "", 2),
        (MEMORY, ["--game", "connect4", "--depth", 5], "", 0),
        (MEMORY, ["--game", "connect4", "--depth", 5, "--json"], "", 2),
        (TIME, [*SHORT, "--depth", 3, "--backup", "random", "--playouts", 10 ** 6], "", 2),
        (TIME, ["--game", "othello-8x8", "--count", "--algorithm", "alphabeta", "--depth", 20], "", 2),
        (TIME, ["--game", "othello-8x8", "--count", "--depth", 12], "", 2)],
    "games": [(MEMORY, [], "", 0), (TIME, MANY_LINES, "", 0)],
    "play": [
        (MEMORY, ["--game", "connect4-7x7", "--opponent", "depth:18", "--moves", "44444433333355"],
         "1\nquit", 0),
        (TIME, ["--game", "othello-6x6", "--moves", "c2d2e4b2d1e5", "--opponent", "random"],
         "hint\nquit\n", 0),
        (TIME, [*MANY_LINES, "--opponent", "random"], "hint\nquit\n", 0),
        (TIME, [*SHORT, "--opponent", "depth:30"], "1\n", 2)],
    "match": [
        (MEMORY, ["--game", "connect4-5x5", "--first", "depth:22", "--second", "depth:20"], "", 0),
        (MEMORY, ["--first", "random", "--second", "random", "--games", 100_000, "--json"], "", 0),
        (TIME, [*SHORT, "--first", "random", "--second", "random", "--moves", "445566"], "", 0),
        (TIME, [*SHORT, "--first", "depth:30", "--second", "random"], "", 2),
        (TIME, [*SHORT, "--first", "playouts:1000000", "--second", "random"], "", 2)],
    "review": [
        (MEMORY, [*HARD_GAME, "--moves", "44"], "", 0), (TIME, [*SHORT, "--moves", "44"], "", 0),
        (TIME, [*MANY_LINES, "--moves", "a1"], "", 0)],
    "grade": [
        (MEMORY, ["--db", "{}/5x5.sqlite", "--player", "greedy", "--sample", 3000], "", 0),
        (MEMORY, ["--db", "{}/rows.sqlite", "--player", "random"], "", 2),
        (MEMORY, ["--game", "othello", "--player", "random", "--sample", 3000], "", 0),
        (TIME, [*SHORT, "--player", "random", "--sample", 5], "", 2),
        (TIME, ["--game", "connect4", "--player", "depth:30", "--sample", 50], "", 2)],
    "sample": [(MEMORY, [1, *HARD_GAME, "--pieces", 4], "", 2), (TIME, [1, *SHORT, "--pieces", 4], "", 2),
               (TIME, [1, *MANY_LINES, "--pieces", 63, "--values", "none"], "", 2)],
    "gtp": [
        (MEMORY, ["--game", "othello-6x6", "--time", 3], "play b c2\nplay w d2\ngenmove b\n", 0),
        (TIME, ["--game", "othello-4x4+misere", "--threads", 1], "genmove b\n", 0),
        (TIME, ["--player", "depth:30"], "genmove b\n", 0)],
    "export": [
        (MEMORY, ["--db", "{}/rows.sqlite", "--table", "moves", "-o", "out.csv"], "", 0),
        (MEMORY, ["--game", "connect4", "-o", "out.csv"], "", 2),
        (TIME, ["--game", "connect4-5x4", "-o", "out.csv"], "", 2)],
    "verify": [(MEMORY, ["--db", "{}/rows.sqlite"], "", 0), (MEMORY, ["--db", BOOK, "--sample", 4], "", 0),
               # Its threads take their whole table at once, which a virtual machine may page in slowly.
               (TIME, ["--db", BOOK, "--sample", "all", "--memory", "100M"], "", 2)]}


@pytest.mark.parametrize("command, bound, words, stdin, status",
                         [(command, *job) for command, jobs in JOBS.items() for job in jobs],
                         ids=lambda item: str(item)[:40])
def test_a_command_keeps_its_bound(command, bound, words, stdin, status, files):
    words = PLYBASE, command, *(str(word).format(files) for word in words), bound
    if bound == MEMORY:
        assert peak_memory(*words, f"{MEGABYTES}M", stdin=stdin, status=status) < MEGABYTES << 20
    else:
        # Reading so many lines counts too.
        seconds = 0.3 if any("/lines-" in str(word) for word in words) else 0.01
        assert processor_seconds(*words, seconds, stdin=stdin, status=status) < 1.5


def test_the_table_has_both_bounds_for_every_command():
    """The server never ends, so it has tests of its own."""
    commands = re.findall(r"^  ([a-z]+)  ", run(PLYBASE, "--help").stdout, re.M)
    assert {command: {job[0] for job in jobs} for command, jobs in JOBS.items()} == {
        command: {MEMORY, TIME} for command in commands if command != "serve"}


def test_a_bound_changes_no_answer():
    words = "--game", "mnk-4x4-4", "--moves", "a1 b2", "--memory"
    answer = ask(*words, "100M")
    assert answer["random_win"] is not None and answer == ask(*words, "2G")


def test_no_position_goes_without_a_limit():
    """With 20 empty cells, and with a player that solves nothing. They share the minute."""
    Path("late.json").write_text(json.dumps(many_lines(CELLS[:20], 9)))
    jobs = [["--game", "late.json", "--values", "all"], ["search", *SHORT, "--depth", 40],
            ["match", *SHORT, "--first", "depth:40", "--second", "random"]]
    processes = [subprocess.Popen([PLYBASE, *map(str, words)], stdout=subprocess.PIPE, stderr=subprocess.PIPE,
                                  text=True) for words in jobs]
    deadline = time.monotonic() + 600
    # The limit goes by the clock, so they can spend most of their minute paused.
    while any(process.poll() is None for process in processes) and time.monotonic() < deadline:
        for how, seconds in (signal.SIGSTOP, 0.95), (signal.SIGCONT, 0.05):
            for process in processes:
                process.send_signal(how)
            time.sleep(seconds)
    for process in processes:
        process.kill()
        output, errors = process.communicate()
        assert (process.returncode, output, errors.count("plybase:")) == (2, "", 1)
        assert "within 60 s" in errors


def test_a_pause_does_not_make_a_position_hopeless():
    words = "--game", "othello-16x4", "0000222222222000000002222222000000000111112200000000111111112000", "1"
    with subprocess.Popen([PLYBASE, *words, "--values", "score", "--json"],
                          stdout=subprocess.PIPE) as process:
        while process.poll() is None:
            process.send_signal(signal.SIGSTOP)
            time.sleep(0.1)
            process.send_signal(signal.SIGCONT)
            time.sleep(0.02)
        assert json.load(process.stdout)["score"] == 64


def test_the_last_cells_are_as_quick_as_the_first():
    answers = []
    for blocked in CELLS[14:], CELLS[:-14]:
        rules = {"name": "corner", "width": 8, "height": 8, "k": 4, "blocked": blocked}
        answers.append(ask("--game", json.dumps(rules), "--no-moves"))
    assert not reference.differences(answers[1], [answers[0][name] for name in reference.VALUE_NAMES])


def test_the_least_bound_holds_too(files):
    assert peak_memory(PLYBASE, "grade", "--db", files / "5x5.sqlite", "--player", "greedy", "--sample", 3000,
                       "--memory", "20M") < 20 << 20


@pytest.mark.parametrize("solves", [1, 3])
def test_the_server_keeps_its_memory(solves):
    with serving("--memory", "80M", "--solves", solves, "--time", 3) as server:
        with ThreadPoolExecutor(solves) as clients:
            paths = [f"/api/position?game={game}&moves={moves}" for game, moves in HARD]
            assert [status for status, _ in clients.map(server.request, paths)] == [422] * 3
        assert server.peak_memory() < 80 << 20


def test_the_server_keeps_its_memory_in_long_batches():
    def lines_of_batch(_):
        connection = server.send("/api/batch?game=mnk-8x8-5&values=none", ("0" * 64 + "\n") * 10_000)
        return sum(b'"moves":[' in line for line in connection.getresponse())

    with serving("--memory", "40M", "--time", 600) as server, ThreadPoolExecutor(6) as clients:
        assert list(clients.map(lines_of_batch, range(6))) == [10_000] * 6
        assert server.peak_memory() < 40 << 20


def test_the_server_refuses_bodies_past_its_memory():
    with serving("--memory", "20M") as server:
        waiting = [server.send("/api/batch", b"", Content_Length=1_000_000) for _ in range(3)]
        assert "no memory" in server.json("/api/batch", "0" * 1_000_000, status=503)["error"]
        assert server.json("/api/position")["score"] == 0 and waiting


@pytest.mark.parametrize("threads", [1, 3])
def test_the_library_keeps_its_memory_over_games_handles_and_threads(threads):
    done = python(f"""
import concurrent.futures, re
def peak():
    return int(re.search(r"VmHWM:\\s*(\\d+)", open("/proc/self/status").read())[1]) << 10
def solve(db, game, moves):
    try:
        db.lookup(game=game, moves=moves, time=3)
    except plybase.LimitError:
        pass
before, handles = peak(), [plybase.open(memory="80M") for _ in range(3)]
with concurrent.futures.ThreadPoolExecutor({threads}) as pool:
    list(pool.map(solve, handles, *zip(*{HARD})))
print(peak() - before)""")
    assert 8 << 20 < int(done.stdout) < 80 << 20


def test_a_book_keeps_its_memory():
    job = "connect4-5x5", "--book", 13
    assert peak_memory(BUILDER, "-q", *job, "--memory", "40M") < 40 << 20
    assert digests("plybase.sqlite") == digests(build("ample.sqlite", *job))
    assert ask("--no-moves")["distance"] == 25


@pytest.mark.parametrize("placements, cause", [(30, "20,000,000 moves"), (12, "--memory")])
def test_a_book_that_is_too_large_is_refused_within_the_bound(placements, cause):
    job = "connect4", "-q", "--book", placements, "--memory", "100M"
    assert cause in refusal(*job, program=BUILDER)
    assert peak_memory(BUILDER, *job, status=2) < 100 << 20


def test_the_server_keeps_its_time_while_it_reads():
    with serving("--time", 2) as server:
        assert "does not end" in server.json("/api/batch", LONG_GGF)["error"]


def test_an_enumeration_ends_when_its_time_does():
    done = python(f"""
import time
db = plybase.open()
board, _ = plybase.Game("connect4").read(moves="{MIDDLE_GAME[:12]}")
start = time.process_time()
try:
    db.lookup_many("connect4", [board], values="all", time=8)
except plybase.LimitError:
    print(time.process_time() - start)""")
    assert float(done.stdout) < 8.5


@pytest.fixture
def locked(copy_of_default):
    writer = sqlite3.connect(copy_of_default, isolation_level=None)
    yield lambda: writer.execute("BEGIN EXCLUSIVE") and copy_of_default
    writer.close()


@pytest.mark.parametrize("command", ["show", "batch", "info", "search", "play", "gtp", "serve", "export",
                                     "verify"])
def test_a_wait_for_a_lock_ends_with_the_time(command, locked):
    start = time.monotonic()
    assert "locked" in refusal(command, "--db", locked(), "--time", 0.2, status=1)
    assert time.monotonic() - start < 30


def stopped(script, how, meanwhile=lambda: None):
    """The last line of a script that gets a signal once it has said that it is ready."""
    script = ("import plybase, signal, sys\n"
              "def stop(*_):\n    raise TimeoutError('mine')\n"
              "signal.signal(signal.SIGINT, signal.default_int_handler)\n"
              "signal.signal(signal.SIGALRM, stop)\nsignal.signal(signal.SIGTERM, stop)\n" + script)
    with subprocess.Popen([sys.executable, "-c", script], stdin=subprocess.PIPE, stdout=subprocess.PIPE,
                          stderr=subprocess.PIPE, text=True) as process:
        try:
            process.stdout.readline()
            meanwhile()
            process.stdin.close()
            time.sleep(1)
            process.send_signal(how)
            process.wait(20)
        finally:
            process.kill()
        errors = process.stderr.read()
    assert "ignored" not in errors
    return errors.splitlines()[-1]


READY = "print(flush=True); sys.stdin.read()\n"


@pytest.mark.parametrize("how, last_line", [
    (signal.SIGINT, "KeyboardInterrupt"), (signal.SIGALRM, "TimeoutError: mine"),
    (signal.SIGTERM, "TimeoutError: mine")])
@pytest.mark.parametrize("call", [
    "grade('connect4', 'depth:30', sample=3)", "grade('connect4', 'playouts:1000000', sample=99)",
    "lookup(game='connect4-7x7', time=600)",
    "grade('tictactoe', lambda _, __, legal: legal / legal.sum(1, keepdims=True), sample=10**8)"])
def test_a_signals_exception_comes_out_of_python_at_once(call, how, last_line):
    assert stopped(f"db = plybase.open()\n{READY}db.{call}", how) == last_line


@pytest.mark.parametrize("call", ["db.lookup()", "db.info()", "plybase.open(db.path)"])
def test_ctrl_c_ends_pythons_wait_for_a_lock(call, copy_of_default, locked):
    script = f"db = plybase.open({str(copy_of_default)!r})\n{READY}{call}"
    assert stopped(script, signal.SIGINT, meanwhile=locked) == "KeyboardInterrupt"


def test_a_forked_child_closes_no_inherited_connection(copy_of_default):
    done = python(f"""
import json, os
db = plybase.open({str(copy_of_default)!r})
if os.fork() == 0:
    before = len(os.listdir("/proc/self/fd"))
    db.close()
    print(json.dumps([before, len(os.listdir("/proc/self/fd"))]), flush=True)
    os._exit(0)
os.wait()""")
    before, after = json.loads(done.stdout)
    assert before == after

"""Every command and binding that takes --memory or --time keeps it, and a stop comes at once.

Each job would take many times its bound, so the margins are wide.
"""

import json
import re
import signal
import sqlite3
import subprocess
import sys
import time
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

import pytest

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


def python(script):
    return subprocess.run([sys.executable, "-c", "import plybase\n" + script], capture_output=True, text=True,
                          timeout=600)


@pytest.fixture(scope="module")
def files(tmp_path_factory):
    folder = tmp_path_factory.mktemp("bounds")
    build(folder / "5x5.sqlite", "connect4-5x5")
    build(folder / "rows.sqlite", "connect4-4x4", "--layout", "rows")
    return folder


# By command: its words, its input and its exit status.
MEMORY_JOBS = [
    ("show", HARD_GAME, "", 2),
    ("show", ["--game", "connect4", "--moves", MIDDLE_GAME, "--values", "all", "--time", 3], "", 2),
    ("batch", ["--time", 3], HARD_LINES, 2),
    ("search", ["--game", "connect4-6x5+misere", "--time", 4], "", 0),
    ("search", ["--game", "connect4", "--moves", "4453", "--db", DEFAULT_DB], "", 0),
    ("play", ["--game", "connect4-7x7", "--opponent", "depth:18", "--moves", "44444433333355"], "1\nquit", 0),
    ("match", ["--game", "connect4-5x5", "--first", "depth:22", "--second", "depth:20"], "", 0),
    ("review", [*HARD_GAME, "--moves", "44"], "", 0),
    ("gtp", ["--game", "othello-6x6", "--time", 3], "play b c2\nplay w d2\ngenmove b\n", 0),
    ("grade", ["--db", "{}/5x5.sqlite", "--player", "greedy", "--sample", 3000], "", 0),
    ("grade", ["--db", "{}/rows.sqlite", "--player", "random"], "", 2),
    ("sample", [1, *HARD_GAME, "--pieces", 4], "", 2),
    ("verify", ["--db", "{}/rows.sqlite"], "", 0),
    ("verify", ["--db", BUILD / "share/plybase/connect4-7x6.sqlite", "--sample", 4], "", 0)]


@pytest.mark.parametrize("command, words, stdin, status", MEMORY_JOBS)
def test_a_command_keeps_its_memory(command, words, stdin, status, files):
    words = [str(word).format(files) for word in words]
    assert peak_memory(PLYBASE, command, *words, "--memory", f"{MEGABYTES}M", stdin=stdin,
                       status=status) < MEGABYTES << 20


def test_the_least_bound_holds_too(files):
    assert peak_memory(PLYBASE, "grade", "--db", files / "5x5.sqlite", "--player", "greedy", "--sample", 3000,
                       "--memory", "20M") < 20 << 20


@pytest.mark.parametrize("solves", [1, 3])
def test_the_server_keeps_its_memory(solves):
    with serving("--memory", "80M", "--solves", solves, "--time", 3) as server:
        with ThreadPoolExecutor(solves) as clients:
            paths = [f"/api/position?game={game}&moves={moves}" for game, moves in HARD]
            assert [status for status, _ in clients.map(server.request, paths)] == [422] * 3
        peak = re.search(r"VmHWM:\s*(\d+)", Path(f"/proc/{server.process.pid}/status").read_text())[1]
    assert int(peak) << 10 < 80 << 20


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


def processor_seconds(*words, **options):
    """Unlike the time on the clock, they do not grow when other tests share the cores."""
    return sum(map(float, run("time", "-f", "%U %S", *words, **options).stderr.split()[-2:]))


LONG_GGF = "(;GM[Othello]\n" + "B[b1]\n" * 150_000
SHORT = "--game", "connect4-7x7", "--threads", 1
TIME_JOBS = [
    ("show", SHORT, "", 2), ("batch", SHORT, "444\n", 2), ("batch", [], LONG_GGF, 2),
    ("batch", [], "(;)" * 5000, 2), ("batch", [], '[Tag "x"]' * 100_000, 2),
    ("search", ["--game", "mnk-8x8-3"], "", 0),
    ("search", ["--game", "mnk-8x8-5", "--algorithm", "minimax"], "", 0),
    ("review", [*SHORT, "--moves", "44"], "", 0),
    ("play", ["--game", "othello-6x6", "--moves", "c2d2e4b2d1e5", "--opponent", "random"], "hint\nquit\n", 0),
    ("match", [*SHORT, "--first", "random", "--second", "random", "--moves", "445566"], "", 0),
    ("gtp", ["--game", "othello-4x4+misere", "--threads", 1], "genmove b\n", 0),
    ("sample", [1, *SHORT, "--pieces", 4], "", 2),
    ("tree", [*SHORT, "--depth", 3, "--backup", "random", "--playouts", 10 ** 6], "", 2),
    ("grade", [*SHORT, "--player", "random", "--sample", 5], "", 2)]


@pytest.mark.parametrize("command, words, stdin, status", TIME_JOBS, ids=lambda item: str(item)[:30])
def test_a_command_keeps_its_time(command, words, stdin, status):
    assert processor_seconds(PLYBASE, command, *words, "--time", 0.01, stdin=stdin, status=status) < 1.5


def test_the_tables_have_every_command_that_takes_a_bound():
    commands = re.findall(r"^  ([a-z]+)  ", run(PLYBASE, "--help").stdout, re.M)
    for option, jobs in ("--memory", MEMORY_JOBS), ("--time", TIME_JOBS):
        takers = {name for name in commands if f"  {option} " in run(PLYBASE, name, "--help").stdout}
        assert takers == {job[0] for job in jobs} | {"serve"}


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


@pytest.mark.parametrize("command", ["show", "batch", "search", "play", "gtp", "serve"])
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

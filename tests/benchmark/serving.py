"""`plybase serve` under load from wrk and with a batch, over loopback."""

from __future__ import annotations

import re
import sqlite3
import subprocess
import time
from collections.abc import Iterator
from contextlib import closing, contextmanager
from pathlib import Path
from urllib.request import urlopen

from measure import measure, report

SCRIPT = """paths = {%s}
request = function() return wrk.format("GET", paths[math.random(#paths)]) end
"""


@contextmanager
def serving(program: Path, *words: str | Path) -> Iterator[tuple[str, int]]:
    """The server's address and its process."""
    with subprocess.Popen([program, "serve", "--port", "0", *words], stdout=subprocess.PIPE,
                          text=True) as server:
        try:
            assert server.stdout
            yield re.findall(r"http://\S+", server.stdout.readline())[0], server.pid
        finally:
            server.kill()


def batches(program: Path, file: Path, lines: Path) -> None:
    """Each is the median of three runs, in turn. A new server has nothing cached."""
    def over_http() -> float:
        start = time.perf_counter()
        with serving(program, "--db", file) as (url, _):
            assert urlopen(url + "api/batch", lines.read_bytes()).read().count(b"best_line") == 10_000
            return time.perf_counter() - start

    runs = [(over_http(), measure([program, "batch", lines, "--db", file]).seconds) for _ in range(3)]
    served, direct = (sorted(seconds)[1] for seconds in zip(*runs))
    report(f"`POST /api/batch` of 10,000 positions of a packed `{file.stem}`",
           f"{served:.2f} s against {direct:.2f} s for `batch`", "at most 1.2 times", served < 1.2 * direct)


def stored_lookups(program: Path, folder: Path) -> None:
    with closing(sqlite3.connect(program.parents[1] / "share/plybase/plybase.sqlite")) as db:
        rows = db.execute("SELECT board, to_move FROM positions").fetchall()
    (folder / "paths.lua").write_text(
        SCRIPT % ",".join(f'"/api/position?board={board}&to_move={side}"' for board, side in rows[::2]))
    rates, sizes = [], []
    with serving(program) as (url, process):
        for _ in range(3):
            text = subprocess.check_output(["wrk", "-t1", "-c8", "-d5s", "-s", folder / "paths.lua", url],
                                           text=True)
            assert "Non-2xx" not in text and "Socket errors" not in text
            rates.append(float(re.findall(r"Requests/sec: *([\d.]+)", text)[0]))
            status = Path(f"/proc/{process}/status").read_text()
            sizes.append(int(re.findall(r"VmHWM:\s*(\d+)", status)[0]) * 1024 / 1e6)
    report("`serve` under `wrk`, 8 connections, stored positions",
           f"{sorted(rates)[1]:,.0f} a second; {', '.join(f'{size:.0f}' for size in sizes)} MB after 5, 10 "
           "and 15 s", "constant memory", sizes[-1] < 1.1 * sizes[1])

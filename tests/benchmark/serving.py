"""`plybase serve` under load from wrk, over loopback."""

from __future__ import annotations

import re
import sqlite3
import subprocess
from contextlib import closing
from pathlib import Path

from measure import report

SCRIPT = """paths = {%s}
request = function() return wrk.format("GET", paths[math.random(#paths)]) end
"""


def stored_lookups(program: Path, folder: Path) -> None:
    with closing(sqlite3.connect(program.parents[1] / "share/plybase/plybase.sqlite")) as db:
        rows = db.execute("SELECT board, to_move FROM positions").fetchall()
    (folder / "paths.lua").write_text(
        SCRIPT % ",".join(f'"/api/position?board={board}&to_move={side}"' for board, side in rows[::2]))
    with subprocess.Popen([program, "serve", "--port", "0"], stdout=subprocess.PIPE, text=True) as server:
        try:
            assert server.stdout
            url, = re.findall(r"http://\S+", server.stdout.readline())
            rates, sizes = [], []
            for _ in range(3):
                text = subprocess.check_output(["wrk", "-t1", "-c8", "-d5s", "-s", folder / "paths.lua", url],
                                               text=True)
                assert "Non-2xx" not in text and "Socket errors" not in text
                rates.append(float(re.findall(r"Requests/sec: *([\d.]+)", text)[0]))
                status = Path(f"/proc/{server.pid}/status").read_text()
                sizes.append(int(re.findall(r"VmHWM:\s*(\d+)", status)[0]) * 1024 / 1e6)
        finally:
            server.kill()
    report("`serve` under `wrk`, 8 connections, stored positions",
           f"{sorted(rates)[1]:,.0f} a second; {', '.join(f'{size:.0f}' for size in sizes)} MB after 5, 10 "
           "and 15 s", "constant memory", sizes[-1] < 1.1 * sizes[1])

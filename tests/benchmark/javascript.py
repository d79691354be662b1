"""The JavaScript package, as scripts/build-npm has left it."""

from __future__ import annotations

import gzip
import json
import statistics
import subprocess
from pathlib import Path

from measure import measure, report
from solvers import lines_of, random_positions

ROOT = Path(__file__).resolve().parents[2]
PACKAGE = ROOT / "build-npm/package"
SCRIPT = """
import { readFileSync } from "node:fs";
const [, folder, game, file] = process.argv;
const db = await (await import(`${folder}/node.js`)).open();
for (const board of readFileSync(file, "utf8").split("\\n")) {
  console.log(JSON.stringify(await db.lookup({ game, board })));
}
"""


def lookups(program: Path, folder: Path) -> None:
    file = folder / "positions"
    for game, placements, count, target in (("connect4", range(21), 100, 2.5),
                                            ("othello-6x6", range(11, 20), 20, None)):
        file.write_text("\n".join(lines_of(game, list(random_positions(game, placements, count)))))
        native = measure([program, "batch", file, "--game", game, "--threads", "1"], keep_output=True)
        node = measure(["node", "--input-type=module", "-e", SCRIPT, PACKAGE, game, file], keep_output=True)
        for ours, theirs in zip(node.output.splitlines(), native.output.splitlines(), strict=True):
            assert json.loads(ours).items() <= json.loads(theirs).items()
        ratio = node.seconds / native.seconds
        report(f"{count} full lookups of `{game}` in Node.js, against one native thread",
               f"{node.seconds:.1f} s against {native.seconds:.1f} s: {ratio:.2f} times, "
               f"in {node.peak_bytes / 1e6:.0f} MB", f"at most {target} times" if target else "",
               ratio <= (target or ratio))


def download(folder: Path) -> None:
    """The whole explorer, less the other games."""
    subprocess.run(["node", ROOT / "web/explorer/tools/write-site.js", folder / "site"], check=True,
                   stdout=subprocess.DEVNULL)
    size = sum(len(gzip.compress(file.read_bytes(), 6)) for file in (folder / "site").rglob("*")
               if file.suffix in (".html", ".css", ".js", ".svg", ".wasm") or "connect4" in file.name)
    report("What the explorer downloads for Connect Four, gzipped", f"{size / 1e6:.2f} MB", "at most 1.65 MB",
           size <= 1.65e6)


def clicks(program: Path) -> None:
    script = ROOT / "web/explorer/test/click-time.js"
    for host, times in json.loads(subprocess.check_output(["node", script, program])).items():
        report(f"From a click on a stored position to its values in Chromium, {host}",
               f"{statistics.median(times):.0f} ms, and at most {max(times):.0f} ms", "at most 100 ms",
               max(times) <= 100)

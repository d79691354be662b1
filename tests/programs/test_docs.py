"""The docs' examples run as printed, and the docs name every option."""

import os
import re
import subprocess

import pytest

from programs import BUILD, BUILDER, DEFAULT_DB, PLYBASE, PROGRESS, ROOT, run, without_sanitizers

PAGES = [ROOT / "README.md", ROOT / "CHANGELOG.md", ROOT / "data/README.md",
         *sorted((ROOT / "docs").glob("*.md"))]


def examples(page):
    """Each command of a `console` block, with the output that follows it."""
    for block in re.findall(r"^```console\n(.*?)^```", page.read_text(), re.M | re.S):
        yield from re.findall(r"^\$ ((?:.*\\\n)*.*)\n((?:(?!\$ ).*\n)*)", block, re.M)


@without_sanitizers
@pytest.mark.parametrize("page", [p for p in PAGES if list(examples(p))], ids=lambda page: page.name)
def test_examples(page):
    os.mkdir("data")
    for name, target in [("examples", ROOT / "examples"), ("scripts", ROOT / "scripts"),
                         ("build", BUILD), ("data/plybase.sqlite", DEFAULT_DB),
                         ("data/plybase.sqlite.zst", ROOT / "data/plybase.sqlite.zst")]:
        os.symlink(target, name)
    environment = {**os.environ, "PATH": f"{BUILD / 'bin'}:{os.environ['PATH']}"}
    for command, expected in examples(page):
        done = subprocess.run(["bash", "-o", "pipefail", "-c", command], stdout=subprocess.PIPE,
                              text=True, stderr=subprocess.STDOUT, env=environment)
        printed = done.stdout
        # An example fails exactly if the page shows its error.
        shows_error = expected.startswith(("plybase: ", "plybase-build: "))
        assert (done.returncode != 0) == shows_error, f"$ {command}\n{printed}"
        # Progress comes and goes with the machine's speed, and "..." stands for anything.
        printed = PROGRESS.sub("", printed)
        printed, expected = (re.sub(r" +$", "", text, flags=re.M) for text in (printed, expected))
        pattern = ".*".join(re.escape(part) for part in expected.split("..."))
        assert re.fullmatch(pattern, printed, re.S), f"$ {command}\n{printed}"


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
def test_links(page):
    prose = re.sub(r"^```.*?^```", "", page.read_text(), flags=re.M | re.S)
    targets = re.findall(r'(?:\]\(|src=")(?!http|#)([^)#"]+)', prose)
    assert [target for target in targets if not (page.parent / target).exists()] == []


def test_every_option_is_documented():
    commands = re.findall(r"^  ([a-z]+)  ", run(PLYBASE, "--help").stdout, re.M)
    assert len(commands) == 15
    manual = (ROOT / "docs/command-line.md").read_text()
    for words in [BUILDER], *([PLYBASE, command] for command in commands):
        for option in re.findall(r"^  (?:-. \[ )?(--[a-z-]+)", run(*words, "--help").stdout, re.M):
            assert re.search(f"{option}(?![a-z-])", manual), option

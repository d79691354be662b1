"""Running the built programs."""

import json
import os
import re
import resource
import subprocess
from pathlib import Path

import pytest

ROOT = Path(__file__).resolve().parents[2]
BUILD = Path(os.environ.get("PLYBASE_BUILD_DIR", ROOT / "build"))
PLYBASE, BUILDER = BUILD / "bin/plybase", BUILD / "bin/plybase-build"
DEFAULT_DB = BUILD / "share/plybase/plybase.sqlite"

IS_SANITIZED = "-fsanitize=" in (BUILD / "CMakeCache.txt").read_text()
without_sanitizers = pytest.mark.skipif(IS_SANITIZED, reason="needs an ordinary build")
# It runs the same code as shorter tests do. .ci/run runs it once, without the sanitizers.
lengthy = pytest.mark.lengthy

# Before a command, this makes permissions hold for root as they do for anyone.
AS_ORDINARY_USER = ["setpriv", "--bounding-set=-all", "--inh-caps=-all"] if os.geteuid() == 0 else []

# The meter's two forms: with a percentage and a rate, or with dots at the end.
PROGRESS = re.compile(r"^(.*\d%, .*/s.*|.*\.\.\.)\n", re.M)


def lengthy_case(*values):
    return pytest.param(*values, marks=lengthy)


def run(*words, stdin=b"", status=0, **options):
    """Runs a program and checks its exit status. The output comes back as text, less the lines of
    progress, which come and go with the machine's speed."""
    done = subprocess.run([str(word) for word in words], capture_output=True, timeout=600,
                          input=stdin.encode() if isinstance(stdin, str) else stdin, **options)
    done.stdout, done.stderr = done.stdout.decode(), done.stderr.decode()
    if not {"-q", "--quiet"} & set(done.args):
        done.stderr = PROGRESS.sub("", done.stderr)
    assert done.returncode == status, done.stderr
    return done


def plybase(*words, **options):
    return run(PLYBASE, *words, **options).stdout


def ask(*words, **options):
    return json.loads(plybase(*words, "--json", **options))


def batch(lines, *words, **options):
    answers = plybase("batch", *words, stdin=lines, **options)
    return [json.loads(line) for line in answers.splitlines()]


def build(output, *words, **options):
    run(BUILDER, "--quiet", "-o", output, *words, **options)
    return output


def refusal(*words, status=2, program=PLYBASE, **options):
    """The one line with which a command fails, having printed no result."""
    done = run(program, *words, status=status, **options)
    assert done.stdout == "" and done.stderr.count("\n") == 1, done.stderr
    return done.stderr


def sql(database, *statements):
    """Rows from the stock shell."""
    return json.loads(run("sqlite3", "-json", database, *statements).stdout or "[]")


def digests(database):
    return {game["game"]: game["digest"] for game in ask("info", "--db", database)["games"]}


def limit(kind, value):
    """For `preexec_fn`."""
    return lambda: resource.setrlimit(kind, (value, value))


def peak_memory(*words, **options):
    return int(run("time", "-f", "%M", *words, **options).stderr.split()[-1]) * 1024

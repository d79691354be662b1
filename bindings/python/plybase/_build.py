"""Solving games into a file, by the program that comes with the package."""

from __future__ import annotations

import os
import subprocess
import tempfile
from pathlib import Path
from typing import Literal

from ._call import StatusLine
from ._errors import FileError, InputError
from ._game import Game, GameName, game_text
from ._native import NATIVE


def build(*games: GameName, output: str | os.PathLike[str] = "plybase.sqlite",
          layout: Literal["rows", "packed"] | None = None, values: Literal["all", "minimax"] | None = None,
          horizon: int | None = None, book: int | None = None, threads: int | None = None,
          memory: int | str | None = None, scratch: str | os.PathLike[str] | None = None,
          device: Literal["cpu", "gpu"] | None = None) -> Path:
    """Solves each game into ``output``, as ``plybase-build`` does, and returns that path.

    An existing Plybase file keeps all else that it holds. After Ctrl-C, the same call goes on from its
    checkpoints.
    """
    options = {"output": os.fspath(output), "layout": layout, "values": values, "horizon": horizon,
               "book": book, "threads": threads, "memory": memory, "device": device,
               "scratch": None if scratch is None else os.fspath(scratch)}
    words = [f"--{name}={value}" for name, value in options.items() if value is not None]
    # Rules may be too long for a command line.
    with tempfile.TemporaryDirectory() as folder:
        for number, game in enumerate(map(Game, games)):
            word = game.name
            if game.rules:
                word = os.path.join(folder, f"{number}.json")
                Path(word).write_text(game_text(game))
            words.append(word)
        _run_builder(words)
    return Path(output)


def _run_builder(words: list[str]) -> None:
    status, line = StatusLine(), ""
    with subprocess.Popen([NATIVE / "bin/plybase-build", *words], stdin=subprocess.DEVNULL,
                          stderr=subprocess.PIPE, text=True, errors="replace") as builder:
        try:
            for line in builder.stderr or []:
                status.show(line.strip())
        except BaseException:
            builder.terminate()
            raise
        finally:
            status.erase()
    if builder.returncode < 0:
        raise FileError(f"the builder was ended by signal {-builder.returncode}; the same call goes on")
    if builder.returncode != 0:
        kind = InputError if builder.returncode == 2 else FileError
        raise kind(line.strip().removeprefix("plybase-build: "))

"""Solving games into a file, by the program that comes with the package."""

from __future__ import annotations

import contextlib
import os
import subprocess
import tempfile
import threading
from collections.abc import Iterable
from pathlib import Path
from typing import Literal, Union, cast

from ._call import StatusLine
from ._errors import FileError, InputError, LimitError
from ._game import Game, GameName, game_text
from ._native import NATIVE
from ._own_game import CheckedGame, OwnGame, is_own_game
from ._walk import Walk

AnyGame = Union[GameName, OwnGame]

_PIPE_BYTES = 1 << 16


def build(*games: AnyGame, output: str | os.PathLike[str] = "plybase.sqlite",
          layout: Literal["rows", "packed"] | None = None, values: Literal["all", "minimax"] | None = None,
          horizon: int | None = None, book: int | None = None, threads: int | None = None,
          memory: int | str | None = None, scratch: str | os.PathLike[str] | None = None,
          device: Literal["cpu", "gpu"] | None = None) -> Path:
    """Solves each game into ``output``, as ``plybase-build`` does, and returns that path.

    A game is a name, a rules file or its dict, a graph file, or an :class:`OwnGame`. An existing Plybase
    file keeps all else that it holds. After Ctrl-C, the same call goes on from the checkpoints of an m,n,k
    game, Connect Four or Othello.
    """
    options = {"output": os.fspath(output), "layout": layout, "values": values, "horizon": horizon,
               "book": book, "threads": threads, "memory": memory, "device": device,
               "scratch": None if scratch is None else os.fspath(scratch)}
    words = [f"--{name}={value}" for name, value in options.items() if value is not None]
    own_games = [CheckedGame(cast(OwnGame, game)) for game in games if is_own_game(game)]
    # Rules may be too long for a command line.
    with tempfile.TemporaryDirectory() as folder:
        others = [_word_for(cast(GameName, game), Path(folder, f"{number}.json"))
                  for number, game in enumerate(games) if not is_own_game(game)]
        if others or not own_games:
            run_builder(words + others)
    for game in own_games:
        run_builder([*words, "-"], Walk(game))
    return Path(output)


def _word_for(game: GameName, rules_file: Path) -> str:
    if game_text(game).endswith((".jsonl", ".JSONL", ".ndjson")):
        return os.path.abspath(game_text(game))
    rules = Game(game)
    if not rules.rules:
        return rules.name
    rules_file.write_text(game_text(rules))
    return str(rules_file)


def run_builder(words: list[str], lines: Iterable[str] = ()) -> None:
    """It gets the lines on its standard input. If they raise, it is ended before it sees their end."""
    status, said = StatusLine(), [""]
    builder = subprocess.Popen(
        [NATIVE / "bin/plybase-build", *words],
        stdin=subprocess.PIPE,
        stderr=subprocess.PIPE,
        bufsize=_PIPE_BYTES,
        encoding="utf-8",
        errors="replace",
    )
    assert builder.stdin is not None

    def listen() -> None:
        for line in builder.stderr or []:
            said[0] = line.strip()
            status.show(said[0])

    listener = threading.Thread(target=listen)
    listener.start()
    try:
        for number, line in enumerate(lines):
            try:
                builder.stdin.write(line + "\n")
                # The builder checks the name at once, but waking it for each line would slow the walk.
                if number == 0:
                    builder.stdin.flush()
            except BrokenPipeError:
                break
        else:
            with contextlib.suppress(BrokenPipeError):
                builder.stdin.close()
        # The walk's states go while the builder works.
        del lines
        builder.wait()
    finally:
        builder.terminate()
        builder.wait()
        listener.join()
        with contextlib.suppress(BrokenPipeError), builder:
            status.erase()
    if builder.returncode < 0:
        raise FileError(f"the builder was ended by signal {-builder.returncode}; the same call goes on")
    if builder.returncode != 0:
        cause = said[0].removeprefix("plybase-build: ").removeprefix("standard input line 1: ")
        if "positions so far" in cause:
            raise LimitError(cause.replace("--memory", "memory="))
        raise (InputError if builder.returncode == 2 else FileError)(cause)

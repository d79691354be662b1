"""One long call into the library: its options, progress and notes, and Ctrl-C."""

from __future__ import annotations

import ctypes
import json
import shutil
import sys
import threading
import warnings
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from typing import Any

from ._errors import Note
from ._native import Handle, NoteCallback, ProgressCallback, c_text, check, library


class StatusLine:
    """A line on standard error that is written over, if that is a terminal."""

    def __init__(self) -> None:
        self._is_shown = False

    def show(self, text: str) -> None:
        if sys.stderr is not None and sys.stderr.isatty():
            self._is_shown = True
            width = shutil.get_terminal_size().columns - 1
            print(f"\r{text[:width]}\x1b[K", end="", file=sys.stderr, flush=True)

    def erase(self) -> None:
        if self._is_shown:
            print("\r\x1b[K", end="", file=sys.stderr, flush=True)
        self._is_shown = False


class Call:
    """No exception can pass through C, so one that a callback raises waits here until the call ends."""

    def __init__(self, command: str, /, **options: object) -> None:
        self._command = command.encode()
        self.options = Handle(library.plybase_options_new_for, library.plybase_options_free, self._command)
        for name, value in options.items():
            self.set(name, value)
        self._failure: BaseException | None = None
        self._notes: dict[bytes, None] = {}
        self._status = StatusLine()

    def set(self, name: str, value: object) -> None:
        if value is not None:
            check(library.plybase_options_set(self.options, c_text(name), c_text(value)))

    def guard(self, work: Callable[[], None]) -> int:
        """Runs a callback's work, and returns whether the library must stop."""
        try:
            if self._failure is None:
                work()
        except BaseException as failure:
            self._failure = failure
        return int(self._failure is not None)

    def run(self, function: Any, *arguments: Any) -> None:
        on_progress = ProgressCallback(lambda _, *report: self.guard(lambda: self._show(*report)))
        on_note = NoteCallback(lambda _, text: self._notes.setdefault(text))
        library.plybase_options_on_progress(self.options, on_progress, None)
        library.plybase_options_on_note(self.options, on_note, None)
        with self._signals_kept():
            status = function(*arguments)
        self._status.erase()
        if self._failure is not None:
            raise self._failure
        check(status)
        for note in self._notes:
            warnings.warn(note.decode(), Note, stacklevel=_depth_of_caller())

    def run_for_json(self, function: Any, *arguments: Any) -> list[Any]:
        """An object for each line."""
        text = ctypes.c_void_p()
        try:
            self.run(function, *arguments, self.options, ctypes.byref(text))
            return [json.loads(line) for line in ctypes.string_at(text).splitlines()]
        finally:
            library.plybase_free(text)

    def run_command(self, database: Handle | None) -> list[dict[str, Any]]:
        return self.run_for_json(library.plybase_command, database, self._command, None)

    def _show(self, stage: bytes, done: int, total: int) -> None:
        self._status.show(stage.decode() + (f" {done / total:.0%} of {total:,}" if total else ""))

    @contextmanager
    def _signals_kept(self) -> Iterator[None]:
        """A signal's handler may raise as a callback begins, before any `try`. ctypes then calls that
        exception unraisable, and the next callback stops the library."""
        if threading.current_thread() is not threading.main_thread():
            yield
            return
        usual = sys.unraisablehook

        def keep(unraisable: Any) -> None:
            is_ours = threading.current_thread() is threading.main_thread() and (
                "ctypes callback" in (unraisable.err_msg or ""))
            if not is_ours:
                usual(unraisable)
            elif self._failure is None:
                self._failure = unraisable.exc_value

        sys.unraisablehook = keep
        try:
            yield
        finally:
            sys.unraisablehook = usual


def _depth_of_caller() -> int:
    depth = 1
    while sys._getframe(depth).f_globals.get("__package__") == __package__:
        depth += 1
    return depth

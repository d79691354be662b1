"""The C library and the signatures of its functions, as in plybase.h."""

from __future__ import annotations

import contextlib
import ctypes
from ctypes import CFUNCTYPE, POINTER, c_char_p, c_int, c_size_t, c_uint64, c_void_p
from pathlib import Path
from typing import Any

from plybase_programs import native_folder

from ._errors import DamagedFileError, Error, FileError, InputError, LimitError

# Two copies of SQLite in one process break each other's locks. With Python's own loaded first, the
# library takes that one and not the wheel's.
with contextlib.suppress(ImportError):
    import sqlite3  # noqa: F401

NATIVE = Path(native_folder())
# ctypes releases the GIL for each call.
library = ctypes.CDLL(str(NATIVE / "lib/libplybase.so.1"))

ProgressCallback = CFUNCTYPE(c_int, c_void_p, c_char_p, c_uint64, c_uint64)
NoteCallback = CFUNCTYPE(None, c_void_p, c_char_p)
HistoryCallback = CFUNCTYPE(None, c_void_p, c_size_t, *[POINTER(ctypes.c_int32)] * 2)
AgentCallback = CFUNCTYPE(c_int, c_void_p, c_size_t, *[POINTER(ctypes.c_uint8)] * 3,
                          *[POINTER(ctypes.c_double)] * 2)
MoveAgentCallback = CFUNCTYPE(c_int, c_void_p, c_char_p, c_int, c_size_t, POINTER(c_char_p),
                              *[POINTER(ctypes.c_double)] * 2)

# p is a pointer, s a string, n a count and i an int. The first letter is the result, and v is none.
_TYPES: dict[str, Any] = {"p": c_void_p, "s": c_char_p, "n": c_size_t, "i": c_int, "v": None}
_SIGNATURES = {
    "version": "s", "message": "s", "free": "vp",
    "options_new_for": "isp", "options_free": "vp", "options_set": "ipss", "options_set_agent": "ipspp",
    "options_set_move_agent": "ipspp",
    "options_on_progress": "vppp", "options_on_note": "vppp", "options_on_history": "vppp",
    "game_new": "isp", "game_find": "ipspp", "game_rules": "sp",
    "game_free": "vp", "game_name": "sp", "game_width": "ip", "game_height": "ip",
    "game_actions": "ip", "game_read": "ipssppp", "game_legal": "ipnppp", "game_play": "ipnppppp",
    "game_result": "ipnppp", "game_move_name": "ippiip",
    "open_with": "ispp", "close": "vp", "command": "ipsspp",
    "lookup_many": "ippnpppp", "sample": "ippnppp", "grade_positions": "ippnpppppp",
    "estimate_many": "ippnppppp", "lookaheads": "innppp",
}
for _name, _signature in _SIGNATURES.items():
    _function = getattr(library, "plybase_" + _name)
    _function.restype, *_function.argtypes = (_TYPES[letter] for letter in _signature)

_ERRORS: dict[int, type[Exception]] = {
    1: InputError, 2: LimitError, 3: FileError, 4: DamagedFileError, 5: FileError}


def check(status: int) -> None:
    if status != 0:
        raise _ERRORS.get(status, Error)(library.plybase_message().decode())


def c_text(text: object) -> bytes | None:
    if text is None:
        return None
    if "\0" in str(text):
        raise InputError(f"{text!r} has a NUL in it")
    return str(text).encode(errors="surrogateescape")


def _run(function: Any, *arguments: Any) -> None:
    check(function(*arguments))


class Handle:
    """Owns what a C function makes. A call keeps a reference, so nothing is freed under it."""

    def __init__(self, make: Any, free: Any, *arguments: Any, run: Any = _run) -> None:
        self._free = free
        self._as_parameter_ = c_void_p()
        run(make, *arguments, ctypes.byref(self._as_parameter_))

    def __del__(self) -> None:
        self._free(self._as_parameter_)

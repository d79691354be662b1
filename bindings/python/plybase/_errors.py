"""The package's errors, and its one warning."""

from typing import Any


class Error(Exception):
    """The base of all errors that Plybase raises."""


class InputError(Error, ValueError):
    """A board, move, name, shape or option is wrong."""


class LimitError(InputError):
    """The request is too large, or was not solved in the time allowed."""

    #: From :meth:`Database.sample`: the table of the positions that it had found by then.
    found: Any = None


class FileError(Error, OSError):
    """A file or the system failed, or the file is not a Plybase database."""


class DamagedFileError(FileError):
    """A Plybase file was cut or altered."""


class Note(UserWarning):
    """Something was assumed about the input, and may be meant otherwise."""

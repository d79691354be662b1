"""A user's plain data as text, the same for equal values in every run."""

from __future__ import annotations

import dataclasses
import enum
import re
from collections import deque
from collections.abc import Mapping, Set
from typing import Any

from ._errors import InputError

# What repr() gives for tuples of whole numbers and simple strings is their text already.
_is_plain_repr = re.compile(r"[-0-9(), ]*(?:(?:None|True|False|'[^'\\]*')[-0-9(), ]*)*").fullmatch


class _Written(str):
    """Text that stands in a repr as it is."""

    def __repr__(self) -> str:
        return self


def plain_text(value: Any) -> str:
    """A string is its own text. Lists and arrays are written as the tuples that they equal."""
    if type(value) is tuple and _is_plain_repr(text := repr(value)):
        return text
    plain = _plain(value)
    return plain if type(plain) is str else repr(plain)


def plain_texts(values: list[Any]) -> list[str]:
    if set(map(type, values)) == {tuple} and _is_plain_repr("".join(texts := list(map(repr, values)))):
        return texts
    return list(map(plain_text, values))


def _plain(value: Any) -> Any:
    if type(value) in (int, str, bool, bytes) or value is None:
        return value
    if isinstance(value, (tuple, list, deque, range)):
        return tuple([item if type(item) is int else _plain(item) for item in value])
    if isinstance(value, enum.Enum):
        return _plain(value.value) if isinstance(value, (int, str)) else _Written(value.name)
    if isinstance(value, float):
        return int(value) if value.is_integer() else float(value)
    if hasattr(value, "tolist"):
        return _plain(value.tolist())
    if isinstance(value, bytearray):
        return bytes(value)
    if isinstance(value, Set):
        return _Written("{" + ", ".join(sorted(repr(_plain(item)) for item in value)) + "}")
    if isinstance(value, Mapping):
        items = sorted(f"{_plain(key)!r}: {_plain(item)!r}" for key, item in value.items())
        return _Written("{" + ", ".join(items) + "}")
    if dataclasses.is_dataclass(value):
        fields = (f"{one.name}={_plain(getattr(value, one.name))!r}" for one in dataclasses.fields(value))
        return _Written(f"{type(value).__name__}({', '.join(fields)})")
    raise InputError(f"a {type(value).__name__} is no plain data, so the game needs a method key(state) that "
                     "names each position as text")


def is_told_by_equality(value: Any) -> bool:
    """Whether it cannot change, and is equal only to what has the same content."""
    if isinstance(value, (tuple, frozenset)):
        return all(map(is_told_by_equality, value))
    if dataclasses.is_dataclass(value):
        options = getattr(value, "__dataclass_params__")
        return bool(options.frozen and options.eq) and all(
            one.compare and is_told_by_equality(getattr(value, one.name)) for one in dataclasses.fields(value)
        )
    return value is None or isinstance(value, (int, float, str, bytes, enum.Enum))

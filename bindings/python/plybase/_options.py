"""The types of each command's options. The library has the table that gives them their meaning."""

from __future__ import annotations

import os
from collections.abc import Sequence
from typing import Literal, TypedDict, Union

from ._arrays import Dialect

Detail = Literal["none", "score", "minimax", "all"]
Unsolved = Literal["error", "skip"]
Sampling = Literal["position", "stage", "play"]
#: A number, a pair of the least and the most, a ``range``, or text such as ``"10-14"``.
Span = Union[int, tuple[int, int], range, str]


class Common(TypedDict, total=False):
    dialect: Dialect | None
    count_from: Literal[0, 1] | None
    time: float | None
    threads: int | None
    memory: int | str | None


class Question(Common, total=False):
    moves: str | Sequence[str] | Sequence[int] | None


class LookupOptions(Question, total=False):
    first: Literal["x", "o"] | None
    values: Detail | None
    no_moves: bool
    no_line: bool
    playouts: int | None
    seed: int


class ReviewOptions(Question, total=False):
    columns: str | None
    values: Detail | None
    last: int | None


class MatchOptions(Question, total=False):
    columns: str | None
    missing_q: Literal["zero", "never"] | None
    games: int | None
    swap: bool
    seed: int


class SearchOptions(Question, total=False):
    depth: int | None
    algorithm: Literal["minimax", "alphabeta", "tuned"]
    weights: str | None


class TreeOptions(Question, total=False):
    first: Literal["x", "o"] | None
    depth: int | None
    algorithm: Literal["minimax", "alphabeta"] | None
    weights: str | None
    backup: Literal["minimax", "random"]
    trace: bool
    merge: bool
    count: bool
    view: Literal["first", "mover"]
    playouts: int | None
    seed: int


class GradeOptions(Common, total=False):
    to_move: int | str | None
    columns: str | None
    first: Literal["x", "o"] | None
    name: str | None
    missing_q: Literal["zero", "never"] | None
    illegal: Literal["error", "count"]
    sample: int | None
    sample_by: Sampling | None
    games: int | None
    search: int | None
    items: str | os.PathLike[str] | None
    group_by: str | None
    value_scale: Literal["outcome", "score"] | None
    unsolved: Unsolved
    playouts: int | None
    seed: int


class SampleFilters(TypedDict, total=False):
    pieces: Span | None
    distance: Span | None
    lookahead: Span | None
    winning_moves: Span | None
    legal_moves: Span | None
    result: Literal["win", "draw", "loss"] | None
    unique: bool
    distinct: bool

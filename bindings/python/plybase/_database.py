"""The commands, and lookups of arrays."""

from __future__ import annotations

import ctypes
import json
import os
import shutil
import tempfile
import weakref
from collections.abc import Mapping
from typing import TYPE_CHECKING, Any, Literal, cast

import numpy as np
from numpy.typing import ArrayLike

from . import _arrays
from ._agent import Player, Players
from ._answer import Answer, answer_of
from ._arrays import Dialect, Digits, Position
from ._build import AnyGame, build
from ._call import Call
from ._errors import InputError, LimitError
from ._game import Game, GameName, game_text
from ._native import Handle, c_text, library
from ._options import (Detail, GradeOptions, LookupOptions, MatchOptions, ReviewOptions, SampleFilters,
                       Sampling, SearchOptions, TreeOptions, Unsolved)
from ._own_game import CheckedGame, OwnGame, State, is_own_game, move_text
from ._reports import Grade, Reviews
from ._stored_graph import StoredGraph
from ._table import VALUE_NAMES, Table, rows_text, table_of_answers, with_lookahead

if TYPE_CHECKING:
    from typing_extensions import Unpack


class Database:
    """An open Plybase file, from :func:`open`.

    Many threads may use it at once, and it can be pickled or inherited by worker processes. Long calls
    release the GIL, show their progress on a terminal, and stop on Ctrl-C.

    Lookups share these options. ``values`` is how much to find out: ``"none"``, ``"score"``, ``"minimax"``
    (with ``distance``) or ``"all"``. ``time`` is the most seconds to spend on solving one position.
    ``playouts`` adds estimates of the random-play values from so many games, which ``seed`` decides.
    """

    def __init__(self, path: str | os.PathLike[str] | None = None, *, threads: int | None = None,
                 memory: int | str | None = None) -> None:
        self.path = None if path is None else os.path.abspath(path)
        self._effort: dict[str, Any] = {"threads": threads, "memory": memory}
        # By the name under which it was asked for. None stands for a game with cells.
        self._graphs: dict[str | None, StoredGraph | None] = {}
        call = self._call("info")
        self._open: Handle | None = Handle(library.plybase_open_with, library.plybase_close,
                                           c_text(self.path), call.options, run=call.run)

    def close(self) -> None:
        """Frees the file and the caches, once any calls on other threads have ended."""
        self._open = None
        self._graphs.clear()

    def __enter__(self) -> Database:
        return self

    def __exit__(self, *_: object) -> None:
        self.close()

    def __reduce__(self) -> tuple[Any, ...]:
        return Database, (self.path,), {"_effort": self._effort}

    def __repr__(self) -> str:
        content = "closed" if self._open is None else ", ".join(self.games)
        return f"<Database {'of the shipped games' if self.path is None else repr(self.path)}: {content}>"

    @property
    def games(self) -> list[str]:
        """The names of the games that it holds, whole or as opening books."""
        info = self.info()
        return [*(game["game"] for game in info["games"]), *info["shipped_books"]]

    def info(self) -> dict[str, Any]:
        """The object of ``plybase info --json``."""
        return self._call("info").run_command(self._handle)[0]

    def lookup(self, board: Position | State | None = None, to_move: int | str | None = None, *,
               game: AnyGame | None = None, **options: Unpack[LookupOptions]) -> Answer:
        """One position with its moves and best line.

        ``board`` is text in any notation, an array, or a state of your own game; without it, the start.
        ``moves`` are played first: a transcript, or a list of names or of actions. Without ``game``, the
        board's size picks one, as on the command line. ``dialect`` reads boards, sides and actions as that
        program writes them.
        ``count_from`` says how bare numbers among the moves are counted.
        ``no_moves`` asks about the position alone, and leaves ``moves``, ``best`` and ``best_line`` empty.
        """
        found = self._about("show", board, to_move, game, options).run_command(self._handle)[0]
        # A rules file's game cannot be had again from its name alone.
        needs_rules = "width" in found or "contents" in found
        return answer_of(found, self._rules(cast(GameName, game) or found["game"]) if needs_rules else None)

    def review(
        self,
        board: Position | State | os.PathLike[str] | None = None,
        to_move: int | str | None = None,
        *,
        game: AnyGame | None = None,
        **options: Unpack[ReviewOptions],
    ) -> Any:
        """What each of the ``moves`` gave away: the object of ``plybase review --json``.

        In the place of ``board``, a file of games gives a list of such objects, in which a game that
        cannot be read has ``error``. The list's ``by_player`` sums them up for each player.

        It works back from the end for about ten seconds a game, unless ``time`` gives each position its own.
        """
        if isinstance(board, os.PathLike) or isinstance(board, str) and (
                os.path.isfile(board) or board.lower().endswith((".ggf", ".pgn", ".wtb", ".txt"))):
            call = self._about("review", None, to_move, game, {**options, "file": os.fspath(board)})
            call.set("by_player", True)
            *games, totals = call.run_command(self._handle)
            reviews = Reviews(games)
            reviews.by_player = totals["by_player"]
            return reviews
        return self._about("review", board, to_move, game, options).run_command(self._handle)[0]

    def match(self, first: Player, second: Player, board: Position | State | None = None,
              to_move: int | str | None = None, *, game: AnyGame | None = None,
              **options: Unpack[MatchOptions]) -> dict[str, Any]:
        """Games between players such as :meth:`grade` takes: the object of ``plybase match --json``."""
        question = {key: options.get(key) for key in ("moves", "dialect", "count_from")}
        if game is None and self._graph(None) is None:
            game = self._about("read", board, to_move, None, question).run_command(self._handle)[0]["game"]
        call = self._about("match", board, to_move, game, options)
        players = Players(call, self._rules_for_players(game))
        players.add("first", first)
        players.add("second", second)
        return call.run_command(self._handle)[0]

    def search(self, board: Position | State | None = None, to_move: int | str | None = None, *,
               game: AnyGame | None = None, **options: Unpack[SearchOptions]) -> dict[str, Any]:
        """A search to a ``depth``, for a ``time``, or to the end: the object of ``plybase search --json``."""
        return self._about("search", board, to_move, game, options).run_command(self._handle)[0]

    def tree(self, board: Position | State | None = None, to_move: int | str | None = None, *,
             game: AnyGame | None = None, **options: Unpack[TreeOptions]) -> dict[str, Any]:
        """The game tree with its backed-up values: the object of ``plybase tree --json``."""
        return self._about("tree", board, to_move, game, options).run_command(self._handle)[0]

    def lookup_many(self, game: AnyGame, boards: ArrayLike, to_move: ArrayLike | None = None, *,
                    dialect: Dialect | None = None, values: Detail | None = None, time: float | None = None,
                    no_moves: bool = False, playouts: int | None = None, seed: int = 1,
                    unsolved: Unsolved = "error") -> Table:
        """Many positions, from ``boards`` of shape (N, cells) or (N, height, width), in digits.

        The table has the six values, of shape (N,), with NaN where one was not found out. ``legal``,
        ``best``, ``move_score``, ``move_distance`` and ``move_random_score`` have the shape
        (N, actions), with NaN for an action that is not legal. ``no_moves`` leaves out the last four,
        which saves most of the time where positions must be solved. With ``dialect``, each row and
        side is read as :meth:`lookup` reads it, and the actions are in that program's order.

        ``playouts`` adds ``estimate_score``, ``estimate_error`` and ``move_estimate_score``. With
        ``unsolved="skip"``, a position that is not solved within ``time`` is a row of NaN.

        For a game of your own, ``boards`` is a list of its states or boards. There, and in any game with
        cycles, the table also has ``endless``.
        """
        if graph := self._graph(game):
            answers = self._ask("batch", game=graph.name, file=graph.rows(cast(Any, boards)), values=values,
                                time=time, playouts=playouts, seed=seed)
            return table_of_answers(answers, self._ask("games", game=graph.name)[0]["actions"], no_moves)
        rules = self._rules(cast(GameName, game))
        if dialect is not None:
            boards, to_move = _in_digits(rules, boards, to_move, dialect)
        about = rules._about
        cells = _arrays.boards(_arrays.numbers(boards, "boards"), rules.height, rules.width,
                               about["only_places"])
        six, shape = np.empty((len(cells), 6)), (len(cells), rules.actions)
        table = Table(zip(VALUE_NAMES, six.T))
        table["legal"] = np.empty(shape, np.bool_)
        by_move = {"best": np.bool_, "move_score": float, "move_distance": float, "move_random_score": float}
        table.update({name: np.empty(shape, kind) for name, kind in by_move.items() if not no_moves})
        places = (ctypes.c_void_p * 7)(six.ctypes.data, None, *(
            table[name].ctypes.data for name in ("legal", *by_move) if name in table))
        call = self._call("arrays", values=values, time=time, dialect=dialect, playouts=playouts, seed=seed,
                          unsolved=unsolved)
        rows = (self._handle, rules._handle, len(cells), cells.ctypes,
                _arrays.sides(to_move, len(cells)).ctypes, call.options)
        call.run(library.plybase_lookup_many, *rows, places)
        if about["has_cycles"] and values not in ("none", "score"):
            table["endless"] = (table["score"] == 0) & np.isnan(table["distance"])
        if playouts is not None:
            five, five_by_move = np.empty((len(cells), 5)), None if no_moves else np.empty((*shape, 5))
            call.run(library.plybase_estimate_many, *rows, five.ctypes,
                     None if five_by_move is None else five_by_move.ctypes)
            table.update(estimate_score=five[:, 3], estimate_error=five[:, 4])
            if five_by_move is not None:
                table["move_estimate_score"] = five_by_move[..., 3]
        return Table({name: np.ascontiguousarray(array) for name, array in table.items()})

    def sample(self, game: AnyGame, count: int, *, seed: int = 1, by: Sampling | None = None,
               values: Detail | None = None, time: float | None = None, no_moves: bool = False,
               playouts: int | None = None, unsolved: Unsolved = "error",
               **filters: Unpack[SampleFilters]) -> Table:
        """Random positions that have a move: the table of :meth:`lookup_many`, ``boards`` and ``to_move``.

        ``by="position"`` makes every position that can arise equally likely, and is the default for a
        game that is stored whole. ``"stage"``, the default for others, makes every number of pieces equally
        likely. ``"play"`` takes the positions of random games as they come.

        ``pieces``, ``distance``, ``lookahead``, ``winning_moves``, ``legal_moves`` and ``result`` keep to
        positions of that kind, ``unique`` to those with just one best move, and ``distinct`` takes no class
        twice. If too few turn up, the :class:`LimitError` has the table of those as ``found``.

        Where all wins score alike, the column ``lookahead`` says how far a search must look.
        """
        if not isinstance(count, (int, np.integer)) or count < 0:
            raise InputError(f"the count must be a whole number from 0 up, not {count!r}")
        call = self._call("sample", seed=seed, sample_by=by, time=time, unsolved=unsolved)
        for name, value in filters.items():
            call.set(name, _span_text(value))
        if graph := self._graph(game):
            call.set("game", graph.name)
            call.set("count", count)
            drawn = call.run_command(self._handle)
            names = [one["board"] for one in drawn]
            found = self.lookup_many(game, names, values=values, time=time, no_moves=no_moves,
                                     playouts=playouts, seed=seed)
            return Table(boards=np.array(names, str),
                         to_move=np.array([one["to_move"] for one in drawn], np.uint8),
                         **with_lookahead(found, self._ask("games", game=graph.name)[0]))
        rules = self._rules(cast(GameName, game))
        boards, to_move = np.empty((count, rules.cells), np.uint8), np.zeros(count, np.uint8)

        def table_of(rows: int) -> Table:
            found = self.lookup_many(rules, boards[:rows], to_move[:rows], values=values, time=time,
                                     no_moves=no_moves, playouts=playouts, seed=seed, unsolved=unsolved)
            return Table(boards=boards[:rows], to_move=to_move[:rows], **with_lookahead(found, rules._about))

        try:
            call.run(library.plybase_sample, self._handle, rules._handle, count, call.options, boards.ctypes,
                     to_move.ctypes)
        except LimitError as error:
            error.found = table_of(np.count_nonzero(to_move))
            raise
        return table_of(count)

    def grade(self, game: AnyGame, agent: Player, *, by: Sampling | None = None,
              opponent: Player | None = None,
              positions: Any = None,
              **options: Unpack[GradeOptions]) -> Grade:
        """Measures an agent against perfect play, over every position or a ``sample`` of them.

        ``agent(boards, to_move, legal)`` gets a batch of shapes (N, cells), (N,) and (N, actions). It
        returns the probability of each action, or a tuple of those and its value of each position for
        the side to move. A string names a built-in player, such as ``"depth:2"``, and a dict, a data frame or
        a path is a policy or a Q-table. ``opponent`` takes the same. ``positions`` is a file, or a pair of
        boards and sides, to grade instead. With ``dialect`` they are read as :meth:`lookup_many` reads them,
        and the agent's actions are in that program's order.

        ``positions`` may also be a table of :meth:`sample`, a data frame or a list of dicts. Then
        ``group_by`` gives the figures for each value of one of its columns. ``items`` names a file, which
        gets a line of JSON for each graded position.

        An agent with a parameter ``history`` also gets a list, with an array of the actions that lead to
        each board, or None where there are none. ``unsolved="skip"`` goes on without the positions that are
        not solved within ``time``, and ``illegal="count"`` takes an illegal reply for the worst move.

        In a game of your own, ``agent(state)`` gives a move or a dict of probabilities, or a pair of that and
        its value. ``positions`` may then be a list of states.
        """
        rules = self._rules_for_players(game)
        if {"player", "policy"} & set(options):
            raise InputError("a player or a policy goes in the place of the agent")
        call = self._call("grade", **options)
        call.set("sample_by", by)
        players = Players(call, rules, options.get("illegal") == "count")
        players.add("player", agent)
        players.add("opponent", opponent)
        text = _positions_text(rules, positions)
        if isinstance(rules, StoredGraph) or text is not None or positions is None:
            call.set("game", rules.name if isinstance(rules, StoredGraph) else game_text(rules))
            call.set("positions", text)
            return Grade(call.run_command(self._handle)[0])
        if dialect := options.get("dialect"):
            positions = _in_digits(rules, positions[0], positions[1], dialect)
        cells, sides, _ = rules._positions(*positions)
        return Grade(*call.run_for_json(library.plybase_grade_positions, self._handle, rules._handle,
                                        len(cells), cells.ctypes, sides.ctypes, None, None))

    def _call(self, command: str, /, **options: object) -> Call:
        return Call(command, **{**self._effort, **{k: v for k, v in options.items() if v is not None}})

    def _about(self, command: str, board: Position | State | None, to_move: object, game: AnyGame | None,
               options: Mapping[str, Any]) -> Call:
        """A call about one position."""
        question = dict(options)
        lists_moves = question.get("moves") is not None and not isinstance(question["moves"], str)
        is_text = (board is None or isinstance(board, str) and board.strip()) and not lists_moves
        if graph := None if is_text and not is_own_game(game) and not self._graphs else self._graph(game):
            if lists_moves:
                question["moves"] = json.dumps(list(map(move_text, question["moves"])))
            return self._call(command, board=None if board is None else graph.board(board), to_move=to_move,
                              game=graph.name, **question)
        if lists_moves:
            listed = list(question["moves"])
            if question.get("count_from") is None and not all(isinstance(move, str) for move in listed):
                if game is None and question.get("dialect") is None:
                    raise InputError("a list of actions needs game=")
                # Kalah's moves are read by their numbers or their actions alike.
                if game is None or self._rules(cast(GameName, game))._about["look"]["ground"] != "pits":
                    question["count_from"] = 0
            question["moves"] = f"[{', '.join(map(str, listed))}]"
        return self._call(command, board=_arrays.position_text(cast(Position, board)), to_move=to_move,
                          game=None if game is None else game_text(cast(GameName, game)), **question)

    def _ask(self, command: str, /, **options: object) -> list[dict[str, Any]]:
        return self._call(command, **options).run_command(self._handle)

    def _graph(self, game: AnyGame | None) -> StoredGraph | None:
        """None for a game with cells. The user's object is remembered for later calls by name."""
        if is_own_game(game):
            checked = CheckedGame(cast(OwnGame, game))
            if (known := self._graph(checked.name)) is None:
                raise InputError(f"the database has no game of your own named {checked.name}; solve it first")
            if not known.is_of(game):
                self._graphs[checked.name] = self._graphs[known.name] = self._stored(known.name, checked)
            return self._graphs[checked.name]
        if self.path is None or not (game is None or isinstance(game, str)):
            return None
        if game not in self._graphs:
            try:
                found = self._ask("read", game=game)[0]
            except InputError:
                # The call itself will say what is wrong.
                return None
            self._graphs[game] = None if found["width"] else (
                self._graphs.setdefault(found["game"], self._stored(found["game"], None)))
        graph = self._graphs[game]
        return graph and self._graphs[graph.name]

    def _stored(self, name: str, game: CheckedGame | None) -> StoredGraph:
        # So that the file is closed as soon as the database is dropped.
        database = weakref.proxy(self)
        return StoredGraph(name, game, lambda *command, **options: database._ask(*command, **options))

    def _rules_for_players(self, game: AnyGame | None) -> Game | StoredGraph:
        if graph := self._graph(game):
            graph.check(self._effort["memory"])
            return graph
        return self._rules(cast(GameName, game))

    def _rules(self, game: GameName) -> Game:
        if isinstance(game, Game):
            return game
        call = self._call("info")
        return Game.__new__(Game)._take(Handle(library.plybase_game_find, library.plybase_game_free,
                                               self._handle, c_text(game_text(game)), call.options,
                                               run=call.run))

    @property
    def _handle(self) -> Handle:
        handle = self._open
        if handle is None:
            raise InputError("the database is closed")
        return handle


def open(path: str | os.PathLike[str] | None = None, *, threads: int | None = None,
         memory: int | str | None = None) -> Database:
    """Opens a plain or compressed Plybase file, or without a path the shipped games and books.

    ``threads`` is for solving the positions that are not stored. ``memory``, such as ``"500M"``, bounds all
    that Plybase holds in this process, for all games and threads together.
    """
    return Database(path, threads=threads, memory=memory)


def solve(game: AnyGame, *, values: Literal["all", "minimax"] | None = None,
          memory: int | str | None = None) -> Database:
    """Solves a game, such as an :class:`OwnGame`, into a temporary file that lasts as long as the result.

    A game that needs more than ``memory``, or has no end, is a :class:`LimitError`. :func:`build` keeps the
    file.
    """
    folder = tempfile.mkdtemp(prefix="plybase-")
    try:
        database = Database(build(game, output=os.path.join(folder, "solved.sqlite"), values=values,
                                  memory=memory))
    except BaseException:
        shutil.rmtree(folder)
        raise
    weakref.finalize(database._handle, _remove_if_owner, folder, os.getpid())
    database._graph(game)
    return database


def _remove_if_owner(folder: str, owner: int) -> None:
    """A forked worker must leave it to its parent."""
    if os.getpid() == owner:
        shutil.rmtree(folder, ignore_errors=True)


def _positions_text(rules: Game | StoredGraph, positions: Any) -> str | None:
    """A file's name, or what the file would hold. It is None for a pair of arrays."""
    if positions is None or isinstance(positions, (str, os.PathLike)):
        return None if positions is None else os.fsdecode(positions)
    if isinstance(positions, Table):
        return rows_text(positions.rows())
    if hasattr(positions, "to_dict"):
        return rows_text(positions.to_dict("records"))
    if isinstance(rules, StoredGraph):
        return rules.rows(positions)
    return rows_text(positions) if all(isinstance(row, Mapping) for row in positions) else None


def _span_text(span: object) -> object:
    if isinstance(span, range) and span.step == 1:
        span = span.start, span.stop - 1
    return "-".join(map(str, span)) if isinstance(span, (tuple, list)) else span


def _in_digits(rules: Game, boards: ArrayLike, to_move: ArrayLike | None,
               dialect: Dialect) -> tuple[Digits, Digits]:
    rows = np.asarray(boards) if getattr(boards, "dtype", None) == bool else _arrays.numbers(boards, "boards")
    if rows.ndim < 2 and rows.shape != (0,):
        raise InputError(f"boards has the shape {rows.shape}, where a board in each row is needed")
    given = [None] * len(rows) if to_move is None else _arrays.column(to_move, len(rows), "to_move").tolist()
    cells, sides = np.empty((len(rows), rules.cells), np.uint8), np.empty(len(rows), np.uint8)
    for row, (board, side) in enumerate(zip(rows, given)):
        try:
            cells[row], sides[row] = rules.read(_arrays.position_text(board, side), dialect=dialect)
        except InputError as error:
            raise InputError(f"row {row}: {error}") from None
    return cells, sides

"""What is known about one position."""

from __future__ import annotations

from dataclasses import dataclass, fields
from typing import Any

from ._game import Game
from ._picture import board_svg


class Estimate(dict[str, float]):
    """The mean of random games: ``playouts``, ``win``, ``draw``, ``loss``, ``score``, and ``score_error``,
    the standard error. Each is a key and an attribute."""

    def __getattr__(self, name: str) -> float:
        try:
            return self[name]
        except KeyError:
            raise AttributeError(name) from None


@dataclass(frozen=True)
class Values:
    """The six values. Those that were not found out are None."""

    #: The result of perfect play: +1, 0 or -1, or a margin such as Othello's disc difference.
    score: int | None
    #: The moves left in that play, without passes.
    distance: int | None
    #: Whether it is a draw that can go on for ever, and so has no distance.
    endless: bool
    #: The chances, and the expected score, when both sides play uniformly at random.
    random_win: float | None
    random_draw: float | None
    random_loss: float | None
    random_score: float | None
    #: None unless ``playouts`` was given.
    random_estimate: Estimate | None

    def _main_values(self) -> str:
        mean = "" if self.random_score is None else f", random_score={self.random_score:.3f}"
        if self.random_estimate is not None:
            mean += f", random_estimate=~{self.random_estimate.score:.3f}"
        return f"score={self.score}, {'endless' if self.endless else f'distance={self.distance}'}{mean}"


@dataclass(frozen=True, repr=False)
class Move(Values):
    """A legal move, with its values for the player who makes it."""

    move: str
    action: int
    next_board: str
    next_to_move: int

    def __repr__(self) -> str:
        return f"<Move {self.move}: action={self.action}, {self._main_values()}>"


@dataclass(frozen=True, repr=False)
class Answer(Values):
    """A position's values for the side to move, with the fields of ``plybase show --json``.

    A notebook shows it as a picture of the board with each move's score.
    """

    game: str
    board: str
    to_move: int
    #: "playing", "pass" (the only move is to pass) or "over".
    status: str
    #: "database", "search" if it was solved on the spot, or "none" if nothing was.
    source: str
    #: The moves that keep the score.
    best: list[str]
    #: Perfect play to the end of the game.
    best_line: list[str]
    #: Best first.
    moves: list[Move]

    def __repr__(self) -> str:
        return (f"<Answer {self.game} {self.board}, {self.to_move} to move: {self._main_values()}, "
                f"best={self.best}>")

    def _repr_svg_(self) -> str | None:
        known = vars(self)
        if "text" in known and "contents" not in known:
            return None
        look = (known.get("_rules") or Game(self.game)).look
        scores = [(_spots(look, move), move.score)
                  for move in self.moves if move.move != "pass" and move.score is not None]
        contents = known.get("contents") or list(map(int, self.board))
        return board_svg(look, contents, self.to_move, self.status, self.score, scores,
                         known.get("ending_line", []))


def _spots(look: dict[str, Any], move: Move) -> tuple[list[float], list[float] | None]:
    if "at" in vars(move):
        return vars(move)["at"], vars(move)["from"]
    cell = next(cell for cell in look["cells"] if cell["name"] == move.move)
    return [cell["x"] + 0.5, cell["y"] + 0.5], None


def answer_of(found: dict[str, Any], rules: Game | None) -> Answer:
    def pick(kind: Any, source: dict[str, Any]) -> Any:
        estimate = source["random_estimate"] and Estimate(source["random_estimate"])
        return kind(**{one.name: source[one.name] for one in fields(kind)} | {"random_estimate": estimate})

    lists = {"best": found["best"] or [], "best_line": found["best_line"] or [],
             "moves": [pick(Move, move) for move in found["moves"] or []]}
    answer: Answer = pick(Answer, {**found, **lists})
    # No fields, since only some answers have them.
    optional = "width", "blocked", "ending_line", "text", "contents"
    vars(answer).update({key: found[key] for key in optional if key in found})
    for move, given in zip(answer.moves, found["moves"] or []):
        vars(move).update({key: given[key] for key in ("at", "from") if key in given})
    if rules is not None:
        vars(answer)["_rules"] = rules
    return answer

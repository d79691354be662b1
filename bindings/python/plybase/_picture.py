"""A board as SVG, for notebooks. The library has no drawing code, so that it needs no Cairo."""

from __future__ import annotations

from typing import Any

from ._game import Game

CELL, MARGIN = 48, 24


def _text(x: float, y: float, words: str, size: int, colour: str = "#6b7078") -> str:
    return (f'<text x="{x}" y="{y + size * 0.36:.1f}" font-size="{size}" fill="{colour}" '
            f'text-anchor="middle">{words}</text>')


def _piece(x: float, y: float, digit: str, has_discs: bool) -> str:
    if has_discs:
        return f'<circle cx="{x}" cy="{y}" r="19" fill="{"#121214" if digit == "1" else "#fafaf5"}"/>'
    stroke = 'fill="none" stroke="#212429" stroke-width="4" stroke-linecap="round"'
    if digit == "1":
        return f'<circle cx="{x}" cy="{y}" r="13" {stroke}/>'
    return f'<path d="M{x - 12} {y - 12}l24 24m0 -24l-24 24" {stroke}/>'


def _score(x: float, y: float, score: int) -> str:
    colour = "#ffe08a" if score > 0 else "#e3e5e8" if score == 0 else "#c9dcff"
    return (f'<rect x="{x - 20}" y="{y - 20}" width="40" height="40" rx="6" fill="{colour}"/>'
            + _text(x, y, f"{score:+}" if score else "0", 16, "#212429"))


def board_svg(name: str, board: str, to_move: int, status: str, score: int | None,
              move_scores: dict[int, int], marks: dict[str, Any]) -> str:
    has_discs = "width" not in marks and name.startswith("othello")
    columns = marks.get("width") or Game(name).width
    fills = {**dict.fromkeys(marks.get("blocked", []), "#545961"),
             **dict.fromkeys(marks.get("ending_line", []), "#9ee3a8")}
    side = (("Black", "White") if has_discs else ("o", "x"))[to_move - 1]
    width, bottom = max(columns * CELL + 2 * MARGIN, 260), MARGIN + len(board) // columns * CELL
    left = (width - columns * CELL) / 2
    parts = ['<rect width="100%" height="100%" fill="white"/>']
    for cell, digit in enumerate(board):
        row, column = divmod(cell, columns)
        fill = fills.get(f"{chr(ord('a') + column)}{row + 1}", "white")
        ground = 'fill="#1c854f" stroke="#0a4529"' if has_discs else f'fill="{fill}" stroke="#6b7078"'
        x, y = left + (column + 0.5) * CELL, MARGIN + (row + 0.5) * CELL
        parts.append(f'<rect x="{x - CELL / 2}" y="{y - CELL / 2}" width="{CELL}" height="{CELL}" {ground}/>')
        if digit != "0":
            parts.append(_piece(x, y, digit, has_discs))
        if cell in move_scores:
            parts.append(_score(x, y, move_scores[cell]))
        if row == 0:
            parts.append(_text(x, MARGIN / 2, chr(ord("a") + column), 12))
        if column == 0:
            parts.append(_text(left - MARGIN / 2, y, str(row + 1), 12))
    turn = {"playing": f"{side} to move", "pass": f"{side} must pass", "over": "Game over"}[status]
    parts.append(_text(width / 2, bottom + 17, turn, 14, "#212429"))
    value = f"{score:+}" if score else "0"
    footnote = f"Scores are for {side}; the position's is {value}."
    parts.append(_text(width / 2, bottom + 36, "Nothing was solved." if score is None else footnote, 11))
    return (f'<svg xmlns="http://www.w3.org/2000/svg" width="{width}" height="{bottom + 50}" '
            f'font-family="sans-serif">{"".join(parts)}</svg>')

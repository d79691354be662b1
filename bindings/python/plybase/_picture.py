"""A board as SVG, for notebooks. The library has no drawing code, so that it needs no Cairo."""

from __future__ import annotations

from typing import Any

CELL, MARGIN = 48, 24


def _text(x: float, y: float, words: str, size: int, colour: str = "#6b7078") -> str:
    return (f'<text x="{x}" y="{y + size * 0.36:.1f}" font-size="{size}" fill="{colour}" '
            f'text-anchor="middle">{words}</text>')


def _piece(x: float, y: float, piece: str) -> str:
    if piece.endswith("disc"):
        colour = "#121214" if piece == "black_disc" else "#fafaf5"
        return f'<circle cx="{x}" cy="{y}" r="19" fill="{colour}"/>'
    stroke = 'fill="none" stroke="#212429" stroke-width="4" stroke-linecap="round"'
    if piece == "ring":
        return f'<circle cx="{x}" cy="{y}" r="13" {stroke}/>'
    return f'<path d="M{x - 12} {y - 12}l24 24m0 -24l-24 24" {stroke}/>'


def _score(x: float, y: float, score: int) -> str:
    colour = "#ffe08a" if score > 0 else "#e3e5e8" if score == 0 else "#c9dcff"
    return (f'<rect x="{x - 20}" y="{y - 20}" width="40" height="40" rx="6" fill="{colour}"/>'
            + _text(x, y, f"{score:+}" if score else "0", 16, "#212429"))


def board_svg(look: dict[str, Any], board: str, to_move: int, status: str, score: int | None,
              move_scores: dict[int, int], ending_line: list[str]) -> str:
    side, columns, rows = look["sides"][to_move - 1]["name"], look["columns"], look["rows"]
    width, bottom = max(len(columns) * CELL + 2 * MARGIN, 260), MARGIN + len(rows) * CELL
    left = (width - len(columns) * CELL) / 2
    parts = ['<rect width="100%" height="100%" fill="white"/>']
    for index, (cell, digit) in enumerate(zip(look["cells"], board)):
        fill = "#545961" if cell.get("blocked") else "#9ee3a8" if cell["name"] in ending_line else "white"
        is_felt = look["ground"] == "felt"
        ground = 'fill="#1c854f" stroke="#0a4529"' if is_felt else f'fill="{fill}" stroke="#6b7078"'
        x, y = left + (cell["x"] + 0.5) * CELL, MARGIN + (cell["y"] + 0.5) * CELL
        parts.append(f'<rect x="{x - CELL / 2}" y="{y - CELL / 2}" width="{CELL}" height="{CELL}" {ground}/>')
        if digit != "0":
            parts.append(_piece(x, y, look["sides"][int(digit) - 1]["piece"]))
        if index in move_scores:
            parts.append(_score(x, y, move_scores[index]))
    parts += (_text(left + (at + 0.5) * CELL, MARGIN / 2, name, 12) for at, name in enumerate(columns))
    parts += (_text(left - MARGIN / 2, MARGIN + (at + 0.5) * CELL, name, 12) for at, name in enumerate(rows))
    turn = {"playing": f"{side} to move", "pass": f"{side} must pass", "over": "Game over"}[status]
    parts.append(_text(width / 2, bottom + 17, turn, 14, "#212429"))
    value = f"{score:+}" if score else "0"
    footnote = f"Scores are for {side}; the position's is {value}."
    parts.append(_text(width / 2, bottom + 36, "Nothing was solved." if score is None else footnote, 11))
    return (f'<svg xmlns="http://www.w3.org/2000/svg" width="{width}" height="{bottom + 50}" '
            f'font-family="sans-serif">{"".join(parts)}</svg>')

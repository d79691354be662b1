"""A board as SVG, for notebooks. The library has no drawing code, so that it needs no Cairo."""

from __future__ import annotations

from typing import Any

CELL, MARGIN = 48, 24
Point = tuple[float, float]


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


def _score(x: float, y: float, score: int, size: int) -> str:
    colour = "#ffe08a" if score > 0 else "#e3e5e8" if score == 0 else "#c9dcff"
    return (f'<rect x="{x - size / 2}" y="{y - size / 2}" width="{size}" height="{size}" rx="6" '
            f'fill="{colour}"/>' + _text(x, y, f"{score:+}" if score else "0", min(16, size - 8), "#212429"))


def _line(ends: list[Point], colour: str, width: float) -> str:
    return (f'<path d="M{ends[0][0]} {ends[0][1]}L{ends[1][0]} {ends[1][1]}" stroke="{colour}" '
            f'stroke-width="{width}" stroke-linecap="round"/>')


def _ground(x: float, y: float, ground: str, fill: str) -> str:
    if ground == "hexagons":
        return (f'<path d="M{x} {y - 27.7}l24 13.85v27.7l-24 13.85l-24 -13.85v-27.7z" fill="#f0dbb3" '
                'stroke="#80613d"/>')
    if ground == "points" and fill == "white":
        return f'<circle cx="{x}" cy="{y}" r="20" fill="white" stroke="#80613d"/>'
    colours = 'fill="#1c854f" stroke="#0a4529"' if ground == "felt" else f'fill="{fill}" stroke="#6b7078"'
    return f'<rect x="{x - CELL / 2}" y="{y - CELL / 2}" width="{CELL}" height="{CELL}" {colours}/>'


def _content(x: float, y: float, look: dict[str, Any], shape: str, content: int) -> str:
    side = look["sides"][(content + 1) % 2]
    if shape in ("pit", "store"):
        half = 44 if shape == "store" else 20
        return (f'<rect x="{x - 20}" y="{y - half}" width="40" height="{2 * half}" rx="20" fill="#f0dbb3"/>'
                + _text(x, y, str(content), 16, "#212429"))
    if content == 0:
        return ""
    if shape == "heap":
        return "".join(
            f'<circle cx="{x + at * CELL}" cy="{y}" r="16" fill="#cca875"/>' for at in range(content)
        )
    if shape == "box":
        return _text(x, y, side["name"], 20, "#212429")
    if shape != "cell":
        dx, dy = (CELL / 2, 0.0) if shape == "line_across" else (0.0, CELL / 2)
        return _line([(x - dx, y - dy), (x + dx, y + dy)], "#212429", 4)
    age = _text(x + 18, y + 17, str((content + 1) // 2), 10) if look["shows_ages"] else ""
    return _piece(x, y, side["piece"]) + age


def board_svg(look: dict[str, Any], contents: list[int], to_move: int, status: str, score: int | None,
              move_scores: list[tuple[Any, int]], ending_line: list[str]) -> str:
    """A move is the spot that it goes to, and the one that it comes from or None."""
    side, ground, (across, down) = look["sides"][to_move - 1]["name"], look["ground"], look["size"]
    margin = MARGIN + (12 if ground in ("hexagons", "pits") else 0)
    width, bottom = max(across * CELL + 2 * margin, 260), 2 * margin - MARGIN + down * CELL

    def point(spot: list[float]) -> Point:
        return (width - across * CELL) / 2 + spot[0] * CELL, margin + spot[1] * CELL

    parts = ['<rect width="100%" height="100%" fill="white"/>']
    for stroke in look["strokes"]:
        colour = "#c4c7cc" if stroke["side"] == 2 else "#80613d" if ground == "points" else "#212429"
        parts.append(
            _line([point(stroke["from"]), point(stroke["to"])], colour, 2 if ground == "points" else 9)
        )
    for cell, content in zip(look["cells"], contents):
        x, y = point([cell["x"] + 0.5, cell["y"] + 0.5])
        plain = "#dcbf8f" if ground == "chequers" else "white"
        fill = "#545961" if cell.get("blocked") else "#9ee3a8" if cell["name"] in ending_line else plain
        parts.append("" if "shape" in cell else _ground(x, y, ground, fill))
        parts.append(_content(x, y, look, cell.get("shape", "cell"), content))
    for (to, origin), move_score in move_scores:
        x, y = point(to)
        if origin:
            parts.append(_line([point(origin), (x, y)], "#6b7078", 2))
            x, y = point([0.6 * origin[0] + 0.4 * to[0], 0.6 * origin[1] + 0.4 * to[1]])
        y += (22 if to[1] > 1 else -22) if ground == "pits" else 0
        size = 18 if origin or ground in ("dots", "pits") else 28 if ground == "hexagons" else 40
        parts.append(_score(x, y, move_score, size))
    for label in look["labels"]:
        (x, y), away = point(label["at"]), margin - MARGIN / 2
        dx, dy = {"above": (0, -away), "left": (-away, 0), "below": (0, away)}[label["place"]]
        parts.append(_text(x + dx, y + dy, label["text"], 12))
    turn = {"playing": f"{side} to move", "pass": f"{side} must pass", "over": "Game over"}[status]
    parts.append(_text(width / 2, bottom + 17, turn, 14, "#212429"))
    value = f"{score:+}" if score else "0"
    footnote = f"Scores are for {side}; the position's is {value}."
    parts.append(_text(width / 2, bottom + 36, "Nothing was solved." if score is None else footnote, 11))
    return (f'<svg xmlns="http://www.w3.org/2000/svg" width="{width}" height="{bottom + 50}" '
            f'font-family="sans-serif">{"".join(parts)}</svg>')

"""What the pictures show."""

import os
import sys
from pathlib import Path
from xml.etree import ElementTree

import pytest
from PIL import Image

from programs import ROOT, ask, plybase, refusal, run

TESTS = {
    "red": lambda r, g, b: r > 200 and r - max(g, b) > 60 and abs(g - b) < 25,
    "blue": lambda r, g, b: b > 200 and b - r > 60,
    "green": lambda r, g, b: g - max(r, b) > 40,
    "yellow": lambda r, g, b: r > 240 and 190 < g < 230 and b < 110,
    "wall": lambda r, g, b: (r, g, b) == (84, 89, 97),
    "ink": lambda r, g, b: max(r, g, b) < 200,
}


def draw(*words):
    assert plybase(*words, "-o", "picture.png") == "" or words[0] == "grade"
    image = Image.open("picture.png").convert("RGB")
    return image.resize((image.width // 2, image.height // 2), Image.NEAREST)


def places(image, colour):
    return [(i % image.width, i // image.width)
            for i, pixel in enumerate(image.getdata()) if TESTS[colour](*pixel)]


def cells(image, colour, size):
    """The cells of a square board in which the colour occurs. The board is all that is that wide."""
    ink = places(image, "ink")
    top = min(y for y in {y for _, y in ink} if sum(at[1] == y for at in ink) > image.width / 2)
    left, right = (end(x for x, y in ink if y == top) for end in (min, max))
    step = (right - left) / size
    return {chr(ord("a") + int((x - left) / step)) + str(int((y - top) / step) + 1)
            for x, y in places(image, colour)}


def test_a_winning_cell_is_red_and_a_losing_one_blue():
    image = draw("102022011", "-s")
    assert (cells(image, "red", 3), cells(image, "blue", 3)) == ({"a3"}, {"b1"})


def test_the_winning_line_and_the_blocked_cells_are_marked():
    assert cells(draw("111220000"), "green", 3) == {"a1", "b1", "c1"}
    image = draw("--game", "tictactoe+wrap", "--moves", "b1 a1 c2 b2 a3")
    assert cells(image, "green", 3) == {"b1", "c2", "a3"}
    assert cells(draw("--game", ROOT / "examples/rules/holes.json"), "wall", 4) == {"b2", "c3"}


def test_colours_are_the_first_players_whoever_moves():
    # White moves: a4 is worth +2 to White and d4 -2.
    image = draw("2111112211200210 2", "--backup", "minimax")
    assert (cells(image, "red", 4), cells(image, "blue", 4)) == ({"d4"}, {"a4"})


def test_the_glow_is_as_strong_as_the_value():
    image = draw("000000000", "-s")
    strongest = min(places(image, "red"), key=lambda place: image.getpixel(place)[1])
    assert abs(strongest[0] - image.width / 2) < 55 and cells(image, "blue", 3) == set()


def test_othello_is_green_and_needs_no_database():
    image = draw("--game", "othello-8x8", "--db", "missing.sqlite")
    assert len(places(image, "green")) > image.width * image.height / 2


def test_a_tree_highlights_the_last_move():
    assert places(draw("tree", "102022011"), "yellow")
    assert not places(draw("tree", "102022011", "--depth", "0"), "yellow")


def test_a_grade_has_bars_only_for_an_agent_that_blunders():
    assert places(draw("grade", "--player", "greedy"), "red")
    assert not places(draw("grade", "--player", "perfect"), "red")


@pytest.mark.parametrize("words", [
    ["010200000", "-s"], ["--game", "othello", "-s"], ["--game", "mnk-26x2-4"],
    ["--game", "connect4-2x26"], ["tree", "--game", "othello-8x8", "--depth", "1"],
    ["tree", "--backup", "random", "--depth", "0"], ["grade", "--player", "random"]])
def test_nothing_touches_the_edge(words):
    image = draw(*words)
    assert all(3 < x < image.width - 4 and 3 < y < image.height - 4 for x, y in places(image, "ink"))


def test_vector_formats_and_the_caption():
    plybase("010200000", "-s", "-o", "heat.svg")
    assert ElementTree.parse("heat.svg").getroot().tag.endswith("svg")
    assert ask("010200000", "-s", "-o", "heat.PDF")["score"] == 1
    text = run("pdftotext", "heat.PDF", "-").stdout
    assert "+0.57" in text and "for the first player (o)" in text


def test_a_picture_or_export_never_overwrites_a_database(copy_of_default):
    before = copy_of_default.read_bytes()
    os.symlink(copy_of_default, "link.png")
    for words in ["-o", "link.png"], ["tree", "102022011", "-o", "link.png"], \
            ["export", "--game", "tictactoe", "-o", copy_of_default]:
        assert "is a database" in refusal(*words, "--db", copy_of_default)
    assert copy_of_default.read_bytes() == before


def test_bad_names_leave_nothing_behind():
    assert ".png, .svg or .pdf" in refusal("-o", "board.jpg")
    assert "No such file" in refusal("-o", "missing/board.png", status=1)
    assert list(Path().iterdir()) == []


def test_a_picture_too_wide_for_a_png():
    words = "tree", "--game", "mnk-26x1-26", "12" * 7 + "1" + "0" * 11, "--depth", "2"
    assert "the limit for a .png is 32,767" in refusal(*words, "-o", "tree.png")
    plybase(*words, "-o", "tree.svg")
    assert os.listdir() == ["tree.svg"]


def test_short_options_combine():
    plybase("010200000", "-so", "joined.png")
    plybase("010200000", "-s", "--output=apart.png", "--moves=")
    assert Path("joined.png").read_bytes() == Path("apart.png").read_bytes()


def test_a_grade_is_drawn_whatever_its_engines_name_and_refused_early_if_it_cannot_be_saved():
    engine = f"{sys.executable} {ROOT}/examples/mcts_engine.py # \uffff \ufdd0"
    plybase("grade", "--engine", engine, "--sample", 2, "-o", "grade.svg")
    assert Path("grade.svg").stat().st_size > 1000
    assert "nowhere" in refusal("grade", "--engine", "touch asked", "-o", "nowhere/grade.png", status=1)
    assert not Path("asked").exists()

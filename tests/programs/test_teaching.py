"""Traced and merged trees, views, marks and hints."""

import re
import sys

import pytest
from PIL import Image

import reference
from programs import PLYBASE, ROOT, ask, build, plybase, refusal, run, without_sanitizers


def nodes_of(node):
    yield node
    for child in node["children"]:
        yield from nodes_of(child)


def textbook_visits(game, position, side, alpha=None, beta=None):
    """Yields the board and the window of each visit, and returns the value for `side`."""
    yield position[0], alpha, beta
    moves, maximises, values = game.moves(*position), position[1] == side, []
    for board in moves.values():
        values.append((yield from textbook_visits(game, (board, 3 - position[1]), side, alpha, beta)))
        if maximises and (alpha is None or values[-1] > alpha):
            alpha = values[-1]
        if not maximises and (beta is None or values[-1] < beta):
            beta = values[-1]
        if None not in (alpha, beta) and alpha >= beta:
            break
    if not values:
        return game.final_score(*position) * (2 * maximises - 1)
    return (max if maximises else min)(values)


@pytest.mark.parametrize("name, position", [("tictactoe", ("102010000", 2)),
                                            ("othello-4x4", ("2210122211210200", 1))])
@pytest.mark.parametrize("view", ["first", "mover"])
def test_a_trace_has_the_textbooks_order_and_windows(name, position, view):
    root = ask("tree", *position, "--trace", "--view", view)["root"]
    visited = sorted((node for node in nodes_of(root) if node["order"]), key=lambda node: node["order"])
    assert [(node["board"], node["alpha"], node["beta"]) for node in visited] == list(
        textbook_visits(reference.game(name), position, 1 if view == "first" else position[1]))


def test_a_traced_pdf_has_a_page_a_step():
    words = "tree", "2210122211210200", "1", "--depth", "3", "--trace"
    steps = ask(*words, "-o", "steps.pdf")["steps"]
    pages = run("pdftotext", "steps.pdf", "-").stdout.split("\f")[:-1]
    assert len(pages) == len(steps) + 1 and any("Prune" in step for step in steps)
    assert all(f"{number}. {step[:9]}" in page for number, (step, page) in enumerate(zip(steps, pages), 1))
    assert "#1 α=-∞ β=+∞" in plybase(*words) and "α=" not in plybase(*words, "--algorithm", "minimax")
    assert "--trace" in refusal(*words, "--backup", "random")


def test_a_merged_tree_has_the_classes_and_the_true_mean():
    root = ask("tree", "--depth", "2", "--merge", "--backup", "random")["root"]
    assert [(child["move"], child["alike"], len(child["children"])) for child in root["children"]] == [
        ("a1", 4, 5), ("b1", 4, 5), ("b2", 1, 2)]
    assert root["value"] == pytest.approx(187 / 630)
    assert ask("tree", "--depth", "2", "--merge", "--count")["nodes"] == 1 + 3 + 12
    plybase("tree", "--depth", "2", "--merge", "-o", "slide.png")
    assert Image.open("slide.png").width <= 1920


def test_a_tree_says_why_a_win_beats_an_estimate():
    plybase("tree", "120010200", "--depth", "1", "-o", "tree.pdf")
    assert re.search(r"“win \+1” is a finished game .* even \+\d", run("pdftotext", "tree.pdf", "-").stdout)


def test_the_view_turns_the_signs():
    assert plybase("000010000", "-s", "--view", "mover").split("\n\n")[1].startswith("-0.43|-0.57")
    assert [ask("tree", "2111112211200210", "2", *view)["value"]
            for view in ([], ["--view", "first"])] == [2, -2]


def test_x_may_begin():
    done = run(PLYBASE, ".x.o.....", "--first", "x")
    assert done.stdout.startswith(" |x| \no| | \n | | \nx to move\n\nx wins in 5") and done.stderr == ""
    assert "3 of them are x's" in done.stdout
    assert ask(".x.o.....", "--first", "o")["board"] == "020100000"
    assert "you are x" in plybase("play", "--first", "x")
    assert "impossible" in refusal("o........", "--first", "x")
    assert "line games" in refusal("--game", "othello", "--first", "x")


def test_a_hint_tells_taken_illegal_and_drawing_cells_apart():
    text = plybase("play", "--game", "connect4", "--moves", "43443545", stdin="hint\nquit\n")
    rows = [row.split() for row in text.split("(o):\n")[-1].splitlines()[1:7]]
    cells = [cell for row in rows for cell in row]
    assert [cells.count(mark) for mark in "ox."] == [4, 4, 27] and "0" in cells


@pytest.mark.parametrize("name, positions, score, distance, win, loss", [
    ("tictactoe+misere", 5478, 0, 9, 0.288095, 0.584921), ("connect3-4x4", 41750, 1, 9, 0.623237, 0.372596),
    ("connect4-4x4+misere", 161029, -1, 13, 0.235903, 0.280788)])
def test_variants(name, positions, score, distance, win, loss):
    game, = ask("info", "--db", build("game.sqlite", name, "--layout", "packed"))["games"]
    assert game["orientations"] == positions and ask("verify", "--db", "game.sqlite")["ok"]
    stored, solved = ask("--db", "game.sqlite"), ask("--game", name, "--values", "minimax")
    assert [stored["random_win"], stored["random_loss"]] == pytest.approx([win, loss], abs=2e-5)
    for answer in stored, solved:
        assert (answer["score"], answer["distance"]) == (score, distance)
        assert name != "tictactoe+misere" or answer["best"] == ["b2"]
    assert ask("search", "--game", name)["value"] == score


@without_sanitizers
def test_the_worksheets_puzzles_have_one_solution_each():
    text = run(sys.executable, ROOT / "examples/worksheet.py", "--count", "4").stdout
    game, puzzles = reference.game("tictactoe"), re.findall(r"to move and win.*\n.*\n((?:\d .*\n){3})", text)
    answers = re.findall(r"^\d+\. (\w\d),", text, re.M)
    assert len(puzzles) == len(answers) == 4
    for rows, answer in zip(puzzles, answers):
        board = "".join(re.findall("[.ox]", rows)).translate(str.maketrans(".ox", "012"))
        moves = game.move_values(board, 2 - board.count("0") % 2)
        assert [move for move in moves if moves[move].score > 0] == [answer]

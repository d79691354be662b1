"""Published and independently computed figures, and the mistakes that other solvers have shipped."""

import random

import pytest

import reference
from programs import DEFAULT_DB, ask, batch, build, plybase, run, sql, without_sanitizers

# Classes, orientations, score, distance, random_win, random_loss, random_score, and the precision.
STARTS = {
    "tictactoe": (765, 5478, 0, 9, 737 / 1260, 121 / 420, 187 / 630, 1e-12),
    "othello-4x4": (12351, 97819, -8, 10, 0.3520500400389137, 0.5513176599294124,
                    -1.5260583697702332, 1e-12),
    "othello-4x4+tournament": (12351, 97819, -10, 10, 0.3520500400389137, 0.5513176599294124,
                               -1.4887967425292448, 1e-12),
    "mnk-4x4-4": (1217977, 9722011, 0, 16, 0.316590, 0.267248, 0.049342, 2e-5),
    "connect4-5x4": (1974174, 3945711, 0, 20, 0.424053, 0.330114, 0.093939, 2e-5),
    "othello-5x4": (2426921, None, 16, 16, 0.419502, 0.500288, -0.542808, 2e-5),
}


def othello(moves, *words):
    return ask("--game", "othello", "--moves", moves, *words)


@pytest.mark.parametrize("name", STARTS)
def test_start(name):
    classes, orientations, score, distance, win, loss, mean, precision = STARTS[name]
    game, = ask("info", "--db", build("game.sqlite", name))["games"]
    start = game["start"]
    assert (game["classes"], start["score"], start["distance"]) == (classes, score, distance)
    assert orientations in (None, game["orientations"])
    assert game["layout"] == ("rows" if classes < 100_000 else "packed")
    assert [start["random_win"], start["random_loss"]] == pytest.approx([win, loss], abs=precision)
    assert start["random_score"] == pytest.approx(mean, abs=precision * 50)


def test_classes_by_number_of_pieces():
    info = ask("info")
    assert info["format"] == 1
    assert [{layer["pieces"]: layer["classes"] for layer in game["layers"]}
            for game in info["games"]] == [
        dict(enumerate([1, 3, 12, 38, 108, 174, 204, 153, 57, 15])),
        dict(enumerate([1, 1, 3, 11, 32, 98, 276, 677, 1598, 2765, 3565, 2640, 684], start=4))]


def test_the_printed_board_and_grid():
    assert plybase("010200000", "-s") == (
        " |o| \nx| | \n | | \n\n+0.42|+0.00|+0.32\n+0.00|+0.57|+0.22\n+0.32|+0.17|+0.18\n")


@pytest.mark.parametrize("board, grid", [
    ("102022011", "+0.00|-1.00|+0.00 +0.00|+0.00|+0.00 +1.00|+0.00|+0.00"),
    ("000000000", "+0.34|+0.20|+0.34 +0.20|+0.50|+0.20 +0.34|+0.20|+0.34"),
    ("000010000", "+0.43|+0.57|+0.43 +0.57|+0.00|+0.57 +0.43|+0.57|+0.43")])
def test_grids(board, grid):
    assert plybase("-s", board).split("\n\n")[1].split() == grid.split()


@without_sanitizers
@pytest.mark.parametrize("threads", [1, 2])
def test_a_rout_with_many_empty_cells_is_not_taken_for_hopeless(threads):
    # FFO problem 59, which Black wins by 64.
    board = "0000000000000000000000020022222000222221222211110011221100110201"
    assert ask(board, "1", "--game", "othello-8x8+tournament", "--values", "score", "--no-moves",
               "--threads", threads)["score"] == 64


def test_a_tie_is_no_loss():
    answer = othello("b1c1d4a1d1c4d3a4b4a2")
    assert (answer["status"], answer["score"], answer["random_draw"]) == ("over", 0, 1)


def test_the_sign_survives_a_pass():
    answer = othello("b1c1d3a1")
    assert (answer["status"], answer["score"]) == ("pass", -8)
    assert [move["move"] for move in answer["moves"]] == ["pass"]
    after = othello("b1c1d3a1 pass")
    assert (after["to_move"], after["score"]) == (2, 8)


def test_an_explicit_pass_is_read():
    answer = othello("b1c1d3a1pab4")
    assert answer == othello("b1c1d3a1b4")
    assert (answer["score"], answer["best"]) == (2, ["a4"])


def test_the_side_to_move_counts():
    answers = [ask("2220111002110200", side) for side in "12"]
    assert [(a["best"], a["score"]) for a in answers] == [(["a4"], -6), (["d1"], 6)]


def test_scoring_rules_stay_apart():
    build("both.sqlite", "othello", "othello+tournament")
    answers = [ask("--game", game, "--moves", "b1a1d3c1a2", "--db", "both.sqlite")
               for game in ("othello", "othello+tournament")]
    assert [(a["best"], a["score"]) for a in answers] == [(["d4"], 10), (["a3"], 14)]


def turns(board, size):
    rows = [board[i:i + size] for i in range(0, len(board), size)]
    for _ in range(4):
        rows = ["".join(row) for row in zip(*rows[::-1])]
        yield "".join(rows)
        yield "".join(rows[::-1])


@pytest.mark.parametrize("layout", ["rows", "packed"])
def test_turning_a_board_turns_its_answer(layout, packed):
    game, rng = reference.game("othello-4x4"), random.Random(2)
    position, positions = game.start(), []
    while len(positions) < 200:
        positions.append(position)
        moves = list(game.moves(*position))
        position = game.replay([rng.choice(moves)], position) if moves else game.start()
    lines = [f"{turned} {side}\n" for board, side in positions for turned in turns(board, 4)]
    answers = batch("".join(lines), "--db", packed if layout == "packed" else DEFAULT_DB)
    for i, answer in enumerate(answers):
        first = answers[i - i % 8]
        first_turn = next(k for k, b in enumerate(turns(first["board"], 4)) if b == answer["board"])
        assert answer["source"] == "database"
        assert {list(turns(m["next_board"], 4))[first_turn]: m["random_score"]
                for m in first["moves"]} == {
            m["next_board"]: m["random_score"] for m in answer["moves"]}
        end = game.replay(answer["best_line"], (answer["board"], answer["to_move"]))
        assert game.status(*end) == "over"
        assert game.final_score(end[0], answer["to_move"]) == answer["score"] == first["score"]


def test_the_average_is_over_moves_not_classes():
    assert ask()["random_score"] == pytest.approx(187 / 630, abs=1e-12)


def test_the_quickest_win_comes_first():
    answer = ask("122100000")
    assert (answer["moves"][0]["move"], answer["moves"][0]["distance"]) == ("a3", 1)
    assert answer["best_line"] == ["a3"]


def test_the_best_random_move_is_not_called_best():
    answer = ask("102000000")
    tempting = max(answer["moves"], key=lambda move: move["random_score"])
    assert (tempting["move"], tempting["score"], answer["best"]) == ("b2", 0, ["a3", "c3", "a2"])


@pytest.mark.parametrize("layout", ["rows", "packed"])
def test_two_sizes_of_one_game_keep_their_own_answers(layout):
    names = ["othello-4x3", "othello-3x4", "othello-5x3"]
    build("sizes.sqlite", *names, "--layout", layout)
    for name in names:
        game = reference.game(name)
        answer = ask("--game", name, "--db", "sizes.sqlite")
        assert answer["board"] == game.start()[0]
        assert not reference.differences(answer, game.values(*game.start()), 2e-5, 1e-3)


def test_the_default_file_is_small_and_its_views_use_indexes():
    assert DEFAULT_DB.stat().st_size <= 6_000_000
    for view in "positions", "moves":
        plan = run("sqlite3", DEFAULT_DB, f"EXPLAIN QUERY PLAN SELECT * FROM {view} "
                   "WHERE game = 'tictactoe' AND board = '010200000'").stdout
        assert "board=?" in plan and "SCAN" not in plan
    assert sql(DEFAULT_DB, "SELECT game, width, height, layout, classes, start_board FROM games") == [
        dict(game="tictactoe", width=3, height=3, layout="rows", classes=765, start_board="0" * 9),
        dict(game="othello-4x4", width=4, height=4, layout="rows", classes=12351,
             start_board="0000021001200000")]
    assert sql(DEFAULT_DB, "SELECT * FROM pragma_journal_mode, pragma_freelist_count") == [
        dict(journal_mode="delete", freelist_count=0)]

"""Estimates of the random-play values, through every interface."""

import json
import math
import random
import re

import pytest

import reference
from programs import (BUILD, DEFAULT_DB, PLYBASE, ask, batch, build, plybase, refusal, run, sql,
                      without_sanitizers)
from reference import VALUE_NAMES
from servers import serving

CORNERS = {"name": "corners", "width": 4, "height": 3, "blocked": ["b2"], "falls": True, "k": 3,
           "lines": [["a1", "d1"], ["a3", "b3", "c3", "d2", "a2"]]}
ESTIMATE = "--game", "connect4", "--moves", "4453", "--values", "none", "--playouts", "20000", "--seed", "3"


def late_positions(game, empties, count):
    rng, found = random.Random(1), set()
    while len(found) < count:
        board, side = game.start()
        while board.count("0") > empties and game.moves(board, side):
            board, side = rng.choice(list(game.moves(board, side).values())), 3 - side
        if game.moves(board, side) and max(game.values(board, side)[2:5]) < 0.9:
            found.add((board, side))
    return sorted(found)


@pytest.mark.parametrize("name, empties", [
    ("mnk-4x4-3", 7), ("mnk-4x4-4+wrap+misere", 7), ("connect4-5x4", 8), ("connect5-6x4", 8),
    ("othello-6x6", 5), ("othello-5x4+tournament", 6), (CORNERS, 8)], ids=str)
def test_the_exact_value_is_within_196_errors_95_times_in_100(name, empties):
    game = reference.Game(name)
    positions, hits = late_positions(game, empties, 20), []
    lines = "".join(f"{board} {side}\n" for board, side in positions)
    for seed in range(30):
        answers = batch(lines, "--game", json.dumps(name) if name == CORNERS else name, "--values", "none",
                        "--no-moves", "--playouts", 2000, "--seed", seed)
        for position, answer in zip(positions, answers):
            estimate, exact = answer["random_estimate"], game.values(*position)
            assert math.isclose(estimate["win"] + estimate["draw"] + estimate["loss"], 1)
            assert abs(estimate["win"] - exact.random_win) < 0.06
            hits.append(abs(estimate["score"] - exact.random_score) <= 1.96 * estimate["score_error"])
    assert 0.92 <= sum(hits) / len(hits) <= 0.98


def test_a_moves_estimate_is_for_its_player_and_stands_beside_the_exact_value():
    answer, plain = ask("010200000", "--playouts", 50000), ask("010200000")
    exact = reference.game("tictactoe").move_values("010200000", 1)
    for move in answer["moves"]:
        estimate = move["random_estimate"]
        assert estimate["playouts"] == 50000
        assert abs(estimate["score"] - exact[move["move"]].random_score) < 4 * estimate["score_error"] < 0.02
    for part in answer, *answer["moves"]:
        part["random_estimate"] = None
    assert answer == plain


def test_only_a_forced_game_has_no_error():
    assert ask("121122210", "--playouts", 5)["random_estimate"]["score_error"] == 0
    assert ask("--playouts", 1)["random_estimate"]["score_error"] == 1


def test_estimates_go_by_the_seed_and_not_by_the_threads():
    alone = ask(*ESTIMATE, "--threads", 1)
    assert ask(*ESTIMATE, "--threads", 3) == alone != ask(*ESTIMATE[:-1], 4)
    assert ask(*ESTIMATE, "--no-moves")["random_estimate"] == alone["random_estimate"]
    assert [alone[name] for name in [*VALUE_NAMES, "best", "best_line", "source"]] == [None] * 8 + ["none"]
    scores = [move["random_estimate"]["score"] for move in alone["moves"]]
    assert scores == sorted(scores, reverse=True) and len(scores) == 7


@without_sanitizers
def test_every_interface_gives_the_same_estimate():
    import plybase as package
    expected, db = ask(*ESTIMATE), package.open()
    by_action = sorted(expected["moves"], key=lambda move: move["action"])
    with serving() as server:
        path = "/api/position?game=connect4&moves=4453&values=none&seed=3&playouts="
        assert server.json(path + "20000") == expected
        assert "playouts" in server.json(path + "many", status=400)["error"]

    options = dict(values="none", playouts=20000, seed=3)
    answer = db.lookup(game="connect4", moves="4453", **options)
    assert answer.random_estimate == expected["random_estimate"] and answer.score is None
    assert answer.moves[0].random_estimate.score == expected["moves"][0]["random_estimate"]["score"]
    assert "~" in repr(answer) and "Nothing was solved" in answer._repr_svg_()
    table = db.lookup_many("connect4", [list(map(int, expected["board"]))] * 3, **options)
    assert list(table["estimate_score"]) == [expected["random_estimate"]["score"]] * 3
    assert table["estimate_error"][2] == expected["random_estimate"]["score_error"]
    assert list(table["move_estimate_score"][2]) == [move["random_estimate"]["score"] for move in by_action]
    assert math.isnan(table["score"][0]) and not table["best"].any()

    rows = sql(DEFAULT_DB, f".load {BUILD}/lib/plybase_sqlite",
               f"SELECT * FROM plybase_playouts('connect4', '{expected['board']}', NULL, 20000, 3)")
    assert [row["move"] for row in rows] == [None, *(move["move"] for move in expected["moves"])]
    for row, part in zip(rows, [expected, *expected["moves"]]):
        assert {name: row[name] for name in part["random_estimate"]} == pytest.approx(part["random_estimate"])


@pytest.mark.parametrize("game, moves", [("connect4", 7), ("othello-6x6", 4), ("othello-8x8", 4)])
def test_large_boards_have_grids_and_trees_with_marked_estimates(game, moves):
    done = run(PLYBASE, "--game", game, "-s", "--playouts", 500)
    assert len(re.findall(r"~[+-]\d+\.\d\d", done.stdout)) == moves
    assert "~ marks an estimate from 500 playouts, with a standard error of up to 0." in done.stderr
    plybase("--game", game, "-s", "--playouts", 500, "-o", "heat.pdf")
    assert "standard error" in run("pdftotext", "heat.pdf", "-").stdout

    tree = ask("tree", "--game", game, "--depth", 1, "--backup", "random", "--playouts", 500)
    answer = ask("--game", game, "--values", "none", "--playouts", 500)
    estimates = {move["move"]: move["random_estimate"] for move in answer["moves"]}
    assert (tree["exact"], tree["playouts"]) == (False, 500)
    for child in tree["root"]["children"]:
        estimate = estimates[child["move"]]
        assert (child["value"], child["error"]) == pytest.approx((estimate["score"], estimate["score_error"]))
    # Symmetric moves share their playouts. So Othello's four tell no more than one, and the seven of
    # Connect Four are three pairs and the middle.
    share = math.sqrt(3 * 2 ** 2 + 1) / 7 if game == "connect4" else 1
    assert tree["root"]["error"] == pytest.approx(share * estimate["score_error"], rel=0.05)


def test_exact_values_come_before_estimates():
    build("minimax.sqlite", "tictactoe", "--values", "minimax")
    for words in ["--playouts", 10], ["--db", "minimax.sqlite"]:
        assert plybase("010200000", "-s", *words) == plybase("010200000", "-s")
        tree = ask("tree", "--depth", 2, "--backup", "random", *words)
        assert (tree["exact"], tree["playouts"], tree["root"]["error"]) == (True, None, None)


def test_what_is_hopeless_names_the_way_on():
    assert "--playouts" in refusal("--game", "connect4", "--values", "all")
    assert "--values none" in refusal("--game", "othello-8x8", "--playouts", 10)
    assert "would take about" in refusal("--game", "othello-8x8", "--values", "none", "--playouts", 10 ** 9)


def test_all_values_do_not_depend_on_the_memory():
    words = "--game", "connect4", "--moves", "11111122222255555566", "--values", "all", "--no-moves"
    answer = ask(*words, "--playouts", 200000)
    estimate = answer["random_estimate"]
    assert abs(estimate["score"] - answer["random_score"]) < 4 * estimate["score_error"]
    assert ask(*words, "--memory", "20M", "--time", 500)["random_win"] == answer["random_win"]

"""Opening books, and exact answers on the boards that people play."""

import csv
import io
import random
import signal
import subprocess
import time
from pathlib import Path

import pytest

import reference
from programs import (BUILD, BUILDER, DEFAULT_DB, PLYBASE, ask, batch, build, digests, plybase,
                      refusal, run, sql, without_sanitizers)

OTHELLO_6X6 = "--game", "othello-6x6", "--moves"
CONNECT4 = "--game", "connect4", "--moves"


@pytest.mark.parametrize("name, placements", [
    ("tictactoe", 0), ("tictactoe", 6), ("tictactoe", 20), ("othello-4x4", 4), ("othello-5x3", 4),
    ("othello-4x3+misere", 3), ("connect4-4x3", 5)])
def test_a_book_holds_the_references_values(name, placements):
    game = reference.game(name)
    build("plybase.sqlite", name, "--book", placements)
    least_empties = game.start()[0].count("0") - placements
    inside = [position for position in game.positions() if position[0].count("0") >= least_empties]
    for position, answer in zip(inside, batch("".join(f"{board} {side}\n" for board, side in inside),
                                              "--game", name, "--values", "minimax"), strict=True):
        assert (answer["score"], answer["distance"]) == game.values(*position)[:2]
        assert answer["source"] == "database"
    assert ask("verify")["ok"]


def test_a_book_is_checked_exported_and_described():
    build("plybase.sqlite", "connect4-5x4", "--book", "4")
    assert "a book of the first 4 placements" in plybase("info")
    assert "of that layer solved again" in plybase("verify")
    assert "a sample of 3 of its" in plybase("verify", "--sample", "3")
    rows = list(csv.DictReader(io.StringIO(plybase("export"))))
    assert len(rows) == ask("info")["games"][0]["orientations"]
    assert (rows[0]["score"], rows[0]["distance"]) == ("0", "20")
    for words in ["--horizon", "3"], ["--layout", "rows"], ["--values", "all"]:
        assert "leave out" in refusal("--book", "2", *words, program=BUILDER)
    assert "would take days" in refusal("othello-8x8", "--book", "2", program=BUILDER)


@without_sanitizers
def test_a_stopped_book_goes_on():
    job = "connect4-6x5", "--book", "3", "--memory", "100M"
    with subprocess.Popen([BUILDER, "-q", *job, "--threads", "1"]) as builder:
        while not [log for log in Path().rglob("*.solved") if log.stat().st_size > 200]:
            assert builder.poll() is None
            time.sleep(0.001)
        builder.send_signal(signal.SIGKILL)
    log, = Path().rglob("*.solved")
    # A spoilt record and a cut one.
    log.write_bytes(b"\xff" + log.read_bytes()[1:] + b"cut")
    assert "resuming connect4-6x5 from" in run(BUILDER, *job).stderr
    assert digests("plybase.sqlite") == digests(build("whole.sqlite", *job))
    assert (ask("--no-moves")["score"], ask("--no-moves")["distance"]) == (0, 30)


@without_sanitizers
@pytest.mark.parametrize("moves, score, distance", [
    ("", 1, 41), ("4453", -1, 36), ("44444", -1, 36), ("3324", 0, 38), ("1234567", 1, 33),
    ("43443545", 0, 34)])
def test_known_answers_of_connect_four(moves, score, distance):
    # The empty board would take the solver too long for a test.
    for source, words in [("database", [])] + [("search", ["--db", DEFAULT_DB])] * bool(moves):
        answer = ask(*CONNECT4, moves, "--no-moves", *words)
        assert (answer["score"], answer["distance"], answer["moves"]) == (score, distance, None)
        assert answer["source"] == source


@without_sanitizers
def test_the_shipped_connect_four_book():
    book = BUILD / "share/plybase/connect4-7x6.sqlite"
    # OEIS A212693.
    assert ask("info", "--db", book)["games"][0]["orientations"] == sum(
        [1, 7, 49, 238, 1120, 4263, 16422, 54859, 184275])
    assert ask("verify", "--db", book, "--sample", "4")["ok"]
    answer, game = ask("--game", "connect4"), reference.game("connect4-7x6")
    assert (answer["best"], answer["moves"][0]["action"], len(answer["best_line"])) == (["d6"], 3, 41)
    assert game.has_line(game.replay(answer["best_line"])[0], 1)
    assert sql(DEFAULT_DB, f".load {BUILD / 'lib/plybase_sqlite'}",
               f"SELECT move FROM plybase_moves('connect4', '{'0' * 42}') WHERE is_best") == [{"move": "d6"}]
    assert "not solved within" in refusal("--game", "connect4", "--db", DEFAULT_DB, "--time", "0.05",
                                          "--threads", "64")


@without_sanitizers
def test_the_shipped_othello_book():
    answer = ask("--game", "othello-6x6", "--no-moves")
    assert (answer["score"], answer["source"]) == (-4, "database")
    assert ask("verify", "--db", BUILD / "share/plybase/othello-6x6.sqlite", "--sample", "1")["ok"]


@without_sanitizers
@pytest.mark.parametrize("moves, score", [
    ("c2d2e4b2d1e5a2", 12), ("c2b4d5d2b3d6e3a2", 18), ("e4e5b3b4e6f4c5f6b5", 26),
    ("c2b4a5e2e4b5d2c1f2f5", 6), ("b3b4c5d6a5c2d2d1e1b2d5e4", -12)])
def test_known_answers_of_othello(moves, score):
    words = *OTHELLO_6X6, moves, "--values", "score", "--no-moves", "--time", "600"
    answer = ask(*words, "--db", DEFAULT_DB)
    assert (answer["score"], answer["distance"], answer["source"]) == (score, None, "search")
    if len(moves) // 2 <= 7:
        assert ask(*words) == answer | {"source": "database"}


def random_moves(name, count, seed):
    game, rng, moves = reference.game(name), random.Random(seed), []
    while len(moves) < count:
        choices = list(game.moves(*game.replay(moves)))
        moves = [*moves, rng.choice(choices)] if choices else []
    return moves


@pytest.mark.parametrize("name, count", [("othello-6x6", 17), ("connect4-7x6", 16), ("othello-8x8", 46)])
def test_values_agree_whatever_is_asked_and_however_it_is_solved(name, count):
    game, moves = reference.game(name), random_moves(name, count, 5)
    words = "--game", name, "--moves", " ".join(moves)
    answer = ask(*words)
    assert answer == ask(*words, "--threads", "3", "--memory", "1M") == ask(*words, "--values", "minimax")
    generic = ask("search", *words, "--depth", "64")
    for found in answer, ask(*words, "--values", "score"):
        assert {m["move"]: m["score"] for m in found["moves"]} == {
            m["move"]: m["value"] for m in generic["moves"]}
        end = game.replay(moves + found["best_line"])
        assert game.status(*end) == "over" and game.final_score(*end) * (-1) ** len(found["best_line"]) == (
            answer["score"])
    assert len([move for move in answer["best_line"] if move != "pass"]) == answer["distance"]


@without_sanitizers
def test_random_values_beyond_twelve_empty_cells_on_request():
    start = ask("--game", "connect4-4x4", "--db", build("game.sqlite", "connect4-4x4", "--values", "minimax"),
                "--values", "all")
    assert start["random_win"] == pytest.approx(
        ask("--db", build("all.sqlite", "connect4-4x4"))["random_win"], abs=1e-12)
    assert "--values minimax" in refusal("--game", "othello-6x6", "--values", "all", "--memory", "1M")


def test_running_out_of_time():
    words = *OTHELLO_6X6, "c2d2e4b2d1e5a2", "--time", "0.05", "--threads", "2"
    assert "--time allows more" in refusal(*words)
    error, answer = batch('{"game": "othello-8x8", "moves": "f5"}\n010200000\n', status=2)
    assert "far too many to solve" in error["error"] and answer["score"] == 1


def test_a_small_game_needs_no_database_for_its_score():
    assert ask("--game", "othello-5x4", "--values", "score", "--no-moves")["score"] == 16


def test_the_generic_search_stops_at_a_proven_result():
    found = ask("search", "--game", "mnk-5x5-3")
    assert (found["outcome"], found["exact"]) == ("win", True)
    # After the centre, the second move makes two threats, and the third wins.
    assert ask("--game", "mnk-5x5-3", "--values", "minimax", "--no-moves")["distance"] == 5


@without_sanitizers
def test_review_of_connect_four():
    review = ask("review", *CONNECT4, "4455667")
    assert (review["status"], review["result"], review["moves"][0]["regret"]) == ("over", 1, 0)
    assert all(move["estimate"] is None for move in review["moves"])
    assert "4 (d6)" in plybase("review", *CONNECT4, "44")
    assert "  1 2 3 4 5 6 7\n" in plybase(*CONNECT4, "4455667")


def test_review_estimates_what_it_cannot_solve():
    game, moves = reference.game("othello-8x8"), random_moves("othello-8x8", 60, 1)
    words = "review", "--game", "othello-8x8", "--time", "0.1", "--values", "score", "--moves"
    review = ask(*words, " ".join(moves))
    first, last = review["moves"][0], review["moves"][-1]
    assert (first["score"], first["estimate"]["depth"], last["estimate"]) == (None, 6, None)
    assert last["move_score"] == -game.values(*game.replay(moves)).score
    assert "~ marks an estimate" in plybase(*words, " ".join(moves[:12]))


@without_sanitizers
@pytest.mark.parametrize("by, words", [("stage", "every stage equally likely"), ("play", "its own games")])
def test_grading_connect_four(by, words):
    job = "grade", "--game", "connect4", "--player", "depth:1", "--sample", "12", "--sample-by", by
    grade = ask(*job)
    low, high = grade["blunder_rate_interval"]
    assert (grade["positions"], grade["sample"]["by"], grade["first"]["game_value"]) == (12, by, 1)
    assert 0 <= low <= grade["blunder_rate"] <= high <= 1 and low < high
    assert words in plybase(*job)


@without_sanitizers
def test_the_perfect_player_wins_connect_four():
    text = plybase("play", "--game", "connect4", "--side", "2", "--seed", "1",
                   stdin="1\n2\n3\n4\n5\n6\n7\n" * 30)
    assert "against quickest" in text and "o plays 4 (d6)" in text and "o has won" in text


def test_ctrl_c_stops_a_solver():
    with subprocess.Popen([PLYBASE, "--game", "othello-6x6+tournament", "--time", "1000"],
                          stderr=subprocess.PIPE, text=True) as process:
        assert "solving" in process.stderr.readline()
        process.send_signal(signal.SIGINT)
    assert process.returncode == -signal.SIGINT

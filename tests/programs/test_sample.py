"""`sample` and its filters."""

import json
import re

import pytest

import reference
from programs import PLYBASE, ask, build, plybase, refusal, run, without_sanitizers


def sample(*words, **options):
    return [json.loads(line) for line in plybase("sample", *words, **options).splitlines()]


def position_of(line):
    return line["board"], line["to_move"]


def best_moves(game, position):
    score = game.values(*position).score
    return [move for move, values in game.move_values(*position).items() if values.score == score]


@pytest.mark.parametrize("name, by", [("tictactoe", "position"), ("othello-4x4", "position"),
                                      ("othello-4x4", "play"), ("connect4-7x6", "stage"),
                                      ("othello-8x8", "stage")])
def test_each_line_has_its_transcript_and_a_text_that_reads_back(name, by):
    lines = sample(60, "--game", name, "--sample-by", by, "--values", "none")
    assert len(lines) == 60
    for line in lines:
        assert reference.game(name).replay(line["transcript"].split()) == position_of(line)
    line = lines[-1]
    del line["transcript"], line["lookahead"]
    about = ask("games", "--game", name)
    assert (line.pop("title"), line.pop("description")) == (about["title"], about["description"])
    assert ask(line.pop("text"), "--game", name, "--values", "none") == line


@pytest.mark.parametrize("name, pieces, distance, result", [
    ("tictactoe", (2, 4), (3, 5), "win"), ("othello-4x4", (9, 12), (4, 6), "draw"),
    ("connect4-7x6", (34, 35), (3, 5), "win"), ("connect4-6x4+misere", (16, 17), (2, 4), "win"),
    ("connect4-7x6", (34, 36), (0, 7), "draw"), ("othello-8x8", (58, 59), (5, 6), "loss")])
def test_filters(name, pieces, distance, result):
    game = reference.game(name)
    lines = sample(8, "--game", name, "--pieces", "%d-%d" % pieces, "--distance", "%d-%d" % distance,
                   "--result", result, "--unique", "--distinct")
    assert len({position_of(line) for line in lines}) == 8
    for line in lines:
        values = game.values(*position_of(line))
        assert pieces[0] <= len(line["board"].replace("0", "")) <= pieces[1]
        assert distance[0] <= values.distance <= distance[1]
        assert result == ("win" if values.score > 0 else "draw" if values.score == 0 else "loss")
        assert best_moves(game, position_of(line)) == line["best"] and len(line["best"]) == 1


@pytest.mark.parametrize("result, distance", [("win", 3), ("loss", 4)])
def test_the_quick_test_of_a_distance_loses_no_position(result, distance):
    words = "--game", "connect4", "--pieces", "33-34", "--values", "minimax", "--no-moves"
    game = reference.game("connect4-7x6")
    expected = [line for line in sample(400, *words)
                if game.values(*position_of(line))[:2] == (1 if result == "win" else -1, distance)]
    assert expected and sample(len(expected), *words, "--result", result, "--distance", distance) == expected


def test_a_filter_reaches_past_a_horizon():
    words = "--db", build("early.sqlite", "tictactoe", "--horizon", 4)
    assert sample(1, *words, "--distance", 2, "--result", "draw")[0]["board"].count("0") == 2
    assert sample(1, *words, "--pieces", "7-64")[0]["board"].count("0") <= 2


def test_a_rare_kind():
    for line in sample(3, "--game", "connect4", "--result", "win", "--distance", 7, "--unique"):
        assert (line["score"], line["distance"], len(line["best"])) == (1, 7, 1)


def test_a_filter_that_too_few_meet_says_what_was_found():
    done = run(PLYBASE, "sample", 5, "--pieces", 1, "--distinct", status=2)
    assert len(done.stdout.splitlines()) == 3
    assert re.fullmatch("plybase: found only 3 of 5 positions: .* had come before.*\n", done.stderr)
    assert "found none of 2 positions" in refusal("sample", 2, "--pieces", 1, "--result", "win")


@pytest.mark.parametrize("words, cause", [
    ([], "number of positions"), (["x"], "number of positions"), ([1, "--pieces", "5-2"], "--pieces: '5-2'"),
    ([1, "--distance", "far"], "--distance"), ([1, "--pieces", 9], "no position with 9 pieces"),
    ([1, "--pieces", 8, "--distance", 7], "has a distance of 7"),
    ([1, "--game", "othello-8x8", "--pieces", 8], "--unsolved skip")])
def test_refusals(words, cause):
    assert cause in refusal("sample", *words)


@without_sanitizers
def test_python_draws_the_same():
    import plybase as package
    db = package.open()
    lines = sample(5, "--game", "othello", "--pieces", "8-10", "--result", "win", "--unique", "--seed", 2)
    for pieces in (8, 10), "8-10", range(8, 11):
        table = db.sample("othello", 5, pieces=pieces, result="win", unique=True, seed=2)
        assert ["".join(map(str, board)) for board in table["boards"]] == [line["board"] for line in lines]
    with pytest.raises(package.LimitError, match="only 3 of 5") as caught:
        db.sample("tictactoe", 5, pieces=1, distinct=True)
    assert list(caught.value.found["score"]) == [0, 0, 0]


def test_a_rare_stage_of_a_game_that_is_not_stored():
    words = "--game", "connect4-4x4", "--sample-by", "position", "--seed", 3, "--pieces"
    assert [position_of(line) for line in sample(5, *words, 0)] == [("0" * 16, 1)] * 5
    assert len({line["board"] for line in sample(60, *words, 1)}) == 4
    assert "no position with 16 pieces" in refusal("sample", 1, *words, 16)


def test_a_large_file_gives_positions_that_can_arise_in_every_form():
    game = reference.game("othello-5x4")
    lines = sample(400, "--db", build("own.sqlite", game.name), "--values", "none", "--no-moves")
    assert all(game.replay(line["transcript"].split()) == position_of(line) for line in lines)
    # After a pass, the number of discs no longer tells the side.
    assert len({(line["board"].count("0") % 2, line["to_move"]) for line in lines}) == 4

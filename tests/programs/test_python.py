"""The Python package, and through it the C library."""

import doctest
import itertools
import math
import multiprocessing
import os
import pickle
import signal
import sqlite3
import sys
import threading
import warnings
from collections import Counter
from pathlib import Path
from xml.etree import ElementTree

import numpy as np
import pytest
from PIL import Image

import reference
from programs import IS_SANITIZED, ROOT, ask, build, run
from terminals import on_a_terminal

if IS_SANITIZED:
    # Python cannot load a sanitized library.
    pytestmark = pytest.mark.skip(reason="needs an ordinary build")
else:
    import plybase


@pytest.fixture
def db():
    with plybase.open() as opened:
        yield opened


def arrays(positions):
    return (np.array([list(map(int, board)) for board, _ in positions]),
            np.array([side for _, side in positions]))


def action(game, move):
    if move == "pass":
        return game.width * game.height
    column = ord(move[0]) - ord("a")
    return column if game.family == "connect" else (int(move[1:]) - 1) * game.width + column


def uniform(boards, to_move, legal):
    return legal / legal.sum(axis=1, keepdims=True)


@pytest.mark.parametrize("name", ["tictactoe", "othello-4x4"])
def test_lookup_many_equals_the_reference_everywhere(name, db):
    game = reference.game(name)
    table = db.lookup_many(name, *arrays(game.positions()))
    expected = {name: np.full(table["legal"].shape, np.nan) for name in ("score", "distance", "random_score")}
    for row, position in enumerate(game.positions()):
        for move, values in game.move_values(*position).items():
            for field, array in expected.items():
                array[row, action(game, move)] = getattr(values, field)
    values = np.array([game.values(*position) for position in game.positions()], float)
    for field, column in zip(reference.VALUE_NAMES, values.T):
        np.testing.assert_allclose(table[field], column, rtol=0, atol=1e-12)
    for field, array in expected.items():
        np.testing.assert_allclose(table["move_" + field], array, rtol=0, atol=1e-12)
    assert np.array_equal(table["legal"], ~np.isnan(expected["score"]))
    assert np.array_equal(table["best"], expected["score"] == values[:, :1])


def test_a_lookup_has_the_fields_of_show(db):
    answer, shown = db.lookup("010200000"), ask("010200000")
    assert {**vars(answer), "moves": [vars(move) for move in answer.moves]} == shown
    assert (answer.score, answer.best, answer.moves[0].action) == (1, ["b2", "a1"], 4)
    assert "best=['b2', 'a1']" in repr(answer) and "action=4" in repr(answer.moves)
    for same in (db.lookup(np.array([[0, 1, 0], [-1, 0, 0], [0, 0, 0]]), 1), db.lookup(moves="b1 a2"),
                 db.lookup(moves=["b1", "a2"]), db.lookup(game="tictactoe", moves=np.array([1, 3]))):
        assert same == answer
    with pytest.warns(plybase.Note, match="x was taken"):
        assert db.lookup(".x.o.....") == answer


def test_what_is_not_asked_for_is_missing(db):
    answer = db.lookup("010200000", values="score")
    assert (answer.score, answer.distance, answer.random_win, answer.moves[0].distance) == (1, *[None] * 3)
    table = db.lookup_many("tictactoe", np.zeros((2, 3, 3)), values="minimax", no_moves=True)
    assert list(table["distance"]) == [9, 9] and np.isnan(table["random_win"]).all() and "best" not in table
    assert db.lookup_many("tictactoe", [])["legal"].shape == (0, 9)


def test_the_notebook_picture(db):
    svg = ElementTree.fromstring(db.lookup("2111112211200210 2")._repr_svg_())
    assert {"+2", "-2", "White to move"} <= {part.text for part in svg}
    assert sum(part.tag.endswith("circle") for part in svg) == 13


EMPTY = [0] * 9


@pytest.mark.parametrize("boards, to_move, cause", [
    ([EMPTY, [1, 1] + [0] * 7], None, "row 1: impossible position"),
    ([EMPTY, EMPTY], [1, 2], "row 1: .* player 1's turn"),
    ([EMPTY, EMPTY, [257] + [0] * 8], None, "row 2 of boards has 257"),
    ([EMPTY, [-1] + [0] * 8], None, "row 1 of boards has -1"),
    ([EMPTY, [0.5] * 9], None, "row 1 of boards has 0.5"),
    ([EMPTY, [math.nan] * 9], None, "row 1 of boards has nan"),
    ([EMPTY, [0] * 8], None, r"row 1 of boards has the shape \(8,\)"),
    (np.zeros((2, 8)), None, r"row 0 of boards has the shape \(8,\)"),
    (EMPTY, None, r"boards has the shape \(9,\)"),
    (["000000000"], None, "row 0 of boards has the dtype"),
    (np.zeros((2, 9), bool), None, "dtype bool"),
    ([EMPTY, EMPTY], [1, 0], "row 1 of to_move has 0"),
    ([EMPTY, EMPTY], [1, 1, 1], r"to_move has the shape \(3,\)")])
def test_bad_arrays_name_the_row(boards, to_move, cause, db):
    with pytest.raises(plybase.InputError, match=cause):
        db.lookup_many("tictactoe", boards, to_move)


def test_errors(db):
    assert issubclass(plybase.InputError, ValueError) and issubclass(plybase.InputError, plybase.Error)
    for call, cause in [(lambda: db.lookup("01020000"), "other games need game="),
                        (lambda: db.lookup("010200000\0"), "NUL"), (lambda: db.lookup(""), "empty"),
                        (lambda: db.lookup(time=-1), "time needs .* '-1'"),
                        (lambda: db.lookup(moves=[4]), "game="),
                        (lambda: db.lookup(game="tictactoe", moves=[4, 4]), "move 2: '4' is .* taken"),
                        (lambda: db.lookup(game="connect4", moves=["3", "3"]), "count_from=1"),
                        (lambda: db.lookup(game="connect4", moves=[44]), "0 to 6"),
                        (lambda: db.lookup(no_moves="banana"), "no_moves is true or false"),
                        (lambda: db.lookup_many("othello", plybase.Game("othello").start(1)[0]), "both"),
                        (lambda: plybase.build("chess"), "unknown game")]:
        with pytest.raises(plybase.InputError, match=cause):
            call()
    with pytest.raises(plybase.FileError, match="No such file"):
        plybase.open("missing.sqlite")
    db.close()
    with pytest.raises(plybase.Error, match="closed"):
        db.lookup()


@pytest.mark.parametrize("name", ["tictactoe", "othello"])
def test_a_uniform_agent_is_the_random_player(name, db):
    expected = ask("grade", "--game", name, "--player", "random")
    assert db.grade(name, "random") == expected
    grade = db.grade(name, uniform)

    def rounded(item):
        if isinstance(item, dict):
            return {key: rounded(value) for key, value in item.items()}
        if isinstance(item, list):
            return [rounded(value) for value in item]
        return round(item, 10) if isinstance(item, float) else item
    assert rounded(grade) == rounded({**expected, "agent": "uniform"})


def test_an_agent_may_look_up_and_give_values(db):
    def perfect(boards, to_move, legal):
        table = db.lookup_many("tictactoe", boards, to_move)
        return uniform(boards, to_move, table["best"]).astype(np.float32), table["score"][:, None]
    grade = db.grade("tictactoe", perfect)
    assert (grade["blunder_rate"], grade["value_error"]["minimax"]["mean_absolute"]) == (0, 0)
    assert grade["first"]["vs_random"]["win"] == pytest.approx(0.967811, abs=1e-6)
    low, high = db.grade("tictactoe", perfect, sample=2000)["second"]["vs_random"]["win_interval"]
    assert low < 0.777484 < high
    # Of its seven moves, b2 and a1 keep the win.
    assert db.grade("tictactoe", uniform, positions=arrays([("010200000", 1)]))["blunder_rate"] == (
        pytest.approx(5 / 7))


@pytest.mark.parametrize("agent, error, cause", [
    (lambda b, t, legal: legal * 1.0, ValueError, "row 0 .* 000000000 1: .* add up to 9"),
    (lambda b, t, legal: np.full(legal.shape, 1 / 9), ValueError, "row 1 .* not legal"),
    (lambda b, t, legal: np.full(legal.shape, np.nan), ValueError, "probability nan"),
    (lambda b, t, legal: legal.argmax(axis=1), ValueError, "have the shape"),
    (lambda b, t, legal: 1 / 0, ZeroDivisionError, "division")])
def test_bad_agents(agent, error, cause, db):
    with pytest.raises(error, match=cause):
        db.grade("tictactoe", agent)
    assert db.lookup().score == 0


@pytest.mark.parametrize("by", ["position", "stage", "play"])
def test_samples(by, db):
    game, data = reference.game("othello-4x4"), db.sample("othello", 600, seed=3, by=by)
    for board, side, score in zip(data["boards"], data["to_move"], data["score"]):
        position = "".join(map(str, board)), int(side)
        assert game.status(*position) == "playing" and game.values(*position).score == score
    assert np.array_equal(data["boards"], db.sample("othello", 600, seed=3, by=by)["boards"])
    assert not np.array_equal(data["boards"], db.sample("othello", 600, seed=4, by=by)["boards"])
    early = np.mean((data["boards"] != 0).sum(axis=1) < 7)
    assert early < 0.02 if by == "position" else 0.18 < early < 0.35


@pytest.mark.parametrize("name", ["othello-6x6", "connect4-7x6", "mnk-4x3-3"])
def test_the_rules_over_arrays(name):
    game, rules, rng = reference.game(name), plybase.Game(name), np.random.default_rng(1)
    positions, (boards, to_move) = [game.start()] * 12, rules.start(12)
    boards = boards.reshape(12, game.height, game.width)
    while positions:
        legal, results = rules.legal(boards, to_move), rules.result(boards, to_move)
        for row, position in enumerate(positions):
            assert ("".join(map(str, boards[row].flat)), to_move[row]) == position
            assert rules.legal_actions(boards[row], to_move[row]) == sorted(
                action(game, move) for move in game.moves(*position))
            assert math.isnan(results[row]) if legal[row].any() else (
                results[row] == game.final_score(*position))
        going = legal.any(axis=1)
        positions = [position for position, goes in zip(positions, going) if goes]
        moves = [rng.choice(list(game.moves(*position))) for position in positions]
        boards, to_move = rules.play(boards[going], to_move[going], [action(game, move) for move in moves])
        positions = [game.replay([move], position) for move, position in zip(moves, positions)]


def test_building_into_a_file_that_is_open():
    with plybase.open(plybase.build("tictactoe", output="games.sqlite")) as db:
        assert db.games == ["tictactoe"]
        plybase.build("connect4-5x4", output="games.sqlite", values="minimax")
        answer = db.lookup(game="connect4-5x4")
        assert (answer.score, answer.distance) == (0, 20)
        with pytest.raises(plybase.LimitError, match="sample=10000"):
            db.grade("connect4-5x4", uniform)


@pytest.mark.parametrize("journal", ["delete", "wal"])
def test_the_hosts_locks_survive(journal):
    host = sqlite3.connect(build("games.sqlite", "tictactoe"), isolation_level=None)
    host.executescript(f"PRAGMA journal_mode = {journal}; CREATE TABLE mine (n); BEGIN IMMEDIATE")
    with plybase.open("games.sqlite") as db:
        assert db.lookup().score == 0
    assert "locked" in run("sqlite3", "games.sqlite", "INSERT INTO mine VALUES (1)", status=5).stderr
    host.close()


def score_of_start(db):
    return db.lookup(game="othello").score


def test_threads_and_worker_processes(db):
    assert score_of_start(pickle.loads(pickle.dumps(db))) == score_of_start(db) == -8
    child = multiprocessing.get_context("fork").Process(target=lambda: os._exit(-score_of_start(db)))
    child.start()
    child.join()
    assert child.exitcode == 8

    slow = threading.Thread(target=lambda: db.grade("othello", "playouts:10"))
    slow.start()
    rounds = 0
    while slow.is_alive():
        rounds += score_of_start(db) == -8
    assert rounds > 10


def test_progress_on_a_terminal_and_ctrl_c():
    script = "import plybase; plybase.open().grade('othello', 'playouts:1000')"
    with on_a_terminal([sys.executable, "-c", script], "stderr") as (process, pieces):
        # On a busy machine, the work before the grade shows too.
        assert any(b"grading" in so_far for so_far in itertools.accumulate(pieces))
        process.send_signal(signal.SIGINT)
        text = b"".join(pieces)
    assert text.rstrip().endswith(b"KeyboardInterrupt") and b"ignored" not in text


@pytest.mark.parametrize("page", ["README.md", "docs/python.md", "docs/labelling.md", "docs/own-games.md",
                                  "docs/adding-a-game.md", "docs/refuting.md"])
def test_the_docs_examples(page):
    text = (ROOT / page).read_text().replace("```", "")
    examples = doctest.DocTestParser().get_doctest(text, {}, page, page, 0)
    result = doctest.DocTestRunner(optionflags=doctest.ELLIPSIS | doctest.NORMALIZE_WHITESPACE).run(examples)
    assert result.failed == 0 < result.attempted


def test_the_training_example_learns():
    lines = run(sys.executable, ROOT / "examples/training_curve.py", "--steps", "400").stdout.splitlines()
    first, *_, last = (float(line.split()[-1][:-1]) for line in lines)
    untrained = ask("grade", "--game", "othello", "--player", "random")["blunder_rate"]
    assert first == pytest.approx(100 * untrained, abs=0.06)
    assert last < 0.7 * first and Image.open("training-curve.png").width > 500


def test_the_convergence_example():
    printed = run(sys.executable, ROOT / "examples/convergence.py", "--game", "tictactoe").stdout
    game = reference.game("tictactoe")
    assert f"exact value is {float(game.values(*game.start()).random_score):+.3f}" in printed
    assert Image.open("convergence.png").width > 500


def test_the_data_example():
    run(sys.executable, ROOT / "examples/labelled_data.py", "--game", "tictactoe", "--count", "100")
    game, data = reference.game("tictactoe"), np.load("positions.npz")
    assert list(data["score"]) == [game.values("".join(map(str, board)), int(side)).score
                                   for board, side in zip(data["boards"], data["to_move"])]
    assert data["best"].shape == (100, 9)


def test_a_lookup_without_moves(db):
    answer = db.lookup("010200000", no_moves=True)
    assert (answer.score, answer.moves, answer.best, answer.best_line) == (1, [], [], [])
    assert "<svg" in answer._repr_svg_()


def test_a_grade_in_a_dialect(db):
    def plays_c1(boards, to_move, legal):
        assert legal[0].tolist() == [False, False, True, False, False, True, True, True, True]
        return np.eye(9)[[6]]

    # PettingZoo's cells and actions go down the columns. This is 110220000, where c1 wins.
    board = [1, 2, 0, 1, 2, 0, 0, 0, 0]
    grade = db.grade("tictactoe", plays_c1, positions=([board], None), dialect="pettingzoo")
    assert (grade["critical_positions"], grade["blunder_rate"]) == (1, 0)


def test_a_handle_follows_the_name_and_outlives_the_file():
    with plybase.open(build("games.sqlite", "tictactoe")) as db:
        os.replace(build("next.sqlite", "othello-3x3"), "games.sqlite")
        assert db.games == ["othello-3x3"]
        os.remove("games.sqlite")
        assert db.games == ["othello-3x3"]


@pytest.mark.parametrize("options", [[], ["--horizon", "6"], ["--values", "minimax"]])
def test_many_rows_of_a_packed_file_are_as_each_alone(options):
    file = build("packed.sqlite", "othello-4x4", "--layout", "packed", *options)
    game = reference.game("othello-4x4")
    # The last can be solved, but cannot arise.
    positions = [*game.positions()[::5], ("2000012002100000", 1)]
    boards = np.array([list(map(int, board)) for board, _ in positions])
    sides = [side for _, side in positions]
    db = plybase.open(file, threads=3)
    table = db.lookup_many("othello", boards, sides)
    assert list(table["score"]) == [game.values(*position).score for position in positions]
    for row in [*range(0, len(positions), 37), -1]:
        alone = db.lookup(*positions[row], game="othello")
        assert table["random_score"][row] == pytest.approx(
            math.nan if alone.random_score is None else alone.random_score, nan_ok=True)
        assert [table["move_distance"][row][move.action] for move in alone.moves] == [
            move.distance for move in alone.moves]


def test_how_numbers_are_counted(db):
    board = "0" * 38 + "1000"
    assert db.lookup(game="connect4", moves=[3], values="none").board == board
    assert db.lookup(game="connect4", moves=iter([3]), dialect="plybase", values="none").board == board
    assert db.lookup(game="connect4", moves=[4], count_from=1, values="none").board == board
    assert db.lookup(game="connect4", moves=["3"], dialect="openspiel", values="none").board == board
    assert "".join(map(str, plybase.Game("connect4").read(moves="3", count_from=0)[0])) == board


@pytest.mark.parametrize("name, layout, pieces", [
    ("othello-4x4", "rows", (7, 7)), ("othello-4x4", "packed", (9, 9)), ("othello-4x3", "packed", (4, 12)),
    ("othello-3x4+parallel", "rows", (4, 12)), ("tictactoe", "rows", (3, 3))])
def test_a_sample_has_each_position_that_can_arise_equally_often(name, layout, pieces):
    game = reference.game(name)
    possible = [(board, side) for board, side in game.positions() if game.status(board, side) == "playing"
                and pieces[0] <= len(board) - board.count("0") <= pieces[1]]
    table = plybase.open(build("own.sqlite", name, "--layout", layout)).sample(
        name, 40 * len(possible), pieces=pieces, values="none", no_moves=True)
    counts = Counter(zip(("".join(map(str, row)) for row in table["boards"]), table["to_move"].tolist()))
    assert sorted(counts) == possible
    # Pearson's test, with five standard deviations.
    scatter = sum((count - 40) ** 2 / 40 for count in counts.values())
    assert scatter < len(possible) + 5 * math.sqrt(2 * len(possible))


def test_a_sample_and_a_sampled_grade_have_only_positions_that_can_arise(db):
    table = db.sample("othello", 2000, seed=1)
    seen = [(table["boards"], table["to_move"])]

    def agent(boards, to_move, legal):
        seen.append((boards, to_move))
        return legal / legal.sum(axis=1, keepdims=True)

    db.grade("othello", agent, sample=2000)
    drawn = {("".join(map(str, row)), side) for boards, sides in seen for row, side in zip(boards, sides)}
    assert len(drawn) > 3000 and drawn <= set(reference.game("othello-4x4").positions())


def test_a_policy_may_be_a_dict_a_frame_or_a_file(db):
    import pandas

    values = [0, 0, 1, 0, 0, 0, -1, -1, -1]
    state = np.array([1., 1, 0, 2, 2, 0, 0, 0, 0])
    Path("policy.json").write_text('{"110220000": 2}')
    for policy in [{"110220000": 2}, {str(state): {(0, 2): 1.0, (2, 2): -1.0}},
                   {tuple(state.astype(int)): np.array(values, np.float32).reshape(3, 3)},
                   {((1, 1, 0, 2, 2, 0, 0, 0, 0), 2): 1.0, ((1, 1, 0, 2, 2, 0, 0, 0, 0), 8): -1.0},
                   pandas.DataFrame([values], index=["XX |OO |   "]),
                   pandas.DataFrame({"board": ["110220000"], "best_move": ["c1"]}), Path("policy.json")]:
        with warnings.catch_warnings():
            warnings.simplefilter("ignore", plybase.Note)
            grade = db.grade("tictactoe", policy, positions=arrays([("110220000", 1)]))
        assert (grade["critical_positions"], grade["blunder_rate"]) == (1, 0), policy
    assert db.grade("tictactoe", {"110220000": "c3"}, positions="110220000\n")["blunder_rate"] == 1
    with pytest.raises(plybase.InputError, match="an agent is a function"):
        db.grade("tictactoe", 7)


def test_functions_play_a_match(db):
    def lowest(boards, to_move, legal):
        return np.eye(9)[legal.argmax(axis=1)]

    def after_the_last(boards, to_move, legal, history):
        return np.eye(9)[[history[0][-1] + 1]]

    match = db.match(lowest, after_the_last)
    assert (match["first"], match["second"], match["first_wins"]) == ("lowest", "after_the_last", 1)
    assert match["transcripts"][0]["transcript"] == "a1 b1 c1 a2 b2 c2 a3"
    assert db.match("perfect", uniform, games=20, swap=True)["second_wins"] == 0
    assert db.grade("tictactoe", "perfect", opponent=lowest)["first"]["vs_opponent"]["loss"] == 0
    with pytest.raises(plybase.InputError, match="engine"):
        db.match("perfect", "engine:touch made")
    assert not Path("made").exists()


def test_a_review_of_a_file(db):
    Path("games.txt").write_text("b2 b1 a1 c3 c1 a3\nb2 b2\n")
    good, bad = db.review(Path("games.txt"), game="tictactoe")
    assert good == db.review(moves=["b2", "b1", "a1", "c3", "c1", "a3"]) | {"input_line": 1}
    assert "move 2" in bad["error"] and db.review("games.txt", game="tictactoe") == [good, bad]


@pytest.mark.parametrize("call", [
    "search(game='othello-8x8', time=600)", "match('perfect', 'random', games=10**6)",
    "tree(game='othello-8x8', depth=13, count=True, merge=True)"])
def test_a_signal_stops_the_other_commands(call):
    script = (f"import plybase, signal; db = plybase.open(); signal.signal(14, lambda *_: 1 / 0); "
              f"signal.setitimer(0, 0.2); db.{call}")
    assert "ZeroDivisionError" in run(sys.executable, "-c", script, status=1).stderr


def test_a_game_tells_its_title_and_rules():
    game = plybase.Game("connect4")
    assert game.title == "Connect Four"
    assert game.description == ask("games", "--game", "connect4")["description"]


def test_a_policy_is_read_for_its_game_and_named_in_short(db):
    corner = {"name": "corner", "width": 3, "height": 3, "k": 3, "blocked": ["a1"]}
    Path("policy.csv").write_text("board,move\n#oo.xx...,a2\n")
    grade = db.grade(corner, Path("policy.csv"), positions=arrays([("022011000", 1)]))
    assert grade["policy"] == {"listed": 1, "symmetric": 0, "missing": 0}

    def x(boards, to_move, legal):
        return uniform(boards, to_move, legal)
    match = db.match(x, {"0100011001200000 2": "c1"}, game="othello")
    assert (match["first"], match["second"]) == ("x", "policy")


def test_no_option_is_dropped_in_silence(db):
    Path("games.txt").write_text("b2 b1\n")
    for call, cause in [(lambda: db.review("games.txt", moves="a1"), "no moves"),
                        (lambda: db.grade("tictactoe", "greedy", player="random"), "place of the agent"),
                        (lambda: db.grade("tictactoe", "greedy", depth=2), "unknown option 'depth'"),
                        (lambda: db.tree(game="othello"), "count=true gives")]:
        with pytest.raises(plybase.InputError, match=cause):
            call()
    with pytest.raises(plybase.FileError, match="missing.pgn"):
        db.review("missing.pgn")

"""`grade` and `export`."""

import csv
import io
import json
import resource
import shlex
import signal
import subprocess
import sys
import time
from pathlib import Path

import pytest

import reference
from programs import (DEFAULT_DB, PLYBASE, ROOT, ask, batch, build, lengthy, lengthy_case, limit, plybase,
                      refusal, run, sql)

TICTACTOE = reference.game("tictactoe")
PYTHON = shlex.quote(sys.executable)


def figures(grade):
    first, second = grade["first"], grade["second"]
    return [grade["critical_positions"], grade["blunder_rate"], first["vs_random"]["win"],
            first["vs_random"]["loss"], second["vs_random"]["win"], second["vs_random"]["loss"],
            first["vs_best_response"], second["vs_best_response"]]


def greedy_moves(position):
    ratings = {move: values.random_win - values.random_loss
               for move, values in TICTACTOE.move_values(*position).items()}
    return [move for move in ratings if ratings[move] == max(ratings.values())]


def greedy_table():
    return {position: greedy_moves(position) for position in TICTACTOE.positions()
            if TICTACTOE.moves(*position)}


def grade_policy(text, *words, **options):
    return ask("grade", "--game", "tictactoe", "--policy", "-", *words, stdin=text, **options)


@pytest.mark.parametrize("game, player, expected", [
    ("tictactoe", "perfect", [3191, 0, 0.967811, 0, 0.777484, 0, 0, 0]),
    ("tictactoe", "greedy", [3191, 0.047007, 0.989583, 0, 0.903175, 0.036861, 0, -1]),
    ("othello", "depth:2:corners", [7996, 0.130649, 0.770833, 0.199074, 0.989583, 0.010417, -1, -1])])
def test_known_grades(game, player, expected, packed):
    for database in DEFAULT_DB, packed:
        grade = ask("grade", "--game", game, "--player", player, "--db", database)
        assert figures(grade) == pytest.approx(expected, abs=1e-6)


def test_regret_and_the_worst_positions():
    grade, regrets = ask("grade", "--player", "greedy"), {}
    for position, chosen in greedy_table().items():
        if len(moves := TICTACTOE.move_values(*position)) > 1:
            mean = sum(moves[move].score for move in chosen) / len(chosen)
            regrets[position] = TICTACTOE.values(*position).score - mean
    assert grade["mean_regret"] == pytest.approx(sum(regrets.values()) / len(regrets))
    for stage in grade["by_pieces"]:
        there = [regrets[p] for p in regrets if 9 - p[0].count("0") == stage["pieces"]]
        assert stage["mean_regret"] == pytest.approx(sum(there) / len(there))
    assert grade["worst"][0]["regret"] == max(regrets.values())
    for worst in grade["worst"]:
        position = worst["board"], worst["to_move"]
        assert worst["regret"] == pytest.approx(regrets[position])
        assert worst["move"] in greedy_moves(position) and worst["move"] not in worst["best"]


def test_one_agent_as_player_policy_and_engine():
    table = greedy_table()
    rows = [(board, move, 1 / len(moves)) for (board, _), moves in table.items() for move in moves]
    Path("answers.json").write_text(json.dumps({
        f"{board} {side}\n": " ".join(f"{move} {1 / len(moves)}" for move in moves)
        for (board, side), moves in table.items()}))
    Path("engine.py").write_text("import json, sys\nanswers = json.load(open('answers.json'))\n"
                                 "for line in sys.stdin: print(answers[line], flush=True)")
    grades = [
        grade_policy("board,move\n" + "".join(f"{board},{move}\n" for board, move, _ in rows)),
        grade_policy("Move;Probability;Board\n" + "".join(
            f"{move};{chance};{board}\n".replace(".", ",") for board, move, chance in rows)),
        grade_policy("\n".join(json.dumps(dict(board=board, move=move, probability=chance))
                               for board, move, chance in rows)),
        ask("grade", "--engine", f"{PYTHON} engine.py")]
    player = ask("grade", "--player", "greedy")
    for grade in grades:
        assert figures(grade) + [grade["mean_regret"]] == pytest.approx(
            figures(player) + [player["mean_regret"]], abs=1e-12)
        assert grade["second"]["refutation"] == player["second"]["refutation"]


@pytest.mark.parametrize("marks", [".ox", ".xo"])
def test_a_policy_in_letters_settles_who_began_for_all_its_rows(marks):
    letters = str.maketrans("012", marks)
    policy = "board,move\n" + "".join(f"{board.translate(letters)},{move}\n"
                                      for (board, _), moves in greedy_table().items() for move in moves)
    assert grade_policy(policy)["blunder_rate"] == pytest.approx(0.047007, abs=1e-6)
    assert "either mark begins" in refusal("grade", "--policy", "-",
                                           stdin=policy + "x........,b2\no........,b2\n")


def test_a_killed_export_leaves_nothing_behind():
    run(PLYBASE, "export", "--db", build("../large.sqlite", "connect4-5x4"), "--table", "moves", "--json",
        "-o", "moves.jsonl", status=-signal.SIGKILL, preexec_fn=limit(resource.RLIMIT_CPU, 1))
    assert list(Path().iterdir()) == []


def test_symmetric_and_missing_positions():
    moves = csv.DictReader(io.StringIO(
        plybase("export", "--game", "othello", "--table", "moves", "--canonical")))
    policy = "board,to_move,move\n" + "".join(
        f"{m['board']},{m['to_move']},{m['move']}\n" for m in moves if m["is_best"] == "1")
    grade = ask("grade", "--game", "othello", "--policy", "-", stdin=policy)
    assert (grade["mean_regret"], grade["policy"]["missing"]) == (0, 0)
    assert grade["policy"]["listed"] + grade["policy"]["symmetric"] == 62789 - 6168 - 8988

    nearly_empty = grade_policy("board,move\n100000000,b2\n")
    asked = sum(side == 2 and bool(TICTACTOE.moves(board, side)) for board, side in TICTACTOE.positions())
    assert nearly_empty["policy"] == {"listed": 1, "symmetric": 3, "missing": asked - 4}


@pytest.mark.parametrize("rows, cause", [
    ("010200000,b1,1", "line 3: 'b1' is a cell that is already taken"),
    ("010200000,b2,1.5", "line 3: the probability '1.5'"),
    ("010200000,b2,nan", "line 3: the probability 'nan'"),
    ("010200000,b2,0.5\n010200000,a1,0.2", "line 3: the probabilities of the position add up to 0.7"),
    ("010200000,b2,0.5\n010200000,b2,0.5", "given twice"),
    ("010200000,b2,0,5", "line 3: the row has 4 cells"),
    ("10200000,b2,1", "line 3: the board has 8 cells")])
def test_bad_policies(rows, cause):
    assert cause in refusal("grade", "--policy", "-",
                            stdin=f"board,move,probability\n000000000,b2,1\n{rows}\n")


def test_the_error_of_values():
    truths = {p: TICTACTOE.values(*p) for p in greedy_table()}
    grade = grade_policy("board,move,value\n" + "".join(
        f"{p[0]},{greedy_moves(p)[0]},{float(truths[p].random_score)}\n" for p in truths))
    gap = sum(abs(truth.random_score - truth.score) for truth in truths.values()) / len(truths)
    assert grade["value_error"]["random"]["mean_absolute"] == pytest.approx(0, abs=1e-12)
    assert grade["value_error"]["minimax"]["mean_absolute"] == pytest.approx(float(gap))


@pytest.mark.parametrize("name", ["tictactoe", "othello-4x4"])
@pytest.mark.parametrize("words", [["random"], ["depth:1"], ["playouts:2"], ["random", "--sample", 50]])
def test_refutations_replay(name, words):
    game, grade = reference.game(name), ask("grade", "--game", name, "--player", *words)
    assert grade["second"]["refutation"]
    for side, seat in (1, grade["first"]), (2, grade["second"]):
        if seat["refutation"]:
            board, to_move = game.replay(seat["refutation"])
            score = game.final_score(board, to_move) * (1 if to_move == side else -1)
            assert game.status(board, to_move) == "over"
            assert score == seat["refutation_score"] < seat["game_value"]


def test_the_planted_bug_shows():
    engine = f"{PYTHON} {shlex.quote(str(ROOT / 'examples/mcts_engine.py'))} --simulations 50"
    sound, broken = ask("grade", "--engine", engine), ask("grade", "--engine", engine + " --bug")
    assert sound["blunder_rate"] < 0.05 and broken["blunder_rate"] > 5 * sound["blunder_rate"]


def is_running(pid_file):
    stat = Path(f"/proc/{Path(pid_file).read_text().strip()}/stat")
    return stat.exists() and stat.read_text().split()[2] != "Z"


@pytest.mark.parametrize("engine, status, cause", [
    ("exec >&-; exit 3", 1, "exited with status 3 at position 000000000 1"),
    ("read line; sleep 100", 1, "no answer to position 000000000 1 within 0.5 s"),
    ("read line; echo what; sleep 100", 2, "'what' to position 000000000 1"),
    ("read line; echo a1 0.5; sleep 100", 2, "add up to 0.5"),
    ("read line; printf 'a1\\nb1\\n'; sleep 100", 2, "more lines follow"),
    ("while read line; do echo a1; done", 2, "position 100000000 2")])
def test_a_failing_engine_leaves_no_process(engine, status, cause):
    command = f"sleep 100 >/dev/null 2>&1 & echo $! > pid; {engine}"
    assert cause in refusal("grade", "--engine", command, "--timeout", "0.5", status=status)
    assert not is_running("pid")


def test_an_interrupted_grade_leaves_no_process():
    with subprocess.Popen([PLYBASE, "grade", "--engine",
                           "sleep 100 & echo $! > new; mv new pid; wait"]) as process:
        while not Path("pid").exists():
            time.sleep(0.01)
        process.send_signal(signal.SIGTERM)
    for _ in range(500):
        time.sleep(0.01 * is_running("pid"))
    assert not is_running("pid")


def test_the_verdict_leads_and_a_limit_sets_the_exit_status():
    words = "grade", "--player", "greedy", "--max-blunder-rate"
    assert plybase(*words, "0.05").startswith("This agent blunders in 4.7% of the 3,191 critical")
    assert "is above" in run(PLYBASE, *words, "0.04", status=1).stderr
    assert plybase("grade", "--player", "perfect", "--max-blunder-rate", "0").startswith("No mistakes")


def test_a_large_game_needs_a_sample():
    build("plybase.sqlite", "connect4-5x4")
    assert "--sample" in refusal("grade", "--player", "random")
    words = "grade", "--player", "depth:2", "--sample", "300"
    assert ask(*words) == ask(*words) != ask(*words, "--seed", "2")
    assert ask(*words)["sample"]["positions"] == 300 and "sample" in plybase(*words).splitlines()[0]


def test_a_sample_estimates_the_exact_rate(packed):
    grade = ask("grade", "--player", "greedy", "--sample", "20000", "--db", packed)
    assert grade["blunder_rate"] == pytest.approx(0.047007, abs=0.008)


@pytest.mark.parametrize("table", ["positions", "moves"])
@pytest.mark.parametrize("game", ["tictactoe", lengthy_case("othello-4x4")])
def test_export_has_the_rows_of_the_views(game, table, packed):
    def rounded(rows):
        return sorted([(key, round(value, 10) if isinstance(value, float) else value)
                       for key, value in row.items()] for row in rows)

    def export(*words):
        return plybase("export", "--game", game, "--table", table, *words).splitlines()

    rows = [json.loads(line) for line in export("--format", "jsonl")]
    assert rounded(rows) == rounded(sql(DEFAULT_DB, f"SELECT * FROM {table} WHERE game = '{game}'"))
    for row, text in zip(rows, csv.DictReader(export("--db", packed)), strict=True):
        assert list(text) == list(row) and text["board"] == row["board"]
        assert not reference.differences(text, [row[n] for n in reference.VALUE_NAMES], 2e-5, 1e-3)


@pytest.mark.parametrize("game, classes", [("tictactoe", 765), lengthy_case("othello", 12351)])
@pytest.mark.parametrize("form", [[], ["--notation", "letters"], ["--json", "--notation", "letters"]])
def test_batch_reads_what_export_writes(game, classes, form):
    words = "export", "--game", game, "--canonical"
    rows = list(csv.DictReader(io.StringIO(plybase(*words))))
    plybase(*words, *form, "-o", "exported")
    answers = batch("", "exported")
    assert len(rows) == classes
    assert [(a["board"], str(a["to_move"]), a["random_win"]) for a in answers] == [
        (row["board"], row["to_move"], float(row["random_win"])) for row in rows]


def test_the_scale_of_values_is_said_and_can_be_set():
    words = PLYBASE, "grade", "--game", "othello", "--policy", "-", "--json"
    policy = "board,to_move,move,value\n0000021001200000,1,b1,2.0\n"
    guessed, told = run(*words, stdin=policy), run(*words, "--value-scale", "outcome", stdin=policy)
    assert "--value-scale outcome" in guessed.stderr and told.stderr == ""
    # The start is worth -8, a loss.
    assert [json.loads(done.stdout)["value_error"]["minimax"]["mean_absolute"]
            for done in (guessed, told)] == [10, 3]


def test_a_sample_counts_only_its_own_positions():
    policy = "board,move\n000000000,b2\n"
    coverage = grade_policy(policy, "--sample", "200")["policy"]
    assert sum(coverage.values()) == 200 and coverage["listed"] <= 2
    headline = plybase("grade", "--policy", "-", "--sample", "200", stdin=policy).splitlines()[0]
    assert "most moves were uniformly random" in headline


def test_a_masked_softmax_may_list_illegal_moves():
    cells = [column + row for row in "123" for column in "abc"]
    rows = "".join(f"010200000,{cell},{int(cell == 'b2')}\n111220000,{cell},0\n" for cell in cells)
    assert grade_policy("board,move,p\n" + rows) == grade_policy("board,move\n010200000,b2\n")
    assert "add up to 0" in refusal("grade", "--policy", "-", stdin="board,move,p\n010200000,b1,0\n")
    assert "off the board" in refusal("grade", "--policy", "-", stdin="board,move,p\n010200000,d1,0\n")


def test_given_positions_and_opponents():
    # Of the seven moves of the first, b2 and a1 keep the win; the second is over.
    grade = ask("grade", "--player", "random", "--positions", "-", stdin="010200000\n111220000\n")
    assert (grade["positions"], grade["blunder_rate"], grade["first"]) == (1, pytest.approx(5 / 7), None)
    assert "line 2" in refusal("grade", "--player", "random", "--positions", "-", stdin="010200000\n0102\n")
    for sample in [], ["--sample", "50"]:
        words = "grade", "--player", "perfect", *sample, "--opponent"
        assert ask(*words, "perfect")["second"]["vs_opponent"]["draw"] == pytest.approx(1)
    first = ask("grade", "--player", "greedy", "--opponent", "random")["first"]
    assert first["vs_opponent"] == pytest.approx(first["vs_random"])


@lengthy
def test_intervals_hold_the_true_rate_about_as_often_as_they_claim():
    words = "grade", "--player", "greedy", "--sample", "300", "--seed"
    intervals = [ask(*words, seed)["blunder_rate_interval"] for seed in range(60)]
    assert sum(low < 0.047007 < high for low, high in intervals) >= 53
    assert max(high - low for low, high in intervals) < 0.09

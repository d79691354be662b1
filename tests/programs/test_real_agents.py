"""Grades that finish: hard positions, illegal replies, and agents that need a game's moves."""

import json
import math
import shlex
import sys
from pathlib import Path

import pytest

import reference
from programs import PLYBASE, ask, plybase, refusal, run, without_sanitizers

TICTACTOE, OTHELLO = reference.game("tictactoe"), reference.game("othello-4x4")
EIGHT = reference.game("othello-8x8")
PERFECT_GTP = f"gtp:{shlex.quote(str(PLYBASE))} gtp"


def engine(body):
    Path("engine.py").write_text(f"import sys\nfor line in sys.stdin:\n    {body}\n    sys.stdout.flush()\n")
    return "--engine", f"{shlex.quote(sys.executable)} engine.py"


def worst_case(game, positions):
    """The blunder rate and the mean regret of always playing the worst move."""
    scores = [[values.score for values in game.move_values(*position).values()] for position in positions]
    regrets = [max(some) - min(some) for some in scores if len(some) > 1]
    return 1, sum(regrets) / len(regrets)


def endgames(count):
    return plybase("sample", count, "--game", "othello-8x8", "--pieces", 59, "--values", "none")


def test_an_unsolved_row_is_named_or_bounded():
    Path("easy.jsonl").write_text(endgames(20))
    Path("mixed.jsonl").write_text(endgames(20) + '{"moves": "f5 d6"}\n')
    words = "grade", "--game", "othello-8x8", "--player", "random", "--positions"
    error = refusal(*words, "mixed.jsonl")
    assert "mixed.jsonl' line 21" in error and "--unsolved skip" in error

    easy, mixed = ask(*words, "easy.jsonl"), ask(*words, "mixed.jsonl", "--unsolved", "skip")
    assert (easy["unsolved"], easy["blunder_rate_bounds"], mixed["unsolved"]) == (0, None, 1)
    assert (mixed["positions"], mixed["blunder_rate"]) == (21, easy["blunder_rate"])
    count, blunders = easy["critical_positions"], easy["critical_positions"] * easy["blunder_rate"]
    assert mixed["blunder_rate_bounds"] == pytest.approx(
        [blunders / (count + 1), (blunders + 1) / (count + 1)])
    done = run(PLYBASE, *words, "mixed.jsonl", "--unsolved", "skip", "--max-blunder-rate",
               easy["blunder_rate"] + 1e-6, status=1)
    assert "leave out 1 position" in done.stdout and "unsolved" in done.stderr


def test_a_sample_of_a_game_whose_start_is_not_solved():
    grade = ask("grade", "--game", "othello-8x8", "--player", "random", "--sample", 30, "--time", 0.01,
                "--unsolved", "skip")
    assert 0 < grade["unsolved"] < 30 and grade["first"]["game_value"] is None


@pytest.mark.parametrize("reply", ["I would go for the middle.", "z9", "", "Let me think.\nb2 looks good."])
def test_an_unreadable_reply_is_the_worst_move(reply):
    positions = [one for one in TICTACTOE.positions()[::40] if TICTACTOE.moves(*one)]
    Path("some.txt").write_text("".join(f"{board} {side}\n" for board, side in positions))
    words = "grade", "--positions", "some.txt", *engine(f"sys.stdout.write({reply + chr(10)!r})")
    assert "--illegal count" in refusal(*words)
    grade = ask(*words, "--illegal", "count")
    assert (grade["blunder_rate"], grade["mean_regret"]) == pytest.approx(worst_case(TICTACTOE, positions))
    assert grade["illegal_rate"] == grade["worst"][0]["illegal_probability"] == 1


def test_a_reply_that_comes_in_parts_does_not_put_the_answers_out_of_step():
    Path("two.txt").write_text("220110000 1\n110220000 1\n")
    stalls = "print('Let me think.', flush=True) or __import__('time').sleep(0.03) or print('c2')"
    grade = ask("grade", "--positions", "two.txt", "--illegal", "count",
                *engine(f"({stalls}) if line[0] == '2' else sys.stdout.write('c1\\n\\n')"))
    assert (grade["illegal_rate"], grade["blunder_rate"]) == (0.5, 0.5)


def test_no_figure_stands_for_positions_that_were_all_skipped():
    words = "grade", "--game", "othello-8x8", "--positions", "-", "--unsolved", "skip", "--player"
    assert ask(*words, "random", stdin="f5d6\n")["blunder_rate"] is None
    assert "the player itself" in refusal(*words, "perfect", stdin="f5d6\n")


def test_only_the_illegal_share_of_a_reply_counts():
    Path("one.txt").write_text("110220000\n")
    Path("policy.csv").write_text("board,move,probability\n110220000,c1,0.75\n110220000,a1,0.25\n")
    for agent in engine("print('c1 0.75 a1 0.25')"), ("--policy", "policy.csv"):
        grade = ask("grade", "--positions", "one.txt", *agent, "--illegal", "count")
        assert (grade["illegal_rate"], grade["blunder_rate"], grade["mean_regret"]) == (0.25, 0.25, 0.5)
    Path("policy.csv").write_text("board,reply\n110220000,c1\n")
    assert "there is no move" in refusal("grade", "--policy", "policy.csv", "--illegal", "count")


@pytest.mark.parametrize("words", [[], ["--sample", 50], ["--sample", 50, "--sample-by", "stage"],
                                   ["--sample", 50, "--sample-by", "play"]])
def test_a_gtp_engine_is_led_to_each_position(words):
    if not words:
        some = OTHELLO.positions()[::300]
        Path("some.txt").write_text("".join(f"{board} {side}\n" for board, side in some))
    grade = ask("grade", "--game", "othello", "--player", PERFECT_GTP, *words or ["--positions", "some.txt"])
    assert grade["mean_regret"] == 0 and grade["positions"] >= 50


def test_a_position_that_cannot_arise_is_passed_over():
    Path("two.txt").write_text("0000021001200000 1\n0000012001200000 1\n")
    done = run(PLYBASE, "grade", "--game", "othello", "--player", PERFECT_GTP, "--positions", "two.txt",
               "--json")
    assert json.loads(done.stdout)["positions"] == 1 and "passed over 1 position" in done.stderr


def test_an_engine_reads_moves():
    first_free = "next(c + r for r in '123' for c in 'abc' if c + r not in line)"
    by_board = "'abc'[line.index('0') % 3] + str(line.index('0') // 3 + 1)"
    grade = ask("grade", *engine(f"print({first_free})"), "--engine-input", "moves")
    assert grade == ask("grade", *engine(f"print({by_board})"))


@without_sanitizers
class TestPython:
    @pytest.fixture(autouse=True)
    def open_database(self):
        import plybase as package
        self.package, self.db = package, package.open()

    def histories_in(self, name, **options):
        game, found = reference.game(name), []

        def agent(boards, to_move, legal, history):
            for board, side, actions in zip(boards, to_move, history):
                position = game.start()
                for action in [] if actions is None else actions:
                    moves = game.moves(*position)
                    move, = (move for move in moves if move == "pass" or action == (
                        game.cell(move) % game.width if "falls" in game.options else game.cell(move)))
                    position = moves[move], 3 - position[1]
                assert actions is None or position == ("".join(map(str, board)), side)
                found.append(actions is not None)
            return legal / legal.sum(axis=1, keepdims=True)

        self.db.grade(name, agent, **options)
        return found

    @pytest.mark.parametrize("name, options", [
        ("tictactoe", {}), ("othello-4x4", {"sample": 200}), ("othello-4x4", {"sample": 200, "by": "play"})])
    def test_every_position_comes_with_its_history(self, name, options):
        found = self.histories_in(name, **options)
        assert len(found) >= 200 and all(found)

    @pytest.mark.parametrize("name, pieces", [("connect4-7x6", "25-41"), ("mnk-5x5-4", "15-24"),
                                              ("othello-4x4", "4-15"), ("othello-8x8", "8-14")])
    def test_histories_are_found_for_boards_alone(self, name, pieces):
        drawn = self.db.sample(name, 10, pieces=pieces, by="stage", values="none")
        assert self.histories_in(name, positions=(drawn["boards"], drawn["to_move"]), unsolved="skip",
                                 time=0.01) == [True] * 10

    def test_illegal_actions_count(self):
        def unmasked(boards, to_move, legal):
            return legal * 0 + 1 / 9

        with pytest.raises(self.package.InputError, match="illegal=count"):
            self.db.grade("tictactoe", unmasked)
        asked = [board for board, side in TICTACTOE.positions() if TICTACTOE.moves(board, side)]
        assert self.db.grade("tictactoe", unmasked, illegal="count")["illegal_rate"] == pytest.approx(
            sum(1 - board.count("0") / 9 for board in asked) / len(asked))

    def test_an_unsolved_row_is_nan(self):
        late = json.loads(endgames(1))
        positions = [(late["board"], late["to_move"]), EIGHT.start()]
        boards, sides = zip(*positions)
        rows = "othello-8x8", [list(map(int, board)) for board in boards], sides
        with pytest.raises(self.package.LimitError, match="row 1: .*unsolved=skip"):
            self.db.lookup_many(*rows)
        table = self.db.lookup_many(*rows, unsolved="skip")
        assert table["score"][0] == EIGHT.values(*positions[0]).score
        assert all(math.isnan(value) for value in [table["score"][1], *table["move_score"][1]])
        assert table["legal"][1].sum() == 4 and not table["best"][1].any()

    def test_values_are_held_against_playouts_where_none_are_exact(self):
        def errors(pieces):
            drawn = self.db.sample("connect4", 10, pieces=pieces, values="all", no_moves=True)
            return self.db.grade("connect4", lambda boards, to_move, legal: (
                legal / legal.sum(axis=1, keepdims=True), drawn["random_score"]),
                positions=(drawn["boards"], drawn["to_move"]))["value_error"]

        late, early = errors(32), errors(27)
        assert late["random"]["mean_absolute"] < 1e-12 and late["random_estimate"] is None
        estimate = early["random_estimate"]
        assert early["random"] is None
        assert (estimate["estimated_positions"], estimate["playouts"]) == (10, 10000)
        assert 0.3 < estimate["root_mean_square"] / estimate["playout_error"] < 2

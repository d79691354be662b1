"""A grade blames an agent for just what it did, and claims no more than it has seen."""

import json
import sys
from pathlib import Path

import pytest

import reference
from programs import ask, plybase, refusal

GAME = reference.game("tictactoe")
POLICY = "grade", "--game", "tictactoe", "--policy", "-"


@pytest.fixture
def one_position():
    Path("one.txt").write_text("110220000\n")
    return *POLICY, "--positions", "one.txt"


def replies(*moves, header="board,move"):
    return header + "\n" + "".join(f"110220000,{move}\n" for move in moves)


def test_each_reply_counts(one_position):
    assert ask(*one_position, stdin=replies("c1", "c1", "c1", "a3"))["blunder_rate"] == 0.25
    grade = ask(*one_position, "--illegal", "count", stdin=replies("c1", "a1", "a1", "pardon", "c1"))
    assert (grade["blunder_rate"], grade["illegal_rate"]) == pytest.approx((0.6, 0.6))
    assert ask(*one_position, stdin=replies(*["c1"] * 99, "a3"))["blunder_rate"] == pytest.approx(0.01)


@pytest.mark.parametrize("column", ["value", "visits", "probabilities", "Q(s a)"])
def test_a_column_that_may_choose_the_move(column, one_position):
    table = replies("c1,9", "a3,1", header=f"board,move,{column}")
    assert f"'{column}' differs" in refusal(*one_position, stdin=table)
    assert ask(*one_position, "--columns", "board,move,q", stdin=table)["blunder_rate"] == 0
    assert ask(*one_position, "--columns", "board,move,-", stdin=table)["blunder_rate"] == 0.5
    assert ask(*one_position, "--columns", "board,move,weight", stdin=table)["blunder_rate"] == 0.1
    lines = "".join(json.dumps({"board": "110220000", "move": move, column: figure}) + "\n"
                    for move, figure in (("c1", 9), ("a3", 1)))
    assert f"'{column}' differs" in refusal(*one_position, stdin=lines)
    assert ask(*one_position, "--columns", "board,move", stdin=lines)["blunder_rate"] == 0.5


def test_a_column_that_weighs_or_only_numbers_the_rows(one_position):
    for column, rate in ("weight", 0.25), ("trial", 0.5), ("game_id", 0.5):
        table = replies("c1,3", "a3,1", header=f"board,move,{column}")
        assert ask(*one_position, stdin=table)["blunder_rate"] == rate
    assert "no weight" in refusal(*POLICY, stdin=replies("c1,3", "a3,", header="board,move,weight"))
    assert "from 0 up" in refusal(*POLICY, stdin=replies("c1,-3", header="board,move,weight"))


def test_a_comma_in_a_weight(one_position):
    def table(good, bad):
        return replies(f'c1,"{good}"', f'a3,"{bad}"', header="board,move,weight")

    assert "may group thousands" in refusal(*one_position, stdin=table("1,500", "500"))
    for weights in ("1,5", "0,5"), ("0,375", "0,125"), ("1500", "500"):
        assert ask(*one_position, stdin=table(*weights))["blunder_rate"] == 0.25


def test_a_policys_column_moves(one_position):
    header = "board,moves,move"
    for moves in "a1 a2 b1 b2", "c1 c2 a3 b3 c3":
        assert ask(*one_position, stdin=replies(f"{moves},c1", header=header))["blunder_rate"] == 0
    assert "may be played from the board" in refusal(*one_position, stdin=replies("a3 b3,c1", header=header))


def true_q_table(seat):
    return json.dumps({board: {move: values.score for move, values in GAME.move_values(board, side).items()}
                       for board, side in GAME.positions() if side == seat and GAME.moves(board, side)})


@pytest.mark.parametrize("seat, name, other, wins", [(1, "first", "second", 0.967811),
                                                     (2, "second", "first", 0.777484)])
def test_a_seat_without_a_row_is_not_graded(seat, name, other, wins):
    table = true_q_table(seat)
    grade = ask(*POLICY, stdin=table)
    assert (grade["blunder_rate"], grade["positions"], grade[other]) == (0, len(json.loads(table)), None)
    assert round(grade[name]["vs_random"]["win"], 6) == wins
    assert f"no row for the {other} player" in plybase(*POLICY, "-o", "grade.png", stdin=table)
    for by in "position", "stage", "play":
        grade = ask(*POLICY, "--sample", 200, "--sample-by", by, stdin=table)
        assert (grade["blunder_rate"], grade["positions"], grade[other]) == (0, 200, None)
    Path("two.txt").write_text("110220000\n110020000\n")
    assert ask(*POLICY, "--positions", "two.txt", stdin=table)["positions"] == 1
    players = f"--{name}", "policy:-", f"--{other}", "random"
    assert ask("match", *players, "--games", 20, stdin=table)[f"{other}_wins"] == 0
    assert f"no row for the {other} player" in refusal("match", *players, "--swap", stdin=table)


def test_boards_from_the_movers_view_serve_both_seats():
    table = 'board,move\n"[0,0,0,0,0,-1,1,0,0,1,-1,0,0,0,0,0]",b1\n'
    grade = ask("grade", "--game", "othello", "--policy", "-", "--dialect", "alpha-zero", stdin=table)
    assert grade["first"] and grade["second"]


@pytest.mark.parametrize("table, line", [
    ("state,action,q\n110220000,8,1\n110220000,2,NaN\n", 3), ("state,action,q\n110220000,2,-nan\n", 2),
    ('{"110220000": {"2": NaN, "8": 1}}', 1), ('{"110220000": [0, 0, null, 0, 0, 1, 0, 0, 0]}', 1),
    ('\n{"state": "110220000", "action": 2, "q": null}', 2), ("{'110220000': {2: None, 8: 1}}", 1)])
def test_a_q_value_that_has_diverged(table, line):
    error = refusal(*POLICY, "--missing-q", "zero", stdin=table)
    assert f"line {line}: the Q-value of c1 is NaN or null" in error


@pytest.mark.parametrize("key", ["probability", "weight", "value"])
def test_another_figure_that_has_diverged(key):
    row = json.dumps({"board": "110220000", "move": "c1", key: float("nan")})
    assert f"the {key} 'NaN'" in refusal(*POLICY, stdin=row)


@pytest.mark.parametrize("rows", ["110220000,8,-1\n", "110220000,8,-1\n110220000,2,\n"])
def test_a_move_without_a_q_value(rows, one_position):
    table = "state,action,q\n" + rows
    assert "--missing-q zero or --missing-q never" in refusal(*one_position, stdin=table)
    assert ask(*one_position, "--missing-q", "never", stdin=table)["blunder_rate"] == 1
    untried = [values.score for move, values in GAME.move_values("110220000", 1).items() if move != "c3"]
    assert ask(*one_position, "--missing-q", "zero", stdin=table)["blunder_rate"] == pytest.approx(
        sum(score < 1 for score in untried) / len(untried))


def perfect_engine(name, first):
    """It answers with the number of its column or cell."""
    Path("engine.py").write_text(f"""
import sys
sys.path.insert(0, {str(Path(reference.__file__).parent)!r})
import reference
game = reference.game({name!r})
for line in sys.stdin:
    cell = game.cell(next(iter(game.best_first(line.split()[0], int(line.split()[1])))))
    print((cell % game.width if "falls" in game.options else cell) + {first}, flush=True)
""")
    return "grade", "--game", name, "--engine", f"{sys.executable} engine.py", "--illegal", "count"


@pytest.mark.parametrize("name, first", [("connect3-3x3", 0), ("tictactoe", 0), ("tictactoe", 1)])
def test_an_engine_that_counts_otherwise_stops_the_grade(name, first):
    words = perfect_engine(name, first)
    assert "--count-from" in refusal(*words)
    grade = ask(*words, "--count-from", first)
    assert (grade["blunder_rate"], grade["illegal_rate"]) == (0, 0)
    assert ask(*words, "--count-from", 1 - first)["illegal_rate"] > 0


@pytest.mark.parametrize("reply", ["0", "0,", "(0)", "０", "0 0.5 1 0.5"])
def test_a_0_in_any_dress_stops_the_grade(reply):
    assert "--count-from" in refusal("grade", "--game", "connect3-3x3", "--illegal", "count", "--engine",
                                     f"while read line; do echo '{reply}'; done")


def test_a_policy_that_counts_otherwise_stops_the_grade(one_position):
    assert "--count-from" in refusal(*one_position, "--illegal", "count", stdin=replies("3", "9"))
    assert ask(*one_position, "--count-from", 1, stdin=replies("3", "9"))["blunder_rate"] == 0.5
    q_table = "state,action,q\n110220000,3,1\n110220000,9,0\n"
    assert "--count-from" in refusal(*one_position, stdin=q_table)
    assert ask(*one_position, "--count-from", 1, stdin=q_table)["blunder_rate"] == 0
    as_list = '{"110220000": [0, 0, 1, 0, 0, 0, 0, 0, 0]}'
    assert ask(*one_position, "--count-from", 1, stdin=as_list)["blunder_rate"] == 0


def test_a_headline_claims_what_its_positions_show(one_position):
    def headline(*words, **options):
        return plybase(*words, **options).splitlines()[0]

    words = "grade", "--game", "connect4", "--player", "perfect", "--sample", 5
    most = ask(*words)["blunder_rate_interval"][1]
    assert headline(*words) == (
        f"No mistakes in the 5 positions in the sample; the blunder rate may still be up to {most:.1%}.")
    assert headline(*one_position, stdin=replies("c1")) == "No mistakes in the 1 position among those given."
    assert "never gives anything away" in headline("grade", "--player", "perfect")


def test_values_that_fit_either_scale():
    def words(value):
        Path("policy.csv").write_text(f"board,to_move,move,value\n0000021001200000,1,b1,{value}\n")
        return "grade", "--game", "othello", "--policy", "policy.csv", "--positions", "policy.csv"

    assert "--value-scale outcome or --value-scale score" in refusal(*words(1.6))
    assert [ask(*words(value))["value_error"]["scale"] for value in (1.05, -8)] == ["outcome", "score"]
    assert ask(*words(1.6), "--value-scale", "score")["value_error"]["minimax"]["mean_absolute"] == 9.6

"""How hard a position is, and a grade position by position and group by group."""

import json
from pathlib import Path
from statistics import mean

import pytest

import graphs
import reference
from programs import IS_SANITIZED, ask, plybase, refusal, run, without_sanitizers

if not IS_SANITIZED:
    import plybase as package

TICTACTOE = reference.game("tictactoe")


def lookahead(game, board, side):
    own, moves = game.values(board, side), game.move_values(board, side).values()
    worse = [move for move in moves if move.score < own.score]
    bounds = [own.distance] if own.score > 0 else []
    if all(move.score < 0 for move in worse):
        bounds.append(max((move.distance for move in worse), default=0))
    return min(bounds)


def sample(count, *words):
    return [json.loads(line) for line in plybase("sample", count, *words).splitlines()]


def lines_of(path):
    return [json.loads(line) for line in Path(path).read_text().splitlines()]


def random_blunder(board, side):
    score = TICTACTOE.values(board, side).score
    return mean(move.score < score for move in TICTACTOE.move_values(board, side).values())


@pytest.mark.parametrize("player, known", [("perfect", 0.559601), ("random", 0.397645), ("quickest", 0)])
def test_known_slow_win_rates(player, known):
    assert ask("grade", "--game", "tictactoe", "--player", player)["slow_win_rate"] == pytest.approx(
        known, abs=5e-7)


@pytest.mark.parametrize("name", ["connect3-4x3", "othello-4x4"])
def test_slow_wins_equal_the_reference(name):
    game, chances = reference.game(name), []
    for position in game.positions():
        own, moves = game.values(*position), game.move_values(*position).values()
        slow = [move for move in moves if move.score == own.score > 0 and move.distance > own.distance]
        chances += [len(slow) / len(moves)] if slow else []
    grade = ask("grade", "--game", name, "--player", "random")
    assert grade["slow_win_positions"] == len(chances)
    assert grade["slow_win_rate"] == pytest.approx(mean(chances))


def test_known_lookaheads():
    known = {"110220000": 1, "110020000": 2, "100020001": 4, "010200000": 5, "100000000": 6, "000000000": 0}
    found = {one["board"]: one["lookahead"]
             for one in sample(20_000, "--game", "tictactoe", "--pieces", "0-4", "--sample-by", "position")}
    assert {board: found[board] for board in known} == known


@pytest.mark.parametrize("name", ["tictactoe", "connect3-4x3", "tictactoe+misere"])
def test_lookaheads_and_filters_equal_the_reference(name):
    game = reference.game(name)
    drawn = sample(1500, "--game", name)
    assert all(one["lookahead"] == lookahead(game, one["board"], one["to_move"]) for one in drawn)
    for wanted in {one["lookahead"] for one in drawn}:
        for one in sample(10, "--game", name, "--lookahead", wanted):
            assert lookahead(game, one["board"], one["to_move"]) == wanted
    for one in sample(30, "--game", name, "--winning-moves", "1-2", "--legal-moves", 3):
        moves = game.move_values(one["board"], one["to_move"]).values()
        assert len(moves) == 3 and sum(move.score > 0 for move in moves) in (1, 2)


def test_lookahead_where_positions_are_solved_and_in_a_graph():
    for one in sample(3, "--game", "connect4", "--lookahead", 7, "--winning-moves", 1, "--pieces", "24-34"):
        assert one["lookahead"] == 7 and len(one["best"]) == 1 and "in a row" in one["description"]
    file = graphs.built(graphs.of_reference(TICTACTOE))
    for one in sample(200, "--db", file, "--game", "g"):
        assert one["lookahead"] == lookahead(TICTACTOE, one["board"][:9], one["to_move"])


def test_a_game_with_margins_has_no_lookahead():
    assert sample(1, "--game", "othello")[0]["lookahead"] is None
    assert "margins" in refusal("sample", 1, "--game", "othello", "--lookahead", 3)


@pytest.fixture
def puzzles():
    Path("puzzles.jsonl").write_text(plybase("sample", 300, "--game", "tictactoe", "--lookahead", "1-9"))
    return lines_of("puzzles.jsonl")


GRADE = "grade", "--game", "tictactoe", "--player", "random", "--positions"


def test_items_are_in_the_order_given(puzzles):
    ask(*GRADE, "puzzles.jsonl", "--items", "items.jsonl")
    for item, puzzle in zip(lines_of("items.jsonl"), puzzles, strict=True):
        position = puzzle["board"], puzzle["to_move"]
        assert (item["board"], item["to_move"]) == position
        assert item["blunder_probability"] == pytest.approx(random_blunder(*position))
        assert set(item["best"]) == set(puzzle["best"]) and item["illegal_probability"] == 0
        assert item["input"]["lookahead"] == puzzle["lookahead"]


def test_groups_have_the_figures_of_their_rows(puzzles):
    grade = ask(*GRADE, "puzzles.jsonl", "--group-by", "lookahead", "-o", "groups.pdf")
    assert [group["value"] for group in grade["groups"]] == sorted({one["lookahead"] for one in puzzles})
    for group in grade["groups"]:
        rates = [random_blunder(one["board"], one["to_move"]) for one in puzzles
                 if one["lookahead"] == group["value"]]
        low, high = group["blunder_rate_interval"]
        assert group["positions"] == len(rates) and group["blunder_rate"] == pytest.approx(mean(rates))
        assert low <= group["blunder_rate"] <= high
    assert "Blunder rate by lookahead" in run("pdftotext", "groups.pdf", "-").stdout


def test_a_tables_columns_stay_text():
    Path("set.csv").write_text('board,Set,id\n110220000,"<b>, ""x""",007\n110020000,,8\n100020001,9.0,9\n')
    grade = ask(*GRADE, "set.csv", "--group-by", "set", "--items", "items.jsonl")
    assert [group["value"] for group in grade["groups"]] == ["9", '<b>, "x"', None]
    assert lines_of("items.jsonl")[0]["input"] == {"Set": '<b>, "x"', "id": "007"}
    assert "'Set', 'id'" in refusal(*GRADE, "set.csv", "--group-by", "level")
    assert "--positions" in refusal(*GRADE[:-1], "--group-by", "level")


def test_items_are_written_whole_or_not_at_all():
    Path("items.jsonl").write_text("kept")
    engine = "read first; echo c1; read second; echo nonsense"
    Path("set.txt").write_text("110220000\n110020000\n")
    refusal("grade", "--game", "tictactoe", "--engine", engine, "--positions", "set.txt",
            "--items", "items.jsonl")
    assert Path("items.jsonl").read_text() == "kept" and len(list(Path().iterdir())) == 2
    refusal(*GRADE, "set.txt", "--items", "set.txt")
    assert Path("set.txt").read_text() == "110220000\n110020000\n"


@without_sanitizers
def test_from_python():
    import pandas

    db = package.open()
    table = db.sample("tictactoe", 100, lookahead=(2, 5), winning_moves=(0, 1))
    rows = table.rows()
    assert [lookahead(TICTACTOE, "".join(map(str, row["board"])), row["to_move"]) for row in rows] == list(
        table["lookahead"])
    grades = [db.grade("tictactoe", "random", positions=given, group_by="lookahead", items=Path("i.jsonl"))
              for given in (table, rows, pandas.DataFrame(rows))]
    assert grades[0] == grades[1] == grades[2] and len(lines_of("i.jsonl")) == 100
    assert {group["value"] for group in grades[0]["groups"]} == set(table["lookahead"])
    own = package.open(graphs.built(graphs.of_reference(TICTACTOE)))
    table = own.sample("g", 20, lookahead=2)
    assert set(table["lookahead"]) == {2}
    assert own.grade("g", "perfect", positions=table, group_by="lookahead")["groups"][0]["positions"] == 20

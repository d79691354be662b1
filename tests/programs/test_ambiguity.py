"""Input with two readings is refused, with both of them and the option that settles it."""

import json
from pathlib import Path

import pytest

import reference
from programs import PLYBASE, ask, batch, build, refusal, run
from servers import serving

CONNECT4 = reference.game("connect4-7x6")
OTHELLO = reference.game("othello-4x4")
READ_ONLY = "--values", "none", "--no-moves"


def after_columns(columns, game=CONNECT4):
    """They are counted from 1."""
    position = game.start()
    for column in columns:
        move, = (move for move in game.moves(*position) if move[0] == "abcdefg"[int(column) - 1])
        position = game.replay([move], position)
    return position


def settled(*words, stdin=""):
    """The position that is read, with no note."""
    done = run(PLYBASE, *words, *READ_ONLY, "--json", stdin=stdin)
    assert done.stderr == ""
    answer = json.loads(done.stdout)
    return answer["board"], answer["to_move"]


def bad_line(lines, *words):
    answer, = batch(lines, *words, *READ_ONLY, status=2)
    return answer["error"]


@pytest.mark.parametrize("moves", ['["3"]', "['3']", "3", "[3]", "(3,)", "3.0", "1. 3", '"3"'])
@pytest.mark.parametrize("option", [("--dialect", "openspiel"), ("--count-from", 0),
                                    ("--dialect", "uci", "--count-from", 0)])
def test_numbers_are_counted_from_0_however_they_are_written(moves, option):
    assert settled("--game", "connect4", "--moves", moves, *option) == after_columns("4")


def test_numbers_among_names_and_in_other_games():
    words = "--game", "connect4", "--dialect"
    assert ask(*words, "openspiel", "--moves", '["3"]', "--no-moves")["score"] == -1
    assert settled(*words, "kaggle", "--moves", "3; d5 4-2") == after_columns("4453")
    assert settled(*words, "pgx", "--count-from", 1, "--moves", "[4,4,5,3]") == after_columns("4453")
    assert settled("--moves", "5 1", "--count-from", 1) == settled("--moves", "4 0", "--count-from", 0) == (
        reference.game("tictactoe").replay(["b2", "a1"]))
    assert settled("--game", "othello", "--count-from", 0, "--moves", '["1", 2, "d3", 0, 16]') == (
        OTHELLO.replay("b1 c1 d3 a1 pass".split()))
    assert "--count-from" in refusal("--moves", "4 0")
    assert "--count-from 0" in refusal("--game", "connect4", "--moves", "3301")
    assert "pairs" in refusal("--moves", "[[0, 2], [1, 4]]", "--dialect", "openspiel")
    assert "move number" in refusal("--moves", "[4.5]", "--count-from", 0)
    assert "without dots" in refusal("--game", "connect4", "--moves", "4.453")
    assert "0 to 8" in refusal("--moves", "[10, 3]", "--count-from", 0)


@pytest.mark.parametrize("text", ["[3,3,4,4]", "3,3,4,4", '["3", "3", "4", "4"]', "(3, 3, 4, 4)", "3，3，4，4"])
def test_a_list_of_columns(text):
    words = "--game", "connect4", "--moves", text
    assert "from 1, or from 0; --count-from" in refusal(*words)
    assert settled(*words, "--count-from", 1) == after_columns("3344")
    assert settled(*words, "--count-from", 0) == after_columns("4455")


def test_columns_that_have_one_reading():
    assert "--count-from" in refusal("--game", "connect4", "[3,3,4,4]")
    assert settled("--game", "connect4", "[0,1,1]", "--count-from", 0) == after_columns("122")
    for text, columns in ("3344", "3344"), ("3 3 4 4", "3344"), ("[7, 4]", "74"), ("c, c, d", "334"), (
            "3344.0", "3344"):
        assert settled("--game", "connect4", "--moves", text) == after_columns(columns)


@pytest.mark.parametrize("columns, number", [("112233", "7"), ("44", "1"), ("112233", "12")])
def test_a_number_after_a_run_of_columns(columns, number):
    line, words = f"{columns} {number}", ("--game", "connect4")
    assert "a further move, or a score" in refusal(*words, "--moves", line)
    assert "--columns moves,-" in bad_line(line, *words)
    assert settled("batch", *words, "--columns", "moves,-", stdin=line) == after_columns(columns)
    assert settled("batch", *words, "--columns", "moves", stdin=line) == after_columns(columns + number)
    assert settled(*words, columns, "--moves", number) == after_columns(columns + number)


def test_a_number_after_a_board_of_letters():
    line, board = "---XOOXOXOOO-OOO 2", "0001221212220222"
    assert "the side to move, or a score" in refusal(line)
    assert "--columns board,to_move or --columns board,-" in bad_line(line)
    assert settled("batch", "--columns", "board,to_move", stdin=line) == (board, 2)
    assert settled("batch", "--columns", "board,-", "--to-move", "x", stdin=line) == (board, 1)
    for clear in ["---XOOXOXOOO-OOO O"], [board, 2], [line, "--to-move", 2]:
        assert settled(*clear) == (board, 2)
    for score in "-6", "4", "+2", "12":
        assert "not the side to move" in refusal(f"---XOOXOXOOO-OOO {score}")


def test_a_row_that_only_pgx_reads_stops_the_run():
    lines = "[0,0,1,0,1,1,-1,-1,-1]\n[0,-1,-1,-1,-1,-1,-1,-1,-1]\n[0,0,1,0,1,1,-1,-1,-1]\n"
    done = run(PLYBASE, "batch", stdin=lines, status=2)
    first, second = map(json.loads, done.stdout.splitlines())
    assert first["board"] == "001011222" and "--dialect pgx" in second["error"]
    assert "line 2" in done.stderr and "the run stops" in done.stderr
    assert [answer["board"] for answer in batch(lines, "--dialect", "pgx")] == [
        "112122000", "100000000", "112122000"]
    assert len(batch(lines, "--dialect", "plybase", status=2)) == 3
    with serving() as server:
        assert "dialect=pgx" in server.json("/api/batch", lines, status=400)["error"]
    table = "".join(f'"{line}",8,1\n' for line in lines.split())
    assert "--dialect pgx" in refusal("grade", "--policy", "-", stdin="state,action,q\n" + table)


def test_sides_that_are_counted_from_0_stop_the_run():
    lines = "board,to_move\n0000021001200000,0\n0100011001200000,1\n"
    assert "--dialect openspiel" in bad_line(lines)
    assert [answer["to_move"] for answer in batch(lines, "--dialect", "openspiel")] == [1, 2]


def test_a_column_for_the_player_that_is_not_the_side():
    table = "board,player\n100000000,1\n"
    assert "moved last, or the data a fault; --columns" in bad_line(table)
    assert "moved last" in bad_line('{"board": "100000000", "player": 1}')
    for rows in table, '{"board": "100000000", "player": 1}':
        assert batch(rows, "--columns", "board,-")[0]["to_move"] == 2
    assert settled("batch", stdin="board,player\n100000000,2\n") == ("100000000", 2)
    assert batch("board,player\n100000000,greedy\n")[0]["to_move"] == 2


def test_a_column_of_another_name_that_may_be_the_side():
    assert "'who' may be that side" in bad_line("board,who\n.x.o.....,o\n")
    for table in "board,who\n.x.o.....,x\n", "board,id\n.x.o.....,17\n":
        assert batch(table)[0]["board"] == "010200000"
    assert batch("board,who\n.x.o.....,o\n", "--columns", "board,to_move")[0]["board"] == "020100000"


def test_a_board_that_the_moves_reach_is_their_end():
    board, side = after_columns("4453")
    for text in f"moves,board\n4453,{board}\n", json.dumps({"board": board, "moves": "4453"}):
        done = run(PLYBASE, "batch", "--game", "connect4", "--no-moves", stdin=text)
        answer = json.loads(done.stdout)
        assert (answer["board"], answer["score"]) == (board, -1) and "--columns" in done.stderr
    words = "batch", "--game", "connect4", "--columns"
    assert settled(*words, "moves,board", stdin=f"4453,{board}") == (board, side)
    assert settled(*words, "board,moves", stdin=f"{board},4453") == after_columns("44534453")
    as_json = json.dumps({"board": board, "moves": "4453"})
    assert settled(*words, "board,moves", stdin=as_json) == after_columns("44534453")
    from_zero = f"board,moves\n{board},3342\n"
    assert "--count-from" in bad_line(from_zero, "--game", "connect4")
    assert batch(from_zero, "--game", "connect4", "--count-from", 0, *READ_ONLY)[0]["board"] == board
    assert settled(board, "--game", "connect4", "--moves", "4453") == after_columns("44534453")
    assert settled(*words[:3], stdin=f"board,moves\n{board},12\n") == after_columns("445312")


@pytest.mark.parametrize("name, moves, board, side", [
    ("tictactoe", "b1 a2", "010200000", ""), ("tictactoe", "b1 a2", ".o.x.....", ""),
    ("othello-4x4", "b1 c1", "0120012001200000", ""), ("othello-4x4", "b1 c1 d3 a1", None, 1),
    ("othello-4x4", "b1 c1 d3 a1", None, 2)])
def test_moves_that_cannot_be_played_again(name, moves, board, side):
    end = reference.game(name).replay(moves.split())
    row = f"board,to_move,moves\n{board or end[0]},{side},{moves}\n"
    assert settled("batch", "--game", name, stdin=row) == (end[0], side or end[1])


TAGS = '[Event "a \\"b\\"] c"]\n[Site "?"]\n\n'


@pytest.mark.parametrize("text", [
    "1. f5 d6 ; c3", "1. f5 {c3} d6", "1. f5 $1 d6 $14", "1. f5! d6?!", "1. f5 (1. d3 c3 (1... e3)) 1... d6",
    "1. f5 { ( ; } d6 ; {"])
@pytest.mark.parametrize("tags", ["", TAGS])
def test_pgn_movetext(text, tags):
    expected = reference.game("othello-8x8").replay(["f5", "d6"])
    assert settled("batch", "--game", "othello-8x8", stdin=tags + text) == expected
    assert settled("--game", "othello-8x8", tags + text) == expected


def test_pgn_over_several_lines():
    first = TAGS + "; c3\n\n1. f5 {a remark\n\n[%clk 1] c3} ; c3\n% c3\n(1. d3\n\nc3) d6 *\n\n"
    answers = batch(first + '[Event "b"] [Round "2"]\n{before}\n1. d3 c3 1-0\n', *READ_ONLY)
    game = reference.game("othello-8x8")
    assert [answer["board"] for answer in answers] == [game.replay(moves.split())[0]
                                                       for moves in ("f5 d6", "d3 c3")]
    assert "variation in the PGN game is not closed" in bad_line(TAGS + "1. f5 (1. d3")
    assert "comment in the PGN game is not closed" in bad_line(TAGS + "1. f5 {d6")
    assert "cannot read" in refusal("--moves", "1. (f5, d6) 2. (c3, d3)", "--game", "othello-8x8")
    assert "may begin a comment" in bad_line("1. f5 d6; 2. c3")


def test_moves_that_are_legal_in_two_games():
    assert "of othello-4x4, or of tictactoe; say which with --game" in refusal("b1a1a2")
    assert settled("b1a1a2", "--game", "othello") == OTHELLO.replay(["b1", "a1", "a2"])
    assert ask("b2a1")["game"] == "tictactoe"


def test_a_board_that_fits_two_games_of_the_database():
    build("plybase.sqlite", "tictactoe", "tictactoe+misere", "connect3-4x4")
    assert "tictactoe, or of the database's tictactoe+misere" in refusal("010200000")
    assert settled("010200000", "--game", "tictactoe") == ("010200000", 1)
    assert settled("0000021001200000", 1) == OTHELLO.start()


def test_a_comment_that_may_be_a_board_of_the_database():
    Path("ring.json").write_text('{"name": "ring", "width": 3, "height": 3, "k": 3, "blocked": ["a1"]}')
    build("plybase.sqlite", "ring.json")
    assert "a comment, or a board of ring" in bad_line("#o.......\n")
    assert batch("#o.......\n", "--game", "ring")[0]["board"] == "010000000"
    assert batch("# o.......\n") == []


def test_the_scores_of_an_obf_line():
    line = "-----OX--XO----- X; B1:-10;"
    assert "--game othello-4x4+tournament or --game othello-4x4" in refusal(line)
    assert [ask(line, "--game", name)["score"] for name in ("othello", "othello+tournament")] == [-8, -10]


def test_a_side_that_is_given_twice():
    assert settled("batch", stdin="board,to_move\n-----OX--XO----- black,1\n") == OTHELLO.start()
    assert "given twice" in bad_line("board,to_move\n-----OX--XO----- black,2\n")


def test_every_door_counts_as_it_is_told():
    with serving() as server:
        path = "/api/read?game=connect4&moves=[3,3,4,4]"
        assert "count_from=1" in server.json(path, status=400)["error"]
        assert server.json(path + "&count_from=0")["board"] == after_columns("4455")[0]
    with serving("--count-from", 0) as server:
        assert server.json(path)["board"] == after_columns("4455")[0]
        assert server.json(path + "&dialect=auto", status=400)

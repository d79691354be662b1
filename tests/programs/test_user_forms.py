"""The forms that are ordinary in the field give the same answer as the clean one."""

import json
import pickle
import re
import subprocess
import sys
from pathlib import Path

import numpy as np
import pytest

import reference
from programs import IS_SANITIZED, PLYBASE, ask, batch, refusal, run
from servers import serving

# Python cannot load a sanitized library, so there only the programs are tested.
if not IS_SANITIZED:
    import plybase as package
ignores_notes = pytest.mark.filterwarnings("default" if IS_SANITIZED else "ignore::plybase.Note")

BOARD = "110220000"
CELLS = 1, 1, 0, 2, 2, 0, 0, 0, 0
PAIRS = [f'"({row}, {column})"' for row in range(3) for column in range(3)]
CONNECT4 = reference.game("connect4-7x6")
QUICK = "--no-moves", "--values", "score"


@pytest.fixture
def grade():
    Path("one.txt").write_text(BOARD + "\n")
    return "grade", "--game", "tictactoe", "--positions", "one.txt"


def policies(move):
    """In each, the agent plays that cell."""
    other, pair = 10 - move, divmod(move, 3)
    values = [1 if cell == move else -1 if cell > 5 else 0 for cell in range(9)]
    row = ",".join(map(str, values))
    return {
        "NumPy's printout as the key": json.dumps(
            {str(np.array(CELLS, float)): {str(pair): 1.0, str(divmod(other, 3)): -1.0}}),
        "a nested printout as the key": json.dumps({repr(np.reshape(CELLS, (3, 3))): values}),
        "a frame of numbers": f",0,1,2,3,4,5,6,7,8\nXX |OO |   ,{row}\n",
        "a frame of pairs": f",{','.join(PAIRS)}\nXX |OO |   ,{row}\n",
        "a frame with semicolons": f",0,1,2,3,4,5,6,7,8\nXX |OO |   ,{row}\n".replace(",", ";"),
        "a frame with tabs and padding": f",0,1,2,3,4,5,6,7,8\n XX |OO |    ,{row}\n".replace(",", "\t"),
        "a frame of some actions": f",{other},{move}\nXX OO    ,-1,1\n",
        "the digit 0 for O": json.dumps({"XX |00 |   ": values, "X0X|X00|0XX": [0] * 9}),
        "the shape of the board": json.dumps({BOARD: np.reshape(values, (3, 3)).tolist()}),
        "state and action in one key": json.dumps({str((CELLS, move)): 1.0, str((CELLS, other)): -1.0}),
        "the same as Python prints it": str({("XX OO    ", pair): 1.0, ("XX OO    ", 7): np.float64(-1)}),
        "a map to the move": json.dumps({BOARD: move}),
        "a map to a pair": json.dumps({BOARD: pair}),
        "a column best_move": f"board,best_move\n{BOARD},c{pair[0] + 1}\n",
        "a pair in a column": f'state,action,q\n{BOARD},"{pair}",1\n',
        "a comment and trailing commas": f"// mine\n{{'{BOARD}': [{row},],}}"}


@pytest.mark.parametrize("form", policies(2))
def test_a_policy(form, grade):
    for move, blunder_rate in (2, 0), (8, 1):
        report = ask(*grade, "--policy", "-", stdin=policies(move)[form])
        assert (report["blunder_rate"], report["policy"]["listed"]) == (blunder_rate, 1)


def test_the_best_move_is_a_label_beside_the_agents_own(grade):
    for table in f"board,best_move,move\n{BOARD},c1,c3\n", f"board,move,best_move\n{BOARD},,c1\n":
        assert ask(*grade, "--policy", "-", "--illegal", "count", stdin=table + f"{BOARD},c3,c3\n")[
            "blunder_rate"] == 1


@pytest.mark.parametrize("table, cause", [
    ({BOARD: 1.0}, "may be a move, or the value"), ({BOARD: [3, 3]}, "--count-from"),
    ({BOARD: [[0, 0, 1], [0, 0, 0]]}, "3 rows of 3"), ({BOARD: {"(0, 5)": 1}}, "off the board")])
def test_a_policy_with_another_reading(table, cause, grade):
    assert cause in refusal(*grade, "--policy", "-", stdin=json.dumps(table))


def test_a_slip_in_the_name_of_a_frames_column(grade):
    assert "cannot read" in refusal(*grade, "--policy", "-", stdin=",5,six,7\nXX OO    ,0,1,0\n")


@pytest.mark.parametrize("dressing", ["{}.", "**{}**", "[{}]", "`{}`", '"{}"', "'{}'", "“{}”", "**[{}]**."])
def test_a_models_reply(dressing, grade):
    for move, blunder_rate in ("c1", 0), ("c3", 1):
        Path("reply.txt").write_text(dressing.format(move) + "\n")
        assert ask(*grade, "--engine", "while read line; do cat reply.txt; done")[
            "blunder_rate"] == blunder_rate
        row = json.dumps({"board": BOARD, "move": dressing.format(move)})
        assert ask(*grade, "--policy", "-", stdin=row)["blunder_rate"] == blunder_rate


@pytest.mark.parametrize("reply", ["I play c1.", "**c1** wins", "c1 or c2"])
def test_a_sentence_is_no_move(reply, grade):
    row = json.dumps({"board": BOARD, "move": reply})
    assert "--illegal count" in refusal(*grade, "--policy", "-", stdin=row)
    assert ask(*grade, "--policy", "-", "--illegal", "count", stdin=row)["illegal_rate"] == 1


@pytest.mark.parametrize("protocol", range(pickle.HIGHEST_PROTOCOL + 1))
@pytest.mark.parametrize("table", [
    {(CELLS, 2): np.float32(1), (CELLS, 8): -1.0}, {CELLS: {(0, 2): 1.0}}, {CELLS: np.eye(9)[2]}])
def test_a_pickle_is_refused_with_the_line_that_converts_it(table, protocol, grade):
    Path("policy.pkl").write_bytes(pickle.dumps(table, protocol))
    line = re.search("is a pickle, which is never opened.*: (import .*)",
                     refusal(*grade, "--policy", "policy.pkl"))[1]
    subprocess.run([sys.executable, "-c", line], check=True)
    assert ask(*grade, "--policy", "policy.json")["blunder_rate"] == 0


def test_rows_of_another_rules_file_are_passed_over(grade):
    Path("plain.json").write_text('{"name": "plain", "width": 3, "height": 3, "k": 3}')
    table = f"game,board,move\nring,{BOARD},c3\nplain,{BOARD},c1\ntictactoe,{BOARD},c3\n"
    done = run(PLYBASE, "grade", "--game", "plain.json", *grade[3:], "--policy", "-", "--json", stdin=table)
    assert json.loads(done.stdout)["blunder_rate"] == 0 and "other games" in done.stderr


def drawn(rows, ruling="---+---+---", bar="|"):
    return f"\n{ruling}\n".join(" " + f" {bar} ".join(row) + " " for row in rows)


BOXED = """┌───┬───┬───┐
│ X │ X │   │
├───┼───┼───┤
│ O │ O │   │
├───┼───┼───┤
│   │   │   │
└───┴───┴───┘"""
STACKED = CONNECT4.replay("d6 d5 e6".split())[0]


def rack(marks, labelled="{cells}", footer=()):
    rows = [" ".join(marks[int(cell)] for cell in STACKED[at:at + 7]) for at in range(0, 42, 7)]
    return "\n".join([*(labelled.format(n=6 - n, cells=cells) for n, cells in enumerate(rows)), *footer])


BOARDS = [
    ("X | X | 2\nO | O | 5\n6 | 7 | 8", BOARD), ("X | X | 3\nO | O | 6\n7 | 8 | 9", BOARD),
    (drawn(["XX2", "OO5", "678"]), BOARD), (drawn(["XX3", "OO6", "789"], "-----------"), BOARD),
    (drawn(["012", "345", "678"]), "0" * 9), (drawn(["123", "4X6", "789"]), "000010000"),
    ("x,x,e,o,o,e,e,e,e", BOARD), (BOXED, BOARD), (drawn(["XX2", "OO5", "678"], "═══╬═══╬═══", "║"), BOARD),
    ("  0 1 2\n0 X X .\n1 O O .\n2 . . .", BOARD), ("[1, 1, 0, 2, 2, 0, 0, 0, 0,]", BOARD),
    ("{'board': ((1, 1, 0,), (2, 2, 0,), (0, 0, 0,),),}", BOARD),
    (rack(".XO", "{n} {cells}"), STACKED), (rack(".XO", "{n} {cells}", ["  1 2 3 4 5 6 7"]), STACKED),
    (rack(".XO", "{n} | {cells} |", ["  +---------------+", "    a b c d e f g"]), STACKED),
    (rack(".RB", "{n} {cells}"), STACKED), (rack(".RB").replace("\n", "/"), STACKED),
    (rack(".BR").replace("\n", "/"), STACKED), ("-----OX--XO-----X", "0000021001200000")]


@ignores_notes
@pytest.mark.parametrize("text, board", BOARDS)
def test_a_board_as_an_argument_in_a_file_and_from_python(text, board):
    assert ask(text, *QUICK)["board"] == board
    assert [answer["board"] for answer in batch(f"{text}\n\n{text}\n", *QUICK)] == [board] * 2
    assert IS_SANITIZED or package.open().lookup(text, values="score").board == board


def test_the_boards_over_http():
    with serving() as server:
        for text, board in BOARDS:
            assert server.json("/api/batch?values=none", json.dumps({"board": text}))["board"] == board


def test_a_side_that_is_joined_to_the_board():
    answer = ask("-----OX--XO-----X")
    assert (answer["game"], answer["to_move"], answer["score"]) == ("othello-4x4", 1, -8)
    assert ask("-----OX--XO-----O")["to_move"] == 2
    # Where the counts tell the side, a mark too many is a slip.
    assert "10 cells" in refusal("xx.oo....x")


def test_a_list_with_a_cell_too_many_is_refused():
    assert "10 cells" in refusal('["", "X", "", "", "O", "", "", "", "", ""]')


SQUARES = [f"{row}-{column}-square" for row in ("top", "middle", "bottom")
           for column in ("left", "middle", "right")]


@pytest.mark.parametrize("names", ["TL,TM,TR,ML,MM,MR,BL,BM,BR".split(","), SQUARES])
@pytest.mark.parametrize("result", ["1", "2", "-1", "true"])
def test_columns_that_are_named_after_their_squares(names, result):
    columns = list(zip([*names, "result"], [*"xxboobbbb", result]))
    for order in columns, columns[::-1]:
        answer, = batch("".join(",".join(line) + "\n" for line in zip(*order)))
        assert (answer["board"], answer["to_move"]) == (BOARD, 1)


@pytest.mark.parametrize("header", [
    "NW,N,NE,W,C,E,SW,S,SE,result", "f1,f2,f3,f4,f5,f6,f7,f8,f9,y", "a,b,c,d,e,f,g,h,i,label",
    "0,1,2,3,4,5,6,7,8,9", "My data\none,two,three,four,five,six,seven,eight,nine,ten",
    "board,position,a,b,c,d,e,f,g,h"])
def test_no_row_is_answered_under_a_header_that_was_refused(header):
    answers = batch(f"{header}\nx,x,b,o,o,b,b,b,b,1\nx,b,b,b,b,b,b,b,b,2\n", status=2)
    assert len(answers) >= 2 and all("column" in answer["error"] for answer in answers[-2:])
    assert not any("board" in answer for answer in answers)


def arena_replay(actions, **options):
    return json.dumps({
        "configuration": {"actTimeout": 3600,
                          "openSpielGameString": "connect_four_proxy(columns=7,rows=6,x_in_row=4)"},
        "info": {"actionHistory": list(map(str, actions)), "stateHistory": []}, "name": "open_spiel",
        "steps": [[{"action": {"submission": action, "thoughts": "Let me think. " * 20_000}}]
                  for action in actions]}, **options)


@pytest.mark.parametrize("indent", [None, 2])
def test_a_replay_of_kaggles_game_arena(indent):
    moves = "d6 e6 d5 e5 d4 e4 d3".split()
    Path("replay.json").write_text(arena_replay([3, 4, 3, 4, 3, 4, 3], indent=indent))
    for words in [], ["--dialect", "kaggle"]:
        answer, = batch("", "replay.json", *words)
        assert (answer["game"], answer["board"]) == ("connect4-7x6", CONNECT4.replay(moves)[0])
    review = ask("review", "replay.json", "--values", "score")
    assert review["moves"] == ask("review", "--game", "connect4", "--moves", " ".join(moves), "--values",
                                  "score")["moves"] and len(review["moves"]) == 7
    chess = arena_replay([]).replace("connect_four_proxy(columns=7,rows=6,x_in_row=4)", "chess()")
    assert "chess" in refusal(chess)


@pytest.mark.parametrize("marks, separator, label", [
    ("bxo", ",", ",win"), ("bxo", ",", ""), ("bxo", "", ""), ("bxo", " ", ""), ("012", ",", "")])
def test_a_row_in_the_uci_order_is_refused_with_that_name(marks, separator, label):
    row = separator.join(marks[int(STACKED[7 * row + column])] for column in range(7)
                         for row in range(5, -1, -1)) + label
    assert "--dialect uci" in refusal(row) and "--dialect uci" in batch(row, status=2)[0]["error"]
    assert ask(row, "--dialect", "uci", *QUICK)["board"] == STACKED

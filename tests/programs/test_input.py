"""Positions, transcripts and files as people type and save them."""

import json
import resource
import subprocess
import time

import pytest

import reference
from programs import DEFAULT_DB, PLYBASE, ask, batch, build, limit, plybase, refusal, run, without_sanitizers

OTHELLO_START = "0000021001200000"


@pytest.mark.parametrize("text", [
    "010200000", "010/200/000", "010 200 000", "０１０２０００００", "[[0,1,0],[2,0,0],[0,0,0]]",
    "[0,1,0,-1,0,0,0,0,0]", ".o.x..... o", "・○・×・・・・・", "・〇・✕・・・・・", "・◯・☓・・・・・",
    "010200000 1", "010200000,1", "010200000;1", "0 1 0 2 0 0 0 0 0", "0 1 0 2 0 0 0 0 0 1",
    "[[ 0.  1.  0.]\n [-1.  0. -0.]\n [ 0.  0.  0.]]", "array([0, 1, 0, 2, 0, 0, 0, 0, 0], dtype=int8)",
    "0 1 0; 2 0 0; 0 0 0", "010,200,000", "\u200b010200000\u00a0", ".O.X..... O to move",
    "'010200000'", "-1-2-----", "| |o| |\n|x| | |\n| | | |\no to move"])
def test_tictactoe_forms(text):
    done = run(PLYBASE, text, "--json")
    assert json.loads(done.stdout) == ask("010200000")
    assert done.stderr == ""


@pytest.mark.parametrize("text", [
    ".X.O.....", "-x-o-----", "_x_/o__/___", "b,x,b,o,b,b,b,b,b", ",x,,o,,,,,",
    '["", "X", "", "O", " ", null, "", "", ""]', "  | X |  \n--+---+--\nO |   |  \n--+---+--\n  |   |  "])
def test_x_is_taken_to_be_first_with_a_note(text):
    done = run(PLYBASE, "--json", text)
    assert json.loads(done.stdout) == ask("010200000")
    assert "x was taken to be the first player" in done.stderr


@pytest.mark.parametrize("text, board", [
    ("o.x.o....", "102010000"), ("x.o.x....", "102010000"), ("-o-x----- x", "020100000"),
    ("--x-o----", "001020000"), ("-o-------", "010000000"), ("---------", "000000000"),
    ("w........ black", "100000000"), (".w.b..... white", "010200000"), (".○.●..... 白", "010200000")])
def test_counts_or_the_side_settle_who_began(text, board):
    assert ask(*text.split())["board"] == board


@pytest.mark.parametrize("text", [
    "0000021001200000 1", "-----OX--XO----- X", ".....wb..bw..... black", "----/-O*-/-*O-/---- *",
    "＋＋＋＋＋○●＋＋●○＋＋＋＋＋ 黒", "-----OX--XO----- X;", "–––––OX––XO––––– Black to move",
    "[[0,0,0,0],[0,-1,1,0],[0,1,-1,0],[0,0,0,0]] 1"])
def test_othello_forms(text):
    assert ask(text) == ask(*text.split()) == ask("--game", "othello")


@pytest.mark.parametrize("words", [
    ["010200000"], ["010000000"], ["111220000"], [OTHELLO_START, "2"],
    ["--game", "othello", "--moves", "b1c1d3a1"],
    ["--game", "othello", "--moves", "b1c1d4a1d1c4d3a4b4a2"]])
def test_a_printed_board_can_be_pasted_back(words):
    printed = plybase(*words)
    board_and_turn = printed.split("\n\n")[0]
    trimmed = "\n".join(line.strip() for line in board_and_turn.splitlines())
    assert ask(printed) == ask(board_and_turn) == ask(trimmed) == ask(*words)


def test_an_othello_board_without_a_side():
    assert ask("2220011001110000")["to_move"] == 2
    assert ask("2222222222222222")["to_move"] == 1
    assert "both sides can move" in refusal(OTHELLO_START)


@pytest.mark.parametrize("moves", [
    "B1 C1 D3 A1 B4", "b1,c1,d3,a1,pass,b4", "b1,c1,d3,a1,pa,b4", "b1 c1 d3 a1 PS b4",
    "b1c1d3a1--b4", "b1 c1 d3 a1 パス b4", "1. b1 c1 2. d3 a1 3. b4", "b1-c1-d3-a1-b4",
    "黒b1→白c1→黒d3→白a1→黒パス→白b4", "Ｂ１ｃ１ｄ３ａ１ｂ４", "b1 --> c1 -> d3\na1; b4"])
def test_transcript_forms(moves):
    assert ask("--game", "othello", "--moves", moves)["board"] == reference.game(
        "othello-4x4").replay("b1 c1 d3 a1 pass b4".split())[0]


def test_connect_four_takes_columns():
    for moves in "3324", "3 3 2 4", "1. 3 3 2. 2 4", "ccbd", "c4 c3 b4 d4":
        answer = ask("search", "--game", "connect4-5x4", "--depth", "1", "--moves", moves)
        assert answer["board"] == "00000" "00000" "00200" "01120"


def test_moves_go_on_from_a_position():
    assert ask("010200000", "--moves", "b2 b3") == ask("--moves", "b1a2b2b3")


@pytest.mark.parametrize("words, causes", [
    (["01020000"], ["8 cells where 9 are needed"]),
    (["01020000 1"], ["8 cells where 9 are needed"]),
    (["2.22011E+15"], ["spreadsheet has turned the board into the number"]),
    (["2,22011E+15"], ["spreadsheet has turned the board into the number"]),
    (["01020000Q"], ["character 9", "'Q'"]),
    (["111000000"], ["counts are 3", "0 for the second"]),
    (["xx-------"], ["counts are 2", "0 for the second"]),
    (["010200000", "2"], ["player 1's turn"]),
    (["111222000"], ["both players have a line"]),
    (["111220200"], ["play went on after a win"]),
    (["-----10--01----- 0"], ["0 may mean Black or empty"]),
    (["x0x000000"], ["0 may mean"]),
    (["x12......"], ["character 2", "does not go with"]),
    (["0000000000000000 1"], ["centre is empty"]),
    (["0102 00000"], ["differ in length"]),
    (["00000210/01200000 1"], ["rows have 8 cells where 4"]),
    ([""], ["empty"]),
    (["010200000 o to move b2 a1"], ["unexpected 'b2'"]),
    (["010200000 1; b2"], ["differ in length"]),
    (["search", "--game", "connect4-5x4", "--moves", "3.3.2.4"], ["move number"]),
    (["search", "--game", "connect4-5x4", "--moves", "1. 2. 3. 4"], ["move number"]),
    (["search", "--game", "connect4", "--moves", "112233 -7"], ["'-7'", "not a move"]),
    (["search", "--game", "connect4", "--moves", "112233,-12"], ["'-12'", "not a move"]),
    (["--game", "connect-four"], ["did you mean 'connect4'"]),
    (["--game", "conect-four-5x4"], ["did you mean 'connect4-5x4'"]),
    (["--game", "otello+misere"], ["did you mean 'othello+misere'"]),
    (["--moves", "b1c1d3"], ["in tictactoe", "--game"]),
    (["--gam", "othello"], ["did you mean --game"]),
    (["batch", DEFAULT_DB], ["--db"]),
    (["export", "--game", "tictactoe", "-o", "x.tsv"], ["--format"]),
    (["tree", "102022011", "--format", "dot", "-o", "x.png"], ["does not go with"]),
    (["--moves", "b2b2"], ["move 2", "taken"]),
    (["--moves", "b2 d1"], ["move 2", "off the board"]),
    (["--moves", "b2 ?"], ["move 2", "cannot read"]),
    (["--moves", "a1a2b1b2c1c2"], ["move 6", "end of the game"]),
    (["--game", "othello", "--moves", "pass"], ["move 1", "b1, a2, d3, c4"]),
    (["--game", "othello", "--moves", "白b1"], ["move 1", "Black is to move"]),
    (["--game", "otello"], ["did you mean 'othello'"]),
    (["--game", "tic-tac-toe"], ["did you mean 'tictactoe'"]),
    (["search", "--game", "connect4-4x4", "1000000000000000"], ["floats"]),
    (["--jsno"], ["did you mean --json"]),
    (["serch"], ["did you mean search"]),
    (["search", "--depth", "-1"], ["--depth", "'-1'"]),
    (["search", "--depth"], ["--depth needs a value"]),
    (["info", "010200000"], ["unexpected argument"]),
    (["\x1b[2J\n\udcff"], ["not UTF-8"])])
def test_refusals(words, causes):
    message = refusal(*words)
    assert all(cause in message for cause in causes), message


def test_other_sizes_mean_the_databases_only_game_of_that_size():
    build("plybase.sqlite", "othello-4x3", "mnk-5x2-3", "mnk-2x5-3")
    assert ask("0210/0120/0000 1")["game"] == "othello-4x3"
    assert ask("00000/00000")["game"] == "mnk-5x2-3"
    assert "--game" in refusal("0000000000")


CLEAN = "board,to_move\n010200000,1\n2220111002110200,2\n"
FILES = {
    "plain": b"010200000\n2220111002110200 2\n",
    "no header": b"010200000,1\n2220111002110200\t2",
    "byte-order mark": CLEAN.encode("utf-8-sig"),
    "UTF-16": CLEAN.encode("utf-16"),
    "UTF-16, big-endian without a mark": CLEAN.encode("utf-16-be"),
    "CRLF": CLEAN.replace("\n", "\r\n").encode(),
    "CR": CLEAN.replace("\n", "\r").encode(),
    "no final newline": CLEAN.strip().encode(),
    "blank lines and comments": b"# mine\n\n010200000 # a win\n \n#\n2220111002110200 2\n\n",
    "title": b"Caf\xe9 positions, 2026\n,\n" + CLEAN.encode() + b",\n",
    "quoted": b'"board","to_move"\n"010200000","1"\n"2220111002110200","2"\n',
    "semicolons": b"sep=;\nboard;to_move;weight\n010200000;1;0,5\n2220111002110200;2;1,5\n",
    "tabs": CLEAN.replace(",", "\t").encode(),
    "other columns": b'Note, To Move ,BOARD\n"a,\nb",1.0,"=""010200000"""\n,2,2220111002110200\n',
    "JSON Lines": b'{"board": [[0,1,0],[2,0,0],[0,0,0]]}\n{"To_Move": 2, "board": "2220111002110200"}',
    "transcripts": b"game,moves\ntictactoe,b1a2\n" + b'{"board": "2220111002110200 2"}\n',
}


def without_lines(answers):
    return [{key: answer[key] for key in answer if key != "input_line"} for answer in answers]


@pytest.mark.parametrize("form", FILES)
def test_file_forms(form, tmp_path):
    (tmp_path / "positions").write_bytes(FILES[form])
    expected = [ask("010200000"), ask("2220111002110200 2")]
    assert without_lines(batch(FILES[form])) == without_lines(batch("", "positions")) == expected


def test_a_bad_line_is_answered_and_the_rest_go_on():
    lines = ["nonsense", "010200000", "", "10200000", '{"board": 10200000}', "{broken",
             '{"board": ' + "[" * 5000, "0" * 2_000_000, "000010000"]
    answers = batch("\n".join(lines), status=2)
    assert [answer["input_line"] for answer in answers] == [1, 2, 4, 5, 6, 7, 8, 9]
    assert [answer.get("board") for answer in answers] == [
        None, "010200000", None, None, None, None, None, "000010000"]
    for index, cause in (2, "spreadsheets drop leading zeros"), (3, "leading zeros"), \
            (4, "not valid JSON"), (5, "nests deeper"), (6, "longer than the limit"):
        assert cause in answers[index]["error"]


def test_bad_rows_are_never_guessed_at():
    answers = batch('board,to_move\n010200000,1,2\n,1\n"010200000,1\n000010000,2\n', status=2)
    assert ["error" in answer for answer in answers] == [True, True, True, False]


def test_no_row_is_lost_in_silence():
    stray = 'board,note\n010200000,"5 inch\n000010000,x\n100000000,"y"\n120000000,position\n'
    assert [a.get("board") for a in batch(stray, status=2)] == [None, "000010000", "100000000", "120000000"]
    done = run(PLYBASE, "batch", stdin="#,board\n#1,010200000\n2,000010000\n")
    assert json.loads(done.stdout)["board"] == "000010000" and "line 2 begins with #" in done.stderr
    wrong_side, a_list = batch('{"game": "othello", "moves": "b1c1", "to_move": 2}\n[{}]', status=2)
    assert "player 1's turn" in wrong_side["error"] and "no board" in a_list["error"]


def test_batch_reads_its_own_answers():
    answers = plybase("batch", stdin="010200000\n111220000\n")
    assert plybase("batch", stdin=answers) == answers


def test_batch_serves_as_a_coprocess():
    with subprocess.Popen([PLYBASE, "batch"], stdin=subprocess.PIPE, stdout=subprocess.PIPE,
                          text=True, bufsize=1) as process:
        for line, field in ("what?", "error"), ("010200000\n", "score"), ("000010000\r", "score"):
            print(line, file=process.stdin)
            assert field in json.loads(process.stdout.readline())
    assert process.returncode == 2


def test_columns_may_be_set_apart_in_any_way():
    words = PLYBASE, "search", "--game", "connect4", "--depth", "1", "--moves"
    assert run(*words, "1 1 2-2 33 7").stderr == ""


@pytest.mark.parametrize("name", ["player", "Current Player", "colour", "to_play"])
def test_the_usual_names_of_the_side(name):
    for text in f"board,{name}\n2220011001110000,1\n", json.dumps({"board": "2220011001110000", name: 1}):
        answer, = batch(text, "--game", "othello")
        assert (answer["status"], answer["score"]) == ("pass", -8)


@pytest.mark.parametrize("text, note", [
    ("board,wer\n2220011001110000,2\n", ""), ('{"board": "2220011001110000", "wer": 2}', ""),
    ("board,player\n2220011001110000,baseline\n", "column for the player holds no side"),
    ("board,to_move,player,colour\n2220011001110000,2,baseline,1\n", "")])
def test_a_column_that_cannot_be_the_other_side(text, note):
    done = run(PLYBASE, "batch", stdin=text)
    assert json.loads(done.stdout)["score"] == 8
    assert note in done.stderr and bool(note) == bool(done.stderr)


@pytest.mark.parametrize("parts", [
    [b"My results\n", b"board,to_move\n010200000,1\n"], [b"oops\n", b"board\n010200000\n"],
    ["010200000\n".encode("utf-16"), b"\x00\xdc\n\x00"], [b'board,note\n010200000,"a\n', b'b"\n']])
def test_the_pace_of_the_bytes_changes_nothing(parts):
    def read(pause):
        with subprocess.Popen([PLYBASE, "batch"], stdin=subprocess.PIPE, stdout=subprocess.PIPE,
                              stderr=subprocess.PIPE) as process:
            for part in parts if pause else [b"".join(parts)]:
                process.stdin.write(part)
                process.stdin.flush()
                time.sleep(pause)
            return process.communicate(), process.wait()
    assert read(0.5) == read(0) and b'"score":1' in read(0)[0][0]


def test_the_game_that_was_taken_is_named():
    build("plybase.sqlite", "mnk-4x4-4", "--horizon", "12")
    assert "othello-4x4, or of the database's mnk-4x4-4" in refusal("search", "0000012002100000 1")
    assert "in othello-4x4" in refusal("search", "1200000000000000")


@pytest.mark.parametrize("text", ['{"board": "010200000"}\0, "moves": "b2"}', "board\n010200000\0\n"])
def test_a_nul_is_an_error(text):
    assert "NUL" in batch(text, status=2)[0]["error"]


@without_sanitizers
@pytest.mark.parametrize("text, status", [
    (('{"board": "010200000", "log": [' + "{}," * 300_000 + "{}]}\n"), 0),
    ("board,note\n" + ('010200000,"' + "a" * 100_000 + "\n") * 400, 2)], ids=["JSON", "CSV"])
def test_long_lines_take_linear_work(text, status):
    # The limit is many times what linear work needs, and a fraction of the quadratic.
    assert batch(text, status=status, preexec_fn=limit(resource.RLIMIT_CPU, 8))


@pytest.mark.parametrize("words", [
    ["x|o| \n | | \n | | ", "x"], ["x|o|\n | |\n | |", "x"], [" X | O |   \n   |   |   \n   |   |    X"],
    ["x|o| | | | | | | ", "x"], ["x,o, \n , , \n , , \tx"], ["x|o|.\n.|.|.\n.|.|.,first"],
    ["|x o .|\n|. . .|\n|. . .|\n1"], ["  a b c\n1 x o .\n2 . . .\n3 . . .\nfirst"]])
def test_a_side_after_a_grid_is_no_cell_of_it(words):
    found = ask(*words)
    assert (found["board"], found["to_move"]) == ("120000000", 1)


@pytest.mark.parametrize("text", ["_________\n1", "---\n---\n---\nx"])
def test_empty_rows_above_the_side_are_no_rulings(text):
    assert ask(text)["board"] == "000000000"

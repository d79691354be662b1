"""The field's own files, and other programs' dialects, read as the clean forms do."""

import json
from pathlib import Path

import numpy as np
import pytest

import reference
from programs import IS_SANITIZED, PLYBASE, ask, batch, plybase, refusal, run, without_sanitizers

# Python cannot load a sanitized library, so there only the programs are tested.
if not IS_SANITIZED:
    import plybase as package
ignores_notes = pytest.mark.filterwarnings("default" if IS_SANITIZED else "ignore::plybase.Note")

GGF = "(;GM[Othello]PB[a]PW[b]BO[4 ---- -O*- -*O- ---- *]B[b1//0.01]W[c1/2.39/0.01];)"
PGN = '[Event "x"]\n[Result "3-11"]\n1. B1 C1\n2. D3 A1\n'
AFTER_TWO, AFTER_FOUR = ("0120012001200000", 1), ("2220011001110000", 1)
CORNER = ("010200000", 1)
EIGHT = ("0" * 24 + "00021000" + "00011100" + "0" * 24, 2)


def labelled(rows, remarks=(), heading="  a b c d e f g h  "):
    remarks = dict(remarks)
    lines = [f"{n} {' '.join(row)} {n}{remarks.get(n, '')}" for n, row in enumerate(rows, 1)]
    return "\n".join([heading, *lines, heading])


EMPTY = ["--------"] * 3
OPENSPIEL = "White (o) to play:\n" + labelled([*EMPTY, "---ox---", "---xxx--", *EMPTY])
EDAX = labelled([*EMPTY, "---O*.--", "---***--", "---.-.--", *EMPTY[:2]], heading="  A B C D E F G H",
                remarks={2: " O to move", 4: " O: discs =  1    moves =  3",
                         5: " *: discs =  4    moves =  3", 6: "  empties = 59      ply =  2"})
PAD, RULE = "     |     |     \n", "_____|_____|_____\n"
PETTINGZOO = f"{PAD}  -  |  X  |  -  \n{RULE}{PAD}  O  |  -  |  -  \n{RULE}{PAD}  -  |  -  |  -  \n{PAD}"

FORMS = [
    (GGF, AFTER_TWO), (PGN, AFTER_FOUR), ("b1c1d3a1", AFTER_FOUR), ("b:B1 w:C1", AFTER_TWO),
    ("-----OX--XO----- X;", ("0000021001200000", 1)), ("b,x,b,o,b,b,b,b,b,positive", CORNER),
    (PETTINGZOO, CORNER), ("[[' ' 'X' ' '] ['O' ' ' ' '] [' ' ' ' ' ']]", CORNER),
    ("[[' ' 'X' ' ']\n ['O' ' ' ' ']\n [' ' ' ' ' ']]", CORNER),
    ("{'board': (0, 1, 0, 2, 0, 0, 0, 0, 0), 'to_move': 1, 'done': False, 'note': \"it's\"}", CORNER),
    ("{'board': array([[0., 1., 0.],\n [2., 0., 0.],\n [0., 0., 0.]], dtype=float32)}", CORNER),
    ("```text\n010200000\n```", CORNER)]


def position(answer):
    return answer["board"], answer["to_move"]


def read_in_python(game, text, dialect=None):
    board, side = package.Game(game).read(text, dialect=dialect)
    return "".join(map(str, board)), side


def read(*words):
    """The position, without solving it."""
    return position(ask("tree", "--depth", "0", *words))


@ignores_notes
@pytest.mark.parametrize("text, expected", FORMS)
def test_a_form_as_an_argument_in_a_file_and_from_python(text, expected):
    clean = ask(*expected)
    assert ask(text) == clean
    assert [{**answer, "input_line": 0} for answer in batch(f"{text}\n\n{text}\n")] == [
        {**clean, "input_line": 0}] * 2
    if not IS_SANITIZED:
        answer = package.open().lookup(text)
        assert (answer.board, answer.to_move, answer.score) == (*expected, clean["score"])


@pytest.mark.parametrize("text", [OPENSPIEL, EDAX])
def test_printed_othello_boards(text):
    assert read(text) == EIGHT
    assert IS_SANITIZED or read_in_python("othello-8x8", text) == EIGHT
    answers = batch(f"{text}\n{text}\n", "--values", "none")
    assert [(answer["board"], answer["to_move"]) for answer in answers] == [EIGHT, EIGHT]


@pytest.mark.parametrize("text", [
    '[{"board": "010200000"}, {"board": "010200000", "note": "]}"}]',
    json.dumps([{"board": [[0, 1, 0], [2, 0, 0], [0, 0, 0]]}] * 2, indent=1),
    "[{'board': '010200000'},\n {'board': '010200000'}]",
    '[\n"010200000",\n[0,1,0,2,0,0,0,0,0]\n]',
    "[\n010200000,\n010200000\n]", "[\n010200000\n010200000\n]",
    '```csv\n"my\nnote",board,"to\nmove"\na,010200000,1\nb,010200000,1\n```',
    "% from Edax\n010200000\n%\n010200000"])
def test_files_of_two_positions(text):
    assert [position(answer) for answer in batch(text)] == [CORNER] * 2


def test_a_json_list_on_one_line_may_be_of_any_length():
    """As json.dump() writes it. The notes put every kind of byte at the places where the reader cuts it."""
    boards = ["010200000", "000010000", "120000000"] * 1500
    text = json.dumps([{"note": '},{"]\ufeffé\\ ' * (row % 97), "board": board}
                       for row, board in enumerate(boards)], ensure_ascii=False)
    assert len(text) > 2 << 20
    answers = batch(f"\ufeff{text}\n100000000\n")
    assert [(answer["board"], answer["input_line"]) for answer in answers] == [
        *((board, 1) for board in boards), ("100000000", 2)]
    assert "cut short" in run(PLYBASE, "batch", stdin=text[:-1], status=2).stderr
    errors = batch(f"board,note\n{text}\n100000000,x\n", status=2)
    assert len(errors) == 2 and "longer than" in errors[0]["error"] and errors[1]["board"] == "100000000"


def test_what_was_assumed_is_said_once():
    def notes(text, *words):
        return run(PLYBASE, "batch", *words, stdin=f"{text}\n{text}\n").stderr

    assert notes("b,x,b,o,b,b,b,b,b,positive").count("label") == 1
    assert notes("-----OX--XO----- X; -10;", "--game", "othello") == ""
    assert notes("b1c1d3").count("taken to be of othello-4x4") == 1
    assert notes("[1,-1,0,1,-1,0,0,1,-1]").count("--dialect pgx") == 1
    assert notes("[1,-1,0,1,-1,0,0,1,-1]", "--dialect", "plybase") == ""
    assert notes("334455", "--game", "connect4") == ""


@pytest.mark.parametrize("text, cause", [
    (GGF[:-2], "does not end"), (GGF.replace("B[b1", "W[b1"), "Black is to move"),
    (GGF.replace("Othello", "Chess"), "only Othello"), (GGF.replace("BO[4", "BO[6"), "cells"),
    (GGF + GGF, "several games"), ('[Event "x"]\n1. B1 {oops', "not closed"), ('[Event "x"]\n', "no moves"),
    (PGN + PGN, "several games"), (OPENSPIEL + "\nf6", "f6"), ("121", "leading zeros")])
def test_bad_records_are_refused(text, cause):
    assert cause in refusal(text)


def test_a_record_of_another_game_and_a_cut_list_are_refused():
    assert "not of tictactoe" in refusal(GGF, "--game", "tictactoe")
    assert "cut short" in run(PLYBASE, "batch", stdin='[{"board": "010200000"},', status=2).stderr


@pytest.mark.parametrize("name, text, lines", [
    ("games.ggf", f"2 {GGF}{GGF}\n{GGF.replace('BO', chr(10) + 'BO')}\n", [1, 1, 2]),
    ("games.pgn", f"{PGN}\n{PGN}{PGN[:-1]} 3-11\n", [1, 6, 10]),
    ("xot", "b1c1d1\nb1c1d3\n\nb1c1d2\n", [1, 2, 4])])
def test_review_takes_each_game_of_a_file(name, text, lines):
    Path(name).write_text(text)
    games = [json.loads(line) for line in plybase("review", name, "--json").splitlines()]
    assert [game["input_line"] for game in games] == lines
    clean = ask("review", "--game", "othello", "--moves", "b1c1")["moves"]
    assert all(game["moves"][:2] == clean for game in games)
    assert "Game 3, at line" in plybase("review", name)


def test_review_goes_on_after_a_bad_game():
    done = run(PLYBASE, "review", "-", "--game", "othello", "--json", stdin="b1b1\nb1c1\n", status=2)
    assert ["error" in json.loads(line) for line in done.stdout.splitlines()] == [True, False]
    assert "line 1" in done.stderr and "No such file" in refusal("review", "absent.pgn", status=1)


COLUMNS = ("0" * 28 + "0002220" + "0001110", 1)
UCI = ",".join("b" * 18 + "xobbbb" * 3 + "b" * 6) + ",win"
PLANES = [[[0, 0], [0, 0], [0, 0]], [[0, 1], [0, 0], [0, 0]], [[0, 0], [0, 0], [0, 0]]]
OBSERVATION = {"remainingOverageTime": 60, "step": 6, "board": list(map(int, COLUMNS[0])), "mark": 1}
GPT = [{"0": 1, "1": 2, "2": 0}[cell] for cell in EIGHT[0]]


def replay(columns):
    game, steps = reference.game("connect3-4x4"), []
    board, side = game.start()
    for column in [*columns, None]:
        steps.append([{"action": 0, "observation": {"board": list(map(int, board)), "mark": 1}},
                      {"action": 0, "observation": {"mark": 2}}])
        if column is not None:
            move, = (move for move in game.moves(board, side) if move[0] == "abcd"[column])
            board, side = game.replay([move], (board, side))
    return {"configuration": {"columns": 4, "rows": 4, "inarow": 3}, "name": "connectx", "steps": steps}


DIALECTS = [
    ("openspiel", "connect4", "[3,3,4,4,5,5]", COLUMNS),
    ("kaggle", "connect4", "[3, 3, 4, 4, 5, 5]", COLUMNS),
    ("openspiel", "tictactoe", "[1, 3]", CORNER), ("openspiel", "othello", "[1, 2]", AFTER_TWO),
    ("openspiel", "tictactoe", "xxx/oo./... -4", ("111220000", 2)),
    ("openspiel", "othello", "2220111002110200 1", ("2220111002110200", 2)),
    ("kaggle", "connect4", str(OBSERVATION), COLUMNS),
    ("kaggle", "connect4", json.dumps({"observation": OBSERVATION}), COLUMNS),
    ("kaggle", "connect3-4x4", json.dumps(replay([0, 3, 0])), ("0000000010001002", 2)),
    ("pgx", "tictactoe", "[0,0,1,0,1,1,-1,-1,-1]", ("112122000", 1)),
    ("pgx", "othello", "[0,-1,0,0, 0,-1,-1,0, 0,-1,1,0, 0,0,0,0] 1", ("0100011001200000", 2)),
    ("pettingzoo", "tictactoe", str(PLANES), ("010000000", 2)),
    ("pettingzoo", "tictactoe", json.dumps({"observation": PLANES, "action_mask": [1] * 9}),
     ("010000000", 2)),
    ("pettingzoo", "tictactoe", "[0,2,0,1,0,0,0,0,0]", CORNER), ("pettingzoo", "tictactoe", "[3, 1]", CORNER),
    ("alpha-zero", "tictactoe", "[0,-1,0,0,0,0,0,0,0]", ("010000000", 2)),
    ("alpha-zero", "othello", "[0,-1,0,0, 0,-1,-1,0, 0,-1,1,0, 0,0,0,0] -1", ("0100011001200000", 2)),
    ("othello-gpt", "othello-8x8", f"{GPT} 0", EIGHT), ("uci", "connect4", UCI, COLUMNS)]


@ignores_notes
@pytest.mark.parametrize("dialect, game, text, expected", DIALECTS)
def test_dialects(dialect, game, text, expected):
    words = "--game", game, "--dialect", dialect
    assert read(text, *words) == expected
    assert IS_SANITIZED or read_in_python(game, text, dialect) == expected
    if game != "othello-8x8":
        assert position(batch(text, *words, "--values", "score", "--no-moves")[0]) == expected
        assert IS_SANITIZED or expected[0] == package.open().lookup(
            text, game=game, dialect=dialect, values="score").board


@without_sanitizers
def test_python_takes_arrays_dicts_and_actions_in_a_dialect():
    db = package.open()
    answer = db.lookup({"observation": np.array(PLANES, np.int8)}, dialect="pettingzoo")
    assert answer.board == "010000000" and {m.move: m.action for m in answer.moves}["a2"] == 1
    assert db.lookup(game="tictactoe", moves=[3, 1], dialect="pettingzoo").board == CORNER[0]
    with pytest.raises(package.InputError, match="dialect=alpha-zero"):
        db.lookup([0, -1, 0, 0, 0, 0, 0, 0, 0])


@without_sanitizers
def test_python_takes_a_batch_in_a_dialect():
    db = package.open()
    clean = db.lookup_many("tictactoe", [list(map(int, "010000000"))] * 2)
    canonical = db.lookup_many("tictactoe", [[0, -1, 0, 0, 0, 0, 0, 0, 0]] * 2, dialect="alpha-zero")
    planes = db.lookup_many("tictactoe", np.array([PLANES] * 2, bool), dialect="pettingzoo")
    by_columns = [0, 3, 6, 1, 4, 7, 2, 5, 8]
    for name, column in clean.items():
        np.testing.assert_array_equal(canonical[name], column)
        np.testing.assert_array_equal(planes[name], column[:, by_columns] if column.ndim > 1 else column)

    board = [0, -1, 0, 0, 0, -1, -1, 0, 0, -1, 1, 0, 0, 0, 0, 0]
    table = db.lookup_many("othello", [board], [1], dialect="pgx")
    assert table["score"] == reference.game("othello-4x4").values("0100011001200000", 2)[0]
    with pytest.raises(package.InputError, match="row 1: "):
        db.lookup_many("tictactoe", [[0] * 9, [1] * 9], dialect="alpha-zero")
    with pytest.raises(package.InputError, match="in each row"):
        db.lookup_many("tictactoe", [0] * 9, dialect="alpha-zero")


@pytest.mark.parametrize("words, dialect", [
    (["--game", "connect4", "--moves", "[0,3]"], "openspiel"), (["[0,-1,0,0,0,0,0,0,0]"], "alpha-zero"),
    (["[0,-1,-1,-1,1,-1,-1,-1,-1]"], "pgx"),
    ([str(PLANES)], "pettingzoo"), ([UCI], "uci"), ([f"{GPT} 0"], "othello-gpt"),
    ([json.dumps(replay([0]))], "kaggle")])
def test_a_refusal_names_the_dialect_that_would_cure_it(words, dialect):
    assert f"--dialect {dialect}" in refusal(*words)


def test_a_policy_and_typed_moves_follow_the_dialect():
    Path("policy.csv").write_text('board,move\n"[0,-1,0,0,0,0,0,0,0]",4\n')
    games = ask("match", "--moves", "b1", "--first", "perfect", "--second", "policy:policy.csv",
                "--dialect", "alpha-zero")
    assert games["transcripts"][0]["transcript"].startswith("b1 b2")
    assert "Transcript: a2 " in plybase("play", "--dialect", "pettingzoo", stdin="1\nquit\n")
    assert "openspiel" in refusal("--dialect", "chess")

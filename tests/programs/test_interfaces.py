"""Every interface reads text through one entry point, and so alike."""

import json
import warnings
from urllib.parse import urlencode

import pytest

from programs import BUILD, DEFAULT_DB, PLYBASE, run, sql, without_sanitizers
from servers import serving

pytestmark = without_sanitizers


def facts(notes):
    """Each interface words a remedy in its own way."""
    return [note.removeprefix("note: ").split(";")[0] for note in notes]


@pytest.mark.parametrize("game, text, board, notes", [
    ("tictactoe", "XX OO    ", "110220000", 1), ("tictactoe", "[+1,0,0,0,-1,0,0,0,0]", "100020000", 0),
    ("tictactoe", "('X', 'X', ' ', 'O', 'O', ' ', ' ', ' ', ' ')", "110220000", 1),
    ("tictactoe", '{"board": "010200000", "loss": NaN}', "010200000", 0),
    ("tictactoe", '{"board": "010200000", "player": "agent"}', "010200000", 1),
    ("tictactoe", '{"XX OO    ": {"2": 1.0}}', "110220000", 1), ("tictactoe", "b1 a2", "010200000", 0),
    ("tictactoe", "b,x,b,o,b,b,b,b,b,positive", "010200000", 2),
    ("othello", "white to move\n-X---XX--XO-----", "0100011001200000", 0),
    ("othello", "---XOOXOXOOO-OOO O", "0001221212220222", 0),
    ("othello", "(;GM[Othello]KM[1.5]BO[4 ---- -O*- -*O- ---- *]B[b1];)", "0100011001200000", 1),
    ("othello", '[Event "x"]\n1. B1', "0100011001200000", 0)])
def test_the_same_position_and_notes(game, text, board, notes):
    import plybase

    found = {}
    for words, stdin in (["show", text], ""), (["batch"], text):
        done = run(PLYBASE, *words, "--game", game, "--json", stdin=stdin)
        found[words[0]] = json.loads(done.stdout) | {"notes": done.stderr.splitlines()}
    with serving() as server:
        found["GET"] = server.json("/api/position?" + urlencode({"game": game, "board": text}))
        found["POST"] = server.json(f"/api/batch?game={game}", text)
    # The package is a thin layer over the C library.
    with warnings.catch_warnings(record=True) as caught:
        warnings.simplefilter("always")
        answer = plybase.open().lookup(text, game=game)
    found["Python"] = {"board": answer.board, "to_move": answer.to_move,
                       "notes": [str(warning.message) for warning in caught]}
    quoted = text.replace("'", "''")
    row, = sql(DEFAULT_DB, f".load {BUILD}/lib/plybase_sqlite",
               f"SELECT board, to_move, notes FROM plybase_position('{game}', '{quoted}')")
    found["SQL"] = row | {"notes": (row["notes"] or "").splitlines()}

    expected = board, found["show"]["to_move"], facts(found["show"]["notes"])
    assert len(expected[2]) == notes
    for name, answer in found.items():
        assert (answer["board"], answer["to_move"], facts(answer.get("notes", []))) == expected, name


def test_the_server_takes_columns_and_a_side():
    with serving() as server:
        answer = server.json("/api/batch?columns=board,-&to_move=x", "discs score\n---XOOXOXOOO-OOO 2")
    assert (answer["score"], answer["notes"]) == (2, ["line 1 was taken to be a header"])

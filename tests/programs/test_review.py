"""What a review says of a whole game, and the player `quickest`."""

import json
from pathlib import Path

import reference
from programs import PLYBASE, ask, plybase, run

OTHELLO, GAME = reference.game("othello-4x4"), "b1 c1 d3 a1"
PGN = f'[Black "A \\"B\\" <C>"]\n[White "Zoë"]\n[Event ""]\n\n{GAME}\n\n'


def long_game():
    return json.loads(plybase("sample", 1, "--game", "othello-8x8", "--pieces", 63, "--values", "none"))


def test_what_each_side_gave_away_and_the_last_moves():
    moves, regrets = GAME.split(), []
    for made, move in enumerate(moves):
        position = OTHELLO.replay(moves[:made])
        regrets.append(OTHELLO.values(*position).score - OTHELLO.move_values(*position)[move].score)
    whole = ask("review", "--game", "othello", "--moves", GAME)
    assert whole["gave_away"] == {"first": sum(regrets[0::2]), "second": sum(regrets[1::2])}
    last = ask("review", "--game", "othello", "--moves", GAME, "--last", 2)
    assert last["moves"] == whole["moves"][2:] and [move["number"] for move in last["moves"]] == [3, 4]
    assert last["gave_away"] == {"first": regrets[2], "second": regrets[3]} and whole["tags"] == {}


def test_tags():
    for text, tags in [
            (PGN, {"Black": 'A "B" <C>', "White": "Zoë"}),
            ("(;GM[Othello]PB[one]PW[two]BO[4 ---- -O*- -*O- ---- *]B[b1];)",
             {"GM": "Othello", "PB": "one", "PW": "two"}),
            (f"round,moves\n3,{GAME}\n", {"round": "3"}),
            (json.dumps({"id": 7, "moves": GAME}), {"id": "7"})]:
        assert ask("review", "-", "--game", "othello", stdin=text)["tags"] == tags


def test_the_graph_has_a_page_for_each_game():
    Path("two.pgn").write_text(PGN * 2)
    plybase("review", "two.pgn", "--game", "othello", "-o", "scores.pdf")
    assert run("pdftotext", "scores.pdf", "-").stdout.count('A "B" <C> (Black) against Zoë (White)') == 2
    assert "first game" in run(PLYBASE, "review", "two.pgn", "--game", "othello", "-o", "scores.svg").stderr


def test_what_is_exact_comes_first():
    text = plybase("review", "--game", "othello-8x8", "--moves", long_game()["transcript"], "--time", 0.02)
    exact, estimates = text.split("could not be solved")
    assert "~" not in exact and "gave away" in exact
    assert 1 <= sum("~" in line for line in estimates.splitlines()) <= 4


def test_quickest_hurries_to_win_and_holds_out():
    game = reference.game("tictactoe")
    for played in ask("match", "--first", "quickest", "--second", "random", "--games", 30)["transcripts"]:
        moves = played["transcript"].split()
        for made in range(0, len(moves), 2):
            position = game.replay(moves[:made])
            assert game.move_values(*position)[moves[made]][:2] == game.values(*position)[:2]
    for seed in range(5):
        assert "x plays c3" in plybase("play", "110000220", "--seed", seed, stdin="a2\n")

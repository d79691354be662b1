"""What a review says of a whole game, and the player `quickest`."""

import json
import random
from collections import Counter, defaultdict
from pathlib import Path

import reference
from programs import IS_SANITIZED, PLYBASE, ROOT, ask, lengthy, plybase, run, without_sanitizers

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
    exact, estimates = text.split("~ marks an estimate")
    assert "~" not in exact and "gave away" in exact and "The review is exact from move" in exact
    assert 1 <= sum("~" in line for line in estimates.splitlines()) <= 3


@without_sanitizers
@lengthy
def test_the_usual_review_reaches_the_last_twenty_moves():
    game = (ROOT / "examples/club.pgn").read_text().split("\n\n[")[0]
    review = ask("review", "-", stdin=game)
    moves = [move for move in review["moves"] if move["move"] != "pass"]
    assert all(move["regret"] is not None for move in moves[-20:]) and moves[0]["estimate"]
    assert review["exact_from"] == next(move["number"] for move in moves if move["regret"] is not None)


def random_game(seed):
    rng, moves = random.Random(seed), []
    while legal := OTHELLO.moves(*OTHELLO.replay(moves)):
        moves.append(rng.choice(list(legal)))
    return moves


def sign(score):
    return (score > 0) - (score < 0)


def losses(moves):
    """The mover's score before each move and after it."""
    for made, move in enumerate(moves):
        position = OTHELLO.replay(moves[:made])
        yield OTHELLO.values(*position).score, OTHELLO.move_values(*position)[move].score


def test_the_verdict_comes_first_and_counts_no_pass():
    for moves in map(random_game, range(200)):
        turns = [at for at, (before, after) in enumerate(losses(moves)) if sign(before) != sign(after)]
        if turns and "pass" in moves[:turns[-1]] and (result := [*losses(moves)][-1][1]):
            break
    names, turn = ["one", "two"], turns[-1]
    record = f'[Black "one"]\n[White "two"]\n{" ".join(moves)}\n'
    lines = plybase("review", "-", "--game", "othello", stdin=record).splitlines()
    assert lines[1:3] == ["one (Black) against two (White)",
                          f"{names[(len(moves) - (result > 0)) % 2]} won by {abs(result)}."]
    number = turn + 1 - moves[:turn].count("pass")
    assert f"turned at move {number}: {names[turn % 2]}'s {moves[turn]} changed" in lines[3]
    review = ask("review", "-", "--game", "othello", stdin=record)
    assert review["turned_at"] == turn + 1 and review["moves"][turn]["move_number"] == number
    assert review["players"] == {"first": "one", "second": "two"}


def test_a_file_ends_with_a_table_by_player():
    expected, text = defaultdict(Counter), ""
    for seed in range(6):
        moves, names = random_game(seed), ["abc"[seed % 3], "abc"[(seed + 1) % 3]]
        text += f"{names[0]},{names[1].upper() if seed > 2 else names[1]},{' '.join(moves)}\n"
        for made, (before, after) in enumerate(losses(moves)):
            expected[names[made % 2]].update(gave_away=before - after, mistakes=before > after,
                                             blunders=sign(before) > sign(after),
                                             judged_moves=moves[made] != "pass")
        for name, view in (names[made % 2], 1), (names[1 - made % 2], -1):
            expected[name].update(games=1, won=view * after > 0, drawn=after == 0, lost=view * after < 0)
    Path("games.csv").write_text("black,white,moves\n" + text)
    words = "review", "games.csv", "--game", "othello"
    rows = json.loads(plybase(*words, "--json", "--by-player").splitlines()[-1])["by_player"]
    assert sorted(line[0] for line in plybase(*words).splitlines()[-3:]) == ["a", "b", "c"]
    assert len(plybase(*words, "--json").splitlines()) == 6
    if not IS_SANITIZED:
        import plybase as package
        assert package.open().review(Path("games.csv"), game="othello").by_player == rows
    assert {row.pop("player"): row for row in rows} == {name: dict(row) for name, row in expected.items()}


def test_quickest_hurries_to_win_and_holds_out():
    game = reference.game("tictactoe")
    for played in ask("match", "--first", "quickest", "--second", "random", "--games", 30)["transcripts"]:
        moves = played["transcript"].split()
        for made in range(0, len(moves), 2):
            position = game.replay(moves[:made])
            assert game.move_values(*position)[moves[made]][:2] == game.values(*position)[:2]
    for seed in range(5):
        assert "x plays c3" in plybase("play", "110000220", "--seed", seed, stdin="a2\n")

"""`play` and `review`."""

import pytest

import reference
from programs import DEFAULT_DB, ask, plybase, refusal


def transcript(text):
    return text.split("Transcript:")[1].split()


def play_out(name, *words):
    """Tries every cell in turn, again and again, so most of what it types is refused."""
    game = reference.game(name)
    cells = [f"{chr(97 + x)}{y + 1}" for y in range(game.height) for x in range(game.width)]
    text = plybase("play", "--game", name, *words, stdin="\n".join(cells * 40))
    board, side = game.replay(transcript(text))
    assert game.status(board, side) == "over"
    return text, game.final_score(board, side) * (1 if side == 1 else -1)


@pytest.mark.parametrize("layout", ["rows", "packed"])
@pytest.mark.parametrize("seed", range(3))
def test_the_perfect_player_keeps_the_games_value(seed, layout, packed):
    words = "--seed", seed, "--db", packed if layout == "packed" else DEFAULT_DB
    assert play_out("tictactoe", "--side", "1", *words)[1] <= 0
    assert play_out("tictactoe", "--side", "2", *words)[1] >= 0
    assert play_out("othello-4x4", *words)[1] <= -8


@pytest.mark.parametrize("player", ["random", "greedy", "depth:2:cautious", "playouts:5"])
def test_a_seed_repeats_a_game(player):
    words = "othello-4x4", "--opponent", player, "--seed", "7", "--side", "2"
    assert play_out(*words) == play_out(*words)


def test_a_search_plays_full_size_othello():
    text, _ = play_out("othello-8x8", "--opponent", "depth:3", "--seed", "1")
    assert len(transcript(text)) > 20
    assert "Estimate at depth 6" in plybase("play", "--game", "othello-8x8", stdin="hint\n")
    assert "depth:" in refusal("play", "--game", "othello-8x8", "--opponent", "perfect")


def test_hints_typos_undo_and_the_end_of_input():
    text = plybase("play", stdin=b"undo\nhint\nz9\n\xff\nb2\nundo\na1\n")
    assert "nothing to undo" in text and "+0.20  +0.50  +0.20" in text and "off the board" in text
    # The centre is the only reply to a corner that does not lose.
    assert transcript(text) == ["a1", "b2"]


def test_passes_are_announced():
    text = plybase("play", "--game", "othello", "--moves", "b1c1d3a1")
    assert "Black has no move and passes." in text
    assert transcript(text)[:5] == ["b1", "c1", "d3", "a1", "pass"]


@pytest.mark.parametrize("name, moves", [
    ("tictactoe", "b2 b1 a1 c3 c1 a3"), ("othello-4x4", "b1 c1 d3 a1 pass b4 a4")])
def test_review(name, moves, packed):
    game, played = reference.game(name), moves.split()
    review = ask("review", "--game", name, "--moves", moves.replace("pass", ""))["moves"]
    assert [entry["move"] for entry in review] == played
    for i, entry in enumerate(review):
        position = game.replay(played[:i])
        score, after = game.values(*position).score, game.best_first(*position)
        kept = after[played[i]].score
        assert (entry["to_move"], entry["regret"]) == (position[1], score - kept)
        assert entry["best"] == [move for move in after if after[move].score == score]
        assert entry["turns_result"] == ((score > 0, score < 0) != (kept > 0, kept < 0))
    from_packed = ask("review", "--game", name, "--moves", moves, "--db", packed)["moves"]
    assert [entry["regret"] for entry in from_packed] == [entry["regret"] for entry in review]


def test_review_says_where_the_result_turned():
    assert "turned at move 2: x's b1 changed a draw into a loss" in plybase("review", "--moves", "b2 b1")
    assert "--moves" in refusal("review")

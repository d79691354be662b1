"""The builder, the proof and the server on many threads. The preset `threads` runs these under
ThreadSanitizer."""

import os
from concurrent.futures import ThreadPoolExecutor

import pytest

import reference
from builds import is_as_released
from programs import ask, build
from servers import serving


@pytest.mark.parametrize("game, words, variables", [
    ("othello-5x4", [], {}), ("connect4-5x4", ["--memory", "44M"], {}),
    ("mnk-4x4-4", [], {"PLYBASE_TEST_GRAIN": "1000"}), ("othello-4x4", [], {"PLYBASE_TEST_GRAIN": "20"}),
    ("othello-4x4", ["--device", "gpu"], {"PLYBASE_TEST_GRAIN": "50", "PLYBASE_TEST_GPU_MEMORY": "2M"})])
def test_a_build(game, words, variables):
    build("out.sqlite", game, "--threads", 3, *words, env=os.environ | variables)
    assert is_as_released(game)


def test_a_book_and_the_proofs():
    build("plybase.sqlite", "connect4-5x4", "--book", 4, "--threads", 3)
    build("plybase.sqlite", "tictactoe")
    build("plybase.sqlite", "connect4-4x4", "--layout", "packed")
    assert ask("verify", "--threads", 3)["ok"] and ask("verify", "--threads", 3, "--memory", "1M")["ok"]
    assert ask("--game", "connect4-5x4", "--no-moves")["distance"] == 20


def test_clients_that_share_a_small_budget_while_the_file_is_replaced():
    game = reference.game("othello-4x4")
    stored = [(f"game=othello&board={board}&to_move={side}", game.values(board, side).score)
              for board, side in game.positions()[::500]]
    solved = [("game=connect4-6x4&values=score&no_moves=1", -1), ("game=connect4-5x4&values=score", 0),
              ("game=othello-5x4&values=score&no_moves=1", 16)]
    build("next.sqlite", "othello", "--layout", "packed")
    words = "--db", build("games.sqlite", "othello"), "--memory", "40M", "--threads", 2, "--time", 600
    with serving(*words) as server, ThreadPoolExecutor(8) as clients:
        asked = [(clients.submit(server.json, f"/api/position?{query}"), score)
                 for query, score in (solved + stored) * 2]
        asked[len(stored)][0].result()
        os.replace("next.sqlite", "games.sqlite")
        assert [answer.result()["score"] for answer, _ in asked] == [score for _, score in asked]


def test_threads_change_no_score_of_kalah():
    one, many = (ask("--game", "kalah-5x3", "--threads", threads) for threads in ("1", "4"))
    assert one == many and one["source"] == "search"


def test_threads_change_no_digest_of_a_graph():
    words = "tictactoe+vanishing", "hex-4x3", "--layout", "packed", "--threads"
    one, many = (ask("info", "--db", build(f"{threads}.sqlite", *words, threads)) for threads in "14")
    assert one == many

"""Other programs' forms are read as they mean them, and a clean reading has no note."""

import json
import random

import pytest

import reference
from programs import PLYBASE, ask, batch, refusal, run

SHORTEST_GAME = "e6 f4 e3 f6 g5 d6 e7 f5 c5".split()
START = "BO[8 " + "-------- " * 3 + "---O*--- ---*O--- " + "-------- " * 3 + "*]"


def notes(*words, **options):
    return run(PLYBASE, *words, **options).stderr


def observation(board, side, by_columns, **keys):
    """As PettingZoo's agent of that side sees the board."""
    width = 3 if by_columns else 7
    rows = [[[int(cell == str(side)), int(cell == str(3 - side))] for cell in board[start:start + width]]
            for start in range(0, len(board), width)]
    return json.dumps({"observation": list(zip(*rows)) if by_columns else rows, **keys})


def test_the_observation_of_an_agent_that_is_not_to_move():
    text = ('{"observation":[[[0,1],[0,1],[0,0]],[[0,0],[1,0],[0,0]],[[0,0],[1,0],[0,0]]],'
            '"action_mask":[0,0,0,0,0,0,0,0,0],"player":"player_2"}')
    answer = ask(text, "--dialect", "pettingzoo")
    assert (answer["board"], answer["score"], answer["distance"]) == ("100122000", 1, 1)


@pytest.mark.parametrize("is_named", [False, True])
def test_every_observation_of_either_agent(is_named):
    game, lines, expected = reference.game("tictactoe"), [], []
    for board, to_move in game.positions():
        for side in 1, 2:
            mask = [int(cell == "0" and side == to_move) for cell in board]
            keys = {"player": f"player_{side}"} if is_named else {"action_mask": mask}
            lines.append(observation(board, side, True, **keys))
            expected.append(board)
    answers = batch("\n".join(lines), "--dialect", "pettingzoo", "--no-moves")
    assert [answer["board"] for answer in answers] == expected


def test_connect_fours_agents_are_counted_from_0():
    board = "0" * 35 + "1200000"
    for side in 1, 2:
        text = observation(board, side, False, player=f"player_{side - 1}")
        assert ask(text, "--dialect", "pettingzoo", "--no-moves")["board"] == board


def openspiel_json(actions, current_player):
    game = reference.game("connect4-7x6")
    board = game.start()[0]
    for turn, column in enumerate(actions):
        board, = (after for move, after in game.moves(board, 1 + turn % 2).items()
                  if move[0] == "abcdefg"[column])
    rows = [[".xo"[int(cell)] for cell in board[start:start + 7]] for start in range(35, -1, -7)]
    return board, json.dumps({"board": rows, "current_player": current_player, "winner": ""})


def test_openspiels_json_lists_the_bottom_row_first():
    board, text = openspiel_json(map(int, "334624464333222462236466"), "x")
    answer = ask(text, "--dialect", "openspiel", "--no-moves")
    assert (answer["board"], answer["score"]) == (board, 1)
    assert "--dialect plybase reads it the first way, and --dialect openspiel" in refusal(text)
    board, text = openspiel_json([3, 4, 3, 4, 3, 4, 3], "Terminal")
    assert ask(text, "--dialect", "openspiel")["board"] == board
    assert "--dialect openspiel" in refusal(openspiel_json([3], "o")[1])


def ggf(properties):
    return f"(;GM[Othello]{properties}{START}" + "".join(
        f"{'BW'[n % 2]}[{move}]" for n, move in enumerate(SHORTEST_GAME)) + ";)"


@pytest.mark.parametrize("record, note", [
    (ggf("RE[+64.000]"), "othello-8x8+tournament"), (ggf("RE[+13.000]"), None), (ggf("RE[+64.000:r]"), None),
    (ggf("RE[-2]"), "another result"), (ggf("KM[2.50]"), "komi of 2.5"), (ggf("KM[0.00]"), None),
    ('[Result "64-0"]\n' + " ".join(SHORTEST_GAME), "othello-8x8+tournament"),
    ('[Event "x"]\n' + " ".join(SHORTEST_GAME) + " 64-0", "othello-8x8+tournament"),
    ('[Result "1-0"]\n' + " ".join(SHORTEST_GAME), None)])
def test_a_records_own_result(record, note):
    found = notes("batch", "--game", "othello-8x8", stdin=record)
    assert note in found if note else found == ""
    assert "tournament" not in notes("batch", "--game", "othello-8x8+tournament", stdin=record)


def test_a_record_without_a_game_is_scored_as_it_states():
    assert [batch(ggf(f"RE[{result}]"))[0]["score"] for result in ("+64", "+13")] == [-64, -13]
    assert "komi of 2.5" in batch(ggf("KM[2.5]"), status=2)[0]["error"]


@pytest.mark.parametrize("name", ["othello-4x4", "othello-8x8"])
def test_our_own_boards_draw_no_note_about_a_dialect(name):
    game, rng, lines = reference.game(name), random.Random(1), []
    for _ in range(40):
        position = game.start()
        while moves := list(game.moves(*position).values()):
            position = rng.choice(moves), 3 - position[1]
            lines += [json.dumps({"board": board, "to_move": position[1]})
                      for board in (position[0], list(map(int, position[0])))]
    words = "grade", "--game", name, "--positions", "-", "--engine", "exit"
    assert "dialect" not in notes(*words, stdin="\n".join(lines), status=1)


def test_a_board_that_may_be_of_othello_gpt():
    # After f5 d6 c5 f4 e3 f6 g5 e6 e7, but with one white disc.
    rows = "11111111 11111111 11112111 11122211 11222221 11120211 11112111 11111111"
    words = "tree", "--depth", 0, str(list(map(int, rows.replace(" ", "")))), "1"
    assert "--dialect othello-gpt" in refusal(*words)
    assert ask(*words, "--dialect", "plybase")["board"] == rows.replace(" ", "")


def test_no_moves_mean_the_start():
    assert ask('{"moves":""}')["board"] == "000000000"
    for text in '{"moves":""}', "game,moves\ntictactoe,\n":
        assert batch(text)[0]["board"] == "000000000"
    assert "no board" in batch('{"game":"tictactoe"}', status=2)[0]["error"]

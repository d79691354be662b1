"""Games that are Python objects."""

import gc
import os
import pickle
import random
import re
import signal
import subprocess
import sys

import numpy as np
import pytest

import graphs
import reference
from own_games import ByReference, Dots, Hexapawn, Nim
from programs import IS_SANITIZED, ask, sql

if IS_SANITIZED:
    # Python cannot load a sanitized library.
    pytestmark = pytest.mark.skip(reason="needs an ordinary build")
else:
    import plybase
    from kalah import Kalah
    from notakto import Notakto
    from vanishing import Vanishing


def changed(game, **methods):
    vars(game).update(methods)
    return game


@pytest.mark.parametrize(
    "make, positions, values",
    [
        (lambda: Nim(1, 3, 5, 7), 750, [-1, 16, 0.5, 0.5]),
        (lambda: Nim(1, 3, 5, 7, is_misere=True), 750, [-1, 15]),
        (lambda: Dots(2, 1), None, [0, 7, 0.1428571429, 0.6285714286]),
        (lambda: Dots(2, 2), None, [2, 12, 0.4204906205, 0.4206445406, 0.0103896104]),
        (lambda: Kalah(2, 2), 19, [-2, 5, 0.1875, 0.75, -2.125]),
        (lambda: Kalah(4, 2), 303_299, [6, 12, 0.4843189567, 0.4171209782]),
        (Hexapawn, 70, [-1, 6, 0.5995370370, 0.4004629630]),
        (lambda: Vanishing(), 116_074, [1, 13, 0.5270808497, 0.4729191503]),
    ],
)
def test_known_answers(make, positions, values):
    db = plybase.solve(make())
    start = db.lookup()
    found = [start.score, start.distance, start.random_win, start.random_loss, start.random_score]
    assert found[:len(values)] == pytest.approx(values, abs=1e-9)
    assert positions in (
        None,
        sql(db.path, "SELECT count(*) AS n FROM positions WHERE status = 'playing'")[0]["n"],
    )
    assert ask("verify", "--db", db.path)["ok"]
    by_move = {move.move: (move.score, move.endless) for move in start.moves}
    if start.game == "my-kalah-4x2":
        assert [by_move[house][0] for house in "1234"] == [-12, -10, 4, 6]
    if start.game == "my-vanishing":
        assert by_move == {
            cell: (1, False) if cell in ("b1", "a2", "c2", "b3") else (0, True) for cell in by_move
        }


def test_notakto():
    """Plambeck and Whitehead: only the centre wins on one board, and the second player wins on two."""
    assert (
        plybase.solve(Notakto(1)).lookup().best == ["1b2"] and plybase.solve(Notakto(2)).lookup().score == -1
    )


def test_lookups_by_state_or_by_board():
    game = Nim(3, 4, 5)
    file = plybase.build(game, "tictactoe", graphs.DARE, output="games.sqlite")
    with plybase.solve(game) as solved, plybase.open(file) as db:
        answers = [
            solved.lookup(((1, 2, 4), 2)),
            solved.lookup("((1, 2, 4), 2)"),
            solved.lookup([[1, 2, 4], 2], 2),
            solved.lookup((np.array([1.0, 2, 4]), np.int8(2))),
            db.lookup(((1, 2, 4), 2), game=game),
            db.lookup(((1, 2, 4), 2), game="MY-NIM"),
            solved.lookup(moves=["1:2", "2:2", "3:1"]),
            pickle.loads(pickle.dumps(solved)).lookup(((1, 2, 4), 2)),
        ]
        assert [(one.board, one.to_move, one.best) for one in answers] == [("((1, 2, 4), 2)", 2, ["3:1"])] * 8
        assert db.lookup("010200000").best == ["b2", "a1"] and db.lookup("loop", game="dare").endless
        with pytest.raises(plybase.InputError, match="has no position"):
            solved.lookup(((9, 9, 9), 1))
        with pytest.raises(plybase.InputError, match="solve it first"):
            db.lookup(game=Hexapawn())


def test_a_key_and_a_text():
    game = changed(
        Nim(1, 2), key=lambda state: "{0[0]}{0[1]}/{1}".format(*state), text=lambda state: "|" * state[0][1]
    )
    db = plybase.solve(game)
    assert db.lookup(((1, 1), 2)) == db.lookup("11/2") and db.lookup().text == "||"
    assert db.tree(depth=1)["root"]["children"][0]["board"] == "02/2"
    assert db.review(moves=["1:1"])["gave_away"]["first"] == 2 and db.search()["best"] == ["2:1"]


def test_the_empty_string_is_a_state_like_any_other():
    game = changed(
        Nim(),
        start=lambda: "aaa",
        to_move=lambda state: 1 + len(state) % 2,
        result=lambda state: 5,
        moves=lambda state: {1: state[1:]} if state else {},
    )
    assert plybase.solve(game).lookup("").status == "over"


def test_the_temporary_file_lasts_as_long_as_the_database():
    closed, dropped = plybase.solve(Nim(1)), plybase.solve(Nim(1))
    paths = closed.path, dropped.path
    dropped.grade(Nim(1), lambda state: "1:1")
    assert all(map(os.path.exists, paths))
    closed.close()
    del dropped
    gc.collect()
    assert not any(os.path.exists(os.path.dirname(path)) for path in paths)


def test_each_state_is_asked_about_once_but_for_a_few_games():
    game, asked = Nim(1, 3, 5, 7), []
    moves = game.moves
    plybase.solve(changed(game, moves=lambda state: asked.append(state) or moves(state)))
    assert len(set(asked)) == 752 and len(asked) <= 752 + 100


def test_arrays():
    game = Kalah(2, 2)
    db = plybase.solve(game)
    table = db.sample(game, 30, result="loss", seed=3)
    assert (table["score"] < 0).all() and table["legal"].shape == (30, 3) and not table["legal"][:, 0].any()
    assert np.array_equal(np.nanmax(table["move_score"], axis=1), table["score"])
    assert [db.lookup(board).to_move for board in table["boards"]] == table["to_move"].tolist()
    many = db.lookup_many(game, [game.start()], playouts=10)
    assert (many["score"][0], many["distance"][0], many["random_score"][0]) == (-2, 5, -2.125)
    with pytest.raises(plybase.InputError, match="row 1"):
        db.lookup_many(game, [game.start(), "nothing"])


@pytest.mark.parametrize(
    "agent",
    [
        lambda game, state: {move: 1 / len(game.moves(state)) for move in game.moves(state)},
        lambda game, state: np.isin(range(9), list(game.moves(state))) / len(game.moves(state)),
        lambda game, state: (
            {str(move): 1 / len(game.moves(state)) for move in game.moves(state)} | {99: 0},
            0.0,
        ),
    ],
)
def test_a_function_is_graded_as_in_the_built_in_game(agent):
    game = ByReference(reference.game("tictactoe"))
    ours = plybase.solve(game).grade(game, lambda state: agent(game, state))
    theirs = plybase.open().grade("tictactoe", "random")
    assert ours["critical_positions"] == 3191 and ours["blunder_rate"] == pytest.approx(
        theirs["blunder_rate"]
    )
    assert ours["first"]["vs_random"]["win"] == pytest.approx(737 / 1260)


def test_all_kinds_of_player():
    game = Dots(2, 1)
    db = plybase.solve(game)

    def best(state):
        return next(line for line in game.moves(state) if str(line) in db.lookup(state).best)

    states = [game.start(), *game.moves(game.start()).values()]
    assert db.grade(game, best)["mean_regret"] == db.grade(game, best, sample=20)["mean_regret"] == 0
    assert db.grade(game, {state: best(state) for state in states}, positions=states).items() >= dict(
        positions=8, mean_regret=0).items()
    assert db.grade(game, lambda state: (best(state), db.lookup(state).score), value_scale="score")[
        "value_error"]["minimax"]["mean_absolute"] == 0
    assert db.match(best, "perfect", games=4, swap=True)["draws"] == 4
    by_board = plybase.open(db.path).grade("my-dots", lambda board: db.lookup(board).best[0])
    assert by_board["mean_regret"] == 0
    with pytest.raises(plybase.InputError, match=r"move \(9, 9\) .* is not legal"):
        db.grade(game, lambda state: (9, 9))
    assert db.grade(game, lambda state: None, illegal="count")["illegal_rate"] == 1
    with pytest.raises(plybase.InputError, match="add up to 0.5"):
        db.grade(game, lambda state: {best(state): 0.5})
    with pytest.raises(plybase.InputError, match="other rules"):
        db.grade(changed(Dots(2, 1), result=lambda state: -state.lead), best)


def test_an_agent_may_change_the_state_that_it_gets():
    game = Hexapawn()

    def careless(state):
        move = min(game.moves(state))
        state[0][:] = 0
        return move

    assert plybase.solve(game).match(careless, careless, games=2)["games"] == 2


def test_an_agent_that_never_wins():
    game = changed(
        Nim(),
        start=lambda: ("ahead", 1),
        result=lambda state: 1,
        moves=lambda state: {} if "won" in state else {"wait": ("ahead", 3 - state[1]), "finish": ("won", 1)},
    )
    grade = plybase.solve(game).grade(game, lambda state: "wait")
    assert (grade["blunder_rate"], grade["first"]["vs_best_response"]) == (0, 0) and "never wins" in repr(
        grade
    )


def mutating(state):
    state[0] += 1
    return {"on": state} if state[0] < 3 else {}


@pytest.mark.parametrize(
    "methods, cause",
    [
        (dict(name=None), "needs a name"),
        (dict(name="my nim"), "letters, digits"),
        (dict(result=None), "no method result"),
        (dict(result=lambda state: 0.5), "gave 0.5 .* whole number"),
        (dict(result=lambda state: None), "whole number"),
        (dict(result=lambda state: 10**9), "limit"),
        (dict(to_move=lambda state: state[1] - 1), "gave 0 .* two players"),
        (dict(to_move=lambda state: 3), "two players"),
        (dict(moves=lambda state: [1, 2]), "gave a list"),
        (dict(start=object), "needs a method key"),
        (dict(moves=lambda state: {1: state, "1": state}), "two moves named"),
        (dict(start=lambda: [0, 1], moves=mutating), "as a copy"),
        (dict(moves=lambda state: {"roll": ((random.random(),), 2)} if state[1] == 1 else {}), "chance"),
        (dict(start=lambda: ((random.random(),), 1), moves=lambda state: {}), "chance"),
    ],
)
def test_a_fault_is_named_and_nothing_is_written(methods, cause):
    with pytest.raises(plybase.InputError, match=cause) as caught:
        plybase.build(changed(Nim(1, 2), **methods))
    assert "\n" not in str(caught.value) and os.listdir() == []


@pytest.mark.parametrize("method", ["start", "to_move", "moves", "result", "key", "text"])
@pytest.mark.parametrize("failure", [TypeError("mine"), BrokenPipeError("mine")])
def test_the_users_exception_comes_out_unchanged(method, failure):
    def fail(*_):
        raise failure

    with pytest.raises(type(failure)) as caught:
        plybase.build(changed(Nim(1, 2), **{method: fail}))
    assert caught.value is failure and os.listdir() == []
    with pytest.raises(type(failure)) as caught:
        plybase.solve(Nim(1, 2)).grade(Nim(1, 2), fail)
    assert caught.value is failure


class Mutable:
    def __init__(self, state):
        self.state = state


def boxed(game, key):
    """The same game, with states that are objects of the user's own."""
    return changed(Nim(), start=lambda: Mutable(game.start()), key=lambda box: key(box.state),
                   to_move=lambda box: game.to_move(box.state), result=lambda box: game.result(box.state),
                   moves=lambda box: {move: Mutable(after) for move, after in game.moves(box.state).items()})


def late_secret():
    """What one move in a thousand hides shows only thirty moves later, on one line in a billion."""
    def moves(state):
        step, secret = state
        if step == 0:
            return {move: (1, move == 777) for move in range(1000)}
        return {"on": (step + 1, secret), "stop": (99, False)} if step < 30 else {}

    return changed(
        Nim(), start=lambda: (0, False), to_move=lambda state: 1, moves=moves, result=lambda state: +state[1]
    )


@pytest.mark.parametrize("as_objects", [False, True])
@pytest.mark.parametrize(
    "make, key",
    [
        (lambda: Nim(2, 3), lambda state: state[0]),
        (lambda: Dots(2, 1), lambda state: (state.lines, state.player)),
        (lambda: Vanishing(), lambda state: (sorted(state[0]), sorted(state[1]), state[2])),
        (late_secret, lambda state: state[0]),
    ],
)
def test_a_key_that_leaves_out_part_of_the_state(make, key, as_objects):
    game = make()
    with pytest.raises(plybase.InputError, match="the key leaves out part of the state") as caught:
        plybase.build(boxed(game, key) if as_objects else changed(make(), key=key))
    ends = []
    for transcript in re.search("the moves '(.*?)' and '(.*?)' both", str(caught.value)).groups():
        state = game.start()
        for name in re.findall(r'"[^"]*"|\S+', transcript):
            state = {str(move): after for move, after in game.moves(state).items()}[name.strip('"')]
        ends.append(state)
    assert key(ends[0]) == key(ends[1]) and ends[0] != ends[1] and os.listdir() == []


def test_a_key_may_leave_out_what_does_not_matter():
    """This state counts its moves, and so has no end of its own."""
    graph = graphs.dare()
    game = changed(
        Nim(),
        start=lambda: ("start", 0),
        key=lambda state: state[0],
        result=lambda state: graph[state[0]]["result"],
        to_move=lambda state: graphs.side(graph, state[0]),
        moves=lambda state: {
            move: (board, state[1] + 1) for move, board in graph[state[0]].get("moves", {}).items()
        },
    )
    assert plybase.solve(game).lookup(("loop", 7)).random_score == pytest.approx(-1.5)


ENDLESS = """
import plybase, sys
class Up:
    name = "up"
    def start(self): return ()
    def to_move(self, state): return 1
    def moves(self, state): return {move: %s for move in (0, 1)}
    def result(self, state): return 0
    def text(self, state): return state == () and print("begun", flush=True)
try:
    plybase.build(Up(), memory=sys.argv[1])
except plybase.LimitError as error:
    print(error, open("/proc/self/status").read().split("VmHWM:")[1].split()[0])
"""


@pytest.mark.parametrize("step", ["(*state, move)", "(*state, 0)"])
def test_a_game_without_an_end_is_refused_at_the_bound(step):
    said = subprocess.check_output([sys.executable, "-c", ENDLESS % step, "150M"], text=True)
    assert (
        re.search(r"\d positions so far", said) and int(said.split()[-1]) < 150 << 10 and os.listdir() == []
    )


def test_ctrl_c():
    with subprocess.Popen([sys.executable, "-c", ENDLESS % "(*state, move)", "4G"], stdout=subprocess.PIPE,
                          stderr=subprocess.PIPE, text=True) as walker:
        walker.stdout.readline()
        walker.send_signal(signal.SIGINT)
        assert walker.communicate()[1].endswith("KeyboardInterrupt\n") and os.listdir() == []


@pytest.mark.parametrize("name", ["tictactoe", "connect3-4x3", "othello-4x4", "connect4-7x6"])
def test_the_right_rules_pass(name):
    assert plybase.check_rules(ByReference(reference.game(name)), name, games=100) is None


def test_passes_may_be_left_out_and_wins_may_score_alike():
    right = ByReference(reference.game("othello-4x4"))

    def moves(state):
        return {action: right.moves(after).get(16, after) for action, after in right.moves(state).items()}

    assert plybase.check_rules(changed(ByReference(right.game), moves=moves, result=lambda state: np.sign(
        right.result(state))), "othello-4x4") is None


def connect_four(directions):
    def has_won(columns, player):
        return any(
            all(
                0 <= x + i * dx < 7 and 0 <= y + i * dy and columns[x + i * dx][y + i * dy:][:1] == player
                for i in range(4)
            )
            for x, column in enumerate(columns)
            for y in range(len(column))
            for dx, dy in directions
        )

    def moves(state):
        columns, player = state
        return {} if has_won(columns, str(3 - player)) else {
            x: (columns[:x] + (column + str(player),) + columns[x + 1:], 3 - player)
            for x, column in enumerate(columns) if len(column) < 6}
    return changed(Nim(), start=lambda: (("",) * 7, 1), moves=moves,
                   result=lambda state: has_won(state[0], "1") - has_won(state[0], "2"))


def test_a_missing_diagonal_is_found():
    found = plybase.check_rules(connect_four([(1, 0), (0, 1), (1, 1)]), "connect4", games=200)
    assert "play is over in connect4-7x6" in found.reason and len(found.actions) <= 13
    assert ask("--game", "connect4", "--moves", found)["status"] == "over"


@pytest.mark.parametrize("methods, actions, reason", [
    (dict(to_move=lambda state: 3 - state[1]), 0, "player 2 is to move in your game"),
    (dict(result=lambda state: 0), 5, "the result is 0 in your game, but 1"),
    (dict(action=lambda move: move.upper()), 0, "'A1'")])
def test_the_shortest_departure_of_a_small_game(methods, actions, reason):
    found = plybase.check_rules(changed(ByReference(reference.game("tictactoe")), **methods), "tictactoe")
    assert found and len(found.actions) == len(found.split()) == actions and reason in found.reason

"""The values of graphs, against the naive solver and against chains whose answers have a closed form."""

import itertools
import json
import math
import random
from fractions import Fraction
from pathlib import Path

import pytest

import graphs
from graphs import DARE, built, graph_of, random_graph
from programs import ask, batch, build, digests, plybase, sql
from reference import VALUE_NAMES


def six(row):
    return [row[name] for name in VALUE_NAMES]


def close_to(values):
    return pytest.approx(values, abs=1e-9)


def test_dare():
    build("plybase.sqlite", DARE)
    start = ask()
    assert six(start) == close_to([0, None, 2 / 3, 0, 1 / 3, 1])
    assert (start["endless"], start["best"], start["best_line"]) == (True, ["safe"], ["safe", "back"])
    again = ask("--game", "dare", "again")
    assert (again["score"], again["distance"], again["endless"]) == (-1, 2, False)
    assert ask("loop")["random_score"] == close_to(-1.5)
    assert [(move["move"], move["next_to_move"]) for move in start["moves"]] == [("safe", 2), ("bold", 1)]


@pytest.mark.parametrize("size, seeds", [(4, range(40)), (12, range(40, 80)), (70, range(80, 100))])
def test_random_graphs_equal_the_naive_solver(size, seeds):
    games = {f"g{seed}": random_graph(seed, size) for seed in seeds}
    for name, graph in games.items():
        Path(f"{name}.jsonl").write_text(graphs.text_of(name, graph))
    file = build("plybase.sqlite", *(f"{name}.jsonl" for name in games))
    known = {name: graphs.values(graph) for name, graph in games.items()}
    questions = [{"game": name, "board": board} for name in games for board in games[name]]
    answers = batch("\n".join(map(json.dumps, questions)))
    rows = sql(file, "SELECT * FROM positions")
    assert len(answers) == len(rows) == len(questions)
    for found in answers + rows:
        assert six(found) == close_to(known[found["game"]][found["board"]]), found
    moves = [answer | move for answer in answers for move in answer["moves"]]
    rows = sql(file, "SELECT * FROM moves")
    assert len(rows) == len(moves) == sum(len(graphs.children(games[one["game"]], one["board"]))
                                          for one in questions)
    for found in moves + rows:
        graph, values = games[found["game"]], known[found["game"]]
        assert six(found) == close_to(graphs.move_values(graph, values, found["board"], found["move"])), found
        assert found["next_board"] == graph[found["board"]]["moves"][found["move"]]
        assert found["next_to_move"] == graphs.side(graph, found["next_board"])
    assert all(row["is_best"] == (row["score"] == known[row["game"]][row["board"]][0]) for row in rows)
    for answer in answers:
        check_best_line(games[answer["game"]], answer)
    assert ask("verify")["ok"]


def check_best_line(graph, answer):
    line = list(itertools.accumulate(answer["best_line"], lambda board, move: graph[board]["moves"][move],
                                     initial=answer["board"]))
    assert answer["endless"] == (answer["distance"] is None)
    if answer["endless"]:
        assert line[-1] in line[:-1] and len(set(line)) == len(line) - 1
    else:
        assert len(line) - 1 == answer["distance"]
        assert graph[line[-1]]["result"] * graphs.view(graph, answer["board"]) == answer["score"]


def chain(length, moves_of):
    """Boards from 1 up to the length, with a loss at 0 and a win past the last. The start is 1."""
    return graph_of(*({"board": str(at), "to_move": 1 + at % 2, "moves": moves_of(at)}
                      for at in range(1, length + 1)),
                    {"board": "0", "result": -1}, {"board": str(length + 1), "result": 3})


def first_players_wins(file):
    rows = sql(file, "SELECT * FROM positions")
    assert ask("verify")["ok"]
    return {row["board"]: row["random_win" if row["to_move"] == 1 else "random_loss"] for row in rows}


def test_a_long_corridor():
    """A gambler's ruin, in which a sweep changes next to nothing long before the values are right."""
    wins = first_players_wins(built(chain(5000, lambda at: {"left": str(at - 1), "right": str(at + 1)})))
    assert wins == close_to({board: int(board) / 5001 for board in wins})


@pytest.mark.parametrize("length", [10, 80, 3000])
def test_a_way_out_that_needs_the_right_move_every_time(length):
    graph = chain(length, lambda at: {"slip": "1", "on": str(at + 1)})
    graph[str(length)]["moves"]["fall"] = "0"
    wins = first_players_wins(built(graph))
    assert [wins[str(at)] for at in range(1, length + 1)] == close_to([0.5] * length)


def test_two_crowds_with_a_rare_way_between():
    """Each alone looks settled. By symmetry a walker in the one wins as often as its twin loses."""
    graph = {}
    for crowd, other, end in ("a", "b", "won"), ("b", "a", "lost"):
        for at in range(40):
            graph[f"{crowd}{at}"] = {"board": f"{crowd}{at}", "to_move": 1,
                                     "moves": {"back": f"{crowd}0", "on": f"{crowd}{at + 1}"}}
        graph[f"{crowd}40"] = {
            "board": f"{crowd}40",
            "to_move": 1,
            "moves": {"cross": f"{other}0", "end": end},
        }
    graph |= graph_of({"board": "won", "result": 1}, {"board": "lost", "result": -1})
    wins = first_players_wins(built(graph))
    assert [wins["a0"], wins["b0"]] == close_to([2 / 3, 1 / 3])


def test_a_wide_field():
    """On a grid whose left edge loses and whose right edge wins, the chance grows evenly across it."""

    def position(x, y):
        if x in (0, 60):
            return {"board": f"{x},{y}", "result": 1 if x else -1}
        return {"board": f"{x},{y}", "to_move": 1, "moves": {
            "w": f"{x - 1},{y}", "e": f"{x + 1},{y}", "n": f"{x},{(y - 1) % 30}", "s": f"{x},{(y + 1) % 30}"}}
    wins = first_players_wins(built(graph_of(position(30, 0), *(position(x, y) for x in range(61)
                                                                for y in range(30)))))
    assert wins == close_to({board: int(board.split(",")[0]) / 60 for board in wins})


def test_a_very_long_game_and_very_many_moves():
    graph = chain(100_000, lambda at: {"on": str(at + 1)})
    graph["1"]["moves"] |= {f"jump to {at}": str(at) for at in range(50_000, 50_300)} | {"fall": "0"}
    built(graph)
    answer = ask("2")
    assert (answer["score"], answer["distance"], len(answer["best_line"])) == (3, 99_999, 99_999)
    assert [move["move"] for move in ask()["moves"][:2]] == ["fall", "on"]
    assert len(sql("plybase.sqlite", "SELECT move FROM moves WHERE game = 'g' AND board = '1'")) == 302
    assert ask("verify")["ok"]


def test_the_order_of_the_lines_changes_nothing():
    graph = random_graph(7, 300)
    start, *others = graph.values()
    random.Random(1).shuffle(others)
    assert digests(built(graph)) == digests(built(graph_of(start, *others), output="shuffled.sqlite"))


def test_without_random_values():
    graph = random_graph(83, 70)
    built(graph, "g", "--values", "minimax")
    for answer in batch("\n".join(graph)):
        assert six(answer) == graphs.values(graph)[answer["board"]][:2] + [None] * 4
        check_best_line(graph, answer)
    assert "ok" in plybase("verify")


def test_playouts_are_not_cut_short():
    """A game on this corridor takes 400 moves on average, and one in three ends in a trap."""
    graph = chain(39, lambda at: {"left": str(at - 1), "right": str(at + 1)})
    graph["0"] = {"board": "0", "to_move": 1, "moves": {"a": "trap", "b": "trap", "c": "lost"}}
    built(graph | graph_of({"board": "trap", "to_move": 2, "moves": {"x": "trap", "y": "trap"}},
                           {"board": "lost", "result": -1}))
    found = ask("20", "--playouts", 4000, "--no-moves")
    assert six(found)[2:5] == close_to([1 / 2, 1 / 3, 1 / 6])
    assert [found["random_estimate"][name] for name in ("win", "draw", "loss")] == pytest.approx(
        [1 / 2, 1 / 3, 1 / 6], abs=4 * math.sqrt(0.25 / 4000))


def random_policy(graph, rng):
    policy = {}
    for board in graph:
        if names := list(graph[board].get("moves", [])):
            chosen = rng.sample(names, rng.choice([1, 1, min(2, len(names))]))
            policy[board] = dict(zip(chosen, [Fraction(1, 4), Fraction(3, 4)] if chosen[1:] else [1]))
    return policy


@pytest.mark.parametrize("seed", range(200, 240))
def test_grades_equal_the_naive_ones(seed):
    graph, rng = random_graph(seed, 11), random.Random(seed)
    policy, start = random_policy(graph, rng), next(iter(graph))
    built(graph)
    rows = "".join(
        f"{board},{move},{float(chance)}\n" for board in policy for move, chance in policy[board].items()
    )
    grade = ask("grade", "--policy", "-", stdin="board,move,probability\n" + rows)
    known = graphs.values(graph)
    regrets = [
        sum(
            chance * (known[board][0] - graphs.move_values(graph, known, board, move)[0])
            for move, chance in policy[board].items()
        )
        for board in policy
        if graphs.children(graph, board)[1:]
    ]
    assert grade["mean_regret"] == close_to(float(sum(regrets) / max(len(regrets), 1)))
    for seat, name in (1, "first"), (2, "second"):
        if all(graphs.side(graph, board) != seat for board in policy):
            assert grade[name] is None
            continue
        chances = graphs.outcomes(graph, lambda _, board: policy[board] if graphs.side(graph, board) == seat
                                  else graphs.uniform(graph, board))[start][:3]
        assert list(grade[name]["vs_random"].values()) == close_to(list(map(float, chances[::3 - 2 * seat])))
        assert grade[name]["vs_best_response"] == close_to(float(graphs.best_response(graph, policy, seat)))
        check_refutation(graph, policy, seat, grade[name])


def check_refutation(graph, policy, seat, grade):
    if grade["vs_best_response"] < (grade["game_value"] > 0) - (grade["game_value"] < 0) - 1e-9:
        assert grade["refutation"]
    line = [next(iter(graph))]
    for move in grade["refutation"]:
        assert graphs.side(graph, line[-1]) != seat or move in policy[line[-1]]
        line.append(graph[line[-1]]["moves"][move])
    if grade["refutation"]:
        assert grade["refutation_endless"] == (line[-1] in line[:-1])
        assert (
            grade["refutation_score"]
            == graph[line[-1]].get("result", 0) * (3 - 2 * seat)
            < grade["game_value"]
        )


def test_an_agent_that_keeps_a_won_score_and_never_wins():
    built(graph_of({"board": "ahead", "to_move": 1, "moves": {"wait": "behind", "finish": "won"}},
                   {"board": "behind", "to_move": 2, "moves": {"wait": "ahead", "resign": "won"}},
                   {"board": "won", "result": 1}))
    policy = '{"ahead": "wait", "behind": "wait"}'
    grade = ask("grade", "--policy", "-", stdin=policy)
    assert grade["blunder_rate"] == grade["mean_regret"] == 0
    assert grade["first"].items() >= dict(
        game_value=1, vs_best_response=0, refutation=["wait", "wait"], refutation_score=0,
        refutation_endless=True, endless_wins=1, endless_win_board="ahead").items()
    assert "never win" in plybase("grade", "--policy", "-", stdin=policy).splitlines()[0]
    sampled = plybase("grade", "--policy", "-", "--sample", 5, "--opponent", "quickest", stdin=policy)
    assert "never win" in sampled.splitlines()[0]
    perfect = ask("grade", "--player", "perfect")["first"]
    assert (perfect["vs_best_response"], perfect["endless_wins"], perfect["refutation"]) == (1, 0, [])

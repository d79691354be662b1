"""`search` and `tree`."""

import json
import math
import signal
import subprocess
import time
from pathlib import Path

import pytest

from programs import PLYBASE, ask, plybase, refusal, run

NINE_NODES = "2111112211200210 2"
DEPTH_TWO = "2210122211210200 1"


def values(entries):
    return {entry["move"]: entry["value"] for entry in entries}


def nodes_of(node):
    return [node] + [below for child in node["children"] for below in nodes_of(child)]


@pytest.mark.parametrize("game, nodes, games, pruned_nodes, score", [
    ("tictactoe", 549946, 255168, 18297, 0), ("othello", 224821, 60060, 15138, -8)])
def test_node_counts(game, nodes, games, pruned_nodes, score):
    count = ask("tree", "--count", "--game", game)
    assert (count["nodes"], count["games"]) == (nodes, games)
    for algorithm, expected in ("minimax", nodes), ("alphabeta", pruned_nodes):
        found = ask("search", "--game", game, "--algorithm", algorithm)
        assert (found["nodes"], found["value"], found["score"]) == (expected, score, score)
    assert ask("tree", "--count", "--game", game, "--algorithm", "alphabeta")["nodes"] == pruned_nodes


def test_games_of_full_size_othello():
    assert [ask("tree", "--game", "othello-8x8", "--count", "--depth", depth)["games"]
            for depth in range(1, 9)] == [4, 12, 56, 244, 1396, 8200, 55092, 390216]


def test_counts_are_exact_far_past_what_could_be_walked():
    # Nobody gets 14 in a row, so each order of the cells is a game.
    assert ask("tree", "--count", "--game", "mnk-14x1-14")["games"] == math.factorial(14)


def test_the_nine_node_tree():
    root = ask("tree", NINE_NODES)["root"]
    assert len(nodes_of(root)) == 9
    assert values(root["children"]) == {"a4": 2, "d4": -2}
    endings = [n["value"] for n in nodes_of(root["children"][0]) if n["kind"] == "finished"]
    assert endings == [2, 4]
    assert [n["move"] for n in nodes_of(root) if n["chosen"]] == [None, "a4", "d3", "d4"]
    assert plybase("tree", NINE_NODES).splitlines()[:2] == ["root  +2  max  *", "  a4  +2  min  *"]


def test_the_depth_two_example():
    found = ask("search", DEPTH_TWO, "--depth", "2", "--weights", "corners")
    assert (values(found["moves"]), found["best"]) == ({"d1": -6, "c4": -12}, ["d1"])
    assert (found["exact"], found["outcome"], found["score"]) == (False, None, ask(DEPTH_TWO)["score"])
    assert found == ask("search", DEPTH_TWO, "--depth", "2", "--weights", "5,1,1")
    c4, = (n for n in ask("tree", DEPTH_TWO, "--depth", "2")["root"]["children"] if n["move"] == "c4")
    assert sorted(values(c4["children"]).values()) == [-12, -10, -8]


def test_a_finished_game_counts_exactly():
    found = ask("search", "122100000", "--depth", "1")
    assert (found["best"], found["value"], found["outcome"]) == (["a3"], 1, "win")


def test_the_mean_of_the_children_is_the_random_play_value():
    assert ask("tree", "--backup", "random", "--depth", "1")["value"] == pytest.approx(187 / 630)
    root = ask("tree", "102022011", "--backup", "random")["root"]
    assert values(root["children"]) == {"b1": -1, "a2": 0, "a3": 1}


def test_alpha_beta_shows_what_it_pruned_and_true_bounds():
    nodes = nodes_of(ask("tree", "121200000", "--algorithm", "alphabeta")["root"])
    visited = [node for node in nodes if node["kind"] != "pruned"]
    assert len(nodes) > len(visited) == ask("search", "121200000", "--algorithm", "alphabeta")["nodes"]
    assert {node["bound"] for node in visited} == {None, "lower", "upper"}
    for node in visited:
        truth = ask(node["board"])["score"] * (1 if node["to_move"] == 1 else -1)
        assert {None: truth == node["value"], "lower": truth >= node["value"],
                "upper": truth <= node["value"]}[node["bound"]]


def test_graphviz_reads_the_dot_output():
    plybase("tree", NINE_NODES, "-o", "tree.dot")
    assert Path("tree.dot").read_text() == plybase("tree", NINE_NODES, "--format", "dot")
    graph = json.loads(run("dot", "-Tjson0", "tree.dot").stdout)
    assert (len(graph["objects"]), len(graph["edges"])) == (9, 8)


def test_a_tree_too_large_is_refused_with_the_depth_that_fits():
    assert "--depth 2 would fit" in refusal("tree", "-o", "tree.png")
    assert "--depth 5 would fit" in refusal("tree")
    # 1 + 9 + 9*8 + ... + 9*8*7*6*5
    assert len(plybase("tree", "--depth", "5").splitlines()) == 18730


def test_search_needs_no_database():
    assert ask("search", "--db", "missing.sqlite", "--game", "othello")["value"] == -8


def test_time_limits_the_depth():
    found = ask("search", "--game", "othello-8x8", "--time", "0.2")
    assert found["stopped"] and found["depth"] > 1
    again = ask("search", "--game", "othello-8x8", "--depth", found["depth"])
    assert values(found["moves"]) == values(again["moves"])


def catches_interrupt(pid):
    caught = Path(f"/proc/{pid}/status").read_text().split("SigCgt:")[1].split()[0]
    return int(caught, 16) >> (signal.SIGINT - 1) & 1


@pytest.mark.parametrize("algorithm", ["tuned", "minimax"])
def test_ctrl_c_prints_the_best_so_far(algorithm):
    with subprocess.Popen([PLYBASE, "search", "--game", "othello-8x8", "--depth", "50", "--json",
                           "--algorithm", algorithm], stdout=subprocess.PIPE) as process:
        while not catches_interrupt(process.pid):
            time.sleep(0.01)
        process.send_signal(signal.SIGINT)
        found = json.load(process.stdout)
    assert process.returncode == 0 and found["stopped"]
    assert sorted(found["best"]) == ["c4", "d3", "e6", "f5"]

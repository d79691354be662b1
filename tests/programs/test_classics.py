"""The values, the notation and the tools of the games that are more than placements."""

import json
import re
from pathlib import Path
from xml.etree import ElementTree

import pytest

import graphs
import morris
from programs import ask, batch, build, lengthy, lengthy_case, plybase, refusal, sql

SIX = "score", "distance", "random_win", "random_draw", "random_loss", "random_score"
FAMILIES = [
    "hex-3x3",
    "kalah-3x2",
    "dots-2x1",
    "breakthrough-3x4",
    "hexapawn-3x3",
    "nim-2-4-1+misere",
    "tapatan",
    "achi",
    "mnk-4x2-3+vanishing",
    json.dumps(
        dict(
            name="sided",
            width=3,
            height=2,
            pieces=2,
            then="king",
            first_lines=[["a1", "c2"]],
            second_lines=[["a1", "a2"]],
        )
    ),
]


def scores(*words):
    return {move["move"]: move["score"] for move in ask(*words)["moves"]}


@pytest.mark.parametrize(
    "game, with_a_move, score, distance, win, loss",
    [
        ("hex-3x3", 4520, 1, 5, 2 / 3, 1 / 3),
        ("hex-4x3", 101243, 1, 5, 0.6991341991, 0.3008658009),
        ("dots-2x1", None, 0, 7, 0.1428571429, 0.6285714286),
        ("dots-2x2", None, 2, 12, 0.4204906205, 0.4206445406),
        ("kalah-2x2", 19, -2, 5, 0.1875, 0.75),
        ("kalah-4x2", 303299, 6, 12, 0.4843189567, 0.4171209782),
        ("hexapawn", 70, -1, 6, 0.5995370370, 0.4004629630),
        ("breakthrough-4x4", 163700, 1, 11, 0.5738958356, 0.4261041644),
        ("nim-1-3-5-7", 750, -1, 16, 0.5, 0.5),
        ("nim-1-3-5-7+misere", 750, -1, 15, 0.5, 0.5),
        ("tictactoe+vanishing", 116074, 1, 13, 0.5270808497, 0.4729191503),
        ("tapatan", 4974, 1, 9, 0.5208591738, 0.4791408262),
        ("achi", 4700, 1, 11, 0.5599087042, 0.4400912958),
    ],
)
def test_the_known_answers_with_and_without_a_file(game, with_a_move, score, distance, win, loss):
    unstored = ask("--game", game)
    file = build("game.sqlite", game)
    stored = ask("--db", file)
    assert (unstored.pop("source"), stored.pop("source")) == ("search", "database") and stored == unstored
    assert (stored["score"], stored["distance"], len(stored["best_line"])) == (score, distance, distance)
    assert [stored["random_win"], stored["random_loss"]] == pytest.approx([win, loss], abs=1e-9)
    if with_a_move:
        assert sql(file, "SELECT count(*) AS n FROM positions WHERE status = 'playing'") == [
            {"n": with_a_move}
        ]
    assert ask("verify", "--db", file)["ok"]


def test_the_known_openings():
    assert set(ask("--game", "hex-3x3")["best"]) == {"c1", "a2", "b2", "c2", "a3"}
    assert set(scores("--game", "hex-4x3").values()) == {1}
    assert ask("--game", "dots-2x1")["best"] == ["b1-b2"]
    assert ask("--game", "dots-2x2")["random_score"] == pytest.approx(0.0103896104, abs=1e-9)
    assert ask("--game", "kalah-2x2")["random_score"] == -2.125
    assert scores("--game", "kalah-4x2") == {"1": -12, "2": -10, "3": 4, "4": 6}
    assert sorted(scores("--game", "breakthrough-4x4").values()) == [-1] * 8 + [1] * 2
    assert ask("--game", "achi")["best"] == ["b2"]
    corners, edges = ["a1", "c1", "a3", "c3"], ["b1", "a2", "c2", "b3"]
    for game, expected in (("tictactoe+vanishing", dict.fromkeys(edges, (1, 13)) | {"b2": (0, None)}),
                           ("tapatan", dict.fromkeys(edges, (-1, 8)) | {"b2": (1, 9)})):
        found = {move["move"]: (move["score"], move["distance"]) for move in ask("--game", game)["moves"]}
        assert found == expected | dict.fromkeys(corners, (0, None))


def test_hex_on_six_by_six():
    answer = ask("--game", "hex-6x6")
    assert len(answer["best"]) == 24 and answer["distance"] is None is answer["random_win"]
    end = ask("--game", "hex-6x6", "--moves", " ".join(answer["best_line"]))
    assert (end["status"], end["to_move"], end["score"]) == ("over", 2, -1)


def test_distances_begin_at_a_fixed_stage():
    moves = "a1 b1 c1 d1".split()
    early, late = (ask("--game", "hex-4x4", "--moves", " ".join(moves[:count])) for count in (3, 4))
    assert {one["distance"] for one in [early, *early["moves"]]} == {None}
    assert None not in [one[name] for one in [late, *late["moves"]] for name in SIX]
    asked = ask("--game", "hex-4x4", "--moves", " ".join(moves[:3]), "--values", "minimax")
    assert asked["distance"] and scores("--game", "hex-4x4", "--moves", " ".join(moves[:3])) == {
        move["move"]: move["score"] for move in asked["moves"]}
    assert ask("--game", "kalah", "1,1,1,1,1,0,19,1,1,1,1,1,0,19", "1")["distance"]
    assert ask("--game", "kalah", "1,1,1,1,1,1,18,1,1,1,1,1,0,19", "1")["distance"] is None
    assert "--values score" in refusal("--game", "hex-6x6", "--values", "minimax")


@pytest.mark.parametrize("game, score, best", [("kalah-6x4", 8, "3"), ("kalah-6x4+empty-capture", 10, "3")])
def test_the_published_scores_of_kalah(game, score, best):
    assert ask("--game", game, "--no-moves")["score"] == score
    assert ask("--game", game, "--moves", best, "--no-moves")["score"] == score


@lengthy
def test_teeko():
    file = build("teeko.sqlite", "teeko", "teeko+advanced", "--values", "minimax")
    assert all(one["endless"] for one in ask("--db", file, "--game", "teeko")["moves"])
    advanced = ask("--db", file, "--game", "teeko+advanced")
    assert (advanced["best"], advanced["score"], advanced["distance"]) == (["c3"], 1, 13)


@lengthy
def test_dots_on_three_by_three():
    assert ask("--db", build("dots.sqlite", "dots-3x3", "--values", "minimax"))["score"] == -3


@pytest.mark.parametrize("seed", [*range(12), *map(lengthy_case, range(12, 40))])
def test_the_keys_of_a_rules_file_against_a_naive_solver(seed):
    rules = morris.random_rules(seed)
    graph = morris.graph_of_rules(rules)
    known = graphs.values(graph)
    Path("mine.json").write_text(json.dumps(rules))
    answers = batch("".join(board.replace("/", " ") + "\n" for board in graph), "--game", "mine.json")
    for board, answer in zip(graph, answers, strict=True):
        assert [answer[name] for name in SIX] == pytest.approx(known[board], abs=1e-9), board
        assert {move["move"]: f"{move['next_board']}/{move['next_to_move']}"
                for move in answer["moves"]} == graph[board].get("moves", {})
    file = build("mine.sqlite", "mine.json")
    assert (
        ask("verify", "--db", file)["ok"]
        and ask("--db", file, "--game", "mine")["score"] == answers[0]["score"]
    )
    assert len(sql(file, "SELECT board FROM positions")) == len(graph)


@pytest.mark.parametrize("name, keys", [
    ("tapatan", dict(pieces=3, then="slide", links=[[corner, "b2"] for corner in ("a1", "c1", "a3", "c3")])),
    ("tictactoe+vanishing", dict(pieces=3, then="vanish"))])
def test_a_built_in_game_as_a_rules_file(name, keys):
    rules = json.dumps({"name": "mine", "width": 3, "height": 3, "k": 3, **keys})
    assert ask("--game", rules) == ask("--game", name) | {"game": "mine"}


@pytest.mark.parametrize(
    "keys, cause",
    [
        (dict(pieces=3), "go together"),
        (dict(then="slide"), "go together"),
        (dict(pieces=3, then="fly"), "slide, king"),
        (dict(pieces=5, then="jump"), "no free cell"),
        (dict(pieces=3, then="king", falls=True), "fall"),
        (dict(pieces=3, then="king", full="first"), "'full'"),
        (dict(full="x"), "draw, first or second"),
        (dict(links=[["a1", "b2"]]), "'links' needs"),
        (dict(pieces=3, then="slide", links=[["a1"]]), "pair"),
        (dict(start="1200"), "4 cells"),
        (dict(start=100000000), "text"),
        (dict(start="111000220"), "'start'"),
        (dict(start="100000000", blocked=["a1"]), "blocked"),
        (dict(first_lines=[["d4"]]), "off the"),
        (dict(start="111000000", pieces=2, then="jump"), "the most is 2"),
        (dict(start="300000000"), "no piece"),
    ],
)
def test_a_wrong_rules_file(keys, cause):
    assert cause in refusal("--game", json.dumps({"name": "mine", "width": 3, "height": 3, "k": 3, **keys}))


@pytest.mark.parametrize(
    "name, cause",
    [
        ("hex", "hex-WxH"),
        ("hex-11x11", "64 cells"),
        ("kalah-8x1", "7 houses"),
        ("kalah-6x22", "255 seeds"),
        ("dots-6x5", "64 lines"),
        ("nim", "nim-A-B"),
        ("nim-3-0", "nim-A-B"),
        ("nim-256", "of 255"),
        ("teeko-4x4", "form"),
        ("hexapawn-3x1", "height"),
        ("mancala", "'kalah'"),
        ("dots-and-boxes-2x2", "dots-WxH"),
        ("hex-3x3+misere", "none"),
        ("mnk-5x5-5+vanishing", "4 pieces"),
        ("teeko", "plybase-build teeko"),
        ("hex-8x8", "too large"),
    ],
)
def test_a_game_that_cannot_be_had(name, cause):
    assert cause in refusal("--game", name)


@pytest.mark.parametrize(
    "game, words, board, side",
    [
        ("hex-3x3", ["x../.o./..."], "100020000", 1),
        ("hex-3x3", ["[[1, 0, 0], [0, 0, 0], [0, 0, 0]]"], "100000000", 2),
        ("hex-3x3", ["a1b2"], "100020000", 1),
        ("hex-3x3", ["--moves", "1. A1 2. B2"], "100020000", 1),
        ("hex-3x3", ["--moves", "0 4", "--count-from", "0"], "100020000", 1),
        ("kalah-2x2", ["0 3 1 2 2 0", "1"], "0,3,1,2,2,0", 1),
        ("kalah-2x2", ["(2, 0, 1, 3, 2, 0) north"], "2,0,1,3,2,0", 2),
        ("kalah-2x2", ["--moves", "21"], "3,0,1,0,3,1", 1),
        ("kalah-2x2", ["--moves", "1 0", "--count-from", "0"], "3,0,1,0,3,1", 1),
        ("kalah-2x2", ["--moves", "2 4", "--dialect", "openspiel"], "3,0,1,0,3,1", 1),
        ("dots-2x1", ["--moves", "B1-a1, a1a2"], "1000/100/00", 1),
        ("dots-2x1", ["1010/110/20", "B"], "1010/110/20", 2),
        ("hexapawn", ["--moves", "a1a2 b3xa2!"], "011200202", 1),
        ("hexapawn", [".bb/b../www", "w"], "011100222", 2),
        ("nim-3-4", ["--moves", "2:3 1-1"], "2,1", 1),
        ("nim-3-4", ["2,1"], "2,1", 1),
        ("nim-3-4", ["[0, 4]", "2"], "0,4", 2),
        ("tictactoe+vanishing", ["--moves", "a1 b1 c1 a2 b2 c2 b3"], "021436050", 2),
        ("tapatan", ["120120210", "--to-move", "2"], "120120210", 2),
    ],
)
def test_the_forms_of_a_position(game, words, board, side):
    answer = ask("--game", game, *words)
    assert (answer["board"], answer["to_move"]) == (board, side)


@pytest.mark.parametrize(
    "game, words, cause",
    [
        ("hex-3x3", ["11000000"], "8 numbers where hex-3x3 needs 9"),
        ("hex-3x3", ["1000000002"], "10 numbers"),
        ("hex-3x3", ["110000000"], "take turns"),
        ("hex-3x3", ["100000000", "1"], "player 2's turn"),
        ("hex-3x3", ["120120102"], "after a win"),
        ("hex-3x3", ["10z000000"], "'z' is not a cell"),
        ("hex-3x3", ["300000000"], "a1 has 3"),
        ("hex-3x3", ["--moves", "b2 b2"], "move 2: 'b2' is not legal"),
        ("kalah-2x2", ["2,2,0,2,2,1", "1"], "9 seeds"),
        ("kalah-2x2", ["0,3,1,2,2,0"], "who is to move"),
        ("kalah-2x2", ["2,2,0,2,-2,4", "1"], "not a count"),
        ("kalah-2x2", ["--moves", "1 1"], "the legal moves are '2'"),
        ("dots-2x1", ["1010/110/00"], "closed but nobody's"),
        ("dots-2x1", ["1000/000/10"], "taken but not closed"),
        ("dots-2x1", ["1000/000/00", "1"], "player 2's turn"),
        ("dots-2x1", ["2000/000/00"], "a1-b1 is 2"),
        ("hexapawn", ["111100222", "1"], "4 pawns"),
        ("hexapawn", ["200000001", "1"], "after a win"),
        ("hexapawn", ["--moves", "a1-b2"], "not legal"),
        ("nim-3-4", ["4,3"], "heap 1 has 4 objects"),
        ("nim-3-4", ["--moves", "1:4"], "not legal"),
        ("tapatan", ["120120210"], "who is to move"),
        ("tapatan", ["111122200", "1"], "4 pieces"),
        ("tapatan", ["--moves", "a1-b2"], "not legal"),
        ("tapatan", ["111000222", "1"], "both players"),
        ("tictactoe+vanishing", ["121000000"], "age"),
        ("tapatan", ["120120210", "3"], "not a side"),
        ("tapatan", ["x...o....", "--first", "x"], "the side o begins"),
        ("nim-3-4", ["(1): 3 2"], "--dialect openspiel"),
    ],
)
def test_an_impossible_or_mistyped_position(game, words, cause):
    assert cause in refusal("--game", game, *words)


def test_a_position_that_no_game_reaches_is_solved_too():
    # South has moved twice running without a seed in a store.
    words = "--game", "kalah-3x2", "0,0,6,0,2,2,2,0", "1"
    assert ask("--db", build("kalah.sqlite", "kalah-3x2"), *words) == ask(*words)


def nodes_of(node):
    return 1 + sum(map(nodes_of, node.get("children") or []))


@pytest.mark.parametrize("game", FAMILIES)
def test_every_tool(game):
    def on(*words, **options):
        return ask(*words, "--game", game, **options)

    start = on()
    line = " ".join(start["best_line"])
    assert on("search")["best"] and set(on("search")["best"]) == set(start["best"])
    assert on("match", "--first", "quickest", "--second", "quickest", "--games", "3")["first_wins"] == 3 * (
        start["score"] > 0
    )
    assert {move["score"] * (3 - 2 * move["to_move"]) for move in on("review", "--moves", line)["moves"]} == {
        start["score"]
    }
    assert (
        on("grade", "--player", "perfect")["blunder_rate"]
        == 0
        < on("grade", "--player", "depth:1")["blunder_rate"]
    )
    random = on("grade", "--player", "random")
    assert random["first"]["vs_random"]["win"] == pytest.approx(start["random_win"], abs=1e-9)
    estimate = on("--playouts", "20000")["random_estimate"]
    assert abs(estimate["score"] - start["random_score"]) <= 5 * estimate["score_error"]
    for move in on("--playouts", "5000")["moves"]:
        estimate = move["random_estimate"]
        assert abs(estimate["score"] - move["random_score"]) <= 5 * estimate["score_error"] + 1e-9
    assert on("tree", "--count", "--depth", "3")["nodes"] == nodes_of(on("tree", "--depth", "3")["root"])
    for by in "position", "stage", "play":
        drawn = plybase("sample", "20", "--game", game, "--sample-by", by)
        assert [one["score"] for one in batch(drawn, "--game", game)] == [
            json.loads(one)["score"] for one in drawn.splitlines()
        ]
    table = plybase("export", "--game", game, "--table", "moves", "--canonical", "--json")
    best = [row for row in map(json.loads, table.splitlines()) if row["is_best"]]
    policy = "".join(
        json.dumps({key: row[key] for key in ("board", "to_move", "move")}) + "\n" for row in best
    )
    assert on("grade", "--policy", "-", stdin=policy)["blunder_rate"] == 0
    assert len(batch(plybase("export", "--game", game), "--game", game)) >= random["positions"]
    played = plybase("play", "--game", game, stdin=f"help\nhint\n{start['best'][0]}\nquit\n")
    assert re.search(rf"Transcript: {start['best'][0]}\b", played)
    for words in (
        [],
        ["-s"],
        ["tree", "--depth", "2"],
        ["grade", "--player", "random"],
        ["review", "--moves", line],
    ):
        plybase(*words, "--game", game, "-o", "picture.svg")
        assert len(list(ElementTree.parse("picture.svg").iter())) > 10


def test_the_diagrams():
    assert ask("--game", "hex-3x2", "--moves", "b1 a2")["text"] == "  a b c\n1 . x .\n 2 o . ."
    assert ask("--game", "dots-2x1", "--moves", "a1-b1 a1-a2 a2-b2 b1-b2")["text"].splitlines() == [
        "  a   b   c", "1 +---+   +", "  | B |", "2 +---+   +"]
    assert ask("--game", "kalah-2x2", "--moves", "2")["text"].splitlines() == [
        "    2   1", "    2   3", "0           1", "    2   0", "    1   2"]
    assert plybase("--game", "nim-1-2", "--backup", "minimax") == "1 o\n2 o o\n\n1 -1\n2 -1 +1\n"


def test_a_search_of_a_large_game_needs_a_bound():
    assert "--depth" in refusal("search", "--game", "kalah")
    assert ask("search", "--game", "kalah", "--depth", "2")["best"] == ["3"]
    assert ask("search", "--game", "breakthrough-8x8", "--time", "1")["depth"] > 1

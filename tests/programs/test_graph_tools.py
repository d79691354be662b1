"""Every tool on a game that is stored as a graph."""

import csv
import io
import json
import os
import sys
from collections import Counter
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path
from urllib.parse import urlencode
from xml.etree import ElementTree

import pytest

import graphs
import reference
from graphs import DARE, built, dare, graph_of, random_graph
from programs import BUILD, ask, batch, build, plybase, refusal, run, sql, without_sanitizers
from servers import serving


@pytest.fixture(scope="module")
def twin(tmp_path_factory):
    """Tic-tac-toe as a graph, whose figures are known."""
    text = graphs.text_of("twin", graphs.of_reference(reference.game("tictactoe")))
    return "--db", build(tmp_path_factory.mktemp("twin") / "twin.sqlite", "-", stdin=text)


def test_the_known_figures_of_tictactoe(twin):
    assert ask("info", *twin)["games"][0].items() >= dict(classes=5478, moves=16_167).items()
    assert ask("tree", "--count", *twin).items() >= dict(nodes=549_946, games=255_168).items()
    assert ask("search", "--algorithm", "alphabeta", "--depth", 9, *twin).items() >= dict(
        nodes=18_297, value=0, exact=True).items()
    assert ask("search", "--algorithm", "alphabeta", *twin).items() >= dict(nodes=18_297, depth=9).items()
    assert ask("122100000/1", *twin)["best_line"] == ["a3"]
    assert plybase("-s", *twin).split()[1:7] == ["a1", "+0.34", "b1", "+0.20", "c1", "+0.34"]
    assert ask("review", "--moves", "b2 b1 a1 c3 c1 a3", *twin).items() >= dict(
        result=0, gave_away=dict(first=1, second=1)).items()
    grade = ask("grade", "--player", "greedy", *twin)
    assert [grade["critical_positions"], grade["blunder_rate"], grade["first"]["vs_random"]["win"],
            grade["second"]["vs_random"]["loss"], grade["second"]["vs_best_response"]] == pytest.approx(
        [3191, 0.047007, 0.989583, 0.036861, -1], abs=1e-6)


@pytest.mark.parametrize("player", ["perfect", "quickest", "random", "slips:0.2", "greedy"])
def test_a_grade_is_that_of_the_built_in_game(twin, player):
    ours, theirs = (ask("grade", "--player", player, "--opponent", "greedy", *words) for words in (twin, []))
    assert ours["by_pieces"] == list(map(pytest.approx, theirs["by_pieces"]))
    for seat in "first", "second":
        for name in "vs_random", "vs_opponent", "vs_best_response", "refutation":
            assert ours[seat][name] == pytest.approx(theirs[seat][name])


def looked_ahead(graph, board, depth):
    """The first player's value, with 0 where the depth ends."""
    if not graphs.children(graph, board) or depth == 0:
        return graph[board].get("result", 0)
    return (max if graphs.side(graph, board) == 1 else min)(
        looked_ahead(graph, child, depth - 1) for child in graphs.children(graph, board))


@pytest.mark.parametrize("seed", range(300, 312))
def test_searches_trees_and_games_among_cycles_and_extra_turns(seed):
    graph = random_graph(seed, 9)
    built(graph)
    start, known = next(iter(graph)), graphs.values(graph)
    view = graphs.view(graph, start)
    for algorithm in "minimax", "alphabeta", "tuned":
        found = ask("search", "--depth", 5, "--algorithm", algorithm)
        assert found["value"] == view * looked_ahead(graph, start, 5)
        assert all(move["value"] == view * looked_ahead(graph, graph[start]["moves"][move["move"]], 4)
                   for move in found["moves"] if move["bound"] is None)
    assert {move["move"]: move["value"] for move in ask("search")["moves"]} == {
        name: graphs.move_values(graph, known, start, name)[0] for name in graph[start]["moves"]}
    assert ask("tree", "--depth", 4, "--trace")["value"] == view * looked_ahead(graph, start, 4)
    for words, place in ([], 0), (["--backup", "random"], 5), (["--backup", "random", "--depth", 2], 5):
        nodes = [ask("tree", *words)["root"]]
        for node in nodes:
            assert node["value"] == pytest.approx(
                known[node["board"]][place] * view * graphs.view(graph, node["board"])
            )
            nodes += node["children"]
    game = ask("match", "--first", "quickest", "--second", "quickest")["transcripts"][0]
    assert (game["score"], game["first_mistake"]) == (known[start][0] * view, None)
    for game in ask("match", "--first", "playouts:3", "--second", "depth:2", "--games", 2)["transcripts"]:
        review = ask("review", "--moves", game["transcript"])
        assert game["endless"] == (review["status"] == "playing")
        assert game["score"] == (0 if game["endless"] else review["result"])
        assert all([move["score"], move["move_score"]] == [
            known[move["board"]][0], graphs.move_values(graph, known, move["board"], move["move"])[0]]
            for move in review["moves"])


def test_a_game_that_goes_round_is_a_draw_by_the_limit():
    build("plybase.sqlite", DARE)
    game = ask("match", "--first", "perfect", "--second", "perfect")["transcripts"][0]
    assert (game["score"], game["endless"], game["resigned"], len(game["transcript"].split())) == (
        0,
        True,
        False,
        201,
    )
    assert "200 times, so the game is a draw" in plybase("play", stdin="safe\n" * 200)
    assert ask("grade", "--player", "perfect", "--opponent", "perfect", "--sample", 9, "--sample-by", "play")[
        "first"]["vs_opponent"]["draw"] == 1
    for words in ["search", "--algorithm", "minimax"], ["tree", "--count"]:
        assert "round in circles" in refusal(*words)


def test_a_long_game_without_cycles_is_played_to_its_end():
    built(graph_of(*({"board": str(at), "to_move": 1, "moves": {"on": str(at + 1)}} for at in range(1500)),
                   {"board": "1500", "result": 7}))
    assert ask("match", "--first", "random", "--second", "random")["transcripts"][0]["score"] == 7
    assert ask("tree", "--count")["nodes"] == 1501 and ask("search")["value"] == 7
    assert not ask("search", "--algorithm", "minimax")["exact"]
    assert "too deep" in refusal("tree")
    assert json.loads(plybase("sample", 1, "--pieces", 1200, "--distance", "100-400"))["board"] == "1200"


def test_play_with_an_extra_turn():
    build("plybase.sqlite", DARE)
    text = plybase("play", stdin="bold\nundo\nhint\nBold\nbold\ntake\n")
    assert "Took back bold" in text and "Best: safe" in text and "'Bold' is not legal" in text
    assert "Player 2 plays b" in text and "Player 2 has won by 1" in text
    assert "Player 1 has won by 2" in plybase("play", "--side", 2, stdin="quit\n")


@pytest.mark.parametrize(
    "words, boards",
    [
        ([], "start loop again choice"),
        (["--sample-by", "stage"], "start loop again choice"),
        (["--pieces", "1"], "loop again"),
        (["--result", "win"], "choice"),
        (["--distance", "0-9"], "again choice"),
    ],
)
def test_samples(words, boards):
    build("plybase.sqlite", DARE)
    drawn = list(map(json.loads, plybase("sample", 400, *words).splitlines()))
    counts = Counter(one["board"] for one in drawn)
    assert set(counts) == set(boards.split())
    assert "stage" in words or min(counts.values()) > 0.7 * 400 / len(counts)
    assert [
        one["board"] for one in batch("\n".join(json.dumps({"moves": one["transcript"]}) for one in drawn))
    ] == [one["board"] for one in drawn]


@pytest.mark.parametrize(
    "text",
    [
        "loop",
        " loop \r\n",
        "loop 2",
        "# a remark\n\nloop",
        '{"board": "loop", "to_move": 2}',
        '[{"board": "loop"}]',
        '{"moves": ["safe"]}',
        '{"board": "loop", "moves": "safe"}',
        '{"board": "start", "moves": "safe,back, safe"}',
        "board\nloop",
        "My positions\nid;board;to_move\n7;loop;2",
        "moves\nsafe",
        '{"game": "dare", "board": "loop"}',
    ],
)
def test_the_forms_of_a_position(text):
    build("plybase.sqlite", DARE, "tictactoe")
    assert [one["board"] for one in batch(text, "--game", "dare")] == ["loop"]


@pytest.mark.parametrize("words, cause", [
    (["Loop"], "dare has no position 'Loop'"), (["loop", "1"], "player 2 is to move"),
    (["--moves", "safe safe"], "move 2: 'safe' is not legal; the legal moves are 'back', 'quit'"),
    (["won", "--moves", "safe"], "after the end"), ([""], "has no position")])
def test_a_wrong_position(words, cause):
    build("plybase.sqlite", DARE)
    assert cause in refusal("--game", "dare", *words)


def test_what_needs_cells_says_so():
    build("plybase.sqlite", DARE)
    for words in (
        ["gtp", "--game", "dare"],
        ["export", "--notation", "letters"],
        ["grade", "--player", "gtp:true"],
    ):
        assert "is for the m,n,k games" in refusal(*words)
    assert "did you mean 'dare'" in refusal("--game", "daer")
    assert "plybase-build" in refusal("--game", DARE)


@pytest.mark.parametrize(
    "policy",
    [
        "board,move\nstart,bold\nloop,back\nagain,take\nchoice,b",
        '{"start": "bold", "loop": "**back**", "choice": "b"}',
        "state,action,q\nstart,bold,1\nstart,safe,0\nloop,back,1\nchoice,b,2\nchoice,a,-1",
        '{"start": {"bold": 1, "safe": 0.5}, "loop": {"back": 1}, "choice": {"a": 0, "b": 1}}',
        """{"('start', 'bold')": 1, "('loop', 'back')": 1, "('choice', 'b')": 1}""",
        '{"board": "start", "move": "bold"}\n{"board": "loop", "move": "back"}\n'
        '{"board": "choice", "move": "b"}',
    ],
)
def test_policy_files(policy):
    build("plybase.sqlite", DARE)
    grade = ask("grade", "--policy", "-", stdin=policy)
    assert (grade["blunder_rate"], grade["first"]["refutation"]) == (
        pytest.approx(1 / 3),
        ["bold", "take", "b"],
    )


def test_given_positions_and_a_file_of_games():
    build("plybase.sqlite", DARE)
    assert ask("grade", "--player", "random", "--positions", "-", stdin="choice\nwon\n")["mean_regret"] == 1.5
    Path("games.txt").write_text('bold take a\n{"board": "loop", "moves": ["quit"]}\n')
    assert [
        json.loads(line)["gave_away"] for line in plybase("review", "games.txt", "--json").splitlines()
    ] == [dict(first=1, second=3), dict(first=0, second=2)]


ODD_TEXTS = [
    '=HYPERLINK("x")',
    "-1,0",
    "a b",
    "two\nlines",
    "",
    " padded ",
    "<b>&amp;</b>",
    'it\'s \\N "so"',
    "\x1b[31m",
    "'); DROP TABLE moves; --",
    "$(touch owned)",
    "010200000",
    "# x",
    "{}",
    "é→😀",
    "x.json",
    "pass",
]


@pytest.fixture
def odd():
    """Each board leads to the next by a move of that text, and to a loss by another."""
    graph = graph_of(*({"board": board, "to_move": 1, "moves": {later or "none": later, "lose": "lost"}}
                       for board, later in zip(["start", *ODD_TEXTS], [*ODD_TEXTS, "won"])),
                     {"board": "won", "result": 1}, {"board": "lost", "result": -1})
    built(graph)
    return graph


def test_any_text_names_a_position_or_a_move(odd):
    for board in ODD_TEXTS:
        assert json.loads(plybase("show", "--json", "--", board))["board"] == board
    assert [one["board"] for one in batch("\n".join(json.dumps({"board": board}) for board in odd))] == list(
        odd
    )
    line = ask()["best_line"]
    transcript = ask("match", "--first", "perfect", "--second", "random")["transcripts"][0]["transcript"]
    assert ask("--moves", json.dumps(line))["board"] == ask("--moves", transcript)["board"] == "won"
    assert batch(json.dumps({"moves": line}))[0]["board"] == "won"
    assert {row["board"] for row in sql("plybase.sqlite", "SELECT board FROM positions")} == set(odd)


def test_text_stays_text_in_what_is_written(odd):
    table = plybase("export", "--table", "moves")
    rows = list(csv.DictReader(io.StringIO(table)))
    assert not any(
        row[name].startswith(("=", "-")) for row in rows for name in ("board", "move", "next_board")
    )
    assert {one["board"] for one in batch(plybase("export"))} == set(odd)
    best = io.StringIO()
    csv.writer(best).writerows(
        [["board", "move"], *([row["board"], row["move"]] for row in rows if row["is_best"] == "1")]
    )
    assert ask("grade", "--policy", "-", stdin=best.getvalue()).items() >= dict(
        blunder_rate=0, policy=dict(listed=len(ODD_TEXTS) + 1, symmetric=0, missing=0)).items()
    commands = [
        [],
        ["tree"],
        ["info"],
        ["grade", "--player", "random"],
        ["review", "--moves", json.dumps(ask()["best_line"])],
        ["match", "--first", "perfect", "--second", "perfect"],
        ["show", "\x1b[31m"],
        ["search", 'it\'s \\N "so"'],
    ]
    assert not any("\x1b" in plybase(*words) for words in commands)
    drawn = run("dot", "-Tsvg", stdin=plybase("tree", "--format", "dot")).stdout
    assert {"<b>&amp;</b>", "it's \\N \"so\""} <= {node.text for node in ElementTree.fromstring(drawn).iter()}
    for words in ["-s"], *commands[1:2], *commands[3:5]:
        plybase(*words, "-o", "picture.svg")
        assert not any(node.tag.endswith("}b") for node in ElementTree.parse("picture.svg").iter())


ENGINE = """
import json, sys
graph = {line["board"]: line for line in map(json.loads, open("g.jsonl").readlines()[1:])}
for line in sys.stdin:
    board = line[:-3]
    good, bad = graph[json.loads(board) if board.startswith('"') else board]["moves"]
    print(eval(sys.argv[1]), flush=True)
"""


@pytest.mark.parametrize(
    "reply, rate",
    [
        ("json.dumps(good)", 0),
        ("f'{json.dumps(good)} 0.75 lose 0.25 value 1'", 0.25),
        ("f'lose:0.5 {json.dumps(good)}:0.5'", 0.5),
        ("bad", 1),
    ],
)
def test_an_engine(odd, reply, rate):
    Path("engine.py").write_text(ENGINE)
    assert ask("grade", "--engine", f'{sys.executable} engine.py "{reply}"')["blunder_rate"] == rate
    assert not os.path.exists("owned")


@without_sanitizers
def test_the_extension():
    file = build("plybase.sqlite", DARE, "tictactoe")
    load = f".load {BUILD}/lib/plybase_sqlite"
    for game, board in ("dare", "start"), ("dare", "choice"), ("tictactoe", "010200000"):
        for function, view in ("plybase_position", "positions"), ("plybase_moves", "moves"):
            assert sql(file, load, f"SELECT * FROM {function}('{game}', '{board}') ORDER BY 4") == sql(
                file, f"SELECT * FROM {view} WHERE game = '{game}' AND board = '{board}' ORDER BY 4")
    assert sql(
        file, load, "SELECT score FROM plybase_playouts('dare', 'choice', 2, 10) WHERE move = 'a'"
    ) == [{"score": -2}]


def test_the_server_from_many_threads_while_the_file_grows():
    file, known = build("plybase.sqlite", DARE), graphs.values(dare())
    with serving("--db", file) as server:
        def look_up(number):
            if number == 20:
                built(random_graph(1, 50), "later")
            board = list(known)[number % 6]
            found = [
                server.json(
                    "/api/position?" + urlencode({"game": "dare", "board": board, "playouts": 20_000})
                )
            ]
            found += map(
                json.loads, server.request("/api/batch?game=dare", f"{board}\n" * 300)[1].splitlines()
            )
            return {(one["board"], one["score"]) for one in found} == {(board, known[board][0])}
        with ThreadPoolExecutor(6) as pool:
            assert all(pool.map(look_up, range(42)))
        assert [game["game"] for game in server.json("/api/games")["games"]] == ["dare", "later"]

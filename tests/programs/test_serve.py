"""The HTTP API. test_http.py has the protocol."""

import json
import os
import select
import shutil
import sqlite3
import time
from pathlib import Path
from urllib.parse import urlencode

import pytest

import reference
from programs import ROOT, ask, batch, build, refusal, without_sanitizers
from servers import SLOW, serving


@pytest.fixture
def server():
    with serving() as running:
        yield running


def test_a_position_is_the_object_of_show(server):
    for query, words in [("", []), ("board=010200000", ["010200000"]),
                         ("game=othello&board=2220111002110200&to_move=2", ["2220111002110200", "2"]),
                         ("game=connect4&moves=4+4+5+5", ["--game", "connect4", "--moves", "4455"]),
                         ("game=tictactoe+misere&values=score&no_moves=1",
                          ["--game", "tictactoe+misere", "--values", "score", "--no-moves"])]:
        assert server.json(f"/api/position?{query}") == ask(*words)
    assert "x was taken" in server.json("/api/position?board=.x.o.....")["notes"][0]


def test_games(server):
    games = {game["game"]: game for game in server.json("/api/games")["games"]}
    assert list(games) == ["tictactoe", "othello-4x4", "connect4-7x6", "kalah-6x4+empty-capture", "kalah-6x4",
                           "mnk-5x5-4", "mnk-6x6-4", "mnk-6x6-5", "othello-6x6"]
    assert games["othello-4x4"]["start_board"] == "0000021001200000" and games["connect4-7x6"]["book"] == 8
    assert server.json("/api/games?game=connect3")["games"][0]["game"] == "connect3-7x6"


def test_the_families_have_sizes_and_an_opening(server):
    families = server.json("/api/games")["families"]
    assert families == ask("games")["families"]
    for family in families[:-1]:
        assert family["example"] in family["sizes"]
        for name in family["sizes"]:
            assert server.json(f"/api/read?{urlencode({'game': name})}")["game"] == name
        opened = server.json("/api/read?" + urlencode(dict(game=family["example"], moves=family["opening"])))
        assert len(opened["steps"]) == len(family["opening"].split())


def test_only_a_built_in_player_chooses(server):
    assert server.json("/api/choose?board=110220000")["move"] == "c1"
    assert len({server.json(f"/api/choose?player=random&seed={seed}")["move"] for seed in range(20)}) > 1
    Path("policy.json").write_text('{"000000000": 0}')
    for player in f"policy:{Path('policy.json').resolve()}", f"engine:touch {Path('ran').resolve()}":
        server.json(f"/api/choose?{urlencode({'player': player})}", status=400)
    assert not Path("ran").exists()


def test_the_best_line_can_be_left_out(server):
    assert server.json("/api/position?no_line=1") == server.json("/api/position") | {"best_line": None}


def test_batch(server):
    lines = "board,to_move\n010200000,1\nnonsense,1\n"
    status, text = server.request("/api/batch", lines)
    assert status == 200 and [json.loads(line) for line in text.splitlines()][0] == batch(lines, status=2)[0]
    assert "error" in json.loads(text.splitlines()[1])
    answers = server.json("/api/batch", '[{"board": "010200000"}, {"moves": "b2"}]')
    assert [answer["score"] for answer in answers] == [1, 0]
    assert "10,000" in server.json("/api/batch", "000000000\n" * 10_001, status=413)["error"]


@pytest.mark.parametrize("path, status, cause", [
    ("/api/position?board=111111111", 400, "impossible"), ("/api/position?game=%FF", 400, "UTF-8"),
    ("/api/position?bord=1", 400, "did you mean board?"), ("/api/position?game=%4", 400, "%"),
    ("/api/position?game=a&game=b", 400, "twice"), ("/api/position?time=-1", 400, "time needs a number"),
    ("/api/position?game=othello-8x8", 422, "too many"), ("/api/batch", 405, "POST"),
    ("/../plybase.sqlite", 404, "nothing"), ("/plybase.sqlite", 404, "nothing"),
    ("/%2e%2e/", 404, "nothing")])
def test_errors(server, path, status, cause):
    assert cause in server.json(path, status=status)["error"]


def test_the_page_is_the_explorers_own_files(server):
    page = ROOT / "web/explorer/page"
    assert server.request("/") == (200, (page / "index.html").read_text())
    assert server.request("/main.js") == (200, (page / "main.js").read_text())
    assert server.request("/", method="HEAD") == (200, "")


def test_other_sites_are_refused(server):
    assert server.request("/api/games", Host=f"localhost:{server.port}")[0] == 200
    for headers in ({"Host": "example.invalid"}, {"Origin": "http://example.invalid"},
                    {"Sec_Fetch_Site": "cross-site"}):
        server.json("/api/games", status=403, **headers)


def test_requests_are_bounded_and_may_share_a_connection(server):
    assert "1 MiB" in server.json("/api/batch", "0" * (2 << 20), status=413)["error"]
    server.json("/api/position?moves=" + "a" * 40_000, status=431)
    assert server.raw(b"\x00\x01 nonsense\r\n\r\n").startswith(b"HTTP/1.1 400")
    replies = server.raw(b"GET /api/games HTTP/1.1\r\nHost: localhost\r\n\r\n"
                         b"POST /api/batch HTTP/1.1\r\nHost: localhost\r\nConnection: close\r\n"
                         b"Expect: 100-continue\r\nTransfer-Encoding: chunked\r\n\r\n2\r\nb2\r\n0\r\n\r\n")
    assert replies.count(b"HTTP/1.1 200") == 2 and b'"board":"000010000"' in replies


@without_sanitizers
def test_slow_solves_block_no_stored_lookup_and_end_with_their_clients():
    with serving("--solves", 1, "--threads", 1, "--time", 600) as server:
        slow = [server.send(SLOW) for _ in range(20)]
        while not (refused := [c for c in slow if select.select([c.sock], [], [], 0.01)[0]]):
            continue
        assert refused[0].getresponse().status == 503
        assert server.json("/api/position?board=010200000")["score"] == 1
        start = server.json("/api/position?game=connect4")
        assert (start["best"], len(start["best_line"])) == (["d6"], 41)
        status, text = server.request("/api/batch", 'game,moves\ntictactoe,b2\nconnect4-8x6,4545\n')
        answered, busy = map(json.loads, text.splitlines())
        assert (status, answered["score"]) == (200, 0) and "busy" in busy["error"]
        for connection in slow:
            connection.close()
        while server.connections() > 0:
            time.sleep(0.01)
        assert server.json("/api/position?game=connect4&moves=1234567")["distance"] == 33
        assert "0.2 s" in server.json(SLOW + "&time=0.2", status=422)["error"]


@pytest.mark.parametrize("name", ["games.sqlite", "games.sqlite.zst"])
def test_a_packed_file(name):
    with serving("--db", build(name, "connect4-4x4", "--layout", "packed")) as server:
        assert server.json("/api/position?moves=22") == ask("--db", name, "--moves", "22")
        assert "in use" in refusal("serve", "--port", server.port, status=1)


def test_a_game_that_is_added_meanwhile_is_served():
    with serving("--db", build("games.sqlite", "tictactoe")) as server:
        assert len(server.json("/api/games")["games"]) == 1
        build("games.sqlite", "othello-3x3")
        assert len(server.json("/api/games")["games"]) == 2


def served_games(server):
    """As each of the server's readers sees them."""
    requests = [server.send("/api/games") for _ in range(12)]
    return {tuple(game["game"] for game in json.load(request.getresponse())["games"]) for request in requests}


@pytest.mark.parametrize("name", ["games.sqlite", "games.sqlite.zst"])
def test_each_answer_is_from_the_file_that_has_the_name(name):
    suffix = "".join(Path(name).suffixes)
    with serving("--db", build(name, "tictactoe")) as server:
        assert served_games(server) == {("tictactoe",)}
        build(name, "othello-3x3")
        assert served_games(server) == {("tictactoe", "othello-3x3")}
        os.replace(build("moved" + suffix, "othello-4x3"), name)
        assert served_games(server) == {("othello-4x3",)}
        shutil.copyfile(build("copied" + suffix, "othello-3x4"), name)
        assert served_games(server) == {("othello-3x4",)}
        os.remove(name)
        for path in "/api/games", "/api/position":
            assert name in server.json(path, status=500)["error"]
        build(name, "tictactoe")
        assert served_games(server) == {("tictactoe",)}


def test_a_locked_file_is_a_passing_fault(copy_of_default):
    with serving("--db", copy_of_default, "--time", 0.3) as server:
        writer = sqlite3.connect(copy_of_default, isolation_level=None)
        writer.execute("BEGIN EXCLUSIVE")
        assert "locked" in server.json("/api/position", status=503)["error"]
        writer.close()
        assert server.json("/api/games")["games"]


def test_a_request_can_undo_each_of_the_servers_defaults():
    with serving("--dialect", "openspiel", "--no-moves", "--values", "score") as server:
        query = "game=othello&board=2220111002110200&to_move=1&dialect=plybase&no_moves=0&values=auto"
        assert server.json(f"/api/position?{query}") == ask("2220111002110200", "1")


def test_a_text_is_read_and_not_solved():
    with serving() as server:
        found = server.json("/api/read?board=f5d6")
        assert (found["game"], found["width"], found["to_move"]) == ("othello-8x8", 8, 1) and found["notes"]
        assert [step["move"] for step in found["steps"]] == ["f5", "d6"]
        assert found["steps"][0]["board"] == found["start_board"] != found["board"]
        assert "move 2" in server.json("/api/read?game=tictactoe&moves=b2+b2", status=400)["error"]


def test_a_file_that_was_replaced_is_let_go():
    with serving("--db", build("games.sqlite", "tictactoe")) as server:
        os.replace(build("next.sqlite", "othello-3x3"), "games.sqlite")
        assert server.json("/api/position")["game"] == "othello-3x3"
        assert not [link for link in Path(f"/proc/{server.process.pid}/fd").iterdir()
                    if "games.sqlite (deleted)" in str(link.resolve())]


def test_a_request_may_name_more_time_than_it_gets_but_nothing_of_the_process():
    with serving("--time", 0.2) as server:
        assert server.json(SLOW + "&time=1e9", status=422)["error"].endswith("within 0.2 s")
        assert server.json("/api/games?values=score&dialect=plybase")["games"]
        for name in "memory", "threads", "db", "file", "output":
            assert "unknown option" in server.json(f"/api/batch?{name}=1", "b2", status=400)["error"]


@without_sanitizers
def test_stalled_batches_hold_few_answers():
    lines = "".join(f"{board} {side}\n" for board, side in reference.game("othello-4x4").positions()[:10_000])
    with serving("--db", build("packed.sqlite", "othello", "--layout", "packed")) as server:
        def stall(clients):
            return [server.send("/api/batch", lines).getresponse() for _ in range(clients)]
        before = server.peak_memory()
        first = stall(4)
        four = server.peak_memory()
        later = stall(8)
        assert server.peak_memory() - four < four - before
        assert first[-1].read() == later[-1].read()

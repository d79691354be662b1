"""The server's side of HTTP/1.1, alone and behind a proxy."""

import contextlib
import json
import shutil
import socket
import subprocess
import time
from pathlib import Path

import pytest

from programs import refusal
from servers import Server, serving

NGINX = shutil.which("nginx") or shutil.which("nginx", path="/usr/sbin")
SMUGGLED = "GET /api/games HTTP/1.1\r\nHost: localhost\r\n\r\n"
POST = "POST /api/batch HTTP/1.1\r\nHost: localhost\r\n"


@pytest.fixture(scope="module")
def server():
    with serving() as running:
        yield running


def connect(server):
    return socket.create_connection(("127.0.0.1", server.port), timeout=60)


@pytest.mark.parametrize("request_text, status", [
    (POST + "Transfer-Encoding: gzip\r\n\r\n" + SMUGGLED, 400),
    (POST + "Transfer-Encoding: gzip, chunked\r\n\r\n0\r\n\r\n" + SMUGGLED, 501),
    (POST + "Transfer-Encoding: chunked\r\nContent-Length: 5\r\n\r\n0\r\n\r\n" + SMUGGLED, 400),
    (POST + "Content-Length: 0\r\nContent-Length: 9\r\n\r\n" + SMUGGLED, 400),
    (POST + "Content-Encoding: gzip\r\nContent-Length: 2\r\n\r\nb2" + SMUGGLED, 415),
    ("GET /api/games HTTP/1.1\r\n\r\n", 400),
    ("GET /api/games HTTP/1.1\r\nHost: localhost\r\nHost: localhost\r\n\r\n", 400),
    ("GET /api/games HTTP/1.1\r\nHost: local host\r\n\r\n", 400),
    ("GET /api/games HTTP/1.0\r\n\r\n", 200),
    ("\r\nGET /api/games HTTP/1.1\r\nHost: LOCALHOST\r\nConnection: close\r\n\r\n", 200),
    ("GET http://localhost/api/games HTTP/1.1\r\nHost: example.invalid\r\nConnection: close\r\n\r\n", 200),
    ("GET http://example.invalid/api/games HTTP/1.1\r\nHost: localhost\r\nConnection: close\r\n\r\n", 403)])
def test_a_request_gets_one_response_as_the_standard_says(server, request_text, status):
    reply = server.raw(request_text.encode())
    assert reply.startswith(b"HTTP/1.1 %d" % status) and reply.count(b"\r\nDate: ") == 1
    assert b"\r\nDate: " in reply


@pytest.mark.parametrize("size", [50_000, 65_534, 70_000, 200_000])
@pytest.mark.parametrize("end", ["0\r\nX: {}\r\n\r\n", "0\r\n{}: x\r\n\r\n", "0;{}\r\n\r\n"])
def test_a_long_trailer_ends_only_its_own_request(server, size, end):
    request = POST + "Transfer-Encoding: chunked\r\n\r\n2\r\nb2\r\n" + end.format("a" * size)
    assert server.raw(request.encode()).startswith(b"HTTP/1.1 431")
    assert server.json("/api/position")["score"] == 0


def test_a_switch(server):
    for value in "False", "no", "0", "off":
        assert len(server.json(f"/api/position?no_moves={value}")["moves"]) == 9
    for value in "True", "yes", "1", "":
        assert server.json(f"/api/position?no_moves={value}")["moves"] is None
    assert server.json("/api/position?no_moves=banana", status=400)["error"] == (
        "no_moves is true or false, not 'banana'")


def test_a_long_batch_streams(server):
    boards = ["010200000", "nonsense", "000000000"] * 200
    connection = server.send("/api/batch", json.dumps([{"board": board} for board in boards]))
    response = connection.getresponse()
    assert response.chunked and [answer.get("score") for answer in json.load(response)] == [1, None, 0] * 200
    connection.request("GET", "/api/position")
    assert json.load(connection.getresponse())["score"] == 0
    body = "\n".join(boards)
    reply = server.raw(f"POST /api/batch HTTP/1.0\r\nContent-Length: {len(body)}\r\n\r\n{body}".encode())
    lines = reply.split(b"\r\n\r\n")[1].splitlines()
    assert [json.loads(line)["input_line"] for line in lines] == list(range(1, 601))


def test_idle_time_does_not_count_against_a_request(server):
    with connect(server) as late, connect(server) as unfinished, connect(server) as silent:
        unfinished.sendall(b"GET /api/games HT")
        time.sleep(10)
        late.sendall(b"GET /api/games HT")
        time.sleep(6)
        late.sendall(b"TP/1.0\r\n\r\n")
        assert late.recv(12) == b"HTTP/1.1 200"
        assert unfinished.recv(12) == b"HTTP/1.1 408" and silent.recv(12) == b""


def test_a_post_past_the_most_connections_gets_its_status():
    with serving() as server, contextlib.ExitStack() as crowd:
        for _ in range(256):
            crowd.enter_context(connect(server))
        for _ in range(5):
            assert "connections" in server.json("/api/batch", "000000000\n" * 90_000, status=503)["error"]


@contextlib.contextmanager
def behind_nginx(server, directives):
    with socket.create_server(("127.0.0.1", 0)) as unused:
        port = unused.getsockname()[1]
    folders = "".join(f"{kind}_temp_path .;" for kind in ("client_body", "proxy", "fastcgi", "uwsgi", "scgi"))
    Path("nginx.conf").write_text(f"""daemon off; master_process off; pid nginx.pid; events {{}}
        http {{ access_log off; {folders} server {{ listen 127.0.0.1:{port};
            location /games/ {{ proxy_pass http://127.0.0.1:{server.port}/; {directives} }} }} }}""")
    with subprocess.Popen([NGINX, "-e", "stderr", "-p", Path.cwd(), "-c", "nginx.conf"]) as proxy:
        try:
            while not Path("nginx.pid").exists():
                assert proxy.poll() is None
                time.sleep(0.01)
            yield Server(port)
        finally:
            proxy.terminate()


@pytest.mark.skipif(not NGINX, reason="needs nginx")
@pytest.mark.parametrize("directives", ["", "proxy_set_header Host $host;"])
def test_behind_a_proxy(directives):
    own = {"Host": "Games.Example:8443", "Origin": "https://games.example:8443"}
    with serving("--allow-host", "games.example") as server, behind_nginx(server, directives) as proxy:
        assert proxy.request("/games/", **own)[0] == 200
        assert proxy.json("/games/api/batch", "010200000", **own)["score"] == 1
        foreign = own | {"Origin": "https://other.example"}
        assert "--allow-origin" in proxy.json("/games/api/games", status=403, **foreign)["error"]
        assert "--allow-host" in server.json("/api/games", status=403, Host="other.example")["error"]


def test_an_allowed_origin_gets_the_headers_that_a_browser_needs():
    page = {"Origin": "https://app.example", "Sec_Fetch_Site": "cross-site"}
    with serving("--allow-origin", "https://App.example:443/,http://localhost:5173") as server:
        for method, path, status in ("OPTIONS", "/api/batch", 204), ("GET", "/api/games", 200):
            response = server.send(path, method=method, **page).getresponse()
            assert (response.status, response.headers["Access-Control-Allow-Origin"]) == (
                status, "https://app.example")
        server.json("/api/games", status=403, Origin="http://app.example")
    assert "not an origin" in refusal("serve", "--port", 0, "--allow-origin", "app.example")
    assert "not a host" in refusal("serve", "--port", 0, "--allow-host", "https://app.example")


@pytest.mark.parametrize("status, path, options", [
    (400, "/api/position?board=1", {}), (400, "/api/position?a=%zz", {}), (404, "/api/nothing", {}),
    (403, "/api/games", {"Host": "other.example"}), (413, "/api/batch", {"body": "0" * 2_000_000}),
    (415, "/api/batch", {"body": "b2", "Content_Encoding": "gzip"}), (431, "/api/games?" + "a" * 40_000, {})],
    ids=lambda item: str(item)[:20])
def test_an_allowed_origin_can_read_every_error(status, path, options):
    with serving("--allow-origin", "https://app.example") as server:
        response = server.send(path, Origin="https://app.example", **options).getresponse()
        assert (response.status, response.headers["Access-Control-Allow-Origin"]) == (
            status, "https://app.example")
        response = server.send("/api/position?a=%zz", Origin="https://other.example").getresponse()
        assert "Access-Control-Allow-Origin" not in response.headers

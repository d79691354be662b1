"""A server of the test's own, on loopback."""

import contextlib
import http.client
import json
import re
import socket
import subprocess
from pathlib import Path

from programs import PLYBASE

SLOW = "/api/position?game=connect4-8x6&moves=4545"


class Server:
    def __init__(self, port, process=None):
        self.port, self.process = port, process

    def send(self, path, body=None, method=None, **headers):
        connection = http.client.HTTPConnection("127.0.0.1", self.port, timeout=60)
        connection.request(method or ("GET" if body is None else "POST"), path, body,
                           {name.replace("_", "-"): value for name, value in headers.items()})
        return connection

    def request(self, *words, **options):
        with contextlib.closing(self.send(*words, **options)) as connection:
            response = connection.getresponse()
            return response.status, response.read().decode()

    def json(self, *words, status=200, **options):
        found, text = self.request(*words, **options)
        assert found == status, text
        return json.loads(text)

    def raw(self, data):
        with socket.create_connection(("127.0.0.1", self.port), timeout=60) as connection:
            connection.sendall(data)
            return b"".join(iter(lambda: connection.recv(1 << 16), b""))

    def peak_memory(self):
        status = Path(f"/proc/{self.process.pid}/status").read_text()
        return int(re.search(r"VmHWM:\s*(\d+)", status)[1]) << 10

    def connections(self):
        links = Path(f"/proc/{self.process.pid}/fd").iterdir()
        return sum("socket" in str(link.resolve()) for link in links) - 1


@contextlib.contextmanager
def serving(*words):
    with subprocess.Popen([PLYBASE, "serve", "--port", "0", *map(str, words)], stdout=subprocess.PIPE,
                          text=True) as process:
        try:
            yield Server(int(re.search(r"http://127\.0\.0\.1:(\d+)/", process.stdout.readline())[1]), process)
            assert process.poll() is None
        finally:
            process.kill()

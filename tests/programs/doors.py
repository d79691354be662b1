"""The six doors, each as a function from a command and its options to an object, or to a Refusal.

Every object has `notes`. The JavaScript door needs PLYBASE_JS, a project that has the npm package.
"""

import contextlib
import ctypes
import dataclasses
import json
import os
import sqlite3
import subprocess
import warnings
from urllib.parse import urlencode

from programs import BUILD, DEFAULT_DB, PLYBASE
from servers import serving

JS_PROJECT = os.environ.get("PLYBASE_JS")
NODE_SCRIPT = """
import { createInterface } from "node:readline";
import { open, InputError } from "plybase";
const db = await open();
for await (const line of createInterface({ input: process.stdin })) {
  const [call, options] = JSON.parse(line);
  const refusal = (error) => ({ error: error.message, bad_input: error instanceof InputError });
  console.log(JSON.stringify(await db[call](options).catch(refusal)));
}
"""


class Refusal(Exception):
    """Bad input, as the door tells it from other failures."""


def command_line(command, options):
    options = dict(options)
    words = [str(options.pop(name)) for name in ("board", "to_move") if name in options]
    for name, value in options.items():
        words += ["--" + name.replace("_", "-"), *([] if value is True else [str(value)])]
    done = subprocess.run([PLYBASE, command, *words, "--json"], capture_output=True, text=True)
    if done.returncode == 2:
        raise Refusal(done.stderr.strip().removeprefix("plybase: "))
    notes = [line.removeprefix("note: ") for line in done.stderr.splitlines() if line.startswith("note: ")]
    return json.loads(done.stdout) | {"notes": notes}


def c_door():
    library = ctypes.CDLL(BUILD / "lib/libplybase.so.1")
    library.plybase_message.restype = ctypes.c_char_p
    db, text = ctypes.c_void_p(), ctypes.c_char_p()
    assert library.plybase_open(None, ctypes.byref(db)) == 0

    def ask(command, options):
        status = library.plybase_command(db, command.encode(), json.dumps(options).encode(), None,
                                         ctypes.byref(text))
        if status in (1, 2):
            raise Refusal(library.plybase_message().decode())
        assert status == 0
        found = json.loads(text.value)
        library.plybase_free(text)
        return {"notes": [], **found}
    return ask


def python_door():
    import plybase
    db = plybase.open()

    def ask(command, options):
        with warnings.catch_warnings(record=True) as caught:
            warnings.simplefilter("always")
            try:
                found = getattr(db, "lookup" if command == "show" else command)(**options)
            except plybase.InputError as error:
                raise Refusal(str(error)) from None
        if dataclasses.is_dataclass(found):
            found = {**vars(found), "moves": [vars(move) for move in found.moves]}
        return found | {"notes": [str(warning.message) for warning in caught]}
    return ask


def http_door(server):
    def ask(command, options):
        assert command == "show"
        status, text = server.request("/api/position?" + urlencode(options))
        if status in (400, 422):
            raise Refusal(json.loads(text)["error"])
        return {"notes": [], **json.loads(text)}
    return ask


def sql_door(connection):
    connection.enable_load_extension(True)
    connection.load_extension(str(BUILD / "lib/plybase_sqlite"))
    connection.row_factory = lambda cursor, row: dict(zip((name for name, *_ in cursor.description), row))

    def ask(command, options):
        assert command == "show" and set(options) <= {"game", "board", "to_move"}
        arguments = options["game"], options["board"], options.get("to_move")
        try:
            found = connection.execute("SELECT *, notes FROM plybase_position(?, ?, ?)", arguments).fetchone()
            moves = connection.execute("SELECT * FROM plybase_moves(?, ?, ?)", arguments).fetchall()
        except sqlite3.OperationalError as error:
            raise Refusal(str(error).removeprefix("plybase_position: ")) from None
        return found | {"moves": moves, "notes": (found["notes"] or "").splitlines()}
    return ask


def javascript_door(node):
    def ask(command, options):
        print(json.dumps(["lookup" if command == "show" else command, options]), file=node.stdin, flush=True)
        found = json.loads(node.stdout.readline())
        if "error" in found:
            assert found["bad_input"], found
            raise Refusal(found["error"])
        return {"notes": [], **found}
    return ask


@contextlib.contextmanager
def all_doors():
    with contextlib.ExitStack() as stack:
        doors = {"command line": command_line, "C": c_door(), "Python": python_door(),
                 "HTTP": http_door(stack.enter_context(serving())),
                 "SQL": sql_door(stack.enter_context(contextlib.closing(sqlite3.connect(DEFAULT_DB))))}
        if JS_PROJECT:
            doors["JavaScript"] = javascript_door(stack.enter_context(subprocess.Popen(
                ["node", "--input-type=module", "-e", NODE_SCRIPT], cwd=JS_PROJECT, text=True,
                stdin=subprocess.PIPE, stdout=subprocess.PIPE)))
        yield doors

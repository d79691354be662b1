"""The output file is the user's database too: a build adds its games and changes nothing else."""

import json
import os
import random
import sqlite3
import subprocess
import threading
import time
from contextlib import closing
from pathlib import Path

import pytest

from programs import AS_ORDINARY_USER, BUILDER, PLYBASE, ask, build, digests, lengthy, refusal, run, sql

JOURNALS = ["delete", "wal"]
as_root = pytest.mark.skipif(os.geteuid() != 0, reason="only root can give a file away")


def connect(file="out.sqlite"):
    return closing(sqlite3.connect(file, isolation_level=None, timeout=120, check_same_thread=False))


def users_file(journal="delete"):
    build("out.sqlite", "tictactoe")
    sql("out.sqlite", f"CREATE TABLE mine (n); PRAGMA journal_mode = {journal}")


def is_sound():
    return sql("out.sqlite", "PRAGMA integrity_check") == [{"integrity_check": "ok"}] and ask(
        "verify", "--db", "out.sqlite")["ok"]


@pytest.mark.parametrize("journal", JOURNALS)
def test_an_idle_connection_goes_on_working(journal):
    users_file(journal)
    with connect() as db:
        db.execute("SELECT * FROM games").fetchall()
        build("out.sqlite", "othello-4x3")
        db.execute("INSERT INTO mine VALUES (1)")
        assert db.execute("SELECT game FROM games ORDER BY 1").fetchall() == [
            ("othello-4x3",), ("tictactoe",)]
    assert sql("out.sqlite", "SELECT * FROM mine, pragma_journal_mode") == [dict(n=1, journal_mode=journal)]
    assert is_sound() and os.listdir() == ["out.sqlite"]


@pytest.mark.parametrize("journal", JOURNALS)
def test_a_build_waits_for_an_open_transaction(journal):
    users_file(journal)
    with connect() as db:
        db.executescript("BEGIN; INSERT INTO mine VALUES (1)")
        with subprocess.Popen([BUILDER, "-o", "out.sqlite", "othello-4x3"], stderr=subprocess.PIPE,
                              text=True) as builder:
            assert any("waiting for another program" in line for line in builder.stderr)
            assert ask("010200000", "--db", "out.sqlite")["score"] == 1
            db.execute("COMMIT")
            builder.stderr.read()
    assert builder.returncode == 0 and sql("out.sqlite", "SELECT * FROM mine") == [{"n": 1}]
    assert list(digests("out.sqlite")) == ["tictactoe", "othello-4x3"] and is_sound()


def test_an_empty_file_that_a_client_has_open():
    with connect() as db:
        build("out.sqlite", "tictactoe")
        db.execute("CREATE TABLE mine AS SELECT game FROM games")
    assert sql("out.sqlite", "SELECT * FROM mine") == [{"game": "tictactoe"}] and is_sound()


def holds_write_lock(pid):
    inodes = [f":{file.stat().st_ino} " for file in map(Path, ("out.sqlite", "out.sqlite-shm"))
              if file.exists()]
    return any(f"WRITE {pid} " in lock and any(inode in lock for inode in inodes)
               for lock in Path("/proc/locks").read_text().splitlines())


@lengthy
@pytest.mark.parametrize("journal", JOURNALS)
def test_no_commit_is_lost_while_builders_are_killed(journal):
    users_file(journal)
    rng, acknowledged, stop = random.Random(journal), [], threading.Event()

    def commit_all_along(db):
        while not stop.is_set():
            db.execute("INSERT INTO mine VALUES (?)", (len(acknowledged),))
            acknowledged.append(len(acknowledged))
            time.sleep(0.003)

    games = ["othello-4x4", "othello-4x4+misere"]
    with connect() as db:
        writer = threading.Thread(target=commit_all_along, args=[db])
        writer.start()
        try:
            start = time.monotonic()
            build("out.sqlite", *games)
            whole_build = time.monotonic() - start
            for attempt in range(14):
                with subprocess.Popen([BUILDER, "-q", "-o", "out.sqlite", rng.choice(games)]) as builder:
                    # Half of the moments are anywhere, and half within the transaction.
                    while attempt % 2 and builder.poll() is None and not holds_write_lock(builder.pid):
                        time.sleep(0.001)
                    time.sleep(rng.random() * whole_build * (0.03 if attempt % 2 else 0.6))
                    builder.kill()
                assert ask("--game", "othello", "--db", "out.sqlite")["score"] == -8
            build("out.sqlite", *games)
            assert writer.is_alive()
        finally:
            stop.set()
            writer.join()
    assert [row["n"] for row in sql("out.sqlite", "SELECT n FROM mine")] == acknowledged != []
    assert list(digests("out.sqlite")) == ["tictactoe", *games] and is_sound()


def test_a_reader_gets_past_a_killed_writers_journal():
    users_file()
    with subprocess.Popen(["sqlite3", "out.sqlite"], stdin=subprocess.PIPE, stdout=subprocess.PIPE) as shell:
        shell.stdin.write(b"PRAGMA cache_size = 1; BEGIN; UPDATE class_rows SET score = 7; SELECT 1;\n")
        shell.stdin.flush()
        shell.stdout.readline()
        shell.kill()
    assert Path("out.sqlite-journal").exists()
    assert ask("010200000", "--db", "out.sqlite")["score"] == 1


@pytest.mark.parametrize("words, line", [(["batch"], "010200000"), (["play"], "hint")])
def test_a_reader_that_waits_for_input_lets_a_build_through(words, line):
    users_file()
    with subprocess.Popen([PLYBASE, *words, "--db", "out.sqlite"], stdin=subprocess.PIPE,
                          stdout=subprocess.PIPE, text=True, bufsize=1) as reader:
        print(line, file=reader.stdin)
        reader.stdout.readline()
        build("out.sqlite", "tictactoe", "othello", "--layout", "packed")
        rest = reader.communicate("0000021001200000 1\n" if words == ["batch"] else "a1\n")[0]
    assert json.loads(rest)["score"] == -8 if words == ["batch"] else "x plays b2" in rest


@pytest.mark.parametrize("name", ["out.sqlite", "out.sqlite.zst"])
def test_rowids_indexes_and_triggers_are_left_alone(name):
    users_file()
    sql("out.sqlite", """
        CREATE TABLE notes (text); INSERT INTO notes (rowid, text) VALUES (2, 'fork'), (3, 'trap');
        CREATE VIRTUAL TABLE words USING fts5(text, content = notes);
        INSERT INTO words (words) VALUES ('rebuild');
        CREATE TABLE tags (game_id REFERENCES game_rows ON DELETE CASCADE); INSERT INTO tags VALUES (1);
        CREATE TRIGGER wipe AFTER DELETE ON game_rows BEGIN DELETE FROM notes; END;
        CREATE INDEX by_size ON layer_rows (game_id, classes, orientations, digest); ANALYZE""")
    if name.endswith(".zst"):
        run("zstd", "--rm", "out.sqlite")
    build(name, "tictactoe", "othello-4x3")
    if name.endswith(".zst"):
        run("zstd", "-d", name)
    assert sql("out.sqlite", "SELECT words.rowid AS id, text, game_id FROM words('fork'), tags") == [
        dict(id=2, text="fork", game_id=1)]
    assert is_sound()


def add_private_objects(statements):
    with connect() as db:
        db.create_collation("mine", lambda a, b: (a < b) - (a > b))
        db.create_function("twice", 1, lambda a: a * 2, deterministic=True)
        db.executescript(statements)


@pytest.mark.parametrize("statements", [
    "CREATE TABLE n (a); CREATE INDEX i ON n (json_extract(a, '$.x'))",
    "CREATE TABLE n (a COLLATE mine UNIQUE); INSERT INTO n VALUES ('a'), ('b')",
    "CREATE TABLE n (a CHECK (twice(a) > 0), b AS (twice(a))); CREATE INDEX i ON n (twice(a));"
    "INSERT INTO n VALUES (1)",
    "CREATE TABLE n AS SELECT zeroblob(20000000) AS a; CREATE INDEX i ON n (length(hex(a)))"])
def test_the_users_schema_never_makes_a_file_damaged(statements):
    users_file()
    add_private_objects(statements)
    assert ask("010200000", "--db", "out.sqlite")["score"] == 1
    assert len(digests(build("out.sqlite", "othello-4x3"))) == 2
    assert ask("verify", "--db", "out.sqlite")["ok"]


@pytest.mark.parametrize("statements, cause", [
    ("CREATE INDEX i ON position_rows (board COLLATE mine)", "collation sequence: mine"),
    ("CREATE INDEX i ON class_rows (twice(score))", "twice"),
    ("CREATE UNIQUE INDEX i ON game_rows (layout)", "unique index 'i'"),
    ("CREATE VIEW v AS SELECT 1; PRAGMA writable_schema = ON;"
     "UPDATE sqlite_master SET sql = 'CREATE VIEW v AS SYNTAX OF A LATER SQLITE' WHERE name = 'v'", "(v)")])
def test_what_would_stop_the_merge_is_refused_before_the_solve(statements, cause):
    users_file()
    add_private_objects(statements)
    before = Path("out.sqlite").read_bytes()
    message = refusal("othello-4x3", "-o", "out.sqlite", program=BUILDER, status=1)
    assert cause in message and "damaged" not in message and "remove" not in message
    assert os.listdir() == ["out.sqlite"] and Path("out.sqlite").read_bytes() == before
    assert ask("verify", "--db", "out.sqlite")["ok"]


@as_root
@pytest.mark.parametrize("name", ["out.sqlite", "out.sqlite.zst"])
def test_the_owner_is_kept(name):
    build(name, "tictactoe")
    os.chown(name, 1234, 5678)
    os.chmod(name, 0o646)
    build(name, "tictactoe")
    status = os.stat(name)
    assert (status.st_uid, status.st_gid, status.st_mode & 0o777) == (1234, 5678, 0o646)
    done = run(*AS_ORDINARY_USER, BUILDER, "-o", name, "othello-4x3", status=int(name.endswith(".zst")))
    assert os.stat(name).st_uid == 1234 and ("keep its owner" in done.stderr) == name.endswith(".zst")


def test_replacing_a_game_needs_no_temporary_folder(tmp_path):
    build("out.sqlite", "tictactoe", "othello-5x4")
    os.mkdir("temporary")
    os.utime("temporary", (0, 0))
    done = run(BUILDER, "-o", "out.sqlite", "othello-5x4", "--values", "minimax",
               env={**os.environ, "SQLITE_TMPDIR": str(tmp_path / "temporary")})
    assert os.stat("temporary").st_mtime == 0
    assert "VACUUM" in done.stderr


@pytest.mark.parametrize("name", ["out.sqlite", "out.sqlite.zst"])
def test_an_unknown_game_is_passed_over_and_kept(name):
    build("out.sqlite", "tictactoe", "othello-4x3")
    sql("out.sqlite", "UPDATE game_rows SET game = 'hex-4x3' WHERE game_id = 2")
    rows = sql("out.sqlite", "SELECT count(*) FROM class_rows WHERE game_id = 2")
    if name.endswith(".zst"):
        run("zstd", "--rm", "out.sqlite")
    assert ask("010200000", "--db", name)["score"] == 1
    assert "'hex-4x3' is passed over" in run(PLYBASE, "info", "--db", name).stderr
    assert ask("verify", "--game", "tictactoe", "--db", name)["ok"]
    assert list(digests(build(name, "tictactoe", "mnk-2x2-2"))) == ["tictactoe", "mnk-2x2-2"]
    if name.endswith(".zst"):
        run("zstd", "-d", name)
    assert sql("out.sqlite", "SELECT count(*) FROM class_rows JOIN game_rows USING (game_id) "
                             "WHERE game = 'hex-4x3'") == rows


@pytest.mark.parametrize("command", [
    "zstd -q out.sqlite -o odd", "zstd -q --long=28 < out.sqlite > odd",
    r"(printf '\x5a\x2a\x4d\x18\x01\0\0\0a'; zstd < out.sqlite;"
    r" printf '\x51\x2a\x4d\x18\0\0\0\0') > odd"])
@pytest.mark.parametrize("journal", JOURNALS)
def test_any_zstd_file_opens(command, journal):
    users_file(journal)
    run("bash", "-c", command)
    assert ask("verify", "--db", "odd")["ok"]
    assert len(digests(build("odd", "mnk-2x2-2"))) == 2


def test_a_file_with_a_log_in_a_read_only_folder():
    users_file("wal")
    os.mkdir("media")
    with connect() as db:
        run("cp", "out.sqlite", "media/clean")
        db.execute("INSERT INTO mine VALUES (1)")
        run("cp", "out.sqlite", "out.sqlite-wal", "media")
    os.chmod("media", 0o555)
    words = *AS_ORDINARY_USER, PLYBASE, "010200000", "--db"
    assert "o wins in 5" in run(*words, "media/clean").stdout
    assert "read-only folder" in run(*words, "media/out.sqlite", status=1).stderr

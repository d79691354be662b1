"""The text answer, the choice of database, and the standard streams."""

import os
import shutil
import subprocess

import pytest

from programs import AS_ORDINARY_USER, BUILDER, PLYBASE, ask, build, plybase, refusal, run
from terminals import on_a_terminal

COMMANDS = "show batch games info search tree play review grade export verify".split()
EIGHT_BY_EIGHT = "--game", "othello-8x8"


def test_the_verdict_in_words():
    text = plybase("--game", "othello")
    assert text.startswith("  a b c d\n1 . . . .\n2 . O X .\n3 . X O .\n4 . . . .\nBlack to move")
    assert "White wins by 8 in 10 moves" in text and "Best line: b1 " in text
    assert "Draw in 9 moves" in plybase()
    assert "o has won" in plybase("111220000")


def seen_on_a_terminal(*words, **environment):
    environment = {**os.environ, "TERM": "xterm", "NO_COLOR": "", **environment}
    with on_a_terminal([PLYBASE, *words], "stdout", env=environment) as (process, pieces):
        text = b"".join(pieces).decode()
        assert process.wait() == 0
    return text


def test_colour_only_on_a_terminal():
    assert "\x1b[" in seen_on_a_terminal("010200000")
    assert "\x1b" not in seen_on_a_terminal("010200000", NO_COLOR="1") + plybase("010200000")


def test_help_and_version():
    for words in [BUILDER], [PLYBASE], *([PLYBASE, command] for command in COMMANDS):
        assert "Examples:\n  " in run(*words, "--help").stdout
        assert run(*words, "--version").stdout.startswith(words[0].name + " 1.")
    assert all(f"\n  {command} " in plybase("--help") for command in COMMANDS)


def test_the_order_in_which_databases_are_looked_for(monkeypatch):
    assert ask()["game"] == "tictactoe"
    build("plybase.sqlite", "othello-3x3")
    assert ask()["game"] == "othello-3x3"
    monkeypatch.setenv("PLYBASE_DB", build("variable.sqlite", "othello-4x3"))
    assert ask()["game"] == "othello-4x3"
    assert ask("--db", build("file:odd?name's.sqlite.zst", "othello-3x4"))["game"] == "othello-3x4"


def test_a_mistyped_path_creates_nothing():
    assert "No such file" in refusal("--db", "missing.sqlite", status=1)
    assert os.listdir() == []


def test_a_compressed_file_holds_the_same_database():
    build("plain.sqlite")
    build("small.sqlite.zst")
    run("zstd", "-d", "small.sqlite.zst")
    run("cmp", "small.sqlite", "plain.sqlite")
    assert ask("010200000", "--db", "small.sqlite.zst") == ask("010200000")


@pytest.mark.parametrize("layout", ["rows", "packed"])
def test_a_file_without_random_values(layout):
    build("plybase.sqlite", "tictactoe", "--values", "minimax", "--horizon", "2", "--layout", layout)
    for board in "010200000", "121212000", "121122210":
        answer = ask(board)
        assert {entry["random_win"] for entry in [answer, *answer["moves"]]} == {None}
    assert "+0.00|+0.57|+0.22" in plybase("010200000", "-s")
    assert "+1.00|+0.00|-1.00" in plybase("010200000", "--backup", "minimax")
    assert ask("verify")["ok"]


def test_boards_too_large_for_a_file_are_solved_near_their_end():
    moves = []
    while (found := ask("search", *EIGHT_BY_EIGHT, "--depth", "1",
                        "--moves", " ".join(moves)))["board"].count("0") > 13:
        moves.append(found["best"][0])
    answer = ask(*EIGHT_BY_EIGHT, "--moves", " ".join(moves))
    exact = ask("search", *EIGHT_BY_EIGHT, "--moves", " ".join(moves), "--algorithm", "alphabeta")
    assert (answer["source"], answer["score"], answer["random_win"]) == (
        "search", exact["value"], None)
    end = ask(*EIGHT_BY_EIGHT, "--moves", " ".join(moves + answer["best_line"]))
    assert end["status"] == "over" and abs(end["score"]) == abs(answer["score"])


def test_a_closed_pipe_ends_a_command_quietly():
    with subprocess.Popen([PLYBASE, "export", "--game", "othello"], stdout=subprocess.PIPE,
                          stderr=subprocess.PIPE) as process:
        process.stdout.close()
        assert process.stderr.read() == b""
    assert process.returncode == 0


@pytest.mark.parametrize("words", [["010200000"], ["--help"], ["export", "--game", "tictactoe"]])
def test_a_failed_write_is_an_error(words):
    with open("/dev/full", "w") as full:
        done = subprocess.run([PLYBASE, *words], stdout=full, stderr=subprocess.PIPE, text=True)
    assert done.returncode == 1 and "No space left" in done.stderr


def test_many_readers_at_once_in_a_read_only_folder(copy_of_default, tmp_path):
    folder = tmp_path / "media"
    folder.mkdir()
    database = shutil.move(copy_of_default, folder)
    os.chmod(database, 0o444)
    folder.chmod(0o555)
    readers = [subprocess.Popen([*AS_ORDINARY_USER, PLYBASE, "010200000", "-s", "--db", database],
                                stdout=subprocess.PIPE, text=True) for _ in range(16)]
    assert {reader.communicate()[0] for reader in readers} == {plybase("010200000", "-s")}
    assert os.listdir(folder) == ["copy.sqlite"]


def test_games_lists_each_family_with_a_game_that_can_be_asked_for():
    listing, families = plybase("games"), ask("games")["families"]
    assert {"Tic-tac-toe", "Othello", "Connect Four"} < {family["title"] for family in families}
    for family in families:
        assert f"{family['names']}: {family['title']}\n" in listing
        game = ask("games", "--game", family["example"])
        assert game["description"] in " ".join(plybase("games", "--game", family["example"]).split())
        assert ask("--game", family["example"], "--values", "none")["board"] == game["start_board"]
    assert "unknown game" in refusal("games", "--game", "chess")

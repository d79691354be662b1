"""The files of the games that are more than placements."""

import json
import shutil
from pathlib import Path

import pytest

from programs import BUILD, BUILDER, ask, batch, build, digests, plybase, refusal, sql, without_sanitizers

SIX = "score", "distance", "random_win", "random_draw", "random_loss", "random_score"
GAMES = (
    "hex-3x3",
    "kalah-3x3",
    "dots-2x2",
    "breakthrough-3x4",
    "hexapawn-4x3",
    "nim-5-9-2",
    "achi",
    "tictactoe+vanishing",
)


@pytest.mark.parametrize("words", [["--layout", "packed"], ["--layout", "packed", "--values", "minimax"], []])
def test_any_number_of_threads_gives_the_same_proven_file(words):
    one, many = (build(f"{threads}.sqlite", *GAMES, "--threads", threads, *words) for threads in (1, 5))
    assert digests(one) == digests(many) and len(digests(one)) == len(GAMES)
    assert ask("verify", "--db", many)["ok"]


@pytest.mark.parametrize("game", ["kalah-3x3", "achi"])
def test_a_packed_file_has_the_same_values(game):
    positions = plybase("export", "--game", game, "--canonical")
    file = build("packed.sqlite", game, "--layout", "packed")
    for exact, packed in zip(
        batch(positions, "--no-moves"), batch(positions, "--no-moves", "--db", file), strict=True
    ):
        assert [packed[name] for name in SIX] == pytest.approx([exact[name] for name in SIX], rel=1e-7)
        assert packed["source"] == "database"
    assert (
        len(batch(plybase("export", "--db", file, "--canonical"), "--no-moves")) == positions.count("\n") - 1
    )
    assert sql(file, "SELECT layout, (SELECT count(*) FROM positions) AS n FROM games") == [
        {"layout": "packed", "n": 0}
    ]


def test_a_file_without_random_values_gives_them_only_when_asked():
    file = build("nim.sqlite", "nim-1-3-5-7", "--values", "minimax")
    assert ask("--db", file)["random_win"] is None
    assert ask("--db", file, "--values", "all")["random_win"] == pytest.approx(0.5)


@without_sanitizers
def test_the_views_and_the_extension_agree_with_a_lookup(copy_of_default):
    columns = ", ".join(["move", "next_board", "next_to_move", *SIX])
    load = f".load {BUILD / 'lib/plybase_sqlite'}"
    function = f"SELECT {columns} FROM plybase_moves('kalah-2x2', '2,2,0,2,2,0', 2) ORDER BY move"
    without_game = sql(copy_of_default, load, function)
    build(copy_of_default, "kalah-2x2")
    moves = sorted(ask("--game", "kalah-2x2", "2,2,0,2,2,0", "2")["moves"], key=lambda move: move["move"])
    assert without_game == sql(copy_of_default, load, function) == [
        {name: move[name] for name in columns.split(", ")} for move in moves]
    rows = sql(
        copy_of_default,
        f"SELECT {columns} FROM moves WHERE game = 'kalah-2x2' AND board = '2,2,0,2,2,0' ORDER BY move",
    )
    assert rows == [row | {"next_board": rows[at]["next_board"], "next_to_move": 3 - row["next_to_move"]}
                    for at, row in enumerate(without_game)]


@pytest.mark.parametrize("statement", [
    "UPDATE graph_blocks SET data = substr(data, 2)", "UPDATE graph_blocks SET checksum = checksum + 1",
    "DELETE FROM graph_blocks WHERE rowid = 1", "UPDATE graph_blocks SET end_key = zeroblob(16)",
    "UPDATE graph_rows SET rules = 'achi'", "UPDATE graph_rows SET classes = classes + 1"])
def test_an_altered_file_never_answers(statement):
    file = build("game.sqlite", "tictactoe+vanishing", "--layout", "packed")
    sql(file, statement)
    assert "damaged" in refusal("--db", file, status=1)
    assert not ask("verify", "--db", file, "--quick", status=1)["ok"]


def test_verify_names_an_altered_row():
    file = build("game.sqlite", "hexapawn")
    sql(file, "UPDATE graph_position_rows SET score = 1 WHERE board = '111000222'")
    assert ask("verify", "--db", file, status=1)["problems"][0]["board"] == "111000222"


def test_a_databases_own_game_keeps_its_name():
    Path("teeko.json").write_text(json.dumps({"name": "teeko", "width": 3, "height": 3, "k": 3}))
    file = build("games.sqlite", "teeko.json", "tictactoe")
    assert ask("info", "--db", file)["format"] == 1
    assert ask("--db", file, "--game", "teeko")["distance"] == 9
    before = Path(file).read_bytes()
    assert (
        "teeko" in refusal("teeko", "-o", file, program=BUILDER, status=1)
        and Path(file).read_bytes() == before
    )


def test_a_game_is_built_again_in_its_place():
    file = build("games.sqlite", "achi", "tapatan")
    before = digests(file)
    build(file, "achi", "--layout", "packed")
    assert digests(file)["tapatan"] == before["tapatan"] and ask("verify", "--db", file)["ok"]
    assert digests(build(file, "achi")) == before


@pytest.mark.parametrize(
    "words, cause",
    [
        (["kalah"], "would need about"),
        (["dots-3x3", "--memory", "100M"], "would need about"),
        (["breakthrough-8x8"], "would need about"),
        (["hex-4x4", "--values", "minimax", "--memory", "250M"], "--memory"),
        (["achi", "--horizon", "2"], "as a graph"),
        (["achi", "--book", "2"], "needs a solver"),
    ],
)
def test_what_cannot_be_built_leaves_nothing(words, cause):
    assert cause in refusal(*words, "--quiet", "-o", "game.sqlite", program=BUILDER)
    assert not list(Path().iterdir())


def test_a_book():
    file = build("book.sqlite", "hex-5x5", "--book", "2")
    assert (
        ask("info", "--db", file)["games"][0].items()
        >= dict(book=2, values="score", classes=1 + 13 + 300).items()
    )
    assert ask("--db", file) == ask("--game", "hex-5x5") | {"source": "database"}
    assert ask("verify", "--db", file, "--sample", "all")["books"] == [
        dict(game="hex-5x5", searched=300, solved_again=300, seed=1)]


@pytest.mark.parametrize("game", ["kalah-6x4", "kalah-6x4+empty-capture"])
def test_a_shipped_book_follows_from_its_last_layer(game):
    file = shutil.copy(BUILD / f"share/plybase/{game}.sqlite", ".")
    assert ask("verify", "--db", file, "--sample", "0")["ok"]

"""Games that a file describes."""

import json
import os
import pickle
import random
import shutil
from pathlib import Path
from urllib.parse import urlencode

import pytest

import reference
from builds import SIMULATED_GPU
from comparing import check_batch, check_views
from programs import (BUILD, BUILDER, DEFAULT_DB, ROOT, ask, batch, build, digests, plybase, refusal, run,
                      sql, without_sanitizers)
from servers import serving

RING = dict(name="ring", width=3, height=3, k=3, blocked=["b2"])


def saved(rules, name="rules.json"):
    Path(name).write_text(rules if isinstance(rules, str) else json.dumps(rules))
    return name


def random_rules(seed):
    rng = random.Random(seed)
    width, height = rng.choice([(3, 3), (4, 2), (2, 5), (4, 3), (3, 4), (5, 2), (8, 1), (5, 3)])
    cells = [f"{chr(ord('a') + x)}{y + 1}" for x in range(width) for y in range(height)]
    falls = rng.random() < 0.4
    blocked = max(len(cells) - (10 if falls else 8), 0) + rng.randrange(2)
    return dict(name=f"game-{seed}", width=width, height=height, falls=falls, wrap=rng.random() < 0.3,
                misere=rng.random() < 0.4, blocked=rng.sample(cells, blocked),
                lines=[rng.sample(cells, rng.choice([1, *[2, 3, 3, 4] * 5]))
                       for _ in range(rng.choice([0, 3, 12]))],
                **rng.choice([{}, {"k": 2}, {"k": 3}, {"k": 3}]))


@pytest.mark.parametrize("seed", range(30))
def test_builder_solver_and_reference_agree_on_random_rules(seed):
    rules = random_rules(seed)
    game, file = reference.Game(rules), saved(rules)
    check_views(game, build("rows.sqlite", file, "--layout", "rows"))
    assert ask("verify", "--db", "rows.sqlite")["ok"]
    build("packed.sqlite", file, "--layout", "packed")
    build("gpu.sqlite", file, "--layout", "packed", "--device", "gpu", env=SIMULATED_GPU)
    assert digests("gpu.sqlite") == digests("packed.sqlite")
    check_batch(game, game.positions(), "--db", "packed.sqlite", tolerance=(2e-5, 1e-3), in_order=False)
    check_batch(game, game.positions()[::7], name=file)
    lines = "".join(f"{board}\n" for board, _ in game.positions())
    solved = batch(lines, "--game", file, "--values", "minimax", "--no-moves")
    assert [(a["score"], a["distance"]) for a in solved] == [game.values(*p)[:2] for p in game.positions()]


def test_a_file_is_the_same_game_as_its_built_in_twin():
    twin = saved(dict(name="twin", width=4, height=3, k=3, falls=True, wrap=True, misere=True))
    ours, theirs = ask("info", "--db", build("both.sqlite", twin, "connect3-4x3+wrap+misere"))["games"]
    assert (ours["classes"], ours["start"]) == (theirs["classes"], theirs["start"])


@pytest.mark.parametrize("blocked, first_moves", [(["b2"], 2), (["a1"], 5), (["a1", "b1"], 7)])
def test_symmetries_are_found_from_the_rules(blocked, first_moves):
    game, = ask("info", "--db", build("game.sqlite", saved(RING | {"blocked": blocked})))["games"]
    assert game["layers"][1]["classes"] == first_moves


@pytest.mark.parametrize("change, words", [
    ({"name": "tictactoe"}, "'name'"), ({"name": "a b"}, "'name'"), ({"name": "x'; --"}, "'name'"),
    ({"name": None}, "'name' is missing"), ({"width": 0}, "'width'"), ({"height": "3"}, "'height'"),
    ({"width": 9, "height": 9}, "81 cells"), ({"k": 4}, "'k'"), ({"k": 2.5}, "'k'"), ({"k": None}, "'k'"),
    ({"blocked": ["d1"]}, "'d1' in 'blocked'"), ({"blocked": "b2"}, "'blocked'"), ({"blocked": [4]}, "'4'"),
    ({"lines": [["a1", "a1"]]}, "'a1' is twice"), ({"lines": [[]]}, "item 1 of 'lines'"),
    ({"lines": ["a1", "b1"]}, "item 1 of 'lines'"), ({"lines": [["a1"], ["a0"]]}, "'a0' in item 2"),
    ({"falls": "yes"}, "'falls'"), ({"wraps": True}, "did you mean 'wrap'"), ({"k": {"a": 1}}, "'k'"),
    ({"width": 26, "height": 2, "lines": [[f"{a}1", f"{b}2", f"{c}2"] for a in "cdefghijklmnopqrstuvwxyz"
                                          for b in "cdefghijklmnopqrstuvwxyz"
                                          for c in "cdefghijklmnopqrstuvwxyz" if b < c]}, "4,096"),
    ('{"name": "a", "name": "b"}', "'name' is given twice"), ('{"name": "a",\n"k" 3}', "line 2"),
    ("[]", "no JSON object"), ("", "no JSON object"), ('{"k": ' + "[" * 100_000, "'k'")],
    ids=lambda value: str(value)[:30])
def test_a_bad_file_gets_one_line(change, words):
    file = saved(change if isinstance(change, str) else RING | change)
    for line in refusal("--game", file), refusal(file, program=BUILDER):
        assert words in line and "rules.json" in line


def test_a_file_that_cannot_be_read():
    os.mkfifo("pipe.json")
    assert "not a rules file" in refusal("--game", "pipe.json")
    assert "absent.json" in refusal("--game", "absent.json", status=1)


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16"])
def test_a_file_as_people_save_it(encoding):
    Path("My Game.JSON").write_text('// mine\r\n{\r\n\t"blocked": ["B2"], // the centre\r\n"k": 3.0,\r\n'
                                    '/* it is\r\nsquare */ '
                                    '"wrap": false, "height": 3, "width": 3, "name": "ring",}', encoding)
    assert ask("--game", "My Game.JSON") == ask("--game", saved(RING))


def test_blocked_cells_are_printed_and_may_be_typed():
    file = saved(RING | {"blocked": ["a1", "b2"]})
    assert plybase("--game", file, "--moves", "b1").startswith("#|o| \n |#| \n | | \n")
    answers = batch("# a comment\n010000000\n#o..#....\n#o./.#./... # another\n", "--game", file)
    assert [(a["board"], a["blocked"]) for a in answers] == [("010000000", ["a1", "b2"])] * 3
    assert "blocked" in refusal("--game", file, "--moves", "b2")
    assert "blocked" in refusal("--game", file, "000010000")
    assert "c3 is not blocked" in refusal("--game", file, "#...#...#")


def test_likely_slips_are_pointed_out():
    assert "--game" in refusal(saved(RING))
    assert "no line" in plybase("--game", saved(RING | {"blocked": ["a1", "b2", "c3"]}))
    Path("boards.txt").write_text("# boards\n#o.......\n#####\n")
    notes = run(BUILD / "bin/plybase", "batch", "boards.txt").stderr.splitlines()
    assert len(notes) == 1 and "line 2 begins with #" in notes[0]


def test_a_database_holds_the_rules_and_answers_only_for_them():
    build("plybase.sqlite", "tictactoe")
    assert sql("plybase.sqlite", "SELECT 1 FROM sqlite_master WHERE name = 'plybase_rules'") == []
    build("plybase.sqlite", saved(RING))
    stored = digests("plybase.sqlite")
    assert ask("info")["games"][1]["rules"] == RING and list(stored) == ["tictactoe", "ring"]
    assert [ask("--game", name)["source"] for name in ("ring", "rules.json")] == ["database"] * 2
    assert ask("o...#....")["game"] == "ring"

    other = RING | {"blocked": ["a1"]}
    answer, game = ask("--game", saved(other)), reference.Game(other)
    assert answer["source"] == "search" and not reference.differences(answer, game.values(*game.start()))
    assert "other rules under the name ring" in refusal("rules.json", program=BUILDER, status=1)
    assert "other rules" in refusal(saved(other | {"name": "RING"}, "upper.json"), program=BUILDER, status=1)
    assert digests("plybase.sqlite") == stored
    assert "3x3, 4 lines, 1 blocked cell" in plybase("info")
    assert "did you mean 'ring'" in refusal("--game", "rng")

    sql("plybase.sqlite", "UPDATE plybase_rules SET rules = replace(rules, 'b2', 'a1')")
    assert "damaged" in refusal("--game", "rules.json", status=1)


def test_a_game_joins_a_released_file():
    shutil.copy(ROOT / "tests/files/format-1-packed.sqlite", "plybase.sqlite")
    before = digests("plybase.sqlite")
    assert digests(build("plybase.sqlite", saved(RING), "--book", 2)).items() > before.items()
    assert ask("verify")["ok"]


def test_a_request_opens_no_file():
    with serving("--db", build("ring.sqlite", saved(RING))) as server:
        for name in "rules.json", os.path.abspath("rules.json"), "absent.json":
            errors = [server.json(f"/api/{route}?game={name}", status=400) for route in ("position", "games")]
            errors.append(server.json("/api/batch", json.dumps({"game": name, "moves": "a1"})))
            assert all("names no file" in error["error"] for error in errors)
        assert server.json("/api/games")["games"][0]["rules"] == RING
        for game in "ring", json.dumps(RING):
            assert server.json("/api/position?" + urlencode({"game": game}))["distance"] == 8


@without_sanitizers
def test_python_and_sql():
    import plybase

    game = reference.Game(RING)
    mine = plybase.open(plybase.build(RING, output="ring.sqlite"))
    copy = pickle.loads(pickle.dumps(plybase.Game(RING)))
    assert (copy.rules, copy.legal_actions(*copy.start())) == (RING, [0, 1, 2, 3, 5, 6, 7, 8])
    for db, name in (mine, "ring"), *((plybase.open(), one) for one in (RING, Path(saved(RING)), copy)):
        assert not reference.differences(vars(db.lookup(game=name)), game.values(*game.start()))
        assert db.lookup_many(name, [[0] * 9])["distance"] == [8]
        assert db.grade(name, "perfect")["blunder_rate"] == 0
        assert "#545961" in db.lookup(game=name, moves=[0])._repr_svg_()
    for file, name in ("ring.sqlite", "ring"), (DEFAULT_DB, json.dumps(RING)):
        assert sql(file, f".load {BUILD}/lib/plybase_sqlite",
                   f"SELECT distance FROM plybase_position('{name}', '000000000')") == [{"distance": 8}]


def test_files_of_positions():
    rows = ask("--game", saved(RING))["moves"]
    Path("positions.txt").write_text("".join(f"{row['next_board']}\n" for row in rows))
    assert ask("grade", "--game", "rules.json", "--player", "random", "--positions", "positions.txt")[
        "positions"] == len(rows)
    exported = run(BUILD / "bin/plybase", "export", "--game", "rules.json", "--notation", "letters").stdout
    assert len(batch(exported, "--game", "rules.json", "--no-moves")) == 2043

"""The same questions, good and bad, get the same answers and causes through every door."""

import inspect
import json
import re

import pytest

import reference
from doors import JS_PROJECT, Refusal, all_doors
from programs import BUILDER, PLYBASE, ROOT, batch, build, run, without_sanitizers
from servers import serving

pytestmark = without_sanitizers
RING = json.dumps({"name": "ring", "width": 3, "height": 3, "k": 3, "blocked": ["b2"]})


@pytest.fixture(scope="module")
def doors():
    with all_doors() as opened:
        yield opened


def taking(doors, command, options):
    """SQL has three arguments, and it and HTTP only look up."""
    left_out = [] if command == "show" else ["HTTP", "SQL"]
    if not {"game", "board"} <= set(options) <= {"game", "board", "to_move"}:
        left_out.append("SQL")
    return {name: door for name, door in doors.items() if name not in left_out}


def cause(message):
    """Each door writes an option's name in its own way, and has its own remedies."""
    names = re.sub(r"--([a-z-]+)", lambda found: found[1].replace("-", "_"), message.split(";")[0])
    return names.replace("=", " ")


def answers(doors, command, **options):
    """The one answer of all doors. SQL's has fewer fields."""
    found = {name: door(command, options) for name, door in taking(doors, command, options).items()}
    for answer in found.values():
        answer["notes"] = list(map(cause, answer["notes"]))
    first = found["command line"]
    if row := found.pop("SQL", None):
        for theirs, ours in zip([row, *row.pop("moves")], [first, *first["moves"]], strict=True):
            shared = set(theirs) & set(ours)
            assert shared > set(reference.VALUE_NAMES) and all(theirs[key] == ours[key] for key in shared)
    found["Python"].pop("_rules", None)
    if options.get("no_moves"):
        # Python has empty lists for the nulls.
        found["Python"] |= dict.fromkeys(["moves", "best", "best_line"])
    for name, answer in found.items():
        assert answer == first, name
    return first


@pytest.mark.parametrize("game, board, side", [
    ("tictactoe", "000000000", 1), ("tictactoe", "010200000", 1), ("tictactoe", "111220000", 2),
    ("tictactoe+misere", "000010000", 2), ("othello-4x4", "2111112211200210", 2),
    ("othello-4x4", "0000021001200000", 1), ("connect3-4x3", "000000000120", 1), (RING, "100000000", 2)])
def test_values(doors, game, board, side):
    found = answers(doors, "show", game=game, board=board, to_move=side)
    naive = reference.Game(json.loads(game)) if game == RING else reference.game(game)
    assert [found[name] for name in reference.VALUE_NAMES] == pytest.approx(naive.values(board, side))
    assert [move["move"] for move in found["moves"]] == list(naive.best_first(board, side))


@pytest.mark.parametrize("options, expected", [
    (dict(game="kalah-2x2", board="2,2,0,2,2,0", to_move=2), dict(score=-2, distance=5, random_score=-2.125)),
    (dict(game="tapatan", moves="a1"), dict(score=0, distance=None, endless=True)),
    (dict(game="connect4", moves="4453", no_moves=True), dict(score=-1, distance=36, moves=None)),
    (dict(board="010200000", values="Score"), dict(score=1, distance=None)),
    (dict(game="tictactoe", moves="1 3", count_from=0), dict(board="010200000")),
    (dict(game="tictactoe", moves="[1, 3]", dialect="openspiel"), dict(board="010200000")),
    (dict(board=".x.o.....", first="x"), dict(board="010200000", notes=[])),
    (dict(board="010200000", playouts=100, seed=7, time=30), dict(score=1))])
def test_options(doors, options, expected):
    assert answers(doors, "show", **options).items() >= expected.items()


@pytest.mark.parametrize("game, text, board, notes", [
    ("tictactoe", "XX OO    ", "110220000", 1), ("tictactoe", "[+1,0,0,0,-1,0,0,0,0]", "100020000", 0),
    ("tictactoe", "('X', 'X', ' ', 'O', 'O', ' ', ' ', ' ', ' ')", "110220000", 1),
    ("tictactoe", '{"board": "010200000", "loss": NaN}', "010200000", 0),
    ("tictactoe", '{"board": "010200000", "player": "agent"}', "010200000", 1),
    ("tictactoe", '{"XX OO    ": {"2": 1.0}}', "110220000", 1), ("tictactoe", "b1 a2", "010200000", 0),
    ("tictactoe", "b,x,b,o,b,b,b,b,b,positive", "010200000", 2),
    ("othello", "white to move\n-X---XX--XO-----", "0100011001200000", 0),
    ("othello", "---XOOXOXOOO-OOO O", "0001221212220222", 0),
    ("othello", "(;GM[Othello]KM[1.5]BO[4 ---- -O*- -*O- ---- *]B[b1];)", "0100011001200000", 1),
    ("othello", '[Event "x"]\n1. B1', "0100011001200000", 0)])
def test_the_same_position_and_notes(doors, game, text, board, notes):
    found = answers(doors, "show", game=game, board=text)
    assert (found["board"], len(found["notes"])) == (board, notes)
    done = run(PLYBASE, "batch", "--game", game, stdin=text)
    in_batch = json.loads(done.stdout) | {"notes": done.stderr.replace("note: ", "").splitlines()}
    with serving() as server:
        for answer in in_batch, server.json(f"/api/batch?game={game}", text):
            assert answer | {"notes": list(map(cause, answer.get("notes", [])))} == found | {
                "input_line": answer["input_line"]}


@pytest.mark.parametrize("command, options, expected", [
    ("search", dict(algorithm="alphabeta"), dict(nodes=18_297, value=0, score=0)),
    ("search", dict(game="othello", algorithm="minimax"), dict(nodes=224_821, value=-8)),
    ("tree", dict(count=True), dict(nodes=549_946, games=255_168)),
    ("tree", dict(board="102022011", trace=True), dict(value=1, exact=True)),
    ("review", dict(moves="b2 b1 a1 c3 c1 a3"), dict(result=0, gave_away=dict(first=1, second=1))),
    ("review", dict(moves="f5d6c3", last=1, time=0.01), dict(game="othello-8x8", unsolved=1)),
    ("match", dict(first="perfect", second="perfect", games=3, swap=True), dict(games=3, draws=3)),
    ("match", dict(game="othello", first="quickest", second="perfect"), dict(second_wins=1))])
def test_the_other_commands(doors, command, options, expected):
    if "time" in options:
        # What an estimate comes to depends on the time that it had.
        found = [door(command, options) for door in taking(doors, command, options).values()]
    else:
        found = [answers(doors, command, **options)]
    assert all(one.items() >= expected.items() for one in found)


@pytest.mark.parametrize("command, options, words", [
    ("show", dict(game="tictactoe", board="111111111"), "impossible position"),
    ("show", dict(game="tictactoe", board="01020000"), "8 cells"),
    ("show", dict(game="tictactoe", board="010200000", to_move=2), "turn"),
    ("show", dict(game="tictactoe", board=" "), "empty"),
    ("show", dict(game="tictactoe", board="0102q0000"), "'q'"),
    ("show", dict(game="tictacto", board="010200000"), "unknown game"),
    ("show", dict(game="othello", board="0000021001200000"), "both"),
    ("show", dict(game='{"name": "ring"}', board="010200000"), "width"),
    ("show", dict(moves="b2 b2"), "move 2"), ("show", dict(game="othello", first="x"), "line games"),
    ("show", dict(values="most"), "values must be one of none, score, minimax, all"),
    ("show", dict(playouts=-1), "playouts needs a whole number"), ("show", dict(seed=2**40), "seed needs"),
    ("show", dict(time=0), "time needs a number"), ("show", dict(count_from=2), "count_from needs"),
    ("show", dict(dialect="gym"), "unknown dialect"), ("show", dict(playuots=5), "unknown option"),
    ("show", dict(depth=2), "unknown option"), ("search", dict(weights="discs"), "weights is for Othello"),
    ("tree", dict(trace=True, backup="random"), "trace follows"), ("tree", dict(game="othello"), "nodes"),
    ("review", dict(board="010200000"), "review needs a game"),
    ("review", dict(moves="b2", values="none"), "takes no values none"),
    ("match", dict(first="perfect", second="clever"), "'clever'"),
    ("match", dict(first="perfect", second="random", board="111220000"), "already over")])
def test_causes(doors, command, options, words):
    causes = {}
    for name, door in taking(doors, command, options).items():
        with pytest.raises(Refusal) as refusal:
            door(command, options)
        causes[name] = cause(str(refusal.value))
    assert len(set(causes.values())) == 1 and words in causes["C"], causes


def options_by_the_table(door, command):
    with pytest.raises(Refusal) as refusal:
        door(command, {"nothing_like_any": 1})
    return set(str(refusal.value).split("the options are ")[1].split(", "))


@pytest.mark.parametrize("command, method, other_names", [
    ("show", "lookup", []), ("review", "review", ["file", "by_player"]), ("match", "match", []),
    ("search", "search", []), ("tree", "tree", []), ("grade", "grade", ["player", "policy"])])
def test_pythons_types_have_the_options_of_the_table(doors, command, method, other_names):
    import plybase

    parameters = set(inspect.signature(getattr(plybase.Database, method)).parameters)
    typed = getattr(plybase._options, method.title() + "Options").__annotations__
    assert {*parameters, *typed, *other_names} - {"self", "options", "agent", "by"} == (
        options_by_the_table(doors["C"], command))


def test_pythons_sample_has_the_filters_of_the_table(doors):
    import plybase

    shared = options_by_the_table(doors["C"], "grade") | options_by_the_table(doors["C"], "show")
    assert set(plybase._options.SampleFilters.__annotations__) == (
        options_by_the_table(doors["C"], "sample") - shared - {"count"})


def test_pythons_build_has_the_options_of_the_table():
    import plybase

    listed = set(re.findall(r"^  (?:-. \[ )?--([a-z]+)", run(BUILDER, "--help").stdout, re.M))
    assert set(inspect.signature(plybase.build).parameters) ^ listed == {"games", "quiet", "help", "version"}


@pytest.mark.skipif(not JS_PROJECT, reason="needs the npm package")
@pytest.mark.parametrize("call, interface", [
    ("lookup", "LookupOptions"), ("choose", "ChooseOptions"), ("read", "Question"),
    ("review", "ReviewOptions"), ("match", "MatchOptions"), ("search", "SearchOptions"),
    ("tree", "TreeOptions")])
def test_typescripts_types_have_the_options_of_the_table(doors, call, interface):
    declarations = (ROOT / "bindings/js/plybase/index.d.ts").read_text()

    def keys(name):
        pattern = rf"interface {name}(?: extends ([^{{]+))? {{(.*?)\n}}"
        bases, body = re.search(pattern, declarations, re.S).groups()
        return set(re.findall(r"^  (\w+)\??:", body, re.M)).union(*map(keys, re.findall(r"\w+", bases or "")))
    assert keys(interface) - {"signal"} == options_by_the_table(doors["JavaScript"], call)


@pytest.mark.parametrize("layout", ["rows", "packed"])
def test_a_batch_is_the_same_by_each_door_that_has_one(layout):
    file = build("games.sqlite", "othello-4x4", "tictactoe", "--layout", layout)
    positions = reference.game("othello-4x4").positions()[::100]
    lines = [f"{board} {side}" for board, side in positions]
    lines[7:7] = ["nonsense", "010200000", "111111111"]
    expected = batch("\n".join(lines), "--db", file, status=2)
    assert [answer["score"] for answer in expected[10:]] == [
        reference.game("othello-4x4").values(*position).score for position in positions[7:]]
    with serving("--db", file) as server:
        found = list(map(json.loads, server.request("/api/batch", "\n".join(lines))[1].splitlines()))
    for answer in expected + found:
        answer["error"] = cause(answer.get("error", ""))
    assert found == expected


def test_the_server_takes_columns_and_a_side():
    with serving() as server:
        answer = server.json("/api/batch?columns=board,-&to_move=x", "discs score\n---XOOXOXOOO-OOO 2")
    assert (answer["score"], answer["notes"]) == (2, ["line 1 was taken to be a header"])

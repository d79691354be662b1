"""Matches, the players that are other programs, and our own GTP engine."""

import shlex
import shutil
import sys
from pathlib import Path

import pytest

import reference
from programs import PLYBASE, ask, plybase, refusal, without_sanitizers

RHINO = shutil.which("gtp-rhino") or shutil.which("gtp-rhino", path="/usr/games")
OWN_ENGINE = f"gtp:{shlex.quote(str(PLYBASE))} gtp"


def check_games(name, match, judges=True):
    """Each game is legal and whole, and its score and first mistake are the reference's."""
    game, scores = reference.game(name), []
    for played in match["transcripts"]:
        position, mistake = game.start(), None
        for number, move in enumerate(played["transcript"].split(), 1):
            if judges and not mistake and (
                    game.move_values(*position)[move].score < game.values(*position).score):
                mistake = number, move, "first" if position[1] == played["first_plays"] else "second"
            position = game.replay([move], position)
        assert game.status(*position) == "over"
        scores.append(game.final_score(*position) * (1 if position[1] == played["first_plays"] else -1))
        found = played["first_mistake"]
        assert not judges or mistake == (found and (found["number"], found["move"], found["player"]))
    assert scores == [played["score"] for played in match["transcripts"]]
    assert [match[key] for key in ("games", "first_wins", "draws", "second_wins")] == [
        len(scores), sum(s > 0 for s in scores), scores.count(0), sum(s < 0 for s in scores)]


def gtp(commands, *words):
    return plybase("gtp", *words, stdin="\n".join(commands) + "\n").split("\n\n")[:-1]


@pytest.mark.parametrize("name", ["tictactoe", "othello-4x4"])
def test_a_match(name):
    words = "match", "--game", name, "--first", "perfect", "--second", "slips:0.5", "--games", 12, "--swap"
    match = ask(*words)
    check_games(name, match)
    assert [played["first_plays"] for played in match["transcripts"]] == [1, 2] * 6
    assert match == ask(*words) != ask(*words, "--seed", 2)
    assert f"perfect won {match['first_wins']}," in plybase(*words)


def test_slips_lie_between_perfect_and_random():
    rates = [ask("grade", "--player", player)["blunder_rate"]
             for player in ("slips:0", "slips:0.25", "random")]
    assert rates == pytest.approx([0, rates[2] / 4, rates[2]])
    assert "from 0 to 1" in refusal("grade", "--player", "slips:2")


def test_two_engines_play_each_other_and_play_takes_one():
    Path("first_free.py").write_text(
        "import sys\nfor line in sys.stdin:\n"
        "    print('abc'[line.index('0') % 3] + str(line.index('0') // 3 + 1), flush=True)")
    engine = f"engine:{sys.executable} first_free.py"
    match = ask("match", "--first", engine, "--second", engine)
    assert match["transcripts"][0]["transcript"] == "a1 b1 c1 a2 b2 c2 a3"
    assert "x plays a1" in plybase("play", "--opponent", engine, stdin="b2\nquit\n")


def test_our_engine_through_the_protocol():
    match = ask("match", "--game", "othello", "--first", OWN_ENGINE, "--second", "random",
                "--games", 8, "--swap")
    check_games("othello-4x4", match)
    assert all(played["score"] >= 8 for played in match["transcripts"][1::2])
    text = plybase("play", "--game", "othello", "--opponent", OWN_ENGINE, stdin="b1\nundo\na2\nquit\n")
    assert text.count("White plays a1") == 2


def test_gtp_commands():
    talk = [("protocol_version", "= 2"), ("7 name # comment", "=7 Plybase"), ("known_command undo", "= true"),
            ("fly", "? unknown command"), ("boardsize 9", "? unacceptable size"), ("boardsize 4", "= "),
            ("undo", "? cannot undo"), ("play b", "? syntax error"), ("play w b1", "? illegal move"),
            ("play black a1", "? illegal move"), ("play B B1", "= "), ("play w c1", "= "),
            ("play b d3", "= "),
            ("play w a1", "= "), ("reg_genmove b", "= pass"), ("play w b4", "= "), ("undo", "= "),
            ("final_score", "? cannot score"), ("play b pass", "= "), ("play w b4", "= "),
            ("genmove b", "= a4"), ("clear_board", "= "),
            ("play b b1", "= "), ("play w c1", "= "),
            ("genmove black", "= d1"), ("quit", "= ")]
    assert gtp([command for command, _ in talk] + ["name"]) == [reply for _, reply in talk]
    assert gtp(["genmove b"])[0][2:] in ("d3", "c4", "f5", "e6")
    assert "plays Othello" in refusal("gtp", "--game", "tictactoe")


def test_gtp_drops_control_characters_and_checks_numbers():
    talk = [("\0n\x01a\rme\x7f\r", "= Plybase"), ("1\tknown_command\tname", "=1 true"), ("komi 6.5", "= "),
            ("komi six", "? syntax error"), ("time_settings 1 x 1", "? syntax error"),
            ("time_left red 1 1", "? syntax error"), ("time_left b 60 0", "= ")]
    assert gtp([command + "\n\x02\r" for command, _ in talk]) == [reply for _, reply in talk]
    Path("noisy").write_text(f"{shlex.quote(str(PLYBASE))} gtp | sed -u 's/^=/\\x01=\\r/; s/$/\\r/'")
    players = "--first", "gtp:sh noisy", "--second", "random"
    check_games("othello-4x4", ask("match", "--game", "othello", *players))


@pytest.mark.parametrize("words", [
    ["grade", "--game", "othello", "--illegal", "count", "--player"],
    ["match", "--game", "othello", "--second", "random", "--first"],
    ["match", "--game", "othello-6x6", "--first", "random", "--second"]])
def test_an_engine_that_ignores_the_size(words):
    Path("deaf").write_text(f"sed -u 's/boardsize.*/clear_board/' | {shlex.quote(str(PLYBASE))} gtp")
    assert "but ignores it" in refusal(*words, "gtp:sh deaf")


def test_a_long_match_is_one_object():
    check_games("tictactoe", ask("match", "--first", "random", "--second", "slips:0.5", "--games", 2000))


@pytest.mark.parametrize("script, status, cause", [
    ("exit 3", 1, "exited with status 3"), ("sleep 5", 1, "--timeout"), ("yes hello", 2, "not GTP"),
    ("while read l; do printf '= z9\\n\\n'; done", 2, "'z9'")])
def test_a_bad_gtp_engine_is_one_line(script, status, cause):
    assert cause in refusal("match", "--game", "othello", "--first", f"gtp:{script}", "--second", "random",
                            "--timeout", "0.5", status=status)


def test_what_gtp_cannot_do_is_refused():
    assert "plain Othello" in refusal("match", "--first", OWN_ENGINE, "--second", "random")
    assert "--moves" in refusal("match", "2220111002110200", "1", "--first", OWN_ENGINE, "--second", "random")
    assert "two players" in refusal("match", "--first", "random")


@without_sanitizers
@pytest.mark.skipif(not RHINO, reason="needs grhino")
def test_whole_games_against_rhino():
    players = "--first", "random", "--second", f"gtp:{RHINO} --level=1 --book=0"
    match = ask("match", "--game", "othello-8x8", *players, "--games", 4, "--swap", "--time", "0.05")
    check_games("othello-8x8", match, judges=False)
    assert any("pass" in played["transcript"] for played in match["transcripts"])
    assert all(played["unjudged"] > 30 for played in match["transcripts"])
    assert "unacceptable size" in refusal("match", "--game", "othello-6x6", *players)


def test_the_final_score_gives_the_empty_cells_to_the_winner():
    commands = [f"play {'bw'[n % 2]} {move}" for n, move in enumerate("e6 f4 e3 f6 g5 d6 e7 f5 c5".split())]
    assert gtp([*commands, "final_score"])[-1] == "= B+64"


def test_an_engine_that_resigns_loses():
    Path("quitter").write_text("""while read command rest; do
        if [ $command = genmove ]; then printf '= resign\\n\\n'; else printf '=\\n\\n'; fi; done""")
    words = "match", "--game", "othello", "--first", "gtp:sh quitter", "--second", "random", "--swap"
    match = ask(*words)
    assert (match["first_wins"], match["second_wins"]) == (0, 2)
    assert [(game["score"], game["resigned"]) for game in match["transcripts"]] == [(-16, True)] * 2
    assert "White resigned" in plybase(*words)
    assert "White resigns" in plybase("play", "--game", "othello", "--opponent", "gtp:sh quitter", stdin="b1")
    assert gtp(["genmove b"], "--player", "gtp:sh quitter") == ["= resign"]

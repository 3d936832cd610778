"""Exports, as our own reader and GNU Backgammon read them back."""

import random
import re

import pytest

from gammonhall.records.mat_reader import read_mat
from gammonhall.records.position_ids import gnubg_position_id
from gammonhall.rules import Phase, legal_plays
from tests.records.gnubg import ask_gnubg
from tests.records.matches import forfeited, play, timed_out, voided

AWKWARD_NAMES = [
    ("ana", "radu"),
    ("Ștefan: 3, 1500", "; Game 2"),
    ("ă" * 40, ""),
    ('"] 5 point match', "1) 31: 8/5 Wins"),
    ("{winner}", "🎲" * 9),
]
CUBE_HAPPY = {"double": 60, "beaver": 6, "resign": 25, "accept_resign": 0.5}
NO_CUBE = {"double": 0, "resign": 0}


def random_match(seed):
    """Any conventions, and any ending, with short games full of cube actions among them."""
    rng = random.Random(seed)
    conventions = [name for name in ("beaver", "jacoby", "crawford") if rng.random() < 0.6]
    weights = rng.choice([{}, CUBE_HAPPY, CUBE_HAPPY])
    commands = rng.choice([10**6, 10**6, rng.randint(0, 60)])
    length = rng.choice([2, 5, 25] if weights else [1, 3, 5])
    played = play(seed, length, conventions, weights=weights, stop=lambda m: m.version > commands)
    if played.match.result:
        return played
    endings = [timed_out, voided, *[lambda p: forfeited(p, seed % 2)] * played.match.begun]
    return rng.choice(endings)(played)


def about_to_win(match):
    state = match.state
    plays = legal_plays(state.position, state.dice) if state.dice else []
    return len(plays) == 1 and plays[0].position.mover[0] == 15


@pytest.fixture(scope="module")
def matches():
    return [
        *map(random_match, range(50)),
        play(1, 5, ["jacoby", "crawford"], weights=NO_CUBE),
        timed_out(play(2, 1, weights=NO_CUBE, stop=about_to_win)),
        timed_out(play(3, 9, ["beaver"], weights=CUBE_HAPPY, stop=in_phase(Phase.BEAVER))),
        timed_out(play(4, 9, weights=CUBE_HAPPY, stop=in_phase(Phase.DOUBLE))),
        timed_out(play(5, stop=lambda match: True)),
    ]


def in_phase(phase):
    return lambda match: match.state.phase is phase


def exports(matches):
    for index, played in enumerate(matches):
        names = AWKWARD_NAMES[index % len(AWKWARD_NAMES)]
        yield played, names, played.mat(names)


def test_the_sample_holds_every_awkward_case(matches):
    text = "".join(mat for _, _, mat in exports(matches))
    for pattern in (
        r"Beavers => ",
        r"Doubles => \d+ +Doubles",
        r"\) +Drops +Wins",
        r"\?\?\?\? +Wins",
        r"Jacoby Last Play",
        r"(Game \d+\n.*\n)\n \1",
        "wins on time",
        "wins by forfeit",
        "No winner",
    ):
        assert re.search(pattern, text), pattern


def on_the_board(moments):
    """The plays, cube actions and results, with the state that each came from."""
    return [
        (m.event.type, m.event.seat, m.event.steps, m.event.points, m.event.ending)
        + (() if m.event.ending else (m.before.checkers, m.before.cube, m.before.score))
        + ((m.before.crawford_game, sorted(m.before.dice)) if m.event.steps else ())
        for m in moments
        if m.event.type in ("play", "double", "beaver", "take", "drop", "game_over")
    ]


def test_export_then_replay_is_the_identity(matches):
    for played, names, mat in exports(matches):
        read = read_mat(mat)
        assert (read.rules, read.names, read.notes) == (played.match.settings.rules, names, ())
        assert on_the_board(read.moments) == on_the_board(played.moments)
        assert len(read.games) == played.match.state.game
        last = read.games[-1]
        assert last.checkers == played.match.state.checkers
        assert (last.ending is None) == (played.match.result.reason != "score")


IMPORT = """
def answer(path):
    gnubg.command("import mat " + path)
    games = gnubg.match(0, 1, 0, 0)["games"]
    score = [sum(g["info"]["points-won"] for g in games if g["info"]["winner"] == s) for s in "XO"]
    actions = [(g["info"], action) for g in games for action in g["game"]]
    return {
        "score": score,
        "boards": [a["board"] for _, a in actions if a["action"] == "move" and a.get("move")],
        "crawford_doubles": sum(a["action"] == "double" for g, a in actions if g.get("crawford")),
    }
"""


@pytest.mark.slow
def test_gnu_backgammon_imports_every_position_and_reaches_our_score(matches, tmp_path):
    paths = [tmp_path / f"{index}.mat" for index in range(len(matches))]
    for path, (_, _, mat) in zip(paths, exports(matches), strict=True):
        path.write_text(mat, encoding="utf-8")
    answers, output = ask_gnubg(IMPORT, list(map(str, paths)), tmp_path)
    assert not re.search("WARNING|Unrecogni|doesn't follow", output)
    for path, played, answer in zip(paths, matches, answers, strict=True):
        assert answer["score"] == list(played.match.state.score), path
        assert answer["crawford_doubles"] == 0, path
        ours = [gnubg_position_id(m.before.position) for m in played.moments if m.event.steps]
        left_out = path.read_text(encoding="utf-8").count("Jacoby Last Play")
        assert len([board for board in ours if board not in answer["boards"]]) <= left_out, path


def test_a_name_cannot_add_lines():
    mat = play(1, 1).mat(("ana\n9 point match", "radu\u2028\x00"))
    assert (read_mat(mat).rules.length, read_mat(mat).names) == (1, ("ana 9 point match", "radu  "))

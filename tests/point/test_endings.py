"""Seeded random games by the point: their prices, their records and their exports."""

import json
import random
import re
import shutil
import subprocess
from dataclasses import replace
from pathlib import Path

import pytest

from gammonhall.domain.fair_play.dossier import meeting_of
from gammonhall.records.mat_reader import read_mat
from gammonhall.records.verify import verify_record
from gammonhall.rules import MatchState, Phase, Position, Rules
from tests.records.gnubg import ask_gnubg
from tests.records.matches import STAKE, forfeited, play, timed_out, voided
from tests.records.test_mat_writer import CUBE_HAPPY, IMPORT, NO_CUBE, in_phase, on_the_board

CLIENT = Path(__file__).parents[2] / "web/public/js/client/index.js"
VERIFY_IN_JAVASCRIPT = """
import { readFileSync } from "node:fs";
const { verify, webCrypto } = await import(process.argv[1]);
const faults = [];
for (const record of JSON.parse(readFileSync(0))) {
    faults.push((await verify(webCrypto(crypto), record)).fault ?? null);
}
console.log(JSON.stringify(faults));
"""


def random_game(seed):
    rng = random.Random(seed)
    conventions = [name for name in ("beaver", "jacoby") if rng.random() < 0.5]
    weights = rng.choice([NO_CUBE, {"resign": 0}, CUBE_HAPPY, CUBE_HAPPY])
    longest = 12 if weights is CUBE_HAPPY else 260
    commands = rng.choice([10**6, rng.randint(3, longest), rng.randint(3, longest)])
    point_value = rng.choice([100, 100, 137, 250, 499, STAKE])

    def stop(match):
        return match.version > commands

    played = play(seed, 1, conventions, weights=weights, stop=stop, point_value=point_value)
    if played.match.result:
        return played
    if seed % 10 == 0:
        return voided(played)
    return timed_out(played) if seed % 3 == 0 else forfeited(played, seed % 2)


@pytest.fixture(scope="module")
def games():
    stop = in_phase(Phase.BEAVER)
    beavered = play(3, 1, ["beaver"], weights=CUBE_HAPPY, stop=stop, point_value=100)
    return [*map(random_game, range(60)), forfeited(beavered, 0), forfeited(beavered, 1)]


def won(games):
    return [it for it in games if it.match.result.winner is not None]


def test_the_sample_has_every_way_of_ending(games):
    matches = [it.match for it in games]
    assert {it.result.reason for it in matches} == {"score", "timeout", "forfeit", "void"}
    assert {it.state.phase for it in matches} == set(Phase) - {Phase.OPENING}
    endings = {it.state.last_game.ending for it in matches if it.state.last_game}
    assert endings == {"bearoff", "drop", "resign"}
    assert any(it.result.points * it.settings.point_value > STAKE for it in matches)


def test_no_ending_costs_more_than_the_stake_and_the_money_adds_up(games):
    for played in won(games):
        match = played.match
        assert 0 < match.amount <= STAKE
        assert match.payout + (STAKE - match.amount) + 2 * match.fee == 2 * STAKE
        assert meeting_of(match, played.events).stake == match.amount


def test_leaving_is_never_cheaper_than_the_loss_that_playing_on_at_that_cube_brought(games):
    prices = set()
    for played in games:
        game = played.match.state.last_game
        if game and game.ending == "bearoff":
            states = [it.before for it in played.moments if it.before.phase in ("roll", "move")]
            for state in (it for it in states if it.cube.value == game.cube):
                assert state.points_for_leaving(1 - game.winner) >= game.points
                prices.add(state.points_for_leaving(1 - game.winner) // game.cube)
    assert prices == {1, 2, 3}


def test_leaving_in_the_face_of_a_double_or_a_beaver_costs_what_a_drop_does(games):
    states = [moment.before for played in games for moment in played.moments]
    offers = [it for it in states if it.phase in (Phase.DOUBLE, Phase.BEAVER)]
    assert {it.phase for it in offers} == {Phase.DOUBLE, Phase.BEAVER}
    for state in offers:
        assert state.points_for_leaving(state.to_act) == state.drop().last_game.points


@pytest.mark.parametrize(
    ("leaver", "other", "points"),
    [
        ({6: 13, 25: 1}, {6: 15}, 1),
        ({6: 14, 18: 1}, {6: 15}, 2),
        ({6: 14, 18: 1}, {6: 14, 8: 1}, 3),
        ({6: 15}, {6: 14, 25: 1}, 3),
        ({6: 14, 19: 1}, {5: 15}, 3),
    ],
)
def test_the_worst_result_still_possible(leaver, other, points):
    state = replace(MatchState.new(Rules(0, limit=8)), phase=Phase.ROLL)
    assert replace(state, checkers=Position.of(leaver, other)).points_for_leaving(0) == points


def faults_in_python(records):
    return [(problem := verify_record(it).problem) and problem.fault for it in records]


def faults_in_javascript(records):
    command = [shutil.which("node"), "--input-type=module", "-e", VERIFY_IN_JAVASCRIPT, CLIENT]
    return json.loads(subprocess.check_output(command, input=json.dumps(records), text=True))


@pytest.mark.parametrize("faults_in", [faults_in_python, faults_in_javascript])
def test_a_verifier_passes_every_record_and_notices_wrong_money(games, faults_in):
    records = [it.record() for it in games]
    doubled = next(it for it in records if any(e["type"] == "double" for e in it["events"]))
    dead_cube = doubled | {"stake": doubled["settings"]["point_value"]}
    wrong = [
        doubled | {"result": doubled["result"] | {field: doubled["result"][field] + 1}}
        for field in ("points", "amount", "payout")
    ]
    expected = [None] * len(records) + ["move"] + ["result"] * 3
    assert faults_in([*records, dead_cube, *wrong]) == expected


@pytest.mark.slow
def test_the_export_is_an_unlimited_session_that_gnu_backgammon_scores_as_we_do(games, tmp_path):
    paths = [tmp_path / f"{index}.mat" for index in range(len(games))]
    for path, played in zip(paths, games, strict=True):
        mat = played.mat()
        read = read_mat(mat)
        assert read.rules == replace(played.match.state.rules, limit=None)
        assert on_the_board(read.moments) == on_the_board(played.moments)
        assert "the match" not in mat
        path.write_text(mat)
    answers, output = ask_gnubg(IMPORT, list(map(str, paths)), tmp_path)
    assert not re.search("WARNING|Unrecogni|doesn't follow", output)
    assert [it["score"] for it in answers] == [list(it.match.state.score) for it in games]

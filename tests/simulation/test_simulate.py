"""The room survives the simulator, and the simulator would notice if it didn't."""

import os
import re
import subprocess
import sys
from collections import Counter

import pytest
from typer.testing import CliRunner

from gammonhall.service.matches import outages
from gammonhall_local.cli.simulate import app
from gammonhall_local.simulation.faults import Fault, FaultPlan
from gammonhall_local.simulation.planted import PLANTED
from gammonhall_local.simulation.run import simulate, simulate_room

pytestmark = pytest.mark.slow
LOST_TIME = "could be used|lost to an outage"
# What each mistake must be caught as, by any seed: a change to the room reshuffles them.
SYMPTOMS = {
    "no-match-condition": "version is|changed after its end",
    "no-account-condition": "hold .* (vanished|is back)|player.*should be|still due: ..match#",
    "no-desk-condition": "overfull|after its start|paid in|still due|unfinished",
    "no-show-ranked": "return from",
    "byes-forgotten": "bye out of turn",
    "swiss-ranked-by-wins": "return from",
    "no-receipt": "took effect twice|acknowledged, not stored",
    # The room replays a record to show it, so the model sees the gap only if it is a whole game.
    "no-log-page": "lacks .* acknowledged|(?s:in (views_from|meeting_of).*rules.errors)",
    "no-rollback": "the money of",
    "no-closing-credit": "never closed",
    "unbooked-rollback": "lack the rollback",
    "unpublished-guarantee": "the feed lacks",
    "unlisted-for-audit": "the nightly audit's total",
    "audit-counts-twice": "the nightly audit's total",
    "no-sweep": "still due|stopped starting|timed out late",
    "no-outage-rule": LOST_TIME,
    "only-long-outages": LOST_TIME,
    "outage-drains-bank": "charged .* could be used",
    "probe-skips-pushes": LOST_TIME,
    "no-precedence": "held up by",
    "limit-ignores-waiting": "above their limit",
    "adjustment-per-operator": "took effect twice",
    "torn-transaction": "should be",
    "unstored-acknowledgement": "shown before it was stored|lacks .* acknowledged",
    "fresh-credit-id": "the money of|closed twice|isn't open",
    "leaving-costs-the-cube": "has won is",
    "fee-rounded-up": "the ledger's house is",
}
# The seed to try first for the rarest. A stale seed costs only time.
FIRST_SEEDS = {
    "no-account-condition": 2,
    "no-desk-condition": 17,
    "no-precedence": 20,
    "unpublished-guarantee": 9,
}


@pytest.fixture(scope="module")
def outcomes():
    return list(simulate(seed=1, matches=300))


@pytest.mark.xdist_group("outcomes")
def test_a_few_seeds_end_without_a_breach(outcomes):
    assert [(it.seed, it.breach) for it in outcomes if it.breach] == []


@pytest.mark.xdist_group("outcomes")
def test_those_seeds_meet_every_fault_ending_and_wallet(outcomes):
    assert set(sum((it.faults for it in outcomes), Counter())) == set(Fault)
    endings = sum((it.endings for it in outcomes), Counter())
    assert set(endings) == {"score", "forfeit", "timeout", "void", "walkover"}
    assert any(it.counts["tournaments finished"] for it in outcomes if it.seamless)
    for name in ("knockout", "swiss"):
        assert any(it.counts[f"{name} tournaments paid"] for it in outcomes)
    assert any(it.counts["tournaments cancelled"] for it in outcomes)
    assert {it.seamless for it in outcomes} == {True, False}
    assert any(it.counts["games by the point"] for it in outcomes if it.counts["rounds"])
    assert any(it.counts["rounds"] for it in outcomes)
    assert all(sum(it.counts[f"{name} audits"] for it in outcomes) for name in ("nightly", "full"))
    assert sum(it.counts["matches"] for it in outcomes) >= 300


@pytest.mark.parametrize("mistake", PLANTED)
def test_a_planted_mistake_is_caught(mistake, monkeypatch):
    if mistake == "no-precedence":  # it takes minutes to find where hostility is as rare as usual
        usual = FaultPlan.occurs
        monkeypatch.setattr(FaultPlan, "occurs", lambda *it: it[1] is Fault.HOSTILITY or usual(*it))
    seeds = sorted(range(60), key=lambda seed: seed != FIRST_SEEDS.get(mistake))
    with PLANTED[mistake]():
        # A mistake can trip another check first, depending on the seed.
        breaches = (simulate_room(seed, 15).breach or "" for seed in seeds)
        assert any(re.search(SYMPTOMS[mistake], breach) for breach in breaches)


def test_an_error_that_the_room_swallows_is_a_breach(monkeypatch):
    monkeypatch.setattr(outages, "given_back", lambda work, match, begun_by: 1 / 0)
    assert "ZeroDivisionError" in simulate_room(1, 5).breach


def run_in_new_process(seed, hash_seed):
    command = ["-c", "from gammonhall_local.cli.simulate import app; app()"]
    return subprocess.run(
        [sys.executable, *command, "--seed", str(seed), "--matches", "15"],
        env=os.environ | {"PYTHONHASHSEED": str(hash_seed)},
        capture_output=True,
        text=True,
        check=True,
    ).stdout


def test_a_seed_gives_the_same_run_in_every_process():
    first = run_in_new_process(seed=7, hash_seed=1)
    assert first == run_in_new_process(seed=7, hash_seed=2)
    assert first == CliRunner().invoke(app, ["--seed", "7", "--matches", "15"]).stdout
    assert simulate_room(7, 2).digest != simulate_room(8, 2).digest


def test_a_breach_exits_1_with_a_command_that_repeats_it():
    failed = CliRunner().invoke(app, ["--seed", "3", "--plant", "no-match-condition"])
    assert failed.exit_code == 1
    breach, advice = failed.stdout.splitlines()[-2:]
    again = CliRunner().invoke(app, advice.partition("gammonhall simulate ")[2].split())
    assert again.exit_code == 1
    assert breach.startswith("BREACH with seed")
    assert breach in again.stdout


@pytest.mark.parametrize(
    ("arguments", "named"),
    [("--matches 0", "--matches"), ("--seed -1", "--seed"), ("--plant weeds", "no-receipt")],
)
def test_bad_arguments_are_explained(arguments, named):
    result = CliRunner().invoke(app, arguments.split())
    assert result.exit_code == 2
    assert named in result.output

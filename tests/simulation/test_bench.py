"""The targets that are counts hold on every commit. Timed ones are only checked to run."""

import shutil
from collections import Counter

import pytest
import typer

from gammonhall.service.core.store import ABSENT, Item, Key, Listing, Put
from gammonhall_functions.routing import ROUTES
from gammonhall_local.bench import __main__ as bench
from gammonhall_local.bench import (
    calls,
    cold_start,
    cost,
    demand,
    handler_cpu,
    item_size,
    limits,
    release,
    scale,
    visits,
)
from gammonhall_local.bench.meter import MeteredStore, billed_bytes
from infra.stage import load_stage
from tests.browser.people import lacking

ORDINARY = Counter(GetItem=1, PutItem=1, PostToConnection=1)
ARCHIVING = Counter(GetItem=1, TransactWriteItems=1, PostToConnection=1)


@pytest.fixture
def released():
    try:
        release.checkout()
    except release.ReleaseMissing as missing:
        pytest.skip(str(missing))


@pytest.mark.slow
def test_a_roll_or_play_makes_three_calls_and_one_more_for_any_crowd():
    for spectators, extra in ((0, Counter()), (500, Counter(SendMessage=1))):
        made = calls.calls_by_command(spectators)
        assert (made.count(ORDINARY + extra), made.count(ARCHIVING + extra)) == (59, 1)


def test_the_match_item_is_usually_a_kilobyte_and_stays_small_with_the_longest_names():
    usual = item_size.sizes(item_size.USUAL_PLAYERS, length=5)
    assert item_size.share_in_a_kilobyte(usual) >= item_size.USUALLY
    assert max(item_size.sizes(item_size.longest_players(), length=5)) <= item_size.MOST_BYTES


@pytest.mark.slow
def test_a_million_commands_cost_no_more_than_their_targets():
    shortest, usual = cost.usage(length=1, matches=5)[0], cost.usage(length=5)[0]
    assert 3.75 < cost.dollars(usual) <= cost.MOST_DOLLARS[5]
    assert cost.dollars(shortest) <= cost.MOST_DOLLARS[1]
    assert usual["write units"] <= cost.MOST_WRITE_UNITS


@pytest.mark.slow
@pytest.mark.usefixtures("released")
def test_the_release_is_measured_on_its_own_code():
    assert release.call("calls", "most_calls", 0) == ORDINARY + Counter(Query=1)


@pytest.mark.slow
def test_no_action_reads_more_in_a_larger_room():
    small, large = scale.usage(1000), scale.usage(1100)
    assert scale.grown(small, large) <= scale.CAPPED
    assert set(ROUTES) - set(small) == scale.UNBOUNDED, (
        "add the new action to bench/every_action.py"
    )
    assert not any(scans for _, _, scans in small.values())


def test_none_of_the_rooms_own_limits_binds_under_100_000_matches():
    stage, rates = load_stage("prod"), demand.each_second(length=1)
    assert [it.name for it in limits.own_limits(stage, rates) if it.binds_at <= 100_000] == []


@pytest.mark.slow
def test_a_hidden_lobby_sends_nothing_but_a_ping_every_four_minutes():
    if not shutil.which("node"):
        lacking("needs Node")
    hour = visits.hour_of(visits.ROOT, visits.lobby(5, "hidden"))
    assert (hour.commands, hour.used["pushes"]) == ({"ping": 15}, 0)


def test_the_meter_bills_as_dynamodb_does():
    store, key = MeteredStore(), Key("p", "s")
    item = Item(key, "k", 1, 1, "{}", wake_at=5, listing=Listing("l", "r"))
    assert billed_bytes(Item(key, "k", 1, 1, "{}")) == len("pkpskskindkschema1revision1data{}")

    store.commit([Put(item, ABSENT)])
    assert store.used["write units"] == store.used["wake index write units"] == 1
    store.used.clear()
    moved = Item(key, "k", 1, 2, "{}", wake_at=6, listing=item.listing)
    store.commit([Put(moved, 1), Put(Item(Key("p", "t"), "k", 1, 1, "{}"), ABSENT)])
    assert +store.used == {"calls": 1, "write units": 4, "wake index write units": 2}


@pytest.mark.slow
@pytest.mark.usefixtures("released")
def test_the_timed_benchmarks_run(monkeypatch):
    for setting in ("_PROCESSES", "_TURNS"):
        monkeypatch.setattr(handler_cpu, setting, 1)
    monkeypatch.setattr(cold_start, "_TURNS", 1)
    play, start, memory = (*handler_cpu.figures(), *cold_start.figures())
    for timed in (play.ours, play.released, start.ours, start.released):
        assert float(timed.partition(" ms")[0]) > 0
    assert memory.met


def test_a_missed_target_fails_the_run(monkeypatch, capsys):
    monkeypatch.setattr(calls, "calls_by_command", lambda spectators: [ORDINARY + Counter(Scan=1)])
    monkeypatch.setattr(release, "call", lambda *_: ORDINARY)
    with pytest.raises(typer.Exit) as stopped:
        bench.bench(["calls"])
    assert stopped.value.exit_code == 1
    assert "NO" in capsys.readouterr().out

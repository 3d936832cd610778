"""The audit in the background: what it reads, what it finds, and what it survives."""

import json
from contextlib import suppress
from dataclasses import replace

import pytest

from gammonhall.service.accounts import ACCOUNTS
from gammonhall.service.audit import running, walking
from gammonhall.service.audit.stored import AUDIT_SHARDS, AUDITS
from gammonhall.service.core.store import Conflict, Delete, Item, Put
from gammonhall.service.core.work import Work, transact
from gammonhall.service.money import wallet
from gammonhall.service.money.stored import ENTRIES
from gammonhall.service.money.transfers import transfer
from gammonhall.service.timers import fire_timer
from gammonhall.service.unaudited import SHARDS, UNAUDITED, Ledger
from gammonhall_local.bench.meter import MeteredStore
from gammonhall_local.runtime import data_file
from tests.room.test_audit import DAMAGES, inflate, lose_entry
from tests.simulation.test_found import EchoingStore
from tests.tournaments.hall import DEPOSIT, MINUTE, SECOND, SETTINGS, Hall
from tests.tournaments.test_stored_by_a_release import CUP, SAMPLE


class Books(Hall):
    def deposit(self, player, amount=100):
        transfer(self.room, self.room.new_id(), player, amount)

    def open_table(self, host):
        return self.send(host, "table.create", stake=1000, settings=SETTINGS)["table"]["id"]

    def cash_match(self, winner, loser):
        table_id = self.open_table(winner)
        request = self.send(loser, "table.join", table_id=table_id)["request_id"]
        self.send(winner, "table.accept", table_id=table_id, request_id=request)
        [match_id] = self.send(loser, "me")["matches"]
        for player in (winner, loser):
            self.send(player, "match.ready", match_id=match_id, seed=player)
        self.send(loser, "match.forfeit", match_id=match_id)

    def last_audit(self):
        self.advance()
        status = self.send("boss", "operator.status")
        assert not status["auditing"]
        return status["last_audit"]

    def night(self):
        self.advance(61 * SECOND)
        running.start_nightly(self.room)
        return self.last_audit()

    def full(self):
        self.advance(61 * SECOND)
        assert self.send("boss", "operator.full_audit")["auditing"]
        return self.last_audit()

    def agrees_with(self, audit):
        recomputed = self.send("boss", "ledger.audit")
        return recomputed["balanced"] and audit == recomputed | {"audited_at": audit["audited_at"]}

    def stored(self, kind):
        return [it for it in self.room.store.items.values() if it.kind == kind]


def audited_room(**options):
    books = Books(**options)
    books.join("ana", "radu")
    assert books.night()["deposited"] == 2 * DEPOSIT
    return books


@pytest.fixture
def books(nothing_logged):
    return audited_room()


def cost_of_a_night(idle_players, earlier_deposits):
    books = audited_room(store=(store := MeteredStore()))
    books.join(*(f"idle{n}" for n in range(idle_players)))
    for _ in range(earlier_deposits):
        books.deposit("ana")
    books.night()
    books.cash_match("ana", "radu")
    books.open_table("ana")
    books.advance(61 * SECOND)
    store.used.clear()
    store.read_units = 0
    running.start_nightly(books.room)
    books.advance()
    cost = {**store.used, "read units": store.read_units}
    assert books.agrees_with(books.last_audit())
    return cost


@pytest.mark.slow
def test_the_same_day_costs_the_same_in_a_small_room_and_a_large_one():
    small = cost_of_a_night(idle_players=0, earlier_deposits=0)
    assert cost_of_a_night(idle_players=1000, earlier_deposits=1000) == small
    assert "scans" not in small


def test_only_a_players_first_change_since_an_audit_writes_anything_for_it(books):
    for _ in range(3):
        books.cash_match("ana", "radu")
    assert [it.revision for it in books.stored("unaudited")] == [1, 1]
    assert books.night()["house"] == 240
    assert books.stored("unaudited") == []


def test_every_shard_is_due_at_once(books):
    running.start_nightly(books.room)
    assert len(list(books.room.store.due(books.now))) == SHARDS


@pytest.mark.parametrize(("damage", "problem"), DAMAGES)
def test_it_names_a_fault_in_what_has_changed_every_night(books, damage, problem):
    books.open_table("ana")
    transact(books.room, lambda work: damage(work, "ana"))
    books.advance(61 * SECOND)
    found = books.full() if damage is lose_entry else books.night()  # that entry is an old one
    assert problem in " ".join(found["problems"])
    assert books.night()["problems"] == found["problems"]
    assert books.metrics["AuditProblems"] == [0, *[len(found["problems"])] * 2]


def test_a_new_entry_that_is_lost_or_that_should_not_exist_is_found(books):
    books.deposit("ana")
    books.deposit("radu")
    new = [it for it in books.stored("entry") if ENTRIES.decode(it).number == 2]
    books.room.store.commit([Delete(new[0].key, None)])
    forged = replace(ENTRIES.decode(new[1]), key="forged", number=9)
    transact(books.room, lambda work: work.put(ENTRIES, forged))
    problems = books.night()["problems"]
    assert "player ana: has 1 entries instead of 2" in problems
    assert "player radu: has 3 entries instead of 2" in problems


def test_a_hold_is_checked_for_as_long_as_it_is_open(books):
    books.open_table("ana")
    assert books.night()["held"] == 1000
    books.room.store.commit([Delete(books.stored("table")[0].key, None)])
    assert "has no live table" in books.night()["problems"][0]


def test_only_a_full_audit_finds_damage_to_an_idle_account_and_a_night_sees_it_mended(books):
    sound = books.room.store.get(ACCOUNTS.key("ana"))
    transact(books.room, lambda work: inflate(work, "ana"))
    assert books.night()["balanced"]
    assert not books.full()["balanced"]
    assert not books.night()["balanced"]
    books.room.store.commit([Put(sound, None)])
    assert books.agrees_with(books.night())
    assert books.send("boss", "operator.trail")["entries"][0]["action"] == "operator.full_audit"


def test_an_account_that_is_gone_is_named(books):
    books.deposit("ana")
    books.room.store.commit([Delete(ACCOUNTS.key("ana"), None)])
    assert books.night()["problems"] == ["player ana: is gone"]


def test_an_account_that_is_listed_unawares_can_still_change(books):
    transact(books.room, lambda work: work.put(UNAUDITED, Ledger("ana")))
    books.deposit("ana")
    assert books.agrees_with(books.night())


def test_a_lagging_statement_raises_no_alarm(books, monkeypatch):
    books.cash_match("ana", "radu")
    monkeypatch.setattr(books.room.store, "listed", lambda name, span: [])
    assert books.agrees_with(books.night())


def test_an_entry_is_counted_once_however_late_and_out_of_order_it_lands(books):
    slow_clock = replace(books.room, now=lambda: books.now - 10 * MINUTE)
    books.advance(2 * MINUTE)
    books.deposit("ana", 1)
    transfer(slow_clock, "earlier", "ana", 20)
    running.start_nightly(books.room)
    assert books.last_audit()["deposited"] == 2 * DEPOSIT + 20
    transfer(slow_clock, "late", "ana", 300)
    transfer(slow_clock, "late too", "radu", 4000)
    assert books.night()["deposited"] == 2 * DEPOSIT + 4321


def test_a_change_between_a_check_and_its_commit_is_kept_for_the_next_night(books, monkeypatch):
    books.deposit("ana", 1)
    read_ahead = running._read_ahead

    def interrupted(work, findings):
        read_ahead(work, findings)
        if findings:
            monkeypatch.undo()
            books.deposit("ana", 20)

    monkeypatch.setattr(running, "_read_ahead", interrupted)
    assert books.night()["deposited"] == 2 * DEPOSIT + 1
    assert books.night()["deposited"] == 2 * DEPOSIT + 21


def test_a_commit_that_is_on_its_way_when_an_account_is_closed_has_to_start_again(books):
    books.deposit("ana")
    wallet.adjust(slow := Work(books.room), "ana", "slow", 5, None)
    books.night()
    with pytest.raises(Conflict):
        slow.commit()


def test_a_guarantee_is_in_the_totals(books):
    cup, _ = books.started(2, guarantee=5000)
    books.play_out(cup)
    assert books.night()["house"] < 0
    assert books.agrees_with(books.night())
    assert books.stored("unaudited") == []


def test_it_survives_lost_and_doubled_timers_and_late_copies_of_writes(monkeypatch):
    monkeypatch.setattr(running, "_ONE_STRETCH_MS", 0)
    monkeypatch.setattr(walking, "_NEW_ENTRIES_IN_PAGE", 2)
    books = audited_room(store=(store := EchoingStore()))
    for _ in range(3):
        books.cash_match("ana", "radu")
    books.advance(2 * MINUTE)
    with monkeypatch.context() as lossy:
        lossy.setattr(books, "arm", lambda timers, now: None)
        running.start_nightly(books.room)
        timers, shard = list(store.due(books.now)), books.stored("audit_shard")[0]
        for timer in timers:
            fire_timer(books.room, timer)
        running.resume(books.room, AUDIT_SHARDS.decode(shard))
        running.start_nightly(books.room)
        books.advance(20 * MINUTE)
    for writes in [it for it in store.commits if any("audit" in w.key.sort for w in it)]:
        with suppress(Conflict):
            store.commit(writes)
    assert books.agrees_with(books.last_audit())
    assert books.agrees_with(books.night())
    assert books.metrics["AuditProblems"] == [0, 0, 0]


def test_a_full_audit_takes_the_place_of_a_night_that_is_half_done(books):
    books.join(*(f"p{n}" for n in range(40)))
    books.advance(2 * MINUTE)
    running.start_nightly(books.room)
    for timer in list(books.room.store.due(books.now))[: SHARDS // 2]:
        fire_timer(books.room, timer)
    books.send("boss", "operator.full_audit")
    assert books.last_audit()["deposited"] == 42 * DEPOSIT
    assert books.agrees_with(books.night())


def released_audit(name, now):
    """As release 9e9a25d stored it."""
    resume_at = now if name == "running" else None
    fields = {
        "started_at": now - MINUTE,
        "after": ["player#a", "account"],
        "checking": None,
        "finished": name == "last",
        "totals": {"casino": -700, "available": 700},
        "settled_totals": {"casino": -100, "available": 100},
        "paying_prizes": False,
        "problems": [],
        "resume_at": resume_at,
    }
    return Item(AUDITS.key(name), "audit", 1, 1, json.dumps(fields), resume_at)


def test_a_full_audit_in_place_of_a_releases_running_one_is_not_built_on():
    books = Books()
    books.join("ana")
    books.room.store.commit([Put(released_audit("running", books.now), None)])
    books.send("boss", "operator.full_audit")
    books.last_audit()
    books.night()
    assert AUDITS.decode(books.room.store.get(AUDITS.key("last"))).full


@pytest.mark.parametrize("left", [[], ["last"], ["last", "running"]])
def test_the_first_audit_of_what_a_release_stored_is_a_full_one(left):
    books = Books()
    items = [it for it in data_file.load(SAMPLE).items if it.kind != "subscription"]
    for item in items + [released_audit(name, books.now) for name in left]:
        books.room.store.commit([Put(item, None)])
    if left:
        assert books.send("boss", "operator.status")["last_audit"]["deposited"] == 700
    if "running" in left:
        books.wait(3 * MINUTE)
        assert books.metrics["AuditProblems"] == [0]
    books.wait(3 * MINUTE)
    first = books.night()
    assert AUDITS.decode(books.room.store.get(AUDITS.key("last"))).full
    assert (first["held"], books.agrees_with(first)) == (7000, True)
    books.send("e", "match.forfeit", match_id=books.send("e", "me")["matches"][0])
    books.wait()
    books.play_out(CUP)
    assert books.night()["house"] == 280
    assert not AUDITS.decode(books.room.store.get(AUDITS.key("last"))).full

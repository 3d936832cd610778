"""The audit's alarm: raised for as long as the books are damaged, and never for sound ones."""

import json
from dataclasses import replace

import pytest

from gammonhall.domain.ledger import Book, Cause
from gammonhall.service.accounts import ACCOUNTS
from gammonhall.service.audit import running, walking
from gammonhall.service.audit.stored import AUDIT_SHARDS, AUDITED
from gammonhall.service.core import reading
from gammonhall.service.core.store import Delete, Put
from gammonhall.service.core.work import transact
from gammonhall.service.lobby.stored import TABLES
from gammonhall.service.money import wallet
from gammonhall.service.money.stored import ENTRIES
from gammonhall.service.tournaments import paying, steps
from gammonhall.service.tournaments.stored import TOURNAMENTS
from gammonhall.service.unaudited import SHARDS, UNAUDITED, Ledger
from tests.operations.test_nightly_audit import audited_room
from tests.room.test_audit import inflate
from tests.tournaments.hall import DEPOSIT, HOUR, MINUTE, SECOND


@pytest.fixture
def books(nothing_logged):
    return audited_room()


def run_shard(books, number):
    while (shard := reading.get(books.room, AUDIT_SHARDS, str(number))).resume_at:
        running.resume(books.room, shard)


def shard_of(player):
    return int(Ledger(player).ids[0])


def test_two_tournaments_ending_near_the_audit_raise_no_alarm(books, monkeypatch):
    first, second = books.create(guarantee=5000), books.create()
    books.enter(first, ["a0", "a1"])
    books.enter(second, ["b0", "b1"])
    assert shard_of("b0") != shard_of("b1")
    books.wait(MINUTE)
    for match_id, players in books.live(second).items():
        for player in players:
            books.send(player, "match.ready", match_id=match_id)
    pay, booked_at = paying.pay, []

    def pay_a_second_later(*args):
        booked_at.append(books.now)
        books.now += SECOND
        pay(*args)

    with monkeypatch.context() as patch:
        patch.setitem(steps._SHARDED_STEPS, steps.Step.PAY, pay_a_second_later)
        books.play_out(first)
    books.advance(booked_at[0] + MINUTE + 500 - books.now)  # the cut is in that second
    with monkeypatch.context() as patch:
        patch.setattr(books, "arm", lambda timers, now: None)
        running.start_nightly(books.room)
        run_shard(books, shard_of("b0"))
    [match_id] = books.live(second)
    books.send("b1", "match.forfeit", match_id=match_id)
    books.wait()
    assert reading.get(books.room, TOURNAMENTS, second).is_over
    for number in range(SHARDS):
        run_shard(books, number)
    assert books.send("boss", "ledger.audit")["balanced"]
    assert books.last_audit()["problems"] == []


def test_one_slow_payout_that_ends_during_a_check_raises_no_alarm(books, monkeypatch):
    cup, players = books.started(2, guarantee=5000)
    pay = paying.pay
    monkeypatch.setattr(books.workflows, "ready", list)
    [(match_id, _)] = books.live(cup).items()
    books.play(match_id, players)
    books.advance()
    paying.rank(books.room, cup)
    books.advance(2 * MINUTE)  # the step is being retried
    conclude = walking._conclude

    def paid_meanwhile(room, check):
        if check.account.holds:
            pay(room, reading.get(room, TOURNAMENTS, cup), 0)
            paying.conclude(room, cup)
        return conclude(room, check)

    monkeypatch.setattr(walking, "_conclude", paid_meanwhile)
    running.start_nightly(books.room)
    found = books.last_audit()
    assert books.send("boss", "ledger.audit")["balanced"]
    assert found["problems"] == []


def unbalance_an_entry(books):
    [item] = [it for it in books.stored("entry") if ENTRIES.decode(it).number == 2]
    fields = json.loads(item.data)
    fields["postings"]["available"] += 1
    return item, Put(replace(item, data=json.dumps(fields)), None)


def garble_the_account(books):
    item = books.room.store.get(ACCOUNTS.key("ana"))
    return item, Put(replace(item, data="{}"), None)


def garble_an_account_of_the_first_release(books):
    item = books.room.store.get(ACCOUNTS.key("ana"))
    return item, Put(replace(item, schema=1, data="{}"), None)


def cut_short_an_account_of_the_first_release(books):
    item = books.room.store.get(ACCOUNTS.key("ana"))
    return item, Put(replace(item, schema=1, data=item.data[:20]), None)


def delete_the_account(books):
    item = books.room.store.get(ACCOUNTS.key("ana"))
    return item, Delete(item.key, None)


@pytest.mark.parametrize("first_audit", ["night", "full"])
@pytest.mark.parametrize(
    ("damage", "problem"),
    [
        (unbalance_an_entry, "player ana: an item can't be read: "),
        (garble_the_account, "ana: an item can't be read: "),
        (garble_an_account_of_the_first_release, "ana: an item can't be read: not a schema 1"),
        (cut_short_an_account_of_the_first_release, "ana: an item can't be read: not a schema 1"),
        (delete_the_account, "player ana: is gone"),
    ],
)
def test_a_ledger_that_cannot_be_counted_is_named_until_it_is_put_back(
    books, first_audit, damage, problem
):
    books.deposit("ana")
    sound, write = damage(books)
    books.room.store.commit([write])
    audits = (getattr(books, first_audit), books.night, books.full, books.night)
    for found in (*(audit() for audit in audits), books.send("boss", "ledger.audit")):
        assert not found["balanced"]
        assert [it for it in found["problems"] if problem in it] != []
    books.room.store.commit([Put(sound, None)])
    mended = books.night()
    assert (mended["balanced"], mended["deposited"]) == (True, 2 * DEPOSIT + 100)
    assert books.agrees_with(books.night())


@pytest.mark.parametrize("kind", [AUDITED, UNAUDITED], ids=lambda kind: kind.name)
def test_an_unreadable_item_of_the_audits_own_is_reported_and_then_replaced(books, kind):
    books.deposit("ana")
    [item] = [it for it in books.stored(kind.name) if '"ana"' in it.data]
    books.room.store.commit([Put(replace(item, data="{}"), None)])
    assert any("an item can't be read" in problem for problem in books.night()["problems"])
    books.night()  # a full one, which may meet the item again before it replaces it
    mended = books.night()
    assert (mended["balanced"], mended["deposited"]) == (True, 2 * DEPOSIT + 100)
    assert books.agrees_with(books.night())


def test_money_left_in_the_prize_pool_is_found_though_every_audit_meets_a_payout(books):
    def leak(work):
        hold = work.get(ACCOUNTS, "ana").holds[0]
        work.take(TABLES, hold.subject_id)
        wallet.settle(work, "ana", hold.id, Cause.MATCH_LOST, pool=Book.PRIZE_POOL, fee=0, prize=0)

    def problems_at_a_payout(after):
        books.advance(after)
        cup = books.create()
        books.enter(cup, [f"{seat}{books.now}" for seat in "ab"])
        books.wait(MINUTE)
        books.play_out(cup)
        running.start_nightly(books.room)
        return books.last_audit()["problems"]

    books.open_table("ana")
    transact(books.room, leak)
    assert problems_at_a_payout(after=2 * MINUTE) == []
    assert problems_at_a_payout(after=2 * MINUTE) == []
    assert problems_at_a_payout(after=HOUR) == ["the prize_pool is left at 1000"]
    assert problems_at_a_payout(after=2 * MINUTE) == ["the prize_pool is left at 1000"]


def test_a_full_audit_names_each_missing_account_once(books):
    books.join("new")
    books.deposit("radu")
    books.room.store.commit([Delete(ACCOUNTS.key(it), None) for it in ("ana", "new", "radu")])
    assert books.full()["problems"] == [f"player {it}: is gone" for it in ("ana", "new", "radu")]


def test_a_full_audit_sees_what_was_written_while_the_one_before_was_running(books):
    books.advance(2 * MINUTE)
    books.send("boss", "operator.full_audit")
    for number in range(SHARDS):
        shard = reading.get(books.room, AUDIT_SHARDS, str(number))
        if any(it.ledger.id == "ana" for it in running._read_stretch(books.room, shard)[1]):
            run_shard(books, number)
    assert not running.start_nightly(books.room)
    transact(books.room, lambda work: inflate(work, "ana"))
    books.send("boss", "operator.full_audit")
    assert not books.last_audit()["balanced"]

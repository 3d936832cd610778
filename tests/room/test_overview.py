"""The lobby's page in one reply."""

import json
from dataclasses import replace

import pytest

from gammonhall.domain.settings import Convention
from gammonhall.protocol.base import MAX_FRAME_BYTES, MAX_NAME_LENGTH
from gammonhall.service.core.store import Listing, Put
from gammonhall.service.lobby import searching
from gammonhall.service.lobby.stored import TABLES
from gammonhall.service.players.crowd import CROWDED_FROM
from gammonhall_functions.routing import ROUTES
from gammonhall_local.bench.every_action import tournament_terms
from gammonhall_local.bench.meter import MeteredStore
from gammonhall_local.bench.scripted_match import seat_two, terms
from gammonhall_local.simulation.memory_room import MemoryRoom
from tests.support.room import settings


def room_of(size):
    """That many players, each of whom hosts a table."""
    memory = MemoryRoom(ROUTES, store=MeteredStore())
    for number in range(size):
        host(memory, f"player{number}")
    return memory


def host(memory, name, action="table.create", **changes):
    memory.connect(name, deposit=10_000)
    memory.advance(1)
    return memory.send(name, action, **terms() | changes)["table"]["id"]


def shown(memory, **fields):
    return [it["id"] for it in memory.send("player0", "lobby.overview", **fields)["tables"]]


def pushed(memory, player_id):
    memory.advance()
    return [json.loads(frame) for frame in memory.pushes.pop(player_id, [])]


def test_it_has_what_the_separate_lists_have():
    memory = room_of(3)
    host(memory, "quick", "quick.join")
    seat_two(memory, "player1", "player2")
    memory.connect("boss", operator=True)
    for name, hours in (("Later", 2), ("Sooner", 1)):
        cup = tournament_terms(memory.now + hours * 3_600_000) | {"name": name}
        memory.send("boss", "tournament.create", **cup)
    page = memory.send("player0", "lobby.overview")
    lists = {"tables": "lobby.list", "pools": "quick.list", "matches": "match.list"}
    for field, action in lists.items():
        assert page[field] == memory.send("player0", action, per_point=True)[field] != []
    assert page["summary"] == memory.send("player0", "lobby.summary", per_point=True)
    assert page["next_tournament"]["name"] == "Sooner"
    memory.send("boss", "operator.drain", draining=True, reason="an upgrade")
    assert [it["draining"] for it in (page, memory.send("boss", "lobby.overview"))] == [False, True]


def test_a_small_room_pushes_its_tables_until_the_viewer_leaves():
    memory = room_of(2)
    assert memory.send("player0", "lobby.overview")["subscribed"]
    pushed(memory, "player0")
    table_id = host(memory, "ana")
    memory.send("ana", "table.cancel", table_id=table_id)
    assert [it["table"]["status"] for it in pushed(memory, "player0")] == ["open", "closed"]
    memory.send("player0", "lobby.leave")
    host(memory, "radu")
    assert pushed(memory, "player0") == []


def test_a_crowd_sees_a_change_when_it_next_asks_and_only_the_released_lists_subscribe():
    memory = room_of(CROWDED_FROM)
    assert not memory.send("player0", "lobby.overview")["subscribed"]
    memory.send("player0", "tournament.list", subscribe=False)
    memory.send("player1", "lobby.list")
    memory.send("player1", "tournament.list")
    memory.pushes.clear()
    table_id = host(memory, "ana")
    memory.connect("boss", operator=True)
    memory.send("boss", "tournament.create", **tournament_terms(memory.now))
    assert pushed(memory, "player0") == []
    assert {it["type"] for it in pushed(memory, "player1")} == {"table", "tournament"}
    memory.advance(5000)
    assert shown(memory)[0] == table_id
    assert len(memory.send("player0", "tournament.list", subscribe=False)["tournaments"]) == 1


def test_a_shared_table_is_older_than_a_change_even_if_a_request_lapses_meanwhile():
    memory = room_of(CROWDED_FROM)
    table_id = host(memory, "ana")
    [request] = memory.send("player1", "table.join", table_id=table_id)["table"]["requests"]
    memory.advance(request["expires_at"] - 2000 - memory.now)
    shown(memory)
    closed = memory.send("ana", "table.cancel", table_id=table_id)["table"]
    memory.advance(3000)
    shared = memory.send("ana", "lobby.overview")["tables"][0]
    assert (shared["id"], shared["version"]) == (table_id, closed["version"] - 1)


def test_many_different_filters_do_not_push_out_what_everybody_shares():
    memory = room_of(CROWDED_FROM)
    shown(memory)
    used = memory.room.store.used
    for number in range(10):
        for other in range(30):
            memory.send(f"player{10 + other}", "lobby.overview", max_stake=1 + 30 * number + other)
        used.clear()
        memory.send(f"player{number}", "lobby.overview")
        assert used["calls"] == 0
    assert len(memory.room.kept) <= 256


def test_shared_reads_are_still_shown_to_each_viewer_in_their_own_way():
    memory = room_of(CROWDED_FROM)
    memory.connect("boss", operator=True)
    host(memory, "ana", settings=settings("incognito"))
    views = [memory.send(it, "lobby.overview")["tables"][0] for it in ("boss", "ana", "player0")]
    assert [(it["host"]["name"], it["hosting"]) for it in views] == [
        ("ana", False),
        ("Player 1", True),
        ("Player 1", False),
    ]


@pytest.mark.slow
def test_one_viewer_costs_no_more_among_1000_tables_and_viewers_than_among_100():
    def cost(size):
        memory = room_of(size)
        store, sent = memory.room.store, 0
        store.used.clear()
        for number in range(size):
            sent += len(json.dumps(memory.send(f"player{number}", "lobby.overview")))
            memory.now += 10_000 // size
        calls, items = store.used["calls"], store.used["items read"]
        memory.pushes.clear()
        host(memory, "ana")
        memory.advance()
        assert set(memory.pushes) == {"ana"}
        return calls / size, items / size, round(sent / size, -3)

    assert all(large <= small for small, large in zip(cost(100), cost(1000), strict=True))


@pytest.mark.parametrize(
    ("wanted", "changes"),
    [
        ({"max_stake": 500}, {"stake": 500}),
        ({"max_length": 3}, {"settings": settings(length=3)}),
        ({"convention": "private"}, {"settings": settings("private")}),
        ({"by_the_point": True}, {"settings": settings(length=1, point_value=100)}),
    ],
)
def test_a_filter_finds_a_table_that_is_far_past_the_first_page(wanted, changes):
    memory = room_of(1)
    table_id = host(memory, "ana", **changes)
    for number in range(40):
        host(memory, f"later{number}")
    assert table_id not in shown(memory)
    assert shown(memory, **wanted) == [table_id]


@pytest.mark.parametrize("wanted", [{}, {"max_stake": 1000}, {"max_stake": 500}])
def test_pages_give_each_table_once_however_the_last_release_listed_it(wanted, monkeypatch):
    monkeypatch.setattr(searching, "SEARCHED_FOR_PAGE", 20)
    memory = room_of(0)
    stakes = [500 if number % 7 == 0 else 1000 for number in range(45)]
    ids = [host(memory, f"player{number}", stake=stake) for number, stake in enumerate(stakes)]
    for table_id in ids[::2]:
        item = memory.room.store.get(TABLES.key(table_id))
        as_released = Listing("lobby", "#".join(item.listing.rank.split("#")[:2]))
        memory.room.store.commit([Put(replace(item, listing=as_released), None)])
    found, cursor = [], None
    for _ in range(3):
        page = memory.send("player0", "lobby.overview", cursor=cursor, **wanted)
        found, cursor = found + [it["id"] for it in page["tables"]], page["next_cursor"]
    most = wanted.get("max_stake", 1000)
    assert found[::-1] == [it for it, stake in zip(ids, stakes, strict=True) if stake <= most]
    assert cursor is None


def test_each_convention_has_an_initial_of_its_own():
    assert len({it[0] for it in Convention}) == len(Convention)


def test_the_fullest_page_fits_in_a_frame():
    memory, offer = room_of(0), settings("beaver", "crawford", "rated", "incognito", length=25)
    names = [chr(0x1F600 + number) * MAX_NAME_LENGTH for number in range(25)]
    memory.connect("boss", operator=True)
    for number, name in enumerate(names):
        host(memory, name, settings=offer)
        host(memory, name, "quick.join", settings=offer, stake=1000 + number)
    for first, second in zip(names[:14:2], names[1:14:2], strict=True):
        seat_two(memory, first, second)
    page = memory.send("boss", "lobby.overview")
    assert [len(page[it]) for it in ("tables", "pools", "matches")] == [15, 25, 6]
    frame = json.dumps(page, ensure_ascii=False, separators=(",", ":"))
    assert len(frame.encode()) < MAX_FRAME_BYTES

import sys
import time
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress
from dataclasses import replace

import pytest
import time_machine
from moto.dynamodb.models.table import Table
from moto.sqs.models import Message

from gammonhall.adapters.clients import aws_client
from gammonhall.service.core.store import ABSENT, Conflict, Delete, Item, Key, Listing, Put, Span
from gammonhall_functions import wiring
from gammonhall_local.runtime.queues import LocalQueue

pytestmark = pytest.mark.moto


def item(name, revision=1, listing=None):
    return Item(Key("test", name), "test", 1, revision, "{}", listing=listing)


def test_no_acknowledged_write_is_lost_under_threads(room):
    store = wiring.room().store
    store.commit([Put(item("a"), ABSENT), Put(item("b"), ABSENT)])

    def bump_both(_):
        revision = store.get(item("a").key).revision
        with suppress(Conflict):
            store.commit([Put(item(name, revision + 1), revision) for name in "ab"])
            return 1
        return 0

    interval = sys.getswitchinterval()
    sys.setswitchinterval(1e-5)
    try:
        with ThreadPoolExecutor(8) as pool:
            acknowledged = sum(pool.map(bump_both, range(80)))
    finally:
        sys.setswitchinterval(interval)
    assert [store.get(item(name).key).revision for name in "ab"] == [1 + acknowledged] * 2


def test_a_failed_transaction_is_undone_without_copying_the_table(room, monkeypatch):
    store = wiring.room().store
    store.commit([Put(item("kept"), ABSENT), Put(item("changed"), ABSENT)])
    before = room.snapshot()
    monkeypatch.setattr(Table, "__deepcopy__", lambda *_: pytest.fail("copied"), raising=False)
    writes = [Put(item("new"), ABSENT), Delete(item("kept").key, 1), Put(item("changed", 2), 1)]
    with pytest.raises(Conflict):
        store.commit([*writes, Put(item("missing"), 7)])
    assert room.snapshot() == before


def test_a_query_looks_only_at_its_own_partition_or_list(room, monkeypatch):
    store, listed = wiring.room().store, item("b", listing=Listing("list", "1"))
    elsewhere = replace(item("c", listing=Listing("other", "1")), key=Key("other", "c"))
    store.commit([Put(it, ABSENT) for it in (listed, item("a"), elsewhere)])
    monkeypatch.setattr(Table, "all_items", lambda _: pytest.fail("read the whole table"))
    assert store.query("test", Span(9)) == [item("a"), listed]
    assert store.listed("list", Span(9)) == [("1", listed.key)]


def test_a_poll_finds_what_is_due_without_asking_each_message(room, monkeypatch):
    queue, sqs = LocalQueue("test"), aws_client("sqs")
    for delay in (0, 5):
        sqs.send_message(QueueUrl=queue.url, MessageBody=f"after {delay}", DelaySeconds=delay)
    sent_at = time.time()

    def received_at(seconds):
        with time_machine.travel(sent_at + seconds, tick=False):
            return [message["Body"] for message in queue.receive()]

    received = {seconds: received_at(seconds) for seconds in (0, 4, 5, 120, 121)}
    assert received == {0: ["after 0"], 4: [], 5: ["after 5"], 120: [], 121: ["after 0"]}
    monkeypatch.setattr(Message, "visible", property(lambda _: pytest.fail("asked a message")))
    assert received_at(122) == []

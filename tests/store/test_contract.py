"""One contract for both stores, so that what the simulator proves holds on DynamoDB too."""

from random import Random

import pytest

from gammonhall.adapters.dynamodb import SCANNED_IN_PAGE
from gammonhall.service.core.store import (
    ABSENT,
    MAX_WRITES,
    Check,
    Conflict,
    Delete,
    Item,
    Key,
    Listing,
    Put,
    Segment,
    Span,
    Timer,
)

A, B, C = Key("p", "a"), Key("p", "b"), Key("q", "a")


def item(key, revision=1, **fields):
    return Item(
        **{"key": key, "kind": "thing", "schema": 1, "data": "{}"} | fields, revision=revision
    )


def noise(length):
    """Text that the DynamoDB adapter can't pack to much less than half its size."""
    return Random(length).randbytes(length // 2).hex()


def create(store, *items):
    for start in range(0, len(items), MAX_WRITES):
        store.commit([Put(it, ABSENT) for it in items[start : start + MAX_WRITES]])


def sort_keys(items):
    return [it.key.sort for it in items]


def test_an_item_comes_back_whole(store):
    whole = item(
        Key("player#Ștefan 🎲", "account"),
        7,
        schema=2,
        data='{"name":"Ștefan 🎲"}',
        wake_at=1_800_000_000_123,
        listing=Listing("lobby", "0001#x"),
        expires_at=1_800_000_999_000,
    )
    long = item(C, data="Ștefan 🎲 " * 500)
    create(store, whole, item(A), long)
    assert store.get(C) == long
    assert store.get(whole.key) == whole
    assert store.get(A) == item(A)
    assert store.get(B) is None


@pytest.mark.parametrize("alone", [True, False], ids=["alone", "in a transaction"])
class TestConditions:
    @pytest.fixture
    def commit(self, store, alone):
        create(store, item(A, 2))
        return lambda write: store.commit([write] if alone else [Put(item(C), ABSENT), write])

    @pytest.mark.parametrize(
        "write",
        [
            Put(item(A, 9), ABSENT),
            Put(item(A, 9), 1),
            Put(item(A, 9), 3),
            Put(item(B, 9), 1),
            Delete(A, ABSENT),
            Delete(A, 1),
            Delete(B, 1),
            Check(A, ABSENT),
            Check(A, 1),
            Check(B, 1),
        ],
        ids=lambda write: f"{type(write).__name__} {write.key.sort} {write.expected}",
    )
    def test_a_failed_condition_changes_nothing(self, store, commit, write):
        with pytest.raises(Conflict):
            commit(write)
        assert store.get_many([A, B, C]) == {A: item(A, 2)}

    @pytest.mark.parametrize(
        ("write", "left"),
        [
            (Put(item(A, 3), 2), item(A, 3)),
            (Put(item(A, 3), None), item(A, 3)),
            (Put(item(B), None), item(B)),
            (Delete(A, 2), None),
            (Delete(A, None), None),
            (Delete(B, ABSENT), None),
            (Check(A, 2), item(A, 2)),
            (Check(B, ABSENT), None),
        ],
    )
    def test_a_met_condition_lets_everything_through(self, store, commit, alone, write, left):
        commit(write)
        assert store.get(write.key) == left
        assert (store.get(C) is None) == alone


def test_a_commit_sent_again_conflicts_with_itself(store):
    writes = [Put(item(A), ABSENT), Put(item(B), ABSENT)]
    store.commit(writes)
    with pytest.raises(Conflict):
        store.commit(writes)


def test_the_largest_commit_and_read_work(store):
    items = [item(Key("p", f"{number:03}")) for number in range(MAX_WRITES)]
    create(store, *items)
    assert store.get_many([it.key for it in items]) == {it.key: it for it in items}


@pytest.mark.parametrize(
    "items",
    [
        [item(Key("p", str(number))) for number in range(MAX_WRITES + 1)],
        [item(A), item(A, 2)],
        [item(A, data=noise(800_000))],
    ],
    ids=["too many", "one key twice", "too large"],
)
def test_an_impossible_commit_fails_and_is_no_conflict(store, impossible, items):
    with pytest.raises(impossible):
        store.commit([Put(it, None) for it in items])
    assert store.get(items[0].key) is None


SPANS = [
    (Span(10), ["a", "b#1", "b#10", "b#2", "c"]),
    (Span(2), ["a", "b#1"]),
    (Span(10, "b#"), ["b#1", "b#10", "b#2"]),
    (Span(10, "b#", "1"), ["b#10", "b#2"]),
    (Span(1, "b#", "11"), ["b#2"]),
    (Span(10, "b#", "2"), []),
    (Span(10, after="b#2"), ["c"]),
    (Span(10, "a"), ["a"]),
    (Span(10, "z"), []),
]
SHUFFLED = ["b#2", "c", "a", "b#10", "b#1"]


def test_a_query_gives_its_span_of_one_partition_in_order(store):
    create(store, *(item(Key("p", sort)) for sort in SHUFFLED), item(Key("pp", "b#3")))
    assert [sort_keys(store.query("p", span)) for span, _ in SPANS] == [it for _, it in SPANS]
    assert store.query("empty", Span(10)) == []


def test_a_list_gives_its_span_of_ranks_in_order(store):
    create(store, *(item(Key(rank, "x"), listing=Listing("l", rank)) for rank in SHUFFLED))
    create(store, item(A, listing=Listing("other", "b#3")), item(B))
    for span, ranks in SPANS:
        assert store.listed("l", span) == [(rank, Key(rank, "x")) for rank in ranks]


def test_a_query_reads_on_past_a_megabyte(store):
    for number in range(7):
        create(store, item(Key("p", str(number)), data=noise(390_000)))
    assert sort_keys(store.query("p", Span(10))) == list("0123456")


def test_lists_and_wake_times_follow_their_item(store):
    create(store, item(A, wake_at=10, listing=Listing("l", "1")))
    store.commit([Put(item(A, 2, wake_at=20, listing=Listing("m", "2")), 1)])
    assert (store.listed("l", Span(9)), store.listed("m", Span(9))) == ([], [("2", A)])
    assert (list(store.due(19)), list(store.due(20))) == ([], [Timer(A, 20)])

    store.commit([Put(item(A, 3), 2), Put(item(B, wake_at=5, listing=Listing("m", "3")), ABSENT)])
    store.commit([Delete(B, 1)])
    assert (store.listed("m", Span(9)), list(store.due(99))) == ([], [])


def test_due_finds_wake_times_in_every_partition(store):
    items = [item(Key(f"p{number}", "x"), wake_at=1 + number) for number in range(120)]
    create(store, *items)
    assert set(store.due(100)) == {Timer(it.key, it.wake_at) for it in items[:100]}


def scan_all(store, kinds, after=None, segment=None):
    found = []
    while True:
        page, after = store.scan(kinds, after, segment)
        found += page
        if after is None:
            return found


def test_a_scan_meets_each_item_of_its_kinds_once_and_resumes_from_any(store):
    items = [item(Key(f"p{n % 7}", str(n)), kind=("a", "b", "c")[n % 3]) for n in range(30)]
    create(store, *items)
    found = scan_all(store, ["a", "c"])
    assert sorted(it.key for it in found) == sorted(it.key for it in items if it.kind != "b")
    assert scan_all(store, ["a", "c"], found[8].key) == found[9:]
    store.commit([Delete(found[8].key, None)])
    assert scan_all(store, ["a", "c"], found[8].key) == found[9:]


@pytest.mark.parametrize("store", ["dynamodb"], indirect=True)
def test_a_page_of_a_scan_is_short(store):
    items = [item(Key(f"p{n}", "x"), kind="a") for n in range(SCANNED_IN_PAGE + 1)]
    create(store, *items)
    assert len(store.scan(["a"], None)[0]) <= SCANNED_IN_PAGE
    assert len(scan_all(store, ["a"])) == len(items)


def test_the_segments_of_a_scan_share_out_its_items(store):
    items = [item(Key(f"p{n}", "x"), kind="a") for n in range(40)]
    create(store, *items)
    parts = [scan_all(store, ["a"], segment=Segment(number, 3)) for number in range(3)]
    assert sorted(it.key for part in parts for it in part) == sorted(it.key for it in items)
    assert all(parts)
    assert scan_all(store, ["a"], parts[1][2].key, Segment(1, 3)) == parts[1][3:]


def random_write(random, key, stored):
    revision = stored.revision if stored else ABSENT
    expected = random.choice([revision] * 5 + [revision + 1, ABSENT])
    listing = random.choice([None, Listing("l", f"{random.randrange(9)}#{key.sort}")])
    put = Put(
        item(key, revision + 1, wake_at=random.choice([None, 5, 9]), listing=listing), expected
    )
    return random.choice([put, put, Delete(key, expected), Check(key, expected)])


def test_random_commits_leave_what_a_dictionary_says(store):
    random, keys, expected = Random(8), [Key("p", letter) for letter in "abcde"], {}
    for _ in range(60):
        chosen = random.sample(keys, random.randint(1, 3))
        writes = [random_write(random, key, expected.get(key)) for key in chosen]
        revisions = [expected[key].revision if key in expected else ABSENT for key in chosen]
        if revisions == [write.expected for write in writes]:
            store.commit(writes)
            expected |= {it.key: it.item for it in writes if isinstance(it, Put)}
            expected = {k: v for k, v in expected.items() if Delete(k, v.revision) not in writes}
        else:
            with pytest.raises(Conflict):
                store.commit(writes)
        items = [expected[key] for key in sorted(expected)]
        assert store.query("p", Span(9)) == items
        ranks = sorted((it.listing.rank, it.key) for it in items if it.listing)
        assert store.listed("l", Span(9)) == ranks
        assert set(store.due(5)) == {Timer(it.key, 5) for it in items if it.wake_at == 5}

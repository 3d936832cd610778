"""A unit of work: read, decide, commit everything on condition that nothing read has changed.

Only items that are written or guarded are checked. Pushes and timers wait for the commit.
"""

from collections.abc import Callable, Hashable
from functools import partial
from typing import Any, TypeVar

from gammonhall.domain.errors import Code, Refusal
from gammonhall.domain.units import SECOND_MS
from gammonhall.service.core import outbox, precedence
from gammonhall.service.core.effects import Effect, best_effort
from gammonhall.service.core.room import Room
from gammonhall.service.core.store import (
    ABSENT,
    MAX_WRITES,
    Check,
    Conflict,
    Delete,
    Item,
    Key,
    Put,
    Timer,
    Write,
)
from gammonhall.service.core.stored_type import StoredType

T = TypeVar("T")

_ATTEMPTS = 16
_LOSSES_BEFORE_CLAIM = 2
_FIRST_BACKOFF_SECONDS = 0.005
_LONGEST_BACKOFF_SECONDS = 0.4
_SOON_MS = 10 * SECOND_MS
_WORTH_MOVING_MS = 90 * SECOND_MS


class Work:
    def __init__(self, room: Room) -> None:
        self.room = room
        self.now = room.now()
        self._stored: dict[Key, Item | None] = {}
        self._values: dict[Key, Any] = {}
        self._changed: dict[Key, StoredType[Any]] = {}
        self._guarded: list[Key] = []
        self._before: list[Effect] = []
        self._after: dict[Hashable, Effect] = {}
        self._undo: list[Effect] = []
        self._contested: dict[Key, None] = {}
        self._gives_way = False

    def find(self, kind: StoredType[T], *ids: str) -> T | None:
        """The value as this work has left it so far. The store is asked once."""
        key = kind.key(*ids)
        if key not in self._values:
            return self.adopt(kind, key, self.room.store.get(key))
        value: T | None = self._values[key]
        return value

    def get(self, kind: StoredType[T], *ids: str) -> T:
        value = self.find(kind, *ids)
        if value is None:
            raise Refusal(Code.NOT_FOUND, f"there is no such {kind.name}")
        return value

    def as_read(self, kind: StoredType[T], *ids: str) -> T | None:
        """The value that was found, before any change by this work."""
        item = self._stored[kind.key(*ids)]
        return kind.decode(item) if item else None

    def last_put(self, kind: StoredType[T]) -> T | None:
        keys = (key for key, changed in reversed(self._changed.items()) if changed is kind)
        return next((self._values[key] for key in keys), None)

    def adopt(self, kind: StoredType[T], key: Key, item: Item | None) -> T | None:
        """Take an item that was read some other way as if `find` had read it."""
        value = kind.decode(item) if item else None
        self._stored[key], self._values[key] = item, value
        if item and kind.contested:
            self._contested[key] = None
        return value

    def put(self, kind: StoredType[T], value: T) -> T:
        """Replace what was read; or, if it wasn't read, create it."""
        key = kind.key_of(value)
        self._values[key], self._changed[key] = value, kind
        return value

    def delete(self, kind: StoredType[T], value: T) -> None:
        key = kind.key_of(value)
        self._values[key], self._changed[key] = None, kind

    def delete_unreadable(self, kind: StoredType[T], item: Item) -> None:
        """From here on it counts as missing, so a `put` replaces it."""
        key = item.key
        self._stored[key], self._values[key], self._changed[key] = item, None, kind

    def take(self, kind: StoredType[T], *ids: str) -> T | None:
        """Delete a value if it is still there. Of several who try, one gets it."""
        value = self.find(kind, *ids)
        if value is not None:
            self.delete(kind, value)
        return value

    def guard(self, kind: StoredType[T], *ids: str) -> T | None:
        """Read something that must still be the same, or still absent, at the commit."""
        self._guarded.append(kind.key(*ids))
        return self.find(kind, *ids)

    def give_way(self) -> None:
        """For a command that a player can repeat at will. It waits for work that has a claim."""
        self._gives_way = True

    def keys_to_claim(self) -> list[Key]:
        return [] if self._gives_way else list(self._contested)[:MAX_WRITES]

    def before_commit(self, effect: Effect) -> None:
        """For a call to the outside that is worth making only once the decision stands."""
        self._before.append(effect)

    def after_commit(self, effect: Effect, replacing: Hashable | None = None) -> None:
        """Best effort. What must happen has to be stored, with a `due_at`."""
        self._after[replacing or effect] = effect

    def unless_committed(self, effect: Effect) -> None:
        self._undo.append(effect)

    def discard(self) -> None:
        """Forget every change, and what would have followed it."""
        for key in self._changed:
            del self._values[key]
        for pending in (self._changed, self._guarded, self._before, self._after):
            pending.clear()

    def commit(self) -> None:
        if self._gives_way and (keys := [key for key in self._contested if key in self._changed]):
            precedence.require_unclaimed(self.room, keys)
        try:
            for effect in self._before:
                effect()
            writes = self._writes()
            if writes:
                self.room.store.commit(writes)
        except Exception:
            for effect in self._undo:
                best_effort(effect)
            raise
        self._arm(writes)
        if self._after:
            with outbox.collecting(self.room):
                for effect in self._after.values():
                    best_effort(effect)

    def _writes(self) -> list[Write]:
        writes = [self._write(kind, key) for key, kind in self._changed.items()]
        guarded = dict.fromkeys(key for key in self._guarded if key not in self._changed)
        return writes and writes + [Check(key, self._revision(key)) for key in guarded]

    def _revision(self, key: Key) -> int:
        stored = self._stored.get(key)
        return stored.revision if stored else ABSENT

    def _wake_at(self, key: Key) -> int | None:
        stored = self._stored.get(key)
        return stored.wake_at if stored else None

    def _write(self, kind: StoredType[Any], key: Key) -> Write:
        value, revision = self._values[key], self._revision(key)
        if value is None:
            return Delete(key, revision)
        wake_at = self._next_wake_at(kind.due_at(value), self._wake_at(key))
        expires_at = kind.keep_ms and self.now + kind.keep_ms
        data, listing = kind.encode(value), kind.listing(value)
        item = Item(key, kind.name, kind.schema, revision + 1, data, wake_at, listing, expires_at)
        return Put(item, revision)

    def _next_wake_at(self, due_at: int | None, armed_at: int | None) -> int | None:
        """An early timer just re-arms, which is cheaper than an index write on every turn."""
        if not (due_at and armed_at and self.now < armed_at <= due_at):
            return due_at
        # Cheaper still is to move it just before a sweep would send it, if that gains enough.
        sent_soon = self.now + self.room.horizon_ms + _SOON_MS
        return due_at if armed_at <= sent_soon <= due_at - _WORTH_MOVING_MS else armed_at

    def _arm(self, writes: list[Write]) -> None:
        """Send the timers that can't wait for a sweep to find them."""
        timers = [
            Timer(write.key, wake_at)
            for write in writes
            if isinstance(write, Put)
            and (wake_at := write.item.wake_at)
            and (wake_at != self._wake_at(write.key) or wake_at <= self.now)
            and wake_at <= self.now + self.room.horizon_ms
        ]
        if timers:
            best_effort(lambda: self.room.queues.arm(timers, self.room.now()))


def transact(room: Room, decide: Callable[[Work], T]) -> T:
    """Run `decide` and commit it, from the top again for as long as others get in first."""
    claimed: list[Key] = []
    for attempt in range(_ATTEMPTS):
        work = Work(room)
        try:
            result = decide(work)
            work.commit()
        except Conflict:
            if attempt >= _LOSSES_BEFORE_CLAIM - 1 and (keys := work.keys_to_claim()):
                claimed = keys
                best_effort(partial(precedence.claim, room, claimed, room.now() - work.now))
            longest = min(_LONGEST_BACKOFF_SECONDS, _FIRST_BACKOFF_SECONDS * 2**attempt)
            room.sleep(room.random.uniform(0, longest))
        else:
            if claimed:
                best_effort(partial(precedence.release, room, claimed))
            return result
    raise Refusal(Code.BUSY, "the room is busy; send it again")

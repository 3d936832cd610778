"""Reads that one instance of a function keeps for a moment, to spare a key that everybody wants."""

from collections.abc import Callable, Hashable
from typing import TypeVar

from gammonhall.service.core.room import Kept, Room

T = TypeVar("T")

_MOST_KEPT = 256


def kept(
    room: Room,
    name: Hashable,
    read: Callable[[], T],
    *,
    for_ms: int,
    only_if: Callable[[T], bool] = lambda _: True,
) -> T:
    """What `read` gave within `for_ms`, provided that it still passes `only_if`; or a new read."""
    now, found = room.now(), room.kept.pop(name, None)  # put back last, as the latest used
    if not (found and found.read_at <= now < found.read_at + for_ms and only_if(found.value)):
        found = Kept(now, read())
        for unused in list(room.kept)[: 1 - _MOST_KEPT]:
            room.kept.pop(unused, None)
    room.kept[name] = found
    value: T = found.value
    return value

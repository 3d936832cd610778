"""Each stored type declares its key, the list that it appears in, and when its timer fires."""

import hashlib
import json
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import Any, Generic, TypeVar

from pydantic import TypeAdapter, ValidationError

from gammonhall.service.core.store import Item, Key, Listing

T = TypeVar("T")
_LARGEST = 10**13 - 1

ONLY = "only"
"""The id of a type that has a single item."""


class UnreadableItem(ValueError):
    """Its data is damaged, so reading it again won't help."""


def ascending(number: int) -> str:
    return f"{number:013d}"


def descending(number: int) -> str:
    """Sorts the largest first, since the store reads only upwards."""
    return ascending(_LARGEST - number)


def key_safe(text: str) -> str:
    """Stands for somebody's own text in a sort key or a rank."""
    return hashlib.sha256(text.encode()).hexdigest()[:32]


def shards_of(name: str, count: int) -> list[str]:
    """The lists that share one list's writes. The count may grow later, but never shrink.

    The first has the plain name, under which an earlier release listed everything.
    """
    return [name, *(f"{name}#{number}" for number in range(1, count))]


def shard_for(shards: Sequence[str], item_id: str) -> str:
    return shards[int(key_safe(item_id), 16) % len(shards)]


def _never(_: object) -> None:
    return None


@dataclass(frozen=True)
class StoredType(Generic[T]):
    name: str
    """Stored in each item as its `kind`, so it can never change."""
    value_type: type[T]
    family: str
    """Types of one family share a partition when their first ids are equal."""
    ids: Callable[[T], tuple[str, ...]]
    due_at: Callable[[T], int | None] = _never
    """When the value's timer fires. `service.timers` says what is done then."""
    listing: Callable[[T], Listing | None] = _never
    keep_ms: int | None = None
    contested: bool = False
    """Whether a player can rewrite it at will. See `core.precedence`."""
    upgrades: Sequence[Callable[[dict[str, Any]], dict[str, Any]]] = ()
    """The first turns schema 1 into schema 2, and so on."""

    @property
    def schema(self) -> int:
        return len(self.upgrades) + 1

    def key(self, first_id: str, *other_ids: str) -> Key:
        return Key(f"{self.family}#{first_id}", "#".join((self.name, *other_ids)))

    def key_of(self, value: T) -> Key:
        return self.key(*self.ids(value))

    def encode(self, value: T) -> str:
        return self._codec.dump_json(value).decode()

    def decode(self, item: Item) -> T:
        if item.schema > self.schema:
            raise ValueError(f"{self.name} schema {item.schema} was written by a later release")
        try:
            if item.schema == self.schema:
                return self._codec.validate_json(item.data)
            fields = json.loads(item.data)
            for upgrade in self.upgrades[item.schema - 1 :]:
                fields = upgrade(fields)
            return self._codec.validate_python(fields)
        except ValidationError as error:
            raise UnreadableItem(error.errors()[0]["msg"]) from error
        except (ValueError, LookupError, TypeError, AttributeError) as error:
            raise UnreadableItem(f"not a schema {item.schema} {self.name}: {error!r}") from error

    @cached_property
    def _codec(self) -> TypeAdapter[T]:
        return TypeAdapter(self.value_type)

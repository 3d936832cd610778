"""The store on DynamoDB."""

import random
import time
import zlib
from collections.abc import Iterator, Sequence
from itertools import islice
from typing import TYPE_CHECKING, Any

from botocore.exceptions import ClientError

from gammonhall.adapters import packing
from gammonhall.adapters.table_schema import (
    LISTING_INDEX,
    PARTITION_KEY,
    SORT_KEY,
    TTL_ATTRIBUTE,
    WAKE_INDEX,
    WAKE_SHARDS,
)
from gammonhall.domain.units import SECOND_MS
from gammonhall.service.core.store import (
    ABSENT,
    Check,
    Conflict,
    Item,
    Key,
    Listing,
    Put,
    Segment,
    Span,
    Timer,
    Write,
)

if TYPE_CHECKING:
    from mypy_boto3_dynamodb import DynamoDBClient

Attributes = dict[str, Any]

SCANNED_IN_PAGE = 200
"""Work that stops in mid-page pays for the rest again, and by default a page is a megabyte."""

_BATCH_ROUNDS = 5
_FIRST_BATCH_PAUSE_SECONDS = 0.05
_RETRIED_ERRORS = {
    "ConditionalCheckFailedException",
    "TransactionConflictException",
    "TransactionInProgressException",
    "ProvisionedThroughputExceededException",
    "RequestLimitExceeded",
    "ThrottlingException",
}
_RETRIED_CANCELLATIONS = {
    "ConditionalCheckFailed",
    "TransactionConflict",
    "ProvisionedThroughputExceeded",
    "ThrottlingError",
}


class DynamoStore:
    def __init__(self, client: "DynamoDBClient", table_name: str) -> None:
        self._client = client
        self._table = table_name

    def get(self, key: Key) -> Item | None:
        request = {"TableName": self._table, "Key": _key_attributes(key), "ConsistentRead": True}
        found = _call(self._client.get_item, request).get("Item")
        return to_item(found) if found else None

    def get_many(self, keys: Sequence[Key]) -> dict[Key, Item]:
        items: list[Item] = []
        wanted = {self._table: {"Keys": list(map(_key_attributes, keys)), "ConsistentRead": True}}
        for attempt in range(_BATCH_ROUNDS):
            if attempt:  # keys come back unprocessed when the table is throttling
                time.sleep(random.uniform(0.5, 1) * _FIRST_BATCH_PAUSE_SECONDS * 2 ** (attempt - 1))
            answer = _call(self._client.batch_get_item, {"RequestItems": wanted})
            items += map(to_item, answer["Responses"].get(self._table, ()))
            if not (wanted := answer.get("UnprocessedKeys", {})):
                return {item.key: item for item in items}
        raise Conflict

    def query(self, partition: str, span: Span) -> list[Item]:
        request = _between(PARTITION_KEY, partition, SORT_KEY, span) | {"ConsistentRead": True}
        return [to_item(row) for row in islice(self._rows(request), span.limit)]

    def listed(self, name: str, span: Span) -> list[tuple[str, Key]]:
        index = LISTING_INDEX
        request = _between(index.partition_key, name, index.sort_key, span)
        rows = islice(self._rows(request | {"IndexName": index.name}), span.limit)
        return [(row[index.sort_key]["S"], _key(row)) for row in rows]

    def due(self, until: int) -> Iterator[Timer]:
        index = WAKE_INDEX
        condition = f"{index.partition_key} = :shard AND {index.sort_key} <= :until"
        for shard in range(WAKE_SHARDS):
            request = {
                "IndexName": index.name,
                "KeyConditionExpression": condition,
                "ExpressionAttributeValues": {":shard": {"S": str(shard)}, ":until": _n(until)},
            }
            for row in self._rows(request):
                yield Timer(_key(row), int(row[index.sort_key]["N"]))

    def scan(
        self, kinds: Sequence[str], after: Key | None, segment: Segment | None = None
    ) -> tuple[list[Item], Key | None]:
        values = {f":kind{number}": {"S": kind} for number, kind in enumerate(kinds)}
        request: Attributes = {
            "TableName": self._table,
            "ConsistentRead": True,
            "FilterExpression": f"kind IN ({', '.join(values)})",
            "ExpressionAttributeValues": values,
            "Limit": SCANNED_IN_PAGE,
        }
        if after:
            request["ExclusiveStartKey"] = _key_attributes(after)
        if segment:
            request |= {"Segment": segment.number, "TotalSegments": segment.total}
        answer = _call(self._client.scan, request)
        last = answer.get("LastEvaluatedKey")
        return list(map(to_item, answer["Items"])), _key(last) if last else None

    def commit(self, writes: Sequence[Write]) -> None:
        operations = [self._operation(write) for write in writes]
        match operations:
            case [{"Put": request}]:
                _call(self._client.put_item, request)
            case [{"Delete": request}]:
                _call(self._client.delete_item, request)
            case _:
                _call(self._client.transact_write_items, {"TransactItems": operations})

    def _operation(self, write: Write) -> dict[str, Attributes]:
        request = {"TableName": self._table, **_condition(write.expected)}
        if isinstance(write, Put):
            return {"Put": request | {"Item": to_attributes(write.item)}}
        name = "ConditionCheck" if isinstance(write, Check) else "Delete"
        return {name: request | {"Key": _key_attributes(write.key)}}

    def _rows(self, request: Attributes) -> Iterator[Attributes]:
        request = request | {"TableName": self._table}
        while True:
            answer = _call(self._client.query, request)
            yield from answer["Items"]
            if "LastEvaluatedKey" not in answer:
                return
            request["ExclusiveStartKey"] = answer["LastEvaluatedKey"]


def to_attributes(item: Item) -> Attributes:
    attributes = {
        **_key_attributes(item.key),
        "kind": {"S": item.kind},
        "schema": _n(item.schema),
        "revision": _n(item.revision),
        "data": _packed(item),
    }
    if item.wake_at is not None:
        shard = zlib.crc32(item.key.partition.encode()) % WAKE_SHARDS
        attributes[WAKE_INDEX.partition_key] = {"S": str(shard)}
        attributes[WAKE_INDEX.sort_key] = _n(item.wake_at)
    if item.listing:
        attributes[LISTING_INDEX.partition_key] = {"S": item.listing.name}
        attributes[LISTING_INDEX.sort_key] = {"S": item.listing.rank}
    if item.expires_at is not None:
        attributes[TTL_ATTRIBUTE] = _n(item.expires_at // SECOND_MS)
    return attributes


def to_item(attributes: Attributes) -> Item:
    wake_at, ttl = attributes.get(WAKE_INDEX.sort_key), attributes.get(TTL_ATTRIBUTE)
    list_name = attributes.get(LISTING_INDEX.partition_key)
    return Item(
        key=_key(attributes),
        kind=attributes["kind"]["S"],
        schema=int(attributes["schema"]["N"]),
        revision=int(attributes["revision"]["N"]),
        data=_unpacked(attributes["data"]),
        wake_at=wake_at and int(wake_at["N"]),
        listing=list_name and Listing(list_name["S"], attributes[LISTING_INDEX.sort_key]["S"]),
        expires_at=ttl and int(ttl["N"]) * SECOND_MS,
    )


def _packed(item: Item) -> Attributes:
    encoded = item.data.encode()
    is_short = len(encoded) <= packing.LONGEST_PLAIN_DATA
    return {"S": item.data} if is_short else {"B": packing.pack(item.kind, encoded)}


def _unpacked(data: Attributes) -> str:
    return str(data["S"]) if "S" in data else packing.unpack(data["B"]).decode()


def _call(method: Any, request: Attributes) -> Attributes:
    try:
        answer: Attributes = method(**request)
    except ClientError as error:
        details: Any = error.response
        reasons = {reason.get("Code") for reason in details.get("CancellationReasons", ())}
        if details["Error"].get("Code") in _RETRIED_ERRORS or reasons & _RETRIED_CANCELLATIONS:
            raise Conflict from error
        raise
    return answer


def _between(partition_key: str, partition: str, sort_key: str, span: Span) -> Attributes:
    lowest, highest = span.bounds
    return {
        "KeyConditionExpression": f"{partition_key} = :key AND {sort_key} BETWEEN :low AND :high",
        "ExpressionAttributeValues": {
            ":key": {"S": partition},
            ":low": {"S": lowest},
            ":high": {"S": highest},
        },
        "Limit": span.limit,
    }


def _condition(expected: int | None) -> Attributes:
    if expected is None:
        return {}
    if expected == ABSENT:
        return {"ConditionExpression": f"attribute_not_exists({PARTITION_KEY})"}
    return {
        "ConditionExpression": "revision = :expected",
        "ExpressionAttributeValues": {":expected": _n(expected)},
    }


def _n(number: int) -> dict[str, str]:
    return {"N": str(number)}


def _key_attributes(key: Key) -> Attributes:
    return {PARTITION_KEY: {"S": key.partition}, SORT_KEY: {"S": key.sort}}


def _key(attributes: Attributes) -> Key:
    return Key(attributes[PARTITION_KEY]["S"], attributes[SORT_KEY]["S"])

"""Sockets on API Gateway's management API."""

import logging
import time
from collections import defaultdict
from collections.abc import Sequence
from concurrent.futures import ThreadPoolExecutor, wait
from contextvars import copy_context
from typing import TYPE_CHECKING

from botocore.exceptions import BotoCoreError, ClientError

from gammonhall.adapters.clients import CONNECTIONS, PUSH_SECONDS
from gammonhall.service.core.ports import Delivery, Post

if TYPE_CHECKING:
    from mypy_boto3_apigatewaymanagementapi import ApiGatewayManagementApiClient

logger = logging.getLogger(__name__)


class GatewaySockets:
    def __init__(self, client: "ApiGatewayManagementApiClient") -> None:
        self._client = client
        self._threads = ThreadPoolExecutor(CONNECTIONS)

    def post_all(self, posts: Sequence[Post]) -> list[Delivery]:
        if len(posts) == 1:  # as after most moves, to which a thread would add a tenth
            return [self._post(posts[0])]
        deliveries = [Delivery.FAILED] * len(posts)
        give_up_at = time.monotonic() + PUSH_SECONDS
        by_connection: defaultdict[str, list[int]] = defaultdict(list)
        for index, post in enumerate(posts):
            by_connection[post.connection_id].append(index)

        def post_in_order(indexes: list[int]) -> None:
            for index in indexes:
                if time.monotonic() < give_up_at:
                    deliveries[index] = self._post(posts[index])

        submit = self._threads.submit
        sending = [submit(copy_context().run, post_in_order, it) for it in by_connection.values()]
        for finished in wait(sending, PUSH_SECONDS).done:
            finished.result()
        return list(deliveries)

    def close(self, connection_id: str) -> bool:
        try:
            self._client.delete_connection(ConnectionId=connection_id)
        except self._client.exceptions.GoneException:
            return False
        return True

    def _post(self, post: Post) -> Delivery:
        try:
            self._client.post_to_connection(
                ConnectionId=post.connection_id, Data=post.frame.encode()
            )
        except self._client.exceptions.GoneException:
            return Delivery.GONE
        except (BotoCoreError, ClientError) as error:
            logger.warning("a push failed: %s", error)
            return Delivery.FAILED
        return Delivery.SENT

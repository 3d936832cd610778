"""moto reads the clock twice for each message at each poll, and every timer is a message."""

from contextlib import AbstractContextManager
from unittest.mock import patch

from moto.core.utils import unix_time_millis
from moto.sqs.models import Message, Queue


def patched() -> AbstractContextManager[object]:
    def receivable(queue: Queue) -> list[Message]:
        now = unix_time_millis()
        return [it for it in queue._messages if it.delayed_until <= now and it.visible_at < now]

    return patch.object(Queue, "messages", property(receivable))

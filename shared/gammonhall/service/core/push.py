"""Pushes. A topic's own parties get theirs at once; everybody else's go through a queue."""

from collections.abc import Callable, Collection, Sequence
from dataclasses import replace
from functools import partial

from gammonhall.domain.errors import Refusal
from gammonhall.protocol.base import View
from gammonhall.protocol.visibility.people import OPERATOR, STRANGER, Viewer
from gammonhall.service.core import outbox
from gammonhall.service.core.ports import Broadcast, Post
from gammonhall.service.core.reading import page_of
from gammonhall.service.core.room import Room
from gammonhall.service.core.subscriptions import (
    SUBSCRIPTIONS,
    Subscription,
    player_topic,
    unsubscribe,
)

Render = Callable[[Viewer], View]
"""Builds a push for one viewer, or refuses if they may not see it."""

_POSTS_IN_REQUEST = 6
_POSTS_IN_PAGE = 50


def to_player(room: Room, player_id: str, push: View) -> None:
    to_topic(room, player_topic(player_id), lambda _: push, parties=())


def to_topic(room: Room, topic: str, render: Render, *, parties: Collection[str]) -> None:
    """One read and a bounded number of posts, whatever the audience."""
    page = page_of(room, SUBSCRIPTIONS, topic, size=_POSTS_IN_REQUEST)
    near = [subscription for subscription in page.values if subscription.party]
    with outbox.collecting(room):
        for subscription in near:
            _post(room, subscription, _frame(render, Viewer(subscription.player_id)))
    if page.next_cursor or len(near) < len(page.values):
        skip = [subscription.connection_id for subscription in near]
        to_others(room, topic, render, parties=parties, skip=skip)


def to_party(
    room: Room, topic: str, player_id: str, connection_ids: Sequence[str], push: View
) -> None:
    """For connections that are known without a read."""
    frame = push.model_dump_json()
    for connection_id in connection_ids:
        _post(
            room, Subscription(topic, connection_id, player_id, operator=False, party=True), frame
        )


def to_others(
    room: Room, topic: str, render: Render, *, parties: Collection[str], skip: Sequence[str]
) -> None:
    """Queue a push for all of a topic's connections but those in `skip`."""
    personal = {player_id: _frame(render, Viewer(player_id)) for player_id in parties}
    room.queues.broadcast(replace(_broadcast(topic, render), personal=personal, skip=skip))


def to_crowd(room: Room, topic: str, render: Render, *, except_for: Collection[str] = ()) -> None:
    """For a topic with no parties. `except_for` are players who are told some other way."""
    if audience := room.rules.lobby_audience:
        personal = dict.fromkeys(except_for)
        broadcast = replace(_broadcast(topic, render), personal=personal, audience=audience)
        room.queues.broadcast(broadcast)


def fan_out(room: Room, broadcast: Broadcast) -> None:
    """Serve one page. The next is queued first, so that pages go out side by side."""
    topic, after = broadcast.topic, broadcast.after
    size = min(_POSTS_IN_PAGE, broadcast.audience or _POSTS_IN_PAGE)
    page = page_of(room, SUBSCRIPTIONS, topic, cursor=after, size=size)
    audience = broadcast.audience and broadcast.audience - size
    if page.next_cursor and audience != 0:
        room.queues.broadcast(replace(broadcast, after=page.next_cursor, audience=audience))
    with outbox.collecting(room):
        for subscription in page.values:
            frame = broadcast.operators if subscription.operator else broadcast.public
            if subscription.connection_id not in broadcast.skip:
                _post(room, subscription, broadcast.personal.get(subscription.player_id, frame))


def _broadcast(topic: str, render: Render) -> Broadcast:
    return Broadcast(topic, _frame(render, STRANGER), _frame(render, OPERATOR))


def _frame(render: Render, viewer: Viewer) -> str | None:
    try:
        return render(viewer).model_dump_json()
    except Refusal:
        return None


def _post(room: Room, subscription: Subscription, frame: str | None) -> None:
    if frame is not None:
        post = Post(subscription.connection_id, frame)
        outbox.add(room, post, if_gone=partial(_forget, room, subscription))


def _forget(room: Room, subscription: Subscription) -> None:
    if room.now() > subscription.connecting_until:
        unsubscribe(room, subscription)

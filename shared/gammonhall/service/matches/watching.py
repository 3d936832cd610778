"""Finding, watching and leaving matches, and counting who is there."""

from collections.abc import Callable
from dataclasses import replace
from functools import partial

from gammonhall.domain.audience import Audience
from gammonhall.domain.match import Match
from gammonhall.domain.presence import Presence
from gammonhall.protocol.base import ListGames
from gammonhall.protocol.match import (
    AboutMatch,
    LiveMatchPage,
    MatchResult,
    PresencePush,
    PresenceView,
    WatchResult,
)
from gammonhall.protocol.visibility.matches import live_match, match_view, require_access
from gammonhall.service.core import push, reading
from gammonhall.service.core.room import Call, Room
from gammonhall.service.core.subscriptions import (
    PRESENCES,
    SUBSCRIPTIONS,
    match_topic,
    subscribe,
    subscription_of,
    unsubscribe,
)
from gammonhall.service.core.work import Work, transact
from gammonhall.service.matches.deadlines import enforce_if_due
from gammonhall.service.matches.stored import MATCHES, PUBLIC, RUNNING
from gammonhall.service.matches.storing import publish
from gammonhall.service.players import per_point


def list_running(call: Call, command: ListGames) -> LiveMatchPage:
    """The running matches that aren't Private, newest first."""
    page = running_page(call.room, command.cursor)
    per_point.note_understood(call, understood=command.per_point)
    matches = [
        live_match(match, spectators, call.viewer)
        for match, spectators in page.values
        if command.per_point or match.settings.point_value is None
    ]
    return LiveMatchPage(matches=matches, next_cursor=page.next_cursor)


def running_page(
    room: Room, cursor: str | None, size: int = reading.PAGE_SIZE
) -> reading.Portion[tuple[Match, int]]:
    """Each match with its number of spectators."""
    page = reading.listed_page(room, MATCHES, RUNNING, cursor, prefix=PUBLIC, size=size)
    keys = [PRESENCES.key(match.id) for match in page.values]
    crowds = {it.match_id: it.spectators for it in reading.find_many(room, PRESENCES, keys)}
    return reading.Portion([(it, crowds.get(it.id, 0)) for it in page.values], page.next_cursor)


def watch(call: Call, command: AboutMatch) -> WatchResult:
    """Get the present view and every later one. Players reconnect with this too."""
    room = call.room
    match = reading.get(room, MATCHES, command.match_id)
    require_access(match, call.viewer)
    if call.player_id in match.player_ids or not match.result:
        match = enforce_if_due(room, listen(call, match))
    presence = reading.find(room, PRESENCES, match.id) or Presence(match.id)
    return WatchResult(match=match_view(match, call.viewer, room.now()), presence=_view(presence))


def listen(call: Call, match: Match) -> Match:
    """A move is stored and then pushed; we subscribe and then read. One of the two has it."""
    seat = match.seat_of(call.player_id)
    subscribe(call, match_topic(match.id), party=seat is not None)
    return _change_audience(call.room, match.id, lambda it: it.joined(seat, call.connection_id))


def unwatch(call: Call, command: AboutMatch) -> MatchResult:
    """Stop this connection's pushes for a match."""
    match = reading.get(call.room, MATCHES, command.match_id)
    view = match_view(match, call.viewer, call.room.now())
    seat = match.seat_of(call.player_id)
    unsubscribe(call.room, subscription_of(call, match_topic(match.id), party=seat is not None))
    if seat is not None:
        _change_audience(call.room, match.id, lambda it: it.left(seat, call.connection_id))
    return MatchResult(match=view)


def recount(room: Room, due: Presence) -> None:
    match_id, topic = due.match_id, match_topic(due.match_id)

    def take_request(work: Work) -> None:
        # Cleared before counting, so that anybody whom the count misses asks for another.
        work.put(PRESENCES, replace(work.get(PRESENCES, match_id), recount_at=None))

    def count(work: Work) -> Presence:
        presence, match = work.get(PRESENCES, match_id), work.get(MATCHES, match_id)
        subscriptions = list(reading.all_of(room, SUBSCRIPTIONS, topic))
        audience = match.audience.among({it.connection_id for it in subscriptions})
        if audience != match.audience and not match.result:
            _store_counted_audience(work, match, audience)
        present, (first, second) = {it.player_id for it in subscriptions}, match.player_ids
        counted = replace(
            presence,
            version=presence.version + 1,
            connected=(first in present, second in present),
            spectators=len(present - {first, second}),
        )
        return work.put(PRESENCES, counted)

    transact(room, take_request)
    frame = PresencePush(presence=_view(transact(room, count)))
    push.to_topic(room, topic, lambda _: frame, parties=())


def _store_counted_audience(work: Work, match: Match, audience: Audience) -> None:
    counted = work.put(MATCHES, replace(match, audience=audience))
    if audience.crowd and not match.audience.crowd:
        # The count before this one missed an arrival, who may since have missed a move.
        work.after_commit(partial(publish, work.room, counted, None))


def _change_audience(room: Room, match_id: str, change: Callable[[Audience], Audience]) -> Match:
    def decide(work: Work) -> Match:
        match = work.get(MATCHES, match_id)
        audience = change(match.audience)
        if match.result or audience == match.audience:
            return match
        return work.put(MATCHES, replace(match, audience=audience))

    return transact(room, decide)


def _view(presence: Presence) -> PresenceView:
    return PresenceView.model_validate(presence, from_attributes=True)

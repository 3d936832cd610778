"""Storing a changed match. Every change, and so every ending, goes through `store_match`."""

from dataclasses import replace
from functools import partial

from gammonhall.domain import match_log
from gammonhall.domain.match import LogPage, Match
from gammonhall.protocol.match import MatchPush
from gammonhall.protocol.visibility.matches import match_view
from gammonhall.protocol.visibility.people import Viewer
from gammonhall.service.core import push
from gammonhall.service.core.jobs import Task, schedule
from gammonhall.service.core.room import Room
from gammonhall.service.core.subscriptions import match_topic
from gammonhall.service.core.work import Work
from gammonhall.service.matches.stored import LOG_PAGES, MATCHES

# About 50 events. With more, the packed item would pass a kilobyte and cost double to write.
_LONGEST_LOG = 630


def store_match(work: Work, before: Match, after: Match, *, sender: str | None = None) -> Match:
    """`sender` is a connection that will get the new view in its reply."""
    if len(after.log) > _LONGEST_LOG and not after.result:
        work.put(LOG_PAGES, LogPage(after.id, after.archived_pages, after.log))
        log = match_log.following(after.log)
        after = replace(after, log=log, archived_pages=after.archived_pages + 1)
    work.after_commit(lambda: publish(work.room, after, sender))
    if after.result:
        # Only now, to keep accounts and money out of the match function's cold start.
        from gammonhall.service.matches.settlement import settle

        settle(work, after, after.result)
    elif after.tournament_id and after.state.score != before.state.score:
        schedule(work, Task.ADVANCE_TOURNAMENT, after.id)
    return work.put(MATCHES, after)


def publish(room: Room, match: Match, sender: str | None) -> None:
    def render(viewer: Viewer) -> MatchPush:
        return MatchPush(match=match_view(match, viewer, room.now()))

    topic, audience = match_topic(match.id), match.audience
    for player_id, direct in zip(match.player_ids, audience.direct, strict=True):
        if connection_ids := [it for it in direct if it != sender]:
            push.to_party(room, topic, player_id, connection_ids, render(Viewer(player_id)))
    if audience.crowd:
        skip = (*audience.connection_ids, *([sender] if sender else ()))
        push.to_others(room, topic, render, parties=match.player_ids, skip=skip)


def announce(work: Work, match: Match) -> None:
    """Push a match to every connection of those who have yet to say that they are ready."""
    for seated in match.seats:
        if not seated.ready:
            work.after_commit(partial(_push_to_player, work.room, match, seated.person.player_id))


def _push_to_player(room: Room, match: Match, player_id: str) -> None:
    view = match_view(match, Viewer(player_id), room.now())
    push.to_player(room, player_id, MatchPush(match=view))

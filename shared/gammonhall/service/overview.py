"""The lobby's whole page in one reply, at a cost that doesn't grow with the room."""

from gammonhall.domain.table import Table
from gammonhall.protocol.overview import GetOverview, NextTournament, Overview
from gammonhall.protocol.visibility.matches import live_match
from gammonhall.protocol.visibility.tables import table_view
from gammonhall.service.core.reading import Portion
from gammonhall.service.core.room import Call, Room
from gammonhall.service.core.room_status import is_draining
from gammonhall.service.core.subscriptions import LOBBY_TOPIC, PER_POINT_LOBBY_TOPIC, subscribe
from gammonhall.service.core.work import transact
from gammonhall.service.lobby import quick, summary
from gammonhall.service.lobby.searching import Filter, find_tables
from gammonhall.service.matches import watching
from gammonhall.service.players.crowd import Crowd
from gammonhall.service.tournaments import viewing

_MATCHES_SHOWN = 6


def overview(call: Call, command: GetOverview) -> Overview:
    """All that a lobby shows, with games by the point. Ask again every 10 seconds or so.

    With under 100 players online it also subscribes the connection, as `lobby.list` does. With
    more it doesn't, and what it shows may be 10 seconds old, so take the player's own seats from
    `me`. To hear of their own tables by the point, first send `room.info` with `per_point`.
    """
    room, crowd = call.room, Crowd.count(call.room)
    if not crowd.is_large:
        for topic in (LOBBY_TOPIC, PER_POINT_LOBBY_TOPIC):
            subscribe(call, topic)
    wanted = Filter(command.max_stake, command.max_length, command.by_the_point, command.convention)

    def open_tables() -> Portion[Table]:
        # Aged as it is read. Later, it could be given a version that a real change has taken.
        found = find_tables(crowd, wanted, command.cursor)
        tables = (table.aged(call.received_at) for table in found.values)
        return Portion([table for table in tables if table.is_open], found.next_cursor)

    page = crowd.share((wanted, command.cursor), open_tables)
    seats = crowd.share("quick seats", lambda: quick.seats_page(room, None, per_point=True))
    running = crowd.share("running", lambda: watching.running_page(room, None, _MATCHES_SHOWN))
    return Overview(
        tables=[table_view(table, call.viewer) for table in page.values],
        next_cursor=page.next_cursor,
        subscribed=not crowd.is_large,
        pools=quick.pools_of(seats.values, call.player_id),
        matches=[live_match(match, watchers, call.viewer) for match, watchers in running.values],
        more_matches=running.next_cursor is not None,
        summary=summary.summary_for(call, crowd, per_point=True),
        next_tournament=crowd.share("next tournament", lambda: _next_tournament(room)),
        draining=crowd.share("draining", lambda: transact(room, is_draining)),
    )


def _next_tournament(room: Room) -> NextTournament | None:
    it = viewing.next_to_start(room)
    if it is None:
        return None
    return NextTournament(
        id=it.id, name=it.terms.name, starts_at=it.starts_at, buy_in=it.terms.buy_in
    )

"""The lobby's tables: hosts create them and choose among the players who ask to join."""

from functools import partial

from gammonhall.domain.account import Purpose
from gammonhall.domain.errors import BadField, Code, Refusal
from gammonhall.domain.notifications import Occasion
from gammonhall.domain.table import Bid, Closure, Table, TableKind
from gammonhall.protocol.base import Command, Done, ListGames
from gammonhall.protocol.lobby import (
    AboutRequest,
    AboutTable,
    AcceptRequest,
    CreateTable,
    GetTable,
    JoinRequestPush,
    JoinTable,
    OpenTable,
    RequestResult,
    TablePage,
    TableResult,
)
from gammonhall.protocol.match import MatchResult
from gammonhall.protocol.visibility.matches import match_view
from gammonhall.protocol.visibility.people import Viewer, player_view
from gammonhall.protocol.visibility.tables import require_invitation, table_view
from gammonhall.service.accounts import ACCOUNTS
from gammonhall.service.core import push, reading
from gammonhall.service.core.idempotency import commit_command
from gammonhall.service.core.room import Call, Room
from gammonhall.service.core.subscriptions import (
    LOBBY_TOPIC,
    PER_POINT_LOBBY_TOPIC,
    subscribe,
    subscription_of,
    unsubscribe,
)
from gammonhall.service.core.work import Work, transact
from gammonhall.service.lobby import invitations, quick
from gammonhall.service.lobby.seating import (
    close_table,
    drop_requests,
    load_table,
    match_begun_at,
    new_table,
    place_bid,
    refunding_over_limit,
    seat_at_once,
    seat_pair,
    store_table,
    table_result,
)
from gammonhall.service.lobby.stored import LOBBY, TABLES, lists_shown
from gammonhall.service.matches.stored import MATCHES
from gammonhall.service.matches.storing import announce
from gammonhall.service.notifications import notify
from gammonhall.service.players import per_point
from gammonhall.service.players.contacts import require_unblocked


def list_tables(call: Call, command: ListGames) -> TablePage:
    """The open tables, newest first. Subscribes the connection to `table` pushes."""
    subscribe(call, LOBBY_TOPIC)
    per_point.note_understood(call, understood=command.per_point)
    if command.per_point:
        subscribe(call, PER_POINT_LOBBY_TOPIC)
    else:
        unsubscribe(call.room, subscription_of(call, PER_POINT_LOBBY_TOPIC))
    lists = lists_shown(LOBBY, per_point=command.per_point)
    page = reading.merged_page(call.room, TABLES, lists, command.cursor)
    tables = [table.aged(call.received_at) for table in page.values]
    views = [table_view(table, call.viewer) for table in tables if table.is_open]
    return TablePage(tables=views, next_cursor=page.next_cursor)


def leave(call: Call, command: Command) -> Done:
    """Stop this connection's pushes about other players' tables."""
    for topic in (LOBBY_TOPIC, PER_POINT_LOBBY_TOPIC):
        unsubscribe(call.room, subscription_of(call, topic))
    return Done()


def get(call: Call, command: GetTable) -> TableResult:
    """A table as it is now."""
    table = transact(call.room, lambda work: load_table(work, command.table_id))
    require_invitation(table, call.viewer, command.invite_code)
    # Their own account is the only place where an earlier client finds such a table's id.
    if any(bid.person.player_id == call.player_id for bid in (table.host, *table.requests)):
        per_point.require_understood(call, table.settings)
    return TableResult(table=table_view(table, call.viewer))


def check_exists(call: Call, command: AboutTable) -> None:
    reading.get(call.room, TABLES, command.table_id)


def check_terms(call: Call, command: OpenTable) -> None:
    call.room.rules.check_terms(command.stake, command.settings.chosen())


def check_new_table(call: Call, command: CreateTable) -> None:
    check_terms(call, command)
    invitations.check_fields(call, command)


def create(call: Call, command: CreateTable) -> TableResult:
    """Open a table: in the lobby, for a link, or as a challenge. The stake is held."""
    per_point.note_understood(call, understood=command.settings.point_value is not None)

    def decide(work: Work) -> str:
        check_new_table(call, command)
        invitations.require_allowed(work, call, command)
        settings = command.settings.chosen()
        table = new_table(work, call, TableKind.LOBBY, command.stake, settings, command.commitment)
        table = store_table(work, invitations.restrict(work, table, command))
        invitations.push_challenge(work, table)
        return table.id

    def push_challenge_again(work: Work, table_id: str) -> None:
        invitations.push_challenge(work, work.get(TABLES, table_id))

    return table_result(call, commit_command(call, command, decide, push_challenge_again))


def cancel(call: Call, command: AboutTable) -> TableResult:
    """Close your table, quick seat or rematch offer. Every stake at it returns."""

    def decide(work: Work) -> str:
        return close_table(work, _hosted(work, call, command), Closure.CANCELLED).id

    return table_result(call, commit_command(call, command, decide))


def join(call: Call, command: JoinTable) -> RequestResult:
    """Ask the host for the seat. The stake is held until they answer or the request lapses.

    At a challenge there is no asking: the match starts, unless the challenger has no connection.
    """
    per_point.note_understood(call, understood=command.point_value is not None)

    def decide(work: Work) -> str:
        table = _visited(work, call, command)
        _require_welcome(work, call, table, command)
        table.require_room_for(call.player_id)
        if table.challenged:
            return seat_at_once(work, call, table, command.commitment).id
        bid = place_bid(work, call, table.id, table.stake, Purpose.REQUEST, command.commitment)
        _push_request(work, table, bid)
        notify(work, table.host_id, Occasion.REQUEST, table.id, bid.expires_at)
        store_table(work, table.with_request(bid))
        return bid.id

    def push_again(work: Work, request_id: str) -> None:
        table = work.get(TABLES, command.table_id)
        if table.challenged and table.match_id:
            announce(work, work.get(MATCHES, table.match_id))
        for bid in table.requests:
            if bid.id == request_id:
                _push_request(work, table, bid)

    with refunding_over_limit(call.room):
        request_id = commit_command(call, command, decide, push_again)
    view = table_result(call, command.table_id).table
    match = match_begun_at(call, view) if view.challenged else None
    return RequestResult(request_id=request_id, table=view, match=match)


def withdraw(call: Call, command: AboutTable) -> TableResult:
    """Take back your request."""

    def decide(work: Work) -> str:
        table = _visited(work, call, command)
        return drop_requests(work, table, table.request_of(call.player_id)).id

    return table_result(call, commit_command(call, command, decide))


def accept(call: Call, command: AcceptRequest) -> MatchResult:
    """Start the match with one applicant. The others' stakes return."""

    def decide(work: Work) -> str:
        table = _hosted(work, call, command)
        return seat_pair(work, table, table.request(command.request_id), command.commitment).id

    def announce_again(work: Work, match_id: str) -> None:
        announce(work, work.get(MATCHES, match_id))

    with refunding_over_limit(call.room):
        match_id = commit_command(call, command, decide, announce_again)
    match = reading.get(call.room, MATCHES, match_id)
    return MatchResult(match=match_view(match, call.viewer, call.room.now()))


def decline(call: Call, command: AboutRequest) -> TableResult:
    """Turn an applicant down. Their stake returns."""

    def decide(work: Work) -> str:
        table = _hosted(work, call, command)
        return drop_requests(work, table, table.request(command.request_id)).id

    return table_result(call, commit_command(call, command, decide))


def expire_and_pair(room: Room, due: Table) -> None:
    """A table's timer: let go of what has lapsed and, for a quick seat, hold the draw."""

    def decide(work: Work) -> None:
        table = load_table(work, due.id)
        if table.is_open and table.draw_at and table.draw_at <= work.now:
            quick.pair_quick_seat(work, table)

    # If it was the rival's seat that had to go, this one is still due and its timer tries again.
    with refunding_over_limit(room):
        transact(room, decide)


def _push_request(work: Work, table: Table, bid: Bid) -> None:
    player = player_view(bid.person, 1, table.settings, Viewer(table.host_id))
    frame = JoinRequestPush(table_id=table.id, request_id=bid.id, player=player)
    topic = per_point.topic_for(table.host_id, table.settings)
    work.after_commit(partial(push.to_topic, work.room, topic, lambda _: frame, parties=()))


def _require_welcome(work: Work, call: Call, table: Table, command: JoinTable) -> None:
    require_invitation(table, call.viewer, command.invite_code)
    if command.point_value != table.settings.point_value:
        reason = "missing" if command.point_value is None else "invalid"
        raise BadField("point_value", "point_value: must be the same as the table's", reason)
    require_unblocked(work, table.host_id, call.player_id, table.settings)
    table.require_rating(work.get(ACCOUNTS, call.player_id).person)


def _hosted(work: Work, call: Call, command: AboutTable) -> Table:
    table = load_table(work, command.table_id)
    if table.host_id != call.player_id:
        raise Refusal(Code.FORBIDDEN, "only the table's host may do this", "not_host")
    table.require_open()
    return table


def _visited(work: Work, call: Call, command: AboutTable) -> Table:
    table = load_table(work, command.table_id)
    if table.host_id == call.player_id:
        raise Refusal(Code.FORBIDDEN, "this is your own table", "own_table")
    if table.kind is not TableKind.LOBBY:
        raise Refusal(Code.FORBIDDEN, "this table takes no requests", "unlisted")
    return table

"""Every change to a table, each with the stakes that it holds or returns."""

from collections.abc import Collection, Iterator
from contextlib import contextmanager
from dataclasses import replace
from functools import partial

from gammonhall.domain.account import Purpose
from gammonhall.domain.dice import Chain
from gammonhall.domain.errors import Code, Refusal
from gammonhall.domain.ledger import Cause, Grounds
from gammonhall.domain.match import Match, Seated
from gammonhall.domain.settings import MatchSettings
from gammonhall.domain.table import Bid, Closure, Table, TableKind
from gammonhall.domain.units import SECOND_MS
from gammonhall.protocol.lobby import TablePush, TableResult, TableView
from gammonhall.protocol.match import MatchView
from gammonhall.protocol.visibility.matches import match_view
from gammonhall.protocol.visibility.people import Viewer
from gammonhall.protocol.visibility.tables import table_view
from gammonhall.service.accounts import ACCOUNTS
from gammonhall.service.core import push, reading
from gammonhall.service.core.room import Call, Room
from gammonhall.service.core.room_status import require_open_room
from gammonhall.service.core.subscriptions import (
    LOBBY_TOPIC,
    PER_POINT_LOBBY_TOPIC,
    has_subscribers,
)
from gammonhall.service.core.work import Work, transact
from gammonhall.service.lobby.stored import TABLES
from gammonhall.service.matches.start import start_match
from gammonhall.service.matches.stored import MATCHES
from gammonhall.service.money import wallet
from gammonhall.service.players import per_point
from gammonhall.service.players.stored import OPEN_CHALLENGES
from gammonhall.service.stakes import may_play_for, take_stake


class OverLimit(Refusal):
    """A stake no longer fits its owner's loss limit. The other player mustn't learn that."""

    def __init__(self, table_id: str, player_id: str) -> None:
        super().__init__(
            Code.CLOSED, "a stake at this table has just been returned", "request_gone"
        )
        self.table_id, self.player_id = table_id, player_id


@contextmanager
def refunding_over_limit(room: Room) -> Iterator[None]:
    """Around a transaction that calls `seat_pair`."""
    try:
        yield
    except OverLimit as over:
        table_id, player_id = over.table_id, over.player_id
        transact(room, lambda work: leave_table(work, table_id, player_id, Grounds.LOSS_LIMIT))
        raise


def place_bid(
    work: Work, call: Call, table_id: str, stake: int, purpose: Purpose, commitment: str | None
) -> Bid:
    rules = work.room.rules
    hold = take_stake(work, call, stake, purpose, table_id)
    seconds = rules.table_seconds if purpose is Purpose.TABLE else rules.request_seconds
    person = work.get(ACCOUNTS, call.player_id).person
    return Bid(hold.id, person, commitment, work.now + seconds * SECOND_MS)


def new_table(
    work: Work,
    call: Call,
    kind: TableKind,
    stake: int,
    settings: MatchSettings,
    commitment: str | None,
    table_id: str | None = None,
) -> Table:
    """A table with its host's stake held, for the caller to pass to `store_table`."""
    rules = work.room.rules
    rules.check_terms(stake, settings)
    table_id = table_id or work.room.new_id()
    host = place_bid(work, call, table_id, stake, Purpose.TABLE, commitment)
    return Table(table_id, kind, work.now, stake, rules.fee_bps, settings, host)


def load_table(work: Work, table_id: str) -> Table:
    """The table as it is now, even if its timer is late."""
    table = work.get(TABLES, table_id)
    lapsed = table.lapsed_bids(work.now)
    if table.host in lapsed:
        return close_table(work, table, Closure.EXPIRED)
    return drop_requests(work, table, *lapsed) if lapsed else table


def close_table(
    work: Work, table: Table, closure: Closure, grounds: Grounds | None = None
) -> Table:
    wallet.release(work, table.host_id, table.host.id, Cause.TABLE_CLOSED, grounds)
    _refund_requests(work, table.requests)
    return store_table(work, table.closed(closure), also_tell=table.party_ids)


def drop_requests(
    work: Work, table: Table, *requests: Bid, grounds: Grounds | None = None
) -> Table:
    _refund_requests(work, requests, grounds)
    return store_table(work, table.without(*requests), also_tell=table.party_ids)


def is_host_present(room: Room, table: Table) -> bool:
    """Whether the host would hear of a match, and so could say that they are ready."""
    return has_subscribers(room, per_point.topic_for(table.host_id, table.settings))


def seat_at_once(work: Work, call: Call, table: Table, commitment: str | None) -> Bid:
    """For a rematch or a challenge, to which the host has agreed beforehand."""
    if not is_host_present(work.room, table):
        raise Refusal(Code.CLOSED, "the other player isn't connected just now", "host_away")
    bid = place_bid(work, call, table.id, table.stake, Purpose.REQUEST, commitment)
    seat_pair(work, table, bid)
    return bid


def seat_pair(work: Work, table: Table, guest: Bid, host_commitment: str | None = None) -> Match:
    """The host's and the guest's stakes go to a new match, and any other requests are refunded."""
    require_open_room(work)
    for bid in (table.host, guest):
        player_id = bid.person.player_id
        if not may_play_for(work, player_id, table.stake):
            holds = work.get(ACCOUNTS, player_id).holds
            table_id = next((it.subject_id for it in holds if it.id == bid.id), table.id)
            raise OverLimit(table_id, player_id)
    host = replace(table.host, commitment=host_commitment or table.host.commitment)
    seats = (_seated(host), _seated(guest))
    match = start_match(
        work,
        seats,
        table.settings,
        stake=table.stake,
        fee_bps=table.fee_bps,
        arranged=table.arranged,
    )
    _refund_requests(work, [bid for bid in table.requests if bid != guest])
    store_table(work, table.started(match.id), also_tell=table.party_ids)
    return match


def leave_all_tables(work: Work, player_id: str, grounds: Grounds | None = None) -> None:
    """Cancel a player's tables and withdraw their requests."""
    account = work.get(ACCOUNTS, player_id)
    for table_id in account.subjects(Purpose.TABLE) + account.subjects(Purpose.REQUEST):
        leave_table(work, table_id, player_id, grounds)


def leave_table(work: Work, table_id: str, player_id: str, grounds: Grounds | None = None) -> None:
    table = load_table(work, table_id)
    if table.is_open and table.host_id == player_id:
        close_table(work, table, Closure.CANCELLED, grounds)
    elif own := [bid for bid in table.requests if bid.person.player_id == player_id]:
        drop_requests(work, table, *own, grounds=grounds)


def store_table(work: Work, table: Table, *, also_tell: Collection[str] = ()) -> Table:
    """Store it and push it. No money moves. `also_tell` are players who may have just left it."""
    parties = dict.fromkeys((*table.party_ids, *also_tell))
    if table.challenged and table.is_open:
        # They have the `challenge` push. An earlier client would put a `table` in its lobby.
        del parties[table.challenged.player_id]
    elif table.challenged:
        work.take(OPEN_CHALLENGES, table.challenged.player_id, table.id)
    for player_id in parties:
        work.after_commit(partial(_tell, work.room, table, player_id))
    if table.is_listed:
        work.after_commit(partial(_tell_lobby, work.room, table, parties))
    return work.put(TABLES, table)


def table_result(call: Call, table_id: str) -> TableResult:
    table = transact(call.room, lambda work: load_table(work, table_id))
    return TableResult(table=table_view(table, call.viewer))


def match_begun_at(call: Call, table: TableView) -> MatchView | None:
    match = reading.find(call.room, MATCHES, table.match_id) if table.match_id else None
    return match_view(match, call.viewer, call.room.now()) if match else None


def _refund_requests(work: Work, requests: Collection[Bid], grounds: Grounds | None = None) -> None:
    for bid in requests:
        wallet.release(work, bid.person.player_id, bid.id, Cause.REQUEST_ENDED, grounds)


def _seated(bid: Bid) -> Seated:
    return Seated(bid.person, bid.id, Chain.committed_to(bid.commitment))


def _tell(room: Room, table: Table, player_id: str) -> None:
    frame = TablePush(table=table_view(table, Viewer(player_id)))
    push.to_topic(room, per_point.topic_for(player_id, table.settings), lambda _: frame, parties=())


def _tell_lobby(room: Room, table: Table, parties: Collection[str]) -> None:
    topic = PER_POINT_LOBBY_TOPIC if table.is_per_point else LOBBY_TOPIC
    # A party must not get the public view too: it has the same version but not their requests.
    push.to_crowd(
        room, topic, lambda it: TablePush(table=table_view(table, it)), except_for=parties
    )

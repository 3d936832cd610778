"""What operators can change. Each change carries a reason into the trail."""

import json
from dataclasses import replace
from functools import partial

from gammonhall.domain import turns
from gammonhall.domain.account import Purpose
from gammonhall.domain.errors import Code, Refusal
from gammonhall.domain.ledger import Book, Grounds
from gammonhall.domain.operations import Takings
from gammonhall.domain.room_status import RoomStatus
from gammonhall.protocol.base import Command
from gammonhall.protocol.lobby import RoomPush
from gammonhall.protocol.match import MatchResult
from gammonhall.protocol.operator import (
    Adjust,
    Drain,
    Freeze,
    PlayerResult,
    StatusResult,
    Suspend,
    Void,
)
from gammonhall.service import trail
from gammonhall.service.accounts import ACCOUNTS
from gammonhall.service.audit.running import start_full
from gammonhall.service.core import push, reading
from gammonhall.service.core.idempotency import commit_command
from gammonhall.service.core.room import Call, Room
from gammonhall.service.core.room_status import AVAILABILITY, ROOM_STATUS, availability_of
from gammonhall.service.core.stored_type import ONLY, key_safe
from gammonhall.service.core.subscriptions import LOBBY_TOPIC
from gammonhall.service.core.work import Work, transact
from gammonhall.service.lobby.seating import leave_table
from gammonhall.service.matches import outages
from gammonhall.service.matches.stored import MATCHES
from gammonhall.service.matches.storing import store_match
from gammonhall.service.money import daily_totals, wallet
from gammonhall.service.operator import lookups
from gammonhall.service.safeguards import apply_change
from gammonhall.service.tournaments import removing

# With a seamless wallet, this many full tables and a player's 20 tournaments take 98 writes.
_TABLES_IN_SUSPENSION = 3


def suspend(call: Call, command: Suspend) -> PlayerResult:
    """Stop a player from staking, or let them again. Their running matches may finish."""
    if command.suspended:
        _leave_surplus_tables(call.room, command.player_id)

    def decide(work: Work) -> str:
        apply_change(
            work, command.player_id, lambda it, _: replace(it, suspended=command.suspended)
        )
        removed = command.suspended and command.leave_tournaments
        removing.set_removed(work, command.player_id, removed=removed)
        outcome = "removed" if removed else "suspended" if command.suspended else "reinstated"
        trail.record(work, call, command, command.player_id, f"{outcome}: {command.reason}")
        return command.player_id

    commit_command(call, command, decide)
    return lookups.player(call, command)


def adjust(call: Call, command: Adjust) -> PlayerResult:
    """Move money between the house and a player's available balance."""
    call.room.rules.check_adjustment(command.amount)
    if command.player_id == call.player_id:
        raise Refusal(Code.FORBIDDEN, "operators can't adjust their own balance", "own_account")

    def decide(work: Work) -> str:
        # A spent id is one operator's and lapses. The ledger knows it from anybody, for good.
        player_id, amount, reason = command.player_id, command.amount, command.reason
        adjustment_id = key_safe(json.dumps([player_id, command.id]))
        earlier = wallet.find_adjustment(work, player_id, adjustment_id)
        if earlier is None:
            wallet.adjust(work, player_id, adjustment_id, amount, command.note)
            daily_totals.record(work, Takings(adjustments=amount))
            trail.record(work, call, command, player_id, reason, amount)
        elif earlier.postings[Book.AVAILABLE] != amount:
            raise Refusal(Code.ID_REUSED, "this id has already been used for another adjustment")
        return player_id

    commit_command(call, command, decide)
    return lookups.player(call, command)


def void(call: Call, command: Void) -> MatchResult:
    """End a running cash match with no winner, and return both stakes."""

    def decide(work: Work) -> str:
        match = work.get(MATCHES, command.match_id)
        if match.result:
            message = "the match is over and settled; make it good instead"
            raise Refusal(Code.CLOSED, message, "finished")
        if match.tournament_id:
            message = "a tournament match is voided only by cancelling its tournament"
            raise Refusal(Code.NOT_ALLOWED, message, "tournament")
        trail.record(work, call, command, match.id, command.reason)
        return store_match(work, match, turns.void(match, work.now)).id

    commit_command(call, command, decide)
    return lookups.match(call, command)


def freeze(call: Call, command: Freeze) -> StatusResult:
    """Stop every clock and ready window, or start them again. Players can still move."""

    def decide(work: Work) -> str:
        before = availability_of(work)
        after = before.frozen(work.now) if command.frozen else before.released(work.now)
        work.put(AVAILABILITY, after)
        outages.schedule_giving_back(work)
        outcome = "frozen" if command.frozen else "released"
        trail.record(work, call, command, "room", f"{outcome}: {command.reason}")
        return outcome

    commit_command(call, command, decide)
    return lookups.status(call, command)


def drain(call: Call, command: Drain) -> StatusResult:
    """Stop taking stakes and starting cash matches, or start again."""

    def decide(work: Work) -> str:
        status = work.find(ROOM_STATUS, ONLY) or RoomStatus()
        work.put(ROOM_STATUS, replace(status, draining=command.draining))
        work.after_commit(partial(push.to_crowd, work.room, LOBBY_TOPIC, lambda _: RoomPush()))
        outcome = "draining" if command.draining else "open"
        trail.record(work, call, command, "room", f"{outcome}: {command.reason}")
        return outcome

    commit_command(call, command, decide)
    return lookups.status(call, command)


def start_full_audit(call: Call, command: Command) -> StatusResult:
    """Read every ledger again from its first entry, in the background. See `operator.status`."""

    def decide(work: Work) -> str:
        start_full(work)
        trail.record(work, call, command, "room")
        return "room"

    commit_command(call, command, decide)
    return lookups.status(call, command)


def _leave_surplus_tables(room: Room, player_id: str) -> None:
    account = reading.get(room, ACCOUNTS, player_id)
    table_ids = account.subjects(Purpose.TABLE) + account.subjects(Purpose.REQUEST)
    for table_id in table_ids[_TABLES_IN_SUSPENSION:]:
        leave = partial(
            leave_table, table_id=table_id, player_id=player_id, grounds=Grounds.SUSPENDED
        )
        transact(room, leave)

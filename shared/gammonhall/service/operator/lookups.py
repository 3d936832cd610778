"""What operators can look up: players, their money and matches, and the room's state."""

from gammonhall.domain.account import Account
from gammonhall.protocol.account import StatementPage
from gammonhall.protocol.base import Command
from gammonhall.protocol.match import AboutMatch, MatchResult
from gammonhall.protocol.operator import (
    AboutPlayer,
    FindPlayers,
    PagedPlayer,
    PlayerFile,
    PlayerResult,
    PlayersResult,
    StatusResult,
)
from gammonhall.protocol.record import HistoryPage
from gammonhall.protocol.visibility.matches import match_view
from gammonhall.service import name_search
from gammonhall.service.accounts import ACCOUNTS, me_view
from gammonhall.service.audit import results
from gammonhall.service.core import reading
from gammonhall.service.core.room import Call, Room
from gammonhall.service.core.room_status import HEARTBEAT, availability_of, is_draining
from gammonhall.service.core.store import Span
from gammonhall.service.core.stored_type import ONLY
from gammonhall.service.core.work import transact
from gammonhall.service.matches.stored import MATCHES, RUNNING
from gammonhall.service.players import profiles
from gammonhall.service.players.history import history_page
from gammonhall.service.safeguards import safeguards_view

_PLAYERS_FOUND = 10
_MATCHES_COUNTED = 1000
_MATCHES_NAMED = 20


def find_players(call: Call, command: FindPlayers) -> PlayersResult:
    """Find players by id, or by words of a name that they have or had."""
    room = call.room
    named = name_search.search(room, command.query, _PLAYERS_FOUND)
    player_ids = dict.fromkeys([command.query, *named.player_ids])
    found = reading.find_many(room, ACCOUNTS, [ACCOUNTS.key(it) for it in player_ids])
    files = [_file(room, account, ask_casino=False) for account in found[:_PLAYERS_FOUND]]
    return PlayersResult(players=files, more=named.more or len(found) > _PLAYERS_FOUND)


def player(call: Call, command: AboutPlayer) -> PlayerResult:
    """One player's wallet, seats and safeguards."""
    account = reading.get(call.room, ACCOUNTS, command.player_id)
    return PlayerResult(player=_file(call.room, account, ask_casino=True))


def statement(call: Call, command: PagedPlayer) -> StatementPage:
    """A player's statement."""
    reading.get(call.room, ACCOUNTS, command.player_id)
    return profiles.statement_page(call, command.player_id, command.cursor)


def history(call: Call, command: PagedPlayer) -> HistoryPage:
    """A player's finished matches, with every name shown."""
    reading.get(call.room, ACCOUNTS, command.player_id)
    return history_page(call, command.player_id, command.cursor)


def match(call: Call, command: AboutMatch) -> MatchResult:
    """Any match, with both names, without joining its spectators."""
    found = reading.get(call.room, MATCHES, command.match_id)
    return MatchResult(match=match_view(found, call.viewer, call.room.now()))


def status(call: Call, command: Command) -> StatusResult:
    """Whether the room is draining or frozen, its outages, and the matches that are running."""
    swept = reading.find(call.room, HEARTBEAT, ONLY)
    availability = transact(call.room, availability_of)
    running = call.room.store.listed(RUNNING, Span(_MATCHES_COUNTED))
    # A rank is the match's access, its age and its id.
    by_age = sorted((rank.split("#")[1:] for rank, _ in running), reverse=True)
    return StatusResult(
        draining=transact(call.room, is_draining),
        running_matches=len(running),
        oldest_match_ids=[match_id for _, match_id in by_age[:_MATCHES_NAMED]],
        heartbeat_at=availability.probed_at or (swept.beat_at if swept else None),
        frozen=availability.frozen_since is not None,
        # The one that starts at 0 is all the time before the first probe.
        outages=tuple(
            it for it in availability.outages(call.room.now()) if it.started_at or not it.ended_at
        ),
        # In this order, so that an audit which is no longer running is already the last.
        auditing=results.is_auditing(call.room),
        last_audit=results.last_audit(call.room),
    )


def _file(room: Room, account: Account, *, ask_casino: bool) -> PlayerFile:
    return PlayerFile(
        **dict(me_view(room, account, ask_casino=ask_casino)),
        created_at=account.created_at,
        safeguards=safeguards_view(room, account),
    )

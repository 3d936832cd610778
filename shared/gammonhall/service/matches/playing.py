"""A player's commands in a match: load, decide, one conditional write, reply and push."""

from collections.abc import Callable
from dataclasses import dataclass, replace
from functools import partial
from typing import Any

from gammonhall.domain import turns
from gammonhall.domain.errors import Code, Refusal
from gammonhall.domain.events import EventType
from gammonhall.domain.match import Match
from gammonhall.domain.units import SECOND_MS
from gammonhall.protocol.match import MatchResult, Play, Ready, Resign, Reveal, Revealing, Turn
from gammonhall.protocol.visibility.matches import match_view
from gammonhall.rules import Seat
from gammonhall.service.core import rate_limit, reading
from gammonhall.service.core.idempotency import claim_id
from gammonhall.service.core.room import Call
from gammonhall.service.core.subscriptions import match_topic, subscribe
from gammonhall.service.core.work import Work, transact
from gammonhall.service.matches import deadlines, outages, watching
from gammonhall.service.matches.stored import MATCHES
from gammonhall.service.matches.storing import publish, store_match

# Quicker commits than this stay on the clock that they start, out of its free move time.
_SLOW_COMMIT_MS = SECOND_MS
# A late command keeps a function busy until the flag falls. Many of them could cause an outage.
_COST_OF_WAITING = 20


@dataclass(slots=True)
class _Commit:
    """When a command started the next clock, and when that was known to be stored."""

    decided_at: int | None = None
    stored_at: int = 0


class _Late(Exception):
    def __init__(self, match: Match) -> None:
        self.match = match


def ready(call: Call, command: Ready) -> MatchResult:
    """Say that you are ready, and watch the match. Harmless when repeated."""
    match = reading.get(call.room, MATCHES, command.match_id)
    if match.seats[seat_of(call, match)].ready:
        rate_limit.spend(call, 1)
        watching.listen(call, match)
    else:
        subscribe(call, match_topic(match.id), party=True)
    return _act(call, command, commitment=command.commitment, reveal_later=command.reveal_later)


def reveal(call: Call, command: Reveal) -> MatchResult:
    """Give the link that `reveal_later` kept back, once the view has `reveal_wanted`."""

    def decide(work: Work, commit: _Commit) -> Match:
        match = work.get(MATCHES, command.match_id)
        seat = seat_of(call, match)
        if match.seats[seat].chain.latest == command.reveal:
            return _repeated(work, call, match, commit)
        commit.decided_at = call.room.now()
        after = turns.reveal(match, seat, command.reveal, commit.decided_at)
        return store_match(work, match, after, sender=call.connection_id)

    return _commit(call, decide)


def turn(call: Call, command: Turn) -> MatchResult:
    """Roll, double, or answer a double, a beaver or a resignation, as the action's name says."""
    return _act(call, command, version=command.version)


def play(call: Call, command: Play) -> MatchResult:
    """Play the whole roll."""
    return _act(call, command, version=command.version, steps=command.steps)


def resign(call: Call, command: Resign) -> MatchResult:
    """Offer to give up the game as a single (1), a gammon (2) or a backgammon (3)."""
    return _act(call, command, version=command.version, level=command.level)


def forfeit(call: Call, command: Revealing) -> MatchResult:
    """Give up the whole match."""
    return _act(call, command)


def seat_of(call: Call, match: Match) -> Seat:
    seat = match.seat_of(call.player_id)
    if seat is None:
        raise Refusal(Code.FORBIDDEN, "you aren't playing in this match")
    return seat


def _act(call: Call, command: Revealing, **details: Any) -> MatchResult:
    action = EventType(command.action.removeprefix("match."))
    move = turns.PlayerCommand(action, command.fingerprint(), reveal=command.reveal, **details)
    while True:
        try:
            return _commit(call, partial(_decide, call=call, command=command, move=move))
        except _Late as late:
            rate_limit.spend(call, _COST_OF_WAITING)
            # In a commit of its own, as it must stand whatever becomes of the command.
            deadlines.enforce_after_grace(call.room, late.match)


def _commit(call: Call, decide: Callable[[Work, _Commit], Match]) -> MatchResult:
    room, commit = call.room, _Commit()

    def note_time() -> None:
        commit.stored_at = room.now()

    def attempt(work: Work) -> Match:
        work.after_commit(note_time)
        return decide(work, commit)

    match = transact(room, attempt)
    if commit.decided_at and (lost_ms := commit.stored_at - commit.decided_at) > _SLOW_COMMIT_MS:
        match = outages.refund_slow_commit(call, match, lost_ms)
    return MatchResult(match=match_view(match, call.viewer, room.now()))


def _decide(
    work: Work, commit: _Commit, call: Call, command: Revealing, move: turns.PlayerCommand
) -> Match:
    stored = match = work.get(MATCHES, command.match_id)
    seat = seat_of(call, match)
    if _may_cost_time(match, move, call.received_at):
        match = outages.given_back(work, match, begun_by=call.received_at)
    _require_in_time(work, call, match, seat, move)
    if turns.is_repeat(match, seat, move):
        return _repeated(work, call, stored, commit)
    now = call.room.now()
    after = turns.apply(match, seat, move, call.received_at, now)
    commit.decided_at = now
    if move.action is EventType.READY:
        after = replace(after, audience=after.audience.joined(seat, call.connection_id))
    if after.result:
        claim_id(work, call, command, match.id)
    return store_match(work, stored, after, sender=call.connection_id)


def _may_cost_time(match: Match, move: turns.PlayerCommand, at: int) -> bool:
    """A roll or a play inside the move time can't, so an ordinary move skips a read."""
    is_ordinary = move.action in (EventType.ROLL, EventType.PLAY) and match.clock.is_free_at(at)
    return not match.result and (match.is_paused or not is_ordinary)


def _require_in_time(
    work: Work, call: Call, match: Match, seat: Seat, move: turns.PlayerCommand
) -> None:
    if not match.is_overdue(call.received_at):
        return
    if match.awaits(seat) or work.now >= (match.flag_falls_at or 0):
        raise _Late(match)
    if move.action is EventType.FORFEIT:
        raise Refusal(Code.BUSY, "your opponent's time has run out; wait for the result")


def _repeated(work: Work, call: Call, match: Match, commit: _Commit) -> Match:
    if commit.decided_at is None:  # otherwise it is our own write, whose answer was lost
        rate_limit.spend(call, 1)
    # The first attempt may have died between its write and its push.
    work.after_commit(lambda: publish(call.room, match, call.connection_id))
    return match

"""How a match moves on: by a player's command, by its deadline, or by the house's decision."""

from dataclasses import dataclass, replace

from gammonhall.domain import dice
from gammonhall.domain.clock import Clock
from gammonhall.domain.clock_notes import ClockNote, NoteType
from gammonhall.domain.errors import Code, Refusal
from gammonhall.domain.events import Event, EventType, Reason
from gammonhall.domain.match import LastPlay, LastRoll, Match, Result
from gammonhall.domain.tally import DiceTally
from gammonhall.domain.units import SECOND_MS
from gammonhall.rules import Dice, IllegalPlay, MatchState, Phase, Seat, Step

_REVEAL_WAIT_MS = 5 * SECOND_MS
_PLAIN_ACTIONS = {
    EventType.DOUBLE: MatchState.double,
    EventType.TAKE: MatchState.take,
    EventType.DROP: MatchState.drop,
    EventType.BEAVER: MatchState.beaver,
    EventType.ACCEPT_RESIGN: MatchState.accept_resign,
    EventType.REJECT_RESIGN: MatchState.reject_resign,
}


@dataclass(frozen=True, slots=True)
class PlayerCommand:
    action: EventType
    fingerprint: str
    version: int | None = None
    reveal: str | None = None
    commitment: str | None = None
    steps: tuple[Step, ...] | None = None
    level: int | None = None
    reveal_later: bool = False


def is_repeat(match: Match, seat: Seat, command: PlayerCommand) -> bool:
    seated = match.seats[seat]
    is_ready_again = command.action is EventType.READY and seated.ready
    return is_ready_again or command.fingerprint == seated.last_command


def apply(match: Match, seat: Seat, command: PlayerCommand, received_at: int, now: int) -> Match:
    """The player is charged up to `received_at` and the next clock starts `now`.

    The time in between, which the room spent on the command, is on nobody's clock.
    """
    if command.version is not None and not match.accepts_from <= command.version <= match.version:
        raise Refusal(Code.STALE, f"the match is at version {match.version}, not {command.version}")
    if command.action not in match.actions(seat):
        raise Refusal(Code.NOT_ALLOWED, f"you can't {command.action.replace('_', ' ')} now")
    same_turn = match.clock.skipping(received_at, now)
    match = _next_version(_with_command_noted(match, seat, command))
    match = match.with_clock(match.clock.charged(received_at))
    event = Event(
        command.action,
        seat,
        steps=command.steps,
        level=command.level,
        revealed=command.reveal is not None,
    )
    match command.action:
        case EventType.READY:
            match = match if command.reveal_later else match.with_event(event, now)
            return _opened_if_ready(match, now)
        case EventType.FORFEIT:
            return _ended(match.with_event(event, now), 1 - seat, Reason.FORFEIT, now)
        case EventType.ROLL:
            return _rolled(match, seat, event, same_turn, now)
        case _:
            return _decided(match, seat, event, now)


def reveal(match: Match, seat: Seat, link: str, now: int) -> Match:
    """The link that a player kept back. The record shows it on their `ready`."""
    seated = match.seats[seat]
    if match.reveal_by is None or match.result or not seated.owes_reveal:
        raise Refusal(Code.NOT_ALLOWED, "you can't reveal now")
    seated = replace(seated, chain=seated.chain.revealing(link), owes_reveal=False)
    match = match.reseated(seat, seated).with_event(
        Event(EventType.READY, seat, revealed=True), now
    )
    return _opened_if_ready(_next_version(match), now)


def open_without_reveals(match: Match, now: int) -> Match:
    return _opened_if_ready(_next_version(_without_owed_reveals(match, now)), now)


def expire(match: Match, now: int) -> Match:
    """End a match whose deadline has passed."""
    clock = match.clock
    match = _next_version(_without_owed_reveals(match, now)).with_clock(clock.charged(now))
    if (late := clock.running) is not None:
        had_ms = (clock.free_ms, clock.bank_ms[late])
        match = match.with_note(ClockNote(NoteType.FLAG, late, had_ms, clock.deadline_at))
        return _ended(match, 1 - late, Reason.TIMEOUT, now)
    if match.tournament_id is None:
        return _ended(match, None, Reason.VOID, now)
    present = next((seat for seat in (0, 1) if match.seats[seat].ready), None)
    return _ended(match, present, Reason.WALKOVER, now)


def void(match: Match, now: int) -> Match:
    match = _without_owed_reveals(match, now)
    if match.reveal_by:
        match = _opened_if_ready(match, now)  # in a record, an opening follows both being ready
    return _ended(_next_version(match), None, Reason.VOID, now)


def _next_version(match: Match) -> Match:
    audience = match.audience.after_command()
    return replace(match, version=match.version + 1, clock_changes=0, audience=audience)


def _with_command_noted(match: Match, seat: Seat, command: PlayerCommand) -> Match:
    seated = match.seats[seat]
    if command.commitment and not seated.chain.commitment:
        seated = replace(seated, chain=dice.Chain.committed_to(command.commitment))
        match = replace(match, late_commitment=match.seats[1 - seat].chain.reveals > 0)
    seated = replace(
        seated,
        chain=seated.chain.revealing(command.reveal),
        ready=True,
        owes_reveal=command.reveal_later,
        last_command=command.fingerprint,
    )
    return match.reseated(seat, seated)


def _opened_if_ready(match: Match, now: int) -> Match:
    if not match.are_both_ready:
        return match
    if any(seated.owes_reveal for seated in match.seats):
        return replace(match, reveal_by=match.reveal_by or now + _REVEAL_WAIT_MS)
    return _opened(replace(match, reveal_by=None), now)


def _without_owed_reveals(match: Match, now: int) -> Match:
    for seat, seated in enumerate(match.seats):
        if seated.owes_reveal:
            match = match.reseated(seat, replace(seated, owes_reveal=False))
            match = match.with_event(Event(EventType.READY, seat), now)
    return match


def _throw(match: Match, *, opening: bool = False) -> Dice:
    latest = (match.seats[0].chain.latest, match.seats[1].chain.latest)
    return dice.roll(match.secret, match.id, match.rolls, latest, opening=opening)


def _opened(match: Match, now: int) -> Match:
    thrown = _throw(match, opening=True)
    state = match.state.open(thrown)
    first = int(thrown[1] > thrown[0])
    return replace(
        match.with_event(Event(EventType.OPENING, first, dice=thrown), now),
        state=state,
        rolls=match.rolls + 1,
        last_roll=LastRoll(first, thrown),
        clock=match.clock.started(first, now),
    )


def _rolled(match: Match, seat: Seat, event: Event, same_turn: Clock, now: int) -> Match:
    thrown = _throw(match)
    state = match.state.roll(thrown)
    seated = match.seats[seat]
    match = match.reseated(seat, replace(seated, dice=seated.dice + DiceTally.of(thrown)))
    return replace(
        match.with_event(replace(event, dice=thrown), now),
        state=state,
        rolls=match.rolls + 1,
        last_roll=LastRoll(seat, thrown),
        clock=same_turn if state.turn == seat else match.clock.started(state.to_act, now),
    )


def _decided(match: Match, seat: Seat, event: Event, now: int) -> Match:
    before = match.state
    try:
        state = state_after(before, event)
    except IllegalPlay as error:
        raise Refusal(Code.ILLEGAL_PLAY, str(error)) from error
    last_play = match.last_play
    if event.steps and before.dice:
        last_play = LastPlay(seat, before.dice, event.steps)
    is_game_over = state.phase in (Phase.OPENING, Phase.OVER)
    clock = match.clock if is_game_over else _clock_after(match.clock, event.type, state, now)
    match = replace(match.with_event(event, now), state=state, last_play=last_play, clock=clock)
    return _game_ended(match, now) if is_game_over else match


def state_after(state: MatchState, event: Event) -> MatchState:
    """The game after one event. Events that only report, such as a result, change nothing."""
    if event.dice:
        opening = event.type is EventType.OPENING
        return state.open(event.dice) if opening else state.roll(event.dice)
    if event.steps is not None:
        return state.play(event.steps)
    if event.level:
        return state.resign(event.level)
    action = _PLAIN_ACTIONS.get(event.type)
    return action(state) if action else state


def _clock_after(clock: Clock, action: EventType, state: MatchState, now: int) -> Clock:
    if action in (EventType.DOUBLE, EventType.RESIGN):
        return clock.interrupted(state.to_act, now)
    if action in (EventType.TAKE, EventType.REJECT_RESIGN):
        return clock.resumed(state.turn, now)
    return clock.started(state.to_act, now)


def _game_ended(match: Match, now: int) -> Match:
    game = match.state.last_game
    if game is None:
        raise ValueError("a game ended without a result")
    winner = match.seats[game.winner]
    match = match.reseated(game.winner, replace(winner, gammons=winner.gammons + (game.level > 1)))
    match = match.with_event(
        Event(EventType.GAME_OVER, game.winner, points=game.points, ending=game.ending), now
    )
    if match.state.phase is Phase.OVER:
        return _ended(match, game.winner, Reason.SCORE, now)
    return _opened(match, now)


def points_won(state: MatchState, winner: Seat | None) -> int:
    """In a game by the point that ends here: its score, or else what the loser pays for leaving."""
    if winner is None:
        return 0
    is_scored = state.phase is Phase.OVER
    return state.score[winner] if is_scored else state.points_for_leaving(1 - winner)


def _ended(match: Match, winner: Seat | None, reason: Reason, now: int) -> Match:
    points = points_won(match.state, winner) if match.settings.point_value else None
    return replace(
        match.with_event(Event(EventType.MATCH_OVER, winner, reason=reason), now),
        result=Result(winner, reason, now, points),
        clock=match.clock.stopped(),
    )

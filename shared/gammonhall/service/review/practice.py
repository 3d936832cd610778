"""Retrying one's mistakes. The stored review grades an answer, which never reaches the engine."""

from collections.abc import Iterable

from gammonhall.domain.errors import Code, Refusal
from gammonhall.domain.match import Match
from gammonhall.domain.practice import MAX_MISTAKES, Collection, Mark, Mistake, mark_play
from gammonhall.domain.review import Grade, Note, grade_of
from gammonhall.protocol.practice import (
    Answer,
    AnswerResult,
    ListMistakes,
    Mistakes,
    MistakeView,
    ProblemResult,
    ProblemView,
)
from gammonhall.protocol.review import AboutDecision, NoteView
from gammonhall.protocol.visibility.matches import players_of
from gammonhall.rules import Action, IllegalPlay, MatchState, Phase, Seat, apply_play
from gammonhall.service.core import reading
from gammonhall.service.core.room import Call
from gammonhall.service.core.stored_type import ascending
from gammonhall.service.core.work import Work, transact
from gammonhall.service.review import decisions
from gammonhall.service.review.stored import COLLECTIONS, DEEP_REVIEWS, NOTE_PAGES

_CUBE_TIMES = {Phase.DOUBLE: 2, Phase.BEAVER: 4}


def collect(work: Work, match: Match, notes: list[Note]) -> None:
    """Add each player's blunders to their collection, as the review is completed."""
    for seat, player_id in enumerate(match.player_ids):
        if blunders := _blunders(match, seat, notes, work.now):
            # The worst go in last, as the earliest give way when it is full.
            work.put(COLLECTIONS, _collection(work, player_id).adding(reversed(blunders)))


def mistakes(call: Call, command: ListMistakes) -> Mistakes:
    """Your blunders to retry: in one match, or those of your collection that are due."""
    work = Work(call.room)
    collection = _collection(work, call.player_id)
    listed = collection.due(work.now)
    if command.match_id:
        match = decisions.reviewed_match(call, command.match_id)
        notes = (
            it for page in reading.all_of(call.room, NOTE_PAGES, match.id) for it in page.notes
        )
        listed = _blunders(match, match.seat_of(call.player_id), notes, work.now)
    later = [it.due_at for it in collection.mistakes if it.due_at > work.now]
    return Mistakes(
        mistakes=[MistakeView(match_id=it.match_id, event=it.event, lost=it.lost) for it in listed],
        later=len(later),
        next_at=min(later, default=None),
    )


def problem(call: Call, command: AboutDecision) -> ProblemResult:
    """The position before a decision of a finished match."""
    match = decisions.reviewed_match(call, command.match_id)
    note = decisions.note_on_decision(call.room, match, command.event)
    state = decisions.moment_of(call.room, match, command.event).before
    times = _CUBE_TIMES.get(state.phase)
    return ProblemResult(
        problem=ProblemView(
            seat=note.seat,
            players=players_of(match, call.viewer),
            settings=match.settings,
            score=state.score,
            crawford_game=state.crawford_game,
            checkers=state.checkers,
            cube=state.cube,
            offered=times and times * state.cube.value,
            dice=None if note.cube else state.dice,
            choices=tuple(note.cube.choices()) if note.cube else (Action.PLAY,),
        )
    )


def answer(call: Call, command: Answer) -> AnswerResult:
    """Grade a choice at a decision of a finished match. If it was yours, a miss will come back."""
    match = decisions.reviewed_match(call, command.match_id)
    note = decisions.note_on_decision(call.room, match, command.event)
    if deep := reading.find(call.room, DEEP_REVIEWS, match.id, ascending(note.event)):
        note = deep.note or note
    moment = decisions.moment_of(call.room, match, command.event)
    mark = _mark(note, moment.before, command)

    # Sending it again changes nothing more, so it needs no record of the command.
    def remember(work: Work) -> Mistake | None:
        work.give_way()
        before = _collection(work, call.player_id)
        if mark.solved:
            after = before.solving(match.id, note.event, work.now)
        else:
            after = before.missing(match.id, note, work.now)
        if after != before:
            work.put(COLLECTIONS, after)
        return after.find(match.id, note.event)

    kept = transact(call.room, remember) if match.seat_of(call.player_id) == note.seat else None
    return AnswerResult(
        solved=mark.solved,
        lost=mark.lost,
        at_least=mark.at_least,
        grade=grade_of(mark.lost),
        note=NoteView.of(note),
        made=Action(moment.event.type.value),
        returns_at=kept.due_at if kept else None,
    )


def _mark(note: Note, state: MatchState, command: Answer) -> Mark:
    if command.choice is None:
        return Mark(note.lost or 0, solved=False)
    choice = Action(command.choice)
    if note.cube and choice in (equities := note.cube.choices()):
        return Mark.of(max(equities.values()) - equities[choice])
    if note.cube or choice is not Action.PLAY or state.dice is None:
        raise Refusal(Code.NOT_ALLOWED, f"{choice} isn't among this decision's choices")
    try:
        after = apply_play(state.position, state.dice, command.steps)
    except IllegalPlay as error:
        raise Refusal(Code.ILLEGAL_PLAY, str(error)) from error
    return mark_play(note, state.position, state.dice, after)


def _collection(work: Work, player_id: str) -> Collection:
    return work.find(COLLECTIONS, player_id) or Collection(player_id)


def _blunders(match: Match, seat: Seat | None, notes: Iterable[Note], now: int) -> list[Mistake]:
    """The worst first."""
    own = (it for it in notes if it.seat == seat and it.grade is Grade.BLUNDER)
    found = (Mistake(match.id, it.event, it.lost or 0, now) for it in own)
    return sorted(found, key=lambda it: -it.lost)[:MAX_MISTAKES]

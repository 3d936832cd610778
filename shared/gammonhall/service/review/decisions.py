"""The one way to a decision that may be studied: by its place in a finished, reviewed match."""

from itertools import islice

from gammonhall.domain.errors import Code, Refusal
from gammonhall.domain.match import Match
from gammonhall.domain.review import Note
from gammonhall.domain.review_progress import EVENTS_IN_PAGE, ReviewStatus
from gammonhall.records.walk import Moment, walk
from gammonhall.service.core import reading
from gammonhall.service.core.room import Call, Room
from gammonhall.service.core.stored_type import ascending
from gammonhall.service.matches.records import events_of, finished_match
from gammonhall.service.review.stored import NOTE_PAGES, REVIEWS


def reviewed_match(call: Call, match_id: str) -> Match:
    match = finished_match(call, match_id)
    review = reading.find(call.room, REVIEWS, match.id)
    if not review or review.status is not ReviewStatus.READY:
        raise Refusal(Code.NOT_ALLOWED, "the match hasn't been reviewed", "not_reviewed")
    return match


def note_on_decision(room: Room, match: Match, event: int) -> Note:
    page = reading.find(room, NOTE_PAGES, match.id, ascending(event // EVENTS_IN_PAGE))
    for note in page.notes if page else ():
        if note.event == event and (note.plays or note.cube):
            return note
    raise Refusal(Code.NOT_FOUND, "that event isn't a play or a cube decision")


def moment_of(room: Room, match: Match, event: int) -> Moment:
    return next(islice(walk(match.state.rules, events_of(room, match)), event, None))

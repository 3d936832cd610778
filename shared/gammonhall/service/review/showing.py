"""Reading a match's review, and a player's error rate over time."""

from gammonhall.domain.match import Match
from gammonhall.domain.review import Skill, caveats_for
from gammonhall.domain.review_progress import FormPoint, Review, ReviewStatus
from gammonhall.protocol.account import GetProfile
from gammonhall.protocol.record import PagedMatch
from gammonhall.protocol.review import (
    NoteView,
    PerformanceView,
    ReviewPage,
    SkillView,
    Trend,
    TrendPoint,
)
from gammonhall.protocol.visibility.people import sees_whole_standing
from gammonhall.service.accounts import ACCOUNTS
from gammonhall.service.core import reading
from gammonhall.service.core.room import Call
from gammonhall.service.core.work import transact
from gammonhall.service.matches.records import finished_match
from gammonhall.service.players.stored import series_of
from gammonhall.service.review.analysing import begin
from gammonhall.service.review.stored import FORM_POINTS, NOTE_PAGES, REVIEWS

_POINTS_SHOWN = 100


def review(call: Call, command: PagedMatch) -> ReviewPage:
    """A finished match's errors, luck and winning chances."""
    match = finished_match(call, command.match_id)
    if match.result and not match.result.was_played:
        return _without_notes(match, ReviewStatus.UNPLAYED)
    found = reading.find(call.room, REVIEWS, match.id)
    if found and found.status is ReviewStatus.READY:
        return _with_notes(call, match, found, command.cursor)
    if call.room.review_queue is None:
        return _without_notes(match, ReviewStatus.OFF)
    # A match that ended while review was off is analysed when somebody first asks.
    found = found or transact(call.room, lambda work: begin(work, match.id))
    status = ReviewStatus.FAILED if found.status is ReviewStatus.FAILED else ReviewStatus.PENDING
    return _without_notes(match, status, found.progress)


def trend(call: Call, command: GetProfile) -> Trend:
    """A player's error rate and luck in their latest reviewed matches."""
    player_id = reading.get(call.room, ACCOUNTS, command.player_id or call.player_id).player_id
    series = series_of(public=not sees_whole_standing(player_id, call.viewer))
    points = reading.page_of(call.room, FORM_POINTS, player_id, series, size=_POINTS_SHOWN).values
    checker = sum((point.performance.checker for point in points), Skill())
    cube = sum((point.performance.cube for point in points), Skill())
    return Trend(
        points=list(map(_point, reversed(points))),
        overall=SkillView.of(checker + cube),
        checker=SkillView.of(checker),
        cube=SkillView.of(cube),
    )


def _without_notes(match: Match, status: ReviewStatus, progress: float = 0) -> ReviewPage:
    return ReviewPage(
        status=status,
        progress=round(progress, 2),
        caveats=caveats_for(match.state.rules),
        ignores_limit=match.state.rules.limit is not None,
        players=None,
        notes=[],
        next_cursor=None,
    )


def _with_notes(call: Call, match: Match, found: Review, cursor: str | None) -> ReviewPage:
    page = reading.page_of(call.room, NOTE_PAGES, match.id, cursor=cursor, size=1)
    return ReviewPage(
        status=found.status,
        progress=found.progress,
        caveats=caveats_for(match.state.rules),
        ignores_limit=match.state.rules.limit is not None,
        players=(PerformanceView.of(found.players[0]), PerformanceView.of(found.players[1])),
        notes=[NoteView.of(note) for stored in page.values for note in stored.notes],
        next_cursor=page.next_cursor,
    )


def _point(point: FormPoint) -> TrendPoint:
    shown = PerformanceView.of(point.performance)
    return TrendPoint(
        match_id=point.match_id,
        at=point.at,
        error_rate=shown.error_rate,
        decisions=shown.decisions,
        luck=shown.luck,
        checker_rate=shown.checker.error_rate if shown.checker.decisions else None,
        cube_rate=shown.cube.error_rate if shown.cube.decisions else None,
    )

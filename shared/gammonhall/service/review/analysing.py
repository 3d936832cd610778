"""From the end of a match to its finished review, a page at a time."""

import logging
from collections.abc import Callable, Iterable
from dataclasses import replace
from functools import partial

from gammonhall.domain.errors import Code, Refusal
from gammonhall.domain.fair_play.dossier import meeting_of
from gammonhall.domain.match import Match
from gammonhall.domain.review import Note, Performances
from gammonhall.domain.review_progress import (
    EVENTS_IN_PAGE,
    FormPoint,
    NotePage,
    Review,
    ReviewStatus,
)
from gammonhall.protocol.base import Done
from gammonhall.protocol.match import AboutMatch
from gammonhall.protocol.visibility.people import counts_in_public
from gammonhall.records.walk import Moment, walk
from gammonhall.service import trail
from gammonhall.service.core import reading
from gammonhall.service.core.idempotency import commit_command
from gammonhall.service.core.room import Call, Room
from gammonhall.service.core.work import Work, transact
from gammonhall.service.fair_play import dossiers
from gammonhall.service.matches.records import events_of
from gammonhall.service.matches.stored import MATCHES
from gammonhall.service.review import practice
from gammonhall.service.review.stored import FORM_POINTS, NOTE_PAGES, REVIEWS

Annotator = Callable[[Iterable[Moment], int], Iterable[Note]]
"""The engine's port: the notes on some moments, given the index of the first."""

PAGES_IN_PIECE = 16

logger = logging.getLogger(__name__)


def match_ended(room: Room, match_id: str) -> None:
    """Note the result for fair play, and queue the analysis if review is on."""
    match = reading.get(room, MATCHES, match_id)
    meeting = meeting_of(match, events_of(room, match))

    def decide(work: Work) -> None:
        dossiers.note(work, meeting)
        if room.review_queue is not None:
            begin(work, match_id)

    transact(room, decide)


def begin(work: Work, match_id: str) -> Review:
    """The match's review, queued now if it has none."""
    return work.find(REVIEWS, match_id) or _queue(work, Review.new(match_id, work.now))


def analyse_piece(room: Room, match_id: str, annotate: Annotator) -> None:
    """Do the next few pages and queue the rest. A failure is retried by its timer."""
    review = transact(room, partial(_claim, match_id=match_id))
    if review is None:
        return
    match = reading.get(room, MATCHES, match_id)
    moments = list(walk(match.state.rules, events_of(room, match)))
    last_page = review.pages + PAGES_IN_PIECE
    while review and review.claimed and review.status is ReviewStatus.PENDING:
        first = review.pages * EVENTS_IN_PAGE
        notes = list(annotate(moments[first : first + EVENTS_IN_PAGE], first))
        review = transact(room, partial(_store_page, review, match, moments, notes, last_page))


def requeue_if_stalled(room: Room, due: Review) -> None:
    """Queue again a review that has stood still for too long, or give it up."""

    def decide(work: Work) -> None:
        if work.get(REVIEWS, due.match_id) != due:
            return
        if _queue(work, due.overdue(work.now)).status is ReviewStatus.FAILED:
            work.after_commit(partial(_report_failure, room, due.match_id))

    transact(room, decide)


def retry(call: Call, command: AboutMatch) -> Done:
    """Analyse again a match whose review has failed."""

    def decide(work: Work) -> str:
        review = work.get(REVIEWS, command.match_id)
        if review.status is not ReviewStatus.FAILED:
            raise Refusal(Code.NOT_ALLOWED, "its review hasn't failed", "not_failed")
        trail.record(work, call, command, review.match_id)
        return _queue(work, review.retried(work.now)).match_id

    commit_command(call, command, decide)
    return Done()


def _queue(work: Work, review: Review) -> Review:
    if review.awaits_worker and (queue := work.room.review_queue) is not None:
        work.after_commit(partial(queue.send, review.match_id))
    return work.put(REVIEWS, review)


def _claim(work: Work, match_id: str) -> Review | None:
    review = work.find(REVIEWS, match_id)
    return work.put(REVIEWS, review.claim(work.now)) if review and review.awaits_worker else None


def _store_page(
    before: Review,
    match: Match,
    moments: list[Moment],
    notes: list[Note],
    last_page: int,
    work: Work,
) -> Review | None:
    if work.get(REVIEWS, match.id) != before:
        return None  # this worker was given up for dead, and another has the match
    work.put(NOTE_PAGES, NotePage(match.id, before.pages, tuple(notes)))
    review = before.with_page(notes, len(moments), work.now)
    if review.status is ReviewStatus.READY:
        meeting = meeting_of(match, [it.event for it in moments], review.players)
        dossiers.note(work, meeting)
        _chart(work, match, meeting.at, review.players)
        earlier = reading.all_of(work.room, NOTE_PAGES, match.id)
        practice.collect(work, match, [*(it for page in earlier for it in page.notes), *notes])
    return _queue(work, replace(review, claimed=review.pages < last_page))


def _chart(work: Work, match: Match, at: int, players: Performances) -> None:
    for player_id, performance in zip(match.player_ids, players, strict=True):
        if performance.overall.decisions:
            for public in (False, True) if counts_in_public(match.settings) else (False,):
                work.put(FORM_POINTS, FormPoint(player_id, public, match.id, at, performance))


def _report_failure(room: Room, match_id: str) -> None:
    logger.error("a match could not be analysed", extra={"match": match_id})
    room.metrics.record("ReviewFailures", 1)

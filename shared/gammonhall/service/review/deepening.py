"""A longer search of one decision, on request and within a daily allowance."""

import logging
from collections.abc import Callable
from dataclasses import replace
from functools import partial

from gammonhall.domain.errors import Code, Refusal
from gammonhall.domain.review import Note
from gammonhall.domain.review_progress import PATIENCE_MS, DeepReview, ReviewStatus
from gammonhall.domain.units import next_midnight
from gammonhall.protocol.record import PagedMatch
from gammonhall.protocol.review import (
    AboutDecision,
    DeepenResult,
    DeepReviewPage,
    DeepReviewView,
    NoteView,
)
from gammonhall.records.walk import Moment
from gammonhall.service.core import reading
from gammonhall.service.core.room import Call, Room
from gammonhall.service.core.stored_type import ascending
from gammonhall.service.core.work import Work, transact
from gammonhall.service.matches.records import finished_match
from gammonhall.service.matches.stored import MATCHES
from gammonhall.service.review import decisions
from gammonhall.service.review.stored import DEEP_ALLOWANCES, DEEP_REVIEWS, DeepAllowance

DeepAnnotator = Callable[[Moment, int], Note]
"""The engine's port: the note on one decision, given its index."""

logger = logging.getLogger(__name__)


def ask(call: Call, command: AboutDecision) -> DeepenResult:
    """Have one decision of a finished match searched more deeply. Asking again costs nothing."""
    match = decisions.reviewed_match(call, command.match_id)
    event = decisions.note_on_decision(call.room, match, command.event).event

    def decide(work: Work) -> DeepenResult:
        allowance = _allowance(work, call.player_id)
        review = work.find(DEEP_REVIEWS, match.id, ascending(event))
        if review is None:
            if not _left(work, allowance):
                message = "you have no deeper analyses left today"
                raise Refusal(Code.NOT_ALLOWED, message, "allowance_spent")
            allowance = work.put(DEEP_ALLOWANCES, replace(allowance, used=allowance.used + 1))
        if review is None or review.status is ReviewStatus.FAILED:
            review = _queue(work, DeepReview(match.id, event, work.now + PATIENCE_MS))
        return DeepenResult(review=_view(review), left_today=_left(work, allowance))

    return transact(call.room, decide)


def deep_reviews(call: Call, command: PagedMatch) -> DeepReviewPage:
    """The decisions of a finished match that anybody has had searched more deeply."""
    match, work = finished_match(call, command.match_id), Work(call.room)
    page = reading.page_of(call.room, DEEP_REVIEWS, match.id, cursor=command.cursor)
    return DeepReviewPage(
        reviews=list(map(_view, page.values)),
        left_today=_left(work, _allowance(work, call.player_id)),
        next_cursor=page.next_cursor,
    )


def analyse(room: Room, match_id: str, event: int, annotate: DeepAnnotator) -> None:
    """A failure is retried by its timer."""
    ids = (match_id, ascending(event))
    if reading.get(room, DEEP_REVIEWS, *ids).status is not ReviewStatus.PENDING:
        return
    note = annotate(decisions.moment_of(room, reading.get(room, MATCHES, match_id), event), event)

    def store(work: Work) -> None:
        work.put(DEEP_REVIEWS, replace(work.get(DEEP_REVIEWS, *ids), note=note, due_at=None))

    transact(room, store)


def requeue_if_stalled(room: Room, due: DeepReview) -> None:
    def decide(work: Work) -> bool:
        is_unchanged = work.get(DEEP_REVIEWS, *DEEP_REVIEWS.ids(due)) == due
        return is_unchanged and _queue(work, due.overdue(work.now)).status is ReviewStatus.FAILED

    if transact(room, decide):
        logger.error("a decision could not be analysed", extra={"match": due.match_id})
        room.metrics.record("ReviewFailures", 1)


def _queue(work: Work, review: DeepReview) -> DeepReview:
    if review.status is ReviewStatus.PENDING and (queue := work.room.review_queue) is not None:
        work.after_commit(partial(queue.send, f"{review.match_id} {review.event}"))
    return work.put(DEEP_REVIEWS, review)


def _allowance(work: Work, player_id: str) -> DeepAllowance:
    found = work.find(DEEP_ALLOWANCES, player_id)
    if found and work.now < found.renews_at:
        return found
    return DeepAllowance(player_id, 0, next_midnight(work.now, work.room.rules.time_zone))


def _left(work: Work, allowance: DeepAllowance) -> int:
    room = work.room
    daily = 0 if room.review_queue is None else room.rules.deep_reviews_per_day
    return max(0, daily - allowance.used)


def _view(review: DeepReview) -> DeepReviewView:
    note = NoteView.of(review.note) if review.note else None
    return DeepReviewView(event=review.event, status=review.status, note=note)

"""Reading a match back: its events, its record, its receipt and its .mat text."""

from bisect import bisect
from itertools import islice

from pydantic_core import to_json

from gammonhall.domain.errors import Code, Refusal
from gammonhall.domain.events import Event
from gammonhall.domain.match import Match
from gammonhall.domain.match_log import read_log
from gammonhall.protocol.match import AboutMatch
from gammonhall.protocol.receipt import ReceiptResult, events_sha256
from gammonhall.protocol.record import EventPage, ExportPage, PagedMatch, RecordResult
from gammonhall.protocol.visibility.matches import players_of, require_access
from gammonhall.protocol.visibility.records import receipt_of, record_view
from gammonhall.records.mat_writer import write_mat
from gammonhall.service.core import reading
from gammonhall.service.core.room import Call, Room
from gammonhall.service.matches.event_pages import Bookmark, offset_in, page_from, views_from
from gammonhall.service.matches.stored import LOG_PAGES, MATCHES

# It leaves a page inside one frame even when every part of it is as long as it can be.
_EXPORT_BYTES_IN_PAGE = 32_000


def history(call: Call, command: PagedMatch) -> EventPage:
    """Every roll, play, cube action and result so far, in order."""
    bookmark = Bookmark.read(command.cursor)
    return page_from(call.room, _readable(call, command.match_id), bookmark)


def record(call: Call, command: AboutMatch) -> RecordResult:
    """What a verifier needs besides the events."""
    match = reading.get(call.room, MATCHES, command.match_id)
    return RecordResult(record=record_view(match, call.viewer))


def receipt(call: Call, command: AboutMatch) -> ReceiptResult:
    """The room's signed word on a match's commitments and terms and, at its end, on all of it."""
    room, match, digest = call.room, _readable(call, command.match_id), None
    if room.receipt_signer is None:
        raise RuntimeError("this function has no key for receipts")
    if match.result:
        views = views_from(room, match, Bookmark())
        digest = events_sha256(view.model_dump(mode="json") for _, view in views)
    claims = receipt_of(match, digest, room.now()).model_dump(mode="json")
    return ReceiptResult(receipt=room.receipt_signer.sign(claims))


def export(call: Call, command: PagedMatch) -> ExportPage:
    """A finished match as .mat text."""
    start = offset_in(command.cursor)
    match = finished_match(call, command.match_id)
    first, second = players_of(match, call.viewer)
    text = write_mat(
        match.state.rules,
        (first.name, second.name),
        events_of(call.room, match),
        match_id=match.id,
        started_at=match.created_at,
    )
    ends = range(start, min(len(text), start + _EXPORT_BYTES_IN_PAGE) + 1)
    fitting = bisect(ends, _EXPORT_BYTES_IN_PAGE, key=lambda end: len(to_json(text[start:end])))
    end = start + max(0, fitting - 1)
    return ExportPage(mat=text[start:end], next_cursor=str(end) if end < len(text) else None)


def events_of(room: Room, match: Match) -> list[Event]:
    # A page archived since the match was read holds events that `match.log` still has.
    pages = islice(reading.all_of(room, LOG_PAGES, match.id), match.archived_pages)
    return [event for log in (*(it.log for it in pages), match.log) for event in read_log(log)]


def finished_match(call: Call, match_id: str) -> Match:
    match = _readable(call, match_id)
    if not match.result:
        raise Refusal(Code.NOT_ALLOWED, "the match isn't over yet", "running")
    return match


def _readable(call: Call, match_id: str) -> Match:
    match = reading.get(call.room, MATCHES, match_id)
    require_access(match, call.viewer)
    return match

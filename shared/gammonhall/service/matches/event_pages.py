"""A page of a match's events. It replays the game that it begins in, and none before that."""

import re
from collections.abc import Iterator
from typing import NamedTuple

from gammonhall.domain.errors import Code, Refusal
from gammonhall.domain.events import Event, EventType
from gammonhall.domain.match import Match
from gammonhall.domain.match_log import read_log
from gammonhall.protocol.record import EventPage, EventView
from gammonhall.protocol.visibility.records import published_links
from gammonhall.rules import MatchState
from gammonhall.service.core import reading
from gammonhall.service.core.room import Room
from gammonhall.service.core.stored_type import ascending
from gammonhall.service.matches.stored import LOG_PAGES

# It leaves a page inside one frame even when every part of it is as long as it can be.
_EVENTS_IN_PAGE = 100
_LOG_PAGES_IN_READ = 8
_CURSOR = re.compile(r"[0-9]{1,9}((\.[0-9]{1,9}){4})?")
_BAD_CURSOR = "cursor: isn't one that this action gave"


class Bookmark(NamedTuple):
    """So many events after a game's opening or, with only `skip`, after the match's start."""

    skip: int = 0
    log_page: int = 0
    word: int = 0
    first_reveals: int = 0
    """How many links seat 0 had revealed by then."""
    second_reveals: int = 0

    @classmethod
    def read(cls, cursor: str | None) -> "Bookmark":
        if cursor is not None and not _CURSOR.fullmatch(cursor):
            raise Refusal(Code.BAD_REQUEST, _BAD_CURSOR)
        return cls(*map(int, (cursor or "0").split(".")))

    @property
    def cursor(self) -> str:
        return ".".join(map(str, self))


def offset_in(cursor: str | None) -> int:
    """For what is paged by a plain count."""
    if cursor is not None and not re.fullmatch(r"[0-9]{1,9}", cursor):
        raise Refusal(Code.BAD_REQUEST, _BAD_CURSOR)
    return int(cursor or 0)


def page_from(room: Room, match: Match, start: Bookmark) -> EventPage:
    views: list[EventView] = []
    for here, view in views_from(room, match, start):
        if len(views) == _EVENTS_IN_PAGE:
            return EventPage(events=views, next_cursor=here.cursor)
        views.append(view)
    return EventPage(events=views, next_cursor=None)


def views_from(room: Room, match: Match, start: Bookmark) -> Iterator[tuple[Bookmark, EventView]]:
    """Receipts hold a hash of these, so the view of a stored event can never change."""
    links = (published_links(match, 0), published_links(match, 1))
    reveals = [start.first_reveals, start.second_reveals]
    here, game = start._replace(skip=0), MatchState.new(match.state.rules)
    for number, (log_page, word, event) in enumerate(_events_from(room, match, start)):
        if event.type is EventType.OPENING:
            here = Bookmark(0, log_page, word, *reveals)
        elif number == 0 and (log_page or word):
            raise Refusal(Code.BAD_REQUEST, _BAD_CURSOR)
        seat, link = event.seat or 0, None
        if event.revealed:
            link = links[seat][reveals[seat]] if reveals[seat] < len(links[seat]) else None
            reveals[seat] += 1
        if number >= start.skip:
            yield here, _view(event, game, link)
        here, game = here._replace(skip=here.skip + 1), _after(match, game, event)


def _events_from(room: Room, match: Match, start: Bookmark) -> Iterator[tuple[int, int, Event]]:
    for log_page, log in enumerate(logs_of(room, match, start.log_page), start.log_page):
        for word, event in enumerate(read_log(log)):
            if (log_page, word) >= (start.log_page, start.word):
                yield log_page, word, event


def logs_of(room: Room, match: Match, first: int = 0) -> Iterator[str]:
    # A page archived since the match was read holds events that `match.log` still has.
    for number in range(first, match.archived_pages, _LOG_PAGES_IN_READ):
        size = min(_LOG_PAGES_IN_READ, match.archived_pages - number)
        cursor = ascending(number - 1) if number else None
        for page in reading.page_of(room, LOG_PAGES, match.id, cursor=cursor, size=size).values:
            yield page.log
    if first <= match.archived_pages:
        yield match.log


def _after(match: Match, game: MatchState, event: Event) -> MatchState:
    """Only the checkers are followed, and neither the score nor the cube changes where they go."""
    if event.dice and event.type is EventType.OPENING:
        return MatchState.new(match.state.rules).open(event.dice)
    if event.dice:
        return game.roll(event.dice)
    return game if event.steps is None else game.play(event.steps)


def _view(event: Event, before: MatchState, link: str | None) -> EventView:
    return EventView(
        type=event.type,
        seat=event.seat,
        dice=event.dice,
        steps=event.steps,
        checkers=before.checkers_after(event.steps) if event.steps else None,
        level=event.level,
        points=event.points,
        ending=event.ending,
        reason=event.reason,
        reveal=link,
        at=event.at,
    )

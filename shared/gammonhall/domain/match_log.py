"""The compact text in which a match's events and clock notes are stored.

Each is a word: a letter for its type, the seat, "+" if it revealed a link, its details, and "@"
with the milliseconds since the last event. A word that is only "@" and a time starts the count.
Words from release 9e9a25d have no "@". Points are letters from a (off) to z (bar).
None of this can ever change.
"""

import re
from collections.abc import Iterator
from dataclasses import replace

from gammonhall.domain.clock_notes import ClockNote, NoteType
from gammonhall.domain.events import Event, EventType, Reason
from gammonhall.rules import Ending, Seat

_LETTERS: dict[EventType | NoteType, str] = {
    EventType.READY: "y",
    EventType.OPENING: "o",
    EventType.ROLL: "r",
    EventType.PLAY: "p",
    EventType.DOUBLE: "d",
    EventType.TAKE: "t",
    EventType.DROP: "x",
    EventType.BEAVER: "b",
    EventType.RESIGN: "s",
    EventType.ACCEPT_RESIGN: "a",
    EventType.REJECT_RESIGN: "n",
    EventType.FORFEIT: "f",
    EventType.GAME_OVER: "g",
    EventType.MATCH_OVER: "m",
    NoteType.BANK: "B",
    NoteType.OUTAGE: "O",
    NoteType.FREEZE: "F",
    NoteType.RESTART: "R",
    NoteType.SLOW_COMMIT: "S",
    NoteType.FLAG: "L",
}
_TYPES = {letter: kind for kind, letter in _LETTERS.items()}
_POINTS = "abcdefghijklmnopqrstuvwxyz"
_NOBODY = "-"
_EVENT_TIMES = re.compile(r"(?:^| )(?![A-Z])[^@ ]*@(\d+)")  # not those of notes


def with_event(log: str, event: Event, at: int) -> str:
    """No event is earlier than the one before it, even if two functions' clocks disagree."""
    log = log if "@" in log else f"{log}@{at} "
    word = f"{_head(event)}{'+' * event.revealed}{_details(event)}"
    return f"{log}{word}@{max(0, at - _last_event_at(log)) or ''} "


def with_note(log: str, note: ClockNote) -> str:
    word = f"{_head(note)}{','.join(map(str, note.ms))}"
    if note.at is None:
        return f"{log}{word} "
    log = log if "@" in log else f"{log}@{note.at} "
    return f"{log}{word}@{note.at - _last_event_at(log)} "


def following(log: str) -> str:
    """An empty log that goes on from where this one's time has got to."""
    return f"@{_last_event_at(log)} " if "@" in log else ""


def read_log(log: str) -> list[Event]:
    return [entry for entry in read_entries(log) if isinstance(entry, Event)]


def read_entries(log: str) -> Iterator[Event | ClockNote]:
    last_event_at = 0
    for word in log.split():
        body, is_timed, elapsed = word.partition("@")
        at = last_event_at + int(elapsed or 0) if is_timed else None
        if at is not None and not _is_note(word):
            last_event_at = at
        if body:
            yield _read_word(body, at)


def _last_event_at(log: str) -> int:
    return sum(map(int, _EVENT_TIMES.findall(log)))


def _is_note(word: str) -> bool:
    return word[0].isupper()


def _head(entry: Event | ClockNote) -> str:
    return f"{_LETTERS[entry.type]}{_NOBODY if entry.seat is None else entry.seat}"


def _details(event: Event) -> str:
    if event.dice:
        return f"{event.dice[0]}{event.dice[1]}"
    if event.steps:
        return "".join(_POINTS[start] + _POINTS[end] for start, end in event.steps)
    if event.ending:
        return f"{event.points}:{event.ending}"
    return str(event.level or event.reason or "")


def _read_word(word: str, at: int | None) -> Event | ClockNote:
    kind = _TYPES[word[0]]
    seat: Seat | None = None if word[1] == _NOBODY else int(word[1])
    revealed = word[2:3] == "+"
    details = word[2 + revealed :]
    if isinstance(kind, NoteType):
        return ClockNote(kind, seat, tuple(int(ms) for ms in details.split(",") if ms), at)
    return _with_details(Event(kind, seat, revealed=revealed, at=at), details)


def _with_details(event: Event, details: str) -> Event:
    match event.type:
        case EventType.OPENING | EventType.ROLL:
            return replace(event, dice=(int(details[0]), int(details[1])))
        case EventType.PLAY:
            points = [_POINTS.index(letter) for letter in details]
            return replace(event, steps=tuple(zip(points[::2], points[1::2], strict=True)))
        case EventType.RESIGN:
            return replace(event, level=int(details))
        case EventType.GAME_OVER:
            won, ending = details.split(":")
            return replace(event, points=int(won), ending=Ending(ending))
        case EventType.MATCH_OVER:
            return replace(event, reason=Reason(details))
        case _:
            return event

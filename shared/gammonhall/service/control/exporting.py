"""Everything held about a player. It may be handed to them, so others appear as they see them."""

from collections.abc import Callable
from functools import partial
from typing import Any

from pydantic_core import to_jsonable_python

from gammonhall.domain.errors import BadField
from gammonhall.domain.fair_play.flags import Flag
from gammonhall.domain.history import PlayedMatch
from gammonhall.domain.ledger import Cause, LedgerEntry
from gammonhall.domain.notifications import Devices
from gammonhall.protocol.control import Export, ExportPage
from gammonhall.protocol.visibility.people import Viewer
from gammonhall.protocol.visibility.records import played_match_view
from gammonhall.service.accounts import ACCOUNTS
from gammonhall.service.core import reading
from gammonhall.service.core.reading import Portion
from gammonhall.service.core.room import Room
from gammonhall.service.core.stored_type import ONLY, StoredType
from gammonhall.service.core.work import Work
from gammonhall.service.devices import DEVICES
from gammonhall.service.fair_play.flags import FLAGS, OPEN, RESOLVED
from gammonhall.service.matches.chatting import CHATS
from gammonhall.service.matches.records import events_of
from gammonhall.service.matches.stored import MATCHES
from gammonhall.service.money.stored import ENTRIES
from gammonhall.service.players.stored import ATTENDANCES, CONTACTS, PLAYED_MATCHES, RATING_POINTS
from gammonhall.service.review.stored import COLLECTIONS, DEEP_ALLOWANCES, FORM_POINTS
from gammonhall.service.tournaments.stored import find_entrant
from gammonhall.service.trail import TRAIL

Record = dict[str, Any]
Section = Callable[[Room, str, str | None], Portion[Record]]

_READS_IN_PAGE = 20
_RECORDS_IN_PAGE = 100
_MATCHES_IN_PAGE = 10


def export(room: Room, request: Export) -> ExportPage:
    """A page of everything that the room holds about a player."""
    section, _, cursor = (request.cursor or "0").partition(":")
    if not (section.isascii() and section.isdigit() and int(section) < len(_SECTIONS)):
        raise BadField("cursor", "cursor: this room never gave it out")
    number, records = int(section), list[Record]()
    for _ in range(_READS_IN_PAGE):
        page = _SECTIONS[number](room, request.player_id, cursor or None)
        records += page.values
        number, cursor = number + (page.next_cursor is None), page.next_cursor or ""
        if number == len(_SECTIONS):
            return ExportPage(records=records, cursor=None)
        if page.values and page.next_cursor:
            break
    return ExportPage(records=records, cursor=f"{number}:{cursor}")


def _record(type_: str, value: object, **more: object) -> Record:
    return {"type": type_, **to_jsonable_python(value), **to_jsonable_python(more)}


def _account(room: Room, player_id: str, _: str | None) -> Portion[Record]:
    account = reading.find(room, ACCOUNTS, player_id)
    if account is None:
        return Portion([], None)
    chats = [_said(room, match_id, player_id) for match_id in account.match_ids]
    browsers = (reading.find(room, DEVICES, player_id) or Devices(player_id)).devices
    records = [
        _record("account", account),
        *(_record("device", {"endpoint": it.endpoint, "language": it.language}) for it in browsers),
        *(line for it in chats for line in it),
    ]
    return Portion(records, None)


def _single(kind: StoredType[Any], room: Room, player_id: str, _: str | None) -> Portion[Record]:
    value = reading.find(room, kind, player_id)
    return Portion([_record(kind.name, value)] if value else [], None)


def _ledger(room: Room, player_id: str, cursor: str | None) -> Portion[Record]:
    page = reading.page_of(room, ENTRIES, player_id, cursor=cursor, size=_RECORDS_IN_PAGE)
    records = [_record("ledger", entry) for entry in page.values]
    entered = (_entered(room, player_id, it) for it in page.values if it.cause is Cause.BUY_IN)
    return Portion([*records, *filter(None, entered)], page.next_cursor)


def _entered(room: Room, player_id: str, buy_in: LedgerEntry) -> Record | None:
    entrant = find_entrant(Work(room), buy_in.subject_id, player_id)
    if entrant is None or entrant.hold_id != buy_in.hold_id:
        return None  # they withdrew
    return _record("tournament", {"tournament_id": buy_in.subject_id}, award=entrant.award)


def _matches(room: Room, player_id: str, cursor: str | None) -> Portion[Record]:
    page = reading.page_of(room, PLAYED_MATCHES, player_id, cursor=cursor, size=_MATCHES_IN_PAGE)
    records = [it for played in page.values for it in _played(room, player_id, played)]
    return Portion(records, page.next_cursor)


def _played(room: Room, player_id: str, played: PlayedMatch) -> list[Record]:
    events = events_of(room, reading.get(room, MATCHES, played.match_id))
    match = _record("match", played_match_view(played, Viewer(player_id)), events=events)
    return [match, *_said(room, played.match_id, player_id)]


def _said(room: Room, match_id: str, player_id: str) -> list[Record]:
    chat = reading.find(room, CHATS, match_id)
    if chat is None:
        return []
    seat = reading.get(room, MATCHES, match_id).seat_of(player_id)
    own = ({"at": line.at, "text": line.text} for line in chat.lines if line.seat == seat)
    return [_record("chat", line, match_id=match_id) for line in own]


def _points(
    type_: str, kind: StoredType[Any], room: Room, player_id: str, cursor: str | None
) -> Portion[Record]:
    page = reading.page_of(room, kind, player_id, cursor=cursor, size=_RECORDS_IN_PAGE)
    return Portion([_record(type_, point) for point in page.values], page.next_cursor)


def _operator_actions(room: Room, player_id: str, cursor: str | None) -> Portion[Record]:
    page = reading.page_of(room, TRAIL, ONLY, cursor=cursor, size=10 * _RECORDS_IN_PAGE)
    about_them = (
        {"at": it.at, "action": it.action, "reason": it.reason, "amount": it.amount}
        for it in page.values
        if it.subject_id == player_id
    )
    return Portion([_record("operator_action", it) for it in about_them], page.next_cursor)


def _flags(list_name: str, room: Room, player_id: str, cursor: str | None) -> Portion[Record]:
    page = reading.listed_page(room, FLAGS, list_name, cursor, size=_RECORDS_IN_PAGE)
    own = [_flag(it, player_id) for it in page.values if player_id in it.evidence.player_ids]
    return Portion(own, page.next_cursor)


def _flag(flag: Flag, player_id: str) -> Record:
    evidence = flag.evidence
    is_suspect = evidence.player_ids[0] == player_id
    return _record(
        "flag",
        {"raised_at": flag.raised_at, "suspicion": flag.suspicion, "is_suspect": is_suspect},
        complaint=evidence.complaint,
        comment=None if is_suspect else evidence.comment,
        figures=evidence.figures,
        match_ids=[it.match_id for it in evidence.matches],
        chat=[{"at": it.at, "text": it.text} for it in evidence.chat if it.player_id == player_id],
        verdict=flag.resolution and flag.resolution.verdict,
    )


_SECTIONS: tuple[Section, ...] = (
    _account,
    _ledger,
    _matches,
    partial(_points, "rating", RATING_POINTS),
    partial(_points, "error_rate", FORM_POINTS),
    _operator_actions,
    partial(_flags, OPEN),
    partial(_flags, RESOLVED),
    partial(_single, CONTACTS),
    partial(_single, ATTENDANCES),
    partial(_single, COLLECTIONS),
    partial(_single, DEEP_ALLOWANCES),
)

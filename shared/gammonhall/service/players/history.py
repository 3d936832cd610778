"""A player's finished matches: their own, filtered, and the few that a profile shows."""

from collections.abc import Callable
from functools import partial

from gammonhall.domain.history import PlayedMatch
from gammonhall.protocol.account import RecentMatch
from gammonhall.protocol.record import HistoryPage, ListHistory
from gammonhall.protocol.visibility.people import counts_in_public, sees_whole_standing
from gammonhall.protocol.visibility.records import played_match_view
from gammonhall.service import name_search
from gammonhall.service.core import reading
from gammonhall.service.core.reading import Portion
from gammonhall.service.core.room import Call
from gammonhall.service.players.stored import PLAYED_MATCHES

_MATCHES_IN_PAGE = 20
_RECENT_MATCHES = 5
_MOST_READS = 5


def own_history(call: Call, command: ListHistory) -> HistoryPage:
    """Your finished matches, newest first."""
    fits, since = partial(_fits, command), command.since or 0
    return _page(call, _search(call, call.player_id, command.cursor, fits, since=since))


def history_page(call: Call, player_id: str, cursor: str | None) -> HistoryPage:
    return _page(call, _search(call, player_id, cursor, lambda _: True))


def recent_matches(call: Call, player_id: str) -> tuple[RecentMatch, ...]:
    whole = sees_whole_standing(player_id, call.viewer)

    def is_shown(played: PlayedMatch) -> bool:
        return (whole or counts_in_public(played.settings)) and played.result.was_played

    return tuple(
        RecentMatch(
            match_id=it.match_id,
            ended_at=it.result.ended_at,
            opponent=played_match_view(it, call.viewer).players[1 - it.seat],
            won=it.result.winner == it.seat,
            score=(it.score[it.seat], it.score[1 - it.seat]),
            length=None if it.settings.point_value else it.settings.length,
        )
        for it in _search(call, player_id, None, is_shown, most=_RECENT_MATCHES).values
    )


def _page(call: Call, found: Portion[PlayedMatch]) -> HistoryPage:
    matches = [played_match_view(played, call.viewer) for played in found.values]
    return HistoryPage(matches=matches, next_cursor=found.next_cursor)


def _search(
    call: Call,
    player_id: str,
    cursor: str | None,
    fits: Callable[[PlayedMatch], bool],
    *,
    most: int = _MATCHES_IN_PAGE,
    since: int = 0,
) -> Portion[PlayedMatch]:
    """It reads only so far, and says where to go on from."""
    found: list[PlayedMatch] = []
    for _ in range(_MOST_READS):
        page = reading.page_of(
            call.room, PLAYED_MATCHES, player_id, cursor=cursor, size=_MATCHES_IN_PAGE
        )
        for played in page.values:
            if played.result.ended_at < since:
                return Portion(found, None)
            if len(found) == most:
                return Portion(found, cursor)
            if fits(played):
                found.append(played)
            cursor = "#".join(PLAYED_MATCHES.ids(played)[1:])
        if page.next_cursor is None:
            return Portion(found, None)
        if len(found) == most:
            break
    return Portion(found, cursor)


def _fits(wanted: ListHistory, played: PlayedMatch) -> bool:
    settings, winner = played.settings, played.result.winner
    outcome = "void" if winner is None else "won" if winner == played.seat else "lost"
    kind = "tournament" if played.tournament_id else "by_point" if settings.point_value else "cash"
    name = "" if settings.incognito else played.people[1 - played.seat].name
    return (
        wanted.outcome in (None, outcome)
        and wanted.kind in (None, kind)
        and wanted.convention in (None, *settings.conventions)
        and (wanted.opponent is None or name_search.answers_to(name, wanted.opponent))
    )

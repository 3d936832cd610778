"""What players can look up: statements, dice, profiles and the leaderboard."""

from gammonhall.domain.account import Account
from gammonhall.domain.history import PlayedMatch
from gammonhall.domain.ledger import Book, Cause, LedgerEntry
from gammonhall.domain.rating import Standing
from gammonhall.domain.units import MINUTE_MS
from gammonhall.protocol.account import (
    DiceStats,
    GetProfile,
    LeaderboardPage,
    Profile,
    ProfileResult,
    Ranked,
    RatingPointView,
    StatementLine,
    StatementPage,
)
from gammonhall.protocol.base import Command, Paged, Player
from gammonhall.protocol.visibility.people import Viewer, sees_whole_standing
from gammonhall.protocol.visibility.records import played_match_view
from gammonhall.service.accounts import ACCOUNTS, LEADERBOARD
from gammonhall.service.core import reading
from gammonhall.service.core.keeping import kept
from gammonhall.service.core.room import Call
from gammonhall.service.core.store import Span
from gammonhall.service.core.stored_type import descending
from gammonhall.service.money.stored import ENTRIES, statement_of
from gammonhall.service.players import history
from gammonhall.service.players.stored import PLAYED_MATCHES, RATING_POINTS, series_of

_RATING_POINTS_SHOWN = 200
_RANKED_PLACES = 1000
_LEADERS_READ_AFRESH = 250
_HISTORY_PAGES_SEARCHED = 8
_SETTLED_WITHIN_MS = 60_000
_MATCH_ENDS = (Cause.MATCH_WON, Cause.MATCH_LOST, Cause.MATCH_VOID)


def statement(call: Call, command: Paged) -> StatementPage:
    """Every movement of your money with its cause, newest first."""
    return statement_page(call, call.player_id, command.cursor)


def dice_stats(call: Call, command: Command) -> DiceStats:
    """Your own rolls beside what fair dice would give on average."""
    dice = reading.get(call.room, ACCOUNTS, call.player_id).dice
    return DiceStats(
        rolls=dice.rolls,
        faces=dice.faces,
        expected_per_face=2 * dice.rolls / 6,
        doubles=dice.doubles,
        expected_doubles=dice.rolls / 6,
    )


def profile(call: Call, command: GetProfile) -> ProfileResult:
    """A player's rating, its history, their rank and their results."""
    account = reading.get(call.room, ACCOUNTS, command.player_id or call.player_id)
    whole = sees_whole_standing(account.player_id, call.viewer)
    series = series_of(public=not whole)
    points = reading.page_of(
        call.room, RATING_POINTS, account.player_id, series, size=_RATING_POINTS_SHOWN + 1
    ).values
    shown, earlier = points[:_RATING_POINTS_SHOWN], points[_RATING_POINTS_SHOWN:]
    return ProfileResult(
        profile=Profile(
            **dict(_ranked(account, account.standing if whole else account.public_standing)),
            rating_history=[
                RatingPointView(at=it.at, rating=round(it.rating, 2)) for it in reversed(shown)
            ],
            starting_rating=round(earlier[0].rating if earlier else Standing().rating, 2),
            rank=_rank(call, account),
            recent_matches=history.recent_matches(call, account.player_id),
        )
    )


def leaderboard(call: Call, command: Paged) -> LeaderboardPage:
    """Everybody who has played a rated match under their own name, highest first."""
    page = reading.merged_page(call.room, ACCOUNTS, LEADERBOARD, command.cursor)
    players = [_ranked(account, account.public_standing) for account in page.values]
    players.sort(key=lambda player: -player.rating)  # the list may lag the accounts
    return LeaderboardPage(players=players, next_cursor=page.next_cursor)


def statement_page(call: Call, player_id: str, cursor: str | None) -> StatementPage:
    page = reading.listed_page(call.room, ENTRIES, statement_of(player_id), cursor)
    played = _ended_by(call, player_id, [it for it in page.values if it.cause in _MATCH_ENDS])
    lines = [_line(entry, played.get(entry.key), call.viewer) for entry in page.values]
    return StatementPage(lines=lines, next_cursor=page.next_cursor)


def _rank(call: Call, account: Account) -> int | None:
    if not (listing := ACCOUNTS.listing(account)):
        return None
    room, own = call.room, ACCOUNTS.key_of(account)
    leaders = kept(
        room,
        "leaders",
        lambda: [
            it for name in LEADERBOARD for it in room.store.listed(name, Span(_RANKED_PLACES))
        ],
        for_ms=MINUTE_MS,
        only_if=lambda it: len(it) > _LEADERS_READ_AFRESH,
    )
    # The list may lag, and still hold the player at an earlier rating.
    ahead = sum(rank < listing.rank and key != own for rank, key in leaders)
    return ahead + 1 if ahead < _RANKED_PLACES else None


def _ranked(account: Account, standing: Standing) -> Ranked:
    return Ranked(
        player_id=account.player_id,
        name=account.name,
        rating=round(standing.rating, 2),
        experience=standing.experience,
        wins=standing.wins,
        losses=standing.losses,
        gammons=standing.gammons,
    )


def opponent_in(played: PlayedMatch, viewer: Viewer) -> Player:
    return played_match_view(played, viewer).players[1 - played.seat]


def _ended_by(call: Call, player_id: str, ends: list[LedgerEntry]) -> dict[str, PlayedMatch]:
    """By the key of the entry that ended each match. The history is in the same order as they."""
    if not ends:
        return {}
    keys = {entry.subject_id: entry.key for entry in ends}
    cursor: str | None = descending(ends[0].at + _SETTLED_WITHIN_MS)
    found: dict[str, PlayedMatch] = {}
    # Tournament matches lie in between, with no entries of their own.
    for _ in range(_HISTORY_PAGES_SEARCHED):
        page = reading.page_of(call.room, PLAYED_MATCHES, player_id, cursor=cursor)
        for played in page.values:
            if played.match_id in keys:
                found[keys[played.match_id]] = played
        if len(found) == len(keys) or (cursor := page.next_cursor) is None:
            break
    return found


def _line(entry: LedgerEntry, played: PlayedMatch | None, viewer: Viewer) -> StatementLine:
    postings = entry.postings
    return StatementLine(
        number=entry.number,
        at=entry.at,
        cause=entry.cause,
        subject_id=entry.subject_id,
        note=entry.note,
        available=postings.get(Book.AVAILABLE, 0),
        held=postings.get(Book.HELD, 0),
        pending=postings.get(Book.PENDING, 0),
        fee=postings.get(Book.HOUSE, 0) if Book.HELD in postings else 0,
        available_after=entry.available_after,
        hold_id=entry.hold_id,
        opponent=opponent_in(played, viewer) if played else None,
        point_value=played.settings.point_value if played else None,
        points=played.result.points if played else None,
        grounds=entry.grounds,
    )

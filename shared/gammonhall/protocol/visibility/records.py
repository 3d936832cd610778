"""What a viewer sees of a match's record, its receipt and its row in a history."""

from gammonhall.domain.history import PlayedMatch
from gammonhall.domain.match import Match
from gammonhall.domain.units import SECOND_MS
from gammonhall.protocol.receipt import Receipt
from gammonhall.protocol.record import PlayedMatchView, RecordView
from gammonhall.protocol.visibility.matches import (
    fairness_of,
    players_of,
    require_access,
    result_of,
    result_view,
)
from gammonhall.protocol.visibility.people import Viewer, pair_view
from gammonhall.rules import Seat


def record_view(match: Match, viewer: Viewer) -> RecordView:
    require_access(match, viewer)
    is_by_the_point = match.settings.point_value is not None
    return RecordView(
        match_id=match.id,
        players=players_of(match, viewer),
        settings=match.settings,
        started_at=match.created_at,
        score=match.state.score,
        result=result_of(match),
        fairness=fairness_of(match),
        stake=match.stake if is_by_the_point else None,
        fee_bps=match.fee_bps if is_by_the_point else None,
    )


def receipt_of(match: Match, events_sha256: str | None, now: int) -> Receipt:
    """The same for every viewer, an operator too, since a receipt is made to be passed on."""
    fairness = fairness_of(match)
    return Receipt(
        iat=now // SECOND_MS,
        match_id=match.id,
        started_at=match.created_at,
        commitment=fairness.commitment,
        player_commitments=fairness.player_commitments,
        stake=match.stake,
        fee_bps=match.fee_bps,
        settings=match.settings,
        tournament_id=match.tournament_id,
        player_ids=None if match.settings.incognito else match.player_ids,
        result=result_of(match),
        late_commitment=match.late_commitment if match.result else None,
        events_sha256=events_sha256,
    )


def published_links(match: Match, seat: Seat) -> list[str]:
    """None during play: then even a leaked secret isn't enough to work out the next roll."""
    return match.seats[seat].chain.revealed() if match.result else []


def played_match_view(played: PlayedMatch, viewer: Viewer) -> PlayedMatchView:
    result = played.result
    return PlayedMatchView(
        match_id=played.match_id,
        ended_at=result.ended_at,
        you=played.seat,
        players=pair_view(played.people, played.settings, viewer),
        settings=played.settings,
        stake=played.stake,
        tournament_id=played.tournament_id,
        score=played.score,
        result=result_view(result, played.payout, played.amount),
        rating_change=round(played.rating_change, 2),
    )

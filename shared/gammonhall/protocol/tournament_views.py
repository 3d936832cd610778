"""What a viewer sees of a tournament. Every person in it goes through `player_view`."""

from gammonhall.domain.settings import HouseRules, MatchSettings
from gammonhall.domain.tournaments.entrant import Entrant
from gammonhall.domain.tournaments.pairing import Pairing
from gammonhall.domain.tournaments.series import Series
from gammonhall.domain.tournaments.tournament import Placing, Tournament
from gammonhall.domain.units import BPS_IN_PERCENT, SECOND_MS
from gammonhall.protocol.tournament import (
    EntrantView,
    EntryView,
    PairingView,
    RoundResultView,
    SeriesView,
    StandingView,
    TournamentView,
)
from gammonhall.protocol.visibility.people import Viewer, player_view


def tournament_view(tournament: Tournament, rules: HouseRules) -> TournamentView:
    terms = tournament.terms
    return TournamentView(
        id=tournament.id,
        version=tournament.version,
        name=terms.name,
        status=tournament.status,
        cancellation=tournament.cancellation,
        starts_at=tournament.starts_at,
        withdraw_by=tournament.withdraw_by(rules.guarantee_lock_seconds * SECOND_MS),
        sit_and_go=terms.sit_and_go,
        series_id=tournament.series_id,
        buy_in=terms.buy_in,
        fee_bps=terms.fee_bps,
        guarantee=terms.guarantee,
        prize=terms.prize(tournament.registered),
        registered=tournament.registered,
        min_players=terms.min_players,
        max_players=terms.max_players,
        paid_places=len(terms.payouts_bps),
        payouts=tuple(share // BPS_IN_PERCENT for share in terms.payouts_bps),
        settings=terms.settings,
        rounds=tournament.rounds or None,
        payouts_bps=terms.payouts_bps,
        format=terms.format,
        lives=terms.lives,
        final_length=terms.final_length,
        unlisted=terms.is_unlisted,
        announcement=tournament.announcement,
    )


def entry_view(entrant: Entrant, tournament: Tournament) -> EntryView:
    refunded = entrant.settled and tournament.cancellation is not None
    prize = entrant.award.prize if entrant.award else 0
    return EntryView(
        registered_at=entrant.registered_at,
        out_in_round=entrant.out_in_round,
        place=entrant.award.place if entrant.award else None,
        prize=prize if entrant.settled and not refunded else None,
        refunded=refunded,
        wins=entrant.wins,
        losses=entrant.losses,
        results=tuple(
            RoundResultView(round=it.spot.round, outcome=it.outcome) for it in entrant.results
        ),
    )


def entrant_view(
    entrant: Entrant, line: int, settings: MatchSettings, viewer: Viewer
) -> EntrantView:
    """Under Incognito the players are numbered down the list."""
    return EntrantView(
        player=player_view(entrant.person, line, settings, viewer),
        you=entrant.person.player_id == viewer.player_id,
        wins=entrant.wins,
        losses=entrant.losses,
        out_in_round=entrant.out_in_round,
    )


def pairing_view(pairing: Pairing, settings: MatchSettings, viewer: Viewer) -> PairingView:
    seated = {seat: person for seat, person in enumerate(pairing.players) if person}
    players = {seat: player_view(it, seat, settings, viewer) for seat, it in seated.items()}
    you = next((seat for seat, it in seated.items() if it.player_id == viewer.player_id), None)
    may_watch = not settings.private or viewer.operator or you is not None
    return PairingView(
        round=pairing.spot.round,
        slot=pairing.spot.slot,
        version=pairing.version,
        status="over" if pairing.decided else "playing" if pairing.match_id else "waiting",
        players=(players.get(0), players.get(1)),
        you=you,
        match_id=pairing.match_id,
        watchable=may_watch and pairing.match_id is not None,
        winner=pairing.winner,
        score=pairing.score if may_watch else None,
    )


def standing_view(placing: Placing, settings: MatchSettings, viewer: Viewer) -> StandingView:
    """Under Incognito the players are numbered down the list."""
    return StandingView(
        place=placing.award.place,
        player=player_view(placing.person, placing.line, settings, viewer),
        prize=placing.award.prize,
        you=placing.person.player_id == viewer.player_id,
    )


def series_view(series: Series) -> SeriesView:
    return SeriesView(
        id=series.id,
        name=series.terms.name,
        recurrence=series.recurrence,
        next_id=series.next_id,
        next_at=series.next_at,
        ended=series.ended,
    )

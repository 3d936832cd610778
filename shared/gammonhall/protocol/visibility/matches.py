"""What a viewer sees of a match as it stands."""

from typing import Any

from gammonhall.domain import dice
from gammonhall.domain.errors import Code, Refusal
from gammonhall.domain.match import Match, Result
from gammonhall.protocol.base import Player
from gammonhall.protocol.match import (
    ClockView,
    Fairness,
    GameView,
    LiveMatch,
    MatchView,
    ResultView,
)
from gammonhall.protocol.visibility.people import Viewer, pair_view
from gammonhall.rules import Phase


def require_access(match: Match, viewer: Viewer) -> None:
    if match.settings.private and not viewer.operator and viewer.player_id not in match.player_ids:
        raise Refusal(Code.FORBIDDEN, "this match is private", "private")


def players_of(match: Match, viewer: Viewer) -> tuple[Player, Player]:
    return pair_view((match.seats[0].person, match.seats[1].person), match.settings, viewer)


def match_view(match: Match, viewer: Viewer, now: int) -> MatchView:
    require_access(match, viewer)
    state, game = match.state, match.state.last_game
    you = match.seat_of(viewer.player_id)
    phase: Any = "over" if match.result else state.phase.value if match.begun else "ready"
    deadline_at = match.deadline_at if match.begun else None
    is_revealing = match.reveal_by is not None and not match.result
    return MatchView(
        id=match.id,
        version=match.version,
        stake=match.stake,
        fee_bps=match.fee_bps,
        tournament_id=match.tournament_id,
        tournament_round=match.spot.round if match.spot else None,
        settings=match.settings,
        players=players_of(match, viewer),
        you=you,
        phase=phase,
        to_act=match.clock.running,
        actions=match.actions(you),
        ready=(match.seats[0].ready, match.seats[1].ready),
        ready_by=match.ready_by,
        offer=state.offer if phase == Phase.RESIGN else None,
        game=state.game,
        score=state.score,
        crawford_game=state.crawford_game,
        checkers=state.checkers,
        dice=state.dice if phase == Phase.MOVE else None,
        last_roll=match.last_roll,
        cube=state.cube,
        clock=ClockView(bank_ms=match.clock.bank_ms, deadline_at=deadline_at, server_at=now),
        last_play=match.last_play,
        last_game=game and GameView(winner=game.winner, points=game.points, ending=game.ending),
        last_game_level=game.level if game else None,
        result=result_of(match),
        fairness=fairness_of(match),
        reveal_wanted=is_revealing and you is not None and match.seats[you].owes_reveal,
        outage=match.outage,
        accepts_from=match.accepts_from,
    )


def live_match(match: Match, spectators: int, viewer: Viewer) -> LiveMatch:
    require_access(match, viewer)
    return LiveMatch(
        id=match.id,
        stake=match.stake,
        tournament_id=match.tournament_id,
        settings=match.settings,
        players=players_of(match, viewer),
        score=match.state.score,
        spectators=spectators,
    )


def result_of(match: Match) -> ResultView | None:
    if match.result is None:
        return None
    amount = match.amount if match.settings.point_value else None
    return result_view(match.result, match.payout, amount)


def result_view(result: Result, payout: int, amount: int | None) -> ResultView:
    winner, reason, points = result.winner, result.reason, result.points
    return ResultView(winner=winner, reason=reason, payout=payout, points=points, amount=amount)


def fairness_of(match: Match) -> Fairness:
    first, second = match.seats[0].chain, match.seats[1].chain
    return Fairness(
        commitment=dice.digest(match.secret),
        secret=match.secret if match.result else None,
        player_commitments=(first.commitment, second.commitment),
        reveals=(first.reveals, second.reveals),
        late_commitment=match.late_commitment,
    )

"""All that the end of a match does to its players, in the transaction that ends it."""

from dataclasses import replace

from gammonhall.domain.account import Account
from gammonhall.domain.history import Notice, PlayedMatch, RatingPoint
from gammonhall.domain.ledger import Book, Cause
from gammonhall.domain.match import Match, Result
from gammonhall.domain.operations import Takings
from gammonhall.domain.rating import Standing
from gammonhall.protocol.feed import MatchEnded
from gammonhall.protocol.visibility.people import counts_in_public
from gammonhall.rules import Seat
from gammonhall.service.accounts import ACCOUNTS, store_account
from gammonhall.service.core.jobs import Task, schedule
from gammonhall.service.core.publishing import publish
from gammonhall.service.core.store import Conflict
from gammonhall.service.core.work import Work
from gammonhall.service.money import daily_totals, wallet
from gammonhall.service.players.stored import PLAYED_MATCHES, RATING_POINTS
from gammonhall.service.stakes import settle_stake


def settle(work: Work, match: Match, result: Result) -> None:
    before = [work.get(ACCOUNTS, player_id) for player_id in match.player_ids]
    if any(match.id not in account.match_ids for account in before):
        raise Conflict  # somebody else has ended it since we read it
    for seat in (0, 1):
        _record(work, match, result, seat, opponent=before[1 - seat])
        _pay(work, match, result, seat)
    if match.tournament_id:
        schedule(work, Task.ADVANCE_TOURNAMENT, match.id)
    if result.was_played:
        schedule(work, Task.REVIEW_MATCH, match.id)
    if match.payout:
        daily_totals.record(
            work, Takings(1, cash_turnover=2 * match.amount, cash_fees=2 * match.fee)
        )


def _pay(work: Work, match: Match, result: Result, seat: Seat) -> None:
    player_id, hold_id = match.player_ids[seat], match.seats[seat].hold_id
    if hold_id is None:
        return
    if result.winner is None:
        wallet.release(work, player_id, hold_id, Cause.MATCH_VOID)
        return
    cause, prize = Cause.MATCH_LOST, match.stake - match.amount
    if result.winner == seat:
        cause, prize = Cause.MATCH_WON, match.payout
    settle_stake(work, player_id, hold_id, cause, pool=Book.POT, fee=match.fee, prize=prize)


def _record(work: Work, match: Match, result: Result, seat: Seat, opponent: Account) -> None:
    seated = match.seats[seat]
    before = work.get(ACCOUNTS, seated.person.player_id)
    safeguards = before.safeguards.active(work.now, in_match=True)
    if not seated.ready and result.ended_at >= match.ready_since + match.ready_ms:
        safeguards = safeguards.with_no_show(work.now)
    account = replace(
        before,
        match_ids=tuple(match_id for match_id in before.match_ids if match_id != match.id),
        dice=before.dice + seated.dice,
        safeguards=safeguards,
    )
    if result.was_played:
        own = _standing(work, match, seat, account.standing, opponent.standing, public=False)
        public = account.public_standing
        if counts_in_public(match.settings):
            public = _standing(work, match, seat, public, opponent.public_standing, public=True)
        account = replace(account, standing=own, public_standing=public)
    store_account(work, account.with_notice(_notice(account, match, result, seat)))
    played = PlayedMatch(
        match_id=match.id,
        seat=seat,
        people=(match.seats[0].person, match.seats[1].person),
        settings=match.settings,
        stake=match.stake,
        tournament_id=match.tournament_id,
        score=match.state.score,
        result=result,
        payout=match.payout,
        rating_change=account.standing.rating - before.standing.rating,
    )
    work.put(PLAYED_MATCHES, played)
    if seat == 0:
        publish(work, match_event(played))


def match_event(played: PlayedMatch) -> MatchEnded:
    result, (first, second) = played.result, played.people
    return MatchEnded(
        id=f"match.{played.match_id}",
        at=result.ended_at,
        match_id=played.match_id,
        tournament_id=played.tournament_id,
        player_ids=(first.player_id, second.player_id),
        winner_id=None if result.winner is None else played.people[result.winner].player_id,
        reason=result.reason,
        score=played.score,
        stake=played.stake,
        payout=played.payout,
        point_value=played.settings.point_value,
        amount=played.amount,
    )


def _notice(account: Account, match: Match, result: Result, seat: Seat) -> Notice:
    cause, amount = Cause.MATCH_LOST, -match.amount
    if result.winner is None:
        cause, amount = Cause.MATCH_VOID, match.stake
    elif result.winner == seat:
        cause, amount = Cause.MATCH_WON, match.payout - match.stake
    return Notice(account.version, result.ended_at, cause, match.id, amount, result.reason)


def _standing(
    work: Work, match: Match, seat: Seat, standing: Standing, opponent: Standing, *, public: bool
) -> Standing:
    won = match.result is not None and match.result.winner == seat
    standing = standing.counting(won=won, gammons=match.seats[seat].gammons)
    if match.settings.rated:
        standing = standing.rated(opponent.rating, match.settings.length, won=won)
        player_id = match.player_ids[seat]
        point = RatingPoint(player_id, public, standing.experience, work.now, standing.rating)
        work.put(RATING_POINTS, point)
    return standing

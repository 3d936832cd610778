"""The end: every buy-in is settled or returned, a few entrants to a commit."""

from collections.abc import Callable, Sequence
from dataclasses import replace
from functools import partial

from gammonhall.domain.account import Hold
from gammonhall.domain.ledger import Book, Cause
from gammonhall.domain.operations import Takings
from gammonhall.domain.tournaments.entrant import Entrant
from gammonhall.domain.tournaments.tournament import (
    Cancellation,
    Stage,
    Tournament,
    standings,
)
from gammonhall.protocol.feed import TournamentEnded
from gammonhall.service.core import reading
from gammonhall.service.core.publishing import publish
from gammonhall.service.core.room import Room
from gammonhall.service.core.store import MAX_WRITES
from gammonhall.service.core.work import Work, transact
from gammonhall.service.money import crediting, daily_totals, posting, wallet
from gammonhall.service.stakes import settle_stake
from gammonhall.service.tournaments import announcing, shards
from gammonhall.service.tournaments.stored import (
    ENTRANTS,
    PLACINGS,
    TOURNAMENTS,
    entrants_of,
    find_entrant,
    get_entrant,
)

# An entrant, a placing, and the four writes that end a hold with a seamless wallet.
_ENTRANTS_IN_COMMIT = MAX_WRITES // 6
_CREDITS_IN_READ = 100


def rank(room: Room, tournament_id: str) -> None:
    def decide(work: Work) -> None:
        tournament = work.get(TOURNAMENTS, tournament_id)
        if tournament.stage is not Stage.RANKING:
            return
        if any(entrant.is_ranked for entrant in entrants_of(room, tournament)):
            _book(work, tournament)
            announcing.store_tournament(work, tournament.at(Stage.PAYING, work.now))
        else:
            announcing.store_tournament(
                work, tournament.called_off(Cancellation.NOBODY_RANKED, work.now)
            )

    transact(room, decide)


def pay(room: Room, tournament: Tournament, shard: int) -> None:
    entrants = entrants_of(room, tournament)
    placings = {placing.person.player_id: placing for placing in standings(tournament, entrants)}

    def settle(work: Work, entrant: Entrant) -> Entrant:
        player_id, fee = entrant.person.player_id, tournament.terms.fee
        if placing := placings.get(player_id):
            entrant = replace(entrant, award=work.put(PLACINGS, placing).award)
        prize = entrant.award.prize if entrant.award else 0
        cause = Cause.TOURNAMENT_PRIZE if prize else Cause.TOURNAMENT_LOST
        settle_stake(
            work, player_id, entrant.hold_id, cause, pool=Book.PRIZE_POOL, fee=fee, prize=prize
        )
        return entrant

    _end_holds(room, shards.in_shard(entrants, tournament, shard), settle)


def refund(room: Room, tournament: Tournament, shard: int) -> None:
    def release(work: Work, entrant: Entrant) -> Entrant:
        wallet.release(work, entrant.person.player_id, entrant.hold_id, Cause.TOURNAMENT_CANCELLED)
        return entrant

    _end_holds(room, shards.in_shard(entrants_of(room, tournament), tournament, shard), release)


def conclude(room: Room, tournament_id: str) -> bool:
    """Mark it finished or cancelled. False while the casino's wallet has still to be credited."""

    def decide(work: Work) -> bool:
        tournament = work.get(TOURNAMENTS, tournament_id)
        if tournament.stage not in (Stage.PAYING, Stage.REFUNDING) or not tournament.desks_closed:
            return True
        entrants = entrants_of(room, tournament)
        if not all(entrant.settled for entrant in entrants):
            return True
        if room.casino and _is_money_on_its_way(room, entrants):
            return False
        last_stage = Stage.CANCELLED if tournament.cancellation else Stage.FINISHED
        ended = tournament.at(last_stage, work.now)
        announcing.store_tournament(work, ended)
        publish(work, tournament_event(ended))
        return True

    return transact(room, decide)


def tournament_event(ended: Tournament) -> TournamentEnded:
    return TournamentEnded(
        id=f"tournament.{ended.id}",
        at=ended.stage_since,
        tournament_id=ended.id,
        cancelled=ended.stage is Stage.CANCELLED,
        entrants=ended.registered,
        buy_in=ended.terms.buy_in,
    )


def tell_entrants(room: Room, tournament: Tournament, shard: int) -> None:
    for entrant in shards.in_shard(entrants_of(room, tournament), tournament, shard):
        announcing.tell_entrant(room, tournament, entrant)


def owns(room: Room, player_id: str, hold: Hold) -> bool:
    """For the audit: whether a buy-in's hold belongs to a tournament that will still end it."""
    tournament = reading.find(room, TOURNAMENTS, hold.subject_id)
    entrant = find_entrant(Work(room), hold.subject_id, player_id)
    is_live = tournament is not None and not tournament.is_over
    return is_live and entrant is not None and entrant.hold_id == hold.id and not entrant.settled


def is_paying_prizes(room: Room, hold: Hold) -> bool:
    """For the audit: the prize pool holds money only from the first of these to the last.

    A hold of a finished tournament was read just before its prize was paid.
    """
    tournament = reading.find(room, TOURNAMENTS, hold.subject_id)
    return tournament is not None and tournament.stage in (Stage.PAYING, Stage.FINISHED)


def _book(work: Work, tournament: Tournament) -> None:
    terms, entrants = tournament.terms, tournament.registered
    if top_up := terms.top_up(entrants):
        posting.post_guarantee(work, tournament.id, top_up)
    earned = Takings(
        tournaments=1,
        tournament_turnover=entrants * terms.buy_in,
        tournament_fees=entrants * terms.fee,
        guarantees_paid=top_up,
    )
    daily_totals.record(work, earned)


def _end_holds(
    room: Room, entrants: Sequence[Entrant], end: Callable[[Work, Entrant], Entrant]
) -> None:
    def decide(work: Work, batch: Sequence[Entrant]) -> None:
        for listed in batch:
            entrant = get_entrant(work, listed.tournament_id, listed.person.player_id)
            if not entrant.settled:
                work.put(ENTRANTS, replace(end(work, entrant), settled=True))

    for batch in shards.batches([it for it in entrants if not it.settled], _ENTRANTS_IN_COMMIT):
        transact(room, partial(decide, batch=batch))


def _is_money_on_its_way(room: Room, entrants: list[Entrant]) -> bool:
    """A credit has the id of the hold that it ends, so nothing else that is owed counts."""
    keys = [crediting.CREDITS.key(entrant.hold_id) for entrant in entrants]
    return any(
        reading.find_many(room, crediting.CREDITS, batch)
        for batch in shards.batches(keys, _CREDITS_IN_READ)
    )

"""Storing a change to a tournament, a pairing or an entrant, and telling whoever follows it."""

from dataclasses import dataclass, replace
from functools import partial

from gammonhall.domain.tournaments.entrant import Entrant
from gammonhall.domain.tournaments.pairing import Pairing
from gammonhall.domain.tournaments.tournament import Tournament
from gammonhall.domain.units import SECOND_MS
from gammonhall.protocol.tournament import EntryPush, PairingPush, TournamentPush
from gammonhall.protocol.tournament_views import entry_view, pairing_view, tournament_view
from gammonhall.protocol.visibility.people import Viewer
from gammonhall.service.core import push
from gammonhall.service.core.room import Room
from gammonhall.service.core.stored_type import StoredType
from gammonhall.service.core.work import Work, transact
from gammonhall.service.tournaments.stored import (
    ENTRANTS,
    PAIRINGS,
    TOURNAMENTS,
    counted,
    list_of,
    read_counted,
)

# Past this many registrations, those of one second share a push: a rush isn't squared.
_CROWD = 64


@dataclass(frozen=True, slots=True)
class Recount:
    tournament_id: str
    due_at: int


RECOUNTS = StoredType[Recount](
    "recount",
    Recount,
    family="tournament",
    ids=lambda it: (it.tournament_id,),
    due_at=lambda it: it.due_at,
)


def tournament_topic(tournament_id: str) -> str:
    return f"tournament#{tournament_id}"


def bracket_topic(tournament_id: str) -> str:
    return f"bracket#{tournament_id}"


def store_tournament(work: Work, tournament: Tournament) -> Tournament:
    work.after_commit(lambda: _announce(work.room, counted(work.room, tournament)))
    return work.put(TOURNAMENTS, tournament)


def store_pairing(work: Work, tournament: Tournament, pairing: Pairing) -> None:
    saved = work.put(PAIRINGS, replace(pairing, version=pairing.version + 1))
    work.after_commit(partial(_announce_pairing, work.room, tournament, saved), saved.spot)


def store_entrant(work: Work, tournament: Tournament, entrant: Entrant) -> None:
    """For the result of a round."""
    player_id = work.put(ENTRANTS, entrant).person.player_id
    frame = EntryPush(tournament_id=tournament.id, entry=entry_view(entrant, tournament))
    work.after_commit(partial(push.to_player, work.room, player_id, frame), ("entry", player_id))


def count_changed(work: Work, tournament: Tournament) -> None:
    room = work.room

    def ask_for_recount(later: Work) -> None:
        if later.find(RECOUNTS, tournament.id) is None:
            later.put(RECOUNTS, Recount(tournament.id, later.now + SECOND_MS))

    if tournament.registered < _CROWD:
        work.after_commit(lambda: _announce(room, read_counted(room, tournament.id)))
    else:
        work.after_commit(lambda: transact(room, ask_for_recount))


def recount(room: Room, due: Recount) -> None:
    if transact(room, lambda work: work.take(RECOUNTS, due.tournament_id)):
        _announce(room, read_counted(room, due.tournament_id))


def tell_entrant(room: Room, tournament: Tournament, entrant: Entrant) -> None:
    view, entry = tournament_view(tournament, room.rules), entry_view(entrant, tournament)
    push.to_player(room, entrant.person.player_id, TournamentPush(tournament=view, entry=entry))


def _announce(room: Room, tournament: Tournament) -> None:
    frame = TournamentPush(tournament=tournament_view(tournament, room.rules))
    for topic in (list_of(tournament), tournament_topic(tournament.id)):
        push.to_crowd(room, topic, lambda _: frame)


def _announce_pairing(room: Room, tournament: Tournament, pairing: Pairing) -> None:
    def render(viewer: Viewer) -> PairingPush:
        view = pairing_view(pairing, tournament.terms.settings, viewer)
        return PairingPush(tournament_id=tournament.id, pairing=view)

    parties = [person.player_id for person in pairing.players if person]
    push.to_topic(room, bracket_topic(tournament.id), render, parties=parties)

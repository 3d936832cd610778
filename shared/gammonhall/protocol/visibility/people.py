"""Who is looking, and what they are shown of a person."""

from dataclasses import dataclass

from gammonhall.domain.match import Person
from gammonhall.domain.settings import MatchSettings
from gammonhall.protocol.base import Player
from gammonhall.rules import Seat


@dataclass(frozen=True, slots=True)
class Viewer:
    player_id: str | None = None
    operator: bool = False


STRANGER = Viewer()
OPERATOR = Viewer(operator=True)


def sees_whole_standing(player_id: str, viewer: Viewer) -> bool:
    """Anybody else is shown only what the player did under their own name."""
    return viewer.operator or viewer.player_id == player_id


def counts_in_public(settings: MatchSettings) -> bool:
    """Whether such a match is part of the standing that anybody else is shown."""
    return not settings.incognito and not settings.private


def player_view(person: Person, seat: Seat, settings: MatchSettings, viewer: Viewer) -> Player:
    if settings.incognito and not viewer.operator:
        return Player(name=f"Player {seat + 1}")
    return Player(name=person.name, player_id=person.player_id, rating=person.rating)


def pair_view(
    people: tuple[Person, Person], settings: MatchSettings, viewer: Viewer
) -> tuple[Player, Player]:
    return player_view(people[0], 0, settings, viewer), player_view(people[1], 1, settings, viewer)

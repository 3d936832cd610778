"""Seeded random matches, played through the room's own domain code."""

import random
from dataclasses import dataclass

from gammonhall.domain import dice, turns
from gammonhall.domain.clock import Clock
from gammonhall.domain.events import EventType
from gammonhall.domain.match import Match, Person, Seated
from gammonhall.domain.match_log import read_log
from gammonhall.domain.settings import Convention, MatchSettings
from gammonhall.protocol.record import EventView
from gammonhall.protocol.visibility.people import STRANGER
from gammonhall.protocol.visibility.records import published_links, record_view
from gammonhall.records.mat_writer import write_mat
from gammonhall.records.walk import walk
from gammonhall.rules import MatchState, legal_plays

STARTED_AT = 1_798_200_000_000
STAKE = 1000
WEIGHTS = {"roll": 100, "play": 100, "double": 4, "resign": 0.5, "forfeit": 0, "take": 3}


@dataclass
class Played:
    match: Match

    @property
    def events(self):
        return read_log(self.match.log)

    @property
    def moments(self):
        return list(walk(self.match.state.rules, self.events))

    def mat(self, names=("ana", "radu")):
        rules = self.match.state.rules
        return write_mat(rules, names, self.events, match_id=self.match.id, started_at=STARTED_AT)

    def record(self):
        links = [iter(published_links(self.match, seat)) for seat in (0, 1)]
        events = []
        for moment in self.moments:
            event = moment.event
            fields = {name: getattr(event, name, None) for name in EventView.model_fields}
            fields["reveal"] = next(links[event.seat], None) if event.revealed else None
            fields["checkers"] = event.steps and moment.before.checkers_after(event.steps)
            events.append(EventView(**fields).model_dump(mode="json"))
        view = record_view(self.match, STRANGER)
        return view.model_dump(mode="json") | {"events": events}

    def witness(self, seat):
        chains = [seated.chain for seated in self.match.seats]
        return {
            "match_id": self.match.id,
            "commitment": dice.digest(self.match.secret),
            "player_commitments": [chain.commitment for chain in chains],
            "seat": seat,
            "reveals": chains[seat].reveals,
            "rolls": [{"seat": e.seat, "dice": list(e.dice)} for e in self.events if e.dice],
        }


def play(
    seed,
    length=3,
    conventions=(),
    *,
    weights=None,
    stop=None,
    silent=(),
    skip_rate=0.0,
    point_value=None,
):
    """Play a match at random until it ends or `stop(match)` is true.

    Seats in `silent` have no dice chain; the others leave out a reveal at `skip_rate`.
    """
    rng, odds = random.Random(seed), WEIGHTS | (weights or {})
    chains = [dice.links_from(rng.randbytes(32).hex(), 2048) for _ in range(2)]
    heads = [None if seat in silent else chains[seat][0] for seat in (0, 1)]
    settings = MatchSettings(length, 300, 15, tuple(map(Convention, conventions)), point_value)
    match = _new_match(f"m{seed}", settings, rng.randbytes(32).hex(), heads)
    while not match.result and not (stop and stop(match)):
        seat = match.state.to_act if match.begun else int(match.seats[0].ready)
        actions = match.actions(seat)
        action = EventType(rng.choices(actions, [odds.get(each, 1) for each in actions])[0])
        reveals = heads[seat] and rng.random() >= skip_rate
        move = turns.PlayerCommand(
            action,
            fingerprint=str(match.version),
            reveal=chains[seat][match.seats[seat].chain.reveals + 1] if reveals else None,
            steps=_some_steps(match.state, rng) if action is EventType.PLAY else None,
            level=rng.randint(1, 3) if action is EventType.RESIGN else None,
        )
        match = turns.apply(match, seat, move, STARTED_AT, STARTED_AT)
    return Played(match)


def timed_out(played):
    return Played(turns.expire(played.match, STARTED_AT))


def voided(played):
    return Played(turns.void(played.match, STARTED_AT))


def forfeited(played, seat):
    move = turns.PlayerCommand(EventType.FORFEIT, "forfeit")
    return Played(turns.apply(played.match, seat, move, STARTED_AT, STARTED_AT))


def _some_steps(state, rng):
    return rng.choice(sorted(legal_plays(state.position, state.dice))).steps


def _new_match(match_id, settings, secret, heads):
    seats = tuple(
        Seated(Person(name, name, 1500.0), chain=dice.Chain.committed_to(head))
        for name, head in zip(("ana", "radu"), heads, strict=True)
    )
    return Match(
        id=match_id,
        created_at=STARTED_AT,
        settings=settings,
        stake=STAKE,
        fee_bps=400,
        tournament_id=None,
        seats=seats,
        secret=secret,
        state=MatchState.new(settings.rules_at(STAKE)),
        clock=Clock(15_000, (300_000, 300_000)),
        ready_since=STARTED_AT,
        ready_ms=60_000,
    )

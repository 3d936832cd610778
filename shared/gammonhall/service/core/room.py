"""Everything that a use case may touch, and who is asking."""

from collections.abc import Callable, Hashable
from dataclasses import dataclass, field
from random import Random
from typing import Any, NamedTuple

from gammonhall.domain.session import Session
from gammonhall.domain.settings import HouseRules
from gammonhall.domain.units import SECOND_MS
from gammonhall.protocol.visibility.people import Viewer
from gammonhall.service.core.ports import (
    Casino,
    CasinoUnavailable,
    Metrics,
    Notifier,
    Queues,
    ReceiptSigner,
    ReviewQueue,
    Schedules,
    Sockets,
    Workflows,
)
from gammonhall.service.core.store import Store


@dataclass(slots=True)
class Usage:
    rested_at: int = 0
    """When the player will have a whole burst again, as far as this instance knows."""
    unshared: int = 0
    """What it has counted that the store doesn't know of yet."""
    unshared_since: int = 0


class Kept(NamedTuple):
    read_at: int
    value: Any


@dataclass(frozen=True, slots=True)
class Room:
    rules: HouseRules
    store: Store
    sockets: Sockets
    queues: Queues
    metrics: Metrics
    now: Callable[[], int]
    sleep: Callable[[float], None]
    random: Random
    """The operating system's generator, except in a simulation."""
    casino: Casino | None = None
    """Set when the casino keeps the cash balance."""
    wallet_version: int = 1
    """Of the casino's seamless wallet, for the stakes that are placed from now on."""
    review_queue: ReviewQueue | None = None
    """Set when finished matches are analysed."""
    notifier: Notifier | None = None
    """Set in the functions that subscribe browsers or send to them, if the room does."""
    receipt_signer: ReceiptSigner | None = None
    """Set only in the function that gives out receipts."""
    workflows: Workflows | None = None
    schedules: Schedules | None = None
    """Both are set in the functions that do due work."""
    usage: dict[str, Usage] = field(default_factory=dict)
    """By player, the commands that this instance of a function has served."""
    kept: dict[Hashable, Kept] = field(default_factory=dict)
    """Its recent reads. See `core.keeping`."""

    def new_id(self) -> str:
        return self.random.randbytes(10).hex()

    def require_casino(self) -> Casino:
        if self.casino is None:
            raise CasinoUnavailable("money is owed to a seamless wallet that is no longer set up")
        return self.casino

    @property
    def horizon_ms(self) -> int:
        """How far ahead timers are sent. A sweep can be a whole tick late, and the index lags."""
        return (2 * self.rules.tick_seconds + 5) * SECOND_MS


@dataclass(frozen=True, slots=True)
class Call:
    room: Room
    player_id: str
    operator: bool
    connection_id: str
    received_at: int
    """When the gateway got the command, which is what counts against a deadline."""
    probe: bool = False
    """The room's own probe, which is neither a player nor an operator."""
    session: Session = field(default_factory=Session)

    @property
    def viewer(self) -> Viewer:
        return Viewer(self.player_id, self.operator)

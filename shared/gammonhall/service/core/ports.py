"""The ports besides the store: what the room needs of AWS, the casino and players' browsers."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from enum import Enum, auto
from typing import TYPE_CHECKING, NamedTuple, Protocol

from gammonhall.service.core.store import Timer

if TYPE_CHECKING:  # every function imports the ports, and few need these
    from gammonhall.domain.notifications import Device
    from gammonhall.domain.tournaments.series import Recurrence
    from gammonhall.protocol.cashier import BalanceRequest, Decline, Movement, Rollback


@dataclass(frozen=True, slots=True)
class Broadcast:
    """One push for a topic's subscribers after `after`. A frame of None is not sent."""

    topic: str
    public: str | None
    operators: str | None
    personal: dict[str, str | None] = field(default_factory=dict)
    after: str | None = None
    audience: int | None = None
    """How many more subscribers it may reach, if not all."""
    skip: Sequence[str] = ()
    """Connections that have it already."""


class Post(NamedTuple):
    connection_id: str
    frame: str


class Delivery(Enum):
    SENT = auto()
    GONE = auto()
    FAILED = auto()
    """Refused or too slow. It may have arrived."""


class Sockets(Protocol):
    def post_all(self, posts: Sequence[Post]) -> list[Delivery]:
        """Within a second or two. No connection waits for another, and each keeps its order."""

    def close(self, connection_id: str) -> bool:
        """False if the connection is gone, or hasn't finished its handshake."""


class Queues(Protocol):
    def arm(self, timers: Sequence[Timer], now: int) -> None:
        """Have each timer delivered at its wake time. It may be late, doubled or lost."""

    def broadcast(self, broadcast: Broadcast) -> None: ...

    def repost(self, posts: Sequence[Post]) -> None:
        """Have posts that failed tried once more, off the request."""


class ReviewQueue(Protocol):
    def send(self, message: str) -> None:
        """For `service.review.consuming`. It may be late, doubled or lost."""


class Notifier(Protocol):
    def public_key(self) -> str: ...

    def serves(self, endpoint: str) -> bool:
        """Whether it is at one of the push services that may be posted to."""

    def send(self, device: "Device", body: str, seconds: int) -> Delivery:
        """The push service drops it if the browser can't be reached within `seconds`."""


class ReceiptSigner(Protocol):
    def sign(self, claims: Mapping[str, object]) -> str:
        """A compact JWS, which names its key."""


class Metrics(Protocol):
    def record(self, name: str, value: float) -> None: ...


class CasinoUnavailable(Exception):
    """No usable answer. The call may or may not have been applied."""


class Casino(Protocol):
    """A seamless wallet. Every call is idempotent by `transaction_id`.

    A request of version 2 is a subclass of version 1's.
    """

    def balance(self, request: "BalanceRequest") -> int: ...

    def debit(self, debit: "Movement") -> "Decline | None": ...

    def credit(self, credit: "Movement") -> None: ...

    def rollback(self, rollback: "Rollback") -> None:
        """Undo that debit, or see that it is refused if it has yet to arrive."""


class Execution(Enum):
    ABSENT = auto()
    RUNNING = auto()
    ENDED = auto()
    """Its name can't be used again."""


class Workflows(Protocol):
    def state(self, name: str) -> Execution: ...

    def start(self, name: str, tournament_id: str) -> None:
        """Does nothing if the name is taken."""

    def resume(self, token: str) -> None:
        """End the wait that gave out this token. Does nothing if it has ended."""


class Schedules(Protocol):
    def ensure(self, series_id: str, recurrence: "Recurrence") -> None:
        """See that the step function gets `{"series_id": …}` at each of these times."""

    def remove(self, series_id: str) -> None:
        """Does nothing if it is gone."""

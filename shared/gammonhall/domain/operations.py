"""What operators keep: the trail of their actions, and daily totals."""

from dataclasses import dataclass
from datetime import date


@dataclass(frozen=True, slots=True)
class TrailEntry:
    id: str
    at: int
    operator_id: str
    operator_name: str
    action: str
    subject_id: str
    reason: str
    amount: int | None = None


@dataclass(frozen=True, slots=True)
class Takings:
    """Turnover and fees. The protocol's reports fix this name."""

    matches: int = 0
    cash_turnover: int = 0
    cash_fees: int = 0
    tournaments: int = 0
    tournament_turnover: int = 0
    tournament_fees: int = 0
    guarantees_paid: int = 0
    adjustments: int = 0
    """What operators gave to players, less what they took."""

    def __add__(self, other: "Takings") -> "Takings":
        names = self.__dataclass_fields__
        return Takings(*(getattr(self, name) + getattr(other, name) for name in names))


@dataclass(frozen=True, slots=True)
class DailyTotal:
    """One of several parts of a day's total, so that no item is written by every match."""

    day: date
    shard: int
    takings: Takings


@dataclass(frozen=True, slots=True)
class UncountedTotal:
    """What one settlement has yet to add to its day's total."""

    id: str
    at: int
    takings: Takings

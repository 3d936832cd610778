"""What is kept of the room as a whole."""

from dataclasses import dataclass


@dataclass(frozen=True, slots=True)
class RoomStatus:
    draining: bool = False
    currency: str | None = None
    """Once there is money."""


@dataclass(frozen=True, slots=True)
class Heartbeat:
    beat_at: int
    """When release 9e9a25d's sweep last ran. The probe has taken its place."""

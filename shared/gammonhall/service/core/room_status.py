"""Whether the room is open, and whether it has been working."""

from gammonhall.domain.errors import Code, Refusal
from gammonhall.domain.outages import Availability
from gammonhall.domain.room_status import Heartbeat, RoomStatus
from gammonhall.service.core.stored_type import ONLY, StoredType
from gammonhall.service.core.work import Work

ROOM_STATUS = StoredType[RoomStatus](
    "status", RoomStatus, family="status", ids=lambda _: (ONLY,), upgrades=[dict]
)
HEARTBEAT = StoredType[Heartbeat]("heartbeat", Heartbeat, family="heartbeat", ids=lambda _: (ONLY,))
AVAILABILITY = StoredType[Availability](
    "availability", Availability, family="availability", ids=lambda _: (ONLY,)
)


def availability_of(work: Work) -> Availability:
    return work.find(AVAILABILITY, ONLY) or Availability()


def is_draining(work: Work) -> bool:
    status = work.find(ROOM_STATUS, ONLY)
    return status is not None and status.draining


def require_open_room(work: Work) -> None:
    if is_draining(work):
        raise Refusal(Code.CLOSED, "no new matches start during maintenance", "maintenance")

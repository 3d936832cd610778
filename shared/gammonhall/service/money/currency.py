"""A room has one currency, which its first movement of money fixes."""

import logging
from dataclasses import replace

from gammonhall.domain.account import Account
from gammonhall.domain.errors import Code, Refusal
from gammonhall.domain.room_status import RoomStatus
from gammonhall.service.core.room_status import ROOM_STATUS
from gammonhall.service.core.stored_type import ONLY
from gammonhall.service.core.work import Work

_BEFORE_THERE_WAS_A_SETTING = "RON"

logger = logging.getLogger(__name__)


def require_rooms_currency(work: Work, account: Account) -> None:
    """Before money comes in. A stake has read this item already."""
    status, chosen = work.find(ROOM_STATUS, ONLY) or RoomStatus(), work.room.rules.currency
    fixed = status.currency or (_BEFORE_THERE_WAS_A_SETTING if account.entries else chosen)
    if fixed != chosen:
        message = f"the room's money is in {fixed}, but its setting says {chosen}"
        logger.error(message)
        raise Refusal(Code.CLOSED, message, "maintenance")
    if status.currency is None:
        work.put(ROOM_STATUS, replace(status, currency=fixed))

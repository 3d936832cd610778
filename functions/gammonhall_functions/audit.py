"""Starts the nightly audit, which the timer function then carries through a table of any size."""

from typing import Any

from gammonhall.service.audit.running import start_nightly
from gammonhall_functions import wiring
from gammonhall_functions.logs import logger


def handler(event: object, context: Any) -> None:
    has_started = start_nightly(wiring.room())
    logger.info("nightly audit started" if has_started else "an audit is running already")

"""The last release, upgraded to the present code under a running match."""

import asyncio
import threading
from pathlib import Path

from gammonhall.analysis.advisor import Choice
from gammonhall.client import Client
from gammonhall.domain.events import Reason
from gammonhall.domain.settings import MatchSettings
from gammonhall.rules import MatchState
from gammonhall_cli.autoplay import heuristic
from gammonhall_cli.autoplay.playing import play_match, start_match
from rehearsal import checks
from rehearsal.account import Account
from rehearsal.people import DEPOSIT, funded_player, new_user
from rehearsal.report import passed, require
from rehearsal.workspace import RELEASE

_UNHURRIED = MatchSettings(length=1, game_seconds=3600, move_seconds=120)
_STAKE = 500
_MOVES_BEFORE = 4
_MOVES_UNTIL_UPGRADED = 28
"""Rolls and plays. No game can be won in so few."""
_PAUSE_SECONDS = 3


class _Pace:
    """A strategy that keeps moving during the upgrade, but too slowly to finish before it does."""

    def __init__(self) -> None:
        self.moves = 0
        self.upgraded = threading.Event()

    def __call__(self, state: MatchState) -> Choice:
        if self.moves >= _MOVES_BEFORE:
            self.upgraded.wait(_PAUSE_SECONDS if self.moves < _MOVES_UNTIL_UPGRADED else None)
        self.moves += 1
        return heuristic.choose(state)


async def upgrade_under_a_match(account: Account, released: Path, present: Path) -> None:
    account.bootstrap(released)
    account.deploy_as_released(released)
    passed(f"release {RELEASE} is deployed in another account")
    operator = new_user(account, "operator", group="operators")
    ana, radu = (funded_player(account, name) for name in ("ana", "radu"))
    async with ana.connect() as host, radu.connect() as guest, operator.connect() as staff:
        match_id = await _play_through_the_upgrade(account, present, host, guest)
        await checks.receipt(account, host, match_id)
        await checks.review(account, host, match_id)
        await checks.probe(staff)
        checks.protection(account)
        checks.web_client(account)
        checks.control_api(account, ana, match_id)
        await checks.audit(account, staff, deposited=2 * DEPOSIT)


async def _play_through_the_upgrade(
    account: Account, present: Path, host: Client, guest: Client
) -> str:
    match_id, pace = await start_match(host, guest, _STAKE, _UNHURRIED), _Pace()
    async with asyncio.TaskGroup() as seats:
        for player in (host, guest):
            seats.create_task(play_match(player, match_id, pace))
        try:
            await host.until(lambda: pace.moves >= _MOVES_BEFORE)
            await asyncio.to_thread(account.deploy, present)
            during = pace.moves - _MOVES_BEFORE
            require(during, "no move was made during the upgrade")
            require(not (await host.watch(match_id)).result, "the match ended during the upgrade")
        finally:
            pace.upgraded.set()
    passed(f"it is upgraded under a match, which makes {during} moves meanwhile")
    result = host.matches[match_id].result
    require(result and result.reason is Reason.SCORE, f"the match ended with {result}")
    passed("that match ends on the board")
    return match_id

"""Going through ledgers and checking each. It only reads."""

from collections import deque
from collections.abc import Callable, Iterator
from dataclasses import dataclass, replace
from functools import partial

from gammonhall.domain.account import Account
from gammonhall.domain.audit import AccountCheck, Checkpoint, Tally, gap, tally_of
from gammonhall.domain.ledger import LedgerEntry
from gammonhall.service.accounts import ACCOUNTS
from gammonhall.service.audit import holds
from gammonhall.service.audit.stored import AUDITED, Progress
from gammonhall.service.core import reading
from gammonhall.service.core.reading import Portion
from gammonhall.service.core.room import Room
from gammonhall.service.core.store import Item, Key, Segment, Span
from gammonhall.service.core.stored_type import UnreadableItem, descending
from gammonhall.service.money.stored import ENTRIES, HOUSE_ENTRIES, statement_of
from gammonhall.service.unaudited import UNAUDITED, Ledger

_ENTRIES_IN_PAGE = 500
_NEW_ENTRIES_IN_PAGE = 100

Pages = Callable[[Key | None], tuple[list[Item], Key | None]]
"""From a position to the items after it, and the next position if there are more."""


@dataclass(frozen=True, slots=True)
class Finding:
    ledger: Ledger
    tally: Tally
    """What it adds to the room's."""
    checkpoint: Checkpoint
    is_closed: bool
    """Whether it is sound, wholly counted and without holds, so no audit need look again."""
    account: Account | None = None
    """As it was checked."""


_Outcome = AccountCheck | Finding | Tally
"""Of a step: a check that goes on, a ledger that is done, or only something to report."""


def every_ledger(room: Room, segment: Segment | None = None) -> Pages:
    """And the audit's own items, which are all that is left to tell of a ledger that is gone."""
    kinds = (ACCOUNTS.name, HOUSE_ENTRIES.name, AUDITED.name, UNAUDITED.name)
    return lambda after: room.store.scan(kinds, after, segment)


def unaudited_ledgers(room: Room, shard: int, page_size: int) -> Pages:
    partition, prefix = UNAUDITED.key(str(shard), "")

    def page(after: Key | None) -> tuple[list[Item], Key | None]:
        cursor = after.sort.removeprefix(prefix) if after else None
        items = room.store.query(partition, Span(page_size, prefix, cursor))
        return items, items[-1].key if items else None

    return page


def walk(room: Room, progress: Progress, pages: Pages) -> Iterator[tuple[Progress, Finding | None]]:
    """Each step reads at most one page, and may finish a ledger."""
    waiting: deque[Item] = deque()
    while not progress.finished:
        if check := progress.checking:
            subject = _name_of(Ledger(check.account.player_id))
            outcome = _unless_unreadable(subject, partial(_check_page, room, check))
        elif waiting:
            item = waiting.popleft()
            progress = replace(progress, after=item.key)
            outcome = _unless_unreadable(item.key.partition, partial(_begin, room, progress, item))
        else:
            items, next_page = pages(progress.after)
            waiting.extend(items)
            if not items:  # with any, stopping here would only read the page again
                progress = replace(progress, after=next_page, finished=next_page is None)
                yield progress, None
            continue
        progress = _moved_on(progress, outcome)
        yield progress, outcome if isinstance(outcome, Finding) else None


def _moved_on(progress: Progress, outcome: _Outcome) -> Progress:
    if isinstance(outcome, AccountCheck):
        return replace(progress, checking=outcome)
    tally = outcome.tally if isinstance(outcome, Finding) else outcome
    return replace(progress, checking=None, tally=progress.tally + tally)


def _unless_unreadable(subject: str, step: Callable[[], _Outcome]) -> _Outcome:
    """Trying again would never help, and would keep the audit from reporting anything."""
    try:
        return step()
    except UnreadableItem as error:
        return gap(f"{subject}: an item can't be read: {error}")


def _begin(room: Room, progress: Progress, item: Item) -> _Outcome:
    if item.kind not in (AUDITED.name, UNAUDITED.name):
        return _begin_from(Checkpoint(), item, progress.cut_at)
    ledger = AUDITED.decode(item).ledger if item.kind == AUDITED.name else UNAUDITED.decode(item)
    found = room.store.get((HOUSE_ENTRIES if ledger.of_house else ACCOUNTS).key(ledger.id))
    if found is None:
        return gap(f"{_name_of(ledger)}: is gone")
    if progress.full:
        return Tally()  # the scan meets the ledger itself too
    audited = reading.find(room, AUDITED, ledger.digest)
    last = audited.checkpoint if audited else Checkpoint()
    return _unless_unreadable(_name_of(ledger), partial(_begin_from, last, found, progress.cut_at))


def _begin_from(last: Checkpoint, item: Item, cut_at: int) -> AccountCheck | Finding:
    if item.kind == HOUSE_ENTRIES.name:
        return _of_house(HOUSE_ENTRIES.decode(item), last, cut_at)
    start = Checkpoint() if last.faulty else last
    return AccountCheck.begin(ACCOUNTS.decode(item), last.sums, start, cut_at)


def _name_of(ledger: Ledger) -> str:
    return f"{'house entry' if ledger.of_house else 'player'} {ledger.id}"


def _of_house(entry: LedgerEntry, last: Checkpoint, cut_at: int) -> Finding:
    ledger, tally = Ledger(entry.key, of_house=True), tally_of([entry], cut_at)
    return Finding(ledger, tally.without(last.sums), Checkpoint(tally.at_cut), entry.at < cut_at)


def _check_page(room: Room, check: AccountCheck) -> AccountCheck | Finding:
    account, builds_on_checkpoint = check.account, check.start.entries > 0
    page = _page_of_new(room, check) if builds_on_checkpoint else _page_of_all(room, check)
    entries = [entry for entry in page.values if entry.number <= account.entries]
    if entries != page.values and _has_no_later_entries(room, account):
        entries = page.values  # not later entries after all, but ones that shouldn't exist
    check = check.with_page(entries, page.next_cursor)
    if check.cursor:
        return check
    if builds_on_checkpoint and check.ledger_faults():
        # The statement's list may only be lagging. The entries themselves never do.
        return check.from_the_first_entry()
    return _conclude(room, check)


def _has_no_later_entries(room: Room, account: Account) -> bool:
    return reading.get(room, ACCOUNTS, account.player_id).entries == account.entries


def _page_of_all(room: Room, check: AccountCheck) -> Portion[LedgerEntry]:
    player_id = check.account.player_id
    return reading.page_of(room, ENTRIES, player_id, cursor=check.cursor, size=_ENTRIES_IN_PAGE)


def _page_of_new(room: Room, check: AccountCheck) -> Portion[LedgerEntry]:
    """From the top of the statement down to the checkpoint. One row more shows that it is there."""
    first = check.start.first_left_out
    size = min(max(0, check.account.entries - first + 1) + 1, _NEW_ENTRIES_IN_PAGE)
    rows = room.store.listed(statement_of(check.account.player_id), Span(size, after=check.cursor))
    new = [(rank, key) for rank, key in rows if rank <= descending(first)]
    entries = reading.find_many(room, ENTRIES, [key for _, key in new])
    return Portion(entries, new[-1][0] if len(new) == size else None)


def _conclude(room: Room, check: AccountCheck) -> Finding:
    account, reached, ledger_faults = check.account, check.reached, check.ledger_faults()
    faults = [*ledger_faults, *holds.faults(room, account)]
    problems = tuple(f"player {account.player_id}: {fault}" for fault in faults)
    paying_prizes = check.paid_since_cut or holds.awaits_a_prize(room, account)
    tally = Tally(reached.sums, check.as_read, paying_prizes, problems)
    return Finding(
        Ledger(account.player_id),
        tally.without(check.counted),
        replace(reached, faulty=bool(ledger_faults)),
        is_closed=not (faults or account.holds) and reached.entries == account.entries,
        account=account,
    )

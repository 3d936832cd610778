"""An audit's arithmetic. Its cut is a moment so long past that every earlier entry has landed."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass, field, replace
from typing import Self

from gammonhall.domain.account import Account
from gammonhall.domain.ledger import Book, LedgerEntry

Sums = dict[Book, int]

_PROBLEMS_KEPT = 20


def summed(*parts: Sums) -> Sums:
    totals: Counter[Book] = Counter()
    for part in parts:
        totals.update(part)
    return {book: amount for book, amount in totals.items() if amount}


@dataclass(frozen=True, slots=True)
class Tally:
    """What an audit, or a part of one, has found."""

    at_cut: Sums = field(default_factory=dict)
    """Of the entries before the cut. Those of one commit have one time, so it splits no payout."""
    as_read: Sums = field(default_factory=dict)
    """Of the later ones too, as far as each account had got when it was read."""
    paying_prizes: bool = False
    problems: tuple[str, ...] = ()
    has_gaps: bool = False
    """Whether a ledger couldn't be counted. The next audit is then a full one."""

    def __add__(self, other: "Tally") -> "Tally":
        return Tally(
            summed(self.at_cut, other.at_cut),
            summed(self.as_read, other.as_read),
            self.paying_prizes or other.paying_prizes,
            tuple(sorted({*self.problems, *other.problems}))[:_PROBLEMS_KEPT],
            self.has_gaps or other.has_gaps,
        )

    def without(self, counted: Sums) -> Self:
        less = {book: -amount for book, amount in counted.items()}
        return replace(self, at_cut=summed(self.at_cut, less), as_read=summed(self.as_read, less))

    def all_problems(self) -> list[str]:
        pools = (Book.POT,) if self.paying_prizes else (Book.POT, Book.PRIZE_POOL)
        # Either sum can catch a pool in use, but money that was left in one shows in both.
        left = [pool for pool in pools if self.at_cut.get(pool) and self.as_read.get(pool)]
        return [*self.problems, *(f"the {pool} is left at {self.at_cut[pool]}" for pool in left)]


def gap(problem: str) -> Tally:
    return Tally(problems=(problem,), has_gaps=True)


def tally_of(entries: Sequence[LedgerEntry], cut_at: int) -> Tally:
    return Tally(
        at_cut=summed(*(entry.postings for entry in entries if entry.at < cut_at)),
        as_read=summed(*(entry.postings for entry in entries)),
        paying_prizes=any(it.at >= cut_at and Book.PRIZE_POOL in it.postings for it in entries),
    )


@dataclass(frozen=True, slots=True)
class Checkpoint:
    """The entries of one account that the room's totals include, so that none is counted twice."""

    sums: Sums = field(default_factory=dict)
    entries: int = 0
    first_left_out: int = 1
    """Clocks differ, so an entry with a higher number can still be from before the cut."""
    last_seen: int = 0
    cut_at: int = 0
    faulty: bool = False

    def includes(self, entry: LedgerEntry) -> bool:
        was_before_cut = entry.number <= self.last_seen and entry.at < self.cut_at
        return 0 < entry.number < self.first_left_out or was_before_cut


@dataclass(frozen=True, slots=True)
class AccountCheck:
    """An account as it was read, and what its entries come to so far, a page at a time."""

    account: Account
    counted: Sums
    """What the room's totals have for it already."""
    start: Checkpoint
    """Whose entries aren't read again."""
    reached: Checkpoint
    as_read: Sums
    entries_read: int
    cursor: str | None = None
    paid_since_cut: bool = False
    """Whether the prize pool has moved, so that other accounts may be read on either side."""

    @classmethod
    def begin(cls, account: Account, counted: Sums, start: Checkpoint, cut_at: int) -> Self:
        last = account.entries
        reached = Checkpoint(start.sums, start.entries, last + 1, last, cut_at)
        return cls(account, counted, start, reached, start.sums, start.entries)

    def from_the_first_entry(self) -> Self:
        return self.begin(self.account, self.counted, Checkpoint(), self.reached.cut_at)

    def with_page(self, entries: Sequence[LedgerEntry], next_cursor: str | None) -> Self:
        new = [entry for entry in entries if not self.start.includes(entry)]
        tally = tally_of(new, self.reached.cut_at)
        left_out = [entry.number for entry in new if entry.at >= self.reached.cut_at]
        reached = replace(
            self.reached,
            sums=summed(self.reached.sums, tally.at_cut),
            entries=self.reached.entries + len(new) - len(left_out),
            first_left_out=min([self.reached.first_left_out, *left_out]),
        )
        return replace(
            self,
            reached=reached,
            as_read=summed(self.as_read, tally.as_read),
            entries_read=self.entries_read + len(new),
            cursor=next_cursor,
            paid_since_cut=self.paid_since_cut or tally.paying_prizes,
        )

    def ledger_faults(self) -> list[str]:
        account = self.account
        balances = {
            Book.AVAILABLE: account.available,
            Book.HELD: account.held,
            Book.PENDING: account.pending,
        }
        faults = [
            f"{book} is {balance}, and its entries sum to {self.as_read.get(book, 0)}"
            for book, balance in balances.items()
            if balance < 0 or balance != self.as_read.get(book, 0)
        ]
        if self.entries_read != account.entries:
            faults.append(f"has {self.entries_read} entries instead of {account.entries}")
        return faults

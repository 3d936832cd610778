"""An audit in the background. Its shards each have a timer, so they run at once."""

from collections.abc import Sequence
from dataclasses import replace
from typing import Any

from gammonhall.domain.audit import Checkpoint, Tally
from gammonhall.domain.ledger import Book
from gammonhall.domain.units import HOUR_MS, MINUTE_MS, SECOND_MS
from gammonhall.service.accounts import ACCOUNTS
from gammonhall.service.audit import walking
from gammonhall.service.audit.stored import (
    AUDIT_SHARDS,
    AUDITED,
    AUDITS,
    LAST,
    RUNNING,
    Audited,
    AuditShard,
    LedgerAudit,
    Progress,
)
from gammonhall.service.audit.walking import Finding
from gammonhall.service.core.room import Room
from gammonhall.service.core.store import MAX_WRITES, Key, Segment
from gammonhall.service.core.stored_type import StoredType, UnreadableItem
from gammonhall.service.core.work import Work, transact
from gammonhall.service.unaudited import SHARDS, UNAUDITED

CUT_AGE_MS = MINUTE_MS
"""Far longer than a commit takes to land."""

_LONGEST_PAYOUT_MS = HOUR_MS
_ONE_STRETCH_MS = 2 * SECOND_MS  # one sweep may have to run a stretch of every shard
# The shard and two audits, and then a checkpoint, an account and its place among the unaudited.
_LEDGERS_IN_STRETCH = (MAX_WRITES - 3) // 3


def start_nightly(room: Room) -> bool:
    """False if an audit is running already."""

    def start(work: Work) -> bool:
        if is_free := work.find(AUDITS, RUNNING) is None:
            _start(work, full=False)
        return is_free

    return transact(room, start)


def start_full(work: Work) -> None:
    """In place of any that is running, which may have passed what the operator has in mind."""
    replaced = work.find(AUDITS, RUNNING)
    audit = _start(work, full=True)
    if replaced and not replaced.can_be_built_on:
        work.put(AUDITS, replace(audit, can_be_built_on=False))


def take_over(room: Room, earlier: LedgerAudit) -> None:
    """Begin again an audit that an earlier release left, whose functions may not all be gone."""

    def start(work: Work) -> None:
        if work.find(AUDITS, RUNNING) == earlier:
            start_full(work)

    transact(room, start)


def resume(room: Room, shard: AuditShard) -> None:
    """One stretch. Its sums and its checkpoints are stored together, or not at all."""
    progress, findings = _read_stretch(room, shard)

    def store(work: Work) -> None:
        if work.find(AUDIT_SHARDS, str(shard.number)) != shard:
            return  # a doubled timer has done this stretch, or a full audit has begun
        _read_ahead(work, findings)
        for finding in findings:
            _store_checkpoint(work, finding)
            _keep_or_close(work, finding)
        resume_at = None if progress.finished else work.now
        work.put(AUDIT_SHARDS, AuditShard(shard.number, progress, resume_at))
        if progress.finished:
            _hand_in(work, progress.tally)

    transact(room, store)


def _start(work: Work, *, full: bool) -> LedgerAudit:
    last, cut_at, tally = work.guard(AUDITS, LAST), work.now - CUT_AGE_MS, Tally()
    if last and last.can_be_built_on and not last.tally.has_gaps and not full:
        cut_at, tally = max(cut_at, last.cut_at), Tally(last.tally.at_cut, last.tally.at_cut)
    else:
        full = True
    for number in range(SHARDS):
        work.find(AUDIT_SHARDS, str(number))
        work.put(AUDIT_SHARDS, AuditShard(number, Progress(cut_at, full), work.now))
    return work.put(AUDITS, LedgerAudit(cut_at, full, tally, SHARDS))


def _read_stretch(room: Room, shard: AuditShard) -> tuple[Progress, list[Finding]]:
    if shard.progress.full:
        pages = walking.every_ledger(room, Segment(shard.number, SHARDS))
    else:
        pages = walking.unaudited_ledgers(room, shard.number, _LEDGERS_IN_STRETCH)
    stop_at, findings = room.now() + _ONE_STRETCH_MS, []
    for progress, finding in walking.walk(room, shard.progress, pages):
        if finding:
            findings.append(finding)
        if progress.finished or len(findings) == _LEDGERS_IN_STRETCH or room.now() >= stop_at:
            return progress, findings
    raise ValueError(f"audit shard {shard.number} is due, and has finished")


def _read_ahead(work: Work, findings: Sequence[Finding]) -> None:
    """In one call, so that players have little time to change an account before the commit."""
    kinds: dict[Key, StoredType[Any]] = {}
    for finding in findings:
        kinds[AUDITED.key(finding.ledger.digest)] = AUDITED
        kinds[UNAUDITED.key_of(finding.ledger)] = UNAUDITED
        if finding.account and finding.is_closed:
            kinds[ACCOUNTS.key_of(finding.account)] = ACCOUNTS
    items = work.room.store.get_many(list(kinds)) if kinds else {}
    for key, kind in kinds.items():
        try:
            work.adopt(kind, key, items.get(key))
        except UnreadableItem:
            if kind is ACCOUNTS:
                raise  # damaged just now, so the next try of this stretch reports it
            work.delete_unreadable(kind, items[key])


def _store_checkpoint(work: Work, finding: Finding) -> None:
    audited = work.find(AUDITED, finding.ledger.digest)
    stored = audited.checkpoint if audited else Checkpoint()
    if replace(stored, cut_at=finding.checkpoint.cut_at) != finding.checkpoint:
        work.put(AUDITED, Audited(finding.ledger, finding.checkpoint))


def _keep_or_close(work: Work, finding: Finding) -> None:
    ledger, account = finding.ledger, finding.account
    if not finding.is_closed or (account and work.find(ACCOUNTS, ledger.id) != account):
        if work.find(UNAUDITED, *ledger.ids) is None:
            work.put(UNAUDITED, ledger)
        return
    if work.take(UNAUDITED, *ledger.ids) and account:
        work.guard(ACCOUNTS, ledger.id)
    if account and account.awaits_audit:
        # A commit that read the account before this now fails, and its retry lists it again.
        work.put(ACCOUNTS, replace(account, awaits_audit=False))


def _hand_in(work: Work, tally: Tally) -> None:
    running = work.get(AUDITS, RUNNING)
    audit = replace(running, tally=running.tally + tally, shards_left=running.shards_left - 1)
    if audit.shards_left:
        work.put(AUDITS, audit)
        return
    work.delete(AUDITS, running)
    if (last := work.find(AUDITS, LAST)) and _prize_pool_is_stuck(last, audit):
        audit = replace(audit, tally=replace(audit.tally, paying_prizes=False))
    work.put(AUDITS, replace(audit, finished=True))
    problems = len(audit.tally.all_problems())
    work.after_commit(lambda: work.room.metrics.record("AuditProblems", problems))


def _prize_pool_is_stuck(last: LedgerAudit, audit: LedgerAudit) -> bool:
    """A busy room pays prizes during every audit, but no payout leaves the same sum for long."""
    before, now = (it.tally.at_cut.get(Book.PRIZE_POOL) for it in (last, audit))
    may_be_one_payout = last.tally.paying_prizes and audit.cut_at - last.cut_at < _LONGEST_PAYOUT_MS
    return bool(now) and now == before and not may_be_one_payout

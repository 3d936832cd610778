"""How audits, their shards and their checkpoints are stored."""

from dataclasses import dataclass, field
from typing import Any

from gammonhall.domain.audit import AccountCheck, Checkpoint, Tally
from gammonhall.service.core.store import Key
from gammonhall.service.core.stored_type import StoredType
from gammonhall.service.unaudited import Ledger

RUNNING, LAST = "running", "last"


@dataclass(frozen=True, slots=True)
class LedgerAudit:
    cut_at: int
    full: bool
    tally: Tally
    """Of the shards that have finished, on top of the last audit's totals unless it is full."""
    shards_left: int
    can_be_built_on: bool = True
    """False if an earlier release, which doesn't say what it changes, may have been running."""
    finished: bool = False
    take_over_at: int | None = None
    """Set if an earlier release left it unfinished."""


def _from_one_thread(fields: dict[str, Any]) -> dict[str, Any]:
    # It reported what it had read, and kept its sums at the cut only to check the pools.
    tally = fields | {"at_cut": fields["totals"], "as_read": fields["settled_totals"]}
    return {
        "cut_at": fields["started_at"],
        "full": True,
        "tally": tally,
        "shards_left": 0,
        "can_be_built_on": False,
        "finished": fields["finished"],
        "take_over_at": fields["resume_at"],
    }


AUDITS = StoredType[LedgerAudit](
    "audit",
    LedgerAudit,
    family="audit",
    ids=lambda audit: (LAST if audit.finished else RUNNING,),
    due_at=lambda audit: audit.take_over_at,
    upgrades=[dict, _from_one_thread],  # schema 2 only added fields with defaults
)


@dataclass(frozen=True, slots=True)
class Progress:
    """How far a walk through ledgers has got. It can be stored after any step, and resumed."""

    cut_at: int
    full: bool
    after: Key | None = None
    checking: AccountCheck | None = None
    tally: Tally = field(default_factory=Tally)
    finished: bool = False


@dataclass(frozen=True, slots=True)
class AuditShard:
    """It is never deleted, so a late copy of a write for an earlier audit fails its condition."""

    number: int
    progress: Progress
    resume_at: int | None


AUDIT_SHARDS = StoredType[AuditShard](
    "audit_shard",
    AuditShard,
    family="audit_shard",
    ids=lambda shard: (str(shard.number),),
    due_at=lambda shard: shard.resume_at,
)


@dataclass(frozen=True, slots=True)
class Audited:
    ledger: Ledger
    checkpoint: Checkpoint


AUDITED = StoredType[Audited](
    "audited", Audited, family="audited", ids=lambda it: (it.ledger.digest,)
)

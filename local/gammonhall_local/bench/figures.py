"""What a benchmark reports, and how two things are timed fairly on a busy machine."""

import time
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from statistics import median


@dataclass(frozen=True, slots=True)
class Figure:
    measure: str
    ours: str
    beside: str
    target: str
    met: bool
    details: tuple[str, ...] = ()
    released: str = ""


def cpu_seconds_in_turns(*runs: Callable[[], object], turns: int) -> list[Sequence[float]]:
    """For each of `runs`, its time in every turn."""
    timings = [[_cpu_seconds(run) for run in runs] for _ in range(turns)]
    return list(zip(*timings, strict=True))


def median_ratio(these: Sequence[float], those: Sequence[float]) -> float:
    """Of times taken in turns. The machine's speed drifts, but little within one turn."""
    return median(this / that for this, that in zip(these, those, strict=True))


def _cpu_seconds(run: Callable[[], object]) -> float:
    started = time.process_time()
    run()
    return time.process_time() - started

"""The match function's import and first play, beside importing its libraries alone."""

import json
import subprocess
import sys
from pathlib import Path
from statistics import median
from tempfile import TemporaryDirectory

from gammonhall_functions.routing import ROUTES
from gammonhall_local.bench import cold_probe, release
from gammonhall_local.bench.deployed import deployed
from gammonhall_local.bench.figures import Figure, median_ratio
from gammonhall_local.bench.handler_cpu import recorded_plays
from gammonhall_local.bench.item_size import USUAL_PLAYERS
from gammonhall_local.bench.scripted_match import Json, ScriptedMatch
from gammonhall_local.bench.stubs import ENVIRONMENT
from gammonhall_local.simulation.memory_room import MemoryRoom

_TURNS = 25
_MOST = 1.26
_MOST_MEGABYTES = 128


def first_play() -> Json:
    scripted = ScriptedMatch(memory := MemoryRoom(ROUTES), USUAL_PLAYERS)
    with deployed(memory) as function:
        [play] = recorded_plays(scripted, function, 1)
    return {"event": play.event, "answers": [it.answer.decode() for it in play.exchanges]}


def probe(task: Json, bytecode_folder: str, packages: Path | None = None) -> dict[str, float]:
    finished = subprocess.run(
        [sys.executable, "-m", cold_probe.__name__],
        input=json.dumps(task),
        cwd=packages,
        env=ENVIRONMENT | {"PYTHONPYCACHEPREFIX": bytecode_folder},
        stdout=subprocess.PIPE,
        text=True,
        check=True,
    )
    used: dict[str, float] = json.loads(finished.stdout.splitlines()[-1])
    return used


def figures() -> list[Figure]:
    starts = [
        (first_play() | {"ours": True}, None),
        ({"ours": False}, None),
        (release.call("cold_start", "first_play") | {"ours": True}, release.checkout() / "local"),
    ]
    # The first turn compiles the bytecode, which a bundle ships.
    with TemporaryDirectory() as folder:
        turns = [[probe(task, folder, at) for task, at in starts] for _ in range(1 + _TURNS)][1:]
    columns = list(zip(*turns, strict=True))
    ours, bare, released = ([used["seconds"] for used in column] for column in columns)
    memory, bare_memory, released_memory = (max(it["megabytes"] for it in of) for of in columns)
    ratio, released_ratio = median_ratio(ours, bare), median_ratio(released, bare)
    return [
        Figure(
            "Cold start: import and first play",
            f"{1000 * median(ours):.0f} ms, {ratio:.2f}×",
            f"{1000 * median(bare):.0f} ms for boto3, Powertools, pydantic and 3 clients",
            f"no worse than the release, and at most {_MOST}×",
            ratio <= min(released_ratio, _MOST),
            released=f"{1000 * median(released):.0f} ms, {released_ratio:.2f}×",
        ),
        Figure(
            "Memory after it",
            f"{memory:.0f} MB",
            f"{bare_memory:.0f} MB",
            f"under {_MOST_MEGABYTES} MB",
            memory < _MOST_MEGABYTES,
            released=f"{released_memory:.0f} MB",
        ),
    ]

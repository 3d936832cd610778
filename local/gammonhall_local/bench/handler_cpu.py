"""The processor time of a play, beside the release's and beside its three calls alone."""

import base64
import json
import os
import subprocess
import sys
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from functools import partial
from itertools import cycle, islice
from pathlib import Path
from statistics import median
from typing import IO, cast

from gammonhall.adapters.clients import aws_client, push_client
from gammonhall_functions import match
from gammonhall_functions.routing import ROUTES
from gammonhall_local.bench import release
from gammonhall_local.bench.deployed import Deployed, Exchange, Recording, deployed
from gammonhall_local.bench.figures import Figure, cpu_seconds_in_turns, median_ratio
from gammonhall_local.bench.item_size import USUAL_PLAYERS
from gammonhall_local.bench.scripted_match import Json, ScriptedMatch
from gammonhall_local.simulation.memory_room import MemoryRoom

_PROCESSES = 5
_TURNS = 40
_PLAYS = 30
_MOST_OF_RELEASED = 0.75
_CALLS = ["GetItem", "PutItem", "PostToConnection"]


def recorded_plays(scripted: ScriptedMatch, function: Deployed, count: int) -> list[Recording]:
    plays = (it for it in scripted.commands() if it[1]["action"] == "match.play")
    recordings = (function.record(*play) for play in plays)
    ordinary = (it for it in recordings if [call.operation for call in it.exchanges] == _CALLS)
    return list(islice(ordinary, count))


def figures() -> list[Figure]:
    # Several pairs of processes, since one can be a few percent slow for all its life.
    turns = [turn for _ in range(_PROCESSES) for turn in seconds_in_turns(_TURNS)]
    ours, released = zip(*turns, strict=True)
    share = median_ratio(ours, released)
    return [
        Figure(
            "Handler CPU for a play",
            f"{1000 * median(ours):.2f} ms, {1 - share:.0%} less",
            f"its three calls alone take {share_of_calls():.0%} of that",
            f"{1 - _MOST_OF_RELEASED:.0%} less than the release",
            share <= _MOST_OF_RELEASED,
            released=f"{1000 * median(released):.2f} ms",
        )
    ]


def seconds_in_turns(turns: int) -> list[tuple[float, float]]:
    """Of a play here and in the release."""
    with (
        _timer(Path(__file__).parents[2], "MemoryRoom", "ScriptedMatch") as ours,
        _timer(release.checkout() / "local", "CalmRoom", "Duel") as released,
    ):
        return [(ours(), released()) for _ in range(turns)]


@contextmanager
def _timer(packages: Path, *class_names: str) -> Iterator[Callable[[], float]]:
    with subprocess.Popen(
        [sys.executable, "-P", Path(__file__).with_name("play_timer.py"), *class_names],
        env=os.environ | {"PYTHONPATH": str(packages)},
        stdin=subprocess.PIPE,
        stdout=subprocess.PIPE,
        bufsize=0,
    ) as process:
        requests, answers = cast(tuple[IO[bytes], IO[bytes]], (process.stdin, process.stdout))

        def seconds() -> float:
            requests.write(b"\n")
            return float(answers.readline())

        seconds()  # so that the other isn't timed while this one starts
        yield seconds


def share_of_calls() -> float:
    """How much of a play's time a handler takes that only makes the same calls."""
    scripted = ScriptedMatch(memory := MemoryRoom(ROUTES), USUAL_PLAYERS, cube=False)
    with deployed(memory) as function:
        plays = recorded_plays(scripted, function, _PLAYS)
        bare_handler = _bare_handler()
        runs: list[Callable[[], object]] = []
        answers: list[bytes] = []
        for play in plays:
            answers += [exchange.answer for exchange in play.exchanges] * 2
            get, put, post = play.exchanges
            requests = (*map(_parameters, (get, put)), post.request)
            runs += [partial(match.handler, play.event, None), partial(bare_handler, *requests)]
        tape = cycle(answers)
        function.respond = lambda operation, request: next(tape)
        timings = [median(it) for it in cpu_seconds_in_turns(*runs, turns=_TURNS)]
    return sum(timings[1::2]) / sum(timings[0::2])


def _bare_handler() -> Callable[..., None]:
    dynamodb = aws_client("dynamodb")
    gateway = push_client(os.environ["WEBSOCKET_ENDPOINT"])

    def handler(get: Json, put: Json, frame: bytes) -> None:
        dynamodb.get_item(**get)
        dynamodb.put_item(**put)
        gateway.post_to_connection(ConnectionId=USUAL_PLAYERS[0], Data=frame)

    return handler


def _parameters(exchange: Exchange) -> Json:
    def decoded(fields: Json) -> Json:
        return {"B": base64.b64decode(fields["B"])} if "B" in fields else fields

    parameters: Json = json.loads(exchange.request, object_hook=decoded)
    return parameters

"""A process that serves the same plays for each line it reads, and prints the time that one took.

It is run by its path, on today's code or on the release's, so that both are timed by one program.
Its arguments are what that code calls its room in memory and its scripted match.
"""

import sys
import time
from itertools import cycle
from typing import Any

from gammonhall_functions import match
from gammonhall_local.bench import handler_cpu

_PLAYS = 30


def main(room_class: str, match_class: str) -> None:
    bench: Any = handler_cpu
    memory = getattr(bench, room_class)(bench.ROUTES)
    scripted = getattr(bench, match_class)(memory, bench.USUAL_PLAYERS, cube=False)
    with bench.deployed(memory) as function:
        plays = bench.recorded_plays(scripted, function, _PLAYS)
        answers = cycle([exchange.answer for play in plays for exchange in play.exchanges])
        function.respond = lambda operation, request: next(answers)
        for _ in sys.stdin:
            started = time.process_time()
            for play in plays:
                match.handler(play.event, None)
            sys.stdout.write(f"{(time.process_time() - started) / len(plays)}\n")
            sys.stdout.flush()


if __name__ == "__main__":
    main(*sys.argv[1:])

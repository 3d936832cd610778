"""`legal_plays` beside GNU Backgammon's move generator, which is written in C."""

import json
from pathlib import Path
from statistics import median

from gammonhall.rules import Position, legal_plays
from gammonhall_local.bench import release
from gammonhall_local.bench.figures import Figure, cpu_seconds_in_turns, median_ratio

_CASES = Path(__file__).parents[3] / "tests" / "data" / "legal-plays.jsonl"
_TURNS = 100
_LEAST = 0.45


def figures() -> list[Figure]:
    import gnubg_nn

    cases = [
        it for it in map(json.loads, _CASES.read_text().splitlines()) if it["tag"] == "selfplay"
    ]
    positions = [(Position(it["mover"], it["opponent"]), tuple(it["dice"])) for it in cases]
    boards = [([it["opponent"][1:], it["mover"][1:]], *it["dice"]) for it in cases]

    def ours() -> int:
        return sum(len([it.position for it in legal_plays(*case)]) for case in positions)

    def theirs() -> int:
        decode = gnubg_nn.board_from_position_key
        return sum(len([decode(key) for key in gnubg_nn.moves(*case)]) for case in boards)

    our_turns, their_turns = cpu_seconds_in_turns(ours, theirs, turns=_TURNS)
    seconds, their_seconds = median(our_turns), median(their_turns)
    speed = median_ratio(their_turns, our_turns)
    return [
        Figure(
            f"legal_plays on {len(cases)} self-play cases",
            f"{len(cases) / seconds:,.0f} a second, {speed:.2f}×",
            f"{len(cases) / their_seconds:,.0f} a second for gnubg-nn",
            f"at least {_LEAST}×",
            speed >= _LEAST,
            (f"plays found: {ours():,} and {theirs():,}",),
            released=release.figures("plays")[0],
        )
    ]

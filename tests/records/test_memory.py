"""`verify` and `replay` stay under 300 MB on the worst files that their limits let in."""

import json
import subprocess
import sys
from pathlib import Path

import pytest

from gammonhall.records.mat_reader import MAX_FILE_BYTES as MAT_BYTES
from gammonhall_cli.verify import MAX_FILE_BYTES as JSON_BYTES
from gammonhall_cli.verify import MAX_VALUES

pytestmark = [
    pytest.mark.slow,
    pytest.mark.timeout(900),
    pytest.mark.skipif(sys.platform != "linux", reason="the peak is read from /proc"),
]

MOST_BYTES = 300_000_000
DATA = Path(__file__).parents[1] / "data"
VECTORS = json.loads((DATA / "dice-vectors.json").read_text())
RECORD, WITNESS = VECTORS["record"], VECTORS["witness"]
VALUES = MAX_VALUES - 5000  # the rest are for the record itself
HEADING = "0 point match\nGame 1\n"

# getrusage would also count the memory of the process that started this one.
MEASURED = """
import pathlib, gammonhall_cli
try:
    gammonhall_cli.main()
finally:
    pathlib.Path("status").write_text(pathlib.Path("/proc/self/status").read_text())
"""


def measure(folder, *arguments):
    """The command's peak memory, and the end of what it printed."""
    with (folder / "output").open("wb") as output:
        command = [sys.executable, "-c", MEASURED, *arguments]
        subprocess.run(command, cwd=folder, stdout=output, stderr=output, check=False)
    peak = int((folder / "status").read_text().partition("VmHWM:")[2].split()[0]) * 1024
    printed = (folder / "output").read_bytes()[-2000:].decode(errors="replace")
    for file in folder.iterdir():
        file.unlink()
    print(f"peak: {peak // 10**6} MB")  # noqa: T201
    assert "Traceback" not in printed
    return peak, printed


def run(folder, *arguments):
    peak, printed = measure(folder, *arguments)
    assert peak < MOST_BYTES
    return printed


def compact(document):
    return json.dumps(document, separators=(",", ":"), ensure_ascii=False)


def padded(document):
    """To 20 MB, with strings that one emoji makes four bytes a character in memory."""
    room = JSON_BYTES - len(compact(document).encode()) - 5000
    return compact(document | {"padding": ["x" * 90_000 + "\n🎲"] * (room // 90_010)})


def with_event(**fields):
    return RECORD | {"events": [{"type": "play", "seat": 0} | fields]}


def nested(depth):
    return json.loads('{"a":' * depth + "0" + "}" * depth)


TOO_MANY = "over 750,000 keys and values"
RECORDS = {
    "1 MB of zeros": (lambda: compact({"schema": 1, "events": [0] * 500_000}), "match_id"),
    "20 MB of zeros": (lambda: '{"events":[' + "0," * 9_999_000 + "0]}", TOO_MANY),
    "20 MB of objects": (lambda: '{"events":[' + "{}," * 6_666_000 + "0]}", TOO_MANY),
    "20 MB of nesting": (lambda: "[" * JSON_BYTES, TOO_MANY),
    "nesting": (lambda: "[" * VALUES, "nested too deeply"),
    "newlines": (lambda: "\n" * (JSON_BYTES - 9000) + compact(RECORD), "Verified"),
    "zeros": (lambda: padded(RECORD | {"events": [0] * VALUES}), "events[0]: must be a JSON"),
    "objects": (lambda: padded(RECORD | {"events": [{}] * (VALUES // 2)}), "events[0].type"),
    "events": (
        lambda: padded(RECORD | {"events": [{"type": "take", "seat": 0}] * (VALUES // 5)}),
        "events[0] (game 1, take)",
    ),
    "steps": (lambda: padded(with_event(steps=[0] * VALUES)), "events[0].steps[0]"),
    "checkers": (lambda: padded(with_event(checkers=[[""] * VALUES, []])), "checkers[0][0]"),
    "dice": (lambda: padded(with_event(dice=[""] * VALUES)), "events[0].dice"),
    "conventions": (
        lambda: padded(RECORD | {"settings": RECORD["settings"] | {"conventions": [0] * VALUES}}),
        "over 100 conventions",
    ),
    "witnessed rolls": (
        lambda: padded(RECORD | {"witness": WITNESS | {"rolls": [0] * VALUES}}),
        "witness.rolls[0]",
    ),
    "unknown keys": (
        lambda: padded(RECORD | {f"🎲{n:x}": "🎲" for n in range(VALUES // 2)}),
        "Verified",
    ),
    "unknown objects": (lambda: padded(RECORD | {"x": [nested(50)] * (VALUES // 101)}), "Verified"),
    "unknown lists": (
        lambda: padded(RECORD | {"x": [json.loads("[" * 50 + "]" * 50)] * (VALUES // 51)}),
        "Verified",
    ),
    "a long type": (lambda: padded(with_event(type="x" * 99_000 + "🎲")), "events[0].type"),
    "a longer type": (lambda: compact(with_event(type="x" * 19_900_000 + "🎲")), "has a string of"),
    "escapes": (lambda: '"' + '\\"' * 9_999_000, "has a string of over 100,000 characters"),
}


@pytest.mark.parametrize("shape", RECORDS)
def test_verify(shape, tmp_path):
    make, expected = RECORDS[shape]
    (tmp_path / "record").write_text(make(), encoding="utf-8")
    assert expected in run(tmp_path, "verify", "record")


@pytest.mark.parametrize(
    ("make", "expected"),
    [
        (padded, "with the record, it is over 20 MB"),
        (compact, f"with the record, it has {TOO_MANY}"),
    ],
)
def test_a_witness_shares_the_records_limits(make, expected, tmp_path):
    for name, document in ("record", RECORD), ("witness", WITNESS):
        (tmp_path / name).write_text(make(document | {"x": [[]] * (VALUES // 2)}), encoding="utf-8")
    assert expected in run(tmp_path, "verify", "record", "--witness", "witness")


def filled(start, piece, size=MAT_BYTES):
    return (start + piece * ((size - len(start.encode())) // len(piece.encode()))).encode()


def real_games():
    text = (DATA / "gnubg-matches" / "31-money-auto.mat").read_text()
    return filled("0 point match\n", text[text.index(" Game 1") :])


LEGAL = "Every play and cube action is legal."
MATS = {
    "newlines": (lambda: filled("", "\n"), "it has no line such as"),
    "newlines in a game": (lambda: filled(HEADING, "\r"), LEGAL),
    "short lines": (lambda: filled("", "ab\n"), "it has no line such as"),
    "one long line": (lambda: filled(HEADING + "🎲", "x"), "over 1000 characters"),
    "an old encoding": (lambda: b"a match of Andr\xe9 and Ren\xe9e\n" * 178_000, "no line such as"),
    "every byte": (lambda: bytes(range(256)) * (MAT_BYTES // 256), "not a .mat file"),
    "tags": (
        lambda: ("".join(f';[{n:x}""]\n' for n in range(440_000)) + HEADING).encode(),
        LEGAL,
    ),
    "rolls": (lambda: filled(HEADING, "21:" * 300 + "\n"), "over 20,000 rolls and actions"),
}
# Each takes about half a minute at the full size.
SLOW_MATS = {
    "comments": (HEADING, ";a\n", LEGAL),
    "long games": ("0 point match\n", "Game 1\n" + "wins\n" * 20_000, "game 1"),
    "empty games": ("0 point match\n", "Game 1\n", LEGAL),
    "notes": ("1 point match\n", "Game 1\n:1:2\nGame 1\n:2:1\n", LEGAL),
}


@pytest.mark.parametrize("shape", MATS)
def test_replay(shape, tmp_path):
    make, expected = MATS[shape]
    (tmp_path / "match").write_bytes(make())
    assert expected in run(tmp_path, "replay", "match")


@pytest.mark.parametrize("shape", SLOW_MATS)
def test_replay_at_ten_times_what_a_tenth_of_the_file_adds(shape, tmp_path):
    start, piece, expected = SLOW_MATS[shape]
    (tmp_path / "match").write_text(HEADING)
    least, _ = measure(tmp_path, "replay", "match")
    (tmp_path / "match").write_bytes(filled(start, piece, MAT_BYTES // 10))
    peak, printed = measure(tmp_path, "replay", "match")
    assert expected in printed
    assert least + 10 * (peak - least) < MOST_BYTES


def test_replay_lists_every_position_in_5_mb_of_real_games(tmp_path):
    (tmp_path / "match").write_bytes(real_games())
    assert run(tmp_path, "replay", "match", "--json", "--positions").endswith('"]}\n')

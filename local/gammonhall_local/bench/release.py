"""The last release's own benchmarks, run from git history with today's libraries."""

import json
import shutil
import subprocess
import sys
from functools import cache
from io import BytesIO
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any
from zipfile import ZipFile

COMMIT = "9e9a25d"

_ROOT = Path(__file__).parents[3]
_PRINT_RESULT = """
import json, sys
from dataclasses import asdict
from importlib import import_module
module, function, arguments = json.load(sys.stdin)
result = getattr(import_module(f"gammonhall_local.bench.{module}"), function)(*arguments)
print(json.dumps(result, default=asdict))
"""


class ReleaseMissing(Exception):
    pass


def unpack(folder: Path) -> Path:
    command = ["git", "-C", str(_ROOT), "archive", "--format=zip", COMMIT]
    archived = subprocess.run(command, capture_output=True, check=False)
    if archived.returncode:
        raise ReleaseMissing(f"this needs a git clone whose history has {COMMIT}")
    with ZipFile(BytesIO(archived.stdout)) as archive:
        archive.extractall(folder)
    return folder


@cache
def checkout() -> Path:
    """Its packages are all moved into `local/`, so that a process started there imports them."""
    folder = _ROOT / "build" / f"release-{COMMIT}"
    if folder.exists():
        return folder
    folder.parent.mkdir(exist_ok=True)
    with TemporaryDirectory(dir=folder.parent) as scratch:
        tree = unpack(Path(scratch, "tree"))
        for package in ("shared/gammonhall", "functions/gammonhall_functions"):
            shutil.move(tree / package, tree / "local")
        tree.rename(folder)
    return folder


def call(module: str, function: str, *arguments: object) -> Any:
    """The result, as JSON, of a function in one of its benchmark modules."""
    finished = subprocess.run(
        [sys.executable, "-c", _PRINT_RESULT],
        input=json.dumps([module, function, arguments]),
        cwd=checkout() / "local",
        stdout=subprocess.PIPE,
        text=True,
        check=True,
    )
    return json.loads(finished.stdout.splitlines()[-1])


def figures(module: str) -> list[str]:
    return [figure["ours"] for figure in call(module, "figures")]

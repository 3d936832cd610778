"""What the rehearsal installs and builds. It is kept in .rehearsal/ for the next run."""

import hashlib
import os
import shutil
import subprocess
import sys
from collections.abc import Iterator
from pathlib import Path

from gammonhall.analysis import engine
from gammonhall_local.bench import release
from infra.bundles import PYTHON_VERSION, ROOT, find_interpreter
from rehearsal.report import Failure, require

RELEASE = release.COMMIT
FOLDER = ROOT / ".rehearsal"
EMULATOR_PYTHON = FOLDER / "emulator/bin/python"

_UV = ROOT / ".tools/bin/uv"
_HERE = Path(__file__).parent
_SOURCES = ("infra", "shared", "functions", "web/public", "uv.lock", "cdk.json")


def install_emulator() -> None:
    """On Lambda's Python, since the emulator runs the functions with its own."""
    if not EMULATOR_PYTHON.exists():
        python = find_interpreter() or PYTHON_VERSION  # which uv then downloads
        venv = ("venv", "--clear", "--no-project", "--python", python, FOLDER / "emulator")
        _run(_UV, *venv, UV_PYTHON_INSTALL_DIR=str(FOLDER / "python"))
    requirements = _HERE / "emulator/requirements.txt"
    _run(_UV, "pip", "sync", "--compile-bytecode", "--python", EMULATOR_PYTHON, requirements)


def release_checkout() -> Path:
    try:
        return release.unpack(FOLDER / RELEASE)
    except release.ReleaseMissing as missing:
        raise Failure(str(missing)) from None


def synthesized(checkout: Path, name: str) -> Path:
    """The cloud assembly of a checkout's `prod`, made again only if its sources have changed."""
    out, script = FOLDER / f"cdk.out-{name}", _HERE / "synthesize.py"
    sources = hashlib.sha256(script.read_bytes() + bytes([engine.installed()]))
    for file in sorted(it for source in _SOURCES for it in _files(checkout / source)):
        sources.update(bytes(file) + file.read_bytes())
    stamp = out / f"{sources.hexdigest()}.sources"
    if not stamp.exists():
        shutil.rmtree(out, ignore_errors=True)
        path = os.pathsep.join(str(checkout / it) for it in (".", "shared", "functions"))
        _run(sys.executable, "-P", script, EMULATOR_PYTHON, out, PYTHONPATH=path, UV=str(_UV))
        stamp.touch()
    return out


def _files(path: Path) -> Iterator[Path]:
    if path.is_file():
        yield path
    elif path.name not in ("__pycache__", "node_modules"):
        for child in path.iterdir():
            yield from _files(child)


def _run(*command: str | Path, **variables: str) -> None:
    try:
        done = subprocess.run(
            command, cwd=ROOT, env=os.environ | variables, capture_output=True, text=True
        )
    except FileNotFoundError:
        raise Failure(f"the rehearsal needs {command[0]}") from None
    require(done.returncode == 0, f"{' '.join(map(str, command))} failed:\n{done.stderr}")

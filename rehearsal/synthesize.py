"""`synthesize.py PYTHON OUT` writes the templates of `prod`, by whichever `infra` is on the path.

It is `python -m infra prod`, but with bundles for this machine, where the emulator runs them.
"""

import sys
from pathlib import Path
from tempfile import TemporaryDirectory

from gammonhall.analysis import engine
from infra.app import synthesize
from infra.bundles import Bundles, Runtime, build_bundle
from infra.stage import load_stage


def main(interpreter: Path, out: Path) -> None:
    stage = load_stage("prod")
    # Whatever its owner has filled in, it must be deployed to the emulator's account.
    has_review = stage.review and engine.installed()
    stage = stage.model_copy(update={"account": None, "review": has_review})
    here = Runtime(None, interpreter)
    with TemporaryDirectory(dir=out.parent) as scratch:
        room = build_bundle(Path(scratch, "room"), here)
        analysis = None
        if stage.review:
            analysis = build_bundle(Path(scratch, "analysis"), here, engine=True)
        synthesize(stage, Bundles(room, analysis), out)


if __name__ == "__main__":
    main(*map(Path, sys.argv[1:]))

"""Deploys `prod` to an emulator of AWS on loopback, and plays there. Exits 0 if all went well."""

import argparse
import asyncio
import sys
import textwrap

from gammonhall.analysis import engine
from gammonhall.client import ClientError
from gammonhall.client.errors import first_of
from infra.bundles import ROOT
from infra.stage import CognitoIdentity, StageError, load_stage
from rehearsal import checks, loopback, new_room, workspace
from rehearsal.account import empty_account
from rehearsal.report import Failure, passed, require, say
from rehearsal.upgrade import upgrade_under_a_match

_CHANGES = (
    "Changed: the bundles are built for this machine, and not for Lambda's.",
    "Changed: AWS's host names lead to the emulator, which has a certificate of its own.",
    "Left out: CloudFront's call for the keys of receipts, which are fetched from its origin.",
    "Left out: throttles, and the permissions by which AWS's services invoke the functions.",
    "Left out: signing up and the second factor. An administrator makes the users.",
    *(() if engine.installed() else ("Left out: review, whose engine isn't installed here.",)),
)


def rehearse(*, first: bool, upgrade: bool) -> list[str]:
    """Gives what the emulator had to change."""
    stage = load_stage("prod")
    require(
        isinstance(stage.identity, CognitoIdentity)
        and not stage.domain
        and not stage.restored_table,
        "prod.toml has a casino's issuer, a domain or a restored table, which aren't emulated",
    )
    say(f"Preparing {workspace.FOLDER}, which takes some minutes the first time.")
    workspace.install_emulator()
    present = workspace.synthesized(ROOT, "present")
    if upgrade:
        released = workspace.synthesized(workspace.release_checkout(), workspace.RELEASE)
    passed("the emulator is installed, and the bundles and templates are built")

    loopback.confine()
    if first:
        with empty_account(stage, "first") as account:
            new_room.deploy_at_the_third_try(account, present)
            asyncio.run(new_room.serve(account))
            checks.nothing_went_wrong(account)
    if upgrade:
        with empty_account(stage, "upgrade") as account:
            asyncio.run(upgrade_under_a_match(account, released, present))
            checks.nothing_went_wrong(account)
    return account.changes()


def main() -> None:
    parser = argparse.ArgumentParser(prog="make rehearse", description=__doc__)
    parser.add_argument("--only", choices=("first", "upgrade"), help="one of its two deployments")
    only = parser.parse_args().only
    try:
        changes = rehearse(first=only != "upgrade", upgrade=only != "first")
    except* (Failure, ClientError, StageError) as group:
        failure = first_of(group)
    else:
        say("\nAll went well, on an emulator and not on AWS. What differs from a deployment:")
        for change in sorted((*_CHANGES, *changes)):
            say(textwrap.fill(change, 100, initial_indent="- ", subsequent_indent="  "))
        return
    sys.exit(f"The rehearsal failed: {failure}\nIts logs are in {workspace.FOLDER}.")


if __name__ == "__main__":
    main()

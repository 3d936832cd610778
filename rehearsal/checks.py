"""What a deployed room must do, each through the door that its user would take."""

import json
import subprocess

from gammonhall.analysis import engine
from gammonhall.client import Client
from gammonhall.domain.review_progress import ReviewStatus
from gammonhall.protocol.operator import AuditResult, StatusResult
from gammonhall.protocol.receipt import KEYS_PATH
from gammonhall.protocol.review import ReviewPage
from gammonhall.records.verify import verify_record
from infra.bundles import ROOT
from rehearsal.account import Account, confined
from rehearsal.emulator.files import FUNCTIONS_LOG
from rehearsal.people import User, as_casino, fetch
from rehearsal.report import eventually, passed, require

_SMOKE_SECONDS = 700


def protection(account: Account) -> None:
    stage = account.stage
    for stack in (stage.data_stack, stage.prefix):
        require(account.stack(stack)["EnableTerminationProtection"], f"{stack} isn't protected")
    table = account.client("dynamodb").describe_table(TableName=stage.prefix)["Table"]
    require(table["DeletionProtectionEnabled"], "the table isn't protected")
    pool = account.client("cognito-idp").describe_user_pool(UserPoolId=account.output("UserPoolId"))
    require(pool["UserPool"]["DeletionProtection"] == "ACTIVE", "the user pool isn't protected")
    passed("the stacks, the table and the user pool are protected from deletion")


def iam_is_enforced(account: Account) -> None:
    """Or nothing that follows would say anything about the policies."""
    iam, function = account.client("iam"), f"{account.stage.prefix}-audit"
    role = account.client("lambda").get_function_configuration(FunctionName=function)["Role"]
    policy = {"RoleName": role.rpartition("/")[2], "PolicyName": "rehearsal"}
    denial = {"Effect": "Deny", "Action": "dynamodb:*", "Resource": "*"}
    earlier = account.take_faults()
    iam.put_role_policy(**policy, PolicyDocument=json.dumps({"Statement": [denial]}))
    account.client("lambda").invoke(FunctionName=function)
    iam.delete_role_policy(**policy)
    faults = account.take_faults()
    require(any("IAM denied dynamodb:" in it for it in faults), "a denied function got through")
    _require_none([*earlier, *(it for it in faults if function not in it)])
    passed("IAM is enforced: a function whose role is denied the table can't reach it")


def nothing_went_wrong(account: Account) -> None:
    _require_none(account.take_faults())
    passed("IAM denied nothing that was needed, and no function failed or logged an error")


def _require_none(faults: list[str]) -> None:
    require(not faults, "\n".join(["there were denials or errors:", *faults]))


def web_client(account: Account) -> None:
    url = account.output("WebUrl")
    for path, file in (("", "index.html"), ("js/main.js", "js/main.js")):
        response = fetch("GET", url + path)
        require(response.data == (ROOT / "web/public" / file).read_bytes(), f"{file} is another")
    policy = response.headers.get("Content-Security-Policy", "")
    socket_origin = account.output("WebSocketUrl").rpartition("/")[0]
    require(socket_origin in policy, f"the page may not open its WebSocket: {policy!r}")
    passed("CloudFront serves the present web client, with its headers")


async def sweep(account: Account) -> None:
    async def has_logged() -> bool:
        return '"swept"' in (account.folder / FUNCTIONS_LOG).read_text(encoding="utf-8")

    await eventually(has_logged, "the sweep hasn't run")
    passed("its schedule runs the sweep")


async def probe(staff: Client) -> None:
    async def gets_through() -> bool:
        status = await staff.call("operator.status", StatusResult)
        return bool(status.heartbeat_at) and all(it.ended_at for it in status.outages)

    await eventually(gets_through, "the probe doesn't get through")
    passed("its schedule runs the probe, which gets through")


def smoke(host: User, guest: User) -> None:
    tokens = ("--token", host.token, "--token", guest.token)
    command = [*confined("gammonhall_cli"), "smoke", host.url, *tokens]
    done = subprocess.run(command, capture_output=True, text=True, timeout=_SMOKE_SECONDS)
    require(done.returncode == 0, f"gammonhall smoke failed:\n{done.stdout}{done.stderr}")
    passed("`gammonhall smoke` plays a match, and finds its money and its dice right")


async def receipt(account: Account, player: Client, match_id: str) -> None:
    keys = fetch("GET", f"https://{_origin_of(account, KEYS_PATH)}{KEYS_PATH}").json()
    record = await player.record(match_id)
    require(record["receipt"], "the match has no receipt")
    report = verify_record(record, keys=keys)
    require(report.ok, f"the record doesn't verify: {report.problem}")
    passed(f"its {report.rolls} rolls verify, and its receipt by the deployed keys")


def _origin_of(account: Account, path: str) -> str:
    """The host that CloudFront would ask. ministack's won't call one with a name of AWS's."""
    cloudfront = account.client("cloudfront")
    [site] = cloudfront.list_distributions()["DistributionList"]["Items"]
    config = cloudfront.get_distribution_config(Id=site["Id"])["DistributionConfig"]
    origins = {it["PathPattern"]: it["TargetOriginId"] for it in config["CacheBehaviors"]["Items"]}
    hosts = {it["Id"]: it["DomainName"] for it in config["Origins"]["Items"]}
    return str(hosts[origins[path]])


async def review(account: Account, player: Client, match_id: str) -> None:
    async def finished() -> ReviewPage | None:
        page = await player.call("review.get", ReviewPage, match_id=match_id)
        return None if page.status is ReviewStatus.PENDING else page

    if account.stage.review and engine.installed():
        page = await eventually(finished, "the review is still pending")
        require(page.notes, f"the review is {page.status}")
        passed("the engine reviews the match")


def control_api(account: Account, player: User, match_id: str) -> None:
    def ask(operation: str, **fields: object) -> dict[str, object]:
        return dict(as_casino(account, "ControlUrl", operation, **fields))

    events, cursor, more = "", None, True
    while more:
        page = ask("events", cursor=cursor)
        events, cursor, more = (
            events + json.dumps(page["events"]),
            page["cursor"],
            bool(page["more"]),
        )
    require("match_ended" in events and match_id in events, "the feed lacks the match's end")
    require(ask("export", player_id=player.player_id)["records"], "the export is empty")
    restricted = ask("restrict", player_id=player.player_id, until=None, reason="Rehearsal")
    require(restricted["restricted_until"], "the player isn't restricted")
    ask("disconnect", player_id=player.player_id)
    passed("the control API gives the feed and an export, and restricts and disconnects a player")


async def audit(account: Account, staff: Client, *, deposited: int) -> None:
    async def nightly() -> AuditResult | None:
        return (await staff.call("operator.status", StatusResult)).last_audit

    account.client("lambda").invoke(FunctionName=f"{account.stage.prefix}-audit")
    last = await eventually(nightly, "the nightly audit hasn't finished")
    require(last.balanced, f"the nightly audit doesn't balance: {last.problems}")
    books = await staff.call("ledger.audit", AuditResult)
    require(books.balanced, f"the books don't balance: {books.problems}")
    require(books.deposited == deposited and books.house > 0, f"the books are wrong: {books}")
    passed("the nightly audit balances, and so does an operator's")

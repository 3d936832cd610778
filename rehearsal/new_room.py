"""A first deployment, which fails in each stack before it succeeds, and then serves players."""

from contextlib import AsyncExitStack
from pathlib import Path

from gammonhall.protocol.record import HistoryPage
from rehearsal import checks, tournaments
from rehearsal.account import Account
from rehearsal.people import DEPOSIT, funded_player, new_user
from rehearsal.report import passed, require


def deploy_at_the_third_try(account: Account, assembly: Path) -> None:
    stage = account.stage
    account.bootstrap(assembly)
    passed("an empty account is bootstrapped")
    failures = {
        stage.data_stack: "AWS::Cognito::UserPoolGroup",  # the last that ministack creates
        stage.prefix: "AWS::CloudFront::Distribution",  # as in an account that isn't verified
    }
    for stack, resource_type in failures.items():
        with account.refusing(resource_type):
            account.deploy(assembly)
        status = account.stack(stack)["StackStatus"]
        require(status == "ROLLBACK_COMPLETE", f"{stack} is left in {status}")
        passed(f"{stack} is made to fail at {resource_type}, and rolls back")
    account.deploy(assembly)
    passed("the same command then deploys both")


async def serve(account: Account) -> None:
    checks.protection(account)
    checks.web_client(account)
    checks.iam_is_enforced(account)
    operator = new_user(account, "operator", group="operators")
    users = [funded_player(account, name) for name in ("ana", "radu", "ilinca")]
    passed("four users sign in to Cognito with PKCE, and the casino funds three")
    checks.smoke(*users[:2])
    async with operator.connect() as staff, AsyncExitStack() as connections:
        players = [await connections.enter_async_context(it.connect()) for it in users]
        [match] = (await players[0].call("history.list", HistoryPage)).matches
        await checks.receipt(account, players[0], match.match_id)
        await checks.review(account, players[0], match.match_id)
        await checks.probe(staff)
        await checks.sweep(account)
        await tournaments.play_each_format(account, staff, players)
        checks.control_api(account, users[0], match.match_id)
        await checks.audit(account, staff, deposited=len(users) * DEPOSIT)

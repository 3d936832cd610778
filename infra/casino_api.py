"""The HTTP API that the casino calls: the control API and, in transfer mode, the wallet."""

from collections.abc import Iterable, Mapping

from aws_cdk import CfnResource
from aws_cdk import aws_apigatewayv2 as gateway
from aws_cdk import aws_apigatewayv2_integrations as integrations
from aws_cdk import aws_lambda as lambda_
from constructs import Construct

from gammonhall_functions import cashier, control
from infra.conventions import excuse, in_one_lane
from infra.http_stage import throttled_stage
from infra.stage import Stage


class CasinoApi(Construct):
    def __init__(
        self, scope: Construct, stage: Stage, functions: Mapping[str, lambda_.IFunction]
    ) -> None:
        super().__init__(scope, "Cashier")  # another id would give the casino another address
        api = gateway.HttpApi(
            self, "Api", api_name=f"{stage.prefix}-cashier", create_default_stage=False
        )
        to_control = integrations.HttpLambdaIntegration("Control", functions["control"])
        steps = _add_routes(api, "control", control.OPERATIONS, to_control)
        if "cashier" in functions:
            to_cashier = integrations.HttpLambdaIntegration("Integration", functions["cashier"])
            steps += _add_routes(api, "wallet", cashier.OPERATIONS, to_cashier)
        # Far below the players' limit: anybody can call it, and it shares Lambda with matches.
        rate = stage.capacity.casino_requests_per_second
        live = throttled_stage(self, stage, api, "cashier", rate)
        in_one_lane([*steps, [live]])
        self.url = api.api_endpoint


def _add_routes(
    api: gateway.HttpApi,
    path: str,
    operations: Iterable[str],
    integration: gateway.HttpRouteIntegration,
) -> list[list[CfnResource]]:
    """Gives each route's resources, of which the first route's begin with the integration."""
    steps: list[list[CfnResource]] = []
    for operation in operations:
        methods = [gateway.HttpMethod.POST]
        [route] = api.add_routes(
            path=f"/{path}/{operation}", methods=methods, integration=integration
        )
        excuse(route, "APIG4", "The signature covers the body, which no authorizer is shown.")
        kinds = (gateway.CfnIntegration, gateway.CfnRoute)
        steps.append([it for it in route.node.find_all() if isinstance(it, kinds)])
    return steps

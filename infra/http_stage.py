"""The stage on which an HTTP API is served."""

from aws_cdk import aws_apigatewayv2 as gateway
from constructs import Construct

from infra.gateway_logging import access_log
from infra.stage import Stage


def throttled_stage(
    scope: Construct, stage: Stage, api: gateway.HttpApi, name: str, requests_per_second: int
) -> gateway.CfnStage:
    return gateway.CfnStage(
        scope,
        "Stage",
        api_id=api.api_id,
        stage_name="$default",
        auto_deploy=True,
        access_log_settings=access_log(scope, stage, name),
        default_route_settings=gateway.CfnStage.RouteSettingsProperty(
            throttling_rate_limit=requests_per_second,
            throttling_burst_limit=2 * requests_per_second,
        ),
    )

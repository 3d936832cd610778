"""The secrets that receipts are signed with, and the address that publishes their keys."""

from aws_cdk import Aws, Stack
from aws_cdk import aws_apigatewayv2 as gateway
from aws_cdk import aws_apigatewayv2_integrations as integrations
from aws_cdk import aws_cloudfront as cloudfront
from aws_cdk import aws_cloudfront_origins as origins
from aws_cdk import aws_lambda as lambda_
from aws_cdk import aws_secretsmanager as secretsmanager
from constructs import Construct

from gammonhall.protocol.receipt import KEYS_PATH
from gammonhall_functions.settings import JwksSettings
from infra.conventions import excuse, in_one_lane, removal_policy, resource_of
from infra.function_specs import Target
from infra.functions import environment
from infra.http_stage import throttled_stage
from infra.stage import Stage

# CloudFront asks about once a minute from each of its caches, but anybody can call it directly.
_REQUESTS_PER_SECOND = 10


def add_receipt_secrets(scope: Construct, stage: Stage) -> None:
    for key in stage.receipt_keys:
        secret = secretsmanager.Secret(
            scope,
            f"ReceiptKey{key}",
            secret_name=_secret_name(stage, key),
            description="Gives a key that signs Gammonhall's receipts. Never change its value",
            generate_secret_string=secretsmanager.SecretStringGenerator(password_length=64),
            removal_policy=removal_policy(stage),
        )
        excuse(secret, "SMG4", "Old receipts need the old key, so a rotation adds a secret.")


def signing_secret_name(stage: Stage) -> str:
    return _secret_name(stage, stage.receipt_keys[-1])


def jwks_variables(stage: Stage) -> dict[str, str]:
    names = " ".join(_secret_name(stage, key) for key in stage.receipt_keys)
    return environment(JwksSettings, receipt_secret_ids=names)


def receipt_secret_arns(stack: Stack, stage: Stage) -> dict[Target, str]:
    """By name, not by export: an export in use can't be removed, and a key can be withdrawn."""

    def arn(name: str) -> str:
        return stack.format_arn(service="secretsmanager", resource=f"secret:{name}")

    return {
        # Secrets Manager ends each ARN with six characters of its own.
        Target.SIGNING_RECEIPT_SECRET: arn(f"{signing_secret_name(stage)}-??????"),
        Target.RECEIPT_SECRETS: arn(_secret_name(stage, "*")),
    }


def _secret_name(stage: Stage, key: int | str) -> str:
    return f"{stage.prefix}-receipt-key-{key}"


class JwksApi(Construct):
    """A function, as the public keys aren't known until CloudFormation has made the secrets."""

    def __init__(
        self,
        scope: Construct,
        stage: Stage,
        function: lambda_.IFunction,
        website: cloudfront.Distribution,
    ) -> None:
        super().__init__(scope, "Jwks")
        api = gateway.HttpApi(
            self, "Api", api_name=f"{stage.prefix}-jwks", create_default_stage=False
        )
        [route] = api.add_routes(
            path=KEYS_PATH,
            methods=[gateway.HttpMethod.GET],
            integration=integrations.HttpLambdaIntegration("Integration", function),
        )
        excuse(route, "APIG4", "It gives only public keys, which are for anybody to read.")
        live = throttled_stage(self, stage, api, "jwks", _REQUESTS_PER_SECOND)
        in_one_lane([[resource_of(route)], [live]])
        website.add_behavior(
            KEYS_PATH,
            origins.HttpOrigin(f"{api.api_id}.execute-api.{stage.region}.{Aws.URL_SUFFIX}"),
            viewer_protocol_policy=cloudfront.ViewerProtocolPolicy.HTTPS_ONLY,
        )

import os
import secrets
from contextlib import ExitStack
from dataclasses import replace
from datetime import UTC, datetime

import pytest
import time_machine
from hypothesis import settings

from gammonhall.domain.settings import HouseRules
from tests.support.server import Server

pytest_plugins = ["tests.infra.aws_calls"]

os.environ.update(
    AWS_ACCESS_KEY_ID="testing", AWS_SECRET_ACCESS_KEY="testing", AWS_EC2_METADATA_DISABLED="true"
)
os.environ.setdefault("POWERTOOLS_LOG_LEVEL", "WARNING")
os.environ.pop("AWS_ENDPOINT_URL_DYNAMODB", None)

settings.register_profile("seeded", derandomize=True, deadline=None, database=None)
settings.load_profile("seeded")

START = datetime(2027, 3, 10, 10, tzinfo=UTC)  # a Wednesday

_SLOW_FIXTURES = {"server", "site", "casino", "gateway", "chromium", "synthesize", "deployment"}


@pytest.hookimpl(tryfirst=True)
def pytest_collection_modifyitems(items):
    for item in items:
        if _SLOW_FIXTURES & set(item.fixturenames):
            item.add_marker(pytest.mark.slow)


@pytest.fixture
def open_room(request):
    """Opens a `TestRoom` with any of `LocalCloud`'s options: in memory, unless marked `moto`."""
    from gammonhall_local.runtime.cloud import LocalCloud
    from tests.support.memory_cloud import MemoryCloud
    from tests.support.room import TestRoom

    cloud = LocalCloud if request.node.get_closest_marker("moto") else MemoryCloud
    with ExitStack() as stack:

        def open_room(start=START, *, rules=None, rate_limited=False, **options):
            # Tests send hundreds of commands while their clock stands still.
            rules = rules or HouseRules()
            options["rules"] = rules if rate_limited else replace(rules, command_burst=10**9)
            traveller = stack.enter_context(time_machine.travel(start, tick=False))
            return TestRoom(stack.enter_context(cloud(**options)), traveller)

        yield open_room


@pytest.fixture
def room(open_room):
    return open_room()


@pytest.fixture
def nothing_logged(caplog):
    """The room logs and retries a failed follow-up, so a test would not otherwise notice one."""
    yield
    # Not moto's: an execution that an earlier test stopped may still be winding down.
    logged = [it for it in caplog.get_records("call") if not it.name.startswith("moto.")]
    assert [record.exc_text or record.message for record in logged] == []


@pytest.fixture(scope="session")
def server():
    """Shared by many tests, so each uses names of its own."""
    with Server("--bots", 0, "--short-clocks", "--no-review") as running:
        yield running


@pytest.fixture
def live(server):
    """The shared server, with players whose names no other test has."""
    from tests.support.wire import WireRoom

    with WireRoom(server, suffix=f"-{secrets.token_hex(4)}") as wired:
        yield wired

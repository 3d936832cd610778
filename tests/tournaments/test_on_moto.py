"""The adapters, the state machine on moto's interpreter, and the patches that it needs."""

import threading
import time
from concurrent.futures import ThreadPoolExecutor, wait
from datetime import datetime
from queue import Queue
from unittest.mock import patch

import pytest
from moto import mock_aws
from moto.stepfunctions.parser.asl.parse.asl_parser import AmazonStateLanguageParser
from moto.stepfunctions.parser.backend.execution import Execution as MotoExecution
from moto.stepfunctions.parser.backend.execution_worker import ExecutionWorker

from gammonhall.adapters.clients import aws_client
from gammonhall.adapters.schedules import SchedulerSchedules
from gammonhall.adapters.workflows import StepFunctionsWorkflows
from gammonhall.domain.tournaments.series import Recurrence
from gammonhall.service.core.ports import Execution
from gammonhall_local.bench import tournament as benchmark
from gammonhall_local.runtime import schedules, workflows
from gammonhall_local.runtime.moto_patches import atomic_calls

PATIENCE_SECONDS = 60


@pytest.fixture
def aws(monkeypatch):
    monkeypatch.setenv("AWS_DEFAULT_REGION", "eu-central-1")
    monkeypatch.setenv("AWS_EC2_METADATA_DISABLED", "true")
    with mock_aws(config=workflows.MOTO_CONFIG):
        yield
        workflows.stop_all()


class Machine(StepFunctionsWorkflows):
    """Its steps give the answers that a test lines up for them, and otherwise ask to wait."""

    def __init__(self):
        self.calls, self.answers = Queue(), []
        arn = workflows.install(self.step)["TOURNAMENT_MACHINE_ARN"]
        super().__init__(aws_client("stepfunctions"), arn)

    def step(self, event, context):
        self.calls.put(event)
        if event["step"] == "wait" or "lane" in event:
            return {}
        answer = self.answers.pop(0) if self.answers else {}
        if isinstance(answer, Exception):
            raise answer
        plain = {"next": "wait", "lanes": [0, 1], "wait_seconds": 3600}
        return {"tournament_id": event["tournament_id"], **plain, **answer}

    def next_calls(self, count):
        return [self.calls.get(timeout=PATIENCE_SECONDS) for _ in range(count)]

    def await_end(self, name):
        give_up_at = time.monotonic() + PATIENCE_SECONDS
        while self.state(name) is not Execution.ENDED:
            assert time.monotonic() < give_up_at
            time.sleep(0.02)


@pytest.fixture
def machine(aws):
    return Machine()


def test_a_token_ends_the_wait_and_a_name_starts_one_execution(machine):
    assert machine.state("cup-1") is Execution.ABSENT
    machine.start("cup-1", "cup")
    machine.start("cup-1", "cup")
    _, waiting = machine.next_calls(2)
    assert machine.state("cup-1") is Execution.RUNNING
    machine.answers = [{"next": "tell"}]
    machine.resume("no such token")
    machine.resume(waiting["token"])
    calls = sorted((it["step"], it.get("lane")) for it in machine.next_calls(3))
    assert calls == [("inspect", None), ("tell", 0), ("tell", 1)]
    machine.await_end("cup-1")
    machine.resume(waiting["token"])
    machine.start("cup-1", "cup")
    assert (machine.state("cup-1"), machine.calls.empty()) == (Execution.ENDED, True)


def test_a_wait_ends_by_itself_and_a_failed_step_is_retried(machine):
    machine.answers = [{"wait_seconds": 1}, ConnectionError(), {"next": "close"}]
    machine.start("cup-1", "cup")
    steps = [call["step"] for call in machine.next_calls(6)]
    assert steps == ["inspect", "wait", "inspect", "inspect", "close", "wait"]


def test_a_stopped_execution_ends_though_it_was_waiting(machine):
    machine.start("cup-1", "cup")
    machine.next_calls(2)
    workflows.stop_all()
    machine.await_end("cup-1")
    assert machine.calls.empty()


def test_a_token_works_while_another_execution_is_still_starting(machine):
    with patch.object(ExecutionWorker, "start", autospec=True) as held_back:
        machine.start("slow-1", "slow")
    machine.start("cup-1", "cup")
    try:
        machine.resume(machine.next_calls(2)[1]["token"])
        assert machine.next_calls(1) == [{"step": "inspect", "tournament_id": "cup"}]
    finally:
        ExecutionWorker.start(*held_back.call_args.args)


def test_two_starts_under_one_name_take_turns(machine):
    """A timer and the sweep can both find that a tournament has no execution."""
    begin, seen = MotoExecution.start, []

    def begin_late(execution):
        seen.append(threads.submit(machine.start, "cup-1", "cup"))
        wait(seen, timeout=0.3)  # time enough for the second start, were it let in
        begin(execution)

    with (
        atomic_calls.patched(),
        ThreadPoolExecutor() as threads,
        patch.object(MotoExecution, "start", begin_late),
    ):
        machine.start("cup-1", "cup")
    assert [second.exception() for second in seen] == [None]


def test_stopping_waits_for_a_step_that_is_running(aws):
    entered, left = threading.Event(), threading.Event()

    def slow_step(event, context):
        entered.set()
        time.sleep(0.5)
        left.set()

    arn = workflows.install(slow_step)["TOURNAMENT_MACHINE_ARN"]
    StepFunctionsWorkflows(aws_client("stepfunctions"), arn).start("cup-1", "cup")
    assert entered.wait(PATIENCE_SECONDS)
    workflows.stop_all()
    assert left.is_set()


def test_the_definition_is_parsed_once(machine):
    definition = workflows.DEFINITION_FILE.read_text()
    assert AmazonStateLanguageParser.parse(definition) is AmazonStateLanguageParser.parse(
        definition
    )


@pytest.mark.parametrize("lives", [None, 2])
@pytest.mark.slow
def test_the_benchmark_stays_within_every_limit(lives):
    largest = benchmark.measure(64, lives)
    assert all(0 < largest[name] <= limit for name, limit in benchmark.LIMITS.items())


@pytest.mark.parametrize(
    ("recurrence", "cron", "hours_fired"),
    [
        (Recurrence("Europe/Bucharest", 20, 5, 6), "cron(5 20 ? * SUN *)", [42]),
        (Recurrence("Europe/Bucharest", 3, 30, None), "cron(30 3 ? * * *)", [0, 24, 49]),
    ],
)
def test_a_schedule_fires_by_its_zones_clocks_as_they_go_back(aws, recurrence, cron, hours_fired):
    environment, client = schedules.install(), aws_client("scheduler")
    group, role = environment["SCHEDULE_GROUP"], environment["SCHEDULER_ROLE_ARN"]
    adapter = SchedulerSchedules(client, group, workflows.STEP_FUNCTION_ARN, role)
    adapter.ensure("series", recurrence)
    adapter.ensure("series", recurrence)
    assert client.get_schedule(GroupName=group, Name="series")["ScheduleExpression"] == cron

    saturday = int(datetime.fromisoformat("2027-10-30T00:00Z").timestamp()) * 1000
    ticker, fired = schedules.Ticker(saturday), []
    with patch.object(schedules, "invoke") as invoke:
        invoke.side_effect = lambda function, event: fired.append((hour, event))
        for hour in range(50):
            ticker.fire_due(saturday + (hour + 1) * 3_600_000)
    assert fired == [(hour, {"series_id": "series"}) for hour in hours_fired]

    adapter.remove("series")
    adapter.remove("series")
    assert client.list_schedules(GroupName=group)["Schedules"] == []

"""The real push client, against a gateway on loopback that throttles or hangs."""

import threading
from collections import Counter
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from types import SimpleNamespace

import pytest

from gammonhall.adapters import dynamodb
from gammonhall.adapters.clients import push_client
from gammonhall.adapters.gateway import GatewaySockets
from gammonhall.service.core.ports import Delivery, Post
from gammonhall.service.core.store import Key
from gammonhall_functions import wiring


@pytest.fixture
def gateway(monkeypatch):
    tries, test_is_over = Counter(), threading.Event()

    class Handler(BaseHTTPRequestHandler):
        def do_POST(self):
            name = self.path.rpartition("/")[2]
            tries[name] += 1
            self.rfile.read(int(self.headers["content-length"]))
            if name.startswith("hung"):
                test_is_over.wait()
                return
            status, error = {
                "throttled": (429, "LimitExceededException"),
                "gone": (410, "GoneException"),
            }.get(name, (200, ""))
            self.send_response(status)
            self.send_header("x-amzn-errortype", error)
            self.send_header("content-length", "0")
            self.end_headers()

        def log_message(self, *_):
            pass

    monkeypatch.setenv("AWS_DEFAULT_REGION", "eu-central-1")
    with ThreadingHTTPServer(("127.0.0.1", 0), Handler) as server:
        threading.Thread(target=server.serve_forever, daemon=True).start()
        yield GatewaySockets(push_client(f"http://127.0.0.1:{server.server_port}")), tries
        test_is_over.set()
        server.shutdown()


def test_each_post_is_tried_once_and_none_waits_for_another(gateway, monkeypatch):
    sockets, tries = gateway
    monkeypatch.setattr("gammonhall.adapters.gateway.PUSH_SECONDS", 30)  # for a busy machine
    names = ["hung1", "hung2", "throttled", "gone", "fine"]
    deliveries = sockets.post_all([Post(name, "{}") for name in names])
    assert deliveries == [Delivery.FAILED] * 3 + [Delivery.GONE, Delivery.SENT]
    assert tries == Counter(names)


@pytest.mark.parametrize(
    ("name", "delivery"),
    [("hung", Delivery.FAILED), ("gone", Delivery.GONE), ("fine", Delivery.SENT)],
)
def test_a_lone_post_is_tried_once_and_given_up_on_if_it_hangs(gateway, name, delivery):
    sockets, tries = gateway
    assert sockets.post_all([Post(name, "{}")]) == [delivery]
    assert tries == {name: 1}


def test_a_hung_connection_gets_no_more_posts_once_the_time_is_up(gateway):
    sockets, tries = gateway
    assert sockets.post_all([Post("hung", "{}")] * 6) == [Delivery.FAILED] * 6
    assert tries["hung"] <= 1


def test_a_push_that_failed_is_tried_again_off_the_request(room, monkeypatch):
    game = room.start()
    view, waiter = game.view(), game.waiter
    with monkeypatch.context() as patch:
        patch.setattr(wiring.room().sockets, "post_all", lambda it: [Delivery.FAILED] * len(it))
        version = game.step(view)["version"]
    assert waiter.latest("match")["version"] < version
    room.pump()
    assert waiter.latest("match")["version"] == version


def test_unprocessed_keys_are_asked_for_again_after_growing_pauses(monkeypatch):
    pauses = []
    monkeypatch.setattr(dynamodb.time, "sleep", pauses.append)

    def batch_get_item(**request):
        return {
            "Responses": {},
            "UnprocessedKeys": request["RequestItems"] if len(pauses) < 3 else {},
        }

    store = dynamodb.DynamoStore(SimpleNamespace(batch_get_item=batch_get_item), "table")
    assert store.get_many([Key("a", "b")]) == {}
    assert 0.025 <= pauses[0] <= pauses[1] <= pauses[2]

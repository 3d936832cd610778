"""The two kinds of people in a browser test: one in a browser, and one on a bare socket."""

import json
import os
import time
import urllib.request
import uuid
from pathlib import Path

import pytest
from playwright.sync_api import expect
from websockets.sync.client import connect

from gammonhall.rules import BAR, Position, legal_plays

AXE = Path(__file__).parents[2] / "web/node_modules/axe-core/axe.min.js"
PATIENCE_S = 40
DESKTOP = {"width": 1280, "height": 720}
PHONE = {"width": 390, "height": 844}
SMALL_PHONE = {"width": 360, "height": 740}
PHONE_ON_ITS_SIDE = {"width": 844, "height": 390}

# Lets a test lose frames in either direction, and keeps every play sent, across reloads.
FAULTY_LINE = """
window.WebSocket = class extends WebSocket {
  constructor(url) {
    super(url);
    window.line = this;
    this.addEventListener("message", (event) => {
      if (this.losing !== "replies") return;
      event.stopImmediatePropagation();
      this.lost = `${this.lost}${event.data}`;
    });
  }
  send(frame) {
    if (frame.includes("match.play")) sessionStorage.plays += `${frame}\\n`;
    if (this.losing === "reveals") frame = frame.replace(/,"reveal":"[0-9a-f]+"/, "");
    if (this.losing !== "commands") super.send(frame);
  }
};
"""


def lacking(reason):
    (pytest.fail if os.environ.get("CI") == "true" else pytest.skip)(reason)


def settings(length=1, conventions=("rated",)):
    """Clocks so long that a slow machine never loses on time."""
    return {"length": length, "game_seconds": 7200, "move_seconds": 120, "conventions": conventions}


def plays_in(match):
    checkers, seat = match["checkers"], match["to_act"]
    return list(legal_plays(Position(checkers[seat], checkers[1 - seat]), tuple(match["dice"])))


def centre(locator):
    box = locator.bounding_box()
    return box["x"] + box["width"] / 2, box["y"] + box["height"] / 2


def begin(host, guest, **terms):
    """Start a match between two remotes."""
    guest.send("table.join", table_id=host.host(**terms))
    match_id = host.accept()
    guest.send("match.ready", match_id=match_id)
    return match_id


def my_move(visitor, opponent, match_id):
    """Play on until the visitor, in seat 1, has dice to play."""
    match = opponent.take_turn(match_id)
    while (match["phase"], match["to_act"]) != ("move", 1):
        if match["to_act"] == 1:
            visitor.roll_if_needed(match)
        match = opponent.take_turn(match_id)
    visitor.shows(match)
    visitor.can_move_or_has_passed(match_id)
    return match


class Remote:
    """Somebody who speaks the protocol directly, to set the scene for a browser."""

    def __init__(self, url, name, role=None):
        body = json.dumps({"name": name} | ({"role": role} if role else {})).encode()
        headers = {"content-type": "application/json"}
        with urllib.request.urlopen(urllib.request.Request(f"{url}/dev/login", body, headers)) as r:
            login = json.load(r)
        self.name, self.token, self.player_id = name, login["token"], login["player_id"]
        self.socket = connect(f"{login['ws_url']}?token={self.token}", max_queue=None, proxy=None)
        self._newest = {}

    def send(self, action, **fields):
        command_id = uuid.uuid4().hex
        self.socket.send(json.dumps({"action": action, "id": command_id, **fields}))
        reply = self.receive(lambda message: message.get("id") == command_id)
        assert reply["ok"], reply
        return reply["result"]

    def receive(self, wanted):
        while True:
            message = json.loads(self.socket.recv(PATIENCE_S))
            # A push can overtake a reply that carries an older view.
            view = message.get("match") or (message.get("result") or {}).get("match")
            if view and view["version"] >= self._newest.get(view["id"], view)["version"]:
                self._newest[view["id"]] = view
            if wanted(message):
                return message

    def host(self, stake=1000, **terms):
        return self.send("table.create", stake=stake, settings=settings(**terms))["table"]["id"]

    def schedule_duel(self, name, **changes):
        """As an operator, a tournament that starts once two have entered."""
        terms = {
            "name": name,
            "starts_at": int(time.time() + 3600) * 1000,
            "sit_and_go": True,
            "settings": settings(),
            "buy_in": 2000,
            "min_players": 2,
            "max_players": 2,
            "payouts": [100],
        }
        return self.send("tournament.create", **terms | changes)["tournament"]["id"]

    def accept(self, **ready):
        """Wait for a request, accept it and say ready."""
        asked = self.receive(lambda message: message["type"] == "join_request")
        request = {key: asked[key] for key in ("table_id", "request_id")}
        match_id = self.send("table.accept", **request)["match"]["id"]
        self.send("match.ready", match_id=match_id, **ready)
        return match_id

    def match(self, match_id, until=lambda match: True):
        self.send("match.watch", match_id=match_id)
        while not until(self._newest[match_id]):
            self.receive(lambda message: message["type"] == "match")
        return self._newest[match_id]

    def take_turn(self, match_id):
        """Roll and play, if it is our turn. Returns the match afterwards."""
        match = self.match(match_id, lambda match: match["phase"] != "ready")
        if "roll" in match["actions"]:
            match = self.send("match.roll", match_id=match_id, version=match["version"])["match"]
        if "play" in match["actions"]:
            # Hits make a match longer, and can cost the visitor a turn that a test counts on.
            steps = min(plays_in(match), key=lambda play: play.position.opponent[BAR]).steps
            played = self.send(
                "match.play", match_id=match_id, version=match["version"], steps=steps
            )
            match = played["match"]
        return match


class Visitor:
    """Somebody in a browser, whose console is watched."""

    def __init__(self, context, url):
        self.url = url
        self.page = context.new_page()
        self.errors = []
        self.expected_errors = []
        """Texts of the console errors that the test causes on purpose."""
        self.page.on("pageerror", lambda error: self.errors.append(str(error)))
        self.page.on("console", self._heard)

    def _heard(self, message):
        if message.type == "error" and not any(it in message.text for it in self.expected_errors):
            self.errors.append(message.text)

    def sign_in(self, name):
        self.name = name
        self.page.goto(self.url)
        self.page.locator("input[name=name]").fill(name)
        self.page.keyboard.press("Enter")
        expect(self.page.locator(".hero")).to_be_visible()
        return self

    def open(self, route):
        self.page.goto(f"{self.url}/#/{route}")
        expect(
            self.page.locator(f"main[data-page={route.split('/')[0] or 'lobby'}]")
        ).to_be_visible()

    def go_offline(self):
        self.expected_errors.append("ERR_INTERNET_DISCONNECTED")
        self.page.context.set_offline(True)

    def go_online(self):
        self.page.context.set_offline(False)

    def button(self, name):
        return self.page.get_by_role("button", name=name, exact=True)

    def row(self, text):
        return self.page.get_by_role("listitem").filter(has_text=text)

    def sees(self, text):
        expect(self.page.get_by_text(text).first).to_be_visible()

    @property
    def balance(self):
        return self.page.locator(".balance b")

    def pay(self):
        self.page.locator("dialog .submit button").last.click()

    def is_refused_a_table(self, why):
        self.open("")
        self.button("New game").click()
        self.button("Open the table").click()
        expect(self.page.get_by_role("alert")).to_contain_text(why)
        self.button("Close").click()
        expect(self.balance).to_have_text("RON 1,000.00")

    def ask_to_join(self, text):
        offer = self.page.locator(".terms:not(.seats *)").filter(has_text=text)
        offer.get_by_role("button").click()
        self.pay()

    def join(self, host, **terms):
        """Sit down at a new table of the remote `host`'s, and wait for the first roll."""
        host.host(**terms)
        self.ask_to_join(host.name)
        match_id = host.accept()
        host.match(match_id, lambda match: match["phase"] != "ready")
        return match_id

    def table(self, match_id):
        return self.page.locator(f'.table[data-match="{match_id}"]')

    def shows(self, match):
        """Wait until the board has caught up with this view of the match."""
        self._wait_for(f'[data-match="{match["id"]}"][data-version="{match["version"]}"]')

    def can_move_or_has_passed(self, match_id):
        """A roll's push can overtake its reply, and the board waits for both."""
        self._wait_for(f'[data-match="{match_id}"]:is(:has(.source), :not(.my-turn))')

    def _wait_past(self, match_id, version):
        self._wait_for(f'[data-match="{match_id}"]:not([data-version="{version}"])')

    def _wait_for(self, selector):
        # Checked on every frame: `expect` backs off, which adds up over a whole match.
        self.page.wait_for_function("(it) => !!document.querySelector(it)", arg=selector)

    def roll_if_needed(self, match):
        self.shows(match)
        if match["phase"] == "roll":
            self._press(match["id"], ".actions .primary:enabled")
            self._wait_past(match["id"], match["version"])

    def tap_checker(self, match_id):
        """Tap the rearmost checker that can move, if there is one."""
        spot = self._centre(match_id, ".source")
        if spot:
            self.page.mouse.click(*spot)
        return bool(spot)

    def drag_checker(self, match_id):
        spot = self._centre(match_id, ".source")
        if spot:
            self.page.mouse.move(*spot)
            self.page.mouse.down()
            self.page.mouse.move(*self._centre(match_id, ".target"), steps=2)
            self.page.mouse.up()
        return bool(spot)

    def slide(self, start, find_end):
        """Slide a finger. `find_end` is asked once it is down, as only then are the points lit."""
        screen = self.page.context.new_cdp_session(self.page)

        def touch(kind, *spots):
            points = [{"x": x, "y": y} for x, y in spots]
            screen.send("Input.dispatchTouchEvent", {"type": kind, "touchPoints": points})

        touch("touchStart", start)
        end = find_end()
        for part in (0.25, 0.5, 0.75, 1):
            touch("touchMove", [a + (b - a) * part for a, b in zip(start, end, strict=True)])
        touch("touchEnd")
        return end

    def _press(self, match_id, selector):
        self._wait_for(f'[data-match="{match_id}"] {selector}:not([data-busy])')
        self.page.mouse.click(*self._centre(match_id, selector))

    def _centre(self, match_id, selector):
        script = """(selector) => {
            const box = document.querySelector(selector)?.getBoundingClientRect();
            return box && [box.x + box.width / 2, box.y + box.height / 2];
        }"""
        return self.page.evaluate(script, f'[data-match="{match_id}"] {selector}')

    def take_turn(self, match, move=tap_checker):
        """Roll, move and confirm by pointer, and wait for the server's answer."""
        table = self.table(match["id"])
        self.roll_if_needed(match)
        self.can_move_or_has_passed(match["id"])
        rolled = table.get_attribute("data-version")
        moved = False
        while move(self, match["id"]):
            moved = True
        if moved:
            self._press(match["id"], ".actions .primary:enabled")
            self._wait_past(match["id"], rolled)

    def act_by_keys(self, match):
        """Roll, or move and confirm, with nothing but Enter."""
        self.shows(match)
        self._wait_for(".source, .actions .primary:enabled")
        while self.page.locator(".source").count():
            self.page.keyboard.press("Enter")
        self.page.keyboard.press("Enter")
        self._wait_past(match["id"], match["version"])

    def press_by_keys(self, control):
        """Tab to a button or link, and press it."""
        expect(control).to_be_visible()
        for _ in range(self.page.locator("a, button, input, select, [tabindex]").count()):
            self.page.keyboard.press("Tab")
            if control.evaluate("(element) => element === document.activeElement"):
                self.page.keyboard.press("Enter")
                return
        pytest.fail(f"Tab never reaches {control}")

    def check_accessibility(self):
        if not self.page.evaluate("'axe' in window"):
            self.page.evaluate(AXE.read_text())
        found = self.page.evaluate("axe.run({resultTypes: ['violations']})")["violations"]
        serious = [
            f"{violation['id']} at {node['target']}: {node['html']}\n{node['failureSummary']}"
            for violation in found
            if violation["impact"] in ("serious", "critical")
            for node in violation["nodes"]
        ]
        # Not an assertion, which pytest would cut short.
        if serious:
            pytest.fail("\n".join([f"axe-core, on {self.page.url}:", *serious]))

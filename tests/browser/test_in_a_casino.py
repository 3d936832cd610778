"""The room inside a casino that knows it only from the docs."""

import re
import subprocess
import uuid
from contextlib import ExitStack, contextmanager

import pytest
from playwright.sync_api import expect

from tests.browser.casino_people import Customer, Framed
from tests.browser.outside_casino import CURRENCY, ISSUER, OPENING_BALANCE, Casino
from tests.browser.people import DESKTOP, PATIENCE_S, my_move
from tests.support.server import GAMMONHALL, Server, eventually

SITE = "https://casino.invalid"
BRAND = f"""[brand]
name = "Table Royale"
logo_url = "{SITE}/logo.svg"
accent_colour = "#ffd400"
header_colour = "#c2185b"
licence_url = "{SITE}/licence"
terms_url = "{SITE}/terms"
helpline_url = "{SITE}/help"
"""
LOGO = '<svg xmlns="http://www.w3.org/2000/svg" viewBox="-1 -1 2 2"><circle r="1"/></svg>'
CHECKED_PLAYER = "checked"


@pytest.fixture(scope="module")
def casino(tmp_path_factory):
    brand = tmp_path_factory.mktemp("casino") / "brand.toml"
    brand.write_text(BRAND)
    with Casino() as casino:
        flags = ["--wallet-url", f"{casino.url}/wallet", "--wallet-version", 2, "--no-review"]
        flags += ["--jwks-url", f"{casino.url}/jwks.json", "--issuer", ISSUER]
        flags += ["--frame-ancestor", casino.origin, "--currency", CURRENCY, "--brand", brand]
        with Server(*flags) as room:
            casino.room = room.url
            yield casino


@contextmanager
def in_a_browser(chromium, casino, life=30):
    """A new player, not yet launched, whose tokens last `life` seconds."""
    with chromium.new_context(viewport=DESKTOP, locale="en-GB", reduced_motion="reduce") as context:
        context.set_default_timeout(PATIENCE_S * 1000)
        context.route(f"{SITE}/**", lambda it: it.fulfill(content_type="image/svg+xml", body=LOGO))
        player = Framed(context, casino, unique("ana"))
        casino.issuer.lives[player.name] = life
        yield player
    assert player.errors == []


def unique(name):
    return f"{name}{uuid.uuid4().hex[:4]}"


@pytest.fixture
def framed(chromium, casino):
    with ExitStack() as browsers:
        yield lambda **options: browsers.enter_context(in_a_browser(chromium, casino, **options))


@pytest.fixture
def customer(casino):
    with ExitStack() as sockets:

        def connect(name, **claims):
            person = Customer(casino, name, **claims)
            sockets.enter_context(person.socket)
            return person

        yield connect


@pytest.fixture(scope="module", autouse=True)
def morning(chromium, casino):
    """The day's first match. It begins before any test, so that its token ages while they run."""
    radu = Customer(casino, unique("radu"))
    with radu.socket, in_a_browser(chromium, casino) as ana:
        ana.launch().has_euros("500.00")
        yield ana, radu, my_move(ana, radu, ana.join(radu))


def test_the_casinos_look_and_its_wallets_refusals_in_the_launch_language(casino, framed):
    ana = framed().launch(lang="ro", with_token="no")
    expect(ana.balance).to_have_text("500,00 EUR")
    expect(ana.page.locator("header")).to_contain_text("Table Royale")
    header = ana.page.locator("#app > header")
    # Only the hues are kept: 5 degrees for the header's colour, and 94 for the accent.
    expect(header).to_have_css("background-color", re.compile(r"oklch\(\S+ \S+ [4-6]\."))
    accent = ana.button("Creare joc nou")
    expect(accent).to_have_css("background-color", re.compile(r"oklch\(\S+ \S+ 9[3-6]\."))
    assert "Table Royale" in ana.page.title()
    ana.page.wait_for_function("() => document.querySelector('header img').naturalWidth")
    ana.button("Meniu").click()
    for link in ("licence", "terms", "help"):
        expect(ana.page.locator(f'a[href="{SITE}/{link}"]')).to_be_visible()
    ana.check_accessibility()
    ana.tab.keyboard.press("Escape")

    ana.button("Creare joc nou").click()
    for code, words in [
        ("excluded", "Cazinoul te-a exclus de la joc."),
        ("limit_reached", "Ai depăși o limită a contului tău de cazinou."),
    ]:
        casino.wallet.refusing[ana.name] = code
        ana.button("Deschide masa").click()
        expect(ana.page.get_by_role("alert")).to_have_text(words)
    assert casino.feed("ledger", player_id=ana.name) == []


def test_the_casinos_page_is_told_what_the_player_does(casino, framed, customer):
    ana, radu = framed().launch(), customer(unique("radu"))
    ana.last_told("balance", available=50_000, held=0, currency="EUR")
    ana.last_told("match_running", running=False)
    ana.button("Menu").click()
    ana.button("Deposit").click()
    ana.last_told("deposit")
    casino.wallet.balances[ana.name] += 2500
    ana.tab.evaluate("tell('balance_changed')")
    ana.has_euros("525.00")

    match_id = ana.join(radu)
    ana.last_told("balance", available=51_500, held=1000, currency="EUR")
    ana.last_told("match_running", running=True)
    ana.button("Menu").click()
    ana.button("Back to the casino").click()
    question = ana.page.get_by_role("dialog", name="Back to the casino")
    expect(question).to_be_visible()
    assert ana.heard("exit") == []
    question.get_by_role("button", name="Back to the casino").click()
    ana.last_told("exit")
    radu.send("match.forfeit", match_id=match_id)
    ana.last_told("match_running", running=False)
    ana.last_told("balance", available=53_420, held=0, currency="EUR")


def test_only_the_parent_is_heard_and_only_a_listed_origin_may_frame(casino, framed):
    ana = framed().launch()
    ana.has_euros("500.00")
    # Taken up, another player's token would reload the client.
    message = {"type": "gammonhall:token", "token": casino.issuer.token("intruder")}
    ana.page.evaluate("navigation.onnavigate = () => { window.leaving = true; }; leaving = false")
    ana.tab.frame("stranger").evaluate("(it) => parent.frames.room.postMessage(it, '*')", message)
    from_elsewhere = """([data, origin]) =>
        dispatchEvent(new MessageEvent("message", { data, origin, source: parent }))"""
    ana.page.evaluate(from_elsewhere, [message, casino.url])
    casino.wallet.balances[ana.name] += 100
    ana.tab.evaluate("tell('balance_changed')")
    ana.has_euros("501.00")
    assert ana.page.evaluate("window.leaving") is False
    ana.tab.evaluate("(it) => frames.room.postMessage(it, '*')", message)
    eventually(lambda: len(ana.heard("ready")) == 2)

    ana.expected_errors.append("frame-ancestors")
    ana.launch(origin=casino.url)
    assert ana.page.url.startswith("chrome-error:")
    assert ana.heard("ready") == []


def test_a_session_that_the_casino_ends_and_then_renews(casino, framed):
    ana = framed(life=5).launch()
    ana.has_euros("500.00")
    casino.issuer.lives[ana.name] = None
    ana.outlive(casino.issuer.issued[ana.name][-1])
    ana.sees("session has ended")
    ana.open_a_table()
    expect(ana.page.get_by_role("dialog").get_by_role("alert")).to_contain_text("session")
    ana.has_euros("500.00")

    casino.issuer.lives[ana.name] = 30
    expect(ana.page.locator(".prompts li").filter(has_text="session has ended")).to_have_count(0)
    ana.button("Open the table").click()
    ana.has_euros("490.00")
    ana.button("Cancel").click()
    ana.has_euros("500.00")


def test_a_second_launch_in_the_same_frame_changes_the_player(casino, framed):
    ana, other = framed().launch(), unique("dana")
    ana.has_euros("500.00")
    casino.wallet.balances[other] = 700
    address = f"{casino.room}/#token={casino.issuer.token(other)}"
    ana.tab.evaluate("(it) => { frame.src = it; }", address)
    ana.has_euros("7.00")
    assert "token" not in ana.page.url


def test_exclusions_cross_in_both_directions(casino, framed):
    ana = framed().launch()
    ana.open_a_table()
    ana.has_euros("490.00")
    casino.control("restrict", player_id=ana.name, until=None, reason="a national register")
    ana.has_euros("500.00")
    ana.sees("The casino has excluded you from play.")
    ana.open_a_table()
    expect(ana.page.get_by_role("alert")).to_have_text(
        "The casino has excluded you from play. It is permanent."
    )

    casino.control("restrict", player_id=ana.name, until=0, reason="a mistake")
    ana.page.evaluate("location.hash = '#/limits'")
    ana.page.get_by_label("For how long").last.select_option(label="Permanently")
    ana.button("Exclude me").click()
    ana.page.get_by_role("dialog").get_by_role("button", name="Exclude me").click()
    ana.sees("You have excluded yourself")
    (event,) = casino.feed("safeguard", player_id=ana.name, change="exclusion")
    assert (event["excluded_until"], event["restricted_until"]) == (9_999_999_999_999, None)


def test_the_rooms_own_check_passes_the_wallet(casino):
    command = [GAMMONHALL, "casino", "check", f"{casino.url}/wallet", "--currency", CURRENCY]
    check = subprocess.run([*command, "--player", CHECKED_PLAYER], capture_output=True, text=True)
    assert check.returncode == 0, check.stdout + check.stderr
    assert casino.wallet.balances[CHECKED_PLAYER] == OPENING_BALANCE


def test_a_day_at_the_casino(casino, morning, customer):
    ana, radu, match = morning
    twin, boss = customer(ana.name), customer("boss", groups=["operators"])
    ana.outlive(casino.issuer.issued[ana.name][0])
    ana.page.evaluate("window.lost = line; line.close()")
    ana.page.wait_for_function("() => line !== lost && line.readyState === WebSocket.OPEN")
    ana.take_turn(match)
    assert radu.match(match["id"])["last_play"]["dice"] == match["dice"]
    radu.send("match.forfeit", match_id=match["id"])
    ana.has_euros("509.20")

    ana.go_to_lobby()
    ana.open_a_table()
    ana.has_euros("499.20")
    ana.button("Cancel").click()
    ana.has_euros("509.20")
    boss.send("operator.void", match_id=ana.join(radu), reason="a test")
    ana.sees("Your stake of EUR 10.00 was returned in full")
    ana.go_to_lobby()
    twin.send("match.forfeit", match_id=ana.join(radu, stake=2000))
    ana.has_euros("489.20")

    cup = boss.schedule_duel("Cup")
    for entrant in (twin, radu):
        entrant.send("tournament.register", tournament_id=cup)
    ana.button("I’m ready").click()
    (final,) = radu.send("me")["matches"]
    radu.send("match.ready", match_id=final)
    radu.match(final, lambda match: match["phase"] != "ready")
    radu.send("match.forfeit", match_id=final)
    ana.has_euros("507.60")
    assert len(ana.heard("ready")) == 1, "the client was never reloaded"

    eventually(lambda: not casino.wallet.open_rounds())
    eventually(lambda: casino.feed("tournament_ended", tournament_id=cup))
    eventually(lambda: "pending" not in casino.feed_sums())
    rounds = [
        calls for calls in casino.wallet.books().values() if calls[0]["player_id"] != CHECKED_PLAYER
    ]
    assert {tuple(call["operation"] for call in calls) for calls in rounds} == {("debit", "credit")}
    assert [
        (debit["kind"], debit["amount"], credit["kind"], credit["amount"], credit["fee"])
        for debit, credit in rounds
        if debit["player_id"] == ana.name
    ] == [
        ("stake", 1000, "win", 1920, 40),
        ("stake", 1000, "refund", 1000, 0),
        ("stake", 1000, "refund", 1000, 0),
        ("stake", 2000, "loss", 0, 80),
        ("buy_in", 2000, "prize", 3840, 80),
    ]
    calls = [call for calls in rounds for call in calls]
    assert all(call["session"] == f"session-of-{call['player_id']}" for call in calls)
    in_the_feed = {event["round_id"] for event in casino.feed("ledger")} - {None}
    assert in_the_feed == {call["round_id"] for call in calls}

    kept = -sum(call["change"] for call in calls)
    assert sum(credit["fee"] for _, credit in rounds) == kept
    assert casino.feed_sums() == {"house": kept, "casino": -kept}
    for name in (ana.name, radu.name):
        change = casino.wallet.balances[name] - OPENING_BALANCE
        assert casino.feed_sums(player_id=name)["casino"] == change
    audit = boss.send("ledger.audit")
    assert (audit["balanced"], audit["house"], audit["deposited"]) == (True, kept, kept)
    assert (audit["available"], audit["held"], audit["pending"]) == (0, 0, 0)

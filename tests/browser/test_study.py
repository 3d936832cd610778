"""Studying finished matches: the replay, retrying mistakes, the history and the profile."""

import re
import zipfile
from decimal import ROUND_HALF_UP, Decimal

import pytest
from playwright.sync_api import expect

from gammonhall.analysis import engine
from gammonhall.records.mat_reader import read_mat
from tests.browser.people import SMALL_PHONE, begin, centre, lacking
from tests.support.server import eventually


@pytest.fixture(autouse=True)
def _engine():
    if not engine.installed():
        lacking("needs bgsage")


def reviewed(player, match_id):
    """The notes, once there are any. The match must be short enough for one page of them."""
    return eventually(lambda: player.send("review.get", match_id=match_id)["notes"])


def dropped_opening_double(remote):
    """Whatever the dice, it is a blunder to drop after two moves, and an error to double."""
    players = remote("dana"), remote("sorin")
    match_id = begin(*players, length=7)
    match = players[0].match(match_id, lambda match: match["phase"] != "ready")
    doubler, taker = players[1 - match["to_act"]], players[match["to_act"]]
    match = taker.take_turn(match_id)
    match = doubler.send("match.double", match_id=match_id, version=match["version"])["match"]
    taker.send("match.drop", match_id=match_id, version=match["version"])
    doubler.send("match.forfeit", match_id=match_id)
    return taker, match_id


def carelessly_played(remote):
    dana, sorin = remote("dana"), remote("sorin")
    match_id = begin(dana, sorin)
    for player in [dana, sorin] * 6:
        player.take_turn(match_id)
    sorin.send("match.forfeit", match_id=match_id)
    plays = [it for it in reviewed(dana, match_id) if "plays" in it]
    worst = max(plays, key=lambda it: it["lost"])
    return (dana, sorin)[worst["seat"]], match_id, worst


def fits_the_screen(visitor, *selectors):
    for selector in selectors:
        expect(visitor.page.locator(selector)).to_be_in_viewport(ratio=1)


def drag(visitor, steps):
    """Make a play on the board, a die at a time."""
    mouse, page = visitor.page.mouse, visitor.page
    for source, target in steps:
        mouse.move(*centre(page.locator(f'.source[data-point="{source}"]')))
        mouse.down()
        mouse.move(*centre(page.locator(f'.target[data-point="{target}"]')), steps=3)
        mouse.up()


def test_on_a_phone_the_worst_blunder_is_two_taps_away_and_can_be_retried(browse, remote):
    player, match_id, worst = carelessly_played(remote)
    player.send("notices.acknowledge", numbers=player.send("me")["notices"])
    ana = browse(None, SMALL_PHONE, has_touch=True).sign_in(player.name)
    page = ana.page
    ana.open("history")

    page.get_by_role("link", name="Replay").tap()
    expect(page.locator(".errors a").first).to_be_in_viewport(ratio=1)
    ana.check_accessibility()
    page.locator(".errors a").first.tap()

    assert page.url.endswith(f"/replay/{match_id}/{worst['event']}")
    expect(page.locator(".judgement")).to_contain_text(re.compile("(Blunder|Error).*Played.*Best"))
    fits_the_screen(ana, ".board", ".judgement", ".actions")
    for kind in ("played", "best"):
        expect(page.locator(f".{kind} .arrow").first).to_be_attached()
    ana.check_accessibility()

    page.get_by_role("link", name="Try it yourself").tap()
    ana.sees("Find the best way to play")
    expect(page.locator(".arrow")).to_have_count(0)
    drag(ana, next(it["steps"] for it in worst["plays"] if it["played"]))
    ana.button("Confirm").tap()
    ana.sees("There is better")
    expect(page.locator(".best")).to_have_count(0)
    ana.button("Try again").tap()
    drag(ana, worst["plays"][0]["steps"])
    ana.button("Confirm").tap()
    ana.sees("That is the best")
    ana.sees("Your collection brings this back")
    fits_the_screen(ana, ".board", ".judgement", ".actions")
    ana.check_accessibility()


def test_a_move_has_an_address_that_survives_reload_and_back(browse, remote):
    player, match_id, _ = carelessly_played(remote)
    fan = browse("fan")
    page, current = fan.page, fan.page.locator(".moves [aria-current]")
    fan.open(f"replay/{match_id}")
    fan.button("Verify dice").click()
    fan.sees("The signatures are the room’s")
    expect(page.get_by_role("dialog")).not_to_contain_text("only check the record against itself")
    fan.button("Close").click()
    page.get_by_role("link", name="Moves").click()
    fan.button("Position").click()
    fan.sees("4HPwATDgc/ABMA")
    fan.button("Close").click()

    page.keyboard.press("End")
    checkers = player.match(match_id)["checkers"][0]
    pips = sum(point * count for point, count in enumerate(checkers))
    expect(page.locator(".player.near .pips")).to_have_text(f"{pips} pips")
    page.locator(".moves button").nth(2).click()
    expect(current).to_contain_text("3.")
    events = player.send("match.history", match_id=match_id)["events"]
    third = [index for index, it in enumerate(events) if it["type"] == "play"][2]
    page.wait_for_url(f"**/{third}")
    page.reload()
    expect(current).to_contain_text("3.")

    fan.button("Analyse deeper").click()
    expect(page.locator(".judgement")).to_contain_text("Deeper analysis")
    page.get_by_role("link", name="Leaderboard").click()
    fan.sees("Public ratings leave out")
    page.go_back()
    expect(current).to_contain_text("3.")
    expect(page.locator(".judgement")).to_contain_text("Deeper analysis")
    page.go_back()
    expect(page.locator(".performances")).to_be_visible()


def test_a_drop_is_shown_from_the_takers_side_and_retried_from_the_collection(browse, remote):
    taker, match_id = dropped_opening_double(remote)
    drop = max(reviewed(taker, match_id), key=lambda it: it.get("lost", 0))
    ana = browse(None).sign_in(taker.name)

    ana.open(f"replay/{match_id}/{drop['event']}")
    # A browser rounds 0.0705 as it is written, and Python's format rounds the float beneath it.
    equity = Decimal(str(-drop["cube"]["double_take"])).quantize(Decimal("0.001"), ROUND_HALF_UP)
    take = f"{equity:+}".replace("-", "−") if equity else "0.000"
    expect(ana.page.locator(".legend")).to_have_text(["PlayedDrop−1.000", f"BestTake{take}"])
    ana.page.keyboard.press("ArrowLeft")
    expect(ana.page.locator(".legend.best")).to_contain_text("No double")

    ana.open("learn")
    ana.sees("You are offered the cube at 2")
    ana.button("Take").click()
    ana.sees("That is the best")
    due = taker.send("practice.list")["mistakes"]
    assert drop["event"] not in [it["event"] for it in due]


def test_the_history_keeps_its_filters_and_its_place_and_downloads_many(browse, remote):
    dana, sorin = remote("dana"), remote("Ștefan")
    for number in range(23):
        conventions = ["private"] if number == 22 else ["rated"]
        match_id = begin(dana, sorin, conventions=conventions)
        (dana if number < 2 else sorin).send("match.forfeit", match_id=match_id)
    dana.send("notices.acknowledge", numbers=dana.send("me")["notices"])
    ana = browse(None, SMALL_PHONE).sign_in(dana.name)
    page, rows = ana.page, ana.page.locator("main .list li")
    ana.open("history")
    expect(rows.first).to_contain_text("Private")

    page.get_by_label("Result").select_option(label="Won")
    page.get_by_label("Opponent").fill("stef")
    page.wait_for_url("**/outcome=won&opponent=stef")
    ana.button("Show more").click()
    expect(rows).to_have_count(21)
    rows.last.scroll_into_view_if_needed()
    page.wait_for_function("() => history.state?.rows === 21 && history.state.scrollY === scrollY")
    rows.last.get_by_role("link", name="Replay").click()
    ana.sees("There was no decision to judge.")
    expect(page.locator(".performances dd").first).to_have_text("–")
    for come_back in (page.go_back, page.reload):
        come_back()
        expect(rows).to_have_count(21)
        expect(rows.last).to_be_in_viewport()

    ana.button("Download").click()
    with page.expect_download() as saved:
        ana.button("Save the .zip").click()
    with zipfile.ZipFile(saved.value.path()) as archive:
        matches = [read_mat(archive.read(name).decode()) for name in archive.namelist()]
    assert [match.names for match in matches] == [(dana.name, sorin.name)] * 21

    ana.open("profile")
    expect(page.locator(".chart .value").filter(has_text="1500")).to_be_visible()
    expect(page.get_by_role("link", name=re.compile(r"^#\d+$"))).to_be_visible()
    expect(page.get_by_role("link", name="Replay")).to_have_count(5)

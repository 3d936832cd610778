"""The table on a phone: what fits on it, what may never be hidden, and fingers."""

import re

import pytest
from playwright.sync_api import expect

from tests.browser.people import PHONE, SMALL_PHONE, Remote, begin, centre, my_move

# What Safari leaves of the same phone, with its bars showing.
PHONE_IN_A_BROWSER = {"width": 390, "height": 664}

UNCOVERED = """(selector) => [...document.querySelectorAll(selector)].every((element) => {
  const box = element.getBoundingClientRect();
  const toasts = [...document.querySelectorAll(".toasts :is(.info, .error)")];
  return element.contains(document.elementFromPoint(box.x + box.width / 2, box.y + box.height / 2))
    && toasts.every((toast) => toast.getBoundingClientRect().bottom <= box.top);
})"""


def test_a_finger_drags_a_checker_on_a_board_that_fills_the_screen(browse, remote):
    ana, host = browse("ana", PHONE, has_touch=True, is_mobile=True), remote("host")
    match_id = ana.join(host)
    ana.take_turn(my_move(ana, host, match_id))
    match = my_move(ana, host, match_id)
    while len(set(match["dice"])) == 1 or match["last_play"]["seat"] == 1:
        ana.take_turn(match)
        match = my_move(ana, host, match_id)
    for viewport in (PHONE_IN_A_BROWSER, PHONE):
        ana.page.set_viewport_size(viewport)
        ana.page.wait_for_function(
            """() => document.querySelector(".source").getBoundingClientRect().width >= 30
              && document.querySelector(".board").clientHeight >= innerHeight - 320
              && document.querySelector(".toolbar").getBoundingClientRect().bottom <= innerHeight"""
        )
    marks, dice = ana.page.locator(".last-play .arrived"), ana.page.locator(".die")
    expect(marks.first).to_be_visible()

    (left, y), (right, _) = centre(dice.first), centre(dice.last)
    ana.page.touchscreen.tap((left + right) / 2, y)
    expect(dice.last.locator("circle")).to_have_count(min(match["dice"]))
    expect(ana.button("Undo")).to_be_disabled()

    def far_target():
        return centre(ana.page.locator(".target").last)

    checker, undo = centre(ana.page.locator(".source").first), centre(ana.button("Undo"))
    landing = ana.slide(checker, far_target)
    expect(ana.button("Undo")).to_be_enabled()
    assert abs(centre(ana.page.locator(".flying use.near"))[0] - landing[0]) < 2
    expect(marks).to_have_count(0)

    # A quick drag mustn't count as a fling, which would swallow the tap after it.
    ana.button("Undo").tap()
    for _ in range(3):
        expect(ana.button("Undo")).to_be_disabled()
        ana.slide(checker, far_target)
        expect(ana.button("Undo")).to_be_enabled()
        ana.page.touchscreen.tap(*undo)
    expect(ana.button("Undo")).to_be_disabled()

    ana.button("Moves").tap()
    expect(ana.page.locator("dialog [data-type=play]").last).to_contain_text(host.name)


def test_nothing_hides_a_clock_a_turn_or_an_error(browse, remote):
    ana, host, other = browse("ana", PHONE_IN_A_BROWSER), remote("host"), remote("other")
    match_id, twin = ana.join(host), remote(ana)
    my_move(ana, host, match_id)
    twin.send("table.join", table_id=other.host(stake=1100))
    expect(ana.page.locator(".tab.pending")).to_contain_text(f"Asked {other.name}RON 11.00")
    other.send("table.join", table_id=twin.host())
    host.send("chat.send", match_id=match_id, text="a very long line " * 11)
    ana.sees("a very long line")
    offer = ana.page.get_by_role("button", name="Asks to join")
    expect(offer).to_be_visible()
    assert ana.page.evaluate(UNCOVERED, ".clock, .tab, .status, .actions button")
    ana.check_accessibility()
    offer.click()
    ana.button("Decline").click()
    expect(ana.page.get_by_role("dialog")).to_have_count(0)

    host.host()
    ana.button("Another table").click()
    ana.ask_to_join(host.name)
    expect(ana.page.get_by_role("alert")).to_contain_text("as many tables as you may")
    expect(ana.page.get_by_role("dialog").last).to_contain_text(f"Your turn{host.name}")
    assert ana.page.evaluate(UNCOVERED, "dialog .clock, dialog [role=alert]")
    ana.page.keyboard.press("Escape")
    host.send("chat.send", match_id=match_id, text="still there?")
    expect(ana.page.locator("dialog .toasts")).to_contain_text("still there?")
    ana.page.locator(".urgent").get_by_role("button").click()
    expect(ana.page.get_by_role("dialog")).to_have_count(0)


def test_two_tabs_against_one_opponent_differ_and_a_reload_keeps_the_one_in_use(browse, remote):
    guest, host = remote("guest"), remote("host")
    match_ids = [begin(host, guest) for _ in range(2)]
    ana = browse(None, PHONE).sign_in(guest.name)
    ana.open(f"play/{','.join(match_ids)}")
    tabs = ana.page.locator(".tab")
    expect(tabs).to_have_text([re.compile(f"^{n}{host.name}") for n in (1, 2)])
    tabs.last.click()
    if ana.table(match_ids[0]).count():
        tabs.first.click()
    in_use = ana.page.locator(".tab.current .ordinal").inner_text()
    ana.page.reload()
    expect(ana.table(match_ids[1])).to_be_visible()
    expect(ana.page.locator(".tab.current .ordinal")).to_have_text(in_use)


TAGS_SHOW = """(tags) => tags.every((tag) => {
  const { right, y, height } = tag.getBoundingClientRect();
  return document.elementFromPoint(right - 2, y + height / 2) === tag;
})"""


def test_a_long_name_is_cut_short_but_never_its_look_alike_tag(browse, remote, site):
    guest, first = remote("guest"), remote("a player with a very long name ")
    twin = Remote(site, first.name.replace("a", "\N{CYRILLIC SMALL LETTER A}"))
    with twin.socket:
        match_ids = [begin(twin, guest) for _ in range(3)]
    ana = browse(None, SMALL_PHONE).sign_in(guest.name)
    ana.open(f"play/{','.join(match_ids)}")
    tags = ana.page.locator(".name span")
    expect(tags).to_have_text([re.compile(r"#\w+$")] * 4)  # three tabs and the opponent's bar
    assert tags.evaluate_all(TAGS_SHOW)


def test_lobby_rows_line_up_whatever_the_name_and_the_conventions(browse, remote):
    remote("a player with a very long name ").host(stake=9901, conventions=["crawford", "rated"])
    everything = ["crawford", "jacoby", "beaver", "rated", "incognito", "private"]
    remote("b").host(stake=9902, length=25, conventions=everything)
    ana = browse("ana", PHONE, locale="ro-RO")
    rows = [ana.row(stake) for stake in ("99,01", "99,02")]
    for row in rows:
        assert len({tag.bounding_box()["y"] for tag in row.locator(".tag").all()}) == 1
        assert row.locator(".title").bounding_box()["height"] < 30
    assert len({row.get_by_role("button").bounding_box()["x"] for row in rows}) == 1


@pytest.mark.parametrize(("motion", "pulses"), [("no-preference", True), ("reduce", False)])
def test_the_dot_of_a_turn_pulses_unless_the_player_wants_less_motion(
    browse, remote, motion, pulses
):
    ana, host = browse("ana", PHONE, reduced_motion=motion), remote("host")
    my_move(ana, host, ana.join(host))
    running = ana.page.evaluate("document.getAnimations().map((it) => it.animationName)")
    assert ("pulse" in running) == pulses

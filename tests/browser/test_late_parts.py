"""Parts of the client that are fetched when first needed, on a network that loses one file."""

import pytest
from playwright.sync_api import expect

from tests.browser.people import PHONE, settings

NOT_LOADED = "Part of the page couldn’t be loaded"


def lose(visitor, path):
    visitor.expected_errors += ["net::ERR_FAILED", "dynamically imported module"]
    visitor.page.route(f"**/{path}", lambda route: route.abort())


@pytest.mark.parametrize("path", ["pages/new-game.js", "lang/new-game/en.js"])
def test_a_form_that_did_not_arrive_opens_at_the_next_tap(browse, path):
    ana = browse("ana", PHONE)
    lose(ana, path)
    ana.button("New game").click()
    ana.sees(NOT_LOADED)
    ana.page.unroute_all()
    ana.button("New game").click()
    expect(ana.button("Open the table")).to_be_visible()


def test_a_page_that_did_not_arrive_opens_whole_at_the_next_visit(browse):
    ana = browse("ana", PHONE)
    lose(ana, "lang/history/en.js")
    lose(ana, "css/history.css")
    ana.open("history")
    ana.sees(NOT_LOADED)
    ana.page.unroute_all()
    ana.open("")
    ana.open("history")
    expect(ana.page.get_by_label("Opponent")).to_be_visible()
    expect(ana.page.locator("link[href='/css/history.css']")).to_be_attached()


def test_a_match_and_a_page_seen_before_open_while_another_part_is_missing(browse, remote):
    ana, host = browse("ana", PHONE), remote("host")
    ana.open("limits")
    ana.open("")
    lose(ana, "lang/new-game/en.js")
    ana.button("New game").click()
    ana.sees(NOT_LOADED)
    expect(ana.table(ana.join(host))).to_be_visible()
    ana.open("limits")
    expect(ana.page.locator("main form").first).to_be_visible()


def test_the_prices_of_a_game_by_the_point_are_fetched_again(browse, remote):
    ana, host = browse("ana", PHONE), remote("host")
    lose(ana, "lang/point/en.js")
    terms = settings(conventions=()) | {"point_value": 500}
    table_id = host.send("table.create", stake=4000, settings=terms)["table"]["id"]
    remote(ana).send("table.join", table_id=table_id, point_value=500)
    host.accept()
    ana.sees(NOT_LOADED)
    ana.page.unroute_all()
    ana.sees("Worth RON 5.00")

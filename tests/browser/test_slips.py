"""A hurried player's slips, none of which may cost money."""

import re

from playwright.sync_api import expect

from tests.browser.people import FAULTY_LINE, PHONE, my_move


def test_typing_never_confirms_doubles_or_drops(browse, remote):
    ana, host = browse("ana"), remote("host")
    chat, board = ana.page.get_by_label("Say something"), ana.page.get_by_role("application")
    match_id = ana.join(host, length=5)
    match = my_move(ana, host, match_id)
    while ana.tap_checker(match_id):
        pass
    expect(board).to_be_focused()
    ana.page.keyboard.type("si ")
    expect(board).not_to_be_focused()
    ana.button("Confirm").click()
    host.match(match_id, lambda now: now["version"] > match["version"])

    match = host.take_turn(match_id)
    ana.shows(match)
    chat.fill("salut")
    ana.button("Send").click()
    expect(chat).to_have_value("")
    ana.page.keyboard.type("da, bine")
    expect(chat).to_have_value("da, bine")

    for text in ("da, bine\n", "cand\n", "id\n"):
        board.focus()
        ana.page.keyboard.type(text)
        expect(board).not_to_be_focused()
    ana.sees("That looked like typing")
    assert host.match(match_id)["version"] == match["version"]

    ana.take_turn(match)
    version = host.match(match_id)["version"]
    doubled = host.send("match.double", match_id=match_id, version=version)["match"]
    expect(ana.button("Drop")).to_be_enabled()
    for text in ("poate\n", "pt\n"):
        board.focus()
        ana.page.keyboard.type(text)

    # A new match takes the chat box away in mid-word.
    chat.focus()
    same_player = remote(ana)
    same_player.send("table.join", table_id=host.host())
    host.accept()
    expect(chat).to_have_count(0)
    ana.page.keyboard.type("p\n")
    assert host.match(match_id)["version"] == doubled["version"]
    ana.open(f"play/{match_id}")
    expect(chat).to_have_value("da, bine")


# Taps the row's button in the very frame in which another row pushes it down.
TAP_AS_THE_ROW_MOVES = """(button) => {
  new MutationObserver((_, observer) => {
    button.dispatchEvent(new MouseEvent("click", { bubbles: true, detail: 1 }));
    window.tapped = true;
    observer.disconnect();
  }).observe(button.closest("ul"), { childList: true });
}"""


def test_a_stake_is_confirmed_and_a_row_that_moves_ignores_the_tap(browse, remote):
    dear, cheap = remote("dear"), remote("cheap")
    table_id = dear.host(stake=4100, length=5)
    ana = browse("ana", PHONE)
    join, question = ana.row(dear.name).get_by_role("button"), ana.page.get_by_role("dialog")
    expect(join).to_be_enabled()
    join.evaluate(TAP_AS_THE_ROW_MOVES)
    cheap.host(stake=4000)
    ana.page.wait_for_function("() => window.tapped")
    expect(question).to_have_count(0)

    join.click()
    expect(question).to_contain_text(re.compile(rf"{dear.name}5 points.*41\.00.*1\.64.*78\.72"))
    expect(ana.balance).to_have_text("RON 1,000.00")
    ana.check_accessibility()
    ana.button("Confirm and pay").dblclick()
    expect(ana.balance).to_have_text("RON 959.00")
    assert remote(ana).send("me")["requests"] == [table_id]


def test_a_stake_is_never_queued_unseen(browse, remote):
    ana, twin = browse(None, PHONE), remote("ana")
    ana.page.add_init_script(FAULTY_LINE)
    ana.sign_in(twin.name).button("New game").click()
    expect(ana.button("Open the table")).to_be_visible()
    ana.go_offline()
    ana.pay()
    expect(ana.page.get_by_role("alert")).to_contain_text("nothing was sent")
    ana.go_online()
    expect(ana.page.locator(".online")).to_be_attached()
    assert twin.send("me")["tables"] == []

    # This time the line is dead before the page knows it.
    ana.page.evaluate("line.losing = 'commands'")
    ana.pay()
    ana.button("Close").click()
    ana.button("New game").click()
    ana.pay()
    expect(ana.page.get_by_role("alert")).to_contain_text("hasn’t been answered")
    ana.go_offline()
    expect(ana.page.get_by_role("dialog")).to_contain_text("Your stake of RON 10.00 is on its way")
    ana.go_online()
    expect(ana.balance).to_have_text("RON 990.00")
    assert len(twin.send("me")["tables"]) == 1


def test_a_resignation_names_its_points_and_signing_out_asks_first(browse, remote):
    ana, host = browse("ana", PHONE), remote("host")
    match_id = ana.join(host, length=2)
    question, status = ana.page.get_by_role("dialog"), ana.page.locator(".status")
    ana.take_turn(my_move(ana, host, match_id))
    host.send("match.resign", match_id=match_id, version=host.match(match_id)["version"], level=2)
    expect(status).to_contain_text("Gammon. You would get 2 points and the match.")

    ana.button("Menu").click()
    ana.button("Sign out").click()
    expect(question.last).to_contain_text("you lose the match and your stake")
    ana.button("Back").click()
    expect(ana.table(match_id)).to_be_attached()


TAP_AS_THE_RESULT_APPEARS = """() => new MutationObserver((_, observer) => {
  const link = document.querySelector(".result a");
  link?.dispatchEvent(new MouseEvent("click", { bubbles: true, cancelable: true, detail: 1 }));
  if (link) observer.disconnect();
}).observe(document.querySelector(".stage"), { childList: true })"""


def test_a_drop_that_ends_the_match_is_confirmed_and_its_result_stays(browse, remote):
    ana, host = browse("ana"), remote("host")
    match_id = ana.join(host, length=2, conventions=["beaver"])
    ana.take_turn(my_move(ana, host, match_id))
    host.take_turn(match_id)
    ana.button("Double").click()
    match = host.match(match_id, lambda match: match["phase"] == "double")
    host.send("match.beaver", match_id=match_id, version=match["version"])
    expect(ana.page.locator(".status")).to_contain_text("Dropping loses the match.")
    ana.button("Drop").click()
    question = ana.page.get_by_role("dialog")
    expect(question).to_contain_text("your stake of RON 10.00")
    ana.page.evaluate(TAP_AS_THE_RESULT_APPEARS)
    question.get_by_role("button", name="Drop").click()
    ana.sees("You lost the match")
    assert "#/play/" in ana.page.url

"""Reloads, and frames lost on the way to the server or back."""

import pytest
from playwright.sync_api import expect

from tests.browser.people import FAULTY_LINE, begin, my_move


def test_a_reload_in_mid_turn_keeps_the_dice_the_moves_and_the_chain(browse, remote):
    ana, host = browse("ana"), remote("host")
    match_id = ana.join(host)
    before = my_move(ana, host, match_id)
    pips = ana.page.locator(".player.near .pips")
    untouched = pips.inner_text()
    ana.tap_checker(match_id)
    expect(pips).not_to_have_text(untouched)
    moved = pips.inner_text()

    ana.page.reload()
    ana.shows(before)
    expect(pips).to_have_text(moved)
    ana.button("Undo").click()
    expect(pips).to_have_text(untouched)
    ana.take_turn(before)
    after = host.match(match_id)
    assert after["last_play"]["dice"] == before["dice"]
    assert after["fairness"]["reveals"][1] == before["fairness"]["reveals"][1] + 1


@pytest.mark.parametrize("losing", ["replies", "commands"])
def test_a_move_is_played_once_whatever_the_network_loses(browse, remote, losing):
    ana, host = browse(None), remote("host")
    ana.page.add_init_script(FAULTY_LINE)
    match_id = ana.sign_in(f"guest{host.name[4:]}").join(host)
    before = my_move(ana, host, match_id)
    while ana.tap_checker(match_id):
        pass
    ana.page.evaluate("(losing) => { line.losing = losing; sessionStorage.plays = ''; }", losing)
    ana.button("Confirm").click()
    ana.page.wait_for_function("() => sessionStorage.plays")
    if losing == "replies":
        host.match(match_id, lambda match: match["version"] > before["version"])
        ana.go_offline()
        ana.sees("Reconnecting…")
        ana.button("Another table").click()
        ana.sees("There is no connection")
        ana.go_online()
    else:
        ana.page.reload()

    ana.shows({"id": match_id, "version": before["version"] + 1})
    assert host.match(match_id)["version"] == before["version"] + 1
    first, *again = ana.page.evaluate("sessionStorage.plays").splitlines()
    assert set(again) == {first}


def test_a_lost_push_does_not_leave_the_player_waiting_on_their_own_clock(browse, remote):
    ana, host = browse(None), remote("host")
    ana.page.add_init_script(FAULTY_LINE)
    ana.page.clock.install()
    match_id = ana.sign_in(f"guest{host.name[4:]}").join(host)
    ana.take_turn(my_move(ana, host, match_id))
    ana.page.evaluate("line.losing = 'replies'")
    match = host.take_turn(match_id)
    last_push = f'"id":"{match_id}","version":{match["version"]},'
    ana.page.wait_for_function("(text) => line.lost?.includes(text)", arg=last_push)
    ana.page.evaluate("line.losing = null")
    ana.page.clock.fast_forward(11_000)
    ana.shows(match)


def test_the_board_opens_even_if_the_log_of_moves_is_refused(browse, remote):
    match_id = begin(remote("dana"), remote("sorin"))
    fan = browse("fan")
    fan.page.evaluate("""() => {
        const send = WebSocket.prototype.send;
        WebSocket.prototype.send = function (frame) {
          send.call(this, frame.replace("match.history", "match.unknown"));
        };
    }""")
    fan.open(f"play/{match_id}")
    fan.sees("This room doesn’t offer that")
    expect(fan.table(match_id)).to_be_visible()


def test_a_reveal_that_the_room_leaves_out_is_noticed(browse, remote):
    ana, host = browse(None), remote("host")
    ana.page.add_init_script(FAULTY_LINE)
    match_id = ana.sign_in(f"guest{host.name[4:]}").join(host)
    match = my_move(ana, host, match_id)
    expect(ana.page.get_by_role("alert")).to_have_count(0)
    ana.page.evaluate("line.losing = 'reveals'")
    ana.take_turn(match)
    expect(ana.page.get_by_role("alert")).to_contain_text("ignored your device’s share")
    host.send("match.forfeit", match_id=match_id)
    ana.page.get_by_role("link", name="Replay").click()
    ana.button("Verify dice").click()
    expect(ana.page.get_by_role("dialog")).to_contain_text("ignored your device’s share")

import asyncio
import re
import sys
from dataclasses import asdict
from pathlib import Path

import pytest

from gammonhall.analysis.advisor import state_of
from gammonhall.client import Client, Refused
from gammonhall.domain.dice import links_from
from gammonhall_cli.autoplay import heuristic
from gammonhall_cli.autoplay.playing import play_both, play_match, start_match
from tests.client.players import SLOW, begin, soon


async def test_a_match_verifies_in_spite_of_lost_connections(ana, radu, meddler):
    def cut_now_and_then(frame):
        if len(meddler.frames) % 25:
            return frame
        return meddler.cut()

    meddler.on_frame = cut_now_and_then
    match = await play_both(ana, radu, await start_match(ana, radu, 1000, SLOW))
    assert (match.result.reason, match.result.payout) == ("score", 1920)
    assert meddler.logins > 1
    for client in (ana, radu):
        report = await client.verify(match.id)
        assert (report.problem, report.marked, report.witnessed) == (None, (), True)
        witness = client.witness(match.id)
        assert witness.reveals == match.fairness.reveals[witness.seat]
        assert len(witness.rolls) > report.rolls / 2


async def test_a_chain_that_the_server_put_in_marks_every_roll(ana, radu, meddler):
    forged = links_from("1" * 64, 1)

    def swap_chain(command):
        if command["action"] == "match.ready":
            return command | {"reveal": forged[1]}
        return command | {"commitment": forged[0]}

    meddler.on_command = swap_chain
    match_id = await begin(ana, radu)
    await radu.act(await radu.watch(match_id), "forfeit")
    cheated, other = await ana.verify(match_id), await radu.verify(match_id)
    assert (cheated.foreign_chain, cheated.marked) == (True, (0,))
    assert (other.foreign_chain, other.marked) == (False, ())


async def test_a_discarded_reveal_is_noticed(ana, radu, meddler, caplog):
    meddler.on_command = lambda command: command | {"reveal": None}
    match_id = await begin(ana, radu)
    assert "left out reveal 1" in caplog.text
    await radu.act(await radu.watch(match_id), "forfeit")
    assert (await ana.verify(match_id)).problem.place == "witness.discarded"
    assert (await radu.verify(match_id)).ok


@pytest.mark.parametrize(
    ("lie", "place"),
    [
        (lambda match: match["fairness"].update(commitment="0" * 64), "witness.commitment"),
        (lambda match: match.update(last_roll={"seat": 0, "dice": [6, 6]}), "witness.rolls[0]"),
    ],
)
async def test_a_record_is_checked_against_what_was_shown(ana, radu, meddler, lie, place):
    def on_frame(frame):
        if match := frame.get("result", frame).get("match"):
            lie(match)
        return frame

    meddler.on_frame = on_frame
    match_id = await begin(ana, radu)
    await radu.act(await radu.watch(match_id), "forfeit")
    assert (await ana.verify(match_id)).problem.place == place


async def test_a_seat_without_a_chain_commits_when_ready(ana, radu):
    terms = {"stake": 1000, "settings": asdict(SLOW), "commitment": None}
    table_id = (await ana.send("table.create", **terms))["table"]["id"]
    request = {"table_id": table_id, "request_id": await radu.join_table(table_id)}
    match_id = (await ana.send("table.accept", **request, commitment=None))["match"]["id"]
    assert ana.matches[match_id].fairness.player_commitments[0] is None
    fairness = (await ana.act(ana.matches[match_id], "ready")).fairness
    assert fairness.player_commitments[0]
    await radu.act(await radu.watch(match_id), "ready")
    await soon(ana, lambda: ana.matches[match_id].phase == "move")
    assert ana.matches[match_id].fairness.reveals == (1, 1)


async def test_a_second_device_plays_on_without_the_chain(ana, radu, meddler):
    match_id = await begin(ana, radu)
    async with Client(meddler.login) as phone:
        await phone.act(phone.matches[match_id], "forfeit")
        assert (await phone.verify(match_id)).ok
    assert "reveal" not in meddler.sent("match.forfeit")[0]


async def test_no_link_is_given_away_on_a_command_that_must_fail(ana, radu, meddler):
    match_id = await start_match(ana, radu, 1000, SLOW)
    old = await ana.act(ana.matches[match_id], "ready")
    await ana.act(old, "ready")
    await radu.act(await radu.watch(match_id), "ready")
    await soon(ana, lambda: ana.matches[match_id].phase == "move")
    with pytest.raises(Refused, match="stale"):
        await ana.act(old, "resign", level=1)
    sent = meddler.sent("match.ready") + meddler.sent("match.resign")
    assert ["reveal" in command for command in sent] == [True, False, False]
    assert not ana.witness(match_id).discarded


async def test_two_commands_at_once_reveal_two_links(ana, radu):
    match_id = await begin(ana, radu)
    mover = (ana, radu)[ana.matches[match_id].to_act]
    match = await mover.watch(match_id)
    steps = heuristic.choose(state_of(match)).steps
    await asyncio.gather(mover.act(match, "play", steps=steps), mover.act(match, "forfeit"))
    assert mover.witness(match_id).reveals == 3


async def test_the_example_in_the_manual_plays_a_match(server, radu):
    manual = Path(__file__).parents[2] / "docs" / "client.md"
    example = re.search(r"```python\n(.*?)```", manual.read_text(), re.DOTALL)[1]
    table = await radu.create_table(500, SLOW)
    process = await asyncio.create_subprocess_exec(
        *(sys.executable, "-c", example.replace("http://127.0.0.1:8080", server.url)),
        stdout=asyncio.subprocess.PIPE,
    )
    (request,) = await soon(radu, lambda: radu.tables[table.id].requests)
    await play_match(radu, (await radu.accept(table.id, request.request_id)).id)
    assert b"verified: True" in (await process.communicate())[0]


async def test_no_link_leaves_before_both_seats_have_committed(ana, radu, meddler):
    """As in a tournament, where no seat has a chain until it is ready."""
    sent = []

    def watch(command):
        sent.append(command)
        return command

    meddler.on_command = watch
    terms = {"stake": 1000, "settings": asdict(SLOW), "commitment": None}
    table_id = (await ana.send("table.create", **terms))["table"]["id"]
    request = await radu.send("table.join", table_id=table_id, commitment=None)
    accepted = await ana.send(
        "table.accept", table_id=table_id, request_id=request["request_id"], commitment=None
    )
    match_id = accepted["match"]["id"]
    await ana.act(await ana.watch(match_id), "ready")
    assert not any("reveal" in command for command in sent)
    match = await radu.act(await radu.watch(match_id), "ready")
    assert (match.phase, match.fairness.reveals) == ("move", (1, 1))
    await radu.act(match, "forfeit")
    for client in (ana, radu):
        report = await client.verify(match_id)
        assert (report.problem, report.marked) == (None, ())

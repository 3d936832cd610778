import json
from pathlib import Path

import pytest

from gammonhall.records.position_ids import gnubg_position_id, xgid
from gammonhall.rules import Cube, MatchState, Phase, Rules
from tests.records.gnubg import ask_gnubg

VECTORS = json.loads((Path(__file__).parents[1] / "data" / "position-ids.json").read_text())

SET_XGID = """
def answer(xgid):
    gnubg.command("set xgid " + xgid)
    cube, position = gnubg.cubeinfo(), gnubg.posinfo()
    # GNU Backgammon's player 1 is the one at the bottom, our seat 0.
    return {
        "position_id": gnubg.positionid(),
        "turn": 1 - cube["move"],
        "dice": sorted(position["dice"]) if position["dice"][0] else None,
        "cube": {"value": cube["cube"], "owner": {1: 0, 0: 1}.get(cube["cubeowner"])},
        "score": cube["score"][::-1],
        "crawford_game": bool(cube["crawford"]),
        "length": cube["matchto"],
    }
"""


def test_ids_equal_the_vectors():
    for vector in VECTORS["positions"]:
        state = MatchState(
            Rules(vector["length"]),
            phase=Phase(vector["phase"]),
            cube=Cube(**vector["cube"]),
            **{name: vector[name] for name in ("score", "crawford_game", "turn", "dice")},
            checkers=tuple(map(tuple, vector["checkers"])),
        )
        assert gnubg_position_id(state.position) == vector["position_id"]
        assert xgid(state) == vector["xgid"]


@pytest.mark.slow
def test_gnu_backgammon_reads_each_xgid_as_the_same_position(tmp_path):
    vectors = VECTORS["positions"]
    answers, _ = ask_gnubg(SET_XGID, [vector["xgid"] for vector in vectors], tmp_path)
    for vector, answer in zip(vectors, answers, strict=True):
        dice = vector["dice"] and sorted(vector["dice"])
        expected = vector | {"dice": dice}
        assert answer == {name: expected[name] for name in answer}


def test_an_unlimited_session_states_its_conventions():
    state = MatchState.new(Rules(0, beaver=True, jacoby=True)).open((3, 1))
    assert xgid(state) == "XGID=-b----E-C---eE---c-e----B-:0:0:1:31:0:0:3:0:10"

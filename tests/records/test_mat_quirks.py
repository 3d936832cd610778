"""What real programs write into .mat files, beyond legal plays in two tidy columns."""

import json
from pathlib import Path

import pytest

from gammonhall.records.mat_reader import MatError, read_mat, read_mat_file
from gammonhall.records.position_ids import gnubg_position_id
from gammonhall.rules import Cube, Position
from tests.records.gnubg import ask_gnubg
from tests.records.test_mat_reader import replay

SAMPLES = Path(__file__).parents[3] / "shared" / "data" / "mat-quirks"

OPENED = ("31: 8/5 6/5", "62: 24/18 13/11")
LEFT = {24: 2, 13: 5, 8: 2, 6: 4, 5: 2}  # after those openings
RIGHT = {24: 1, 18: 1, 13: 4, 11: 1, 8: 3, 6: 5}
WINS = "Wins 1 point"
RACE = "; Set Pos=-AA--------------------aa-/0"
CLOSED_OUT = "; Set Pos=aBBBBBB------C-----e------/0"


def game(*rows, score=(0, 0), names=("ana", "radu")):
    """A row is its two cells, or a whole line. The first is line 4 of a file."""
    lines = [" Game 1", f" {names[0]} : {score[0]}                {names[1]} : {score[1]}"]
    for number, row in enumerate(rows, 1):
        lines.append(row if isinstance(row, str) else f"{number:3}) {row[0]:27} {row[1]}")
    return "\n".join(lines) + "\n"


def read(*rows, length=9, then="", **heading):
    return read_mat(f"{length} point match\n{game(*rows, **heading)}{then}")


def marker(own, other, names="ana;radu"):
    """An illegal play's position, from the side of the first of the names."""
    points = [own.get(point, 0) - other.get(25 - point, 0) for point in range(1, 25)]
    board = ";".join(map(str, [-other.get(25, 0), *points, own.get(25, 0)]))
    return f"Illegal play (9;0;1;0;0;{names};0;0;0;1;0;{board};2;1;)"


@pytest.mark.skipif(not SAMPLES.exists(), reason="the samples are not in the project")
def test_the_samples_give_the_expected_results():
    for name, expected in json.loads((SAMPLES / "expected.json").read_text()).items():
        found = json.loads(replay(SAMPLES / name, "--json", *expected.pop("flags", ())).stdout)
        found["has_notes"] = bool(found["notes"])
        pairs = zip(found["games"], expected["games"], strict=True)
        found["games"] = [{field: ours[field] for field in theirs} for ours, theirs in pairs]
        assert {field: found[field] for field in expected} == expected, name


@pytest.mark.parametrize("names", ["{};{}", "Takes 2) 31:;Wins (2)", ";"])
@pytest.mark.parametrize("side", [0, 1])
@pytest.mark.parametrize("mover", [0, 1])
def test_an_illegal_play_goes_on_from_its_position_seen_from_either_side(mover, side, names):
    # The left hits with a 6-1 played as 6-2, or the right plays it as 6-3.
    boards = [LEFT | {13: 3, 7: 1, 11: 1}, RIGHT | {18: 0, 25: 1}]
    if mover:
        boards = [LEFT | {24: 1, 21: 1}, RIGHT | {18: 0, 9: 1}]
    first, second = ("ana", "radu")[side], ("ana", "radu")[1 - side]
    cell = f"61: {marker(boards[side], boards[1 - side], names.format(first, second))}"
    match = read(OPENED, ("21: 24/21", cell) if mover else (cell, "21: ????"))
    assert match.games[0].checkers == Position.of(*boards)
    assert match.notes == (
        "game 1, line 5: an illegal play of the 61 stood; "
        "the game goes on from the position that the file gives",
    )


@pytest.mark.slow
def test_illegal_plays_as_gnu_backgammon_exports_them(tmp_path):
    source = """
def answer(question):
    path, commands = question
    for command in ("set seed 3", "new match 5", "set turn 0", *commands):
        gnubg.command(command)
    gnubg.command("export match snowietxt " + path)
    return gnubg.board()
"""
    plays = ["set dice 3 1", "8/5 6/5", "set dice 6 2", "24/18 13/11"]
    left = gnubg_position_id(Position.of(RIGHT | {18: 0, 25: 1}, LEFT | {13: 3, 7: 1, 11: 1}))
    right = gnubg_position_id(Position.of(LEFT, RIGHT | {18: 0, 9: 1}))
    edits = {
        "left": ["set dice 6 1", "13/7 8/7", f"set board {left}", "set dice 2 1", "bar/23 6/5"],
        "right": [f"set board {right}", "set dice 2 1", "6/4 6/5"],
    }
    questions = [(str(tmp_path / name), [*plays, *edit]) for name, edit in edits.items()]
    boards, _ = ask_gnubg(source, questions, tmp_path)
    for mover, ((path, _), board) in enumerate(zip(questions, boards, strict=True)):
        match = read_mat_file(Path(path))
        checkers = match.games[0].checkers
        assert [list(checkers[seat][1:]) for seat in (1 - mover, mover)] == board
        assert "illegal play" in match.notes[0]


@pytest.mark.parametrize("names", ["ana;radu", "radu;ana"])
def test_in_place_of_the_opening_it_can_give_any_position(names):
    boards = {"ana": {4: 1, 1: 2}, "radu": {2: 2}}
    cell = f"66: {marker(*(boards[name] for name in names.split(';')), names)}"
    (played,) = read((cell, "Doubles => 2"), ("Takes", "22: 2/off(2)")).games
    assert (played.winner, played.points, played.ending) == (1, 2, "bearoff")


def test_an_illegal_play_can_bear_off_the_last_checker():
    (played,) = read(RACE, (f"21: {marker({2: 1, 1: 1}, {}, 'radu;ana')}", "")).games
    assert (played.winner, played.points, played.ending) == (0, 1, "bearoff")


@pytest.mark.parametrize(
    ("rows", "winner"),
    [
        ([("42: 8/4 6/4", "41: 18/14 11/10"), ("41: 18/14 11/10", WINS)], 1),
        ([("42: 8/4 6/4", "41: 18/14 11/10"), ("53: 18/14 11/10", WINS)], 1),
        ([("42: 8/4 6/4", "41: 18/14 11/10"), ("00: 18/14 11/10", WINS)], 1),
        ([("42: 8/4 6/4", "41: 18/14 11/10"), ("18/14 11/10", WINS)], 1),
        ([("42: 8/4 6/4", "41: 18/14 11/10"), (WINS, "41: 18/14 11/10")], 0),
        ([("21: 5/3 5/4", "21: 5/3 5/4"), (WINS, "")], 0),
        ([("Cannot Move", WINS)], 1),
        ([("Doubles => 2", "Drops"), (WINS, "Drops")], 0),
        ([("42: 8/4 6/4", "Doubles => 2"), ("Doubles => 2", WINS)], 1),
        ([("Doubles => 2", "Takes"), ("Takes", WINS)], 1),
        ([("42: 8/4 6/4", "Doubles => 2"), ("Takes", "Takes"), ("", "21: 6/3"), ("", WINS)], 1),
        ([RACE, ("", "65: 2/0 1/0"), ("65: 2/0 1/0", WINS)], 1),
        (["; Set Pos=-AA--------------------ac-/0", ("", "65: 2/0 1/0"), ("65: 2/0 1/0", WINS)], 1),
    ],
)
def test_text_left_in_a_cell_that_should_be_empty_is_ignored_with_a_note(rows, winner):
    match = read(OPENED, *rows)
    assert match.games[0].winner == winner
    assert match.notes[-1].endswith("is left over from another cell; ignored")


def test_a_repeat_that_is_legal_counts_with_a_note():
    match = read(OPENED, ("62: 24/18 13/11", WINS))
    assert (match.games[0].winner, match.games[0].checkers[0][18]) == (1, 1)
    assert match.notes[0].endswith("repeats another cell, but is legal and counts")


def test_the_cell_before_a_right_hand_opening_may_hold_the_last_games_text():
    second = game(("41: 18/14 11/10", "42: 8/4 6/4"), ("61: 13/7 8/7", ""), score=(0, 1))
    match = read(OPENED, ("42: 8/4 6/4", "41: 18/14 11/10"), ("", WINS), then=second)
    assert [moment.event.seat for moment in match.games[1].moments] == [1, 1, 0, 0]


def test_a_roll_with_no_move_may_keep_the_play_before_it():
    match = read(CLOSED_OUT, ("21: 13/10", "65: 13/10"), ("21: 13/10", "43: 0/0"))
    assert match.games[0].checkers[0][10] == 2
    assert match.notes[1:] == (
        "game 1, line 5: the 65 has no move, so the repeated '13/10' is ignored",
    )


@pytest.mark.parametrize(
    ("rows", "winner"),
    [
        ([("53: 13/8", ""), ("", WINS)], 1),
        ([("53: 13/10", WINS)], 1),
        ([("53: 13/10 ????", WINS)], 1),
        ([("53: 13/10", "00: ????"), (WINS, "")], 0),
        ([("33: 13/7 6/3", "Resigns")], 0),
        ([("53: 13/5", "44: 13/9(3)"), (WINS, "")], 0),
        ([("00: ????", WINS)], 1),
        ([("00:", "00:"), (WINS, "")], 0),
        ([("53: 13/5", "00:"), (WINS, "")], 0),
        ([("53: 13/5", "00: ????")], 0),
        ([("00:", "")], 1),
        ([("53: ???", "00:"), ("", WINS)], 1),
        ([("Doubles => 2", "00: ????"), (WINS, "")], 0),
    ],
)
def test_a_resignation_in_mid_move_or_as_00(rows, winner):
    (played,) = read(OPENED, *rows).games
    assert (played.winner, played.ending, played.points) == (winner, "resign", None)


@pytest.mark.parametrize("arrow", ["=> 2", "==> 2", "===>2", "-> 2", "> 2", "= 2", "to 2", ""])
def test_any_arrow_may_follow_a_double(arrow):
    assert read(OPENED, (f"Doubles {arrow}", "Takes")).games[0].cube == 2


@pytest.mark.parametrize("doubler", [0, 1])
@pytest.mark.parametrize(
    ("cells", "cube", "doubler_wins"),
    [
        (["Beavers => 8", "", "21: 6/3"], 8, None),
        (["Raccoons => 8", "Takes", "21: 6/3"], 8, None),
        (["Doubles => 8", "Takes"], 8, None),
        (["Raccoons"], 8, None),
        (["Beavers => 8", "Drops"], 4, True),
        (["Beavers => 8", "Beavers => 16", "21: 6/3"], 16, None),
        (["Raccoons => 8", "Otters => 16", "Drops"], 8, False),
        (["Beavers => 8", "", "21: 6/3", "Doubles => 16", "Drops"], 8, False),
    ],
)
def test_raccoons_leave_the_cube_with_the_player_who_beavered(doubler, cells, cube, doubler_wins):
    cells = ["42: 8/4 6/4"] * doubler + ["Doubles => 2", "Beavers => 4", *cells, ""]
    match = read(OPENED, *zip(cells[::2], cells[1::2], strict=False), length=0)
    (played,) = match.games
    assert played.cube == cube
    if doubler_wins is not None:
        assert (played.winner == doubler, played.points) == (doubler_wins, cube)
    assert "a raccoon offers the cube at 8" in match.notes[0]


@pytest.mark.parametrize(
    ("suffix", "cube"),
    [("/0", Cube()), ("", Cube()), ("/2", Cube(4, 1)), ("/-1", Cube(2, 0))],
)
@pytest.mark.parametrize("before", [[], [OPENED], [("31: 8/5 6/5", "62: ???")]])
@pytest.mark.parametrize("row", [("66: 2/0 1/0", ""), ("", "66: 2/0 1/0")])
def test_set_pos_gives_the_board_and_the_cube_and_either_player_goes_on(before, row, suffix, cube):
    match = read(*before, RACE.replace("/0", suffix), row)
    (played,) = match.games
    assert (played.winner, played.points) == (row.index("66: 2/0 1/0"), cube.value)
    assert played.moments[-2].before.cube == cube
    assert "set up by hand" in match.notes[0]


def test_set_pos_has_the_left_hand_player_in_capitals_and_a_bar_at_each_end():
    (played,) = read("; Set Pos=b--C------------------d--A/0").games
    assert played.checkers == Position.of({3: 3, 25: 1}, {3: 4, 25: 2})


def test_set_pos_that_changes_nothing_leaves_no_trace():
    opening, reached = "-b----E-C---eE---c-e----B-/0", "-a---BDaB---dEa--c-e----B-/0"
    rows = OPENED, ("42: 8/4 6/4", "")
    match = read(f"; Set Pos={opening}", rows[0], f"; Set Pos={reached}", rows[1])
    assert match == read(*rows)


@pytest.mark.parametrize(
    ("rows", "line", "reason"),
    [
        ([("53: 13/7", WINS)], 5, "illegal play 53: 13/7"),
        ([("41: 18/14 11/10", WINS)], 5, "no checker on the 18-point"),
        ([("53: 13/8", "21: 6/3"), (WINS, "")], 5, "both dice can be played"),
        ([("21: 5/3 5/4", "21: 5/3 5/4")], 5, "no checker on the 5-point"),
        ([("21: 5/3 5/4", "21: 5/3 5/4"), ("61: 13/6", WINS)], 5, "no checker on the 5-point"),
        ([("00:", "21: 6/3")], 5, "the turn of the player on the left"),
        ([("00: 13/8", WINS)], 5, "'00: 13/8' is not a roll"),
        ([("ana", WINS)], 5, "'ana' is not a roll"),
        ([(WINS, WINS)], 5, "both columns"),
        ([CLOSED_OUT, ("21: 13/10", "65: bar/19")], 6, "no checker can move"),
        ([("61: Illegal play", "21: 6/3")], 5, "no readable position"),
        ([(f"61: {marker(RIGHT, LEFT | {4: 1})}", "")], 5, "has 16 checkers of one player"),
        ([(f"61: {marker({6: 5}, {5: 3})}", "")], 5, "the other player 3 checkers, not 15"),
        ([(f"61: {marker(RIGHT, LEFT)}", "21: 7/4")], 5, "no checker on the 7-point"),
        (["; Set Pos=-OA--------------------aa-/0"], 5, "has 16 checkers of one player"),
        (["; Set Pos=-AA-----------------------/0"], 5, "a player with no checkers"),
        ([RACE.replace("/0", "/1"), ("Doubles => 4", "")], 6, "the opponent owns the cube"),
        ([("Doubles ==> 4", "")], 5, "would turn to 2"),
        ([("Doubles", "Beavers"), ("Raccoons => 16", "")], 6, "would turn to 8"),
        ([("Doubles", "Beavers"), *[("Beavers", "Beavers")] * 10], 15, "over 1,048,576"),
    ],
)
def test_what_only_looks_like_a_quirk_is_refused(rows, line, reason):
    with pytest.raises(MatError, match=f"^game 1, line {line}: .*{reason}"):
        read(OPENED, *rows)


@pytest.mark.parametrize("heading", [f"{RACE}\n5 point match", f"5 point match\n{RACE}"])
def test_set_pos_outside_a_game_is_not_passed_over(heading):
    with pytest.raises(MatError, match='"Set Pos" comes before'):
        read_mat(f"{heading}\n{game(OPENED)}")


@pytest.mark.parametrize(
    ("written", "name"),
    [
        ("ana,1612", "ana"),
        ("Pop, Ana, 1612.45", "Pop, Ana"),
        ("ana,1612.45/340", "ana"),
        ("ana (987)", "ana"),
        ("Pop, Ana", "Pop, Ana"),
        ("ana 1612", "ana 1612"),
        ("ana (2)", "ana (2)"),
    ],
)
def test_a_rating_is_no_part_of_a_name(written, name):
    assert read(names=(written, written)).names == (name, name)


def test_a_name_that_a_tag_confirms_keeps_its_number():
    text = f'; [Player 2 "ana (1987)"]\n5 point match\n{game(names=("ana (1987)", "radu (1650)"))}'
    assert read_mat(text).names == ("ana (1987)", "radu")


GAMMON = ("; Set Pos=-A-----------o------------/0", ("21: 1/0", ""), ("Wins 2 points", ""))


@pytest.mark.parametrize(
    ("tag", "next_score", "points", "note"),
    [
        ("", 1, 1, "the Jacoby rule, which is assumed, makes it 1"),
        ("", 2, 2, "so Jacoby is taken to be off"),
        ("On", 2, 1, "the rules make it 1"),
        ("Off", 2, 2, "set up by hand"),
    ],
)
def test_without_a_tag_a_sessions_scores_show_the_jacoby_rule(tag, next_score, points, note):
    match = read_mat(
        f'; [Jacoby "{tag}"]\n0 point match\n{game(*GAMMON)}{game(score=(next_score, 0))}'
    )
    assert (match.rules.jacoby, match.games[0].points) == (points == 1, points)
    assert any(it.endswith(note) or f"{note}," in it for it in match.notes)


def test_a_resigned_gammon_says_nothing_about_jacoby():
    assert read(OPENED, ("Wins 2 points", ""), length=0, then=game(score=(2, 0))).rules.jacoby


def test_notes_are_bounded():
    notes = read_mat("1 point match\n" + "Game 1\n:1:2\n" * 2000).notes
    assert (len(notes), notes[-1]) == (1001, "the notes after the first 1,000 are left out")


@pytest.fixture
def nordic(tmp_path):
    path = tmp_path / "match.mat"
    text = f"5 point match\n{game(OPENED, names=('Søren', 'radu'))}"
    path.write_bytes(text.encode("cp1252").ljust(200))
    return path


def test_an_encoding_is_given_or_else_named_in_a_note(nordic):
    given = json.loads(replay(nordic, "--json", "--encoding", "cp1252").stdout)
    assert (given["players"], given["notes"]) == (["Søren", "radu"], [])
    assert read_mat_file(nordic, "latin-1").names == ("Søren", "radu")
    assumed = json.loads(replay(nordic, "--json").stdout)
    (note,) = assumed["notes"]
    named = note.removeprefix("the file is not Unicode, and ").split()[0]
    assert assumed["players"][0] == "Søren".encode("cp1252").decode(named)


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16"])
def test_unicode_needs_no_note(nordic, encoding):
    nordic.write_text(nordic.read_text("cp1252"), encoding)
    match = read_mat_file(nordic)
    assert (match.names[0], match.notes) == ("Søren", ())


@pytest.mark.parametrize(
    ("encoding", "message"),
    [
        ("utf-8", "line 3: the byte 0xF8 does not fit the encoding utf-8"),
        ("utf-16", "read as utf-16, this is not a .mat file"),
        ("klingon", "unknown encoding 'klingon'"),
        ("base64", "unknown encoding 'base64'"),
        ("", "unknown encoding ''"),
    ],
)
def test_an_encoding_that_is_unknown_or_does_not_fit_is_refused(nordic, encoding, message):
    result = replay(nordic, "--encoding", encoding)
    assert (result.exit_code, result.stdout) == (1, "")
    assert message in result.stderr


@pytest.mark.parametrize(
    ("name", "content", "program"),
    [
        ("match.sgf", b"\n(;FF[4]GM[6])", "GNU Backgammon"),
        ("match.mat", b"(;FF[4]GM[6])", "GNU Backgammon"),
        ("MATCH.XG", bytes(range(256)), "eXtreme Gammon"),
        ("match.mat", b"RGMH\x01" + bytes(99), "eXtreme Gammon"),
    ],
)
def test_a_programs_own_format_is_refused_with_how_to_export(name, content, program, tmp_path):
    (tmp_path / name).write_bytes(content)
    result = replay(tmp_path / name)
    assert result.exit_code == 1
    assert f"not a .mat file: open it in {program}, and export" in result.stderr


def test_a_mat_file_is_read_whatever_its_name(nordic):
    assert replay(nordic.rename(nordic.with_suffix(".sgf"))).exit_code == 0

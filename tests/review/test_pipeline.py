"""From the end of a match to its review, whatever the queue and the engine do."""

import json

import pytest

from gammonhall.domain.review import Candidate, CubeVerdict, Note, Outcomes
from gammonhall.domain.review_progress import GIVE_UP_MS, MAX_TRIES, PATIENCE_MS
from gammonhall.protocol.base import MAX_FRAME_BYTES
from gammonhall.rules import Action
from gammonhall.service.review import analysing
from gammonhall.service.review.analysing import analyse_piece
from tests.review.club import losing, refusal_of

SLOPPY = losing(0.01, 0.03)


def broken(moments, first_event):
    raise RuntimeError("the engine fell over")


def notes_of(club, match_id):
    pages = club.pages("ana", "review.get", match_id=match_id)
    return [note for page in pages for note in page["notes"]]


def assert_each_play_noted_once(club, match_id):
    pages = club.pages("ana", "match.history", match_id=match_id)
    events = [event for page in pages for event in page["events"]]
    plays = [(index, it["seat"]) for index, it in enumerate(events) if it["type"] == "play"]
    assert [(note["event"], note["seat"]) for note in notes_of(club, match_id)] == plays
    assert sum(player["decisions"] for player in club.review(match_id)["players"]) == len(plays)


def test_a_finished_match_is_pending_and_then_ready(club):
    match_id = club.play()
    pending = club.review(match_id)
    assert (pending["status"], pending["players"], pending["notes"]) == ("pending", None, [])

    club.analyse(SLOPPY)

    review = club.review(match_id)
    assert (review["status"], review["progress"]) == ("ready", 1)
    assert [player["error_rate"] for player in review["players"]] == [5, 15]
    assert {note.get("grade") for note in review["notes"] if note["seat"] == 1} == {"error"}
    assert_each_play_noted_once(club, match_id)


def test_a_long_match_is_done_in_pieces(club, monkeypatch):
    monkeypatch.setattr(analysing, "PAGES_IN_PIECE", 2)
    match_id = club.play(length=3)

    analyse_piece(club.room, club.queue.popleft(), SLOPPY)

    assert 0 < club.review(match_id)["progress"] < 1
    assert list(club.queue) == [match_id]
    club.analyse(SLOPPY)
    assert_each_play_noted_once(club, match_id)


def test_repeated_jobs_and_messages_count_a_match_once(club):
    match_id = club.play()

    def interrupted(moments, first_event):
        analyse_piece(club.room, match_id, broken)
        return SLOPPY(moments, first_event)

    analysing.match_ended(club.room, match_id)
    club.analyse(interrupted)
    analyse_piece(club.room, match_id, broken)
    analysing.match_ended(club.room, match_id)

    assert not club.queue
    assert_each_play_noted_once(club, match_id)
    assert len(club.send("ana", "review.trend")["points"]) == 1


def test_a_worker_given_up_for_dead_changes_nothing_when_it_returns(club):
    match_id = club.play()

    def stalled(moments, first_event):
        club.advance(PATIENCE_MS + 1000)
        club.analyse(SLOPPY)
        return losing(1, 1)(moments, first_event)

    club.analyse(stalled)

    assert [player["error_rate"] for player in club.review(match_id)["players"]] == [5, 15]
    assert_each_play_noted_once(club, match_id)


def test_a_lost_message_is_sent_again(club):
    match_id = club.play()
    club.queue.clear()

    club.advance(PATIENCE_MS)

    assert list(club.queue) == [match_id]


def test_a_crash_resumes_at_the_page_it_was_on(club):
    match_id = club.play()
    starts = []

    def flaky(moments, first_event):
        starts.append(first_event)
        return (broken if len(starts) == 2 else SLOPPY)(moments, first_event)

    with pytest.raises(RuntimeError):
        club.analyse(flaky)
    club.advance(PATIENCE_MS)
    club.analyse(flaky)

    assert starts[:4] == [0, 40, 40, 80]
    assert_each_play_noted_once(club, match_id)


def test_a_match_that_cannot_be_analysed_is_paid_and_ends_as_failed(club):
    match_id = club.forfeit()
    for _ in range(MAX_TRIES):
        with pytest.raises(RuntimeError):
            club.analyse(broken)
        club.advance(PATIENCE_MS)
    club.advance(10 * PATIENCE_MS)

    assert club.review(match_id)["status"] == "failed"
    assert not club.queue
    assert club.metrics["ReviewFailures"] == [1]
    assert club.send("ana", "me")["wallet"] == {"available": 1_000_920, "held": 0}


def test_a_queue_that_nobody_reads_is_given_up_after_a_few_messages(club):
    match_id = club.forfeit()

    club.advance(2 * GIVE_UP_MS)

    assert club.review(match_id)["status"] == "failed"
    assert len(club.queue) < 12


def test_a_message_about_no_review_is_dropped(club):
    match = club.begin()
    analyse_piece(club.room, match["id"], broken)
    analyse_piece(club.room, "nonsense", broken)
    assert not club.queue


def test_with_review_off_the_room_says_so_and_catches_up_when_asked_later(club_without_review):
    club = club_without_review
    match_id = club.play()
    assert club.send("ana", "room.info")["review"] is False
    assert club.review(match_id)["status"] == "off"

    club.switch_review(on=True)
    assert [club.review(match_id)["status"] for _ in range(2)] == ["pending", "pending"]
    assert list(club.queue) == [match_id]
    club.analyse(SLOPPY)

    club.switch_review(on=False)
    assert club.review(match_id)["status"] == "ready"


@pytest.mark.parametrize("viewer", ["ana", "eve", "boss"])
def test_nobody_gets_a_review_of_a_match_in_play(club, viewer):
    match = club.play_on(club.begin(length=5), until=lambda match: match["game"] == 2)
    assert refusal_of(club.review, match["id"], viewer) == ("not_allowed", "running")
    club.advance(1000)
    assert not club.queue


def test_a_void_match_has_nothing_to_review(club):
    match_id = club.begin()["id"]
    club.send("boss", "operator.void", match_id=match_id, reason="maintenance")
    club.advance(1000)
    assert club.review(match_id)["status"] == "unplayed"
    assert not club.queue


def test_a_private_review_is_for_its_players_and_operators(club):
    match_id = club.play("ana", "radu", "private")
    club.analyse(SLOPPY)
    assert refusal_of(club.review, match_id, "eve") == ("forbidden", "private")
    assert club.review(match_id, "radu") == club.review(match_id, "boss")


def test_others_see_no_trace_of_private_and_incognito_matches(club):
    public = club.play()
    club.analyse(SLOPPY)
    seen_before = club.send("eve", "review.trend", player_id="ana")
    hidden = [club.play("ana", "radu", convention) for convention in ("incognito", "private")]
    club.analyse(losing(0.2, 0.2))

    assert [point["match_id"] for point in seen_before["points"]] == [public]
    assert seen_before["overall"]["error_rate"] == 5
    for viewer in ("eve", "radu"):
        assert club.send(viewer, "review.trend", player_id="ana") == seen_before
    for viewer in ("ana", "boss"):
        points = club.send(viewer, "review.trend", player_id="ana")["points"]
        assert [point["match_id"] for point in points] == [public, *hidden]
    assert "ana" not in json.dumps(club.review(hidden[0], "eve"))


def test_unknown_matches_and_players_are_not_found(club):
    assert refusal_of(club.review, "nothing") == ("not_found", None)
    assert refusal_of(club.send, "ana", "review.trend", player_id="nobody") == ("not_found", None)


def test_conventions_beyond_the_engine_are_named(club):
    plain = club.forfeit("ana", "radu", "crawford", length=5)
    unusual = club.forfeit("ana", "radu", "jacoby", "beaver", length=5)
    assert club.review(plain)["caveats"] == []
    assert club.review(unusual)["caveats"] == ["jacoby", "beaver", "no_crawford"]


def test_the_longest_notes_fit_in_a_frame(club):
    play = Candidate(((24, 23),) * 4, -10.1234, Outcomes(*[0.1234] * 5))
    cube = CubeVerdict(-10.1234, -10.1234, -10.1234, Action.DOUBLE, -10.1234)

    def wordy(moments, first_event):
        for number, moment in enumerate(moments, 100_000):
            details = {"plays": (play,) * 5} if moment.event.steps else {"cube": cube}
            yield Note(number, 0, 0.1234, luck=-0.1234, lost=10.1234, **details)

    match_id = club.play()
    club.analyse(wordy)

    sizes = [len(json.dumps(page)) for page in club.pages("ana", "review.get", match_id=match_id)]
    assert 20_000 < max(sizes) < MAX_FRAME_BYTES - 1000


def test_an_operator_can_retry_a_failed_review_and_no_other(club):
    match_id = club.forfeit()
    refusal = refusal_of(club.send, "boss", "operator.retry_review", match_id=match_id)
    assert refusal == ("not_allowed", "not_failed")
    club.advance(2 * GIVE_UP_MS)
    assert club.review(match_id)["status"] == "failed"

    club.send("boss", "operator.retry_review", match_id=match_id)
    club.analyse(SLOPPY)

    assert club.review(match_id)["status"] == "ready"

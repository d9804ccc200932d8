from tests.exchange.export.ambush import ambush, recorded
from tests.fights import english


def test_reading_in_order_and_seeking_give_the_same_views():
    for audience in ("narrator", "players"):
        recording = recorded(ambush(), audience)
        sought = [recording.view(position).state for position in range(recording.last + 1)]
        assert [view.state for view in recording.views()] == sought
        assert [state.step for state in sought] == list(range(recording.last + 1))


def test_it_stays_as_it_was_while_the_fight_goes_on():
    fight = ambush()
    recording, before = recorded(fight), fight.state
    fight.do("undo | undo | say Something else")
    assert recording.view(recording.last).state == before
    assert "fled" in english(recording.lines(recording.last)[0].words)


def test_landmarks_are_where_the_lines_are():
    recording = recorded(ambush())
    assert recording.rounds == [(8, 1), (15, 2)]
    assert recording.landmarks["turn"] == [8, 12, 14, 15]
    assert (recording.landmarks["wound"], recording.landmarks["rout"]) == ([16], [17])


def test_what_is_hidden_or_taken_back_is_no_landmark():
    assert len(recorded(ambush(), "players").landmarks["turn"]) == 3
    assert recorded(ambush().do("retract 17")).landmarks["rout"] == []


def test_a_search_finds_only_what_the_audience_saw():
    assert recorded(ambush()).search("UNDER the mát", english) == [4]
    assert recorded(ambush(), "players").search("under the mat", english) == []

"""What every screen shares."""

from tests.viewers import see_library
from ultenor_tui.core.errors import Refusal
from ultenor_tui.core.text.words import joined


def test_a_refusal_from_any_binding_is_a_message(monkeypatch):
    def refuse(place):
        raise Refusal(joined("Not that way."))

    viewer = see_library()
    monkeypatch.setattr(viewer.controller, "light", refuse)
    assert "Not that way." in viewer.press("down").text

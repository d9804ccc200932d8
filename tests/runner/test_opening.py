import pytest

from ultenor_tui.core.text.language import Translator
from ultenor_tui.exchange import sheets
from ultenor_tui.runner.opening import open_demo
from ultenor_tui.systems import BUILT_IN


@pytest.mark.parametrize("system", BUILT_IN)
def test_a_demo_opens_without_reading_the_labels_of_other_languages(system, monkeypatch):
    """Their catalogues would add a tenth to the time of the start."""
    asked = []
    monkeypatch.setattr(sheets, "Translator", lambda *given: asked.extend(given[:1]) or Translator(*given))
    with open_demo(system).save as save:
        assert save.timeline.state.combatants
    assert asked == []

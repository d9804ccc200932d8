"""What holds for every form of export."""

import pytest

from tests.exchange.export.ambush import SCRIPT, ambush, recorded
from tests.fights import Fight, english
from ultenor_tui.core.state.events import EncounterSet, Joined, Said, Step
from ultenor_tui.core.state.state import Combatant, State
from ultenor_tui.core.text.words import Text
from ultenor_tui.exchange.export.formats import FORMATS
from ultenor_tui.exchange.export.recording import Recording
from ultenor_tui.store.save import Save

pytestmark = pytest.mark.parametrize("export", FORMATS.values(), ids=FORMATS)


def test_the_players_file_holds_no_secret(export):
    narrators, players = (export(recorded(ambush(), each), english) for each in ("narrator", "players"))
    for secret in ("Lurker", "under the mat", "hexed"):
        assert secret in narrators
        assert secret not in players


def test_the_players_file_is_the_same_as_if_there_had_been_no_secrets(export):
    # A hidden one's turn is left out of both: players do see that nobody they know has it.
    lines = SCRIPT.split("*next")[0].splitlines()
    secretive = Fight("\n".join(line.lstrip("*") for line in lines))
    plain = Fight("\n".join(line for line in lines if not line.startswith("*")))
    assert export(recorded(secretive, "players"), english) == export(recorded(plain, "players"), english)


def test_an_empty_save_is_exported(export):
    assert "Encounter" in export(recorded(Fight()), english)


def test_a_missing_game_is_shown_by_its_ids_and_no_terminal_escape_gets_through(export):
    nasty = "a\x1b[2J\x9b\x07\u202e\nb"
    save = Save.in_memory(State("elsewhere"), 1)
    orc = Combatant(1, nasty, nasty, "foes", nasty, at=(3, 3), out=nasty)
    said = Said(Text("elsewhere.zap", {"who": orc.mention, "volts": 9}))
    save.append(Step(nasty, (EncounterSet("title", nasty), Joined(orc), said)))
    text = export(Recording(save.timeline), english)
    assert "elsewhere.zap" in text
    assert "volts=9" in text
    assert not [each for each in ("\x1b", "\\u001b", "\x9b", "\x07", "\u202e", "\nb ") if each in text]

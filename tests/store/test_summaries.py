from tests.store.saving import words, write_fight
from ultenor_tui.core.state.events import CombatantSet, EncounterSet, Joined, RoundBegan, Step
from ultenor_tui.core.state.state import Combatant
from ultenor_tui.store.save import Save
from ultenor_tui.store.save_list import summary


def test_a_summary_tells_of_the_steps_in_force(tmp_path):
    path = write_fight(tmp_path / "fight.jsonl")
    assert (summary(path).phase, summary(path).party) == ("setup", ("João",))
    with Save.read(path) as save:
        save.claim()
        orc = Joined(Combatant(2, "Orc", "a", "foes", "Orc"))
        save.append(Step("go", (orc, CombatantSet(1, "name", "Ana"), EncounterSet("phase", "running"))))
        save.append(Step("next", (RoundBegan(1),)))
        save.append(Step("next", (RoundBegan(2),)))
        save.undo()
    found = summary(path)
    assert (found.system, found.title, found.phase, found.round) == ("game", "Ruined wall", "running", 1)
    assert (found.party, found.steps, found.created, found.problem) == (("Ana",), 6, save.created, None)
    assert abs(found.modified.timestamp() - path.stat().st_mtime) < 1


def test_a_file_that_does_not_open_is_listed_with_the_reason(tmp_path):
    path = write_fight(tmp_path / "fight.jsonl")
    path.write_bytes(path.read_bytes().replace(b'"value":2', b'"value":22'))
    assert "line 4" in words(summary(path).problem)
    assert summary(path).title == "Ruined wall"
    path.write_text("Dear diary")
    assert "not an ultenor save" in words(summary(path).problem)
    path.unlink()
    assert "no save at" in words(summary(path).problem)

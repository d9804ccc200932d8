"""One spell laid out: its cost, its target, and what taking an L would add."""

from ultenor_tui.api.dice import describe_odds
from ultenor_tui.api.panels import Button, Cell, Inputs, Page, Panel, Pick, Row, Section, View
from ultenor_tui.api.state import Combatant, State
from ultenor_tui.api.table import distance
from ultenor_tui.api.verbs import naming, quote
from ultenor_tui.api.words import Words, _, joined
from ultenor_tui.systems.cof.display import describe_arm, reserve
from ultenor_tui.systems.cof.panels.parts import NOBODY, enemies_first, pick_rows, picked
from ultenor_tui.systems.cof.rules.attack_odds import Blow, attack_check, obstacle
from ultenor_tui.systems.cof.rules.casting_cost import full_hands, mana_cost, why_no_spell
from ultenor_tui.systems.cof.rules.magic import boosted, boosts_of
from ultenor_tui.systems.cof.rules.weapons import Arm, arm_from, own_spells
from ultenor_tui.systems.cof.sheet.kinds import HIGHEST_RANK
from ultenor_tui.systems.cof.sheet.sheet import left, most

_WAYS: dict[str, tuple[str, Words, str]] = {
    "": ("A", _("as it is"), ""),
    "dice": ("L", _("larger dice"), "limited"),
    "duration": ("L", _("duration ×2"), "double=duration"),
    "range": ("L", _("range ×2"), "double=range"),
}


def build(view: View, inputs: Inputs) -> Page:
    state, everyone = view.state, view.lineup
    if not everyone:
        return NOBODY
    caster = picked(inputs, "caster", everyone, state.current or next(filter(_has_magic, everyone), None))
    spells = {f"kept {each.name}": each for each in own_spells(caster.sheet)} | {
        str(rank): arm_from(caster.sheet, "", {"rank": rank}) for rank in range(1, HIGHEST_RANK + 1)
    }
    spell = spells.get(inputs.get("cast.spell", "")) or next(iter(spells.values()))
    targets = _targets(everyone, caster, spell)
    target = picked(inputs, "cast.how.target", targets)
    ways = ("", *boosts_of(spell.values)) if spell.name else tuple(_WAYS)
    way = next((each for each in ways if each == inputs.get("cast.how.way")), "")
    blow = Blow(caster, target, arm_from(caster.sheet, spell.name, boosted(spell.values, way)))
    rows = tuple(_spell_row(caster, key, each, each is spell) for key, each in spells.items())
    sections = (
        Section(joined(_("Spells"), caster, reserve(caster, "pm").words), rows),
        Section(_("Target"), pick_rows("cast.how.target", targets, target), column=1),
        Section(_("Action"), tuple(_way_row(each, way) for each in ways), column=2),
        Section(_("Caster"), pick_rows("caster", everyone, caster, "cast."), column=2),
    )
    return Page(sections, _buttons(blow, way), _headline(state, blow))


def _has_magic(who: Combatant) -> bool:
    return bool(own_spells(who.sheet) or most(who.sheet, "pm"))


def _targets(everyone: list[Combatant], caster: Combatant, spell: Arm) -> list[Combatant]:
    """For healing, the ally who has lost most comes first, and then the nearest."""
    if "heal" in spell.values:
        nearest_first = sorted(everyone, key=lambda who: distance(caster, who) or 0)
        return sorted(
            nearest_first,
            key=lambda who: (who.opposes(caster), left(who.sheet, "pv") - most(who.sheet, "pv")),
        )
    others = [who for who in enemies_first(everyone, caster) if who.id != caster.id]
    if spell.damage and others:
        return others
    return [caster, *others] if spell.name and not spell.values.get("range") else [*others, caster]


def _rank(spell: Arm) -> int:
    return int(spell.values.get("rank", 1))


def _spell_row(caster: Combatant, key: str, spell: Arm, is_chosen: bool) -> Row:
    cost = mana_cost(_rank(spell))
    cells = (
        spell.name or Cell(_("Another"), "dim"),
        _("rank {rank}", rank=_rank(spell)),
        Cell(f"{cost} PM" if cost else "", "plain" if cost <= left(caster.sheet, "pm") else "bad"),
    )
    return Row(cells, Pick("cast.spell", key, is_chosen, ("cast.how.",)))


def _way_row(way: str, chosen: str) -> Row:
    return Row(_WAYS[way][:2], Pick("cast.how.way", way, way == chosen))


def _buttons(blow: Blow, way: str) -> tuple[Button, ...]:
    caster, target, spell, _style = blow
    kept = f"with={quote(spell.name)}" if spell.name else ""
    line = " ".join(filter(None, (f"cast {_rank(spell)} by={naming(caster)}", kept, _WAYS[way][2])))
    aimed = f"{line} {naming(target)}"
    if spell.name:
        return (
            Button("enter", _("cast"), aimed, closes=True),
            Button("m", _("more targets"), f"{aimed},", edits=True, closes=True),
        )
    return (
        Button("d", "DM", f"{aimed} dm=", edits=True, closes=True),
        Button("h", _("healing"), f"{aimed} heal=", edits=True, closes=True),
        Button("e", _("effect"), f"{aimed} effect=", edits=True, closes=True),
        Button("enter", _("cast"), aimed, closes=True),
    )


def _headline(state: State, blow: Blow) -> tuple[Cell | Words, ...]:
    caster, target, spell, _style = blow
    about = (
        describe_arm(spell) if spell.name else _("Add name= to the line, and the spell stays on the sheet.")
    )
    if reason := why_no_spell(state, caster, _rank(spell)) or (
        caster is not target and obstacle(state, blow)
    ):
        return about, Cell(reason, "warning")
    hands = [Cell(warning, "warning")] if (warning := full_hands(caster)) else []
    if blow.is_certain or not blow.is_hostile:
        return about, *hands, Cell(_("No attack roll"), "strong")
    return about, *hands, Cell(describe_odds(attack_check(state, blow, {}).odds()), "strong")


PANEL = Panel("spells", _("Spells"), build, "C", _("spell"))

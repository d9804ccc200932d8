"""One spell laid out: its cost, its target, and what taking an L would add."""

from ultenor_tui.api.dice import describe_odds
from ultenor_tui.api.panels import NOBODY, Button, Cell, Inputs, Page, Panel, Row, Section, View, picked
from ultenor_tui.api.state import Combatant, State
from ultenor_tui.api.table import distance
from ultenor_tui.api.verbs import Command
from ultenor_tui.api.words import Words, _, joined
from ultenor_tui.systems.cof.display import describe_arm, reserve_cell
from ultenor_tui.systems.cof.panels.parts import choice_row, enemies_first, pick_section
from ultenor_tui.systems.cof.rules.attack_odds import AimArgs, Blow, attack_check, obstacle
from ultenor_tui.systems.cof.rules.casting_cost import full_hands, mana_cost, why_no_spell
from ultenor_tui.systems.cof.rules.magic import boosted, boosts_of
from ultenor_tui.systems.cof.rules.weapons import Arm, arm_from, own_spells
from ultenor_tui.systems.cof.sheet.fields import WeaponSheet
from ultenor_tui.systems.cof.sheet.kinds import HIGHEST_RANK
from ultenor_tui.systems.cof.sheet.sheet import PM, PV

_WAYS: dict[str, tuple[str, Words]] = {
    "": ("A", _("as it is")),
    "dice": ("L", _("larger dice")),
    "duration": ("L", _("duration ×2")),
    "range": ("L", _("range ×2")),
}


def build(view: View, inputs: Inputs) -> Page:
    state, everyone = view.state, view.lineup
    if not everyone:
        return NOBODY
    caster = picked(inputs, "caster", everyone, state.current or next(filter(_has_magic, everyone), None))
    spells = {f"kept {each.name}": each for each in own_spells(caster)} | {
        str(rank): arm_from(caster, "", WeaponSheet({}).changed(rank=rank))
        for rank in range(1, HIGHEST_RANK + 1)
    }
    chosen = inputs["cast.spell"] if inputs.get("cast.spell") in spells else next(iter(spells))
    spell = spells[chosen]
    targets = _targets(everyone, caster, spell)
    target = picked(inputs, "cast.how.target", targets)
    ways = ("", *boosts_of(spell.stats)) if spell.name else tuple(_WAYS)
    way = next((each for each in ways if each == inputs.get("cast.how.way")), "")
    blow = Blow(caster, target, arm_from(caster, spell.name, boosted(spell.stats, way)))
    rows = tuple(_spell_row(caster, key, each, chosen) for key, each in spells.items())
    sections = (
        Section(joined(_("Spells"), caster, reserve_cell(caster, PM).words), rows),
        pick_section(_("Target"), "cast.how.target", targets, target, column=1),
        Section(
            _("Action"), tuple(choice_row("cast.how.way", each, way, *_WAYS[each]) for each in ways), column=2
        ),
        pick_section(_("Caster"), "caster", everyone, caster, "cast.", column=2),
    )
    return Page(sections, _buttons(blow, way), _headline(state, blow))


def _has_magic(who: Combatant) -> bool:
    return bool(own_spells(who) or PM.most(who))


def _targets(everyone: list[Combatant], caster: Combatant, spell: Arm) -> list[Combatant]:
    """For healing, the ally who has lost most comes first, and then the nearest."""
    if spell.stats.heal:
        nearest_first = sorted(everyone, key=lambda who: distance(caster, who) or 0)
        return sorted(nearest_first, key=lambda who: (who.opposes(caster), -PV.missing(who)))
    others = [who for who in enemies_first(everyone, caster) if who.id != caster.id]
    if spell.damage and others:
        return others
    return [caster, *others] if spell.name and not spell.stats.range else [*others, caster]


def _spell_row(caster: Combatant, key: str, spell: Arm, chosen: str) -> Row:
    cost = mana_cost(spell.rank)
    name, rank = spell.name or Cell(_("Another"), "dim"), _("rank {rank}", rank=spell.rank)
    price = Cell(f"{cost} PM" if cost else "", "plain" if cost <= PM.left(caster) else "bad")
    return choice_row("cast.spell", key, chosen, name, rank, price, clears="cast.how.")


def _buttons(blow: Blow, way: str) -> tuple[Button, ...]:
    caster, target, spell, _style = blow
    aimed = Command("cast", spell.rank, target, by=caster, with_=spell.name)
    aimed = aimed.plus(limited=True) if way == "dice" else aimed.plus(double=way)
    cast = Button("enter", _("cast"), aimed.line, closes=True)
    if spell.name:
        return cast, Button("m", _("more targets"), aimed.unfinished.rstrip() + ",", edits=True, closes=True)
    blanks = (("d", "DM", "dm"), ("h", _("healing"), "heal"), ("e", _("effect"), "effect"))
    return *(
        Button(key, label, aimed.setting(blank), edits=True, closes=True) for key, label, blank in blanks
    ), cast


def _headline(state: State, blow: Blow) -> tuple[Cell | Words, ...]:
    caster, target, spell, _style = blow
    about = describe_arm(spell) if spell.name else _("Give it a name, and the spell stays on the sheet.")
    if reason := why_no_spell(state, caster, spell.rank) or (caster is not target and obstacle(state, blow)):
        return about, Cell(reason, "warning")
    hands = [Cell(warning, "warning")] if (warning := full_hands(caster)) else []
    if blow.is_certain or not blow.is_hostile:
        return about, *hands, Cell(_("No attack roll"), "strong")
    return about, *hands, Cell(describe_odds(attack_check(state, blow, AimArgs()).odds()), "strong")


PANEL = Panel("spells", _("Spells"), build, "C", _("spell"))

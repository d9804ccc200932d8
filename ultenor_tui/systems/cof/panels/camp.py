"""Between fights: the party's reserves, and all that restores or spends them."""

from ultenor_tui.api.panels import Button, Cell, Inputs, Page, Panel, Pick, Row, Section, View
from ultenor_tui.api.state import Combatant
from ultenor_tui.api.verbs import naming
from ultenor_tui.api.words import _
from ultenor_tui.systems.cof.display import reserve, signed
from ultenor_tui.systems.cof.panels.parts import name_cell, picked
from ultenor_tui.systems.cof.rules.rest import why_no_recovery, why_no_rest
from ultenor_tui.systems.cof.sheet.fields import HOUSE_DV
from ultenor_tui.systems.cof.sheet.sheet import RESERVES, known_hit_die, modifier, most, number


def build(view: View, inputs: Inputs) -> Page:
    heroes = [who for who in view.lineup if who.is_hero]
    if not heroes:
        advice = _("There is no hero here. Press Esc, then i and Enter to add some.")
        return Page((Section("", (Row((Cell(advice, "dim"),)),)),))
    chosen, party = picked(inputs, "who", heroes), naming(*heroes)
    one = naming(chosen)
    buttons = (
        Button("r", _("recover"), f"recover {one}", disabled=why_no_recovery(chosen) or ""),
        Button("t", _("all heroes"), f"recover {party}"),
        Button("n", _("night"), f"sleep {party}"),
        Button("d", _("bad night"), f"sleep {party} disturbed=10"),
        Button("e", _("ordeal"), f"ordeal {one}"),
        Button("l", _("level up"), f"levelup {one}"),
        Button("v", "voie", f"learn {one} ", edits=True, closes=True),
    )
    voies = tuple(
        Row((name, _("rank {rank}", rank=rank))) for name, rank in chosen.sheet.get("voies", {}).items()
    )
    points = Row((_("Capacité points"), str(number(chosen.sheet, "points"))))
    sections = (
        Section(
            _("Reserves"),
            tuple(_row(who, chosen) for who in heroes),
            ("", "", "", "", "", _("Heals"), _("Level")),
        ),
        Section(chosen.name, (*voies, points)),
    )
    warning = why_no_rest(chosen)
    headline = Cell(warning, "warning") if warning else _("Five minutes and 1 PR heal DV + CON + level")
    return Page(
        sections, buttons, (headline, _("Eight hours give back 1 PR and all PM, and heal DV + CON + level"))
    )


def _row(who: Combatant, chosen: Combatant) -> Row:
    sheet = who.sheet
    reserves = (reserve(who, each) if most(sheet, each) else "" for each in RESERVES)
    level = number(sheet, "level")
    heals = f"1d{known_hit_die(sheet) or HOUSE_DV}{signed(modifier(sheet, 'con') + level)}"
    return Row((name_cell(who), *reserves, heals, str(level)), Pick("who", str(who.id), who is chosen))


PANEL = Panel("rest", _("Rest and levels"), build, "A", _("rest"))

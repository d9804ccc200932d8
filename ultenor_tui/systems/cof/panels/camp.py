"""Between fights: the party's reserves, and all that restores or spends them."""

from ultenor_tui.api.panels import (
    Button,
    Cell,
    Inputs,
    Page,
    Panel,
    Row,
    Section,
    View,
    notice_page,
    pick_row,
    picked,
)
from ultenor_tui.api.state import Combatant
from ultenor_tui.api.verbs import Command
from ultenor_tui.api.words import _, signed
from ultenor_tui.systems.cof.display import reserve_cell
from ultenor_tui.systems.cof.panels.parts import LONGEST_NAME
from ultenor_tui.systems.cof.rules.rest import why_no_recovery, why_no_rest
from ultenor_tui.systems.cof.sheet.sheet import RESERVES, Sheet


def build(view: View, inputs: Inputs) -> Page:
    heroes = [who for who in view.lineup if who.is_hero]
    if not heroes:
        advice = _("There is no hero here. Press Esc, then i and Enter to add some.")
        return notice_page(Cell(advice, "dim"))
    chosen = picked(inputs, "who", heroes)
    buttons = (
        Button("r", _("recover"), Command("recover", chosen).line, disabled=why_no_recovery(chosen) or ""),
        Button("t", _("all heroes"), Command("recover", heroes).line),
        Button("n", _("night"), Command("sleep", heroes).line),
        Button("d", _("bad night"), Command("sleep", heroes, disturbed=10).line),
        Button("e", _("ordeal"), Command("ordeal", chosen).line),
        Button("l", _("level up"), Command("levelup", chosen).line),
        Button("v", "voie", Command("learn", chosen).unfinished, edits=True, closes=True),
    )
    sheet, heading = Sheet(chosen), ("", "", "", "", "", _("Heals"), _("Level"))
    voies = (Row((name, _("rank {rank}", rank=rank))) for name, rank in (sheet.voies or {}).items())
    sections = (
        Section(_("Reserves"), tuple(_row(who, chosen) for who in heroes), heading),
        Section(chosen.name, (*voies, Row((Sheet.points.label, str(sheet.points))))),
    )
    warning = why_no_rest(chosen)
    headline = Cell(warning, "warning") if warning else _("Five minutes and 1 PR heal DV + CON + level")
    return Page(
        sections, buttons, (headline, _("Eight hours give back 1 PR and all PM, and heal DV + CON + level"))
    )


def _row(who: Combatant, chosen: Combatant) -> Row:
    sheet = Sheet(who)
    reserves = (reserve_cell(who, each) if each.most(who) else "" for each in RESERVES)
    heals = f"1d{sheet.hit_die}{signed(sheet.modifier('con') + sheet.level)}"
    return pick_row("who", who, chosen, *reserves, heals, str(sheet.level), longest=LONGEST_NAME)


PANEL = Panel("rest", _("Rest and levels"), build, "A", _("rest"))

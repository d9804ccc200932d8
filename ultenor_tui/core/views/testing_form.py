"""Ready parts for a game's form for tests: who is tested, and the keys that roll."""

from collections.abc import Iterable, Sequence
from typing import NamedTuple

from msgspec.structs import replace

from ultenor_tui.core.rules.command import Command
from ultenor_tui.core.state.state import Combatant
from ultenor_tui.core.text.words import Cell, Words, _
from ultenor_tui.core.views.panels import Button, Inputs, Pick, Row, Section, Switch, switched
from ultenor_tui.core.views.pickers import name_cell
from ultenor_tui.core.views.view import View

_LONGEST_NAME = 16


class Testers(NamedTuple):
    """Those who are to be tested: one, a whole side, or any who have been ticked."""

    members: list[Combatant]
    named: list[Combatant] | str
    """How a command names them."""
    section: Section
    buttons: tuple[Button, ...]


class _Party(NamedTuple):
    key: str
    label: Cell
    members: list[Combatant]
    side: str = ""


def choose_testers(view: View, inputs: Inputs, among: Sequence[Combatant], column: int = 0) -> Testers:
    """It begins with whoever has the turn. The narrator's Space turns the list into one of switches."""
    narrates = view.audience == "narrator"
    parties = _parties(sorted(among, key=lambda who: who.id != view.state.active), narrates)
    party = next((each for each in parties if each.key == inputs.get("who")), parties[0])
    ticked = [who for who in among if switched(inputs, _tick(who))]
    rows = tuple(_row(each, each is party, ticked, narrates) for each in parties)
    section = Section(_("Who"), rows, column=column)
    heroes = next((each for each in parties if each.side == "heroes"), None)
    everyone = (("who", "heroes"), *((_tick(who), "off") for who in ticked))
    buttons = (Button("h", heroes.label.words, "", sets=everyone),) if heroes else ()
    return Testers(ticked or party.members, ticked or party.side or party.members, section, buttons)


def total_buttons(test: Command, whose: Sequence[Combatant], closes: bool = False) -> list[Button]:
    """A digit begins a total from real dice, as it does wherever a test is offered."""
    asks = _("Total of {who}", who=whose[0]) if len(whose) == 1 else _("Totals of {who}", who=list(whose))
    line = test.setting("total")
    return [Button(digit, _("dice total"), line, closes=closes, asks=asks) for digit in "0123456789"]


def dice_buttons(test: Command, whose: Sequence[Combatant]) -> list[Button]:
    """The narrator's two ways round the prompt for dice: the app's for everyone, or totals at once."""
    by_app = Button("a", _("the app rolls"), test.line, closes=True, unasked=True)
    return [by_app, *total_buttons(test, whose, closes=True)]


def step_buttons(name: str, label: Words, values: Iterable[str], chosen: str) -> list[Button]:
    """`+` and `-` move a pick along its values, wherever the cursor is."""
    steps = list(values)
    place = steps.index(chosen)
    beside = {"+": steps[min(place + 1, len(steps) - 1)], "-": steps[max(place - 1, 0)]}
    return [Button(key, label, "", sets=((name, value),)) for key, value in beside.items()]


def _parties(among: list[Combatant], with_sides: bool) -> list[_Party]:
    parties = [_Party(str(who.id), name_cell(who, _LONGEST_NAME), [who]) for who in among]
    for place, side, label in ((1, "heroes", _("all heroes")), (len(parties) + 1, "foes", _("all foes"))):
        if with_sides and len(members := [who for who in among if who.side == side]) > 1:
            parties.insert(place, _Party(side, Cell(label, "strong"), members, side))
    return parties


def _row(party: _Party, is_picked: bool, ticked: list[Combatant], may_tick: bool) -> Row:
    is_ticked = {who.id for who in party.members} <= {who.id for who in ticked}
    ticks = tuple((_tick(who), "off" if is_ticked else "on") for who in party.members)
    tick = Button(" ", _("several"), "", sets=(("who", party.key), *ticks))
    row = Row((party.label,), Pick("who", party.key, is_picked), (tick,) * may_tick)
    if not ticked:
        return row
    return replace(row, control=None if party.side else Switch(_tick(party.members[0]), is_ticked))


def _tick(who: Combatant) -> str:
    return f"tested{who.id}"

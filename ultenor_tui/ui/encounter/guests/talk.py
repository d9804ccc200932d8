"""Talk by keys: one menu for saying, whispering, pointing, asking, and a player's notes and character."""

from collections.abc import Callable, Sequence
from functools import partial

from ultenor_tui.commands.points import shown_place
from ultenor_tui.commands.verbs.requests import ASK, BRING
from ultenor_tui.commands.verbs.talk import JOT, PING, REWRITE, SAY, WHISPER, Listener
from ultenor_tui.core.errors import Refusal
from ultenor_tui.core.rules.command import Command
from ultenor_tui.core.rules.verbs import Verb
from ultenor_tui.core.text.words import Cell, Words, _, joined
from ultenor_tui.core.values.arguments import Arguments
from ultenor_tui.core.values.fields import JOTTINGS
from ultenor_tui.core.views.panels import Button, Inputs, Page, Row, Section
from ultenor_tui.core.views.view import View
from ultenor_tui.ui.dialogs.menu import Item, Menu
from ultenor_tui.ui.dialogs.panel import PanelDialog
from ultenor_tui.ui.dialogs.prompt import Prompt
from ultenor_tui.ui.encounter.encounter import Action, Encounter
from ultenor_tui.ui.encounter.guests.requests import ask_for_test, start_bringing
from ultenor_tui.ui.encounter.table.pointing import JUMP_HINT, STEP_HINT, Pointing
from ultenor_tui.ui.table.viewport import Overlay
from ultenor_tui.ui.text.voice import Hint

_MOST_LISTENERS = 9
"""One for each digit. The others are named on the command line."""


def offer_talk(encounter: Encounter, args: Arguments) -> None:
    ways: list[tuple[Words, Callable[[Encounter], None]]] = [
        (_("say"), say),
        (_("whisper"), whisper),
        (_("point"), point),
    ]
    if not encounter.seat.narrates:
        ways += [
            (ASK.label, ask_for_test),
            (_("notes"), show_notes),
            (_("bring a character"), start_bringing),
        ]
    items = [Item(str(key), label, partial(way, encounter)) for key, (label, way) in enumerate(ways, 1)]
    encounter.enter(Menu(encounter, _("Talk"), items))


def say(encounter: Encounter, text: str = "") -> None:
    _write(encounter, _("Say"), Command(SAY.name), text)


def whisper(encounter: Encounter) -> None:
    def to(name: str, label: Words) -> None:
        _write(encounter, _("Whisper to {name}", name=label), Command(WHISPER.name, name))

    listeners = list(Listener().offer(encounter.context()))[:_MOST_LISTENERS]
    if not listeners:
        raise Refusal(_("Nobody is invited, so there is nobody to whisper to."))
    items = [
        Item(str(key), label or name, partial(to, name, label or name))
        for key, (name, label) in enumerate(listeners, 1)
    ]
    encounter.enter(Menu(encounter, _("Whisper to whom?"), items))


def _write(encounter: Encounter, label: Words, start: Command, text: str = "") -> None:
    def send(typed: str) -> None:
        if typed or start.verb == REWRITE.name:
            encounter.run(start.unfinished + typed)

    encounter.enter(Prompt(encounter, label, send, text))


def point(encounter: Encounter) -> None:
    encounter.enter(Pinging(encounter))


class Pinging(Pointing):
    def use(self, key: str) -> bool:
        if key == "enter":
            self.close_with(self.owner.run, Command(PING.name, self.cursor).line)
        return key == "enter"

    def overlay(self, view: View) -> Overlay:
        return Overlay()

    def readout(self) -> tuple[Words, Sequence[Cell], Sequence[Hint]]:
        hints = [("enter", _("point")), JUMP_HINT, STEP_HINT]
        return _("Point at"), [Cell(shown_place(self.cursor), "strong")], hints


def show_notes(encounter: Encounter) -> None:
    if not (own := encounter.seat_view.in_turn() or encounter.seat_view.own()):
        raise Refusal(_("You play nobody here."))
    who, add = own[0], Button("enter", _("add"), JOT.name)

    def notes() -> str:
        return JOTTINGS.on(encounter.view.state.combatants.get(who.id, who)) or ""

    def build(inputs: Inputs) -> Page:
        rows = tuple(Row((each,)) for each in notes().split(" · "))
        hint = Cell(_("Only you and the narrator read these."), "dim")
        return Page((Section("", rows),), (add, Button("r", _("rewrite"), REWRITE.name)), (hint,))

    def use(button: Button) -> None:
        if button == add:
            _write(encounter, JOTTINGS.label, Command(JOT.name))
        else:
            _write(encounter, JOTTINGS.label, Command(REWRITE.name, who), notes())

    encounter.enter(PanelDialog(encounter, joined(JOTTINGS.label, who.name), build, use))


TALK = Verb(
    "talk",
    _("Say, whisper or point; a player also asks for a test, and keeps notes"),
    key="/",
    label=_("talk"),
    for_players=True,
)
ACTIONS = (
    Action(TALK, offer_talk),
    Action(SAY, pressed=say),
    Action(WHISPER, pressed=whisper),
    Action(PING, pressed=point),
    Action(ASK, pressed=ask_for_test),
    Action(BRING, lambda encounter, args: start_bringing(encounter)),
)

"""The screen's own verbs for playing."""

from __future__ import annotations

from collections.abc import Iterable
from typing import TYPE_CHECKING

from ultenor_tui.commands.names import Whom
from ultenor_tui.commands.verbs.owed_tests import DUE
from ultenor_tui.core.errors import Refusal
from ultenor_tui.core.game import whole_game
from ultenor_tui.core.rules.command import naming
from ultenor_tui.core.rules.verbs import Context, Lookup, Verb
from ultenor_tui.core.text.words import _
from ultenor_tui.core.values.arguments import Param
from ultenor_tui.core.values.fields import REAL_DICE
from ultenor_tui.core.values.kinds import Member, OneOf, Suggestion
from ultenor_tui.ui.encounter.action import Action, Args
from ultenor_tui.ui.encounter.gestures import pick_actors
from ultenor_tui.ui.encounter.offers import take_offer
from ultenor_tui.ui.modes.menu import Item, Menu
from ultenor_tui.ui.panels.due import DUE_PANEL
from ultenor_tui.ui.panels.options import OPTIONS_PANEL, next_value
from ultenor_tui.ui.panes.due import pressing

if TYPE_CHECKING:
    from ultenor_tui.ui.encounter.screen import EncounterScreen


class PanelName(Lookup):
    def look_up(self, text: str, context: Context) -> str:
        return str(self._known(context).read(text))

    def offer(self, context: Context) -> Iterable[Suggestion]:
        return self._known(context).suggestions()

    def _known(self, context: Context) -> OneOf:
        panels = (DUE_PANEL, OPTIONS_PANEL, *whole_game(context.game).panels)
        return OneOf(*(Member(panel.id, panel.title, panel.names) for panel in panels))


def roll_first_due(screen: EncounterScreen) -> None:
    seat, view = screen.seat, screen.view
    owed = [owed_roll for owed_roll in pressing(view) if seat.narrates or seat.owns(owed_roll.who.name)]
    asked = {pending.call.args.get("only") for pending in screen.runner.pending}
    if owed_roll := next((owed_roll for owed_roll in owed if owed_roll.id not in asked), None):
        screen.run(f"due {naming(owed_roll.who)} only={owed_roll.id}")
    elif view.owed_rolls:
        screen.show_panel(DUE_PANEL)
    else:
        raise Refusal(_("Nothing is owed."))


def show_panel(screen: EncounterScreen, args: Args) -> None:
    panel = next((panel for panel in screen.panels() if panel.id == args["panel"]), None)
    if panel is None:
        raise Refusal(_("Only the narrator may use “{verb}”.", verb=args["panel"]))
    screen.show_panel(panel)


def choose_actors(screen: EncounterScreen, args: Args) -> None:
    screen.acting = [who.id for who in args["who"] or ()]


def force(screen: EncounterScreen, args: Args) -> None:
    if not screen.forceable:
        raise Refusal(_("The rules have refused nothing."))
    screen.run(screen.forceable + " force")


def accept(screen: EncounterScreen, args: Args) -> None:
    if pending := next(iter(screen.seat_view.waiting()), None):
        screen.ask(pending)
    else:
        take_offer(screen)


def change_dice(screen: EncounterScreen, args: Args) -> None:
    screen.run(f"option {REAL_DICE.id}={next_value(REAL_DICE, REAL_DICE.of(screen.view.state))}")


def fold_groups(screen: EncounterScreen, args: Args) -> None:
    screen.board.unfolded = not screen.board.unfolded


def take_over(screen: EncounterScreen, args: Args) -> None:
    if screen.runner.save.writable:
        raise Refusal(_("This screen is already the one that writes the save."))
    screen.runner.save.claim(take_over=True)
    screen.runner.announce()


def leave(screen: EncounterScreen, args: Args) -> None:
    """The same key closes panels, and one press too many should not turn the guests out."""
    if screen.seat.name or not screen.runner.seats:
        screen.shell.close()
        return
    closing = Item("y", _("close the table"), screen.shell.close)
    screen.enter(Menu(screen, _("Guests are connected. Leave all the same?"), [closing], default=None))


ACTIONS = (
    Action(DUE, pressed=roll_first_due),
    Action(
        Verb(
            "screen",
            _("Open one of the game's screens"),
            params=(Param("panel", PanelName(), shown=_("NAME")),),
            for_players=True,
        ),
        show_panel,
    ),
    Action(
        Verb(
            "by",
            _("Choose who acts until the turn passes: part of a group, or someone out of turn"),
            params=(Param("who", Whom(standing=True), shown=_("NAMES"), optional=True),),
            key="b",
            label=_("who acts"),
            example="by orc1-6",
        ),
        choose_actors,
        pick_actors,
    ),
    Action(Verb("force", _("Do what the rules just refused"), key="F"), force),
    Action(Verb("yes", _("Apply what the log offers, or answer a waiting question"), key="y"), accept),
    Action(Verb("dice", _("Change whose dice are real"), key="r", label=_("real dice")), change_dice),
    Action(Verb("fold", _("Fold or unfold the groups in the queue"), key="Q", for_players=True), fold_groups),
    Action(Verb("takeover", _("Take the save over from another writer"), key="ctrl+t"), take_over),
    Action(
        Verb(
            "quit",
            _("Leave the encounter; it is already saved"),
            names=("exit",),
            key="q",
            label=_("quit"),
            for_players=True,
        ),
        leave,
    ),
)

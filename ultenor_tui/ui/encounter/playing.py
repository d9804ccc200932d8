"""The screen's own verbs for playing."""

from collections.abc import Iterable

from ultenor_tui.commands.names import Whom
from ultenor_tui.core.errors import Refusal
from ultenor_tui.core.game import whole_game
from ultenor_tui.core.rules.command import Command
from ultenor_tui.core.rules.verbs import Context, Lookup, Verb
from ultenor_tui.core.text.words import Text, _
from ultenor_tui.core.values.arguments import Arguments, word
from ultenor_tui.core.values.fields import REAL_DICE
from ultenor_tui.core.values.kinds import Member, OneOf, Suggestion
from ultenor_tui.ui.dialogs.menu import Item, Menu
from ultenor_tui.ui.encounter.encounter import Action, Encounter
from ultenor_tui.ui.encounter.guests.requests import answer_request, first_request
from ultenor_tui.ui.encounter.offers import NOTHING_OFFERED, open_offers, take_offer
from ultenor_tui.ui.encounter.panels.due import DUE_PANEL
from ultenor_tui.ui.encounter.panels.options import OPTIONS_PANEL, next_value
from ultenor_tui.ui.encounter.parameters import pick_actors
from ultenor_tui.ui.encounter.questions import ask


class PanelName(Lookup[str]):
    def look_up(self, text: str, context: Context) -> str:
        return str(self._known(context).read(text))

    def offer(self, context: Context) -> Iterable[Suggestion]:
        return self._known(context).suggestions()

    def _known(self, context: Context) -> OneOf:
        panels = (DUE_PANEL, OPTIONS_PANEL, *whole_game(context.game).panels)
        return OneOf(*(Member(panel.id, panel.title, panel.names) for panel in panels))


class ScreenArgs(Arguments):
    panel = word(PanelName(), _("NAME"))


def show_panel(encounter: Encounter, args: ScreenArgs) -> None:
    panel = next((panel for panel in encounter.panels() if panel.id == args.panel), None)
    if panel is None:
        raise Refusal(_("Only the narrator may use “{verb}”.", verb=args.panel))
    encounter.show_panel(panel)


class ByArgs(Arguments):
    who = word(Whom(standing=True), _("NAMES"), default=None)


def choose_actors(encounter: Encounter, args: ByArgs) -> None:
    encounter.acting, encounter.acts_once = [who.id for who in args.who or ()], False


def force(encounter: Encounter, args: Arguments) -> None:
    if reason := _nothing_refused(encounter):
        raise Refusal(reason)
    encounter.run(encounter.forceable + " force")


def accept(encounter: Encounter, args: Arguments) -> None:
    if request := first_request(encounter):
        answer_request(encounter, request)
    elif pending := next(iter(encounter.seat_view.waiting()), None):
        ask(encounter, pending)
    else:
        take_offer(encounter)


def change_dice(encounter: Encounter, args: Arguments) -> None:
    encounter.run(
        Command("option").setting(REAL_DICE.id, next_value(REAL_DICE, REAL_DICE.of(encounter.view.state)))
    )


def fold_groups(encounter: Encounter, args: Arguments) -> None:
    encounter.board.unfolded = not encounter.board.unfolded


def take_over(encounter: Encounter, args: Arguments) -> None:
    if reason := _already_writing(encounter):
        raise Refusal(reason)
    encounter.runner.save.claim(take_over=True)
    encounter.runner.announce()


def leave(encounter: Encounter, args: Arguments) -> None:
    """The same key closes panels, and one press too many should not turn the guests out."""
    if encounter.seat.name or not encounter.runner.seats:
        encounter.host.close()
        return
    closing = Item("y", _("close the table"), encounter.host.close)
    encounter.enter(Menu(encounter, _("Guests are connected. Leave all the same?"), [closing], default=None))


def _nothing_refused(encounter: Encounter) -> Text | None:
    return None if encounter.forceable else _("The rules have refused nothing.")


def _already_writing(encounter: Encounter) -> Text | None:
    return (
        _("This screen is already the one that writes the save.") if encounter.runner.save.writable else None
    )


def _nothing_to_accept(encounter: Encounter) -> Text | None:
    seat_view = encounter.seat_view
    return None if seat_view.waiting() or seat_view.requests() or open_offers(encounter) else NOTHING_OFFERED


ACTIONS = (
    Action(
        Verb(
            "screen",
            _("Open one of the game's screens"),
            arguments=ScreenArgs,
            for_players=True,
        ),
        show_panel,
    ),
    Action(
        Verb(
            "by",
            _("Choose who acts: part of a group, or for one action someone out of turn"),
            arguments=ByArgs,
            key="b",
            label=_("who acts"),
            example="by orc1-6",
        ),
        choose_actors,
        pick_actors,
    ),
    Action(
        Verb("force", _("Do what the rules just refused"), names=("forçar", "forcer"), key="F"),
        force,
        obstacle=_nothing_refused,
    ),
    Action(
        Verb(
            "yes", _("Apply what the log offers, or answer a waiting question"), names=("sim", "oui"), key="y"
        ),
        accept,
        obstacle=_nothing_to_accept,
    ),
    Action(
        Verb("dice", _("Change whose dice are real"), names=("dados", "dés"), key="r", label=_("real dice")),
        change_dice,
    ),
    Action(
        Verb(
            "fold",
            _("Fold or unfold the groups in the queue"),
            key="Q",
            for_players=True,
        ),
        fold_groups,
    ),
    Action(
        Verb(
            "takeover", _("Take the save over from another writer"), names=("assumir", "saisir"), key="ctrl+t"
        ),
        take_over,
        obstacle=_already_writing,
        is_local=True,
    ),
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

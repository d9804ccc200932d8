"""Requests on screen: a player makes one, and the narrator answers it in two keys."""

from contextlib import suppress
from functools import partial

from msgspec.structs import replace

from ultenor_tui.commands.parse import read_value
from ultenor_tui.commands.verbs.requests import (
    ADMIT,
    ASK,
    DECLINE,
    GRANT,
    Tested,
    name_of,
    what_is_tested,
    what_it_is_against,
)
from ultenor_tui.core.errors import Refusal
from ultenor_tui.core.rules.command import Command
from ultenor_tui.core.rules.requests import Attempt, Character, Request
from ultenor_tui.core.state.state import Combatant
from ultenor_tui.core.text.words import Words, _, _n, joined
from ultenor_tui.core.views.odds import percent
from ultenor_tui.core.views.panels import Button
from ultenor_tui.core.views.view import View
from ultenor_tui.ui.controller import Gesture, Prompting
from ultenor_tui.ui.dialogs.menu import Item, Menu
from ultenor_tui.ui.encounter.encounter import Encounter
from ultenor_tui.ui.encounter.forms.blanks import Blank
from ultenor_tui.ui.encounter.forms.choices import Choice, choices_of
from ultenor_tui.ui.encounter.forms.form import Form
from ultenor_tui.ui.encounter.offers import open_offers
from ultenor_tui.ui.encounter.panels.sheet import sheet_page
from ultenor_tui.ui.text.lines import wrapped

_MOST_CHOICES = 9
"""One for each digit."""
_COLUMN_WIDTH = 26


class _AskingForTest(Form):
    def make_blanks(self) -> list[Blank]:
        """The player names the test too, so that only its difficulty is left to the narrator."""
        text, what, by = super().make_blanks()
        return [text, what, *[by] * (len(self.encounter.seat_view.own()) > 1)]

    def accept(self) -> None:
        text, what = self.blanks[:2]
        if self.blank is text and text.text and what.choices and not what.text:
            self._go_to(what)
        else:
            super().accept()


def ask_for_test(encounter: Encounter) -> None:
    encounter.enter(_AskingForTest(encounter, encounter, ASK, ASK.name + " "))


class _Bringing(Gesture[Encounter]):
    """Some terminals send a paste as keys, so those are gathered too."""

    _text = ""

    def press(self, key: str) -> None:
        if key == "escape":
            self.close()
        elif key == "ctrl+d":
            self.paste(self._text)
        else:
            self._text += {"enter": "\n", "tab": "\t"}.get(key, key * (len(key) == 1))

    def keeps(self, key: str) -> bool:
        return True

    def paste(self, text: str) -> None:
        self._text = ""
        bring(self.owner, text)
        self.close()

    def prompting(self, width: int) -> Prompting:
        words = _("Paste your character: the text of its file, a stat block, or a roster's headings and row.")
        taken = _n("send {count} character", "send {count} characters", count=len(self._text))
        hints = [*[("ctrl+d", taken)] * bool(self._text), ("escape", _("cancel"))]
        return Prompting([*wrapped(self.voice.line(words, "title"), width), *self.voice.hints(hints, width)])


def start_bringing(encounter: Encounter) -> None:
    if encounter.seat.role != "player":
        raise Refusal(_("Only a player brings a character."))
    encounter.enter(_Bringing(encounter))


def bring(encounter: Encounter, text: str) -> None:
    if remarks := encounter.seat_view.bring(text).notice:
        encounter.tell(remarks)


def first_request(encounter: Encounter) -> Request | None:
    """A narrator's own question comes before it, and so does an offer, which would lapse."""
    seat_view = encounter.seat_view
    request = next(iter(seat_view.requests()), None)
    if request and all(map(seat_view.awaited_player, seat_view.waiting())) and not open_offers(encounter):
        return request
    return None


def describe_request(encounter: Encounter, request: Request) -> Words:
    if isinstance(request, Character):
        return _("{guest} brings a character: {name}", guest=request.guest, name=request.name)
    choices = choices_of(Tested(), encounter.context(), encounter.voice)
    what = next((each.label for each in choices if each.value == request.what), request.what)
    who = name_of(encounter.runner.state, request)
    return joined(_("{who} asks for a test: “{text}”", who=who, text=request.text), what)


def answer_request(encounter: Encounter, request: Request) -> None:
    if isinstance(request, Character):
        _show_character(encounter, request)
        return
    who, game = encounter.runner.state.combatants[request.who], encounter.runner.game
    start, against = Command(GRANT.name, who, request.what), what_it_is_against(game)
    items = []
    if what_is_tested(game) and not request.what:
        tests = choices_of(Tested(), replace(encounter.context(), args={"who": [who]}), encounter.voice)
        for key, test in enumerate(tests[:_MOST_CHOICES], 1):
            go_on = partial(answer_request, encounter, replace(request, what=test.value))
            items.append(Item(str(key), test.label, go_on))
    else:
        for key, level in enumerate(_levels(encounter, who, request), 1):
            # A bare number would run together with its key.
            label = joined(_("difficulty"), level.label, by=" ") if level.label.isdigit() else level.label
            items.append(_granting(encounter, str(key), label, start.then("vs", level.value)))
        if against is None or against.optional:
            items.append(_granting(encounter, "y", _("roll"), start))
    items += [
        Item("o", _("choose the test"), partial(encounter.ask, start.unfinished)),
        Item("n", _("turn down"), partial(encounter.run, Command(DECLINE.name, who).line)),
    ]
    encounter.enter(Menu(encounter, describe_request(encounter, request), items, default=None))


def _levels(encounter: Encounter, who: Combatant, attempt: Attempt) -> list[Choice]:
    """The difficulties that the game names for that test."""
    context = encounter.context()
    what, against = what_is_tested(context.game), what_it_is_against(context.game)
    context.args = {"who": [who]}
    if what:
        with suppress(Refusal):
            context.args[what.name] = read_value(what, attempt.what, context)
    names = {each.name for each in context.state.combatants.values()}
    choices = choices_of(against.kind, context, encounter.voice) if against else []
    return [each for each in choices if each.value not in names][:_MOST_CHOICES]


def _granting(encounter: Encounter, key: str, label: Words, command: Command) -> Item:
    with suppress(Refusal):
        if (odds := encounter.seat_view.odds_of(command.line)) and odds.chance is not None:
            label = joined(label, joined("(", percent(odds.chance), ")", by=""), by=" ")
    return Item(key, label, partial(encounter.run, command.line))


def _show_character(encounter: Encounter, character: Character) -> None:
    """The whole sheet, as it would be."""
    game, state = encounter.runner.game, encounter.runner.state
    sheet = game.new_sheet(state, "heroes", character.sheet)
    who = Combatant(state.last_id + 1, character.name, "", "heroes", character.name, sheet)
    view = View(game, replace(state, combatants={who.id: who}, order=(), active=None))
    page = sheet_page(view, who, max(1, min(5, encounter.host.size[0] // _COLUMN_WIDTH)), may_edit=False)
    admit = Command(ADMIT.name, character.name)
    buttons = (
        Button("y", _("admit"), admit.line, closes=True),
        Button("r", _("under another name"), admit.setting("as"), edits=True, closes=True),
        Button("n", _("turn down"), Command(DECLINE.name, character.name).line, closes=True),
    )
    title = describe_request(encounter, character)
    encounter.show_page(title, lambda inputs: replace(page, buttons=buttons)).is_tall = True

"""The form that makes a game of one's own."""

from collections.abc import Callable, Mapping

from ultenor_tui.core.game import Game
from ultenor_tui.core.text.words import Cell, Words, _
from ultenor_tui.core.views.panels import Button, Inputs, Page, Pick, Row, Section
from ultenor_tui.exchange.games.finding import game_with_id
from ultenor_tui.exchange.games.outline import DICE, ORDERS, Outline, game_from
from ultenor_tui.ui.controller import Controller
from ultenor_tui.ui.dialogs.panel import PanelDialog
from ultenor_tui.ui.dialogs.prompt import Prompt

_NAMES = {
    "title": (_("Game"), _("My game")),
    "health": (_("Health"), _("HP")),
    "defence": (_("Defence"), _("Defence")),
    "scores": (_("Scores"), _("Might, Agility, Wits")),
}
_MAKE = Button("m", _("make the game"), "make")
_ADVICE = _("This writes a short file, which you can edit later to add conditions, armour and much else.")


class NewGameForm(PanelDialog):
    def __init__(self, owner: Controller, then: Callable[[Game], object]) -> None:
        self._then = then
        self._answers = {key: owner.voice(usual) for key, (_label, usual) in _NAMES.items()}
        self._answers |= {"dice": next(iter(DICE)), "order": next(iter(ORDERS))}
        super().__init__(owner, _("A game of your own"), self._page_for, self._use)
        self.inputs |= self._answers
        self.cursor.to_row(self.cursor.blocks[0], 0)

    def _page_for(self, inputs: Inputs) -> Page:
        now = self._answers | dict(inputs)
        names = tuple(
            Row((label, Cell(now[key])), None, (Button("enter", _("rename"), key),))
            for key, (label, _usual) in _NAMES.items()
        )
        dice = {key: each.label for key, each in DICE.items()}
        sections = (
            Section(_("Names"), names),
            Section(_("Dice"), _picks("dice", dice, now), column=1),
            Section(_("Turns"), _picks("order", ORDERS, now), column=1),
        )
        return Page(sections, (_MAKE,), (_ADVICE,))

    def _use(self, button: Button) -> None:
        if button == _MAKE:
            self._make()
            return

        def accept(text: str) -> None:
            self.inputs[button.line] = text

        self.owner.enter(Prompt(self.owner, _NAMES[button.line][0], accept, self.inputs[button.line]))

    def _make(self) -> None:
        now = self.inputs
        scores = tuple(filter(None, map(str.strip, now["scores"].split(","))))
        maximum = self.voice(_("{health} max", health=now["health"]))
        outline = Outline(
            now["title"], now["health"], maximum, now["defence"], scores, now["dice"], now["order"]
        )
        path = game_from(outline)
        self.close()
        self._then(game_with_id(outline.id))
        self.owner.tell(_("Your game is in {path}", path=path))


def _picks(name: str, labels: Mapping[str, Words], now: Inputs) -> tuple[Row, ...]:
    return tuple(Row((label,), Pick(name, key, now[name] == key)) for key, label in labels.items())

"""Calls all of a game that the screen calls, for the narrator and for the players."""

from collections.abc import Iterable, Iterator
from itertools import chain

from ultenor_tui.commands.vocabulary import vocabulary_of
from ultenor_tui.core.errors import Ambiguous, Malformed
from ultenor_tui.core.game import sentences_of, whole_game
from ultenor_tui.core.text.language import Translator
from ultenor_tui.core.text.words import Cell, Words
from ultenor_tui.core.views.descriptions import effect_words, headline, owed_words, standing_of, vitals_of
from ultenor_tui.core.views.panels import Button, Page, Panel, Pick, Row, Switch
from ultenor_tui.core.views.view import View
from ultenor_tui.runner.runner import NARRATOR, Runner
from ultenor_tui.ui.play.actions import ACTIONS

_MOST_CONTROLS_TRIED = 4
_english = Translator()


def check_display(runner: Runner) -> None:
    view = runner.view("narrator")
    pages = list(_pages(view))
    for text in (_text_of(view, pages), shown_text(runner.view("players"))):
        assert "{" not in text, f"a placeholder is not filled in:\n{text}"
    screen_verbs = [action.verb for action in ACTIONS if action.typed]
    vocabulary = vocabulary_of(runner.game, *runner.vocabulary.verbs, *screen_verbs)
    for line in _lines_of(pages):
        try:
            vocabulary.parse(line, runner.context(NARRATOR))
        except (Malformed, Ambiguous) as refusal:
            raise AssertionError(f"a button gives {line!r}: {refusal}") from refusal


def shown_text(view: View) -> str:
    """All that its audience could read on the screen, the latest step's log included."""
    return _text_of(view, _pages(view))


def button_lines(view: View) -> list[str]:
    """Those that can be run as they stand."""
    return _lines_of(_pages(view))


def _text_of(view: View, pages: Iterable[Page]) -> str:
    shown = chain(_on_the_board(view), _on_pages(pages))
    return "\n".join(_english(each.words if isinstance(each, Cell) else each) for each in shown)


def _lines_of(pages: Iterable[Page]) -> list[str]:
    buttons = (button for page in pages for button in _buttons(page))
    whole = (each for each in buttons if not (each.edits or each.disabled or each.sets))
    return list(dict.fromkeys(each.line + "1" * bool(each.asks) for each in whole))


def _on_the_board(view: View) -> Iterator[Cell | Words]:
    yield headline(view)
    for sentence in sentences_of(view.game, view.latest):
        yield from (sentence.words, sentence.dice, *(entry.words for entry in sentence.working))
    for who in view.lineup:
        yield view.game.action_pips(view.state, who)
        yield view.game.actions_left(view.state, who)
        yield from standing_of(view, who)
        yield from (part for column in vitals_of(view, who) for part in column)
        yield from (effect_words(view, effect) for effect in who.effects)
        yield from (stride.label for stride in view.strides(who))
        if view.knows(who):
            yield from (cell for line in view.game.details(view.state, who) for cell in line)
    for owed in view.owed_rolls:
        yield from owed_words(view, owed)


def _on_pages(pages: Iterable[Page]) -> Iterator[Cell | Words]:
    """A control changes little of its page, so the rows that it leaves alone are given only once."""
    before: list[Row] = []
    for page in pages:
        rows = [row for section in page.sections for row in section.rows]
        fresh, before = [row for row in rows if row not in before], rows
        yield from page.headline
        yield from (cell for row in fresh for cell in row.cells)
        for button in chain(page.buttons, *(row.buttons for row in fresh)):
            yield from (button.label, button.disabled)


def _pages(view: View) -> Iterator[Page]:
    for panel in whole_game(view.game).panels:
        if view.audience == "narrator" or panel.for_players:
            yield from _pages_of(panel, view)


def _pages_of(panel: Panel, view: View) -> Iterator[Page]:
    """As it opens, and then with each of a few of its controls used. Which few changes with the step."""
    page = panel.build(view, {})
    yield page
    controls = [row.control for section in page.sections for row in section.rows if row.control]
    stride = len(controls) // _MOST_CONTROLS_TRIED + 1
    for control in controls[view.state.step % stride :: stride]:
        yield panel.build(view, {control.name: _used(control)})


def _used(control: Pick | Switch) -> str:
    if isinstance(control, Pick):
        return control.value
    return "off" if control.on else "on"


def _buttons(page: Page) -> Iterator[Button]:
    yield from page.buttons
    yield from (button for section in page.sections for row in section.rows for button in row.buttons)

"""A pack's screens: one for its tests, and one for each of its tables."""

from collections.abc import Iterator
from functools import partial

from ultenor_tui.api.dice import Odds, brief_odds, describe_odds, number_needed, percent
from ultenor_tui.api.panels import (
    NOBODY,
    Button,
    Cell,
    Inputs,
    Page,
    Panel,
    Pick,
    Row,
    Section,
    Switch,
    View,
    choose_testers,
    dice_buttons,
    step_buttons,
    switched,
)
from ultenor_tui.api.state import Combatant
from ultenor_tui.api.verbs import Command
from ultenor_tui.api.words import Words, _, joined
from ultenor_tui.systems.packs.figures import Figures
from ultenor_tui.systems.packs.rulebook import Rulebook, Testable, book_of, rows_named
from ultenor_tui.systems.packs.rules.checks import Check, name_of
from ultenor_tui.systems.packs.rules.verbs import open_tests


def panels_of(book: Rulebook) -> Iterator[Panel]:
    if tests := open_tests(book):
        yield Panel("test", _("Test"), partial(_tests_page, tests), "t", _("test"))
    names = book.names({id_: each.label for id_, each in book.pack.tables.items()})
    for id_, table in book.pack.tables.items():
        label = book.label(id_, table.label)
        yield Panel(id_, label, partial(_table_page, id_), table.key, label if table.key else "", names[id_])


def _tests_page(tests: dict[str, Testable], view: View, inputs: Inputs) -> Page:
    book, everyone = book_of(view.game), [who for who in view.lineup if not who.out]
    if not everyone:
        return NOBODY
    party = choose_testers(view, inputs, everyone, column=2)
    name = inputs["what"] if inputs.get("what") in tests else next(iter(tests))
    testable, who = tests[name], party.members[0]
    levels = testable.test.difficulties
    steps = sorted({*levels.values(), testable.test.difficulty})
    difficulty = next(
        (each for each in steps if str(each) == inputs.get("difficulty")), testable.test.difficulty
    )
    offered = {
        id_: each
        for id_, each in book.pack.circumstances.items()
        if each.typed and {testable.id, testable.name}.intersection(each.on)
    }
    typed = [id_ for id_ in offered if switched(inputs, id_)]

    def odds(of: Combatant, at: int) -> Odds:
        return Check(Figures(book, of, view.state), testable, None, at, typed=typed).odds

    def level_row(label: str, at: int) -> Row:
        worst = min((odds(each, at) for each in party.members), key=lambda each: each.chance or 0)
        cells = (book.words(label), str(at), number_needed(worst), Cell(percent(worst.chance), "strong"))
        return Row(cells, Pick("difficulty", str(at), at == difficulty))

    figures = Figures(book, who, view.state) if len(party.members) == 1 else None
    switches = (
        Row((book.label(id_, each.label),), Switch(id_, id_ in typed)) for id_, each in offered.items()
    )
    sections = (
        Section(_("Test"), tuple(_test_row(each, tests[each], name, figures) for each in tests)),
        Section(_("Difficulty"), tuple(level_row(label, at) for label, at in levels.items()), column=1),
        Section(_("Circumstances"), tuple(switches), column=1),
        party.section,
    )
    test = Command("test", party.named, name, **dict.fromkeys(typed, True))
    whole = test.then("vs", difficulty) if levels else test
    buttons = [Button("enter", _("roll"), whole.line, closes=True), *dice_buttons(whole, party.members)]
    buttons += party.buttons
    buttons += step_buttons("difficulty", _("difficulty"), map(str, steps), str(difficulty)) if levels else ()
    buttons.append(Button("o", _("other"), test.line + " ", edits=True, closes=True))
    headline: Words = joined(odds(who, difficulty).title, describe_odds(odds(who, difficulty)))
    if figures is None:
        chances = (joined(each, brief_odds(odds(each, difficulty)), by=" ") for each in party.members)
        headline = joined(name_of(testable), joined(*chances), by=": ")
    return Page(tuple(each for each in sections if each.rows), tuple(buttons), (Cell(headline, "strong"),))


def _test_row(name: str, testable: Testable, chosen: str, figures: Figures | None) -> Row:
    score = str(figures.number(testable.score)).replace("-", "−") if figures and testable.score else ""
    return Row((name_of(testable), score), Pick("what", name, name == chosen))


def _table_page(id_: str, view: View, inputs: Inputs) -> Page:
    book = book_of(view.game)
    table, rows = book.pack.tables[id_], []
    chosen = inputs.get("row", next(iter(table.rows)))
    for key, text in table.rows.items():
        read = Button(
            "enter", _("read it out"), Command("consult", id_, rows_named(key)[0]).line, closes=True
        )
        rows.append(Row((Cell(key, "strong"), book.words(text)), Pick("row", key, key == chosen), (read,)))
    roll = Button("r", joined(_("roll"), str(table.roll), by=" "), Command("consult", id_).line, closes=True)
    return Page((Section("", tuple(rows)),), (roll,) * (table.roll is not None))

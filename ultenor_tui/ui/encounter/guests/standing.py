"""A player's standing answers."""

from ultenor_tui.core.errors import Refusal
from ultenor_tui.core.rules.command import Command
from ultenor_tui.core.text.words import Cell, Words, _, joined
from ultenor_tui.core.values.arguments import Arguments
from ultenor_tui.core.values.fields import Field
from ultenor_tui.core.views.panels import Button, Inputs, Page, Row, Section
from ultenor_tui.runner.pending import standing_questions
from ultenor_tui.store.invitations import editing_book
from ultenor_tui.ui.encounter.encounter import Encounter


def always(encounter: Encounter, args: Arguments) -> None:
    """`KEY=` with no value has the question asked again."""
    seat, questions = encounter.seat, standing_questions(encounter.runner.game.verbs)
    if seat.role != "player":
        raise Refusal(_("Only a player leaves standing answers."))
    if not args.fields:
        encounter.show_page(
            _("Standing answers"),
            lambda inputs: _page(encounter, inputs),
            closing_key=encounter.keymap.key_of("always"),
        )
        return
    encounter.runner.require_unlocked(seat)
    values = args.fields
    given = [each for each in questions if each.id in values]
    standing = {key: answer for key, answer in seat.standing.items() if key not in values}
    standing |= {each.id: each.kind.write(values[each.id]) for each in given if values[each.id] is not None}
    with editing_book() as book:
        if guest := book.find(seat.name):
            guest.standing = standing
    seat.standing = standing
    encounter.runner.reconsider_all()
    if not encounter.gestures:
        encounter.tell(joined(*(joined(each.label, _shown(each, standing), by=": ") for each in given)))


def _page(encounter: Encounter, inputs: Inputs) -> Page:
    standing = encounter.seat.standing

    def row(question: Field) -> Row:
        answers = ["", *_answers(question)]
        now = standing.get(question.id, "")
        following = answers[(answers.index(now) + 1) % len(answers)] if now in answers else ""
        line = Command("always").setting(question.id, following)
        shown = Cell(_shown(question, standing), "strong" if now else "dim")
        choices = joined(*_answers(question).values(), by=" / ")
        return Row(
            (question.label, shown, Cell(choices, "dim")), buttons=(Button("enter", _("change"), line),)
        )

    return Page((Section("", tuple(map(row, standing_questions(encounter.runner.game.verbs)))),))


def _answers(question: Field) -> dict[str, Words]:
    """A game's own “ask” is the same as leaving no answer."""
    return {each.text: each.note or each.text for each in question.kind.suggestions() if each.text != "ask"}


def _shown(question: Field, standing: dict[str, str]) -> Words:
    return _answers(question).get(standing.get(question.id, ""), _("ask me"))

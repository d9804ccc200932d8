"""Every key and command, searchable, from the verbs' own records."""

from ultenor_tui.commands.own_words import own_example
from ultenor_tui.commands.params import positional
from ultenor_tui.core.rules.verbs import Verb
from ultenor_tui.core.text.words import Cell, Words, _, joined
from ultenor_tui.core.values.arguments import Arguments
from ultenor_tui.core.views.panels import Button, Inputs, Page, Row, Section
from ultenor_tui.ui.encounter.encounter import Action, Encounter
from ultenor_tui.ui.encounter.keymap import KeyedAction, local_name

FIXED_KEYS: tuple[tuple[str, Words], ...] = (
    ("enter", _("The command line, as does a colon. Tab completes, and ↑ recalls")),
    ("tab", _("Show the next combatant's details")),
    ("arrows", _("Move the table's cursor: with Shift five times as far, or by the cm of a digit")),
    ("pageup", _("Scroll the log back; PgDn returns")),
    ("ctrl+p", _("Search every action and screen, and see why one cannot be done now")),
    ("escape", _("Cancel; so does Backspace on an empty prompt")),
)
CONVENTIONS: tuple[tuple[str, Words], ...] = (
    ("orc* orc1-4 a,b heroes", _("Several names at once, as one step")),
    ("by=NAME", _("Someone else acts")),
    ("dice=4,2", _("Faces from real dice, in the order that the rules ask for them")),
    ("total=9 result=pass", _("A test's total, or just how it went")),
    ("mod=-2", _("Add to the roll")),
    ("free", _("Spend no action")),
    ("force", _("Override the rules")),
)


def show_help(encounter: Encounter, args: Arguments) -> None:
    def build(inputs: Inputs) -> Page:
        voice, bindings = encounter.voice, encounter.keymap.bindings
        conventions = CONVENTIONS if encounter.seat.narrates else CONVENTIONS[:1]
        keyed = [_row(encounter, each) for each in bindings if each.key]
        fixed = [Row((Cell(voice.key(key), "strong"), "", words)) for key, words in FIXED_KEYS]
        return Page(
            (
                Section(_("Keys"), (*keyed, *fixed)),
                Section(
                    _("Other commands"), tuple(_row(encounter, each) for each in bindings if not each.key)
                ),
                Section(
                    _("On any line"),
                    tuple(Row((Cell(typed, "strong"), words)) for typed, words in conventions),
                ),
            )
        )

    encounter.show_page(_("Help"), build, searchable=True)


def _row(encounter: Encounter, binding: KeyedAction) -> Row:
    verb, voice = binding.verb, encounter.voice
    if verb is None:
        button = Button("enter", _("open"), voice(binding.typed), closes=True)
        return Row(
            (Cell(voice.key(binding.key), "strong"), binding.typed, binding.summary), buttons=(button,)
        )
    needs_more = bool(positional(verb) or verb.fields)
    button = Button("enter", _("use"), verb.name + " " * needs_more, edits=needs_more, closes=True)
    name = joined(*dict.fromkeys([local_name(verb, voice.language), verb.name]), by=" / ")
    about = joined(
        binding.summary,
        _("“{text}”", text=own_example(verb, encounter.context())) if verb.example else "",
        by=": ",
    )
    return Row((Cell(voice.key(binding.key), "strong"), name, about), buttons=(button,))


ACTION = Action(
    Verb("help", _("Search every key and command"), key="?", label=_("help"), for_players=True), show_help
)

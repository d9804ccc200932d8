"""Loose rolls, notes, and the encounter's own settings."""

from typing import Any

from ultenor_tui.commands.params import MOD
from ultenor_tui.commands.tokens import is_quoted, unquote
from ultenor_tui.core.dice import parse_dice
from ultenor_tui.core.errors import Malformed
from ultenor_tui.core.rules.rolling import roll_expression
from ultenor_tui.core.rules.ruleset import Play, Rule
from ultenor_tui.core.rules.verbs import Context, Lookup, Param, Verb
from ultenor_tui.core.state.events import EncounterSet, OptionSet, Said
from ultenor_tui.core.text.words import Phrase, _, lasting
from ultenor_tui.core.values.kinds import DiceExpression, Prose, Wording

ROLLS = Phrase("roll", "Roll {dice}: {working} = {total}")
NOTE = Phrase("note", "Note: {text}")
SAYING = Phrase("say", "“{text}”")
OPTION = Phrase("option", "Option · {key}: {value}")
TITLE = Phrase("title", "The encounter is now called “{title}”")
HOUSE = Phrase("house", "The house values are reloaded")


class HouseFile(Lookup):
    def look_up(self, text: str, context: Context) -> Any:
        return context.sources.load("house", text)


def roll(play: Play) -> Rule[None]:
    typed = parse_dice(play.args["expression"])
    expression = typed._replace(bonus=typed.bonus + play.mod)
    dice = str(expression)
    total, working = yield from roll_expression(None, expression, dice, by_app=True)
    yield Said(ROLLS(dice=dice, working=working, total=total), secret=play.args["secret"])


def note(play: Play) -> Rule[None]:
    yield Said(NOTE(text=play.args["text"]), "note", secret=True)


def say(play: Play) -> Rule[None]:
    text = play.args["text"]
    has_marks = text.startswith("“") and is_quoted(text)  # the phrase puts the same ones back
    yield Said(SAYING(text=unquote(text) if has_marks else text), "speech")


def option(play: Play) -> Rule[None]:
    if not play.args["fields"]:
        raise Malformed(_("Say which option to set: {known}.", known=[each.id for each in play.game.options]))
    for field in play.game.options:
        if field.id in play.args["fields"]:
            yield OptionSet(field.id, play.args["fields"][field.id])
            shown = field.kind.show(field.of(play.state))
            yield Said(OPTION(key=lasting(field.label), value=lasting(shown)), "note")


def title(play: Play) -> Rule[None]:
    yield EncounterSet("title", play.args["title"])
    yield Said(TITLE(title=play.args["title"]), "note")


def house(play: Play) -> Rule[None]:
    yield EncounterSet("house", play.args["file"])
    yield Said(HOUSE(), "note", secret=True)


_TEXT = Param("text", Prose(4000), "rest", _("TEXT"))
VERBS = (
    Verb(
        "roll",
        _("Roll any dice"),
        roll,
        params=(
            Param("expression", DiceExpression(), shown=_("DICE"), spills=True),
            Param("secret", form="flag", names=("secreto",), narrator_only=True),
            MOD,
        ),
        names=("rolar", "lancer"),
        example="roll 2d6+3",
        for_players=True,
    ),
    Verb(
        "note",
        _("Write a note that only the narrator sees"),
        note,
        params=(_TEXT,),
        names=("nota", "noter"),
        key="N",
    ),
    Verb(
        "say",
        _("Write a line in the log for all"),
        say,
        params=(_TEXT,),
        names=("dizer", "dire"),
        for_players=True,
    ),
    Verb(
        "option",
        _("Set an option of this encounter"),
        option,
        names=("opção",),
        example="option real_dice=all",
        fields=lambda context: context.game.options,
    ),
    Verb(
        "title",
        _("Name the encounter"),
        title,
        params=(Param("title", Wording(80), "rest", _("TEXT")),),
        names=("título", "titre"),
    ),
    Verb(
        "house",
        _("Replace house values from a TOML file"),
        house,
        params=(Param("file", HouseFile(), "rest", _("FILE")),),
        names=("casa", "maison"),
        example="house our-wounds.toml",
    ),
)

"""Loose rolls, notes, and the encounter's own settings."""

from typing import Any

from ultenor_tui.commands.commented_dice import CommentedDice, split_comment
from ultenor_tui.commands.verbs.talk import TextArgs
from ultenor_tui.core.errors import Malformed
from ultenor_tui.core.rules.rolls.rolling import roll_expression
from ultenor_tui.core.rules.ruleset import Play, Rule
from ultenor_tui.core.rules.verbs import Context, Lookup, Verb
from ultenor_tui.core.state.events import EncounterSet, OptionSet, Said
from ultenor_tui.core.text.words import Phrase, _, lasting
from ultenor_tui.core.values.arguments import Arguments, flag, rest_of_line, word
from ultenor_tui.core.values.kinds import Wording

ROLLS = Phrase("roll", "Roll {dice}: {working} = {total}")
NOTE = Phrase("note", "Note: {text}")
OPTION = Phrase("option", "Option · {key}: {value}")
TITLE = Phrase("title", "The encounter is now called “{title}”")
HOUSE = Phrase("house", "The house values are reloaded")
RELOADED = Phrase("game.reloaded", "The rules of {game} are reloaded")


class HouseFile(Lookup):
    def look_up(self, text: str, context: Context) -> Any:
        return context.sources.load("house", text)


class RollArgs(Arguments):
    expression = word(CommentedDice(), _("DICE"), spills=True)
    secret = flag(narrator_only=True)
    mod = Arguments.mod


def roll(play: Play[RollArgs]) -> Rule[None]:
    typed, comment = split_comment(play.args.expression)
    expression = typed.plus(play.mod)
    dice = f"{expression} {comment}".rstrip()
    total, working = yield from roll_expression(None, expression, dice, by_app=True)
    yield Said(ROLLS(dice=dice, working=working, total=total), secret=play.args.secret)


def note(play: Play[TextArgs]) -> Rule[None]:
    yield Said(NOTE(text=play.args.text), "note", secret=True)


def option(play: Play) -> Rule[None]:
    if not play.args.fields:
        raise Malformed(_("Say which option to set: {known}.", known=[each.id for each in play.game.options]))
    for field in play.game.options:
        if field.id in play.args.fields:
            yield OptionSet(field.id, play.args.fields[field.id])
            shown = field.kind.show(field.of(play.state))
            yield Said(OPTION(key=lasting(field.label), value=lasting(shown)), "note")


class TitleArgs(Arguments):
    title = rest_of_line(Wording(80), _("TEXT"))


def title(play: Play[TitleArgs]) -> Rule[None]:
    yield EncounterSet("title", play.args.title)
    yield Said(TITLE(title=play.args.title), "note")


class HouseArgs(Arguments):
    file = rest_of_line(HouseFile(), _("FILE"))


def house(play: Play[HouseArgs]) -> Rule[None]:
    yield EncounterSet("house", play.args.file)
    yield Said(HOUSE(), "note", secret=True)


VERBS = (
    Verb("roll", _("Roll any dice"), roll, example="roll 2d6+3", for_players=True),
    Verb("note", _("Write a note that only the narrator sees"), note, key="N"),
    Verb(
        "option",
        _("Set an option of this encounter"),
        option,
        example="option real_dice=all",
        fields=lambda context: context.game.options,
    ),
    Verb("title", _("Name the encounter"), title),
    Verb("house", _("Replace house values from a TOML file"), house, example="house our-wounds.toml"),
)

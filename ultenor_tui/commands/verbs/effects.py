"""Putting effects on combatants, and taking them off."""

from collections.abc import Iterable
from itertools import starmap

from ultenor_tui.commands.durations import Lasting, Seconds
from ultenor_tui.commands.names import Who, WhomArgs, find_one
from ultenor_tui.core.errors import Malformed, Refusal
from ultenor_tui.core.rules.effects import (
    FOR_ROUNDS,
    acting_data,
    after_rounds,
    after_seconds,
    announcement,
    at_next,
    end_effect,
    give_effect,
)
from ultenor_tui.core.rules.ruleset import Play, Rule, Ruleset
from ultenor_tui.core.rules.verbs import Context, Lookup, Verb
from ultenor_tui.core.state.state import Combatant, Edge, Effect, Timer, Value
from ultenor_tui.core.text.aliases import aliases
from ultenor_tui.core.text.spelling import fold, shorten, with_suggestion
from ultenor_tui.core.text.words import Phrase, Words, _, joined, private
from ultenor_tui.core.values.arguments import flag, pair, word
from ultenor_tui.core.values.field_changes import Changes, Harm
from ultenor_tui.core.values.kinds import Member, OneOf, Suggestion, Wording
from ultenor_tui.core.views.descriptions import spelled_time

FOR_TIME = Phrase("effect.time", "for {time}")
UNTIL_START = Phrase("effect.until-start", "until the next turn of {who} starts")
UNTIL_END = Phrase("effect.until-end", "until the turn of {who} ends")
_EDGE: OneOf[Edge] = OneOf("start", "end", called="edge")


def conditions_of(game: Ruleset) -> OneOf:
    return OneOf(*(Member(each.id, each.label, each.names) for each in game.conditions))


class EffectName(Lookup[str]):
    """A condition's id, or else the text as typed."""

    def look_up(self, text: str, context: Context) -> str:
        condition = conditions_of(context.game).find(text)
        return str(condition.value) if condition else Wording(80).read(text)

    def offer(self, context: Context) -> Iterable[Suggestion]:
        in_use = dict.fromkeys(each.what for who in context.state.combatants.values() for each in who.effects)
        known = {condition.id: condition.summary or condition.label for condition in context.game.conditions}
        return [
            *starmap(Suggestion, known.items()),
            *(Suggestion(what) for what in in_use if what not in known),
        ]


class PresentEffect(EffectName):
    def offer(self, context: Context) -> Iterable[Suggestion]:
        whom = WhomArgs(context.args).who or ()
        return map(Suggestion, dict.fromkeys(effect.what for who in whom for effect in who.effects))


class Until(Lookup[tuple[Edge, Combatant]]):
    def look_up(self, text: str, context: Context) -> tuple[Edge, Combatant]:
        edge, colon, name = text.partition(":")
        if not colon:
            raise Malformed(_("“{text}” is not start:NAME or end:NAME.", text=shorten(text)))
        return _EDGE.read(edge), find_one(context.state, name)

    def offer(self, context: Context) -> Iterable[Suggestion]:
        everyone = context.state.combatants.values()
        return (Suggestion(f"{edge}:{who.name}") for edge in ("start", "end") for who in everyone)

    def is_whole(self, text: str, context: Context) -> bool:
        return Who().is_whole(text.partition(":")[2], context)

    def in_own_words(self, text: str) -> Words:
        edge, colon, name = text.partition(":")
        return joined(_EDGE.in_own_words(edge), colon, name, by="")


class SheetChanges(Lookup[dict[str, int]]):
    """`Changes` to the fields of the game in play."""

    def look_up(self, text: str, context: Context) -> dict[str, int]:
        return Changes(context.game.sheet_fields(context.state)).read(text)

    def offer(self, context: Context) -> Iterable[Suggestion]:
        return Changes(context.game.sheet_fields(context.state)).suggestions()

    def write(self, value: Value) -> str:
        return Changes(()).write(value)


class EffectArgs(WhomArgs):
    what = word(EffectName(), _("WHAT"), spills=True, label=_("Effect"))
    rounds = word(Lasting(), _("ROUNDS"), default=None, label=_("Rounds, or a time"))
    until = pair(Until(), _("start:NAME|end:NAME"), label=_("Or until"))
    change = pair(SheetChanges(), _("FIELD±N,…"), label=_("Changes"))
    harm = pair(Harm(), _("N|DICE"), label=_("Damage each turn"))
    secret = flag(names=aliases("effect parameter", "secret"), label=_("Secret"))


def apply_effect(play: Play[EffectArgs], who: Combatant, every: int = 0, **data: Value) -> Rule[Effect]:
    """What `effect` does to one combatant. A game's version of the verb adds its own data."""
    ends, lasting = _duration(play)
    existing = _named(play.now(who), play.args.what)
    what, secret = existing.what if existing else play.args.what, play.args.secret
    # One that is renewed goes on doing what it did, unless it is told otherwise.
    kept = renewed.data if (renewed := play.now(who).effect(what, secret)) else {}
    acts = {key: play.args.get(key) or kept.get(key) for key in ("change", "harm")}
    data = acting_data(play.game, what, acts | data)
    yield announcement(play, who, Effect(0, what, secret=secret, data=data), lasting)
    return (yield from give_effect(play, who, what, ends, every=every, secret=secret, **data))


def effect(play: Play[EffectArgs]) -> Rule[None]:
    for who in play.args.who:
        yield from apply_effect(play, who)


class ClearArgs(WhomArgs):
    what = word(PresentEffect(), _("WHAT"), spills=True)


def clear(play: Play[ClearArgs]) -> Rule[None]:
    what, whom = play.args.what, play.args.who
    present = [(who, effect) for who in whom if (effect := _named(who, what))]
    if not present:
        reason = _("“{what}” is not on {who}.", what=what, who=whom[:6])
        raise Refusal(with_suggestion(reason, what, (effect.what for who in whom for effect in who.effects)))
    for who, found in present:
        yield from end_effect(play, who, found.what)


def _named(who: Combatant, what: str) -> Effect | None:
    return next((effect for effect in who.effects if fold(effect.what) == fold(what)), None)


def _duration(play: Play[EffectArgs]) -> tuple[Timer | None, Words]:
    rounds, until = play.args.rounds, play.args.until
    if rounds and until:
        raise Malformed(_("Give a number of rounds or until=, but not both."))
    if until:
        edge, anchor = until
        lasting = (UNTIL_START if edge == "start" else UNTIL_END)(who=anchor)
        return at_next(play.state, edge, anchor), lasting if anchor.visible else private(lasting)
    if isinstance(rounds, Seconds):
        return after_seconds(play, rounds.seconds), FOR_TIME(time=spelled_time(rounds.seconds))
    return (after_rounds(play, rounds), FOR_ROUNDS(count=rounds)) if rounds else (None, "")


EFFECT = Verb(
    "effect",
    _("Put a condition or any text on someone, with a timer if you wish"),
    effect,
    key="e",
    label=_("effect"),
    example="effect Ana blessed 3",
)
CLEAR = Verb("clear", _("End an effect"), clear, key="k", example="clear Ana blessed")
VERBS = (EFFECT, CLEAR)

"""Conditions with their levels, and the ways out of a fight."""

import re

from ultenor_tui.api.effects import Condition, Effect
from ultenor_tui.api.game import Exit
from ultenor_tui.api.kinds import Context, EffectName, Member, OneOf, conditions_of
from ultenor_tui.api.rules import Play, Rule
from ultenor_tui.api.verbs import EFFECT, EffectArgs, Param, apply_effect
from ultenor_tui.api.words import Phrase, PluralPhrase, Words, _, joined

_NUMERALS = ("I", "II", "III")
_LEVEL = OneOf(*(Member(level, numeral) for level, numeral in enumerate(_NUMERALS, 1)))
_WITH_NUMERAL = re.compile(r"(.+) (i{1,3})", re.IGNORECASE)

_CHANCES = PluralPhrase("jeitinho.chances", "{count} chance left", "{count} chances left")
_PHASE = Phrase("jeitinho.phase", "fleeing {phase}/{phases}")
_NUDGE = Phrase("jeitinho.nudge", "{amount:+d} in the chase")
_LOAD = Phrase("jeitinho.load", "carrying {kg} kg")
_DYING = Phrase("jeitinho.dying", "dying")()
_UNCONSCIOUS = Phrase("jeitinho.unconscious", "unconscious")()
_SPARED = Phrase("jeitinho.spared", "spared")()
_NO_BUFF = _("A counter-attack has disadvantage, even with a buff.")
_REMINDER = _("A reminder: the page gives it no figures.")

CONDITIONS = (
    Condition("fadigado", "Fadigado", _NO_BUFF, ("fatigued",)),
    Condition("sonolento", "Sonolento", _NO_BUFF, ("drowsy",)),
    Condition(
        "fadiga",
        Phrase("jeitinho.arm", "arm Fadiga")(),
        _NO_BUFF,
        ("arm fatigue", "arm Fadiga"),
        lasting=False,
    ),
    Condition("buff", "Buff", _("A counter-attack has no disadvantage.")),
    Condition("strained", Phrase("jeitinho.strained", "strained")(), _("CON tests have disadvantage.")),
    Condition(
        "guarding",
        Phrase("jeitinho.guarding", "on guard")(),
        _("The shield stops every blow but a critical."),
        ("on guard",),
        lasting=False,
    ),
    Condition(
        "running",
        Phrase("jeitinho.running", "running")(),
        _("A moving target, who may dodge arrows. Thrown and versatile weapons have disadvantage."),
        lasting=False,
    ),
    Condition("fleeing", Phrase("jeitinho.fleeing", "fleeing")(), _("In a chase."), lasting=False),
    Condition(
        "nudged",
        Phrase("jeitinho.nudged", "helped or hindered")(),
        _("Changes its next roll in a chase."),
        ("helped or hindered",),
        lasting=False,
    ),
    Condition(
        "carrying", Phrase("jeitinho.carrying", "carrying")(), _("Losing a bearer makes the others test ESF.")
    ),
    Condition("overloaded", Phrase("jeitinho.overloaded", "overloaded")(), _("Moves 9 m at most.")),
    Condition("prone", Phrase("jeitinho.prone", "prone")(), _REMINDER),
    Condition("grabbed", Phrase("jeitinho.grabbed", "grabbed")(), _REMINDER),
    Condition("covered", Phrase("jeitinho.covered", "in cover")(), _REMINDER, ("in cover",), lasting=False),
    Condition("dying", _DYING, _("Three chances to regain 1 PV.")),
    Condition("unconscious", _UNCONSCIOUS, _("Out until healed.")),
    Condition("spared", _SPARED, _("Gave up the fight, and counts as defeated.")),
)
EXITS = (
    Exit("dead", Phrase("jeitinho.dead", "dead")(), "death"),
    Exit("dying", _DYING, "wound"),
    Exit("unconscious", _UNCONSCIOUS, "wound"),
    Exit("spared", _SPARED, "good"),
    Exit("caught", Phrase("jeitinho.caught", "caught")(), "rout"),
)
_LABELS = {condition.id: condition.label for condition in CONDITIONS}


def label_of(effect: Effect) -> Words:
    data = effect.data
    if "chances" in data:
        return _CHANCES(count=data["chances"])
    if "phases" in data:
        return _PHASE(phase=data["phase"], phases=data["phases"])
    if "amount" in data:
        return _NUDGE(amount=data["amount"])
    if "kg" in data:
        return _LOAD(kg=data["kg"])
    label = _LABELS.get(effect.what, effect.what)
    return joined(label, _NUMERALS[data["level"] - 1], by=" ") if "level" in data else label


class LevelledName(EffectName):
    """Reads `Fadigado II` as the condition and its level."""

    def look_up(self, text: str, context: Context) -> str:
        found = _WITH_NUMERAL.fullmatch(text.strip())
        if found and conditions_of(context.game).fits(found[1]):
            text, context.args["level"] = found[1], len(found[2])
        return super().look_up(text, context)


def effect(play: Play[EffectArgs]) -> Rule[None]:
    level = {"level": play.args["level"]} if play.args["level"] else {}
    for who in play.args["who"]:
        yield from apply_effect(play, who, **level)


VERBS = (
    EFFECT.played_by(
        effect,
        Param("what", LevelledName(), shown=_("WHAT"), spills=True),
        Param("level", _LEVEL, "pair", "I|II|III"),
        example="effect Ana Fadigado II 3",
    ),
)

"""Conditions with their levels, and the ways out of a fight."""

import re
from enum import StrEnum, auto

from ultenor_tui.api.effects import Condition, Conditions, Effect
from ultenor_tui.api.game import Exit
from ultenor_tui.api.kinds import Context, EffectName, Member, OneOf, conditions_of
from ultenor_tui.api.rules import Play, Rule
from ultenor_tui.api.verbs import EFFECT, EffectArgs, apply_effect, pair, word
from ultenor_tui.api.words import Phrase, PluralPhrase, Words, _, joined

_NUMERALS = ("I", "II", "III")
HIGHEST_LEVEL = len(_NUMERALS)
_LEVEL = OneOf(*(Member(level, numeral) for level, numeral in enumerate(_NUMERALS, 1)))
_WITH_NUMERAL = re.compile(r"(.+) (i{1,3})", re.IGNORECASE)

_CHANCES = PluralPhrase("jeitinho.chances", "{count} chance left", "{count} chances left")
_PHASE = Phrase("jeitinho.phase", "fleeing {phase}/{phases}")
_NUDGE = Phrase("jeitinho.nudge", "{amount:+d} in the chase")
_LOAD = Phrase("jeitinho.load", "carrying {kg} kg")
_NO_BUFF = _("A counter-attack has disadvantage, even with a buff.")
_REMINDER = _("A reminder: the page gives it no figures.")


class Figure(StrEnum):
    """What conditions change. Each holds when any condition gives it."""

    WEARY = auto()
    BUFFED = auto()
    WEAK_CON = auto()
    ON_THE_RUN = auto()
    CANNOT_RUN = auto()
    MOVES_PAID = auto()
    SHIELDED = auto()


FADIGADO = Condition("fadigado", "Fadigado", _NO_BUFF, ("fatigued",), modifiers={Figure.WEARY: 1})
SONOLENTO = Condition("sonolento", "Sonolento", _NO_BUFF, ("drowsy",), modifiers={Figure.WEARY: 1})
FADIGA = Condition(
    "fadiga",
    Phrase("jeitinho.arm", "arm Fadiga")(),
    _NO_BUFF,
    ("arm fatigue", "arm Fadiga"),
    lasting=False,
    modifiers={Figure.WEARY: 1},
)
STRAINED = Condition(
    "strained",
    Phrase("jeitinho.strained", "strained")(),
    _("CON tests have disadvantage."),
    modifiers={Figure.WEAK_CON: 1},
)
GUARDING = Condition(
    "guarding",
    Phrase("jeitinho.guarding", "on guard")(),
    _("The shield stops every blow but a critical."),
    ("on guard",),
    lasting=False,
    modifiers={Figure.SHIELDED: 1},
)
RUNNING = Condition(
    "running",
    Phrase("jeitinho.running", "running")(),
    _("A moving target, who may dodge arrows. Thrown and versatile weapons have disadvantage."),
    lasting=False,
    modifiers={Figure.ON_THE_RUN: 1, Figure.MOVES_PAID: 1},
)
FLEEING = Condition(
    "fleeing",
    Phrase("jeitinho.fleeing", "fleeing")(),
    _("In a chase."),
    lasting=False,
    modifiers={Figure.ON_THE_RUN: 1},
)
NUDGED = Condition(
    "nudged",
    Phrase("jeitinho.nudged", "helped or hindered")(),
    _("Changes its next roll in a chase."),
    ("helped or hindered",),
    lasting=False,
)
CARRYING = Condition(
    "carrying", Phrase("jeitinho.carrying", "carrying")(), _("Losing a bearer makes the others test ESF.")
)
OVERLOADED = Condition(
    "overloaded",
    Phrase("jeitinho.overloaded", "overloaded")(),
    _("Moves 9 m at most."),
    modifiers={Figure.CANNOT_RUN: 1},
)
PRONE = Condition("prone", Phrase("jeitinho.prone", "prone")(), _REMINDER)
IN_COVER = Condition(
    "covered", Phrase("jeitinho.covered", "in cover")(), _REMINDER, ("in cover",), lasting=False
)
DYING = Condition("dying", Phrase("jeitinho.dying", "dying")(), _("Three chances to regain 1 PV."))
UNCONSCIOUS = Condition(
    "unconscious", Phrase("jeitinho.unconscious", "unconscious")(), _("Out until healed.")
)
SPARED = Condition(
    "spared", Phrase("jeitinho.spared", "spared")(), _("Gave up the fight, and counts as defeated.")
)
CONDITIONS = Conditions(
    FADIGADO,
    SONOLENTO,
    FADIGA,
    Condition("buff", "Buff", _("A counter-attack has no disadvantage."), modifiers={Figure.BUFFED: 1}),
    STRAINED,
    GUARDING,
    RUNNING,
    FLEEING,
    NUDGED,
    CARRYING,
    OVERLOADED,
    PRONE,
    Condition("grabbed", Phrase("jeitinho.grabbed", "grabbed")(), _REMINDER),
    IN_COVER,
    DYING,
    UNCONSCIOUS,
    SPARED,
)
EXITS = (
    Exit("dead", Phrase("jeitinho.dead", "dead")(), "death"),
    Exit(DYING.id, DYING.label, "wound"),
    Exit(UNCONSCIOUS.id, UNCONSCIOUS.label, "wound"),
    Exit(SPARED.id, SPARED.label, "good"),
    Exit("caught", Phrase("jeitinho.caught", "caught")(), "rout"),
)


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
    label = CONDITIONS.label(effect.what)
    return joined(label, _NUMERALS[data["level"] - 1], by=" ") if "level" in data else label


class LevelledName(EffectName):
    """Reads `Fadigado II` as the condition and its level."""

    def look_up(self, text: str, context: Context) -> str:
        found = _WITH_NUMERAL.fullmatch(text.strip())
        if found and conditions_of(context.game).fits(found[1]):
            text = found[1]
            context.args |= {LevelledArgs.level.name: len(found[2])}
        return super().look_up(text, context)


class LevelledArgs(EffectArgs):
    what = word(LevelledName(), _("WHAT"), spills=True, label=_("Effect"))
    level = pair(_LEVEL, "I|II|III")


def effect(play: Play[LevelledArgs]) -> Rule[None]:
    level = play.args.level
    for who in play.args.who:
        yield from apply_effect(play, who, level=level) if level else apply_effect(play, who)


VERBS = (EFFECT.played_by(effect, example="effect Ana Fadigado II 3"),)

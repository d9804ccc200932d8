"""The sheet, the conditions and the verbs."""

from ultenor_tui.api.dice import NARRATOR_TERM, Odds, chance_at_least, record, term, throw_for
from ultenor_tui.api.effects import Condition, Conditions, after_rounds, give_effect
from ultenor_tui.api.kinds import OneOf, Whole
from ultenor_tui.api.rules import Play, Rule, spend
from ultenor_tui.api.sheets import NOTES, SIZE, Fields, HitPoints, field
from ultenor_tui.api.state import Combatant
from ultenor_tui.api.table import MELEE, pair_off, require_range
from ultenor_tui.api.verbs import ATTACK, DAMAGE, HEAL, TEST, AmountArgs, AttackArgs, StandingArgs, Verb, word
from ultenor_tui.api.words import Phrase, Text, _

MOST_HEARTS = 3


class Sheet(Fields):
    skill = field(_("Skill"), Whole(0, 4), 2)
    hearts = field(_("Hearts"), Whole(0, MOST_HEARTS), MOST_HEARTS)
    size = SIZE
    notes = NOTES


HEARTS = HitPoints(Sheet.hearts, lambda state, who: (Sheet(who).hearts, MOST_HEARTS))
CONDITIONS = Conditions(
    Condition("rattled", Phrase("sixes.rattled", "rattled")(), _("−1 to skill"), modifiers={"skill": -1})
)
_ATTACKS = Phrase("sixes.attacks", "{who} attacks {target}")
_TAUNTS = Phrase("sixes.taunts", "{who} taunts {target}")
_TRIES = Phrase("sixes.tries", "{who} tries their luck")
_SKILL = Phrase("sixes.skill", "skill")


def roll_skill(play: Play, who: Combatant, title: Text) -> Rule[bool]:
    """A d6 at or over 6 − skill. The app, real dice and `dice=` all answer the same question."""
    terms = (
        term(6, ""),
        term(-Sheet(who).skill, _SKILL(), of=who),
        *CONDITIONS.terms(who, "skill", sign=-1),
        term(-play.mod, NARRATOR_TERM()),
    )
    needed = sum(each.value for each in terms)
    odds = Odds(title, needed, chance_at_least(needed, 1, 6), terms)
    throw = yield from throw_for(who, odds, 1, 6)
    return (yield from record(who, odds, throw, throw.meets(odds))).success


def attack(play: Play[AttackArgs]) -> Rule[None]:
    for who, target in pair_off(play.actors(), play.args.target):
        yield from require_range(play, who, target, MELEE)
        yield from spend(play, who)
        if (yield from roll_skill(play, who, _ATTACKS(who=who, target=target))):
            yield from HEARTS.lose(play, target, 1)


class TauntArgs(StandingArgs):
    rounds = word(Whole(1, 3), _("ROUNDS"), default=1)


def taunt(play: Play[TauntArgs]) -> Rule[None]:
    for who, target in pair_off(play.actors(), play.args.who):
        yield from spend(play, who)
        if (yield from roll_skill(play, who, _TAUNTS(who=who, target=target))):
            yield from give_effect(play, target, "rattled", after_rounds(play, play.args.rounds))


class SkillArgs(StandingArgs):
    what = word(OneOf("skill"), default=None)


def test(play: Play[SkillArgs]) -> Rule[None]:
    for who in play.args.who:
        yield from roll_skill(play, who, _TRIES(who=who))


def damage(play: Play[AmountArgs]) -> Rule[None]:
    for who in play.args.who:
        yield from HEARTS.lose(play, who, play.args.amount)


def heal(play: Play[AmountArgs]) -> Rule[None]:
    for who in play.args.who:
        yield from HEARTS.regain(play, who, play.args.amount)


VERBS = (
    ATTACK.played_by(attack),
    TEST.played_by(test),
    DAMAGE.played_by(damage),
    HEAL.played_by(heal),
    Verb(
        "taunt", _("Rattle someone"), taunt, example="taunt Rival 2", acts=True, tests=True, for_players=True
    ),
)

"""The sheet and the verbs."""

from ultenor_tui.commands.verbs.combat import ATTACK, DAMAGE, HEAL, TEST, pair_off
from ultenor_tui.core.dice import chance_at_least
from ultenor_tui.core.rules.changes import set_field, spend
from ultenor_tui.core.rules.placement import MELEE, require_range
from ultenor_tui.core.rules.rolling import NARRATOR_TERM, record, term, throw_for, told_of
from ultenor_tui.core.rules.ruleset import Play, Rule
from ultenor_tui.core.rules.verbs import Param
from ultenor_tui.core.state.events import Said
from ultenor_tui.core.state.state import Combatant, Odds
from ultenor_tui.core.text.words import Phrase, Text, _, joined
from ultenor_tui.core.values.fields import Field
from ultenor_tui.core.values.kinds import OneOf, Whole

SKILL = Field("skill", _("Skill"), Whole(0, 4), 2, names=("perícia", "talent"))
HEARTS = Field("hearts", _("Hearts"), Whole(0, 9), 3, names=("corações", "cœurs"))

_ATTACKS = Phrase("sixes.attacks", "{who} attacks {target}")
_TRIES = Phrase("sixes.tries", "{who} tries their luck")
_SKILL = Phrase("sixes.skill", "skill")
_CHANGE = Phrase("sixes.hearts", "{who}: hearts {change:+d}")
_LEFT = Phrase("sixes.left", "{left} left")


def roll_skill(play: Play, who: Combatant, title: Text) -> Rule[bool]:
    """A d6 at or over 6 − skill. The app, real dice and `dice=` all answer the same question."""
    terms = (term(6, ""), term(-SKILL.on(who), _SKILL(), of=who), term(-play.mod, NARRATOR_TERM()))
    needed = sum(each.value for each in terms)
    odds = Odds(title, needed, chance_at_least(needed, 1, 6), terms)
    throw = yield from throw_for(who, odds, 1, 6)
    return (yield from record(who, odds, throw, throw.meets(odds))).success


def change_hearts(play: Play, who: Combatant, change: int) -> Rule[None]:
    left = max(0, min(9, HEARTS.on(play.now(who)) + change))
    yield Said(joined(_CHANGE(who=who, change=change), told_of(who, _LEFT(left=left))))
    yield from set_field(play, who, HEARTS.id, left)


def attack(play: Play) -> Rule[None]:
    for who, target in pair_off(play.actors(), play.args["target"]):
        yield from require_range(play, who, target, MELEE)
        yield from spend(play, who)
        if (yield from roll_skill(play, who, _ATTACKS(who=who, target=target))):
            yield from change_hearts(play, target, -1)


def test(play: Play) -> Rule[None]:
    for who in play.args["who"]:
        yield from roll_skill(play, who, _TRIES(who=who))


def damage(play: Play) -> Rule[None]:
    for who in play.args["who"]:
        yield from change_hearts(play, who, -play.args["amount"])


def heal(play: Play) -> Rule[None]:
    for who in play.args["who"]:
        yield from change_hearts(play, who, play.args["amount"])


_WHAT = Param("what", OneOf("skill"), optional=True)
VERBS = (
    ATTACK.played_by(attack),
    TEST.played_by(test, _WHAT),
    DAMAGE.played_by(damage),
    HEAL.played_by(heal),
)

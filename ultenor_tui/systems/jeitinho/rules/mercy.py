"""Winning without a blow: mercy points, and sparing."""

from ultenor_tui.api.dice import parse_dice, roll_expression
from ultenor_tui.api.effects import end_effect, give_effect
from ultenor_tui.api.kinds import DiceExpression, Malformed, Whole, Whom
from ultenor_tui.api.rules import Play, Rule, Said, spend
from ultenor_tui.api.sheets import set_field
from ultenor_tui.api.state import Combatant, State
from ultenor_tui.api.verbs import Arguments, Verb, WhomArgs, flag, pair, word
from ultenor_tui.api.words import Phrase, Words, _, joined, private, told_of
from ultenor_tui.systems.jeitinho.rules.arguments import EdgeArgs, rolled_action
from ultenor_tui.systems.jeitinho.rules.conditions import SPARED
from ultenor_tui.systems.jeitinho.rules.rolls import abilities
from ultenor_tui.systems.jeitinho.rules.rolls.abilities import Ability, AbilityName, ability_of, general_test
from ultenor_tui.systems.jeitinho.rules.rolls.checks import Check, Grade, as_typed, attempt
from ultenor_tui.systems.jeitinho.sheet.fields import Sheet, tens
from ultenor_tui.systems.jeitinho.sheet.house import HOUSE, housed

_APPEALS = Phrase("jeitinho.appeals", "{who} tries to spare {target} with {what}")
_GAINS = Phrase("jeitinho.mercy", "{who}: {points:+d} mercy")
_SO_FAR = Phrase("jeitinho.mercy.so-far", "{points} of {needed}")
_WRONG = Phrase("jeitinho.mercy.wrong", "the wrong approach")()
_BONUS = Phrase("jeitinho.mercy.bonus", "bonus")()
_DEFEATED = Phrase("jeitinho.defeated", "Defeated, for experience: {who}")

_NOT_DEFEATED = ("", "fled", "out")


def is_won_over(who: Combatant) -> bool:
    return 0 < (Sheet(who).mercy or 0) <= Sheet(who).mercy_points


def usual_approach(who: Combatant) -> Ability:
    approaches = (abilities.attribute(who, field) for field in (Sheet.qi, Sheet.qe))
    return max(approaches, key=lambda each: each.value)


def appeal_check(who: Combatant, targets: list[Combatant], ability: Ability) -> Check:
    return general_test(who, ability, _APPEALS(who=who, target=targets[:6], what=ability.name))


def points_for(state: State, ability: Ability, grade: Grade) -> int:
    if grade < Grade.NORMAL:
        return tens(ability.value) // 2
    return tens(ability.value) + (HOUSE.of(state).mercy.critical_points if grade is Grade.CRITICO else grade)


class AppealArgs(Arguments):
    target = word(Whom(standing=True), _("TARGET"))
    with_ = pair(AbilityName(), _("QI|QE|SKILL"))
    bonus = pair(DiceExpression(), _("DICE"), narrator_only=True)
    wrong = flag()


class SpareArgs(AppealArgs, EdgeArgs): ...


def spare(play: Play[SpareArgs]) -> Rule[None]:
    """One roll speaks to all who are named."""
    if play.args.wrong and play.args.bonus:
        raise Malformed(_("A wrong approach earns no bonus."))
    named = play.args.target
    targets = [target for target in named if Sheet(target).mercy]
    if not targets:
        yield from play.forbid(_("{who} cannot be spared: the sheet has no mercy=.", who=named[0]))
    if all(target.out for target in named):
        yield from play.forbid(_("{who} is out of the fight.", who=named[0]))
    for who in play.actors():
        listening = [target for target in targets or named if play.now(target).out == target.out]
        if listening:
            ability = ability_of(who, play.args.with_) if play.args.with_ else usual_approach(who)
            yield from spend(play, who)
            points, working = yield from _appeal(play, who, listening, ability)
            for target in listening:
                yield from _add_points(play, target, points, told_of(who, working))


def _appeal(
    play: Play[SpareArgs], who: Combatant, targets: list[Combatant], ability: Ability
) -> Rule[tuple[int, Words]]:
    check, digit = appeal_check(who, targets, ability), joined(tens(ability.value), ability.name, by=" ")
    if play.args.wrong:
        yield Said(joined(check.title, _WRONG, by=": "))
        return points_for(play.state, ability, Grade.FALHA), joined(digit, "÷ 2", by=" ")
    result = yield from attempt(who, as_typed(play, check))
    points = points_for(play.state, ability, result.grade)
    if not result.success:
        return points, housed(joined(digit, "÷ 2", by=" "))
    level = housed(result.grade.label) if result.grade is Grade.CRITICO else result.grade.label
    working = [digit, joined(points - tens(ability.value), level, by=" ")]
    if play.args.bonus:
        bonus, _faces = yield from roll_expression(who, parse_dice(play.args.bonus), _BONUS)
        points += bonus
        working.append(joined(bonus, _BONUS, by=" "))
    return points, joined(*working, by=" + ")


def _add_points(play: Play, who: Combatant, points: int, working: Words = "") -> Rule[None]:
    total, needed = max(0, min(9999, Sheet(play.now(who)).mercy_points + points)), Sheet(who).mercy
    so_far = private(_SO_FAR(points=total, needed=needed)) if needed else ""
    yield Said(joined(_GAINS(who=who, points=points), working, so_far), "good" if points > 0 else "bad")
    yield from set_field(play, who, Sheet.mercy_points, total)


class SwayArgs(WhomArgs):
    points = word(Whole(-999, 999), "±N")


def sway(play: Play[SwayArgs]) -> Rule[None]:
    for who in play.args.who:
        yield from _add_points(play, who, play.args.points)


def mercy_changed(play: Play, who: Combatant) -> Rule[None]:
    if is_won_over(who) and not who.out:
        yield from give_effect(play, who, SPARED.id)
    elif not is_won_over(who):
        yield from end_effect(play, who, SPARED.id, quietly=True)


def follow_amended_points(play: Play, was: Combatant, who: Combatant) -> Rule[None]:
    if is_won_over(was) != is_won_over(who):
        yield from mercy_changed(play, play.now(who))


def name_the_defeated(play: Play) -> Rule[None]:
    foes = [who for who in play.state.combatants.values() if who.side == "foes" and who.visible]
    if defeated := [who for who in foes if who.out not in _NOT_DEFEATED]:
        yield Said(_DEFEATED(who=defeated))


VERBS = (
    rolled_action(
        "spare", _("Talk, threaten or charm a foe towards giving up"), spare, example="spare Ladrão with=qi"
    ),
    Verb("sway", _("Add mercy points with no roll, or take them away"), sway, example="sway Ladrão -3"),
)

"""Damage and healing by the narrator's word, and first aid."""

from ultenor_tui.api.dice import parse_dice, roll_expression
from ultenor_tui.api.effects import end_effect
from ultenor_tui.api.kinds import Who
from ultenor_tui.api.rules import Play, Refusal, Rule, Said, spend
from ultenor_tui.api.table import MELEE, require_range
from ultenor_tui.api.verbs import DAMAGE, HEAL, Arguments, Verb, WhomArgs, flag, word
from ultenor_tui.api.words import Phrase, Words, _, joined, told_of
from ultenor_tui.systems.cof.rules.ability_tests import ability_check
from ultenor_tui.systems.cof.rules.conditions import MOURANT
from ultenor_tui.systems.cof.rules.health import DEAD, hurt, restore
from ultenor_tui.systems.cof.rules.rolls.bonuses import against, from_narrator
from ultenor_tui.systems.cof.rules.rolls.checks import LuckArgs, roll_check
from ultenor_tui.systems.cof.sheet.kinds import Points
from ultenor_tui.systems.cof.sheet.sheet import Sheet

FIRST_AID = Phrase("cof.aid", "{who} gives first aid to {target}")
RD_LEFT_OUT = Phrase("cof.rd-left-out", "RD {rd} not taken off")
STABLE = Phrase("cof.stable", "{who} is out of danger, and stays at 0 PV")


class PointsArgs(WhomArgs):
    amount = word(Points(), _("N|DICE"), label=_("How much"))


class DamageArgs(PointsArgs):
    temporary = flag()
    rd = flag()


def damage(play: Play[DamageArgs]) -> Rule[None]:
    amount, working = yield from _amount(play.args.amount, "DM")
    for who in play.args.who:
        rd, shown = Sheet(who).rd, working
        reduction = rd if play.args.rd else 0
        if reduction:
            shown = joined(working, told_of(who, f"−{rd} RD"), by=" ")
        elif rd:
            shown = joined(working, told_of(who, RD_LEFT_OUT(rd=rd)))
        yield from hurt(play, who, max(0, amount - reduction), shown, play.args.temporary)


def heal(play: Play[PointsArgs]) -> Rule[None]:
    amount, working = yield from _amount(play.args.amount, "PV")
    whom = play.args.who
    for who in [who for who in whom if who.out != DEAD] or whom:
        yield from restore(play, who, amount, working)


class AidArgs(Arguments):
    target = word(Who(), _("TARGET"))


def first_aid(play: Play[AidArgs]) -> Rule[None]:
    target = play.args.target
    if not target.has(MOURANT.id) or target.out == DEAD:
        raise Refusal(_("{who} is not dying, so first aid can do nothing.", who=target))
    for who in play.actors():
        yield from require_range(play, who, target, MELEE)
        yield from spend(play, who, "A")
        check = ability_check(play.state, who, "int", against(10), *from_narrator(play.mod))
        result = yield from roll_check(play, who, check._replace(title=FIRST_AID(who=who, target=target)))
        if result.success:
            yield from end_effect(play, target, MOURANT.id, quietly=True)
            yield Said(STABLE(who=target), "good")
            return


def _amount(amount: str, prompt: Words) -> Rule[tuple[int, Words]]:
    expression = parse_dice(amount)
    total, working = yield from roll_expression(None, expression, prompt)
    return max(0, total), working if expression.dice else ""


VERBS = (
    DAMAGE.played_by(
        damage,
        summary=_("Take PV away with no attack; RD counts only with the word rd"),
        example="damage orc1 2d6",
    ),
    HEAL.played_by(heal, summary=_("Give PV back"), example="heal Brune 1d8+1"),
    Verb(
        "aid",
        _("First aid (A): an INT test against 10 stabilises the dying"),
        first_aid,
        example="aid Brune",
        acts=True,
        tests=True,
        for_players=True,
    ).taking(*LuckArgs.declared),
)

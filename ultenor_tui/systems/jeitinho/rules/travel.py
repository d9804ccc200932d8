"""Marches and camps. The page has neither, so these are house rules."""

from ultenor_tui.api.effects import end_effect, give_effect, pass_time
from ultenor_tui.api.rules import Play, Rule, Said, set_mark
from ultenor_tui.api.sheets import set_field
from ultenor_tui.api.state import Combatant
from ultenor_tui.api.verbs import JOURNEY
from ultenor_tui.api.words import Phrase, _
from ultenor_tui.systems.jeitinho.rules.arguments import EdgeArgs
from ultenor_tui.systems.jeitinho.rules.conditions import DYING, FADIGADO, HIGHEST_LEVEL, SONOLENTO, label_of
from ultenor_tui.systems.jeitinho.rules.health import PV, exit_for
from ultenor_tui.systems.jeitinho.rules.rolls.abilities import attribute, general_test
from ultenor_tui.systems.jeitinho.rules.rolls.checks import as_typed, attempt
from ultenor_tui.systems.jeitinho.sheet.defaults import reserves_of
from ultenor_tui.systems.jeitinho.sheet.fields import Sheet
from ultenor_tui.systems.jeitinho.sheet.house import HOUSE

_TIRES = Phrase("jeitinho.tires", "{who} tires: {what}")
_FULL_SAL = "full_sal"


def march(play: Play, whom: list[Combatant], seconds: int) -> Rule[None]:
    yield from _require_none_dying(play, whom)
    leg = HOUSE.of(play.state).travel.hours_per_test * 3600
    legs, remainder = divmod(seconds, leg)
    for _leg in range(legs):
        yield from pass_time(play, leg)
        for who in map(play.now, whom):
            test = as_typed(play, general_test(who, attribute(who, Sheet.esf)))
            if not exit_for(who) and not (yield from attempt(who, test)).success:
                yield from _tire(play, who)
    if remainder:
        yield from pass_time(play, remainder)


def make_camp(play: Play, party: list[Combatant], watch: list[Combatant], seconds: int) -> Rule[None]:
    yield from _require_none_dying(play, party)
    yield from pass_time(play, seconds)
    for who in map(play.now, party):
        if exit_for(who) == "dead":
            continue
        for condition in (FADIGADO, SONOLENTO):
            yield from end_effect(play, who, condition.id)
        left = reserves_of(play.state, who)
        full = max(left.sal, who.marks.get(_FULL_SAL, 0), HOUSE.of(play.state).sheet.sal)
        yield from set_field(play, who, Sheet.sal, full)
        if left.pv < left.pv_max:
            yield from PV.regain(play, who, Sheet(who).con // 10, secret=not who.is_hero)


def sal_changed(play: Play, who: Combatant, was: int | None) -> Rule[None]:
    """The sheet holds only what is left, so one who had more than the usual needs that remembered."""
    if was and was > max(who.marks.get(_FULL_SAL, 0), HOUSE.of(play.state).sheet.sal):
        yield from set_mark(play, who, _FULL_SAL, was)


def _require_none_dying(play: Play, whom: list[Combatant]) -> Rule[None]:
    for who in whom:
        if who.has(DYING.id):
            yield from play.forbid(_("{who} is dying, and needs first aid or healing first.", who=who))


def _tire(play: Play, who: Combatant) -> Rule[None]:
    had = who.effect(FADIGADO.id, secret=False)
    level = min(HIGHEST_LEVEL, had.data.get("level", 1) + 1 if had else 1)
    effect = yield from give_effect(play, who, FADIGADO.id, level=level)
    yield Said(_TIRES(who=who, what=label_of(effect)), "bad")


VERBS = (JOURNEY.taking(*EdgeArgs.declared),)

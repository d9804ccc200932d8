"""Powers that answer a roll as it falls: they turn a failed save, or a hit."""

from collections.abc import Iterator

from ultenor_tui.api.effects import at_next, give_effect
from ultenor_tui.api.kinds import YES_OR_NO
from ultenor_tui.api.powers import POWERS, Power, Use, pay_for, why_not, write_down
from ultenor_tui.api.rules import Choice, Choose, Play, Rule, Said
from ultenor_tui.api.state import Combatant
from ultenor_tui.api.verbs import Arguments, pair
from ultenor_tui.api.words import Phrase, Text, Words, _, joined, told_of
from ultenor_tui.systems.packs.figures import Figures
from ultenor_tui.systems.packs.rulebook import booked

ANSWERS = Phrase("pack.answers", "{who} answers with {power}")
_CHOICES = (Choice("yes", _("yes"), "y"), Choice("no", _("no"), "n"))


class AnswerArgs(Arguments):
    answer = pair(YES_OR_NO, narrator_only=True, label=_("Turn it with a power"))


def answer_to_save(play: Play, who: Combatant, is_grave: bool) -> Rule[Power | None]:
    """The power that makes it pass. By default, one is spent only on a save that `is_grave`."""
    for power in _ready(play, who, "save"):
        prompt = _("{who} fails the save. Use {power}?", who=who, power=power.name)
        if (yield from _is_wanted(who, power, prompt, is_grave)):
            return power
    return None


def answer_to_hit(play: Play, attacker: Figures, margin: int) -> Rule[Power | None]:
    """The target's power that raises its defence by more than the hit had to spare."""
    target, defences = attacker.facts["target"].who, attacker.book.pack.powers.defences
    for power in _ready(play, target, "hit"):
        rise = sum(amount for id_, amount in (power.change or {}).items() if id_ in defences)
        if rise > margin and (power.range != 0 or attacker["adjacent"]):
            prompt = _("{power} would turn the hit on {who}. Use it?", who=target, power=power.name)
            if (yield from _is_wanted(target, power, prompt, True)):
                return power
    return None


def play_answer(play: Play, who: Combatant, power: Power) -> Rule[None]:
    """With `rounds`, its effect stays until its user's next turn."""
    rules, who = booked(play.game).powers, play.now(who)
    left: Words = ""
    if not _is_effortless(play, power):
        left = yield from pay_for(rules, play, Use(who, power))
    elif power.uses_left:
        yield from write_down(play, who, power.but(left=power.uses_left - 1))
        left = f"{power.uses_left - 1}/{power.uses}"
    yield Said(joined(ANSWERS(who=who, power=power.name), told_of(who, left) if left else ""), "note")
    if power.effect and power.rounds and play.state.fighting:
        ends = at_next(play.state, "start", who)
        yield from give_effect(play, who, rules.effect_of(power), ends, change=power.change)


def _ready(play: Play, who: Combatant, moment: str) -> Iterator[Power]:
    rules = booked(play.game).powers
    for power in (
        Power(each, name) for name, each in POWERS.on(who).items() if each.get("answers") == moment
    ):
        if (
            power.uses_left != 0
            if _is_effortless(play, power)
            else not why_not(rules, play.state, who, power)
        ):
            yield power


def _is_effortless(play: Play, power: Power) -> bool:
    """Such a power serves even one who cannot act."""
    return not (power.cost or booked(play.game).powers.actions_of(power))


def _is_wanted(who: Combatant, power: Power, prompt: Text, by_default: bool) -> Rule[bool]:
    left = (_("Uses left: {count}", count=power.uses_left),) if power.uses else ()
    answer = yield Choose("answer", who.mention, prompt, _CHOICES, "yes" if by_default else "no", left)
    return bool(answer == "yes")

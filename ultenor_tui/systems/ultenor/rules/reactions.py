"""Answering a hit or an intimidation, for an action."""

from ultenor_tui.api.dice import Outcome, Term, brief_odds
from ultenor_tui.api.effects import settle
from ultenor_tui.api.rules import (
    Choice,
    Choose,
    Play,
    Refusal,
    Rule,
    Said,
    charge,
    costs_actions,
    set_mark,
    spend,
)
from ultenor_tui.api.state import Combatant
from ultenor_tui.api.verbs import Arguments, Verb, WhoArgs, pair
from ultenor_tui.api.words import Phrase, _, joined
from ultenor_tui.systems.ultenor.rules.courage import owed_by, triggers_of
from ultenor_tui.systems.ultenor.rules.rolls.checks import (
    Check,
    burden_terms,
    check,
    dice_shown,
    opposing_terms,
    own_terms,
)
from ultenor_tui.systems.ultenor.rules.rolls.difficulty import CircumstanceArgs, narrator_terms
from ultenor_tui.systems.ultenor.rules.turn import is_extra
from ultenor_tui.systems.ultenor.rules.weapons import Arm
from ultenor_tui.systems.ultenor.sheet.fields import REACTION, Sheet
from ultenor_tui.systems.ultenor.sheet.ranks import told_odds
from ultenor_tui.systems.ultenor.sheet.sheet import rank_in, standing_reaction
from ultenor_tui.systems.ultenor.sheet.traits import Trait

REACTS = Phrase("ultenor.reacts", "{who} reacts with {skill}")
RESISTS = Phrase("ultenor.resists", "{who} resists")
THEIR_ROLL = Phrase("ultenor.their-roll", "opposing roll")
AVOIDED = Phrase("ultenor.avoided", "avoids the blow")
HOPELESS = Phrase("ultenor.hopeless", "{who} has no chance to avoid it, and keeps the action")
NO_GRIP = Phrase("ultenor.no-grip", "{who} cannot grapple a missile, and keeps the action")
_SKILLS = {"dodge": Sheet.desvio, "block": Sheet.bloqueio, "grapple": Sheet.luta}


class ReactArgs(Arguments):
    react = pair(REACTION, narrator_only=True, standing=_("When I am attacked"))


class ResistArgs(WhoArgs, CircumstanceArgs):
    free = Arguments.free


class Defence:
    """The reactions to one command's hits. A target is asked blow by blow, until they will answer no more."""

    def __init__(self, play: Play, to_reaction_shot: bool, is_volley: bool) -> None:
        self._play, self._to_reaction_shot, self._is_volley = play, to_reaction_shot, is_volley
        self._given = ReactArgs(play.args).react
        self._resigned: set[int] = set()

    def may_react(self, who: Combatant, arm: Arm) -> bool:
        intent = self._intent(who)
        return intent != "none" and _answers(intent, arm)

    def _intent(self, who: Combatant) -> str:
        play = self._play
        unaware = play.state.phase == "stealth" and not who.is_hero
        if who.id in self._resigned or not play.game.can_act(who):
            return "none"
        return self._given or ("none" if unaware else standing_reaction(who))

    def avoids(self, who: Combatant, attacker: Combatant, arm: Arm, hit: Outcome) -> Rule[bool]:
        who = self._play.now(who)
        intent = self._intent(who)
        if intent == "none":
            return False
        if not _answers(intent, arm):
            yield Said(NO_GRIP(who=who), secret=not who.is_hero)
            return False
        checks = self._checks(who, attacker, arm, hit)
        hopeful = {way: each for way, each in checks.items() if each.odds.chance}
        if intent == "ask" and hopeful:
            intent = yield self._question(who, attacker, hopeful)
            if intent == "none":
                self._resigned.add(who.id)
            if intent not in hopeful:
                return False
        elif self._to_reaction_shot and intent != "ask":
            intent = "dodge"
        # Only the narrator's own word spends an action on a reaction that cannot succeed.
        reaction = (checks if self._given in _SKILLS else hopeful).get(intent)
        if reaction is None:
            yield Said(HOPELESS(who=who), secret=not who.is_hero)
            return False
        yield from charge(self._play, who)
        return (yield from reaction.roll(self._play, "reaction", ("", AVOIDED()))).success

    def _checks(self, who: Combatant, attacker: Combatant, arm: Arm, hit: Outcome) -> dict[str, Check]:
        burdens = burden_terms(self._play.state, who, True)
        if self._to_reaction_shot:
            return {
                "dodge": _reaction(who, Sheet.reflexos, opposing_terms(attacker, Sheet.agilidade), burdens)
            }
        difficulty = [Term(dice_shown(hit), THEIR_ROLL())]
        ways = (way for way in _SKILLS if _answers(way, arm))
        return {way: _reaction(who, _SKILLS[way], difficulty, burdens) for way in ways}

    def _question(self, who: Combatant, attacker: Combatant, checks: dict[str, Check]) -> Choose:
        choices = [Choice("none", _("no reaction"), "n")]
        for way, (_who, odds, _rank) in checks.items():
            name = "Reflexos" if self._to_reaction_shot else _SKILLS[way].label
            figures = told_odds(self._play.state, brief_odds(odds))
            choices.append(Choice(way, joined(name, figures, by=" "), way[0]))
        details = (
            [_("It costs an extra action, and so a fatigue test.")] if is_extra(self._play.state, who) else []
        )
        if self._is_volley:
            choices[0] = Choice("none", _("answer no more blows"), "n")
            choices.append(Choice("take", _("take this one, and see the next"), "t"))
            if attacker.visible:
                details.insert(0, _("This is the blow from {attacker}.", attacker=attacker))
        prompt = _("{who} is hit. Spend an action to react?", who=who)
        return Choose("react", who.mention, prompt, tuple(choices), "none", tuple(details))


def impose(play: Play, other: Combatant, outcome: Outcome, morale: bool) -> Rule[None]:
    """Remembers a test that succeeded against someone, so that they may resist it in this turn."""
    imposed = {"turn": play.state.turns, "roll": dice_shown(outcome), "morale": morale}
    yield from set_mark(play, other, "imposed", imposed)


def resist(play: Play[ResistArgs]) -> Rule[None]:
    who, state = play.args.who, play.state
    imposed = who.marks.get("imposed")
    if not imposed or imposed["turn"] != state.turns:
        raise Refusal(_("No test has succeeded against {who} in this turn.", who=who))
    terms = [Term(imposed["roll"], THEIR_ROLL()), *own_terms(who, Sheet.fibra)]
    terms += [*burden_terms(state, who, costs_actions(play)), *narrator_terms(play.args)]
    yield from spend(play, who)
    yield from set_mark(play, who, "imposed", None)
    if (yield from check(who, RESISTS(who=who), terms).roll(play)).success:
        cowed = [owed for owed in owed_by(play.state, who) if "intimidated" in triggers_of(owed)]
        yield from settle(cowed[-1].entries if cowed and imposed.get("morale") else ())


def _answers(way: str, arm: Arm) -> bool:
    return arm.is_melee or way != "grapple"


def _reaction(who: Combatant, trait: Trait, difficulty: list[Term], burdens: list[Term]) -> Check:
    terms = [*difficulty, *own_terms(who, trait.attribute), *burdens]
    return check(who, REACTS(who=who, skill=trait.label), terms, rank_in(who, trait.id))


VERBS = (
    Verb(
        "resist",
        _("Spend an action to resist an intimidation or the like, with Fibra"),
        resist,
        example="resist Orc",
        tests=True,
        for_players=True,
    ),
)

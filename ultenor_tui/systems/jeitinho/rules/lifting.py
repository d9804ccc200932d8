"""Lifting and pushing, alone or with helpers."""

from functools import partial

from ultenor_tui.api.dice import roll
from ultenor_tui.api.effects import OwedRoll, OwedTest, after_seconds, end_effect, give_effect, owe, settle
from ultenor_tui.api.kinds import Whole, Whom
from ultenor_tui.api.rules import Play, Refusal, Rule, Said, require_able, spend
from ultenor_tui.api.state import Combatant, State
from ultenor_tui.api.verbs import Arguments, Verb, WhomArgs, flag, pair, word
from ultenor_tui.api.words import Phrase, Words, _, joined, private
from ultenor_tui.systems.jeitinho.rules.arguments import EdgeArgs, rolled_action
from ultenor_tui.systems.jeitinho.rules.conditions import CARRYING, FADIGADO, OVERLOADED, STRAINED
from ultenor_tui.systems.jeitinho.rules.rolls import abilities
from ultenor_tui.systems.jeitinho.rules.rolls.checks import SUCCESSES, Check, Grade, as_typed, attempt
from ultenor_tui.systems.jeitinho.sheet.fields import Sheet
from ultenor_tui.systems.jeitinho.sheet.house import HOUSE

_LIFTS = Phrase("jeitinho.lifts", "{who}: {kg} kg lifted")
_PUSHES = Phrase("jeitinho.pushes", "{who}: {kg} kg pushed")
_TOO_HEAVY = Phrase("jeitinho.too-heavy", "{who}: {kg} kg will not budge")
_MANAGES = Phrase("jeitinho.manages", "strength for {kg} kg")
_EXHAUSTED = Phrase("jeitinho.exhausted", "{who}: Fadigado II and disadvantage on CON for {minutes} min")
_LETS_GO = Phrase("jeitinho.lets-go", "{who} lets go")
_FALLS = Phrase("jeitinho.load.falls", "The load falls")

LOADS = (0, 5, 15, 25, 30, 35, 45, 60, 80, 100, 120)
"""The kilograms that each Força carries with no effort."""
EFFORT_PERCENT = dict(zip(SUCCESSES, (100, 120, 150, 170, 200), strict=True))


def load_of(state: State, who: Combatant, pushing: bool = False) -> int:
    return (*LOADS, HOUSE.of(state).strength.strongest_push)[Sheet(who).forca + pushing]


class LoadArgs(Arguments):
    kg = word(Whole(1, 99999, "kg"), "KG")
    helpers = pair(Whom(standing=True), _("NAMES"), narrator_only=True)
    risky = flag()


class ShiftArgs(LoadArgs, EdgeArgs): ...


def shift(play: Play[ShiftArgs], pushing: bool) -> Rule[None]:
    lead, *others = play.actors()
    crew = list({who.id: who for who in (lead, *others, *(play.args.helpers or ()))}.values())
    kg = play.args.kg
    shares = [_part(load_of(play.state, who, pushing), 100 if who is crew[0] else 50) for who in crew]
    overloaded = kg > sum(shares)
    if kg > (most := sum(_part(share, EFFORT_PERCENT[Grade.CRITICO]) for share in shares)):
        yield from play.forbid(_("Even a Crítico would move only {most} kg.", most=most))
    for helper in crew[1:]:
        yield from require_able(play, helper)
    yield from spend(play, lead)
    if overloaded or play.args.risky or len(crew) > 1:
        for place, who in enumerate(crew):
            shares[place] = _part(shares[place], (yield from _heave(play, who, overloaded)))
    moved = sum(shares) >= kg
    outcome = (_PUSHES if pushing else _LIFTS) if moved else _TOO_HEAVY
    yield Said(joined(outcome(who=crew, kg=kg), _working(crew, shares)), "good" if moved else "bad")
    if moved and not pushing:
        load = play.new_id()
        for who in (who for who, share in zip(crew, shares, strict=True) if share):
            yield from give_effect(play, who, CARRYING.id, kg=kg, load=load if len(crew) > 1 else 0)
            if overloaded:
                yield from give_effect(play, who, OVERLOADED.id)


def _part(kg: int, percent: int) -> int:
    """Always rounded up."""
    return -(-kg * percent // 100)


def _working(crew: list[Combatant], shares: list[int]) -> Words:
    total = f"{' + '.join(map(str, shares))} = {sum(shares)}" if len(shares) > 1 else shares[0]
    return _MANAGES(kg=total) if all(who.is_hero for who in crew) else private(_MANAGES(kg=total))


def _heave(play: Play, who: Combatant, overloaded: bool) -> Rule[int]:
    """The percentage of its share that it manages."""
    check = _effort(who) if overloaded else abilities.general_test(who, abilities.strength(who))
    result = yield from attempt(who, as_typed(play, check))
    if result.success:
        return EFFORT_PERCENT[result.grade] if overloaded else 100
    yield from _exhaust(play, who)
    return 0


def _effort(who: Combatant) -> Check:
    return abilities.general_test(who, abilities.attribute(who, Sheet.esf))


def _exhaust(play: Play, who: Combatant) -> Rule[None]:
    minutes = (yield from roll(who, 1, 6, _("Minutes of fatigue"))).total or 1
    yield Said(_EXHAUSTED(who=who, minutes=minutes), "warning")
    ends, present = after_seconds(play, minutes * 60), play.now(who).effect(FADIGADO.id)
    if not present or present.data.get("level", 1) <= 2:
        yield from give_effect(play, who, FADIGADO.id, ends, level=2)
    yield from give_effect(play, who, STRAINED.id, ends)


def let_go(play: Play[WhomArgs]) -> Rule[None]:
    for who in play.args.who:
        if not who.has(CARRYING.id):
            raise Refusal(_("{who} is not carrying anything.", who=who))
        yield Said(_LETS_GO(who=who))
        yield from put_down(play, who)


def put_down(play: Play, who: Combatant) -> Rule[None]:
    yield from end_effect(play, who, CARRYING.id, quietly=True)
    yield from end_effect(play, who, OVERLOADED.id, quietly=True)


def _drop(play: Play, who: Combatant) -> Rule[None]:
    yield from put_down(play, who)
    yield from settle([entry for entry in play.state.due if entry.test == "hold" and entry.who == who.id])


def notice_slips(play: Play, before: State) -> Rule[None]:
    """However one comes to let go of a shared load, the rest owe a test."""
    for was in before.combatants.values():
        if not was.effects or not was.has(CARRYING.id):
            continue
        who = play.state.combatants.get(was.id)
        if who and (who.out or not who.has(CARRYING.id)):
            yield from _drop(play, who)
        if (load := _shared_load(was)) and not (who and _shared_load(play.now(who)) == load):
            owing = {entry.who for entry in play.state.due if entry.test == "hold"}
            for mate in _bearers(play.state, load):
                if mate.id not in owing and not mate.out:
                    yield from owe(play, mate, "hold", _LETS_GO(who=was))


def _shared_load(who: Combatant) -> int:
    carrying = who.effect(CARRYING.id)
    return int(carrying.data.get("load", 0)) if carrying else 0


def _bearers(state: State, load: int) -> list[Combatant]:
    return [who for who in state.combatants.values() if _shared_load(who) == load]


def _hold(play: Play, owed: OwedRoll) -> Rule[None]:
    who = play.now(owed.who)
    if not (yield from attempt(who, as_typed(play, _effort(who)))).success:
        yield from _exhaust(play, who)
        yield Said(_FALLS(), "bad")
        for bearer in _bearers(play.state, _shared_load(who)) if _shared_load(who) else [who]:
            yield from _drop(play, bearer)


OWED = OwedTest("hold", _("Hold the load"), lambda state, owed: _effort(owed.who).odds(), _hold)
VERBS = (
    rolled_action(
        "lift",
        _("Lift so many kilograms, alone or with helpers"),
        partial(shift, pushing=False),
        arguments=ShiftArgs,
        example="lift 70 helpers=Bia,Caio",
    ),
    rolled_action(
        "push",
        _("Push so many kilograms, which is easier than lifting them"),
        partial(shift, pushing=True),
        arguments=ShiftArgs,
        example="push 45",
    ),
    Verb(
        "release",
        _("Let go of a load, so that any others who bear it test ESF"),
        let_go,
        example="release Bia",
        for_players=True,
    ),
)

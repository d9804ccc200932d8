"""What a failed courage test does: flight, hiding, or a fall where one stands."""

from ultenor_tui.api.dice import roll
from ultenor_tui.api.effects import Effect, after_rounds, end_effect, give_effect
from ultenor_tui.api.kinds import Member, OneOf, Who
from ultenor_tui.api.rules import (
    Choice,
    Choose,
    Moved,
    Play,
    Rule,
    Said,
    bring_back,
    put_out,
    set_mark,
    spend,
)
from ultenor_tui.api.state import Combatant, State, Values
from ultenor_tui.api.table import (
    Flight,
    base_of,
    distance,
    flee,
    follow,
    hide,
    is_measured,
    obstacles,
    spelled,
)
from ultenor_tui.api.verbs import Arguments, Command, Verb, WhomArgs, pair, rally
from ultenor_tui.api.words import Phrase, PluralPhrase, Words, _, joined
from ultenor_tui.systems.ultenor.rules.conditions import AT_BAY, COWARDICE, FLEEING, FROZEN, HIDING
from ultenor_tui.systems.ultenor.rules.turn import ROUNDS_IN_TURNO, OpportunityArgs, strides
from ultenor_tui.systems.ultenor.sheet.fields import Sheet
from ultenor_tui.systems.ultenor.sheet.options import Options
from ultenor_tui.systems.ultenor.sheet.sheet import exit_for

FLEES = PluralPhrase("ultenor.flees", "{who} flees", "{who} flee")
HIDES = PluralPhrase("ultenor.hides", "{who} runs to hide", "{who} run to hide")
FREEZES = PluralPhrase(
    "ultenor.freezes", "{who} falls in fear for {rounds} rounds", "{who} fall in fear for {rounds} rounds"
)
ARE_SHAKEN = PluralPhrase("ultenor.are-shaken", "{who} is shaken", "{who} are shaken")
SHAKEN = Phrase("ultenor.shaken", "shaken")
ON_THE_DIE = Phrase("ultenor.on-the-die", "cowardice d6: {face}")
CORNERED = Phrase("ultenor.cornered", "{who} is cornered: there is no way out")
IN_THE_OPEN = Phrase("ultenor.in-the-open", "{who} finds no hiding place, and crouches")
TAKES_HEART = PluralPhrase(
    "ultenor.takes-heart",
    "{who} takes heart again",
    "{who} take heart again",
    tells=tuple(each.id for each in COWARDICE),
)
STILL_FLEEING = Phrase("ultenor.still-fleeing", "Still fleeing: {who}", tells=(FLEEING.id,))
ROUTED = Phrase("ultenor.routed", "A rout: no foe still stands and fights")

WAYS = {"flee": FLEEING.id, "hide": HIDING.id, "freeze": FROZEN.id}
"""In the order of the d6 chart, two faces to each, with the effect that each leaves."""
WAY = OneOf(
    Member("flee", _("flee")), Member("hide", _("hide")), Member("freeze", _("freeze")), called="cowardice"
)


class WayArgs(Arguments):
    choose = pair(WAY, standing=_("When I lose heart"))


class FleeArgs(Arguments):
    from_ = pair(Who(), _("NAME"))
    opportunity = OpportunityArgs.opportunity


def give_way(play: Play, band: list[Combatant], source: Combatant | None, shaken: bool) -> Rule[None]:
    """With nobody left to run from, they are only said to be `shaken`, whichever effect they have."""
    way, face = yield from _way(play, band[0], source, shaken)
    rounds = 0
    if way == "freeze":
        rounds = 1 + ((yield from roll(band[0], 1, 6, _("Rounds on the ground, less one"))).total or 0)
    elif not play.state.fighting:
        rounds = ROUNDS_IN_TURNO
    seen = [who for who in band if who.visible]
    phrase = ARE_SHAKEN if shaken else {"flee": FLEES, "hide": HIDES, "freeze": FREEZES}[way]
    for those in filter(None, (seen, [who for who in band if not who.visible])):
        news = phrase(who=those, count=len(those), rounds=rounds)
        yield Said(joined(news, ON_THE_DIE(face=face) if face else ""), "rout")
    data: Values = {"shaken": True} if shaken else {}
    for who in _farthest_first(play.state, band, source):
        yield from calm(play, who)
        yield from set_mark(play, who, "afraid_of", source.id if source else None)
        ends = after_rounds(play, rounds) if rounds else None
        yield from give_effect(play, who, WAYS[way], ends, **data)
        run = _first_run(play.state, play.now(who), source, way)
        if run and (yield from _is_agreed(play, who, run, way)):
            yield from _take(play, play.now(who), run, way)
    if band[0].side == "foes":
        yield from _offer_to_end(play)


def note_the_routed(play: Play) -> Rule[None]:
    """Cowardice ends with the fight, but foes who broke should not then look fit."""
    for who in list(play.state.combatants.values()):
        has_broken = who.side == "foes" and any(who.has(condition.id) for condition in COWARDICE)
        yield from set_mark(play, who, "routed", has_broken or None)


def was_routed(state: State, who: Combatant) -> bool:
    return state.phase == "ended" and "routed" in who.marks


def is_shaken(effect: Effect) -> bool:
    return "shaken" in effect.data


def calm(play: Play, who: Combatant) -> Rule[None]:
    for condition in COWARDICE:
        yield from end_effect(play, who, condition.id, quietly=True)


def take_heart(play: Play[WhomArgs]) -> Rule[None]:
    """Of those named, the fallen stay where they are."""
    able = [who for who in play.args.who if not exit_for(who)]
    gone = [who for who in able if who.out]
    afraid = [who for who in able if any(who.has(condition.id) for condition in COWARDICE)]
    afraid += [who for who in able if was_routed(play.state, who) and who not in afraid]
    if not (gone or afraid):
        yield from rally(play)
    for who in gone:
        yield from bring_back(play, who)
    for who in afraid:
        yield from calm(play, who)
        yield from set_mark(play, who, "routed", None)
    if afraid:
        yield Said(TAKES_HEART(who=afraid, count=len(afraid)), "good")


def nearest_enemy(state: State, who: Combatant) -> Combatant | None:
    placed = [enemy for enemy in state.enemies(who) if enemy.at and enemy.visible]
    return min(placed, key=lambda enemy: distance(who, enemy) or 0, default=None)


def remind_runners(play: Play, who: Combatant) -> Rule[None]:
    """At the start of a turn: once for a group, since they run together."""
    runners = [each for each in play.state.group_of(who) if each.has(FLEEING.id) and play.game.can_act(each)]
    if runners and runners[0].id == who.id:
        in_secret = [each for each in runners if each.conceals(FLEEING.id) or not each.visible]
        for those in filter(None, ([each for each in runners if each not in in_secret], in_secret)):
            yield Said(STILL_FLEEING(who=those), "rout", offer=Command("flee", by=runners).line)
    elif not runners and who.side == "foes" and _leads(play.state, who):
        yield from _offer_to_end(play)


def run_away(play: Play[FleeArgs]) -> Rule[None]:
    for who in _farthest_first(play.state, play.actors(), play.args.from_):
        feared = play.state.combatants.get(who.marks.get("afraid_of", 0)) if who.has(FLEEING.id) else None
        cause = play.args.from_ or (feared if feared and not feared.out else nearest_enemy(play.state, who))
        length = strides(play.state, who)[0].length
        yield from spend(play, who)
        if run := _plan(play.state, play.now(who), cause, length, "flee"):
            yield from _take(play, play.now(who), run, "flee")
        else:
            yield from put_out(play, who, "fled")


def _leads(state: State, who: Combatant) -> bool:
    return next((each.id for each in state.group_of(who) if not each.out), None) == who.id


def _offer_to_end(play: Play) -> Rule[None]:
    """Those who cower are still in the fight, so nothing else would say that it is won."""
    foes = [who for who in play.state.combatants.values() if who.side == "foes" and not who.out]
    if play.state.fighting and foes and all(any(map(who.has, WAYS.values())) for who in foes):
        yield Said(ROUTED(), "rout", secret=True, offer="end")


def _way(play: Play, who: Combatant, source: Combatant | None, shaken: bool) -> Rule[tuple[str, int]]:
    """What it does, and the face of the d6 if that decided."""
    if given := WayArgs(play.args).choose:
        return given, 0
    if not who.is_hero:
        face = (yield from roll(who, 1, 6, _("Cowardice"))).total or 1
        return list(WAYS)[(face - 1) // 2], face
    if shaken:
        return "flee", 0
    choices = tuple(Choice(member.value, member.label) for member in WAY.members)
    runs = ((choice, _first_run(play.state, who, source, choice.id)) for choice in choices)
    prospects = tuple(joined(choice.label, _prospect(run, choice.id), by=": ") for choice, run in runs if run)
    prompt = _("{who} loses heart, and will…", who=who)
    return (yield Choose("choose", who.mention, prompt, choices, "flee", prospects)), 0


def _is_agreed(play: Play, who: Combatant, run: Flight, way: str) -> Rule[bool]:
    if Options(play.state).flight != "ask":
        return True
    choices = (Choice("yes", _("yes"), "y"), Choice("no", _("no, I will place them"), "n"))
    prompt = _("{who} would run {where}. Go there?", who=who, where=_prospect(run, way))
    return bool((yield Choose("run", None, prompt, choices, "yes")) == "yes")


def _prospect(run: Flight, way: str) -> Words:
    place = spelled(run.to)
    if run.leaves:
        return _("off the table, and out of the fight")
    if run.cornered:
        return _("to {place}, a dead end", place=place)
    if way == "hide" and not run.hidden:
        return _("to {place}, still in sight", place=place)
    return _("to {place}", place=place)


def _farthest_first(state: State, band: list[Combatant], source: Combatant | None) -> list[Combatant]:
    """So that those at the back clear the way."""
    cause = source or nearest_enemy(state, band[0])
    return sorted(band, key=lambda who: -(distance(who, cause) or 0)) if cause else band


def _first_run(state: State, who: Combatant, source: Combatant | None, way: str) -> Flight | None:
    """The one that comes free with a failed test."""
    if way == "freeze" or not state.fighting:
        return None
    return _plan(state, who, source or nearest_enemy(state, who), Sheet(who).mobility, way)


def _plan(state: State, who: Combatant, cause: Combatant | None, length: float, way: str) -> Flight | None:
    """None where the table cannot tell."""
    base, feared = base_of(who), state.combatants[cause.id].at if cause else None
    if base is None or feared is None or not is_measured(state):
        return None
    search = hide if way == "hide" else flee
    return search(state.table, base, feared, length, *obstacles(state, who))


def _take(play: Play, who: Combatant, run: Flight, way: str) -> Rule[None]:
    yield from end_effect(play, who, AT_BAY.id, quietly=True)
    if len(run.route.points) > 1:
        yield from follow(play, who, run.route)
    if play.now(who).out:
        return
    if run.leaves:
        yield from put_out(play, who, "fled")
        yield Moved(who.id, ())
    elif run.cornered:
        yield Said(CORNERED(who=who), "rout")
        yield from give_effect(play, who, AT_BAY.id, None)
    elif way == "hide" and not run.hidden:
        yield Said(IN_THE_OPEN(who=who))


VERBS = (
    Verb(
        "flee",
        _("Flee one move from the enemy; if not on the table, leave the fight"),
        run_away,
        example="flee by=orc*",
        acts=True,
        for_players=True,
    ),
    Verb("rally", _("Bring someone back into the fight, and end their cowardice"), take_heart),
)

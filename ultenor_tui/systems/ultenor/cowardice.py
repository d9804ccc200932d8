"""What a failed courage test does: flight, hiding, or a fall where one stands."""

from ultenor_tui.commands.names import Who
from ultenor_tui.commands.verbs.moving import follow
from ultenor_tui.core.changes import put_out, set_mark, spend
from ultenor_tui.core.effects import after_rounds, end_effect, give_effect
from ultenor_tui.core.events import Moved, Said
from ultenor_tui.core.kinds import Member, OneOf
from ultenor_tui.core.panels import naming
from ultenor_tui.core.placement import base_of, distance, is_measured, obstacles
from ultenor_tui.core.play import Play, Rule
from ultenor_tui.core.questions import Choice, Choose
from ultenor_tui.core.rolling import roll
from ultenor_tui.core.state import Combatant, State
from ultenor_tui.core.table import flight
from ultenor_tui.core.text import Phrase, PluralPhrase, _, joined
from ultenor_tui.core.verbs import Param, Verb
from ultenor_tui.systems.ultenor.actions import OPPORTUNITY, ROUNDS_IN_TURNO, strides
from ultenor_tui.systems.ultenor.sheet import score

FLEES = PluralPhrase("ultenor.flees", "{who} flees", "{who} flee")
HIDES = PluralPhrase("ultenor.hides", "{who} runs to hide", "{who} run to hide")
FREEZES = PluralPhrase(
    "ultenor.freezes", "{who} falls in fear for {rounds} rounds", "{who} fall in fear for {rounds} rounds"
)
ON_THE_DIE = Phrase("ultenor.on-the-die", "cowardice d6: {face}")
CORNERED = Phrase("ultenor.cornered", "{who} is cornered: there is no way out")
IN_THE_OPEN = Phrase("ultenor.in-the-open", "{who} finds no hiding place, and crouches")
STILL_FLEEING = Phrase("ultenor.still-fleeing", "Still fleeing: {who}")

WAYS = {"flee": "fleeing", "hide": "hiding", "freeze": "frozen"}
"""In the order of the d6 table, two faces to each, with the effect that each leaves."""
WAY = OneOf(
    Member("flee", _("flee"), ("fugir", "foge", "fuir")),
    Member("hide", _("hide"), ("esconder", "esconde", "cacher")),
    Member("freeze", _("freeze"), ("paralisar", "cair", "figer")),
)
CHOOSE = Param("choose", WAY, "pair", names=("escolher", "choisir"), standing=True)


def give_way(play: Play, band: list[Combatant], source: Combatant | None) -> Rule[None]:
    way, face = yield from _way(play, band[0])
    rounds = 0
    if way == "freeze":
        rounds = 1 + ((yield from roll(band[0], 1, 6, _("Rounds on the ground, less one"))).total or 0)
    elif not play.state.fighting:
        rounds = ROUNDS_IN_TURNO
    seen = [who for who in band if who.visible]
    for those in filter(None, (seen, [who for who in band if not who.visible])):
        news = {"flee": FLEES, "hide": HIDES, "freeze": FREEZES}[way](
            who=those, count=len(those), rounds=rounds
        )
        yield Said(joined(news, ON_THE_DIE(face=face) if face else ""), "rout")
    for who in _farthest_first(play.state, band, source):
        for effect in WAYS.values():
            yield from end_effect(play, who, effect, quietly=True)
        cause = source or nearest_enemy(play.state, who)
        yield from set_mark(play, who, "afraid_of", source.id if source else None)
        yield from give_effect(play, who, WAYS[way], after_rounds(play, rounds) if rounds else None)
        if way != "freeze" and play.state.fighting:
            yield from _run(play, play.now(who), cause, score(who, "mobility"), way == "hide")


def nearest_enemy(state: State, who: Combatant) -> Combatant | None:
    placed = [enemy for enemy in state.enemies(who) if enemy.at and enemy.visible]
    return min(placed, key=lambda enemy: distance(who, enemy) or 0, default=None)


def remind_runners(play: Play, who: Combatant) -> Rule[None]:
    """At the start of a turn: once for a group, since they run together."""
    runners = [each for each in play.state.group_of(who) if each.has("fleeing") and play.game.can_act(each)]
    if runners and runners[0].id == who.id:
        yield Said(STILL_FLEEING(who=runners), "rout", offer=f"flee by={naming(*runners)}")


def flee(play: Play) -> Rule[None]:
    for who in _farthest_first(play.state, play.actors(), play.args["from"]):
        feared = play.state.combatants.get(who.marks.get("afraid_of", 0)) if who.has("fleeing") else None
        cause = play.args["from"] or (feared if feared and not feared.out else nearest_enemy(play.state, who))
        length = strides(play.state, who)[0].length
        yield from spend(play, who)
        if who.at and cause and cause.at and is_measured(play.state):
            yield from _run(play, play.now(who), cause, length, False)
        else:
            yield from put_out(play, who, "fled")


def _way(play: Play, who: Combatant) -> Rule[tuple[str, int]]:
    if who.is_hero or play.args.get("choose"):
        choices = tuple(Choice(member.value, member.label) for member in WAY.members)
        way: str = yield Choose(
            "choose", who.mention, _("{who} loses heart, and will…", who=who), choices, "flee"
        )
        return way, 0
    face = (yield from roll(who, 1, 6, _("Cowardice"))).total or 1
    return list(WAYS)[(face - 1) // 2], face


def _farthest_first(state: State, band: list[Combatant], source: Combatant | None) -> list[Combatant]:
    """So that those at the back clear the way."""
    cause = source or nearest_enemy(state, band[0])
    return sorted(band, key=lambda who: -(distance(who, cause) or 0)) if cause else band


def _run(play: Play, who: Combatant, cause: Combatant | None, length: float, to_hide: bool) -> Rule[None]:
    state, base = play.state, base_of(who)
    feared = play.now(cause).at if cause else None
    if base is None or feared is None or not is_measured(state):
        return
    run = (flight.hide if to_hide else flight.flee)(state.table, base, feared, length, *obstacles(state, who))
    if len(run.route.points) > 1:
        yield from follow(play, who, run.route)
    if play.now(who).out:
        return
    if run.leaves:
        yield from put_out(play, who, "fled")
        yield Moved(who.id, ())
    elif run.cornered:
        yield Said(CORNERED(who=who), "rout")
    elif to_hide and not run.hidden:
        yield Said(IN_THE_OPEN(who=who))


VERBS = (
    Verb(
        "flee",
        _("Run one move away from the enemy; with no table, leave the fight"),
        flee,
        (Param("from", Who(), "pair", _("NAME"), names=("de",)), OPPORTUNITY),
        ("fugir", "fuir"),
        example="flee by=orc*",
        acts=True,
        for_players=True,
    ),
)

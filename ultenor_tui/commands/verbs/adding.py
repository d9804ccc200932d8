"""Bringing combatants into the encounter."""

from collections.abc import Iterable
from typing import NamedTuple

from msgspec.structs import replace

from ultenor_tui.commands.names import SIDE
from ultenor_tui.commands.points import OnTable
from ultenor_tui.commands.verbs.drawing import warn_of_walls
from ultenor_tui.commands.verbs.moving import free_spot
from ultenor_tui.commands.verbs.weapons import WeaponName, armed
from ultenor_tui.core.errors import Malformed, Refusal
from ultenor_tui.core.events import Joined, Said
from ultenor_tui.core.fields import FOG
from ultenor_tui.core.kinds import NAME, Suggestion, Whole
from ultenor_tui.core.naming import identity, make_room
from ultenor_tui.core.play import Play, Rule
from ultenor_tui.core.spelling import shorten, with_suggestion
from ultenor_tui.core.state import Combatant, Side, Values
from ultenor_tui.core.text import Phrase, PluralPhrase, _
from ultenor_tui.core.verbs import Context, Lookup, Param, Verb

MOST_COMBATANTS = 500
INITIATIVE = Whole(-999, 999)

JOINS = PluralPhrase("joins", "{who} joins the encounter", "{who} join the encounter")
MANY_JOIN = Phrase("joins.many", "{first} to {last} join the encounter")


class Creature(NamedTuple):
    name: str
    sheet: Values


class NewName(Lookup):
    """Any name. It brings its sheet along if the user's library has it."""

    def look_up(self, text: str, context: Context) -> Creature:
        name = NAME.read(text)
        return Creature(name, context.shelf.creature(name) or {})

    def offer(self, context: Context) -> Iterable[Suggestion]:
        return map(Suggestion, context.shelf.creature_names())


class KnownCreature(Lookup):
    def look_up(self, text: str, context: Context) -> Creature:
        sheet = context.shelf.creature(text, shipped=True)
        if sheet is None:
            reason = _("The library has no creature called “{text}”.", text=shorten(text))
            raise Malformed(with_suggestion(reason, text, context.shelf.creature_names(shipped=True)))
        return Creature(text, sheet)

    def offer(self, context: Context) -> Iterable[Suggestion]:
        return map(Suggestion, context.shelf.creature_names(shipped=True))


def add(play: Play) -> Rule[None]:
    args, before = play.args, play.state
    require_room(play, args["count"])
    typed = {key: value for key, value in args["fields"].items() if value is not None}
    given = play.game.overlay((args["like"] or args["name"]).sheet, typed)
    if args["weapon"]:
        given |= armed(play.game, play.state, given, args["weapon"], {})
    sheet = play.game.new_sheet(play.state, args["side"], given)
    group = play.new_id() if args["group"] else None
    joined = []
    for _copy in range(args["count"]):
        who = newcomer(play, args["name"].name, args["side"], args["count"] > 1, args["hidden"])
        who = replace(who, sheet=sheet, initiative=args["init"], group=group)
        if args["at"]:
            who = replace(who, at=free_spot(play.state, who, args["at"]) if args["count"] > 1 else args["at"])
        joined.append((yield from join(play, who)))
        if args["init"] is not None:
            yield from play.game.initiative_set(play, joined[-1])
    few = len(joined) <= 4
    yield Said(JOINS(who=joined, count=len(joined)) if few else MANY_JOIN(first=joined[0], last=joined[-1]))
    yield from warn_of_walls(play, before)


def require_room(play: Play, count: int) -> None:
    if len(play.state.combatants) + count > MOST_COMBATANTS:
        raise Refusal(_("An encounter holds at most {most} combatants.", most=MOST_COMBATANTS))


def newcomer(play: Play, kind: str, side: Side, numbered: bool = False, hidden: bool = False) -> Combatant:
    """One with its id, name and label, and nothing else yet."""
    fogged = bool(FOG.of(play.state)) and side != "heroes"
    unseen = hidden or fogged
    name, label = identity(play.state, kind, numbered, unseen)
    return Combatant(play.new_id(), name, label, side, kind, hidden=hidden, fogged=fogged, provisional=unseen)


def join(play: Play, who: Combatant) -> Rule[Combatant]:
    yield Joined(replace(who, out=who.out or play.game.exit_for(who)))
    if not who.provisional:
        yield from make_room(play, who)
    return play.now(who)


ADD = Verb(
    "add",
    _("Add one combatant or several, from the library or the default sheet"),
    add,
    params=(
        Param("count", Whole(1, MOST_COMBATANTS), shown=_("COUNT"), optional=True, default=1),
        Param("name", NewName(), shown=_("NAME"), spills=True),
        Param("side", SIDE, "pair", default="foes", names=("lado", "camp")),
        Param("hidden", form="flag", names=("oculto", "oculta", "caché", "cachée")),
        Param("group", form="flag", names=("grupo", "groupe")),
        Param("at", OnTable(), "pair", "X,Y", names=("em", "à")),
        Param("init", INITIATIVE, "pair", names=("iniciativa", "initiative")),
        Param("like", KnownCreature(), "pair", _("CREATURE"), names=("como", "comme")),
        Param("weapon", WeaponName(), "pair", _("WEAPON"), names=("arma", "arme")),
    ),
    names=("adicionar", "ajouter"),
    key="i",
    label=_("add"),
    example="add 4 Orc group",
    fields=lambda context: context.game.sheet_fields(context.state),
)
VERBS = (ADD,)

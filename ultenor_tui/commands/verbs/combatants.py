"""Changing those who are in the encounter, by the narrator's word."""

from ultenor_tui.commands.dice_for_numbers import all_rolled
from ultenor_tui.commands.names import SIDE, WhomArgs
from ultenor_tui.commands.verbs.adding import INITIATIVE
from ultenor_tui.core.errors import Malformed, Refusal
from ultenor_tui.core.rules.changes import SHARED_EXITS, bring_back, exit_of, put_out, set_field, set_own
from ultenor_tui.core.rules.labels import make_room, retire
from ultenor_tui.core.rules.queue import regroup, requeue
from ultenor_tui.core.rules.ruleset import Play, Rule
from ultenor_tui.core.rules.timing.turns import withdraw
from ultenor_tui.core.rules.verbs import Context, Lookup, Verb
from ultenor_tui.core.state.events import Said
from ultenor_tui.core.state.state import Combatant, Values
from ultenor_tui.core.text.spelling import fold
from ultenor_tui.core.text.words import Phrase, PluralPhrase, Text, _, joined, lasting, private
from ultenor_tui.core.values.arguments import pair, word
from ultenor_tui.core.values.fields import JOTTINGS, find_field
from ultenor_tui.core.values.kinds import NAME, Member, OneOf, Suggestion, Whole

SET = Phrase("set", "{who}: {values}")
REMOVED = Phrase("removed", "{who} leaves the encounter")
HIDDEN = Phrase("hidden", "{who} is no longer in view")
REVEALED = Phrase("revealed", "{who} is no longer hidden")
GROUPED = Phrase("grouped", "One turn is now shared by {who}")
UNGROUPED = PluralPhrase("ungrouped", "{who} now has a turn apart", "{who} now each have a turn apart")
_OWN_VALUES = {
    "name": _("Name"),
    "side": _("Side"),
    "init": _("Initiative"),
    "actions_used": _("Actions used"),
}


class Why(Lookup[str]):
    """One of the game's exits, or any text."""

    def look_up(self, text: str, context: Context) -> str:
        known = self._exits(context).find(text)
        return str(known.value) if known else NAME.read(text)

    def offer(self, context: Context) -> list[Suggestion]:
        return list(self._exits(context).suggestions())

    def _exits(self, context: Context) -> OneOf:
        return OneOf(
            *(Member(each.id, each.label, each.names) for each in (*SHARED_EXITS[1:], *context.game.exits))
        )


class SetArgs(WhomArgs):
    init = pair(INITIATIVE, names=("initiative",), label=_("Initiative"))
    actions_used = pair(Whole(0, 99), names=("actions",), label=_("Actions used"))
    side = pair(SIDE)
    name = pair(NAME, _("NAME"))


def set_values(play: Play[SetArgs]) -> Rule[None]:
    own = {key: value for key in _OWN_VALUES if (value := play.args.get(key)) is not None}
    if not own and not play.args.fields:
        raise Malformed(_("Say what to set, as in: set Ana init=12"))
    whom = play.args.who
    owns = yield from all_rolled(own, len(whom))
    sheets = yield from all_rolled(play.args.fields, len(whom))
    for who, own, sheet in zip(whom, owns, sheets, strict=True):
        is_secret = not who.is_hero or {*own, *sheet} == {JOTTINGS.id}
        yield Said(SET(who=who, values=lasting(_written(play, own, sheet))), secret=is_secret)
        yield from _set_own_values(play, who, SetArgs(own))
        for key, value in sheet.items():
            yield from set_field(play, who, key, value)
    if "init" in own:
        yield from _set_initiative(play, {who.id: own["init"] for who, own in zip(whom, owns, strict=True)})


def _written(play: Play, own: Values, sheet: Values) -> tuple[Text, ...]:
    fields = tuple(play.game.sheet_fields(play.state))
    written = [
        joined(_OWN_VALUES[key], SIDE.show(value) if key == "side" else value, by=" ")
        for key, value in own.items()
    ]
    for key, value in sheet.items():
        field = find_field(fields, key)
        shown = field.kind.show(value) if field and value is not None else "–"
        words = joined(field.label if field else key, shown, by=" ")
        written.append(private(words) if key == JOTTINGS.id else words)
    return tuple(written)


def _set_own_values(play: Play, who: Combatant, args: SetArgs) -> Rule[None]:
    if args.name:
        yield from _rename(play, who, args.name)
    if args.side:
        yield from set_own(play, who, "side", args.side)
    if args.actions_used is not None:
        used = args.actions_used
        yield from set_own(play, who, "actions", {play.game.usual_action: used} if used else {})


def _set_initiative(play: Play, given: dict[int, int]) -> Rule[None]:
    """A group shares the last that is given to any of its members."""
    state = play.state
    by_group = {state.combatants[id_].group: number for id_, number in given.items()}
    for who in state.combatants.values():
        if (number := given.get(who.id) if who.group is None else by_group.get(who.group)) is not None:
            yield from set_own(play, who, "initiative", number)
            yield from play.game.initiative_set(play, play.now(who))
    yield from requeue(play, *(state.combatants[id_] for id_ in given))


def _rename(play: Play, who: Combatant, name: str) -> Rule[None]:
    rivals = (other for other in play.state.combatants.values() if who.provisional or not other.provisional)
    if any(other.id != who.id and fold(other.name) == fold(name) for other in rivals):
        raise Refusal(_("Someone is already called “{name}”.", name=name))
    yield from set_own(play, who, "name", name)
    yield from set_own(play, who, "kind", name)
    yield from make_room(play, who)


def remove(play: Play[WhomArgs]) -> Rule[None]:
    yield from take_off(play, play.args.who)


def take_off(play: Play, whom: list[Combatant]) -> Rule[None]:
    for who in whom:
        yield Said(REMOVED(who=who))
    yield from retire(play, whom)
    yield from withdraw(play, whom)


def hide(play: Play[WhomArgs]) -> Rule[None]:
    for who in _those(play, [who for who in play.args.who if not who.hidden]):
        yield Said(HIDDEN(who=who))
        yield from set_own(play, who, "hidden", True)


def reveal(play: Play[WhomArgs]) -> Rule[None]:
    for who in _those(play, [who for who in play.args.who if who.hidden]):
        yield from set_own(play, who, "hidden", False)
        if who.fogged:
            yield Said(REVEALED(who=who))


class OutArgs(WhomArgs):
    why = word(Why(), _("WHY"), default="out", spills=True)


def take_out(play: Play[OutArgs]) -> Rule[None]:
    for who in _those(play, [who for who in play.args.who if who.out != play.args.why]):
        yield from put_out(play, who, play.args.why)


def rally(play: Play[WhomArgs]) -> Rule[None]:
    for who in _those(play, [who for who in play.args.who if who.out]):
        if why := play.game.exit_for(who):
            yield from play.forbid(
                _("{who} cannot come back: {why}.", who=who, why=exit_of(play.game, why).label)
            )
        yield from bring_back(play, who)


def group(play: Play[WhomArgs]) -> Rule[None]:
    members = play.args.who
    if len(members) < 2:
        raise Refusal(_("A group needs at least two."))
    initiative = next((who.initiative for who in members if who.initiative is not None), None)
    for who in members:
        yield from set_own(play, who, "initiative", initiative)
    # Groups made by `add` take a combatant's id, so these count down from nothing instead.
    lowest = min(who.group or 0 for who in play.state.combatants.values())
    yield from regroup(play, members, min(lowest, 0) - 1)
    yield Said(GROUPED(who=members))


def ungroup(play: Play[WhomArgs]) -> Rule[None]:
    members = _those(play, [who for who in play.args.who if who.group is not None])
    yield from regroup(play, members, None)
    yield Said(UNGROUPED(who=members, count=len(members)))


def _those(play: Play[WhomArgs], whom: list[Combatant]) -> list[Combatant]:
    if not whom:
        raise Refusal(_("That would change nothing for {who}.", who=play.args.who[:6]))
    return whom


SET_VERB = Verb(
    "set",
    _("Set any value on a sheet"),
    set_values,
    example="set Ana init=12",
    fields=lambda context: context.game.sheet_fields(context.state),
    rolls_for_each=True,
)

VERBS = (
    SET_VERB,
    Verb("remove", _("Take someone off the encounter for good"), remove, key="X"),
    Verb("hide", _("Hide someone from the players"), hide, key="H"),
    Verb("reveal", _("Show someone to the players"), reveal, key="V"),
    Verb("out", _("Take someone out of the fight"), take_out, key="O", example="out orc* fled"),
    Verb("rally", _("Bring someone back into the fight"), rally),
    Verb("group", _("Give several one initiative and one turn"), group),
    Verb("ungroup", _("Give members of a group their own turns"), ungroup),
)

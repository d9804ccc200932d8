"""Bringing combatants into the encounter."""

from collections.abc import Iterable
from itertools import cycle
from typing import NamedTuple

from msgspec.structs import replace

from ultenor_tui.commands.dice_for_numbers import all_rolled, rolled
from ultenor_tui.commands.names import SIDE, Who
from ultenor_tui.commands.points import OnTable
from ultenor_tui.commands.verbs.table.drawing import warn_of_walls
from ultenor_tui.commands.verbs.weapons import WeaponName, armed
from ultenor_tui.core.dice import is_roll
from ultenor_tui.core.errors import Malformed
from ultenor_tui.core.rules.command import quote
from ultenor_tui.core.rules.joining import JOINS, MOST_COMBATANTS, join, newcomer, require_room
from ultenor_tui.core.rules.placement import Gathering
from ultenor_tui.core.rules.queue import regroup
from ultenor_tui.core.rules.ruleset import Play, Rule
from ultenor_tui.core.rules.verbs import Context, Lookup, Verb
from ultenor_tui.core.state.events import Said
from ultenor_tui.core.state.state import Combatant, Values
from ultenor_tui.core.text.spelling import fold, nearest, shorten, with_suggestion
from ultenor_tui.core.text.words import Phrase, Text, _, joined
from ultenor_tui.core.values.arguments import Arguments, flag, pair, word
from ultenor_tui.core.values.kinds import NAME, Suggestion, Whole

INITIATIVE = Whole(-999, 999)
_LIKENESS = 0.75
"""How alike two names must be for one to pass for a slip, from 0 to 1."""

MANY_JOIN = Phrase("joins.many", "{first} to {last} join the encounter")
DEFAULT_SHEET = Phrase("joins.default-sheet", "“{name}” is not in your library: default sheet")
LIKE_CREATURE = Phrase("joins.like", "like={word} gives the sheet of {name}")


class Creature(NamedTuple):
    name: str
    sheet: Values
    is_known: bool = True
    alike: str | None = None
    """For one that is not known, the creature whose name is nearest."""


class Count(Whole):
    def fits(self, text: str) -> bool:
        return super().fits(text) or (is_roll(text) and text[0] != "D")  # D20 may start a name


class NewName(Lookup[Creature]):
    """Any name. It brings its sheet along if the user's library has it."""

    def look_up(self, text: str, context: Context) -> Creature:
        name = NAME.read(text)
        if (sheet := context.sources.creature(name)) is not None:
            return Creature(name, sheet)
        # Only those with its initial are compared, since a library may hold thousands.
        known = context.sources.creature_names(shipped=True)
        rivals = [each for each in known if fold(each)[:1] == fold(name)[:1]]
        by_first_word = {each.split()[0]: each for each in reversed(rivals)}
        alike = (
            nearest(name, rivals, _LIKENESS)
            or next((each for each in rivals if each.lower().startswith(f"{name.lower()} ")), None)
            or by_first_word.get(nearest(name, by_first_word, _LIKENESS) or "")
        )
        return Creature(name, {}, False, alike)

    def offer(self, context: Context) -> Iterable[Suggestion]:
        return map(Suggestion, context.sources.creature_names())


class KnownCreature(Lookup[Creature]):
    def look_up(self, text: str, context: Context) -> Creature:
        sheet = context.sources.creature(text, shipped=True)
        if sheet is None:
            reason = _("The library has no creature called “{text}”.", text=shorten(text))
            raise Malformed(with_suggestion(reason, text, context.sources.creature_names(shipped=True)))
        return Creature(text, sheet)

    def offer(self, context: Context) -> Iterable[Suggestion]:
        return map(Suggestion, context.sources.creature_names(shipped=True))


class AddArgs(Arguments):
    count = word(Count(1, MOST_COMBATANTS), _("COUNT"), default=1, label=_("How many"))
    name = word(NewName(), _("NAME"), spills=True)
    side = pair(SIDE, default="foes", label=_("Side"))
    hidden = flag(label=_("Hidden"))
    group = flag(label=_("As one group (horde)"))
    join = pair(Who(), _("NAME"), label=_("In the group of"))
    at = pair(OnTable(), _("X,Y"), label=_("Place"))
    init = pair(INITIATIVE, names=("initiative",), label=_("Initiative"))
    like = pair(KnownCreature(), _("CREATURE"), label=_("Sheet"))
    weapon = pair(WeaponName(), _("WEAPON"), label=_("Weapon"))


def add(play: Play[AddArgs]) -> Rule[None]:
    args, before = play.args, play.state
    (count,) = yield from rolled(args.count)
    require_room(play, count)
    typed = {key: value for key, value in args.fields.items() if value is not None}
    yield from _tell_of_default_sheet(play, is_described=bool(typed) or args.side == "heroes")
    sheets = [_sheet(play, fields) for fields in (yield from all_rolled(typed, count))]
    initiatives = yield from rolled(args.init, 1 if args.group else count)
    if args.join and args.init is not None:
        raise Malformed(_("One who joins a group takes its initiative."))
    initiatives = [args.join.initiative] if args.join else initiatives
    group = play.new_id() if args.group and not args.join else None
    added: list[Combatant] = []
    gathering = Gathering(play.state, args.at) if args.at and count > 1 else None
    for sheet, initiative in zip(sheets, cycle(initiatives)):
        who = newcomer(play, args.name.name, args.side, count > 1, args.hidden, count - len(added) - 1)
        who = replace(who, sheet=sheet, initiative=initiative, group=group)
        if args.at:
            who = replace(who, at=gathering.spot_for(who) if gathering else args.at)
        added.append((yield from join(play, who)))
        if args.init is not None:
            yield from play.game.initiative_set(play, added[-1])
    yield Said(arrival_of(added))
    if args.join:
        number = added[0].id if args.join.group is None else args.join.group
        yield from regroup(play, [*play.state.group_of(play.now(args.join)), *added], number)
    yield from warn_of_walls(play, before)


def arrival_of(added: list[Combatant]) -> Text:
    count = len(added)
    return JOINS(who=added, count=count) if count <= 4 else MANY_JOIN(first=added[0], last=added[-1])


def _sheet(play: Play[AddArgs], typed: Values) -> Values:
    args = play.args
    given = play.game.overlay((args.like or args.name).sheet, typed)
    if args.weapon:
        given |= armed(play.game, play.state, given, args.weapon, {})
    return play.game.new_sheet(play.state, args.side, given)


def _tell_of_default_sheet(play: Play[AddArgs], is_described: bool) -> Rule[None]:
    """A hero, or one whose values are typed, is new on purpose, unless its name looks like a slip."""
    name, _sheet, is_known, alike = play.args.name
    is_a_slip = alike is not None and fold(alike) != fold(name) and nearest(name, [alike], _LIKENESS)
    if not (is_known or play.args.like) and (is_a_slip or not is_described):
        like = LIKE_CREATURE(word=quote(alike), name=alike) if alike else ""
        yield Said(joined(DEFAULT_SHEET(name=name), like), secret=True)


ADD = Verb(
    "add",
    _("Add one combatant or several, from the library or the default sheet"),
    add,
    key="i",
    label=_("add"),
    example="add 4 Orc group",
    fields=lambda context: context.game.sheet_fields(context.state),
    rolls_for_each=True,
)
VERBS = (ADD,)

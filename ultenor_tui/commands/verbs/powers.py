"""Writing powers and items on a sheet, using them, and handing items over."""

from collections.abc import Iterable
from typing import NamedTuple

from ultenor_tui.commands.names import Who, Whom, WhomArgs
from ultenor_tui.commands.params import CommonArgs
from ultenor_tui.commands.points import OnTable
from ultenor_tui.commands.verbs.adding import DEFAULT_SHEET
from ultenor_tui.core.errors import Malformed, Refusal
from ultenor_tui.core.game import whole_game
from ultenor_tui.core.rules.changes import require_able
from ultenor_tui.core.rules.placement import MELEE, require_range
from ultenor_tui.core.rules.powers.aiming import aimed
from ultenor_tui.core.rules.powers.supplies import hand_over, strike_off, write_down
from ultenor_tui.core.rules.powers.using import improvised_by, use_power
from ultenor_tui.core.rules.powers.writing import checked, described
from ultenor_tui.core.rules.ruleset import Play, Rule
from ultenor_tui.core.rules.verbs import Context, Lookup, Verb
from ultenor_tui.core.state.events import Said
from ultenor_tui.core.state.state import Combatant, Values
from ultenor_tui.core.text.spelling import fold_key, shorten, with_suggestion
from ultenor_tui.core.text.words import Phrase, Text, _, joined, lasting
from ultenor_tui.core.values.arguments import Arguments, flag, pair, word
from ultenor_tui.core.values.fields import Field
from ultenor_tui.core.values.kinds import NAME, Suggestion, Whole
from ultenor_tui.core.values.power import (
    MOST_ITEMS,
    Power,
    held_by,
    items_of,
    named,
    named_exactly,
    powers_of,
    usable_by,
)

KNOWS = Phrase("power.written", "{who} can use {power}")
CARRIES = Phrase("item.written", "{who} carries {item} ×{count}")
DROPPED = Phrase("power.dropped", "{who} no longer has: {power}")
GIVES = Phrase("item.given", "{who} gives {item} ×{count} to {target}")


def _held(who: Combatant, are_items: bool) -> list[Power]:
    return items_of(who) if are_items else powers_of(who)


def _holders(context: Context) -> Iterable[Combatant]:
    """Those whose sheets the line is about, as far as it tells yet."""
    known = WhomArgs(context.args).who or CommonArgs(context.args).by
    current = context.state.current
    return known or ([current] if current else context.state.combatants.values())


class PowerName(Lookup[str]):
    """Any name, for a power or for an item."""

    def __init__(self, of_item: bool = False) -> None:
        self.of_item = of_item

    def look_up(self, text: str, context: Context) -> str:
        return NAME.read(text)

    def offer(self, context: Context) -> Iterable[Suggestion]:
        names = (each.name for who in _holders(context) for each in _held(who, self.of_item))
        try:
            ready = () if self.of_item else whole_game(context.game).powers.ready_made()
        except Refusal:  # Giving the power says what is wrong with their file.
            ready = ()
        return map(Suggestion, dict.fromkeys([*names, *ready]))


class Meant(NamedTuple):
    """What `use` was given. Whose power it is may be said only later in the line."""

    name: str
    creatures: dict[str, Values]
    """The sheets of all that a power of that name may summon."""


class UsableName(Lookup[Meant]):
    def look_up(self, text: str, context: Context) -> Meant:
        name = NAME.read(text)
        alike = (each for each in self._all(context) if fold_key(each.name).startswith(fold_key(name)))
        kinds = {each.summon for each in alike if each.summon}
        return Meant(name, {kind: context.sources.creature(kind, shipped=True) or {} for kind in kinds})

    def offer(self, context: Context) -> Iterable[Suggestion]:
        rules = whole_game(context.game).powers
        own = {each.name: each for who in _holders(context) for each in usable_by(who)}
        return (Suggestion(name, rules.price(each)) for name, each in own.items())

    def is_whole(self, text: str, context: Context) -> bool:
        return named_exactly(self._all(context), text) is not None

    def _all(self, context: Context) -> Iterable[Power]:
        return (each for who in context.state.combatants.values() for each in usable_by(who))


class _Changing(Arguments):
    drop = flag(label=_("Take it away"))
    from_ = pair(Who(), _("NAME"), label=_("Copy it from"))
    rename = pair(NAME, _("NAME"), label=_("New name"))


class _PowerNames(WhomArgs):
    power = word(PowerName(), _("POWER"), spills=True, label=_("Power"))


class PowerArgs(_PowerNames, _Changing):
    keep = flag(label=_("Keep the last spell cast"))


class _ItemNames(WhomArgs):
    item = word(PowerName(of_item=True), _("ITEM"), spills=True, label=_("Item"))
    count = pair(Whole(0, MOST_ITEMS), label=_("How many"))


class ItemArgs(_ItemNames, _Changing):
    """Those of `item`."""


def write_power(play: Play[PowerArgs]) -> Rule[None]:
    for who in play.args.who:
        kept = improvised_by(who) if play.args.keep else None
        if play.args.keep and kept is None:
            raise Refusal(_("{who} has improvised no spell to keep.", who=who))
        yield from _write(play, who, Power(play.args.fields, play.args.power), kept)


def write_item(play: Play[ItemArgs]) -> Rule[None]:
    count = {} if play.args.count is None else {"count": play.args.count}
    for who in play.args.who:
        yield from _write(play, who, Power(play.args.fields | count, play.args.item, True))


def _write(play: Play[_Changing], who: Combatant, typed: Power, model: Power | None = None) -> Rule[None]:
    rules, args, is_item = whole_game(play.game).powers, play.args, typed.is_item
    if args.drop:
        if typed.stored or model or args.from_ or args.rename:
            raise Malformed(_("“drop” takes it away whole. Leave a field empty to clear only that."))
        dropped = _one_of(who, _held(who, is_item), typed.name)
        yield from strike_off(play, who, dropped)
        yield Said(DROPPED(who=who, power=dropped.name), secret=not who.is_hero)
        return
    if args.from_:
        model = _one_of(args.from_, _held(args.from_, is_item), typed.name).but(left=None, count=None)
    name = model.name if model and args.from_ else typed.name
    own = named_exactly(_held(who, is_item), name)
    if not own and named_exactly(_held(who, not is_item), name):
        raise Malformed(_("{who} cannot have a power and an item both called “{name}”.", who=who, name=name))
    if not (own or model or is_item):
        model = named_exactly((Power(values, each) for each, values in rules.ready_made().items()), name)
        name = model.name if model else name
    power = Power(model.stored if model else own.stored if own else {}, own.name if own else name, is_item)
    if args.rename:
        if (taken := named_exactly(held_by(who), args.rename)) and not (own and taken.name == own.name):
            raise Malformed(_("{who} already has something called “{name}”.", who=who, name=taken.name))
        yield from strike_off(play, who, power)
        power = Power(power.stored, args.rename, is_item)
    if Power.uses.id in typed.stored:
        power = power.but(left=None)
    if typed.is_directed:
        power = power.but(range=None)
    power = checked(rules, play.state, power.but(**typed.stored))
    yield from write_down(play, who, power)
    news = (
        CARRIES(who=who, item=power.name, count=power.count) if is_item else KNOWS(who=who, power=power.name)
    )
    yield Said(joined(news, lasting(described(rules, play.state, power)), by=": "), secret=not who.is_hero)


class UseArgs(Arguments):
    """The power or the item, and where it falls."""

    power = word(UsableName(), _("POWER"), label=_("Power"))
    targets = word(Whom(standing=True), _("TARGETS"), default=None, label=_("Targets"))
    at = pair(OnTable(), _("X,Y"), label=_("Place"))


def use(play: Play[UseArgs]) -> Rule[None]:
    rules, args = whole_game(play.game).powers, play.args
    for actor in play.actors():
        who, name = play.now(actor), args.power.name
        if (item := named_exactly(items_of(who), name)) and not item.is_usable:
            raise Refusal(_("{item} is only carried: it does nothing when used.", item=item.name))
        power = _one_of(who, usable_by(who), name)
        aim = aimed(rules, play.state, who, power, [play.now(each) for each in args.targets or ()], args.at)
        creature = args.power.creatures.get(power.summon or "", {})
        yield from use_power(rules, play, aim._replace(args=args, creature=creature))
        if power.summon and not creature:
            yield Said(DEFAULT_SHEET(name=power.summon), "note", secret=True)


class GiveArgs(Arguments):
    item = word(PowerName(of_item=True), _("ITEM"), spills=True, label=_("Item"))
    to = pair(Who(), _("NAME"), label=_("To whom"))
    count = pair(Whole(1, MOST_ITEMS), default=1, label=_("How many"))


def give(play: Play[GiveArgs]) -> Rule[None]:
    taker, count = play.args.to, play.args.count
    if taker is None:
        raise Malformed(_("Say who takes it, as in: give Potion to=Ana"))
    for who in play.actors():
        item = _one_of(who, items_of(who), play.args.item)
        if who.id == taker.id:
            raise Refusal(_("{who} has it already.", who=who))
        if item.count < count:
            raise Refusal(_("{who} has only {item} ×{count}.", who=who, item=item.name, count=item.count))
        if play.args.from_player:
            yield from require_able(play, who)
        if play.state.fighting:
            yield from require_range(play, who, taker, MELEE)
        yield from hand_over(play, who, taker, item, count)
        is_among_foes = not (who.is_hero or taker.is_hero)
        yield Said(GIVES(who=who, item=item.name, count=count, target=taker), secret=is_among_foes)


def _one_of(who: Combatant, among: list[Power], name: str) -> Power:
    if found := named(among, name):
        return found
    reason: Text = _("{who} has nothing called “{name}”.", who=who, name=shorten(name))
    raise Malformed(with_suggestion(reason, name, (each.name for each in among)))


def _fields(context: Context) -> Iterable[Field]:
    return whole_game(context.game).powers.fields(context.state)


POWER = Verb(
    "power",
    _("Give or change a power: a spell, a talent, a monster's ability"),
    write_power,
    example="power Ana Cure heal=2 uses=1 per=fight",
    fields=_fields,
)
ITEM = Verb(
    "item",
    _("Give or change an item: a potion, arrows, a shield"),
    write_item,
    example="item Ana Potion count=2 heal=1",
    fields=_fields,
)
USE = Verb(
    "use",
    _("Use a power or an item, on those named, on an area or on oneself"),
    use,
    example="use Cure Ana",
    acts=True,
    tests=True,
    for_players=True,
)
GIVE = Verb(
    "give", _("Hand an item to someone"), give, example="give Potion to=Ana", acts=True, for_players=True
)
VERBS = (POWER, ITEM, USE, GIVE)

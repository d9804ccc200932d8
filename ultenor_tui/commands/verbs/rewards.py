"""What a fight wins: experience, and the belongings of the fallen."""

from collections import Counter, defaultdict
from collections.abc import Iterable

from ultenor_tui.commands.names import Whom, WhomArgs
from ultenor_tui.core.errors import Malformed, Refusal
from ultenor_tui.core.rules.changes import is_dead, set_field
from ultenor_tui.core.rules.powers.supplies import hand_over
from ultenor_tui.core.rules.ruleset import Play, Rule
from ultenor_tui.core.rules.verbs import Verb
from ultenor_tui.core.state.events import Said
from ultenor_tui.core.state.state import Combatant
from ultenor_tui.core.text.words import Phrase, PluralPhrase, _, joined
from ultenor_tui.core.values.arguments import pair, word
from ultenor_tui.core.values.fields import MOST_XP, XP
from ultenor_tui.core.values.kinds import Whole, Wording
from ultenor_tui.core.values.power import items_of, named, named_exactly

GAINS_XP = PluralPhrase("award", "{who} gains {points} XP", "{who} gain {points} XP each")
LOSES_XP = PluralPhrase("award.less", "{who} loses {points} XP", "{who} lose {points} XP each")
TAKES = Phrase("loot", "{who} takes the loot: {items}")
PILE = Phrase("loot.pile", "{count} × {item}")


class AwardArgs(WhomArgs):
    points = word(Whole(-MOST_XP, MOST_XP), "N", label=XP.label)
    why = word(Wording(200), _("CAUSE"), default=None, spills=True)


def award(play: Play[AwardArgs]) -> Rule[None]:
    """The dead get none, unless only they are named."""
    points = play.args.points
    whom = [who for who in play.args.who if not is_dead(play.game, who)] or play.args.who
    for who in whom:
        total = (XP.on(who) or 0) + points
        if not 0 <= total <= MOST_XP:
            raise Refusal(_("That would leave {who} with {total} XP.", who=who, total=total))
        yield from set_field(play, who, XP, total)
    told = [who for who in whom if who.is_hero and who.visible]
    for those, secret in ((told, False), ([who for who in whom if who not in told], True)):
        if those:
            news = (LOSES_XP if points < 0 else GAINS_XP)(who=those, count=len(those), points=abs(points))
            yield Said(joined(news, play.args.why, by=": "), "bad" if points < 0 else "good", secret)


class LootArgs(WhomArgs):
    to = pair(Whom(), _("NAMES"), label=_("Who takes it"))
    item = pair(Wording(80), _("ITEM"), label=_("Only this item"))


def lootable(whom: Iterable[Combatant]) -> list[Combatant]:
    """Those who fled have taken their belongings with them."""
    return [who for who in whom if who.out and who.out != "fled"]


def loot(play: Play[LootArgs]) -> Rule[None]:
    """Several takers get equal shares of each item. What is left over goes round them in turn."""
    if not play.args.to:
        raise Malformed(_("Say who takes it, with to=NAME."))
    takers = [who for who in play.args.to if not is_dead(play.game, who)] or play.args.to
    others = [who for who in play.args.who if who not in play.args.to]
    fallen = others if play.args.force else lootable(others) or [who for who in others if who.out]
    if others and not fallen:
        yield from play.forbid(_("Only those who are out of the fight can be looted."))
    taken: dict[int, Counter[str]] = defaultdict(Counter)
    for name, total in _piles(fallen, play.args.item).items():
        share, odd = divmod(total, len(takers))
        for place, taker in enumerate(takers):
            if count := share + (place < odd):
                yield from _take(play, fallen, taker, name, count)
                taken[taker.id][name] = count
        takers = takers[odd:] + takers[:odd]
    for id_, pile in taken.items():
        who = play.state.combatants[id_]
        items = [PILE(count=count, item=name) for name, count in pile.items()]
        yield Said(TAKES(who=who, items=items), "good", secret=not who.is_hero)


def _piles(fallen: list[Combatant], only: str | None) -> Counter[str]:
    """How many they have between them of each item, however each of them spells it."""
    items = [item for who in fallen for item in items_of(who) if item.count]
    piles = Counter[str]()
    for item in items:
        piles[(named_exactly(items, item.name) or item).name] += item.count
    if not piles:
        raise Refusal(_("There is nothing to take."))
    if only is None:
        return piles
    if wanted := named([each for name in piles if (each := named_exactly(items, name))], only):
        return Counter({wanted.name: piles[wanted.name]})
    raise Refusal(_("They have no “{item}”, only: {items}.", item=only, items=list(piles)))


def _take(play: Play, fallen: list[Combatant], taker: Combatant, name: str, count: int) -> Rule[None]:
    for who in fallen:
        if (item := named_exactly(items_of(play.now(who)), name)) and (part := min(count, item.count)):
            yield from hand_over(play, who, taker, item, part)
            count -= part


LOOT = Verb(
    "loot",
    _("Take the items of the fallen, for one or to share"),
    loot,
    label=_("Who is looted"),
    example="loot foes to=Ana",
)
AWARD = Verb(
    "award", _("Give each of them experience points"), award, label=_("Who earns"), example="award heroes 3"
)
VERBS = (AWARD, LOOT)

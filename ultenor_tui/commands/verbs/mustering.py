"""Making so many of one creature, whether that takes more of them or fewer."""

from collections import Counter
from collections.abc import Iterable
from typing import NamedTuple

from msgspec.structs import replace

from ultenor_tui.commands.names import Who
from ultenor_tui.commands.verbs.adding import KnownCreature, arrival_of
from ultenor_tui.commands.verbs.combatants import take_off
from ultenor_tui.core.errors import Malformed, Refusal
from ultenor_tui.core.rules.joining import MOST_COMBATANTS, join, newcomer, require_room
from ultenor_tui.core.rules.placement import Gathering
from ultenor_tui.core.rules.ruleset import Play, Rule
from ultenor_tui.core.rules.verbs import Context, Lookup, Verb
from ultenor_tui.core.state.events import Said
from ultenor_tui.core.state.state import Combatant, Side, State, Values
from ultenor_tui.core.text.spelling import fold
from ultenor_tui.core.text.words import _
from ultenor_tui.core.values.arguments import Arguments, word
from ultenor_tui.core.values.kinds import Suggestion, Whole
from ultenor_tui.core.values.power import POWERS, powers_of


class Troop(NamedTuple):
    """All the combatants of one kind, of whom there may be none yet."""

    kind: str
    side: Side = "foes"
    sheet: Values | None = None
    """The library's, for a kind that is not in the encounter."""

    def members(self, state: State) -> list[Combatant]:
        everyone = state.combatants.values()
        return [who for who in everyone if who.side == self.side and self.kind in (who.kind, _stem(who))]

    def standing(self, state: State) -> list[Combatant]:
        return [who for who in self.members(state) if not who.out]


def troops_of_foes(state: State) -> list[Troop]:
    """The most numerous first."""
    foes = [who for who in state.standing() if who.side == "foes"]
    stems = Counter(map(_stem, foes))
    kinds = Counter(_stem(who) if stems[_stem(who)] > 1 else who.kind for who in foes)
    return [Troop(kind) for kind, _count in kinds.most_common()]


def _stem(who: Combatant) -> str:
    """Those who were written one by one, as Guard 1 and Guard 2, are guards all the same."""
    stem, _space, number = who.name.rpartition(" ")
    return stem if stem and number.isdecimal() and who.name == who.kind else who.kind


class TroopName(Lookup[Troop]):
    """A kind that is in the encounter, a creature of the library, or a combatant who stands for its kind."""

    def look_up(self, text: str, context: Context) -> Troop:
        foes_first = sorted(context.state.combatants.values(), key=lambda who: who.side != "foes")
        who = next((who for who in foes_first if fold(_stem(who)) == fold(text)), None)
        if who is None and Who().is_whole(text, context):
            who = Who[Combatant]().look_up(text, context)
        if who:
            return Troop(_stem(who), who.side)
        try:
            sheet = KnownCreature().look_up(text, context).sheet
        except Malformed as unknown:
            begun = {_stem(who): who.side for who in foes_first if fold(who.kind).startswith(fold(text))}
            if len(begun) != 1:
                raise unknown from None
            return Troop(*begun.popitem())
        names = context.sources.creature_names(shipped=True)
        return Troop(next((name for name in names if fold(name) == fold(text)), text), "foes", sheet)

    def offer(self, context: Context) -> Iterable[Suggestion]:
        here = (troop.kind for troop in troops_of_foes(context.state))
        return map(Suggestion, dict.fromkeys((*here, *context.sources.creature_names(shipped=True))))


class MusterArgs(Arguments):
    count = word(Whole(1, MOST_COMBATANTS), _("COUNT"), label=_("How many"))
    troop = word(TroopName(), _("CREATURE"), spills=True, label=_("Creature"))


def muster(play: Play[MusterArgs]) -> Rule[None]:
    count, troop = play.args.count, play.args.troop
    standing = troop.standing(play.state)
    if count == len(standing):
        raise Refusal(_("The fight already has {count} × {name}.", count=count, name=troop.kind))
    if count < len(standing):
        plain = _rank_and_file(play, standing)
        others = [who for who in standing if who not in plain]
        yield from take_off(play, [*others, *plain][count:])
    else:
        yield from _reinforce(play, troop, count - len(standing))


def _rank_and_file(play: Play, members: list[Combatant]) -> list[Combatant]:
    """Those with the commonest sheet, or of several the shortest: a leader is not copied, and goes last."""
    alike: list[tuple[Values, list[Combatant]]] = []
    for who in reversed(members):
        sheet = _fresh_sheet(play, who)
        if (same := next((whom for other, whom in alike if other == sheet), None)) is None:
            alike.append((sheet, same := []))
        same.insert(0, who)
    return max(alike, key=lambda each: (len(each[1]), -len(each[0])))[1]


def _fresh_sheet(play: Play, who: Combatant) -> Values:
    passing = {field.id for field in play.game.sheet_fields(play.state) if field.passing}
    sheet = {key: value for key, value in who.sheet.items() if key not in passing}
    powers = {each.name: each.but(left=each.uses).stored for each in powers_of(who)}
    return sheet | {POWERS.id: powers} if powers else sheet


def _reinforce(play: Play, troop: Troop, count: int) -> Rule[None]:
    """Each is an unhurt copy of the last plain one, in its group and beside it, or else beside an ally."""
    require_room(play, count)
    state = play.state
    if members := troop.standing(state) or troop.members(state):
        model = _rank_and_file(play, members)[-1]
        given = _fresh_sheet(play, model)
        near, hidden, group = model.at, model.hidden, model.group
    else:
        given = play.game.overlay(troop.sheet or {}, {})
        near = next((who.at for who in state.standing() if who.side == troop.side and who.at), None)
        hidden, group = False, None
    added, gathering = [], Gathering(state, near) if near else None
    for to_come in reversed(range(count)):
        who = newcomer(play, troop.kind, troop.side, count > 1, hidden, to_come)
        who = replace(who, sheet=play.game.new_sheet(play.state, troop.side, given), group=group)
        added.append((yield from join(play, replace(who, at=gathering.spot_for(who) if gathering else None))))
    yield Said(arrival_of(added))


MUSTER = Verb(
    "muster",
    _("Make so many of one creature, by adding copies or removing the last"),
    muster,
    example="muster 6 Orc",
)
VERBS = (MUSTER,)

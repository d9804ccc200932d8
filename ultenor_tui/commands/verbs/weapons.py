"""Weapons: a sheet holds them by name under `weapons`, and names the usual one under `weapon`."""

from collections.abc import Iterable, Mapping, Sequence
from typing import NamedTuple

from ultenor_tui.commands.names import WhomArgs
from ultenor_tui.core.errors import Ambiguous, Malformed
from ultenor_tui.core.rules.changes import set_field
from ultenor_tui.core.rules.ruleset import Play, Rule, Ruleset
from ultenor_tui.core.rules.verbs import Context, Lookup, Verb
from ultenor_tui.core.state.events import Said
from ultenor_tui.core.state.state import Combatant, State, Values
from ultenor_tui.core.text.aliases import aliases
from ultenor_tui.core.text.spelling import fold_key, with_suggestion
from ultenor_tui.core.text.words import Phrase, _
from ultenor_tui.core.values.arguments import Arguments, flag, pair, word
from ultenor_tui.core.values.fields import defaults_of
from ultenor_tui.core.values.kinds import NAME, Suggestion

ARMED = Phrase("weapon.armed", "{who} now uses: {weapon}")
DISARMED = Phrase("weapon.dropped", "{who} no longer has: {weapon}")
BARE_HANDS = set(map(fold_key, aliases("weapon", "unarmed", "unarmed", "none", "fists")))


class Weapon(NamedTuple):
    name: str
    values: Values


class WeaponName(Lookup[str]):
    def look_up(self, text: str, context: Context) -> str:
        return NAME.read(text)

    def offer(self, context: Context) -> Iterable[Suggestion]:
        holders: Sequence[Combatant | None] = WhomArgs(context.args).who or [context.state.current]
        own = [name for who in holders if who for name in _on_sheet(who)]
        others = () if context.from_player else context.game.known_weapons(context.state)
        return map(Suggestion, dict.fromkeys([*own, *others]))


class WithArgs(Arguments):
    """Those of a verb that may name a weapon."""

    with_ = pair(WeaponName(), _("WEAPON"), label=_("Weapon"))


def weapon_of(game: Ruleset, state: State, who: Combatant, name: str | None = None) -> Weapon | None:
    """The one named, from its own and then the game's; or else its usual one, if it has any."""
    own: Values = who.sheet.get("weapons", {})
    name = name or who.sheet.get("weapon") or next(iter(own), None)
    if name is None:
        return None
    choices = {**game.known_weapons(state), **own}
    found = _same(own, name) or _same(choices, name) or _starting(own, name) or _starting(choices, name)
    if found is None:
        reason = _("{who} has no weapon called “{name}”.", who=who, name=name)
        raise Malformed(with_suggestion(reason, name, choices))
    return Weapon(found, defaults_of(game.weapon_fields) | choices[found])


def carried(game: Ruleset, state: State, who: Combatant, name: str) -> str:
    """The name of that weapon on its sheet. Anyone has bare hands; all else is refused."""
    own = _on_sheet(who)
    if found := _same(own, name) or _starting(own, name):
        return found
    known = game.known_weapons(state)
    meant = _same(known, name) or name
    if fold_key(name) in BARE_HANDS:
        return name
    # The game lists a weapon under its other names with the very same values.
    if found := next((each for each in own if meant in known and known.get(each) is known[meant]), None):
        return found
    raise Malformed(with_suggestion(_("{who} has no weapon called “{name}”.", who=who, name=name), name, own))


def armed(game: Ruleset, state: State, sheet: Values, name: str, changes: Values) -> Values:
    """The sheet's weapon fields once it has that weapon, changed so, as its usual one."""
    own, known = sheet.get("weapons", {}), game.known_weapons(state)
    name = _same(own, name) or _same(known, name) or name
    usual = known.get(name, {})
    # A field that is cleared goes back to the game's value, as it does when a file leaves it out.
    changes = {key: usual.get(key) if value is None else value for key, value in changes.items()}
    values = defaults_of(game.weapon_fields) | own.get(name, usual) | changes
    return {"weapons": {**own, name: {k: v for k, v in values.items() if v is not None}}, "weapon": name}


def change_weapon(play: Play, who: Combatant, weapon: Weapon, **changes: object) -> Rule[None]:
    own = play.now(who).sheet.get("weapons", {})
    yield from set_field(
        play, who, "weapons", {**own, weapon.name: own.get(weapon.name, weapon.values) | changes}
    )


def drop_weapon(play: Play, who: Combatant, name: str) -> Rule[None]:
    own = play.now(who).sheet.get("weapons", {})
    found = _same(own, name) or _starting(own, name)
    if found is None:
        raise Malformed(_("{who} has no weapon called “{name}”.", who=who, name=name))
    kept = {other: values for other, values in own.items() if other != found}
    yield from set_field(play, who, "weapons", kept or None)
    if play.now(who).sheet.get("weapon") == found:
        yield from set_field(play, who, "weapon", next(iter(kept), None))
    yield Said(DISARMED(who=who, weapon=found), secret=not who.is_hero)


class WeaponArgs(WhomArgs):
    weapon = word(WeaponName(), _("WEAPON"), spills=True)
    drop = flag(label=_("Take it away"))


def give_weapon(play: Play[WeaponArgs]) -> Rule[None]:
    for who in play.args.who:
        if play.args.drop:
            yield from drop_weapon(play, who, play.args.weapon)
            continue
        changes = armed(play.game, play.state, who.sheet, play.args.weapon, play.args.fields)
        for key, value in changes.items():
            yield from set_field(play, who, key, value)
        yield Said(ARMED(who=who, weapon=changes["weapon"]), secret=not who.is_hero)


def _on_sheet(who: Combatant) -> Values:
    usual = who.sheet.get("weapon")
    own: Values = who.sheet.get("weapons", {})
    return own if not usual or usual in own else own | {usual: {}}


def _same(weapons: Mapping[str, Values], name: str) -> str | None:
    return next((known for known in weapons if fold_key(known) == fold_key(name)), None)


def _starting(weapons: Mapping[str, Values], name: str) -> str | None:
    starting = [known for known in weapons if fold_key(known).startswith(fold_key(name))]
    if len(starting) > 1:
        raise Ambiguous(_("“{text}” could be: {names}.", text=name, names=starting))
    return next(iter(starting), None)


WEAPON = Verb(
    "weapon",
    _("Give or change a weapon, and make it the usual one"),
    give_weapon,
    key="W",
    fields=lambda context: context.game.weapon_fields,
)
VERBS = (WEAPON,)

"""The ordinary changes to a combatant, made so that the game hears of them."""

from ultenor_tui.core.rules.ruleset import Exit, Play, Rule, Ruleset
from ultenor_tui.core.state.events import CombatantKey, CombatantSet, MarkSet, Said, SheetSet
from ultenor_tui.core.state.state import Combatant, Value
from ultenor_tui.core.text.words import Phrase, _
from ultenor_tui.core.values.fields import Field
from ultenor_tui.core.values.kinds import Read

GOES_OUT = Phrase("out", "{who} is out of the fight: {why}")
COMES_BACK = Phrase("back", "{who} is back in the fight")
SHARED_EXITS = (
    Exit("out", Phrase("exit.out", "out")()),
    Exit("fled", Phrase("exit.fled", "fled")()),
    Exit("surrendered", Phrase("exit.surrendered", "surrendered")()),
)


def exit_of(game: Ruleset, why: str) -> Exit:
    return next((each for each in (*game.exits, *SHARED_EXITS) if each.id == why), Exit(why, why))


def is_dead(game: Ruleset, who: Combatant) -> bool:
    """Whether it is out by an exit that has `dead` as its id or among its names."""
    return bool(who.out) and "dead" in (who.out, *exit_of(game, who.out).names)


def set_own(play: Play, who: Combatant, key: CombatantKey, value: Value) -> Rule[None]:
    if getattr(play.now(who), key) != value:
        yield CombatantSet(who.id, key, value)


def set_mark(play: Play, who: Combatant | None, key: str, value: Value) -> Rule[None]:
    """Notes something for the rules, on a combatant or on the encounter. None erases it."""
    if (play.now(who) if who else play.state).marks.get(key) != value:
        yield MarkSet(who.id if who else None, key, value)


def set_field(play: Play, who: Combatant, key: Field[Read] | str, value: Read | None) -> Rule[None]:
    """Changes a field of its sheet, and tells the game. None puts it back to its default."""
    before, key = play.now(who), key if isinstance(key, str) else key.id
    if before.sheet.get(key) != value:
        yield SheetSet(who.id, key, value)
        yield from play.game.sheet_changed(play, play.now(who), key, before.sheet.get(key))
        yield from review_exit(play, before)


def review_exit(play: Play, before: Combatant) -> Rule[None]:
    """Follows a change in the exit that the game calls for; otherwise the narrator's word stands."""
    who = play.now(before)
    was, now = play.game.exit_for(before), play.game.exit_for(who)
    if now and now != was:
        yield from put_out(play, who, now)
    elif was and not now and who.out == was:
        yield from bring_back(play, who)


def put_out(play: Play, who: Combatant, why: str) -> Rule[None]:
    if play.now(who).out != why:
        reason = exit_of(play.game, why)
        yield CombatantSet(who.id, "out", why)
        yield from set_own(play, who, "delay", "")
        yield Said(GOES_OUT(who=who, why=reason.label), reason.tone)


def bring_back(play: Play, who: Combatant) -> Rule[None]:
    yield CombatantSet(who.id, "out", "")
    yield Said(COMES_BACK(who=who), "good")


def require_able(play: Play, who: Combatant) -> Rule[None]:
    who = play.now(who)
    if who.out:
        yield from play.forbid(_("{who} is out of the fight.", who=who))
    elif hindrances := play.game.hindrances(who):
        yield from play.forbid(
            _("{who} cannot act: {why}.", who=who, why=play.game.effect_label(hindrances[0]))
        )


def costs_actions(play: Play) -> bool:
    return play.state.fighting and not play.args.free


def spend(play: Play, who: Combatant, kind: str = "") -> Rule[bool]:
    """Spends one of the actor's actions, unless the command is free. Says whether it did."""
    yield from require_able(play, who)
    if costs_actions(play):
        yield from charge(play, who, kind)
    return costs_actions(play)


def charge(play: Play, who: Combatant, kind: str = "") -> Rule[None]:
    """Counts an action whatever `free` says: for a reaction, which is not the command's own action."""
    if play.state.fighting:
        kind = kind or play.game.usual_action
        yield from play.game.pay(play, play.now(who), kind)
        actions = play.now(who).actions
        yield CombatantSet(who.id, "actions", {**actions, kind: actions.get(kind, 0) + 1})

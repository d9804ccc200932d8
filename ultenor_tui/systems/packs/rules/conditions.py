"""Conditions that come and go by themselves, and the triggers that watch for a change."""

from msgspec.structs import replace

from ultenor_tui.api.effects import end_effect, give_effect, settle
from ultenor_tui.api.rules import Play, Rule, Said, set_mark
from ultenor_tui.api.state import Combatant, State, Value
from ultenor_tui.api.words import Phrase, fold_key, told_of
from ultenor_tui.systems.packs.figures import Figures, conditions_on
from ultenor_tui.systems.packs.rulebook import book_of
from ultenor_tui.systems.packs.rules.steps import BECOMES, DEEPEST, fire

IMMUNE = Phrase("pack.immune", "{who} is not affected: {what}")
SUSTAINS = "sustains"
"""The mark that lists the effects which it keeps up, each as its bearer's id and its name."""
ON_TARGETS = "on_targets"
"""In the data of keeping a power up: there is nothing left to keep up once nobody bears its effect."""
_BY_ITSELF = "by_itself"


def sheet_changed(play: Play, who: Combatant, key: str, was: Value) -> Rule[None]:
    book = book_of(play.game)
    if key in book.pack.fields:
        yield from follow_sheet(play, who)
    if ("change", key) in book.triggers:
        sheet = {id_: value for id_, value in (who.sheet | {key: was}).items() if value is not None}
        yield from fire(play, "change", who, key, before=Figures(book, replace(who, sheet=sheet), play.state))


def amended(play: Play, before: Combatant, wanted: Combatant) -> Rule[None]:
    for key in book_of(play.game).pack.fields:
        if play.now(before).sheet.get(key) != before.sheet.get(key):
            yield from sheet_changed(play, play.now(before), key, before.sheet.get(key))


def follow_sheet(play: Play, who: Combatant) -> Rule[None]:
    """Only a condition that began by itself ends so. Nothing begins for one who is going out."""
    book = book_of(play.game)
    figures = Figures(book, play.now(who))
    for id_, when in book.automatic.items():
        holds, present = figures.lasting(when), figures.who.effect(id_, secret=False)
        if holds and not present and not play.game.exit_for(figures.who):
            yield Said(BECOMES(who=who, what=book.condition_label(id_)))
            yield from give_effect(play, who, id_, None, by_itself=True)
        elif present and not holds and present.data.get(_BY_ITSELF):
            yield from end_effect(play, who, id_, secret=False)


def notice(play: Play, before: State) -> Rule[None]:
    """What follows may have consequences of its own, so it looks again until nothing more changes."""
    seen = dict(before.combatants)
    for _look in range(DEEPEST):
        everyone = play.state.combatants
        for who in everyone.values():
            if seen.get(who.id) is not play.now(who):
                yield from _follow(play, who, seen, before)
        yield from _end_what_is_not_kept_up(play)
        if play.state.combatants is everyone:
            break
    if play.state.due:
        yield from _drop_needless_tests(play)


def let_go(play: Play, who: Combatant) -> Rule[None]:
    """Ends all that it was keeping up."""
    for id_, what in play.now(who).marks.get(SUSTAINS, ()):
        if bearer := play.state.combatants.get(id_):
            yield from end_effect(play, bearer, what)
    yield from set_mark(play, who, SUSTAINS, None)


def is_immune_to(figures: Figures, what: str) -> bool:
    pack = figures.book.pack
    listed = figures[pack.immunities] if pack.immunities and what in pack.conditions else ()
    return fold_key(what) in map(fold_key, listed)


def _follow(play: Play, who: Combatant, seen: dict[int, Combatant], before: State) -> Rule[None]:
    """`seen` has each combatant as it was when it was last followed."""
    book, was = book_of(play.game), seen.get(who.id)
    if was and was.effects != play.now(who).effects and not play.args.force:
        yield from _shrug_off(play, was)
    who = seen[who.id] = play.now(who)
    if was is None:
        yield from follow_sheet(play, who)
        return
    if was.effects != who.effects:
        had, has = conditions_on(book, was), conditions_on(book, who)
        changes = [("gain", id_) for id_ in has if id_ not in had]
        for on, id_ in changes + [("loss", id_) for id_ in had if id_ not in has]:
            yield from fire(play, on, who, id_)
    if who.out and not was.out:
        yield from fire(play, "out", who, before=Figures(book, was, before))


def _shrug_off(play: Play, was: Combatant) -> Rule[None]:
    figures = Figures(book_of(play.game), play.now(was))
    for effect in figures.who.effects:
        if not (was.has(effect.what) or effect.data.get(_BY_ITSELF)) and is_immune_to(figures, effect.what):
            what = told_of(was, figures.book.condition_label(effect.what))
            yield Said(IMMUNE(who=was, what=what), secret=effect.secret)
            yield from end_effect(play, was, effect.what, quietly=True)


def _end_what_is_not_kept_up(play: Play) -> Rule[None]:
    sustained = book_of(play.game).pack.powers.sustained
    for who in [each for each in play.state.combatants.values() if SUSTAINS in each.marks]:
        kept = who.effect(sustained)
        if who.out or not kept or (kept.data.get(ON_TARGETS) and not _holds_anyone(play.state, who)):
            yield from end_effect(play, who, sustained, quietly=True)
            yield from let_go(play, who)


def _holds_anyone(state: State, who: Combatant) -> bool:
    held = ((state.combatants.get(id_), what) for id_, what in who.marks[SUSTAINS])
    return any(bearer and not bearer.out and bearer.has(what) for bearer, what in held)


def _drop_needless_tests(play: Play) -> Rule[None]:
    book, state = book_of(play.game), play.state

    def is_needless(who: Combatant, test: str) -> bool:
        known = book.testables.get(test)
        return bool(who.out or (known and not Figures(book, who, state).holds(known.test.owed_while)))

    yield from settle(each for each in state.due if is_needless(state.combatants[each.who], each.test))

"""Poison, fire, cold, paralysis: effects that come with a recurring save."""

from msgspec.structs import replace

from ultenor_tui.api.dice import Odds, Term
from ultenor_tui.api.effects import Effect, OwedEntry, OwedRoll, OwedTest, end_effect, owe, settle
from ultenor_tui.api.kinds import Lasting, OneOf, Rounds
from ultenor_tui.api.rules import Owed, Play, Rule
from ultenor_tui.api.state import Combatant, State, Values
from ultenor_tui.api.verbs import EFFECT, EffectArgs, apply_effect, pair
from ultenor_tui.api.words import Phrase, _, is_private, private
from ultenor_tui.systems.ultenor.rules.fatigue import tire
from ultenor_tui.systems.ultenor.rules.health import wound
from ultenor_tui.systems.ultenor.rules.rolls.checks import BASE, DIFFICULTY, Check, check, own_terms
from ultenor_tui.systems.ultenor.rules.rolls.difficulty import Difficulty, difficulty_terms, narrator_terms
from ultenor_tui.systems.ultenor.rules.turn import ROUNDS_IN_TURNO
from ultenor_tui.systems.ultenor.sheet.fields import Sheet
from ultenor_tui.systems.ultenor.sheet.traits import ATTRIBUTES, SAVES, one_of

SAVES_AGAINST = Phrase("ultenor.saves", "{who} saves with {attribute} ({what})")
_TURNO = {"turno": ROUNDS_IN_TURNO, "t": ROUNDS_IN_TURNO}


class AfflictionArgs(EffectArgs):
    rounds = replace(EffectArgs.rounds, kind=Lasting(**_TURNO))
    save = pair(one_of(*SAVES), narrator_only=True, label=_("Resisted with"))
    vs = pair(Difficulty(), _("DIFFICULTY"), label=_("Difficulty"))
    every = pair(Rounds("every", **_TURNO), _("ROUNDS"), label=_("Rounds between tests"))
    fail = pair(OneOf("wound", "fatigue", called="harm"), label=_("On a failure"))


def effect(play: Play[AfflictionArgs]) -> Rule[None]:
    args = play.args
    for who in args.who:
        if all(given is None for given in (args.save, args.vs, args.every, args.fail)):
            yield from apply_effect(play, who)
            continue
        save = ATTRIBUTES[args.save] if args.save else Sheet.vigor
        difficulty = BASE if args.vs is None else sum(each.value for each in difficulty_terms(args.vs, save))
        yield from apply_effect(play, who, args.every or 1, save=save.id, vs=difficulty, fail=args.fail)


def call_for_save(play: Play, who: Combatant, ticking: Effect, times: int = 1) -> Rule[None]:
    """A long wait lists one save, which stands for all that fell within it."""
    if "save" in ticking.data:
        label = play.game.effect_label(ticking)
        cause = private(label) if ticking.secret else label
        data: Values = ticking.data | ({"missed": times - 1} if times > 1 else {})
        yield from owe(play, who, "save", cause, effect=ticking.what, **data)


def keep_saves_owed(play: Play, who: Combatant, expired: Effect) -> Rule[None]:
    """Those that fell before the effect ran out outlive it, and have no hold on a later one of its name."""
    for entry in _saves_against(play.state, who, expired.what, expired.secret, None):
        yield Owed(replace(entry, data=entry.data | {"expired": expired.id}))


def is_still_owed(who: Combatant, save: OwedEntry) -> bool:
    return "expired" in save.data or who.effect(save.data["effect"], is_private(save.cause)) is not None


def _saves_against(
    state: State, who: Combatant, what: str, secret: bool, expired: int | None
) -> list[OwedEntry]:
    saves = (
        entry
        for entry in state.due
        if entry.who == who.id and entry.test == "save" and is_private(entry.cause) == secret
    )
    return [entry for entry in saves if (entry.data["effect"], entry.data.get("expired")) == (what, expired)]


def _save(owed: OwedRoll, terms: list[Term]) -> Check:
    who, data = owed.who, owed.entries[0].data
    save = ATTRIBUTES[data["save"]]
    title = SAVES_AGAINST(who=who, attribute=save.label, what=owed.causes[0])
    return check(who, title, [Term(data["vs"], DIFFICULTY()), *own_terms(who, save), *terms])


def _odds_owed(state: State, owed: OwedRoll) -> Odds:
    return _save(owed, []).odds


def _roll_owed(play: Play, owed: OwedRoll) -> Rule[None]:
    data, secret = owed.entries[0].data, is_private(owed.entries[0].cause)
    if not is_still_owed(play.now(owed.who), owed.entries[0]):
        return
    if (yield from _save(owed, narrator_terms(play.args)).roll(play)).success:
        yield from settle(_saves_against(play.state, owed.who, data["effect"], secret, data.get("expired")))
        if "expired" not in data:
            yield from end_effect(play, owed.who, data["effect"], secret=secret)
        return
    if data.get("fail") == "wound":
        yield from wound(play, owed.who, 1)
    elif data.get("fail") == "fatigue":
        yield from tire(play, owed.who)
    if (missed := data.get("missed")) and not play.now(owed.who).out:
        yield from owe(play, owed.who, "save", owed.causes[0], **data | {"missed": missed - 1})


OWED = OwedTest("save", _("Saving roll"), _odds_owed, _roll_owed)
VERBS = (EFFECT.played_by(effect),)

"""Poison, fire, cold, paralysis: effects that come with a recurring save."""

from msgspec.structs import replace

from ultenor_tui.commands.durations import Lasting, Rounds
from ultenor_tui.commands.verbs.effects import EFFECT, LASTING, apply_effect
from ultenor_tui.core.debts import Debt, owe, settle
from ultenor_tui.core.effects import end_effect
from ultenor_tui.core.events import Owed
from ultenor_tui.core.game import OwedTest
from ultenor_tui.core.kinds import Member, OneOf
from ultenor_tui.core.play import Play, Rule
from ultenor_tui.core.state import Combatant, Due, Effect, Odds, State, Term, Values
from ultenor_tui.core.text import Phrase, _, is_private, private
from ultenor_tui.core.verbs import Param
from ultenor_tui.systems.ultenor.actions import ROUNDS_IN_TURNO
from ultenor_tui.systems.ultenor.checks import BASE, DIFFICULTY, Check, check, narrator_terms, own_term
from ultenor_tui.systems.ultenor.difficulty import Difficulty, difficulty_term
from ultenor_tui.systems.ultenor.fatigue import tire
from ultenor_tui.systems.ultenor.traits import SAVES, TRAITS, one_of
from ultenor_tui.systems.ultenor.wounds import wound

SAVES_AGAINST = Phrase("ultenor.saves", "{who} saves with {attribute} ({what})")
_TURNO = {"turno": ROUNDS_IN_TURNO, "t": ROUNDS_IN_TURNO}
SAVE = Param("save", one_of(*SAVES), "pair", names=("salvamento", "sauvegarde"), narrator_only=True)


def effect(play: Play) -> Rule[None]:
    args = play.args
    for who in args["who"]:
        if all(args[name] is None for name in ("save", "vs", "every", "fail")):
            yield from apply_effect(play, who)
            continue
        save = args["save"] or "vigor"
        difficulty = BASE if args["vs"] is None else difficulty_term(args["vs"], TRAITS[save]).value
        yield from apply_effect(play, who, args["every"] or 1, save=save, vs=difficulty, fail=args["fail"])


def call_for_save(play: Play, who: Combatant, ticking: Effect, times: int = 1) -> Rule[None]:
    """A long wait lists one save, which stands for all that fell within it."""
    if "save" in ticking.data:
        label = play.game.effect_label(ticking)
        cause = private(label) if ticking.secret else label
        data: Values = ticking.data | ({"missed": times - 1} if times > 1 else {})
        yield from owe(play, who, "save", cause, effect=ticking.what, **data)


def keep_saves_owed(play: Play, who: Combatant, expired: Effect) -> Rule[None]:
    """Those that fell before the effect ran out outlive it, and have no hold on a later one of its name."""
    for due in _saves_against(play.state, who, expired.what, expired.secret, None):
        yield Owed(replace(due, data=due.data | {"expired": expired.id}))


def is_still_owed(who: Combatant, save: Due) -> bool:
    return "expired" in save.data or who.effect(save.data["effect"], is_private(save.cause)) is not None


def _saves_against(state: State, who: Combatant, what: str, secret: bool, expired: int | None) -> list[Due]:
    saves = (
        due
        for due in state.due
        if due.who == who.id and due.test == "save" and is_private(due.cause) == secret
    )
    return [due for due in saves if (due.data["effect"], due.data.get("expired")) == (what, expired)]


def _save(debt: Debt, terms: list[Term]) -> Check:
    who, data = debt.who, debt.dues[0].data
    title = SAVES_AGAINST(who=who, attribute=TRAITS[data["save"]].label, what=debt.causes[0])
    return check(who, title, [Term(data["vs"], DIFFICULTY()), own_term(who, data["save"]), *terms])


def _odds_owed(state: State, debt: Debt) -> Odds:
    return _save(debt, []).odds


def _roll_owed(play: Play, debt: Debt) -> Rule[None]:
    data, secret = debt.dues[0].data, is_private(debt.dues[0].cause)
    if not is_still_owed(play.now(debt.who), debt.dues[0]):
        return
    if (yield from _save(debt, narrator_terms(play.args)).roll(play)).success:
        yield from settle(_saves_against(play.state, debt.who, data["effect"], secret, data.get("expired")))
        if "expired" not in data:
            yield from end_effect(play, debt.who, data["effect"], secret=secret)
        return
    if data.get("fail") == "wound":
        yield from wound(play, debt.who, 1)
    elif data.get("fail") == "fatigue":
        yield from tire(play, debt.who)
    if (missed := data.get("missed")) and not play.now(debt.who).out:
        yield from owe(play, debt.who, "save", debt.causes[0], **data | {"missed": missed - 1})


OWED = OwedTest("save", _("Saving roll"), _odds_owed, _roll_owed)
_HARM = OneOf(Member("wound", "", ("ferimento", "blessure")), Member("fatigue", "", ("fadiga",)))
VERBS = (
    EFFECT.played_by(
        effect,
        replace(LASTING, kind=Lasting(**_TURNO)),
        SAVE,
        Param("vs", Difficulty(), "pair", _("DIFFICULTY"), names=("contra", "contre")),
        Param("every", Rounds("every", **_TURNO), "pair", _("ROUNDS"), names=("cada", "chaque")),
        Param("fail", _HARM, "pair", names=("falha", "échec")),
    ),
)

"""The 25 actions, and how many fit in a turn."""

from collections.abc import Iterable, Sequence
from typing import NamedTuple

from ultenor_tui.api.effects import end_effect, give_effect
from ultenor_tui.api.kinds import Member, OneOf, Suggestion, Wording
from ultenor_tui.api.rules import ACTS, ACTS_TO, Play, Rule, Said, require_able, spend
from ultenor_tui.api.state import Combatant, State
from ultenor_tui.api.verbs import ACT, Arguments, pair, word
from ultenor_tui.api.words import Text, Words, _, aliases, fold_key
from ultenor_tui.systems.jeitinho.rules.conditions import IN_COVER, PRONE
from ultenor_tui.systems.jeitinho.rules.lifting import put_down
from ultenor_tui.systems.jeitinho.sheet.house import HOUSE

KINDS = OneOf(
    Member("standard", _("Standard")),
    Member("movement", _("Movement"), ("move",)),
    Member("full", _("Full")),
    Member("free", _("Free")),
    called="action kind",
)


class Action(NamedTuple):
    name: str
    kind: str
    gloss: Words
    names: tuple[str, ...]
    """In English. The catalogues have the rest."""
    verb: str = ""
    """The verb that plays it in full, where there is one."""


ACTIONS = (
    Action("Brigar", "standard", _("Fight"), ("fight",), "attack"),
    Action("Manobra", "standard", _("Manoeuvre"), ("manoeuvre", "maneuver")),
    Action("Agarrar", "standard", _("Grab"), ("grab",)),
    Action("Derrubar", "standard", _("Knock down"), ("knock down", "trip")),
    Action("Empurrar", "standard", _("Shove"), ("shove", "push")),
    Action("Desarmar", "standard", _("Disarm"), ("disarm",)),
    Action("Quebrar", "standard", _("Break"), ("break",)),
    Action("Conjurar", "standard", _("Cast"), ("cast",)),
    Action("Perícia rápida", "standard", _("Quick skill"), ("quick skill",)),
    Action("Preparar", "standard", _("Get ready"), ("ready", "get ready")),
    Action("Habilidade", "standard", _("Use an ability"), ("ability",)),
    Action("Item", "standard", _("Use an item"), ()),
    Action("Levantar", "movement", _("Stand up"), ("stand", "stand up")),
    Action("Abrir", "movement", _("Open something"), ("open",)),
    Action("Montar/Sair", "movement", _("Mount or dismount"), ("mount", "dismount")),
    Action("Mirar", "movement", _("Take aim"), ("aim", "take aim")),
    Action("Movimentar", "movement", _("Move about"), ("move",), "move"),
    Action("Sacar ou guardar", "movement", _("Draw or stow"), ("draw", "stow")),
    Action("Corrida", "full", _("Sprint"), ("run", "sprint"), "run"),
    Action("Ritual de preparo", "full", _("Prepare a ritual"), ("ritual",)),
    Action("Ajudar", "full", _("Help someone"), ("help",)),
    Action("Buscar cobertura", "full", _("Take cover"), ("cover", "take cover")),
    Action("Falar", "free", _("Speak"), ("speak", "talk")),
    Action("Jogar-se no chão", "free", _("Drop prone"), ("prone", "drop prone")),
    Action("Largar item", "free", _("Drop an item"), ("drop",)),
)
_BY_NAME = {
    fold_key(name): action
    for action in ACTIONS
    for name in aliases("action", action.name, action.name, *action.names)
}


class ActionName(Wording):
    def __init__(self) -> None:
        super().__init__(200)

    def suggestions(self) -> Iterable[Suggestion]:
        return (Suggestion(action.name, KINDS.show(action.kind)) for action in ACTIONS)


def action_in(text: str) -> Action | None:
    """The one that the text starts with, so that `abrir o portão` is Abrir."""
    words = text.split()
    starts = (fold_key(" ".join(words[:count])) for count in range(min(len(words), 4), 0, -1))
    return next((_BY_NAME[start] for start in starts if start in _BY_NAME), None)


def open_ways(state: State, who: Combatant) -> list[Sequence[str]]:
    """The ways to fill a turn that its actions so far still allow."""
    ways: Sequence[Sequence[str]] = HOUSE.of(state).turn.actions
    return [way for way in ways if all(way.count(kind) >= used for kind, used in who.actions.items())]


def room_for(state: State, who: Combatant, kind: str) -> int:
    return max((way.count(kind) - who.actions.get(kind, 0) for way in open_ways(state, who)), default=0)


def why_not(state: State, who: Combatant, kind: str) -> Text | None:
    if kind == "free" or room_for(state, who, kind):
        return None
    if left := [each.label for each in KINDS.members if room_for(state, who, each.value)]:
        return _("{who} has room only for: {kinds}.", who=who, kinds=left)
    return _("{who} has no action left this round.", who=who)


def pay(play: Play, who: Combatant, kind: str) -> Rule[None]:
    if reason := why_not(play.state, who, kind):
        yield from play.forbid(reason)


class ActionArgs(Arguments):
    what = word(ActionName(), _("ACTION"), default=None, spills=True)
    kind = pair(KINDS, names=("type",), narrator_only=True, label=_("Kind of action"))


def act(play: Play[ActionArgs]) -> Rule[None]:
    what = play.args.what or ""
    action = action_in(what)
    kind = play.args.kind or (action.kind if action else "standard")
    for who in play.actors():
        yield Said(ACTS_TO(who=who, what=what) if what else ACTS(who=who))
        if kind == "free":
            yield from require_able(play, who)
        else:
            yield from spend(play, who, kind)
        if action:
            yield from _follow_through(play, who, action.name)


def _follow_through(play: Play, who: Combatant, name: str) -> Rule[None]:
    if name == "Jogar-se no chão":
        yield from give_effect(play, who, PRONE.id)
    elif name == "Levantar":
        yield from end_effect(play, who, PRONE.id)
    elif name == "Buscar cobertura":
        yield from give_effect(play, who, IN_COVER.id)
    elif name == "Largar item":
        yield from put_down(play, who)


VERBS = (ACT.played_by(act, example="act Abrir o portão"),)

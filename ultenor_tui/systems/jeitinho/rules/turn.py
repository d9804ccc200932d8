"""The 25 actions, and how many fit in a turn."""

from collections import Counter
from collections.abc import Iterable
from typing import NamedTuple

from ultenor_tui.commands.verbs.turns import ACT, ACTS, ACTS_TO
from ultenor_tui.core.rules.changes import require_able, spend
from ultenor_tui.core.rules.effects import end_effect, give_effect
from ultenor_tui.core.rules.ruleset import Play, Rule
from ultenor_tui.core.rules.verbs import Param
from ultenor_tui.core.state.events import Said
from ultenor_tui.core.state.state import Combatant, State
from ultenor_tui.core.text.spelling import fold_key
from ultenor_tui.core.text.words import Text, Words, _
from ultenor_tui.core.values.kinds import Member, OneOf, Suggestion, Wording
from ultenor_tui.systems.jeitinho.rules.lifting import put_down
from ultenor_tui.systems.jeitinho.sheet.house import HOUSE

KINDS = OneOf(
    Member("standard", _("Standard"), ("padrão",)),
    Member("movement", _("Movement"), ("move", "movimento", "mouvement")),
    Member("full", _("Full"), ("completa", "complète")),
    Member("free", _("Free"), ("livre", "libre")),
)


class Action(NamedTuple):
    name: str
    kind: str
    gloss: Words
    names: tuple[str, ...]
    """In English and French."""
    verb: str = ""
    """The verb that plays it in full, where there is one."""


ACTIONS = (
    Action("Brigar", "standard", _("Fight"), ("fight", "combattre"), "attack"),
    Action("Manobra", "standard", _("Manoeuvre"), ("manoeuvre", "maneuver")),
    Action("Agarrar", "standard", _("Grab"), ("grab", "agripper")),
    Action("Derrubar", "standard", _("Knock down"), ("knock down", "trip", "renverser")),
    Action("Empurrar", "standard", _("Shove"), ("shove", "push", "pousser")),
    Action("Desarmar", "standard", _("Disarm"), ("disarm", "désarmer")),
    Action("Quebrar", "standard", _("Break"), ("break", "briser")),
    Action("Conjurar", "standard", _("Cast"), ("cast", "incanter")),
    Action("Perícia rápida", "standard", _("Quick skill"), ("quick skill", "compétence rapide")),
    Action("Preparar", "standard", _("Get ready"), ("ready", "get ready", "préparer")),
    Action("Habilidade", "standard", _("Use an ability"), ("ability", "capacité")),
    Action("Item", "standard", _("Use an item"), ("objet",)),
    Action("Levantar", "movement", _("Stand up"), ("stand", "stand up", "se relever")),
    Action("Abrir", "movement", _("Open something"), ("open", "ouvrir")),
    Action(
        "Montar/Sair", "movement", _("Mount or dismount"), ("montar", "sair", "mount", "dismount", "monter")
    ),
    Action("Mirar", "movement", _("Take aim"), ("aim", "take aim", "viser")),
    Action("Movimentar", "movement", _("Move about"), ("move", "se déplacer"), "move"),
    Action(
        "Sacar ou guardar", "movement", _("Draw or stow"), ("sacar", "guardar", "draw", "stow", "dégainer")
    ),
    Action("Corrida", "full", _("Sprint"), ("run", "sprint", "course"), "run"),
    Action("Ritual de preparo", "full", _("Prepare a ritual"), ("ritual", "rituel")),
    Action("Ajudar", "full", _("Help someone"), ("help", "aider")),
    Action("Buscar cobertura", "full", _("Take cover"), ("cobertura", "cover", "take cover", "s'abriter")),
    Action("Falar", "free", _("Speak"), ("speak", "talk", "parler")),
    Action("Jogar-se no chão", "free", _("Drop prone"), ("jogar-se", "prone", "drop prone", "se coucher")),
    Action("Largar item", "free", _("Drop an item"), ("largar", "drop", "lâcher")),
)
_BY_NAME = {fold_key(name): action for action in ACTIONS for name in (action.name, *action.names)}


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


def ways_left(state: State, who: Combatant) -> list[Counter[str]]:
    """What remains of each way to fill a turn that its actions so far still allow."""
    used, shapes = Counter(who.actions), map(Counter[str], HOUSE.of(state).turn.actions)
    return [shape - used for shape in shapes if used <= shape]


def room_for(state: State, who: Combatant, kind: str) -> int:
    return max((way[kind] for way in ways_left(state, who)), default=0)


def why_not(state: State, who: Combatant, kind: str) -> Text | None:
    if kind == "free" or room_for(state, who, kind):
        return None
    if left := [each.label for each in KINDS.members if room_for(state, who, each.value)]:
        return _("{who} has room only for: {kinds}.", who=who, kinds=left)
    return _("{who} has no action left this round.", who=who)


def pay(play: Play, who: Combatant, kind: str) -> Rule[None]:
    if reason := why_not(play.state, who, kind):
        yield from play.forbid(reason)


def act(play: Play) -> Rule[None]:
    what = play.args["what"] or ""
    action = action_in(what)
    kind = play.args["kind"] or (action.kind if action else "standard")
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
        yield from give_effect(play, who, "prone")
    elif name == "Levantar":
        yield from end_effect(play, who, "prone")
    elif name == "Buscar cobertura":
        yield from give_effect(play, who, "covered")
    elif name == "Largar item":
        yield from put_down(play, who)


VERBS = (
    ACT.played_by(
        act,
        Param("what", ActionName(), shown=_("ACTION"), optional=True, spills=True),
        Param("kind", KINDS, "pair", names=("tipo", "type"), narrator_only=True),
        example="act Abrir o portão",
    ),
)

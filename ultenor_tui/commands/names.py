"""Finding combatants by what someone typed."""

import re
from collections import Counter
from collections.abc import Iterable, Iterator
from typing import cast

from typing_extensions import TypeVar

from ultenor_tui.core.errors import Ambiguous, Malformed
from ultenor_tui.core.rules.verbs import Context, Lookup
from ultenor_tui.core.state.state import Combatant, Side, State
from ultenor_tui.core.text.spelling import fold, shorten, with_suggestion
from ultenor_tui.core.text.words import Words, _
from ultenor_tui.core.values.arguments import Arguments, word
from ultenor_tui.core.values.kinds import Member, OneOf, Suggestion

SIDE: OneOf[Side] = OneOf(
    Member("heroes", _("heroes"), ("hero", "pc")),
    Member("foes", _("foes"), ("foe",)),
    Member("neutral", _("neutral")),
    called="side",
)
_CROWDS = OneOf(
    Member("heroes", _("heroes")),
    Member("foes", _("foes")),
    "neutral",
    Member("all", _("everyone"), ("everyone",)),
    called="crowd",
)
_RANGE = re.compile(r"(.*?)([0-9]{1,4})-([0-9]{1,4})")


def find_one(state: State, text: str) -> Combatant:
    """A whole name wins over a label, that over a name's beginning, and that over a crowd of one."""
    if exact := _exact(state, text):
        return exact
    key = fold(text)
    meant = [who for who in state.combatants.values() if key and fold(who.name).startswith(key)]
    meant = meant or _crowd(state, text) or []
    if len(meant) > 1:
        raise _ambiguous(text, meant)
    if not meant:
        raise _nobody(state, text)
    return meant[0]


def find_many(state: State, text: str, standing: bool = False) -> list[Combatant]:
    """Also `orc*`, `orc1-4`, a side, or a list of any of them. `standing` keeps the fallen out of a crowd."""
    if exact := _exact(state, text):
        return [exact]
    found: dict[int, Combatant] = {}
    for part in _parts(state, text):
        found |= {who.id: who for who in _meant_by(state, part, standing)}
    return list(found.values())


def find_listed(state: State, items: list[str], standing: bool = False) -> list[Combatant]:
    """`Smith,John` is two if those are their very names, and otherwise may be one called “Smith, John”."""
    names = {who.name for who in state.combatants.values()}
    if not names.issuperset(items):
        return find_many(state, ",".join(items), standing)
    return list({who.id: who for item in items for who in find_many(state, item)}.values())


Found = TypeVar("Found", bound=Combatant | list[Combatant], default=Combatant)


class Who(Lookup[Found]):
    """One combatant."""

    def look_up(self, text: str, context: Context) -> Found:
        return cast("Found", find_one(context.state, text))

    def offer(self, context: Context) -> Iterable[Suggestion]:
        return (Suggestion(who.name, who.label) for who in context.state.combatants.values())

    def is_whole(self, text: str, context: Context) -> bool:
        return _exact(context.state, text) is not None


class WhoseTurn(Who):
    """One combatant, or a crowd that shares one turn, for which its first standing member answers."""

    def look_up(self, text: str, context: Context) -> Combatant:
        return self._answering(text, find_many(context.state, text))

    def look_up_list(self, items: list[str], context: Context) -> Combatant:
        return self._answering(",".join(items), find_listed(context.state, items))

    def _answering(self, text: str, meant: list[Combatant]) -> Combatant:
        first, *others = meant
        if others and (first.group is None or any(who.group != first.group for who in others)):
            raise _ambiguous(text, meant)
        return next((who for who in meant if not who.out), first)


class Whom(Who[list[Combatant]]):
    """A list of one or more."""

    def __init__(self, standing: bool = False) -> None:
        self.standing = standing

    def look_up(self, text: str, context: Context) -> list[Combatant]:
        return find_many(context.state, text, self.standing)

    def look_up_list(self, items: list[str], context: Context) -> list[Combatant]:
        return find_listed(context.state, items, self.standing)

    def offer(self, context: Context) -> Iterator[Suggestion]:
        yield from super().offer(context)
        yield from crowds(context.state)

    def in_own_words(self, text: str) -> Words:
        return _CROWDS.in_own_words(text)

    def is_whole(self, text: str, context: Context) -> bool:
        state = context.state
        return all(_exact(state, part) or _numbered(state, part) for part in _parts(state, text))


def crowds(state: State) -> list[Suggestion]:
    """The words that name several of those present."""
    kinds = Counter(who.kind for who in state.combatants.values())
    sides = {who.side for who in state.combatants.values()} - {"neutral"}
    return [
        *(Suggestion(kind + "*") for kind, copies in kinds.items() if copies > 1),
        *(side for side in SIDE.suggestions() if side.text in sides),
    ]


class WhoArgs(Arguments):
    """Those of a verb that starts with one name."""

    who = word(Who(), _("NAME"), label=_("Who"))


class WhomArgs(Arguments):
    """Those of a verb that starts with any number of names."""

    who = word(Whom(), _("NAMES"), label=_("Who"))


class StandingArgs(WhomArgs):
    """The same, where a crowd such as `orc*` leaves out the fallen."""

    who = word(Whom(standing=True), _("NAMES"), label=_("Who"))


def _exact(state: State, text: str) -> Combatant | None:
    key, everyone = fold(text), state.combatants.values()
    if alike := [who for who in everyone if fold(who.name) == key]:
        # An old save may hold both Œil and Oeil.
        return next((who for who in alike if who.name.lower() == text.lower()), alike[0])
    return next((who for who in everyone if who.label == key), None)


def _parts(state: State, text: str) -> list[str]:
    """The text split at its commas, apart from those within the name of someone present."""
    pieces = text.split(",")
    names = {fold(who.name) for who in state.combatants.values() if "," in who.name} if pieces[1:] else set()
    longest, parts = max((name.count(",") + 1 for name in names), default=1), []
    while pieces:
        count = next((n for n in range(longest, 1, -1) if fold(",".join(pieces[:n])) in names), 1)
        parts.append(",".join(pieces[:count]))
        pieces = pieces[count:]
    return [part for part in parts if part.strip()] or [text]


def _meant_by(state: State, text: str, standing: bool) -> list[Combatant]:
    crowd = None if _exact(state, text) else _crowd(state, text)
    if crowd is None:
        return [find_one(state, text)]
    if not crowd:
        raise _nobody(state, text)
    if standing and all(who.out for who in crowd):
        raise Malformed(_("All of “{text}” are out of the fight.", text=shorten(text)))
    return [who for who in crowd if not (standing and who.out)]


def _crowd(state: State, text: str) -> list[Combatant] | None:
    everyone, key = state.combatants.values(), fold(text)
    if crowd := _CROWDS.find(text):
        return [who for who in everyone if crowd.value in ("all", who.side)]
    if key.endswith("*"):
        return [who for who in everyone if fold(who.name).startswith(key[:-1])]
    return _numbered(state, text) or None


def _numbered(state: State, text: str) -> list[Combatant]:
    found = _RANGE.fullmatch(fold(text))
    if not found:
        return []
    by_name = {fold(who.name): who for who in state.combatants.values()}
    stems = {name.rstrip("0123456789") for name in by_name if name.startswith(found[1])}
    stem = stems.pop() if len(stems) == 1 and found[1] else found[1]
    if stem in by_name:
        by_name.setdefault(stem + "1", by_name[stem])
    names = (f"{stem}{number}" for number in range(int(found[2]), int(found[3]) + 1))
    return [by_name[name] for name in names if name in by_name]


def _ambiguous(text: str, meant: list[Combatant]) -> Ambiguous:
    shown = [*meant[:6], "…"] if len(meant) > 6 else meant
    return Ambiguous(_("“{text}” could be: {names}.", text=shorten(text), names=shown))


def _nobody(state: State, text: str) -> Malformed:
    names = (who.name for who in state.combatants.values())
    return Malformed(with_suggestion(_("Nobody here is called “{text}”.", text=shorten(text)), text, names))

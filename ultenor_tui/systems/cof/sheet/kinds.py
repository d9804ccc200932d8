"""The kinds of value that only this game has."""

import re
from collections.abc import Iterable, Mapping, Sequence

from ultenor_tui.api.dice import parse_dice
from ultenor_tui.api.kinds import NAME, DiceExpression, Kind, Malformed, Member, OneOf, Suggestion, Whole
from ultenor_tui.api.state import Value
from ultenor_tui.api.words import Text, _, fold_key, shorten, with_suggestion
from ultenor_tui.systems.cof.sheet.figures import FEMININE_PROFILES, PROFILES

HIGHEST_RANK = 5
_LEAST_USUAL_SCORE = 7
_UNSIGNED = re.compile(r"([0-9]{1,2})(?:[.,]0+)?[ *]*")
_SIGNS = ("+", "-", "−", "–")
ABILITY = OneOf(
    Member("for", "FOR", ("strength", "str")),
    Member("dex", "DEX", ("dexterity",)),
    Member("con", "CON", ("constitution",)),
    Member("int", "INT", ("intelligence",)),
    Member("sag", "SAG", ("wisdom", "wis")),
    Member("cha", "CHA", ("charisma",)),
    called="ability",
)
ATTACK_KIND = OneOf(
    Member("melee", _("melee")),
    Member("ranged", _("ranged")),
    Member("magic", _("magic")),
    called="attack kind",
)
PROFILE = OneOf(
    *(
        Member(id_, each.label, (FEMININE_PROFILES.get(each.label, each.label),))
        for id_, each in PROFILES.items()
    )
)


class Rated(Whole):
    """A number, or the name of a row in a table of them, which may be cut short."""

    def __init__(self, rows: Mapping[str, int], most: int) -> None:
        super().__init__(0, most)
        self.rows = rows

    def read(self, text: str) -> int:
        if not any(character.isalpha() for character in text):
            return super().read(text)
        key = fold_key(text)
        starting = [name for name in self.rows if fold_key(name).startswith(key)]
        exact = [name for name in starting if fold_key(name) == key]
        if len(exact or starting) == 1:
            return self.rows[(exact or starting)[0]]
        reason = _("“{text}” is not one of: {known}.", text=shorten(text), known=list(self.rows))
        raise Malformed(with_suggestion(reason, text, self.rows))

    def suggestions(self) -> Iterable[Suggestion]:
        return (Suggestion(name, str(value)) for name, value in self.rows.items())


class Starred(Whole):
    """An ability. A stat block's `*` stays on the number, until the sheet moves it to `superior`."""

    def read(self, text: str) -> Value:
        number = self.read_bare(text.strip(" *"))
        return f"{number}*" if "*" in text else number

    def read_bare(self, text: str) -> int:
        return super().read(text)


class Modifier(Starred):
    def __init__(self) -> None:
        super().__init__(-10, 50)


class Score(Starred):
    """With a sign it is a modifier, as in a stat block: `+3` is 16."""

    def __init__(self) -> None:
        super().__init__(1, 99)

    def read_bare(self, text: str) -> int:
        return (
            max(1, 10 + 2 * Whole(-10, 44).read(text)) if text.startswith(_SIGNS) else super().read_bare(text)
        )


def are_modifiers(cells: Sequence[str]) -> bool:
    """Whether a roster's abilities are modifiers whose plus signs a spreadsheet has dropped."""
    if any(re.search(r"[0-9]\s*\(", cell) for cell in cells):  # 18 (+4)
        return False
    bare = [int(found[1]) for cell in cells if (found := _UNSIGNED.fullmatch(cell))]
    return 0 in bare or 2 * sum(each < _LEAST_USUAL_SCORE for each in bare) > len(bare)


class HitDie(OneOf[int]):
    def __init__(self) -> None:
        super().__init__(*(Member(n, f"d{n}", (str(n), f"1d{n}")) for n in (4, 6, 8, 10, 12)))

    def write(self, value: int) -> str:
        return f"d{value}"


class Points(DiceExpression):
    """So many PV: a number that is not negative, or dice."""

    def read(self, text: str) -> str:
        expression = parse_dice(text)
        return str(expression) if expression.dice else str(Whole(0, 9999).read(text))


class Reduction(Whole):
    """`5`, or `5 / argent` as stat blocks have it, which the sheet then keeps as two fields."""

    def __init__(self) -> None:
        super().__init__(0, 99)

    def read(self, text: str) -> Value:
        amount, _slash, bypass = text.partition("/")
        if any(map(str.isdecimal, bypass)):
            raise Malformed(
                _("“{text}” is an RD in several parts, and a sheet holds one.", text=shorten(text))
            )
        return f"{super().read(amount)}/{NAME.read(bypass)}" if bypass.strip() else super().read(amount)


class NamedNumbers(Kind[dict[str, int]]):
    """Such as `bouclier 2, combat 1`, kept as each number by its name."""

    entry: re.Pattern[str]
    number: Whole

    def read(self, text: str) -> dict[str, int]:
        parts = [NAME.read(part) for part in re.split("[,;]", text, maxsplit=30) if part.strip()]
        return dict(map(self._entry, parts))

    def write(self, value: dict[str, int]) -> str:
        return ", ".join(f"{name} {number}" for name, number in value.items())

    def misread(self, text: str) -> Text:
        raise NotImplementedError

    def _entry(self, text: str) -> tuple[str, int]:
        found = self.entry.fullmatch(text)
        if not found:
            raise Malformed(self.misread(text))
        return found[1], self.number.read(found[2])


class Voies(NamedNumbers):
    entry = re.compile(r"(.*?[^\s:=])[\s:=]*(?:\brang\s*)?([0-9]+)", re.IGNORECASE)
    number = Whole(1, HIGHEST_RANK)

    def misread(self, text: str) -> Text:
        return _("“{text}” is not a voie and its rank, such as “bouclier 2”.", text=text)


RACIAL_BONUS = Whole(-20, 20)


class RacialBonuses(NamedNumbers):
    entry = re.compile(r"(.*?[^\s:=0-9+−-])[\s:=]*([+−-]?[0-9]+)")
    number = RACIAL_BONUS

    def misread(self, text: str) -> Text:
        return _("“{text}” is not a name and its bonus, such as “discrétion 5”.", text=text)

"""The fitted and house values, and how the screen marks a figure that comes from them."""

from pathlib import Path
from typing import Annotated, Literal, TypeAlias

from msgspec import Meta

from ultenor_tui.api.dice import parse_dice
from ultenor_tui.api.game import House, HouseValues
from ultenor_tui.api.kinds import Malformed
from ultenor_tui.api.words import Phrase, Text, Words

_FITTED = Phrase("jeitinho.fitted", "{what} [fitted]")
_HOUSE = Phrase("jeitinho.house", "{what} [house]")

Small: TypeAlias = Annotated[int, Meta(ge=-99, le=99)]
Count: TypeAlias = Annotated[int, Meta(ge=0, le=9999)]
Positive: TypeAlias = Annotated[int, Meta(ge=1, le=9999)]
Face: TypeAlias = Annotated[int, Meta(ge=1, le=20)]
ByDigit: TypeAlias = Annotated[list[Small], Meta(min_length=10, max_length=10)]
Shape: TypeAlias = Annotated[list[Literal["standard", "movement", "full"]], Meta(min_length=1, max_length=6)]


def fitted(what: Words | int) -> Text:
    return _FITTED(what=what)


def housed(what: Words | int) -> Text:
    return _HOUSE(what=what)


def _require_dice(*expressions: str) -> None:
    for text in filter(None, expressions):
        try:
            parse_dice(text)
        except Malformed:
            raise ValueError(f"{text!r} is not a roll such as 2d6+3") from None


class Fitted(HouseValues, frozen=True):
    aim_bonus: ByDigit
    defence: ByDigit
    dodge_gap: ByDigit


class Sheet(HouseValues, frozen=True):
    pv: Positive
    sal: Count
    untrained_percent: Annotated[int, Meta(ge=0, le=100)]
    dm: Annotated[str, Meta(min_length=1)]

    def __post_init__(self) -> None:
        _require_dice(self.dm)


class Turn(HouseValues, frozen=True):
    actions: Annotated[list[Shape], Meta(min_length=1, max_length=20)]
    round_seconds: Annotated[int, Meta(ge=1, le=3600)]


class Attack(HouseValues, frozen=True):
    critical_multiplier: Face
    bullet_dodge: Face
    missile_dt: Small
    missile_range: Positive


class States(HouseValues, frozen=True):
    still: Small
    moving: Small
    evading: Small


class Parry(HouseValues, frozen=True):
    head: Small
    torso: Small
    limb: Small
    extremity: Small


class KnownWeapon(HouseValues, frozen=True, omit_defaults=True):
    dm: str = ""
    dt: Count = 0
    range: Count = 0
    fast: bool = False
    firearm: bool = False
    two_handed: bool = False
    versatile: bool = False
    ritual: bool = False
    element: str = ""
    strike: Annotated[str, Meta(pattern=r"^((1?[1-9]|[12]0)d([2-9]|[1-9][0-9]|100))?\Z")] = ""
    need: Count = 0
    face: Count = 0
    under: bool = False

    def __post_init__(self) -> None:
        _require_dice(self.dm)


class Durability(HouseValues, frozen=True):
    wood: Positive
    lead: Positive


class Shields(HouseValues, frozen=True):
    durability: Durability
    weakness_multiplier: Face
    bash: Annotated[str, Meta(min_length=1)]
    sal_per_round: Count

    def __post_init__(self) -> None:
        _require_dice(self.bash)


class Dying(HouseValues, frozen=True):
    attribute: Literal["agi", "con", "esf", "qe", "qi", "jet", "von", "cox", "pre"]


class Mercy(HouseValues, frozen=True):
    critical_points: Count


class Empathy(HouseValues, frozen=True):
    other_dt: Face


class Strength(HouseValues, frozen=True):
    strongest_push: Positive


class Running(HouseValues, frozen=True):
    percent: Annotated[list[Positive], Meta(min_length=5, max_length=5)]
    meddling: Annotated[str, Meta(min_length=1)]
    phases: Face

    def __post_init__(self) -> None:
        _require_dice(self.meddling)


class Travel(HouseValues, frozen=True):
    hours_per_test: Face


class Figures(HouseValues, frozen=True):
    fitted: Fitted
    sheet: Sheet
    turn: Turn
    attack: Attack
    states: States
    parry: Parry
    weapons: dict[str, KnownWeapon]
    shields: Shields
    dying: Dying
    mercy: Mercy
    empathy: Empathy
    strength: Strength
    running: Running
    travel: Travel


HOUSE = House(Path(__file__).with_name("house.toml"), Figures)

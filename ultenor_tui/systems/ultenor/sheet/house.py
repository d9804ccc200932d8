"""The shape of the house values, and what makes one unusable."""

from pathlib import Path
from typing import Annotated, Literal

from msgspec import Meta

from ultenor_tui.api.game import House, HouseValues, MissingChart
from ultenor_tui.api.sheets import find_field
from ultenor_tui.api.words import fold_key
from ultenor_tui.systems.ultenor.sheet.fields import Sheet
from ultenor_tui.systems.ultenor.sheet.traits import ATTRIBUTES, SKILLS, one_of

Score = Annotated[int, Meta(ge=0, le=99)]
Count = Annotated[int, Meta(ge=1, le=99)]
Length = Annotated[int, Meta(ge=0, le=999)]
Term = Annotated[str, Meta(min_length=1, max_length=60)]


class DefaultSheet(HouseValues, frozen=True):
    forca: Score
    agilidade: Score
    intelecto: Score
    porte: Score
    percepcao: Score
    vigor: Score
    fibra: Score
    reflexos: Score
    autocontrole: Score
    mobility: Length
    armour_durability: Score


class WoundChart(HouseValues, frozen=True):
    locations: Annotated[list[Term], Meta(min_length=6, max_length=6)]
    bonus: dict[Term, Annotated[int, Meta(ge=-99, le=99)]]
    levels: Annotated[list[Score], Meta(min_length=1, max_length=5)]
    critical: Score
    penalties: Annotated[list[Score], Meta(min_length=4, max_length=4)]
    unarmed: Score

    def __post_init__(self) -> None:
        if self.levels != sorted(set(self.levels)):
            raise ValueError("each of `levels` must be higher than the one before")
        # A file cannot take the shipped bonus away, so that one may outlive its location.
        if strays := sorted(set(self.bonus) - {*self.locations, "head"}):
            raise ValueError(f"`bonus.{strays[0]}` is not among the locations")


class Toll(HouseValues, frozen=True):
    per_wound: Score
    felled_per_point: Count


class Travel(HouseValues, frozen=True):
    hours_per_test: Count
    camps_to_heal: Annotated[list[Count], Meta(min_length=4, max_length=4)]


class Magic(HouseValues, frozen=True):
    mana_hours: Count
    corruption_marks: Count
    disasters: dict[str, Annotated[str, Meta(max_length=1000)]]

    def __post_init__(self) -> None:
        if strays := sorted(set(self.disasters) - {str(total) for total in range(2, 13)}):
            raise ValueError(f"`disasters.{strays[0]}` is not a roll of 2d6")


class HouseWeapon(HouseValues, frozen=True):
    skill: str
    damage: Score
    range: Annotated[int, Meta(ge=1, le=999)] = 1
    durability: Score = 5
    names: list[Term] = []


class Figures(HouseValues, frozen=True):
    sheet: DefaultSheet
    wounds: WoundChart
    toll: Toll
    travel: Travel
    magic: Magic
    skills: dict[Term, Literal["forca", "agilidade", "intelecto", "porte", "percepcao"]]
    weapons: dict[Term, HouseWeapon]

    def __post_init__(self) -> None:
        for name in self.skills:
            if one_of(*ATTRIBUTES.values(), *SKILLS).find(name) or find_field(Sheet.declared, name):
                raise ValueError(f"`skills.{name}` is already on the sheet")
        known = {*(skill.id for skill in SKILLS), *map(fold_key, self.skills)}
        for name, weapon in self.weapons.items():
            if weapon.skill not in known:
                raise ValueError(f"`weapons.{name}.skill` must be one of {', '.join(sorted(known))}")


_DISASTERS = MissingChart("magic.disasters", "Efeitos Desastrosos (2d6)", range(2, 13))
HOUSE = House(Path(__file__).with_name("house.toml"), Figures, [_DISASTERS])

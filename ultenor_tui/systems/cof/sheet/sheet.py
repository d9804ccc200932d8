"""The values that follow from a sheet. One that is given always wins over one derived."""

from collections.abc import Callable
from typing import NamedTuple

from ultenor_tui.api.sheets import WEAPONS, Field
from ultenor_tui.api.state import Combatant, Values
from ultenor_tui.systems.cof.sheet.fields import FIELDS, MODIFIERS, SCORES, Given, WeaponSheet
from ultenor_tui.systems.cof.sheet.figures import PROFILES, Profile

HOUSE_PV = 10
HOUSE_DV = 8
_NO_PROFILE = Profile()
_ATTACK_ABILITIES = {"melee": "for", "ranged": "dex"}
_ATTACK_FIELDS = {each.id: each for each in (Given.melee, Given.ranged, Given.magic)}


def modifier_for(score: int) -> int:
    return max(-4, score // 2 - 5)


class Sheet(Given):
    def score(self, ability: str) -> int:
        return self.with_change(SCORES[ability], self._own_score(ability))

    def modifier(self, ability: str) -> int:
        """A change to the score moves it too, even where the sheet gives only the modifier."""
        own = self._own_modifier(ability)
        if not self.changes:
            return own
        moved = modifier_for(self.score(ability)) - modifier_for(self._own_score(ability))
        return self.with_change(MODIFIERS[ability], own + moved)

    def _own_score(self, ability: str) -> int:
        given: int | None = self.stored.get(SCORES[ability].id)
        return given or max(1, 10 + 2 * self._own_modifier(ability))

    def _own_modifier(self, ability: str) -> int:
        given: int | None = self.stored.get(MODIFIERS[ability].id)
        return modifier_for(self.stored.get(SCORES[ability].id, 10)) if given is None else given

    def is_superior(self, ability: str) -> bool:
        return ability in (self.superior or ())

    def attack_score(self, kind: str, of_weapon: int | None = None) -> int:
        """A weapon's own score stands for the sheet's, and effects change it alike."""
        field = _ATTACK_FIELDS[kind]
        given: int | None = self.stored.get(field.id) if of_weapon is None else of_weapon
        score = self.level + self.modifier(self.attack_ability(kind)) if given is None else given
        return self.with_change(field, score)

    def attack_ability(self, kind: str) -> str:
        return _ATTACK_ABILITIES.get(kind) or self.casting or self.profile_row.casting

    @property
    def profile_row(self) -> Profile:
        return PROFILES.get(self.profile or "", _NO_PROFILE)

    @property
    def known_hit_die(self) -> int | None:
        return self.dv or self.profile_row.dv

    @property
    def hit_die(self) -> int:
        return self.known_hit_die or HOUSE_DV

    @property
    def defence(self) -> int:
        if (given := self.def_) is not None:
            return given
        return self.with_change(Sheet.def_, 10 + self.modifier("dex") + self.armour + self.shield)

    @property
    def initiative(self) -> int:
        return self.with_change(Sheet.init, self.score("dex")) if (given := self.init) is None else given

    @property
    def burden(self) -> int:
        """How many times over, from 0 to 3, its load exceeds its FOR score."""
        return (enc := self.enc) and min(3, (enc - 1) // self.score("for"))

    @property
    def weapons(self) -> dict[str, WeaponSheet]:
        return {name: WeaponSheet(values) for name, values in self.stored.get(WEAPONS.id, {}).items()}


class Reserve(NamedTuple):
    """Points that are spent and won back. One that was never drawn on is full."""

    now: Field[int | None]
    limit: Field[int | None] | Field[int]
    usual_limit: Callable[[Sheet], int]

    def left(self, of: Combatant | Values) -> int:
        given: int | None = (of if isinstance(of, dict) else of.sheet).get(self.now.id)
        return self.most(of) if given is None else given

    def most(self, of: Combatant | Values) -> int:
        """A passing change to an ability gives no points, and takes none."""
        stored = of if isinstance(of, dict) else of.sheet
        given: int | None = stored.get(self.limit.id)
        return self.usual_limit(Sheet(stored)) if given is None else given

    def missing(self, of: Combatant | Values) -> int:
        return self.most(of) - self.left(of)

    def shown(self, who: Combatant) -> str:
        return f"{self.now.label} {self.left(who)}/{self.most(who)}"


def _usual_pv(sheet: Sheet) -> int:
    """A whole DV at level 1, and its average, rounded up, at each level after."""
    die, con = sheet.known_hit_die, sheet.modifier("con")
    if die is None:
        return HOUSE_PV
    return max(1, die + con) + max(0, sheet.level - 1) * max(1, die // 2 + 1 + con)


def _usual_pm(sheet: Sheet) -> int:
    per_level = sheet.profile_row.pm
    return per_level and max(0, per_level * sheet.level + sheet.modifier(sheet.attack_ability("magic")))


PV = Reserve(Sheet.pv, Sheet.pv_max, _usual_pv)
PC = Reserve(Sheet.pc, Sheet.pc_max, lambda sheet: max(0, 3 + sheet.modifier("cha")))
PR = Reserve(Sheet.pr, Sheet.pr_max, lambda sheet: sheet.pr_max)
PM = Reserve(Sheet.pm, Sheet.pm_max, _usual_pm)
RESERVES = (PV, PC, PR, PM)


def full_sheet(stored: Values) -> Values:
    return Sheet.defaults | _derived(Sheet(stored)) | stored


def figure_of(who: Combatant, id_: str) -> int:
    """Any number of its sheet, given or derived, with what effects and items add."""
    sheet = Sheet(who)
    figure: int = _derived(sheet).get(id_, getattr(sheet, id_, 0))
    return figure


def changed_sheet(who: Combatant) -> Values:
    """With the derived values that follow, as DEF does DEX."""
    if not Sheet(who).changes:
        return {}
    own = full_sheet(who.sheet)
    now = {each.id: figure_of(who, each.id) for each in FIELDS if each.can_change}
    return {id_: value for id_, value in now.items() if value != own.get(id_)}


def _derived(sheet: Sheet) -> Values:
    stored = sheet.stored
    return {
        **{each.id: sheet.score(ability) for ability, each in SCORES.items()},
        **{each.id: sheet.modifier(ability) for ability, each in MODIFIERS.items()},
        **{each.id: sheet.attack_score(each.id) for each in (Sheet.melee, Sheet.ranged, Sheet.magic)},
        **{each.now.id: each.left(stored) for each in RESERVES},
        **{each.limit.id: each.most(stored) for each in RESERVES},
        Sheet.def_.id: sheet.defence,
        Sheet.init.id: sheet.initiative,
        Sheet.dv.id: sheet.hit_die,
        Sheet.casting.id: sheet.attack_ability("magic"),
    }

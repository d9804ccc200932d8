"""Gaining levels, and spending capacité points on voies."""

import re
from collections.abc import Iterable

from ultenor_tui.api.kinds import NAME
from ultenor_tui.api.rules import Play, Refusal, Rule, Said
from ultenor_tui.api.sheets import Weapon, change_weapon, set_field
from ultenor_tui.api.state import Combatant
from ultenor_tui.api.verbs import Verb, WhoArgs, WhomArgs, word
from ultenor_tui.api.words import Phrase, _, fold_key
from ultenor_tui.systems.cof.rules.health import roll_hit_die
from ultenor_tui.systems.cof.sheet.kinds import HIGHEST_RANK, Voies
from ultenor_tui.systems.cof.sheet.sheet import PV, Sheet

LEVELS_UP = Phrase(
    "cof.level", "{who} reaches level {level}: +{pv} PV ({working}), +1 to attacks, 2 capacité points"
)
LEARNS = Phrase("cof.learns", "{who} takes rank {rank} in {voie} (points left: {left})")
_VOIE_OF = re.compile(r"^(?:voie\s+)?(?:(?:de l|d)['’]|(?:des|du|de la|de)\s+)?", re.IGNORECASE)


def find_voie(voies: Iterable[str], name: str) -> str | None:
    """`bouclier` finds `Voie du bouclier`."""
    wanted = fold_key(_VOIE_OF.sub("", name))
    return next((voie for voie in voies if fold_key(_VOIE_OF.sub("", voie)) == wanted), None)


def level_up(play: Play[WhomArgs]) -> Rule[None]:
    for who in play.args.who:
        sheet = Sheet(who)
        rolled, working = yield from roll_hit_die(who, with_level=False)
        gain, level = max(1, rolled), sheet.level + 1
        yield from set_field(play, who, Sheet.level, level)
        yield from set_field(play, who, Sheet.pv_max, PV.most(who) + gain)
        yield from set_field(play, who, Sheet.pv, PV.left(who) and PV.left(who) + gain)
        yield from set_field(play, who, Sheet.pc, None)
        yield from set_field(play, who, Sheet.points, sheet.points + 2)
        yield from _raise_given(play, who)
        yield Said(LEVELS_UP(who=who, level=level, pv=gain, working=working), "good", not who.is_hero)


class LearnArgs(WhoArgs):
    voie = word(NAME, "VOIE", spills=True)


def learn(play: Play[LearnArgs]) -> Rule[None]:
    who = play.args.who
    voies, points = Sheet(who).voies or {}, Sheet(who).points
    voie = find_voie(voies, play.args.voie) or play.args.voie
    rank = voies.get(voie, 0) + 1
    if rank > HIGHEST_RANK:
        raise Refusal(_("{who} already has every rank of {voie}.", who=who, voie=voie))
    cost = 1 if rank <= 2 else 2
    if cost > points:
        reason = _(
            "Rank {rank} costs {cost}, and {who} has {left} to spend.",
            rank=rank,
            cost=cost,
            who=who,
            left=points,
        )
        yield from play.forbid(reason)
    yield from set_field(play, who, Sheet.voies, voies | Voies().read(f"{voie} {rank}"))
    yield from set_field(play, who, Sheet.points, max(0, points - cost))
    yield Said(LEARNS(who=who, rank=rank, voie=voie, left=max(0, points - cost)), "good", not who.is_hero)


def _raise_given(play: Play, who: Combatant) -> Rule[None]:
    """Derived values follow the level on their own. Those that were given must be raised."""
    sheet, mana = Sheet(who), Sheet(who).profile_row.pm
    for field, step in (
        (Sheet.melee, 1),
        (Sheet.ranged, 1),
        (Sheet.magic, 1),
        (Sheet.pm_max, mana),
        (Sheet.pm, mana),
    ):
        if (given := who.sheet.get(field.id)) is not None:
            yield from set_field(play, who, field, given + step)
    for name, weapon in sheet.weapons.items():
        if weapon.attack is not None:
            yield from change_weapon(play, who, Weapon(name, weapon.stored), attack=weapon.attack + 1)


VERBS = (
    Verb(
        "levelup",
        _("Gain a level: DV + CON PV, +1 to attacks, 2 capacité points"),
        level_up,
        names=("level",),
        example="levelup heroes",
    ),
    Verb(
        "learn", _("Spend capacité points on the next rank of a voie"), learn, example="learn Brune bouclier"
    ),
)

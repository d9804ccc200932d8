"""Gaining levels, and spending capacité points on voies."""

import re

from ultenor_tui.api.kinds import NAME
from ultenor_tui.api.rules import Play, Refusal, Rule, Said
from ultenor_tui.api.sheets import set_field
from ultenor_tui.api.state import Combatant, Values
from ultenor_tui.api.verbs import WHO, WHOM, Param, Verb
from ultenor_tui.api.words import Phrase, _, fold_key
from ultenor_tui.systems.cof.rules.health import roll_hit_die
from ultenor_tui.systems.cof.sheet.kinds import HIGHEST_RANK, Voies
from ultenor_tui.systems.cof.sheet.sheet import left, most, number, profile

LEVELS_UP = Phrase(
    "cof.level", "{who} reaches level {level}: +{pv} PV ({working}), +1 to attacks, 2 capacité points"
)
LEARNS = Phrase("cof.learns", "{who} takes rank {rank} in {voie} (points left: {left})")
_VOIE_OF = re.compile(r"^(?:voie\s+)?(?:(?:de l|d)['’]|(?:des|du|de la|de)\s+)?", re.IGNORECASE)


def find_voie(sheet: Values, name: str) -> str | None:
    """`bouclier` finds `Voie du bouclier`."""
    wanted = fold_key(_VOIE_OF.sub("", name))
    return next((voie for voie in sheet.get("voies", ()) if fold_key(_VOIE_OF.sub("", voie)) == wanted), None)


def level_up(play: Play) -> Rule[None]:
    for who in play.args["who"]:
        sheet = who.sheet
        rolled, working = yield from roll_hit_die(who, with_level=False)
        gain, level = max(1, rolled), number(sheet, "level") + 1
        changes = {
            "level": level,
            "pv_max": most(sheet, "pv") + gain,
            "pv": left(sheet, "pv") and left(sheet, "pv") + gain,
            "pc": None,
            "points": number(sheet, "points") + 2,
        }
        for key, value in (changes | _raised_by_hand(who)).items():
            yield from set_field(play, who, key, value)
        yield Said(LEVELS_UP(who=who, level=level, pv=gain, working=working), "good", not who.is_hero)


def learn(play: Play) -> Rule[None]:
    who = play.args["who"]
    voies, points = who.sheet.get("voies", {}), number(who.sheet, "points")
    voie = find_voie(who.sheet, play.args["voie"]) or play.args["voie"]
    rank = voies.get(voie, 0) + 1
    if rank > HIGHEST_RANK:
        raise Refusal(_("{who} already has every rank of {voie}.", who=who, voie=voie))
    cost = 1 if rank <= 2 else 2
    if cost > points:
        yield from play.forbid(
            _(
                "Rank {rank} costs {cost}, and {who} has {left} to spend.",
                rank=rank,
                cost=cost,
                who=who,
                left=points,
            )
        )
    yield from set_field(play, who, "voies", voies | Voies().read(f"{voie} {rank}"))
    yield from set_field(play, who, "points", max(0, points - cost))
    yield Said(LEARNS(who=who, rank=rank, voie=voie, left=max(0, points - cost)), "good", not who.is_hero)


def _raised_by_hand(who: Combatant) -> Values:
    """Derived values follow the level on their own. Those that were given must be raised."""
    sheet, mana = who.sheet, profile(who.sheet).pm
    steps = {"melee": 1, "ranged": 1, "magic": 1, "pm_max": mana, "pm": mana}
    weapons = {
        name: values | {"attack": values["attack"] + 1} if "attack" in values else values
        for name, values in sheet.get("weapons", {}).items()
    }
    return {key: sheet[key] + step for key, step in steps.items() if key in sheet} | {
        "weapons": weapons or None
    }


VERBS = (
    Verb(
        "levelup",
        _("Gain a level: DV + CON PV, +1 to attacks, 2 capacité points"),
        level_up,
        (WHOM,),
        ("level",),
        example="levelup heroes",
    ),
    Verb(
        "learn",
        _("Spend capacité points on the next rank of a voie"),
        learn,
        (WHO, Param("voie", NAME, shown="VOIE", spills=True)),
        example="learn Brune bouclier",
    ),
)

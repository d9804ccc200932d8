import json

import pytest

from tests.fights import english
from tests.systems.cof.sheet.test_importers import fixture, read, remarks
from ultenor_tui.exchange.library.creature import Creature
from ultenor_tui.exchange.library.creatures import open_library
from ultenor_tui.systems.cof.game import GAME

BLOCK = "Hydre\nNC 3, taille énorme\nFOR +4 DEX +1 CON +2 INT -2 SAG +3 CHA -1\nDEF 15 PV 40 Init 9\n"


def sound(imported):
    """The library checks each power as the `power` verb would."""
    sheet = open_library(GAME).tidied(Creature(imported.name, imported.sheet)).sheet
    assert sheet.get("powers", {}).keys() == imported.sheet.get("powers", {}).keys()
    return imported


@pytest.mark.parametrize(
    ("text", "power"),
    [
        (
            "Un cône de 6 m (énorme 12 x 6 m) inflige [(NC+1) x 1d8] DM, divisés par 2 sur un test de DEX "
            "difficulté 14. Il faut attendre 1d4 tours.",
            "damage=4d8 save=dex dc=14 saved=half area=cone size=12 recharge=5",
        ),
        (
            "Une attaque magique (portée 20 m) qui inflige [2d6 + Mod. d'INT] DM, deux fois par combat.",
            "damage=2d6-2 range=20 vs=def kind=magic uses=2 per=fight",
        ),
        (
            "Dans un rayon de 5 m, test de CON difficulté [10 + Mod. de FOR] ou être Étourdie "
            "pendant 1d4 tours.",
            "save=con dc=14 effect=étourdi rounds=1d4 area=circle size=5 range=0 spares=allies",
        ),
        ("Elle récupère 2d8+2 PV, une fois par jour.", "heal=2d8+2 uses=1 per=day"),
        ("Un cône de 9 m (portée 9 m) inflige automatiquement 2d6 DM.", "damage=2d6 area=cone size=9"),
        (
            "Un point à moins de 30 m s'embrase : automatiquement 2d6 DM dans un rayon de 4 m.",
            "damage=2d6 area=circle size=4 range=30",
        ),
        ("Un rayon de 20 m de portée : attaque magique, 3d6 DM.", "damage=3d6 range=20 vs=def kind=magic"),
        (
            "Une attaque au contact inflige 2d6 DM, puis test de FOR difficulté 14 ou être Renversé.",
            "damage=2d6 range=0 vs=def kind=melee",
        ),
        (
            "Une attaque magique (10 m) contre les PV max de la cible, qui est Paralysée pour 2 tours.",
            "effect=paralysé rounds=2 range=10 vs=pv_max kind=magic",
        ),
        ("Elle touche un allié, qui récupère 1d8 PV.", "heal=1d8 range=0"),
        (
            "Ses alliés dans un rayon de 6 m récupèrent 3 PV.",
            "heal=3 area=circle size=6 range=0 spares=enemies",
        ),
    ],
)
def test_a_capacity_with_figures_becomes_a_power_and_stays_a_note(text, power):
    (hydra,) = map(sound, read(f"{BLOCK}Don (L) : {text}"))
    told = {f"{key}={value}" for key, value in hydra.sheet["powers"]["Don"].items()}
    assert told == {*power.split(), "actions=L"}
    assert text[:20] in hydra.sheet["notes"] and "checked against the notes: Don" in remarks(hydra)


@pytest.mark.parametrize(
    "text",
    [
        "Sur 19 ou 20, la cible fait un test de FOR difficulté 12 ou est Renversée.",
        "Son attaque au contact inflige +1d6 DM aux elfes.",
        "Elle récupère 5 PV par tour.",
        "Elle récupère 5 PV au début de chaque tour.",
        "Son venin inflige 1d6 DM par round, sauf test de CON difficulté 12.",
        "Elle inflige automatiquement 1d6 DM à quiconque la frappe.",
        "À sa mort, elle explose : 2d6 DM, test de DEX difficulté 12.",
        "Qui tombe de son dos subit 3d6 DM.",
        "Une attaque magique qui inflige [rang x 1d6] DM.",
        "Un test de SAG difficulté [10 + rang] ou être Paralysé.",
    ],
)
def test_one_that_is_passive_or_in_doubt_is_reported_and_not_played(text):
    (hydra,) = read(f"{BLOCK}Don : {text}")
    assert "powers" not in hydra.sheet and "not played: Don" in remarks(hydra)


def test_co_drs_lists_them_in_two_places():
    record = json.loads(fixture("drs.json"))
    record["capabilities"] = [{"label": "Huile", "is_limited": "1", "description": "Il récupère 1d6 PV."}]
    record["special_capabilities"][0]["value"] += "<p><em>Jet :</em> inflige automatiquement 1d4 DM.</p>"
    (heron,) = map(sound, read(json.dumps(record)))
    assert heron.sheet["powers"] == {"Jet": {"damage": "1d4"}, "Huile": {"heal": "1d6", "actions": "L"}}


def test_foundrys_weapon_items_and_ticked_capacities():
    def item(name, type_, **system):
        return {"name": name, "type": type_, "system": system}

    bow = {"skill": "@attacks.ranged.mod", "dmgBase": "1d6", "dmgStat": "@stats.dex.mod", "range": 30}
    bolt = {
        "attack": {"skill": "@attacks.magic.mod", "dmgBase": "2d4"},
        "ranged": {"range": "20", "radius": ""},
    }
    items = [
        item("Croc", "encounterWeapon", weapon={"mod": 4, "skillBonus": 1, "dmg": "1d8", "dmgBonus": 2}),
        item("Arc", "item", properties={"weapon": True}, **bow),
        item("Éclair", "capacity", attack=True, ranged=True, properties=bolt),
        item(
            "Soin",
            "capacity",
            heal=True,
            limited=True,
            properties={"heal": {"formula": "1d8+@stats.dex.mod"}},
        ),
        item("Corde", "item"),
    ]
    actor = {"name": "Garde", "items": items, "system": {"nc": {"value": 2}, "stats": {"dex": {"mod": 3}}}}
    (guard,) = map(sound, read(json.dumps(actor)))
    assert guard.sheet["weapons"] == {
        "Croc": {"attack": 5, "dm": "1d8+2"},
        "Arc": {"attack": 5, "dm": "1d6+3", "range": 30, "kind": "ranged"},
    }
    assert guard.sheet["powers"] == {
        "Éclair": {"damage": "2d4", "vs": "def", "kind": "magic", "range": 20},
        "Soin": {"heal": "1d8+3", "actions": "L"},
    }
    assert "Kept as notes, and not played: Corde" in map(english, guard.remarks)

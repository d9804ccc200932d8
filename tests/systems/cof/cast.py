"""The cast of these tests."""

from tests.fights import Fight

BRUNE = "add Brune side=heroes dex=14 melee=4 dm=1d8+3 def=15 pv=20"
OGRE = "add Ogre init=10 melee=6 dm=2d6+4 def=16 pv=40"


def scene(script=""):
    return Fight(script, "cof")


def duel(script=""):
    """Brune has the turn, and needs 12 to hit the ogre."""
    return scene(f"{BRUNE} | {OGRE} | start | {script}")


def pv(fight, name):
    return fight.sheet(name)["pv"]


def shown(fight, name, *keys):
    return tuple(fight.sheet(name)[key] for key in keys)

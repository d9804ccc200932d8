"""The fight that docs/play.md and the quick starts walk through, as keys from an empty encounter."""

from typing import NamedTuple

PAGES = {"en": "play", "pt-BR": "inicio-rapido", "fr": "demarrage-rapide"}


class Stage(NamedTuple):
    keys: str
    picture: str = ""
    """The name of the picture that is taken after these keys, if one is."""


WALK = (
    Stage("i enter 'Ana, Bruno, Caio' enter"),
    Stage("i '6 Goblin' down down down tab", "horde"),
    Stage("enter W 1 Espada enter G"),
    Stage("S 9 enter 8 enter 7 enter space 8 enter space 7 enter space 9 enter"),
    Stage("a 1 enter enter space n"),
    Stage("a d 11 enter enter a d 10 n a e 12 enter enter a e 9 n", "fight"),
    Stage("c enter", "rout"),
    Stage("escape E space 8 down 3", "owed"),
    Stage("enter"),
    Stage("escape f l 8h enter escape"),
)

"""The keys of users' files, in any case, with or without accents, and in any of the languages."""

from collections.abc import Iterable, Mapping

from ultenor_tui.core.errors import Malformed
from ultenor_tui.core.spelling import fold_key, shorten, with_suggestion
from ultenor_tui.core.state import Value, Values
from ultenor_tui.core.text import _

_OTHER_SPELLINGS = {
    "name": ("nome", "nom"),
    "side": ("lado", "camp"),
    "weapon": ("arma", "arme"),
    "weapons": ("armas", "armes"),
    "creature": ("creatures", "criatura", "criaturas"),
    "combatant": ("combatants", "combatente", "combatentes", "combattant", "combattants"),
    "system": ("game", "sistema", "jogo", "système", "jeu"),
    "title": ("título", "titre"),
    "intro": ("introduction", "introdução"),
    "note": ("nota",),
    "options": ("option", "opções"),
    "commands": ("comandos", "commandes"),
    "library": ("biblioteca", "bibliothèque"),
    "map": ("mapa", "carte"),
    "drawing": ("desenho", "dessin"),
    "file": ("arquivo", "fichier"),
    "cell": ("square", "célula", "case"),
    "label": ("labels", "rótulo", "rótulos", "étiquette", "étiquettes"),
    "text": ("texto", "texte"),
    "secret": ("secreto",),
    "count": ("quantidade", "nombre", "quantité"),
    "at": ("em", "à"),
    "group": ("grupo", "groupe"),
    "like": ("como", "comme"),
    "stand_in": ("substituto", "doublure"),
    "imported": (),
}
_KEYS = {fold_key(spelling): key for key, others in _OTHER_SPELLINGS.items() for spelling in (key, *others)}


def key_for(spelling: str) -> str | None:
    return _KEYS.get(fold_key(spelling))


def split_keys(table: Value, *wanted: str) -> tuple[Values, Values]:
    """The wanted keys under their English names, and the rest as they were written."""
    found: Values = {}
    rest: Values = {}
    for spelling, value in require_table(table).items():
        key = key_for(spelling)
        if key in wanted and key is not None:
            put_once(found, key, value)
        else:
            rest[spelling] = value
    return found, rest


def only_keys(table: Value, *wanted: str) -> Values:
    found, rest = split_keys(table, *wanted)
    if rest:
        raise unknown_key(next(iter(rest)), wanted)
    return found


def put_once(values: Values, key: str, value: Value) -> None:
    if key in values:
        raise Malformed(_("“{name}” is given twice.", name=shorten(key)))
    values[key] = value


def unknown_key(key: str, known: Iterable[str]) -> Malformed:
    return Malformed(with_suggestion(_("“{name}” means nothing here.", name=shorten(key)), key, known))


def require_table(value: Value) -> Mapping[str, Value]:
    if not isinstance(value, dict):
        raise Malformed(_("A table of keys and values is needed here."))
    return value


def as_list(value: Value) -> list[Value]:
    """`[key]` written for `[[key]]` is a list of one."""
    return value if isinstance(value, list) else [] if value is None else [value]

"""What is likely a slip, but stops nothing."""

import re
from collections.abc import Iterator, Mapping
from itertools import chain

import msgspec

from ultenor_tui.api.powers import Power
from ultenor_tui.api.state import Values
from ultenor_tui.api.words import Text, _, fold_key, joined, nearest, shorten
from ultenor_tui.systems.packs import format as declared
from ultenor_tui.systems.packs.checking.parts import Mistakes, entries
from ultenor_tui.systems.packs.mistakes import Mistake, likely

_COMPARED_DICE = re.compile(r"(?<![^\W\d])d\d+\S*\s+[<>]")
_ALL_BUT_THE_SAME = 0.8


def slips_in(pack: declared.Pack) -> Mistakes:
    return chain(_compared_dice(pack), _unused_translations(pack))


def misspelled_effects(pack: declared.Pack, powers: Mapping[str, Values]) -> Iterator[Text]:
    """An effect may be any text, so one that just misses a condition's name would quietly do nothing."""
    for name, values in powers.items():
        effect = Power(values).effect or ""
        meant = nearest(effect, pack.conditions, _ALL_BUT_THE_SAME)
        if meant and fold_key(effect) not in map(fold_key, (meant, pack.conditions[meant].label)):
            remark = _("“{text}” is not a condition, so it changes nothing.", text=shorten(effect))
            yield joined(name, joined(remark, _("Did you mean “{word}”?", word=meant), by=" "), by=": ")


def _compared_dice(pack: declared.Pack) -> Mistakes:
    """`3d6 >= 5` is true or false, where `3d6>=5` counts successes."""
    rolls = [(("turns", "initiative"), pack.turns.initiative)] + [
        ((*at, key), getattr(test, key))
        for at, test in entries(("tests",), pack.tests)
        for key in ("roll", "opposed")
    ]
    for path, source in rolls:
        if isinstance(source, str) and _COMPARED_DICE.search(source):
            message = _("A space before the comparison makes these dice come to 0 or 1.")
            yield Mistake(path, message, _("To count successes, write it as in 3d6>=5."))


def _unused_translations(pack: declared.Pack) -> Mistakes:
    """Anyone who changes a label leaves some behind."""
    said = set(_texts(msgspec.to_builtins(msgspec.structs.replace(pack, words={}))))
    for language, words in pack.words.items():
        for text in (each for each in words if each not in said):
            yield Mistake(
                ("words", language, text), _("Nothing in the game is called that."), likely(text, said)
            )


def _texts(value: object) -> Iterator[str]:
    if isinstance(value, str):
        yield from (value, value.replace("_", " "))
    elif isinstance(value, dict):
        yield from _texts([*value, *value.values()])
    elif isinstance(value, list | tuple):
        yield from chain.from_iterable(map(_texts, value))

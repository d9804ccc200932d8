"""A game made from `basic` by a few answers: what its fields are called, its dice and its order of turns."""

import re
import tomllib
from functools import partial
from pathlib import Path
from typing import NamedTuple

from ultenor_tui.core.errors import Malformed
from ultenor_tui.core.text.spelling import fold_key, plain
from ultenor_tui.core.text.words import Text, _, joined
from ultenor_tui.exchange.games.making import new_game, quoted, with_text
from ultenor_tui.systems.packs.loading import load_pack
from ultenor_tui.systems.packs.mistakes import BadPack

MOST_SCORES = 20
_DIFFICULTIES = ("Easy", "Fair", "Hard", "Heroic")


class Dice(NamedTuple):
    label: Text
    roll: str
    """With `{}` for the figure that is tested, unless the roll must be under it."""
    score: int
    defence: int
    difficulties: tuple[int, int, int, int]

    def lines(self, figure: str, against: str) -> str:
        """Those of a test, in TOML."""
        if "{}" in self.roll:
            return f'roll = "{self.roll.format(figure)}"\nneeds = "{against}"\n'
        return f'roll = "{self.roll}"\nsucceeds = "under"\nneeds = "{figure} - {against}"\n'


DICE = {
    "d20": Dice(_("d20 + score, against a number"), "1d20 + {}", 0, 10, (5, 10, 15, 20)),
    "2d6": Dice(_("2d6 + score, against a number"), "2d6 + {}", 0, 7, (5, 7, 9, 11)),
    "fudge": Dice(_("Four Fudge dice + score"), "4dF + {}", 0, 1, (0, 1, 3, 5)),
    "under-d20": Dice(_("d20, at or under the score"), "1d20", 10, 0, (-4, 0, 4, 8)),
    "under-3d6": Dice(_("3d6, at or under the score"), "3d6", 10, 0, (-2, 0, 2, 4)),
    "under-d100": Dice(_("d100, at or under the score"), "1d100", 50, 0, (-20, 0, 20, 40)),
    "pool-d6": Dice(_("A pool of d6, counting 5 and 6"), "({} + mod)d6>=5", 3, 1, (1, 2, 3, 4)),
    "pool-d10": Dice(_("A pool of d10, counting 8 and over"), "({} + mod)d10>=8", 4, 1, (1, 2, 3, 4)),
}
ORDERS = {
    "rolled": _("By rolled initiative"),
    "fixed": _("By a fixed initiative"),
    "sides": _("One side, then the other"),
    "chosen": _("Each chooses who is next"),
}


class Outline(NamedTuple):
    title: str
    health: str
    maximum: str
    defence: str
    scores: tuple[str, ...]
    dice: str = "d20"
    order: str = "rolled"

    @property
    def id(self) -> str:
        return "-".join(re.findall("[a-z0-9]+", plain(self.title)))[:40] or "game"


def game_from(outline: Outline) -> Path:
    if not (outline.title and outline.health and outline.defence and outline.scores):
        raise Malformed(
            _("Give the game a name, and a name to its health, its defence and one score at least.")
        )
    if len(outline.scores) > MOST_SCORES:
        raise Malformed(_("A list holds at most {most} values.", most=MOST_SCORES))
    return new_game(outline.id, title=outline.title, edit=partial(_filled_in, outline))


def _filled_in(outline: Outline, basic: str) -> str:
    """A score whose name the format has a use for, such as Power, gets another id and keeps its label."""
    taken = {fold_key(each) for each in tomllib.loads(basic)["fields"]}
    scores = {"_".join(re.findall(r"[^\W\d_]+\d*", plain(each))) or "score": each for each in outline.scores}
    taken |= {fold_key(str(each)) for each in _refused_ids(scores)}
    scores = {f"own_{id_}" if fold_key(id_) in taken else id_: label for id_, label in scores.items()}
    text = _with_own_words(_with_rules(basic, outline, scores))
    try:
        load_pack(tomllib.loads(text))
    except BadPack as bad:
        raise Malformed(joined(bad.mistakes[0].message, bad.mistakes[0].fix, by=" ")) from None
    return text


def _refused_ids(scores: dict[str, str]) -> list[str | int]:
    try:
        load_pack({"id": "trial", "title": "Trial", "fields": {id_: {} for id_ in scores}})
    except BadPack as bad:
        return [each.path[1] for each in bad.mistakes]
    return []


def _with_rules(text: str, outline: Outline, scores: dict[str, str]) -> str:
    dice = DICE[outline.dice]
    fields = (_field(id_, label, dice.score) for id_, label in scores.items())
    initiative = {"rolled": f"1{_die_of(dice)} + init_bonus", "fixed": "init_bonus"}.get(outline.order)
    changes = {
        r"demo = .*\n": "",
        'hp = { label = "HP"': f"hp = {{ label = {quoted(outline.health)}",
        'hp_max = { label = "Maximum HP"': f"hp_max = {{ label = {quoted(outline.maximum)}",
        r"defence = .*\n": _field("defence", outline.defence, dice.defence) + "".join(fields),
        'attack = { label = "Attack", default = 0': f'attack = {{ label = "Attack", default = {dice.score}',
        r"initiative = .*\n": f'initiative = "{initiative}"\n' if initiative else "",
        r"\[tests.attack\]\n(.+\n)+": "[tests.attack]\n" + dice.lines("weapon.attack", "target.defence"),
        r"\[tests.check\].*\n(.+\n)+": _check(dice, list(scores)),
    }
    for old, new in changes.items():
        text = re.sub(f"(?m)^{old}", new.replace("\\", r"\\"), text, count=1)
    return with_text(text, "order", outline.order)


def _field(id_: str, label: str, default: int) -> str:
    return f"{id_ if id_.isascii() else quoted(id_)} = {{ label = {quoted(label)}, default = {default} }}\n"


def _check(dice: Dice, scores: list[str]) -> str:
    named = ", ".join(f"{name} = {each}" for name, each in zip(_DIFFICULTIES, dice.difficulties, strict=True))
    return (
        f"[tests.check]         # test Ana {scores[0]} vs {dice.difficulties[2]}\n"
        f'label = "check"\n{dice.lines("score", "difficulty")}scores = {quoted(scores)}\n'
        f"difficulty = {dice.difficulties[1]}\ndifficulties = {{ {named} }}\n"
    )


def _die_of(dice: Dice) -> str:
    return next((die for die in ("d20", "d6") if die in dice.roll), "d10")


def _with_own_words(text: str) -> str:
    """Without the translations of labels that the answers replaced."""
    rules = text.partition("\n[words]")[0]
    lines = [rules, "\n# Names in other languages.\n"]
    for language, words in tomllib.loads(text)["words"].items():
        words["check"] = words.pop("a check").split()[-1]  # It now follows a score: "Wits check".
        kept = {
            key: word
            for key, word in words.items()
            if key.islower() or key in _DIFFICULTIES or quoted(key) in rules
        }
        lines += [
            f"[words.{language}]\n",
            *(f"{quoted(key)} = {quoted(word)}\n" for key, word in kept.items()),
            "\n",
        ]
    return "".join(lines[:-1])

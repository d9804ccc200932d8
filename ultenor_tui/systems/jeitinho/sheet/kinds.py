"""The kinds of value that only this game has."""

import re

from ultenor_tui.api.kinds import NAME, Kind, Malformed, Member, OneOf, Several, Whole
from ultenor_tui.api.words import _, aliases, fold, shorten

SCORE = Whole(1, 99)
NONE = Member("none", _("none"), aliases("value", "none", "no"))


class SkillList(Kind[dict[str, int]]):
    """Names with their values, such as `Lábia:60,Intimidar:45`."""

    _PAIR = re.compile(r"(.*[^\s:=0-9])[\s:=]*([0-9]+)")

    def read(self, text: str) -> dict[str, int]:
        skills = {}
        for part in Several(NAME, 100).read(text):
            found = self._PAIR.fullmatch(part)
            if found is None:
                raise Malformed(
                    _("“{text}” is not a skill with its value, such as Lábia:60.", text=shorten(part))
                )
            skills[fold(found[1])] = found[1], SCORE.read(found[2])
        return dict(skills.values())

    def write(self, value: dict[str, int]) -> str:
        return ",".join(f"{name}:{score}" for name, score in value.items())


class MercyNeeded(Whole):
    """The points that spare someone. 0, or `none`, is for one who cannot be spared."""

    def __init__(self) -> None:
        super().__init__(0, 999)

    def read(self, text: str) -> int:
        return 0 if OneOf(NONE).fits(text) else super().read(text)


class Pool(Kind[str]):
    """A strike's dice, such as `4d5`."""

    def read(self, text: str) -> str:
        found = re.fullmatch("([0-9]{1,2})d([0-9]{1,3})", text.strip().lower())
        if not (found and 1 <= int(found[1]) <= 20 and 2 <= int(found[2]) <= 100):
            raise Malformed(_("“{text}” is not up to 20 dice of one size, such as 4d5.", text=shorten(text)))
        return f"{int(found[1])}d{int(found[2])}"

"""Stat blocks as they are pasted from a page: on one line or many, with their fields in any order."""

import re
import unicodedata
from itertools import islice

from ultenor_tui.api.game import Imported
from ultenor_tui.api.kinds import Malformed
from ultenor_tui.api.words import _, fold, shorten
from ultenor_tui.systems.cof.sheet.fields import MODIFIERS, SCORES
from ultenor_tui.systems.cof.sheet.import_draft import DAMAGE, MOST_ATTACKS, Draft
from ultenor_tui.systems.cof.sheet.import_records import is_json, unwrapped
from ultenor_tui.systems.cof.sheet.sheet import Sheet

LONGEST_TEXT = 500_000
_HIGHEST_BARE_MODIFIER = 5
_CORE = {"def": Sheet.def_, "déf": Sheet.def_, "défense": Sheet.def_, "pv": Sheet.pv_max}
_CORE |= {"points de vie": Sheet.pv_max, "init": Sheet.init, "initiative": Sheet.init}
_GAP = r"\.? ?[:=|]? ?"
_FIELD_AHEAD = (
    r"\b(?:DEF|PV|Init|NC|FOR|taille)\b|\b(?:et|ou) (?:RD ?)?\d"
    r"|(?<=\w )(?-i:[A-ZÉ])[^\n,;()+]{0,40}\+ ?\d"  # an attack
)
_RD_WORDS = (
    rf"(?: ?(?:/|\(?sauf|contre) ?(?:(?!{_FIELD_AHEAD})[^\n,;()+])+(?:, ?(?-i:[a-zà-ÿ]+)(?=[,;)\n]|$))*\)?"
    r"| ?\([^()\n]{1,60}\))"
)
_RD = rf"\d+{_RD_WORDS}?(?: ?(?:[,;+]|et|ou) ?(?:RD ?\d+{_RD_WORDS}?|\d+{_RD_WORDS}))*"
_STAT = re.compile(
    rf"\b(?:(?P<ability>FOR|DEX|CON|INT|SAG|CHA)(?P<star> ?\*)?{_GAP}(?P<number>[+-] ?\d+|\d+)\b"
    r"(?P<mid> ?\*)?(?: ?\((?P<mod>[+-]?\d+)\))?(?P<end>\*)?"
    rf"|(?P<core>{'|'.join(_CORE)}){_GAP}(?P<value>\d+)\b"
    rf"|(?:NC|niveau){_GAP}(?P<nc>\d+(?:[/.,]\d\b)?|½)"
    rf"|RD{_GAP}(?P<rd>{_RD})"
    rf"|taille{_GAP}(?P<size>(?:très )?\w+))",
    re.IGNORECASE,
)
_HEADINGS = re.compile(
    r"^((?:\b(?:FOR|DEX|CON|INT|SAG|CHA|DEF|PV|Init|NC)\b\*?[ |]*){3,12})\n([\d+*|/ -]+)$", re.I | re.M
)
_DM = re.compile(rf"\b(?:DM|dégâts|dommages){_GAP}(?=\[?d?\d)", re.IGNORECASE)
_HEAD = re.compile(r"(?P<name>[^,;\n]*?)(?:[ :,]*(?P<test>[+-] ?\d+) ?(?P<after>\([^()]*\))?)?[ ,;:(-]*$")
_TAIL = re.compile(r"(?:\([^()\n]{0,200}\)|[^,;\n)]){0,300}")
_LONE_SCORE = re.compile(r"([^\W\d][\w'’ ()]{1,30}?) ?:? ([+-]\d+)")
_BULLET = re.compile(r"^(?:[-*+•·◦▪]|\d{1,2}[.)]) (?=[*_`]*[^\W\d])")
_EMPHASIS = re.compile(r"(?<![\w*])(__|[*_`])([^\W\d_][^*_`\n]{0,80}?)(?<! )\1(?!\w)")
_LOOSE_ATTACK = re.compile(
    r"(?:^(?:\| )?|(?<=[,;] ))(?P<name>[^\W\d][^\d\n,;+|]{0,40}?(?:\([^()\n]{1,20}\))?)"
    r"(?P<colon>[ :,.|(-]{1,4})"
    r"(?:(?P<test>[+-] ?\d{1,2})(?: (?:au toucher|pour toucher|en attaque))?[ ,;:/|(-]{1,4})?"
    r"(?P<dice>\d{0,3}d\d{1,3}(?: ?[+-] ?\d{0,3}d?\d{1,3}){0,9})\b"
    r"(?P<word>(?: de)? (?:DM|dégâts|dommages)\b)?",
    re.IGNORECASE,
)
_TRIM = " \n,;:.|•·-"


def read_stat_blocks(text: str) -> list[Imported] | None:
    text = unwrapped(text).replace("**", "")
    if is_json(text) or not _STAT.search(text, 0, LONGEST_TEXT):
        return None
    if len(text) > LONGEST_TEXT:
        raise Malformed(_("The text is longer than {most} characters.", most=LONGEST_TEXT))
    preamble, blocks = _blocks(_tidied(text).split("\n"))
    return [_creature(lines, [] if place else preamble) for place, lines in enumerate(blocks)] or None


def take_attacks(draft: Draft, text: str) -> str:
    """Gives the draft each `Name +5 DM 1d6+4`, and gives back the text that is left."""
    marks, left, done = list(islice(_DM.finditer(text), MOST_ATTACKS + 1)), [], 0
    for mark, following in zip(marks, [*marks[1:], None], strict=False):
        dice = DAMAGE.match(text, mark.end())
        head = _HEAD.search(text, max(done, mark.start() - 120), mark.start())
        if not dice or not head or not (head["test"] or 0 < len(head["name"].split()) <= 3):
            continue
        tail = _TAIL.match(text, dice.end())
        end = tail.end() if tail and not (following and following.start() < tail.end()) else dice.end()
        name = re.sub(
            r"^(?:att\.?$|attaques? ?:)",
            "",
            head["name"].lstrip(_TRIM + ")").rstrip(_TRIM),
            flags=re.IGNORECASE,
        )
        draft.attack(
            f"{name} {head['after'] or ''}",
            head["test"],
            dice[0],
            special=text[dice.end() : end].strip(" .|"),
        )
        left.append(text[done : head.start()])
        done = end
    return "\n".join([*left, text[done:]])


def _tidied(text: str) -> str:
    text = unicodedata.normalize("NFC", text).replace("\\*", "*")
    lines = (" ".join(re.sub("[−–—‑]", "-", line).split()).lstrip("#> ") for line in text.splitlines())
    lines = (_EMPHASIS.sub(r"\2", _BULLET.sub("", line)) for line in lines)
    return _HEADINGS.sub(_as_pairs, "\n".join(_LOOSE_ATTACK.sub(_as_attack, line) for line in lines))


def _as_attack(loose: re.Match[str]) -> str:
    """`Morsure : +3, 1d6+1 DM` or `Morsure +3 (1d6+1)`, in the usual order. A sentence stays as it is."""
    name, test = loose["name"], loose["test"] or ""
    rest = loose.string[loose.end() :].lstrip()
    if not test:
        is_attack = bool(loose["word"]) and ":" in loose["colon"] and not (loose.start() or rest.strip(_TRIM))
    else:
        is_attack = bool(loose["word"]) or not (loose.start() or rest[:1].isalpha() or len(name.split()) > 4)
    if not is_attack or _STAT.search(f"{name} {test}") or _DM.search(loose[0]):
        return loose[0]
    return f"{name} {test} DM {loose['dice']}"


def _as_pairs(table: re.Match[str]) -> str:
    """A row of labels over a row of numbers."""
    labels, values = (row.replace("|", " ").split() for row in table.groups())
    return (
        " ".join(map(" ".join, zip(labels, values, strict=True))) if len(labels) == len(values) else table[0]
    )


def _key(stat: re.Match[str]) -> str:
    if stat["ability"]:
        return stat["ability"].lower()
    return field.id if (field := _CORE.get((stat["core"] or "").lower())) else str(stat.lastgroup)


def _blocks(lines: list[str]) -> tuple[list[str], list[list[str]]]:
    """A creature ends where a field comes again, unless too little follows to make another."""
    starts, seen, last_stat = [0], set[str](), -1
    for index, line in enumerate(lines):
        keys = set(map(_key, _STAT.finditer(line))) if _is_stat_line(line) else set()
        if keys & seen:
            titles = [each for each in range(last_stat + 1, index) if _is_title(lines[each])]
            starts.append(titles[-1] if titles and not _inline_name(line) else index)
            seen = set()
        seen |= keys
        last_stat = index if keys or _DM.search(line) else last_stat
    blocks: list[list[str]] = []
    preamble: list[str] = []
    for start, end in zip(starts, [*starts[1:], len(lines)], strict=True):
        keys = {_key(stat) for line in lines[start:end] for stat in _STAT.finditer(line)}
        if len(keys & {field.id for field in _CORE.values()}) >= 2:
            blocks.append(lines[start:end])
        else:
            (blocks[-1] if blocks else preamble).extend(lines[start:end])
    return preamble, blocks


def _is_stat_line(line: str) -> bool:
    """As opposed to a sentence that mentions a figure."""
    return (
        bool(_STAT.match(line.lstrip(_TRIM)))
        or len(_STAT.findall(line)) > 1
        or bool(re.search(r"\bNC ?\d", line))
    )


def _is_title(line: str) -> bool:
    name = line.rstrip(" :")
    return 0 < len(name) <= 60 and not re.search(
        r"[:.!]|[+-]\d|^(créature|voie|capacité|attaque)", name, re.I
    )


def _inline_name(line: str) -> str:
    first = _STAT.search(line)
    name = line[: first.start()].split(":")[0].strip(_TRIM + "(") if first else ""
    return name if _is_title(name) and not _DM.search(name) else ""


def _creature(lines: list[str], preamble: list[str]) -> Imported:
    first = next((index for index, line in enumerate(lines) if _is_stat_line(line)), 0)
    title = next((index for index in range(first) if _is_title(lines[index])), None)
    name = _inline_name(lines[first]) if title is None else lines[title].rstrip(" :")
    draft, taken = Draft(name), set[str]()
    if before := " ".join(filter(None, preamble)):
        draft.remark(
            _("The text before it makes no creature, and was passed over: {text}", text=shorten(before))
        )

    def take(stat: re.Match[str]) -> str:
        if _key(stat) in taken:
            draft.remark(_("“{text}” gives a field a second time, so it is kept as a note.", text=stat[0]))
            return stat[0]
        taken.add(_key(stat))
        _take_stat(draft, stat)
        return "\n"

    place = first if title is None else title
    lines = [line.replace(name, "", 1) if index == place else line for index, line in enumerate(lines)]
    lines = [_STAT.sub(take, line) if _is_stat_line(line) else line for line in lines]
    for line in take_attacks(draft, "\n".join(lines)).split("\n"):
        if lone := _LONE_SCORE.fullmatch(line.strip(_TRIM)):
            draft.attack(re.sub(r"(?i)^att$", "", lone[1]), lone[2], "")
        elif any(map(str.isalnum, line)) and fold(line).strip(_TRIM) not in ("attaque", "attaques"):
            draft.note(line.lstrip(_TRIM + ")").rstrip(_TRIM + "("))
            draft.titled_capacity(line.strip(_TRIM))
    return draft.done()


def _take_stat(draft: Draft, stat: re.Match[str]) -> None:
    if stat["ability"]:
        _take_ability(draft, stat)
    elif field := _CORE.get((stat["core"] or "").lower()):
        draft.take(field, stat["value"])
    elif stat["nc"]:
        draft.challenge(stat["nc"])
    elif stat["rd"]:
        text = stat["rd"].strip()
        draft.reduction(text if "(" in text else text.rstrip(")"))
    elif stat["size"]:
        draft.size(stat["size"])


def _take_ability(draft: Draft, stat: re.Match[str]) -> None:
    """`FOR +2` is a modifier, and `FOR 14` or `FOR 14 (+2)` a score."""
    ability, number = _key(stat), stat["number"].replace(" ", "")
    if stat["star"] or stat["mid"] or stat["end"]:
        draft.superior(ability)
    if number.isdigit() and (stat["mod"] or float(number) > _HIGHEST_BARE_MODIFIER):
        draft.take(SCORES[ability], number)
        draft.take(MODIFIERS[ability], stat["mod"])
        return
    draft.take(MODIFIERS[ability], number)
    if number.isdigit() and number != "0":
        draft.remark(_("“{text}” has no sign, and was read as a modifier.", text=stat[0]))

"""How the log is said aloud. A line is known by its phrase's key, which old saves hold too."""

from ultenor_tui.api.narration import Attack, Brief, Defence, Harm, LogLine, Part, Preamble, Sequel, parts_of
from ultenor_tui.api.words import Text, Words, _, _n, joined

_PLACES = {
    "ultenor.head": _("in the head"),
    "ultenor.torso": _("in the torso"),
    "ultenor.arm": _("in the arm"),
    "ultenor.leg": _("in the leg"),
}
_WAYS_TO_AVOID = {"Bloqueio": _("blocks"), "Luta Corporal": _("grapples")}
_WAYS_TO_BREAK = {
    "ultenor.flees": _("flees"),
    "ultenor.hides": _("runs to hide"),
    "ultenor.are-shaken": _("is shaken"),
}
_HARMFUL = ("ultenor.attacks", "ultenor.shoots", "ultenor.seizes", "ultenor.wounded", "ultenor.tests")
_COURAGE = ("ultenor.courage", "ultenor.group-courage")


def narrate(line: LogLine) -> Part | None:
    args = line.phrase.args
    match line.phrase.key:
        case "ultenor.attacks":
            return Attack()
        case "ultenor.shoots":
            return Attack("Tiro de Reação")
        case "ultenor.seizes":
            return Attack(_("opportunity"))
        case "ultenor.reacts":
            return Defence(_WAYS_TO_AVOID.get(str(args.get("skill")), _("dodges")) if line.passed else "")
        case "ultenor.hopeless" | "ultenor.no-grip":
            return Defence()
        case "ultenor.wounded" | "ultenor.unharmed":
            return _harm(line)
        case "ultenor.critical":
            return Sequel(_("critical {total}", total=line.number("total")), _HARMFUL)
        case "ultenor.extra" | "ultenor.only-tiring" | "ultenor.only-harder":
            return Preamble(_("action {number}", number=line.number("number")))
        case "ultenor.turns-on":
            return Preamble()
        case "ultenor.initiative" | "ultenor.group-initiative":
            return Brief(line.phrase)
        case "ultenor.casts":
            return Brief(_casting(line))
        case "ultenor.tests":
            return Sequel(_("success") if line.passed else _("failure"), ("ultenor.casts",))
        case "ultenor.tires":
            return Sequel(
                joined(args.get("level"), f"(−{line.number('penalty')})", by=" "), ("ultenor.fatigue",)
            )
        case "ultenor.freezes":
            return Sequel(_("falls in fear for {rounds} rounds", rounds=line.number("rounds")), _COURAGE)
        case key if key in _WAYS_TO_BREAK:
            return Sequel(_WAYS_TO_BREAK[key], _COURAGE)
    return None


def _casting(line: LogLine) -> Words:
    _casts, *name = parts_of(parts_of(line.words)[0])
    casts = _("{who} casts {spell}", who=line.who, spell=name[0]) if name else line.phrase
    price = line.find("ultenor.mana-spent")
    return joined(casts, line.find("ultenor.aimed-at"), price and joined("(", price, ")", by=""), by=" ")


def _harm(line: LogLine) -> Harm:
    """The line holds the wounds with the level reached, then a location or a cause, then private figures."""
    news, *details = parts_of(line.words)
    _wounded, *level = parts_of(news)
    return Harm(
        line.number("count"), _wounds, level[0] if level else "", _place(details[0]) if details else ""
    )


def _place(words: Words) -> Words:
    if isinstance(words, Text) and words.key in _PLACES:
        return _PLACES[words.key]
    return joined("(", words, ")", by="")


def _wounds(count: int) -> Words:
    return _n("{count} wound", "{count} wounds", count=count)

"""How the log is said aloud. A line is known by its phrase's key, which old saves hold too."""

from ultenor_tui.api.narration import Attack, Brief, Harm, LogLine, Part, Preamble, Sequel, parts_of
from ultenor_tui.api.words import Words, _, _n, joined

_CRITICALS = ("cof.critical", "cof.fumble")


def narrate(line: LogLine) -> Part | None:
    args = line.phrase.args
    match line.phrase.key:
        case "cof.attacks" if line.find(*_CRITICALS):
            return Attack(_("critical") if line.passed else _("critical failure"))
        # The roll of an attaque concertée strikes no blow, and so has no verdict.
        case "cof.attacks" if line.verdict or line.find("cof.no-roll"):
            return Attack()
        case "cof.damage":
            return Harm(line.number("amount"), _damage, _points_left(line))
        case "cof.damage.temporary":
            return Harm(line.number("amount"), _temporary, line.find("cof.temporary"))
        case "cof.suffers":
            return Sequel(joined(args.get("what")), ("cof.attacks",))
        case "cof.blinded":
            rounds = _n("for {count} round", "for {count} rounds", count=line.number("count"))
            return Sequel(joined("Aveuglé", rounds, by=" "), ("cof.attacks",))
        case "cof.heals":
            return Brief(joined(line.phrase, _points_left(line)))
        case "cof.opening":
            return Brief(line.words, favours_who=False)
        case "cof.luck":
            return Preamble("1 PC")
        case "cof.casts" | "cof.casts.named":
            return Preamble(joined(args.get("spell") or _("spell")))
        case "cof.resists":
            return Preamble()
    return None


def _points_left(line: LogLine) -> Words:
    """They end the line, for whoever may know them."""
    last = parts_of(line.words)[-1]
    words = last if isinstance(last, str) else last.args.get("words")
    return words if isinstance(words, str) and words.startswith("PV ") else ""


def _damage(count: int) -> Words:
    return f"{count} DM"


def _temporary(count: int) -> Words:
    return _n("{count} temporary DM", "{count} temporary DM", count=count)

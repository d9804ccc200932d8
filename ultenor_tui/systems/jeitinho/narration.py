"""How the log is said aloud. A line is known by its phrase's key, which old saves hold too."""

from ultenor_tui.api.narration import (
    Attack,
    Brief,
    Defence,
    Harm,
    LogLine,
    Part,
    Preamble,
    Sequel,
    damage_points,
)
from ultenor_tui.api.words import _, joined

_ATTACKS = ("jeitinho.attacks", "jeitinho.aims", "jeitinho.counters")
_PARTS = (
    "jeitinho.head", "jeitinho.part.arm", "jeitinho.leg", "jeitinho.hand", "jeitinho.foot",
)  # fmt: skip


def narrate(line: LogLine) -> Part | None:
    match key := line.phrase.key:
        case "jeitinho.attacks" | "jeitinho.aims" | "jeitinho.counters":
            counter = _("countering") if key == "jeitinho.counters" else ""
            remarks = [each for each in (counter, line.find(*_PARTS), line.find("jeitinho.critical")) if each]
            return Attack(joined(*remarks, by=", ") if remarks else "")
        case "jeitinho.defends":
            return Defence(remark=_("defended") if line.passed else "")
        # A roll that succeeds may yet be beaten by the attack's margin. A line of its own says if it was not.
        case "jeitinho.dodges" | "jeitinho.raises" | "jeitinho.too-slow":
            return Defence()
        case "jeitinho.dodged":
            return Defence(_("dodges"))
        case "jeitinho.shield.stops":
            return Defence(_("blocks"))
        case "jeitinho.takes":
            return Harm(line.number("amount"), damage_points, line.find("jeitinho.left"))
        case "jeitinho.strike":
            return Sequel(line.verdict or joined(line.phrase.args.get("strike")), _ATTACKS)
        case "jeitinho.empathy":
            return Sequel(_("the blow is held back") if line.passed else "", _ATTACKS)
        case "jeitinho.opposes":
            return Preamble()
        case "jeitinho.regains":
            return Brief(joined(line.phrase, line.find("jeitinho.left")))
        case "jeitinho.finishes" | "jeitinho.contest.wins":
            return Brief(line.words, favours_who=True)
        case "jeitinho.mercy":
            words = joined(line.phrase, line.find("jeitinho.mercy.so-far"), by=", ")
            return Brief(words, favours_who=line.number("points") <= 0)
    return None

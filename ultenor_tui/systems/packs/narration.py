"""How the log is said aloud. A line is known by its phrase's key, which old saves hold too."""

from ultenor_tui.api.narration import Attack, Brief, Harm, LogLine, Part, Preamble, Sequel, damage_points
from ultenor_tui.api.words import _, joined

_CAUSES = ("pack.attacks", "pack.takes", "pack.rolls", "pack.does")


def narrate(line: LogLine) -> Part | None:
    args = line.phrase.args
    match line.phrase.key:
        case "pack.attacks":
            return Attack(line.verdict or line.find("pack.joins-in"))
        case "pack.takes":
            return Harm(line.number("amount"), damage_points, line.find("pack.left"))
        case "pack.regains":
            return Brief(joined(line.phrase, line.find("pack.left")))
        case "pack.initiative":
            return Brief(line.phrase)
        case "pack.becomes":
            return Sequel(joined(args.get("what")), _CAUSES)
        case "pack.now-has":
            return Sequel(joined(args.get("values")), _CAUSES)
        case "pack.opening":
            return Preamble(_("as they move away"))
    return None

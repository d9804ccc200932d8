"""Text pasted onto the encounter screen. Its letters must never be taken for keys."""

from ultenor_tui.commands.tokens import is_blank
from ultenor_tui.core.errors import Refusal
from ultenor_tui.core.text.words import _, _n, joined
from ultenor_tui.ui.dialogs.menu import Item, Menu
from ultenor_tui.ui.encounter.command_line import CommandLine
from ultenor_tui.ui.encounter.encounter import Encounter

MOST_LINES = 500


def offer_paste(encounter: Encounter, text: str) -> None:
    lines = [line for line in text.replace("\r", "\n").split("\n") if not is_blank(line)]
    if not lines:
        return
    if _took_as_creatures(encounter, text, lines):
        return
    if len(lines) == 1:
        command_line = CommandLine(encounter, encounter)
        encounter.enter(command_line)
        command_line.paste(lines[0])
    elif len(lines) > MOST_LINES:
        raise Refusal(_("A paste holds at most {most} lines.", most=MOST_LINES))
    else:
        question = _n("Run the pasted line?", "Run the {count} pasted lines?", count=len(lines))
        encounter.enter(Menu(encounter, question, [Item("r", _("run them"), lambda: _run(encounter, lines))]))


def _took_as_creatures(encounter: Encounter, text: str, lines: list[str]) -> bool:
    if not encounter.viewer.is_local or all(encounter.vocabulary.find(line.split()[0]) for line in lines):
        return False
    from ultenor_tui.ui.library.pasting import took_as_creatures

    return took_as_creatures(encounter, text)


def _run(encounter: Encounter, lines: list[str]) -> None:
    """As a script runs: questions take their defaults, and a refusal stops the rest."""
    for number, line in enumerate(lines, 1):
        try:
            encounter.runner.submit(line, encounter.seat)
        except Refusal as refusal:
            raise Refusal(joined(_("Line {line}", line=number), refusal.reason, by=": ")) from None

"""docs/commands.md: every key, verb, field, option and condition, from the app's own records."""

from pathlib import Path

from tests.fights import english
from tests.generate import api_page
from tests.viewers import at_table
from ultenor_tui.commands.params import usage
from ultenor_tui.core.values.kinds import OneOf, Whole
from ultenor_tui.systems import BUILT_IN
from ultenor_tui.ui.encounter.panels.help import CONVENTIONS, FIXED_KEYS

PAGE = Path(__file__).parents[2] / "docs" / "commands.md"
INTRODUCTION = """\
# Keys and commands

`./run generate` writes this page from the code. [Playing](play.md) explains the command language.
The other names, mostly Portuguese then French, work in every language.
The screen shows each viewer their own.
Every game's sheet has `gender`, with which Portuguese and French lines agree.
The `.` key lists every action by subject, those with no key of their own among them.
"""


def rendered():
    screens = {system: at_table(system=system).controller for system in BUILT_IN}
    rows = {
        system: [_row(screen, each) for each in screen.keymap.bindings] for system, screen in screens.items()
    }
    shared = [row for row in rows[BUILT_IN[0]] if all(row in others for others in rows.values())]
    voice = screens[BUILT_IN[0]].voice
    parts = [
        INTRODUCTION,
        "## In every game\n",
        _table(("Key", "Command", "What it does", "Other names"), shared),
        _table(
            ("Key", "What it does"), [(_code(voice.key(key)), english(words)) for key, words in FIXED_KEYS]
        ),
        _table(("On any line", "Means"), [(_code(typed), english(words)) for typed, words in CONVENTIONS]),
    ]
    for system, screen in screens.items():
        game = screen.runner.game
        own = [row for row in rows[system] if row not in shared]
        parts += [f"## {game.title}\n", _table(("Key", "Command", "What it does", "Other names"), own)]
        for title, fields in (
            ("Sheet field", game.fields),
            ("Weapon field", game.weapon_fields),
            ("Option", game.options),
        ):
            parts.append(_table((title, "Name", "Values", "Default"), [_field(each) for each in fields]))
        parts.append(_table(("Condition", "Name", "Means"), map(_condition, game.conditions)))
    return "\n".join(parts)


def write():
    PAGE.write_text(rendered(), encoding="utf-8")
    api_page.PAGE.write_text(api_page.rendered(), encoding="utf-8")


def _row(screen, binding):
    typed = usage(binding.verb) if binding.verb else binding.typed
    names = ", ".join(binding.verb.names) if binding.verb else ""
    return _code(screen.voice.key(binding.key)), _code(english(typed)), english(binding.summary), names


def _field(field):
    kind, values = field.kind, ""
    if isinstance(kind, OneOf):
        values = ", ".join(each.text for each in kind.suggestions())
    elif isinstance(kind, Whole):
        values = f"{kind.least} to {kind.most} {kind.unit}".strip()
    default = "" if field.default is None else kind.write(field.default)
    return _code(field.id), english(field.label), values, (default + " (house)" * field.house).strip()


def _condition(condition):
    return _code(condition.id), english(condition.label), english(condition.summary)


def _code(text):
    return f"`{text}`" if text else ""


def _table(heading, rows):
    lines = [heading, ["---"] * len(heading), *rows]
    return "".join("| " + " | ".join(cell.replace("|", "\\|") for cell in line) + " |\n" for line in lines)

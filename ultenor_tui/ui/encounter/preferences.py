"""One viewer's own choices: theme, language and keys."""

from __future__ import annotations

from collections.abc import Iterable
from typing import TYPE_CHECKING

from ultenor_tui.core.errors import Malformed
from ultenor_tui.core.rules.command import quote
from ultenor_tui.core.rules.verbs import Verb
from ultenor_tui.core.text.language import LANGUAGES
from ultenor_tui.core.text.spelling import shorten
from ultenor_tui.core.text.words import Cell, Words, _
from ultenor_tui.core.values.arguments import Param
from ultenor_tui.core.values.kinds import NAME, ON_OFF, Member, OneOf, Suggestion, Wording
from ultenor_tui.core.views.panels import Button, Inputs, Page, Row, Section
from ultenor_tui.ui.drawing.themes import load_theme, theme_files
from ultenor_tui.ui.encounter.action import Action, Args
from ultenor_tui.ui.encounter.keymap import key_named

if TYPE_CHECKING:
    from ultenor_tui.ui.encounter.screen import EncounterScreen

# The rest are taken by looking around, or cannot be told from other keys by every terminal.
_NAMED_KEYS = (
    " ",
    "none",
    *(f"f{number}" for number in range(1, 13)),
    *(f"ctrl+{c}" for c in "adefgklnoprtuvwxy"),
)


class ThemeName(Wording):
    def suggestions(self) -> Iterable[Suggestion]:
        return map(Suggestion, theme_files())


def set_theme(screen: EncounterScreen, args: Args) -> None:
    shell = screen.shell
    shell.theme = load_theme(args["name"])
    shell.settings.theme = shell.theme.name
    _keep(screen)


def set_language(screen: EncounterScreen, args: Args) -> None:
    screen.shell.settings.language = args["language"]
    screen.shell.speak(args["language"])
    if screen.shell.is_local:
        screen.runner.language = args["language"]
    _keep(screen)


def set_ascii(screen: EncounterScreen, args: Args) -> None:
    screen.shell.settings.ascii = args["on"]
    screen.shell.speak(screen.voice.language)
    _keep(screen)


def bind(screen: EncounterScreen, args: Args) -> None:
    name = OneOf(*(binding.name for binding in screen.keymap.bindings)).read(args["action"])
    keys, key = screen.shell.settings.keys, key_named(args["key"] or "")
    if len(key) > 1 and key not in _NAMED_KEYS:
        raise Malformed(
            _(
                "“{key}” is not a character, space, F1 to F12, a usable ctrl+letter, or none.",
                key=shorten(key),
            )
        )
    displaced = screen.keymap.by_key.get(key)
    kept = {other: chosen for other, chosen in keys.items() if other != name and key_named(chosen) != key}
    screen.shell.settings.keys = kept | ({name: args["key"]} if key else {})
    screen.rebind()
    if displaced and displaced.name != name:
        screen.tell(_("“{action}” now has no key.", action=displaced.name), "warning")
    _keep(screen)


def show_settings(screen: EncounterScreen, args: Args) -> None:
    def choice(label: Words, is_chosen: bool, line: str) -> Row:
        return Row(
            (Cell("•" if is_chosen else " ", "good"), label), buttons=(Button("enter", _("choose"), line),)
        )

    def build(inputs: Inputs) -> Page:
        shell, voice = screen.shell, screen.voice
        themes = [choice(name, name == shell.theme.name, f"theme {quote(name)}") for name in theme_files()]
        languages = [
            choice(name, tag == voice.language, f"language {tag}") for tag, name in LANGUAGES.items()
        ]
        glyphs = [
            choice("Unicode", not voice.ascii_only, "ascii off"),
            choice("ASCII", voice.ascii_only, "ascii on"),
        ]
        keys = [
            Row(
                (Cell(voice.key(each.key), "strong"), each.name, Cell(each.summary, "dim")),
                buttons=(
                    Button("enter", _("rebind"), f"bind {each.name} ", edits=True),
                    Button("r", _("usual key"), f"bind {each.name}"),
                ),
            )
            for each in screen.keymap.bindings
        ]
        return Page(
            (
                Section(_("Theme"), tuple(themes)),
                Section(_("Language"), tuple(languages)),
                Section(_("Characters"), tuple(glyphs)),
                Section(_("Keys"), tuple(keys), column=1),
            )
        )

    screen.show_page(_("Your settings"), build).is_tall = True


def _keep(screen: EncounterScreen) -> None:
    screen.revision += 1
    screen.shell.remember()


_LANGUAGE = OneOf(*(Member(tag, name, (tag[:2],)) for tag, name in LANGUAGES.items()))
ACTIONS = (
    Action(
        Verb("settings", _("Choose your theme, language and keys"), key="K", for_players=True), show_settings
    ),
    Action(
        Verb(
            "theme",
            _("Change the theme"),
            params=(Param("name", ThemeName(60), shown=_("NAME"), spills=True),),
            for_players=True,
        ),
        set_theme,
    ),
    Action(
        Verb("language", _("Change the language"), params=(Param("language", _LANGUAGE),), for_players=True),
        set_language,
    ),
    Action(
        Verb("ascii", _("Draw with ASCII alone"), params=(Param("on", ON_OFF),), for_players=True), set_ascii
    ),
    Action(
        Verb(
            "bind",
            _("Give an action another key, or with no key its usual one"),
            params=(
                Param("action", NAME, shown=_("ACTION")),
                Param("key", Wording(12), shown=_("KEY"), optional=True),
            ),
            example="bind next f5",
            for_players=True,
        ),
        bind,
    ),
)

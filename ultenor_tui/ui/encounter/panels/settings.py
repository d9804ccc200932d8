"""One viewer's own choices: theme, language and keys."""

from collections.abc import Iterable

from ultenor_tui.core.errors import Malformed
from ultenor_tui.core.rules.command import Command
from ultenor_tui.core.rules.verbs import Verb
from ultenor_tui.core.text.language import LANGUAGES
from ultenor_tui.core.text.spelling import shorten
from ultenor_tui.core.text.words import Cell, Words, _
from ultenor_tui.core.values.arguments import Arguments, word
from ultenor_tui.core.values.kinds import NAME, ON_OFF, Member, OneOf, Suggestion, Wording
from ultenor_tui.core.views.panels import Button, Inputs, Page, Row, Section
from ultenor_tui.ui.encounter.encounter import Action, Encounter
from ultenor_tui.ui.encounter.keymap import KeyedAction, key_named, local_name
from ultenor_tui.ui.themes import load_theme, theme_files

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


class ThemeArgs(Arguments):
    name = word(ThemeName(60), _("NAME"), spills=True)


def set_theme(encounter: Encounter, args: ThemeArgs) -> None:
    viewer = encounter.viewer
    viewer.theme = load_theme(args.name)
    viewer.settings.theme = viewer.theme.name
    _keep(encounter)


class LanguageArgs(Arguments):
    language = word(OneOf(*(Member(tag, name, (tag[:2],)) for tag, name in LANGUAGES.items())))


def set_language(encounter: Encounter, args: LanguageArgs) -> None:
    encounter.viewer.settings.language = args.language
    encounter.viewer.speak(args.language)
    if encounter.viewer.is_local:
        encounter.runner.language = args.language
    _keep(encounter)


class SwitchArgs(Arguments):
    on = word(ON_OFF)


def set_ascii(encounter: Encounter, args: SwitchArgs) -> None:
    encounter.viewer.settings.ascii = args.on
    encounter.viewer.speak(encounter.voice.language)
    _keep(encounter)


def set_mouse(encounter: Encounter, args: SwitchArgs) -> None:
    encounter.viewer.settings.mouse = args.on
    _keep(encounter)


def set_working(encounter: Encounter, args: SwitchArgs) -> None:
    encounter.viewer.settings.working = args.on
    _keep(encounter)


class BindArgs(Arguments):
    action = word(NAME, _("ACTION"))
    key = word(Wording(12), _("KEY"), default="")


def bind(encounter: Encounter, args: BindArgs) -> None:
    name = OneOf(*(binding.name for binding in encounter.keymap.bindings)).read(args.action)
    keys, key = encounter.viewer.settings.keys, key_named(args.key)
    if len(key) > 1 and key not in _NAMED_KEYS:
        raise Malformed(
            _(
                "“{key}” is not a character, space, F1 to F12, a usable ctrl+letter, or none.",
                key=shorten(key),
            )
        )
    displaced = encounter.keymap.by_key.get(key)
    kept = {other: chosen for other, chosen in keys.items() if other != name and key_named(chosen) != key}
    encounter.viewer.settings.keys = kept | ({name: args.key} if key else {})
    encounter.rebind()
    if displaced and displaced.name != name:
        encounter.tell(
            _("“{action}” now has no key.", action=_called(displaced, encounter.voice.language)), "warning"
        )
    _keep(encounter)


def show_settings(encounter: Encounter, args: Arguments) -> None:
    def choice(label: Words, is_chosen: bool, line: str) -> Row:
        return Row(
            (Cell("•" if is_chosen else " ", "good"), label), buttons=(Button("enter", _("choose"), line),)
        )

    def build(inputs: Inputs) -> Page:
        viewer, voice = encounter.viewer, encounter.voice
        themes = [
            choice(name, name == viewer.theme.name, Command("theme", name).line) for name in theme_files()
        ]
        languages = [
            choice(name, tag == voice.language, Command("language", tag).line)
            for tag, name in LANGUAGES.items()
        ]
        glyphs = [
            choice("Unicode", not voice.ascii_only, "ascii off"),
            choice("ASCII", voice.ascii_only, "ascii on"),
        ]
        mouse = [
            choice(_("picks, drags and scrolls"), viewer.settings.mouse, "mouse on"),
            choice(_("selects text"), not viewer.settings.mouse, "mouse off"),
        ]
        log = [
            choice(_("says what happened"), not viewer.settings.working, "working off"),
            choice(_("shows the working too"), viewer.settings.working, "working on"),
        ]
        keys = [
            Row(
                (
                    Cell(voice.key(each.key), "strong"),
                    _called(each, voice.language),
                    Cell(each.summary, "dim"),
                ),
                buttons=(
                    Button("enter", _("rebind"), Command("bind", each.name).unfinished, edits=True),
                    Button("r", _("usual key"), Command("bind", each.name).line),
                ),
            )
            for each in encounter.keymap.bindings
        ]
        return Page(
            (
                Section(_("Theme"), tuple(themes)),
                Section(_("Language"), tuple(languages)),
                Section(_("Characters"), tuple(glyphs)),
                Section(_("Mouse"), tuple(mouse)),
                Section(_("Log"), tuple(log)),
                Section(_("Keys"), tuple(keys), column=1),
            )
        )

    encounter.show_page(_("Your settings"), build).is_tall = True


def _called(action: KeyedAction, language: str) -> Words:
    if action.verb:
        return local_name(action.verb, language)
    return action.name if language == "en" else action.label or action.summary


def _keep(encounter: Encounter) -> None:
    encounter.revision += 1
    encounter.viewer.remember()


ACTIONS = (
    Action(
        Verb("settings", _("Choose your theme, language and keys"), key="K", for_players=True), show_settings
    ),
    Action(
        Verb(
            "theme",
            _("Change the theme"),
            arguments=ThemeArgs,
            for_players=True,
        ),
        set_theme,
    ),
    Action(
        Verb("language", _("Change the language"), arguments=LanguageArgs, for_players=True),
        set_language,
    ),
    Action(Verb("ascii", _("Draw with ASCII alone"), arguments=SwitchArgs, for_players=True), set_ascii),
    Action(
        Verb(
            "mouse",
            _("Use the mouse, or leave it to the terminal for selecting text"),
            arguments=SwitchArgs,
            for_players=True,
        ),
        set_mouse,
    ),
    Action(
        Verb("working", _("Always show the working in the log"), arguments=SwitchArgs, for_players=True),
        set_working,
    ),
    Action(
        Verb(
            "bind",
            _("Give an action another key, or with no key its usual one"),
            arguments=BindArgs,
            example="bind next f5",
            for_players=True,
        ),
        bind,
    ),
)

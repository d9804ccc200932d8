"""Themes: TOML files that give each ink a style. Users may add their own."""

from pathlib import Path

from rich.color import Color
from rich.errors import StyleSyntaxError
from rich.style import Style
from textual.theme import Theme

from ultenor_tui.core.errors import Malformed
from ultenor_tui.core.text.spelling import fold_key, shorten, with_suggestion
from ultenor_tui.core.text.words import Text, _, joined
from ultenor_tui.exchange.textfile import read_toml
from ultenor_tui.store.paths import config_folder, shipped_folder

DEFAULT_THEME = "ember"
FEW_COLOURS_THEME = "terminal"
NO_COLOUR_THEME = "mono"
LARGEST_FILE = 100_000
_EIGHT = ("black", "red", "green", "yellow", "blue", "magenta", "cyan", "white")
_ATTRIBUTES = ("bold", "dim", "italic", "underline", "reverse", "strike")


class InkTheme(Theme):
    """A Textual theme. TCSS knows each ink as `$ink-NAME`, `$ink-NAME-background` and `$ink-NAME-style`."""

    def __init__(self, name: str, inks: dict[str, Style]) -> None:
        self.inks = inks
        self._styles: dict[str, Style] = {}
        variables: dict[str, str] = {}
        for ink in inks:
            style = self.style(ink)
            attributes = " ".join(each for each in _ATTRIBUTES if getattr(style, each))
            variables |= {
                f"ink-{ink}": _css(style.color),
                f"ink-{ink}-background": _css(style.bgcolor),
                f"ink-{ink}-style": attributes or "none",
            }
        ink, paper = variables["ink-plain"], variables["ink-plain-background"]
        super().__init__(
            name,
            primary=variables["ink-title"],
            foreground=ink,
            background=paper,
            surface=paper,
            panel=paper,
            variables=variables | {"ansi-foreground": ink, "ansi-background": paper},
            ansi=True,  # Its colours are written as they are, and never blended.
        )

    def style(self, ink: str) -> Style:
        """The inks that a run names, laid in turn over the plain one."""
        if ink not in self._styles:
            named = (self.inks[name] for name in ink.split() if name != "plain" and ":" not in name)
            self._styles[ink] = Style.chain(self.inks["plain"], *named)
        return self._styles[ink]


def _css(colour: Color | None) -> str:
    if colour is None or colour.is_default:
        return "ansi_default"
    if colour.is_system_defined and colour.number is not None:
        return f"ansi_{'bright_' * (colour.number > 7)}{_EIGHT[colour.number % 8]}"
    return colour.get_truecolor().hex


def theme_files() -> dict[str, Path]:
    """A user's own takes the place of a shipped one of the same name."""
    folders = (shipped_folder("themes"), config_folder() / "themes")
    return {path.stem: path for folder in folders for path in sorted(folder.glob("*.toml"))}


def load_theme(name: str) -> InkTheme:
    files = theme_files()
    found = next((known for known in files if fold_key(known) == fold_key(name)), None)
    if found is None:
        reason = _("There is no theme “{name}”. There are: {known}.", name=shorten(name), known=list(files))
        raise Malformed(with_suggestion(reason, name, files))
    path = files[found]
    values = {fold_key(key): value for key, value in read_toml(path, LARGEST_FILE).items()}
    if path.parent == shipped_folder("themes"):
        return InkTheme(found, {ink: Style.parse(style) for ink, style in values["inks"].items()})
    return InkTheme(found, _over_base(path, values))


def _over_base(path: Path, values: dict[str, object]) -> dict[str, Style]:
    """A user's theme need only name the inks in which it differs from its `base`."""
    base, changes = values.pop("base", DEFAULT_THEME), values.pop("inks", {})
    shipped = {each.stem: each for each in shipped_folder("themes").glob("*.toml")}
    if values or not isinstance(changes, dict) or str(base).lower() not in shipped:
        raise _mistake(
            path, _("a theme has a table [inks], and a “base” from: {known}.", known=sorted(shipped))
        )
    styles = read_toml(shipped[str(base).lower()], LARGEST_FILE)["inks"]
    inks = {ink: Style.parse(style) for ink, style in styles.items()}
    for key, style in changes.items():
        ink = next((known for known in inks if fold_key(known) == fold_key(key)), None)
        if ink is None:
            raise _mistake(path, with_suggestion(_("there is no ink “{ink}”.", ink=shorten(key)), key, inks))
        try:
            inks[ink] = Style.parse(str(style))
        except StyleSyntaxError:
            reason = _("{ink}: “{style}” is not a style such as bold #ff8800 on black.", ink=ink, style=style)
            raise _mistake(path, reason) from None
    return inks


def _mistake(path: Path, reason: Text) -> Malformed:
    return Malformed(joined(str(path), reason, by=": "))

"""Themes: TOML files that give each ink a style. Users may add their own."""

from pathlib import Path

from rich.errors import StyleSyntaxError
from rich.style import Style

from ultenor_tui.core.errors import Malformed
from ultenor_tui.core.text.spelling import fold_key, shorten, with_suggestion
from ultenor_tui.core.text.words import Text, _, joined
from ultenor_tui.exchange.textfile import read_toml
from ultenor_tui.store.paths import config_folder, shipped_folder

DEFAULT_THEME = "ember"
FEW_COLOURS_THEME = "terminal"
NO_COLOUR_THEME = "mono"
LARGEST_FILE = 100_000


class Theme:
    def __init__(self, name: str, inks: dict[str, Style]) -> None:
        self.name, self.inks = name, inks

    def style(self, ink: str) -> Style:
        """The inks that a cell names, laid in turn over the plain one."""
        return Style.chain(self.inks["plain"], *(self.inks[name] for name in ink.split() if name != "plain"))


def theme_files() -> dict[str, Path]:
    """A user's own takes the place of a shipped one of the same name."""
    folders = (shipped_folder("themes"), config_folder() / "themes")
    return {path.stem: path for folder in folders for path in sorted(folder.glob("*.toml"))}


def load_theme(name: str) -> Theme:
    files = theme_files()
    found = next((known for known in files if fold_key(known) == fold_key(name)), None)
    if found is None:
        reason = _("There is no theme “{name}”. There are: {known}.", name=shorten(name), known=list(files))
        raise Malformed(with_suggestion(reason, name, files))
    path = files[found]
    values = {fold_key(key): value for key, value in read_toml(path, LARGEST_FILE).items()}
    if path.parent == shipped_folder("themes"):
        return Theme(found, {ink: Style.parse(style) for ink, style in values["inks"].items()})
    return Theme(found, _over_base(path, values))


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

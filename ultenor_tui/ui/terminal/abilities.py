"""What a terminal can show, going by its environment."""

from collections.abc import Mapping

from ultenor_tui.core.text.language import is_utf8
from ultenor_tui.ui.viewer import Terminal

# Their fonts lack the arrows and circles, whatever the locale says.
_PLAIN_TERMINALS = ("linux", "vt100", "vt102", "vt220", "ansi", "cons25")


def terminal_of(environment: Mapping[str, str], unicode_if_unsaid: bool = False) -> Terminal:
    """A plain `ssh` often sends no locale at all, and Windows never has one."""
    term = environment.get("TERM", "").lower()
    locale = next(filter(None, map(environment.get, ("LC_ALL", "LC_CTYPE", "LANG"))), "")
    unicode = is_utf8(locale) if locale else unicode_if_unsaid
    if environment.get("NO_COLOR") or term.startswith("vt"):
        colours = 0
    elif environment.get("COLORTERM", "").lower() in ("truecolor", "24bit") or "direct" in term or not term:
        colours = 16 if term == "linux" else 256 if _is_gnu_screen(term, environment) else 2**24
    else:
        colours = (
            256 if any(word in term for word in ("256", "kitty", "alacritty", "foot", "ghostty")) else 16
        )
    return Terminal(colours, unicode and term not in _PLAIN_TERMINALS)


def _is_gnu_screen(term: str, environment: Mapping[str, str]) -> bool:
    """It passes on the outer terminal's COLORTERM, but garbles true colour. tmux may go by its name."""
    return bool(environment.get("STY")) or (term.startswith("screen") and not environment.get("TMUX"))

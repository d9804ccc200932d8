"""Shows a panel, and turns keys into its inputs and its buttons' lines."""

from collections import defaultdict
from collections.abc import Callable

from ultenor_tui.core.errors import Refusal
from ultenor_tui.core.text.words import Text, Words, _, joined
from ultenor_tui.core.views.panels import Button, Inputs, Page, Pick, Switch
from ultenor_tui.ui.drawing.lines import Line, wrapped
from ultenor_tui.ui.drawing.surface import Surface
from ultenor_tui.ui.drawing.voice import Hint
from ultenor_tui.ui.modes.editor import Editor
from ultenor_tui.ui.modes.panel_columns import Columns
from ultenor_tui.ui.modes.panel_cursor import Cursor
from ultenor_tui.ui.modes.panel_layout import Block
from ultenor_tui.ui.screen import CANCEL_KEYS, Mode, Screen

_ROW_STEPS = {"down": 1, "up": -1, "pagedown": 10, "pageup": -10, "end": 10**6, "home": -(10**6)}
_SECTION_STEPS = {"tab": 1, "shift+tab": -1}
_COLUMN_STEPS = {"right": 1, "left": -1}


class PanelMode(Mode[Screen]):
    covers = True

    def __init__(
        self,
        screen: Screen,
        title: Words,
        build: Callable[[Inputs], Page],
        run: Callable[[Button], object] = lambda button: None,
        searchable: bool = False,
        closing_key: str = "",
    ) -> None:
        super().__init__(screen)
        self.title, self.inputs = title, dict[str, str]()
        self._build, self._run, self._closing_key = build, run, closing_key
        self.is_tall = searchable
        """It has more use for the room than the log has."""
        self._search = Editor() if searchable else None
        self._cursor = Cursor()
        self._columns = Columns(self._cursor, is_one_list=searchable)
        self._built_for: object = None
        self._refresh()
        self._cursor.to_first_control()

    def press(self, key: str) -> None:
        self._refresh()
        if button := next((each for each in self._buttons() if each.key == key), None):
            self._push(button)
        elif key in _ROW_STEPS:
            self._cursor.move(_ROW_STEPS[key])
            self._pick()
        elif key in _SECTION_STEPS:
            self._cursor.change_section(_SECTION_STEPS[key])
        elif key in _COLUMN_STEPS:
            self._cursor.change_column(_COLUMN_STEPS[key])
        elif self._search and (len(key) == 1 or (self._search.text and key != "escape")):
            self._search.press(key)
            self._cursor.to_top()
        elif key in (" ", "enter") and (switch := self._switch()):
            self.inputs[switch.name] = "off" if switch.on else "on"
        elif key == " ":
            self._pick()
        elif key in (*CANCEL_KEYS, "q", self._closing_key):
            self.close()

    def footer(self, width: int) -> list[Line]:
        self._refresh()
        lines = self.voice.hints(self._hints(), width)
        if self._search:
            return [[(self.voice(_("Search")) + " › ", "title"), *self._search.line(width - 16)], *lines]
        return lines

    def draw(self, surface: Surface) -> None:
        self._refresh()
        voice, width = self.voice, surface.width
        headline = [
            line for words in self._page.headline for line in wrapped(voice.line(words), width - 2, 2)
        ]
        headline = headline[: surface.height // 3]
        surface.clear()
        surface.line(0, voice.line(self.title, "title"), 1)
        body = surface.part(0, 1, width, surface.height - 1 - len(headline))
        if self._cursor.blocks:
            used = self._columns.draw(body)
        else:
            body.line(0, voice.line(_("Nothing matches."), "dim"), 1)
            used = 1
        # What the choices come to is read just beneath them, however tall the window is.
        surface.lines(headline, 1, 1 + min(used + 1, body.height))

    def to_last_row(self) -> None:
        self._cursor.move(_ROW_STEPS["end"])

    def _refresh(self) -> None:
        wanted = (self.screen.revision, self.voice, dict(self.inputs))
        if wanted != self._built_for:
            self._built_for, self._page = wanted, self._build(self.inputs)
            self._blocks = [Block(section, self.voice) for section in self._page.sections]
            self._query = None
        query = self._search.text if self._search else ""
        if query != self._query:
            self._query = query
            for block in self._blocks:
                block.narrow(query)
        self._cursor.keep_within([block for block in self._blocks if block.rows])

    def _hints(self) -> list[Hint]:
        buttons = self._buttons()
        keys: dict[str, list[str]] = defaultdict(list)
        for button in buttons:
            keys[self.voice(button.label)].append(self.voice.key(button.key))
        hints: list[Hint] = [(_listed(each), label) for label, each in keys.items()]
        if self._switch() and all(button.key != " " for button in buttons):
            hints.insert(0, (" ", _("switch")))
        if len(self._cursor.blocks) > 1:
            hints.append(("tab", _("next part")))
        return [*hints, ("escape", _("close"))]

    def _buttons(self) -> list[Button]:
        """The row's own take the place of the page's."""
        own = self._cursor.row.buttons if self._cursor.row else ()
        taken = {button.key for button in own}
        return [*own, *(button for button in self._page.buttons if button.key not in taken)]

    def _push(self, button: Button) -> None:
        if button.disabled:
            raise Refusal(_as_text(button.disabled))
        if button.closes:
            self.close()
        self._run(button)

    def _switch(self) -> Switch | None:
        row = self._cursor.row
        return row.control if row and isinstance(row.control, Switch) else None

    def _pick(self) -> None:
        row = self._cursor.row
        if row and isinstance(pick := row.control, Pick) and not pick.on:
            kept = {name: value for name, value in self.inputs.items() if not name.startswith(pick.clears)}
            self.inputs = kept | {pick.name: pick.value}


def _listed(keys: list[str]) -> str:
    digits = [key for key in keys if key.isdigit()]
    if len(digits) > 2:
        keys = [*(key for key in keys if not key.isdigit()), f"{min(digits)}-{max(digits)}"]
    return "/".join(keys)


def _as_text(words: Words) -> Text:
    return words if isinstance(words, Text) else joined(words)

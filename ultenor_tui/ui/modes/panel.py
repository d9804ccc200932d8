"""Shows a panel, and turns keys into its inputs and its buttons' lines."""

from collections import defaultdict
from collections.abc import Callable

from ultenor_tui.core.errors import Refusal
from ultenor_tui.core.panels import Button, Inputs, Page, Pick, Row, Switch
from ultenor_tui.core.text import Text, Words, _, joined
from ultenor_tui.ui.drawing.lines import Line, wrapped
from ultenor_tui.ui.drawing.surface import Surface
from ultenor_tui.ui.drawing.voice import Hint
from ultenor_tui.ui.modes.editor import Editor
from ultenor_tui.ui.modes.panel_layout import Block, Column, shared_out
from ultenor_tui.ui.screen import CANCEL_KEYS, Mode, Screen

_ROW_STEPS = {"down": 1, "up": -1, "pagedown": 10, "pageup": -10, "end": 10**6, "home": -(10**6)}
_SECTION_STEPS = {"tab": 1, "right": 1, "shift+tab": -1, "left": -1}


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
        self._search = Editor() if searchable else None
        self._columns: dict[int, Column] = defaultdict(Column)
        self._built_for: object = None
        self._section, self._row = 0, 0
        self._refresh()
        self._land_on(next((index for index, block in enumerate(self._blocks) if block.is_active), 0))

    def press(self, key: str) -> None:
        self._refresh()
        row = self._current()
        if button := next((each for each in self._buttons() if each.key == key), None):
            self._push(button)
        elif key in _ROW_STEPS:
            self._move(_ROW_STEPS[key])
        elif key in _SECTION_STEPS:
            self._change_section(_SECTION_STEPS[key])
        elif self._search and (len(key) == 1 or (self._search.text and key != "escape")):
            self._search.press(key)
            self._section = self._row = 0
        elif key in (" ", "enter") and row and isinstance(row.control, Switch):
            self.inputs[row.control.name] = "off" if row.control.on else "on"
        elif key == " ":
            self._pick()
        elif key in (*CANCEL_KEYS, "q", self._closing_key):
            self.close()

    def footer(self, width: int) -> list[Line]:
        self._refresh()
        row = self._current()
        hints: list[Hint] = [(" ", _("switch"))] if row and isinstance(row.control, Switch) else []
        keys: dict[str, list[str]] = defaultdict(list)
        for button in self._buttons():
            keys[self.voice(button.label)].append(self.voice.key(button.key))
        hints += [(_listed(each), label) for label, each in keys.items()]
        hints += [("tab", _("next part"))] * (len(self._blocks) > 1) + [("escape", _("close"))]
        lines = self.voice.hints(hints, width)
        if self._search:
            return [[(self.voice(_("Search")) + " › ", "title"), *self._search.line(width - 16)], *lines]
        return lines

    def draw(self, surface: Surface) -> None:
        self._refresh()
        surface.clear()
        headline = [
            line
            for words in self._page.headline
            for line in wrapped(self.voice.line(words), surface.width - 2, 2)
        ][: surface.height // 3]
        surface.line(0, self.voice.line(self.title, "title"), 1)
        body = surface.part(0, 1, surface.width, surface.height - 1 - len(headline))
        surface.lines(headline, 1, surface.height - len(headline))
        if not self._blocks:
            body.line(0, self.voice.line(_("Nothing matches."), "dim"), 1)
        self._draw_columns(body)

    def to_last_row(self) -> None:
        self._move(_ROW_STEPS["end"])

    def _draw_columns(self, body: Surface) -> None:
        numbers = sorted({block.section.column for block in self._blocks})
        stacks = [[block for block in self._blocks if block.section.column == number] for number in numbers]
        room = body.width - len(stacks) + 1
        widths = shared_out([max(block.natural_width() for block in stack) for stack in stacks], room)
        spare, x = room - sum(widths), 0
        cursor = (self._blocks[self._section], self._row) if self._blocks else None
        for number, stack, width in zip(numbers, stacks, widths, strict=True):
            width = body.width - x if number == numbers[-1] else width + spare // len(stacks)
            part = body.part(x, 0, width, body.height)
            self._columns[number].draw(part, stack, cursor, flows=self._search is not None)
            body.divide(x + width)
            x += width + 1

    def _refresh(self) -> None:
        wanted = (self.screen.revision, self.voice, dict(self.inputs))
        if wanted != self._built_for:
            self._built_for, self._page = wanted, self._build(self.inputs)
            self._all_blocks = [Block(section, self.voice) for section in self._page.sections]
            self._query = None
        query = self._search.text if self._search else ""
        if query != self._query:
            self._query = query
            for block in self._all_blocks:
                block.narrow(query)
            self._blocks = [block for block in self._all_blocks if block.rows]
        if self._blocks:
            self._land_on(min(self._section, len(self._blocks) - 1), self._row)

    def _land_on(self, section: int, row: int = 0) -> None:
        """In a list of picks the cursor is wherever the pick is."""
        if self._blocks:
            rows = [worded.row for worded in self._blocks[section].rows]
            row = min(row, len(rows) - 1)
            picked = [
                index for index, each in enumerate(rows) if isinstance(each.control, Pick) and each.control.on
            ]
            follows = (
                picked
                and row not in picked
                and (section != self._section or isinstance(rows[row].control, Pick))
            )
            self._section, self._row = section, picked[0] if follows else row

    def _current(self) -> Row | None:
        return self._blocks[self._section].rows[self._row].row if self._blocks else None

    def _buttons(self) -> list[Button]:
        row = self._current()
        own = row.buttons if row else ()
        return [
            *own,
            *(button for button in self._page.buttons if all(button.key != each.key for each in own)),
        ]

    def _push(self, button: Button) -> None:
        if button.disabled:
            raise Refusal(_as_text(button.disabled))
        if button.closes:
            self.close()
        self._run(button)

    def _move(self, rows: int) -> None:
        """Runs on into the next section of the column, unless that would change a pick on the way."""
        if not self._blocks:
            return
        here = self._blocks[self._section]
        places = [
            (section, row)
            for section, block in enumerate(self._blocks)
            if block is here
            or (block.section.column == here.section.column and not (block.has_picks or here.has_picks))
            for row in range(len(block.rows))
        ]
        place = places.index((self._section, self._row)) + rows
        self._section, self._row = places[max(0, min(len(places) - 1, place))]
        self._pick()

    def _pick(self) -> None:
        row = self._current()
        if row and isinstance(pick := row.control, Pick) and not pick.on:
            kept = {name: value for name, value in self.inputs.items() if not name.startswith(pick.clears)}
            self.inputs = kept | {pick.name: pick.value}

    def _change_section(self, step: int) -> None:
        stops = [index for index, block in enumerate(self._blocks) if block.is_active or len(block.rows) > 6]
        stops = stops if len(stops) > 1 else list(range(len(self._blocks)))
        ahead = sorted(stops, key=lambda index: ((index - self._section) * step - 1) % len(self._blocks))
        if ahead:
            self._land_on(ahead[0])


def _listed(keys: list[str]) -> str:
    digits = [key for key in keys if key.isdigit()]
    if len(digits) > 2:
        keys = [*(key for key in keys if not key.isdigit()), f"{min(digits)}-{max(digits)}"]
    return "/".join(keys)


def _as_text(words: Words) -> Text:
    return words if isinstance(words, Text) else joined(words)

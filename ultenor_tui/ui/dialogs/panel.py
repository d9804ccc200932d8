"""Shows a panel, and turns keys into its inputs and its buttons' lines."""

from collections import defaultdict
from collections.abc import Callable
from functools import partial

from msgspec.structs import replace

from ultenor_tui.core.errors import Refusal
from ultenor_tui.core.rules.command import quote
from ultenor_tui.core.text.spelling import fold
from ultenor_tui.core.text.words import Text, Words, _, joined
from ultenor_tui.core.views.panels import Button, Inputs, Page, Pick, Section, Switch
from ultenor_tui.ui.controller import CANCEL_KEYS, Controller, Gesture, Prompting, Typing
from ultenor_tui.ui.dialogs.panel_cursor import Cursor
from ultenor_tui.ui.dialogs.panel_layout import Block
from ultenor_tui.ui.dialogs.prompt import Prompt
from ultenor_tui.ui.text.voice import Hint

_ROW_STEPS = {"down": 1, "up": -1, "pagedown": 10, "pageup": -10, "end": 10**6, "home": -(10**6)}
_SECTION_STEPS = {"tab": 1, "shift+tab": -1}
_COLUMN_STEPS = {"right": 1, "left": -1}
_WORTH_A_SEARCH = 8


class PanelDialog(Gesture[Controller]):
    progress: tuple[int, int] | None = None
    """How much is done, and of how much, for a page that is still filling in."""

    def __init__(
        self,
        owner: Controller,
        title: Words,
        build: Callable[[Inputs], Page],
        run: Callable[[Button], object] = lambda button: None,
        searchable: bool = False,
        closing_key: str = "",
    ) -> None:
        super().__init__(owner)
        self.title, self.inputs = title, dict[str, str]()
        self._build, self._run, self._closing_key = build, run, closing_key
        self.is_tall = searchable
        """It has more use for the room than the log has."""
        self.typing = Typing(_("Search")) if searchable else None
        self.cursor = Cursor()
        self._blocks: list[Block] = []
        self._built_for: object = None
        self._refresh()
        self.cursor.to_first_control()

    def press(self, key: str) -> None:
        self._refresh()
        if button := next((each for each in self._buttons() if each.key == key), None):
            self._push(button)
        elif key in _ROW_STEPS:
            self.cursor.move(_ROW_STEPS[key])
            self._pick()
        elif key in _SECTION_STEPS:
            self.cursor.change_section(_SECTION_STEPS[key])
        elif key in _COLUMN_STEPS:
            self.cursor.change_column(_COLUMN_STEPS[key])
        elif key in (" ", "enter") and self._switch():
            self._flip()
        elif key == " ":
            self._pick()
        elif self.closes_on(key):
            self.close()
        elif key == "/" and self._has_many_picks():
            self.owner.enter(Prompt(self.owner, _("Search"), self._find))

    def closes_on(self, key: str) -> bool:
        return key in (*CANCEL_KEYS, "q", self._closing_key)

    def keeps(self, key: str) -> bool:
        self._refresh()
        return any(button.key == key for button in self._buttons())

    def edits(self, key: str) -> bool:
        is_editing = bool(self.typing and self.typing.text) and key not in _ROW_STEPS | _COLUMN_STEPS
        return super().edits(key) and (len(key) == 1 or is_editing)

    def edited(self) -> None:
        self.cursor.to_top()

    def click(self, block: Block, row: int) -> None:
        """The first click on a row goes to it, and the second uses it. A switch needs only one."""
        if block in self.cursor.blocks:
            was_there = self.cursor.row_in(block) == row
            self.cursor.to_row(block, row)
            if self._switch():
                self._flip()
            elif was_there:
                self.press("enter")
            else:
                self._pick()

    def prompting(self, width: int) -> Prompting:
        self._refresh()
        return Prompting((), self.typing, self.voice.hints(self._hints(), width))

    @property
    def page(self) -> Page:
        self._refresh()
        return self._page

    def _refresh(self) -> None:
        wanted = (self.owner.revision, self.voice, dict(self.inputs))
        if wanted != self._built_for:
            self._built_for, self._page = wanted, self._build(self.inputs)
            self._blocks = [self._block_for(section) for section in self._page.sections]
        for block in self._blocks:
            block.narrow(self.typing.text if self.typing else "")
        self.cursor.keep_within([block for block in self._blocks if block.rows])

    def _block_for(self, section: Section) -> Block:
        """A section that has not changed keeps its block, so that its list is not drawn again."""
        for block in self._blocks:
            if block.section == section and block.voice is self.voice:
                self._blocks.remove(block)
                return block
        return Block(section, self.voice)

    def _hints(self) -> list[Hint]:
        buttons = self._buttons()
        keys: dict[str, list[str]] = defaultdict(list)
        for button in buttons:
            keys[self.voice(button.label)].append(self.voice.key(button.key))
        hints: list[Hint] = [(_listed(each), label) for label, each in keys.items()]
        if self._switch() and all(button.key != " " for button in buttons):
            hints.insert(0, (" ", _("switch")))
        if self._has_many_picks():
            hints.append(("/", _("find")))
        if len(self.cursor.blocks) > 1:
            hints.append(("tab", _("next part")))
        return [*hints, ("escape", _("close"))]

    def _buttons(self) -> list[Button]:
        """The row's own take the place of the page's."""
        own = self.cursor.row.buttons if self.cursor.row else ()
        taken = {button.key for button in own}
        return [*own, *(button for button in self._page.buttons if button.key not in taken)]

    def _push(self, button: Button) -> None:
        if button.disabled:
            raise Refusal(_as_text(button.disabled))
        if button.sets:
            self.inputs |= button.sets
        elif button.asks:
            begun = button.key if button.key.isdigit() else ""
            self.owner.enter(Prompt(self.owner, button.asks, partial(self._finish, button), begun))
        else:
            if button.closes:
                self.close()
            self._run(button)

    def _finish(self, button: Button, typed: str) -> None:
        """The panel closes only once the line is accepted, so that a mistyped number loses no choice."""
        if numbers := typed.replace(",", " ").split():
            self._run(replace(button, line=button.line + ",".join(map(quote, numbers))))
            if button.closes:
                self.close()

    def _has_many_picks(self) -> bool:
        return any(block.has_picks and len(block.rows) > _WORTH_A_SEARCH for block in self.cursor.blocks)

    def _find(self, typed: str) -> None:
        """Goes to a row that starts so, or else holds it. Picks come before switches."""
        sought, blocks = fold(typed), sorted(self.cursor.blocks, key=lambda each: not each.has_picks)
        rows = [(block, place, row.text) for block in blocks for place, row in enumerate(block.rows)]
        if not (found := [each for each in rows if sought in each[2]]):
            raise Refusal(_("“{text}” is not on this screen.", text=typed))
        block, place, _text = min(found, key=lambda each: not each[2].startswith(sought))
        self.cursor.to_row(block, place)
        self._pick()

    def _switch(self) -> Switch | None:
        row = self.cursor.row
        return row.control if row and isinstance(row.control, Switch) else None

    def _flip(self) -> None:
        if switch := self._switch():
            self.inputs[switch.name] = "off" if switch.on else "on"

    def _pick(self) -> None:
        row = self.cursor.row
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


def covering(controller: Controller) -> PanelDialog | None:
    """The panel that is shown in place of the screen's own panes, if one is open."""
    return next((each for each in reversed(controller.gestures) if isinstance(each, PanelDialog)), None)

"""Which row of a panel the keys apply to."""

from ultenor_tui.core.views.panels import Pick, Row
from ultenor_tui.ui.dialogs.panel_layout import Block

_WORTH_SCROLLING = 6


class Cursor:
    def __init__(self) -> None:
        self.blocks: list[Block] = []
        self._section, self._row = 0, 0

    @property
    def row(self) -> Row | None:
        return self.blocks[self._section].rows[self._row].row if self.blocks else None

    def row_in(self, block: Block) -> int | None:
        return self._row if block is self.blocks[self._section] else None

    def keep_within(self, blocks: list[Block]) -> None:
        """The page was built again, or narrowed."""
        self.blocks = blocks
        self._land_on(min(self._section, len(blocks) - 1), self._row)

    def to_top(self) -> None:
        self._section = self._row = 0

    def to_row(self, block: Block, row: int) -> None:
        self._section, self._row = self.blocks.index(block), min(row, len(block.rows) - 1)

    def to_first_control(self) -> None:
        self._land_on(next((index for index, block in enumerate(self.blocks) if block.is_active), 0))

    def move(self, rows: int) -> None:
        """Runs on into the next section of the column, unless that would change a pick on the way."""
        if not self.blocks:
            return
        here = self.blocks[self._section]
        places = [
            (section, row)
            for section, block in enumerate(self.blocks)
            if block is here or _run_together(block, here)
            for row in range(len(block.rows))
        ]
        place = places.index((self._section, self._row)) + rows
        self._section, self._row = places[max(0, min(len(places) - 1, place))]

    def change_section(self, step: int) -> None:
        self._land_on(next(iter(self._stops(step)), 0))

    def change_column(self, step: int) -> None:
        """To the top of the next column. With only one, to its next section."""
        columns = [block.section.column for block in self.blocks]
        stops = self._stops(step)
        beside = next((columns[index] for index in stops if columns[index] != columns[self._section]), None)
        if beside is None:
            self.change_section(step)
        else:
            self._land_on(min(index for index in stops if columns[index] == beside))

    def _stops(self, step: int) -> list[int]:
        """The sections ahead that can be used or scrolled; all of them, if that leaves nowhere to go."""
        count = len(self.blocks)
        ahead = [(self._section + step * far) % count for far in range(1, count + 1)]
        stops = [index for index in ahead if _is_worth_a_stop(self.blocks[index])]
        return stops if len(stops) > 1 else ahead

    def _land_on(self, section: int, row: int = 0) -> None:
        """In a list of picks the cursor is wherever the pick is."""
        if not self.blocks:
            return
        controls = [worded.row.control for worded in self.blocks[section].rows]
        row = min(row, len(controls) - 1)
        picked = [index for index, each in enumerate(controls) if isinstance(each, Pick) and each.on]
        is_among_picks = section != self._section or isinstance(controls[row], Pick)
        self._section = section
        self._row = picked[0] if picked and row not in picked and is_among_picks else row


def _is_worth_a_stop(block: Block) -> bool:
    return block.is_active or len(block.rows) > _WORTH_SCROLLING


def _run_together(one: Block, other: Block) -> bool:
    return one.section.column == other.section.column and not (one.has_picks or other.has_picks)

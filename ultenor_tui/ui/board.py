"""Where one viewer is looking in an encounter, whether they play it or replay it."""

from ultenor_tui.core.state.state import Combatant
from ultenor_tui.core.values.fields import TABLE
from ultenor_tui.core.views.view import View
from ultenor_tui.ui.table.viewport import Viewport


class Board:
    def __init__(self) -> None:
        self.table = Viewport()
        self.focus: int | None = None
        """Whose details are shown. None follows the turn."""
        self.marked: frozenset[int] = frozenset()
        """Those who are chosen for a command."""
        self.unfolded = False
        self.table_alone = False
        """The table has the whole screen."""
        self.table_folded: bool | None = None
        """None folds it away just when the miniatures are real."""
        self.log_back = 0
        self._working_flipped_at: int | None = None
        """The step at which the log's working was asked for, or put away. The next step undoes that."""

    def in_focus(self, view: View) -> Combatant | None:
        state = view.state
        if self.focus in state.combatants:
            return state.combatants[self.focus]
        if state.current and state.current.out:
            return next((who for who in state.group_of(state.current) if not who.out), state.current)
        return state.current

    def shows_table(self, view: View) -> bool:
        folded = TABLE.of(view.state) == "physical" if self.table_folded is None else self.table_folded
        return self.table_alone or not folded

    @property
    def has_strayed(self) -> bool:
        """Whether it shows something other than the present turn."""
        return self.focus is not None or self.log_back > 0 or self.table_alone

    def let_go(self) -> None:
        self.table.let_go()
        self.focus, self.log_back, self.table_alone = None, 0, False
        self._working_flipped_at = None

    def look_at(self, who: Combatant) -> None:
        self.focus = who.id
        self.table.look_at(who)

    def look_at_next(self, view: View, step: int) -> None:
        if view.lineup:
            who = self.in_focus(view)
            place = view.lineup.index(who) + step if who else min(step, 0)
            self.look_at(view.lineup[place % len(view.lineup)])

    def scroll_log(self, lines: int) -> None:
        self.log_back = max(0, self.log_back + lines)

    def flip_working(self, view: View) -> None:
        self._working_flipped_at = None if self._working_flipped_at == view.length else view.length

    def shows_working(self, view: View, usually: bool) -> bool:
        if self._working_flipped_at != view.length:
            self._working_flipped_at = None
        return usually == (self._working_flipped_at is None)

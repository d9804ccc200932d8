"""A fight with guests seated at it, and no screens."""

import pytest

from tests.fights import Fight, english
from ultenor_tui.core.errors import Refusal
from ultenor_tui.runner.runner import NARRATOR
from ultenor_tui.runner.seat_view import SeatView
from ultenor_tui.runner.seats import Seat

SKIRMISH = """
add Mago side=heroes at=10,10 init=20
add Lia side=heroes at=13,10 init=15
add Orc at=11,13 init=10
add Lurker hidden at=15,12 init=5
option real_dice=none
start
"""


class Table(Fight):
    def __init__(self, script=SKIRMISH, **how):
        super().__init__(script, **how)
        self.narrator = SeatView(self.runner, NARRATOR)
        self.ana, self.bia = self.seat("Ana", "player", "Mago"), self.seat("Bia", "player", "Lia")
        self.wall = self.seat("Wall", "spectator")

    def seat(self, name, role, *plays):
        self.runner.seats.append(Seat(name, role, plays))
        return SeatView(self.runner, self.runner.seats[-1])

    def refusal(self, action, *args):
        before = self.state
        with pytest.raises(Refusal) as refusal:
            action(*args)
        assert self.state is before
        return english(refusal.value.reason)

    def dodge_asked(self):
        """The orc hits Mago, whose player is asked how to react."""
        self.do("turn Orc")
        pending = self.narrator.submit("attack Mago dice=4,4")
        assert pending.question.key == "react"
        return pending

    def settle(self):
        """The narrator takes the usual answer to all that is open."""
        while self.runner.pending:
            self.narrator.answer(self.runner.pending[0], None)

    def read_by(self, seat_view):
        """The whole log, as that seat has it."""
        view = seat_view.view
        return [english(each.words) for number in range(1, view.length + 1) for each in view.log(number)]

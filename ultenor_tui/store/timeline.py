"""The steps in force and those undone, with the state at any of them."""

from bisect import bisect_right
from collections import deque
from operator import itemgetter

from ultenor_tui.core.state.events import Step
from ultenor_tui.core.state.evolve import take_step
from ultenor_tui.core.state.state import State

CHECKPOINT_EVERY = 250
"""In events, not steps, so that a seek costs the same in a fight whose every step moves an army."""
RECENT_STATES = 32


class Timeline:
    def __init__(self, origin: State) -> None:
        self.state = origin
        self.steps: list[Step] = []
        """Those in force: step N is `steps[N - 1]`."""
        self.undone: list[Step] = []
        """Those that can be redone, the next one last."""
        self._bounds = [0] if origin.fighting else []
        """The steps that began a fight and those that ended one, by turns."""
        self._checkpoints = [(0, origin)]
        self._since_checkpoint = 0
        self._recent: deque[State] = deque(maxlen=RECENT_STATES)
        """The states just before the present one, so that most undos replay nothing."""

    def append(self, step: Step, after: State | None = None) -> None:
        """`after` is the state that the step leads to, if the caller has already worked it out."""
        self._take(step, after or take_step(self.state, step))
        self.undone.clear()

    def undo(self) -> Step:
        step = self.steps.pop()
        self.undone.append(step)
        if self._bounds and self._bounds[-1] > len(self.steps):
            self._bounds.pop()
        if self._checkpoints[-1][0] > len(self.steps):
            self._checkpoints.pop()
            self._since_checkpoint = sum(map(_cost, self.steps[self._checkpoints[-1][0] :]))
        else:
            self._since_checkpoint -= _cost(step)
        if not self._recent:
            self._recent.extend(self._states_up_to(len(self.steps)))
        self.state = self._recent.pop()
        return step

    def redo(self) -> Step:
        step = self.undone.pop()
        self._take(step, take_step(self.state, step))
        return step

    def at(self, step: int) -> State:
        if not 0 <= step <= len(self.steps):
            raise IndexError(f"there is no step {step}")
        return self.state if step == len(self.steps) else self._states_up_to(step)[-1]

    def lull_around(self, step: int) -> tuple[int, int] | None:
        """The first and the last step of the time without a fight in which that step ends, if it does."""
        passed = bisect_right(self._bounds, step)
        if passed % 2:
            return None
        first = self._bounds[passed - 1] if passed else 0
        return first, self._bounds[passed] - 1 if passed < len(self._bounds) else len(self.steps)

    def last_fight(self) -> tuple[int, int] | None:
        """The steps that began and ended the latest fight to be over."""
        ended = len(self._bounds) // 2 * 2
        return (max(1, self._bounds[ended - 2]), self._bounds[ended - 1]) if ended else None

    def frozen(self) -> "Timeline":
        """The steps now in force, as a timeline that later steps and undos leave alone."""
        twin = Timeline(self.state)
        twin.steps, twin._checkpoints = self.steps.copy(), self._checkpoints.copy()
        twin._since_checkpoint, twin._bounds = self._since_checkpoint, self._bounds.copy()
        return twin

    def become(self, other: "Timeline") -> None:
        """Takes the other's history, so that whoever holds this timeline sees it."""
        vars(self).update(vars(other))

    def _take(self, step: Step, after: State) -> None:
        self._recent.append(self.state)
        if after.fighting != self.state.fighting:
            self._bounds.append(len(self.steps) + 1)
        self.state = after
        self.steps.append(step)
        self._since_checkpoint += _cost(step)
        if self._since_checkpoint >= CHECKPOINT_EVERY:
            self._checkpoints.append((len(self.steps), after))
            self._since_checkpoint = 0

    def _states_up_to(self, step: int) -> list[State]:
        """Each state from the nearest checkpoint to the one at `step`."""
        start, state = self._checkpoints[bisect_right(self._checkpoints, step, key=itemgetter(0)) - 1]
        states = [state]
        for earlier in self.steps[start:step]:
            states.append(take_step(states[-1], earlier))
        return states


def _cost(step: Step) -> int:
    return len(step.events) + 1

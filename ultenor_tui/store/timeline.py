"""The steps in force and those undone, with the state at any of them."""

from ultenor_tui.core.events import Step
from ultenor_tui.core.evolve import take_step
from ultenor_tui.core.state import State

CHECKPOINT_EVERY = 100


class Timeline:
    def __init__(self, origin: State) -> None:
        self.state = origin
        self.steps: list[Step] = []
        """Those in force: step N is `steps[N - 1]`."""
        self.undone: list[Step] = []
        """Those that can be redone, the next one last."""
        self._checkpoints = [origin]

    def append(self, step: Step) -> None:
        self.undone.clear()
        self._take(step)

    def undo(self) -> Step:
        self.undone.append(self.steps.pop())
        del self._checkpoints[len(self.steps) // CHECKPOINT_EVERY + 1 :]
        self.state = self._fold_to(len(self.steps))
        return self.undone[-1]

    def redo(self) -> Step:
        self._take(self.undone.pop())
        return self.steps[-1]

    def at(self, step: int) -> State:
        return self.state if step == len(self.steps) else self._fold_to(step)

    def _take(self, step: Step) -> None:
        self.state = take_step(self.state, step)
        self.steps.append(step)
        if len(self.steps) % CHECKPOINT_EVERY == 0:
            self._checkpoints.append(self.state)

    def _fold_to(self, step: int) -> State:
        state = self._checkpoints[step // CHECKPOINT_EVERY]
        for earlier in self.steps[state.step : step]:
            state = take_step(state, earlier)
        return state

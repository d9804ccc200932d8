"""A forecast that fills in while it runs. Closing it cancels the rest."""

from ultenor_tui.core.errors import Refusal
from ultenor_tui.core.rules.verbs import Verb
from ultenor_tui.core.text.words import _
from ultenor_tui.core.values.arguments import Arguments, pair, word
from ultenor_tui.core.values.kinds import Whole
from ultenor_tui.core.views.panels import Inputs, Page
from ultenor_tui.ui.dialogs.panel import PanelDialog
from ultenor_tui.ui.encounter.encounter import Action, Encounter

_REFRESH_SECONDS = 0.3


class ForecastPanel(PanelDialog):
    def __init__(self, encounter: Encounter, runs: int | None, seed: int | None) -> None:
        from ultenor_tui.forecast.runs import Forecast  # Only a forecast pays for the import.

        runner = encounter.runner
        self.forecast = Forecast(runner.game, runner.state, runs, seed)
        self._tally = self.forecast.tally()
        encounter.on_close.append(self.forecast.cancel)
        super().__init__(
            encounter, _("Forecast"), self._page_so_far, closing_key=encounter.keymap.key_of("simulate")
        )
        encounter.host.later(_REFRESH_SECONDS, self._catch_up)

    def close(self) -> None:
        self.forecast.cancel()
        super().close()

    def _page_so_far(self, inputs: Inputs) -> Page:
        from ultenor_tui.forecast.report import as_page

        self.progress = (self._tally.runs, self.forecast.runs) if self.forecast.is_running else None
        return as_page(self.forecast, self._tally)

    def _catch_up(self) -> None:
        if self not in self.owner.gestures:
            return
        was_running = self.forecast.is_running
        try:
            self._tally = self.forecast.tally()
        except Refusal:
            self.close()
            raise
        self.owner.revision += 1
        if was_running:
            self.owner.host.later(_REFRESH_SECONDS, self._catch_up)


class SimulateArgs(Arguments):
    runs = word(Whole(1, 10_000), _("FIGHTS"), default=None)
    seed = pair(Whole(0, 10**12 - 1))


def show_forecast(encounter: Encounter, args: SimulateArgs) -> None:
    encounter.enter(ForecastPanel(encounter, args.runs, args.seed))


ACTION = Action(
    Verb(
        "simulate",
        _("Forecast the fight by playing it out many times"),
        arguments=SimulateArgs,
        names=("forecast",),
        key="B",
        example="simulate 1000",
    ),
    show_forecast,
)

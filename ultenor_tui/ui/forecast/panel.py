"""A forecast that fills in while it runs. Closing it cancels the rest."""

from ultenor_tui.core.errors import Refusal
from ultenor_tui.core.text.words import _
from ultenor_tui.core.views.panels import Inputs, Page
from ultenor_tui.forecast.report import as_page
from ultenor_tui.forecast.runs import Forecast
from ultenor_tui.ui.encounter.screen import EncounterScreen
from ultenor_tui.ui.modes.panel import PanelMode

_REFRESH_SECONDS = 0.3


class ForecastPanel(PanelMode):
    def __init__(self, screen: EncounterScreen, runs: int | None, seed: int | None) -> None:
        runner = screen.runner
        self.forecast = Forecast(runner.game, runner.state, runs, seed)
        self._tally = self.forecast.tally()
        screen.on_close.append(self.forecast.cancel)
        super().__init__(
            screen, _("Forecast"), self._page_so_far, closing_key=screen.keymap.key_of("simulate")
        )
        screen.shell.host.later(_REFRESH_SECONDS, self._catch_up)

    def close(self) -> None:
        self.forecast.cancel()
        super().close()

    def _page_so_far(self, inputs: Inputs) -> Page:
        return as_page(self.forecast, self._tally)

    def _catch_up(self) -> None:
        if self not in self.screen.modes:
            return
        was_running = self.forecast.is_running
        try:
            self._tally = self.forecast.tally()
        except Refusal:
            self.close()
            raise
        self.screen.revision += 1
        if was_running:
            self.screen.shell.host.later(_REFRESH_SECONDS, self._catch_up)

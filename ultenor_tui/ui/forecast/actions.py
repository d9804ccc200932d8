"""What the forecast adds to the encounter screen."""

from __future__ import annotations

from typing import TYPE_CHECKING

from ultenor_tui.core.rules.verbs import Verb
from ultenor_tui.core.text.words import _
from ultenor_tui.core.values.arguments import Param
from ultenor_tui.core.values.kinds import Whole
from ultenor_tui.ui.encounter.action import Action, Args

if TYPE_CHECKING:
    from ultenor_tui.ui.encounter.screen import EncounterScreen


def show_forecast(screen: EncounterScreen, args: Args) -> None:
    from ultenor_tui.ui.forecast.panel import ForecastPanel

    screen.enter(ForecastPanel(screen, args["runs"], args["seed"]))


_PARAMS = (
    Param("runs", Whole(1, 10_000), shown=_("FIGHTS"), optional=True),
    Param("seed", Whole(0, 10**12 - 1), "pair"),
)
ACTIONS = (
    Action(
        Verb(
            "simulate",
            _("Forecast the fight by playing it out many times"),
            params=_PARAMS,
            names=("forecast",),
            key="B",
            example="simulate 1000",
        ),
        show_forecast,
    ),
)

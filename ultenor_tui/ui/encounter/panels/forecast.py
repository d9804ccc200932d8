"""Forecasts that fill in while they run. Closing one cancels the rest."""

from __future__ import annotations

from collections.abc import Callable
from typing import TYPE_CHECKING

from msgspec.structs import replace

from ultenor_tui.commands.verbs.mustering import TroopName, troops_of_foes
from ultenor_tui.core.errors import Refusal
from ultenor_tui.core.rules.verbs import Sources, Verb
from ultenor_tui.core.text.words import Words, _
from ultenor_tui.core.values.arguments import Arguments, pair, word
from ultenor_tui.core.values.kinds import Whole
from ultenor_tui.core.views.panels import Button, Inputs, Page
from ultenor_tui.ui.dialogs.panel import PanelDialog
from ultenor_tui.ui.encounter.encounter import Action, Encounter

if TYPE_CHECKING:  # Only a forecast pays for importing its package.
    from ultenor_tui.forecast.study import Study

_REFRESH_SECONDS = 0.2
_RUNS, _SEED = Whole(1, 10_000), Whole(0, 10**12 - 1)


class ForecastPanel(PanelDialog):
    def __init__(
        self, encounter: Encounter, title: Words, forecast: Study, build: Callable[[Inputs], Page]
    ) -> None:
        self.forecast = forecast
        encounter.on_close.append(forecast.cancel)
        super().__init__(
            encounter, title, build, encounter.push, closing_key=encounter.keymap.key_of("simulate")
        )
        self.progress, self.is_tall = forecast.progress, True
        encounter.host.later(_REFRESH_SECONDS, self._catch_up)

    def close(self) -> None:
        self.forecast.cancel()
        super().close()

    def _catch_up(self) -> None:
        if self not in self.owner.gestures:
            return
        try:
            self.forecast.require_sound()
        except Refusal:
            self.close()
            raise
        self.progress = self.forecast.progress if self.forecast.is_running else None
        self.owner.revision += 1
        if self.progress:
            self.owner.host.later(_REFRESH_SECONDS, self._catch_up)


def _sources(encounter: Encounter) -> Sources:
    return encounter.runner.context(encounter.seat).sources


class SimulateArgs(Arguments):
    runs = word(_RUNS, _("FIGHTS"), default=None)
    seed = pair(_SEED)


def show_forecast(encounter: Encounter, args: SimulateArgs) -> None:
    from ultenor_tui.forecast.report import as_page
    from ultenor_tui.forecast.runs import Forecast

    def page(inputs: Inputs) -> Page:
        how_many = Button("b", _("how many make it close?"), "balance", closes=True)
        return replace(as_page(forecast, forecast.tally()), buttons=(how_many,))

    runner = encounter.runner
    forecast = Forecast(runner.game, runner.state, args.runs, args.seed, _sources(encounter))
    encounter.enter(ForecastPanel(encounter, _("Forecast"), forecast, page))


class BalanceArgs(Arguments):
    troop = word(TroopName(), _("CREATURE"), default=None, spills=True, label=_("Creature"))
    runs = pair(_RUNS, _("FIGHTS"), label=_("Fights for each count"))
    seed = pair(_SEED)


def show_balance(encounter: Encounter, args: BalanceArgs) -> None:
    from ultenor_tui.forecast.balance import Balance
    from ultenor_tui.forecast.balance_report import as_page

    def page(inputs: Inputs) -> Page:
        picked = int(inputs["count"]) if "count" in inputs else None
        # The search may move on from the count that is picked, and Enter must not then take another.
        tallies = balance.tallies() | ({picked: balance.tally(picked)} if picked else {})
        another = Button("c", _("another creature"), "balance ", edits=True, closes=True)
        return replace(as_page(balance, dict(sorted(tallies.items())), picked), buttons=(another,))

    runner = encounter.runner
    balance = Balance(runner.game, runner.state, args.troop, args.runs, args.seed, _sources(encounter))
    encounter.enter(ForecastPanel(encounter, _("A close fight"), balance, page))


def begin_balance(encounter: Encounter) -> None:
    if troops_of_foes(encounter.view.state):
        encounter.run("balance")
    else:
        encounter.ask("balance ")


ACTIONS = (
    Action(
        Verb(
            "simulate",
            _("Forecast the fight by playing it out many times"),
            arguments=SimulateArgs,
            names=("forecast",),
            key="B",
            example="simulate 1000",
        ),
        show_forecast,
    ),
    Action(
        Verb(
            "balance",
            _("Find how many of a creature make a close fight"),
            arguments=BalanceArgs,
            example="balance Orc",
        ),
        show_balance,
        begin_balance,
    ),
)

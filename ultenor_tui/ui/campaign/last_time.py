"""What a campaign opens on: the party as it stands, the open memos, the last fight, and one key to go on."""

from collections.abc import Callable
from pathlib import Path

from ultenor_tui.core.rules.timing.calendar import date_of
from ultenor_tui.core.text.language import Translator
from ultenor_tui.core.text.words import Cell, _, joined
from ultenor_tui.core.values.power import Power, items_of
from ultenor_tui.core.views.descriptions import points_of, state_of
from ultenor_tui.core.views.panels import Button, Inputs, Page, Row, Section
from ultenor_tui.core.views.view import View
from ultenor_tui.exchange.export.recap import memo_words
from ultenor_tui.exchange.export.recording import Recording
from ultenor_tui.store.campaigns import Campaign
from ultenor_tui.store.save import Save
from ultenor_tui.ui.campaign.reading import Reading, episode_sections, memo_rows
from ultenor_tui.ui.campaign.recap import Recap
from ultenor_tui.ui.campaign.search import ask_what_to_find
from ultenor_tui.ui.controller import Controller
from ultenor_tui.ui.dialogs.panel import PanelDialog

_GO_ON = Button("enter", _("go on"), "", closes=True)
_RECAP, _SEARCH = Button("r", _("recap"), ""), Button("/", _("search"), "")


class LastTime(PanelDialog):
    """It reads the latest save, and goes further back only to find a fight."""

    def __init__(self, owner: Controller, campaign: Campaign, play: Callable[[Path], object]) -> None:
        self._reading = Reading(campaign, campaign.latest, Save.read(campaign.latest).timeline)
        self._play, self._latest = play, campaign.latest
        self._view = Recording(self._reading.timeline).final
        owner.viewer.learn(self._view.game)
        translate = Translator(owner.voice.language)
        self._episodes = self._reading.last_time("narrator", translate, with_open=False)
        title = joined(campaign.name, _("Last time"), date_of(self._view.state))
        super().__init__(owner, title, self._sheet, self._use)
        self.cursor.to_top()

    def _sheet(self, inputs: Inputs) -> Page:
        view = self._view
        memos = memo_rows(map(memo_words, view.state.memos))
        sections = (
            Section(_("The party"), _party(view)),
            Section(_("Memos"), memos),
            *episode_sections(self._episodes),
        )
        return Page(
            sections,
            (_GO_ON, _RECAP, _SEARCH),
            tuple(Cell(each, "warning") for each in self._reading.problems),
        )

    def _use(self, button: Button) -> None:
        if button == _GO_ON:
            self._play(self._latest)
        elif button == _RECAP:
            self.owner.enter(Recap(self.owner, self._reading, "narrator", whole=True))
        else:
            ask_what_to_find(self.owner, self._reading, self._play)


def _party(view: View) -> tuple[Row, ...]:
    rows = []
    for who in view.state.combatants.values():
        if who.is_hero:
            items = [_counted(each) for each in items_of(who) if each.count]
            about = joined(state_of(view, who), joined(*items, by=", ") if items else "")
            rows.append(Row((Cell(who.name, who.side), points_of(who), about)))
    return tuple(rows)


def _counted(item: Power) -> str:
    return f"{item.name} ×{item.count}" if item.count > 1 else item.name

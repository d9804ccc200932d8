"""The recap on the screen: the last fight or the whole campaign, for the narrator or the players."""

from functools import partial

from ultenor_tui.core.text.language import Translator
from ultenor_tui.core.text.words import Cell, Words, _, joined
from ultenor_tui.core.views.panels import Button, Inputs, Page, Row, Section, text_rows
from ultenor_tui.core.views.secrecy import Audience
from ultenor_tui.exchange.export import story
from ultenor_tui.exchange.export.recording import AUDIENCES
from ultenor_tui.exchange.export.story import Story
from ultenor_tui.store.save_list import safe_name
from ultenor_tui.ui.campaign.reading import LOADING, Reading, episode_sections, memo_rows, paragraph_rows
from ultenor_tui.ui.controller import Controller
from ultenor_tui.ui.dialogs.exporting import export
from ultenor_tui.ui.dialogs.panel import PanelDialog


class Recap(PanelDialog):
    def __init__(self, owner: Controller, reading: Reading, audience: Audience, whole: bool = False) -> None:
        """Only one who is given the narrator's view may change it."""
        self._reading, self._narrates = reading, audience == "narrator"
        self._audience, self._whole = audience, whole
        self._story: Story | None = None
        super().__init__(owner, _("Recap"), self._sheet, self._use)
        self.is_tall = True
        self._read()

    def _read(self) -> None:
        self._story, language = None, self.voice.language
        self.title = joined(_("Recap"), AUDIENCES[self._audience])
        self.owner.revision += 1
        asked = self._audience, self._whole

        def arrived(told: Story) -> None:
            if asked == (self._audience, self._whole):
                self._story = told
                self.owner.revision += 1
                self.cursor.to_top()

        self.owner.host.in_background(lambda: _told(self._reading, *asked, Translator(language)), arrived)

    def _sheet(self, inputs: Inputs) -> Page:
        told = self._story
        buttons = [Button("c", _("last fight") if self._whole else _("whole story"), "")]
        if self._narrates:
            buttons.append(
                Button("p", AUDIENCES["players" if self._audience == "narrator" else "narrator"], "")
            )
        if told is None:
            return Page((Section("", text_rows([Cell(LOADING, "dim")])),), tuple(buttons))
        if self.owner.viewer.is_local:
            buttons.append(Button("e", _("export"), ""))
        sections = (
            Section(story.TALLY, tuple(map(Row, told.tallies)), story.TALLY_HEADINGS),
            Section("", _as_one_text(told) if self._whole else ()),
            *(() if self._whole else episode_sections(told.episodes)),
            Section("", () if told.episodes else text_rows([story.NO_FIGHT])),
        )
        problems = self._reading.problems if self._audience == "narrator" else []
        return Page(sections, tuple(buttons), tuple(Cell(each, "warning") for each in problems))

    def _use(self, button: Button) -> None:
        if button.key == "e" and self._story:
            state = self._reading.timeline.state
            title = state.campaign or state.title or self.voice(_("Encounter"))
            name = f"{safe_name(title)}-recap-{self._audience}"
            export(self.owner, name, ".md", partial(story.story_markdown, title, self._story))
            return
        if button.key == "c":
            self._whole = not self._whole
        else:
            self._audience = "players" if self._audience == "narrator" else "narrator"
        self._read()


def _told(reading: Reading, audience: Audience, whole: bool, translate: Translator) -> Story:
    if whole:
        return story.story_of(reading.forwards(audience), translate)
    return Story(reading.last_time(audience, translate), [], [])


def _as_one_text(told: Story) -> tuple[Row, ...]:
    """A section for each of many fights would leave none of them any room."""
    parts: list[tuple[Words, tuple[Row, ...]]] = [
        (episode.title, paragraph_rows(episode)) for episode in told.episodes
    ]
    parts.append((story.STILL_OPEN, memo_rows(told.memos)))
    rows: list[Row] = []
    for title, body in parts:
        rows += [Row(()), Row((Cell(title, "strong"),)), *body] if body else []
    return tuple(rows[1:])

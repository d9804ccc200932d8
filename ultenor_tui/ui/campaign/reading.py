"""Reading a campaign back from the save that is open, for the recap and the search."""

from collections.abc import Iterable, Iterator
from itertools import chain
from pathlib import Path

from ultenor_tui.core.text.language import Translator
from ultenor_tui.core.text.words import Cell, Text, Words, _
from ultenor_tui.core.views.panels import Row, Section
from ultenor_tui.core.views.secrecy import Audience
from ultenor_tui.exchange.export.recording import Recording
from ultenor_tui.exchange.export.story import Episode, episodes_of, recordings_of
from ultenor_tui.store.campaigns import Campaign, campaign_of
from ultenor_tui.store.save import Save
from ultenor_tui.store.timeline import Timeline

LOADING = _("Reading…")
_FURTHEST_BACK = 4
"""How many saves are read in search of the last fight."""


class Reading:
    def __init__(self, campaign: Campaign | None, path: Path | None, timeline: Timeline) -> None:
        self.campaign, self.path, self.timeline = campaign, path, timeline.frozen()
        self._name = path.stem if path else ""
        self.earlier = campaign.before(self._name) if campaign else ()
        self.problems: list[Text] = campaign.problems() if campaign else []

    @classmethod
    def of(cls, save: Save) -> "Reading":
        is_in_one = save.timeline.state.campaign
        return cls(campaign_of(save.path) if save.path and is_in_one else None, save.path, save.timeline)

    def forwards(self, audience: Audience) -> Iterator[Recording]:
        """The saves that led to this one, and then itself."""
        yield from (recording for _path, recording in self._read(self.earlier, audience))
        yield Recording(self.timeline, audience)

    def everything(self) -> Iterator[tuple[Path | None, Recording]]:
        """This save, and then the campaign's whole story from its end."""
        yield self.path, Recording(self.timeline)
        saves = self.campaign.story if self.campaign else ()
        yield from self._read([name for name in reversed(saves) if name != self._name], "narrator")

    def last_time(self, audience: Audience, translate: Translator, with_open: bool = True) -> list[Episode]:
        """The last fight, and whatever has been worth telling since."""
        told: list[Episode] = []
        earlier = (
            recording for _path, recording in self._read(self.earlier[::-1][:_FURTHEST_BACK], audience)
        )
        for recording in chain([Recording(self.timeline, audience)], earlier):
            told.insert(0, episodes_of(recording, translate, with_open and not told)[-1])
            if told[0].is_a_fight:
                break
        return [each for each in told if each.paragraphs]

    def _read(self, saves: Iterable[str], audience: Audience) -> Iterable[tuple[Path, Recording]]:
        return recordings_of(self.campaign, saves, audience, self.problems) if self.campaign else ()


def episode_sections(episodes: list[Episode]) -> list[Section]:
    return [Section(each.title, paragraph_rows(each)) for each in episodes]


def paragraph_rows(episode: Episode) -> tuple[Row, ...]:
    """With an empty row between two paragraphs, so that one who reads aloud keeps their place."""
    return tuple(row for text in episode.paragraphs for row in (Row(()), Row((text,))))[1:]


def memo_rows(memos: Iterable[Words]) -> tuple[Row, ...]:
    return tuple(Row((Cell("•", "dim"), memo)) for memo in memos)

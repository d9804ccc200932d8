"""A look inside a save or an example: who is in it, and how it begins or where it left off."""

from ultenor_tui.core.text.words import Words, joined
from ultenor_tui.core.views.descriptions import headline, standing_of
from ultenor_tui.core.views.view import View
from ultenor_tui.ui.home.listings import LOADING, Listing
from ultenor_tui.ui.text.gist import folded
from ultenor_tui.ui.text.lines import Line, padded, strung, width_of, wrapped
from ultenor_tui.ui.text.voice import Voice
from ultenor_tui.ui.widgets.lines import Lines
from ultenor_tui.ui.widgets.log import sentence_lines

_ROOMY_HEIGHT = 14


class StoryPane(Lines):
    _view: View | None = None
    _listing: Listing | None = None

    def show_story(self, voice: Voice, listing: Listing | None, view: View | None, problem: Words) -> None:
        self._voice, self._listing, self._view, self._problem = voice, listing, view, problem
        self.redraw((voice, listing, view, problem))

    def draw(self, width: int, height: int) -> list[Line]:
        view, listing = self._view, self._listing
        self.entitle(
            self._voice.line(
                joined(view.state.title or view.state.campaign or view.game.shown_title, headline(view)),
                "title",
            )
            if view
            else []
        )
        if listing is None:
            return []
        if self._problem:
            return wrapped(self._voice.line(self._problem, "warning"), width)
        if view is None:
            return [self._voice.line(LOADING, "dim")]
        cast = [[], *self._cast(view)[: height // 2], []] if height >= _ROOMY_HEIGHT else []
        return [*cast, *self._story(listing, view, width, height - len(cast))]

    def _cast(self, view: View) -> list[Line]:
        voice = self._voice
        names = [voice.line(who.name, "dim" if who.out else who.side) for who in view.lineup]
        width = min(24, max(map(width_of, names), default=0))
        return [
            strung(
                [[(f"{who.label:2}", "key")], padded(name, width), voice.cells(standing_of(view, who), ", ")],
                (" ", ""),
            )
            for who, name in zip(view.lineup, names, strict=True)
        ]

    def _story(self, listing: Listing, view: View, width: int, height: int) -> list[Line]:
        """How an example begins, and where a save left off."""
        voice = self._voice
        numbers = range(max(1, view.length - height), view.length + 1)
        is_example = listing.kind not in ("campaign", "save", "deleted")
        if is_example and (intro := [entry for entry in view.latest if entry.tone == "speech"]):
            return [line for entry in intro for line in wrapped(voice.line(entry.words, entry.tone), width)]
        sentences = [each for number in numbers for each in folded(voice, view, view.log(number))][-height:]
        lines = [line for sentence in sentences for line in sentence_lines(voice, view, sentence, width)]
        return lines if is_example else lines[-height:]

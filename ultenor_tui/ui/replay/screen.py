"""The replay screen. It works on a copy of the timeline, so it has no way to change the save."""

from collections.abc import Callable
from functools import partial
from pathlib import Path

from ultenor_tui.core.errors import Refusal
from ultenor_tui.core.text.words import Tone, _, joined
from ultenor_tui.exchange.export.recording import AUDIENCES, Recording
from ultenor_tui.store.save import Save
from ultenor_tui.ui.drawing.lines import Line, flowed, strung, width_of
from ultenor_tui.ui.drawing.surface import Surface
from ultenor_tui.ui.drawing.voice import Hint
from ultenor_tui.ui.modes.prompt import Prompt
from ultenor_tui.ui.panes.board import Board
from ultenor_tui.ui.replay import files
from ultenor_tui.ui.replay.playhead import Playhead
from ultenor_tui.ui.replay.track import MARKS, legend, track
from ultenor_tui.ui.screen import Screen
from ultenor_tui.ui.shell import Shell

SPEEDS = (0.5, 1.0, 2.0, 4.0, 8.0)
_SHORTEST_SECONDS, _LONGEST_SECONDS, _LETTERS_A_SECOND = 0.6, 5.0, 50
_ROOMY_HEIGHT = 36


class ReplayScreen(Screen):
    def __init__(
        self,
        shell: Shell,
        save: Save,
        narrates: Callable[[], bool] = lambda: True,
        go_on: Callable[[Path], object] | None = None,
    ) -> None:
        """`narrates` is asked at every frame, since a guest's role can change. `go_on` plays a branch."""
        super().__init__(shell)
        self.narrates, self.go_on = narrates, go_on
        self.name = save.path.stem if save.path else save.timeline.state.title
        self.head = Playhead(save.timeline, "narrator" if narrates() else "players")
        self.board = Board(shell)
        self.speed = 1.0
        self._playing: object = None
        """Stands for the present wait, so that a timer left from an earlier one does nothing."""
        self._sought = ""
        self._hits: tuple[Recording, list[int]] | None = None
        self._all_hints = False
        self._keys = self._bindings()
        shell.learn(self.head.recording.game)
        if save.notices and narrates():
            self.tell(joined(*save.notices, by=" "), "warning")

    @property
    def makes_files(self) -> bool:
        return self.shell.is_local and self.narrates()

    def press(self, key: str) -> None:
        if key in self._keys:
            self._keys[key]()
        else:
            # The arrows move through time here, so it takes Shift to move them over the table.
            is_arrow = key in ("shift+left", "shift+right", "shift+up", "shift+down")
            self.board.press(key.removeprefix("shift+") if is_arrow else key, self.head.view)

    def closed(self) -> None:
        self._playing = None

    def draw(self, surface: Surface) -> None:
        head, width = self.head, surface.width - 2
        if head.recording.audience == "narrator" and not self.narrates():
            head.watch_as("players")
        *upper, bottom = self.footer(width)
        footer = [*track(head.recording, head.position, width), *upper]
        self.board.draw(
            surface.part(0, 0, surface.width, surface.height - 1), head.view, self._badge(), footer
        )
        surface.line(surface.height - 1, bottom, 1)

    def idle_footer(self, width: int) -> list[Line]:
        voice = self.voice
        always = voice.hints([("?", _("keys")), ("q", _("back"))], width)[0]
        if self._all_hints or self.shell.size[1] >= _ROOMY_HEIGHT:
            each_hint = (voice.hints([hint], width)[0] for hint in self._hints())
            return flowed([*each_hint, legend(voice), always], width)
        return [strung([voice.hints(self._hints(), width - width_of(always) - 2)[0], always])]

    def _hints(self) -> list[Hint]:
        """The most needed first, since a narrow screen shows only one line of them."""
        return [
            (" ", _("pause") if self._playing else _("play")),
            ("←→", _("step")),
            *([("c", _("continue from here"))] if self.makes_files else []),
            ("↑↓", _("turn")),
            ("r/R", _("round")),
            ("f", _("search")),
            ("s", _("speed")),
            *([("v", _("other view"))] if self.narrates() else []),
            ("m/M", _("mark")),
            ("n/N", _("next match")),
            ("Home/End", _("start, end")),
            *([("e", _("export"))] if self.makes_files else []),
            ("tab", _("details")),
            ("Shift+←→↑↓", _("table")),
        ]

    def _bindings(self) -> dict[str, Callable[[], object]]:
        return {
            " ": self._play_or_pause,
            "right": lambda: self._go(self.head.position + 1),
            "left": lambda: self._go(self.head.position - 1),
            "down": partial(self._skip, 1, "turn"),
            "up": partial(self._skip, -1, "turn"),
            "r": partial(self._skip, 1, "round"),
            "R": partial(self._skip, -1, "round"),
            "m": partial(self._skip, 1, *MARKS),
            "M": partial(self._skip, -1, *MARKS),
            "home": lambda: self._go(0),
            "end": lambda: self._go(self.head.recording.last),
            "s": lambda: self._change_speed(1 if self.speed < SPEEDS[-1] else -len(SPEEDS)),
            "+": partial(self._change_speed, 1),
            "-": partial(self._change_speed, -1),
            "n": partial(self._find, 1),
            "N": partial(self._find, -1),
            "v": self._change_view,
            "c": partial(self._with_files, files.ask_to_continue),
            "e": partial(self._with_files, files.ask_to_export),
            **dict.fromkeys(("f", "/"), self._ask_what_to_find),
            **dict.fromkeys(("?", "f1"), self._show_or_hide_hints),
            **dict.fromkeys(("q", "escape"), self.shell.close),
        }

    def _badge(self) -> Line:
        head, audience = self.head, self.head.recording.audience
        speed = joined("×", self.speed, by="") if self.speed != 1 else ""
        parts = [
            self.voice.line(AUDIENCES[audience], "lit") if audience == "players" else [],
            self.voice.line(joined("▶" if self._playing else "", speed, by=" "), "dim"),
            self.voice.line(_("replay {step}/{last}", step=head.position, last=head.recording.last), "key"),
        ]
        return strung(parts, (" · ", "dim"))

    def _go(self, position: int) -> None:
        self.head.go(position)
        self._playing, self.board.log_back = None, 0

    def _skip(self, way: int, *tones: Tone) -> None:
        landmarks = self.head.recording.landmarks
        self.head.skip(sorted(position for tone in tones for position in landmarks[tone]), way)
        self._playing, self.board.log_back = None, 0

    def _play_or_pause(self) -> None:
        if self._playing:
            self._playing = None
        else:
            self._advance()

    def _advance(self) -> None:
        self._go(1 if self.head.at_end else self.head.position + 1)
        if not self.head.at_end:
            self._linger()

    def _linger(self) -> None:
        """A step stays up for about as long as it takes to read."""
        self._playing = wait = object()
        letters = sum(len(self.voice(entry.words)) for entry in self.head.view.latest)
        seconds = min(_LONGEST_SECONDS, _SHORTEST_SECONDS + letters / _LETTERS_A_SECOND)
        self.shell.host.later(
            seconds / self.speed, lambda: self._advance() if self._playing is wait else None
        )

    def _change_speed(self, by: int) -> None:
        self.speed = SPEEDS[max(0, min(len(SPEEDS) - 1, SPEEDS.index(self.speed) + by))]
        if self._playing:
            self._linger()

    def _change_view(self) -> None:
        if not self.narrates():
            raise Refusal(_("This replay shows only what the players saw."))
        self.head.watch_as("players" if self.head.recording.audience == "narrator" else "narrator")

    def _show_or_hide_hints(self) -> None:
        self._all_hints = not self._all_hints

    def _with_files(self, ask: Callable[["ReplayScreen"], None]) -> None:
        if not self.makes_files:
            raise Refusal(_("Only the narrator can do that, at the host's own keyboard."))
        self._playing = None
        ask(self)

    def _ask_what_to_find(self) -> None:
        def accept(text: str) -> None:
            if text:
                self._sought, self._hits = text, None
            if self._sought:
                self._find(1)

        self._playing = None
        self.enter(Prompt(self, _("Search the log"), accept))

    def _find(self, way: int) -> None:
        recording, sought = self.head.recording, self._sought

        def found(hits: list[int]) -> None:
            if (recording, sought) == (self.head.recording, self._sought):
                self._hits = recording, hits
                self._show_hit(hits, way)

        if not sought:
            self._ask_what_to_find()
        elif self._hits and self._hits[0] is recording:
            self._show_hit(self._hits[1], way)
        else:
            # Putting a long log into words takes a while, and a host has guests to answer meanwhile.
            self.tell(_("Searching…"), "dim")
            self.shell.host.in_background(partial(recording.search, sought, self.voice), found)

    def _show_hit(self, hits: list[int], way: int) -> None:
        if not hits:
            self.tell(_("“{text}” is not in the log.", text=self._sought), "warning")
            return
        index = self.head.next_of(hits, way) % len(hits)
        self._go(hits[index])
        self.tell(
            _(
                "“{text}”: {index} of {total}. n goes on, N back.",
                text=self._sought,
                index=index + 1,
                total=len(hits),
            )
        )

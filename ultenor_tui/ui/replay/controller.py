"""What the replay's keys do. It works on a copy of the timeline, so it has no way to change the save."""

from collections.abc import Callable
from functools import partial
from pathlib import Path

from ultenor_tui.core.text.words import Tone, _, joined
from ultenor_tui.exchange.export.recording import AUDIENCES, Recording
from ultenor_tui.exchange.games.finding import game_of
from ultenor_tui.store.save import Save, write_branch
from ultenor_tui.ui.board import Board
from ultenor_tui.ui.controller import Controller, Host
from ultenor_tui.ui.dialogs.prompt import Prompt
from ultenor_tui.ui.dialogs.save_name import ask_for_name
from ultenor_tui.ui.replay.exporting import offer_exports
from ultenor_tui.ui.replay.playhead import MARKS, Playhead
from ultenor_tui.ui.table.viewport import LOOKING_KEYS
from ultenor_tui.ui.text.gist import folded
from ultenor_tui.ui.text.lines import Line, flowed, strung
from ultenor_tui.ui.text.voice import Hint

SPEEDS = (0.5, 1.0, 2.0, 4.0, 8.0)
_SHORTEST_SECONDS, _LONGEST_SECONDS, _LETTERS_A_SECOND = 0.6, 5.0, 50
_ROOMY_HEIGHT = 36


class ReplayController(Controller):
    screen = "replay"

    def __init__(
        self,
        host: Host,
        save: Save,
        go_on: Callable[[Path], object],
        narrates: Callable[[], bool] = lambda: True,
    ) -> None:
        """`narrates` is asked at every frame, since a guest's role can change. `go_on` plays a branch."""
        super().__init__(host)
        self.narrates, self.go_on = narrates, go_on
        self.name = save.path.stem if save.path else save.timeline.state.title
        self.head = Playhead(save.timeline, "narrator" if narrates() else "players")
        self.board = Board()
        self.speed = 1.0
        self._playing: object = None
        """Stands for the present wait, so that a timer left from an earlier one does nothing."""
        self._sought = ""
        self._hits: tuple[Recording, list[int]] | None = None
        self.shows_all_keys = False
        self.leaving_keys: tuple[str, ...] = ()
        """They go back to the screen beneath, and are pressed there."""
        self.viewer.learn(self.head.recording.game)
        if save.notices and narrates():
            self.tell(joined(*save.notices, by=" "), "warning")

    @property
    def makes_files(self) -> bool:
        return self.viewer.is_local and self.narrates()

    @property
    def is_playing(self) -> bool:
        return self._playing is not None

    def claims(self, key: str) -> bool:
        """The arrows move through time here, so it takes Shift to move them over the table."""
        return key in self.leaving_keys or (
            key in LOOKING_KEYS and (key.startswith("shift+") or key.isdigit())
        )

    def press(self, key: str) -> None:
        if key in self.leaving_keys:
            self.host.close()
            self.host.controllers[-1].receive(key)
        else:
            self.board.table.press(key.removeprefix("shift+"), self.head.view)

    def closed(self) -> None:
        self._playing = None

    def before_showing(self) -> None:
        if self.head.recording.audience == "narrator" and not self.narrates():
            self.head.watch_as("players")

    def idle_lines(self, width: int) -> list[Line]:
        if not (self.shows_all_keys or self.host.size[1] >= _ROOMY_HEIGHT):
            return []
        signs = ([(sign, tone), (" " + self.voice(label), "dim")] for tone, (sign, label) in MARKS.items())
        return flowed([*(self.voice.hint(*each) for each in self._hints()), strung(signs)], width)

    def _hints(self) -> list[Hint]:
        """Those that the footer has no room for."""
        return [
            ("↑↓", _("turn")),
            ("r/R", _("round")),
            ("s", _("speed")),
            *([("v", _("other view"))] if self.narrates() else []),
            ("=", _("working")),
            ("m/M", _("mark")),
            ("n/N", _("next match")),
            ("Home/End", _("start, end")),
            *([("e", _("export"))] if self.makes_files else []),
            ("tab", _("details")),
            ("Shift+←→↑↓", _("table")),
        ]

    def badge(self) -> Line:
        head, audience = self.head, self.head.recording.audience
        speed = joined("×", self.speed, by="") if self.speed != 1 else ""
        parts = [
            self.voice.line(AUDIENCES[audience], "lit") if audience == "players" else [],
            self.voice.line(joined("▶" if self._playing else "", speed, by=" "), "dim"),
            self.voice.line(_("replay {step}/{last}", step=head.position, last=head.recording.last), "key"),
        ]
        return strung(parts, (" · ", "dim"))

    def go(self, position: int) -> None:
        self.head.go(position)
        self._playing, self.board.log_back = None, 0

    def show_step(self, number: int) -> None:
        """Goes to the save's step of that number or, once there, shows its working."""
        position = self.head.recording.position_of(number)
        if position == self.head.position:
            self.board.flip_working(self.head.view)
        self.go(position)

    def skip(self, way: int, *tones: Tone) -> None:
        landmarks = self.head.recording.landmarks
        self.head.skip(sorted(position for tone in tones for position in landmarks[tone]), way)
        self._playing, self.board.log_back = None, 0

    def pause(self) -> None:
        self._playing = None

    def play(self) -> None:
        self.go(1 if self.head.at_end else self.head.position + 1)
        if not self.head.at_end:
            self._linger()

    def _linger(self) -> None:
        """A step stays up for about as long as it takes to read."""
        self._playing = wait = object()
        view = self.head.view
        letters = sum(len(self.voice(each.words)) for each in folded(self.voice, view, view.latest))
        seconds = min(_LONGEST_SECONDS, _SHORTEST_SECONDS + letters / _LETTERS_A_SECOND)
        self.host.later(seconds / self.speed, lambda: self.play() if self._playing is wait else None)

    def change_speed(self, by: int) -> None:
        """0 goes round them all."""
        place = SPEEDS.index(self.speed)
        self.speed = SPEEDS[max(0, min(len(SPEEDS) - 1, place + by)) if by else (place + 1) % len(SPEEDS)]
        if self._playing:
            self._linger()

    def change_view(self) -> None:
        self.head.watch_as("players" if self.head.recording.audience == "narrator" else "narrator")

    def ask_to_continue(self) -> None:
        def branch(path: Path) -> None:
            write_branch(self.head.timeline, path, self.head.step)
            self.go_on(path)
            self.host.controllers[-1].tell(
                _("You are now in “{name}”. The old save is as it was.", name=path.stem)
            )

        self.pause()
        game_of(self.head.recording.last_state)  # Refuse now if it is not installed, and leave no file.
        ask_for_name(self, _("New save from step {step}", step=self.head.step), self.name, branch)

    def ask_to_export(self) -> None:
        self.pause()
        offer_exports(self, self.head.recording, self.name)

    def ask_what_to_find(self) -> None:
        def accept(text: str) -> None:
            if text:
                self._sought, self._hits = text, None
            if self._sought:
                self.find(1)

        self._playing = None
        self.enter(Prompt(self, _("Search the log"), accept))

    def find(self, way: int) -> None:
        recording, sought = self.head.recording, self._sought

        def found(hits: list[int]) -> None:
            if (recording, sought) == (self.head.recording, self._sought):
                self._hits = recording, hits
                self._show_hit(hits, way)

        if not sought:
            self.ask_what_to_find()
        elif self._hits and self._hits[0] is recording:
            self._show_hit(self._hits[1], way)
        else:
            # Putting a long log into words takes a while, and a host has guests to answer meanwhile.
            self.tell(_("Searching…"), "dim")
            self.host.in_background(partial(recording.search, sought, self.voice), found)

    def _show_hit(self, hits: list[int], way: int) -> None:
        if not hits:
            self.tell(_("“{text}” is not in the log.", text=self._sought), "warning")
            return
        index = self.head.next_of(hits, way) % len(hits)
        self.go(hits[index])
        self.tell(
            _(
                "“{text}”: {index} of {total}. n goes on, N back.",
                text=self._sought,
                index=index + 1,
                total=len(hits),
            )
        )

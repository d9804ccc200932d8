"""Standard input, and standard output and error in the user's language."""

import io
import sys
from collections.abc import Iterable

import msgspec

from ultenor_tui.core.errors import Malformed
from ultenor_tui.core.game import Game
from ultenor_tui.core.text.language import Translator, locale_language
from ultenor_tui.core.text.words import _


class Console:
    def __init__(self) -> None:
        self.translate = Translator(locale_language())
        for stream in (sys.stdout, sys.stderr):
            if isinstance(stream, io.TextIOWrapper):
                # Windows gives a pipe or a file its old code page, which has no − and no →.
                is_code_page = stream.encoding.lower().startswith("cp") and not stream.isatty()
                stream.reconfigure(encoding="utf-8" if is_code_page else None, errors="replace")

    @property
    def language(self) -> str:
        return self.translate.language

    def speak(self, language: str) -> None:
        if language != self.language:
            self.translate = Translator(language)

    def learn(self, game: Game) -> None:
        """Takes in that game's own catalogue."""
        self.translate.include(game.locales)

    def say(self, words: object) -> None:
        print(self.translate(words))

    def table(self, rows: Iterable[Iterable[object]]) -> None:
        cells = [[self.translate(words) for words in row] for row in rows]
        widths = [max(map(len, column)) for column in zip(*cells, strict=True)]
        for row in cells:
            print(" ".join(cell.ljust(width) for cell, width in zip(row, widths, strict=True)).rstrip())

    def complain(self, words: object) -> None:
        print(f"ultenor: {self.translate(words)}", file=sys.stderr)

    def write_json(self, value: object) -> None:
        self.write_file(msgspec.json.format(msgspec.json.encode(value)).decode() + "\n")

    def write_file(self, text: str) -> None:
        """Output that is a file's content is UTF-8, whatever the terminal's encoding."""
        sys.stdout.flush()
        sys.stdout.buffer.write(text.encode("utf-8", errors="replace"))


def within_limit(data: bytes, limit: int) -> bytes:
    """For a read that asked for more than the limit, so that input is refused and never cut short."""
    if len(data) > limit:
        raise Malformed(_("The input is too large: the limit is {megabytes} MB.", megabytes=limit // 10**6))
    return data

"""All that crosses the socket, as JSON. Text is translated, and a combatant goes by the page's number."""

from typing import Annotated, Literal, TypeAlias

from msgspec import Meta, Struct

from ultenor_tui.core.table.terrain import Point, Span
from ultenor_tui.exchange.page.frames import Fact, Line

MOST_VALUES = 64
Filled: TypeAlias = Annotated[
    dict[str, Annotated[list[str], Meta(max_length=MOST_VALUES)]], Meta(max_length=MOST_VALUES)
]
"""What a player has put in each blank, by its name."""


class Message(Struct, tag=str.lower, frozen=True):
    """Its class, in lower case, is its `type`."""


# From the page.


class Hello(Message, frozen=True):
    link: str
    languages: list[str] = []


class Ping(Message, frozen=True):
    """A phone that has slept cannot otherwise tell that its socket is dead."""


class Sketch(Message, tag="draft", frozen=True):
    """Asks for a `Draft`. It spends nothing."""

    id: int
    action: str
    values: Filled = {}


class Do(Message, frozen=True):
    id: int
    line: str
    file: str | None = None
    """What the form's blank of that kind holds: a character, which would not fit on a line."""


class Answer(Message, frozen=True):
    id: int
    question: str
    answer: str | None = None
    """A choice's value, or typed dice. None leaves it to the app's dice."""


class Cancel(Message, frozen=True):
    id: int
    question: str


Request: TypeAlias = Ping | Sketch | Do | Answer | Cancel


# To the page.


class LogChange(Struct, frozen=True):
    drop: int
    """How many steps to take from its end first."""
    add: list[list[Line]]


class Update(Message, tag="view", frozen=True, omit_defaults=True):
    whole: bool
    """All that was sent before is to be forgotten."""
    set: dict[str, object]
    """The scene's keys, and those of `Display`. None removes one."""
    log: LogChange | None = None


class Pong(Message, frozen=True):
    pass


class Done(Message, frozen=True):
    id: int
    refusal: str | None = None


class Notice(Message, frozen=True):
    text: str


class Bye(Message, frozen=True):
    reason: str
    retry: bool


class Option(Struct, frozen=True):
    value: str
    label: str
    note: str = ""
    barred: str = ""
    """Why it cannot be chosen."""
    who: int | None = None


BlankKind: TypeAlias = Literal["who", "place", "choice", "flag", "number", "text", "prose", "file"]


class Blank(Struct, frozen=True):
    name: str
    label: str
    kind: BlankKind
    needed: bool
    many: bool
    value: list[str]
    choices: list[Option]
    least: int | None = None
    most: int | None = None


class Shade(Struct, frozen=True):
    ink: str
    spans: list[Span]


class Overlay(Struct, frozen=True):
    shades: list[Shade] = []
    path: list[Point] = []
    marked: list[int] = []


class Draft(Message, frozen=True):
    """An action's form as far as it is filled in, and what would come of it."""

    id: int
    action: str
    title: str = ""
    blanks: list[Blank] = []
    map: Overlay = Overlay()
    preview: list[str] = []
    refusal: str = ""
    line: str | None = None
    """What to `Do`, once the player confirms. None while it cannot be done."""


# The values of an update's own keys.


class Part(Struct, frozen=True):
    name: str
    role: str
    language: str
    title: str
    trusted: bool
    paused: str


class Heading(Struct, frozen=True):
    """Of a sheet."""

    name: str
    vitals: list[Fact]
    parts: list[str]
    """Their titles."""


class Turn(Struct, frozen=True):
    mine: bool
    before: int | None
    text: str


Group: TypeAlias = Literal["main", "more", "talk", "sheet"]


class Offer(Struct, frozen=True):
    id: str
    label: str
    about: str
    group: Group


class Reply(Struct, frozen=True):
    value: str
    label: str
    usual: bool


class Asked(Struct, frozen=True, omit_defaults=True):
    """It has either `choices`, or `dice` and `typed`."""

    id: str
    prompt: str
    details: list[str]
    cancel: bool
    choices: list[Reply] | None = None
    dice: str | None = None
    typed: bool | None = None

"""All that can happen, in any game. Tags and fields are the save format: add, but never alter."""

from typing import Literal, TypeAlias

from ultenor_tui.core.state.state import Combatant, Effect, Memo, Odds, Outcome, OwedEntry, Value
from ultenor_tui.core.table.terrain import Caption, Point, Span, Table
from ultenor_tui.core.text.words import Record, Text, Tone


class BaseEvent(Record, frozen=True, tag_field="t"):
    pass


class Joined(BaseEvent, frozen=True, tag="joined"):
    combatant: Combatant


class Left(BaseEvent, frozen=True, tag="left"):
    """Its place in the order and the tests that it owed go with it."""

    who: int


class Queued(BaseEvent, frozen=True, tag="queued"):
    order: tuple[int, ...]
    passed: tuple[int, ...] = ()


class RoundBegan(BaseEvent, frozen=True, tag="round"):
    """Action counters are for one round, so they start again from nothing."""

    round: int


class TurnBegan(BaseEvent, frozen=True, tag="turn"):
    who: int | None
    reached: tuple[int, ...] = ()
    """Those whose place came up: its group, or those who were passed over."""


class Moved(BaseEvent, frozen=True, tag="moved"):
    """It is now at the path's last point; an empty path takes it off the table."""

    who: int
    path: tuple[Point, ...]


class TimePassed(BaseEvent, frozen=True, tag="time"):
    seconds: int


class EffectSet(BaseEvent, frozen=True, tag="effect"):
    """An effect began, or the one with its id changed."""

    who: int
    effect: Effect


class EffectEnded(BaseEvent, frozen=True, tag="effect-ended"):
    who: int
    id: int


class Owed(BaseEvent, frozen=True, tag="owed"):
    """A test came to be owed, or the one with its id changed."""

    due: OwedEntry


class Settled(BaseEvent, frozen=True, tag="settled"):
    ids: tuple[int, ...]


class MemoSet(BaseEvent, frozen=True, tag="memo"):
    """A memo was written, or the one with its id changed. One that is done leaves the state."""

    memo: Memo


class EncounterSet(BaseEvent, frozen=True, tag="encounter"):
    key: Literal["title", "phase", "house", "campaign", "first_midnight", "pack"]
    value: Value


class OptionSet(BaseEvent, frozen=True, tag="option"):
    key: str
    value: Value


CombatantKey: TypeAlias = Literal[
    "name", "kind", "label", "side", "actions", "initiative", "group",
    "out", "delay", "hidden", "fogged", "provisional",
]  # fmt: skip


class CombatantSet(BaseEvent, frozen=True, tag="combatant"):
    who: int
    key: CombatantKey
    value: Value


class SheetSet(BaseEvent, frozen=True, tag="sheet"):
    """None takes the field off the sheet."""

    who: int
    key: str
    value: Value


class MarkSet(BaseEvent, frozen=True, tag="mark"):
    """A mark on a combatant, or on the encounter when `who` is None. A value of None erases it."""

    who: int | None
    key: str
    value: Value


class TableLaid(BaseEvent, frozen=True, tag="table"):
    table: Table


class Painted(BaseEvent, frozen=True, tag="painted"):
    ground: str
    spans: tuple[Span, ...]


class Captioned(BaseEvent, frozen=True, tag="captions"):
    captions: tuple[Caption, ...]


class Resized(BaseEvent, frozen=True, tag="resized"):
    """How a save holds a `TableLaid` that only grew or cut the table."""

    width: int
    height: int


class Edit(Record, frozen=True):
    at: int
    drop: int = 0
    add: tuple[Value, ...] = ()


Part: TypeAlias = Literal["captions", "order", "passed", "sheet", "mark"]


class Edited(BaseEvent, frozen=True, tag="edited"):
    """How a save holds a small change to a long list. A mapping counts as the list of its pairs."""

    part: Part
    edits: tuple[Edit, ...]
    who: int | None = None
    key: str = ""


class FogSet(BaseEvent, frozen=True, tag="fog"):
    """Fog falls over the whole table, so that players remember nothing of it, or it lifts."""

    on: bool


class GroundSeen(BaseEvent, frozen=True, tag="seen"):
    """Players now remember these spans as this ground."""

    ground: str
    spans: tuple[Span, ...]


class Said(BaseEvent, frozen=True, tag="said"):
    """A line of the log."""

    text: Text
    tone: Tone = "plain"
    secret: bool = False
    offer: str = ""
    """A command line that the narrator may run with one key."""
    to: tuple[str, ...] = ()
    """The guests who read it although it is secret."""


class Rolled(BaseEvent, frozen=True, tag="rolled"):
    """A pass-or-fail test, which is a line of the log too."""

    outcome: Outcome
    secret: bool = False
    secret_odds: bool = False
    seen_odds: Odds | None = None
    """What players read instead of its own odds, where a secret effect has changed those."""


class Thrown(BaseEvent, frozen=True, tag="thrown"):
    """How dice fell, so that the step can be given another target and keep them. Nobody is shown it."""

    who: int | None
    key: str
    count: int
    sides: int
    faces: tuple[int, ...] = ()
    total: int | None = None
    success: bool | None = None


Event: TypeAlias = (
    Joined | Left | Queued | RoundBegan | TurnBegan | Moved | TimePassed
    | EffectSet | EffectEnded | Owed | Settled | MemoSet
    | EncounterSet | OptionSet | CombatantSet | SheetSet | MarkSet
    | TableLaid | Painted | Captioned | FogSet | GroundSeen
    | Said | Rolled | Thrown
    | Resized | Edited
)  # fmt: skip


class Step(Record, frozen=True):
    """One command and all that came of it: one record in the save, and one undo."""

    line: str
    events: tuple[Event, ...]
    secret: bool = False
    """Nothing in it showed to the players."""
    by: str = ""
    """The guest who gave it."""

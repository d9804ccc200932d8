"""All that a pack may say. Each class is a section of the TOML file, and each attribute one of its keys."""

from typing import Annotated, Literal, TypeAlias

from msgspec import Meta, Struct

Id: TypeAlias = Annotated[str, Meta(pattern=r"^[^\W\d]\w*$", max_length=40)]
Label: TypeAlias = Annotated[str, Meta(max_length=80)]
Prose: TypeAlias = Annotated[str, Meta(max_length=1000)]
Key: TypeAlias = Annotated[str, Meta(pattern="^[A-Za-z]?$")]
FileName: TypeAlias = Annotated[str, Meta(pattern=r"^(\w[\w .-]*\.toml)?$", max_length=100)]
Pattern: TypeAlias = Annotated[str, Meta(max_length=300)]
Number: TypeAlias = Annotated[int, Meta(ge=-999_999, le=999_999)]
Source: TypeAlias = str | Number | bool
"""A formula as it is written: in quotation marks, unless it is a bare number, `true` or `false`."""


class Section(Struct, frozen=True, kw_only=True, forbid_unknown_fields=True, omit_defaults=True):
    pass


class Field(Section, frozen=True):
    """One value on a sheet, a weapon or a power."""

    label: Label = ""
    """What the screen calls it. Left out, that is its id."""
    short: Label = ""
    """What the queue, the party board and the one in focus call it. Left out, that is its label."""
    kind: Literal["number", "flag", "text", "dice", "choice", "list"] = "number"
    """What it holds. A `flag` is true or false."""
    default: Source | None = None
    """On a sheet, a number's default may be a formula."""
    least: Number = -999
    """The lowest that a number may be."""
    most: Number = 9999
    """The highest that a number may be."""
    signed: bool = False
    """A weapon's line shows it as `+3`, with no label."""
    choices: tuple[Label, ...] = ()
    """What a `choice` may be, or a `list` may hold. A list with no choices holds any words."""
    full: str = ""
    """For a value that runs down, the field that holds its maximum. Giving either one gives both."""
    section: Label = ""
    """The heading under which the sheet shows it."""
    summary: Prose = ""
    """A line of help."""
    names: tuple[Label, ...] = ()
    """Other ways to type it."""
    public: bool = False
    """Players may see it on a foe."""
    passing: bool = False
    """Play changes it, so a copy kept in the library leaves it out. One that has `full` always is."""


class Step(Section, frozen=True):
    """Something that happens. A step with several keys does them in the order listed here."""

    who: Literal["self", "target", "allies", "enemies"] = "self"
    """Whom it happens to. Its formulas read their sheet."""
    when: Source = True
    """It happens only if this holds."""
    say: Prose = ""
    """A line for the log, after their name."""
    set: dict[str, Source] = {}
    """Fields, and their new values. Dice are rolled."""
    damage: Source | None = None
    """Damage that they take, as a number or dice."""
    type: str = ""
    """The type of that damage."""
    heal: Source | None = None
    """Healing that they get, as a number or dice."""
    track: str = ""
    """The one field that this damage comes off, past every stage, or that this healing gives back."""
    clear: str = ""
    """A condition that ends."""
    give: str = ""
    """A condition that begins."""
    lasts: Literal["turn", "next turn"] | Annotated[int, Meta(ge=0, le=9999)] = 0
    """How long: a number of rounds, to the end of their `turn`, or until their `next turn` starts."""
    test: str = ""
    """A test that is rolled at once."""
    owe: str = ""
    """A test that falls due, to be rolled when the table is ready."""
    difficulty: Source | None = None
    """That of the test."""
    table: str = ""
    """A table that is read aloud."""
    row: Source | None = None
    """Which of its rows. Left out, its dice are rolled."""
    out: str = ""
    """The exit by which they leave the fight: one of the pack's, or `out`, `fled` or `surrendered`."""


Steps: TypeAlias = tuple[Step, ...]


class Modifier(Section, frozen=True):
    """Something that changes a roll."""

    on: tuple[str, ...] = ()
    """One's own rolls that it changes: `attack`, a test's id, or a test and a score, as in `save_dex`."""
    against: tuple[str, ...] = ()
    """Others' rolls that it changes, when one is their target."""
    when: Source = True
    """Plain names are the roller's, and `target.` those of the target."""
    add: Source | None = None
    """A number or dice, in the roller's favour."""
    gives: Literal["", "advantage", "disadvantage", "failure", "critical"] = ""
    """Advantage and disadvantage cancel out. With `critical`, any success is one."""
    damage: Source | None = None
    """Takes the place of an attack's damage, which the formula knows as `damage`."""
    once: bool = False
    """The condition that brings it ends when it has changed one test."""


class Circumstance(Modifier, frozen=True):
    """A modifier that belongs to no condition, such as cover."""

    label: Label = ""
    when: Source = False
    """It applies by itself while this holds."""
    typed: bool = False
    """It also holds when its id is typed after `attack` or `test`."""


class Degree(Section, frozen=True):
    """A special result of a test. The first whose `when` holds is the result."""

    label: Label
    when: Source
    """It may read `total`, `margin`, `natural` and `showing(6)`."""
    passes: bool | None = None
    """Makes the test pass or fail, whatever was needed."""
    critical: bool = False
    """A hit with this result is a critical one."""
    do: Steps = ()
    """In place of the test's own `passed` or `failed`."""


class Test(Section, frozen=True):
    """A roll that passes or fails."""

    roll: Source
    """Dice, and what is added to them."""
    label: Label = ""
    opposed: Source = 0
    """A roll of the target's, such as `(target.guard)d6>=5`, which counts against this one."""
    needs: Source = "difficulty"
    """The figure that the roll must reach."""
    succeeds: Literal["over", "under"] = "over"
    """At or over what it needs, or at or under it."""
    scores: tuple[str, ...] | dict[Id, Source] = ()
    """What may be tested: fields, or names with a formula each. The one chosen is `score` in formulas."""
    difficulty: Number = 0
    """When none is given."""
    difficulties: dict[Label, Number] = {}
    """Named ones, for the screen of tests."""
    degrees: tuple[Degree, ...] = ()
    passed: Steps = ()
    """What follows when it passes."""
    failed: Steps = ()
    """What follows when it fails."""
    owed_while: Source = True
    """An owed test is dropped once this no longer holds."""
    together: bool = False
    """A group that owes it rolls once for all."""


class DamageRoll(Section, frozen=True):
    """One part of an attack's damage."""

    roll: Source
    """A number or dice."""
    type: Source = "''"
    """A formula, such as `weapon.type` or `'fire'`."""
    when: Source = True
    """It counts only if this holds."""


class Attack(Section, frozen=True):
    """What `attack` does."""

    damage: Source | tuple[DamageRoll, ...]
    """A formula, which may read the test's `margin`, or a list of parts."""
    test: str = ""
    """The test to hit. With none, every attack lands."""
    critical: Literal["double dice", "double", "maximum", "same"] = "double dice"
    """What a critical hit does to the damage."""
    reach: Source = 0
    """How far it strikes by hand, in the game's unit. Up to one square, that is whoever is adjacent."""
    range: Source = 0
    """How far it shoots, from base to base."""
    melee: Source = True
    """Whether a weapon can strike one who leaves its reach."""
    costs: str = ""
    """A kind of action. Left out, the first."""
    per_action: Source = 1
    """How many attacks one action buys."""
    several: Literal["each", "highest"] = "each"
    """With `highest`, only the best damage counts of those who attack one target together."""
    keeps: Literal["all", "highest"] = "all"
    """With `highest`, only the best die counts of damage such as `d8+d8`."""
    area: Source = False
    """Whether one attack strikes all the targets that are named."""
    hit: Steps = ()
    """What else a hit does, after its damage."""
    power: Source = "''"
    """The name of a power of the attacker's that a hit plays for free, as in `weapon.rider`."""


class Reduction(Section, frozen=True):
    """A stage on the way of damage, such as armour."""

    label: Label
    amount: Source
    """What is left of `amount` after it."""
    when: Source = True
    """It applies only if this holds."""


class Damage(Section, frozen=True):
    """The way of damage, from the dice to the sheet."""

    tracks: tuple[str, ...]
    """The fields that it comes off, each down to 0 before the next."""
    types: tuple[Label, ...] = ()
    """The types of damage, such as fire."""
    stages: tuple[Reduction, ...] = ()
    heals: str = ""
    """The field that healing gives back. Left out, the first track that has a `full`."""


class Condition(Section, frozen=True):
    """An effect that the rules know."""

    label: Label = ""
    summary: Prose = ""
    """A line of help."""
    when: Source | None = None
    """It begins by itself when this comes to hold, and ends when it no longer does. Players see it."""
    includes: tuple[str, ...] = ()
    """Other conditions whose `set`, `forbids` and `rolls` it brings."""
    skips_turn: bool = False
    """Their turn is passed over."""
    forbids: tuple[str, ...] = ()
    """Kinds of action."""
    set: dict[str, Source] = {}
    """Numbers of the sheet, and what they count as meanwhile, as in `speed = "speed / 2"`."""
    rolls: tuple[Modifier, ...] = ()
    ends_with_fight: bool = False
    """It ends when the fight does."""


class Exit(Section, frozen=True):
    """A reason for being out of the fight. The first whose `when` holds applies."""

    label: Label = ""
    when: Source = False
    """They are out for as long as this holds."""
    fatal: bool = False
    """They gain nothing from a rest or a power."""


class Trigger(Section, frozen=True):
    """What follows when something happens to a combatant."""

    on: Literal[
        "turn start", "turn end", "round start", "fight end", "damage", "change", "gain", "loss", "out"
    ]
    """The moment at which it plays."""
    do: Steps
    of: str = ""
    """For `change`, the field. For `gain` and `loss`, the condition."""
    when: Source = True
    """It plays only if this holds."""
    label: Label = ""
    """The cause that is shown beside a test which it makes someone owe."""


class Turns(Section, frozen=True):
    """Who goes when."""

    order: Literal["rolled", "fixed", "sides", "chosen"] = "fixed"
    """By a roll, by a fixed figure, side by side, or as each picks the next."""
    initiative: Source | None = None
    """Highest first. With `sides`, each side rolls it once. Left out, the order is that of joining."""
    ties: Source = 0
    """The highest goes first of those who tie."""
    each_round: bool = False
    """Initiative is worked out afresh every round."""
    first: Literal["heroes", "foes"] = "heroes"
    """With `sides`, who goes first, or wins a tie."""
    test: str = ""
    """With `sides`, each hero rolls this test, and goes before the foes only on passing it."""
    round_seconds: Annotated[int, Meta(ge=1, le=86400)] = 10
    """How far a round moves the clock."""


class Action(Section, frozen=True):
    """A kind of action, of which each has so many in a round."""

    label: Label = ""
    count: Source = 1
    """How many each has in a round."""
    letter: Annotated[str, Meta(max_length=1)] = ""
    """Stands for it in the queue. One with no letter is not shown there."""
    between_turns: bool = False
    """As each other's turn ends, the narrator is offered the powers that take it."""


class Movement(Section, frozen=True):
    """Distances, and the move."""

    unit: Annotated[str, Meta(max_length=12)] = "cm"
    """What the game measures in, such as `ft` or `m`."""
    per_square: Annotated[float, Meta(ge=0.01, le=10000)] = 3
    """How many of that unit make 3 cm on the table, which is the width of a person's base."""
    speed: Source | None = None
    """How far one move goes. Left out, any distance."""
    costs: str = ""
    """A kind of action. Left out, a move is free."""
    by_distance: bool = False
    """A move spends one of that action for each unit covered, so it can be split. `speed` is not used."""
    reaction: str = ""
    """The kind of action that an enemy may spend to attack one who leaves its reach."""
    provokes: Source = True
    """Whether the mover draws such attacks."""


class Verb(Section, frozen=True):
    """A command of the game's own, given by whoever has the turn."""

    summary: Prose
    """A line of help."""
    do: Steps
    label: Label = ""
    key: Key = ""
    """The letter that gives it."""
    costs: str = ""
    """A kind of action. Left out, it is free."""
    count: Source = 1
    """How many of them."""
    target: bool = False
    """It is followed by a name."""
    when: Source = True
    """It is refused unless this holds."""


class Rest(Section, frozen=True):
    """What `rest` does for each who takes it."""

    minutes: Annotated[int, Meta(ge=0, le=43200)]
    """How long it takes."""
    do: Steps
    label: Label = ""
    when: Source = True
    """One for whom this does not hold gains nothing."""
    night: bool = False
    """It is the rest that `camp` gives, and it refills what is used so many times a day."""


class Table(Section, frozen=True):
    """A list of results to look up. It gets a screen."""

    rows: dict[str, Prose]
    """By number, or by a range such as `3-5`."""
    label: Label = ""
    roll: Source | None = None
    """The dice that pick a row."""
    key: Key = ""
    """The letter that opens its screen."""


class Powers(Section, frozen=True):
    """How the powers on a sheet are paid for and tested."""

    fields: dict[Id, Field] = {}
    """More fields for a power, which formulas read as `power.level`."""
    points: str = ""
    """The field that a power's `cost` comes off."""
    slots: tuple[str, ...] = ()
    """Fields that count slots. A `cost` of 2 spends one of the second, or failing that of a later one."""
    test: str = ""
    """The test for a power that has `vs`. The figure to beat is its `difficulty`."""
    defences: tuple[str, ...] = ()
    """The fields that `vs` may name."""
    save: str = ""
    """The test for a power that has `save`, which names one of its scores."""
    dc: Source | None = None
    """The difficulty of that save, from the user's sheet, for a power that gives none."""
    sustained: str = ""
    """The condition of one who keeps up a power marked `concentration`. Its effects end with it."""
    boosts: Source = 0
    """How many times a power's `boost` is added, from the user's sheet, `cost` and the `slot` spent."""
    bonus: Source = 0
    """What is added to a power's damage or healing, from the same."""


class Reading(Section, frozen=True):
    """Something that a stat block may say."""

    match: Pattern
    """Words to look for. `{ac}` stands for the value of that field."""
    set: dict[str, Source] = {}
    """Values that follow from its being there."""
    unless: Pattern = ""
    """It is passed over in a text that has this."""
    heads: Annotated[int, Meta(ge=0, le=9)] = 0
    """For a power: it only introduces so many powers, which share its uses."""


Readings: TypeAlias = tuple[Pattern | Reading, ...]


class JsonLines(Section, frozen=True):
    """A line for each entry of a list."""

    each: Label
    """The key of the list."""
    line: Pattern
    """How each entry is written."""
    heading: Label = ""
    """A line that goes above them."""


class JsonLayout(Section, frozen=True):
    """How to write one JSON format out as a stat block."""

    needs: Annotated[tuple[Label, ...], Meta(min_length=1)]
    """The keys by which it is known."""
    lines: tuple[Pattern | JsonLines, ...]
    """The name comes first. `{HP.Value}` stands for that value, and a line that lacks one is left out."""
    ignores: tuple[Label, ...] = ()
    """Keys that are dropped without a remark."""


class StatBlock(Section, frozen=True):
    """How `import` and paste read this game's creatures."""

    marker: Pattern
    """Found once in every stat block, just after its name."""
    replace: dict[Pattern, Label] = {}
    """Words that are read as others."""
    sheet: Readings = ()
    """For the lines that come before the first entry. An entry is a title, a full stop and a text."""
    headings: dict[Label, dict[str, Source]] = {}
    """Lines below which entries are weapons and powers, and the values that those powers have."""
    traits: Readings = ()
    """For any entry, which then changes the sheet. `{powers}` is a list of ready-made powers."""
    weapon: Readings = ()
    """An entry is a weapon if the first of these is found."""
    inline_weapon: Pattern = ""
    """A weapon in the midst of a line: its `{name}`, and a `{text}` that `weapon` reads."""
    power: Readings = ()
    """For any other entry, and for what is left of a weapon's, which becomes its power on a hit."""
    rider: str = ""
    """The weapon's field that names that power."""
    strikes: Pattern = ""
    """Marks a power that uses the weapons which it then names, up to the next full stop."""
    counts: dict[Label, Annotated[int, Meta(ge=1, le=12)]] = {}
    """The words for how many times it uses each."""
    instead: Pattern = ""
    """What follows this is another choice of weapons, and is not counted."""
    unplayed: str = ""
    """The field that lists, by name, the entries that the rules do not play."""
    json: dict[Label, JsonLayout] = {}


class Display(Section, frozen=True):
    """Which figures are always in sight. Left out, the tracks of damage."""

    queue: tuple[str, ...] = ()
    """Beside each name in the queue."""
    board: tuple[str, ...] = ()
    """The columns of the party board."""
    above: tuple[tuple[str, ...], ...] = ()
    """Lines for the one in focus, above its weapons."""
    details: tuple[tuple[str, ...], ...] = ()
    """Lines for the one in focus, below its weapons."""
    weapon: tuple[str, ...] = ()
    """The fields that follow a weapon's name there."""
    power: tuple[str, ...] | None = None
    """The flags of a power that its description names. Left out, all of them."""


class Pack(Section, frozen=True):
    """A whole game."""

    id: Annotated[str, Meta(pattern="^[a-z0-9][a-z0-9_-]*$", max_length=40)]
    """What follows `--system`."""
    title: Annotated[str, Meta(min_length=1, max_length=80)]
    """What the screen calls the game."""
    credits: tuple[Prose, ...] = ()
    """Whose work it draws on, and under what licence."""
    demo: FileName = ""
    """The file of a prepared encounter beside the pack, such as `ford.toml`."""
    immunities: str = ""
    """A list on the sheet. A condition that it names does not take hold."""
    fields: dict[Id, Field] = {}
    derived: dict[Id, Source] = {}
    """Values that follow from the sheet, each with its formula."""
    weapon: dict[Id, Field] = {}
    """The fields of a weapon, which formulas read as `weapon.damage`. Their defaults are bare hands."""
    weapons: dict[Label, dict[str, Source]] = {}
    """Weapons that anyone can be given by name."""
    turns: Turns = Turns()
    actions: dict[Id, Action] = {}
    """The first is the usual kind. With none, actions are counted but never run out."""
    movement: Movement = Movement()
    tests: dict[Id, Test] = {}
    circumstances: dict[Id, Circumstance] = {}
    attack: Attack | None = None
    damage: Damage | None = None
    conditions: dict[Id, Condition] = {}
    exits: dict[Id, Exit] = {}
    triggers: tuple[Trigger, ...] = ()
    verbs: dict[Id, Verb] = {}
    rests: dict[Id, Rest] = {}
    powers: Powers = Powers()
    tables: dict[Id, Table] = {}
    display: Display = Display()
    stat_block: StatBlock | None = None
    words: dict[Literal["en", "pt-BR", "fr"], dict[str, Prose]] = {}
    """By language, the translation of any label or sentence in the pack. Translated names can be typed."""

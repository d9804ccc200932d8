"""A whole game: its ruleset, and the verbs, panels, importers and tactic that are built on it."""

from collections.abc import Callable, Iterable, Mapping
from functools import cached_property

from msgspec import Struct

from ultenor_tui.core.rules.effects import pass_time
from ultenor_tui.core.rules.powers.hooks import PowerRules
from ultenor_tui.core.rules.ruleset import Play, Rule, Ruleset
from ultenor_tui.core.rules.verbs import Lookup, Verb
from ultenor_tui.core.state.state import Combatant, State, Values
from ultenor_tui.core.text.words import Text, Words
from ultenor_tui.core.values.kinds import Whole
from ultenor_tui.core.views.log import Entry
from ultenor_tui.core.views.log_parts import LogLine, Part
from ultenor_tui.core.views.panels import Panel
from ultenor_tui.core.views.sentences.sentence import Sentence
from ultenor_tui.core.views.sentences.telling import sentences


class Imported(Struct, frozen=True):
    name: str
    sheet: Values
    remarks: tuple[Text, ...] = ()
    """What was missing, guessed or kept only as notes."""


class Importer(Struct, frozen=True):
    id: str
    read: Callable[[str], list[Imported] | None]
    """Given a file's text or a paste. None when it is not in this format."""


class Game(Ruleset):
    """As it stands, a game with no rules: enough to show a save whose plug-in is missing."""

    verbs: tuple[Verb, ...] = ()
    """Its own, and its versions of shared ones."""
    panels: tuple[Panel, ...] = ()
    importers: tuple[Importer, ...] = ()
    tactic_summary: Words = ""
    power_rules: type[PowerRules] = PowerRules
    embedded = ""
    """For a user's pack, the copy of it that a new save is given."""

    @cached_property
    def powers(self) -> PowerRules:
        """Its `power_rules`, made once."""
        return self.power_rules(self)

    def take_damage(self, play: Play, who: Combatant, amount: int) -> Rule[None]:
        return self._with_amount("damage", play, who, amount)

    def take_healing(self, play: Play, who: Combatant, amount: int) -> Rule[None]:
        return self._with_amount("heal", play, who, amount)

    def _with_amount(self, name: str, play: Play, who: Combatant, amount: int) -> Rule[None]:
        verb = next((each for each in self.verbs if each.name == name), None)
        if verb is None or verb.rule is None:
            return
        whom, how_much, *_others = (param for param in verb.params if param.form == "word")
        kind = how_much.kind
        if isinstance(kind, Whole):
            amount = max(kind.least, min(amount, kind.most))
        args = {param.name: False if param.form == "flag" else param.default for param in verb.params}
        args[whom.name] = [who]
        args[how_much.name] = amount if isinstance(kind, Lookup) else kind.read(str(amount))
        # The rule must be handed this same `play`, which is the one that sees each event take effect.
        outer, play.args = play.args, verb.arguments(args)
        try:
            yield from verb.rule(play)
        finally:
            play.args = outer

    def march(self, play: Play, whom: list[Combatant], seconds: int) -> Rule[None]:
        """What `journey` does to them. It lets the time pass, or less of it if they must stop."""
        return pass_time(play, seconds)

    def make_camp(
        self, play: Play, party: list[Combatant], watch: list[Combatant], seconds: int
    ) -> Rule[None]:
        """What `camp` does for the party, of which the watch is a part. It lets the time pass."""
        return pass_time(play, seconds)

    def narrate(self, line: LogLine) -> Part | None:
        """The part that a line of the log plays in an action. With None it is a sentence of its own."""
        return None

    def tactic(self, state: State, who: Combatant) -> str | None:
        """The next command line of its turn in a forecast, or None when it is done."""
        return None

    def is_down(self, who: Combatant) -> bool:
        """Whether a forecast counts it as fallen although it is not out, as one who lies dying."""
        return False

    def tallies(self, before: Combatant, after: Combatant) -> Mapping[str, tuple[Words, bool]]:
        """What else a forecast counts for each hero, besides falling and fleeing: id, label and whether."""
        return {}


def whole_game(ruleset: Ruleset) -> Game:
    """For a front that holds only a view or a context, and needs the panels."""
    assert isinstance(ruleset, Game)
    return ruleset


def sentences_of(ruleset: Ruleset, entries: Iterable[Entry]) -> list[Sentence]:
    """One step's lines, as that game says them aloud."""
    return sentences(whole_game(ruleset).narrate, entries)

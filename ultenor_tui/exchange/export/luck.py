"""How each combatant's tests went, against their odds."""

from dataclasses import dataclass
from math import sqrt

from ultenor_tui.core.text.words import Name, Text, Words, _
from ultenor_tui.exchange.export.recording import Recording

TITLE = _("Luck")
HEADINGS = (_("Who"), _("Tests"), _("Passed"), _("Expected"), TITLE, "")
METHOD = _("Expected is the sum of the chances. Sure things, and steps taken back, are not counted.")


@dataclass
class Luck:
    who: Name
    tests: int = 0
    passed: int = 0
    expected: float = 0.0
    variance: float = 0.0

    @property
    def surplus(self) -> float:
        return self.passed - self.expected

    @property
    def verdict(self) -> Text:
        """By standard deviations, so that one stroke of luck in forty tests is not called a lucky night."""
        deviations = self.surplus / sqrt(self.variance)
        if abs(deviations) <= 1:
            return _("about as expected")
        if deviations > 0:
            return _("very good luck") if deviations > 2 else _("good luck")
        return _("very bad luck") if deviations < -2 else _("bad luck")

    @property
    def row(self) -> tuple[Name | Words | int, ...]:
        """Under `HEADINGS`."""
        expected = _("{number:.1f}", number=self.expected)
        surplus = _("{number:+.1f}", number=round(self.surplus, 1) or 0.0)
        return self.who, self.tests, self.passed, expected, surplus, self.verdict


def luck_of(recording: Recording) -> list[Luck]:
    """The luckiest first. Only tests whose chance this audience knows can count."""
    tallies: dict[int, Luck] = {}
    for position in range(1, recording.last + 1):
        for entry in () if recording.is_retracted(position) else recording.lines(position):
            outcome = entry.outcome
            if outcome and (chance := outcome.odds.chance) is not None and 0 < chance < 1:
                luck = tallies.setdefault(outcome.who.id, Luck(outcome.who))
                now = recording.final.state.combatants.get(outcome.who.id)
                luck.who = now.mention if now else outcome.who
                luck.tests += 1
                luck.passed += outcome.success
                luck.expected += chance
                luck.variance += chance * (1 - chance)
    return sorted(tallies.values(), key=lambda luck: -luck.surplus)

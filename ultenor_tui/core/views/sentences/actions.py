"""One action and all that followed from it, put into words."""

from collections import Counter
from collections.abc import Callable, Sequence

from ultenor_tui.core.rules.changes import GOES_OUT
from ultenor_tui.core.state.state import Outcome
from ultenor_tui.core.text.words import Name, Tone, Words, _, joined
from ultenor_tui.core.views.log import Entry
from ultenor_tui.core.views.log_parts import (
    Attack,
    Brief,
    Harm,
    LogLine,
    Part,
)
from ultenor_tui.core.views.odds import number_needed, verdict_of
from ultenor_tui.core.views.sentences.sentence import GRAVE, Sentence


class Action:
    """A line, and those that followed from it."""

    def __init__(self, entry: Entry, line: LogLine, part: Part | None) -> None:
        self.entries, self.line, self.part = [entry], line, part
        self.roll = entry.outcome
        target = line.phrase.args.get("target")
        self.target = target if isinstance(part, Attack) and isinstance(target, Name) else None
        self.remarks: list[Words] = [part.remark] if isinstance(part, Attack) else []
        self.sequels: list[Words] = []
        self.stopped: Words = ""
        self.harm = part if isinstance(part, Harm) else None
        self.victim = line.who if self.harm else None
        self.exit: Words = ""
        self._tone = entry.tone

    @property
    def lands(self) -> bool:
        return self.line.passed and not self.stopped

    def sentence(self) -> Sentence:
        rolls = [entry.outcome for entry in self.entries if entry.outcome]
        dice = dice_words(rolls[-1 if self.stopped else 0]) if rolls else ""
        tone = gravest(self.entries) or self._tone
        return Sentence(self._words(), tuple(self.entries), tone, dice, *self.winner_and_loser())

    def _words(self) -> Words:
        who, harm = self.line.who, self.harm
        remarks = [each for each in self.remarks if each]
        remark = joined("(", joined(*remarks, by=", "), ")", by="") if remarks else ""
        if harm and harm is self.part:
            return run_of(", ", run_of(" ", suffered([self], harm.place), remark), *self.sequels)
        results = [with_state([self], amount_of([self])) if harm else "", *self.sequels]
        if self.target:
            return run_of(": ", run_of(" ", self._blow(), remark), run_of(", ", *results))
        if isinstance(self.part, Brief):
            return run_of(": ", run_of(" ", self.part.words, remark), run_of(", ", *results))
        head = run_of(" ", self.line.words, remark)
        if self.roll:
            return run_of(": ", head, run_of(", ", agreeing(who, verdict_of(self.roll)), *results))
        return run_of(" · ", head, *results)

    def _blow(self) -> Words:
        who, target = self.line.who, self.target
        if self.stopped:
            return _("{who} attacks {target}, who {avoids}", who=who, target=target, avoids=self.stopped)
        if not self.line.passed:
            return _("{who} misses {target}", who=who, target=target)
        return run_of(
            " ", _("{who} hits {target}", who=who, target=target), self.harm.place if self.harm else ""
        )

    def winner_and_loser(self) -> tuple[Name | None, Name | None]:
        who = self.line.who
        if self.harm and not self.harm.amount:
            return None, None
        if self.victim:
            return (None if who == self.victim else who), self.victim
        if self.target:
            return (who, self.target) if self.lands else (self.target, who)
        is_good = self._favours_who()
        return (None, None) if is_good is None else (who, None) if is_good else (None, who)

    def _favours_who(self) -> bool | None:
        if isinstance(self.part, Brief) and self.part.favours_who is not None:
            return self.part.favours_who
        tones = [entry.tone for entry in self.entries if entry.tone in ("good", "bad", *GRAVE)]
        return tones[-1] == "good" and self.line.phrase.key != GOES_OUT.key if tones else None


def suffered(actions: list[Action], place: Words = "") -> Words:
    """Such as `Ana takes 2 wounds, Ferido`."""
    who = actions[0].victim
    if not any(action.harm and action.harm.amount for action in actions):
        return _("{who} is unharmed", who=who)
    return with_state(actions, run_of(" ", _("{who} takes {harm}", who=who, harm=amount_of(actions)), place))


def amount_of(actions: list[Action]) -> Words:
    totals = Counter[Callable[[int], Words]]()
    for harm in (action.harm for action in actions if action.harm):
        totals[harm.unit] += harm.amount
    return run_of(" + ", *(unit(total) for unit, total in totals.items() if total)) or _("no harm")


def with_state(actions: list[Action], words: Words) -> Words:
    exits = [action.exit for action in actions if action.exit]
    states = [action.harm.state for action in actions if action.harm and action.harm.amount]
    return run_of(", ", words, agreeing(actions[0].victim, (exits or states or [""])[-1]))


def agreeing(who: Name | None, words: Words) -> Words:
    """Words such as `dead` name nobody, so this tells the translator whom they are said of."""
    return _("{words}", who=who, words=words) if words else ""


def run_of(by: str, *parts: Words) -> Words:
    """As `joined`, but one part is left as it is, and none is empty."""
    kept = [part for part in parts if part]
    return joined(*kept, by=by) if len(kept) > 1 else kept[0] if kept else ""


def entries_of(actions: Sequence[Action]) -> tuple[Entry, ...]:
    return tuple([entry for action in actions for entry in action.entries])


def gravest(entries: Sequence[Entry]) -> Tone | None:
    tones = {entry.tone for entry in entries}
    return next((tone for tone in GRAVE if tone in tones), None)


def dice_words(roll: Outcome) -> Words:
    return "" if roll.total is None else run_of(" vs ", str(roll.total), number_needed(roll.odds))

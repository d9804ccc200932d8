"""Which of a step's lines follow from which."""

from collections import defaultdict, deque

from ultenor_tui.core.rules.changes import GOES_OUT
from ultenor_tui.core.text.words import Name, Text, _, mentioned
from ultenor_tui.core.views.log import Entry
from ultenor_tui.core.views.log_parts import (
    Defence,
    Harm,
    LogLine,
    Part,
    Preamble,
    Sequel,
)
from ultenor_tui.core.views.sentences.actions import (
    Action,
    agreeing,
)


class Sorter:
    """Sorts a step's lines into actions."""

    def __init__(self) -> None:
        self._actions: list[Action] = []
        self._latest: dict[Name | None, Action] = {}
        """The last action to have named each combatant."""
        self._blows: dict[Name | None, deque[Action]] = defaultdict(deque)
        """The attacks on each that have dealt no harm yet. A game may deal it after they are all rolled."""
        self._preambles: list[Action] = []

    def take(self, entry: Entry, line: LogLine, part: Part | None) -> None:
        if isinstance(part, Preamble):
            self._preambles.append(Action(entry, line, part))
            return
        joined_to = self._join(entry, line, part)
        action = joined_to or Action(entry, line, part)
        named = {line.who, *mentioned(line.words)} - {None}
        working = self._settle_preambles(action, named)
        if joined_to:
            action.entries += [*working, entry]
        else:
            action.entries[:0] = working
            self._actions.append(action)
            if action.target:
                self._blows[action.target].append(action)
        self._latest |= dict.fromkeys(named, action)

    def finished(self) -> list[Action]:
        return self._actions + self._preambles

    def _settle_preambles(self, action: Action, named: set[Name | None]) -> list[Entry]:
        working = []
        for each in self._preambles:
            if each.line.who not in named:
                self._actions.append(each)
                continue
            working += each.entries
            if isinstance(each.part, Preamble) and each.line.who == action.line.who:
                action.remarks.append(each.part.remark)
        self._preambles.clear()
        return working

    def _join(self, entry: Entry, line: LogLine, part: Part | None) -> Action | None:
        """Adds what the line tells to the action that it follows from, if there is one."""
        who = line.who
        last = self._latest.get(who)
        if isinstance(part, Harm):
            if cause := self._blow_on(who) or self._roll_against(who):
                cause.harm, cause.victim = part, who
            return cause
        if isinstance(part, Sequel):
            return self._end(entry, line, part)
        if last is None:
            return None
        if isinstance(part, Defence) and last.target == who:
            if last.lands:
                last.stopped = part.stops
                last.remarks.append(part.remark)
        elif line.phrase.key == GOES_OUT.key and last.victim == who and not entry.offer:
            why = line.phrase.args.get("why")
            last.exit = why if why and isinstance(why, str | Text) else _("out of the fight")
        elif part is None and entry.tone == "wound" and not entry.offer and self._roll_against(who):
            last.victim = who
            last.sequels.append(entry.words)
        else:
            return None
        return last

    def _end(self, entry: Entry, line: LogLine, sequel: Sequel) -> Action | None:
        """It may be about a whole group, of which one rolled. A roll ends only its roller's own action."""
        for who in mentioned(line.phrase.args.get("who")):
            last = self._latest.get(who)
            if last and last.line.phrase.key in sequel.after and not (entry.outcome and last.line.who != who):
                last.sequels.append(agreeing(who, sequel.words))
                return last
        return None

    def _blow_on(self, who: Name | None) -> Action | None:
        blows = self._blows[who]
        while blows:
            if (blow := blows.popleft()).lands:
                return blow
        return None

    def _roll_against(self, who: Name | None) -> Action | None:
        """The last roll to name them, if they failed it or another passed it against them."""
        last = self._latest.get(who)
        if last and last.roll and not last.victim:
            return last if last.roll.success != (last.line.who == who) else None
        return None

"""A step as it would be said aloud: one sentence to an action, with the saved lines as its working.

Sentences are made from one audience's lines and nothing else, so they can tell no secret.
"""

from collections import Counter, defaultdict, deque
from collections.abc import Callable, Iterable, Iterator, Sequence
from itertools import groupby
from typing import TypeAlias

from msgspec import Struct

from ultenor_tui.core.rules.changes import GOES_OUT
from ultenor_tui.core.rules.effects import BEGINS
from ultenor_tui.core.rules.powers.using import HALVED, USES
from ultenor_tui.core.state.state import Outcome, State
from ultenor_tui.core.text.words import Name, Text, Tone, Words, _, _n, joined, mentioned
from ultenor_tui.core.views.log import CAMPS, MARCHES, Entry
from ultenor_tui.core.views.log_parts import (
    Attack,
    Brief,
    Defence,
    Harm,
    LogLine,
    Part,
    Preamble,
    Sequel,
    parts_of,
    shared_part,
)
from ultenor_tui.core.views.odds import number_needed, verdict_of

Narrate: TypeAlias = Callable[[LogLine], Part | None]

GRAVE: tuple[Tone, ...] = ("death", "rout", "wound")
"""The worst first."""
SIGNS = {1: "+", 0: " ", -1: "−"}
"""What marks each `favour`, since colour alone never carries a meaning."""
LEAST_CROWD = 3
_MOVES = ("moves", "moves.to", "moves.units")
_SIDES = {"heroes": 1, "foes": -1}


class Sentence(Struct, frozen=True):
    words: Words
    entries: tuple[Entry, ...]
    """The saved lines that it stands for."""
    tone: Tone = "plain"
    dice: Words = ""
    """Such as `8 vs 5+`."""
    winner: Name | None = None
    loser: Name | None = None

    @property
    def working(self) -> tuple[Entry, ...]:
        """Nothing, if it already says all that was saved."""
        return () if [entry.words for entry in self.entries] == [self.words] else self.entries

    def favour(self, state: State) -> int:
        """1 if it is good news for the heroes, −1 if it is for their foes, and otherwise 0."""
        winner, loser = (
            state.combatants.get(each.id) if each else None for each in (self.winner, self.loser)
        )
        return -_SIDES.get(loser.side if loser else "", 0) or _SIDES.get(winner.side if winner else "", 0)

    def ink(self, state: State) -> Tone:
        """A tone is as the roller has it. This is as the heroes do, so a foe's hit is never `good`."""
        favour = self.favour(state)
        if favour:
            return "good" if favour > 0 else self.tone if self.tone in GRAVE else "bad"
        return "plain" if self.tone in ("good", "bad") else self.tone


def sentences(narrate: Narrate, entries: Iterable[Entry]) -> list[Sentence]:
    step, (summaries, entries) = _Step(), _summary_apart(list(entries))
    for entry in entries:
        line = LogLine(entry)
        # An offer is waiting for a key, so it must stay in sight.
        step.take(entry, line, None if entry.offer else narrate(line) or shared_part(line))
    before, *uses = _by_use(step.finished())
    return summaries + _summed_up(before) + [each for actions in uses for each in _use_of_power(*actions)]


def _summary_apart(entries: list[Entry]) -> tuple[list[Sentence], list[Entry]]:
    """A march or a night as one sentence, and the lines that it does not stand for."""
    for place, summary in enumerate(entries):
        head = parts_of(summary.words)[0]
        if isinstance(head, Text) and head.key in (MARCHES.key, CAMPS.key):
            working = [each for each in entries[:place] if not (each.secret or each.offer)]
            apart = [each for each in entries[:place] if each.secret or each.offer]
            return [Sentence(summary.words, (*working, summary))], apart + entries[place + 1 :]
    return [], entries


class _Action:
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
        dice = _dice(rolls[-1 if self.stopped else 0]) if rolls else ""
        tone = _gravest(self.entries) or self._tone
        return Sentence(self._words(), tuple(self.entries), tone, dice, *self.winner_and_loser())

    def _words(self) -> Words:
        who, harm = self.line.who, self.harm
        remarks = [each for each in self.remarks if each]
        remark = joined("(", joined(*remarks, by=", "), ")", by="") if remarks else ""
        if harm and harm is self.part:
            return _run(", ", _run(" ", _suffered([self], harm.place), remark), *self.sequels)
        results = [_with_state([self], _amount([self])) if harm else "", *self.sequels]
        if self.target:
            return _run(": ", _run(" ", self._blow(), remark), _run(", ", *results))
        if isinstance(self.part, Brief):
            return _run(": ", _run(" ", self.part.words, remark), _run(", ", *results))
        head = _run(" ", self.line.words, remark)
        if self.roll:
            return _run(": ", head, _run(", ", _agreeing(who, verdict_of(self.roll)), *results))
        return _run(" · ", head, *results)

    def _blow(self) -> Words:
        who, target = self.line.who, self.target
        if self.stopped:
            return _("{who} attacks {target}, who {avoids}", who=who, target=target, avoids=self.stopped)
        if not self.line.passed:
            return _("{who} misses {target}", who=who, target=target)
        return _run(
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


class _Step:
    """Sorts a step's lines into actions."""

    def __init__(self) -> None:
        self._actions: list[_Action] = []
        self._latest: dict[Name | None, _Action] = {}
        """The last action to have named each combatant."""
        self._blows: dict[Name | None, deque[_Action]] = defaultdict(deque)
        """The attacks on each that have dealt no harm yet. A game may deal it after they are all rolled."""
        self._preambles: list[_Action] = []

    def take(self, entry: Entry, line: LogLine, part: Part | None) -> None:
        if isinstance(part, Preamble):
            self._preambles.append(_Action(entry, line, part))
            return
        joined_to = self._join(entry, line, part)
        action = joined_to or _Action(entry, line, part)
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

    def finished(self) -> list[_Action]:
        return self._actions + self._preambles

    def _settle_preambles(self, action: _Action, named: set[Name | None]) -> list[Entry]:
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

    def _join(self, entry: Entry, line: LogLine, part: Part | None) -> _Action | None:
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

    def _end(self, entry: Entry, line: LogLine, sequel: Sequel) -> _Action | None:
        """It may be about a whole group, of which one rolled. A roll ends only its roller's own action."""
        for who in mentioned(line.phrase.args.get("who")):
            last = self._latest.get(who)
            if last and last.line.phrase.key in sequel.after and not (entry.outcome and last.line.who != who):
                last.sequels.append(_agreeing(who, sequel.words))
                return last
        return None

    def _blow_on(self, who: Name | None) -> _Action | None:
        blows = self._blows[who]
        while blows:
            if (blow := blows.popleft()).lands:
                return blow
        return None

    def _roll_against(self, who: Name | None) -> _Action | None:
        """The last roll to name them, if they failed it or another passed it against them."""
        last = self._latest.get(who)
        if last and last.roll and not last.victim:
            return last if last.roll.success != (last.line.who == who) else None
        return None


def _summed_up(actions: list[_Action]) -> list[Sentence]:
    """A horde's attacks become one sentence, and so do its moves."""
    struck: set[Name | None] = set()
    horde = []
    for action in actions:
        # One who strikes back is not of the horde.
        if action.target and action.line.who not in struck:
            horde.append(action)
            struck.add(action.target)
    of_horde = set(horde) if len(_actors(horde)) >= LEAST_CROWD else set()
    told: list[Sentence] = []
    for are_moves, alike in groupby(actions, key=lambda each: each.line.phrase.key in _MOVES):
        run = list(alike)
        if are_moves and len(_actors(run)) >= LEAST_CROWD:
            movers = sorted(filter(None, _actors(run)), key=lambda who: who.id)
            told.append(Sentence(_("{who} move", who=movers), _entries(run)))
            continue
        for action in run:
            if action not in of_horde:
                told.append(action.sentence())
            elif action is horde[0]:
                told.append(_horde_attack(horde))
    return told


def _by_use(actions: list[_Action]) -> list[list[_Action]]:
    """Those before any use of a power, and then each use with all that followed it."""
    runs: list[list[_Action]] = [[]]
    for action in actions:
        if action.line.phrase.key == USES.key:
            runs.append([])
        runs[-1].append(action)
    return runs


def _use_of_power(use: _Action, *after: _Action) -> list[Sentence]:
    """One sentence, and then any line that asks for the narrator's eye."""
    apart = [each for each in after if each.entries[-1].offer or each.entries[-1].tone in ("warning", "note")]
    deeds = [each for each in after if each not in apart]
    head, *price = parts_of(use.line.words)
    remarks = [each for each in (*price, *use.remarks) if each]
    words = _run(" ", head, joined("(", joined(*remarks, by=", "), ")", by="") if remarks else "")
    entries = _entries([use, *deeds])
    rolls = [entry.outcome for entry in entries if entry.outcome]
    telling = max(deeds, key=lambda each: (bool(each.harm and each.harm.amount), not each.roll), default=use)
    told = Sentence(
        _run(": ", words, _run(" · ", *_fates(use.line.who, deeds))),
        entries,
        _gravest(entries) or "plain",
        _dice(rolls[0]) if len(rolls) == 1 else "",
        *telling.winner_and_loser(),
    )
    return [told, *(each.sentence() for each in apart)]


def _fates(user: Name | None, deeds: list[_Action]) -> Iterator[Words]:
    """What a power did, with those who fared alike named together. Their rolls are left to the working."""
    alike: dict[object, list[_Action]] = defaultdict(list)
    touched = {each.victim or each.line.who for each in deeds if each.harm or not each.roll}
    saved = {each.line.who for each in deeds if each.roll and each.roll.success} - {user}
    for each in deeds:
        if (harm := each.harm) and (victim := each.victim):
            state = repr(each.exit or harm.state)
            alike[harm.amount, harm.unit, state, victim.gender, victim in saved].append(each)
        elif each.roll and each.line.who != user:
            if each.line.who not in touched:
                alike[each.roll.success].append(each)
        elif each.line.phrase.key == BEGINS.key and not each.sequels:
            alike[repr(each.line.phrase.args["what"])].append(each)
        elif not (each.roll and each.roll.success and len(deeds) > 1):
            alike[each].append(each)
    for key, (first, *others) in alike.items():
        whom = [each.victim or each.line.who for each in (first, *others)]
        if key is True:
            yield _n("{who} saves", "{who} save", count=len(whom), who=whom)
        elif key is False:
            yield _n("{who} fails to save", "{who} fail to save", count=len(whom), who=whom)
        elif first.harm:
            halved = joined("(", HALVED(), ")", by="") if whom[0] in saved else ""
            yield _run(" ", _suffered_alike(first, whom), halved)
        elif others:
            yield BEGINS(who=whom, what=first.line.phrase.args["what"])
        else:
            yield first.sentence().words


def _suffered_alike(first: _Action, whom: list[Name | None]) -> Words:
    if len(whom) == 1:
        return _run(", ", _suffered([first]), *first.sequels)
    if first.harm and first.harm.amount:
        return _with_state([first], _("{who} each take {harm}", who=whom, harm=_amount([first])))
    return _("no harm to {who}", who=whom)


def _horde_attack(attacks: list[_Action]) -> Sentence:
    by_target: dict[Name | None, list[_Action]] = defaultdict(list)
    for attack in attacks:
        by_target[attack.target].append(attack)
    news = [words for target, those in by_target.items() if (words := _fate(target, those))]
    if misses := sum(not attack.line.passed for attack in attacks):
        count = _n("{count} misses", "{count} miss", count=misses)
        news.append(count if news else _("all miss"))
    words = _("{who} attack: {news}", who=_actors(attacks), news=joined(*news))
    telling = max(attacks, key=lambda each: (bool(each.harm and each.harm.amount), each.lands)).sentence()
    entries = _entries(attacks)
    return Sentence(words, entries, _gravest(entries) or "plain", "", telling.winner, telling.loser)


def _fate(who: Name | None, attacks: list[_Action]) -> Words:
    """What a horde did to one of its targets. Nothing, if it only missed."""
    if harmful := [attack for attack in attacks if attack.harm]:
        return _run(", ", _suffered(harmful), *(words for each in attacks for words in each.sequels))
    if hits := sum(attack.lands for attack in attacks):
        return _n("{count} hits {target}", "{count} hit {target}", count=hits, target=who)
    return next((joined(who, each.stopped, by=" ") for each in attacks if each.stopped), "")


def _suffered(actions: list[_Action], place: Words = "") -> Words:
    """Such as `Ana takes 2 wounds, Ferido`."""
    who = actions[0].victim
    if not any(action.harm and action.harm.amount for action in actions):
        return _("{who} is unharmed", who=who)
    return _with_state(actions, _run(" ", _("{who} takes {harm}", who=who, harm=_amount(actions)), place))


def _amount(actions: list[_Action]) -> Words:
    totals = Counter[Callable[[int], Words]]()
    for harm in (action.harm for action in actions if action.harm):
        totals[harm.unit] += harm.amount
    return _run(" + ", *(unit(total) for unit, total in totals.items() if total)) or _("no harm")


def _with_state(actions: list[_Action], words: Words) -> Words:
    exits = [action.exit for action in actions if action.exit]
    states = [action.harm.state for action in actions if action.harm and action.harm.amount]
    return _run(", ", words, _agreeing(actions[0].victim, (exits or states or [""])[-1]))


def _agreeing(who: Name | None, words: Words) -> Words:
    """Words such as `dead` name nobody, so this tells the translator whom they are said of."""
    return _("{words}", who=who, words=words) if words else ""


def _run(by: str, *parts: Words) -> Words:
    """As `joined`, but one part is left as it is, and none is empty."""
    kept = [part for part in parts if part]
    return joined(*kept, by=by) if len(kept) > 1 else kept[0] if kept else ""


def _actors(actions: Sequence[_Action]) -> list[Name | None]:
    return list(dict.fromkeys(action.line.who for action in actions))


def _entries(actions: Sequence[_Action]) -> tuple[Entry, ...]:
    return tuple([entry for action in actions for entry in action.entries])


def _gravest(entries: Sequence[Entry]) -> Tone | None:
    tones = {entry.tone for entry in entries}
    return next((tone for tone in GRAVE if tone in tones), None)


def _dice(roll: Outcome) -> Words:
    return "" if roll.total is None else _run(" vs ", str(roll.total), number_needed(roll.odds))

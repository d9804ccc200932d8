"""Many actions in one sentence: a horde's attacks or moves, and all that a power did."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from itertools import groupby

from ultenor_tui.core.rules.effects import BEGINS
from ultenor_tui.core.rules.powers.using import HALVED, USES
from ultenor_tui.core.text.words import Name, Words, _, _n, joined
from ultenor_tui.core.views.log_parts import (
    parts_of,
)
from ultenor_tui.core.views.sentences.actions import (
    Action,
    amount_of,
    dice_words,
    entries_of,
    gravest,
    run_of,
    suffered,
    with_state,
)
from ultenor_tui.core.views.sentences.sentence import Sentence

LEAST_CROWD = 3
_MOVES = ("moves", "moves.to", "moves.units")


def summed_up(actions: list[Action]) -> list[Sentence]:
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
            told.append(Sentence(_("{who} move", who=movers), entries_of(run)))
            continue
        for action in run:
            if action not in of_horde:
                told.append(action.sentence())
            elif action is horde[0]:
                told.append(_horde_attack(horde))
    return told


def by_use(actions: list[Action]) -> list[list[Action]]:
    """Those before any use of a power, and then each use with all that followed it."""
    runs: list[list[Action]] = [[]]
    for action in actions:
        if action.line.phrase.key == USES.key:
            runs.append([])
        runs[-1].append(action)
    return runs


def use_of_power(use: Action, *after: Action) -> list[Sentence]:
    """One sentence, and then any line that asks for the narrator's eye."""
    apart = [each for each in after if each.entries[-1].offer or each.entries[-1].tone in ("warning", "note")]
    deeds = [each for each in after if each not in apart]
    head, *price = parts_of(use.line.words)
    remarks = [each for each in (*price, *use.remarks) if each]
    words = run_of(" ", head, joined("(", joined(*remarks, by=", "), ")", by="") if remarks else "")
    entries = entries_of([use, *deeds])
    rolls = [entry.outcome for entry in entries if entry.outcome]
    telling = max(deeds, key=lambda each: (bool(each.harm and each.harm.amount), not each.roll), default=use)
    told = Sentence(
        run_of(": ", words, run_of(" · ", *_fates(use.line.who, deeds))),
        entries,
        gravest(entries) or "plain",
        dice_words(rolls[0]) if len(rolls) == 1 else "",
        *telling.winner_and_loser(),
    )
    return [told, *(each.sentence() for each in apart)]


def _fates(user: Name | None, deeds: list[Action]) -> Iterator[Words]:
    """What a power did, with those who fared alike named together. Their rolls are left to the working."""
    alike: dict[object, list[Action]] = defaultdict(list)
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
            yield run_of(" ", _suffered_alike(first, whom), halved)
        elif others:
            yield BEGINS(who=whom, what=first.line.phrase.args["what"])
        else:
            yield first.sentence().words


def _suffered_alike(first: Action, whom: list[Name | None]) -> Words:
    if len(whom) == 1:
        return run_of(", ", suffered([first]), *first.sequels)
    if first.harm and first.harm.amount:
        return with_state([first], _("{who} each take {harm}", who=whom, harm=amount_of([first])))
    return _("no harm to {who}", who=whom)


def _horde_attack(attacks: list[Action]) -> Sentence:
    by_target: dict[Name | None, list[Action]] = defaultdict(list)
    for attack in attacks:
        by_target[attack.target].append(attack)
    news = [words for target, those in by_target.items() if (words := _fate(target, those))]
    if misses := sum(not attack.line.passed for attack in attacks):
        count = _n("{count} misses", "{count} miss", count=misses)
        news.append(count if news else _("all miss"))
    words = _("{who} attack: {news}", who=_actors(attacks), news=joined(*news))
    telling = max(attacks, key=lambda each: (bool(each.harm and each.harm.amount), each.lands)).sentence()
    entries = entries_of(attacks)
    return Sentence(words, entries, gravest(entries) or "plain", "", telling.winner, telling.loser)


def _fate(who: Name | None, attacks: list[Action]) -> Words:
    """What a horde did to one of its targets. Nothing, if it only missed."""
    if harmful := [attack for attack in attacks if attack.harm]:
        return run_of(", ", suffered(harmful), *(words for each in attacks for words in each.sequels))
    if hits := sum(attack.lands for attack in attacks):
        return _n("{count} hits {target}", "{count} hit {target}", count=hits, target=who)
    return next((joined(who, each.stopped, by=" ") for each in attacks if each.stopped), "")


def _actors(actions: Sequence[Action]) -> list[Name | None]:
    return list(dict.fromkeys(action.line.who for action in actions))

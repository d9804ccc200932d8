"""A fight as a narrator would tell it aloud, in at most 250 words."""

import re
from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from itertools import cycle, groupby
from typing import NamedTuple

from ultenor_tui.commands.verbs.rewards import GAINS_XP, PILE, TAKES
from ultenor_tui.core.rules.changes import exit_of, is_dead
from ultenor_tui.core.rules.ruleset import Ruleset
from ultenor_tui.core.state.state import Combatant, Memo
from ultenor_tui.core.text.language import Translator
from ultenor_tui.core.text.spelling import shorten
from ultenor_tui.core.text.words import Name, Text, Words, _, _n, joined, mentioned
from ultenor_tui.core.views.descriptions import IN_SECRET
from ultenor_tui.core.views.log import CAMPS, MARCHES
from ultenor_tui.exchange.export.fight_facts import LEAVING, Blow, Fall, FightFacts, lies_senseless

MOST_WORDS = 250
_ROOM_FOR_A_TITLE = 25
_TAKES_AN_S = re.compile(r"[^\W\d]+([aeocdgknptw]|ll|[dgklmptvw]er)(?<!ão)(?<!man)")
"""A name may be in any language. One word that ends so has the same plural in all three."""


class _Detail(NamedTuple):
    names: int
    turning_points: int
    memos: int
    letters_of_a_memo: int


class _Moment(NamedTuple):
    rank: int
    """The lower, the more worth telling."""
    event: Blow | Fall
    words: Words
    fallen: Sequence[Combatant] = ()


_DETAILS = (_Detail(7, 6, 6, 160), _Detail(6, 4, 4, 100), _Detail(4, 3, 3, 60), _Detail(2, 2, 1, 40))


def recap(game: Ruleset, fight: FightFacts, translate: Translator, with_open: bool = True) -> list[str]:
    """Its paragraphs. A large fight is told in less detail. `with_open` adds what is still open."""
    most = MOST_WORDS - _ROOM_FOR_A_TITLE
    for detail in _DETAILS:
        telling = _Telling(game, fight, detail)
        parts = [*telling.paragraphs(), telling.still_open() if with_open else ()]
        paragraphs = [text for part in parts if (text := " ".join(map(translate, part)))]
        if sum(len(each.split()) for each in paragraphs) <= most:
            return paragraphs
    return [" ".join(" ".join(paragraphs).split()[:most]) + "…"]


def title_for(game: Ruleset, fight: FightFacts) -> Words:
    """For one that the narrator gave no title."""
    if not fight.rounds:
        return _("Between fights")
    foes = fight.side("foes")
    return (
        _("Against {foes}", foes=_Telling(game, fight, _DETAILS[-1]).names(foes)) if foes else _("Encounter")
    )


def memo_words(memo: Memo, letters: int = 1000) -> Words:
    text = shorten(memo.text, letters).rstrip(".")
    return IN_SECRET(text=text) if memo.secret else text


class _Telling:
    def __init__(self, game: Ruleset, fight: FightFacts, detail: _Detail) -> None:
        self._game, self._fight, self._detail = game, fight, detail
        self._heroes, self._foes = fight.side("heroes"), fight.side("foes")
        weightiest = sorted(self._moments(), key=lambda each: each.rank)[: detail.turning_points]
        self._told = sorted(weightiest, key=lambda each: each.event.position)

    def paragraphs(self) -> list[Iterable[Words]]:
        fight = self._fight
        if not fight.rounds:
            return [[*self._travels(fight.before), *self._winnings()]]
        return [
            [*self._travels(fight.before), self._meeting(), *self._turning_points()],
            [self._ending(), *self._fates()],
            [*self._winnings(), *self._travels(fight.after)],
        ]

    def still_open(self) -> Iterator[Words]:
        end, detail = self._fight.end, self._detail
        memos = [memo_words(memo, detail.letters_of_a_memo) for memo in end.memos[-detail.memos :]]
        if more := len(end.memos) - len(memos):
            memos.append(_n("{count} more memo", "{count} more memos", count=more))
        if memos:
            yield _("Still open: {memos}.", memos=joined(*memos, by="; "))
        owing = [
            who for who in end.combatants.values() if who.is_hero and any(e.who == who.id for e in end.due)
        ]
        if owing and not end.fighting:
            who = self.names(owing)
            yield _n(
                "{who} still has a test to roll.",
                "{who} still have tests to roll.",
                count=len(owing),
                who=who,
            )

    def _meeting(self) -> Words:
        if self._heroes and self._foes:
            who, foes = self.names(self._heroes), self.names(self._foes)
            return _n(
                "{who} faced {foes}.", "{who} faced {foes}.", count=len(self._heroes), who=who, foes=foes
            )
        everyone = list(self._fight.cast.values())
        if not everyone:
            return _("A fight broke out.")
        return _n("{who} stood ready.", "{who} stood ready.", count=len(everyone), who=self.names(everyone))

    def _turning_points(self) -> Iterator[Words]:
        last, links, was_next = 0, cycle((_then, _soon_after)), False
        for _rank, event, words, _fallen in self._told:
            # Either way of telling the round grows dull when it is used twice running.
            was_next = bool(last) and event.round == last + 1 and not was_next
            if was_next:
                yield _("A round later, {event}.", event=words)
            elif event.round > max(last, 1):
                yield _("In round {round}, {event}.", round=event.round, event=words)
            else:
                yield next(links)(words) if last else joined(words, ".", by="")
            last = event.round

    def _moments(self) -> Iterator[_Moment]:
        """Of a band that fell one by one, only the first and the last."""
        fight = self._fight
        felling = {(fall.position, fall.who.id) for fall in fight.falls}
        grouped = groupby(
            fight.falls,
            lambda fall: (
                fall.position,
                fall.by and fall.by.id,
                fall.who.side,
                fall.who.out in LEAVING and fall.who.out,
            ),
        )
        falls = [list(together) for _key, together in grouped]
        kinds = Counter(map(_kind, self._foes))
        for place, together in enumerate(falls):
            who = together[0].who
            stands_out = len(together) > 1 or kinds[_kind(who)] == 1 or who.out in LEAVING
            if who.is_hero or stands_out or place in (0, len(falls) - 1):
                words = self._fall(together, place)
                rank = -1 if together is falls[-1] else int(not who.is_hero)
                yield _Moment(rank, together[0], words, [fall.who for fall in together])
        struck = [blow for blow in fight.blows if blow.by]
        if not struck:
            return
        first, hardest = struck[0], max(struck, key=lambda blow: blow.harm.amount)
        if (first.position, first.victim.id) not in felling:
            words = _("{who} drew first blood, against {target}", who=first.by, target=first.victim)
            yield _Moment(2, first, words)
        if hardest is not first and (hardest.position, hardest.victim.id) not in felling:
            harm = hardest.harm.unit(hardest.harm.amount)
            words = _(
                "{who} dealt {target} the hardest blow, {harm}",
                who=hardest.by,
                target=hardest.victim,
                harm=harm,
            )
            yield _Moment(2, hardest, words)

    def _fall(self, together: list[Fall], place: int) -> Words:
        first, count = together[0], len(together)
        who = self.names([fall.who for fall in together])
        earlier = [each for each in self._fight.falls if each.position < first.position]
        if first.who.out == "fled" and earlier and earlier[-1].who.out == "fled":
            return _n("{who} fled too", "{who} fled too", count=count, who=who)
        if first.who.out == "fled":
            return _n("{who} broke and ran", "{who} broke and ran", count=count, who=who)
        if first.who.out == "surrendered":
            return _n("{who} gave up the fight", "{who} gave up the fight", count=count, who=who)
        if first.by and first.means:
            return _("{who} brought down {target} with {power}", who=first.by, target=who, power=first.means)
        if first.by is None:
            return _n("{who} went down", "{who} went down", count=count, who=who)
        falls = self._fight.falls
        if any(each.who.id == first.who.id for each in earlier):
            return _("{who} struck {target} down again", who=first.by, target=who)
        if place and together[-1] is falls[-1] and all(each.out for each in self._fight.side(first.who.side)):
            return _("{who} ended it by felling {target}", who=first.by, target=who)
        if place % 2:
            return _("{who} laid {target} low", who=first.by, target=who)
        return _("{who} brought down {target}", who=first.by, target=who)

    def _ending(self) -> Words:
        count = self._fight.rounds
        heroes, foes = ([who for who in side if not who.out] for side in (self._heroes, self._foes))
        if self._fight.end.fighting and heroes and foes:
            return _("It is round {round}, and the fight goes on.", round=count)
        if self._fight.falls and not (heroes and foes):  # A turn or two may pass before the narrator ends it.
            count = self._fight.falls[-1].round
        if heroes and self._foes and not foes:
            return _n(
                "The party won in a single round.", "After {count} rounds, the party had won.", count=count
            )
        if foes and self._heroes and not heroes:
            return _n(
                "The party was beaten in a single round.",
                "After {count} rounds, the party was beaten.",
                count=count,
            )
        return _n(
            "The fighting stopped in its first round.",
            "After {count} rounds, the fighting stopped.",
            count=count,
        )

    def _fates(self) -> Iterator[Words]:
        """A fate is left out if the turning points have told it of all who met it."""
        fates: dict[str, list[Combatant]] = {}
        for who in (*self._foes, *self._heroes):
            fates.setdefault(self._fate_of(who), []).append(who)
        told = {(who.id, who.out) for moment in self._told for who in moment.fallen}
        for fate, whom in fates.items():
            is_told = fate in ("fell", *LEAVING) and all((who.id, who.out) in told for who in whom)
            if fate == "hurt" and whom == self._heroes and whom[1:]:
                yield _("None of the heroes came through unhurt.")
            elif fate and not is_told:
                yield _fate(fate, len(whom), self.names(whom))

    def _fate_of(self, who: Combatant) -> str:
        if who.out in LEAVING:
            return who.out
        if not who.is_hero:
            return who.out and ("spared" if exit_of(self._game, who.out).tone == "good" else "fell")
        has_fallen = any(fall.who.id == who.id for fall in self._fight.falls)
        if who.out or (has_fallen and lies_senseless(who)):
            return "dead" if is_dead(self._game, who) else "down"
        return "hurt" if any(blow.victim.id == who.id for blow in self._fight.blows) else ""

    def _winnings(self) -> Iterator[Words]:
        phrases = (*self._fight.before, *self._fight.after)
        yield from self._spoils([each for each in phrases if each.key == TAKES.key])
        yield from self._points([each for each in phrases if each.key == GAINS_XP.key])

    def _spoils(self, takings: list[Text]) -> Iterator[Words]:
        """Taken together, since the sheets say who has what."""
        counts = Counter[str]()
        for items in (each.args["items"] for each in takings):
            for pile in items if isinstance(items, tuple) else ():
                if (
                    isinstance(pile, Text)
                    and pile.key == PILE.key
                    and isinstance(n := pile.args["count"], int)
                ):
                    counts[str(pile.args["item"])] += n
        if counts:
            spoils = self._listed([_counted(item, count) for item, count in counts.items()])
            taker, *others = {who for each in takings for who in mentioned(each.args["who"])}
            if others:
                yield _("The loot was shared out: {items}.", items=spoils)
            else:
                yield _("{who} took the loot: {items}.", who=taker, items=spoils)

    def _points(self, awards: list[Text]) -> Iterator[Words]:
        points = Counter[Name]()
        for award in awards:
            if isinstance(gained := award.args["points"], int):
                points.update(dict.fromkeys(mentioned(award.args["who"]), gained))
        party = {who.id for who in self._fight.end.combatants.values() if who.is_hero}
        for gained in list(dict.fromkeys(points.values()))[: self._detail.names]:
            whom = [who for who in points if points[who] == gained]
            if whom[1:] and {who.id for who in whom} == party:
                yield _("Everyone earned {points} XP.", points=gained)
            else:
                yield _n(
                    "{who} earned {points} XP.", "{who} earned {points} XP each.",
                    count=len(whom), who=self._listed(whom), points=gained,
                )  # fmt: skip

    def _travels(self, phrases: list[Text]) -> Iterator[Words]:
        legs = [
            _("marched for {time}", time=each.args["time"]) if each.key == MARCHES.key else _("made camp")
            for each in phrases
            if each.key in (MARCHES.key, CAMPS.key)
        ]
        if legs:
            yield _("The party {travels}.", travels=self._listed(legs[-self._detail.names :]))

    def names(self, whom: Sequence[Combatant]) -> object:
        """Foes of a kind are counted, as in `4 Orcs`."""
        kinds: dict[str, list[Combatant]] = {}
        for who in whom:
            kinds.setdefault(who.name if who.is_hero else _kind(who), []).append(who)
        return self._listed(
            [_counted(kind, len(band)) if band[1:] else band[0] for kind, band in kinds.items()]
        )

    def _listed(self, things: Sequence[object]) -> object:
        most = self._detail.names
        if len(things) > most:
            return _("{first} and others", first=list(things[:most]))
        return _("{first} and {last}", first=list(things[:-1]), last=things[-1]) if things[1:] else things[0]


def _kind(who: Combatant) -> str:
    """A prepared file may give each of a band its own numbered name."""
    return re.sub(r"(?<=\S) \d+$", "", who.kind)


def _counted(kind: str, count: int) -> str:
    if count == 1:
        return kind
    return f"{count} {kind}s" if _TAKES_AN_S.fullmatch(kind) else f"{kind} ×{count}"


def _then(event: Words) -> Words:
    return _("Then {event}.", event=event)


def _soon_after(event: Words) -> Words:
    return _("Moments later, {event}.", event=event)


def _fate(fate: str, count: int, who: object) -> Words:
    return {
        "fled": _n("{who} got away.", "{who} got away.", count=count, who=who),
        "surrendered": _n("{who} surrendered.", "{who} surrendered.", count=count, who=who),
        "spared": _n("{who} was shown mercy.", "{who} were shown mercy.", count=count, who=who),
        "fell": _n("{who} fell.", "{who} fell.", count=count, who=who),
        "dead": _n("{who} did not survive.", "{who} did not survive.", count=count, who=who),
        "down": _n("{who} could fight no more.", "{who} could fight no more.", count=count, who=who),
        "hurt": _n("{who} took wounds.", "{who} took wounds.", count=count, who=who),
    }[fate]

"""A skill's five colours: how each throws the dice, and its exact chance."""

from enum import IntEnum
from fractions import Fraction
from functools import cache
from itertools import product

from ultenor_tui.api.dice import Odds, Roll, Throw, percent, roll_faces
from ultenor_tui.api.kinds import Member, OneOf
from ultenor_tui.api.rules import Choice, Choose, Rule
from ultenor_tui.api.sheets import ODDS
from ultenor_tui.api.state import Combatant, State
from ultenor_tui.api.verbs import Arguments, pair
from ultenor_tui.api.words import Phrase, Words, _, joined, private

FACES = range(1, 7)
HIGHEST_TOTAL = 199
HIGHEST_PLAIN_TOTAL = 30
"""A player may call a total with a rank that the sheet lacks, but 44 is two faces run together."""


class Rank(IntEnum):
    NONE = 0
    GREEN = 1
    YELLOW = 2
    BLUE = 3
    ORANGE = 4
    RED = 5


RANK = OneOf(
    Member("none", "–", ("0", "-")),
    Member("green", Phrase("ultenor.green", "green")(), ("1",)),
    Member("yellow", Phrase("ultenor.yellow", "yellow")(), ("2",)),
    Member("blue", Phrase("ultenor.blue", "blue")(), ("3",)),
    Member("orange", Phrase("ultenor.orange", "orange")(), ("4",)),
    Member("red", Phrase("ultenor.red", "red")(), ("5",)),
    called="rank",
)
RANKS = {str(member.value): Rank(place) for place, member in enumerate(RANK.members)}

_REROLL = OneOf(
    Member("keep", _("keep the die"), ("no",)),
    Member("reroll", _("roll it again"), ("yes",)),
    called="reroll",
)


class RerollArgs(Arguments):
    reroll = pair(_REROLL, standing=_("A die that I may roll again"))


def rerolls(rank: Rank, low: int, high: int, needed: int) -> bool:
    """Whether the lower die is thrown again, unless its player says otherwise."""
    if low == 1:
        return rank >= Rank.GREEN
    counts_on_its_six = rank >= Rank.BLUE and high == 6 and low >= 4
    return rank >= Rank.YELLOW and low + high < needed and not counts_on_its_six


def added_dice(rank: Rank, sixes: int, is_first: bool) -> int:
    """How many dice the sixes among those just thrown bring."""
    if rank < Rank.BLUE:
        return 0
    return sixes if rank == Rank.RED or (rank == Rank.ORANGE and is_first) else min(sixes, 1)


@cache
def chance(rank: Rank, needed: int) -> float:
    if needed > HIGHEST_TOTAL:
        return 0.0
    pairs = map(sorted, product(FACES, FACES))
    return float(
        sum(_pair(rank, low, high, needed, rerolls(rank, low, high, needed)) for low, high in pairs) / 36
    )


def throw(
    state: State, who: Combatant, odds: Odds, rank: Rank, key: str, total_matters: bool, by_app: bool
) -> Rule[Throw]:
    """A test's dice, with all that the rank adds. The faces are every die thrown, a rerolled one included."""
    most = HIGHEST_TOTAL if rank >= Rank.BLUE else HIGHEST_PLAIN_TOTAL
    first: Throw = yield Roll(key, who.mention, odds.title, 2, 6, odds, (2, most), by_app)
    if not first.faces or not rank:
        return first
    needed, faces = odds.needed or 0, list(first.faces)
    low, high = sorted(faces)

    def goes_unasked(prospect: Fraction) -> bool:
        return first.by_app or by_app or (prospect in (0, 1) and not total_matters)

    again = rerolls(rank, low, high, needed)
    if not (first.by_app or by_app) and _is_a_gamble(rank, low, high, needed, total_matters):
        again = yield from _ask_to_reroll(state, who, rank, low, high, needed)
    if again:
        unasked = goes_unasked(_pair(rank, low, high, needed, True))
        (low,) = (yield from roll_faces(who, 1, 6, _("Reroll the {face}", face=low), unasked)).faces
        faces.append(low)
    total, count = low + high, added_dice(rank, (low, high).count(6), True)
    while count and total < HIGHEST_TOTAL:
        unasked = goes_unasked(_added(rank, count, needed - total))
        more = yield from roll_faces(who, count, 6, _("A six adds to {total}", total=total), unasked)
        faces += more.faces
        total, count = total + sum(more.faces), added_dice(rank, more.faces.count(6), False)
    return Throw(tuple(faces), total, by_app=first.by_app)


def told_odds(state: State, figures: Words) -> Words:
    """For a question that may go to a player."""
    return private(figures) if ODDS.of(state) == "hidden" else figures


def _is_a_gamble(rank: Rank, low: int, high: int, needed: int, total_matters: bool) -> bool:
    """Whether a reroll could both gain and lose something."""
    if rank < Rank.YELLOW or low in (1, 6):
        return False
    kept = _pair(rank, low, high, needed, False)
    return 0 < kept < 1 or (total_matters and kept == 1)


def _ask_to_reroll(state: State, who: Combatant, rank: Rank, low: int, high: int, needed: int) -> Rule[bool]:
    kept, thrown = (
        told_odds(state, percent(float(_pair(rank, low, high, needed, again)))) for again in (False, True)
    )
    choices = (
        Choice("keep", joined(_("keep the die"), kept, by=" "), "k"),
        Choice("reroll", joined(_("roll it again"), thrown, by=" "), "r"),
    )
    usual = "reroll" if rerolls(rank, low, high, needed) else "keep"
    prompt = _("{who} shows {high} and {low}. Reroll the {low}?", who=who, high=high, low=low)
    answer: str = yield Choose("reroll", who.mention, prompt, choices, usual)
    return answer == "reroll"


@cache
def _pair(rank: Rank, low: int, high: int, needed: int, again: bool) -> Fraction:
    if again:
        return sum((_pair(rank, face, high, needed, False) for face in FACES), Fraction()) / 6
    return _added(rank, added_dice(rank, (low, high).count(6), True), needed - low - high)


@cache
def _added(rank: Rank, count: int, lacking: int) -> Fraction:
    """The chance that so many added dice, and any that they bring, make up what is lacking."""
    if lacking <= 0 or not count:
        return Fraction(lacking <= 0)
    ways = (
        _added(rank, added_dice(rank, faces.count(6), False), lacking - sum(faces))
        for faces in product(FACES, repeat=count)
    )
    return sum(ways, Fraction()) / Fraction(6**count)

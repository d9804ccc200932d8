"""Rolling and waiving the tests that are owed."""

from collections.abc import Iterator

from ultenor_tui.commands.names import Whom
from ultenor_tui.core.errors import Malformed, Refusal
from ultenor_tui.core.rules.owed_tests import owed_rolls, owed_test, settle
from ultenor_tui.core.rules.questions import RESULT, Answer, Roll, Throw
from ultenor_tui.core.rules.ruleset import Play, Rule
from ultenor_tui.core.rules.verbs import Verb
from ultenor_tui.core.state.events import Said
from ultenor_tui.core.state.state import OwedRoll
from ultenor_tui.core.text.words import Phrase, _, joined
from ultenor_tui.core.values.arguments import Arguments, flag, pair, word
from ultenor_tui.core.values.kinds import Kind, Several, Whole, Wording

WAIVED = Phrase("due.waived", "{who}: test waived ({causes})")
SKIP, LATER = "skip", "later"
_ID = Whole(1, 10**9)
_LONGEST_CHAIN = 20
"""A pack's test may call for itself without end."""


class DueArgs(Arguments):
    skip = flag(narrator_only=True)
    who = word(Whom(), _("NAMES"), default=None)
    now = flag()
    only = pair(_ID, "ID", label=_("Number of the test"))


def due(play: Play[DueArgs]) -> Rule[None]:
    chosen = _chosen(play)
    if not chosen:
        raise Refusal(_("No such test is owed."))
    for owed in _still_owed(play, chosen):
        yield from (_waive(owed) if play.args.skip else roll_owed(play, owed))


class _Report(Kind[tuple[int, str]]):
    """What became of one owed test, such as `12:8`."""

    def read(self, text: str) -> tuple[int, str]:
        id_, _colon, told = text.partition(":")
        if not told.strip():
            raise Malformed(_("Give a test's number and its total, as in 12:8, not “{text}”.", text=text))
        return _ID.read(id_), Wording(16).read(told)


class SettleArgs(Arguments):
    reports = word(Several(_Report()), "ID:N|pass|fail|skip|later", default=None, label=_("Results"))


def settle_all(play: Play[SettleArgs]) -> Rule[None]:
    told = dict(play.args.reports or ())
    ripe = [owed for owed in owed_rolls(play.state) if owed.ripe]
    if not ripe or told.keys() - {owed.id for owed in ripe}:
        raise Refusal(_("No such test is owed."))
    # Kind by kind in the game's order, so that a test which an earlier failure calls for is rolled too.
    for test in dict.fromkeys([*(each.id for each in play.game.owed_tests), *(owed.test for owed in ripe)]):
        yield from _settle_kind(play, test, told)


def _settle_kind(play: Play, test: str, told: dict[int, str]) -> Rule[None]:
    """One test may call for another like it. Whoever was reported on keeps that one for their own dice."""
    reported = {owed.who.id for owed in _ripe(play, test) if owed.id in told}
    ids = [owed.id for owed in _ripe(play, test) if told.get(owed.id) != LATER]
    for _link in range(_LONGEST_CHAIN):
        for owed in _still_owed(play, ids):
            if told.get(owed.id) == SKIP:
                yield from _waive(owed)
            else:
                yield from _answering_its_test(roll_owed(play, owed), told.get(owed.id))
        if not (ids := [owed.id for owed in _ripe(play, test) if owed.who.id not in reported]):
            return


def _ripe(play: Play, test: str) -> list[OwedRoll]:
    return [owed for owed in owed_rolls(play.state) if owed.ripe and owed.test == test]


def _still_owed(play: Play, ids: list[int]) -> Iterator[OwedRoll]:
    """An earlier roll may have changed a later one, or made it needless."""
    for id_ in ids:
        if entry := next((each for each in play.state.due if each.id == id_), None):
            theirs = owed_rolls(play.state, play.state.combatants[entry.who])
            yield from (each for each in theirs if each.id == id_)


def _answering_its_test(rule: Rule[None], typed: str | None) -> Rule[None]:
    """The rule, with its first test answered by what was typed, if anything was."""
    answer: Answer | None = None
    while True:
        try:
            item = rule.send(answer)
        except StopIteration:
            return
        if typed and isinstance(item, Roll) and item.odds:
            answer, typed = _throw(item, typed), None
        else:
            answer = yield item


def _throw(roll: Roll, typed: str) -> Throw:
    try:
        return roll.read(typed) if RESULT.find(typed) else roll.with_total(typed)
    except Malformed as fault:
        raise Malformed(joined(roll.prompt, fault.reason, by=": ")) from None


def roll_owed(play: Play, owed: OwedRoll) -> Rule[None]:
    test = owed_test(play.game, owed.test)
    if test is None:
        raise Refusal(_("This game has no test “{test}”. It can only be waived.", test=owed.test))
    yield from settle(owed.entries)
    yield from test.roll(play, owed)


def _waive(owed: OwedRoll) -> Rule[None]:
    yield from settle(owed.entries)
    secret = not owed.who.is_hero or any(each.secret for each in owed.entries)
    yield Said(WAIVED(who=owed.who, causes=owed.causes), secret=secret)


def _chosen(play: Play[DueArgs]) -> list[int]:
    whom, only = {who.id for who in play.args.who or ()}, play.args.only
    owed = [
        owed_roll.id
        for owed_roll in owed_rolls(play.state)
        if (not whom or any(each.who in whom for each in owed_roll.entries))
        and (owed_roll.ripe or not play.args.now)
        and only in (None, owed_roll.id)
    ]
    return owed if whom else owed[:1]


DUE = Verb(
    "due",
    _("Roll or waive the first test that is owed, or all of someone's"),
    due,
    key=" ",
    label=_("due"),
    example="due heroes now",
    tests=True,
    for_players=True,
)
SETTLE = Verb(
    "settle",
    _("Settle all the tests that are due, with the app's dice for those not given"),
    settle_all,
    example="settle",
    tests=True,
)
VERBS = (DUE, SETTLE)

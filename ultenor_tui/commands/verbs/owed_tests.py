"""Rolling and waiving the tests that are owed."""

from ultenor_tui.commands.names import Whom
from ultenor_tui.core.errors import Refusal
from ultenor_tui.core.rules.owed_tests import owed_rolls, owed_test, settle
from ultenor_tui.core.rules.ruleset import Play, Rule
from ultenor_tui.core.rules.verbs import Verb
from ultenor_tui.core.state.events import Said
from ultenor_tui.core.state.state import OwedRoll
from ultenor_tui.core.text.words import Phrase, _
from ultenor_tui.core.values.arguments import Arguments, flag, pair, word
from ultenor_tui.core.values.kinds import Whole

WAIVED = Phrase("due.waived", "{who}: test waived ({causes})")


class DueArgs(Arguments):
    skip = flag(narrator_only=True)
    who = word(Whom(), _("NAMES"), default=None)
    now = flag()
    only = pair(Whole(1, 10**9), "ID")


def due(play: Play[DueArgs]) -> Rule[None]:
    chosen = _chosen(play)
    if not chosen:
        raise Refusal(_("No such test is owed."))
    for id_ in chosen:
        # An earlier roll may have changed this one, or made it needless.
        if owed := next((each for each in owed_rolls(play.state) if each.id == id_), None):
            yield from (_waive(owed) if play.args.skip else roll_owed(play, owed))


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
VERBS = (DUE,)

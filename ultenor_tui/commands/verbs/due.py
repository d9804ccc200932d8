"""Rolling and waiving the tests that are owed."""

from ultenor_tui.commands.names import Whom
from ultenor_tui.core.debts import Debt, debts, owed_test, settle
from ultenor_tui.core.errors import Refusal
from ultenor_tui.core.events import Said
from ultenor_tui.core.kinds import Whole
from ultenor_tui.core.play import Play, Rule
from ultenor_tui.core.text import Phrase, _
from ultenor_tui.core.verbs import Param, Verb

WAIVED = Phrase("due.waived", "{who}: test waived ({causes})")


def due(play: Play) -> Rule[None]:
    chosen = _chosen(play)
    if not chosen:
        raise Refusal(_("No such test is owed."))
    for id_ in chosen:
        # An earlier roll may have changed this one, or made it moot.
        if debt := next((each for each in debts(play.state) if each.id == id_), None):
            yield from (_waive(debt) if play.args["skip"] else roll_debt(play, debt))


def roll_debt(play: Play, debt: Debt) -> Rule[None]:
    test = owed_test(play.game, debt.test)
    if test is None:
        raise Refusal(_("This game has no test “{test}”. It can only be waived.", test=debt.test))
    yield from settle(debt.dues)
    yield from test.roll(play, debt)


def _waive(debt: Debt) -> Rule[None]:
    yield from settle(debt.dues)
    secret = not debt.who.is_hero or any(each.secret for each in debt.dues)
    yield Said(WAIVED(who=debt.who, causes=debt.causes), secret=secret)


def _chosen(play: Play) -> list[int]:
    whom, only = {who.id for who in play.args["who"] or ()}, play.args["only"]
    owed = [
        debt.id
        for debt in debts(play.state)
        if (not whom or any(each.who in whom for each in debt.dues))
        and (debt.ripe or not play.args["now"])
        and only in (None, debt.id)
    ]
    return owed if whom else owed[:1]


DUE = Verb(
    "due",
    _("Roll or waive the first test that is owed, or all of someone's"),
    due,
    params=(
        Param("skip", form="flag", names=("dispensar", "ignorer"), narrator_only=True),
        Param("who", Whom(), shown=_("NAMES"), optional=True),
        Param("now", form="flag", names=("agora", "maintenant")),
        Param("only", Whole(1, 10**9), "pair", "ID"),
    ),
    names=("pendente", "dû"),
    key=" ",
    label=_("due"),
    example="due heroes now",
    tests=True,
    for_players=True,
)
VERBS = (DUE,)

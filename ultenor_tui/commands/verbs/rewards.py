"""What a fight wins: experience, and the belongings of the fallen."""

from ultenor_tui.commands.names import WhomArgs
from ultenor_tui.core.errors import Refusal
from ultenor_tui.core.rules.changes import is_dead, set_field
from ultenor_tui.core.rules.ruleset import Play, Rule
from ultenor_tui.core.rules.verbs import Verb
from ultenor_tui.core.state.events import Said
from ultenor_tui.core.text.words import PluralPhrase, _, joined
from ultenor_tui.core.values.arguments import word
from ultenor_tui.core.values.fields import MOST_XP, XP
from ultenor_tui.core.values.kinds import Whole, Wording

GAINS_XP = PluralPhrase("award", "{who} gains {points} XP", "{who} gain {points} XP each")
LOSES_XP = PluralPhrase("award.less", "{who} loses {points} XP", "{who} lose {points} XP each")


class AwardArgs(WhomArgs):
    points = word(Whole(-MOST_XP, MOST_XP), "N", label=XP.label)
    why = word(Wording(200), _("CAUSE"), default=None, spills=True)


def award(play: Play[AwardArgs]) -> Rule[None]:
    """The dead get none, unless only they are named."""
    points, named = play.args.points, play.args.who
    whom = [who for who in named if not is_dead(play.game, who)] or named
    for who in whom:
        total = (XP.on(who) or 0) + points
        if not 0 <= total <= MOST_XP:
            raise Refusal(_("That would leave {who} with {total} XP.", who=who, total=total))
        yield from set_field(play, who, XP, total)
    told = [who for who in whom if who.is_hero and who.visible]
    for those, secret in ((told, False), ([who for who in whom if who not in told], True)):
        if those:
            news = (LOSES_XP if points < 0 else GAINS_XP)(who=those, count=len(those), points=abs(points))
            yield Said(joined(news, play.args.why, by=": "), "bad" if points < 0 else "good", secret)


AWARD = Verb(
    "award", _("Give each of them experience points"), award, label=_("Who earns"), example="award heroes 3"
)
VERBS = (AWARD,)

"""The fields that a pack's powers have beyond those of every game, and what they say in words."""

from collections.abc import Iterator

from ultenor_tui.api.kinds import NAME, YES_NO, Member, OneOf, Several, Whole
from ultenor_tui.api.powers import (
    Amount,
    Power,
)
from ultenor_tui.api.sheets import Fields, field
from ultenor_tui.api.words import Words, _


class OwnFields(Fields):
    action_count = field(_("Actions spent"), Whole(1, 9), summary=_("How many of that kind it takes."))
    attacks = field(_("Attacks"), Several(NAME, 12), summary=_("The weapons that it strikes with, in order."))
    boost = field(_("Boost"), Amount(), summary=_("What each higher slot or tier adds to its dice."))
    rays = field(_("Rays"), Whole(1, 20), summary=_("How many tests it makes, shared among the targets."))
    shares = field(_("Shares uses with"), NAME, summary=_("Another power, whose uses it spends."))
    concentration = field(_("Concentration"), YES_NO, summary=_("Its effect lasts only while it is kept up."))
    around = field(
        _("Around its user"), YES_NO, summary=_("Its circle spreads from its user, who is spared.")
    )
    lasts = field(
        _("Lasts"), Whole(1, 9999), summary=_("For how many rounds it can be kept up or used again.")
    )
    again = field(
        _("Used again for"), NAME, summary=_("The action that repeats it at no cost, while it lasts.")
    )
    answers = field(
        _("Answers"),
        OneOf(Member("save", _("a failed save")), Member("hit", _("a hit"))),
        summary=_("It is offered when it would turn this."),
    )
    save_ends = field(
        _("Save ends"), YES_NO, summary=_("The save is owed again as each turn of the target ends.")
    )


def remarks_on(power: Power, has_slots: bool, again: Words) -> Iterator[Words]:
    """`again` names the action that repeats it."""
    own = OwnFields(power.stored)
    if own.attacks:
        yield _("attacks with {weapons}", weapons=own.attacks)
    if own.rays:
        yield _("rays: {count}", count=own.rays)
    if own.boost:
        by_slot = power.cost and has_slots
        yield (
            _("+{dice} by higher slot", dice=own.boost) if by_slot else _("+{dice} by tier", dice=own.boost)
        )
    if own.again:
        yield _("then again at no cost ({action})", action=again)
    if own.answers:
        yield _("can turn {what}", what=OwnFields.answers.kind.show(own.answers))
    if own.shares:
        yield _("spends a use of {power}", power=own.shares)
    if own.save_ends:
        yield _("a save each turn ends it")
    if own.concentration:
        yield _("concentration")

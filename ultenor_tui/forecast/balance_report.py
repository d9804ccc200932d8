"""The counts that were tried, as a chart for people and as JSON for scripts."""

from ultenor_tui.core.state.state import Values
from ultenor_tui.core.text.words import Cell, Words, _, _n, joined
from ultenor_tui.core.views.odds import percent
from ultenor_tui.core.views.panels import Button, Page, Pick, Row, Section, meter
from ultenor_tui.forecast.balance import Balance, closest
from ultenor_tui.forecast.report import basis, figure, first_fight, progress, tactic
from ultenor_tui.forecast.runs import Estimate, Tally

_BAR, _SMALL_BAR = 20, 5
_LOPSIDED = 0.25
"""A side with less chance than this has no close fight."""


def as_page(balance: Balance, tallies: dict[int, Tally], picked: int | None = None) -> Page:
    """Until a count is picked, the closest is."""
    if not tallies:
        return first_fight(balance)
    best = closest(tallies)
    is_found = not (balance.is_searching or _is_past_the_end(balance, best, tallies[best]))
    rows = tuple(
        Row(
            (
                f"{count:>3}",
                *_figures(tally),
                Cell(_remark(balance, count, count == best and is_found), "warning"),
            ),
            Pick("count", str(count), count == (picked or best)),
            () if count == balance.present else (_applying(balance, count),),
        )
        for count, tally in tallies.items()
    )
    heading = ("", _("Heroes win"), "", _("Fall or flee"), "", "")
    chart = Section(_("How many: {name}", name=balance.troop.kind), rows, heading)
    played = basis(balance, _played(balance, tallies))
    return Page((chart,), headline=(_verdict(balance, best, tallies[best]), played, tactic(balance)))


def as_json(balance: Balance) -> Values:
    def figures(tally: Tally, part: int) -> Values:
        return {
            "heroes_win": round(tally.wins("heroes")[part], 4),
            "draws": round(tally.wins("draw")[part], 4),
            "losses": round(tally.losses()[part], 2),
            "rounds": round(tally.length()[part], 2),
        }

    tallies = balance.tallies()
    return {
        "creature": balance.troop.kind,
        "seed": balance.seed,
        "present": balance.present,
        "closest": closest(tallies),
        "counts": [
            {"count": count, "runs": tally.runs, **figures(tally, 0), "margins": figures(tally, 1)}
            for count, tally in tallies.items()
        ],
        "house_values": balance.game.house is not None,
    }


def _applying(balance: Balance, count: int) -> Button:
    return Button("enter", _("make it {count}", count=count), balance.line_for(count), closes=True)


def _figures(tally: Tally) -> tuple[Cell, ...]:
    wins, losses, heroes = tally.wins("heroes"), tally.losses().value, len(tally.heroes)
    bar = meter(round(losses / heroes * _SMALL_BAR), _SMALL_BAR)
    lost = _("{lost:.1f} of {heroes}", lost=losses, heroes=heroes)
    return (
        Cell(_bar_with_doubt(wins), "heroes"),
        Cell(figure(wins).ljust(len("100% ±10"))),
        Cell(joined(bar, lost, by=" "), "bad" if losses else "dim"),
        Cell(_("{rounds:.1f} rounds", rounds=tally.length().value)),
    )


def _bar_with_doubt(share: Estimate) -> str:
    """The stretch within the margin is shaded, and shrinks as fights are played."""
    least, most = (round(_BAR * max(0, min(1, share.value + way * share.margin))) for way in (-1, 1))
    return "■" * least + "▒" * (most - least) + "□" * (_BAR - most)


def _is_past_the_end(balance: Balance, count: int, tally: Tally) -> bool:
    """Whether even one is too many, or the most too few."""
    chance = tally.wins("heroes").value
    return (count == 1 and chance < _LOPSIDED) or (count == balance.most and chance > 1 - _LOPSIDED)


def _remark(balance: Balance, count: int, is_closest: bool) -> Words:
    return joined(
        _("closest") if is_closest else "", _("as it is") if count == balance.present else "", by=", "
    )


def _played(balance: Balance, tallies: dict[int, Tally]) -> Words:
    if balance.is_running:
        return progress(balance)
    runs = min(tally.runs for tally in tallies.values())
    return _n("{count} fight for each", "{count} fights for each", count=runs)


def _verdict(balance: Balance, count: int, tally: Tally) -> Cell:
    if balance.is_searching:
        return Cell(_("Looking for the count that makes it close…"), "strong")
    chance, draws = tally.wins("heroes").value, tally.wins("draw").value
    said = _(
        "With {count} × {name}, the heroes win {chance} of the fights.",
        count=count,
        name=balance.troop.kind,
        chance=percent(chance),
    )
    drawn = _("{share} are drawn.", share=percent(draws)) if draws >= 0.05 else ""
    warning = _("No count is close.") if _is_past_the_end(balance, count, tally) else ""
    return Cell(joined(warning, said, drawn, by=" "), "strong")

"""A forecast for people, as a page, and for scripts, as JSON."""

from ultenor_tui.core.state.state import Values
from ultenor_tui.core.table.terrain import DOOR
from ultenor_tui.core.text.spelling import shorten
from ultenor_tui.core.text.words import Cell, Ink, Words, _, _n, joined
from ultenor_tui.core.views.odds import percent
from ultenor_tui.core.views.panels import Page, Row, Section, meter, text_rows
from ultenor_tui.forecast.fight import MOST_ROUNDS
from ultenor_tui.forecast.runs import Estimate, Forecast, Tally, is_crowded
from ultenor_tui.forecast.study import Study

_OUTCOMES: tuple[tuple[str, Words, Ink], ...] = (
    ("heroes", _("heroes"), "heroes"),
    ("foes", _("foes"), "foes"),
    ("draw", _("a draw"), "dim"),
)
_MOST_BARS = 5
_NAME_WIDTH = 12
_BAR, _SMALL_BAR = 8, 3


def progress(study: Study) -> Words:
    done, count = study.progress
    return _n("{done} of {count} fight", "{done} of {count} fights", done=done, count=count)


def first_fight(study: Study) -> Page:
    """What shows until there is a result."""
    lines = [_("Playing the first fight…")]
    if is_crowded(study.state):
        lines.append(_("On a crowded map, each can take some seconds."))
    return Page((Section("", text_rows(lines)),))


def as_page(forecast: Forecast, tally: Tally) -> Page:
    if not tally.runs:
        return first_fight(forecast)
    wins = tuple(Row((label, *_chart(tally.wins(side), ink))) for side, label, ink in _OUTCOMES)
    length = tally.length()
    rounds = _("Rounds: {mean:.1f} ± {margin:.1f}", mean=length.value, margin=float(length.margin))
    sections = (
        Section(_("Who wins"), wins),
        Section(rounds, _lengths(tally)),
        _fates(tally),
        Section("", text_rows([Cell(_method(), "dim")]), column=1),
    )
    return Page(sections, headline=_notes(forecast, tally))


def as_json(forecast: Forecast, tally: Tally) -> Values:
    def figures(part: int) -> Values:
        return {
            "wins": {side: round(tally.wins(side)[part], 4) for side in ("heroes", "foes")},
            "draws": round(tally.wins("draw")[part], 4),
            "rounds": round(tally.length()[part], 2),
            "heroes": {
                hero.name: {fate: round(tally.fate(hero, fate)[part], 4) for fate in tally.fate_labels}
                for hero in tally.heroes
            },
        }

    return {
        "runs": tally.runs,
        "seed": forecast.seed,
        **figures(0),
        "margins": figures(1),
        "fights_by_rounds": {str(rounds): count for rounds, count in tally.rounds.items()},
        "house_values": forecast.game.house is not None,
    }


def _chart(share: Estimate, ink: Ink) -> tuple[Cell, Cell]:
    bar = meter(round(share.value * _BAR), _BAR)
    return Cell(bar, ink), Cell(figure(share))


def figure(share: Estimate) -> str:
    return f"{percent(share.value):>4} ±{_points(share)}"


def _points(share: Estimate) -> int:
    return max(1, round(share.margin * 100))


def _lengths(tally: Tally) -> tuple[Row, ...]:
    """A histogram, whose last bar takes in the long tail."""
    lengths = list(tally.rounds.elements())
    least, most = lengths[0], lengths[len(lengths) * 95 // 100]
    span = (most - least) // _MOST_BARS + 1
    bars = []
    for first in range(least, most + 1, span):
        last = lengths[-1] if first + span > most else first + span - 1
        bars.append(
            (str(first) if first == last else f"{first}–{last}", sum(first <= n <= last for n in lengths))
        )
    tallest = max(count for _label, count in bars)
    return tuple(
        Row(
            (label, Cell("■" * round(_BAR * count / tallest), "warning"), f"{percent(count / tally.runs):>4}")
        )
        for label, count in bars
    )


def _fates(tally: Tally) -> Section:
    """A row a hero, so that a whole party fits a small screen. The title gives the widest margin."""
    shares = [[tally.fate(hero, fate) for fate in tally.fate_labels] for hero in tally.heroes]
    rows = tuple(
        Row((Cell(_short(hero.name), "heroes"), *map(_small_chart, own)))
        for hero, own in zip(tally.heroes, shares, strict=True)
    )
    widest = max(_points(share) for own in shares for share in own)
    title = _("Each hero, ±{margin} at most", margin=widest)
    return Section(title, rows, ("", *tally.fate_labels.values()), column=1)


def _short(name: str) -> str:
    """A copy keeps its number."""
    number = name[len(name.rstrip(" 0123456789")) :][-4:]
    return shorten(name.removesuffix(number), _NAME_WIDTH - len(number)) + number


def _small_chart(share: Estimate) -> Cell:
    bar = meter(round(share.value * _SMALL_BAR), _SMALL_BAR)
    return Cell(f"{bar}{percent(share.value):>4}", "bad" if share.value else "dim")


def _method() -> Words:
    return _("margins at 95%; a draw after {rounds} rounds", rounds=MOST_ROUNDS)


def basis(study: Study, played: Words) -> Cell:
    doors = _("doors open") if any(DOOR in row for row in study.state.table.rows) else ""
    return Cell(joined(played, _("seed {seed}", seed=str(study.seed)), doors), "dim")


def tactic(study: Study) -> Cell:
    house = _("House values bear on this result.") if study.game.house else ""
    return Cell(joined(house, study.game.tactic_summary, by=" "), "note")


def _notes(forecast: Forecast, tally: Tally) -> tuple[Cell, ...]:
    played = progress(forecast) if tally.runs < forecast.runs else _fights(tally)
    verdict = _(
        "The heroes win {chance} of the fights, and lose {lost:.1f} of {heroes} on average.",
        chance=percent(tally.wins("heroes").value),
        lost=tally.losses().value,
        heroes=len(tally.heroes),
    )
    return Cell(verdict, "strong"), basis(forecast, played), tactic(forecast)


def _fights(tally: Tally) -> Words:
    return _n("{count} fight", "{count} fights", count=tally.runs)

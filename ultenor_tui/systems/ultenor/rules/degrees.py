"""Which chart and row a roll reads, and applying that row."""

from ultenor_tui.api.dice import Outcome
from ultenor_tui.api.kinds import Member, OneOf, Who
from ultenor_tui.api.rules import Play, Refusal, Rule, Said
from ultenor_tui.api.state import Combatant
from ultenor_tui.api.verbs import Arguments, Command, Verb, WhoArgs, pair, word
from ultenor_tui.api.words import Phrase, Text, _, joined
from ultenor_tui.systems.ultenor.rules.charts.degrees import ANYWHERE, BY_SETTING
from ultenor_tui.systems.ultenor.rules.charts.results import Parties, Row
from ultenor_tui.systems.ultenor.sheet.fields import Sheet
from ultenor_tui.systems.ultenor.sheet.options import Options
from ultenor_tui.systems.ultenor.sheet.traits import Trait

CHARTS = ANYWHERE | BY_SETTING
SUCCESS = Phrase("ultenor.degree-success", "Success {degree}")
FAILURE = Phrase("ultenor.degree-failure", "Failure {degree}")
ROWS = ("s3", "s2", "s1", "f1", "f2", "f3")
"""In the order of each chart's rows, from the best to the worst."""
_EITHER_SETTING = (Member("stealth"), Member("search"), Member("combat"))
_BY_TRAIT = {
    **dict.fromkeys((Sheet.furtividade.id, Sheet.camuflagem.id), "stealth"),
    **dict.fromkeys((Sheet.magia.id, Sheet.divino.id), "spells"),
    Sheet.procurar.id: "search",
    Sheet.trabalhos_manuais.id: "crafting",
    Sheet.porte.id: "social",
    Sheet.percepcao.id: "perception",
}
_NAMED = tuple(Member(id_, chart.title) for id_, chart in CHARTS.items())


class ChartArgs(Arguments):
    table = pair(
        OneOf(*_NAMED, *_EITHER_SETTING, called="table"),
        _("TABLE"),
        narrator_only=True,
        label=_("Chart of degrees"),
    )


class DegreeArgs(Arguments):
    name = word(OneOf(*_NAMED, called="table"), _("TABLE"))
    row = word(OneOf(*ROWS), label=_("Row"))
    who = WhoArgs.who
    against = pair(Who(), _("NAME"))


def reads_degrees(play: Play) -> bool:
    return bool(Options(play.state).degrees or ChartArgs(play.args).table)


def suggested_chart(trait: Trait) -> str:
    return _BY_TRAIT.get(trait.id) or _BY_TRAIT.get(trait.attribute.id, "general")


def heading(row: str) -> Text:
    return (SUCCESS if row[0] == "s" else FAILURE)(degree=row[1].replace("3", "3+"))


def read_degree(
    play: Play,
    who: Combatant,
    outcome: Outcome,
    suggested: str,
    other: Combatant | None = None,
    offers: bool = True,
) -> Rule[Row | None]:
    """Logs the row, for the narrator alone: many tell of what the character does not notice."""
    if not reads_degrees(play) or outcome.total is None or outcome.odds.needed is None:
        return None
    name = ChartArgs(play.args).table or suggested
    name = name if name in CHARTS else f"{name}-{Options(play.state).setting}"
    place = ("s" if outcome.success else "f") + str(max(1, min(3, abs(outcome.total - outcome.odds.needed))))
    row = CHARTS[name].rows[ROWS.index(place)]
    line = Command("degree", name, place, who, against=other).line
    words = joined(joined(CHARTS[name].title, heading(place)), row.words, by=": ")
    yield Said(words, "note", secret=True, offer=line if row.results and offers else "")
    return row


def apply_row(play: Play[DegreeArgs]) -> Rule[None]:
    args = play.args
    row = CHARTS[args.name].rows[ROWS.index(args.row)]
    if not row.results:
        raise Refusal(_("That row is only to be narrated: it has nothing to apply."))
    for result in row.results:
        yield from result(play, Parties(play.now(args.who), args.against and play.now(args.against)))


VERBS = (
    Verb(
        "degree",
        _("Apply a row of a degree chart"),
        apply_row,
        example="degree combat-wild f1 Ana against=Orc",
        tests=True,
    ),
)

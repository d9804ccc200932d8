"""The lines of the log that a step gives, for the narrator or for the players."""

from msgspec import Struct
from msgspec.structs import replace

from ultenor_tui.core.state.events import Event, Rolled, Said
from ultenor_tui.core.state.state import Outcome, State
from ultenor_tui.core.text.words import Phrase, PluralPhrase, Text, Tone, without_private
from ultenor_tui.core.views.odds import describe_outcome, for_players
from ultenor_tui.core.views.secrecy import Audience

RETRACTED = "retracted"

# The runner says these. They are declared here so that whatever only reads a save can word them too.
CANCELLED = Phrase("cancelled", "The narrator cancels a command whose dice had fallen")
CANCELLED_RESULT = Phrase("cancelled.result", "The narrator cancels a command whose result had been given")
COME_ALONG = PluralPhrase(
    "carried", "{who} comes from the last encounter", "{who} come from the last encounter"
)

# Each of these sums its step up, and so the lines before it are only its working.
MARCHES = PluralPhrase("journey", "{who} marches for {time}", "{who} march for {time}")
CAMPS = Phrase("camp", "The party camps for {time}")


class Entry(Struct, frozen=True):
    words: Text
    tone: Tone
    secret: bool = False
    offer: str = ""
    outcome: Outcome | None = None


def entries(events: tuple[Event, ...], audience: Audience) -> list[Entry]:
    narrator = audience == "narrator"
    lines = []
    for event in events:
        if isinstance(event, Said) and narrator:
            lines.append(Entry(event.text, event.tone, event.secret, event.offer))
        elif isinstance(event, Said) and not event.secret:
            lines.append(Entry(without_private(event.text), event.tone))
        elif isinstance(event, Rolled) and (narrator or not event.secret):
            outcome = event.outcome if narrator else _outcome_for_players(event)
            tone: Tone = "good" if outcome.success else "bad"
            lines.append(Entry(describe_outcome(outcome), tone, event.secret, outcome=outcome))
    return lines


def retracted_steps(state: State) -> list[int]:
    return list(state.marks.get(RETRACTED, ()))


def _outcome_for_players(event: Rolled) -> Outcome:
    own = event.outcome.odds
    odds = for_players(replace(event.seen_odds or own, title=own.title), event.secret_odds)
    verdict, working = without_private(event.outcome.verdict), without_private(event.outcome.working)
    return replace(event.outcome, odds=odds, verdict=verdict, working=working)

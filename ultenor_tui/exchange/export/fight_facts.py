"""The facts of each fight in a save, from what one audience saw. `recap` puts them in words."""

from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass, field
from typing import NamedTuple

from ultenor_tui.core.game import whole_game
from ultenor_tui.core.rules.powers.using import USES
from ultenor_tui.core.state.state import Combatant, State
from ultenor_tui.core.text.words import Name, Text, Words
from ultenor_tui.core.views.log import CAMPS
from ultenor_tui.core.views.log_parts import Attack, Defence, Harm, LogLine, shared_part
from ultenor_tui.exchange.export.recording import Recording

LEAVING = ("fled", "surrendered")
"""The ways out of a fight that are no fall."""


class Blow(NamedTuple):
    round: int
    by: Combatant | None
    victim: Combatant
    harm: Harm
    position: int


class Fall(NamedTuple):
    """Someone's being struck senseless, or going out of the fight for the reason in `who.out`."""

    round: int
    by: Combatant | None
    who: Combatant
    means: Words
    """The power that did it, if one did."""
    position: int


@dataclass
class FightFacts:
    """It runs on until the next fight starts, so that it has what was won. `rounds` is 0 if none started."""

    end: State
    rounds: int = 0
    cast: dict[int, Combatant] = field(default_factory=dict)
    """All who fought, as they were when the fighting stopped."""
    blows: list[Blow] = field(default_factory=list)
    falls: list[Fall] = field(default_factory=list)
    before: list[Text] = field(default_factory=list)
    after: list[Text] = field(default_factory=list)
    """The phrases that were logged before the fight started, and since."""

    def side(self, side: str) -> list[Combatant]:
        return [who for who in self.cast.values() if who.side == side]


def fights_in(recording: Recording) -> list[FightFacts]:
    """At least one, even for a save in which nobody fought. What was taken back is left out."""
    views = recording.views()
    before = next(views).state
    fights = [FightFacts(before)]
    for position, view in enumerate(views, 1):
        state = view.state
        if state.fighting and not before.fighting and fights[-1].rounds:
            fights.append(FightFacts(state))
        fight = fights[-1]
        fight.end = state
        is_fought = state.fighting or before.fighting
        if is_fought:
            fight.rounds = max(1, state.round if state.fighting else before.round)
            arrived = (who for who in state.combatants.values() if not who.out or who.id in fight.cast)
            fight.cast |= {who.id: who for who in arrived}
        if not recording.is_retracted(position):
            lines = [LogLine(entry) for entry in recording.lines(position)]
            (fight.after if fight.rounds else fight.before).extend(map(_main_phrase, lines))
            if is_fought:
                _note_step(fight, recording, lines, before, position)
        before = state
    return fights


def lies_senseless(who: Combatant) -> bool:
    """In some games a hero who is down stays in the fight, since their turn comes up for a test."""
    return who.is_hero and who.has("unconscious")


def _main_phrase(line: LogLine) -> Text:
    """A camp's line names nobody until it comes to those whom the night changed."""
    return camp if isinstance(camp := line.find(CAMPS.key), Text) else line.phrase


def _note_step(
    fight: FightFacts, recording: Recording, lines: list[LogLine], before: State, position: int
) -> None:
    round_ = max(1, before.round)
    blows = [Blow(round_, *each, position) for each in _blows(fight, recording, lines)]
    fight.blows += blows
    means = next((line.phrase.args["power"] for line in lines if line.phrase.key == USES.key), "")
    for who in fight.cast.values():
        if (was := before.combatants.get(who.id)) is None or was.out:
            continue
        last_blow = next((blow for blow in reversed(blows) if blow.victim.id == who.id), None)
        if who.out or (last_blow and lies_senseless(who) and not lies_senseless(was)):
            by = last_blow.by if last_blow else None
            fight.falls.append(
                Fall(round_, by, who, means if isinstance(means, (str, Text)) else "", position)
            )


def _blows(
    fight: FightFacts, recording: Recording, lines: list[LogLine]
) -> Iterator[tuple[Combatant | None, Combatant, Harm]]:
    """Harm is put down to the next attack that landed on its victim, or else to whoever used a power."""
    narrate, user = whole_game(recording.game).narrate, None
    attackers: dict[int, list[Combatant]] = {}
    for line in lines:
        who = fight.cast.get(line.who.id) if line.who else None
        part = narrate(line) or shared_part(line)
        if who is None:
            continue
        if line.phrase.key == USES.key:
            user = user or who
        if (
            isinstance(part, Attack)
            and line.passed
            and isinstance(target := line.phrase.args.get("target"), Name)
        ):
            attackers.setdefault(target.id, []).append(who)
        elif isinstance(part, Defence) and part.stops and attackers.get(who.id):
            attackers[who.id].pop()
        elif isinstance(part, Harm):
            by = attackers[who.id].pop(0) if attackers.get(who.id) else user
            if part.amount > 0:
                yield by if by and by.id != who.id else None, who, part


def tally_of(fights: list[FightFacts], id_: int) -> Counter[str]:
    """Someone's `fights`, the foes they `felled`, the harm `dealt` and `taken`, and their `falls`."""
    tally = Counter[str]()
    for fight in fights:
        tally["fights"] += id_ in fight.cast
        for blow in fight.blows:
            tally["dealt"] += blow.harm.amount * bool(
                blow.by and blow.by.id == id_ and not blow.victim.is_hero
            )
            tally["taken"] += blow.harm.amount * (blow.victim.id == id_)
        for fall in fight.falls:
            tally["felled"] += bool(fall.by and fall.by.id == id_ and not fall.who.is_hero)
            tally["falls"] += fall.who.id == id_ and fall.who.out not in LEAVING
    return tally

"""Building a test: who, what, how hard, with the exact chance of every difficulty in sight."""

from collections import Counter
from typing import NamedTuple

from msgspec.structs import replace

from ultenor_tui.api.dice import Odds, brief_odds, describe_odds, percent
from ultenor_tui.api.panels import (
    NOBODY,
    Button,
    Cell,
    Inputs,
    Page,
    Panel,
    Pick,
    Row,
    Section,
    Switch,
    Testers,
    View,
    choose_testers,
    dice_buttons,
    name_cell,
    step_buttons,
    switched,
)
from ultenor_tui.api.state import Combatant, State
from ultenor_tui.api.verbs import Command
from ultenor_tui.api.words import Words, _, joined, signed
from ultenor_tui.systems.ultenor.panels.parts import edit_button, verdict_buttons
from ultenor_tui.systems.ultenor.rules.ability_tests import trial
from ultenor_tui.systems.ultenor.rules.rolls.checks import DAUNTING
from ultenor_tui.systems.ultenor.rules.rolls.difficulty import (
    GRADES,
    MODERATE,
    Against,
    CircumstanceArgs,
    opponent,
)
from ultenor_tui.systems.ultenor.sheet.fields import Sheet
from ultenor_tui.systems.ultenor.sheet.ranks import RANK
from ultenor_tui.systems.ultenor.sheet.sheet import rank_in, traits
from ultenor_tui.systems.ultenor.sheet.traits import Skill, Trait

CIRCUMSTANCES = (
    (1, _("CA surroundings")),
    (1, _("CLA many actions")),
    (1, _("CFF body, fatigue")),
    (1, _("CC circumstance")),
    (-1, _("VC context")),
    (-1, _("VTE training")),
    (-1, _("VH heroism")),
    (-1, _("VM the moment")),
    # Physical
    (1, _("bad light")),
    (1, _("foul or thin air")),
    (1, _("smoke or mist")),
    (1, _("harsh weather")),
    (1, _("a disability")),
    (1, _("poor gear")),
    (1, _("drunk or drugged")),
    # Social
    (1, _("a hard audience")),
    (1, _("they are hostile")),
    (-1, _("they are friendly")),
    (1, _("they are on duty")),
    (1, _("they are devout")),
    (1, _("they want a bribe")),
    (1, _("they hate you")),
    (1, _("mute or deaf")),
    (1, _("they are drunk")),
    # Mental
    (1, _("memory loss")),
    (1, _("inattention")),
    (1, _("poor literacy")),
    (1, _("haste or threat")),
    (1, _("noise")),
)

_MOST_OPPONENTS = 8


class Draft(NamedTuple):
    state: State
    members: list[Combatant]
    trait: Trait
    args: CircumstanceArgs

    def odds(self, against: Against) -> list[Odds]:
        return [trial(self.state, who, self.trait, against, self.args).odds for who in self.members]


def build(view: View, inputs: Inputs) -> Page:
    state, standing = view.state, [who for who in view.lineup if not who.out]
    if not standing:
        return NOBODY
    party = choose_testers(view, inputs, standing)
    known = sorted(traits(state), key=lambda each: _likelihood(party.members, each))
    trait = next((each for each in known if each.id == inputs.get("what")), known[0])
    checklist, args = _checklist(inputs)
    draft = Draft(state, party.members, trait, args)
    options = _difficulties(view, party)
    picked = inputs["vs"] if inputs.get("vs") in options else str(MODERATE)
    sections = (
        party.section,
        Section(_("What"), tuple(_trait_row(party.members, each, each is trait) for each in known)),
        Section(
            _("Difficulty"),
            tuple(_difficulty_row(draft, *each, picked) for each in options.items()),
            column=1,
        ),
        checklist,
    )
    against = options[picked]
    test = Command("test", party.named, trait.id, harder=args.harder or None, easier=args.easier or None)
    versus = test.then("vs", against if isinstance(against, int) else against[0])
    roll, *verdicts = verdict_buttons(versus, closes=True)
    buttons = [roll, *dice_buttons(versus, party.members), *party.buttons]
    buttons += [*step_buttons("vs", _("difficulty"), options, picked), *verdicts, edit_button(versus)]
    if trait is Sheet.intimidar and opponent(against):
        buttons.insert(1, Button("m", _("break morale"), versus.plus(morale=True).line, closes=True))
    return Page(sections, tuple(buttons), _headline(draft, against))


def _likelihood(members: list[Combatant], trait: Trait) -> int:
    """Attributes first, then trained skills, saves, and the other skills."""
    if isinstance(trait, Skill):
        return 1 if any(rank_in(who, trait.id) for who in members) else 3
    return 2 if trait.is_save else 0


def _trait_row(members: list[Combatant], trait: Trait, is_picked: bool) -> Row:
    note: Words = ""
    if len(members) == 1:
        rank = rank_in(members[0], trait.id)
        note = RANK.members[rank].label if rank else str(trait.attribute.on(members[0]))
    return Row((joined(trait.label, note, by=" "),), Pick("what", trait.id, is_picked))


def _difficulties(view: View, party: Testers) -> dict[str, Against]:
    enemies = {who.kind: who for who in reversed(view.state.enemies(party.members[0]))}
    numbers: dict[str, Against] = {str(number): number for number in range(1, max(GRADES) + 2)}
    return numbers | {
        f"who{who.id}": (who, None) for who in list(reversed(enemies.values()))[:_MOST_OPPONENTS]
    }


def _difficulty_row(draft: Draft, key: str, against: Against, picked: str) -> Row:
    odds = max(draft.odds(against), key=lambda each: (each.needed or 0, -(each.chance or 0)))
    label: Cell | Words
    if isinstance(against, int):
        label = joined(against, GRADES[against].label if against in GRADES else "", by=" ")
    else:
        label = name_cell(against[0])
    is_steep = (odds.needed or 0) >= DAUNTING
    chance = Cell(("!" * is_steep + percent(odds.chance)).rjust(4), "bad" if is_steep else "plain")
    return Row((label, chance), Pick("vs", key, key == picked))


def _checklist(inputs: Inputs) -> tuple[Section, CircumstanceArgs]:
    rows, tally = [], Counter[int]()
    for place, (value, label) in enumerate(CIRCUMSTANCES):
        switch = Switch(f"has{place}", switched(inputs, f"has{place}"))
        tally[value] += switch.on
        rows.append(Row((Cell(signed(value), "bad" if value > 0 else "good"), label), switch))
    args = CircumstanceArgs(harder=tally[1], easier=tally[-1])
    return Section(_("Circumstances"), tuple(rows), column=2), args


def _headline(draft: Draft, against: Against) -> tuple[Cell | Words, ...]:
    odds = draft.odds(against)
    each = (joined(who, brief_odds(own), by=" ") for who, own in zip(draft.members, odds, strict=True))
    words = joined(*each) if len(odds) > 1 else describe_odds(replace(odds[0], remark=""))
    lines = [Cell(joined(draft.trait.label, words, by=": "), "strong")]
    if any((own.needed or 0) >= DAUNTING for own in odds):
        lines.append(Cell(_("This needs 10 or more, which the chapter asks you to keep rare."), "warning"))
    return tuple(lines)


PANEL = Panel("test", _("Call for a test"), build, "t", _("test"))

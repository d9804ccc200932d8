"""Aiming a power: its area on the table, or else its targets by their labels."""

from collections.abc import Sequence
from functools import partial
from math import dist, inf

from ultenor_tui.commands.points import shown_place
from ultenor_tui.core.game import whole_game
from ultenor_tui.core.rules.command import Command
from ultenor_tui.core.rules.placement import base_size, distance, is_measured
from ultenor_tui.core.rules.powers.aiming import aimed, reach_of, template_of, why_out_of_aim
from ultenor_tui.core.rules.powers.choosing import best_place
from ultenor_tui.core.rules.powers.hooks import Use
from ultenor_tui.core.rules.powers.writing import described
from ultenor_tui.core.state.state import Combatant, Odds
from ultenor_tui.core.text.words import Cell, Words, _, joined
from ultenor_tui.core.values.power import Power
from ultenor_tui.core.views.view import View
from ultenor_tui.runner.power_chances import Chances
from ultenor_tui.ui.controller import Prompting
from ultenor_tui.ui.encounter.crowds import numbered_crowds
from ultenor_tui.ui.encounter.encounter import Encounter
from ultenor_tui.ui.encounter.picker import Picker
from ultenor_tui.ui.encounter.table.areas import shade_of
from ultenor_tui.ui.encounter.table.pointing import JUMP_HINT, STEP_HINT, ZOOM_HINT, Pointing
from ultenor_tui.ui.table.readout import length, nearest_enemy
from ultenor_tui.ui.table.viewport import Overlay
from ultenor_tui.ui.text.lines import Line, clipped, strung, wrapped
from ultenor_tui.ui.text.voice import Hint

_LINES_OF_NAMES = 2
_SPENDING = {"+": 1, "=": 1, "-": -1}


def start_aiming(encounter: Encounter, who: Combatant, power: Power) -> None:
    """With real miniatures, an area too is given by naming those in it."""
    state = encounter.view.state
    is_implied = state.current is not None and state.current.id == who.id and not encounter.acting
    command = Command("use", by=None if is_implied else who).quoting(power.name)
    if (power.area or power.summon) and who.at and is_measured(state):
        encounter.enter(AimingAtAPlace(encounter, who, power, command))
    elif power.summon and not power.area:
        encounter.run(command.line)
    else:
        encounter.enter(PickingTargets(encounter, who, power, command))


class _Paying:
    """The ways to pay for a power, through which `+` and `-` step."""

    def __init__(self, view: View, who: Combatant, power: Power, command: Command) -> None:
        self._ways = whole_game(view.game).powers.ways(view.state, who, power)
        self._name, self._command, self._place = power.name, command, 0

    @property
    def title(self) -> Words:
        return joined(self._name, self._ways[self._place].words if self._ways else "")

    @property
    def command(self) -> Command:
        return self._command.plus(**self._ways[self._place].pairs) if self._place else self._command

    @property
    def hints(self) -> list[Hint]:
        return [("+/-", _("spend more or less"))] if self._ways[1:] else []

    def press(self, key: str) -> bool:
        """Says whether it was one of its keys."""
        if key not in _SPENDING or not self._ways[1:]:
            return False
        self._place = max(0, min(self._place + _SPENDING[key], len(self._ways) - 1))
        return True


class _Foresight:
    """What is shown beside the aiming: the chances, which last until the next step, and the notes."""

    def __init__(self, encounter: Encounter, who: Combatant, power: Power) -> None:
        self._encounter, self._use = encounter, Use(who, power)
        self._chances = Chances(encounter.seat_view, encounter.view, self._use)

    @property
    def chances(self) -> Chances:
        if (view := self._encounter.view) is not self._chances.view:
            who = view.state.combatants.get(self._use.who.id, self._use.who)
            self._chances = Chances(self._encounter.seat_view, view, self._use._replace(who=who))
        return self._chances

    def notes(self, width: int) -> list[Line]:
        notes = self._use.power.notes
        return [clipped(self._encounter.voice.line(notes, "dim"), width)] if notes else []


def _need(view: View, use: Use, other: Combatant) -> tuple[bool, float, bool, float]:
    """Least for whom help is likeliest meant: the most hurt ally within reach, and failing that its user."""
    rules, who, share = whole_game(view.game).powers, use.who, 1.0
    may_heal = use.power.heal is not None and not use.power.is_item and view.knows(other)
    if may_heal and not why_out_of_aim(rules, view.state, use._replace(targets=[other])):
        left, most, _spare = rules.health(view.state, other)
        share = left / most if left < most and most else 1.0
    return other.side != who.side, share, other.id != who.id, distance(who, other) or 0


class PickingTargets(Picker):
    """Enter takes the nearest enemy or, for a power that helps, whoever needs it."""

    def __init__(self, encounter: Encounter, who: Combatant, power: Power, command: Command) -> None:
        view, rules = encounter.view, whole_game(encounter.view.game).powers
        self._foresight, is_hostile = _Foresight(encounter, who, power), rules.is_hostile(power)
        self._power, self._paying = power, _Paying(view, who, power, command)
        self._described = described(rules, view.state, rules.as_held(who, power), priced=False)
        if is_hostile:
            candidates = [*encounter.targets.for_actors(view, [who]), who]
        else:
            candidates = sorted(view.lineup, key=partial(_need, view, Use(who, power)))

        def line_for(whom: list[Combatant]) -> str:
            return self._paying.command.plus(whom).line

        def use_on(whom: list[Combatant]) -> None:
            encounter.targets.remember(whom, [who] if is_hostile else [])
            encounter.run(line_for(whom))

        crowds = numbered_crowds(view.state, power.heal is None, [who] if is_hostile else [])
        super().__init__(encounter, self._paying.title, use_on, True, candidates, line_for, crowds)
        encounter.board.table.reach = reach_of(rules, power)

    def close(self) -> None:
        super().close()
        self.owner.board.table.reach = None

    def press(self, key: str) -> None:
        if self._paying.press(key):
            self.title = self._paying.title
        else:
            super().press(key)

    def prompting(self, width: int) -> Prompting:
        return Prompting([*self._foresight.notes(width), *super().prompting(width).above])

    def own_hints(self) -> list[Hint]:
        return self._paying.hints

    def in_brief(self, who: Combatant, odds: Odds | None) -> Words:
        return self._foresight.chances.on(who) or super().in_brief(who, odds)

    def in_full(self, who: Combatant, odds: Odds | None) -> Words:
        """The first roll may be the target's save, so it is named."""
        if odds is None:
            return joined(self._is_wasted_on(who) and _("needs no healing"), self._described, by="; ")
        return joined(odds.title, super().in_full(who, odds), by=": ")

    def _is_wasted_on(self, who: Combatant) -> bool:
        view = self.owner.view
        if self._power.heal is None or not view.knows(who):
            return False
        left, most, _spare = whole_game(view.game).powers.health(view.state, who)
        return most <= left < inf


class AimingAtAPlace(Pointing):
    """It reads only this seat's view, so an area shows a player nobody who is hidden in it."""

    def __init__(self, encounter: Encounter, who: Combatant, power: Power, command: Command) -> None:
        super().__init__(encounter)
        self._who, self._power, self._paying = who, power, _Paying(self.view, who, power, command)
        self._rules, self._foresight = whole_game(self.view.game).powers, _Foresight(encounter, who, power)
        self.start = who.at or self.start
        is_at_foes = self._rules.is_hostile(power) or power.is_directed
        foe = nearest_enemy(self.view.state, who) if is_at_foes else None
        self.jump_to(foe or who)
        is_aimed = power.area and (self._rules.is_hostile(power) or power.heal is not None)
        if self._rules.surrounds(power) or (power.area == "circle" and power.range == 0):
            self.jump_to(who)
        elif is_aimed and (best := best_place(self._rules, self.view.state, who, power)):
            self.go_to(best)

    def use(self, key: str) -> bool:
        then = {"enter": self.owner.run, " ": self.owner.ask, ":": self.owner.edit}.get(key)
        if then:
            line = self._paying.command.plus(at=self.cursor).line
            self.close_with(then, line if key == "enter" else line + " ")
        return then is not None or self._paying.press(key)

    def overlay(self, view: View) -> Overlay:
        template = template_of(self._rules, self._user, self._power, self.cursor)
        shades = (shade_of(view.state.table, template),) if template else ()
        # The usual line would judge the place by the range of a weapon.
        away = length(view.game, max(0, dist(self.start, self.cursor) - base_size(self._who) / 2))
        status = [Cell(shown_place(self.cursor), "strong"), Cell(away)]
        return Overlay(shades, marked=frozenset(each.id for each in self._aim().targets), status=status)

    def readout(self) -> tuple[Words, Sequence[Cell], Sequence[Hint]]:
        use = self._aim()
        own = [each for each in use.targets if each.side == use.who.side]
        cells = [Cell(_("{count} inside", count=len(use.targets)), "strong")] if use.power.area else []
        if reason := why_out_of_aim(self._rules, self.view.state, use):
            cells = [Cell(reason, "warning")]
        elif own and self._rules.is_hostile(use.power):
            cells.append(Cell(_("friends too: {who}", who=own), "warning"))
        elif use.power.summon:
            cells.append(Cell(_("summons {creature}", creature=use.power.summon)))
        elif any(map(self._foresight.chances.on, use.targets)):
            cells.append(Cell(_("with the chance of its full effect"), "dim"))
        first = [("enter", _("use")), ("↑↓←→", _("aim")), *self._paying.hints]
        return self._paying.title, cells, [*first, JUMP_HINT, (" ", _("more")), STEP_HINT, ZOOM_HINT]

    def prompting(self, width: int) -> Prompting:
        """Between the title and the keys come those inside, each with the chance that it takes."""
        (title, keys), use, voice = super().prompting(width).above, self._aim(), self.voice
        colon = (voice.colon, "dim")
        parts = (
            strung([voice.line(joined(whom), state=self.view.state), [(chance, "warning")]], colon)
            for chance, whom in self._foresight.chances.by_chance(list(use.targets)).items()
        )
        lines = wrapped(strung(parts, (" · ", "dim")), width - 2)
        names = lines[:_LINES_OF_NAMES] or [[]]
        if lines[_LINES_OF_NAMES:]:
            names[-1] = [*names[-1], (" …", "dim")]
        return Prompting([*self._foresight.notes(width), title, *names, keys])

    @property
    def _user(self) -> Combatant:
        return self.view.state.combatants.get(self._who.id, self._who)

    def _aim(self) -> Use:
        """Nobody is inside a cone that points nowhere, nor at the place of a summons."""
        nobody = Use(self._user, self._power, at=self.cursor)
        if template_of(self._rules, self._user, self._power, self.cursor) is None:
            return nobody
        return aimed(self._rules, self.view.state, self._user, self._power, at=self.cursor)

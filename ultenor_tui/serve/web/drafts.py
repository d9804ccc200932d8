"""An action's form, made from its verb's parameters, with what would come of it. Nothing here is spent."""

from collections.abc import Iterator
from contextlib import suppress

from msgspec.structs import replace

from ultenor_tui.commands.names import Who, Whom
from ultenor_tui.commands.params import BY
from ultenor_tui.commands.points import OnTable
from ultenor_tui.commands.routes import Destination, Goal
from ultenor_tui.commands.verbs.powers import USE
from ultenor_tui.commands.verbs.requests import BRING, Tested
from ultenor_tui.commands.verbs.talk import REWRITE, NotesArgs
from ultenor_tui.core.errors import Malformed, Refusal
from ultenor_tui.core.rules.command import Argument, Command
from ultenor_tui.core.rules.verbs import Context, Verb
from ultenor_tui.core.state.state import Combatant
from ultenor_tui.core.text.spelling import shorten
from ultenor_tui.core.text.words import Words, _, joined
from ultenor_tui.core.values.arguments import Param
from ultenor_tui.core.values.fields import JOTTINGS
from ultenor_tui.core.values.kinds import Whole, Wording
from ultenor_tui.core.views.descriptions import vitals_of
from ultenor_tui.core.views.odds import brief_odds, describe_odds
from ultenor_tui.core.views.secrecy import known_to_players
from ultenor_tui.core.views.view import View
from ultenor_tui.exchange.page.frames import Painter
from ultenor_tui.runner.bringing import character_in
from ultenor_tui.runner.seat_view import SeatView
from ultenor_tui.serve.web.aiming import AT, POWER, TARGETS, Aiming
from ultenor_tui.serve.web.messages import Blank, BlankKind, Draft, Filled, Option, Overlay, Sketch
from ultenor_tui.serve.web.moves import Moves
from ultenor_tui.serve.web.offers import about, doers, params_of, subject_of, title_of, verbs_of
from ultenor_tui.ui.encounter.forms.blanks import blank_for
from ultenor_tui.ui.encounter.forms.choices import choices_of
from ultenor_tui.ui.encounter.targets import Targets
from ultenor_tui.ui.text.voice import Voice

MOST_PREVIEWED = 12
"""Of the targets, the nearest. The others show their odds once they are chosen."""


class Drafts:
    def __init__(self, seat_view: SeatView, voice: Voice, painter: Painter) -> None:
        self.seat_view, self.voice, self.painter = seat_view, voice, painter
        self.moves = Moves()

    def of(self, sketch: Sketch) -> Draft:
        """Raises `Refusal` only if there is no such form."""
        verb = next((each for each in verbs_of(self.seat_view) if each.name == sketch.action), None)
        if verb is None:
            raise Malformed(_("“{text}” is not on this screen.", text=shorten(sketch.action)))
        if verb is BRING:
            return self._bringing(sketch)
        return _Form(self, verb, sketch.values).draft(sketch.id)

    def _bringing(self, sketch: Sketch) -> Draft:
        """It says how the text was read, before the narrator is troubled with it."""
        voice, label = self.voice, _("Paste its sheet, or choose a file")
        blank = Blank("file", voice(label), "file", True, False, [], [])
        draft = Draft(sketch.id, BRING.name, title_of(BRING, voice), [blank])
        if not (text := "".join(sketch.values.get(blank.name, ()))):
            return draft
        try:
            character, remarks = character_in(self.seat_view.runner.game, self.seat_view.seat.name, text)
        except Refusal as refusal:
            return replace(draft, refusal=voice(refusal.reason))
        return replace(draft, preview=list(map(voice, (character.name, *remarks))), line=BRING.name)


class _Form:
    def __init__(self, drafts: Drafts, verb: Verb, values: Filled) -> None:
        self._seat_view, self._voice, self._number = drafts.seat_view, drafts.voice, drafts.painter.number
        self._moves, self._verb, self._view = drafts.moves, verb, drafts.seat_view.view
        self._named = {who.name: who for who in self._view.lineup}
        self._able, self._subject = doers(self._seat_view, verb), BY if verb.acts else subject_of(verb)
        self._params = [*([BY] if verb.acts else []), *params_of(verb)]
        self._values = {
            each.name: list(filter(str.strip, values.get(each.name, ()))) for each in self._params
        }
        chosen = self._values[self._subject.name] if self._subject else []
        self._doers = [who for who in self._able if who.name in chosen] or self._able[:1]
        if self._subject:
            self._values[self._subject.name] = [who.name for who in self._doers]
        if verb.name == REWRITE.name and NotesArgs.text.name not in values:
            self._values[NotesArgs.text.name] = [notes for who in self._doers if (notes := JOTTINGS.on(who))]
        seen = self._seat_view.runner.context(self._seat_view.seat)
        self._context: Context = replace(seen, args={"who": self._doers, BY.name: self._doers})
        self._aiming: Aiming | None = None
        if verb.name == USE.name and self._doers:
            self._aim_with(Aiming(self._view, self._doers[0], self._values[POWER]))

    def draft(self, id_: int) -> Draft:
        asked = [each for each in self._params if each is not self._subject or len(self._able) > 1]
        blanks = list(map(self._blank, asked))
        whom = (self._named.get(value) for each in blanks if each.choices for value in each.value)
        overlay = Overlay(marked=[self._number(who) for who in whom if who])
        draft = Draft(id_, self._verb.name, title_of(self._verb, self._voice), blanks, overlay)
        try:
            draft = self._with_shades(draft)
            if all(each.value for each in blanks if each.needed):
                draft = self._foreseen(draft)
            for each in blanks:
                if each.needed and each.choices and all(choice.barred for choice in each.choices):
                    draft = replace(draft, refusal=each.choices[0].barred)
        except Refusal as refusal:
            # A rule may insist on a name that its parameters leave optional, as `give` does.
            lacks = [each for each in blanks if each.kind == "who" and not each.value]
            if isinstance(refusal, Malformed) and len(lacks) == 1:
                blanks = [replace(each, needed=True) if each in lacks else each for each in blanks]
            draft = replace(draft, refusal=self._voice(refusal.reason))
        return replace(draft, blanks=sorted(blanks, key=lambda blank: not blank.needed))

    def _aim_with(self, aiming: Aiming) -> None:
        """Of the two blanks that aim, it keeps the one that the chosen power takes."""
        self._aiming, unused = aiming, {TARGETS, AT} - {aiming.aimed_by}
        self._params = [each for each in self._params if each.name not in unused]
        if aiming.is_for_oneself and not self._values[TARGETS]:
            self._values[TARGETS] = [self._doers[0].name]

    def _with_shades(self, draft: Draft) -> Draft:
        if mover := self._mover():
            shades = self._moves.shades(self._view, mover, self._verb)
            return replace(draft, map=replace(draft.map, shades=shades))
        if not self._aiming:
            places = (self._values[each.name] for each in self._params if isinstance(each.kind, OnTable))
            spots = [OnTable().look_up(typed[0], self._context) for typed in places if typed]
            return replace(draft, map=replace(draft.map, path=spots))
        facts = self._aiming.description()
        if self._aiming.aimed_by == AT and self._values[AT]:
            shades, caught = self._aiming.area(OnTable().look_up(self._values[AT][0], self._context))
            draft = replace(draft, map=Overlay(shades, marked=list(map(self._number, caught))))
            facts += [self._aiming.inside_in_words(self._seat_view, caught)] if shades else []
        return replace(draft, preview=list(map(self._voice, facts)))

    def _foreseen(self, draft: Draft) -> Draft:
        verb, mover = self._verb, self._mover()
        facts: list[Words] = [*draft.preview]
        if mover and (goals := self._goals()):
            way = self._moves.way(self._view, mover, verb, goals)
            verb = self._seat_view.runner.vocabulary.find(way.verb) or verb
            draft, facts = replace(draft, map=replace(draft.map, path=way.path)), way.facts
        line = self._line(self._values, verb)
        # How far a rehearsal gets in an area depends on who is hidden there.
        is_area = self._aiming is not None and self._aiming.aimed_by == AT
        if (odds := self._seat_view.odds_of(line)) and not is_area:
            facts.append(joined(odds.title, describe_odds(odds), by=": "))
        if verb.acts and self._doers and not (mover or is_area):
            facts += self._price(line, self._doers[0])
        return replace(draft, preview=list(map(self._voice, facts or [about(verb)])), line=line)

    def _price(self, line: str, who: Combatant) -> Iterator[Words]:
        """What the doer's own counters come to. The rest of a rehearsal could tell of what is unseen."""
        runner, view = self._seat_view.runner, self._view
        decision = runner.preview(line, self._seat_view.seat)
        if decision is None or who.id not in known_to_players(view.game, decision.state).combatants:
            return
        then = View(view.game, decision.state, view.audience)
        after = then.state.combatants[who.id]
        if view.state.fighting and view.knows(who):
            left = view.game.actions_left(then.state, after)
            if left and left != view.game.actions_left(view.state, who):
                yield _("Afterwards: {left}", left=left)
        for (heading, old), (_heading, new) in zip(
            vitals_of(view, who), vitals_of(then, after), strict=False
        ):
            if heading and old.words != new.words:
                yield joined(heading, joined(old.words, "→", new.words, by=" "), by=": ")

    def _mover(self) -> Combatant | None:
        goes = any(isinstance(param.kind, Destination) for param in self._params)
        return next((who for who in self._doers if who.at), None) if goes else None

    def _goals(self) -> list[Goal]:
        places = (param for param in self._params if isinstance(param.kind, Destination))
        return [
            Destination().look_up(text, self._context) for each in places for text in self._values[each.name]
        ]

    def _blank(self, param: Param) -> Blank:
        kind, choices = param.kind, list(self._choices(param))
        is_goal = isinstance(kind, Destination) and self._mover() is not None
        # A request that names its test can be granted in two keys.
        is_test, is_notes = isinstance(kind, Tested) and bool(choices), param is NotesArgs.text
        least, most = (kind.least, kind.most) if isinstance(kind, Whole) else (None, None)
        return Blank(
            param.name,
            self._voice(_("Who") if param is BY else _("Where") if is_goal else "")
            or blank_for(param, self._voice).label,
            "prose" if is_notes else _kind_of(param, bool(choices)),
            param is self._subject or is_goal or is_test or _is_needed(param) or self._aims(param),
            isinstance(kind, Whom) or (param.many and not isinstance(kind, Destination)),
            self._values[param.name],
            choices,
            least,
            most,
        )

    def _aims(self, param: Param) -> bool:
        return self._aiming is not None and param.name == self._aiming.aimed_by

    def _choices(self, param: Param) -> Iterator[Option]:
        if param is self._subject:
            yield from map(self._option, self._able)
        elif self._aiming and param.name == POWER:
            yield from self._aiming.choices(self._voice)
        elif isinstance(param.kind, Destination):
            yield from (self._option(who) for who in self._others() if who.at)
        elif isinstance(param.kind, Who):
            yield from self._targets(param)
        elif param.form != "flag":
            for label, value, note in choices_of(param.kind, self._context, self._voice):
                yield Option(value, self._voice(label), self._voice(note))

    def _targets(self, param: Param) -> list[Option]:
        """Friends come first for a power that helps."""
        whom, helps = self._others(), self._aiming is not None and self._aiming.is_for_oneself
        if helps:
            whom = sorted(whom, key=self._doers[0].opposes)
        others = [self._target(param, who) for who in whom[:MOST_PREVIEWED]]
        others += map(self._option, whom[MOST_PREVIEWED:])
        # Where the rules let one be the target of one's own action, as in first aid.
        own = [each for who in self._doers if not (each := self._target(param, who)).barred]
        return [*own, *others] if helps else [*others, *own]

    def _others(self) -> list[Combatant]:
        """The likeliest first."""
        return Targets().for_actors(self._view, self._doers) if self._doers else self._view.lineup

    def _option(self, who: Combatant) -> Option:
        return Option(who.name, self._voice(who.name), who=self._number(who))

    def _target(self, param: Param, who: Combatant) -> Option:
        """With its odds, or with why it cannot be the one."""
        values, option = self._values | {param.name: [who.name]}, self._option(who)
        if not self._verb.acts or any(_is_needed(each) and not values[each.name] for each in self._params):
            return option
        try:
            odds = self._seat_view.odds_of(self._line(values, self._verb))
        except Refusal as refusal:
            return replace(option, barred=self._voice(refusal.reason))
        return replace(option, note=self._voice(brief_odds(odds)) if odds else "")

    def _line(self, values: Filled, verb: Verb) -> str:
        command, rest = Command(verb.name), ""
        for param in (each for each in self._params if values[each.name]):
            typed = values[param.name]
            if param.form == "rest":
                rest = " ".join(typed[0].split())
            elif param.form != "word":
                is_usual = param is BY and [who.id for who in self._doers] == [self._view.state.active]
                value = param.form == "flag" or self._arguments(param, typed)[0]
                command = command if is_usual else command.plus(**{param.name: value})
            elif param.after:
                command = command.then(param.after[0], *self._arguments(param, typed))
            elif isinstance(param.kind, Wording) and command.words:
                command = command.quoting(typed[0])
            else:
                command = command.plus(*self._arguments(param, typed))
        return command.unfinished + rest if rest else command.line

    def _arguments(self, param: Param, typed: list[str]) -> list[Argument]:
        if isinstance(param.kind, Whom):
            return [[self._named.get(text, text) for text in typed]]
        return [self._argument(param, text) for text in (typed if param.many else typed[:1])]

    def _argument(self, param: Param, text: str) -> Argument:
        if isinstance(param.kind, (Who, Destination)) and text in self._named:
            return self._named[text]
        if isinstance(param.kind, (OnTable, Destination)):
            with suppress(Malformed):  # The parser will say what is wrong with it.
                return OnTable().look_up(text, self._context)
        return text


def _is_needed(param: Param) -> bool:
    return param.form in ("word", "rest") and not param.optional


def _kind_of(param: Param, has_choices: bool) -> BlankKind:
    if param.form == "flag":
        return "flag"
    if isinstance(param.kind, Who):
        return "who"
    if isinstance(param.kind, (OnTable, Destination)):
        return "place"
    if isinstance(param.kind, Whole):
        return "number"
    return "choice" if has_choices and not isinstance(param.kind, Wording) else "text"

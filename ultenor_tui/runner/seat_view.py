"""The runner as one seat has it: its view, and the questions that concern it."""

from msgspec.structs import replace

from ultenor_tui.commands.verbs.requests import GRANT
from ultenor_tui.core.errors import Refusal
from ultenor_tui.core.rules.questions import Answer, Choose, Question, Roll, Throw
from ultenor_tui.core.rules.requests import Request, asker, requests
from ultenor_tui.core.rules.secret_stamps import stamped_odds, veiled_odds
from ultenor_tui.core.state.state import Combatant, Odds
from ultenor_tui.core.text.words import Text, Words, _, without_private
from ultenor_tui.core.values.fields import ODDS
from ultenor_tui.core.views.log import Entry, entries
from ultenor_tui.core.views.odds import for_players
from ultenor_tui.core.views.view import View
from ultenor_tui.runner.pending import Pending, tells_too_much
from ultenor_tui.runner.permissions import dice_are_the_servers
from ultenor_tui.runner.runner import Done, Runner
from ultenor_tui.runner.seats import Seat


class SeatView:
    def __init__(self, runner: Runner, seat: Seat) -> None:
        self.runner, self.seat = runner, seat

    @property
    def view(self) -> View:
        return self.runner.view_of(self.seat)

    def own(self) -> list[Combatant]:
        """The combatants that this seat plays, those who are still in the fight first."""
        mine = (who for who in self.view.state.combatants.values() if self.seat.owns(who.name))
        return sorted(mine, key=lambda who: bool(who.out))

    def in_turn(self) -> list[Combatant]:
        """Those of them whose turn it is, alone or with their group."""
        state = self.view.state
        group = state.group_of(state.current) if state.current else ()
        return [who for who in group if self.seat.owns(who.name) and (who is state.current or not who.out)]

    def submit(self, line: str, making_way: bool = False) -> Done | Pending:
        return self.runner.submit(line, self.seat, asking=True, making_way=making_way)

    def bring(self, text: str) -> Done:
        return self.runner.bring(text, self.seat)

    def requests(self) -> list[Request]:
        """Those that wait for the narrator's word. A guest has only their own."""
        state, own = self.runner.state, (self.seat.name, *(who.id for who in self.own()))
        grants = (each.call for each in self.runner.pending if each.call.verb.name == GRANT.name)
        granted = {who.id for call in grants for who in call.args["who"]}
        waiting = (each for each in requests(state) if asker(each) not in granted)
        return [each for each in waiting if self.seat.narrates or asker(each) in own]

    def odds_of(self, line: str) -> Odds | None:
        """Those of the line's first test, before anything is rolled. Raises `Refusal` as the line would."""
        decision = self.runner.preview(line, self.seat)
        if decision is None or decision.question is None:
            return None
        if not self.seat.narrates and tells_too_much(decision.state, decision.question):
            return None
        question = self._as_shown(decision.question)
        return question.odds if isinstance(question, Roll) else None

    def awaited_player(self, pending: Pending) -> Seat | None:
        """None when the question is the narrator's."""
        return self.runner.awaited_player(pending)

    def waiting(self) -> list[Pending]:
        """Those that this seat may know of. For a narrator, those that no player will answer come first."""
        if self.seat.narrates:
            return sorted(self.runner.pending, key=lambda pending: self.awaited_player(pending) is not None)
        return [each for each in self.runner.pending if each.is_public or self.awaited_player(each)]

    def awaited_names(self) -> list[Words]:
        """Every player for whom a command waits."""
        seats = dict.fromkeys(filter(None, map(self.awaited_player, self.waiting())))
        here = self.runner.seats
        return [seat.name if seat in here else _("{name} (away)", name=seat.name) for seat in seats]

    def is_mine(self, pending: Pending) -> bool:
        """Whether the question should simply be put to this seat, as opposed to being offered."""
        player = self.awaited_player(pending)
        return player is self.seat if player else pending.seat is self.seat and self.seat.narrates

    def may_answer(self, pending: Pending) -> bool:
        return self.seat.narrates or self.is_mine(pending)

    def question(self, pending: Pending) -> Question:
        question = pending.question if self.seat.narrates else pending.seen_question
        assert question is not None
        return self._as_shown(question)

    def so_far(self, pending: Pending) -> list[Entry]:
        return entries(pending.events, self.seat.audience)

    def unsettled(self) -> list[Entry]:
        """What has come so far of all the commands that this seat knows to be waiting."""
        return [entry for pending in self.waiting() for entry in self.so_far(pending)]

    def answer(self, pending: Pending, answer: Answer | None, making_way: bool = False) -> Done | Pending:
        if not self.may_answer(pending):
            raise Refusal(_("That question is not yours to answer."))
        self.runner.require_unlocked(self.seat)
        if isinstance(answer, Throw) and not (self.seat.narrates or self.seat.trusted):
            raise dice_are_the_servers()
        return self.runner.answer(pending, answer, self.seat, making_way)

    def give_up(self, pending: Pending) -> None:
        """Cancels one's own command. A narrator who was answering in another's place just steps back."""
        if not self.seat.narrates or self.is_mine(pending):
            self.runner.cancel(pending, self.seat)

    def take_notice(self) -> Text | None:
        """What became of this seat's command while it waited, once."""
        return self.runner.notices.pop(self.seat, None)

    def _as_shown(self, question: Question) -> Question:
        if self.seat.narrates:
            return question
        if isinstance(question, Choose):
            choices = tuple(replace(each, label=without_private(each.label)) for each in question.choices)
            return replace(
                question,
                prompt=without_private(question.prompt),
                details=without_private(question.details),
                choices=choices,
            )
        roller = self.view.state.combatants.get(question.who.id) if question.who else None
        withheld = ODDS.of(self.view.state) == "hidden" or not (roller and roller.is_hero)
        game, state = self.runner.game, self.runner.state
        odds = question.odds and veiled_odds(game, state, stamped_odds(state, question.odds))
        odds = odds and for_players(odds, withheld)
        return replace(question, prompt=without_private(question.prompt), odds=odds)

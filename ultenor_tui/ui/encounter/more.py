"""Every action, by subject and in plain words, in a list that typing narrows."""

from ultenor_tui.core.rules.verbs import Verb
from ultenor_tui.core.text.spelling import fold
from ultenor_tui.core.text.words import Cell, Words, _
from ultenor_tui.core.values.arguments import Arguments
from ultenor_tui.core.views.panels import Button, Inputs, Page, Row, Section
from ultenor_tui.ui.dialogs.panel import PanelDialog
from ultenor_tui.ui.encounter.encounter import Action, Encounter
from ultenor_tui.ui.encounter.keymap import KeyedAction, local_name
from ultenor_tui.ui.encounter.parameters import begin

_SUBJECTS: tuple[tuple[Words, str], ...] = (
    (_("On a turn"), "attack move powers use give act next delay resume by yes"),
    (_("The fight"), "start ambush end due later settle screen-due turn order wait roll simulate encounter"),
    (_("Wounds and effects"), "damage heal effect clear out rally screen-reminders remind unremind"),
    (
        _("Combatants"),
        "add muster balance heroes party sheet set weapon power item group ungroup fold hide reveal remove",
    ),
    (
        _("The table"),
        "place tools ruler area draw terrain door label map resize zoom unzoom full grid legend",
    ),
    (_("The log, and putting things right"), "undo redo force log why retract retarget replay note"),
    (_("Talk"), "talk say whisper ping ask grant decline jot rewrite bring admit"),
    (_("Campaign"), "aftermath journey camp loot award memos memo hour campaign recap search print"),
    (_("Library"), "library keep keep-party keep-encounter"),
    (_("Guests"), "guests phones host invite assign revoke lock preview always"),
    (_("Options and rulings"), "screen-options dice option house-value house title"),
    (_("The screen"), "settings theme language ascii mouse bind"),
)
_LEFT_OUT = ("screen", "more")
"""Each screen has a row of its own, and this is the other."""
_PLACE_OF_THE_GAMES_OWN = 2


def by_subject(encounter: Encounter) -> list[tuple[Words, list[KeyedAction]]]:
    """Whatever else spends an action belongs to the turn, and the rest of a game's own go under its title."""
    game = encounter.runner.game
    left = {each.name: each for each in encounter.keymap.bindings if each.name not in _LEFT_OUT}
    subjects = [
        (title, [left.pop(name) for name in names.split() if name in left]) for title, names in _SUBJECTS
    ]
    own = {*(verb.name for verb in game.verbs), *(f"screen-{panel.id}" for panel in game.panels)}
    games, others = list[KeyedAction](), list[KeyedAction]()
    for each in sorted(left.values(), key=lambda each: not each.key):
        (subjects[0][1] if each.verb and each.verb.acts else games if each.name in own else others).append(
            each
        )
    subjects.insert(_PLACE_OF_THE_GAMES_OWN, (game.shown_title, games))
    return [(title, actions) for title, actions in (*subjects, (_("Other commands"), others)) if actions]


class ActionList(PanelDialog):
    def __init__(self, encounter: Encounter) -> None:
        self._encounter = encounter
        super().__init__(encounter, _("All actions"), self._page_of_actions, self._begin, searchable=True)

    def edited(self) -> None:
        """The cursor prefers the action whose own word is being typed to those that only mention it."""
        super().edited()
        self._refresh()
        wanted = fold(self.typing.text.strip()) if self.typing else ""
        named = [
            (word != wanted, section, row)
            for section, block in enumerate(self.cursor.blocks)
            for row, worded in enumerate(block.rows)
            if wanted and (word := fold(worded.cells[-1][0][0])).startswith(wanted)
        ]
        if named:
            _is_partial, section, row = min(named)
            self.cursor.to_row(self.cursor.blocks[section], row)

    def _page_of_actions(self, inputs: Inputs) -> Page:
        subjects = by_subject(self._encounter)
        return Page(tuple(Section(title, tuple(map(self._row, actions))) for title, actions in subjects))

    def _row(self, action: KeyedAction) -> Row:
        voice = self.voice
        # Padded alike in every section, so that they read as one list.
        key = voice.key(action.key).ljust(len(voice.key(" ")))
        typed = local_name(action.verb, voice.language) if action.verb else ""
        button = Button("enter", _("use"), action.name, closes=True)
        return Row((Cell(key, "strong"), action.summary, Cell(typed, "dim")), buttons=(button,))

    def _begin(self, button: Button) -> None:
        begin(
            self._encounter,
            next(each for each in self._encounter.keymap.bindings if each.name == button.line),
        )


def show_more(encounter: Encounter, args: Arguments) -> None:
    encounter.enter(ActionList(encounter))


ACTION = Action(
    Verb("more", _("Every action by subject, in a list to search; F2 too"), key=".", for_players=True),
    show_more,
)

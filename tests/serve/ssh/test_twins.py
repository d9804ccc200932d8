"""Two fights that differ only in their secrets must look the same to a player, cell for cell."""

from contextlib import suppress
from functools import partial

import pytest

from tests.viewers import see_table
from ultenor_tui.core.errors import Refusal
from ultenor_tui.core.rules.command import naming
from ultenor_tui.core.values.kinds import Whole
from ultenor_tui.runner.opening import open_demo
from ultenor_tui.runner.runner import NARRATOR
from ultenor_tui.runner.seats import Seat
from ultenor_tui.systems import BUILT_IN

GLANCES = ("tab tab tab", "a", "m right right down", "l home", "v home right", "w", "j", "g z")


def add_secrets(runner, hero, foe):
    sheet = runner.game.full_sheet(runner.state, foe)
    for field in runner.game.sheet_fields(runner.state):
        if isinstance(field.kind, Whole) and not field.passing and isinstance(sheet.get(field.id), int):
            before = runner.view("players").state
            with suppress(Refusal):
                runner.submit(f"set {naming(foe)} {field.id}={sheet[field.id] + 2}")
            if runner.view("players").state != before:  # An initiative follows from it, for one.
                runner.submit("undo")
    x, y = hero.at
    runner.submit(f"effect {naming(foe, hero)} Plugh secret")
    runner.submit("add Xyzzy hidden init=0")
    runner.submit(f"place Xyzzy {x + 4},{y + 4} force")
    runner.submit(f"label {x},{y + 2} Grue secret")
    runner.submit("note Frobozz")


def pictures(system, has_secrets, narrates=False):
    runner = open_demo(system, seed=1)
    runner.submit("option fog=on odds=hidden")
    hero = runner.state.current
    foe = next(who for who in runner.view("players").state.combatants.values() if not who.is_hero)
    if has_secrets:
        add_secrets(runner, hero, runner.state.combatants[foe.id])
    runner.submit("say Now")
    runner.save.close()
    seat = NARRATOR if narrates else Seat("Ana", "player", (hero.name,))
    guest = see_table(runner=runner, seat=seat, is_local=False)
    encounter = guest.controller

    def picture():
        cells = [[(text, str(style)) for text, style, _control in strip.simplify()] for strip in guest.strips]
        while guest.controller is not encounter:
            guest.do(guest.app.close)
        encounter.gestures.clear()
        return cells

    for keys in GLANCES:
        guest.press(keys)
        yield picture()
    for panel in encounter.panels():
        guest.do(partial(encounter.show_panel, panel))
        yield picture()
    for verb in encounter.vocabulary.verbs:
        guest.do(partial(encounter.edit, f"{verb.name} {foe.label}"))
        yield picture()


@pytest.mark.parametrize("system", BUILT_IN)
def test_no_screen_hint_or_preview_depends_on_a_secret(system):
    for plain, twin in zip(pictures(system, False), pictures(system, True), strict=True):
        assert plain == twin


def test_the_narrator_can_tell_them_apart():
    assert next(pictures("ultenor", False, narrates=True)) != next(pictures("ultenor", True, narrates=True))

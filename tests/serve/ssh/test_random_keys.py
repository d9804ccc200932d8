"""Guests who press keys at random, in each game's demo."""

import random
from contextlib import suppress

import pytest

from tests.viewers import see_table
from ultenor_tui.core.errors import Refusal
from ultenor_tui.runner.opening import open_demo
from ultenor_tui.runner.seats import Seat
from ultenor_tui.systems import BUILT_IN

KEYS = [*"abcdefghijklmnoprstuvwxyzABCDEFGHIJLMNOPRSTUVWXYZ123?", " ", *["enter", "escape", "tab"] * 8]
KEYS += ["up", "down", "left", "right", "home", "end", "pageup"] * 2
SECRETS = ("Xyzzy", "Plugh", "Frobozz")


def play_at_random(system, seed, presses):
    runner, dice = open_demo(system, seed), random.Random(seed)
    heroes = tuple(who.name for who in runner.state.combatants.values() if who.is_hero)
    for line in ("add Xyzzy hidden at=3,3 init=1", f'effect "{heroes[0]}" Plugh secret', "note Frobozz"):
        runner.submit(line)
    runner.seats += [Seat("Ana", "player", heroes), Seat("Wall", "spectator")]
    guests = [see_table(runner=runner, seat=seat, is_local=False) for seat in runner.seats]
    # The spectator takes no step, but the player must, or little has been tried. Luck decides how soon.
    for press in range(20 * presses):
        if press >= presses and any(step.by for step in runner.save.timeline.steps):
            break
        guest, steps = dice.choice([*guests, guests[0]]), runner.state.step
        guest.send([dice.choice(KEYS)])
        assert guest is guests[0] or runner.state.step == steps
        text = guest.text
        assert not any(secret in text for secret in SECRETS), text
        if dice.random() < 0.15:
            with suppress(Refusal):
                narrate(runner, dice, heroes)
    runner.save.close()
    return [step for step in runner.save.timeline.steps if step.by]


def narrate(runner, dice, heroes):
    if runner.pending:
        runner.answer(runner.pending[0], None)
    else:
        attack = f'attack "{dice.choice(heroes)}" by=Xyzzy force'
        runner.submit(dice.choice(["next", "next", attack, "due"]), asking=True)


@pytest.mark.parametrize("system", BUILT_IN)
def test_nothing_breaks_no_secret_shows_and_no_file_is_made(system, home):
    assert play_at_random(system, seed=1, presses=160)
    assert {path.name for path in home.iterdir()} <= {"saves", "hosting"}
    assert len(list((home / "saves").glob("*.jsonl"))) == 1

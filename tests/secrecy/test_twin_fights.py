"""Random fights, each played twice with other secrets. Every word that a player gets must be the same."""

import re
from contextlib import suppress
from random import Random

import pytest

from tests.fights import Fight, english
from ultenor_tui.commands.completion import complete
from ultenor_tui.contract.display import shown_text
from ultenor_tui.contract.random_fight import random_line
from ultenor_tui.core.errors import Refusal
from ultenor_tui.core.game import sentences_of
from ultenor_tui.core.rules.command import naming
from ultenor_tui.core.views.odds import describe_odds
from ultenor_tui.exchange.export.formats import FORMATS
from ultenor_tui.exchange.export.recording import Recording
from ultenor_tui.exchange.export.show_json import snapshot
from ultenor_tui.exchange.export.story import episodes_of, search, story_of
from ultenor_tui.runner.runner import NARRATOR
from ultenor_tui.runner.seat_view import SeatView
from ultenor_tui.runner.seats import Seat
from ultenor_tui.systems import BUILT_IN

LENGTH = 50
SEEDS = range(4)
SECRETS = (
    {
        "lurker": "Quillfang",
        "guard": "Vorpal",
        "hex": "Plugh",
        "text": "Frobozz",
        "rounds": 2,
        "ground": "water",
        "maybe": "effect",
    },
    {
        "lurker": "Xyzzy",
        "guard": "Wumpus",
        "hex": "Jinx",
        "text": "Grue",
        "rounds": 5,
        "ground": "rough",
        "maybe": "note",
    },
)
# The wall shuts off the east of the table, and all that lies there is laid out before it is hidden.
SET_UP = """
option real_dice=none
resize 60x30
terrain wall 30,0 33,29
terrain {ground} 45,2 55,8
label 50,20 {text}
add Ana side=heroes at=12,12
add Bia side=heroes at=12,16
add 2 Orc at=16,12
add {lurker} at=8,8
add {guard} at=50,15
effect Ana {hex}
clear Ana {hex}
effect Ana {hex} secret
power Ana,Bia Blast area=circle size=9 damage=1
item Ana,Bia Potion count=3 heal=1
power Orc* {hex} damage={rounds}d6 recharge={rounds}
power Orc*,{lurker} Curse effect=cursed rounds=2 uses=1{rounds} range=9{rounds}
item Orc* {text} count={rounds} heal={rounds}
memo {hex} secret
memo Pay the ferryman
hide {lurker}
option fog=on
start
"""
ASIDES = (
    "note {text}",
    "memo {text} secret",
    "remind WHO {text}",
    "remind round={rounds}0 {hex}",
    "effect WHO {hex} {rounds} secret",
    "{maybe} WHO wet {rounds} secret",
    "effect WHO wet 3",
    "label 14,20 {text} secret",
    "terrain {ground} 40,22 50,26",
    "roll {rounds}d6 secret",
    "attack WHO by={lurker} force",
    "effect WHO wet until=start:{lurker}",
    "damage {lurker} 1",
    "use Curse WHO by=Orc1 force",
    "use Curse WHO by={lurker} force",
    "use Blast at=12,10 by=Ana force",
    "give {text} to=Orc2 by=Orc1 force",
    "attack Ana,Bia by=Orc*,{lurker},{guard} force",
)
PLAYER = Seat("Pia", "player", ("Ana", "Bia"))


def aloud(view, entries):
    """Each sentence with its dice, its colour and its working."""
    return [
        english((each.words, each.dice, each.ink(view.state), *(line.words for line in each.working)))
        for each in sentences_of(view.game, entries)
    ]


class Twin(Fight):
    def __init__(self, system, seed, secrets):
        super().__init__(SET_UP.format(**secrets), system, seed)
        self.secrets, self.player = secrets, SeatView(self.runner, PLAYER)

    def narrate(self, line):
        with suppress(Refusal):
            self.runner.submit(line.format(**self.secrets))

    def told_for(self, line):
        """All that a player gets for typing the line: completion, odds, questions, or a refusal."""
        runner, told = self.runner, []
        for typed in (line, line.rpartition(" ")[0] + " "):
            offers = complete(runner.vocabulary, typed, runner.context(PLAYER)).suggestions
            told += [each.text for each in offers]
        try:
            told.append(english(describe_odds(odds)) if (odds := self.player.odds_of(line)) else "")
            self.player.submit(line)
            while runner.pending:
                told += aloud(runner.view("players"), self.player.unsettled())
                runner.answer(runner.pending[0], None)
        except Refusal as refusal:
            told.append(english(refusal.reason))
        return told

    def on_show(self):
        view = self.runner.view("players")
        return shown_text(view), snapshot(view)

    def looking_back(self, audience="players"):
        recording, view = Recording(self.runner.save.timeline, audience), self.runner.view(audience)
        return {
            "log": [line for step in range(view.length) for line in aloud(view, view.log(step + 1))],
            "json": [snapshot(each) for each in recording.views()],
            "ground": [each.state.table for each in recording.views()],
            "recap": episodes_of(recording, english),
            "story": story_of([recording], english),
            "search": search([(None, recording)], ["e"], english),
            **{name: export(recording, english) for name, export in FORMATS.items()},
        }


def next_line(fight, random, asides):
    """Who gives it, and the line. It is made from what players see, so that it suits both twins."""
    runner, luck = fight.runner, random.random()
    context = runner.context(PLAYER)
    if luck < 0.25:
        return NARRATOR, random.choice(("next", "next", "due all") if fight.state.fighting else ("start",))
    if luck < 0.5:
        who = random.choice(list(context.state.combatants.values()))
        return NARRATOR, random.choice(asides).replace("WHO", naming(who))
    verbs = [verb for verb in runner.vocabulary.verbs if verb.rule and verb.for_players]
    verbs += [verb for verb in verbs if verb.name == "attack"] * 4
    seat = PLAYER if luck < 0.75 else NARRATOR
    line = random_line(random.choice(verbs), context, random)
    if seat is PLAYER:  # Most options are the narrator's, for which the line would be refused unread.
        line = re.sub(r" (force|free|secret|(?!with)[\w-]+=\S+)", "", line)
    return seat, line


@pytest.mark.parametrize("seed", SEEDS)
@pytest.mark.parametrize("system", BUILT_IN)
def test_no_word_for_players_depends_on_a_secret(system, seed):
    random = Random(seed)
    one, other = twins = [Twin(system, seed, secrets) for secrets in SECRETS]
    for number in range(LENGTH):
        seat, line = next_line(one, random, ASIDES)
        if seat is PLAYER:
            assert one.told_for(line) == other.told_for(line), line
        else:
            for twin in twins:
                twin.narrate(line)
        if number % 5 == 0:
            assert one.on_show() == other.on_show(), line
    assert one.looking_back() == other.looking_back()
    assert one.log(last=0) != other.log(last=0)


@pytest.mark.parametrize("system", BUILT_IN)
def test_a_foes_power_or_item_is_named_once_used_and_its_figures_never(system):
    one, other = twins = [Twin(system, 1, secrets) for secrets in SECRETS]
    for twin, number in zip(twins, (1, 2), strict=True):
        twin.do(f"power Orc1 Curse cost={number} | item Orc1 Tonic count=1{number} heal=1 notes=dose{number}")
    assert not re.search("Curse|Tonic", f"{one.on_show()} {one.looking_back()}")
    for twin in twins:
        twin.do("use Curse Ana by=Orc1 force | damage Orc1 1 | use Tonic by=Orc1 force | next | next")
    assert all(name in one.log("players", last=0) for name in ("Curse", "Tonic"))
    for line in ("use ", "use Tonic by=Orc1", "use Curse by=Orc1", "give Tonic to=Ana by=Orc1"):
        assert one.told_for(line) == other.told_for(line)
    assert (one.on_show(), one.looking_back()) == (other.on_show(), other.looking_back())


def test_the_figures_of_a_secret_save_never_show():
    twins = [Twin("ultenor", 1, secrets) for secrets in SECRETS]
    for twin in twins:
        twin.narrate("effect Ana,Orc* {hex} secret save=vigor vs={rounds}")
        twin.do(" | ".join(["next"] * 7))
    assert ("Ana", "save") in twins[0].due
    assert twins[0].on_show() == twins[1].on_show()
    for twin in twins:
        twin.do("due Ana total=12")
    assert twins[0].looking_back() == twins[1].looking_back()


@pytest.mark.parametrize("seed", SEEDS)
@pytest.mark.parametrize("system", BUILT_IN)
def test_a_secret_condition_works_but_is_never_named(system, seed):
    """Its workings change the fight, so it has no twin. A rule may give the same condition in public."""
    random, fight = Random(seed), Twin(system, seed, SECRETS[0])
    conditions = fight.runner.game.conditions
    asides = [f'effect WHO "{each.id}" 2 secret' for each in conditions]
    public = set()
    for _number in range(LENGTH * 2):
        seat, line = next_line(fight, random, asides)
        told = fight.told_for(line)[-1:] if seat is PLAYER else [fight.narrate(line) or ""]
        view = fight.runner.view("players")
        told += aloud(view, view.latest)
        effects = [each for who in fight.state.combatants.values() for each in who.effects]
        public |= {each.what for each in effects if not each.secret}
        for what in {each.what for each in effects} - public - {SECRETS[0]["hex"]}:
            label = english(fight.runner.game.condition(what).label)
            # A refusal may say that it is not there, just as it would if it were not.
            assert not re.search(rf"(?<!“)(?<!not )(?<!cannot be )\b{label}\b", "\n".join(told)), line

"""Freezes one save of each game in the present format, and writes down what it shows.

Run `python -m tests.generate.frozen_saves` after raising the format's version. It never rewrites a
frozen file, since those are the record of what an earlier build wrote and showed.
"""

import json
from pathlib import Path
from tempfile import TemporaryDirectory

import msgspec

from tests.fights import Fight
from ultenor_tui.core.errors import Refusal
from ultenor_tui.core.rules.owed_tests import owed_rolls
from ultenor_tui.exchange.export.recording import Recording
from ultenor_tui.exchange.export.show_json import snapshot
from ultenor_tui.exchange.games.reading import read_pack
from ultenor_tui.runner.opening import create_save, demo_file
from ultenor_tui.store.records import VERSION
from ultenor_tui.store.save import Save
from ultenor_tui.store.savefile import write_new
from ultenor_tui.systems import BUILT_IN, PACKS, find_game

FIXTURES = Path(__file__).parent.parent / "store" / "fixtures"
OWN_PACK = Path(__file__).parents[2] / "docs" / "example-pack" / "pack.toml"
AUDIENCES = ("narrator", "players")
STATE = "title phase round clock active order combatants due options marks table remembered"
"""What the format's events set. The rest of a state is the engine's own bookkeeping."""
TURNS = 12
BEFORE = """
title Frozen: “João” & <friends> 🐉
add João side=heroes at=4,4
add 2 Lurker hidden group at=30,4
add Passer side=neutral at=12,4
terrain rough 6,8 12,12
label 8,10 Old well
label 2,2 A stair that winds down into the dark
label 4,2 The ashes of a fire, still warm
label 6,2 A cart with a broken wheel, and its load of turnips
label 2,2 A stair
resize 150x100
note Only the narrator reads this
say Everyone reads this
campaign The Ford
hour 18:30 day=3
memo A debt
memo A trap secret
memo A key
memo done 3
effect João blessed 2
effect Passer cursed until=end:João secret
option fog=on
move 4,12 by=João free force
option fog=off
reveal lurker*
remove Passer
roll 2d6+3
undo
redo
say Never said
undo
"""
AFTER = """
attack Lurker1 by=João force
damage Lurker2 1
retract {last}
out Lurker2 surrendered
add Watcher hidden at=30,8
effect João watched 5
effect João dazzled
clear João dazzled
power João Balm range=0 heal=1 uses=2 per=fight effect=soothed rounds=2
item João Tonic count=3 heal=1
item Lurker2 Key
use Balm João by=João force
use Tonic by=João force
give Tonic to=Lurker2 by=João force
loot Lurker2 to=João
award João 50 The ford
remind João The tide turns
jot Lurkers fear fire by=João
ping 8,10
ask I climb the wall by=João
"""
OWN = {
    "ultenor": """
        cast 3 vs 5 at=Lurker1 save=reflexos damage=8 by=João force
        due
        courage Lurker1 owe
        fatigue João long march
        wear João armour force
    """,
    "cof": """
        defend total by=João force
        test João dex vs 15 free
        cast 1 Lurker1 dm=1d6 by=João force
        heal João 1d8+1
    """,
    "jeitinho": """
        test João agi vs bom free
        brawl Lurker1 by=João force
        effect João Fadigado II 3
        spare Lurker1 by=João force
    """,
}


def play(fight):
    runner = fight.do(BEFORE).runner
    runner.save.reseed(2)
    if not runner.state.fighting:
        fight.do("start")
    for _turn in range(TURNS):
        who = runner.state.current
        for _action in range(3):
            line = runner.game.can_act(who) and runner.game.tactic(runner.state, who)
            try:
                fight.do(line or "")
            except Refusal:
                break
            who = runner.state.combatants[who.id]
        while any(owed.ripe for owed in owed_rolls(runner.state)):
            fight.do("due")
        fight.do("next")
    for line in (AFTER + OWN.get(runner.game.id, "")).splitlines():
        fight.do(line.format(last=runner.state.step))


def freeze(game, path):
    with TemporaryDirectory() as folder:
        runner = create_save(Path(folder) / path.name, game, demo_file(game), seed=1)
        with runner.save:
            play(Fight(runner=runner))
        write_new(path, runner.save.path.read_bytes())


def shown(path):
    """What `show --json` gives each audience, at the middle and at the end."""
    recordings = [Recording(Save.read(path).timeline, audience) for audience in AUDIENCES]
    return {
        each.audience: [snapshot(each.view(position)) for position in (each.last // 2, each.last)]
        for each in recordings
    }


def state_of(path):
    state = Save.read(path).timeline.state
    return msgspec.json.decode(msgspec.json.encode({name: getattr(state, name) for name in STATE.split()}))


def write_json(path, value):
    path.write_text(json.dumps(value, ensure_ascii=False, indent=1) + "\n", encoding="utf-8")


def main():
    games = {system: find_game(system) for system in BUILT_IN + PACKS} | {"own-pack": read_pack(OWN_PACK)}
    for name, game in games.items():
        path = FIXTURES / f"format-{VERSION}" / f"{name}.jsonl"
        if not path.exists():
            freeze(game, path)
            write_json(path.with_suffix(".state.json"), state_of(path))
            write_json(path.with_suffix(".json"), shown(path))


if __name__ == "__main__":
    main()

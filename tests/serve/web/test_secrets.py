"""Twin fights with other secrets, served to browsers. Every byte that these receive must be the same."""

from contextlib import suppress
from random import Random

import pytest

from tests.fights import Fight
from tests.runner.seated import SKIRMISH
from tests.secrecy.test_twin_fights import ASIDES, PLAYER, SECRETS, Twin, next_line
from tests.serve.web.browsers import serving
from ultenor_tui.core.errors import Refusal
from ultenor_tui.runner import seats
from ultenor_tui.serve.web import visit
from ultenor_tui.systems import BUILT_IN

LENGTH = 16


async def tap_through(phone, random):
    """One of the actions on offer, with its needed blanks filled in at random."""
    action = random.choice([each["id"] for each in phone.shown["actions"] if each["group"] != "more"])
    values = {}
    for name, blank in (await phone.draft(action))["blanks"].items():
        places = [f"{random.randrange(4, 40)},{random.randrange(4, 20)}"] * 3 * (blank["kind"] == "place")
        if blank["needed"]:
            values[name] = [random.choice([*places, *(each["value"] for each in blank["choices"])] or ["1"])]
    if line := (await phone.draft(action, **values))["line"]:
        await phone.do(line)


async def received(system, secrets, length=LENGTH, seed=1):
    random, twin = Random(seed), Twin(system, seed, secrets)
    async with serving(twin) as site:
        phone, television = await site.join(PLAYER.name, ("player", PLAYER.plays)), await site.join("TV")
        twin.narrate("add Cora side=heroes at=4,24")
        confidant = await site.join("Cid", ("player", ("Cora",)))
        for _number in range(length):
            private = random.choice(("whisper narrator {text}", "jot {hex}", "rewrite Cora {text}"))
            await confidant.do(private.format(**secrets))
            seat, line = next_line(twin, random, ASIDES)
            if seat is PLAYER:
                await tap_through(phone, random)
                await phone.do(line)
            else:
                twin.narrate(line)
            while twin.runner.pending:
                await phone.catch_up(), await television.catch_up()
                with suppress(Refusal):
                    twin.runner.answer(twin.runner.pending[0], None)
            await phone.catch_up(), await television.catch_up()
        assert secrets["text"] in "".join(confidant.log)
        latecomer = await site.join("TV", language="fr")
        return phone.frames, television.frames, latecomer.frames, [(await site.get())[2]]


@pytest.mark.parametrize("system", BUILT_IN)
async def test_no_byte_for_a_browser_depends_on_a_secret(system, monkeypatch):
    monkeypatch.setattr(visit, "BURST", 10**6)
    monkeypatch.setattr(seats, "BURST", 10**6)
    one, other = [await received(system, secrets) for secrets in SECRETS]
    assert one == other
    everything = "".join(frame for frames in one for frame in frames)
    assert "Orc" in everything
    assert not [word for word in ("lurker", "guard", "hex", "text") if SECRETS[0][word] in everything]


async def test_trying_an_area_or_a_move_does_not_find_one_who_is_hidden():
    frames = []
    for place in ("14,16", "40,25"):
        fight = Fight(SKIRMISH)
        fight.do(f"place Lurker {place}")
        fight.do("power Mago Blaze area=circle size=4 range=30 damage=1 save=vigor dc=7")
        async with serving(fight) as site:
            ana = await site.join("Ana")
            for at in ("14,16", "16,18"):
                assert (await ana.draft("use", power=["Blaze"], at=[at]))["line"]
                assert (await ana.draft("move", goals=[at]))["line"]
            frames.append(ana.frames)
    assert frames[0] == frames[1]


async def test_a_secret_step_sends_nothing_at_all(site):
    ana = await site.join("Ana")
    site.fight.do("note Beware | effect Mago Cursed secret | damage Lurker 1 | add Ghost hidden | undo")
    await ana.catch_up()
    assert ana.frames[1:] == ['{"type":"pong"}']


async def test_a_whisper_or_a_note_sends_nothing_to_the_others(site):
    ana, bia, television = [await site.join(name) for name in ("Ana", "Bia", "TV")]
    await bia.catch_up()
    before = len(bia.frames), len(television.frames)
    await ana.do("whisper narrator I pocket the ring")
    await ana.do("jot The ring is cursed")
    for each in (ana, bia, television):
        await each.catch_up()
    assert bia.frames[before[0] :] == television.frames[before[1] :] == ['{"type":"pong"}']
    assert all(words in "".join(ana.frames) for words in ("I pocket the ring", "The ring is cursed"))

"""How fast a step reaches twelve browsers, and how much it sends. They share the server's process."""

import asyncio
import time
from contextlib import suppress
from statistics import median
from types import SimpleNamespace

from tests.serve.web.browsers import serving
from ultenor_tui.commands.targeting import closing_in
from ultenor_tui.core.errors import Refusal
from ultenor_tui.core.rules.command import Command
from ultenor_tui.runner.opening import open_demo

BROWSERS, STEPS = 12, 60
GAMES = ("ultenor", "5e")
LANGUAGES = ("en", "pt-BR", "fr")


def lines(runner):
    """On each turn someone closes in, attacks, and passes it on."""
    while (who := runner.state.current) and (enemies := runner.state.enemies(who)):
        yield closing_in(who, enemies) if who.at else "act"
        yield Command("attack", enemies[0], force=True).line
        yield "next"


async def arrival(browser):
    await browser.until("view")
    return len(browser.frames[-1].encode())


async def steps(runner, browsers):
    """For each, the milliseconds by the clock and of the processor, and the most bytes that one was sent."""
    measured = []
    for line in lines(runner):
        began, spent = time.perf_counter(), time.process_time()
        with suppress(Refusal):
            if not runner.submit(line).step.secret:
                size = max(await asyncio.gather(*map(arrival, browsers)))
                measured.append(
                    ((time.perf_counter() - began) * 1000, (time.process_time() - spent) * 1000, size)
                )
        if len(measured) == STEPS:
            break
    return zip(*measured, strict=True)


async def figures(game):
    """Each is what was measured, its value, its unit, and its limit."""
    runner = open_demo(game, seed=1)
    heroes = [("player", (who.name,)) for who in runner.state.combatants.values() if who.is_hero]
    parts = [*heroes, *[("spectator", ())] * BROWSERS][:BROWSERS]
    async with serving(SimpleNamespace(runner=runner)) as site:
        browsers = [
            await site.join(f"guest{number}", part, language=LANGUAGES[number % len(LANGUAGES)])
            for number, part in enumerate(parts)
        ]
        yield "the page", len((await site.get("/?lang=fr"))[2].encode()) / 1000, "kB", 150
        yield "the whole view", max(len(each.frames[0].encode()) for each in browsers) / 1000, "kB", 50
        clock, processor, sizes = await steps(runner, browsers)
    runner.save.close()
    yield f"a step reaches all {BROWSERS} browsers, median of {len(clock)}", median(clock), "ms", 100
    yield "  its processor time", median(processor), "ms", 100
    yield "  and that of the costliest", max(processor), "ms", 250
    yield "what a step sends one browser, median", median(sizes) / 1000, "kB", 4
    yield "  and the largest", max(sizes) / 1000, "kB", 8


async def measure():
    missed = 0
    for game in GAMES:
        print(game)
        async for what, value, unit, limit in figures(game):
            missed += value > limit
            print(f"  {what:54}{value:8.1f} {unit:6}{'OVER' if value > limit else 'within'} {limit}")
    return missed


def main():
    """The narrator plays two demos, on loopback. Times include the rules and the disk."""
    return asyncio.run(measure())

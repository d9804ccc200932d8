"""Putting in one campaign the saves that followed from one another, even before saves noted that they had."""

import os
from contextlib import suppress
from datetime import datetime
from pathlib import Path
from typing import NamedTuple

from ultenor_tui.commands.verbs.campaign import CAMPAIGN_NAME, JOINS_CAMPAIGN
from ultenor_tui.core.errors import Refusal
from ultenor_tui.core.rules.command import Command
from ultenor_tui.core.state.events import EncounterSet, Event, Said, Step
from ultenor_tui.core.state.state import State
from ultenor_tui.core.text.spelling import fold
from ultenor_tui.core.text.words import Text, _
from ultenor_tui.core.views.log import COME_ALONG
from ultenor_tui.runner.save_verbs import next_seed
from ultenor_tui.store import disk, save_list
from ultenor_tui.store.campaign_index import Link, link_of
from ultenor_tui.store.save import Save


class Gathered(NamedTuple):
    campaign: str
    saves: list[str]
    problems: list[Text]

    @property
    def summary(self) -> Text:
        return _("In the campaign “{name}”: {saves}.", name=self.campaign, saves=self.saves)


class _Found(NamedTuple):
    path: Path
    created: datetime
    seeds: list[int]
    link: Link | None
    arrival: State | None
    """As it began, if its heroes came from another save."""
    final: State


def gather(paths: list[Path], name: str) -> Gathered:
    """These saves, with all that they follow from and all that follow from them, short of another campaign.

    Each gains one step, which an undo takes back.
    """
    name = CAMPAIGN_NAME.read(name)
    given = {path: _read(path) for path in map(disk.real, paths)}
    ours = {"", fold(name), *(fold(each.final.campaign) for each in given.values())}
    found = dict(given)
    for folder in {path.parent for path in given}:
        for path in save_list.saves_in(folder):
            with suppress(Refusal):  # A damaged one is named once it is missed.
                if path not in found and fold((each := _read(path)).final.campaign) in ours:
                    found[path] = each
    parents = {path: _parent(each, list(found.values())) for path, each in found.items()}
    done = Gathered(name, [], [])
    for path in sorted(
        _kin(set(given), parents), key=lambda path: (found[path].created, found[path].final.last_id)
    ):
        parent = parents[path]
        try:
            _enrol(path, name, Link(parent.path.stem, parent.seeds[-1], name) if parent else None)
            done.saves.append(path.stem)
        except Refusal as refusal:
            done.problems.append(
                _("The save “{name}” is left out. {cause}", name=path.stem, cause=refusal.reason)
            )
    return done


def _read(path: Path) -> _Found:
    save = Save.read(path)
    timeline = save.timeline
    first = timeline.steps[0].events if timeline.steps else ()
    has_come = any(isinstance(event, Said) and event.text.key == COME_ALONG.key for event in first)
    created, arrival = datetime.fromisoformat(save.created).astimezone(), timeline.at(1) if has_come else None
    return _Found(path, created, save.seeds, link_of(timeline.state), arrival, timeline.state)


def _parent(child: _Found, saves: list[_Found]) -> _Found | None:
    """By its link; or else by its seed, which `encounter` derives; or else by the heroes that it brought."""
    others = [each for each in saves if each is not child and each.final.system == child.final.system]
    if link := child.link:
        linked = [each for each in others if link.seed in each.seeds]
        return max(
            linked, key=lambda each: (each.seeds[-1] == link.seed, each.path.stem == link.name), default=None
        )
    if (arrival := child.arrival) is None:
        return None

    def likeness(each: _Found) -> tuple[bool, int, bool, datetime]:
        heroes = [who for who in each.final.combatants.values() if who.is_hero]
        came = [(who, arrival.combatants.get(who.id)) for who in heroes]
        if not came or any(now is None or now.name != who.name for who, now in came):
            return False, -1, False, each.created
        unchanged = sum(now is not None and now.sheet == who.sheet for who, now in came)
        is_sequel = next_seed(each.seeds[-1]) == child.seeds[0]
        return is_sequel, unchanged, each.final.clock == arrival.clock, each.created

    # Ids only rise along a chain, which tells a later save from an earlier one made in the same second.
    earlier = [
        each for each in others if each.created <= child.created and each.final.last_id < arrival.last_id
    ]
    best = max(earlier, key=likeness, default=None)
    return best if best and likeness(best)[1] >= 0 else None


def _kin(given: set[Path], parents: dict[Path, _Found | None]) -> set[Path]:
    pairs = [{path, parent.path} for path, parent in parents.items() if parent]
    kin = set(given)
    while more := {path for pair in pairs if pair & kin for path in pair} - kin:
        kin |= more
    return kin


def _enrol(path: Path, name: str, link: Link | None) -> None:
    """It keeps its date, since it has not been played."""
    with Save.read(path) as save:
        state = save.timeline.state
        if state.campaign == name and (link is None or link_of(state)):
            return
        modified_ns = disk.stamp_of(path).modified_ns
        events: list[Event] = [EncounterSet("campaign", name), Said(JOINS_CAMPAIGN(name=name), "note")]
        save.claim()
        save.append(Step(Command("campaign").quoting(name).line, (*events, *([link.event] if link else []))))
    with suppress(OSError):
        os.utime(path, ns=(modified_ns, modified_ns))

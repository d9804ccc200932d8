"""A campaign: the saves that bear its name, in the order in which they followed from one another."""

from collections import defaultdict
from collections.abc import Iterator
from dataclasses import dataclass
from pathlib import Path

from ultenor_tui.core.errors import Malformed
from ultenor_tui.core.text.spelling import fold, shorten, with_suggestion
from ultenor_tui.core.text.words import Text, _
from ultenor_tui.store.campaign_index import Chapter, Link, chapters_in
from ultenor_tui.store.paths import SAVE_SUFFIX, saves_folder
from ultenor_tui.store.save_list import summary


@dataclass(frozen=True)
class Campaign:
    name: str
    folder: Path
    story: tuple[str, ...]
    """The names of the saves that lead to the latest, the oldest first."""
    asides: tuple[str, ...]
    """Those of its copies, and of the branches that were left."""
    damaged: tuple[str, ...]
    missing: tuple[str, ...]
    """Those that others follow from, and that are not there."""
    parents: dict[str, str]
    """The save that each follows from."""

    def path_of(self, save: str) -> Path:
        return self.folder / (save + SAVE_SUFFIX)

    @property
    def latest(self) -> Path:
        return self.path_of(self.story[-1])

    @property
    def saves(self) -> tuple[str, ...]:
        return (*self.story, *self.asides)

    def before(self, save: str) -> tuple[str, ...]:
        """Those that led to that one, the oldest first. It may be on a branch that was left."""
        aside: list[str] = []
        while save not in self.story:
            save = self.parents.get(save, "")
            if not save or save in aside:
                return tuple(aside)
            aside.insert(0, save)
        return (*self.story[: self.story.index(save)], *aside)

    def problems(self) -> list[Text]:
        damaged = [
            _(
                "The save “{name}” is damaged: {cause}",
                name=name,
                cause=summary(self.path_of(name)).problem or "",
            )
            for name in self.damaged
        ]
        return damaged + [_("The save “{name}” is missing.", name=name) for name in self.missing]


def campaigns(folder: Path | None = None) -> list[Campaign]:
    """Those of a folder, which is the saves folder unless given."""
    folder = folder or saves_folder()
    return campaigns_among(chapters_in(folder), folder)


def campaigns_among(in_folder: list[Chapter], folder: Path) -> list[Campaign]:
    chapters = {each.name: each for each in in_folder}
    members: dict[str, list[Chapter]] = defaultdict(list)
    for chapter in chapters.values():
        if chapter.campaign:
            members[fold(chapter.campaign)].append(chapter)
    return [_Chain(members[key], chapters).campaign(folder) for key in sorted(members)]


def find_campaign(name: str) -> Campaign | None:
    return next((each for each in campaigns() if fold(each.name) == fold(name)), None)


def require_campaign(name: str) -> Campaign:
    if found := find_campaign(name):
        return found
    reason = _("There is no campaign called “{name}”.", name=shorten(name))
    raise Malformed(with_suggestion(reason, name, (each.name for each in campaigns())))


def campaign_of(path: Path) -> Campaign | None:
    return next((each for each in campaigns(path.parent) if path.stem in each.saves), None)


class _Chain:
    """The links make trees. The story takes from each the way to the tip that was played last."""

    def __init__(self, members: list[Chapter], in_folder: dict[str, Chapter]) -> None:
        self._members = sorted(members, key=lambda each: (each.created, each.stamp.modified_ns, each.name))
        self._in_folder = in_folder
        self._by_seed: dict[int, list[Chapter]] = defaultdict(list)
        for each in self._members:
            for seed in each.seeds:
                self._by_seed[seed].append(each)
        self._parents = {each.name: self._parent(each) for each in self._members}

    def campaign(self, folder: Path) -> Campaign:
        story: list[str] = []
        damaged, missing = [each.name for each in self._members if each.is_damaged], list[str]()
        lines = self._lines()
        for line in lines:
            link = line[0].follows
            if link and not self._parents[line[0].name] and fold(link.campaign) == fold(line[0].campaign):
                if link.name not in self._in_folder:
                    missing.append(link.name)
                elif link.name not in story and self._is_unreadable(link.name, folder):
                    story.append(link.name)
                    damaged.append(link.name)
            story += (each.name for each in line)
        told = set(story)
        asides = tuple(each.name for each in self._members if each.name not in told)
        parents = {name: parent.name for name, parent in self._parents.items() if parent}
        name = lines[-1][-1].campaign
        return Campaign(name, folder, tuple(story), asides, tuple(damaged), tuple(missing), parents)

    def _parent(self, child: Chapter) -> Chapter | None:
        link = child.follows
        if link is None:
            return None
        found = [each for each in self._by_seed.get(link.seed, ()) if each is not child]
        return max(
            found,
            key=lambda each: (each.seeds[-1] == link.seed, not each.is_damaged, each.name == link.name),
            default=None,
        )

    def _is_unreadable(self, name: str, folder: Path) -> bool:
        """Its damage comes before it could say which campaign it is in."""
        return not self._in_folder[name].campaign and bool(summary(folder / (name + SAVE_SUFFIX)).problem)

    def _lines(self) -> list[list[Chapter]]:
        """One for each tree, the oldest first. Branches of a first save count as one tree."""
        best: dict[Link | int, list[Chapter]] = {}
        begun: dict[Link | int, int] = {}
        places = {each.name: place for place, each in enumerate(self._members)}
        for tip in sorted(self._tips(), key=lambda each: each.stamp.modified_ns):
            line = list(self._ancestry(tip))[::-1]
            tree = line[0].follows or line[0].opening
            best[tree] = line
            begun[tree] = min(begun.get(tree, len(places)), places[line[0].name])
        lines, taken = [], set[str]()
        for tree in sorted(best, key=begun.__getitem__):
            if line := [each for each in best[tree] if each.name not in taken]:
                lines.append(line)
                taken.update(each.name for each in line)
        return lines

    def _tips(self) -> list[Chapter]:
        """Those from which none follows. A copy in which nothing has been played stands for nothing."""
        followed = {parent.name for parent in self._parents.values() if parent}
        originals: dict[object, Chapter] = {}
        for each in sorted(
            self._members, key=lambda each: (each.is_damaged, each.name not in followed, len(each.seeds))
        ):
            originals.setdefault((each.created, each.seeds[0], each.opening, each.steps), each)
        tips = [each for each in originals.values() if each.name not in followed]
        return tips or self._members[-1:]  # Seeds that were given by hand can close a circle.

    def _ancestry(self, tip: Chapter) -> Iterator[Chapter]:
        seen = set[str]()
        chapter: Chapter | None = tip
        while chapter and chapter.name not in seen:
            seen.add(chapter.name)
            yield chapter
            chapter = self._parents[chapter.name]

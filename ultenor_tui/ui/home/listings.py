"""What the home screen lists. Reading it takes a while, so none of this is called before the first paint."""

from collections.abc import Callable
from dataclasses import dataclass, field
from datetime import datetime
from pathlib import Path
from typing import Literal, NamedTuple

from ultenor_tui.core.errors import Refusal
from ultenor_tui.core.state.events import Step
from ultenor_tui.core.state.state import Phase, State
from ultenor_tui.core.text.language import LANGUAGES
from ultenor_tui.core.text.words import Words, _, _n, joined
from ultenor_tui.core.views.log import entries
from ultenor_tui.core.views.view import View
from ultenor_tui.exchange.games.finding import game_ids, game_to_show, playable_games
from ultenor_tui.runner.opening import demo_file
from ultenor_tui.store import save_list
from ultenor_tui.store.campaign_index import chapters_in
from ultenor_tui.store.campaigns import campaigns_among
from ultenor_tui.store.paths import SAVE_SUFFIX, saves_folder, shipped_folder
from ultenor_tui.store.save import Save
from ultenor_tui.store.save_list import summary

Kind = Literal["campaign", "save", "deleted", "demo", "recorded", "prepared", "party"]
LOADING = _("Reading…")
_LABELS: dict[Kind, Words] = {
    "demo": _("demo"),
    "recorded": _("recorded"),
    "prepared": _("prepared"),
    "party": _("party"),
}


class Listing(NamedTuple):
    kind: Kind
    path: Path
    name: str
    system: str = ""
    game: Words = ""
    stage: Words = ""
    """How far the fight has come, or what kind of example it is."""
    party: tuple[str, ...] = ()
    modified: datetime | None = None
    problem: Words = ""
    in_use: bool = False
    title: str = ""
    """A save's own, which its `name`, the file's, may differ from."""
    campaign: str = ""
    """The one under which a save is listed. A campaign's own `path` is its latest save."""

    @property
    def identity(self) -> object:
        return (self.kind, self.name if self.kind == "campaign" else self.path)


@dataclass(eq=False)
class Listings:
    """One of the home screen's lists, with its cursor."""

    title: Words
    when_empty: Words
    read: Callable[[str], list[Listing]] | None = None
    """Gives all its listings in a language, for a list whose very names take a while to read."""
    has_arrived: bool = False
    listings: list[Listing] = field(default_factory=list)
    cursor: int = 0

    @property
    def chosen(self) -> Listing | None:
        return self.listings[self.cursor] if self.listings else None

    def move(self, by: int) -> None:
        self.cursor = max(0, min(len(self.listings) - 1, self.cursor + by))

    def show(self, listings: list[Listing]) -> None:
        """The cursor stays with its file, if that is still there."""
        known, chosen = [each.identity for each in listings], self.chosen
        self.listings, self.has_arrived = listings, True
        self.move(known.index(chosen.identity) - self.cursor if chosen and chosen.identity in known else 0)


def unread(kind: Kind, path: Path) -> Listing:
    return Listing(kind, path, path.stem)


def saves_by_campaign(unfolded: set[str]) -> list[Listing]:
    """The latest first. A campaign stands for its saves, which follow it if it is among the `unfolded`."""
    folder = saves_folder()
    chapters = chapters_in(folder)
    played = {each.name: each.stamp.modified_ns for each in chapters}
    groups: list[tuple[int, list[Listing]]] = []
    for campaign in campaigns_among(chapters, folder):
        flaws = len(campaign.damaged) + len(campaign.missing)
        count = _n("{count} save", "{count} saves", count=len(campaign.saves))
        group = [
            Listing(
                "campaign", campaign.latest, campaign.name, stage=joined(count, "!" * bool(flaws), by=" ")
            )
        ]
        if campaign.name in unfolded:
            paths = map(campaign.path_of, (*reversed(campaign.story), *campaign.asides))
            group += (unread("save", path)._replace(campaign=campaign.name) for path in paths)
        groups.append((max(played.pop(name, 0) for name in campaign.saves), group))
    groups += ((when, [unread("save", folder / (name + SAVE_SUFFIX))]) for name, when in played.items())
    return [
        each
        for _when, group in sorted(groups, key=lambda each: (-each[0], each[1][0].path))
        for each in group
    ]


def read_listing(listing: Listing) -> Listing:
    path, is_campaign = listing.path, listing.kind == "campaign"
    found = summary(path)
    stage = _("unreadable") if found.problem else _stage(found.phase, found.round)
    return Listing(
        listing.kind,
        path,
        listing.name,
        found.system,
        game_to_show(State(found.system, pack=found.pack)).shown_title if found.system else "",
        listing.stage if is_campaign else stage,
        found.party,
        found.modified,
        found.problem or "",
        save_list.is_in_use(path),
        "" if is_campaign else found.title,
        listing.campaign,
    )


def examples(language: str) -> list[Listing]:
    """Each game's demo, then the recorded fights, then the other prepared encounters."""
    demos = {demo_file(game): game.id for game in playable_games() if game.demo}
    folder = shipped_folder("saves")
    found = [Listing("demo", path, path.stem, system) for path, system in demos.items()]
    found += [
        unread("recorded", path) for path in _in_language(sorted(folder.glob(f"*{SAVE_SUFFIX}")), language)
    ]
    found += [unread("prepared", path) for path in sorted(folder.glob("*.toml")) if path not in demos]
    return [_described(example, language) for example in found]


def own_setups(language: str) -> list[Listing]:
    """The user's prepared encounters, then their parties."""
    from ultenor_tui.exchange.library import setups

    sections: dict[Kind, setups.Kind] = {"prepared": "encounters", "party": "parties"}
    return [
        _described(Listing(kind, setup.path, setup.name, system), language)
        for kind, section in sections.items()
        for system in game_ids()
        for setup in setups.own_setups(system, section)
    ]


def view_of(listing: Listing, language: str) -> View:
    """A save as it stands, and an example as it begins."""
    if listing.kind in ("demo", "prepared", "party"):
        from ultenor_tui.runner.first_step import first_step_from

        timeline = first_step_from(listing.path, listing.system or None, 0, language).begin(None).timeline
    else:
        timeline = Save.read(listing.path).timeline
    state = timeline.at(_first_words(timeline.steps)) if listing.kind == "recorded" else timeline.state
    return View(game_to_show(state), state, "narrator", timeline.steps)


def _first_words(steps: list[Step]) -> int:
    """The step at which the narrator first speaks, or else the last."""
    for number, step in enumerate(steps, 1):
        if any(entry.tone == "speech" for entry in entries(step.events, "narrator")):
            return number
    return len(steps)


def _described(example: Listing, language: str) -> Listing:
    example = example._replace(stage=_LABELS[example.kind])
    try:
        view = view_of(example, language)
    except Refusal as refusal:
        return example._replace(stage=_("unreadable"), problem=refusal.reason)
    party = tuple(who.name for who in view.state.combatants.values() if who.is_hero)
    name = view.state.title or example.name
    return example._replace(name=name, system=view.game.id, game=view.game.shown_title, party=party)


def _in_language(paths: list[Path], language: str) -> list[Path]:
    """`fight.fr.jsonl` is `fight.jsonl` narrated in French."""
    originals = [path for path in paths if Path(path.stem).suffix[1:] not in LANGUAGES]
    told = [path.with_suffix(f".{language}{SAVE_SUFFIX}") for path in originals]
    return [own if own in paths else original for own, original in zip(told, originals, strict=True)]


def _stage(phase: Phase, round_: int) -> Words:
    if phase == "ended":
        return _("over, round {round}", round=round_)
    return _("Setting up") if phase == "setup" else _("Round {round}", round=round_)

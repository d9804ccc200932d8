"""The story so far of a save or a whole campaign: a recap of each fight, each hero's tally, and a search."""

from collections import Counter
from collections.abc import Iterable, Iterator
from pathlib import Path
from typing import NamedTuple

from ultenor_tui.core.errors import Malformed, Refusal
from ultenor_tui.core.game import sentences_of
from ultenor_tui.core.text.language import Translator
from ultenor_tui.core.text.spelling import fold
from ultenor_tui.core.text.words import Text, Words, _, joined
from ultenor_tui.core.values.fields import XP
from ultenor_tui.core.views.descriptions import IN_SECRET
from ultenor_tui.core.views.secrecy import Audience
from ultenor_tui.exchange.export.fight_facts import FightFacts, fights_in, tally_of
from ultenor_tui.exchange.export.recap import memo_words, recap, title_for
from ultenor_tui.exchange.export.recording import Recording
from ultenor_tui.exchange.export.report import as_markdown, markdown_table
from ultenor_tui.store.campaigns import Campaign
from ultenor_tui.store.save import Save

TALLY, STILL_OPEN = _("The heroes' tally"), _("Still open")
NO_FIGHT = _("Nobody has fought yet.")
_COUNTED = {
    "fights": _("Fights"),
    "felled": _("Foes felled"),
    "dealt": _("Dealt"),
    "taken": _("Taken"),
    "falls": _("Falls"),
}
TALLY_HEADINGS = (_("Who"), *_COUNTED.values(), XP.label)
MOST_FINDS = 200
_LONGEST_TITLE = 12
"""In words."""


class Episode(NamedTuple):
    title: str
    paragraphs: list[str]
    is_a_fight: bool


class Story(NamedTuple):
    episodes: list[Episode]
    tallies: list[tuple[str, ...]]
    """Under `TALLY_HEADINGS`."""
    memos: list[Words]


def recordings_of(
    campaign: Campaign, saves: Iterable[str], audience: Audience, problems: list[Text]
) -> Iterator[tuple[Path, Recording]]:
    """Each is read only when it is reached. One that does not open is noted in `problems`."""
    for name in saves:
        if name not in campaign.damaged:
            try:
                yield (path := campaign.path_of(name)), Recording(Save.read(path).timeline, audience)
            except Refusal as refusal:
                problems += [] if refusal.reason in problems else [refusal.reason]


def episodes_of(recording: Recording, translate: Translator, with_open: bool = True) -> list[Episode]:
    """One for each fight. Only the last says what is still open."""
    return _episodes(recording, fights_in(recording), translate, with_open)


def _episodes(
    recording: Recording, fights: list[FightFacts], translate: Translator, with_open: bool
) -> list[Episode]:
    translate.include(recording.game.locales)
    title, episodes = recording.final.state.title, []
    for number, fight in enumerate(fights, 1):
        short = " ".join(translate(title or title_for(recording.game, fight)).split()[:_LONGEST_TITLE])
        paragraphs = recap(recording.game, fight, translate, with_open and fight is fights[-1])
        episodes.append(
            Episode(f"{short} ({number})" if title and fights[1:] else short, paragraphs, bool(fight.rounds))
        )
    return episodes


def story_of(recordings: Iterable[Recording], translate: Translator) -> Story:
    """The oldest first. A hero is followed from save to save by name, and through a renaming within one."""
    episodes: list[Episode] = []
    tallies: dict[str, Counter[str]] = {}
    memos: list[Words] = []
    for recording in recordings:
        fights, final = fights_in(recording), recording.final.state
        episodes += (each for each in _episodes(recording, fights, translate, False) if each.paragraphs)
        memos = [memo_words(memo) for memo in final.memos]
        arrived = recording.view(min(1, recording.last)).state.combatants
        everyone = {id_: who for fight in fights for id_, who in fight.cast.items()} | final.combatants
        for who in everyone.values():
            if who.is_hero:
                if (former := arrived.get(who.id, who).name) != who.name and former in tallies:
                    tallies[who.name] = tallies.pop(former)
                tally = tallies.setdefault(who.name, Counter())
                tally.update(tally_of(fights, who.id))
                tally["xp"] = XP.on(who) or 0
    rows = [(name, *(str(tally[key]) for key in (*_COUNTED, "xp"))) for name, tally in tallies.items()]
    return Story(episodes, rows, memos)


def episodes_markdown(episodes: list[Episode], translate: Translator, level: int = 1) -> str:
    blocks = [
        block
        for episode in episodes
        for block in (
            f"{'#' * level} {as_markdown(episode.title)}",
            *map(as_markdown, episode.paragraphs or [translate(NO_FIGHT)]),
        )
    ]
    return "\n\n".join(blocks) + "\n"


def story_markdown(name: str, story: Story, translate: Translator) -> str:
    def text(words: object) -> str:
        return as_markdown(translate(words))

    blocks = [f"# {text(name)}", episodes_markdown(story.episodes, translate, 2).strip()]
    if story.memos:
        blocks += [f"## {text(STILL_OPEN)}", "\n".join(f"- {text(memo)}" for memo in story.memos)]
    if story.tallies:
        cells = [[text(cell) for cell in row] for row in (TALLY_HEADINGS, *story.tallies)]
        blocks += [f"## {text(TALLY)}", "\n".join(markdown_table(cells))]
    return "\n\n".join(filter(None, blocks)) + "\n"


class Find(NamedTuple):
    path: Path | None
    step: int
    """As the audience counts them."""
    words: Words


def words_to_find(wanted: str) -> list[str]:
    if sought := [word for word in map(fold, wanted.split()) if word]:
        return sought
    raise Malformed(_("Say what to search for."))


def _marked_as_secret(words: Words) -> Words:
    return words if isinstance(words, Text) and words.key == IN_SECRET.key else IN_SECRET(text=words)


def search(
    recordings: Iterable[tuple[Path | None, Recording]], sought: list[str], translate: Translator
) -> list[Find]:
    """The lines with all those words, in any case and accents, with memos and notes first.

    Give it the latest save first, since it keeps only `MOST_FINDS`.
    """
    written: list[Find] = []
    others: list[Find] = []
    for path, recording in recordings:
        translate.include(recording.game.locales)
        for position in range(recording.last, 0, -1):
            for sentence in sentences_of(recording.game, recording.lines(position)):
                is_written = sentence.tone in ("note", "speech")
                if not is_written and len(others) >= MOST_FINDS:
                    continue
                for words in (sentence.words, *(entry.words for entry in sentence.working)):
                    folded = fold(translate(words))
                    if all(word in folded for word in sought):
                        is_secret = all(entry.secret for entry in sentence.entries)
                        marked = _marked_as_secret(words) if is_secret else words
                        shown = joined(marked, _("taken back") if recording.is_retracted(position) else "")
                        (written if is_written else others).append(Find(path, position, shown))
                        break
        if len(written) >= MOST_FINDS:
            break
    return [*written, *others][:MOST_FINDS]

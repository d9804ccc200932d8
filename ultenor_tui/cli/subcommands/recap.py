"""`ultenor recap`."""

from argparse import ArgumentParser, Namespace

from ultenor_tui.cli.console import Console
from ultenor_tui.cli.flags import add_audience, add_output, add_save, campaign_named, read_save, write_output
from ultenor_tui.exchange.export.recording import Recording
from ultenor_tui.exchange.export.story import (
    episodes_markdown,
    episodes_of,
    recordings_of,
    story_markdown,
    story_of,
)
from ultenor_tui.store.paths import save_path


def configure(parser: ArgumentParser, console: Console) -> None:
    add_save(parser, console, str)
    add_audience(parser, console)
    add_output(parser, console)


def run(args: Namespace, console: Console) -> None:
    tr = console.translate
    if campaign := campaign_named(args.save):
        problems = campaign.problems()
        recordings = recordings_of(campaign, campaign.story, args.audience, problems)
        text = story_markdown(campaign.name, story_of((each for _path, each in recordings), tr), tr)
        for problem in problems:
            console.complain(problem)
    else:
        args.save = save_path(args.save)
        text = episodes_markdown(
            episodes_of(Recording(read_save(args, console).timeline, args.audience), tr), tr
        )
    write_output(text, args, console)

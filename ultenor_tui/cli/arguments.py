"""The shell commands and their arguments. A command's module is imported only when it is called."""

import argparse
from collections.abc import Sequence
from importlib import import_module
from typing import Any, NamedTuple

from ultenor_tui.cli.console import Console
from ultenor_tui.core.errors import Refusal
from ultenor_tui.core.text.language import LANGUAGES, locale_language, match_language
from ultenor_tui.core.text.words import Text, _
from ultenor_tui.exchange.settings import read_settings, settings_file


class Subcommand(NamedTuple):
    """Its module has `configure(parser, console)` and `run(args, console)`."""

    module: str
    summary: Text


COMMANDS = {
    "demo": Subcommand("demo", _("Open a fresh copy of a game's example")),
    "play": Subcommand("play", _("Open a save, or create it")),
    "run": Subcommand("run", _("Apply command lines with no screen, and print the log")),
    "show": Subcommand("show", _("Print the state of a save")),
    "replay": Subcommand("replay", _("Step through a save, without writing to it")),
    "branch": Subcommand("branch", _("Make a new save that continues from a step")),
    "export": Subcommand("export", _("Write a report or a replay page")),
    "recap": Subcommand("recap", _("Tell the story of a save or a campaign")),
    "campaign": Subcommand("campaign", _("List, gather, search, back up or restore campaigns")),
    "sheet": Subcommand("sheet", _("Write character sheets as a page to print")),
    "check": Subcommand("check", _("Verify a save, or recover what is sound")),
    "import": Subcommand("importing", _("Add creatures to the library")),
    "library": Subcommand("library", _("List the library, or export it as CSV")),
    "games": Subcommand("games", _("List the games, or make or check one of your own")),
    "simulate": Subcommand("simulate", _("Forecast the fight")),
    "balance": Subcommand("balance", _("Find how many of a creature make a close fight")),
    "serve": Subcommand("serve", _("Share the table by SSH, and with browsers")),
    "invite": Subcommand("invite", _("Let someone log in to the shared table")),
    "completion": Subcommand("completion", _("Print a completion script for a shell")),
}

# argparse's own words, marked here so that our catalogues carry them.
_ARGPARSE_WORDS = (
    _("usage: "),
    _("options"),
    _("positional arguments"),
    _("show this help message and exit"),
    _("the following arguments are required: %s"),
    _("unrecognized arguments: %s"),
    _("expected one argument"),
    _("invalid choice: %(value)r (choose from %(choices)s)"),
    _("invalid %(type)s value: %(value)r"),
)


class _Version(argparse.Action):
    def __call__(self, parser: argparse.ArgumentParser, *unused: Any, **more: Any) -> None:
        from importlib.metadata import version

        print("ultenor", version("ultenor"))
        parser.exit()


def chosen_language(words: Sequence[str], console: Console) -> str:
    """By `--lang`, else the setting, else the locale. It is needed before the arguments can be parsed."""
    for index, word in enumerate(words):
        flag, equals, value = word.partition("=")
        if flag == "--lang" and (
            language := match_language(value if equals else "".join(words[index + 1 :][:1]))
        ):
            return language
    try:
        return match_language(read_settings(settings_file()).language) or locale_language()
    except Refusal as refusal:
        console.complain(refusal.reason)
        return locale_language()


def parse_arguments(words: Sequence[str], console: Console) -> argparse.Namespace:
    ours = {text.key: console.translate(text) for text in _ARGPARSE_WORDS}
    vars(argparse)["_"] = lambda message: ours.get(message, message)
    at = next((index for index, word in enumerate(words) if word in COMMANDS), len(words))
    parser = build_parser(console, words[at : at + 1])
    args = parser.parse_args(words[:at])
    # Only a command's own parser can take flags between its other arguments.
    return subparsers(parser)[words[at]].parse_intermixed_args(words[at + 1 :]) if words[at:] else args


def subparsers(parser: argparse.ArgumentParser) -> dict[str, argparse.ArgumentParser]:
    return next(action.choices for action in parser._actions if isinstance(action.choices, dict))


def build_parser(console: Console, configured: Sequence[str]) -> argparse.ArgumentParser:
    tr = console.translate
    about = _("Run tabletop encounters in a terminal. With no command, the home screen opens.")
    parser = argparse.ArgumentParser(prog="ultenor", description=tr(about), allow_abbrev=False)
    parser.set_defaults(module=f"{__package__}.subcommands.home")
    parser.add_argument("--version", action=_Version, nargs=0, help=tr(_("print the version")))
    _add_language(parser, console)
    commands = parser.add_subparsers(metavar=tr(_("COMMAND")))
    for name, (module, summary) in COMMANDS.items():
        sub = commands.add_parser(name, help=tr(summary), description=tr(summary), allow_abbrev=False)
        if name in configured:
            sub.set_defaults(module=f"{__package__}.subcommands.{module}")
            import_module(f"{__package__}.subcommands.{module}").configure(sub, console)
            _add_language(sub, console)
    return parser


def _add_language(parser: argparse.ArgumentParser, console: Console) -> None:
    parser.add_argument(
        "--lang",
        type=lambda tag: match_language(tag) or tag,
        choices=list(LANGUAGES),
        default=argparse.SUPPRESS,
        help=console.translate(_("the language")),
    )

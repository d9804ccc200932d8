"""`ultenor completion`: a script for bash or zsh, made from the commands' own parsers."""

import argparse
import shlex

from ultenor_tui.cli.arguments import COMMANDS, build_parser, subparsers
from ultenor_tui.cli.console import Console
from ultenor_tui.exchange.games.finding import games_folder
from ultenor_tui.store.paths import SAVE_SUFFIX, saves_folder
from ultenor_tui.systems import game_ids

# zsh runs bash's completion functions, so one script serves both.
_ZSH_PREAMBLE = """\
(( $+functions[compdef] )) || { autoload -Uz compinit && compinit; }
autoload -Uz bashcompinit && bashcompinit
"""
_SCRIPT = """\
_ultenor() {{
    local word=${{COMP_WORDS[COMP_CWORD]}} before=${{COMP_WORDS[COMP_CWORD-1]}} called= each flags= offers=
    for each in "${{COMP_WORDS[@]:1:$((COMP_CWORD-1))}}"; do
        case $each in {commands}) called=$each; break ;; esac
    done
    case $called in
{cases}
    esac
    case $before in
{values}
    esac
    case $called/$before in games/check|games/--from) offers=GAMES ;; games/new) offers= ;; esac
    case $word in -*) offers=$flags ;; esac
    COMPREPLY=()
    if [ "$offers" = GAMES ]; then
        offers="{games} $(command ls {own} 2>/dev/null | sed -n 's/\\.toml$//; /^[a-z0-9_-]*$/p')"
    fi
    if [ "$offers" = SAVES ]; then
        while IFS= read -r each; do
            case $each in "$word"*{suffix}) COMPREPLY+=("$(printf %q "${{each%{suffix}}}")") ;; esac
        done < <(command ls {saves} 2>/dev/null)
    else
        COMPREPLY=($(compgen -W "$offers" -- "$word"))
    fi
}}
complete -o default -F _ultenor ultenor
"""


def configure(parser: argparse.ArgumentParser, console: Console) -> None:
    parser.add_argument("shell", choices=["bash", "zsh"])


def run(args: argparse.Namespace, console: Console) -> None:
    top = build_parser(console, list(COMMANDS))
    parsers = {"''": top, **subparsers(top)}
    cases = [
        f"        {name}) flags='{' '.join(_flags(parser))}' offers='{_first_words(parser)}' ;;"
        for name, parser in parsers.items()
    ]
    values = {
        flag: _values(action)
        for parser in parsers.values()
        for action in parser._actions
        for flag in action.option_strings
        if action.nargs != 0
    }
    script = _SCRIPT.format(
        commands="|".join(COMMANDS),
        cases="\n".join(cases),
        values="\n".join(f"        {flag}) offers='{words}' ;;" for flag, words in values.items()),
        saves=shlex.quote(str(saves_folder())),
        suffix=SAVE_SUFFIX,
        games=" ".join(game_ids()),
        own=shlex.quote(str(games_folder())),
    )
    console.write_file(_ZSH_PREAMBLE * (args.shell == "zsh") + script)


def _flags(parser: argparse.ArgumentParser) -> list[str]:
    return [flag for action in parser._actions for flag in action.option_strings]


def _first_words(parser: argparse.ArgumentParser) -> str:
    return next((_values(action) for action in parser._actions if not action.option_strings), "")


def _values(action: argparse.Action) -> str:
    if action.dest == "system":
        return "GAMES"
    return "SAVES" if action.metavar == "SAVE" else " ".join(map(str, action.choices or ()))

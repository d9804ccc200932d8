"""The `ultenor` command."""

import gc
import os
import sys
from collections.abc import Sequence
from importlib import import_module

REFUSED = 1
INTERRUPTED = 130


def main(argv: Sequence[str] | None = None) -> int:
    # Starting makes many objects and no garbage, so the first search for some is put off until later.
    gc.set_threshold(200_000)
    from ultenor_tui.cli.arguments import chosen_language, parse_arguments
    from ultenor_tui.cli.console import Console
    from ultenor_tui.core.errors import Refusal

    words = list(sys.argv[1:] if argv is None else argv)
    console = Console()
    try:
        console.speak(chosen_language(words, console))
        args = parse_arguments(words, console)
        status: int | None = import_module(args.module).run(args, console)
        sys.stdout.flush()
    except Refusal as refusal:
        console.translate.include(refusal.locales)
        console.complain(refusal.reason)
        return REFUSED
    except KeyboardInterrupt:
        return INTERRUPTED
    except BrokenPipeError:
        # Whoever was reading has gone, and Python would complain again when it flushes at exit.
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
        return REFUSED
    except Exception as error:
        from ultenor_tui.store.crashes import report_crash

        console.complain(report_crash(error))
        return REFUSED
    return status or 0

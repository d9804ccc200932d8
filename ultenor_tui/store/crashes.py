"""What happens to an error that nobody expected."""

import sys
import traceback
from datetime import datetime

from ultenor_tui.core.text.words import Text, _, joined
from ultenor_tui.store.paths import data_folder, unused_path


def report_crash(error: BaseException) -> Text:
    """Writes a report, and gives back what to tell the user. It holds no variables, so no secrets."""
    if isinstance(error, OSError) and error.strerror:
        return joined(str(error.filename or ""), error.strerror, by=": ")
    report = f"Python {sys.version} on {sys.platform}\n\n" + "".join(traceback.format_exception(error))
    safe = _("Something went wrong in ultenor itself. Your save is safe: every step shown is on disk.")
    try:
        folder = data_folder() / "crashes"
        folder.mkdir(parents=True, exist_ok=True)
        path = unused_path(folder, datetime.now().strftime("%Y-%m-%d-%H%M%S"), ".txt")
        path.write_text(report, encoding="utf-8", errors="replace")
    except OSError:
        return joined(safe, repr(error), by=" ")
    return joined(safe, _("A report is in {path}", path=str(path)), by=" ")

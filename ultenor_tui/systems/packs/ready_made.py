"""The powers in `powers.toml` beside a pack, which anyone can be given by name."""

import tomllib
from collections.abc import Mapping

from ultenor_tui.api.kinds import NAME, Malformed
from ultenor_tui.api.powers import Power, PowerRules, checked
from ultenor_tui.api.sheets import Field
from ultenor_tui.api.state import State, Values
from ultenor_tui.api.words import _, joined, shorten, with_suggestion
from ultenor_tui.systems.packs.rulebook import text_of

LARGEST_FILE = 500_000


def read_powers(rules: PowerRules) -> dict[str, Values]:
    """Raises `Malformed`, naming the file and the power."""
    path = rules.game.folder / "powers.toml" if rules.game.folder else None
    if path is None or not path.is_file():
        return {}
    state = State(rules.game.id)
    fields = {each.id: each for each in rules.fields(state)}
    try:
        if path.stat().st_size > LARGEST_FILE:
            raise Malformed(_("The text is longer than {most} characters.", most=LARGEST_FILE))
        tables = tomllib.loads(path.read_text(encoding="utf-8-sig"))
        powers = (_power(fields, name, table) for name, table in tables.items())
        return {each.name: checked(rules, state, each).stored for each in powers}
    except Malformed as fault:
        raise Malformed(joined(str(path), fault.reason, by=": ")) from None
    except (OSError, ValueError, RecursionError) as error:
        raise Malformed(joined(str(path), str(error), by=": ")) from None


def _power(fields: Mapping[str, Field], name: str, table: object) -> Power:
    try:
        if not isinstance(table, dict):
            raise Malformed(_("A power needs its fields, as in: Cure = {example}", example="{ heal = 2 }"))
        if unknown := next((key for key in table if key not in fields), None):
            reason = _("A power has no field called “{name}”.", name=shorten(unknown))
            raise Malformed(with_suggestion(reason, unknown, fields))
        texts = {
            key: ",".join(map(str, raw)) if isinstance(raw, list) else text_of(raw)
            for key, raw in table.items()
        }
        return Power({key: fields[key].read(text) for key, text in texts.items()}, NAME.read(name))
    except Malformed as fault:
        raise Malformed(joined(shorten(name), fault.reason, by=": ")) from None

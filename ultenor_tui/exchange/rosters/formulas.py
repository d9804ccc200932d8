"""Keeping text from being run as a formula by whatever opens a CSV file."""

import re

# A spreadsheet set to the other separator starts a new cell in the middle of ours, quoted or not.
_CELL_START = r"(?:^|(?<=[,;\t]))"
_FORMULA_AHEAD = r"""(?=['"\s]*[=+\-@＝＋－＠])"""
_RISKY = re.compile(_CELL_START + _FORMULA_AHEAD)
_DEFUSED = re.compile(_CELL_START + "'" + _FORMULA_AHEAD)
_NUMBER = re.compile(r"-?[0-9]+")
_FORCED_TEXT = re.compile(r'="([^"]*)"')


def defused(text: str) -> str:
    return text if _NUMBER.fullmatch(text) else _RISKY.sub("'", text)


def restored(text: str) -> str:
    forced = _FORCED_TEXT.fullmatch(text)
    return forced[1] if forced else _DEFUSED.sub("", text)

"""Readers of the creatures that game masters bring. Each is loaded only when there is text for it."""

from ultenor_tui.api.game import Imported, Importer


def _drs(text: str) -> list[Imported] | None:
    from ultenor_tui.systems.cof.sheet.import_drs import read_drs

    return read_drs(text)


def _foundry(text: str) -> list[Imported] | None:
    from ultenor_tui.systems.cof.sheet.import_foundry import read_foundry

    return read_foundry(text)


def _stat_blocks(text: str) -> list[Imported] | None:
    from ultenor_tui.systems.cof.sheet.import_stat_blocks import read_stat_blocks

    return read_stat_blocks(text)


IMPORTERS = (Importer("co-drs", _drs), Importer("foundry", _foundry), Importer("stat-block", _stat_blocks))

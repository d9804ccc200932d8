from ultenor_tui.core.game import Importer

IMPORTERS: tuple[Importer, ...] = ()

"""The home screen."""

from ultenor_tui.ui.drawing.surface import Surface
from ultenor_tui.ui.screen import Screen


class HomeScreen(Screen):
    def press(self, key: str) -> None:
        if key == "q":
            self.shell.close()

    def draw(self, surface: Surface) -> None:
        surface.titled("Ultenor")

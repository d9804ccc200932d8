"""The line of keys at the foot of a screen that has `BINDINGS`."""

from textual.widgets import Footer


class SteadyFooter(Footer):
    """Textual's would mount and style all its keys afresh at each change of focus or of screen."""

    _mounted_for: object = None

    async def recompose(self) -> None:
        if not self.is_attached:
            return
        keys = [
            (each.binding, each.enabled, self.app.get_key_display(each.binding))
            for each in self.screen.active_bindings.values()
            if each.binding.show or each.binding.key == self.app.COMMAND_PALETTE_BINDING
        ]
        if (wanted := (keys, self.show_command_palette)) != self._mounted_for:
            self._mounted_for = wanted
            await super().recompose()

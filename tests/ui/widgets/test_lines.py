from random import Random

from tests.viewers import see_demo

KEYS = ("n", "n", "u", "tab", "right", "down", "a", "m", "escape", "pageup", "pagedown", "+", "Q")


def test_drawing_only_what_has_changed_gives_the_same_screen_as_drawing_it_all():
    random, viewer = Random(1), see_demo()
    for key in random.choices(KEYS, k=25):
        in_parts = viewer.press(key).strips
        viewer.do(lambda: [widget.refresh() for widget in viewer.app.screen.query("*")])
        assert viewer.strips == in_parts, key

import pytest

from tests.fights import Fight
from ultenor_tui.core.text.language import Translator
from ultenor_tui.systems import BUILT_IN, find_game


@pytest.mark.parametrize("language", ["en", "pt-BR", "fr"])
@pytest.mark.parametrize("game", BUILT_IN)
def test_a_condition_can_be_typed_as_the_screen_shows_it(game, language):
    conditions, say = find_game(game).conditions, Translator(language, [find_game(game).locales])
    typed = [Fight(f'add Ana | effect Ana "{say(each.label)}"', game).who("Ana") for each in conditions]
    assert [who.effects[0].what for who in typed] == [each.id for each in conditions]

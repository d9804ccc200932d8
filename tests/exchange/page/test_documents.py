import re
from collections import Counter

import pytest

from tests.exchange.export.ambush import recorded
from tests.fights import Fight, english
from ultenor_tui.core.text.language import LANGUAGES, Translator
from ultenor_tui.exchange.export.film import page as replay
from ultenor_tui.exchange.page import labels
from ultenor_tui.exchange.page.documents import STATIC, live_page


@pytest.mark.parametrize("language", LANGUAGES)
def test_the_live_page_is_small_and_allows_nothing_from_elsewhere(language):
    page = live_page(Translator(language))
    assert len(page.html.encode()) < 150_000
    assert set(re.findall(r'(?:src|href)="([^"]*)"', page.html)) == {"data:,"}
    assert page.policy.startswith("default-src 'none';") and "unsafe" not in page.policy


def test_every_word_that_a_script_asks_for_has_a_label():
    scripts = "".join(path.read_text(encoding="utf-8") for path in STATIC.glob("*.js"))
    asked = set(re.findall(r'\bword\("([\w-]+)"\)', scripts))
    assert asked and asked <= {*labels.SHARED, *labels.REPLAY, *labels.LIVE}


def test_no_two_modules_of_a_page_declare_the_same_name():
    for html in (live_page(english).html, replay(recorded(Fight()), english)):
        names = re.findall(r"^(?:const|let|class|(?:async )?function) (\w+)", html, re.MULTILINE)
        assert names and [name for name, times in Counter(names).items() if times > 1] == []

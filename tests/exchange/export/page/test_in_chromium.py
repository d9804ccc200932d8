import json

import pytest

from tests.exchange.export.ambush import HOSTILE, ambush, recorded
from tests.exchange.export.page.browser import CHROMIUM, chromium
from tests.fights import Fight, english
from ultenor_tui.core.text.spelling import fold
from ultenor_tui.exchange.export.page.document import page

pytestmark = pytest.mark.skipif(not CHROMIUM, reason="Chromium is not on the PATH")


@pytest.fixture(scope="module")
def browser(tmp_path_factory):
    with chromium(tmp_path_factory.mktemp("profile")) as browser:
        yield browser


@pytest.fixture
def watch(browser, tmp_path):
    """Opens a fight's page. Afterwards it must have fetched nothing and logged no error."""
    path = tmp_path / "fight.html"

    def opening(fight):
        path.write_text(page(recorded(fight), english), encoding="utf-8")
        browser.open(path)
        return browser

    yield opening
    fetched = {each["request"]["url"] for each in browser.heard("Network.requestWillBeSent")}
    assert fetched - {"data:,"} == {path.as_uri()}
    assert browser.heard("Runtime.exceptionThrown") + browser.heard("Log.entryAdded") == []


def test_the_keys_step_through_the_fight_and_every_pane_follows(watch):
    browser = watch(ambush())
    orc = "[...tokens.values()].find(token => token.textContent.startsWith('Orc')).style.transform"
    browser.press("r", "ArrowDown")
    assert browser.texts("#queue .active .name") == ["Orc"]
    assert browser.texts("#log .now") == ["Turn: Orc"]
    assert browser.value(orc) == "translate(14px, 10px)"
    browser.press("ArrowRight")
    assert browser.value(orc) == "translate(10px, 15px)"
    assert len(browser.texts("#ground .wall, #traces .trail")) == 2
    browser.press("End")
    assert browser.texts("#queue .out .name") == ["Orc"]
    assert browser.texts("#headline")[0].startswith("Round 2")
    browser.press("Home")
    assert browser.texts("#queue li, #log li, .token, #ground .wall") == []
    assert browser.texts("#marks b") == ["1", "2", "•", "!"]

    browser.press("f", *"WHO GOES", "Enter")
    assert browser.texts("#log .now") == ["“Who goes there?”"]
    browser.press(*"+++ ")
    browser.value("new Promise(done => setInterval(() => timer || done(true), 50))")
    assert browser.texts("#count") == ["17 / 17"]


def test_a_long_fight_can_be_entered_anywhere(watch):
    browser = watch(Fight("add Orc\n" + "\n".join(f"place Orc {5 + n % 100},9" for n in range(2, 410))))
    for step in (401, 199, 400, 200, 201):
        placed = browser.value(f"go({step}), tokens.get(0).style.transform")
        assert placed == f"translate({5 + step % 100}px, 9px)"


def test_markup_in_names_and_notes_stays_text(watch):
    fight = Fight(f'title {HOSTILE[0]}\nadd "<b>Orc</b>" at=5,5\n' + "\n".join(f"say {t}" for t in HOSTILE))
    browser = watch(fight)
    browser.press("End")
    assert browser.value("document.title") == HOSTILE[0]
    assert browser.texts(".name") == ["<b>Orc</b>"]
    assert browser.texts("#log .speech") == [f"“{text}”" for text in HOSTILE]
    assert len(browser.texts("script, img, a, main b")) == 2


def test_the_page_and_the_log_search_fold_text_alike(watch):
    texts = [
        "Œil d’or",
        "STRAẞE Straße",
        "« Loup‑garou »",
        "d´Ægir`",
        "ΟΔΟΣ",
        "İı",
        "ป่า कर्म ガ",
        "ﬁ\u00ad1\u202f200",
    ]
    browser = watch(Fight("say Œil d’or | say Straße"))
    assert browser.value(f"{json.dumps(texts)}.map(folded)") == list(map(fold, texts))

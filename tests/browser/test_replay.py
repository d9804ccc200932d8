import re

import pytest
from playwright.async_api import expect

from tests.browser.pages import (
    DESKTOP,
    PHONE,
    SIDEWAYS,
    SMALL_PHONE,
    button,
    contrast,
    flawed_controls,
    is_uncovered,
    pixel_of,
    place_of,
    press,
    shows,
    sight,
    token,
)
from tests.exchange.export.ambush import HOSTILE, ambush, recorded
from tests.fights import Fight
from ultenor_tui.core.text.language import Translator
from ultenor_tui.core.text.spelling import fold
from ultenor_tui.exchange.export.film import page as exported

pytestmark = pytest.mark.asyncio(loop_scope="session")

NEWEST = "#log li:last-child .line:not(.working)"
WIDE_FIELD = """
resize 300x200
add Lia side=heroes at=10,10 init=20
add Orc at=280,180 init=10
start
next
"""


@pytest.fixture
def watch(visit, tmp_path):
    def opening(fight, step="", size=DESKTOP, language="en", audience="narrator", **how):
        path = tmp_path / f"{audience}.html"
        path.write_text(exported(recorded(fight, audience), Translator(language)), encoding="utf-8")
        return visit(f"{path.as_uri()}#{step}", size, **how)

    return opening


async def test_the_keys_step_through_the_fight_and_every_pane_follows(watch):
    page = await watch(ambush())
    await press(page, "r", "ArrowDown")
    await expect(page.locator("#queue [aria-current] .name")).to_have_text("Orc")
    await expect(page.locator(NEWEST)).to_have_text("Turn: Orc")
    assert await place_of(page, "Orc") == (14, 10)
    await press(page, "ArrowRight")
    assert await place_of(page, "Orc") == (10, 15)
    await expect(page.locator("#ground .wall, #traces .trail")).to_have_count(2)
    await press(page, "End")
    await expect(page.locator("#queue .out .name")).to_have_text("Orc")
    await expect(page.locator("#headline")).to_contain_text("Round 2")
    await press(page, "Home")
    await expect(page.locator("#queue li, #log li, .token, #ground .wall")).to_have_count(0)
    await expect(page.locator("#signs b")).to_have_text(["1", "2", "•", "!"])
    await press(page, "End", "ArrowLeft", "ArrowLeft", *"+++", "Space")
    await expect(page.locator("#count")).to_have_text("17 / 17")


async def test_the_address_follows_the_step_and_a_button_copies_it(watch):
    page = await watch(ambush(), 5)
    await press(page, "ArrowRight", "ArrowRight")
    await expect(page).to_have_url(re.compile("#7$"))
    await page.evaluate("() => { navigator.clipboard.writeText = async (text) => { window.copied = text } }")
    await button(page, "Copy this step's address").click()
    assert await page.evaluate("window.copied") == page.url
    await page.reload()
    await expect(page.locator("#count")).to_have_text("7 / 17")


async def test_a_long_fight_can_be_entered_anywhere_and_has_all_its_log(watch):
    script = (f"place Orc {5 + n % 100},9" if n % 200 in (199, 0, 1) else f"say {n}" for n in range(2, 901))
    page = await watch(Fight("add Orc\n" + "\n".join(script)), 900)
    await expect(page.locator("#log .speech").first).to_have_text("“2”")
    assert await is_uncovered(page.locator(NEWEST))
    for step in (401, 199, 400, 200, 201):
        await page.evaluate(f"location.hash = {step}")
        await expect(page.locator("#log li")).to_have_count(step)
        assert await place_of(page, "Orc") == (5 + step % 100, 9)
    await page.get_by_text("“7”").click()
    await expect(page.locator("#count")).to_have_text("7 / 900")


async def test_on_a_wide_table_the_view_follows_the_turn_and_can_be_moved(watch):
    page = await watch(Fight(WIDE_FIELD), 4, PHONE)
    assert await shows(page, 10, 10) and not await shows(page, 280, 180)
    assert (await token(page, "Lia").locator("text").bounding_box())["height"] > 14
    await button(page, "Next turn").click()
    assert await shows(page, 280, 180) and not await shows(page, 10, 10)

    before, (x, y) = await sight(page), await pixel_of(page, 280, 180)
    await page.mouse.move(x, y)
    await page.mouse.wheel(0, 300)
    await expect(button(page, "Follow the turn")).to_be_visible()
    assert (await sight(page))[2] > 1.5 * before[2]
    x, y = await pixel_of(page, 270, 170)
    await page.mouse.move(x, y)
    await page.mouse.down()
    await page.mouse.move(x + 60, y + 30, steps=2)
    await page.mouse.up()
    assert await pixel_of(page, 270, 170) == pytest.approx((x + 60, y + 30), abs=2)

    await button(page, "Follow the turn").click()
    await button(page, "Whole table").click()
    assert await shows(page, 0, 0) and await shows(page, 299, 199)
    assert (await token(page, "Lia").locator("text").bounding_box())["height"] > 10


async def test_two_fingers_pinch_the_map(watch):
    page = await watch(Fight(WIDE_FIELD), 4, PHONE)
    before, fingers = await sight(page), await page.context.new_cdp_session(page)
    for kind, apart in (("touchStart", 30), ("touchMove", 45), ("touchMove", 60)):
        points = [{"x": 195 - apart, "y": 250, "id": 0}, {"x": 195 + apart, "y": 250, "id": 1}]
        await fingers.send("Input.dispatchTouchEvent", {"type": kind, "touchPoints": points})
    assert (await sight(page))[2] == pytest.approx(before[2] / 2, rel=0.05)


@pytest.mark.parametrize("size", [SMALL_PHONE, PHONE, SIDEWAYS])
async def test_a_phone_has_every_pane_in_sight_in_french_under_a_long_title(watch, size):
    page = await watch(ambush().do("title " + "La très longue nuit " * 4 + " | say Fin"), 99, size, "fr")
    table, log = [await page.locator(each).bounding_box() for each in ("#map", "#log")]
    assert table["height"] > 190 and log["height"] > 140
    assert (table["x"] + table["width"] <= log["x"]) == (size == SIDEWAYS)
    assert await is_uncovered(page.locator(NEWEST))
    assert await is_uncovered(page.locator("#queue .active .name"))
    await button(page, "Blessure précédente").click()
    await expect(page.locator(NEWEST).first).to_contain_text("Orc")
    await button(page, "Plus").click()
    assert await flawed_controls(page) == []


async def test_the_luck_table_breaks_no_word_on_a_phone(watch):
    page = await watch(ambush(), 1, SMALL_PHONE, "fr")
    await press(page, "l")
    broken = """(cells) => cells.filter((cell) => {
      const text = document.createRange();
      text.selectNodeContents(cell);
      const lines = text.getClientRects().length;
      return lines > cell.textContent.split(" ").length || cell.scrollWidth > cell.clientWidth;
    }).map((cell) => cell.textContent)"""
    await expect(page.locator("#luck tbody th")).to_have_text(["João"])
    assert await page.locator("#luck :is(td, th)").evaluate_all(broken) == []


async def test_a_search_goes_on_with_enter_or_a_button_and_highlights(watch):
    page = await watch(Fight("say One | say L’œil d’or | say Two | say An OEIL | say Œil again"))
    await press(page, "f", *"oeil", "Enter")
    await expect(page.locator("mark")).to_have_text(["œil"])
    await press(page, "Enter")
    await expect(page.locator("#found")).to_have_text("2 / 3")
    await button(page, "Next match").click()
    await expect(page.locator("mark")).to_have_text(["œil", "OEIL", "Œil"])
    await button(page, "Previous match").click()
    await expect(page.locator(NEWEST)).to_have_text("“An OEIL”")


async def test_the_page_and_the_log_search_fold_text_alike(watch):
    texts = [
        "Œil d’or",
        "STRAẞE Straße",
        "« Loup‑garou »",
        "d´Ægir`",
        "ΟΔΟΣ",
        "İı",
        "ป่า कर्म ガ",
        "ﬁ1\u202f200",
    ]
    page = await watch(Fight("\n".join(f"say {text}" for text in texts)))
    for step, text in enumerate(texts, 1):
        await page.fill("#search", fold(text))
        await press(page, "Enter")
        await expect(page.locator("#found")).to_have_text("1 / 1")
        await expect(page.locator("#count")).to_have_text(f"{step} / {len(texts)}")


async def test_the_narrators_page_marks_its_secrets_and_the_players_has_none(watch):
    page = await watch(ambush(), 99)
    await expect(page.locator(".line", has_text="under the mat").locator(".remark")).to_have_text("secret")
    await expect(page.locator("#queue .secret")).to_have_text("hexed secret")
    await expect(page.locator(".token.unseen title")).to_have_text("Lurker")
    page = await watch(ambush(), 99, audience="players")
    await expect(page.locator("#queue li")).to_have_count(2)
    await expect(page.locator(".remark, .unseen")).to_have_count(0)


async def test_real_miniatures_need_no_map(watch):
    page = await watch(Fight("option table=physical | add Orc | start"), 99)
    await expect(page.locator("#queue .active")).to_be_visible()
    await expect(page.locator("#map")).to_be_hidden()


@pytest.mark.parametrize("theme", ["light", "dark"])
async def test_the_fallen_can_be_read_and_fog_is_not_floor(watch, theme):
    page = await watch(ambush(), 99, color_scheme=theme)
    for part in ("name", "badge", "state span"):
        assert (
            await contrast(page, (f"#queue .out .{part}", "color"), ("#queue-pane", "backgroundColor")) >= 4.5
        )
    await expect(page.locator("#queue .out")).to_have_css("opacity", "1")
    assert (
        await contrast(page, ("#fog rect", "fill"), (".floor", "fill")) >= {"light": 4.5, "dark": 1.4}[theme]
    )


async def test_markup_in_names_and_notes_stays_text(watch):
    fight = Fight(f'title {HOSTILE[0]}\nadd "<b>Orc</b>" at=5,5\n' + "\n".join(f"say {t}" for t in HOSTILE))
    page = await watch(fight, 99)
    assert await page.title() == HOSTILE[0]
    await expect(page.locator(".name")).to_have_text(["<b>Orc</b>"])
    await expect(page.locator("#log .speech")).to_have_text([f"“{text}”" for text in HOSTILE])
    await expect(page.locator("script, img, a, main b")).to_have_count(2)

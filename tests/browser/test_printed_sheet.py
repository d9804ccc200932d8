"""The character sheets, as a browser prints them."""

import re

import pytest

from ultenor_tui.core.text.language import Translator
from ultenor_tui.exchange.export.printed_sheet import printed_sheets
from ultenor_tui.runner.opening import open_demo

pytestmark = pytest.mark.asyncio(loop_scope="session")


@pytest.mark.parametrize("system", ["ultenor", "5e"])
async def test_each_hero_of_a_demo_is_printed_on_one_leaf(visit, tmp_path, system):
    with (runner := open_demo(system)).save:
        heroes = [who for who in runner.state.combatants.values() if who.is_hero]
        path = tmp_path / "sheets.html"
        path.write_text(printed_sheets(runner.view(), heroes, Translator("fr")), encoding="utf-8")
    page = await visit(path.as_uri())
    for paper in ("A4", "Letter"):
        assert len(re.findall(rb"/Type /Page\b", await page.pdf(format=paper))) == len(heroes)

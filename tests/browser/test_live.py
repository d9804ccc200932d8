import pytest
import pytest_asyncio
from playwright.async_api import expect

from tests.browser.pages import (
    PHONE,
    SIDEWAYS,
    SMALL_PHONE,
    TELEVISION,
    button,
    flawed_controls,
    is_uncovered,
    pixel_of,
    place_of,
)
from tests.exchange.export.ambush import HOSTILE
from tests.serve.ssh.guests import serving
from ultenor_tui.store.invitations import Invitation, editing_book
from ultenor_tui.ui.hosting import Address

pytestmark = pytest.mark.asyncio(loop_scope="session")

GUESTS = {
    "Ana": Invitation("Ana", "player", ("Mago",), trusted=True),
    "Bia": Invitation("Bia", "player", ("Lia",)),
    "Wall": Invitation("Wall", "spectator"),
}


@pytest_asyncio.fixture(loop_scope="session")
async def table(home):
    async with serving() as server:
        server.hosting.invite(GUESTS["Ana"], None)
        server.hosting.open_web(server.runner, Address(port=0))
        yield server
    assert not (home / "crashes").exists(), [path.read_text() for path in (home / "crashes").iterdir()]


@pytest.fixture
def join(table, visit):
    async def joining(name, size=PHONE, **how):
        page = await visit(table.hosting.link(GUESTS[name]), size, **how)
        await expect(page.locator("#queue .active")).to_be_visible()
        return page

    return joining


async def tap_map(page, x, y):
    await page.mouse.click(*await pixel_of(page, x, y))


async def confirm(page):
    await button(page, "Confirm").click()


async def test_two_phones_a_television_and_a_narrator_over_ssh_play_a_fight(table, join):
    narrator = await table.do("place Lia 18,14").join("Mestre")
    ana, bia, wall = await join("Ana"), await join("Bia", SIDEWAYS), await join("Wall", TELEVISION)
    await expect(ana.locator(".called #turn")).to_have_text("Your turn: Mago · 2 actions left")
    await expect(bia.locator("#turn")).to_contain_text("You are next")
    await expect(button(bia, "Attack")).to_have_count(0)
    await expect(wall.get_by_role("button")).to_have_count(0)

    # Ana picks her target on the map, and throws her own dice. Until she confirms, nothing is spent.
    before = table.state
    await button(ana, "Attack").click()
    await expect(button(ana, "Confirm")).to_be_disabled()
    await tap_map(ana, 11, 13)
    await expect(ana.locator("#preview")).to_contain_text("%")
    assert table.state is before and not table.runner.pending
    await confirm(ana)
    await expect(wall.locator("#turn")).to_contain_text("Waiting for Ana")
    for key in ("1", "next die", "2", "Confirm"):
        await button(ana, key).click()
    await expect(wall.locator("#outcome")).to_contain_text("Mago misses Orc")
    await narrator.sees("Mago misses Orc")
    assert table.roll["total"] == 3

    await button(ana, "End this turn").click()
    await confirm(ana)
    await expect(bia.locator(".called #turn")).to_contain_text("Your turn: Lia")
    await expect(ana.locator("body")).not_to_contain_class("called")
    assert (await bia.title()).startswith("● Your turn")
    await button(bia, "Move").click()
    await expect(bia.locator("#shades path").first).to_be_attached()
    await tap_map(bia, 18, 9)
    await confirm(bia)
    await expect(wall.locator("#outcome")).to_contain_text("18,9")
    assert await place_of(wall, "Lia") == table.who("Lia").at == (18, 9)

    # The orc's blow is a question for Ana, whichever tab she is on.
    await ana.bring_to_front()
    await button(ana, "Sheet").click()
    await expect(ana.locator("#sheets h2")).to_have_text("Mago")
    narrator.type("turn Orc").type("attack Mago dice=4,4")
    await expect(ana.locator(".called #turn")).to_have_text("A question for you")
    await expect(ana.locator("#question h2")).to_be_focused()
    await expect(bia.locator("#question")).to_be_hidden()
    assert await flawed_controls(ana) == []
    await ana.locator("#question .primary").click()
    await expect(wall.locator("#outcome")).to_contain_text("Orc")
    for page in (ana, bia, wall):
        assert "Lurker" not in await page.content()


async def test_talk_stays_text_and_what_is_being_typed_outlasts_a_step(table, join):
    wall, ana = await join("Wall", TELEVISION), await join("Ana")
    await button(ana, "Say").click()
    await expect(ana.locator("#needed input")).to_be_focused()
    await ana.keyboard.insert_text(HOSTILE[1][:9])
    table.do("say Hurry | place Orc 20,20")
    await expect(ana.locator("#log")).to_contain_text("Hurry")
    await ana.keyboard.insert_text(HOSTILE[1][9:])
    await ana.keyboard.press("Enter")
    await expect(wall.locator("#outcome")).to_contain_text(HOSTILE[1])
    await expect(ana.locator("#announcer")).to_contain_text(HOSTILE[1])
    await expect(wall.locator("img")).to_have_count(0)
    table.runner.submit("undo")
    await expect(wall.locator("#log")).not_to_contain_text(HOSTILE[1])


async def test_the_page_comes_back_after_a_restart_and_stops_when_revoked(table, join):
    bia, port = await join("Bia"), table.hosting.web_address.port
    table.hosting.close()
    await table.hosting.wait_closed()
    await expect(bia.get_by_role("alert")).to_be_visible()
    table.do("next")
    table.hosting.open_web(table.runner, Address(port=port))
    await expect(bia.locator("#turn")).to_contain_text("Your turn: Lia")
    await expect(bia.get_by_role("alert")).to_be_hidden()
    await expect(bia.locator("#log .round")).to_have_count(1)

    with editing_book() as book:
        book.guests.remove(book.find("Bia"))
    table.hosting.sync()
    await expect(button(bia, "Try again")).to_be_visible()
    await expect(bia.locator("#map")).to_be_hidden()


async def test_a_phone_that_wakes_with_a_dead_socket_opens_another(table, join):
    bia = await join("Bia")
    # As in sleep, the socket still looks open, and nothing crosses it.
    await bia.clock.install()
    await bia.evaluate("""() => {
      const send = WebSocket.prototype.send;
      WebSocket.prototype.send = function () {
        this.onmessage = null;
        WebSocket.prototype.send = send;
      };
      document.dispatchEvent(new Event("visibilitychange"));
    }""")
    table.do("next")
    await bia.clock.run_for(6000)
    await expect(bia.locator("#turn")).to_contain_text("Your turn: Lia")


@pytest.mark.parametrize("size", [SMALL_PHONE, SIDEWAYS])
async def test_every_control_suits_a_finger_in_french(join, size):
    ana = await join("Ana", size, locale="fr-FR")
    assert await flawed_controls(ana) == []
    await ana.locator("[data-key=attack]").click()
    await ana.locator("#needed .choice", has_text="Orc").click()
    await expect(button(ana, "Confirmer")).to_be_enabled()
    await ana.locator("#options summary").click()
    assert await flawed_controls(ana) == []
    assert await is_uncovered(button(ana, "Confirmer"))
    assert (await ana.locator("#map").bounding_box())["height"] > 150
    await button(ana, "Fiche").click()
    await ana.get_by_label("Langue").select_option("pt-BR")
    await expect(button(ana, "Ficha")).to_be_visible()


async def test_a_player_whispers_pings_and_keeps_notes(table, join):
    wall, bia, ana = await join("Wall", TELEVISION), await join("Bia"), await join("Ana")
    await button(bia, "Sheet").click()
    await button(ana, "Log").click()
    await button(ana, "Whisper").click()
    await button(ana, "Bia").click()
    await ana.get_by_label("Text").fill("I have the ring")
    await button(ana, "Send").click()
    await expect(ana.locator("#log .speech")).to_be_visible()
    await expect(bia.locator("#notice")).to_have_text("Ana whispers to Bia: “I have the ring”")
    await expect(bia.locator("#log-tab")).to_contain_class("unread")

    await button(bia, "Add a note").click()
    await bia.get_by_label("Text").fill("Ana has the ring")
    await confirm(bia)
    await button(bia, "Edit the notes").click()
    await expect(bia.locator("textarea")).to_have_value("Ana has the ring")
    await bia.locator("textarea").fill("Ana stole the ring")
    await confirm(bia)
    await expect(bia.locator("#sheets").get_by_text("Ana stole the ring")).to_be_visible()

    await button(ana, "Ping").click()
    await expect(button(ana, "Send")).to_be_disabled()
    await tap_map(ana, 16, 12)
    await expect(ana.locator("#marks .goal")).to_be_attached()
    await button(ana, "Send").click()
    await expect(wall.locator("#pings circle").last).to_have_attribute("cx", "16")
    assert "the ring" not in await wall.locator("body").text_content()
    assert "stole" not in await ana.content()


async def test_a_newcomer_brings_a_file_and_asks_for_a_test(table, visit):
    page = await visit(table.hosting.link(Invitation("Cid", "player")), SMALL_PHONE)
    await button(page, "Bring a character").click()
    picker, file = page.locator("[type=file]"), {"name": "hero.txt", "mimeType": "text/plain"}
    await picker.set_input_files(file | {"buffer": b"x" * 70_000})
    await expect(page.locator("#notice")).to_have_text("That is too long to send.")
    for name, encoding in (("Zoë", "utf-8-sig"), ("Inês", "utf-16"), ("João", "cp1252")):
        await picker.set_input_files(file | {"buffer": f'name = "{name}"\r\nvigor = 4'.encode(encoding)})
        await expect(page.locator("#preview")).to_have_text(name)
    await confirm(page)
    await expect(page.locator("#requests")).to_have_text("Waiting for the narrator: João")
    table.do("admit João")

    await button(page, "Ask for a test").click()
    await page.get_by_label("What you try").fill("I climb the wall")
    await page.locator("#needed .choice").last.click()
    await expect(page.locator(".choice[aria-pressed=true]")).to_be_in_viewport()
    await confirm(page)
    await expect(page.locator("#requests")).to_contain_text("I climb the wall")
    table.runner.submit("grant João agilidade vs hard", asking=True)
    await expect(page.locator("#requests")).to_be_empty()


async def test_a_power_that_heals_goes_to_the_friend_who_is_tapped_in_place_of_oneself(table, join):
    table.do("power Mago Mend heal=1 range=30")
    ana = await join("Ana")
    await button(ana, "Power or item").click()
    await button(ana, "Mend").click()
    await expect(ana.locator(".of-who button")).to_contain_text(["Mago", "Lia", "Orc"])
    await expect(ana.locator(".of-who [aria-pressed=true]")).to_contain_text(["Mago"])
    await button(ana, "Lia").click()
    await expect(button(ana, "Lia")).to_have_attribute("aria-pressed", "true")
    await expect(button(ana, "Mago")).to_have_attribute("aria-pressed", "false")

"""What the tests measure on a page, and do to it."""

SMALL_PHONE, PHONE, SIDEWAYS, DESKTOP, TELEVISION = (
    (360, 740),
    (390, 844),
    (844, 390),
    (1400, 900),
    (1920, 1080),
)

_CONTRAST = """(pair) => {
  const pen = document.createElement("canvas").getContext("2d");
  const luminance = ([selector, property]) => {
    pen.fillStyle = getComputedStyle(document.querySelector(selector))[property];
    pen.fillRect(0, 0, 1, 1);
    const [r, g, b] = [...pen.getImageData(0, 0, 1, 1).data].map((c) => ((c / 255 + 0.055) / 1.055) ** 2.4);
    return 0.2126 * r + 0.7152 * g + 0.0722 * b + 0.05;
  };
  const [a, b] = pair.map(luminance);
  return Math.max(a / b, b / a);
}"""
_FLAWS = """() => [...document.querySelectorAll("button, input, select, summary")].flatMap((control) => {
  if (!control.checkVisibility()) return [];
  const { width, height, left, right } = control.getBoundingClientRect();
  const name = control.getAttribute("aria-label") || control.labels?.[0]?.textContent || control.textContent;
  const lines = (holder) => {
    const text = document.createRange();
    text.selectNodeContents(holder);
    return new Set([...text.getClientRects()].map(({ top }) => top)).size;
  };
  return [
    Math.min(width, height) < 43.9 && "small",
    (left < 0 || right > innerWidth) && "off the screen",
    control.matches("button") && control.scrollWidth > control.clientWidth && "cut",
    control.matches(".offers *") && lines(control) > name.split(" ").length && "broken inside a word",
    !/[\\p{L}\\d]/u.test(name) && "nameless",
  ].filter(Boolean).map((flaw) => `${control.id || name}: ${flaw}`);
})"""
_UNCOVERED = """(shown) => {
  const { left, top, width, height } = shown.getBoundingClientRect();
  const onTop = (part) => document.elementFromPoint(left + width / 2, top + height * part);
  return [0.1, 0.9].every((part) => shown.contains(onTop(part)));
}"""


async def contrast(page, *pair):
    """Between two colours, each given as a selector and a property."""
    return await page.evaluate(_CONTRAST, [list(each) for each in pair])


async def flawed_controls(page):
    return await page.evaluate(_FLAWS)


async def is_uncovered(locator):
    return await locator.evaluate(_UNCOVERED)


async def sight(page):
    """The left, top, width and height of what the map shows, in centimetres."""
    await page.evaluate("new Promise((done) => requestAnimationFrame(() => requestAnimationFrame(done)))")
    return [float(each) for each in (await page.get_attribute("#map", "viewBox")).split()]


async def pixel_of(page, x, y):
    (left, top, width, height), box = await sight(page), await page.locator("#map").bounding_box()
    return box["x"] + (x - left) / width * box["width"], box["y"] + (y - top) / height * box["height"]


async def shows(page, x, y):
    left, top, width, height = await sight(page)
    return left < x < left + width and top < y < top + height


def token(page, name):
    return page.locator(".token", has=page.locator("title", has_text=name))


async def place_of(page, name):
    style = await token(page, name).evaluate("(token) => token.style.transform")
    return tuple(int(each) for each in style.removeprefix("translate(")[:-1].replace("px", "").split(","))


async def press(page, *keys):
    for key in keys:
        await page.keyboard.press(key)


def button(page, name):
    return page.get_by_role("button", name=name, exact=True)

"""Photographs the running product, for the home page's cards and the docs, and films it."""

import io
import tempfile
import time
from pathlib import Path
from typing import NamedTuple

from PIL import Image, ImageOps
from playwright.sync_api import expect, sync_playwright

from scripts.chromium import launch
from tests.browser.driving import button, ready
from tests.serving import Server

ROOT = Path(__file__).parent.parent
WINDOW = {"width": 1366, "height": 768}
CARD_SIZE = (960, 540)
FILM_SIZE = (1024, 576)
FRAME_SECONDS = 0.125


class Scene(NamedTuple):
    model: str
    query: str
    step: int
    seconds: float
    card: tuple[int, int, int, int]
    """The part of the window that the home page shows: left, top, right and bottom."""
    click: str | None = None


SCENES = [
    Scene("world", "", 6000, 3, (150, 200, 880, 610)),
    Scene("rooms", "seed=1&stop=never", 1050, 6, (34, 186, 854, 560), "#animate"),
    Scene("crypsis", "seed=10", 60, 3, (80, 204, 880, 654), "#reveal"),
    Scene("neurons", "task=ring&hidden=4&stop=never", 30, 3, (298, 148, 1042, 536)),
]


def open_scene(browser, url, scene, pixel_ratio):
    page = browser.new_page(
        viewport=WINDOW, device_scale_factor=pixel_ratio, reduced_motion="reduce"
    )
    page.goto(f"{url}/{scene.model}?{scene.query}")
    ready(page).get_by_label("Timeline").evaluate(
        "(slider, step) => { slider.max = step; slider.value = step; slider.oninput(); }",
        scene.step,
    )
    expect(page.get_by_test_id("step")).to_have_text(f"{scene.step:,}")
    page.emulate_media(reduced_motion="no-preference")
    button(page, "Play").click()
    if scene.click:
        page.locator(scene.click).click()
    page.mouse.move(0, 0)
    page.wait_for_timeout(1200)
    return page


def picture_of(page, **options):
    return Image.open(io.BytesIO(page.screenshot(**options)))


def photograph(page, scene):
    whole = picture_of(page)
    whole.save(ROOT / f"docs/images/{scene.model}.webp", quality=85)
    part = whole.crop([edge * whole.width / WINDOW["width"] for edge in scene.card])
    card = ImageOps.pad(part, CARD_SIZE, color=part.getpixel((0, 0)))
    card.save(ROOT / f"static/{scene.model}/card.webp", quality=85)


def film(page, seconds):
    """Frames, each with the milliseconds for which it really stood."""
    end = time.monotonic() + seconds
    while (began := time.monotonic()) < end:
        frame = picture_of(page, type="jpeg", quality=95)
        time.sleep(max(0, began + FRAME_SECONDS - time.monotonic()))
        yield frame, round(1000 * (time.monotonic() - began))


def main():
    expect.set_options(timeout=120_000)
    reel = []
    with tempfile.TemporaryDirectory() as folder, Server(folder) as server, sync_playwright() as p:
        browser = launch(p)
        for scene in SCENES:
            with open_scene(browser, server.url, scene, pixel_ratio=1.5) as page:
                photograph(page, scene)
            with open_scene(browser, server.url, scene, pixel_ratio=1) as page:
                reel += film(page, scene.seconds)
    first, *rest = [frame.resize(FILM_SIZE, Image.Resampling.LANCZOS) for frame, _ in reel]
    first.save(
        ROOT / "docs/images/forethought.webp",
        save_all=True,
        append_images=rest,
        duration=[milliseconds for _, milliseconds in reel],
        quality=60,
    )


if __name__ == "__main__":
    main()

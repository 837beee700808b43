"""Photographs the running product, for the home page's cards and the README."""

import io
import tempfile
from pathlib import Path

from PIL import Image, ImageOps
from playwright.sync_api import expect, sync_playwright

from scripts.chromium import launch
from tests.browser.driving import button, ready
from tests.serving import Server

ROOT = Path(__file__).parent.parent
CARD_SIZE = (960, 540)
STEPS = {"rooms": 600, "world": 6000}


def photograph(browser, url, model, steps):
    window = {"width": 1366, "height": 768}
    page = browser.new_page(viewport=window, device_scale_factor=1.5, reduced_motion="reduce")
    page.goto(f"{url}/{model}")
    timeline = ready(page).get_by_label("Timeline")
    timeline.evaluate(
        "(slider, step) => { slider.max = step; slider.value = step; slider.oninput(); }", steps
    )
    expect(page.get_by_test_id("step")).to_have_text(f"{steps:,}")
    page.emulate_media(reduced_motion="no-preference")
    button(page, "Play").click()
    page.mouse.move(0, 0)
    page.wait_for_timeout(2500)
    Image.open(io.BytesIO(page.screenshot())).save(ROOT / f"docs/images/{model}.webp", quality=88)
    stage = Image.open(io.BytesIO(page.locator(".stage").screenshot()))
    ImageOps.fit(stage, CARD_SIZE).save(ROOT / f"static/img/{model}.webp", quality=85)
    page.close()


if __name__ == "__main__":
    expect.set_options(timeout=120_000)
    with tempfile.TemporaryDirectory() as folder, Server(folder) as server, sync_playwright() as p:
        chromium = launch(p)
        for name, count in STEPS.items():
            photograph(chromium, server.url, name, count)

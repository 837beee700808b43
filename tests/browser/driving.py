"""The controls that every model's page has."""

import base64
import io

import zxingcpp
from PIL import Image
from playwright.sync_api import expect


def button(page, name):
    return page.get_by_role("button", name=name, exact=True)


def step_of(page):
    return int(page.get_by_test_id("step").inner_text().replace(",", ""))


def wait_for_step(page, at_least):
    counter = page.get_by_test_id("step")
    while (step := step_of(page)) < at_least:
        expect(counter).not_to_have_text(f"{step:,}")


def ready(page):
    """Wait until the page shows a run that it may control."""
    expect(page.locator("#waiting")).to_be_hidden()
    expect(button(page, "Step")).to_be_enabled()
    return page


def pause(page):
    """Pause, and return the step reached."""
    button(page, "Pause").click()
    expect(page.get_by_test_id("hash")).not_to_be_empty()
    return step_of(page)


def flat_out(page):
    page.get_by_label("Speed").press("End")


def hashes_of(page):
    expect(page.get_by_test_id("hash")).not_to_be_empty()
    return page.get_by_test_id("hash").text_content().split()


def shared_link(page, kind):
    button(page, "Share").click()
    expect(page.get_by_role("dialog")).to_be_visible()
    link = page.locator(f"#{kind}-link").input_value()
    picture = page.locator(f"#{kind}-code").get_attribute("src").partition(",")[2]
    assert zxingcpp.read_barcode(Image.open(io.BytesIO(base64.b64decode(picture)))).text == link
    page.keyboard.press("Escape")
    return link

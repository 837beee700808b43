"""The controls that every model's page has."""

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

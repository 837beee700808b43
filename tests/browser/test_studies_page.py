import csv

from PIL import Image
from playwright.sync_api import expect

from tests.browser.accessibility import serious_findings
from tests.browser.driving import button, hashes_of, ready


def downloaded(page, name):
    with page.expect_download() as download:
        button(page, name).click()
    return download.value.path()


def test_a_study_from_the_form_to_a_replay(new_page, errors):
    page = new_page("/studies")
    page.get_by_label("Model", exact=False).and_(page.locator("select")).select_option("world")
    page.locator("#values-0").fill("both, flying")
    page.get_by_label("Seeds").fill("1-3")
    page.get_by_label("Ticks", exact=True).fill("1,200")
    button(page, "Run the study").click()
    expect(page.get_by_role("alert")).to_contain_text("'flying'")
    assert "400" in errors.pop()
    page.locator("#values-0").fill("both, random")
    button(page, "Run the study").click()
    expect(page.locator("#findings")).to_contain_text("6 of 6 runs")
    assert serious_findings(page) == []
    with downloaded(page, "Results CSV").open() as file:
        rows = list(csv.DictReader(file))
    assert "log-rank" in downloaded(page, "Report").read_text()
    assert Image.open(downloaded(page, "PNG of Time to extinction")).width == 3000
    with page.context.expect_page() as opened:
        page.locator('[data-series="mode=random"] a').last.click()
    assert hashes_of(ready(opened.value)) == [rows[-1]["hash"]]


def test_a_preset_fills_in_survives_a_reload_and_can_be_cancelled(new_page):
    page = new_page("/studies")
    page.get_by_role("button", name="Does learning help evolution?").click()
    expect(page.locator("#findings .run").first).to_be_visible()
    page.reload()
    button(page, "Cancel").click()
    expect(page.locator("#progress-text")).to_contain_text("Stopped at")
    expect(page.get_by_label("Seeds")).to_have_value("1-40")
    button(page, "Resume").click()
    button(page, "Cancel").click()
    expect(button(page, "Resume")).to_be_visible()

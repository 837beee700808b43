import csv
import re

from PIL import Image
from playwright.sync_api import expect

import forethought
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
    picture = Image.open(downloaded(page, "PNG of Time to extinction"))
    assert picture.width == 3000
    key = picture.convert("RGB").crop((0, picture.height - 130, 3000, picture.height))
    coloured_pixels = sum(key.convert("HSV").getchannel("S").histogram()[90:])
    assert coloured_pixels > 500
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


def test_cancel_and_resume_keep_the_study_and_what_is_being_typed(new_page):
    page = new_page("/studies")
    page.locator("#model").select_option("world")
    page.locator("#vary-0").select_option("mode")
    page.locator("#vary-1").select_option("metabolism")
    button(page, "Run the study").click()
    expect(page.locator("#findings .run").first).to_be_visible()
    address = page.url
    page.get_by_label("Seeds").fill("7-9")
    button(page, "Cancel").click()
    expect(button(page, "Resume")).to_be_visible()
    runs = re.search(r"Stopped at (.* runs)", page.locator("#progress-text").inner_text())[1]
    expect(page.locator("#findings h2").first).to_contain_text(f": {runs}")
    button(page, "Resume").click()
    button(page, "Cancel").click()
    expect(button(page, "Resume")).to_be_visible()
    expect(page.get_by_label("Seeds")).to_have_value("7-9")
    assert page.url == address
    page.reload()
    expect(page.locator("#vary-0")).to_have_value("mode")
    expect(page.locator("#vary-1")).to_have_value("metabolism")


def test_a_presets_whole_grid_survives_the_form_and_back_returns_to_it(new_page):
    page = new_page("/studies")
    page.get_by_role("button", name="Which ecologies favour which?").click()
    button(page, "Cancel").click()
    page.get_by_label("Seeds").fill("1")
    page.get_by_label("Ticks", exact=True).fill("5")
    button(page, "Run the study").click()
    expect(page.locator("#progress-text")).to_have_text("Finished: 24 runs")
    page.go_back()
    expect(page.locator("#progress-text")).to_contain_text("of 480 runs")


def test_the_form_turns_no_number_into_another(new_page, errors):
    page = new_page("/studies")
    page.locator("#model").select_option("world")
    page.locator("#vary-0").select_option("metabolism")
    page.locator("#values-0").fill("0,5")
    button(page, "Run the study").click()
    expect(page.get_by_role("alert")).to_contain_text("“0, 5” for two values, or “0.5” for one")
    page.locator("#values-0").fill("0,5; 1")
    page.get_by_label("Seeds").fill("1")
    page.get_by_label("Ticks", exact=True).fill("5")
    page.get_by_text("Fixed parameters").click()
    page.locator("#parameter-size").fill("5000")
    with page.expect_response(lambda response: response.status == 400):
        button(page, "Run the study").click()
    expect(page.get_by_role("alert")).to_contain_text("'size' should be at most")
    assert "400" in errors.pop()
    page.locator("#parameter-size").fill("60")
    button(page, "Run the study").click()
    expect(page.locator("#findings pre")).to_contain_text("metabolism=0.5,1.0 --set size=60")
    expect(page.locator("#parameter-size")).to_have_value("60")


def test_a_scheduled_change_is_marked_kept_and_replayed(new_page):
    page = new_page("/studies")
    page.locator("#model").select_option("world")
    page.locator("#vary-0").select_option("")
    page.get_by_label("Seeds").fill("1")
    page.get_by_label("Ticks", exact=True).fill("40")
    page.locator("#change-0").select_option("metabolism")
    page.locator("#change-to-0").fill("0,5")
    page.locator("#change-at-0").fill("20")
    button(page, "Run the study").click()
    expect(page.locator("#findings")).to_contain_text("metabolism=0.5 at tick 20")
    page.reload()
    expect(page.locator("#change-at-0")).to_have_value("20")
    expect(page.locator("#findings .change")).to_have_count(1)
    with page.context.expect_page() as opened:
        page.locator("#findings svg a").last.click()
    expected = forethought.run("world", steps=20).change(metabolism=0.5).advance(20)
    assert hashes_of(ready(opened.value)) == [expected.hash]

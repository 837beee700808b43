"""What the shared page gives each model."""

import re
from urllib.parse import urlencode

import pytest
from playwright.sync_api import expect

import forethought
from forethought.runs.registry import MODELS, find_model
from forethought.wording import percent
from tests.browser.accessibility import serious_findings
from tests.browser.driving import button, flat_out, hashes_of, pause, ready, step_of, wait_for_step
from tests.typed_numbers import CASES

each_model = pytest.mark.parametrize("model", list(MODELS))


def pause_and_step(page):
    """Pause may land within a step; Step goes on to the start of the next."""
    step = pause(page) + 1
    button(page, "Step").click()
    expect(page.get_by_test_id("step")).to_have_text(f"{step:,}")
    return step


def test_the_home_page_leads_to_each_model(new_page):
    page = new_page("/")
    for name in MODELS:
        question = page.get_by_role("link", name=find_model(name).question)
        expect(question).to_have_attribute("href", f"/{name}")
    assert serious_findings(page) == []


@each_model
def test_play_pause_step_and_restart_give_the_hashes_of_python(new_page, model):
    endless = {"stop": "never"} if "stop" in find_model(model).parameter_type.model_fields else {}
    page = ready(new_page(f"/{model}?seed=7&{urlencode(endless)}"))
    wait_for_step(page, 1)
    step = pause_and_step(page)
    expected = forethought.run(model, seed=7, steps=step, **endless)
    assert hashes_of(page)[0] == expected.hash
    button(page, "Restart").click()
    expect(page.get_by_test_id("step")).to_have_text("0")
    flat_out(page)
    button(page, "Play").click()
    wait_for_step(page, 100)
    step = pause_and_step(page)
    assert hashes_of(page)[0] == expected.seek(step).hash


@each_model
@pytest.mark.parametrize("width", [1366, 390])
def test_the_page_fits_its_window(new_page, model, width):
    page = ready(new_page(f"/{model}", viewport={"width": width, "height": 768}))
    size = page.locator("html").evaluate("root => [root.scrollWidth, root.scrollHeight]")
    assert size[0] == width
    brand, share = (page.locator(part).bounding_box() for part in (".brand", "#share"))
    assert share["y"] < brand["y"] + brand["height"], "the masthead's first row has wrapped"
    assert size[1] == 768 or width < 900


def test_keys_and_reduced_motion(new_page):
    page = ready(new_page("/world", reduced_motion="reduce"))
    expect(page.locator("#rate")).to_have_text("paused")
    for key, step in [("ArrowRight", "1"), ("ArrowRight", "2"), ("ArrowLeft", "1")]:
        page.keyboard.press(key)
        expect(page.get_by_test_id("step")).to_have_text(step)
    page.keyboard.press("Space")
    wait_for_step(page, 3)
    page.keyboard.press("?")
    expect(page.get_by_role("dialog")).to_contain_text("Play or pause")


def test_the_form_changes_the_run_and_the_address(new_page):
    page = ready(new_page("/world?seed=3", reduced_motion="reduce"))
    button(page, "Step").click()
    page.get_by_text("All parameters").click()
    page.locator("#parameter-mode").select_option("learning")
    expect(page).to_have_url(re.compile(r"\?replay="))
    assert hashes_of(new_page(page.url)) == hashes_of(page)
    assert step_of(page) == 1

    size = page.locator("#parameter-size")
    size.fill("99999")
    size.blur()
    expect(page.get_by_role("alert")).to_contain_text("Size should be at most 400, not “99999”")
    expect(size).to_have_value("100")
    assert step_of(page) == 1
    size.fill("60")
    size.blur()
    button(page, "Apply").click()
    expect(page).to_have_url(re.compile(r"\?seed=3&mode=learning&size=60$"))
    expected = forethought.run("world", seed=3, steps=0, size=60, mode="learning")
    expect(page.get_by_test_id("hash")).to_have_text(expected.hash)

    button(page, "Reset parameters").click()
    button(page, "Apply").click()
    expect(page).to_have_url(re.compile(r"\?seed=3$"))
    button(page, "New seed").click()
    expect(page).not_to_have_url(re.compile(r"seed=3$"))


def test_pages_read_typed_numbers_as_python_does(new_page):
    page = new_page("/")
    read = """async cases => {
        const { readNumber } = await import("/static/core/typed-numbers.js");
        return cases.map(([text, wanted]) => readNumber(text, wanted));
    }"""
    for (text, _, expected), got in zip(CASES, page.evaluate(read, CASES), strict=True):
        assert got.get("value") == expected or got["problem"].startswith(expected), text


def test_pages_round_percentages_as_python_does(new_page):
    shares = [count / 200 for count in range(201)] + [0.001, 0.999]
    write = "shares => import('/static/core/format.js').then((m) => shares.map(m.percent))"
    assert new_page("/").evaluate(write, shares) == list(map(percent, shares))
    assert percent(0.125) == "13%"


def test_a_field_in_use_is_left_alone(new_page):
    page = ready(new_page("/world", reduced_motion="reduce"))
    page.get_by_text("All parameters").click()
    metabolism = page.locator("#parameter-metabolism")
    metabolism.fill("0,7")
    page.locator("#parameter-mode").select_option("learning")
    expect(page.locator(".timeline .mark")).to_have_count(1)
    expect(metabolism).to_have_value("0,7")
    metabolism.press("Enter")
    expect(page.locator(".timeline .mark")).to_have_count(2)
    expect(metabolism).to_have_value("0.7")


def test_a_bad_address_is_named_as_text(new_page):
    page = ready(new_page("/world?<b>x</b>=1"))
    expect(page.get_by_role("alert")).to_contain_text("Unknown parameter '<b>x</b>'")


@each_model
def test_no_serious_accessibility_finding(new_page, model):
    page = ready(new_page(f"/{model}", reduced_motion="reduce"))
    page.get_by_text("All parameters").click()
    assert serious_findings(page) == []


def test_charts_fill_though_the_first_fetch_of_a_paused_run_fails(new_page):
    steps = """async () => {
        const { Histories } = await import("/static/core/histories.js");
        const answers = [null, [{ edition: 1, start: 0, columns: new Float32Array([0, 1, 2]) }]];
        const histories = new Histories([], async () => answers.shift(), () => {});
        histories.note({ horizon: 2, runs: [{ step: 2, history: [1, 3], metrics: {} }] });
        while (answers.length) await new Promise((resume) => setTimeout(resume, 400));
        return histories.column(0, "step", true);
    }"""
    bounded = f"Promise.race([({steps})(), new Promise((end) => setTimeout(end, 20000))])"
    assert new_page("/").evaluate(bounded) == [0, 1, 2]

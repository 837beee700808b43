"""Each page's view reaches a reload, a replay link, a save file, Undo and a watcher."""

from contextlib import suppress

import pytest
from playwright.sync_api import expect

from forethought.runs.recipe import MAX_RUNS
from forethought.runs.registry import find_model
from forethought.sim.errors import InputError
from forethought.sim.page_view import MOST_RUNS
from tests.browser.driving import button, ready, shared_link
from tests.serving import eventually

STILL = {"reduced_motion": "reduce"}
PHONE = {"viewport": {"width": 390, "height": 844}}


def view_of(page):
    return page.evaluate("import('/static/core/page-view.js').then((m) => m.readView())")


def choose(page, *ids):
    for name in ids:
        page.locator(f"label:has(#{name})").click()


def arrange_rooms(page):
    page.locator("#agent").select_option("0")
    page.locator("#start").select_option("punishment")
    choose(page, "tab-retest")
    page.locator("#cut").check()
    expect(page.locator("#question")).to_contain_text("links are cut")
    page.locator("#thoughts button").nth(1).click()
    page.locator("#pace").click()
    return {"#origin": "seed 8", "#question": "links are cut", "#thoughts [aria-current]": ""}


def arrange_crypsis(page):
    page.keyboard.press("r")
    page.keyboard.press("n")
    page.keyboard.press("n")
    choose(page, "tool-paint", "view-breeding")
    return {"label:has(#view-breeding:checked)": "Breeding"}


def arrange_world(page):
    choose(page, "tab-inspect")
    expect(page.locator("#agent-name")).to_contain_text("Agent ")
    oldest = page.locator("#agent-name").inner_text()
    page.locator("#younger").click()
    expect(page.locator("#agent-name")).not_to_have_text(oldest)
    for key in "+sd":
        page.keyboard.press(key)
    return {"#agent-name": page.locator("#agent-name").inner_text()}


def arrange_neurons(page):
    page.locator("#unit").select_option("1 1")
    page.locator("button.pick").nth(1).click()
    choose(page, "view-error")
    page.locator("#landscape-up").select_option("5")
    page.locator("#relief").press("ArrowLeft")
    return {"tr.current": page.locator("tr.current th").text_content()}


# The address, what the owner does, and where a watcher strays to.
PAGES = {
    "rooms": ("/rooms?seed=8", arrange_rooms, "tab-strategy"),
    "crypsis": ("/crypsis", arrange_crypsis, "view-ground"),
    "world": ("/world", arrange_world, "tab-genes"),
    "neurons": ("/neurons?task=xor&hidden=2", arrange_neurons, "view-answers"),
}


@pytest.mark.parametrize("model", PAGES)
def test_the_view_goes_wherever_the_run_goes(new_page, model, tmp_path):
    address, arrange, elsewhere = PAGES[model]
    owner = ready(new_page(address, **STILL))
    watcher = new_page(shared_link(owner, "watch"), **STILL, **PHONE)
    expect(watcher.locator("#watching")).to_be_visible()
    on_arrival = view_of(owner)
    texts, view = arrange(owner), view_of(owner)
    assert view != on_arrival
    assert find_model(model).view_type.parse(view).model_dump(by_alias=True) == view

    def shows_it(page):
        expect(page.locator("#waiting")).to_be_hidden()
        for selector, text in texts.items():
            expect(page.locator(selector)).to_contain_text(text)
        with suppress(AssertionError):  # The next line says what differs.
            eventually(lambda: view_of(page) == view, 30)
        assert view_of(page) == view

    shows_it(watcher)
    choose(watcher, elsewhere)
    button(watcher, "Follow the owner’s view").click()
    shows_it(watcher)
    watcher.close()

    owner.reload()
    shows_it(ready(owner))
    guest = new_page(shared_link(owner, "replay"), **STILL)
    shows_it(guest)

    button(owner, "Export").click()
    with owner.expect_download() as download:
        button(owner.locator("#export-dialog"), "Download the run").click()
    download.value.save_as(tmp_path / "run.forethought")
    guest.goto("/")
    guest.locator("#open-file").set_input_files(tmp_path / "run.forethought")
    shows_it(ready(guest))

    owner.keyboard.press("Escape")
    button(owner, "New seed").click()
    expect(button(owner, "Undo")).to_be_enabled()
    choose(owner, elsewhere)
    button(owner, "Undo").click()
    expect(button(owner, "Redo")).to_be_visible()
    shows_it(owner)


def test_a_watcher_does_not_roam_the_mazes_alone(new_page):
    owner = ready(new_page("/rooms", **STILL))
    owner.locator("#thoughts button").last.click()
    watcher = new_page(shared_link(owner, "watch"), **STILL)
    expect(watcher.locator("#thoughts button").last).to_have_attribute("aria-current", "step")
    for page, maze in ((watcher, "Maze 7"), (owner, "Maze 24")):
        page.locator("#next-thought").click()
        expect(page.locator("#thoughts [aria-current]")).to_have_text("1")
        expect(page.locator("#maze-number")).to_have_text(maze)
    button(watcher, "Follow the owner’s view").click()
    expect(watcher.locator("#maze-number")).to_have_text("Maze 24")


def test_the_speed_comes_back_after_a_reload_while_following_an_agent(new_page):
    page = ready(new_page("/world", **STILL))
    speed = page.locator("#speed-text")
    usual = speed.inner_text()
    choose(page, "tab-inspect")
    expect(speed).not_to_have_text(usual)
    page.reload()
    expect(ready(page).locator("#agent-name")).to_contain_text("Agent ")
    choose(page, "tab-compare")
    expect(speed).to_have_text(usual)


def test_a_part_that_the_model_does_not_declare_is_an_error(new_page, errors):
    page = ready(new_page("/crypsis", **STILL))
    declare = "(m) => m.viewPart('mood', {read: () => 1, apply() {}})"
    page.evaluate(f"import('/static/core/page-view.js').then({declare})")
    eventually(lambda: page.title() and errors)
    assert "'mood'" in errors.pop()


@pytest.mark.parametrize(
    "view", [{"details": "1"}, {"details": MAX_RUNS}, {"cameras": [{"x": 1}]}, {"tab": "<b>"}]
)
def test_a_view_is_taken_only_as_a_page_would_write_it(view):
    assert MOST_RUNS == MAX_RUNS
    with pytest.raises(InputError):
        find_model("world").view_type.parse(view)


def test_a_study_is_in_my_runs(new_page):
    page = new_page("/studies")
    page.locator("#model").select_option("world")
    page.locator("#values-0").fill("both, random")
    page.get_by_label("Seeds").fill("1-2")
    page.get_by_label("Ticks", exact=True).fill("10")
    button(page, "Run the study").click()
    expect(page.locator("#progress-text")).to_have_text("Finished: 4 runs")
    address = page.url
    page.goto("/")
    study = page.get_by_test_id("my-runs").get_by_role("link")
    expect(study).to_have_text("World study of mode4 of 4 runs")
    study.click()
    expect(page).to_have_url(address)
    expect(page.locator("#findings")).to_contain_text("4 of 4 runs")

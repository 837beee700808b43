import re

from playwright.sync_api import expect

from tests.browser.driving import button, flat_out, hashes_of, pause, ready, step_of, wait_for_step
from tests.sim.rooms.populations import evolved


def picture(page, canvas):
    return page.locator(canvas).evaluate("canvas => canvas.toDataURL()")


def test_both_populations_evolve_on_one_screen(new_page):
    page = ready(new_page("/rooms?seed=3&stop=never"))
    wait_for_step(page, 20)
    generation = pause(page) + 1
    button(page, "Step").click()
    wait_for_step(page, generation)
    models = [evolved(generation, seed=3, lobectomy=cut) for cut in (False, True)]
    assert hashes_of(page) == [model.hash() for model in models]
    both = re.compile("Intact: reward room .*Lobectomised: reward room")
    expect(page.locator("#paths")).to_have_attribute("aria-label", both)
    for part in ("#maze", "#mind", "#caption", "#paths", "#accuracy .plot-area"):
        expect(page.locator(part)).to_be_in_viewport(ratio=0.99)


def test_the_caption_and_the_pictures_follow_the_agents_thoughts(new_page):
    page = ready(new_page("/rooms?seed=3&lobectomy=false", reduced_motion="reduce"))
    page.get_by_role("combobox", name="Maze").select_option("30")
    expect(page.locator("#trial-title")).to_contain_text("maze 30, never used in evolution")
    trial = evolved(0, seed=3).ask("trial", {"maze": 30})
    pictures = set()
    for thought in trial["thoughts"]:
        expect(page.locator("#question")).to_have_text(thought["question"] or "Asks nothing.")
        expect(page.locator("#answer")).to_have_text(thought["answer"])
        expect(page.locator("#deed")).to_have_text(thought["deed"])
        pictures.add(picture(page, "#mind"))
        button(page, "Next thought").click()
    expect(page.locator("#deed")).to_contain_text(trial["ending"])
    assert len(pictures) > 1


def test_a_stopped_run_says_why_and_can_go_on(new_page):
    page = ready(new_page("/rooms?lobectomy=true&stop=source&population=10&max_units=4"))
    expect(page.locator("#question")).to_contain_text("Cannot ask")
    flat_out(page)
    expect(page.locator("#notices")).to_contain_text("Lobectomised: stalled")
    stopped_at = step_of(page)
    button(page, "Go on evolving").click()
    wait_for_step(page, stopped_at + 1)
    expect(page.locator("#notices")).to_be_empty()

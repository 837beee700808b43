"""Evolution on the page of ROOMS: Fig. 85, the charts and the stop rules."""

import re

from PIL import Image
from playwright.sync_api import expect

from forethought.sim.rooms.mazes import KINDS
from tests.browser.driving import button, flat_out, hashes_of, pause, ready, step_of, wait_for_step
from tests.sim.rooms.populations import evolved


def test_both_populations_evolve_on_one_screen(new_page):
    page = ready(new_page("/rooms?seed=3&stop=never"))
    wait_for_step(page, 20)
    generation = pause(page) + 1
    button(page, "Step").click()
    expect(page.get_by_test_id("step")).to_have_text(str(generation))
    models = [evolved(generation, seed=3, lobectomy=cut) for cut in (False, True)]
    assert hashes_of(page) == [model.hash() for model in models]
    both = re.compile("Intact: reward room .*Lobectomised: reward room")
    expect(page.locator("#paths")).to_have_attribute("aria-label", both)
    for part in ("#maze", "#mind", "#caption", "#paths", "#accuracy .plot-area"):
        expect(page.locator(part)).to_be_in_viewport(ratio=0.99)

    button(page, "Export").click()
    with page.expect_download() as download:
        button(page, "Paths of evolution").click()
    assert Image.open(download.value.path()).width == 3000


def test_a_trail_names_its_generation_and_opens_its_best_agent(new_page):
    page = ready(new_page("/rooms?seed=3"))
    wait_for_step(page, 15)
    pause(page)
    paths, tip = page.locator("#paths"), page.locator("#paths + .figure-tip")
    size = paths.bounding_box()
    # The middle of the lower left panel, where the lobectomised trail sets out.
    paths.hover(position={"x": 0.25 * size["width"], "y": 0.63 * size["height"]})
    generation = int(re.search(r"Generation (\d+)", tip.filter(visible=True).inner_text())[1])
    model = evolved(generation, seed=3, lobectomy=True)
    left = re.search(r"Reward: left (\d+)%", tip.inner_text())[1]
    assert abs(int(left) - 100 * model.metrics()["reward_left"]) < 0.51
    page.mouse.down()
    page.mouse.up()
    units = len(model.ask("best_agent", {})["genes"])
    origin = f"Best of generation {generation}, seed 3 · {units} units"
    expect(page.locator("#origin")).to_have_text(origin)
    expect(page.locator("#question")).to_contain_text("Cannot ask")


def test_the_story_is_marked_as_it_happens_and_leads_to_its_agents(new_page):
    model, shares = evolved(0), []
    while not shares or shares[-1][2] < 0.75:
        shares.append([model.metrics()[f"population_{kind}"] for kind in KINDS])
        model.advance(1)
    concrete = next(step for step, each in enumerate(shares) if min(each[:2]) >= 0.95)
    imagination = len(shares) - 1

    page = ready(new_page("/rooms", reduced_motion="reduce"))
    expect(button(page, "Imagination not yet")).to_be_disabled()
    flat_out(page)
    button(page, "Play").click()
    wait_for_step(page, imagination)
    pause(page)
    expect(page.locator("#reached-concrete")).to_have_text(f"Concrete thought at {concrete}")
    button(page, f"Imagination at {imagination}").click()
    expect(page.locator("#origin")).to_contain_text(f"Best of generation {imagination}, seed 1")
    page.locator("#timeline").fill(str(concrete + 10))
    expect(button(page, "Imagination not yet")).to_be_disabled()


def test_a_stopped_run_says_why_and_can_go_on(new_page):
    page = ready(new_page("/rooms?lobectomy=true&stop=source&population=10&max_units=4"))
    flat_out(page)
    expect(page.locator("#notices")).to_contain_text("Lobectomised: stalled")
    expect(page.locator("#paths")).to_have_attribute("aria-label", re.compile("stopped: stalled"))
    stopped_at = step_of(page)
    button(page, "Read its mind").click()
    expect(page.locator("#origin")).to_contain_text(f"generation {stopped_at:,}")
    button(page, "Go on evolving").click()
    wait_for_step(page, stopped_at + 1)
    expect(page.locator("#notices")).to_be_empty()


def test_a_revived_population_is_the_same_at_each_generation_however_one_gets_there(new_page):
    target = evolved(3000, seed=5, stop="target").clock
    later = target + 80
    page = ready(new_page("/rooms?seed=5", reduced_motion="reduce"))
    flat_out(page)
    button(page, "Play").click()
    expect(page.locator("#notices")).to_contain_text(f"in every room, at generation {target}")
    wait_for_step(page, later + 100)
    pause(page)
    page.get_by_role("combobox", name="Agent").select_option("0")
    box, origin = page.locator("#generation"), page.locator("#origin")
    box.fill(str(later))
    box.press("Enter")
    expect(page.get_by_role("alert")).to_contain_text(f"stopped at generation {target}")
    expect(box).to_have_value(str(target))

    page.get_by_label("Speed").press("Home")
    button(page, "Go on evolving").click()
    expect(page.locator("#paths")).not_to_have_attribute("aria-label", re.compile("stopped"))
    expect(page.locator("#rate")).not_to_have_text(re.compile("seeking|paused"))
    pause(page)
    models = [evolved(later, seed=5, lobectomy=cut) for cut in (False, True)]
    box.fill(str(later))
    box.press("Enter")
    units = len(models[0].ask("best_agent", {})["genes"])
    expect(origin).to_have_text(f"Best of generation {later}, seed 5 · {units} units")
    page.locator("#timeline").fill(str(later))
    expect(page.get_by_test_id("hash")).to_have_text(" ".join(each.hash() for each in models))
    expect(page.locator("#notices")).not_to_contain_text("reached the target")

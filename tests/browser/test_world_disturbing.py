"""The pointer on the meadow, and what the page says after a disturbance."""

import math
import random
import re

from playwright.sync_api import expect

from forethought.formats.links import recipe_from_replay
from forethought.sim.world.strokes import points_along
from tests.browser.driving import button, hashes_of, ready
from tests.sim.world.worlds import new_world

STILL = {"reduced_motion": "reduce"}


def disturbing(new_page, query=""):
    page = ready(new_page(f"/world?{query}", **STILL))
    page.get_by_role("radio", name="Disturb").click()
    return page


def whole_meadow(page, size=100):
    """Shows it all, and gives the place on the screen of any cell."""
    button(page, "Whole meadow").click()
    box = page.locator("#meadows canvas").first.bounding_box()
    scale = min(box["width"], box["height"]) / (size + 3)
    middle = (box["x"] + box["width"] / 2, box["y"] + box["height"] / 2)
    return lambda *cell: [
        m + (at + 0.5 - size / 2) * scale for m, at in zip(middle, cell, strict=True)
    ]


def drag(page, *places):
    page.mouse.move(*places[0])
    page.mouse.down()
    for place in places[1:]:
        page.mouse.move(*place)
    page.mouse.up()


def type_into(page, selector, text):
    page.locator(selector).fill(text)
    page.locator(selector).press("Enter")


def seek(page, step):
    page.locator("#timeline").fill(str(step))
    expect(page.get_by_test_id("step")).to_have_text(f"{step:,}")


def test_the_model_paints_the_cells_that_the_page_shows_and_they_keep_to_the_pointer(new_page):
    chance = random.Random(1)
    pointer = [
        [round(30 + 45 * math.sin(t / 23) + chance.random()), round(70 + 90 * math.cos(t / 37))]
        for t in range(200)
    ]
    cells, text = new_page("/world?size=20", **STILL).evaluate(
        """async ([start, ...others]) => {
            const path = new (await import("/static/world/path.js")).Path(start, 1.5);
            for (const cell of others) path.leadTo(cell);
            return [path.cells, path.text];
        }""",
        pointer,
    )
    assert points_along(text).tolist() == cells
    assert [cells[0], cells[-1]] == [pointer[0], pointer[-1]]
    assert max(min(math.dist(place, cell) for cell in cells) for place in pointer) < 2.3
    assert len(text) < 60


def test_a_scribble_too_long_for_one_edit_goes_on_in_the_next_and_a_link_replays_it(new_page):
    page = disturbing(new_page)
    at = whole_meadow(page)
    page.locator("#brush-stones").click()
    drag(page, *(at(5 + 90 * (turn % 2), 5 + 5 * turn) for turn in range(18)))
    expect(page.locator("#timeline-marks button")).to_have_accessible_name("tick 0: paint stones")
    button(page, "Share").click()
    link = page.locator("#replay-link")
    expect(link).to_have_value(re.compile("replay="))
    replay = recipe_from_replay(link.input_value().split("replay=")[1])
    first, second = (points_along(edit.arguments["path"]).tolist() for edit in replay.runs[0].edits)
    assert (first[0], first[-1], second[-1]) == ([5, 5], second[0], [95, 90])
    expect(page.get_by_test_id("hash")).to_have_text(replay.start().model.hash())


def test_the_map_moves_the_view_and_nothing_beyond_the_wall_is_painted(new_page):
    page = disturbing(new_page)
    page.locator("#brush-stones").click()
    box = page.locator("#meadows canvas").bounding_box()
    page.mouse.click(box["x"] + 14, box["y"] + box["height"] - 14)
    page.mouse.click(box["x"] + 26, box["y"] + box["height"] / 2 - 100)
    at = whole_meadow(page)
    page.mouse.click(*at(-8, 50))
    page.mouse.click(*at(50, 50))
    expect(page.locator("#timeline-marks button")).to_have_count(1)
    button(page, "Share").click()
    link = page.locator("#replay-link")
    expect(link).to_have_value(re.compile("replay="))
    edits = recipe_from_replay(link.input_value().split("replay=")[1]).runs[0].edits
    corner, middle = (points_along(edit.arguments["path"]).tolist() for edit in edits)
    assert (corner[0][0], middle) == (0, [[50, 50]])


def test_a_click_chooses_only_what_it_lands_on(new_page):
    settings = {"size": 20, "founders": 25, "predators": 25}
    page = ready(new_page("/world?" + "&".join(f"{k}={v}" for k, v in settings.items()), **STILL))
    at, world = whole_meadow(page, 20), new_world(**settings)
    row, column = divmod(int(world.export_state()["predator_cell"][0]), 32)
    page.mouse.click(*at(column - 6, row - 6))
    expect(page.locator("#notices")).to_contain_text("That is a predator")
    expect(page.locator("#inspector")).to_be_hidden()
    life = world.ask("agent", {"id": 0})["life"]
    page.mouse.click(*at(life["x"], life["y"]))
    expect(page.locator("#agent-name")).to_have_text("Agent 0")
    expect(page.locator("#notices")).to_be_empty()


def test_a_death_is_remembered_and_the_card_says_which_tick_it_shows(new_page):
    world = new_world()
    while "death" not in (report := world.ask("agent", {"id": 0})):
        world.advance(1)
    died = report["death"]["tick"]
    world.advance(600 - died)
    assert "death" not in world.ask("agent", {"id": 0})
    page = ready(new_page("/world", **STILL))
    page.get_by_label("Speed").press("End")
    button(page, "Play").click()
    page.wait_for_function("() => Number(document.getElementById('timeline').max) > 600")
    seek(page, 1)
    page.get_by_role("radio", name="Inspect").click()
    story = page.locator("#agent-story")
    expect(story).to_contain_text("Aged 1 tick,")
    seek(page, 600)
    expect(story).to_contain_text("Dead by tick 600")
    for step in (died + 1, 600):
        seek(page, step)
        expect(story).to_have_text(re.compile(rf"Died at tick {died},.*last seen, at tick 1\."))
    expect(page.locator("#agent-mind")).to_be_visible()


def test_the_predators_field_accounts_for_those_on_the_meadow(new_page):
    page = disturbing(new_page, "stones=0&trees=0&founders=1")
    at, note = whole_meadow(page), page.locator("#predators-note")
    type_into(page, "#ecology-predators", "0")
    expect(note).to_have_text("Predators come and go only as the run goes on.")
    page.locator("#brush-predators").click()
    drag(page, at(10, 10), at(16, 10))
    expect(note).to_have_text("The brush has added 3 to this number.")
    button(page, "Step").click()
    expect(page.get_by_role("img", name=re.compile("tick 1: .* 3 predators"))).to_be_visible()


def test_no_control_speaks_for_runs_that_it_does_not_hold_for(new_page):
    page = disturbing(new_page, "size=20&metabolism=1,2&poison=true,false&predator_life=breeding")
    for control in ("#ecology-predators", "#ecology-metabolism", "#poison"):
        expect(page.locator(control)).to_be_hidden()
    for words in ("Metabolism: 1, 2.", "On in some of these runs", "have no set number"):
        expect(page.locator("#disturbances")).to_contain_text(words)


def test_a_comparison_says_which_disturbances_it_starts_with(new_page):
    page = disturbing(new_page)
    button(page, "Step").click()
    page.get_by_role("switch", name="Poisonous grass").click()
    page.get_by_role("radio", name="Compare").click()
    expect(page.locator("#carried")).to_contain_text("start with Poison on.")
    page.get_by_role("checkbox", name="Learning", exact=True).click()
    captions = page.locator("#meadows figcaption")
    expect(captions).to_contain_text(["poisoned"] * 2)
    button(page, "Restart without").click()
    expect(captions).to_have_text(
        ["Learning and evolution · 100 alive", "Learning only · 100 alive"]
    )
    expect(page.locator("#carried")).to_be_hidden()
    assert hashes_of(page) == [new_world().hash()] * 2


def test_a_meadow_that_ended_earlier_is_painted_only_by_pointing_at_it(new_page):
    page = disturbing(
        new_page,
        "size=20&metabolism=10,0&grass_energy=0&predators=0&breeding_energy=99&stones=0&trees=0",
    )
    captions, meadows = page.locator("#meadows figcaption"), page.locator("#meadows canvas")
    for _ in range(8):
        button(page, "Step").click()
    expect(page.get_by_test_id("step")).to_have_text("8")
    page.locator("#brush-agents").click()
    meadows.last.press("Enter")
    expect(captions).to_contain_text(["extinct at tick 6", "5 alive"])
    meadows.first.press("ArrowLeft")
    meadows.first.press("Enter")
    expect(captions).to_contain_text(["1 alive", "5 alive"])

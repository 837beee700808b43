import re

import numpy as np
import pytest
from playwright.sync_api import expect

from forethought.sim.crypsis.ground import HEIGHT, WIDTH
from tests.browser.driving import button, pause, ready
from tests.browser.outage import Outage
from tests.serving import eventually
from tests.sim.crypsis.habitats import change, live, new_crypsis

STILL = {"reduced_motion": "reduce"}
PHONE = {"viewport": {"width": 390, "height": 844}, "has_touch": True}


def ground(page):
    return page.locator("#fields canvas").first


def spot(page, x, y):
    """Where a place on the ground is on its canvas. On a phone the ground stands on end."""
    box = ground(page).bounding_box()
    upright = box["height"] > box["width"]
    across, down = (1 - y / HEIGHT, x / WIDTH) if upright else (x / WIDTH, y / HEIGHT)
    return {"x": float(across * box["width"]), "y": float(down * box["height"])}


def spot_of(page, model, creature):
    return spot(page, model.bodies.x[creature], model.bodies.y[creature])


def picture(page):
    return ground(page).evaluate(
        """(canvas) => new Promise((done) =>
            requestAnimationFrame(() => requestAnimationFrame(() => done(canvas.toDataURL()))))"""
    )


def expect_state(page, model):
    expect(page.get_by_test_id("hash")).to_have_text(model.hash())


def test_skipping_ahead_fills_the_charts_and_watching_slows_to_ticks(new_page):
    page, model = ready(new_page("/crypsis?seed=3", **STILL)), new_crypsis(3, 110)
    button(page, "Skip 100").click()
    expect(page.get_by_test_id("step")).to_have_text("100")
    button(page, "Skip 10").click()
    expect_state(page, model)
    contrast, best = (model.metrics()[name] for name in ("contrast", "best_fitness"))
    expect(page.locator("#contrast-chart li")).to_have_text(f"Mean{round(contrast, 2)}")
    expect(page.locator("#fitness-chart li").last).to_have_text(f"Best{best:.0f}")
    peak = (np.histogram(model.genomes.colour, 40, (0, 1))[0].argmax() + 0.5) / 40
    expect(page.locator("#colour-chart li b")).to_have_text([f"{peak:.2f}", "0.10", "0.50", "0.90"])
    page.locator("#trial").scroll_into_view_if_needed()
    for weights in ("evolved", "shuffled"):
        share = model.ask("trial", {})[weights]
        expect(page.locator(f"#trial-{weights}-share")).to_have_text(f"{share:.0%}")

    hidden = picture(page)
    page.keyboard.press("r")
    assert picture(page) != hidden
    button(page, "Watch live").click()
    expect(page.locator("#fields figcaption")).to_contain_text(re.compile(r"tick [1-9]\d of 200"))
    expect(page.locator("#speed-text")).to_have_text("1 in 5 s")
    pause(page)


@pytest.mark.parametrize("device", [{}, PHONE], ids=["desktop", "phone"])
def test_the_visitors_clicks_do_the_selecting(new_page, device):
    page = ready(new_page("/crypsis?seed=3&population=8", **STILL, **device))
    model = new_crypsis(3, population=8)
    page.get_by_role("switch", name="Be the predator").check()
    expect(page.get_by_role("radio", name="Catch")).to_be_checked()
    expect(ground(page)).to_be_in_viewport(ratio=0.9)
    change(model, predation=0, selection="survival")
    press = ground(page).tap if device else ground(page).click
    for creature in range(7):
        press(position=spot_of(page, model, creature))
        model.act("catch", {"creature": creature})
        expect(page.locator("#fields figcaption")).to_contain_text(f"{7 - creature} of 8 alive")
    button(page, "Step").click()
    expect_state(page, live(model, 1))
    assert set(model.pedigree.parent) == {7}
    page.get_by_role("switch", name="Be the predator").uncheck()
    expect(page.locator("#predation-value")).to_have_text("0.4")


def test_painting_by_pointer_keyboard_and_flood(new_page):
    page, model = ready(new_page("/crypsis?seed=3", **STILL)), new_crypsis(3)
    page.get_by_role("radio", name="Paint").check()
    before = picture(page)
    ground(page).hover(position=spot(page, 10.5, 20.5))
    page.mouse.down()
    ground(page).hover(position=spot(page, 70.5, 40.5))
    page.mouse.up()
    model.act("paint", {"kind": "clay", "path": [[10, 20], [70, 40]]})
    expect_state(page, model)
    page.get_by_role("radio", name="Moss").check()
    assert picture(page) != before

    for key in ("d", "w", "Enter"):
        ground(page).press(key)
    model.act("paint", {"kind": "moss", "path": [[63, 27]]})
    expect_state(page, model)
    button(page, "Cover it all").click()
    model.act("flood", {"kind": "moss"})
    expect_state(page, model)
    expect(page.locator("#colour-chart li")).to_have_text([re.compile("Creatures"), "Moss0.30"])


def test_the_inspector_shows_the_creature_that_was_clicked(new_page):
    page, model = (
        ready(new_page("/crypsis?seed=3&population=8", **STILL)),
        new_crypsis(3, 0, population=8),
    )
    ground(page).click(position=spot_of(page, model, 5))
    inspector = page.get_by_role("region", name="Creature 5 of generation 0")
    expect(inspector).to_contain_text(f"Colour {model.genomes.colour[5]:.2f}")
    senses = model.ask("creature", {"creature": 5})["senses"]
    under = ("dark", "middle", "light")[senses[3:6].argmax()]
    expect(inspector.get_by_role("img")).to_have_accessible_name(
        re.compile(f"{under} ground under")
    )
    inspector.get_by_role("img").press("Home")
    weight = f"{model.genomes.weights[5, 0, 0]:.2f}".replace("-", "−")
    expect(inspector).to_contain_text(f"Unit 1, from dark ground left: {weight}")
    page.keyboard.press("n")
    expect(page.locator("#creature-name")).to_contain_text("Creature 6")
    page.keyboard.press("Escape")
    expect(page.locator("#inspector")).to_be_hidden()


def test_the_breeding_view_tells_of_the_real_genomes(new_page):
    page, model = ready(new_page("/crypsis?seed=3", **STILL)), new_crypsis(3, 1)
    page.get_by_role("radio", name="Breeding").check()
    button(page, "Breed generation 1").click()
    ranking, parent = model.pedigree.ranking.tolist(), model.pedigree.parent[0]
    expect(page.locator("#selection-text")).to_contain_text(f"ranked {ranking.index(parent) + 1}.")
    mutated = np.count_nonzero(model.genomes.weights[0] != model.elders.weights[parent])
    expect(page.locator("#mutation-text")).to_contain_text(f"changed {mutated} of its 42 weights")
    expect(page.locator("#crossover-text")).to_contain_text("None")
    page.locator("#inheritance").press("End")
    expect(page.locator("#gene-sum")).to_contain_text(f"Colour: {model.elders.colour[parent]:.2f}")
    page.locator("#ranking").hover(position={"x": 114, "y": 30})
    best = f"Rank 1: {model.pedigree.elder_eaten.max()} berries"
    expect(page.locator("#ranking-reading")).to_contain_text(best)

    page.get_by_role("switch", name="Crossover from").check()
    button(page, "Step").click()
    change(model, crossover=1)
    expect_state(page, live(model, 1))
    mate = model.pedigree.ranking.tolist().index(model.pedigree.mate[0]) + 1
    given = model.pedigree.from_mate[0, :3].sum()
    expect(page.locator("#crossover-text")).to_contain_text(f"ranked {mate}, gave {given} of the 3")


def test_compared_runs_each_have_a_ground(new_page):
    page = ready(new_page("/crypsis?seed=3&predation=0.4,0", **STILL))
    expect(page.locator("#fields figcaption")).to_contain_text(["Predation 0.4 ·", "Predation 0 ·"])
    page.locator("#run-choice").select_option(index=1)
    expect(page.locator("#predation-value")).to_have_text("0")
    button(page, "Shuffle the living creatures’ weights").click()
    hunted, safe = new_crypsis(3), new_crypsis(3, predation=0)
    safe.act("shuffle_weights", {})
    expect(page.get_by_test_id("hash")).to_have_text(f"{hunted.hash()} {safe.hash()}")


def test_raising_predation_ends_the_hunt_and_restores_selection_by_food(new_page):
    page = ready(new_page("/crypsis?seed=1", **STILL))
    page.get_by_label("Be the predator").click()
    expect(page.locator("#parameter-selection")).to_have_value("survival")
    page.locator("#predation").press("End")
    expect(page.get_by_label("Be the predator")).not_to_be_checked()
    expect(page.locator("#parameter-selection")).not_to_have_value("survival")
    expect(page.locator("#parameter-predation")).to_have_value("1")


def test_a_chart_gives_a_generation_the_fitness_that_breeding_gives_it(new_page):
    page = ready(new_page("/crypsis?seed=3", **STILL))
    page.get_by_role("radio", name="Breeding").check()
    button(page, "Skip 10").dblclick()
    expect(page.locator("#ranking-text")).to_contain_text("Generation 19,")
    model = new_crypsis(3, 20)
    expect(page.locator("#fitness-chart li").first).to_have_text(
        f"Mean{round(model.pedigree.elder_eaten.mean(), 1):g}"
    )
    area = page.locator("#fitness-chart .u-over")
    area.hover(position={"x": area.bounding_box()["width"] - 1, "y": 20})
    expect(page.locator("#fitness-chart .plot-position")).to_have_text("generation 19")
    best = model.pedigree.elder_eaten.max()
    expect(page.locator("#fitness-chart li").last).to_have_text(f"Best{best}")


def test_a_double_click_catches_one_creature_and_spares_its_neighbour(new_page):
    page, model = ready(new_page("/crypsis?seed=3", **STILL)), new_crypsis(3)
    places = np.column_stack([model.bodies.x, model.bodies.y])
    gaps = np.linalg.norm(places[:, None] - places, axis=2)
    crowded = int(np.flatnonzero(((gaps > 1) & (gaps < 2)).any(axis=1))[0])
    page.get_by_role("radio", name="Catch").check()
    ground(page).dblclick(position=spot_of(page, model, crowded), delay=60)
    expect(page.locator("#fields figcaption")).to_contain_text("99 of 100")
    page.wait_for_timeout(600)  # No longer a double click, but its strike is still on show.
    ground(page).click(position=spot_of(page, model, crowded))
    button(page, "Step").click()
    model.act("catch", {"creature": crowded})
    expect_state(page, live(model, 1))


@pytest.mark.parametrize("tool", ["Inspect", "Catch"])
def test_a_swipe_that_starts_on_a_creature_only_scrolls(new_page, tool):
    page, model = ready(new_page("/crypsis?seed=3", **STILL, **PHONE)), new_crypsis(3)
    page.get_by_role("radio", name=tool).check()
    box, at = (
        ground(page).bounding_box(),
        spot_of(page, model, int(abs(model.bodies.x - 40).argmin())),
    )
    touch = page.context.new_cdp_session(page)
    for kind, up in [("Start", 0), ("Move", 30), ("Move", 90), ("End", None)]:
        points = [] if up is None else [{"x": box["x"] + at["x"], "y": box["y"] + at["y"] - up}]
        touch.send("Input.dispatchTouchEvent", {"type": f"touch{kind}", "touchPoints": points})
    eventually(lambda: page.evaluate("scrollY"))
    button(page, "Step").click()
    expect_state(page, live(model, 1))
    expect(page.locator("#inspector")).to_be_hidden()


def test_a_watcher_of_a_hunt_is_shown_the_tool_that_they_have(new_page):
    page = ready(new_page("/crypsis?seed=3&predation=0&selection=survival", **STILL))
    expect(page.get_by_role("radio", name="Catch")).to_be_checked()
    button(page, "Share").click()
    link = page.locator("#watch-link")
    expect(link).to_have_value(re.compile("watch"))
    watcher = new_page(link.input_value(), **STILL)
    expect(watcher.get_by_role("switch", name="Be the predator")).to_be_checked()
    expect(watcher.get_by_role("radio", name="Inspect")).to_be_checked()
    watcher.locator("#take-copy").click()
    expect(watcher.get_by_role("radio", name="Catch")).to_be_checked()


def test_with_the_connection_down_edits_and_answers_wait(new_page):
    page = new_page(**STILL)
    outage = Outage(page)
    page.goto("/crypsis?seed=3")
    ready(page).keyboard.press("n")
    expect(page.locator("#creature-name")).to_contain_text("Creature 0")
    with outage:
        expect(page.locator("#hunt")).to_be_disabled()
        expect(page.locator("#predation")).to_be_disabled()
        button(page, "Another").click()
        expect(page.locator("#creature-name")).to_have_attribute("aria-busy", "true")
    expect(page.locator("#creature-name")).to_contain_text("Creature 1")
    expect(page.locator("#creature-name")).to_have_attribute("aria-busy", "false")

"""The world's five tabs. What they show and do is held against the same run in Python."""

import re

from playwright.sync_api import expect

from forethought.sim.world.brain import INPUT_NAMES, WAYS
from forethought.sim.world.parameters import ECOLOGIES
from tests.browser.driving import button, hashes_of, ready
from tests.sim.world.worlds import change, new_world, path_of

STILL = {"reduced_motion": "reduce"}


def step(page, world):
    button(page, "Step").click()
    world.advance(1)
    expect(page.get_by_test_id("hash")).to_have_text(world.hash())


def test_each_tab_shows_its_own_charts(new_page):
    page = ready(new_page("/world", **STILL))
    for tab, first_words in (
        ("Genes", ["Going", "Fleeing", "Keeping", "What", "How", "Genetic"]),
        ("Learn", ["What learning", "Newborns", "Population", "Life"]),
        ("Inspect", []),
        ("Disturb", ["Population", "Causes", "Grass"]),
        ("Compare", ["Population", "Causes", "Grass", "Life"]),
    ):
        page.get_by_role("radio", name=tab).click()
        expect(page.locator(".plot h2:visible")).to_have_text(list(map(re.compile, first_words)))


def test_modes_are_added_to_a_comparison_and_raced_in_an_ecology(new_page):
    page = ready(new_page("/world?seed=2", **STILL))
    captions = page.locator("#meadows figcaption")
    for mode in ("Learning", "Evolution", "Neither", "Random"):
        page.get_by_role("checkbox", name=mode, exact=True).click()
    expect(captions).to_have_count(5)
    expect(page.locator("#population-chart")).to_contain_text(re.compile("Evolution only.*Random"))

    page.locator("#ecology-gentle").click()
    expect(captions).to_contain_text(["Learning only", "Evolution only"])
    button(page, "Step").click()
    worlds = [new_world(2, mode=mode, **ECOLOGIES["gentle"]) for mode in ("learning", "evolution")]
    for world in worlds:
        world.advance(1)
    expect(page.get_by_test_id("step")).to_have_text("1")
    assert hashes_of(page) == [world.hash() for world in worlds]


def test_inheritance_and_cost_are_changed_in_mid_run_and_raced(new_page):
    page = ready(new_page("/world?seed=2", **STILL))
    page.get_by_role("radio", name="Learn").click()
    page.locator("#ecology-hunted").click()
    world = new_world(2, **ECOLOGIES["hunted"])
    expect(page.get_by_test_id("hash")).to_have_text(world.hash())
    page.locator("#ecology-inheritance").select_option("lamarck")
    expect(page.locator("#mode-meaning")).to_contain_text("Lamarck")
    page.locator("#ecology-learning_cost").fill("0.5")
    page.keyboard.press("Enter")
    expect(page.locator("#parameter-learning_cost")).to_have_value("0.5")
    change(world, inheritance="lamarck", learning_cost=0.5)
    for _ in range(2):
        step(page, world)

    page.locator("#race-inheritance").click()
    expect(page.locator("#meadows figcaption")).to_contain_text(["Darwin", "Lamarck"])
    expect(page.locator("#ecology-inheritance")).to_be_hidden()
    for _ in range(2):
        button(page, "Step").click()
    expect(page.get_by_test_id("step")).to_have_text("2")
    assert hashes_of(page) == [world.hash()] * 2  # Nobody has been born yet.


def test_the_inspector_follows_an_agent_without_touching_the_run(new_page):
    page, world = ready(new_page("/world?seed=1", **STILL)), new_world()
    page.get_by_role("radio", name="Inspect").click()
    expect(page.locator("#agent-name")).to_have_text("Agent 0")
    page.keyboard.press("y")
    expect(page.locator("#agent-name")).to_have_text("Agent 1")
    for _ in range(3):
        step(page, world)
    life, mind = (world.ask("agent", {"id": 1})[part] for part in ("life", "mind"))
    expect(page.locator("#agent-story")).to_contain_text("Aged 3 ticks, generation 0")
    expect(page.locator("#agent-health-text")).to_have_text(f"{int(life['health'] + 0.5)}")
    verdict = ("punished", "no change", "rewarded")[mind["signal"] + 1]
    expect(page.locator("#lesson")).to_contain_text(f"Went {WAYS[mind['lastMove']]}: {verdict}")
    clockwise = [mind["sees"][WAYS.index(way)] for way in ("north", "east", "south", "west")]
    expect(page.locator("#sightings span")).to_have_text(
        [f"{seen['kind']} at {seen['distance']}" if seen else "nothing" for seen in clockwise]
    )
    expect(page.locator("#habits .changed")).to_have_count(int(mind["change"].any(axis=1).sum()))
    high, low = mind["inborn"][INPUT_NAMES.index("predator_west"), 1:]
    title = f"Predators to the west: high bit {high:+.2f}, low bit {low:+.2f}".replace("-", "−")
    expect(page.locator("#habits tr").nth(1).locator("td").nth(3)).to_have_attribute("title", title)


def test_enter_chooses_an_agent_and_its_death_is_told(new_page):
    page = ready(
        new_page("/world?seed=1&size=20&founders=25&metabolism=10&grass_energy=0", **STILL)
    )
    page.get_by_role("img", name="The meadow").press("Enter")
    expect(page.locator("#agent-name")).to_have_text("Agent 0")
    button(page, "Play").click()
    story = page.locator("#agent-story")
    expect(story).to_contain_text("Died at tick 6, aged 6. Cause: hunger.")
    for tab in ("Compare", "Inspect"):
        page.get_by_role("radio", name=tab).click()
    expect(story).to_contain_text("Nobody is alive")


def test_the_inspector_leaves_a_dead_meadow_and_a_life_that_a_restart_took(new_page):
    page = ready(new_page("/world?size=20&metabolism=10,0&grass_energy=0&predators=0", **STILL))
    button(page, "Play").click()
    expect(page.locator("#meadows figcaption").first).to_contain_text("extinct")
    page.get_by_role("radio", name="Inspect").click()
    expect(page.locator("#agent-story")).to_contain_text("Metabolism 0. Aged")
    page.keyboard.press("o")
    expect(page.locator("#agent-name")).not_to_have_text("Agent 0")
    button(page, "New seed").click()
    expect(page.locator("#agent-name")).to_have_text("Agent 0")


def test_a_frozen_world_does_not_claim_to_adapt(new_page):
    page = ready(new_page("/world?freeze_at=1&size=20", **STILL))
    learning = page.get_by_role("switch", name="Learning")
    expect(learning).to_be_checked()
    button(page, "Step").click()
    expect(learning).not_to_be_checked()
    expect(page.locator("#meadows figcaption")).to_contain_text("Learning and evolution, frozen")


def test_values_are_put_into_words(new_page):
    sentences = new_page("/world", **STILL).evaluate(
        """async (cases) => {
            const { sentence } = await import("/static/world/tastes.js");
            const tastes = (one) => Object.entries(one).map(([name, value]) => ({ name, value }));
            return cases.map((one) => sentence(tastes(one)));
        }""",
        [{"trees": 0.3, "grass": 0.9, "stones": 0.6, "predators": -1.2}, {"grass": 0.15}],
    )
    assert sentences == [
        "Likes grass and stones, fears predators",
        "Cares little for anything that it sees",
    ]


def test_brush_and_poison_are_edits_that_a_link_replays(new_page):
    page, world = ready(new_page("/world?seed=1", **STILL)), new_world()
    page.get_by_role("radio", name="Disturb").click()
    meadow = page.get_by_role("img", name="The meadow")
    for tool, thing, radius in (
        ("paint", "trees", 2),
        ("erase", "grass", 2),
        ("paint", "agents", 0),
    ):
        page.locator(f"#tool-{tool}").click()
        page.locator(f"#brush-{thing}").click()
        meadow.press("ArrowUp" if tool == "erase" else "ArrowLeft")
        meadow.press("Enter")
        before = world.hash()
        point = [50, 49] if tool == "erase" else [49, 50]
        world.act(f"{tool}_{thing}", {"path": path_of(point), "radius": radius})
        assert thing == "agents" or world.hash() != before
        step(page, world)
    page.get_by_role("switch", name="Poisonous grass").click()
    change(world, poison=True)
    step(page, world)

    page.locator("#brush-stones").click()
    page.mouse.move(300, 400)
    page.mouse.down()
    page.mouse.move(600, 450)
    page.mouse.up()
    expect(page.get_by_test_id("hash")).not_to_have_text(world.hash())
    painted = hashes_of(page)
    page.reload()
    expect(page.get_by_test_id("hash")).to_have_text(painted)

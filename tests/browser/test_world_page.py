import re

import pytest
from playwright.sync_api import expect

from forethought.sim.world.meadow import WALL
from tests.browser.driving import button, flat_out, hashes_of, pause, ready, wait_for_step
from tests.sim.world.worlds import change, new_world

STILL = {"reduced_motion": "reduce"}


def meadow(page):
    return page.get_by_role("img", name="The meadow")


def picture(page):
    """What the meadow shows once it has been drawn."""
    return meadow(page).evaluate(
        """(canvas) => new Promise((done) =>
            requestAnimationFrame(() => requestAnimationFrame(() => done(canvas.toDataURL()))))"""
    )


def test_switches_work_in_mid_run_as_they_do_in_python(new_page):
    page = ready(new_page("/world?seed=3"))
    learning, evolution = (page.get_by_role("switch", name=n) for n in ("Learning", "Evolution"))
    wait_for_step(page, 3)
    world = new_world(seed=3)
    world.advance(pause(page))
    for control, mode, label in (
        (learning, "evolution", "Evolution only"),
        (evolution, "neither", "Neither"),
        (learning, "learning", "Learning only"),
        (button(page, "Random walk"), "random", "Random walk"),
        (button(page, "Random walk"), "learning", "Learning only"),
        (evolution, "both", "Learning and evolution"),
    ):
        control.click()
        expect(page.locator("#meadows figcaption")).to_contain_text(label)
        expect(learning).to_be_checked(checked=mode in ("both", "learning"))
        expect(evolution).to_be_checked(checked=mode in ("both", "evolution"))
        button(page, "Step").click()
        change(world, mode=mode)
        world.advance(1)
        expect(page.get_by_test_id("hash")).to_have_text(world.hash())
    expect(meadow(page)).to_have_accessible_name(re.compile(f" {world.metrics()['agents']} agents"))


@pytest.mark.parametrize("size", [37, 300])
def test_page_unpacks_what_the_model_packs(new_page, size):
    world = new_world(size=size)
    world.advance(30)
    frame = {
        name: part.tolist() if hasattr(part, "tolist") else part
        for name, part in world.frame().items()
    }
    cells, places = new_page("/world", **STILL).evaluate(
        """async (frame) => {
            const { cells, creatures } = (await import("/static/world/scene.js")).unpack(frame);
            const agents = creatures.filter((one) => !one.isPredator);
            return [cells.join(""), agents.map(({ id, to, energy }) => [to.y, to.x, id, energy])];
        }""",
        frame,
    )
    ground = world.meadow.cells.reshape(size + 2 * WALL, -1)[WALL:-WALL, WALL:-WALL] & 7
    assert cells == "".join(map(str, ground.ravel()))
    header, rows = world.population()
    agents = [dict(zip(header, row, strict=True)) for row in rows]
    assert places == sorted([a["y"], a["x"], a["id"] % 256, a["energy"] // 12.5] for a in agents)


def test_creatures_glide_from_where_they_were(new_page):
    # An id, a column and a row. The third is new, and the fourth cannot have come through the wall.
    earlier = [[1, 2, 2], [2, 3, 3], [1, 8, 8], [4, 9, 4]]
    later = [[1, 8, 7], [2, 3, 3], [3, 2, 2], [4, 0, 5]]
    starts = new_page("/world?size=20", **STILL).evaluate(
        """async (lists) => {
            const { continueFrom } = await import("/static/world/scene.js");
            const creature = ([id, x, y]) => ({ id, to: { x, y, growth: 1 }, lunges: false });
            const scene = (all) => ({ size: 10, creatures: all.map(creature) });
            const [earlier, later] = lists.map(scene);
            continueFrom(later, earlier, 1, 1);
            return later.creatures.map(({ from, lunges }) => [from.x, from.y, from.growth, lunges]);
        }""",
        [earlier, later],
    )
    assert starts == [[8, 8, 1, False], [3, 3, 1, True], [2, 2, 0.2, False], [0, 5, 0.2, False]]


def test_extinction_is_explained(new_page):
    page = ready(new_page("/world?seed=1&grass_energy=0&remains_energy=0&predators=0&metabolism=1"))
    flat_out(page)
    expect(page.locator("#notices")).to_contain_text(
        "Extinct at tick 60. The main cause of the last deaths was hunger"
    )


def test_mouse_keys_and_fingers_move_the_view(new_page):
    page = ready(new_page("/world?seed=1", has_touch=True, **STILL))
    touch = page.context.new_cdp_session(page)

    def drag():
        page.mouse.move(400, 400)
        page.mouse.down()
        page.mouse.move(470, 440)
        page.mouse.up()

    def pinch():
        for kind, reach in (("touchStart", 30), ("touchMove", 90), ("touchEnd", 0)):
            points = [{"x": 500 + side, "y": 400} for side in (-reach, reach) if reach]
            touch.send("Input.dispatchTouchEvent", {"type": kind, "touchPoints": points})

    seen = {picture(page)}
    for move in (drag, lambda: page.mouse.wheel(0, -300), lambda: page.keyboard.press("d"), pinch):
        move()
        now = picture(page)
        assert now not in seen
        seen.add(now)
    button(page, "Whole meadow").click()
    whole = picture(page)
    page.keyboard.press("+")
    assert picture(page) != whole
    page.keyboard.press("0")
    assert picture(page) == whole


def test_modes_stand_side_by_side_and_start_alike(new_page):
    page = ready(new_page("/world?seed=1&mode=both,random", **STILL))
    expect(page.locator("#meadows figcaption")).to_have_text(
        ["Learning and evolution · 100 alive", "Random walk · 100 alive"]
    )
    expect(page.get_by_role("switch", name="Learning")).to_be_hidden()
    assert hashes_of(page) == [new_world().hash()] * 2

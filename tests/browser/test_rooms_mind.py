"""Mind reading on the page of ROOMS."""

import re

import pytest
from playwright.sync_api import expect

from forethought.sim.rooms.reading.printing import shipped_champion
from tests.browser.driving import button, hashes_of, ready, shared_link, step_of
from tests.browser.outage import Outage
from tests.sim.rooms.populations import evolved


@pytest.fixture
def page(new_page):
    return ready(new_page("/rooms?seed=3", reduced_motion="reduce"))


def ask_champion(query, **request):
    return evolved(0).ask(query, {"agent": shipped_champion().model_dump(), **request})


def picture(page, canvas):
    redrawn = "async c => { await new Promise(requestAnimationFrame); return c.toDataURL() }"
    return page.locator(canvas).evaluate(redrawn)


def read_along(page, trial):
    """Step through the trial on show, which must be this one."""
    expect(page.locator("#maze-number")).to_have_text(re.compile(rf"Maze {trial['maze']}\b"))
    expect(page.locator("#origin")).to_contain_text(f"of generation {trial['generation']:,}, seed")
    for thought in trial["thoughts"]:
        expect(page.locator("#question")).to_have_text(thought["question"] or re.compile("[Aa]sk"))
        expect(page.locator("#answer")).to_have_text(thought["answer"])
        expect(page.locator("#deed")).to_have_text(thought["deed"])
        expect(page.locator("#imagined")).to_be_visible(visible=thought["imagined"])
        expect(page.locator("#unasked")).to_be_visible(visible=not thought["question"])
        button(page, "Next thought").click()
    expect(page.locator("#deed")).to_contain_text(trial["ending"])


def test_the_champion_imagines_on_arrival_and_moves_on(new_page):
    page = ready(new_page("/rooms"))
    for _ in range(2):
        page.locator("#pace").click()
    expect(page.locator("#imagined")).to_be_visible()
    expect(page.locator("#maze-number")).not_to_have_text(f"Maze {ask_champion('trial')['maze']}")


def test_the_pictures_follow_the_thoughts_forward_and_back(page):
    read_along(page, ask_champion("trial"))
    button(page, "Thought 1").click()
    first = [picture(page, canvas) for canvas in ("#maze", "#mind")]
    page.keyboard.press(".")
    assert not {picture(page, canvas) for canvas in ("#maze", "#mind")} & set(first)
    page.keyboard.press(",")
    assert [picture(page, canvas) for canvas in ("#maze", "#mind")] == first
    page.emulate_media(color_scheme="dark")
    page.wait_for_function("matchMedia('(prefers-color-scheme: dark)').matches")
    picture(page, "#maze")
    assert picture(page, "#maze") != first[0]


def test_any_maze_start_and_generation_can_be_chosen(page):
    for step in range(1, 4):
        button(page, "Step").click()
        expect(page.get_by_test_id("step")).to_have_text(str(step))
    page.get_by_role("combobox", name="Agent").select_option("0")
    expect(page.locator("#origin")).to_contain_text("generation 3, seed 3")
    page.locator("#generation").fill("4")
    page.keyboard.press("Enter")
    expect(page.get_by_role("alert")).to_contain_text("The generation should be at most 3")
    page.locator("#generation").fill("2")
    page.keyboard.press("Enter")
    expect(page.locator("#origin")).to_contain_text("of generation 2,")
    page.locator("#generation").fill("1,5")
    page.keyboard.press("Enter")
    expect(page.get_by_role("alert")).to_contain_text("should be a whole number, not “1,5”")
    expect(page.locator("#generation")).to_have_value("2")
    page.get_by_role("combobox", name="Starting room").select_option("reward")
    page.locator("#choose-maze").click()
    model = evolved(2, seed=3)
    failures = [each for each in model.ask("strategy", {})["failures"] if each["start"] == "reward"]
    expect(page.locator(".mazes button")).to_have_count(48)
    expect(page.locator(".mazes .failed")).to_have_text([str(each["maze"]) for each in failures])
    page.get_by_role("button", name="Maze 30").click()
    read_along(page, model.ask("trial", {"maze": 30, "start": "reward"}))

    button(page, "Restart").click()
    expect(page.locator("#origin")).to_contain_text("generation 0, seed 3")


def test_the_strategy_and_the_source_s_cases_lead_to_trials(page):
    strategy = ask_champion("strategy")
    page.get_by_role("radio", name="Strategy").check()
    expect(page.locator("#tree button")).to_have_count(strategy["leaves"])
    expect(page.locator("#imagines")).to_contain_text(next(iter(strategy["imagines"])))
    for number, case in enumerate(strategy["cases"], 1):
        page.get_by_role("button", name=f"Case {number}").click()
        expect(page.locator("#cases .taken")).to_contain_text(f"Case {number}")
        read_along(page, ask_champion("trial", maze=case["maze"], start=case["start"]))
    page.locator("#tree button").first.click()
    expect(page.locator("#tree .taken > button")).to_have_text(
        page.locator("#tree button").first.text_content()
    )


def test_surgery_is_retested_at_once_and_spares_the_population(page):
    def expect_marks(**surgery):
        retest = ask_champion("retest", **surgery)
        expect(page.locator("#stuck")).to_contain_text(f"In {retest['stuck']} of 144")
        for name, share in retest["after"].items():
            expect(page.locator(f"#mark-{name} td").last).to_have_text(f"{int(100 * share + 0.5)}%")

    hashes = hashes_of(page)
    page.get_by_role("radio", name="Scalpel").check()
    expect_marks()
    page.get_by_role("switch", name="Cut the links").check()
    expect_marks(cut=True)
    read_along(page, ask_champion("trial", cut=True))
    button(page, "Undo all surgery").click()
    expect_marks()
    losses = ask_champion("retest")["losses"]
    vital = 1 + losses.index(max(losses))
    page.get_by_role("button", name=f"Silence unit {vital}:").click()
    expect_marks(silenced=[vital])
    expect(page.locator("#mark-outcomes")).to_have_class("worse")
    assert hashes_of(page) == hashes


def test_the_links_weaken_by_degrees_up_to_the_cut_and_a_link_keeps_them(page, new_page):
    page.get_by_role("radio", name="Scalpel").check()
    slider, cut = page.get_by_role("slider", name="weaken"), page.locator("#cut")
    slider.fill("90")
    guest = new_page(shared_link(page, "replay"), reduced_motion="reduce")
    score = f"{ask_champion('retest', weakened=0.9)['after']['intro']:.0%}"
    for each in (page, guest):
        expect(each.locator("#mark-intro td").last).to_have_text(score)
        expect(each.locator("#weakening li").last).to_have_text(f"intro{score}")
        expect(each.locator("#origin")).to_contain_text("links 90% weaker")
        expect(each.locator("#weakened")).to_have_value("90")
    read_along(page, ask_champion("trial", weakened=0.9))
    slider.press("End")
    expect(cut).to_be_checked()
    cut.uncheck()
    expect(slider).to_have_value("0")
    expect(button(page, "Undo all surgery")).to_be_disabled()


def test_the_memory_lights_up_with_each_recall(page):
    trial, places = ask_champion("trial"), evolved(0).ask("mazes", {})["places"]
    page.get_by_role("radio", name="Memory").check()
    results = [places[result] for doors in trial["results"] for result in doors]
    expect(page.locator("#triplets td")).to_have_text(results)
    pictures = set()
    for thought in trial["thoughts"]:
        recalled = places[thought["recalled_result"]]
        expect(page.locator("#triplets [aria-current]")).to_have_text(recalled)
        pictures.add(picture(page, "#memory-network"))
        button(page, "Next thought").click()
    assert len(pictures) == len({thought["recalled_result"] for thought in trial["thoughts"]}) > 1


def test_a_visitor_who_asks_the_right_questions_wins(page):
    def ask(room, door):
        question = page.get_by_role("button", name=f"{door} door of the {room} room?")
        question.click()
        return question.inner_text().lower()

    button(page, "Try it yourself").click()
    here = page.locator(".here .room-name").inner_text().split()[0]
    beyond = {door: ask(here, door).split()[1] for door in ("left", "right")}
    first = "left" if "reward" in ask(beyond["left"], "left") else "right"
    second = "left" if "big" in ask(beyond[first], "left") else "right"
    for door in (first, second):
        page.locator(f"#go-{door}").click()
    expect(page.locator("#game-news")).to_contain_text("You reach a big reward")
    expect(page.locator("#rival")).to_contain_text("the agent reached a big reward")
    expect(page.locator("#game-score")).to_have_text("Best outcome in 1 of 1")

    page.get_by_role("switch", name="Cut my links").check()
    expect(page.locator(".desk td button:enabled")).to_have_count(0)
    for _ in range(2):
        page.locator("#go-left").click()
    expect(page.locator("#rival")).to_contain_text("Your links were cut, and its were not.")
    button(page, "Watch the agent do it").click()
    expect(page.locator("#maze")).to_be_visible()
    expect(page.locator("#animate")).to_have_attribute("data-state", "playing")


@pytest.mark.parametrize("width", [1280, 390])
def test_a_double_click_neither_leaves_the_game_nor_skips_its_result(page, width):
    page.set_viewport_size({"width": width, "height": 844})
    button(page, "Try it yourself").dblclick(delay=30)
    page.locator("#go-left").click()
    page.locator("#go-left").dblclick(delay=30)
    page.keyboard.press("Enter")
    expect(page.locator("#rival")).to_contain_text("the agent reached")
    expect(page.locator("#game-news")).to_contain_text("You reach")
    button(page, "Another maze").dblclick(delay=30)
    expect(page.locator("#game-news")).to_contain_text("You are in")


def test_arrows_take_doors_and_the_result_says_on_what_terms_the_agent_played(page):
    button(page, "Step").click()
    expect(page.get_by_test_id("step")).to_have_text("1")
    page.get_by_role("radio", name="Scalpel").check()
    page.get_by_role("switch", name="Cut the links").check()
    button(page, "Try it yourself").click()
    expect(page.locator("#game-title")).to_be_focused()
    for key in ("ArrowLeft", "ArrowRight", "ArrowLeft"):
        page.keyboard.press(key)
    expect(page.locator("#game-score")).to_contain_text("of 1")
    expect(page.locator("#rival")).to_contain_text("Its links were cut, and yours were not.")
    button(page, "Undo all surgery").click()
    expect(page.locator("#rival")).to_have_text(re.compile(r"a big reward, in \d+ thoughts\.$"))
    assert step_of(page) == 1


def test_what_is_chosen_while_the_connection_is_down_waits_and_is_then_answered(new_page):
    page = new_page(reduced_motion="reduce")
    outage = Outage(page)
    page.goto("/rooms?seed=3")
    ready(page).get_by_role("radio", name="Scalpel").check()
    score = page.locator("#mark-intro td").last
    expect(score).to_have_text("100%")
    with outage:
        page.get_by_role("switch", name="Cut the links").check()
        for part in ("#marks", "#dialogue"):
            expect(page.locator(part)).to_have_attribute("aria-busy", "true")
    after = ask_champion("retest", cut=True)["after"]["intro"]
    expect(score).to_have_text(f"{after:.0%}")
    expect(page.locator("#question")).to_contain_text("Cannot ask")

    with outage:
        page.get_by_role("combobox", name="Agent").select_option("0")
        expect(page.locator("#retest")).to_have_attribute("aria-busy", "true")
        page.locator("#choose-maze").click()
        page.get_by_role("button", name="Maze 30").click()
    read_along(page, evolved(0, seed=3).ask("trial", {"maze": 30}))
    expect(page.locator("[aria-busy=true]")).to_have_count(0)


def test_a_watcher_reads_minds_without_touching_the_run(page, new_page):
    button(page, "Step").click()
    button(page, "Share").click()
    link = page.locator("#watch-link")
    expect(link).to_have_value(re.compile("watch"))
    watcher = new_page(link.input_value(), reduced_motion="reduce")
    expect(watcher.locator("#watching")).to_be_visible()
    expect(watcher.locator("#agent option")).to_have_count(3)
    expect(watcher.locator("#origin")).to_contain_text("earlier run")
    # Only real input takes a watcher off the owner's view.
    watcher.get_by_role("combobox", name="Agent").press("ArrowDown")
    read_along(watcher, evolved(1, seed=3).ask("trial", {}))

"""Mind reading on the page of ROOMS."""

import re

import pytest
from playwright.sync_api import expect

from forethought.terminal.mind import shipped_champion
from tests.browser.driving import button, hashes_of, ready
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
    expect(page.locator("#origin")).to_contain_text(f"of generation {trial['generation']:,},")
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
    expect(page.get_by_role("alert")).to_contain_text("Choose a generation from 0 to 3")
    page.locator("#generation").fill("2")
    page.keyboard.press("Enter")
    expect(page.locator("#origin")).to_contain_text("of generation 2,")
    page.locator("#generation").fill("0 2")
    page.keyboard.press("Enter")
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
    expect(page.locator("#game-news")).to_contain_text("the agent reached a big reward")
    expect(page.locator("#game-score")).to_have_text("Best outcome in 1 of 1")

    page.get_by_role("switch", name="Cut my links").check()
    expect(page.locator(".desk td button:enabled")).to_have_count(0)
    for _ in range(2):
        page.locator("#go-left").click()
    button(page, "Watch the agent do it").click()
    expect(page.locator("#maze")).to_be_visible()

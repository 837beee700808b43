"""The neuron lab, by hand and by its examples."""

import csv
import re

import pytest
from playwright.sync_api import expect

import forethought
from tests.browser.driving import button, flat_out, ready, step_of, wait_for_step

AND_BY_HAND = "/neurons?seed=1&activation=threshold&start=example&stop=never"


@pytest.fixture
def paused(new_page):
    def open_page(path):
        page = ready(new_page(path, reduced_motion="reduce"))
        expect(page.locator("#tally")).to_contain_text("right")
        return page

    return open_page


def answers(page):
    return page.locator("#patterns tbody td:nth-child(3)")


def picture(page, canvas):
    return page.locator(canvas).evaluate("canvas => canvas.toDataURL()")


def drag(page, start, end):
    page.mouse.move(*start)
    page.mouse.down()
    page.mouse.move(*end, steps=3)
    page.mouse.up()


def find_grip(page, canvas, cursor, across):
    """The middle of what takes this cursor, on a vertical line at a share of the canvas's width."""
    return page.locator(canvas).evaluate(
        """(canvas, [cursor, across]) => {
          const box = canvas.getBoundingClientRect(), clientX = box.x + across * box.width, ys = [];
          for (let clientY = box.top; clientY < box.bottom; clientY += 2) {
            canvas.dispatchEvent(new PointerEvent("pointermove", { clientX, clientY }));
            if (canvas.style.cursor === cursor) ys.push(clientY);
            else if (ys.length) break;
          }
          return [clientX, ys[ys.length >> 1]];
        }""",
        [cursor, across],
    )


def test_dragging_the_line_turns_and_into_or_and_a_reload_keeps_it(paused):
    page = paused(AND_BY_HAND)
    expect(page.locator("#decision-caption")).to_have_text("B = −0.844 A + 1.221")
    expect(answers(page)).to_have_text(["0", "0", "0", "1"])
    x, y = find_grip(page, "#decision", "move", 0.55)
    drag(page, (x, y), (x, y + 110))
    expect(answers(page)).to_have_text(["0", "1", "1", "1"])
    expect(page.locator("#timeline-marks .mark")).to_have_count(1)
    page.reload()
    expect(answers(page)).to_have_text(["0", "1", "1", "1"])


def test_weights_follow_a_drag_and_the_keyboard(paused):
    page = paused(AND_BY_HAND)
    x, y = find_grip(page, "#network", "ns-resize", 0.5)
    drag(page, (x, y), (x, y - 50))
    expect(page.get_by_label("Weight of A")).to_have_value("1.844")
    expect(answers(page)).to_have_text(["0", "0", "1", "1"])
    for _ in range(3):
        page.get_by_label("Threshold", exact=True).press("ArrowDown")
    expect(page.get_by_label("Threshold", exact=True)).to_have_value("0.921")
    expect(answers(page)).to_have_text(["0", "1", "1", "1"])


def test_one_pattern_is_worked_out_with_the_numbers_of_the_model(paused):
    page = paused("/neurons?seed=4&task=xor&hidden=2")
    model = forethought.run("neurons", seed=4, steps=0, task="xor", hidden=2).model
    model.advance(1)
    page.keyboard.press("p")
    for name, (layer, unit) in {"out": (2, 0), "h2": (1, 1)}.items():
        page.get_by_label("Unit", exact=True).select_option(label=name)
        update = model.ask("last_update", {"layer": layer, "unit": unit})
        delta = str(round(update["delta"], 4)).replace("-", "−")
        expect(page.locator("#workings b").nth(2)).to_have_text(delta)


def test_xor_stalls_with_the_reason_and_the_product_solves_it_in_a_view_that_turns(paused):
    page = paused("/neurons?seed=1&task=xor")
    flat_out(page)
    button(page, "Play").click()
    expect(page.locator("#notices")).to_contain_text("no line can separate these points")
    button(page, "Add the product").click()
    expect(page.locator("#notices")).to_contain_text("every training pattern is right")
    expect(page.locator("#tally")).to_have_text("4 of 4 right")
    before = picture(page, "#space")
    page.locator("#space").press("ArrowLeft")
    page.wait_for_function("old => space.toDataURL() !== old", arg=before)


def test_divergence_is_explained_and_a_smaller_rate_cures_it(paused):
    page = paused("/neurons")
    page.get_by_label("Example", exact=True).select_option("diverging")
    flat_out(page)
    expect(page.locator("#notices")).to_contain_text("Diverged")
    button(page, "Try again with η = 0.15").click()
    expect(page.locator("#notices")).to_contain_text("every training pattern is right")


def test_every_example_starts(paused):
    page = paused("/neurons")
    notes = page.locator("#example [data-note]").evaluate_all("o => o.map(e => e.dataset.note)")
    for note in notes[1:]:
        button(page, "Next example").click()
        expect(page.locator("#example-note")).to_have_text(note)
    expect(page.get_by_role("alert")).to_have_count(0)


def test_two_codings_stand_side_by_side_until_the_task_changes(paused):
    page = paused("/neurons?task=shapes&coding=distributed,local")
    expect(page.locator("#pad-outputs li")).to_have_count(2)
    page.locator("#runs").get_by_text("Local").click()
    expect(page.locator("#pad-outputs li")).to_have_count(12)
    button(page, "Mammals").click()
    expect(page.locator("#runs")).to_be_hidden()


def test_a_painted_pattern_joins_the_set_as_a_test(paused):
    page = paused("/neurons?seed=1&task=letter")
    flat_out(page)
    button(page, "Play").click()
    expect(page.locator("#tally")).to_have_text("6 of 6 right, 3 of 3 in the test")
    button(page, "Clear").click()
    cells = [page.locator("#pad button").nth(index).bounding_box() for index in (0, 3)]
    drag(page, *[(cell["x"] + 9, cell["y"] + 9) for cell in cells])
    button(page, "Add to patterns").click()
    page.keyboard.type("<b>bar")
    expect(page.locator("#editor-summary")).to_have_text("Choose the right answer for <b>bar.")
    expect(button(page, "Use these")).to_be_disabled()
    for answer in ("bottom", "top"):
        page.locator("#drafts > li").last.get_by_role("button", name=answer).click()
    button(page, "Use these").click()
    expect(page.locator("#tally")).to_have_text("6 of 6 right, 4 of 4 in the test")
    expect(page.locator("#patterns tr").last).to_contain_text("<b>bar")
    page.reload()
    expect(page.locator("#patterns tr").last).to_contain_text("<b>bar")
    expect(page.locator("#patterns tr").last.locator("td").first).to_have_text("top")


def test_the_network_editor_the_trainer_switch_and_the_exported_weights(paused):
    page = paused("/neurons?seed=2&task=ring")
    for _ in range(3):
        button(page, "More hidden units").click()
    button(page, "More layers").click()
    expect(page.locator("#network")).to_have_accessible_name(re.compile("2, 3, 3, 1 units"))
    page.get_by_role("radiogroup", name="Trainer").get_by_text("Evolution").click()
    expect(page.get_by_label("Mutation", exact=True)).to_be_visible()
    button(page, "Step").click()
    run = forethought.run("neurons", seed=2, steps=0, task="ring", hidden=3, layers=2)
    expect(page.get_by_test_id("hash")).to_have_text(
        run.change(trainer="evolution").advance(1).hash
    )
    button(page, "Export").click()
    with page.expect_download() as download:
        button(page, "Genomes and weights").click()
    rows = csv.DictReader(download.value.path().read_text("utf-8-sig").splitlines())
    assert [float(row["weight"]) for row in rows] == run.model.training.weights.tolist()


def test_a_press_on_the_error_map_moves_both_weights(paused):
    page = paused(AND_BY_HAND)
    page.locator("#views").get_by_text("Error").click()
    page.get_by_role("switch", name="Map").click()
    expect(page.locator("#error-map")).to_have_accessible_name(re.compile("from 0 to 0.5"))
    page.locator("#error-map").click(position={"x": 90, "y": 200})
    for name in "AB":
        expect(page.get_by_label(f"Weight of {name}")).to_have_value(re.compile("^-"))


def test_a_remedy_goes_to_the_run_that_stopped_and_not_to_the_one_on_the_stage(paused):
    page = paused("/neurons?seed=1&activation=linear&learning_rate=0.1,1.5")
    flat_out(page)
    button(page, "Play").click()
    button(page, "Try again with η = 0.15").click()
    expect(page.locator("#runs label")).to_have_text(["Learning rate 0.1", "Learning rate 0.15"])


def test_a_stall_is_not_blamed_on_the_patterns_of_another_run(paused):
    page = paused("/neurons?seed=1&task=and,xor&learning_rate=0&patience=5")
    page.locator("#runs").get_by_text("XOR").click()
    expect(page.locator("#decision-caption")).to_contain_text("No line")
    flat_out(page)
    button(page, "Play").click()
    expect(page.locator("#notices")).to_contain_text(re.compile("AND.*stopped falling"))


def test_each_coding_keeps_its_own_edits_and_can_change_its_number_of_patterns(paused):
    page = paused("/neurons?task=shapes&coding=distributed,local")

    def remove_and_use(card):
        button(page, "Edit patterns").click()
        page.locator("#drafts > li").nth(card).get_by_role("button", name="Remove").click()
        button(page, "Use these").click()

    for run, outputs in enumerate((2, 12)):
        page.locator("#runs label").nth(run).click()
        expect(page.locator("#pad-outputs li")).to_have_count(outputs)
        remove_and_use(-1)
        expect(page.locator("#tally")).to_contain_text("of 3 in the test")
    page.locator("#runs").get_by_text("Distributed", exact=True).click()
    expect(page.locator("#pad-outputs li")).to_have_count(2)
    remove_and_use(0)
    expect(page.locator("#tally")).to_contain_text(re.compile("of 7 right, . of 3 in the test"))


def test_a_tie_between_outputs_names_no_class(paused):
    page = paused("/neurons?task=letter&spread=0")
    expect(answers(page)).to_have_text(["a tie"] * 9)


def type_weights(page, *texts):
    for label, text in zip(("Weight of A", "Weight of B", "Threshold"), texts, strict=True):
        page.get_by_label(label, exact=True).fill(text)
        page.keyboard.press("Enter")


def test_the_arithmetic_of_typed_weights_is_as_on_paper(paused):
    page = paused(AND_BY_HAND)
    type_weights(page, "0,1", "0.2", "0.3")
    expect(page.locator("#timeline-marks .mark")).not_to_have_count(0)
    page.reload()
    expect(page.locator("#workings li").first).to_contain_text("0.1×1 + 0.2×1 − 0.3")
    expect(page.locator("#workings b")).to_have_text(["0", "0", "", ""])
    type_weights(page, "0.1004", "0.2", "0.3")
    expect(page.locator("#workings b")).to_have_text(["0.0004", "1", "", ""])
    expect(page.get_by_label("Weight of A")).to_have_value("0.1004")


def test_a_weight_can_be_typed_while_playing_and_is_never_bent_into_range(paused):
    page = paused("/neurons?seed=1&task=xor&stop=never")
    box = page.get_by_label("Threshold", exact=True)
    button(page, "Play").click()
    box.click(click_count=3)
    wait_for_step(page, step_of(page) + 5)
    page.keyboard.type("1.5\n")
    expect(page.locator("#workings li").first).to_contain_text("− 1.5")
    box.fill("500")
    box.press("Enter")
    expect(page.locator("#notices")).to_contain_text("Threshold should be at most 100")
    expect(box).to_have_value("1.5")


def test_edited_patterns_outlast_those_of_another_task_and_an_example(paused):
    page = paused("/neurons?task=mammals")
    for task, left in [("Mammals", 6), ("Letter T", 8)]:
        button(page, task).click()
        expect(answers(page)).to_have_count(left + 1)
        button(page, "Edit patterns").click()
        button(page, "Remove").last.click()
        button(page, "Use these").click()
        expect(answers(page)).to_have_count(left)
    button(page, "Edit patterns").click()
    button(page, "Back to the originals").click()
    expect(answers(page)).to_have_count(9)
    page.get_by_label("Example", exact=True).select_option("diverging")
    expect(page.locator("#example-note")).not_to_be_empty()
    button(page, "Mammals").click()
    expect(answers(page)).to_have_count(6)

"""A visitor's own table, from the dialog to a trained network."""

import re

import pytest
from playwright.sync_api import expect

import forethought
from benchmarks.neurons import large_table
from tests.browser.driving import button, ready

ITALIAN = """Misure di maggio;;;

nome;età;qualità;peso
Anna;5,1;sì;1,5
Bice;4,9;sì;2,25
Carla;7;no;8
Dora;6,4;no;6,5
"""


@pytest.fixture
def page(new_page):
    page = ready(new_page("/neurons?seed=3&hidden=2", reduced_motion="reduce"))
    button(page, "Your table").click()
    return page


def upload(page, content):
    with page.expect_file_chooser() as chooser:
        button(page, "Choose a file").click()
    chooser.value.set_files({"name": "table.csv", "mimeType": "text/csv", "buffer": content})


def expect_to_train_like_python(page, table, **reading):
    button(page, "Train on this table").click()
    expect(page).to_have_url(re.compile("task=table"))
    button(page, "Step").click()
    run = forethought.run("neurons", seed=3, hidden=2, steps=1, patterns=table, reading=reading)
    expect(page.get_by_test_id("hash")).to_have_text(run.hash)


def test_an_upload_is_previewed_and_its_target_corrected(page):
    table = ITALIAN.encode("windows-1252")
    upload(page, table)
    expect(page.get_by_label("Use of nome")).to_have_value("names")
    expect(page.get_by_label("Use of peso")).to_have_value("target")
    page.get_by_label("Use of qualità").select_option("target")
    expect(page.get_by_label("Use of peso")).to_have_value("inputs")
    expect_to_train_like_python(page, table, target="qualità")
    expect(page.locator("#patterns")).to_contain_text("Carla")


def test_a_bad_cell_in_pasted_text_is_named_and_can_be_mended(page):
    table = ITALIAN.replace(";", "\t")
    page.get_by_label("Paste cells").fill(table.replace("4,9", "<i>4,9"))
    expect(page.locator("#import-verdict")).to_contain_text(re.compile("Row 5, column B.*<i>4,9"))
    expect(button(page, "Train on this table")).to_be_disabled()
    page.get_by_label("Paste cells").fill(table)
    expect_to_train_like_python(page, table.encode())


def test_a_large_table_trains_and_is_shared_by_file_or_watch_link(page, new_page):
    table = large_table()
    upload(page, table)
    page.get_by_label("Keep for testing").select_option("20%")
    expect_to_train_like_python(page, table, test_share=0.2)
    expect(page.locator("#pattern-place")).to_have_text("1–20 of 10,000")
    expect(page.locator("#answers")).to_have_accessible_name(re.compile("Confusion matrix"))
    button(page, "Share").click()
    expect(page.locator("#replay-refusal")).to_be_visible()
    watcher = new_page(page.locator("#watch-link").input_value())
    expect(watcher.locator("#tally")).to_have_text(page.locator("#tally").inner_text())


@pytest.mark.parametrize(
    ("amounts", "shown"),
    [
        ("1.0012 1.0025 1.0031", "1.0012 1.0025 1.0031"),
        ("509600 -720000 1341000", "510K −720K 1.34M"),
    ],
)
def test_amounts_have_the_digits_that_tell_them_apart(page, amounts, shown):
    rows = "".join(f"{x},{y}\n" for x, y in enumerate(amounts.split()))
    upload(page, f"x,y\n{rows}".encode())
    button(page, "Train on this table").click()
    expect(page.locator("#patterns tbody td:nth-child(2)")).to_have_text(shown.split())


def test_the_table_is_still_there_after_another_task_and_a_reload(page):
    upload(page, ITALIAN.encode())
    button(page, "Train on this table").click()
    expect(page.locator("#patterns")).to_contain_text("Carla")
    button(page, "Mammals").click()
    expect(page.locator("#patterns")).to_contain_text("orca")
    page.reload()
    expect(page.locator("#patterns")).to_contain_text("orca")
    button(page, "Your table").click()
    button(page, "Back to the last table").click()
    expect(page.locator("#patterns")).to_contain_text("Carla")

"""A visitor's own table, from the dialog to a trained network."""

import csv
import re

import pandas as pd
import pytest
from playwright.sync_api import expect

import forethought
from benchmarks.neurons import large_table
from tests.browser.driving import button, pause, ready, wait_for_step
from tests.sim.neurons.test_real_tables import workbook

ITALIAN = """Misure di maggio;;;

nome;età;qualità;peso
Anna;5,1;sì;1,5
Bice;4,9;sì;2,25
Carla;7;no;8
Dora;6,4;no;6,5
"""


@pytest.fixture
def page(new_page):
    page = ready(new_page("/neurons?seed=3&hidden=2,3&learning_rate=0", reduced_motion="reduce"))
    button(page, "Your table").click()
    return page


def upload(page, content):
    with page.expect_file_chooser() as chooser:
        button(page, "Choose a file").click()
    chooser.value.set_files({"name": "table.csv", "mimeType": "text/csv", "buffer": content})


def expect_to_train_like_python(page, table, **reading):
    """At once, and with one run of the usual network."""
    button(page, "Train on this table").click()
    expect(page).to_have_url(re.compile("task=table"))
    wait_for_step(page, 2)
    steps = pause(page) + 1
    button(page, "Step").click()  # To the end of the epoch.
    run = forethought.run("neurons", seed=3, steps=steps, patterns=table, reading=reading)
    expect(page.get_by_test_id("hash")).to_have_text(run.hash)
    expect(page.locator("#scores")).to_have_text(run.scores[0]["text"])
    return run


def downloaded_rows(page, label):
    with page.expect_download() as download:
        button(page, label).click()
    return list(csv.DictReader(download.value.path().read_text("utf-8-sig").splitlines()))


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
    expect(watcher.locator("#scores")).to_have_text(page.locator("#scores").inner_text())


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


def test_the_preview_marks_gaps_and_asks_about_na_case_and_a_stray_note(page):
    rows = [
        "1,Asia,train,Aa",
        "2,NA,train,aa",
        "?,Asia,train,B",
        "4,NA,train,B,hm",
        "5,Asia,test,B",
    ]
    upload(page, "\n".join(["x,area,use,y", *rows]).encode())
    verdict = page.locator("#import-verdict")
    expect(verdict).to_contain_text("leave out column E")
    page.get_by_label("Use of column E").select_option("Leave out")
    expect(verdict).to_contain_text("Left out for gaps: 3 rows")
    page.get_by_label("NA is a class").check()
    expect(page.locator("#import-preview .left-out th")).to_have_text(["4, left out"])
    page.get_by_label("Aa is not aa").check()
    expect(verdict).to_contain_text("y (Aa, B, aa)")
    page.get_by_label("Use of use").select_option("Leave out")
    expect(verdict).to_contain_text("Patterns: 4. ")
    page.get_by_label("Use of use").select_option("Marks tests")
    expect(verdict).to_contain_text("Patterns: 4, 1 for testing")


def test_a_sheet_is_chosen_learned_and_answered_under_its_own_names(page):
    pets = pd.DataFrame({"size": range(60), "kind": ["cat", "dog", "dog"] * 20})
    content = workbook(Sums=pd.DataFrame({"x": [1, 2], "y": [3, 4]}), Pets=pets)
    upload(page, content)
    page.get_by_label("Sheet").select_option("Pets")
    expect(page.locator("#import-verdict")).to_contain_text("kind (cat, dog)")
    run = expect_to_train_like_python(page, content, sheet="Pets")
    expect(page.locator("#patterns tbody td:nth-child(2)").first).to_have_text("cat")
    answers = [row["predicted kind"] for row in downloaded_rows(page, "Predictions as CSV")]
    assert answers == run.predict()["predicted kind"]
    button(page, "Answer a table").click()
    page.get_by_label("Paste cells").fill("weight\n5\n")
    expect(page.locator("#import-verdict")).to_contain_text("needs: size")
    page.get_by_label("Paste cells").fill("size\n5\nNA\n")
    expect(page.locator("#import-verdict")).to_contain_text("1 of 2")
    answers = [row["predicted kind"] for row in downloaded_rows(page, "Download the answers")]
    assert answers == [*run.predict(b"size\n5\n")["predicted kind"], ""]


def test_an_amount_has_an_error_in_its_own_units_and_no_accuracy(page):
    table = ("x,grams\n" + "".join(f"{n},{n * n}\n" for n in range(60))).encode()
    upload(page, table)
    expect_to_train_like_python(page, table)
    expect(page.locator("#scores")).to_contain_text("Test: typically off by")
    expect(page.locator("#amount-chart")).to_be_visible()
    expect(page.locator("#accuracy-chart")).to_be_hidden()

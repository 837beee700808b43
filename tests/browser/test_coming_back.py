"""My runs, Undo, watchers, and what the page says when the connection or the server fails."""

import json
import re
import shutil
import signal
from pathlib import Path

import pytest
from playwright.sync_api import expect

import forethought
from forethought.live.keys import id_of
from tests.browser.accessibility import serious_findings
from tests.browser.driving import button, hashes_of, ready, shared_link, step_of
from tests.relay import Relay
from tests.serving import Server, eventually

STILL = {"reduced_motion": "reduce"}


def stepped(page, steps):
    for _ in range(steps):
        step = step_of(ready(page)) + 1
        button(page, "Step").click()
        expect(page.get_by_test_id("step")).to_have_text(str(step))
    return page


def set_mode(page, mode):
    page.locator(".parameters").evaluate("details => details.open = true")
    page.locator("#parameter-mode").select_option(mode)


def edited(page):
    """Three steps with an edit after the second."""
    set_mode(stepped(page, 2), "learning")
    expect(page.locator(".timeline .mark")).to_have_count(1)
    return hashes_of(stepped(page, 1))[0]


def shows(page, state_hash):
    expect(page.get_by_test_id("hash")).to_have_text(state_hash)


@pytest.fixture
def broken_connections(errors):
    yield
    errors[:] = [
        e for e in errors if "WebSocket" not in e and "net::ERR" not in e and "400" not in e
    ]


def test_a_closed_tab_leaves_its_run_in_my_runs(new_page):
    page = new_page("/world?seed=4", **STILL)
    left_at, context = edited(page), page.context
    page.close(run_before_unload=True)
    page = context.new_page()
    page.goto("/crypsis")
    ready(page).goto("/world")
    ready(page).get_by_role("link", name="Continue your last run, at tick 3").click()
    shows(page, left_at)

    page.goto("/")
    runs = page.get_by_test_id("my-runs").get_by_role("link")
    expect(runs).to_have_text([re.compile("World, seed 4.*tick 3")])
    expect(runs.locator("img")).to_have_attribute("src", re.compile("^data:image/"))
    assert serious_findings(page) == []
    button(page, "Rename World, seed 4").click()
    page.keyboard.type("<b>Mine</b>\n")
    button(page, "Forget <b>Mine</b>").click()
    expect(runs).to_have_count(0)
    button(page, "Undo").click()
    page.reload()
    runs.filter(has_text="<b>Mine</b>").click()
    shows(page, left_at)

    page.goto("/")
    button(page, "Forget everything").click()
    button(page, "Yes, forget everything").click()
    expect(page.locator("#mine")).to_be_hidden()
    assert page.evaluate("localStorage.length") == 0
    page.go_back()
    expect(page.locator("#notices")).to_contain_text("no longer on this server")


def test_an_unanswered_edit_lists_its_run_even_under_an_invalid_language_tag(new_page):
    page = new_page(**STILL)
    page.add_init_script("Object.defineProperty(navigator, 'language', {value: 'C'})")
    page.goto("/world")
    ready(page).evaluate("WebSocket.prototype.send = () => {}")
    set_mode(page, "learning")
    page.goto("/")
    expect(page.get_by_test_id("my-runs").get_by_role("link")).to_have_count(1)


def test_a_restart_a_fork_and_open_can_be_undone_after_a_reload(new_page, tmp_path):
    page = new_page("/world", **STILL)
    left_at = edited(page)
    forethought.run("crypsis", steps=3).save(tmp_path / "other.forethought")

    def restart():
        button(page, "New seed").click()
        expect(page.get_by_test_id("step")).to_have_text("0")

    def fork():
        page.get_by_label("Timeline").fill("1")
        expect(page.get_by_test_id("step")).to_have_text("1")
        set_mode(page, "random")
        expect(page.locator("#timeline-end")).to_have_text("1")

    def open_a_file():
        page.locator("#open-file").set_input_files(tmp_path / "other.forethought")
        expect(page).to_have_url(re.compile("/crypsis"))

    for discard in (restart, fork, open_a_file):
        discard()
        expect(button(page, "Undo")).to_be_enabled()
        page.reload()
        button(ready(page), "Undo").click()
        expect(button(page, "Redo")).to_be_visible()
        ready(page).get_by_label("Timeline").fill("3")
        shows(page, left_at)


def test_the_address_of_an_opened_replay_stays_a_true_link(new_page):
    owner = new_page("/world", **STILL)
    left_at, link = edited(owner), shared_link(owner, "replay")
    guest = stepped(new_page(link, **STILL), 1)
    guest.reload()
    assert (step_of(ready(guest)), guest.url) == (4, link)
    set_mode(guest, "random")
    expect(guest).not_to_have_url(link)
    shows(new_page(guest.url), hashes_of(guest)[0])
    shows(new_page(link), left_at)


def test_watchers_follow_the_owner_and_hear_of_leaving_and_ending(new_page, tmp_path):
    owner = ready(new_page("/world", **STILL))
    watcher = ready_to_watch(new_page(shared_link(owner, "watch")))
    expect(owner.locator("#audience")).to_contain_text("1 watching")
    button(owner, "New seed").click()
    expect(watcher.locator("#seed")).not_to_have_value("1")
    owner.get_by_role("link", name="Forethought").click()
    expect(watcher.locator("#watching")).to_contain_text("The owner has left")
    owner.go_back()
    expect(watcher.locator("#watching")).to_contain_text("The owner is back")

    saved = forethought.run("crypsis", steps=3)
    saved.save(tmp_path / "other.forethought")
    owner.locator("#open-file").set_input_files(tmp_path / "other.forethought")
    shows(watcher, saved.hash)
    button(watcher, "Take your own copy").click()
    expect(owner.locator("#audience")).to_be_hidden()
    stepped(watcher, 1).get_by_role("link", name="Back to watching").click()
    shows(watcher, saved.hash)
    owner.locator("#audience").get_by_role("button", name="End link").click()
    expect(watcher.locator("#notices")).to_contain_text("The owner has ended this link")


def ready_to_watch(page):
    expect(page.locator("#watching")).to_be_visible()
    return page


@pytest.mark.usefixtures("broken_connections")
@pytest.mark.parametrize("edit_arrives", [True, False])
def test_over_a_silent_connection_an_edit_is_made_once_or_reported(new_page, site, edit_arrives):
    with Relay(site.port) as relay:
        page = stepped(new_page(f"{relay.url}/world", **STILL), 2)
        relay.drops = {"down"} if edit_arrives else {"up", "down"}
        set_mode(page, "learning")
        expect(page.locator("#notices")).to_contain_text("gone silent")
        expect(page.locator("#rate")).to_have_text("not connected")
        expect(button(page, "Step")).to_be_disabled()
        relay.cut_and_mend()
        ready(page)
        if not edit_arrives:
            expect(page.locator("#notices")).to_contain_text("Not applied, because the connection")
            expect(page.locator("#parameter-mode")).to_have_value("both")
            button(page, "Apply now").click()
        expect(page.locator(".timeline .mark")).to_have_count(1)
        expect(page.locator("#notices")).to_be_empty()
        page.close()


@pytest.mark.usefixtures("broken_connections")
def test_after_a_crash_the_page_says_what_was_lost_and_redoes_it(new_page, tmp_path):
    with Server(tmp_path, "--limit=autosave_seconds=1000") as server:
        page = ready(new_page(f"{server.url}/world", **STILL))
        eventually(lambda: list(tmp_path.rglob("*.forethought")))
        edited(page)
        set_mode(page, "evolution")
        left_at = hashes_of(stepped(page, 2))[0]
        server.stop(signal.SIGKILL)
        server.start()
        said = "went back from tick 5 to tick 0, and lost 2 edits (mode = learning; mode = evol"
        expect(page.locator("#notices")).to_contain_text(said)
        page.reload()
        button(ready(page), "Redo the edits").click()
        shows(page, left_at)

        expect(page).to_have_url(re.compile("replay="))
        server.stop()
        server.start()
        expect(page.locator("#notices")).to_be_empty()
        saved = set(tmp_path.rglob("*.forethought"))
        ready(page).get_by_label("Timeline").fill("1")
        expect(page.locator("#parameter-mode")).to_have_value("both")
        assert "replay=" in page.url
        set_mode(page, "random")
        expect(page.locator("#timeline-end")).to_have_text("1")
        forked = hashes_of(stepped(page, 1))[0]
        server.stop(signal.SIGKILL)
        for path in set(tmp_path.rglob("*.forethought")) - saved:
            path.unlink()
        server.start()
        expect(page.locator("#notices")).to_contain_text("lost an edit (mode = random)")
        button(ready(page), "Redo the edits").click()
        shows(page, forked)
        page.close()


def test_an_owner_is_offered_the_file_when_saving_fails(new_page, tmp_path):
    (tmp_path / "runs").write_text("Where the folder should be.")
    with Server(tmp_path) as server:
        page = stepped(new_page(f"{server.url}/world", **STILL), 2)
        expect(page.get_by_role("alert")).to_contain_text("cannot save this run")
        with page.expect_download() as download:
            page.get_by_role("alert").get_by_role("button", name="Download the run").click()
        assert forethought.load(download.value.path()).step == 2
        page.close()


def test_stored_samples_of_my_runs_and_a_watch_link_lead_to_their_run(new_page, site):
    samples, runs = Path(__file__).parents[1] / "fixtures/saves-2", site.data_dir / "runs"
    runs.mkdir(exist_ok=True)
    shutil.copy(samples / "world.forethought", runs / f"{id_of('sample')}.forethought")
    shutil.copy(samples / "link.watch", runs / f"{id_of('link')}.watch")
    page = new_page("/")
    store = "items => Object.entries(items).map(([k, v]) => localStorage[k] = JSON.stringify(v))"
    page.evaluate(store, json.loads((samples / "my-runs.json").read_text()))
    page.reload()
    page.get_by_test_id("my-runs").get_by_role("link", name="Trees").click()
    for each in (page, new_page(f"/world?watch={id_of('link')}")):
        shows(each, forethought.load(samples / "world.forethought").hash)
        expect(each.locator("#tab-genes")).to_be_checked()

"""Links, rewind, files and reconnecting, through the page."""

from PIL import Image
from playwright.sync_api import expect

import forethought
from tests.browser.driving import (
    button,
    flat_out,
    hashes_of,
    pause,
    ready,
    shared_link,
    step_of,
    wait_for_step,
)
from tests.serving import Server


def edited_world(page):
    """Plays a while, switches evolution off, plays on, and pauses. Returns the edit's step."""
    flat_out(ready(page))
    wait_for_step(page, 50)
    edited_at = pause(page)
    page.get_by_text("All parameters").click()
    page.locator("#parameter-mode").select_option("learning")
    button(page, "Play").click()
    wait_for_step(page, edited_at + 50)
    pause(page)
    return edited_at


def exported(page, name):
    with page.expect_download() as download:
        page.get_by_role("dialog").get_by_role("button", name=name, exact=True).click()
    return download.value.path()


def test_a_replay_link_opens_the_same_moment(new_page):
    owner = new_page("/world")
    edited_world(owner)
    guest = ready(new_page(shared_link(owner, "replay")))
    assert (hashes_of(guest), step_of(guest)) == (hashes_of(owner), step_of(owner))
    expect(guest.locator(".timeline .mark")).to_have_count(1)


def test_a_watcher_follows_and_can_take_a_copy(new_page):
    owner = ready(new_page("/world"))
    watcher = new_page(shared_link(owner, "watch"))
    wait_for_step(watcher, step_of(owner) + 3)
    expect(button(watcher, "Pause")).to_be_disabled()
    step = pause(owner)
    assert hashes_of(watcher) == hashes_of(owner)
    button(watcher, "Take your own copy").click()
    button(watcher, "Step").click()
    wait_for_step(watcher, step + 1)
    assert step_of(owner) == step


def test_rewind_and_fork(new_page):
    page = new_page("/world")
    edited_at = edited_world(page)
    end, end_hash = step_of(page), hashes_of(page)[0]
    expect(page.locator(".timeline .mark")).to_have_attribute(
        "title", f"tick {edited_at:,}: mode = learning"
    )
    page.get_by_label("Timeline").fill("20")
    expect(page.get_by_test_id("hash")).to_have_text(forethought.run("world", steps=20).hash)
    expect(page.locator("#parameter-mode")).to_have_value("both")
    page.locator("#parameter-mode").select_option("random")
    expect(page.locator("#timeline-end")).to_have_text("20")
    with page.context.expect_page() as opened:
        page.get_by_role("link", name="Open the original").click()
    original = ready(opened.value)
    original.get_by_label("Timeline").fill(str(end))
    expect(original.get_by_test_id("hash")).to_have_text(end_hash)


def test_export_and_open(new_page, errors, tmp_path):
    page = new_page("/world")
    edited_world(page)
    button(page, "Export").click()
    saved = exported(page, "Download the run")
    assert [forethought.load(saved).hash] == hashes_of(page)
    assert exported(page, "History").read_text().startswith("step,agents,")
    for name in page.locator("#export-pictures button").all_inner_texts():
        picture = Image.open(exported(page, name))
        assert max(picture.size) >= 3000
        assert len(picture.resize((200, 200)).getcolors(40_000)) > 20

    other = new_page("/")
    (tmp_path / "notes.txt").write_text("hello")
    other.locator("#open-file").set_input_files(tmp_path / "notes.txt")
    expect(other.get_by_role("alert")).to_contain_text("not a Forethought save file")
    assert "400" in errors.pop()
    other.locator("#open-file").set_input_files(saved)
    expect(other.get_by_test_id("hash")).to_have_text(hashes_of(page)[0])
    other.go_back()
    expect(other.get_by_role("heading", level=1)).to_contain_text("small minds")


def test_a_reload_and_a_server_restart_return_to_the_run(new_page, errors, tmp_path):
    with Server(tmp_path) as server:
        page = new_page(f"{server.url}/world")
        edited_world(page)
        left_at, step = hashes_of(page), step_of(page)
        page.reload()
        assert hashes_of(ready(page)) == left_at
        server.stop()
        expect(page.locator("#notices")).to_contain_text("Reconnecting")
        server.start()
        expect(page.locator("#notices")).to_be_empty()
        page.reload()
        assert (hashes_of(ready(page)), step_of(page)) == (left_at, step)
        page.close()
    errors[:] = [e for e in errors if "WebSocket" not in e and "ERR_CONNECTION" not in e]

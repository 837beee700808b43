"""A user's file, served with --load and edited while its page is open."""

import pytest
from playwright.sync_api import expect

import forethought as ft
from forethought.formats.links import replay_text
from forethought.runs.registry import MODELS
from tests.serving import Server, eventually

WALK = '''import forethought as ft

class Walk(ft.Model):
    """Where does it end?"""
    stride = ft.parameter(1, "How far", between=(0, 9))
    width = ft.parameter(4, between=(1, 9))
    default_speed = 30

    def setup(self):
        self.place = 0

    def update(self):
        self.place += self.stride  # update

    @ft.action
    def jump(self):
        self.place += 1000

    def metrics(self):
        return {"place": self.place}  # metrics

    def draw(self):
        return ft.grid([1], colours=["black", "red"], title="Here")  # draw
'''
VARIANT = """import forethought as ft
from forethought.models import {base}

class Twisted({base}):
    twist = ft.parameter(1.0, between=(0, 9))

    def metrics(self):
        return {{"turns": self.twist}}
"""
BASES = ["Rooms", "World", "Crypsis", "Neurons"]
MIDDLE_PIXEL = """c => [...c.getContext('2d').getImageData(c.width / 2, c.height / 2, 1, 1).data]"""


@pytest.fixture(scope="module")
def folder(tmp_path_factory):
    return tmp_path_factory.mktemp("own")


@pytest.fixture(scope="module")
def site(folder):
    files = {"walk": WALK, "late": "def ("} | {f"my_{b}": VARIANT.format(base=b) for b in BASES}
    for name, text in files.items():
        (folder / f"{name}.py").write_text(text)
    with Server(folder / "data", *(f"--load={folder / name}.py" for name in files)) as server:
        yield server
        assert "Traceback" not in server.log


@pytest.fixture
def save(folder, new_page):
    """Saves the file with one piece replaced. It begins as it first was."""

    def write(old="", new=""):
        (folder / "walk.py").write_text(WALK.replace(old, new))

    def status():
        return requests.get("/walk/code-status").json()

    requests = new_page().request
    first = status()
    yield write
    write()
    eventually(lambda: status() == first)


def paused_at_three(page):
    expect(page.locator("#play")).to_be_enabled()
    for step in "123":
        page.click("#step")
        expect(page.get_by_test_id("step")).to_have_text(step)


def test_it_draws_charts_acts_and_compares(new_page):
    page = new_page("/walk", reduced_motion="reduce")
    paused_at_three(page)
    canvases = page.locator("#own-drawings canvas:visible")
    eventually(lambda: canvases.evaluate(MIDDLE_PIXEL) == [255, 0, 0, 255])
    expect(page.locator("#own-parameters")).not_to_contain_text("Our choice")
    page.get_by_role("button", name="Jump").click()
    expect(page.locator(".plot-legend b")).to_have_text("1,003")
    page.fill("#own-compared-values", "2, 5")
    page.get_by_role("button", name="Compare").click()
    expect(canvases).to_have_count(2)
    paused_at_three(page)
    expect(page.locator(".plot-legend li")).to_have_text(["Stride 26", "Stride 515"])
    page.click("#export")
    with page.expect_download() as download:
        page.get_by_role("button", name="Drawing 2").click()
    assert download.value.path().read_bytes().startswith(b"\x89PNG")


def test_new_rules_restart_the_run_and_a_new_drawing_keeps_it(new_page, save):
    page = new_page("/walk?stride=2&width=5", reduced_motion="reduce")
    paused_at_three(page)
    save('"red"', '"blue"')
    expect(page.locator("#notices")).to_contain_text("reloaded. The run is the same")
    canvas = page.locator("#own-drawings canvas")
    eventually(lambda: canvas.evaluate(MIDDLE_PIXEL) == [0, 0, 255, 255])
    expect(page.get_by_test_id("step")).to_have_text("3")

    save("+= self.stride", "+= 10 * self.stride")
    expect(page.locator("#notices")).to_contain_text("The run has started again")
    paused_at_three(page)
    expect(page.locator(".plot-legend b")).to_have_text("60")
    page.click("#undo")
    expect(page.locator(".plot-legend b")).to_have_text("6")
    expect(page.locator("#notices")).to_contain_text("rules have changed")
    expect(page.locator(".notice.error")).to_have_count(0)

    save("width = ft", "breadth = ft")
    expect(page.locator("#parameter-breadth")).to_have_value("4")
    expect(page.locator("#parameter-stride")).to_have_value("2")


@pytest.mark.parametrize(
    ("old", "new", "said"),
    [
        ("place = 0", "place = (", "walk.py, line 10"),
        ("  # update", " + 0 // (self.step - 9)", "At step 8: walk.py, line 13"),
        ("}  # metrics", " // (self.step - 9)}", "At step 9: walk.py, line 20"),
        ("  # draw", " if self.step < 9 else 1 / 0", "walk.py, line 23"),
        ("  # update", "; self.odd = print if self.step > 8 else 0", "self.odd holds a"),
    ],
)
def test_a_mistake_is_shown_until_it_is_mended(new_page, save, old, new, said):
    page = new_page("/walk")
    expect(page.locator("#play")).to_have_text("Pause")
    save(old, new)
    expect(page.locator("#mistake")).to_contain_text(said)
    save('"Here"', '"Mended"')
    expect(page.get_by_role("img", name="Mended")).to_be_visible()
    eventually(lambda: int(page.get_by_test_id("step").inner_text()) > 12)
    expect(page.locator("#mistake")).to_be_hidden()


def test_a_file_that_is_broken_at_the_start_opens_once_it_is_mended(new_page, folder):
    page = new_page("/")
    page.get_by_role("link", name="This file has a mistake").click()
    expect(page.locator("#mistake")).to_contain_text("late.py, line 1")
    (folder / "late.py").write_text(WALK)
    expect(page.locator("h1")).to_have_text("Where does it end?")


@pytest.mark.parametrize("base", BASES)
def test_a_variant_has_the_page_of_its_base(new_page, base):
    page = new_page(f"/my_{base.lower()}")
    expect(page.locator(f"body.{base.lower()}-page #waiting")).to_be_hidden()
    page.fill("#parameter-twist", "7")
    page.keyboard.press("Enter")
    expect(page.locator("#own-charts .plot-legend b").first).to_have_text("7")


def test_no_link_makes_the_server_load_code(new_page, folder):
    trap, sprung = folder / "trap.py", folder / "sprung"
    trap.write_text(WALK)
    experiment = ft.run(trap, steps=1).experiment
    del MODELS["trap"]
    trap.write_text(f"open({str(sprung)!r}, 'w').close()\n{WALK}")
    experiment.model.name, experiment.model.source = str(trap), "0" * 16
    page = new_page(f"/walk?replay={replay_text(experiment, 10, {})}")
    expect(page.locator("#notices")).to_contain_text("whose code it does not hold")
    assert not sprung.exists()

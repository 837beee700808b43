"""A short visit to every page in Firefox and in WebKit, the engine of Safari."""

import os
import shutil
import subprocess
from contextlib import contextmanager
from urllib.parse import urlencode

import pytest
from playwright.sync_api import expect
from selenium import webdriver
from selenium.webdriver.support.wait import WebDriverWait

import forethought
from forethought.runs.registry import MODELS, find_model
from tests.serving import need

WATCH_FOR_ERRORS = """
window.errors = [];
// That one says only that a change of size will be reported at the next frame.
addEventListener("error", ({ message }) => /^ResizeObserver/.test(message) || errors.push(message));
addEventListener("unhandledrejection", (event) => errors.push(String(event.reason)));
"""
LARGEST_CANVAS_IS_DRAWN = """
const area = (canvas) => canvas.clientWidth * canvas.clientHeight;
const [canvas] = [...document.querySelectorAll("canvas")].sort((a, b) => area(b) - area(a));
const { data } = canvas.getContext("2d").getImageData(0, 0, canvas.width, canvas.height);
return new Set(new Uint32Array(data.buffer)).size > 10;
"""


def program(*names):
    return need(next(filter(None, map(shutil.which, names)), None), names[0])


@contextmanager
def firefox():
    options = webdriver.FirefoxOptions()
    options.binary_location = program("firefox-esr", "firefox")
    options.add_argument("--headless")
    with webdriver.Firefox(options, webdriver.FirefoxService(program("geckodriver"))) as driver:
        yield driver


@contextmanager
def webkit():
    """It has no headless mode, so it gets a virtual screen."""
    path = program("WebKitWebDriver")
    command = [program("Xvfb"), "-displayfd", "1", "-screen", "0", "1400x900x24"]
    with subprocess.Popen(command, stdout=subprocess.PIPE, text=True) as screen:
        try:
            env = os.environ | {"DISPLAY": f":{screen.stdout.readline().strip()}"}
            env |= {"GDK_BACKEND": "x11", "WEBKIT_DISABLE_COMPOSITING_MODE": "1"}
            env["LC_ALL"] = "C"  # Under C.UTF-8 it names a language that Intl refuses.
            service = webdriver.WebKitGTKService(path, env=env)
            with webdriver.WebKitGTK(webdriver.WebKitGTKOptions(), service) as driver:
                yield driver
        finally:
            screen.terminate()


class Visit:
    def __init__(self, driver, url):
        self.driver = driver
        driver.get(url)
        driver.execute_script(WATCH_FOR_ERRORS)
        self.until(lambda: driver.execute_script("return document.readyState") == "complete")

    def until(self, condition):
        def met(driver):
            assert driver.execute_script("return errors") == []
            return condition()

        return WebDriverWait(self.driver, 60, 0.1).until(met)

    def all(self, selector):
        return self.driver.find_elements("css selector", selector)

    def text(self, test_id):
        return self.all(f"[data-testid={test_id}]")[0].get_property("textContent").strip()

    def step(self):
        return int(self.text("step").replace(",", "") or 0)

    def press(self, name):
        path = f"//button[normalize-space()='{name}' or @aria-label='{name}'][not(@disabled)]"
        self.until(lambda: self.driver.find_element("xpath", path)).click()

    def check(self):
        """Both themes have their colours, and nothing has gone wrong."""
        backgrounds = set()
        for theme in ("light", "dark"):
            self.driver.execute_script(f"document.documentElement.dataset.theme = '{theme}'")
            backgrounds.add(self.all("body")[0].value_of_css_property("background-color"))
        assert len(backgrounds) == 2
        assert not any(each.is_displayed() for each in self.all(".unsupported, .notice.error"))
        assert self.driver.execute_script("return errors") == []


@pytest.fixture(scope="module", params=[firefox, webkit])
def visit(request, site):
    with request.param() as driver:
        driver.set_window_size(1366, 860)
        yield lambda path: Visit(driver, site.url + path)


def test_the_home_page(visit):
    page = visit("/")
    page.press("Help and appearance")
    page.until(lambda: page.all("dialog[open]"))
    page.check()


@pytest.mark.parametrize("model", list(MODELS))
def test_a_model_plays_draws_and_offers_its_pictures(visit, model):
    endless = {"stop": "never"} if "stop" in find_model(model).parameter_type.model_fields else {}
    page = visit(f"/{model}?seed=7&{urlencode(endless)}")
    page.until(lambda: page.all("#waiting[hidden]") and page.step())
    page.press("Pause")
    page.until(lambda: page.text("hash"))
    step = page.step() + 1
    page.press("Step")
    expected = forethought.run(model, seed=7, steps=step, **endless)
    page.until(lambda: expected.hash in page.text("hash"))
    page.until(lambda: page.driver.execute_script(LARGEST_CANVAS_IS_DRAWN))
    for tab in page.all("[role=tab]"):
        if tab.is_displayed():
            tab.click()
    page.press("Export")
    page.until(lambda: page.all("dialog[open]"))
    page.check()


def test_a_study_runs_and_is_charted(visit):
    page = visit("/studies")
    page.until(lambda: page.all("[data-preset]"))[0].click()
    page.until(lambda: page.all("#findings svg"))
    page.driver.execute_script("document.getElementById('cancel').click()")
    page.check()


def test_an_older_browser_is_told_so(new_page):
    page = new_page("/")
    message = page.get_by_text("This browser is too old")
    expect(message).to_be_hidden()

    def without_container_queries(route):
        style = route.fetch().text().replace("(container-type: size)", "(unknown: size)")
        route.fulfill(body=style, content_type="text/css")

    page.route("**/theme.css", without_container_queries)
    page.reload()
    expect(message).to_be_in_viewport()

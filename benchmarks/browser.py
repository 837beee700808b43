"""Flat out in Chromium, against the same steps headless: `python -m benchmarks.browser [MODEL]`."""

import sys
import tempfile
import time
from urllib.parse import urlencode

from playwright.sync_api import sync_playwright

from benchmarks.endless import ENDLESS
from forethought.live.warm_up import prepare
from forethought.runs.experiment import Experiment
from forethought.runs.recipe import recipe_from_settings
from forethought.runs.registry import find_model
from scripts.chromium import launch
from tests.browser.driving import button, flat_out, pause, ready
from tests.serving import Server

SECONDS = 6
# The rates of the page's steps and of its animation frames, with the last step shown.
WATCH = """async (milliseconds) => {
  const counter = document.getElementById("step-count");
  const shown = () => Number(counter.textContent.replaceAll(",", ""));
  const [first, began] = [shown(), performance.now()];
  let frames = 0;
  for (; performance.now() - began < milliseconds; frames++) {
    await new Promise(requestAnimationFrame);
  }
  return [first, shown(), frames, (performance.now() - began) / 1000];
}"""


def in_browser(browser, address):
    with browser.new_context(viewport={"width": 1366, "height": 768}) as profile:
        page = profile.new_page()
        page.goto(address)
        pause(ready(page))
        flat_out(page)
        button(page, "Play").click()
        time.sleep(0.5)
        return page.evaluate(WATCH, 1000 * SECONDS)


def headless_seconds(model, settings, first, last):
    prepare(model)
    experiment = Experiment.start(recipe_from_settings(find_model(model), settings))
    experiment.reach(first * experiment.model.ticks_per_step)
    began = time.perf_counter()
    experiment.reach(last * experiment.model.ticks_per_step)
    return time.perf_counter() - began


def main(models):
    with tempfile.TemporaryDirectory() as folder, Server(folder) as server, sync_playwright() as p:
        browser = launch(p)
        for model in models:
            address = f"{server.url}/{model}?{urlencode(ENDLESS[model])}"
            first, last, frames, seconds = in_browser(browser, address)
            share = headless_seconds(model, ENDLESS[model], first, last) / seconds
            print(
                f"{model}: {(last - first) / seconds:,.0f} steps/s, {share:.0%} of headless;"
                f" the page at {frames / seconds:.0f} frames/s",
                flush=True,
            )


if __name__ == "__main__":
    main(sys.argv[1:] or ENDLESS)

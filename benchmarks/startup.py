"""From typing the command to a model's first frame in a Chromium that is already open."""

import os
import subprocess
import tempfile
import time
from statistics import median

import psutil
from playwright.sync_api import sync_playwright

from forethought.runs.preparation import prepare
from forethought.sim.registry import MODELS
from scripts.chromium import launch
from tests.serving import COMMAND, Server

REPEATS = 5


def help_seconds():
    began = time.perf_counter()
    subprocess.run([*COMMAND, "--help"], stdout=subprocess.DEVNULL, check=True)
    return time.perf_counter() - began


def page_and_frame_seconds(browser, model, **variables):
    with browser.new_context() as profile, tempfile.TemporaryDirectory() as folder:
        page, began = profile.new_page(), time.perf_counter()
        with Server(folder, env=os.environ | variables) as server:
            page.goto(f"{server.url}/{model}")
            loaded = time.perf_counter() - began
            page.wait_for_selector("#waiting[hidden]", state="attached", timeout=120_000)
            shown = time.perf_counter() - began
            # A compiler that went on with another model would slow the next measurement.
            for compiler in psutil.Process(server.process.pid).children():
                compiler.kill()
            return loaded, shown


def main():
    print(f"--help: {median(help_seconds() for _ in range(REPEATS)):.2f} s")
    for model in MODELS:
        prepare(model)
    with sync_playwright() as playwright:
        browser = launch(playwright)
        for model in MODELS:
            frame = median(page_and_frame_seconds(browser, model)[1] for _ in range(REPEATS))
            print(f"{model}, kernels cached: frame {frame:.1f} s", flush=True)
        for model in MODELS:
            with tempfile.TemporaryDirectory(ignore_cleanup_errors=True) as cache:
                page, frame = page_and_frame_seconds(browser, model, NUMBA_CACHE_DIR=cache)
            print(f"{model}, first start ever: page {page:.1f} s, frame {frame:.1f} s", flush=True)


if __name__ == "__main__":
    main()

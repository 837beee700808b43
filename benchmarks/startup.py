"""From typing the command to a model's first frame in a Chromium that is already open."""

import os
import subprocess
import tempfile
import time
from statistics import median

import psutil
from playwright.sync_api import sync_playwright

from forethought.live.warm_up import prepare
from forethought.runs.registry import MODELS
from scripts.chromium import launch
from tests.serving import COMMAND, Server

REPEATS = 5


def help_seconds():
    began = time.perf_counter()
    subprocess.run([*COMMAND, "--help"], stdout=subprocess.DEVNULL, check=True)
    return time.perf_counter() - began


def start(browser, model, **variables):
    """The seconds to the page and to the frame, and the server's megabytes by then."""
    with browser.new_context() as profile, tempfile.TemporaryDirectory() as folder:
        page, began = profile.new_page(), time.perf_counter()
        with Server(folder, env=os.environ | variables) as server:
            page.goto(f"{server.url}/{model}")
            loaded = time.perf_counter() - began
            page.wait_for_selector("#waiting[hidden]", state="attached", timeout=120_000)
            shown = time.perf_counter() - began
            return loaded, shown, psutil.Process(server.process.pid).memory_info().rss >> 20


def main():
    print(f"--help: {median(help_seconds() for _ in range(REPEATS)):.2f} s")
    for model in MODELS:
        prepare(model)
    with sync_playwright() as playwright:
        browser = launch(playwright)
        for model in MODELS:
            frame = median(start(browser, model)[1] for _ in range(REPEATS))
            print(f"{model}, kernels cached: frame {frame:.1f} s", flush=True)
        for model in MODELS:
            with tempfile.TemporaryDirectory(ignore_cleanup_errors=True) as cache:
                page, frame, megabytes = start(browser, model, NUMBA_CACHE_DIR=cache)
            figures = f"page {page:.1f} s, frame {frame:.1f} s, server {megabytes} MB"
            print(f"{model}, first start ever: {figures}", flush=True)


if __name__ == "__main__":
    main()

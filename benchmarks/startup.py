"""From typing the command to a model's first frame in a Chromium that is already open."""

import os
import subprocess
import tempfile
import time

from playwright.sync_api import sync_playwright

from forethought.sim.registry import MODELS
from scripts.chromium import launch
from tests.serving import COMMAND, Server

REPEATS = 3


def help_seconds():
    began = time.perf_counter()
    subprocess.run([*COMMAND, "--help"], stdout=subprocess.DEVNULL, check=True)
    return time.perf_counter() - began


def page_and_frame_seconds(browser, model, cache):
    with browser.new_context() as profile, tempfile.TemporaryDirectory() as folder:
        page, began = profile.new_page(), time.perf_counter()
        with Server(folder, env=os.environ | {"NUMBA_CACHE_DIR": cache}) as server:
            page.goto(f"{server.url}/{model}")
            loaded = time.perf_counter() - began
            page.wait_for_selector("#waiting[hidden]", state="attached", timeout=120_000)
            return loaded, time.perf_counter() - began


def main():
    print(f"--help: {min(help_seconds() for _ in range(REPEATS)):.2f} s")
    with sync_playwright() as playwright:
        browser = launch(playwright)
        for model in MODELS:
            with tempfile.TemporaryDirectory(ignore_cleanup_errors=True) as cache:
                page, first = page_and_frame_seconds(browser, model, cache)
                later = min(
                    page_and_frame_seconds(browser, model, cache)[1] for _ in range(REPEATS)
                )
            print(
                f"{model}: first start ever, page {page:.1f} s and frame {first:.1f} s;"
                f" kernels cached, frame {later:.1f} s",
                flush=True,
            )


if __name__ == "__main__":
    main()

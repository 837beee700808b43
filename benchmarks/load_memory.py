"""Load cases: the server's memory, filled with the largest worlds and tables."""

import asyncio
import io
import re
import time
from contextlib import suppress
from functools import partial
from pathlib import Path

import numpy as np
import openpyxl

from benchmarks.light_tab import LightTab, RefusedError
from benchmarks.load_class import FIVE_MODES, megabytes
from forethought.live.recent_tables import bytes_to_read
from forethought.runs.registry import MODELS

LARGEST = {"size": 400, "founders": 1000}
# Nothing dies, so every cell is taken in the end.
THRIVING = {"size": 400, "metabolism": 0, "predators": 0, "agent_damage": 0, "stone_damage": 0}
THRIVING |= {"grass_spread": 0.5, "grass_sprouting": 200, "grass_energy": 100}


class Gauge:
    """The peak is the kernel's own record of the process's resident memory."""

    @classmethod
    async def start(cls, http, server, title):
        for model in MODELS:
            await (await LightTab.open(http, server.url, model, playing=False)).close()
        gauge = cls()
        gauge.server, gauge.idle, gauge.highest = server, megabytes(server), 0
        gauge.process = Path(f"/proc/{server.process.pid}")
        print(f"{title}, with memory_mb={server.memory_mb}: {gauge.idle:.0f} MB when idle")
        return gauge

    async def step(self, label, *tasks):
        """The results of those that were not refused."""
        (self.process / "clear_refs").write_text("5")
        before, began = megabytes(self.server), time.monotonic()
        outcomes = await asyncio.gather(*tasks, return_exceptions=True)
        peak = int(re.search(r"VmHWM:\s*(\d+)", (self.process / "status").read_text())[1]) / 1024
        self.highest = max(self.highest, peak)
        refusals = [each for each in outcomes if isinstance(each, Exception)]
        done = [each for each in outcomes if not isinstance(each, Exception)]
        print(
            f"  {label}: {len(done)} of {len(tasks)} in {time.monotonic() - began:.1f} s,"
            f" from {before:.0f} MB to a peak of {peak:.0f}",
            *{f"\n    {refusal}" for refusal in refusals},
            flush=True,
        )
        for refusal in refusals:
            if not isinstance(refusal, RefusedError):
                raise refusal
        return done

    async def finish(self, tabs, seconds=75):
        async def leave():
            await asyncio.gather(*(tab.close() for tab in tabs))
            with suppress(TimeoutError):
                async with asyncio.timeout(seconds):
                    while megabytes(self.server) > 1.15 * self.idle:
                        await asyncio.sleep(0.5)

        await self.step("left", leave())
        share = self.highest / (self.idle + self.server.memory_mb)
        print(f"  peak {self.highest:.0f} MB, {share:.0%} of idle and limit;", end=" ")
        print(f"{megabytes(self.server):.0f} MB after all had left", flush=True)


async def fetch(http, server, path, content=None):
    method = "GET" if content is None else "POST"
    data = content and io.BytesIO(content)
    async with http.request(method, f"{server.url}/experiments{path}", data=data) as response:
        if response.status != 200:
            raise RefusedError((await response.json())["error"])
        return await (response.read() if content is None else response.json())


async def fill(http, server, *kinds, most=25, **options):
    """As many of each kind of world as are admitted."""
    tabs = []
    for settings in kinds:
        with suppress(RefusedError):
            while len(tabs) < most:
                tabs.append(await LightTab.open(http, server.url, **options, **settings))
    return tabs


async def work_on(gauge, http, server, tabs, change, export):
    """Every tab does each thing at the same moment. Returns the tabs that this opens."""
    get, step = partial(fetch, http, server), gauge.step

    async def fork(tab):
        await tab.request("seek", step=0)
        await tab.request("change", changes={change: 0.2})

    async def upload(content):
        opened = await get("", content)
        return await LightTab.open(http, server.url, opened["model"], key=opened["key"])

    async def alone(tab, others):
        await asyncio.gather(*(other.close() for other in others))
        await asyncio.sleep(3)
        await get(f"/{tab.id}/{export}")

    async def replay(link):
        return await LightTab.open(http, server.url, replay=link["replay"])

    await step("edited", *(tab.request("change", changes={change: 0.1}) for tab in tabs))
    files = await step("saved", *(get(f"/{tab.id}/file") for tab in tabs))
    await step(f"{export} as CSV", get(f"/{tabs[-1].id}/{export}"))
    await step("history as CSV", get(f"/{tabs[0].id}/history"))
    links = await step("shared", *(tab.request("share") for tab in tabs))
    await step("forked", *map(fork, tabs))
    await step("restarted", *(tab.request("restart") for tab in tabs))
    await asyncio.gather(*(tab.close() for tab in tabs))
    await asyncio.sleep(3)
    tabs = await step("uploaded", *map(upload, files))
    if tabs:
        await step(f"{export} as CSV, alone", alone(tabs[0], tabs[1:]))
    await asyncio.gather(*(tab.close() for tab in tabs))
    await asyncio.sleep(3)
    return await step("replayed", *map(replay, filter(lambda link: link["replay"], links)))


async def worlds(http, server, seconds):
    gauge = await Gauge.start(http, server, "The largest worlds")
    kinds = {**LARGEST, "mode": FIVE_MODES}, LARGEST
    (tabs,) = await gauge.step("opened", fill(http, server, *kinds, playing=False))
    print(f"    runs in each tab: {[len(tab.frame['runs']) for tab in tabs]}")
    await gauge.step("played", *(tab.play_for(0.1, speed=30) for tab in tabs))
    await gauge.finish(await work_on(gauge, http, server, tabs, "mutation", "population"))


async def growth(http, server, seconds):
    gauge = await Gauge.start(http, server, "Worlds that grow")
    tabs = [await LightTab.open(http, server.url, playing=False, **THRIVING) for _ in range(4)]
    await gauge.step("played", *(tab.play_for(seconds / 2) for tab in tabs))
    agents = [int(tab.frame["runs"][0]["metrics"][0]) for tab in tabs]
    print(f"    agents: {agents}", *{f"\n    {text}" for tab in tabs for text in tab.notices})
    await gauge.finish(await work_on(gauge, http, server, tabs, "mutation", "population"))


def numbers(rows, columns, digits):
    """A thousand rows, repeated."""
    values = np.random.default_rng(1).random((1000, columns))
    lines = [",".join(f"{value:.{digits}f}" for value in row) for row in values]
    return "\n".join([",".join(f"c{n}" for n in range(columns)), *lines * (rows // 1000)]).encode()


def words(rows):
    lines = (f"name {n},kind {n % 29},{n % 7},{'ab'[n % 2]}" for n in range(rows))
    return "\n".join(["name,kind,size,class", *lines]).encode()


def workbook(rows, columns):
    book, content = openpyxl.Workbook(write_only=True), io.BytesIO()
    sheet = book.create_sheet()
    for row in np.random.default_rng(1).random((rows, columns)).tolist():
        sheet.append(row)
    book.save(content)
    return content.getvalue()


async def tables(http, server, seconds):
    gauge = await Gauge.start(http, server, "The largest tables")
    send, tabs = partial(fetch, http, server), []

    async def train(token):
        tabs.append(await LightTab.open(http, server.url, "neurons", playing=False))
        await tabs[-1].request("restart", table=token)
        await tabs[-1].play_for(0.5)
        return tabs[-1]

    trained = []
    for label, content, is_answered in (
        ("a workbook of 10,000 × 20", workbook(10_000, 20), False),
        ("50,000 × 10", numbers(50_000, 10, 4), True),
        ("200,000 rows of words", words(200_000), True),
        ("200,000 × 30", numbers(200_000, 30, 3), False),
        ("200,000 × 30 with long numbers", numbers(200_000, 30, 14), False),
    ):
        reckoned = bytes_to_read(content) + len(content) >> 20
        label = f"{label} ({len(content) >> 20} MB, reckoned at {reckoned}), read"
        for reading in await gauge.step(label, send("/tables/neurons", content)):
            assert not reading["problem"], reading["problem"]
            for tab in await gauge.step("  trained on", train(reading["token"])):
                trained.insert(0, tab)
                if is_answered:
                    asked = f"/tables/neurons?answered_by={tab.id}"
                    await gauge.step("  answered", send(asked, content))
                    await gauge.step("  predictions as CSV", send(f"/{tab.id}/predictions"))
    tabs += await work_on(gauge, http, server, trained, "learning_rate", "predictions")
    await gauge.finish(tabs)

"""Load cases: what a class does."""

import asyncio
import random
import time
from itertools import count, islice

import numpy as np
import psutil

import forethought
from benchmarks.light_tab import LightTab, RefusedError
from forethought.formats import save_file
from forethought.runs.recipe import as_text
from forethought.studies.published import all_presets

CLASS_SIZE = 30
WATCHERS = 100
FIVE_MODES = "both,evolution,learning,neither,random"
# A new frame needs a new tick, so this is the speed at which every frame is due.
TICKS_PER_SECOND = 30


def megabytes(server):
    return psutil.Process(server.process.pid).memory_info().rss / 2**20


def lasting_seeds(seconds):
    """A world that has died out sends no frames, and would lighten the load."""
    ticks = seconds * TICKS_PER_SECOND
    lasting = (s for s in count(1) if not forethought.run("world", seed=s, steps=ticks).stopped)
    return list(islice(lasting, CLASS_SIZE))


async def playing_world(http, server, seed, speed=TICKS_PER_SECOND):
    tab = await LightTab.open(http, server.url, seed=seed)
    await tab.request("speed", speed=speed)
    return tab


async def frame_rates(tabs, seconds, meanwhile):
    before, began = [tab.frames for tab in tabs], time.perf_counter()
    while time.perf_counter() - began < seconds:
        await meanwhile()
    rates = (np.array([tab.frames for tab in tabs]) - before) / (time.perf_counter() - began)
    return f"{rates.mean():.1f} frames/s (slowest {rates.min():.1f})"


async def measure_class(label, server, tabs, seconds):
    waits = []

    async def pause_one():
        waits.append(1000 * await tabs[len(waits) % len(tabs)].time_pause())
        await asyncio.sleep(0.1)

    process = psutil.Process(server.process.pid)
    process.cpu_percent()
    rates = await frame_rates(tabs, seconds, pause_one)
    median, high = np.percentile(waits, [50, 95])
    print(f"{label}: {rates}; Pause {median:.0f} ms, 95th percentile {high:.0f} ms;", end=" ")
    print(f"{megabytes(server):.0f} MB, {process.cpu_percent():.0f}% of a core", flush=True)


async def private_worlds(http, server, seconds):
    large = save_file.to_bytes(forethought.run("world", steps=2500, size=200).experiment)
    tabs = [await playing_world(http, server, seed) for seed in lasting_seeds(3 * seconds)]
    await measure_class(f"{CLASS_SIZE} private worlds", server, tabs, seconds)

    async def load_files():
        while True:
            async with http.post(f"{server.url}/experiments", data=large) as response:
                assert response.status == 200
            await asyncio.sleep(2)

    hurried = await playing_world(http, server, 1, speed=None)
    stalled = await playing_world(http, server, 1)
    stalled.stop_reading()
    loader = asyncio.create_task(load_files())
    await measure_class(
        "  with one flat out, one loading files, one stalled", server, tabs, seconds
    )
    assert not loader.done()
    loader.cancel()
    for label, sample in (("first ticks", tabs), ("a long run", [hurried])):
        size = sum(tab.frame_bytes for tab in sample) / sum(tab.frames for tab in sample)
        print(f"  a default world's frame, over {label}: {size:,.0f} bytes")
    await asyncio.gather(*(tab.close() for tab in [*tabs, hurried, stalled]))


async def watchers(http, server, seconds):
    owner = await playing_world(http, server, 1)
    tabs = [await LightTab.open(http, server.url, watch=owner.id) for _ in range(WATCHERS)]
    print(f"{WATCHERS} watchers: {await frame_rates(tabs, seconds, lambda: asyncio.sleep(0.5))}")
    await asyncio.gather(*(tab.close() for tab in [owner, *tabs]))


async def churn(http, server, minutes):
    """Thirty places, each taken by one visitor after another for 10 to 50 seconds."""
    end, chance, visits = time.monotonic() + 60 * minutes, random.Random(1), []

    async def place():
        while time.monotonic() < end:
            visits.append(model := chance.choice(["world", "world", "rooms"]))
            tab = await LightTab.open(http, server.url, model, seed=chance.randrange(10**6))
            await asyncio.sleep(min(chance.uniform(10, 50), max(end - time.monotonic(), 0)))
            await tab.close()

    async def report():
        for minute in range(1, minutes + 1):
            await asyncio.sleep(60)
            print(f"minute {minute}: {len(visits)} visits, {megabytes(server):.0f} MB", flush=True)

    await asyncio.gather(report(), *(place() for _ in range(CLASS_SIZE)))


async def comparing(http, server, seconds):
    """A class of 100 behind one address, each with five modes side by side."""

    async def student(number):
        await asyncio.sleep(number / 20)
        try:
            return await LightTab.open(
                http, server.url, browser=str(number), seed=number, mode=FIVE_MODES
            )
        except RefusedError:
            return None

    tabs = list(filter(None, await asyncio.gather(*map(student, range(100)))))
    before = sum(tab.frame["step"] for tab in tabs)
    await measure_class(f"{len(tabs)} of 100 comparing five modes", server, tabs, seconds)
    pace = (sum(tab.frame["step"] for tab in tabs) - before) / len(tabs) / seconds
    stopped = sum(bool(tab.notices) for tab in tabs)
    print(f"  {pace:.0f} ticks/s of {TICKS_PER_SECOND}; {stopped} stopped for want of memory")
    await asyncio.gather(*(tab.close() for tab in tabs))


async def queueing(http, server, seconds):
    """Forty behind one address. Each has other seeds, since identical studies are one."""
    presets, refused = all_presets(), []

    async def student(number):
        study, requester = presets[number % len(presets)].study, str(number)
        order = {
            "model": study.model,
            "vary": {name: ",".join(map(as_text, each)) for name, each in study.vary.items()},
            "settings": study.changed_settings,
            "seeds": f"{100 * number + 1}-{100 * number + 10}",
            "steps": study.steps,
            "requester": requester,
        }
        async with http.post(f"{server.url}/studies", json=order) as response:
            placed = await response.json()
        if "error" in placed:
            return refused.append(placed["error"])
        places = []
        for _ in range(seconds):
            async with http.get(f"{server.url}/studies/{placed['id']}/status") as response:
                status = await response.json()
            refused.extend([status["error"]] if "error" in status else [])
            places.append(status.get("ahead"))
            await asyncio.sleep(1)
        return places[0]

    places = set(await asyncio.gather(*map(student, range(40)))) - {None}
    print(f"40 queueing presets: {len(places)} different places, {len(refused)} refusals")
    print(*(f"  {reason}\n" for reason in set(refused)), end="")

"""Load cases: how a server that is full, or whose disk fails, treats everybody else."""

import asyncio
import time

import aiohttp
import numpy as np
import psutil

from benchmarks.light_tab import LightTab
from benchmarks.load_class import FIVE_MODES
from benchmarks.load_memory import LARGEST, THRIVING, fill


async def pause(http, server, seconds):
    """The large worlds do not starve, and play flat out. Then the server is stopped."""
    tab = await LightTab.open(http, server.url, seed=1)
    crowded = {**LARGEST, "metabolism": 0, "predators": 0, "breeding_energy": 100}
    crowded |= {"grass_energy": 0, "remains_energy": 0, "agent_damage": 0, "stone_damage": 0}
    large = await fill(http, server, {**crowded, "mode": FIVE_MODES}, crowded, playing=False)
    for each in large:
        await each.request("speed", speed=None)
        await each.request("play")
    waits, until = [], time.monotonic() + seconds
    while time.monotonic() < until:
        waits.append(1000 * await tab.time_pause())
        await asyncio.sleep(0.1)
    playing = [len(each.frame["runs"]) for each in large if each.frame["playing"]]
    median, high = np.percentile(waits, [50, 95])
    print(f"Beside {sum(playing)} of the largest worlds, in {len(playing)} tabs:", end=" ")
    print(f"Pause {median:.0f} ms, 95th percentile {high:.0f}, slowest {max(waits):.0f};", end=" ")
    for each in (tab, *large):
        each.stop_reading()
    began = time.monotonic()
    server.stop()
    saved = len(list(server.data_dir.glob("runs/*.forethought")))
    print(f"SIGTERM {time.monotonic() - began:.1f} s, with {saved} of {len(large) + 1} tabs saved")


async def share(http, server, seconds):
    """One address opens all the large worlds that it can; then a class arrives from another."""
    async with aiohttp.ClientSession(headers={"X-Forwarded-For": "127.0.0.2"}) as greedy:
        large = await fill(greedy, server, LARGEST, THRIVING, browser="one", playing=False)
        await asyncio.gather(*(tab.play_for(seconds / 4) for tab in large))
        students = []
        for number in range(100):
            kinds = {"mode": FIVE_MODES, "browser": str(number)}
            students += await fill(http, server, kinds, playing=False, most=1)
        print(f"One visitor got {len(large)} large worlds;", end=" ")
        print(f"then {len(students)} students could compare five modes")
        await asyncio.gather(*(tab.close() for tab in [*large, *students]))


async def disk(http, server, seconds):
    """A file stands where the autosaves should go, so that every save fails."""
    process = psutil.Process(server.process.pid)

    async def share_of_a_core():
        process.cpu_percent()
        await asyncio.sleep(seconds)
        return f"{process.cpu_percent():.1f}% of a core"

    (server.data_dir / "runs").touch()
    for model in ("rooms", "crypsis", "neurons"):
        await (await LightTab.open(http, server.url, model, playing=False)).close()
    await asyncio.sleep(2)
    print(f"With a failing disk: {await share_of_a_core()} with 3 unsaved runs,", end=" ")
    for seed in range(100):
        await (await LightTab.open(http, server.url, seed=seed, size=200)).close()
    await asyncio.sleep(5)
    print(f"{await share_of_a_core()} with 100 more")
    await (await LightTab.open(http, server.url, **LARGEST)).close()

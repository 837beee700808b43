"""One server under load, with the clients on the same machine, over loopback. It needs Linux.

python -m benchmarks.load [CASE ...] [--seconds 20] [--memory-mb 1024] [--async-mode threading]
"""

import argparse
import asyncio
import tempfile

import aiohttp

from benchmarks import load_class, load_limits, load_memory
from tests.serving import Server

# Each case, and whether its server is a hosted one. It listens on loopback all the same.
CASES = {
    "private": (load_class.private_worlds, False),
    "watchers": (load_class.watchers, False),
    "comparing": (load_class.comparing, True),
    "queueing": (load_class.queueing, True),
    "worlds": (load_memory.worlds, False),
    "growth": (load_memory.growth, False),
    "tables": (load_memory.tables, False),
    "pause": (load_limits.pause, False),
    "share": (load_limits.share, True),
    "disk": (load_limits.disk, False),
}


async def measure(case, is_hosted, length, options):
    settings = ["--async-mode", options.async_mode, "--limit", f"memory_mb={options.memory_mb}"]
    settings += ["--proxies", "1"] * is_hosted
    with tempfile.TemporaryDirectory() as folder, Server(folder, *settings) as server:
        server.memory_mb = options.memory_mb
        async with aiohttp.ClientSession(connector=aiohttp.TCPConnector(limit=0)) as http:
            await case(http, server, length)
        print(*server.log.splitlines(keepends=True)[:20], sep="", end="")


async def main(options):
    if options.churn_minutes:
        await measure(load_class.churn, False, options.churn_minutes, options)
        return
    for name in options.cases or CASES:
        await measure(*CASES[name], options.seconds, options)


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("cases", nargs="*", metavar="CASE", help=", ".join(CASES))
    parser.add_argument("--seconds", type=int, default=20)
    parser.add_argument("--memory-mb", type=int, default=1024)
    parser.add_argument("--churn-minutes", type=int, default=0)
    parser.add_argument("--async-mode", default="eventlet")
    asyncio.run(main(parser.parse_args()))

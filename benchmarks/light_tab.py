"""A visitor for load benchmarks: it sends what a page sends, at as little cost as possible."""

import asyncio
import itertools
import json
import time

from tests.web.tab import unpack


class RefusedError(Exception):
    pass


class LightTab:
    @classmethod
    async def open(cls, http, url, model="world", *, key=None, browser="", playing=True, **query):
        tab = cls()
        tab.socket = await http.ws_connect(f"{url}/socket.io/?EIO=4&transport=websocket")
        await tab.socket.receive()
        await tab.socket.send_str("40")
        await tab.socket.receive()
        tab.tasks = [asyncio.create_task(tab._read())]
        query = {name: str(value) for name, value in query.items()}
        opening = {"model": model, "key": key, "browser": browser, "playing": playing}
        try:
            welcome = await tab.request("open", query=query, **opening)
        except RefusedError:
            await tab.close()
            raise
        tab.id, tab.key = welcome["id"], welcome["key"]
        tab.tasks.append(asyncio.create_task(tab._follow_history()))
        return tab

    def __init__(self):
        self.frames = self.frame_bytes = 0
        self.latest = None
        self.notices = []
        self._ids = itertools.count()
        self._replies = {}
        self._on_frame = None

    async def request(self, event, **payload):
        request_id = next(self._ids)
        reply = self._replies[request_id] = asyncio.get_running_loop().create_future()
        await self.socket.send_str("42" + json.dumps([event, payload | {"id": request_id}]))
        async with asyncio.timeout(120):
            answer = await reply
        if "error" in answer:
            raise RefusedError(answer["error"])
        if isinstance(result := answer["result"], dict) and result.get("key"):
            self.id, self.key = result["id"], result["key"]
        return result

    async def play_for(self, seconds, speed=None):
        await self.request("speed", speed=speed)
        await self.request("play")
        await asyncio.sleep(seconds)
        await self.request("pause")

    @property
    def frame(self):
        return unpack(self.latest)

    async def time_pause(self):
        """Seconds from sending Pause to holding a frame that shows it. Then it plays on."""
        shown = asyncio.Event()
        self._on_frame = lambda packed: unpack(packed)["playing"] or shown.set()
        began = time.perf_counter()
        await self.request("pause")
        await asyncio.wait_for(shown.wait(), 30)
        seconds = time.perf_counter() - began
        self._on_frame = None
        await self.request("play")
        return seconds

    def stop_reading(self):
        for task in self.tasks:
            task.cancel()

    async def close(self):
        self.stop_reading()
        await self.socket.close()

    async def _follow_history(self):
        known = []
        while True:
            await asyncio.sleep(1)
            await self.request("history", known=known)
            known = [run["history"] for run in unpack(self.latest)["runs"]]

    async def _read(self):
        header = ""
        async for message in self.socket:
            if message.data == "2":
                await self.socket.send_str("3")
            elif isinstance(message.data, str):
                header = message.data
            elif '"frame"' in header:
                self.frames += 1
                self.frame_bytes += len(header) + len(message.data)
                self.latest = message.data
                if self._on_frame:
                    self._on_frame(message.data)
                await self.socket.send_str(f"43{header[4 : header.index('[')]}[]")
            elif '"notice"' in header:
                self.notices.append(unpack(message.data)["text"])
            elif '"reply"' in header:
                reply = unpack(message.data)
                self._replies.pop(reply["id"]).set_result(reply)

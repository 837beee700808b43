"""A browser tab's side of the socket protocol, in Python."""

import itertools
import json
import zlib
from collections import defaultdict

import numpy as np
import socketio
from engineio.payload import Payload

from tests.serving import eventually

# As in a browser, which takes any number of messages in one answer to a poll.
Payload.max_decode_packets = 1000


def unpack(packed):
    buffer = zlib.decompress(packed)
    end = 4 + int.from_bytes(buffer[:4], "little")

    def revive(value):
        if "$array" not in value:
            return value
        dtype, offset, length = value["$array"]
        return np.frombuffer(buffer, dtype, length, end + offset)

    return json.loads(buffer[4:end], object_hook=revive)


class RefusedError(Exception):
    pass


class Tab:
    def __init__(self, url, transport="websocket", headers=None):
        self.client = socketio.Client(reconnection=False, handle_sigint=False)
        self.received = defaultdict(list)
        self.raw = []
        self.refusal = None
        self._ids = itertools.count()
        self.client.on("*", self._receive)
        self.client.on("connect_error", lambda reason: setattr(self, "refusal", reason))
        # By default each message gets a thread of its own, and they overtake each other.
        trigger = self.client.eio._trigger_event
        self.client.eio._trigger_event = lambda *args, **_: trigger(*args, run_async=False)
        try:
            self.client.connect(url, headers or {}, transports=[transport], wait_timeout=30)
        except socketio.exceptions.ConnectionError as error:
            raise RefusedError(self.refusal or error) from None

    def _receive(self, event, packed):
        self.raw.append(zlib.decompress(packed))
        self.received[event].append(unpack(packed))

    def send(self, event, **payload):
        request_id = next(self._ids)
        self.client.emit(event, payload | {"id": request_id})
        return request_id

    def reply_to(self, request_id):
        replies = self.received["reply"]
        (reply,) = eventually(lambda: [each for each in replies if each["id"] == request_id])
        if "error" in reply:
            raise RefusedError(reply["error"])
        if isinstance(result := reply["result"], dict) and "key" in result:
            self.key, self.id = result["key"], result["id"]
        return result

    def request(self, event, **payload):
        return self.reply_to(self.send(event, **payload))

    def open(self, model="world", key=None, playing=False, names=None, **query):
        """`names` are those of the tab, its browser and its watch link."""
        self.received["frame"].clear()
        query = {name: str(value) for name, value in query.items()}
        self.welcome = self.request(
            "open", model=model, key=key, playing=playing, query=query, **(names or {})
        )
        self.frame_where(lambda frame: True)
        return self

    @property
    def frame(self):
        return self.received["frame"][-1]

    @property
    def notices(self):
        return " ".join(notice["text"] for notice in self.received["notice"])

    def status_is(self, **wanted):
        statuses = self.received["status"]
        return eventually(lambda: statuses and wanted.items() <= statuses[-1].items())

    def dismissal(self):
        return eventually(lambda: self.received["dismissed"]).pop()["reason"]

    def frame_where(self, condition):
        frames = self.received["frame"]
        return eventually(lambda: next((f for f in frames[-1:] if condition(f)), None))

    def hash_at(self, step):
        frame = self.frame_where(lambda f: f["step"] == step and f["runs"][0]["hash"])
        return frame["runs"][0]["hash"]

    def pause(self):
        self.request("pause")
        return self.frame_where(lambda frame: frame["runs"][0]["hash"])["step"]

    def close(self):
        if self.client.eio.ws:
            self.client.eio.ws.abort()
        self.client.eio.disconnect(abort=True)

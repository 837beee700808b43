"""The one task that emits.

A binary event is two packets, and another thread's packet between them drops the client. So
every thread hands its messages to the courier, which runs on the event loop.
"""

from __future__ import annotations

import logging
import socket
from collections import deque
from collections.abc import Callable
from concurrent.futures import Future
from contextlib import suppress
from typing import Any, TypeVar

from flask_socketio import SocketIO

# A client with this many packets unsent has stopped reading, yet goes on asking.
MAX_QUEUED_PACKETS = 400

Result = TypeVar("Result")

_log = logging.getLogger(__name__)


class Courier:
    def __init__(self, socketio: SocketIO) -> None:
        self._server = socketio.server
        self._errands: deque[Callable[[], None]] = deque()
        self._bell, self._button = socket.socketpair()
        self._rung = False

    def post(self, errand: Callable[[], None]) -> None:
        """From any thread: have the loop do this soon, in order."""
        self._errands.append(errand)
        if not self._rung:
            self._rung = True
            self._button.send(b"!")

    def run(self, wait_until_readable: Callable[[socket.socket], object]) -> None:
        while True:
            wait_until_readable(self._bell)
            with suppress(BlockingIOError):  # On Windows the loop may wake for nothing.
                self._bell.recv(4096)
            self._rung = False
            for _ in range(len(self._errands)):
                try:
                    self._errands.popleft()()
                except Exception:
                    _log.exception("A message could not be sent")

    def emit(self, sid: str, event: str, packed: bytes, on_receipt: Any = None) -> None:
        """Only within an errand."""
        server = self._server
        connection = server.eio.sockets.get(server.manager.eio_sid_from_sid(sid, "/"))
        if connection is None:
            return
        if connection.queue.qsize() > MAX_QUEUED_PACKETS:
            connection.close(wait=False, abort=True)
        else:
            server.emit(event, packed, to=sid, callback=on_receipt)

    def result_of(self, future: Future[Result]) -> Result:
        """From a request handler: wait for another thread without holding up the loop."""
        while not future.done():
            self.sleep(0.005)
        return future.result()

    def sleep(self, seconds: float) -> None:
        self._server.sleep(seconds)

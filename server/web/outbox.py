"""The one task that emits.

A binary event is two packets, and another thread's packet between them drops the client. So
every thread hands its messages to the outbox, which runs on the event loop.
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


class Outbox:
    def __init__(self, socketio: SocketIO) -> None:
        self._server = socketio.server
        self._callbacks: deque[Callable[[], None]] = deque()
        self._wake_reader, self._wake_writer = socket.socketpair()
        self._is_woken = False

    def post(self, callback: Callable[[], None]) -> None:
        """From any thread: have the loop do this soon, in order."""
        self._callbacks.append(callback)
        if not self._is_woken:
            self._is_woken = True
            self._wake_writer.send(b"!")

    def run(self, wait_until_readable: Callable[[socket.socket], object]) -> None:
        while True:
            wait_until_readable(self._wake_reader)
            with suppress(BlockingIOError):  # On Windows the loop may wake for nothing.
                self._wake_reader.recv(4096)
            self._is_woken = False
            for _ in range(len(self._callbacks)):
                try:
                    self._callbacks.popleft()()
                except Exception:
                    _log.exception("A message could not be sent")

    def emit(self, sid: str, event: str, packed: bytes, on_receipt: Any = None) -> None:
        """Only within a callback."""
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

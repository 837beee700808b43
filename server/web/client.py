"""One open tab: what it is looking at, and the messages on their way to it."""

from __future__ import annotations

import threading
from collections.abc import Callable
from concurrent.futures import Future
from typing import Any

from ..formats.packing import pack
from ..live.memory import Holder
from ..live.player import PackedFrame, Player
from ..sim.errors import InputError
from .outbox import Outbox
from .rate import Allowance

MAX_UNACKNOWLEDGED_FRAMES = 2


class Client:
    def __init__(self, sid: str, address: str, outbox: Outbox, allowance: Allowance) -> None:
        self.sid = sid
        self.holder = Holder(address, "")
        self.tab = ""
        self.link: str | None = None
        """The watch link that it came by or, for an owner, that leads to it."""
        self.allowance = allowance
        self.player: Player | None = None
        self.owner = False
        self.opening = False
        self.cancel_opening: Callable[[], None] = lambda: None
        self._outbox = outbox
        self._pending: set[Future[Any]] = set()
        self._gone = False
        self._lock = threading.Lock()
        self._latest: PackedFrame | None = None
        self._delivered = PackedFrame()
        self._frames_sent = self._frames_received = 0

    @property
    def pending(self) -> int:
        return len(self._pending)

    def attach(self, player: Player, *, owner: bool) -> None:
        with self._lock:
            if self._gone:
                return
            self._detach()
            self.player, self.owner = player, owner
            player.join(self)

    def dismiss(self, reason: str) -> None:
        """Take it away from its experiment, and tell it why."""
        with self._lock:
            self._detach()
        self.send("dismissed", {"reason": reason})

    def depart(self) -> None:
        with self._lock:
            self._gone = True
            self._detach()
        for future in list(self._pending):
            future.cancel()

    def cancel_on_departure(self, future: Future[Any]) -> None:
        self._pending.add(future)
        future.add_done_callback(self._pending.discard)
        if self._gone:
            future.cancel()

    def watched_player(self) -> Player:
        if self.player is None:
            raise InputError("No experiment is open yet")
        return self.player

    def owned_player(self) -> Player:
        player = self.watched_player()
        if not self.owner:
            raise InputError("Watchers cannot control a run; take your own copy")
        return player

    def send(self, event: str, message: object) -> None:
        packed = pack(message)
        self._outbox.post(lambda: self._outbox.emit(self.sid, event, packed))

    def warn(self, message: str) -> None:
        self.send("notice", {"text": message})

    def show(self, packed_frame: PackedFrame) -> None:
        self._latest = packed_frame
        self._outbox.post(self._deliver)

    def _detach(self) -> None:
        if self.player is not None:
            self.player.leave(self)
        self.player = self._latest = None

    def _deliver(self) -> None:
        """Send the newest frame, unless the page is behind: then it skips to a later one."""
        packed_frame = self._latest
        behind = self._frames_sent - self._frames_received >= MAX_UNACKNOWLEDGED_FRAMES
        if packed_frame is None or packed_frame is self._delivered or behind:
            return
        delivered, self._delivered = self._delivered, packed_frame
        if packed_frame.setup is not delivered.setup:
            self._outbox.emit(self.sid, "setup", packed_frame.setup)
        if packed_frame.status is not delivered.status:
            self._outbox.emit(self.sid, "status", packed_frame.status)
        if packed_frame.frame is not delivered.frame or packed_frame.setup is not delivered.setup:
            self._frames_sent += 1
            self._outbox.emit(self.sid, "frame", packed_frame.frame, self._acknowledge)

    def _acknowledge(self, *_: object) -> None:
        self._frames_received += 1
        if self._latest is not self._delivered:
            self._outbox.post(self._deliver)

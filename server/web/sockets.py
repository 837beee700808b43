"""Socket.IO connections: admission, rates, and the path from an event to its reply."""

from __future__ import annotations

import logging
import threading
from collections.abc import Mapping
from typing import Any

from flask_socketio import SocketIO
from socketio.exceptions import ConnectionRefusedError as Refusal

from ..live.limits import Limits, ServerFullError
from ..sim.errors import InputError, unknown
from ..sim.schema import Schema
from .client import Client
from .commands import Handler
from .futures import when_settled
from .outbox import Outbox
from .rate import Allowance

# In ordinary messages: these build or copy whole runs.
_COSTS = {"open": 20, "copy": 20, "restart": 5, "share": 5, "watch_link": 5}
_OPENERS = ("open", "copy")

_log = logging.getLogger(__name__)


class Sockets:
    def __init__(
        self,
        socketio: SocketIO,
        outbox: Outbox,
        limits: Limits,
        handlers: Mapping[str, tuple[type[Schema], Handler]],
    ) -> None:
        self._outbox = outbox
        self._limits = limits
        self._handlers = handlers
        self._clients: dict[str, Client] = {}
        self._lock = threading.Lock()
        # Straight on the Socket.IO server: Flask's request context would triple an event's cost.
        socketio.server.on("connect", self._connect)
        socketio.server.on("disconnect", self._disconnect)
        socketio.server.on("*", self._event)

    def _connect(self, sid: str, environ: Mapping[str, Any], auth: object = None) -> None:
        address, limits = environ.get("REMOTE_ADDR", ""), self._limits
        with self._lock:
            clients = self._clients
            if len(clients) >= limits.connections:
                raise Refusal("The server is full: it has no room for another visitor just now")
            if (
                sum(v.holder.address == address for v in clients.values())
                >= limits.connections_per_address
            ):
                raise Refusal("The server is full: too many tabs are open from your address")
            rate = limits.messages_per_second
            allowance = Allowance(rate, max(2 * rate, *_COSTS.values()))
            clients[sid] = Client(sid, address, self._outbox, allowance)

    def _disconnect(self, sid: str, reason: object = None) -> None:
        with self._lock:
            client = self._clients.pop(sid, None)
        if client is not None:
            client.depart()

    def _event(self, event: object, sid: str, payload: object = None, *extra: object) -> None:
        if (client := self._clients.get(sid)) is None:
            return
        request_id = payload.pop("id", None) if isinstance(payload, dict) else None
        opens = event in _OPENERS and not client.opening

        def reply(result: object, error: BaseException | None) -> None:
            if opens:
                client.opening, client.cancel_opening = False, lambda: None
            answer = {"result": result} if error is None else _explain(error)
            client.send("reply", {"id": request_id if _is_small(request_id) else None, **answer})

        try:
            if event in _OPENERS and not opens:
                raise InputError("An experiment is already being opened")
            client.opening |= opens
            outcome = self._dispatch(client, str(event), {} if payload is None else payload)
        except Exception as error:
            reply(None, error)
        else:
            when_settled(outcome, reply)

    def _dispatch(self, client: Client, event: str, payload: object) -> object:
        if not client.allowance.spend(_COSTS.get(event, 1)):
            raise InputError(f"Too many messages; '{event[:30]}' was ignored. Wait a moment")
        if event not in self._handlers:
            raise unknown("event", event, self._handlers)
        schema, handler = self._handlers[event]
        return handler(client, schema.parse(payload))


def _is_small(request_id: object) -> bool:
    return isinstance(request_id, int) and 0 <= request_id < 2**53


def _explain(error: BaseException) -> dict[str, object]:
    if not isinstance(error, InputError):
        _log.error("A request failed", exc_info=error)
        return {"error": "The server hit a fault; its log has the details"}
    return {"error": str(error), "full": isinstance(error, ServerFullError)}

"""Serving under eventlet. Nothing is monkey-patched: Numba and process pools would hang."""

from __future__ import annotations

import os
import socket
import warnings
from wsgiref.types import WSGIApplication

from .options import IDLE_SECONDS, only_select

# The server looks up no names, and loading a resolver would only delay its start.
os.environ.setdefault("EVENTLET_NO_GREENDNS", "yes")
with warnings.catch_warnings():
    warnings.simplefilter("ignore")  # Its notice of retirement; `--async-mode gevent` is ready.
    import eventlet
    import eventlet.greenio
    import eventlet.hubs
    import eventlet.wsgi

# On Windows, select() fails on more than 512.
SELECT_SOCKETS = 500


def wait_until_readable(connection: socket.socket) -> None:
    eventlet.hubs.trampoline(connection.fileno(), read=True)


def serve(application: WSGIApplication, listener: socket.socket, capacity: int) -> None:
    scarce = only_select()
    eventlet.wsgi.server(
        eventlet.greenio.GreenSocket(listener),
        application,
        custom_pool=_Pool(min(capacity, SELECT_SOCKETS) if scarce else capacity),
        keepalive=not scarce,
        socket_timeout=IDLE_SECONDS,
        log_output=False,
        debug=False,
    )


class _Pool(eventlet.GreenPool):  # type: ignore[misc]
    def waitall(self) -> None:
        """After a fault the server calls this, and would wait until every tab was closed."""

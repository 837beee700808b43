"""Serving under eventlet. Nothing is monkey-patched: Numba and process pools would hang."""

from __future__ import annotations

import os
import socket
import threading
import warnings
from wsgiref.types import WSGIApplication

# The server looks up no names, and loading a resolver would only delay its start.
os.environ.setdefault("EVENTLET_NO_GREENDNS", "yes")
with warnings.catch_warnings():
    warnings.simplefilter("ignore")  # Its notice of retirement; `--async-mode threading` is ready.
    import eventlet
    import eventlet.greenio
    import eventlet.hubs
    import eventlet.wsgi

IDLE_SECONDS = 75


def wait_until_readable(connection: socket.socket) -> None:
    eventlet.hubs.trampoline(connection.fileno(), read=True)


def serve(
    application: WSGIApplication, listener: socket.socket, capacity: int, stop: threading.Event
) -> None:
    eventlet.spawn(
        eventlet.wsgi.server,
        eventlet.greenio.GreenSocket(listener),
        application,
        max_size=capacity,
        socket_timeout=IDLE_SECONDS,
        log_output=False,
        debug=False,
    )
    while not stop.is_set():
        eventlet.sleep(0.05)

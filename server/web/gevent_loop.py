"""Serving under gevent, which needs no select() on Windows. Nothing is monkey-patched."""

from __future__ import annotations

import socket
from wsgiref.types import WSGIApplication

import gevent.pywsgi
import gevent.socket

from .options import IDLE_SECONDS


def wait_until_readable(connection: socket.socket) -> None:
    gevent.socket.wait_read(connection.fileno())


class _Handler(gevent.pywsgi.WSGIHandler):  # type: ignore[misc]
    def handle(self) -> None:
        self.socket.settimeout(IDLE_SECONDS)
        super().handle()


def serve(application: WSGIApplication, listener: socket.socket, capacity: int) -> None:
    cooperative = gevent.socket.socket(listener.family, listener.type, fileno=listener.detach())
    server = gevent.pywsgi.WSGIServer(
        cooperative,
        application,
        spawn=capacity,
        log=None,
        handler_class=_Handler,
        environ={"SERVER_NAME": "forethought"},  # Or it asks DNS, which may take seconds.
    )
    server.serve_forever()

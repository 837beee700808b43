"""Serving with a thread for each connection, on Werkzeug's development server."""

from __future__ import annotations

import logging
import socket
import threading
from typing import Any
from wsgiref.types import WSGIApplication

from werkzeug.serving import ThreadedWSGIServer, WSGIRequestHandler

from .options import IDLE_SECONDS


def wait_until_readable(connection: socket.socket) -> None:
    connection.recv(1, socket.MSG_PEEK)


class _Handler(WSGIRequestHandler):
    timeout = IDLE_SECONDS


class _BoundedServer(ThreadedWSGIServer):
    places: threading.Semaphore

    def verify_request(self, request: Any, client_address: Any) -> bool:
        return self.places.acquire(blocking=False)

    def finish_request(self, request: Any, client_address: Any) -> None:
        try:
            super().finish_request(request, client_address)
        finally:
            self.places.release()


def serve(application: WSGIApplication, listener: socket.socket, capacity: int) -> None:
    logging.getLogger("werkzeug").setLevel(logging.WARNING)
    host, port = listener.getsockname()[:2]
    server = _BoundedServer(host, port, application, _Handler, fd=listener.fileno())
    server.places = threading.Semaphore(capacity)
    server.serve_forever()

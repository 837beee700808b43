"""Starts the server, and stops it with every run saved."""

from __future__ import annotations

import gc
import signal
import socket
import sys
import threading
from collections.abc import Callable
from importlib import import_module
from importlib.util import find_spec

from ..runs.preparation import compile_elsewhere, load_cached
from ..sim.errors import InputError
from .app import create_application
from .options import ServerOptions

# Browsers keep several idle connections beside a tab's socket.
CONNECTIONS_PER_TAB = 8


def serve(options: ServerOptions, on_ready: Callable[[str], None]) -> None:
    """Serve until SIGTERM or Ctrl-C. `on_ready` gets the address."""
    if options.async_mode == "eventlet" and not find_spec("eventlet"):
        raise InputError("eventlet is not installed; use --async-mode threading")
    listener = _listen(options.host, options.port)
    loop = import_module(f".{options.async_mode}_loop", __package__)
    application = create_application(options)
    capacity = options.limits.connections * CONNECTIONS_PER_TAB + 100
    _allow_open_files(capacity + 100)
    # Python's default lets one busy thread keep the event loop waiting for 5 ms at a time.
    sys.setswitchinterval(0.001)
    stop = threading.Event()
    for number in (signal.SIGINT, signal.SIGTERM):
        signal.signal(number, lambda *_: stop.set())
    application.socketio.start_background_task(application.courier.run, loop.wait_until_readable)
    threading.Thread(target=_finish_starting, daemon=True).start()
    host = "localhost" if options.host in ("0.0.0.0", "::") else options.host
    on_ready(f"http://{f'[{host}]' if ':' in host else host}:{listener.getsockname()[1]}")
    loop.serve(application.wsgi, listener, capacity, stop)
    application.laboratory.close()
    application.hall.close()


def _finish_starting() -> None:
    try:
        load_cached()
    finally:
        # What is loaded by now stays for good, so the collector need never walk through it.
        gc.freeze()
        gc.enable()
    compile_elsewhere()


def _listen(host: str, port: int) -> socket.socket:
    """Without SO_REUSEPORT, under which a second copy would silently share the port."""
    family = socket.AF_INET6 if ":" in host else socket.AF_INET
    try:
        listener = socket.create_server((host, port), family=family, backlog=1024)
    except OSError as error:
        reason = (error.strerror or str(error)).split(" (")[0].lower()
        raise InputError(f"Cannot listen on {host} port {port}: {reason}") from None
    # Or the second packet of each frame waits for the first to be acknowledged.
    listener.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
    return listener


def _allow_open_files(count: int) -> None:
    if sys.platform != "win32":
        import resource

        soft, hard = resource.getrlimit(resource.RLIMIT_NOFILE)
        most = count if hard == resource.RLIM_INFINITY else min(count, hard)
        if 0 <= soft < most:
            resource.setrlimit(resource.RLIMIT_NOFILE, (most, hard))

"""Starts the server, and stops it with every run saved."""

from __future__ import annotations

import gc
import logging
import signal
import socket
import sys
import threading
from collections.abc import Callable
from importlib import import_module
from importlib.util import find_spec

from ..live.compiler import Compiler, CompilerError
from ..live.warm_up import compile_elsewhere, compile_the_rest, load_cached
from ..sim.errors import InputError
from .app import create_application
from .options import ServerOptions

# Browsers keep several idle connections beside a tab's socket.
CONNECTIONS_PER_TAB = 8

_log = logging.getLogger(__name__)


def serve(options: ServerOptions, on_ready: Callable[[str], None]) -> int:
    """Serve until a signal or a fault, and return the exit status. `on_ready` gets the address."""
    if options.async_mode != "threading" and not find_spec(options.async_mode):
        raise InputError(f"{options.async_mode} is not installed; use --async-mode threading")
    listener = _listen(options.host, options.port)
    host = "localhost" if options.host in ("0.0.0.0", "::") else options.host
    address = f"http://{f'[{host}]' if ':' in host else host}:{listener.getsockname()[1]}"
    loop = import_module(f".{options.async_mode}_loop", __package__)
    compiler = compile_elsewhere()
    application = create_application(options)
    socketio = application.socketio
    capacity = options.limits.connections * CONNECTIONS_PER_TAB + 100
    _allow_open_files(2 * capacity + 100)  # Under gevent, a WebSocket takes two.
    # Python's default lets one busy thread keep the event loop waiting for 5 ms at a time.
    sys.setswitchinterval(0.001)
    stop, failed = threading.Event(), threading.Event()
    _on_stop_signals(stop.set)

    def stop_after(task: Callable[..., object], *arguments: object) -> None:
        try:
            task(*arguments)
        except Exception:
            _log.exception("The server hit a fault, and is saving every run before it stops")
            failed.set()
        finally:
            stop.set()

    def wait() -> None:
        while not stop.is_set():
            socketio.sleep(0.05)

    socketio.start_background_task(stop_after, application.outbox.run, loop.wait_until_readable)
    socketio.start_background_task(stop_after, loop.serve, application.wsgi, listener, capacity)
    threading.Thread(target=_finish_starting, args=(compiler,), daemon=True).start()
    on_ready(address)
    stop_after(wait)  # A fault in the event loop itself surfaces here.
    application.open_runs.close()
    application.study_queue.close()
    compiler.close()
    return int(failed.is_set())


def _on_stop_signals(stop: Callable[[], None]) -> None:
    for number in (signal.SIGINT, signal.SIGTERM):
        signal.signal(number, lambda *_: stop())
    if sys.platform == "win32":
        hang_up = signal.SIGBREAK
    else:
        hang_up = signal.SIGHUP
    if signal.getsignal(hang_up) != signal.SIG_IGN:  # As it is under `nohup`.
        signal.signal(hang_up, lambda *_: stop())


def _finish_starting(compiler: Compiler) -> None:
    try:
        load_cached()
    finally:
        # What is loaded by now stays for good, so the collector need never walk through it.
        gc.freeze()
        gc.enable()
    try:
        compile_the_rest(compiler)
    except CompilerError as error:
        _log.warning("Models will be compiled when they are first opened. %s", error)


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

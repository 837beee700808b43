"""Where there is only select(), as on Windows, a class must not bring the server down."""

import os
import resource
import socket
from contextlib import ExitStack, closing
from importlib.util import find_spec

import pytest
import requests

from tests.serving import Server, need
from tests.web.tab import Tab

# Both libraries as they run on Windows. Here select() fails past 1,024 sockets, and there past 512.
AS_ON_WINDOWS = os.environ | {"EVENTLET_HUB": "selects", "GEVENT_LOOP": "libuv"}
SOCKETS = 1100


def open_sockets(stack, server):
    """As browsers do, which keep them for later requests."""
    soft, hard = resource.getrlimit(resource.RLIMIT_NOFILE)
    resource.setrlimit(resource.RLIMIT_NOFILE, (max(soft, 2 * SOCKETS), hard))
    for _ in range(SOCKETS):
        connection = stack.enter_context(socket.create_connection(("127.0.0.1", server.port), 60))
        connection.sendall(b"GET /healthz HTTP/1.1\r\nHost: localhost\r\n\r\n")
        assert connection.recv(4096).startswith(b"HTTP/1.1 200")


@pytest.mark.parametrize("options", [[], ["--async-mode=eventlet"]], ids=["default", "eventlet"])
def test_a_class_of_browsers_leaves_room_for_more(tmp_path, options):
    need(find_spec("gevent"), "gevent")
    with Server(tmp_path, *options, env=AS_ON_WINDOWS) as server, ExitStack() as stack:
        tab = stack.enter_context(closing(Tab(server.url))).open()
        open_sockets(stack, server)
        tab.request("step")
        assert tab.hash_at(1)
        assert requests.get(server.url, timeout=60).status_code == 200
        assert "Traceback" not in server.log

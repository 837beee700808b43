"""However the server is made to stop, each run is saved where it is."""

import signal
import socket
import sys
from contextlib import closing, suppress

import pytest

from tests.serving import COMMAND, Server, eventually
from tests.web.tab import Tab

# It breaks at SIGUSR1, when there is a run to lose.
FAULTY = """
import signal, socket
from forethought.cli import main
def fail(*_):
    raise RuntimeError("a staged fault")
def arm(*_):
    import eventlet.hubs
    {} = fail
signal.signal(signal.SIGUSR1, arm)
main()
"""


def leave_a_run(server, stop):
    """The server's exit status, having checked that the run comes back."""
    with closing(Tab(server.url)) as tab:
        tab.open().request("step")
        reached = tab.hash_at(1)
        status = stop()
    server.start()
    with closing(Tab(server.url)) as again:
        assert again.open(key=tab.key).frame["step"] == 1
        assert again.hash_at(1) == reached
    return status


def test_closing_the_terminal_saves(start_server, tmp_path):
    with start_server(tmp_path) as server:
        assert leave_a_run(server, lambda: server.stop(signal.SIGHUP)) == 0


@pytest.mark.parametrize("broken", ["eventlet.hubs.get_hub().wait", "socket.socket.accept"])
def test_a_fault_in_the_loop_saves(tmp_path, broken):
    def fault():
        server.process.send_signal(signal.SIGUSR1)
        eventually(knock)
        return server.stop()

    def knock():
        with suppress(OSError):
            socket.create_connection(("127.0.0.1", server.port), timeout=1).close()
        return server.process.poll() is not None

    with Server(tmp_path, command=[sys.executable, "-c", FAULTY.format(broken)]) as server:
        assert leave_a_run(server, fault) == 1
        assert "a staged fault" in server.log


def test_under_nohup_the_server_outlives_its_terminal(tmp_path):
    with Server(tmp_path, command=["nohup", *COMMAND]) as server:
        server.process.send_signal(signal.SIGHUP)
        with closing(Tab(server.url)) as tab:
            tab.open().request("step")
            assert tab.hash_at(1)
        assert server.process.poll() is None

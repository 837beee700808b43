"""Every socket test runs in each async mode; in those but its own, eventlet is out of reach."""

import sys
from importlib.util import find_spec

import pytest

from tests.serving import COMMAND, Server, need
from tests.web.tab import Tab

WITHOUT_EVENTLET = [
    sys.executable,
    "-c",
    "import sys; sys.modules['eventlet'] = None; from forethought.cli import main; main()",
]


@pytest.fixture(scope="package", params=["eventlet", "gevent", "threading"])
def start_server(request):
    need(find_spec(request.param), request.param)
    command = COMMAND if request.param == "eventlet" else WITHOUT_EVENTLET
    return lambda folder, *options: Server(
        folder, "--async-mode", request.param, *options, command=command
    )


@pytest.fixture(scope="package")
def server(start_server, tmp_path_factory):
    with start_server(tmp_path_factory.mktemp("server")) as running:
        yield running
        assert "Traceback" not in running.log


@pytest.fixture
def connect(server):
    tabs = []

    def connect_tab(to=server, **options):
        tabs.append(Tab(to.url, **options))
        return tabs[-1]

    yield connect_tab
    for tab in tabs:
        tab.close()

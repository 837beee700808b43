"""Pages, guards and limits."""

import http.client
import subprocess

import pytest
import requests

from forethought.runs.registry import MODELS
from tests.serving import COMMAND, eventually
from tests.web.tab import RefusedError

HANDSHAKE = "/socket.io/?EIO=4&transport=polling"


def status(server, path="/", **headers):
    named = {name.replace("_", "-"): value for name, value in headers.items()}
    return requests.get(server.url + path, headers=named).status_code


def test_pages_come_with_a_content_security_policy(server):
    for path in ("", *MODELS):
        response = requests.get(f"{server.url}/{path}")
        assert response.status_code == 200
        assert "default-src 'self'" in response.headers["Content-Security-Policy"]
    assert requests.get(f"{server.url}/healthz").json() == {"status": "ok"}
    assert status(server, "/chess") == 404


@pytest.mark.parametrize("path", ["/", HANDSHAKE])
def test_other_sites_are_kept_out(server, path):
    assert status(server, path, Origin=server.url) == 200
    for origin in ("http://other.example", "http://127.0.0.1:1", "null", "http://["):
        assert status(server, path, Origin=origin) == 403
    assert status(server, path, Host="other.example", Origin="http://other.example") == 403
    assert status(server, path, Host="other.example", X_Forwarded_Host="localhost") == 403
    assert status(server, path, Sec_Fetch_Site="cross-site", Sec_Fetch_Dest="script") == 403
    assert status(server, path, Sec_Fetch_Site="cross-site", Sec_Fetch_Dest="document") == 200


def test_an_oversized_upload_is_refused_before_it_is_read(server):
    connection = http.client.HTTPConnection("127.0.0.1", server.port, timeout=30)
    connection.request("POST", "/experiments", headers={"Content-Length": str(1 << 31)})
    assert connection.getresponse().status == 413
    connection.close()


def test_a_port_in_use_is_refused(server, tmp_path):
    options = ["--port", str(server.port), "--no-browser", "--data-dir", tmp_path]
    result = subprocess.run([*COMMAND, "serve", *options], capture_output=True, text=True)
    assert result.returncode == 2
    assert f"port {server.port}: address already in use" in result.stderr


def test_a_full_server_says_so(start_server, connect, tmp_path):
    limits = ["runs=2", "connections=3", "connections_per_address=2", "transfers_per_second=0.05"]
    options = ["--proxies=1", *(f"--limit={limit}" for limit in limits)]
    with start_server(tmp_path, *options) as server:

        def visitor(address):
            return connect(server, headers={"X-Forwarded-For": address})

        first, second = visitor("192.0.2.1").open(), visitor("192.0.2.1").open()
        with pytest.raises(RefusedError, match="too many tabs are open from your address"):
            visitor("192.0.2.1")
        third = visitor("192.0.2.2")
        with pytest.raises(RefusedError, match="no room for another visitor"):
            visitor("192.0.2.3")
        with pytest.raises(RefusedError, match="no room for another run"):
            third.open()
        with pytest.raises(RefusedError, match="no room for another run"):
            second.request("restart", runs=[{}, {}])
        assert third.open(watch=first.id).key is None
        download = f"/experiments/{first.id}/history"
        assert status(server, download) == 200
        assert eventually(lambda: status(server, download) == 429)

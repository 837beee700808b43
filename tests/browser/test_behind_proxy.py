"""nginx on loopback ends TLS, with the configuration that the hosting page gives."""

import re
import shutil
import socket
import subprocess

import pytest

from tests.browser.driving import pause, ready, wait_for_step
from tests.serving import Server, eventually, free_port

pytestmark = pytest.mark.skipif(not shutil.which("nginx"), reason="needs nginx")

NGINX = """
daemon off; master_process off; pid nginx.pid; error_log stderr; events {{}}
http {{
  access_log access.log; client_body_temp_path body; proxy_temp_path proxy;
  fastcgi_temp_path unused; uwsgi_temp_path unused; scgi_temp_path unused;
  server {{
    listen 127.0.0.1:{port} ssl; ssl_certificate cert.pem; ssl_certificate_key key.pem;
    {location}
  }}
}}
"""


def is_listening(port):
    with socket.socket() as probe:
        return probe.connect_ex(("127.0.0.1", port)) == 0


@pytest.mark.parametrize("websockets", [True, False])
def test_a_page_plays_behind_tls(new_page, errors, tmp_path, pytestconfig, websockets):
    manual = (pytestconfig.rootpath / "docs/hosting.md").read_text()
    location = re.search(r"```nginx\n(.*?)```", manual, re.DOTALL)[1]
    if not websockets:
        location = re.sub(r".*[Uu]pgrade.*\n", "", location)
    certify = "openssl req -x509 -newkey rsa:2048 -nodes -keyout key.pem -out cert.pem -subj /CN=a"
    subprocess.run(certify.split(), cwd=tmp_path, check=True, capture_output=True)
    port = free_port()
    with Server(tmp_path, "--proxies", "1") as server:
        location = location.replace("5050", str(server.port))
        (tmp_path / "nginx.conf").write_text(NGINX.format(port=port, location=location))
        nginx = subprocess.Popen(["nginx", "-p", tmp_path, "-c", "nginx.conf", "-e", "stderr"])
        try:
            eventually(lambda: is_listening(port))
            page = ready(new_page(f"https://127.0.0.1:{port}/world", ignore_https_errors=True))
            wait_for_step(page, 5)
            assert pause(page) >= 5
            page.close()
        finally:
            nginx.terminate()
            nginx.wait()
    assert ("transport=polling" not in (tmp_path / "access.log").read_text()) == websockets
    if not websockets:
        errors[:] = [error for error in errors if "WebSocket" not in error]

"""A connection that a test can take away."""

from playwright.sync_api import expect

_KEEP_SOCKET = """
window.WebSocket = class extends WebSocket {
  constructor(...settings) {
    if (window.linkIsDown) throw new Error("The link is down");
    super(...settings);
    window.lastSocket = this;
  }
};
window.XMLHttpRequest = class extends XMLHttpRequest {
  send(body) {
    if (window.linkIsDown) throw new Error("The link is down");
    super.send(body);
  }
};
"""


class Outage:
    """Make it before the page loads. Within `with`, the page cannot reach its server."""

    def __init__(self, page):
        self._page = page
        page.add_init_script(_KEEP_SOCKET)

    def __enter__(self):
        self._page.evaluate("window.linkIsDown = true; lastSocket.close()")
        expect(self._page.locator("#notices")).to_contain_text("Reconnecting")

    def __exit__(self, *_):
        self._page.evaluate("window.linkIsDown = false")
        expect(self._page.locator("#notices")).not_to_contain_text("Reconnecting")

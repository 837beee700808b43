"""A network between a browser and a test's own server, which can be made to lose all packets."""

import socket
import threading
from contextlib import suppress


class Relay:
    def __init__(self, port):
        self.drops = set()
        """Of "up" and "down"."""
        self._port, self._sockets = port, []
        self._listener = socket.create_server(("127.0.0.1", 0))
        self.url = f"http://127.0.0.1:{self._listener.getsockname()[1]}"
        threading.Thread(target=self._accept, daemon=True).start()

    def cut_and_mend(self):
        cut, self._sockets = self._sockets, []
        for connection in cut:
            with suppress(OSError):
                connection.shutdown(socket.SHUT_RDWR)
        self.drops = set()

    def __enter__(self):
        return self

    def __exit__(self, *_):
        self._sockets.append(self._listener)
        self.cut_and_mend()
        self._listener.close()

    def _accept(self):
        with suppress(OSError):
            while True:
                near = self._listener.accept()[0]
                far = socket.create_connection(("127.0.0.1", self._port))
                self._sockets += [near, far]
                for way in ((near, far, "up"), (far, near, "down")):
                    threading.Thread(target=self._carry, args=way, daemon=True).start()

    def _carry(self, source, sink, direction):
        with suppress(OSError), source:
            while data := source.recv(1 << 16):
                if direction not in self.drops:
                    sink.sendall(data)
            sink.shutdown(socket.SHUT_WR)

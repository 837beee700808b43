"""How a server is set up."""

from __future__ import annotations

import os
import select
from dataclasses import dataclass, field
from pathlib import Path

from ..live.limits import Limits

LOOPBACK_NAMES = ("localhost", "127.0.0.1", "::1")
# How long a connection may be silent.
IDLE_SECONDS = 75


def only_select() -> bool:
    """Whether eventlet would wait on sockets with select(), as it must on Windows."""
    better = any(hasattr(select, name) for name in ("epoll", "kqueue", "poll"))
    return not better or os.environ.get("EVENTLET_HUB") == "selects"


def default_async_mode() -> str:
    """A class opens more sockets than select() can take."""
    return "gevent" if only_select() else "eventlet"


@dataclass(frozen=True)
class ServerOptions:
    data_dir: Path
    host: str = "127.0.0.1"
    port: int = 5050
    async_mode: str = field(default_factory=default_async_mode)
    allowed_hosts: tuple[str, ...] = ()
    proxies: int = 0
    limits: Limits = field(default_factory=Limits)
    own_files: tuple[Path, ...] = ()

    @property
    def on_loopback(self) -> bool:
        return self.host in LOOPBACK_NAMES or self.host.startswith("127.")

    @property
    def hosted(self) -> bool:
        """Whether strangers may reach this server."""
        return not self.on_loopback or bool(self.allowed_hosts) or self.proxies > 0

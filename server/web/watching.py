"""Keeps watchers with the tab whose link they hold. It uses the disk, so not on the event loop."""

from __future__ import annotations

from ..live.keys import id_of
from ..live.open_runs import OpenRuns
from ..live.player import Player
from .client import Client


def link_of(watch_key: str | None) -> str | None:
    return None if watch_key is None else id_of(f"watch {watch_key}")


def clients_of(player: Player) -> list[Client]:
    return [viewer for viewer in list(player.viewers) if isinstance(viewer, Client)]


def point_links_at(open_runs: OpenRuns, player: Player) -> None:
    """After its owner has opened it, or it has got a new id."""
    links = open_runs.watch_links
    for link in {client.link for client in clients_of(player) if client.link}:
        if (before := links.resolve(link)) == player.id:
            continue
        links.point(link, player.id)
        left = open_runs.in_memory(before)
        for client in clients_of(left) if left else ():
            if client.link == link and not client.owner:
                client.dismiss("moved")


def end_links_to(open_runs: OpenRuns, player: Player) -> None:
    for client in clients_of(player):
        if client.link:
            open_runs.watch_links.end(client.link)
        client.link = None
        if not client.owner:
            client.dismiss("ended")

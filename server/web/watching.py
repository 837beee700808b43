"""Keeps watchers with the tab whose link they hold. It uses the disk, so not on the event loop."""

from __future__ import annotations

from ..live.keys import id_of
from ..live.open_runs import Laboratory
from ..live.player import Player
from .client import Visitor


def link_of(watch_key: str | None) -> str | None:
    return None if watch_key is None else id_of(f"watch {watch_key}")


def visitors_of(player: Player) -> list[Visitor]:
    return [viewer for viewer in list(player.viewers) if isinstance(viewer, Visitor)]


def point_links_at(laboratory: Laboratory, player: Player) -> None:
    """After its owner has opened it, or it has got a new id."""
    links = laboratory.watch_links
    for link in {visitor.link for visitor in visitors_of(player) if visitor.link}:
        if (before := links.resolve(link)) == player.id:
            continue
        links.point(link, player.id)
        left = laboratory.in_memory(before)
        for visitor in visitors_of(left) if left else ():
            if visitor.link == link and not visitor.owner:
                visitor.dismiss("moved")


def end_links_to(laboratory: Laboratory, player: Player) -> None:
    for visitor in visitors_of(player):
        if visitor.link:
            laboratory.watch_links.end(visitor.link)
        visitor.link = None
        if not visitor.owner:
            visitor.dismiss("ended")

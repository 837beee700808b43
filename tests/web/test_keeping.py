"""Undo, receipts for edits, watch links that follow a tab, and forgetting."""

import signal

import pytest
import requests

from tests.serving import eventually
from tests.web.tab import RefusedError

NAMES = {"tab": "lecturer", "watchKey": "a secret"}


def test_the_old_key_keeps_the_run_from_before_a_restart(connect):
    tab = connect().open()
    tab.status_is(touched=False)
    tab.request("step", steps=40)
    before, left_at = tab.key, tab.hash_at(40)
    tab.status_is(touched=True)
    tab.request("restart", seed=2)
    tab.status_is(touched=False)
    assert connect().open(key=before).hash_at(40) == left_at
    assert connect().open(key=tab.key).frame["horizon"] == 0


def test_receipts_tell_which_edits_were_made(connect):
    tab = connect().open()
    tab.send("change", changes={"mode": "learning"}, receipt="made")
    tab.send("change", changes={"mode": "fast"}, receipt="refused")
    tab.request("ping")
    assert connect().open(key=tab.key).welcome["receipts"] == ["made"]


def test_a_watch_link_follows_its_tab_until_it_is_ended(start_server, connect, tmp_path):
    with start_server(tmp_path) as server:
        owner = connect(server).open(names=NAMES)
        link = owner.request("watch_link", watchKey=NAMES["watchKey"])["link"]
        watcher = connect(server).open(watch=link)
        owner.status_is(watchers=1, touched=False)
        owner.request("restart", seed=5)
        eventually(lambda: watcher.received["setup"][-1]["seed"] == 5)
        assert connect(server).open(watch=link).received["setup"][-1]["seed"] == 5
        owner.close()
        watcher.status_is(ownerIsHere=False)

        owner = connect(server).open("crypsis", names=NAMES)
        assert watcher.dismissal() == "moved"
        server.stop(signal.SIGTERM)
        server.start()
        watcher = connect(server)
        assert watcher.request("open", model="world", query={"watch": link})["model"] == "crypsis"
        watcher.open("crypsis", watch=link)
        assert requests.get(f"{server.url}/experiments/{link}/history").ok

        owner = connect(server).open("crypsis", key=owner.key, names=NAMES)
        watcher.status_is(ownerIsHere=True)
        owner.request("end_link")
        assert watcher.dismissal() == "ended"
        owner.status_is(watchers=0)
        with pytest.raises(RefusedError, match="watch link was ended"):
            connect(server).open(watch=link)
        assert not requests.get(f"{server.url}/experiments/{link}/history").ok
        assert not any(owner.id.encode() in message for message in watcher.raw)


def test_forgetting_takes_the_key_and_deletes_the_run(server, connect):
    tab = connect().open()
    (path,) = eventually(lambda: list(server.data_dir.rglob(f"{tab.id}.forethought")))
    requests.post(f"{server.url}/experiments/forget", json={"keys": [tab.id]})
    assert path.exists()
    requests.post(f"{server.url}/experiments/forget", json={"keys": [tab.key]})
    assert (tab.dismissal(), path.exists()) == ("forgotten", False)
    assert "no longer on this server" in connect().open(key=tab.key).notices

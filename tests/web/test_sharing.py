"""Replay links, watch links, files, and coming back to a run."""

import base64
import csv
import io
import json
import signal
import zlib

import pytest
import requests

import forethought
from forethought.formats import save_file
from tests.serving import eventually
from tests.web.tab import RefusedError


def edited_run(tab):
    tab.open(seed=4)
    tab.request("step", steps=150)
    tab.hash_at(150)
    tab.request("change", changes={"mode": "evolution"})
    tab.request("step", steps=50)
    return tab.hash_at(200)


def relinked(text, **changes):
    recipe = json.loads(zlib.decompress(base64.urlsafe_b64decode(text + "=="))) | changes
    return base64.urlsafe_b64encode(zlib.compress(json.dumps(recipe).encode())).decode()


def test_a_replay_link_gives_a_private_copy(connect):
    owner = connect()
    shared = edited_run(owner)
    guest = connect().open(replay=owner.request("share")["replay"], utm_source="mail")
    assert guest.hash_at(200) == shared
    assert guest.key not in (None, owner.key)
    guest.request("step")
    guest.hash_at(201)
    assert owner.frame["step"] == 200


def test_a_link_from_another_revision_says_so(connect):
    text = connect().open().request("share")["replay"]
    assert "made with revision 99" in connect().open(replay=relinked(text, revision=99)).notices


def test_a_long_replay_shows_progress_and_can_be_cancelled(connect):
    text = connect().open("rooms", stop="never").request("share")["replay"]
    guest = connect()
    opening = guest.send("open", model="rooms", query={"replay": relinked(text, clock=5_000_000)})
    eventually(lambda: any(note["share"] for note in guest.received["progress"]))
    guest.request("cancel")
    assert guest.reply_to(opening)["key"]
    assert 0 < guest.frame_where(lambda frame: True)["step"] < 5_000_000


def test_a_watcher_sees_and_asks_but_cannot_control(connect):
    owner = connect().open("rooms")
    watcher = connect().open("rooms", watch=owner.id)
    owner.request("step", steps=9)
    assert watcher.hash_at(9) == owner.hash_at(9)
    assert watcher.request("ask", query="trial")["generation"] == 9
    watcher.request("share")
    for event, payload in [
        *((event, {}) for event in ("play", "pause", "step", "restart")),
        ("seek", {"step": 1}),
        ("speed", {"speed": 1}),
        ("change", {"changes": {"stop": "never"}}),
        ("act", {"action": "any"}),
        ("view", {"view": {}}),
        ("watch_link", {"watchKey": "mine"}),
        ("end_link", {}),
    ]:
        with pytest.raises(RefusedError, match="Watchers cannot control"):
            watcher.request(event, **payload)
    assert watcher.request("copy")["id"] != owner.id
    watcher.request("step")
    watcher.hash_at(10)
    assert owner.frame["step"] == 9
    assert not any(owner.key.encode() in message for message in watcher.raw)
    assert connect().open("rooms", key=owner.id).id != owner.id


def test_a_returning_tab_gets_its_run_and_a_duplicate_gets_a_copy(connect):
    owner = connect()
    left_at = edited_run(owner)
    duplicate = connect().open(key=owner.key, names={"tab": "another"})
    assert (duplicate.hash_at(200), duplicate.id != owner.id) == (left_at, True)
    assert "open in another tab" in duplicate.notices
    back = connect().open(key=owner.key)
    assert owner.dismissal() == "replaced"
    with pytest.raises(RefusedError, match="No experiment"):
        owner.request("change", changes={"mode": "both"})
    assert (back.hash_at(200), back.id) == (left_at, owner.id)


def test_a_download_opens_again_and_resumes(server, connect):
    owner = connect()
    saved_at = edited_run(owner)
    response = requests.get(f"{server.url}/experiments/{owner.id}/file")
    assert "world-seed4-tick200.forethought" in response.headers["Content-Disposition"]
    assert save_file.from_bytes(response.content).experiment.model.hash() == saved_at
    key = requests.post(f"{server.url}/experiments", response.content).json()["key"]
    assert connect().open(key=key).hash_at(200) == saved_at
    cut = requests.post(f"{server.url}/experiments", response.content[:-40])
    assert (cut.status_code, "cut short" in cut.json()["error"]) == (400, True)


def test_tables_cover_every_run(server, connect):
    tab = connect().open(mode="both,random")
    tab.request("step", steps=4)
    tab.hash_at(4)

    def table(name):
        text = requests.get(f"{server.url}/experiments/{tab.id}/{name}").text
        return list(csv.DictReader(io.StringIO(text)))

    history = table("history")
    assert [(row["mode"], int(row["step"])) for row in history] == [
        (mode, step) for mode in ("both", "random") for step in range(5)
    ]
    assert len(table("population")) == int(history[4]["agents"]) + int(history[9]["agents"])


def test_runs_outlive_the_server(start_server, connect, tmp_path):
    with start_server(tmp_path, "--limit", "autosave_seconds=1000") as server:
        tab = connect(server)
        left_at = edited_run(tab)
        spoiled = connect(server).open()
        assert server.stop(signal.SIGTERM) == 0
    (path,) = tmp_path.rglob(f"{spoiled.id}*")
    path.write_bytes(path.read_bytes()[:300])

    with start_server(tmp_path, "--limit", "autosave_seconds=0.2") as server:
        assert "set aside" in connect(server).open(key=spoiled.key).notices
        assert path.with_name(f"{path.name}.bad").exists()
        tab = connect(server).open(key=tab.key)
        assert tab.hash_at(200) == left_at
        tab.request("step", steps=30)
        (path,) = tmp_path.rglob(f"{tab.id}.forethought")
        eventually(lambda: forethought.load(path).step == 230)
        server.stop(signal.SIGKILL)
        server.start()
        assert connect(server).open(key=tab.key).hash_at(230) == tab.hash_at(230)

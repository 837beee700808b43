"""Playing a run over the socket."""

import numpy as np
import pytest

import forethought
from tests.serving import eventually
from tests.web.tab import RefusedError


@pytest.mark.parametrize("transport", ["websocket", "polling"])
def test_playing_and_stepping_give_the_hash_of_python(connect, transport):
    tab = connect(transport=transport).open(seed=7, mode="learning")
    for _ in range(3):
        tab.request("step")
    expected = forethought.run("world", seed=7, steps=3, mode="learning")
    assert tab.hash_at(3) == expected.hash
    tab.request("speed", speed=None)
    tab.request("play")
    tab.frame_where(lambda frame: frame["step"] > 200)
    step = tab.pause()
    assert tab.hash_at(step) == expected.seek(step).hash


def test_each_tab_has_its_own_experiment(connect):
    first, second = connect().open(), connect().open()
    first.request("step", steps=5)
    second.request("step")
    assert first.hash_at(5) != second.hash_at(1)


def test_commands_keep_their_order(connect):
    tab = connect().open()
    for _ in range(15):
        tab.send("play")
        tab.send("pause")
    tab.send("restart")
    tab.send("step", steps=20)
    tab.send("change", changes={"mode": "random"})
    tab.request("step", steps=20)
    assert (
        tab.hash_at(40) == forethought.run("world", steps=20).change(mode="random").advance(20).hash
    )


def test_bad_messages_are_named_and_the_run_goes_on(connect):
    tab = connect().open()
    tab.request("step", steps=10)
    for event, payload, cause in [
        ("change", {"changes": {"colour": 1}}, "Unknown parameter 'colour'"),
        ("change", {"changes": {"mode": "fast"}}, "'mode' should be"),
        ("change", {"changes": {"size": 50}}, "'size' cannot change"),
        ("change", {"changes": {"mode": "both"}, "run": 3}, "no run 3"),
        ("change", {}, "Missing field 'changes'"),
        ("restart", {"runs": [{"size": 10**6}]}, "'size' should be"),
        ("restart", {"seed": "x"}, "'seed'"),
        ("speed", {"speed": -1}, "'speed' should be"),
        ("seek", {"step": None}, "'step' should be"),
        ("act", {"action": "advance"}, "Unknown action 'advance'"),
        ("ask", {"query": "__class__"}, "Unknown query"),
        ("view", {"view": {"mood": 1}}, "Unknown field 'mood'"),
        ("paws", {}, "Unknown event 'paws'"),
    ]:
        with pytest.raises(RefusedError, match=cause):
            tab.request(event, **payload)
    tab.received["reply"].clear()
    tab.client.emit("step", [1, 2])
    with pytest.raises(RefusedError, match="should be an object"):
        tab.reply_to(None)
    tab.request("step", steps=10)
    assert tab.hash_at(20) == forethought.run("world", steps=20).hash


def test_an_address_keeps_the_settings_that_can_be_used(connect):
    tab = connect().open(seed=3, paused=1, sise=9, mode="learning", metabolism="much")
    assert tab.hash_at(0) == forethought.run("world", seed=3, steps=0, mode="learning").hash
    assert "'paused'. Unknown parameter 'sise'; did you mean 'size'? Parameter 'meta" in tab.notices


def test_a_burst_over_polling_is_answered(connect):
    tab = connect(transport="polling").open()
    for request_id in [tab.send("step") for _ in range(40)]:
        tab.reply_to(request_id)
    assert tab.hash_at(40)


def test_history_arrives_in_increments(connect):
    tab = connect().open()
    tab.request("step", steps=30)
    tab.hash_at(30)
    (whole,) = tab.request("history")
    (rest,) = tab.request("history", known=[[whole["edition"], 21]])
    expected = np.array(list(forethought.run("world", steps=30).history.values()), np.float32)
    np.testing.assert_equal(whole["columns"], expected.ravel())
    np.testing.assert_equal(rest["columns"], expected[:, 21:].ravel())


def test_the_past_can_be_questioned_without_moving_the_run(connect):
    tab = connect().open("rooms")
    tab.request("step", steps=60)
    now = tab.hash_at(60)
    answer = tab.request("ask", query="trial", arguments={"maze": 3}, step=12)
    expected = forethought.run("rooms", steps=12).ask("trial", maze=3)
    np.testing.assert_equal(answer["weights"], expected["weights"].ravel())
    assert tab.hash_at(60) == now
    with pytest.raises(RefusedError, match="holds no generation 61"):
        tab.request("ask", query="trial", step=61)


def test_a_fork_keeps_the_original(connect):
    tab = connect().open()
    tab.request("step", steps=300)
    end = tab.hash_at(300)
    tab.request("seek", step=100)
    tab.hash_at(100)
    original = tab.key
    tab.request("change", changes={"mode": "neither"})
    tab.frame_where(lambda frame: frame["horizon"] == 100)
    assert tab.received["setup"][-1]["edits"] == [{"step": 100, "label": "mode = neither"}]
    other = connect().open(key=original)
    other.request("seek", step=300)
    assert other.hash_at(300) == end


def test_a_page_that_does_not_acknowledge_gets_two_frames_only(connect):
    owner, frames = connect().open(playing=True), []
    stalled = connect()
    stalled.client._handle_event = lambda namespace, _, data: frames.append(data[0])
    stalled.send("open", model="world", query={"watch": owner.id})
    eventually(lambda: frames.count("frame") >= 2)
    step = owner.frame["step"]
    owner.frame_where(lambda frame: frame["step"] > step + 5)
    assert frames.count("frame") == 2


def test_a_flood_is_refused_and_harms_nothing(connect):
    tab = connect().open()
    for _ in range(160):
        last = tab.send("pause")
    eventually(lambda: any(reply["id"] == last for reply in tab.received["reply"]))
    assert any("Too many messages" in reply.get("error", "") for reply in tab.received["reply"])
    assert tab.client.connected


def test_an_oversized_message_drops_only_its_sender(connect):
    tab = connect().open()
    tab.send("change", changes={"mode": "x" * 100_000})
    eventually(lambda: not tab.client.connected)
    assert connect().open(key=tab.key).id == tab.id


def test_playing_until_a_step_pauses_there_and_an_earlier_one_rewinds(connect):
    tab = connect().open()
    tab.request("speed", speed=None)
    for step in (777, 40):
        tab.request("play", until=step)
        assert tab.hash_at(step) == forethought.run("world", steps=step).hash


def test_a_step_can_be_taken_tick_by_tick(connect):
    tab = connect().open("neurons", task="xor")
    for move, clock in [
        ({"ticks": 5}, 5),
        ({"steps": 1}, 8),
        ({"ticks": 2}, 10),
        ({"steps": -1}, 8),
    ]:
        tab.request("step", **move)
        tab.frame_where(lambda frame, clock=clock: frame["runs"][0]["clock"] == clock)
    assert tab.hash_at(2) == forethought.run("neurons", task="xor", steps=2).hash

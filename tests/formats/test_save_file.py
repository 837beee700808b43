import io
import json
import zipfile

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

import forethought
from forethought.formats import archive, save_file
from forethought.formats.links import replay_text
from forethought.runs.registry import MODELS
from forethought.sim.errors import InputError

pytestmark = pytest.mark.usefixtures("toy_model")


def edited_toy():
    simulation = forethought.run("toy", seed=3, steps=30).change(stride=3).advance(30)
    return simulation.act("send_home", walker=2).advance(30)


def rewritten(simulation, change):
    manifest, arrays = archive.read_archive(save_file.to_bytes(simulation.experiment))
    arrays = {name: array.copy() for name, array in arrays.items()}
    change(manifest, arrays)
    return archive.write_archive(json.dumps(manifest), arrays)


def zipped(members):
    buffer = io.BytesIO()
    with zipfile.ZipFile(buffer, "w", zipfile.ZIP_DEFLATED, compresslevel=1) as file:
        for name, content in members.items():
            file.writestr(name, content)
    return buffer.getvalue()


def npy_header(**fields):
    buffer = io.BytesIO()
    np.lib.format.write_array_header_1_0(buffer, {"fortran_order": False, **fields})
    return buffer.getvalue()


@pytest.mark.parametrize("model", list(MODELS))
def test_a_resumed_run_equals_an_unbroken_one(model, tmp_path):
    forethought.run(model, seed=2, steps=40).save(tmp_path / "run")
    resumed = forethought.load(tmp_path / "run").advance(25)
    unbroken = forethought.run(model, seed=2, steps=65)
    assert resumed.hash == unbroken.hash
    np.testing.assert_equal(resumed.history, unbroken.history)
    assert resumed.seek(10).hash == unbroken.seek(10).hash


def test_a_file_saved_in_the_past_keeps_the_future(tmp_path):
    simulation = edited_toy()
    end = simulation.hash
    simulation.seek(45).save(tmp_path / "run")
    opened = forethought.load(tmp_path / "run")
    assert (opened.step, opened.parameters["stride"]) == (45, 3)
    assert opened.advance(45).hash == end


def test_a_file_from_older_rules_opens_at_its_state_and_rewinds_from_there(
    toy_model, tmp_path, monkeypatch
):
    old = edited_toy()
    old.save(tmp_path / "run")
    monkeypatch.setattr(toy_model, "revision", 2)
    assert "rules have changed" in save_file.read_file(tmp_path / "run").notice
    with pytest.warns(UserWarning, match="rules have changed"):
        opened = forethought.load(tmp_path / "run")
    np.testing.assert_equal(opened.history, old.history)
    opened.advance(50).save(tmp_path / "run")
    again = forethought.load(tmp_path / "run")
    assert again.seek(90).hash == old.hash
    with pytest.raises(InputError, match="older rules"):
        again.seek(89)
    with pytest.raises(InputError, match="older rules"):
        replay_text(again.experiment, max_seconds=60)


@pytest.mark.parametrize(
    ("change", "message"),
    [
        (lambda m, a: m.update(version=99), "newer Forethought"),
        (lambda m, a: m.update(format="other"), "not a Forethought"),
        (lambda m, a: m.update(horizon=5), "history's steps|beyond the end"),
        (lambda m, a: m["recipe"].update(revision=99), "newer revision"),
        (lambda m, a: m["recipe"].update(model="chess"), "Unknown model 'chess'"),
        (lambda m, a: m["recipe"]["runs"][0]["parameters"].update(stride=99), "'stride'"),
        (lambda m, a: m["recipe"]["runs"][0]["edits"].reverse(), "not in order"),
        (lambda m, a: m["recipe"]["runs"][0]["edits"][1].update(action="hash"), "Unknown action"),
        (lambda m, a: m["runs"][0]["state"].update(edits_applied=7), "edits do not match"),
        (lambda m, a: m["recipe"].update(seed=4), "changed after it was saved"),
        (lambda m, a: m["recipe"]["runs"][0]["parameters"].update(start=1), "changed after"),
        (lambda m, a: m["runs"].clear(), "number of runs"),
        (lambda m, a: a["0/state/places"].fill(-4), "'places' is outside"),
        (lambda m, a: a["0/state/places"].fill(4), "does not match its hash"),
        (lambda m, a: a.pop("0/history"), "history is missing"),
        (lambda m, a: a["0/history"].fill(np.nan), "history's steps"),
    ],
)
def test_an_inconsistent_file_is_refused(change, message):
    with pytest.raises(InputError, match=message):
        save_file.from_bytes(rewritten(edited_toy(), change))


@pytest.mark.parametrize(
    ("members", "message"),
    [
        (lambda: {"word/document.xml": "hello"}, "not a Forethought"),
        (lambda: {"manifest.json": "[" * 100_000}, "damaged"),
        (
            lambda: {"manifest.json": "{}", "a.npy": npy_header(descr="<f8", shape=(10**10,))},
            "claims a size",
        ),
        (
            lambda: {"manifest.json": "{}", "a.npy": npy_header(descr="|O", shape=())},
            "plain numbers",
        ),
    ],
)
def test_a_foreign_or_oversized_archive_is_refused(members, message):
    with pytest.raises(InputError, match=message):
        save_file.from_bytes(zipped(members()))


def test_room_is_asked_for_before_a_file_is_unpacked():
    def refuse(nbytes):
        raise InputError(f"{nbytes >> 20} MB")

    with pytest.raises(InputError, match="130 MB"):
        save_file.from_bytes(zipped({"manifest.json": "{}", "a.npy": bytes(130 << 20)}), refuse)


@given(st.data())
def test_a_cut_or_corrupted_file_is_refused_or_else_whole(data):
    simulation = edited_toy()
    simulation.experiment.seconds = 1.0
    content = bytearray(save_file.to_bytes(simulation.experiment))
    position = data.draw(st.integers(0, len(content) - 1))
    with pytest.raises(InputError):
        save_file.from_bytes(bytes(content[:position]))
    content[position] ^= data.draw(st.integers(1, 255))
    try:
        opened = save_file.from_bytes(bytes(content))
    except InputError:
        return
    assert opened.experiment.model.hash() == simulation.hash


def test_a_failed_write_leaves_the_old_file(tmp_path, monkeypatch):
    def full_disk(_):
        raise OSError("No space left on device")

    path = tmp_path / "run"
    path.write_bytes(b"old")
    monkeypatch.setattr("os.fsync", full_disk)
    with pytest.raises(OSError, match="No space"):
        edited_toy().save(path)
    assert [(file, file.read_bytes()) for file in tmp_path.iterdir()] == [(path, b"old")]


def test_saving_goes_through_a_link_and_names_a_missing_folder(tmp_path):
    (tmp_path / "real").write_bytes(b"old")
    (tmp_path / "link").symlink_to("real")
    edited_toy().save(tmp_path / "link")
    assert forethought.load(tmp_path / "real").step == 90
    with pytest.raises(InputError, match="no folder"):
        edited_toy().save(tmp_path / "absent" / "run")


def test_numpy_can_read_a_save_file(tmp_path):
    simulation = edited_toy()
    simulation.save(tmp_path / "run")
    assert np.load(tmp_path / "run")["0/state/places"].tolist() == simulation.model.places

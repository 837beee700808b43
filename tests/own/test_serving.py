"""`serve --load`: what it refuses, and that nothing else makes a server load code."""

import json
import subprocess
from urllib.error import HTTPError
from urllib.parse import quote
from urllib.request import Request, urlopen

import pytest

import forethought as ft
from forethought.formats import archive, save_file
from forethought.runs.registry import MODELS
from forethought.web.loaded_files import LoadedFile
from tests.own.test_own_models import DRIFT
from tests.serving import COMMAND, Server


@pytest.fixture(autouse=True)
def _forget_models():
    yield
    MODELS.pop("drift", None)


@pytest.mark.parametrize(
    ("names", "said"),
    [
        (["studies.py"], "/studies is taken"),
        (["World.py"], "/world is taken"),
        (["a/x.py", "b/x.py"], "/x is taken"),
        (["notes.txt"], "needs a Python file"),
    ],
)
def test_a_file_that_cannot_have_a_page_is_refused(tmp_path, names, said):
    command = [*COMMAND, "serve", "--no-browser", "--port", "0", "--data-dir", tmp_path / "data"]
    for path in (tmp_path / name for name in names):
        path.parent.mkdir(exist_ok=True)
        path.write_text(DRIFT)
        command += ["--load", path]
    result = subprocess.run(command, capture_output=True, text=True, timeout=60)
    assert (result.returncode, said in result.stderr) == (2, True), result.stderr


def test_a_module_beside_the_file_is_reloaded_and_its_mistakes_have_their_line(tmp_path):
    helper = tmp_path / "drift_helper.py"
    (tmp_path / "drift.py").write_text(
        "from drift_helper import X\n" + DRIFT.replace("self.population.mean()", "X")
    )
    loaded = LoadedFile(tmp_path / "drift.py")

    def save(text):
        helper.write_text(text)
        for _ in range(2):
            loaded.reload_if_changed()
        return loaded.status

    loaded.load()
    assert "No module named 'drift_helper'" in loaded.status.mistake
    first = save("X = 1")
    assert (first.mistake, ft.run("drift", steps=0).metrics) == (None, {"share": 1})
    assert save("\nX = (").mistake.startswith("drift_helper.py, line 2")
    assert loaded.status.edition == first.edition
    commented = save("X = 1  # One.")
    assert (commented.rules == first.rules, commented.edition == first.edition) == (True, False)
    assert save("X = 22").rules != first.rules
    assert ft.run("drift", steps=0).metrics == {"share": 22}


def test_no_address_or_file_makes_the_server_load_code(tmp_path):
    trap, sprung = tmp_path / "trap.py", tmp_path / "sprung"
    trap.write_text(f"open({str(sprung)!r}, 'w').close()\n{DRIFT}")
    (tmp_path / "drift.py").write_text(DRIFT)
    saved = save_file.to_bytes(ft.run(tmp_path / "drift.py", steps=1).experiment)

    with Server(tmp_path / "data", "--load", tmp_path / "drift.py") as server:

        def status(path, body=None, kind="application/octet-stream"):
            try:
                with urlopen(Request(server.url + path, body, {"Content-Type": kind})) as reply:
                    return reply.status
            except HTTPError as error:
                return error.code

        def upload(model, source):
            header, arrays = archive.read_archive(saved, lambda *_: None)
            header["recipe"] |= {"model": model, "source": source}
            return status("/experiments", archive.write_archive(json.dumps(header), arrays))

        assert status("/drift") == status("/drift/code-status") == 200
        assert upload("drift", None) == 200
        for name in ("trap", "trap.py", str(trap)):
            assert status(f"/{quote(name, '')}") == 404
            assert status(f"/{quote(name, '')}/code-status") == 404
            assert status(f"/experiments/tables/{quote(name, '')}", b"a,b") in (400, 404)
            assert upload(name, None) == upload(name, "0" * 16) == 400
    assert not sprung.exists()

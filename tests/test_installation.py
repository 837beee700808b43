"""The wheel, the Procfile and the generated docs."""

import os
import shutil
import subprocess
import sys
import zipfile
from pathlib import Path

import requests

from scripts import reference
from tests.serving import eventually, free_port


def test_the_wheel_holds_every_file_of_the_product(pytestconfig, tmp_path):
    folders = {"server": "", "static": "static/", "templates": "templates/"}
    source = tmp_path / "source"
    for folder in folders:
        skipped = shutil.ignore_patterns("__pycache__")
        shutil.copytree(pytestconfig.rootpath / folder, source / folder, ignore=skipped)
    expected = {
        f"forethought/{prefix}{path.relative_to(source / folder).as_posix()}"
        for folder, prefix in folders.items()
        for path in (source / folder).rglob("*")
        if path.is_file()
    }
    for name in ("pyproject.toml", "README.md"):
        shutil.copy(pytestconfig.rootpath / name, source)
    build = "from setuptools.build_meta import build_wheel; build_wheel('..')"
    subprocess.run([sys.executable, "-c", build], cwd=source, check=True, capture_output=True)
    with zipfile.ZipFile(next(tmp_path.glob("*.whl"))) as wheel:
        assert expected - set(wheel.namelist()) == set()


def test_the_procfile_serves_on_the_given_port(pytestconfig, tmp_path):
    programs, port = Path(sys.executable).parent, free_port()
    env = os.environ | {"PATH": f"{programs}{os.pathsep}{os.environ['PATH']}", "PORT": str(port)}
    env["XDG_DATA_HOME"] = str(tmp_path)
    command = [programs / "honcho", "start"]
    with subprocess.Popen(
        command, cwd=pytestconfig.rootpath, env=env, stdout=subprocess.PIPE, text=True
    ) as honcho:
        try:
            eventually(lambda: f":{port}" in honcho.stdout.readline())
            response = requests.get(f"http://127.0.0.1:{port}/", headers={"Host": "lab.example"})
        finally:
            honcho.terminate()
            # It says goodbye before it stops the server, and gives up if nobody listens.
            honcho.communicate(timeout=60)
    assert response.status_code == 200


def test_the_reference_page_is_up_to_date():
    assert reference.PAGE.read_text(encoding="utf-8") == reference.render(), "run `make docs`"

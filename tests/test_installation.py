"""The wheel, the Procfile and the generated docs."""

import os
import shutil
import subprocess
import sys
from pathlib import Path

import pytest
import requests

from scripts import reference
from tests.serving import eventually, free_port

FOLDERS = {"server": "", "static": "static", "templates": "templates"}


@pytest.fixture(scope="module")
def deployed(pytestconfig, tmp_path_factory):
    """Installed as a platform would: built in one folder, which then moves to another."""
    root, build = pytestconfig.rootpath, tmp_path_factory.mktemp("platform") / "build"
    for folder in FOLDERS:
        shutil.copytree(root / folder, build / folder, ignore=shutil.ignore_patterns("__pycache__"))
    for name in ("pyproject.toml", "README.md", "LICENSE", "Procfile"):
        shutil.copy(root / name, build)
    lines = (root / "requirements.txt").read_text().splitlines()
    (project,) = [line for line in lines if "==" not in line and not line.startswith("#")]
    offline = ["--no-index", "--no-deps", "--no-build-isolation"]
    install = [sys.executable, "-m", "pip", "install", *offline, "--target=site", *project.split()]
    subprocess.run(install, cwd=build, check=True, capture_output=True)
    return build.rename(build.with_name("app"))


def test_the_wheel_holds_every_file_of_the_product(deployed):
    missing = [
        path
        for folder, place in FOLDERS.items()
        for path in (deployed / folder).rglob("*.*")
        if not (
            deployed / "site/forethought" / place / path.relative_to(deployed / folder)
        ).exists()
    ]
    assert missing == []


def test_the_procfile_serves_on_the_given_port(deployed, tmp_path):
    programs, port = Path(sys.executable).parent, free_port()
    env = os.environ | {"PATH": f"{programs}{os.pathsep}{os.environ['PATH']}", "PORT": str(port)}
    env |= {"XDG_DATA_HOME": str(tmp_path), "PYTHONPATH": str(deployed / "site")}
    (deployed / "site/forethought/static/moved.txt").write_text("this copy")
    command = [programs / "honcho", "start"]
    with subprocess.Popen(
        command, cwd=deployed, env=env, stdout=subprocess.PIPE, text=True
    ) as honcho:
        try:
            eventually(lambda: f":{port}" in honcho.stdout.readline())
            home, mark = (
                requests.get(f"http://127.0.0.1:{port}/{path}", headers={"Host": "lab.example"})
                for path in ("", "static/moved.txt")
            )
        finally:
            honcho.terminate()
            # It says goodbye before it stops the server, and gives up if nobody listens.
            honcho.communicate(timeout=60)
    assert home.status_code == 200
    assert mark.text == "this copy"


def test_the_reference_page_is_up_to_date():
    assert reference.PAGE.read_text(encoding="utf-8") == reference.render(), "run `make docs`"

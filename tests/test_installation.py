"""The wheel, with the Procfile and the examples running on it; and the generated docs."""

import json
import os
import shutil
import subprocess
import sys
from pathlib import Path

import nbformat
import pandas
import pytest
import requests
from nbclient import NotebookClient

import forethought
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


@pytest.fixture
def outside(deployed, pytestconfig, tmp_path, monkeypatch):
    shutil.copytree(pytestconfig.rootpath / "examples", tmp_path, dirs_exist_ok=True)
    monkeypatch.chdir(tmp_path)
    monkeypatch.setenv("PYTHONPATH", str(deployed / "site"))
    assert python("-c", "import forethought; print(forethought.__file__)").startswith(str(deployed))
    return tmp_path


def python(*arguments):
    return subprocess.check_output([sys.executable, *arguments], text=True, env=os.environ)


def command(text):
    return python("-m", "forethought", *text.split())


def test_learning_guides_evolution_in_hinton_and_nowlan(outside):
    assert len((outside / "hinton_nowlan.py").read_text().splitlines()) <= 60
    command(
        "study hinton_nowlan.py --vary learning=true,false --seeds 1-10 --workers 1 --out study"
    )
    wrong = pandas.read_csv("study/results.csv").groupby("learning")["wrong"]
    assert wrong.max()[True] < 0.02
    assert wrong.median()[False] > 0.3


def test_seasons_without_a_winter_are_the_plain_world(outside):
    assert len((outside / "seasons.py").read_text().splitlines()) <= 25
    plain = forethought.run("world", steps=300).metrics
    mild, hard = (
        json.loads(command(f"run seasons.py --steps 300 --set year=600 --set winter={w} --json"))
        for w in (0, 1)
    )
    assert (mild["metrics"]["agent_steps"], mild["metrics"]["cold"]) == (plain["agent_steps"], 1)
    assert hard["metrics"]["agents"] < plain["agents"]


def test_the_notebook_finds_what_theory_says(outside):
    NotebookClient(nbformat.read("drift.ipynb", 4), timeout=300).execute()
    variety = pandas.read_csv("drift/history.csv").groupby(["size", "step"])["variety"].mean()
    for (size, step), mean in variety.items():
        assert mean == pytest.approx(0.5 * (1 - 1 / size) ** step, abs=0.05)
    assert "<svg" in (outside / "drift.svg").read_text()


def test_the_citation_names_this_version(pytestconfig):
    citation = (pytestconfig.rootpath / "CITATION.cff").read_text()
    assert f"\nversion: {forethought.__version__}\n" in citation
    assert command("--version") == f"forethought {forethought.__version__}\n"

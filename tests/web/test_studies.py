"""Studies on a hosted copy."""

import psutil
import pytest
import requests

from tests.serving import eventually

LONG = {"model": "world", "seeds": "1-30", "steps": 100_000, "patron": "a"}


@pytest.fixture(scope="module")
def hosted(start_server, tmp_path_factory):
    options = ["--proxies=1", "--limit=study_runs=30"]
    with start_server(tmp_path_factory.mktemp("hosted"), *options) as server:
        yield server
        assert "Traceback" not in server.log


def post(server, path="", **body):
    return requests.post(f"{server.url}/studies{path}", json=body).json()


def status(server, study):
    return requests.get(f"{server.url}/studies/{study}/status").json()


@pytest.mark.parametrize(
    ("change", "cause"),
    [
        ({"seeds": "1-31"}, "allows a study 30 runs"),
        ({"steps": 10**7}, "1,000,000 steps"),
        ({"every": 10}, "samples of history"),
        ({"scheduler": "anywhere"}, "Unknown field 'scheduler'"),
        ({"out": "anywhere"}, "Unknown field 'out'"),
        ({"vary": {"mode": "both, fast"}}, "'mode' should be"),
    ],
)
def test_refusals(hosted, change, cause):
    assert cause in post(hosted, **LONG | change)["error"]


def test_a_shared_study_yields_to_live_runs_and_ends_with_its_last_patron(hosted):
    study = post(hosted, **LONG)["id"]
    assert post(hosted, **LONG | {"patron": "b"})["id"] == study
    small = post(hosted, **LONG | {"steps": 5, "seeds": "1-2"})["id"]
    server = psutil.Process(hosted.process.pid)
    eventually(lambda: any(child.nice() == 19 for child in server.children()))
    for patron in ("a", "stranger"):
        post(hosted, f"/{study}/cancel", patron=patron)
    assert [status(hosted, each)["state"] for each in (study, small)] == ["running", "waiting"]
    post(hosted, f"/{study}/cancel", patron="b")
    assert status(hosted, study)["state"] == "stopped"
    eventually(lambda: status(hosted, small).get("state") == "finished")
    files = f"{hosted.url}/studies/{small}/files"
    assert len(requests.get(f"{files}/results.csv").text.splitlines()) == 3
    assert "Unknown file" in requests.get(f"{files}/study.sqlite").json()["error"]

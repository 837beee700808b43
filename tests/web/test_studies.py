"""Studies on a hosted copy."""

import html
import json
import re
import resource
import shutil
from pathlib import Path

import psutil
import pytest
import requests

from forethought.studies.published import all_presets
from tests.serving import Server, eventually

LONG = {"model": "world", "seeds": "1-30", "steps": 100_000, "requester": "a"}


@pytest.fixture(scope="module")
def start_server():
    """In the default mode alone: these are plain requests, and each study starts a process."""
    return Server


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
        ({"steps": "1.500"}, "could be 1500 or 1.5"),
        ({"every": "often"}, "should be a whole number"),
        ({"scheduler": "anywhere"}, "Unknown field 'scheduler'"),
        ({"out": "anywhere"}, "Unknown field 'out'"),
        ({"vary": {"mode": "both, fast"}}, "'mode' should be"),
    ],
)
def test_refusals(hosted, change, cause):
    assert cause in post(hosted, **LONG | change)["error"]


def test_a_shared_study_yields_to_live_runs_and_ends_with_its_last_requester(hosted):
    study = post(hosted, **LONG)["id"]
    assert post(hosted, **LONG | {"requester": "b"})["id"] == study
    small = post(hosted, **LONG | {"steps": 5, "seeds": "1-2"})["id"]
    server = psutil.Process(hosted.process.pid)
    eventually(lambda: any(child.nice() == 19 for child in server.children()))
    for requester in ("a", "stranger"):
        post(hosted, f"/{study}/cancel", requester=requester)
    assert [status(hosted, each)["state"] for each in (study, small)] == ["running", "waiting"]
    post(hosted, f"/{study}/cancel", requester="b")
    stopped = eventually(lambda: (s := status(hosted, study)).get("state") == "stopped" and s)
    eventually(lambda: status(hosted, small).get("state") == "finished")
    assert status(hosted, study)["done"] == stopped["done"]
    files = f"{hosted.url}/studies/{small}/files"
    assert len(requests.get(f"{files}/results.csv").text.splitlines()) == 3
    assert "Unknown file" in requests.get(f"{files}/study.sqlite").json()["error"]


def presets(server):
    page = requests.get(f"{server.url}/studies").text
    return [json.loads(html.unescape(plan)) for plan in re.findall('data-preset="(.*?)"', page)]


def test_a_class_queues_every_preset_and_others_still_get_a_turn(start_server, tmp_path):
    with start_server(tmp_path, "--proxies=1") as server:
        plans = presets(server)
        assert [list(plan["vary"]) for plan in plans] == [
            list(preset.study.vary) for preset in all_presets()
        ]
        endless = LONG | {"steps": 10**6}
        greedy = [post(server, **endless | {"seeds": f"{n}-400"}) for n in range(1, 6)]
        assert "You have 4 studies in the queue" in greedy[4]["error"]
        wishes = [*plans, *(LONG | {"steps": steps} for steps in range(1, 41 - len(plans)))]
        studies = [
            post(server, **plan | {"requester": str(n)})["id"] for n, plan in enumerate(wishes)
        ]
        answers = [status(server, study) for study in studies]
        assert [answer["ahead"] for answer in answers] == list(range(4, 44))
        for study, answer in zip(studies, answers, strict=True):
            assert post(server, **answer["study"], requester="again")["id"] == study
        elsewhere = {"X-Forwarded-For": "192.0.2.1"}
        order = requests.post(
            f"{server.url}/studies", json=LONG | {"requester": "z"}, headers=elsewhere
        )
        assert status(server, order.json()["id"])["ahead"] == 2


def test_a_study_of_the_first_release_has_its_page(hosted):
    folder = hosted.data_dir / "studies" / ("0" * 20)
    folder.mkdir(parents=True)
    shutil.copy(Path(__file__).parents[1] / "fixtures/format-1/study.sqlite", folder)
    size = status(hosted, folder.name)["size"]
    findings = requests.get(f"{hosted.url}/studies/{folder.name}/findings").json()
    assert f"{size} of {size} runs" in findings["html"]
    assert post(hosted, f"/{folder.name}/resume", requester="a") == {}


@pytest.mark.skipif(not hasattr(resource, "prlimit"), reason="fills the disk by a Linux limit")
def test_a_data_folder_that_takes_nothing_is_named_as_the_cause(start_server, tmp_path):
    def refusal():
        answer = requests.post(f"{server.url}/studies", json=small)
        assert str(tmp_path) not in answer.text
        return answer.status_code, "data folder is full or read-only" in answer.json()["error"]

    small = LONG | {"steps": 5, "seeds": "1"}
    with start_server(tmp_path) as server:
        (tmp_path / "studies").write_text("in the way")
        assert refusal() == (503, True)
        (tmp_path / "studies").unlink()
        usual = resource.prlimit(server.process.pid, resource.RLIMIT_FSIZE)
        resource.prlimit(server.process.pid, resource.RLIMIT_FSIZE, (0, usual[1]))
        assert refusal() == (503, True)
        resource.prlimit(server.process.pid, resource.RLIMIT_FSIZE, usual)
        study = post(server, **small)["id"]
        eventually(lambda: status(server, study).get("state") == "finished")

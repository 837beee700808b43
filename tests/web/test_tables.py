"""A user's table, from the upload to links and files."""

import numpy as np
import pytest
import requests

import forethought
from tests.web.tab import RefusedError

SMALL = "animal;legs;weight;flies\ncrow;2;0,5;yes\ndog;4;21,5;no\nbat;2;0,1;yes\npig;4;90;no\n"


def upload(server, table, model="neurons", **reading):
    return requests.post(f"{server.url}/experiments/tables/{model}", table, params=reading).json()


def training_on(server, tab, table, **reading):
    tab.open("neurons").request("restart", table=upload(server, table, **reading)["token"])
    tab.request("step", steps=20)
    expected = forethought.run("neurons", patterns=table.encode(), reading=reading, steps=20)
    assert tab.hash_at(20) == expected.hash
    return expected


def test_a_small_table_travels_in_a_link(server, connect):
    owner = connect()
    expected = training_on(server, owner, SMALL, target="weight")
    friend = connect().open("neurons", replay=owner.request("share")["replay"])
    assert friend.hash_at(20) == expected.hash


def test_a_large_table_travels_in_a_file_instead(server, connect, tmp_path):
    rows = np.random.default_rng(1).random((300, 6)).round(4)
    owner = connect()
    expected = training_on(server, owner, "\n".join(",".join(map(str, row)) for row in rows))
    with pytest.raises(RefusedError, match="table does not fit in a link"):
        owner.request("share")
    file = tmp_path / "run.forethought"
    file.write_bytes(requests.get(f"{server.url}/experiments/{owner.id}/file").content)
    assert forethought.load(file).advance(5).hash == expected.advance(5).hash


def test_a_table_that_cannot_be_used_leaves_the_run_alone(server, connect):
    tab = connect().open("neurons")
    tab.request("step", steps=3)
    answer = upload(server, SMALL.replace("21,5", "heavy"))
    assert "heavy" in answer["problem"]
    assert "takes no table" in upload(server, SMALL, "world")["error"]
    for token in (answer["token"], "unheard-of"):
        with pytest.raises(RefusedError, match="send it again"):
            tab.request("restart", table=token)
    assert tab.hash_at(3) == forethought.run("neurons", steps=3).hash

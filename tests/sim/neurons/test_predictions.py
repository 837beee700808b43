"""Scores and answers, in the terms of a user's table."""

import csv
import math

import numpy as np
import pandas as pd
import pytest
from sklearn.dummy import DummyClassifier, DummyRegressor
from sklearn.metrics import accuracy_score, root_mean_squared_error

import forethought
from forethought.sim.errors import InputError


@pytest.fixture(scope="module")
def pets():
    random = np.random.default_rng(2)
    size, coat = random.uniform(10, 90, 80).round(1), random.choice(["long", "none", "short"], 80)
    return pd.DataFrame(
        {
            "name": [f"pet {n}" for n in range(80)],
            "size": size,
            "coat": coat,
            "tame": random.choice(["yes", "no"], 80),
            "grams": (100 * size + random.normal(0, 300, 80)).round(),
            "group": 1 + (size > 60),
            "grade": np.digitize(size, [30, 60]) - 1,
            "kind": np.where(size + random.normal(0, 9, 80) > 35, "dog", "cat"),
        }
    )


def trained(pets, target, **settings):
    frame = pets[["name", "size", "coat", "tame", target]]
    return forethought.run("neurons", patterns=frame, steps=60, **settings)


@pytest.mark.parametrize("activation", ["logistic", "sign"])
@pytest.mark.parametrize("target", ["kind", "group", "grade", "grams"])
def test_scores_are_those_that_scikit_learn_gives_the_predictions(pets, target, activation):
    run = trained(pets, target, activation=activation, learning_rate=0.05)
    rows, (score,) = pd.DataFrame(run.predict()), run.scores
    assert rows[target].tolist() == pets[target].tolist()
    train, test = rows[rows.use == "train"], rows[rows.use == "test"]
    is_amount = target == "grams"
    measure = root_mean_squared_error if is_amount else accuracy_score
    guesser = (DummyRegressor if is_amount else DummyClassifier)().fit(train, train[target])
    assert score["baseline"] == pytest.approx(measure(test[target], guesser.predict(test)))
    for part, name in [(test, "test"), (train, "training")]:
        answers = part[f"predicted {target}"].fillna(99)
        assert score[name] == pytest.approx(measure(part[target], answers))
    assert score["text"].startswith("Test: ")
    if is_amount:
        assert math.isnan(run.metrics["accuracy"])
        assert 100 < score["test"] < score["baseline"]
    else:
        assert score["test"] == run.metrics["test_accuracy"]


@pytest.mark.parametrize("target", ["kind", "grade", "grams"])
def test_a_saved_network_answers_some_rows_as_it_did_among_all(pets, target, tmp_path):
    run = trained(pets, target, hidden=2, product=True)
    run.save(tmp_path / "run")
    some = pets[pets.coat == "short"].head(3)
    other_form = some[["tame", "coat", "name", "size"]].replace({"yes": "TRUE", "short": "Short"})
    text = other_form.to_csv(index=False, sep=";", decimal=",").encode()
    answers = forethought.load(tmp_path / "run").predict(text)
    expected = pd.DataFrame(run.predict()).loc[some.index]
    assert answers["name"] == expected["name"].tolist()
    assert answers[f"predicted {target}"] == pytest.approx(expected[f"predicted {target}"].tolist())


def test_a_row_that_cannot_be_answered_keeps_its_place_and_says_why(pets, tmp_path):
    run = trained(pets, "kind")
    text = b"name,size,coat,tame\n=1+1,85,long,no\nb,?,long,no\nc,12,curly,no\nd,11,none,yes\n"
    run.save_predictions(tmp_path / "answers.csv", text)
    assert list(csv.reader((tmp_path / "answers.csv").read_text().splitlines()))[1:] == [
        ["2", "'=1+1", "dog", ""],
        ["3", "b", "", "a gap in size"],
        ["4", "c", "", "the new class 'curly' in coat"],
        ["5", "d", "cat", ""],
    ]


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("size,tame\n1,no\n", "lacks columns that the network needs: coat"),
        ("size,coat,tame\nbig,long,no\n", "Row 2, column A .* not a number"),
        ("size;coat;tame\n1.234;long;no\n", "choose the decimal mark"),
        ("size,coat,tame\n5,curly,no\n", "No row can be answered"),
    ],
)
def test_a_table_that_does_not_fit_is_refused_with_the_cause(pets, text, cause):
    with pytest.raises(InputError, match=cause):
        trained(pets, "kind").predict(text.encode())


def test_one_input_no_header_and_built_in_tasks():
    run = forethought.run("neurons", patterns=b"x,y\n1,low\n?,low\n2,low\n8,high\n9,high\n")
    assert run.predict()["row"] == [2, 4, 5, 6]
    assert run.predict(b"x\n0\n20\n")["predicted y"] == ["low", "high"]
    bare = forethought.run("neurons", patterns=b"0,0,5\n0,1,5\n1,0,5\n1,1,7\n")
    assert bare.predict(b"1,1\n0,1\n")["predicted column C"] == [7, 5]
    assert forethought.run("neurons").predict(b"B,A\n1,1\n0,1\n")["predicted out"] == [1, 0]
    with pytest.raises(InputError, match="makes no predictions"):
        forethought.run("crypsis", steps=0).predict()

import csv
import io
import tracemalloc

import numpy as np
import pytest

from forethought.formats.csv_export import write_rows
from forethought.sim.errors import InputError
from forethought.sim.randomness import stream
from forethought.sim.rooms import model as rooms
from forethought.sim.rooms.mazes import INTRO, KINDS, TRAINING
from forethought.sim.rooms.parameters import RoomsParameters
from forethought.sim.rooms.scoring import marks
from tests.sim.rooms import twin
from tests.sim.rooms.populations import evolved

RANGES = {
    name: (declared["minimum"], declared["maximum"])
    for name, declared in RoomsParameters.declarations().items()
    if "minimum" in declared
}
RESTLESS = {"crossover": 0.7, "unit_gain": 0.4, "unit_loss": 0.02, "weight_limit": 2}


def genomes_of(model):
    return [model.agents.genome(agent) / 32 for agent in range(model.parameters.population)]


@pytest.mark.parametrize("settings", [{}, RESTLESS, {**RESTLESS, "max_units": 3}])
def test_founding_and_breeding_match_the_twin(settings):
    model = evolved(0, population=20, **settings)
    founders, breeding = stream(1, "founders"), stream(1, "breeding")
    genomes = [twin.founder(founders, model.parameters) for _ in range(20)]
    for _ in range(25):
        np.testing.assert_equal(genomes_of(model), genomes)
        assert np.count_nonzero(model.agents.genes) == sum(map(np.count_nonzero, genomes))
        genomes = twin.breed(breeding, genomes, *model.scores[:2], model.parameters)
        model.advance(1)


def test_the_population_learns_to_imagine_and_stops_at_the_target():
    model = evolved(3000, seed=3, stop="target")
    metrics, stopped_at = model.metrics(), model.clock
    assert model.stopped == "target"
    assert min(metrics[f"population_{kind}"] for kind in KINDS) >= 0.95
    assert metrics["unseen_outcomes"] == 1
    assert metrics["units"] <= 30
    trials = [model.ask("trial", {"maze": maze}) for maze in range(1, 25)]
    assert any(thought["imagined"] for trial in trials for thought in trial["thoughts"])

    model.advance(1)
    assert model.clock == stopped_at
    model.retune(model.parameters.changed_live({"stop": "never"}))
    model.advance(1)
    assert (model.clock, model.stopped) == (stopped_at + 1, None)


def test_the_default_seed_tells_the_whole_story_within_a_minute():
    model, history = evolved(0, stop="target"), []
    while not model.stopped and model.clock < 60 * model.default_speed:
        history.append([model.metrics()[f"population_{kind}"] for kind in KINDS])
        model.advance(1)
    reward, punishment, intro = np.transpose(history)
    concrete, imagination = (
        np.argmax(np.minimum(reward, punishment) >= 0.95),
        np.argmax(intro >= 0.75),
    )
    assert model.stopped == "target"
    assert 0 < 3 * concrete < imagination


def test_the_earlier_defaults_still_give_their_run():
    pay = {"small_reward": 9, "small_punishment": 9}
    rates = {"mutation_rate": 0.03, "pruning": 0.02, "unit_gain": 0.01, "unit_loss": 0.006}
    assert evolved(1000, stop="target", crossover=0.8, **pay, **rates).clock == 567


def test_a_run_that_goes_on_remembers_when_it_first_met_the_target():
    stopped_at = evolved(3000, seed=3, stop="target").clock
    model = evolved(stopped_at - 1, seed=3)
    assert np.isnan(model.metrics()["target_at"])
    model.advance(50)
    copy = evolved(0)
    copy.clock = model.clock
    copy.restore_state(model.export_state())
    assert copy.metrics()["target_at"] == stopped_at


def test_cutting_an_evolved_populations_links_leaves_it_at_chance_in_the_intro_room():
    model = evolved(3000, seed=3, stop="target")
    intact, cut = (
        marks(model.agents, TRAINING, model.rules._replace(lobectomy=lobectomy))
        .choices[:, INTRO, :, 1]
        .sum(axis=1)
        for lobectomy in (False, True)
    )
    assert intact.max() == 24
    assert cut.max() <= 12


def test_no_lobectomised_agent_ever_beats_chance_in_the_intro_room():
    model = evolved(0, lobectomy=True)
    for _ in range(200):
        model.advance(1)
        assert model.scores.choices[:, INTRO, :, 1].sum(axis=1).max() <= 12
    metrics = model.metrics()
    assert min(metrics["population_reward"], metrics["population_punishment"]) > 0.9


def test_the_sources_rule_stops_1000_generations_after_the_last_point_gained():
    model = evolved(0, stop="source", lobectomy=True, population=20, max_units=8)
    shares = []
    while not model.stopped:
        shares.append(model.scores.choices[..., 1].sum() / (20 * 72))
        model.advance(1)
    assert model.stopped == "stalled"
    assert shares[-1000] > shares[0] + 0.01
    assert max(shares[-1000:]) < shares[-1000] + 0.01


def test_the_unseen_mazes_never_touch_selection(monkeypatch):
    expected = evolved(10).hash()
    monkeypatch.setattr(rooms, "UNSEEN", rooms.TRAINING)
    model = evolved(0)
    for _ in range(10):
        model.metrics()
        model.advance(1)
    assert model.hash() == expected


@pytest.mark.parametrize(
    "settings",
    [{name: value} for name, ends in RANGES.items() for value in ends]
    + [{name: ends[end] for name, ends in RANGES.items()} for end in (0, 1)],
    ids=str,
)
def test_extreme_settings_run_and_restore(settings):
    model, copy = evolved(4, **settings), evolved(0, seed=2, **settings)
    copy.clock = model.clock
    copy.restore_state(model.export_state())
    for run in (model, copy):
        run.advance(2)
    assert copy.hash() == model.hash()
    assert copy.ask("trial", {})["thoughts"] == model.ask("trial", {})["thoughts"]
    assert [name for name, value in model.metrics().items() if np.isnan(value)] == ["target_at"]


@pytest.mark.parametrize(
    ("name", "damage"),
    [
        ("units", lambda units: units + 48),
        ("units", lambda units: units * 0),
        ("units", lambda units: units[1:]),
        ("genes", lambda genes: genes[1:]),
        ("genes", lambda genes: genes * 100),
        ("genes", lambda genes: genes.astype(float)),
        ("target_at", lambda _: np.array([1])),
        ("generator", lambda generator: generator[:0]),
        ("milestone", lambda milestone: np.array([1, milestone[1]])),
        ("milestone", lambda milestone: np.array([milestone[0], -1])),
    ],
)
def test_a_damaged_state_is_refused_and_changes_nothing(name, damage):
    model = evolved(0)
    state, before = model.export_state(), model.hash()
    with pytest.raises(InputError, match="inconsistent"):
        model.restore_state({**state, name: damage(state[name])})
    assert model.hash() == before


def test_the_population_table_holds_each_genome():
    model = evolved(3, population=5)
    header, rows = model.population()
    cells = [row[header.index("weights")] for row in rows]
    np.testing.assert_equal([np.loadtxt(cell.split(";")) for cell in cells], genomes_of(model))


def test_the_genomes_csv_holds_plain_numbers():
    model, text = evolved(0, population=20), io.StringIO()
    write_rows(text, model.population().rows)
    cells = [row[-1] for row in csv.reader(text.getvalue().splitlines())]
    assert any(cell.startswith("-") for cell in cells)
    np.testing.assert_equal([np.loadtxt(cell.split(";")) for cell in cells], genomes_of(model))


@pytest.mark.parametrize("text", ["-1+1", "-1 -A1", "-2; =1", "-cmd", "+1", "-1\t=2", "@A1"])
def test_text_that_only_starts_like_a_number_is_still_guarded(text):
    file = io.StringIO()
    write_rows(file, [[text, "-1", "-1e-05"]])
    assert file.getvalue() == f"'{text},-1,-1e-05\n"


@pytest.mark.parametrize("size", [2, 300])
def test_the_memory_that_is_asked_for_is_enough(size):
    settings = {"population": size, "patience": 16, "unit_gain": 1, "unit_loss": 0}
    model = evolved(1, **settings)
    model.warm_up()
    tracemalloc.start()
    evolved(60, **settings).warm_up()
    peak = tracemalloc.get_traced_memory()[1]
    tracemalloc.stop()
    assert peak < model.bytes_needed(model.parameters, {}) < 1.5 * peak + 1_000_000

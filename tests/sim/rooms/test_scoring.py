import numpy as np
import pytest

from forethought.sim.errors import InputError
from forethought.sim.rooms import genome, memory
from forethought.sim.rooms.mazes import KINDS, MAZES, trials
from forethought.sim.rooms.scoring import marks
from tests.sim.rooms import twin
from tests.sim.rooms.populations import evolved


def assert_scores_match_the_twin(model, agents):
    for agent in agents:
        expected = twin.score(model.agents.genome(agent) / memory.ONE, model.parameters)
        np.testing.assert_equal([column[agent] for column in model.scores], list(expected))


@pytest.mark.parametrize("generations", [0, 150])
@pytest.mark.parametrize(
    "settings", [{}, {"lobectomy": True}, {"lingering_cue": True}, {"patience": 2, "time_out": 3}]
)
def test_scores_match_the_twin(generations, settings):
    assert_scores_match_the_twin(evolved(generations, **settings), range(8))


def test_networks_that_end_on_either_side_of_a_block_match_the_twin():
    sizes = np.array([48, 2, 47, 7, 41, 8, 40, 9])
    model = evolved(0, population=len(sizes))
    count = (sizes * (genome.FROM_UNITS + sizes)).sum()
    genes = np.random.default_rng(1).integers(-40, 41, count, np.int16)
    model.restore_state({**model.export_state(), "units": sizes, "genes": genes})
    assert_scores_match_the_twin(model, range(len(sizes)))


@pytest.mark.parametrize("signs", [[1], [-1], [-1, 1]])
def test_the_heaviest_weights_do_not_overflow(signs):
    model = evolved(0, population=2)
    genes = np.random.default_rng(1).choice(signs, model.agents.genes.size)
    heaviest = (genes * genome.MAX_WEIGHT * memory.ONE).astype(np.int16)
    model.restore_state({**model.export_state(), "units": np.array([48, 48]), "genes": heaviest})
    assert_scores_match_the_twin(model, range(2))


@pytest.mark.parametrize("generations", [0, 200])
@pytest.mark.parametrize("settings", [{}, {"lobectomy": True}, {"lingering_cue": True}])
def test_a_trial_shows_the_real_activations(generations, settings):
    model = evolved(generations, **settings)
    for number, kind in np.ndindex(len(MAZES), len(KINDS)):
        trial, maze = model.ask("trial", {"maze": number + 1, "start": KINDS[kind]}), MAZES[number]
        ticks, _ = twin.run_trial(
            trial["weights"], maze.results(), maze.colours[kind], model.parameters
        )
        shown = [[thought[name] for name in twin.Tick._fields] for thought in trial["thoughts"]]
        assert shown == [list(tick) for tick in ticks]
        if model.parameters.lobectomy:
            assert {thought["prompt"] for thought in trial["thoughts"]} == {"offered"}


@pytest.mark.parametrize("settings", [{}, {"lingering_cue": True}])
def test_trials_run_together_score_as_they_do_one_by_one(settings):
    model = evolved(5, **settings)
    together = marks(model.agents, trials(range(len(MAZES))), model.rules)
    apart = [
        marks(model.agents, trials([maze], [kind]), model.rules)
        for maze, kind in np.ndindex(len(MAZES), len(KINDS))
    ]
    np.testing.assert_equal(list(together), [sum(column) for column in zip(*apart, strict=True)])


def test_metrics_match_the_twin():
    model = evolved(30, population=12)
    weights = [model.agents.genome(agent) / memory.ONE for agent in range(12)]
    choices = sum(twin.score(genes, model.parameters)[3] for genes in weights)
    _, _, best_exits, unseen = twin.score(weights[model.best], model.parameters, MAZES[24:])
    metrics = model.metrics()
    assert metrics["best_fitness"] == model.scores.fitness.max()
    assert metrics["unseen_outcomes"] == best_exits / 72
    for index, kind in enumerate(KINDS):
        assert metrics[f"population_{kind}"] == choices[index, :, 1].sum() / (12 * 24)
        assert metrics[f"unseen_{kind}"] == unseen[index, :, 1].sum() / 24
        for door, (wrong, correct) in zip(["left", "right"], choices[index, :2], strict=True):
            expected = correct / (wrong + correct) if wrong + correct else 0.5
            assert metrics[f"{kind}_{door}"] == expected


@pytest.mark.parametrize("bad", [{"maze": 0}, {"maze": 49}, {"start": "attic"}])
def test_a_trial_that_does_not_exist_is_refused(bad):
    with pytest.raises(InputError, match=next(iter(bad))):
        evolved(0).ask("trial", bad)

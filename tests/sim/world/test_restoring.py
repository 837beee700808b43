import numpy as np
import pytest

from forethought.sim.errors import InputError
from tests.sim.world.worlds import busy_world


@pytest.fixture
def state():
    world = busy_world()
    world.advance(40)
    return world.export_state()


@pytest.mark.parametrize(
    ("name", "value", "complaint"),
    [
        ("agent_cell", 0, "wall"),
        ("agent_cell", 10**6, "outside"),
        ("agent_cell", lambda state: state["agent_cell"][1], "two on one cell"),
        ("agent_cell", lambda state: state["remains"][0], "taken"),
        ("predator_cell", lambda state: state["agent_cell"][0], "taken"),
        ("predator_cell", lambda state: state["trees"][0], "taken"),
        ("grass", lambda state: state["stones"][0], "taken"),
        ("trees", lambda state: state["trees"][1], "two on one cell"),
        ("agent_id", lambda state: state["agent_id"][1], "id"),
        ("agent_born", 41, "future"),
        ("agent_facing", 4, "outside"),
        ("predator_facing", 200, "outside"),
        ("agent_fate", 3, "outside"),
        ("agent_sight", 25 << 16, "sighting"),
        ("agent_energy", np.nan, "finite"),
        ("agent_felt_energy", 1e300, "outside"),
        ("brains", np.inf, "finite"),
        ("genomes", 16, "outside"),
        ("grave_cause", 7, "outside"),
        ("tally_painted_predators", 10**9, "outside"),
        ("meat", -1, "outside"),
        ("tally_agents", 500, "shape"),
        ("tally_predators", 10**12, "outside"),
    ],
)
def test_an_impossible_state_is_refused(state, name, value, complaint):
    state[name][0] = value(state) if callable(value) else value
    world = busy_world()
    world.clock = 40
    before = world.hash()
    with pytest.raises(InputError, match=complaint):
        world.restore_state(state)
    assert world.hash() == before


def test_every_array_is_needed_whole(state):
    world = busy_world()
    for name, array in state.items():
        missing = {other: state[other] for other in state if other != name}
        for broken in (missing, state | {name: array[None]}, state | {name: array.astype("c16")}):
            with pytest.raises(InputError, match=name):
                world.restore_state(broken)


def test_a_restored_world_goes_on_alike(state):
    original, copy = busy_world(), busy_world(seed=2)
    copy.clock = 40
    copy.restore_state(state)
    original.advance(240)
    copy.advance(200)
    assert copy.hash() == original.hash()

import pytest

from forethought.sim.world.model import World
from tests.sim.world.worlds import assert_lawful, new_world


@pytest.mark.parametrize(
    "settings", [{}, {"size": 20, "founders": 1}, {"size": 200, "founders": 1000}]
)
def test_the_bytes_of_a_new_world_are_known_beforehand(settings):
    world = new_world(**settings)
    needed = World.bytes_needed(world.parameters, {})
    assert needed == world.nbytes
    world.advance(1)
    assert needed == world.nbytes


def test_room_follows_the_population_both_ways_and_leaves_the_run_alone():
    stepped, at_once = (new_world(size=200, founders=1000) for _ in range(2))
    sizes = [stepped.nbytes]
    for _ in range(100):
        stepped.advance(1)
        sizes.append(stepped.nbytes)
    at_once.advance(100)
    assert 3 * sizes[-1] < sizes[0] < max(sizes)
    assert stepped.hash() == at_once.hash()
    assert_lawful(stepped)

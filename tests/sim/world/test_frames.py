"""The frame kernel against the same frame in NumPy."""

import numpy as np
import pytest

import forethought
from forethought.sim.world.frames import frame
from forethought.sim.world.meadow import (
    AGENT,
    COVER,
    FULL,
    GRASS,
    PREDATOR,
    REMAINS,
    STONE,
    TREE,
    WALL,
    living,
)


def plain_frame(meadow, size):
    inside = meadow.cells.reshape(size + 2 * WALL, -1)[WALL:-WALL, WALL:-WALL].copy()
    ground = inside & COVER
    layers = [ground == STONE, ground == TREE, ground == REMAINS, inside & AGENT, inside & PREDATOR]
    agents, predators = (group.take(np.argsort(group["cell"])) for group in living(meadow))

    def of_all(field):
        return np.concatenate([agents[field], predators[field]])

    energy = np.minimum(of_all("energy") * (8 / FULL), 7).astype(np.uint8)
    wounds = np.ceil((FULL - of_all("health")) * (3 / FULL) - 0.15).astype(np.uint8)
    return {
        "size": size,
        "grass": np.packbits(ground == GRASS, bitorder="little"),
        "things": gaps(np.flatnonzero(np.array(layers, bool))),
        "ids": of_all("id").astype(np.uint8),
        "looks": of_all("facing") | energy << 2 | wounds << 5,
    }


def gaps(numbers):
    """Each number as a byte, its distance from the one before. A 255 adds to the next byte."""
    carries, rests = np.divmod(np.diff(numbers, prepend=0), 255)
    packed = np.full(len(numbers) + int(carries.sum()), 255, np.uint8)
    packed[np.cumsum(carries + 1) - 1] = rests
    return packed


@pytest.mark.parametrize(
    "settings",
    [{}, {"size": 21, "founders": 1000}, {"size": 150, "stones": 0, "predator_life": "breeding"}],
)
def test_the_frame_equals_its_twin(settings):
    world = forethought.run("world", steps=0, **settings).model
    for _ in range(10):
        size = world.parameters.size
        np.testing.assert_equal(frame(world.meadow, size), plain_frame(world.meadow, size))
        world.advance(20)

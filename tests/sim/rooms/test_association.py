"""The memory as a network recalls exactly what the kernel's look-up does."""

from itertools import combinations, product

import numpy as np

from forethought.sim.rooms import memory
from forethought.sim.rooms.mazes import MAZES, RESULT_TABLES
from forethought.sim.rooms.reading.association import links_of, recall
from tests.sim.rooms import twin
from tests.sim.rooms.populations import evolved

GROUPS = ["room"] * 3 + ["door"] * 2 + ["result"] * 8


def test_the_links_join_the_units_that_stand_together_in_a_triplet():
    model = evolved(0, population=2)
    for maze, layout in enumerate(MAZES):
        together = {
            (first, second)
            for _, _, units in twin.stored_triplets(layout.results())
            for first, second in combinations(np.flatnonzero(units).tolist(), 2)
            if GROUPS[first] != GROUPS[second]
        }
        shown = model.ask("trial", {"maze": maze + 1})["memory_links"]
        assert list(map(tuple, shown)) == sorted(together)
        assert (links_of(maze) == links_of(maze).T).all()


def test_the_network_recalls_what_the_kernel_does_for_every_order_of_cues_and_every_tie():
    room_cues = product([-memory.ONE, 0, memory.ONE, memory.ONE + 1], repeat=3)
    for rooms, doors, here in product(room_cues, [(0, 0), (-1, 0), (1, 0)], range(3)):
        cue = np.array(rooms + doors, np.int16)
        room, door = memory.recalled_room(cue, here), memory.recalled_door(cue)
        for maze, results in enumerate(RESULT_TABLES):
            active = memory.triplet(room, door, int(results[room, door]))
            expected = [active >> unit & 1 for unit in range(len(GROUPS))]
            assert recall(links_of(maze), here, rooms + doors) == expected

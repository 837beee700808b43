import numpy as np
import pytest

from forethought.sim.rooms.mazes import FIRST_EXIT, INTRO, MAZES, TRAINING, UNSEEN


def test_the_two_halves_make_up_48_different_mazes():
    assert len({maze.results().tobytes() for maze in MAZES}) == 48
    assert [maze.unseen for maze in MAZES] == [False] * 24 + [True] * 24


def test_every_maze_is_a_triple_t_with_rewards_and_punishments_apart():
    for maze in MAZES:
        reward, punishment, intro = (set(maze.results()[room].tolist()) for room in maze.colours)
        assert (reward, punishment, intro) == ({3, 4}, {5, 6}, set(maze.colours[:2]))


@pytest.mark.parametrize("trials", [TRAINING, UNSEEN], ids=["training", "unseen"])
def test_nothing_within_the_intro_room_hints_at_its_correct_door(trials):
    correct_doors = {}
    for results, start, kind, door, _ in zip(*trials, strict=True):
        if kind == INTRO:
            assert (results[start] < FIRST_EXIT).all()
            correct_doors.setdefault((start, *results[start]), []).append(door)
    assert [np.mean(doors) for doors in correct_doors.values()] == [0.5] * 6

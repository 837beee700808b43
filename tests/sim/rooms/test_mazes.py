import numpy as np
import pytest

from forethought.sim.rooms.mazes import FIRST_EXIT, INTRO, MAZES


def test_the_two_halves_make_up_48_different_mazes():
    assert len({maze.results().tobytes() for maze in MAZES}) == 48
    assert [maze.unseen for maze in MAZES] == [False] * 24 + [True] * 24


def test_every_maze_is_a_triple_t_with_rewards_and_punishments_apart():
    for maze in MAZES:
        reward, punishment, intro = (set(maze.results()[room].tolist()) for room in maze.colours)
        assert (reward, punishment, intro) == ({3, 4}, {5, 6}, set(maze.colours[:2]))


@pytest.mark.parametrize("half", [MAZES[:24], MAZES[24:]], ids=["training", "unseen"])
def test_nothing_within_the_intro_room_hints_at_its_correct_door(half):
    correct_doors = {}
    for maze in half:
        intro = maze.colours[INTRO]
        in_sight = maze.results()[intro]
        assert (in_sight < FIRST_EXIT).all()
        correct_doors.setdefault((intro, *in_sight), []).append(maze.correct_doors[INTRO])
    assert [np.mean(doors) for doors in correct_doors.values()] == [0.5] * 6

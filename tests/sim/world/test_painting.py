import math

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

import forethought
from forethought.sim.errors import InputError
from forethought.sim.world.meadow import AGENT, COVER, COVERS, PREDATOR, WALL
from tests.sim.world.worlds import (
    SEEDS,
    assert_lawful,
    busy_world,
    change,
    examples,
    new_world,
    path_of,
)

FLAGS = {"agents": AGENT, "predators": PREDATOR}
STROKES = st.fixed_dictionaries(
    {
        "thing": st.sampled_from(["grass", "stones", "trees", *FLAGS]),
        "points": st.lists(st.tuples(st.integers(0, 26), st.integers(0, 26)), min_size=1),
        "radius": st.integers(0, 4),
    }
)


def plainly_edited(world, action, thing, points, radius):
    size = world.parameters.size
    grid = world.meadow.cells.reshape(size + 2 * WALL, -1).astype(int)
    inside = grid[WALL:-WALL, WALL:-WALL]
    for (y, x), content in np.ndenumerate(inside):
        if all((x - a) ** 2 + (y - b) ** 2 > radius**2 + radius for a, b in points):
            continue
        if action == "erase" and thing in FLAGS:
            inside[y, x] &= ~FLAGS[thing]
        elif action == "erase" and content & COVER == COVERS[thing]:
            inside[y, x] &= ~COVER
        elif action == "paint" and thing in FLAGS and content in (0, COVERS["grass"]):
            inside[y, x] += FLAGS[thing]
        elif action == "paint" and thing in COVERS and not content & (AGENT | PREDATOR):
            inside[y, x] = COVERS[thing]
    return grid.ravel()


@examples(25)
@given(SEEDS, st.lists(st.tuples(st.sampled_from(["paint", "erase"]), STROKES), min_size=3))
def test_strokes_change_just_their_cells_and_keep_the_laws(seed, edits):
    world = busy_world(seed)
    for action, stroke in edits:
        expected = plainly_edited(world, action, **stroke)
        world.act(action, stroke)
        assert np.array_equal(world.meadow.cells, expected)
        assert_lawful(world)
        world.advance(3)
        assert_lawful(world)


def test_a_fixed_number_of_predators_follows_the_brush_until_it_is_set_again():
    world = new_world(agent_damage=0)
    everywhere = [(x, y) for x in range(5, 100, 10) for y in range(5, 100, 10)]
    for edit, low, high in (
        (lambda: world.act("paint", {"thing": "predators", "points": everywhere}), 100, 150),
        (
            lambda: world.act("erase", {"thing": "predators", "points": everywhere, "radius": 8}),
            0,
            0,
        ),
        (lambda: change(world, predators=7), 7, 7),
    ):
        edit()
        world.advance(10)
        assert low <= world.metrics()["predators"] <= high


def test_painted_agents_revive_a_world_and_are_the_same_in_every_mode():
    worlds = [new_world(mode=mode, founders=1, size=20) for mode in ("both", "random")]
    for world in worlds:
        world.act(
            "erase",
            {"thing": "agents", "points": [(5, 5), (5, 14), (14, 5), (14, 14)], "radius": 8},
        )
        assert (world.stopped, world.metrics()["deaths_eraser"]) == ("extinct", 1)
        world.act("paint", {"thing": "agents", "points": [(9, 9)], "radius": 2})
        assert world.stopped is None
    assert worlds[0].hash() == worlds[1].hash()
    assert worlds[0].metrics()["diversity"] == pytest.approx(0.5, abs=0.02)


@pytest.mark.parametrize(
    "fault",
    [
        {"thing": "lava"},
        {"points": []},
        {"points": [(-1, 0)]},
        {"points": [(1, 1)] * 201},
        {"radius": 9},
    ],
)
def test_a_bad_stroke_is_refused_by_name(fault):
    with pytest.raises(InputError, match=next(iter(fault))):
        new_world().act("paint", {"thing": "grass", "points": [(1, 1)]} | fault)


def test_python_takes_points_as_tuples_and_numpy_numbers():
    def painted(points):
        return forethought.run("world", steps=0).act("paint", thing="trees", points=points).hash

    assert painted([(1, np.int64(2))]) == painted([[1, 2]]) != painted([[2, 1]])


def plain_points(start, moves):
    points = [start]
    for right, down in moves:
        (x, y), length = points[-1], max(abs(right), abs(down))
        for along in range(1, length + 1):
            points.append(
                (
                    x + math.floor(right * along / length + 0.5),
                    y + math.floor(down * along / length + 0.5),
                )
            )
    return points


SWEEPS = st.tuples(
    st.sampled_from(["paint", "erase"]),
    st.sampled_from(["grass", "stones", "trees", *FLAGS]),
    st.tuples(st.integers(-9, 33), st.integers(-9, 33)),
    st.lists(st.tuples(st.integers(-32, 31), st.integers(-32, 31)), max_size=4),
    st.integers(0, 4),
)


@examples(25)
@given(SEEDS, st.lists(SWEEPS, min_size=3))
def test_sweeps_change_just_their_cells_and_otherwise_nothing(seed, sweeps):
    world = busy_world(seed)
    for action, thing, start, moves, radius in sweeps:
        points = plain_points(start, moves)[:: 3 if action == "paint" and thing in FLAGS else 1]
        expected = plainly_edited(world, action, thing, points, radius)
        sweep = {"path": path_of(start, *moves), "radius": radius}
        world.act(f"{action}_{thing}", sweep)
        assert np.array_equal(world.meadow.cells, expected)
        once = world.hash()
        world.act(f"{action}_{thing}", sweep)
        assert world.hash() == once
        assert_lawful(world)
        world.advance(3)


@pytest.mark.parametrize("path", ["", "gg", "ggggg", "gg gg", "gggg\n", "ggé1", "g" * 86, [[1, 1]]])
def test_a_bad_path_is_refused_before_any_world_sees_it(path):
    with pytest.raises(InputError, match=r"(?i)path"):
        type(new_world()).parse_request("action", "paint_grass", {"path": path})


@pytest.mark.parametrize(("number", "expected"), [(0, 3), (20, 23), (54, 57), (80, 83)])
def test_painted_predators_add_to_a_number_that_was_only_just_set(number, expected):
    world = new_world(
        agent_damage=0, stones=0, trees=0, founders=1, metabolism=0, predator_damage=0
    )
    change(world, predators=number)
    world.act("paint_predators", {"path": path_of((10, 10), (6, 0))})
    world.advance(5)
    assert world.metrics()["predators"] == expected
    assert {54, 55, 56} <= set(world.export_state()["predator_id"])


@pytest.mark.parametrize(
    ("life", "recorded"), [("fixed", "cc2f0c41b154b101"), ("breeding", "937aad55f6eb01a8")]
)
def test_strokes_of_points_replay_as_they_were_recorded(life, recorded):
    world = new_world(predator_life=life)
    world.advance(20)
    change(world, predators=0)
    for action, thing in (
        ("paint", "predators"),
        ("paint", "grass"),
        ("paint", "grass"),
        ("erase", "predators"),
        ("paint", "agents"),
        ("erase", "trees"),
        ("erase", "agents"),
    ):
        world.act(action, {"thing": thing, "points": [[40, 40], [43, 41]], "radius": 2})
        world.advance(1)
    world.advance(50)
    assert world.hash() == recorded

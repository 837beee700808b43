"""A class of plain NumPy gets all that a built-in model has, or is told what is in the way."""

import json
import random
import subprocess
import sys
import time
from functools import cached_property

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from hypothesis.extra import numpy as arrays

import forethought as ft
from forethought.formats import archive, save_file
from forethought.formats.links import recipe_from_replay, replay_text
from forethought.models import Crypsis, Neurons, Rooms, World
from forethought.own import found_state
from forethought.runs.registry import MODELS, admit
from tests.serving import COMMAND

DRIFT = '''
import forethought as ft

class Drift(ft.Model):
    """Can chance alone remove a gene?"""
    N: int = ft.parameter(100, "Individuals", between=(2, 10_000))
    flips: float = ft.parameter(0, "Chance of a mutation", between=(0, 1))

    def setup(self):
        self.population = self.random.random(self.N) < 0.5

    def update(self):
        self.population = self.random.choice(self.population, len(self.population))
        self.population ^= self.random.random(len(self.population)) < self.flips

    def metrics(self):
        return {"share": self.population.mean()}
'''


@pytest.fixture(autouse=True)
def _forget_models():
    known = set(MODELS)
    yield
    for name in MODELS.keys() - known:
        del MODELS[name]


@pytest.fixture
def file(tmp_path):
    (tmp_path / "drift.py").write_text(DRIFT)
    return tmp_path / "drift.py"


def command(*arguments):
    return subprocess.run([*COMMAND, *map(str, arguments)], capture_output=True, text=True)


class Walk(ft.Model):
    stride = ft.parameter(1.0, between=(0, 9))
    way = ft.parameter("Up", choices=["Up", "Down"])

    def setup(self):
        self.place, self.trail = 0.0, []

    def update(self):
        self.place += self.random.random() * self.stride * {"Up": 1, "Down": -1}[self.way]
        self.trail.append((self.step, self.place))

    def metrics(self):
        return {"place": self.place}

    def stopped(self):
        return self.place > 100 and "arrived"

    @ft.action
    def move(self, to: float = 0):
        self.place = to
        self.trail.append(1 / (to + 1))


def test_a_run_equals_the_bare_loop(file):
    chance = np.random.default_rng(7)
    genes = chance.random(30) < 0.5
    for _ in range(5):
        genes = chance.choice(genes, 30)
        chance.random(30)
    run = ft.run(file, seed=7, steps=5, N=30)
    assert run.model.population.tolist() == genes.tolist()
    assert [row["population"] for row in run.weights] == genes.tolist()
    assert run.history["share"][-1] == genes.mean()


def test_edits_rewind_links_and_saves(tmp_path):
    run = ft.run(Walk, steps=10).change(way="down").advance(5).act("move", to=3).advance(5)
    end, replay = run.hash, recipe_from_replay(replay_text(run.experiment, 60))
    assert run.seek(8).hash == ft.run(Walk, steps=8).hash
    run.save(tmp_path / "walk")
    assert ft.load(tmp_path / "walk").seek(20).hash == end
    replayed = replay.start()
    replayed.reach(replay.clock)
    assert replayed.model.hash() == end
    assert ft.run(Walk, steps=10_000).stopped == "arrived"


def test_a_parameter_that_setup_reads_needs_a_restart(file):
    run = ft.run(file, steps=1).change(flips=0.5)
    with pytest.raises(ft.InputError, match="'n' cannot change in mid-run"):
        run.change(N=5)


def test_a_parameter_is_whole_only_if_its_default_and_its_range_are():
    declared = {
        "share": ft.parameter(0, between=(0, 0.5)),
        "count": ft.parameter(np.int64(2), between=(1, 1e4)),
    }
    run = ft.run(walk_with(**declared), steps=0, share="0,25", count="1,000")
    assert (run.model.share, repr(run.model.count)) == (0.25, "1000")


def test_the_command_line_takes_a_file_and_a_save_never_loads_code(file, tmp_path):
    saved = tmp_path / "saved"
    printed = command("run", file, "--steps", 9, "--set", "N=30", "--save", saved, "--json")
    assert json.loads(printed.stdout)["hash"] == ft.run(file, steps=9, N=30).hash
    assert "Individuals" in command("describe", file).stdout
    assert "whose code it does not hold" in command("resume", saved).stderr
    resumed = command("resume", saved, "--load", file, "--steps", 1, "--json")
    assert json.loads(resumed.stdout)["hash"] == ft.run(file, steps=10, N=30).hash

    manifest, content = archive.read_archive(saved.read_bytes())
    file.write_text("raise SystemExit('loaded')")
    for source in (None, "0" * 16):
        manifest["recipe"] |= {"model": str(file), "source": source}
        with pytest.raises(ft.InputError, match=r"Unknown model|does not hold"):
            save_file.from_bytes(archive.write_archive(json.dumps(manifest), content))


def test_a_save_notices_changed_rules_but_not_comments_or_another_name(file, tmp_path):
    ft.run(file, steps=9).save(tmp_path / "saved")
    del MODELS["drift"]
    (tmp_path / "other.py").write_text(DRIFT.replace("(self):", "(self):  # Note."))
    assert ft.load(tmp_path / "saved", model=tmp_path / "other.py").seek(1).step == 1
    file.write_text(DRIFT.replace("< self.flips", "> self.flips"))
    with pytest.warns(UserWarning, match="rules have changed"):
        opened = ft.load(tmp_path / "saved", model=file)
    with pytest.raises(ft.InputError, match="older rules"):
        opened.seek(1)


def test_an_entry_point_brings_a_model(file, tmp_path):
    (info := tmp_path / "drift-1.0.dist-info").mkdir()
    (info / "METADATA").write_text("Name: drift\nVersion: 1.0")
    (info / "entry_points.txt").write_text("[forethought.models]\nwandering = drift:Drift")
    script = "import forethought; print(forethought.run('wandering').hash)"
    printed = subprocess.check_output([sys.executable, "-c", script], cwd=tmp_path, text=True)
    assert printed.strip() == ft.run(file).hash


SHARED = np.random.default_rng(1)


def walk_with(**members):
    return type("Broken", (Walk,), members)


def keep(**makers):
    return lambda self: vars(self).update({name: make(self) for name, make in makers.items()})


def stray_numpy(self):
    self.place += np.random.rand()


def view_of_another(self):
    self.grid = np.zeros((3, 3))
    self.row = self.grid[0]


@pytest.mark.parametrize(
    ("members", "message"),
    [
        ({"update": stray_numpy}, r"NumPy's global generator \(test_own_models.py, line \d+: self"),
        ({"update": keep(place=lambda _: random.random())}, "Python's 'random' module"),
        ({"update": lambda self: SHARED.random()}, "Running changes 'SHARED'"),
        ({"log": [], "update": lambda self: self.log.append(1)}, "Running changes 'log'"),
        ({"update": keep(when=lambda _: time.time_ns())}, "differ in self.when at step 1"),
        ({"metrics": lambda self: {"x": self.random.random()}}, r"metrics\(\) changes self.random"),
        ({"update": keep(seen=lambda _: {1})}, "self.seen holds a set"),
        ({"update": view_of_another}, "self.grid and self.row share memory"),
        ({"update": lambda self: 1 / 0}, r"test_own_models.py, line \d+ .*ZeroDivisionError"),
        ({"update": lambda self: setattr(self, "stride", 2)}, "'stride' is a parameter"),
        ({"metrics": lambda self: {"x": [1, 2]}}, "'x' should be one number"),
        ({"metrics": lambda self: {f"x{self.step}": 1}}, "always give the same names"),
        ({"step": lambda self: None}, r"a step is update\(self\)"),
        ({"rate": ft.parameter(1.0)}, "'rate' needs its range"),
        ({"rate": ft.parameter(5, between=(0, 1))}, "default is not allowed"),
        ({"steps": ft.parameter(True)}, "'steps' is taken"),
        (
            {
                "cache": cached_property(lambda _: []),
                "update": lambda self: (
                    self.cache.append(0) or setattr(self, "place", len(self.cache))
                ),
            },
            "restored, a run differs in self.place",
        ),
    ],
)
def test_what_breaks_replay_is_named_by_check_and_at_a_run(members, message):
    for trial in (ft.check, ft.run):
        with pytest.raises(ft.InputError, match=message):
            trial(walk_with(**members))


def test_check_on_the_command_line(file):
    assert command("check", file).stdout.count("holds") == 6
    file.write_text(DRIFT.replace("self.random.choice", "__import__('numpy').random.choice"))
    result = command("check", file)
    assert (result.returncode, "NumPy's global generator" in result.stdout) == (1, True)
    file.write_text(DRIFT.replace("def update(self):", "def update(self)"))
    assert "drift.py, line 12 (def update(self)): SyntaxError" in command("run", file).stderr


def test_a_stray_generator_that_shows_late_is_an_error_at_a_rewind():
    def update(self):
        self.place = np.random.rand() if self.step > 5 else 0

    with pytest.raises(ft.InputError, match="Replayed, step 6 has place"):
        ft.run(walk_with(update=update), steps=20).seek(10)


def test_state_or_code_changed_behind_a_run_is_an_error_at_a_save_or_a_rewind(tmp_path):
    own, world = ft.run(Walk, steps=3), ft.run("world", steps=3)
    assert own.model.place == own.seek(1).advance(2).model.place
    own.model.place = 0
    world.model.meadow.agents["energy"][0] = 1
    patched = ft.run(user_class := walk_with(), steps=3)
    user_class.update = stray_numpy
    for run, named in [
        (own.advance(2), "self.place at step 3"),
        (world, "energy"),
        (patched, "update"),
    ]:
        for attempt, argument in ((run.save, tmp_path / "run"), (run.seek, 1)):
            with pytest.raises(ft.InputError, match=f"outside the run changed .*{named}"):
                attempt(argument)


def test_an_exception_leaves_no_half_step_or_half_action():
    def update(self):
        Walk.update(self)
        assert self.step < 8

    run = ft.run(walk_with(update=update), steps=5)
    with pytest.raises(ft.InputError, match="AssertionError"):
        run.advance(10)
    with pytest.raises(ft.InputError, match="ZeroDivisionError"):
        run.act("move", to=-1)
    assert run.hash == ft.run(Walk, steps=7).hash


LEAVES = (
    st.none() | st.integers() | st.floats() | st.text(max_size=3)
    | arrays.arrays(arrays.scalar_dtypes(), arrays.array_shapes(min_side=0)).map(np.transpose)
    | st.just(np.float32(1.5))
    | st.just(np.zeros(2, [("x", "f4"), ("y", "u1", (2,))]))
)  # fmt: skip


@given(
    st.recursive(
        LEAVES,
        lambda each: st.lists(each) | st.tuples(each) | st.dictionaries(st.integers(), each),
        max_leaves=6,
    )
)
def test_any_state_comes_back_as_it_was(value):
    twin = [1]
    back = found_state.restore(found_state.export({"value": value, "a": twin, "b": twin}))
    assert repr(back["value"]) == repr(value)
    assert back["a"] is back["b"]


class Famine(World):
    hunger = ft.parameter(0.0, between=(0, 5))

    def setup(self):
        self.children = 0

    def at_birth(self, children):
        self.children += len(children)

    def after_tick(self):
        if self.step == 20:
            self.rules["metabolism"] += self.hunger

    def metrics(self):
        return {"children": self.children}


def test_a_variant_adds_to_its_base_and_replays(tmp_path):
    plain, idle = ft.run("world", steps=60), ft.run(Famine, steps=60)
    assert idle.metrics["agents"] == plain.metrics["agents"]
    assert 0.9 * plain.metrics["births"] < idle.metrics["children"] <= plain.metrics["births"]
    hungry = ft.run(Famine, steps=30, hunger=1)
    hungry.save(tmp_path / "run")
    changed = ft.run("world", steps=20).change(metabolism=plain.parameters["metabolism"] + 1)
    resumed = ft.load(tmp_path / "run").advance(30)
    assert resumed.metrics["agent_steps"] == changed.advance(40).metrics["agent_steps"]
    assert admit(Famine).page_folder == "world"
    assert len(ft.check(Famine, steps=25)) == 6


class Amnesia(Rooms):
    def update(self):
        self.genome(int(self.fitness.argmax()))[:] = 0


class Bleaching(Crypsis):
    def update(self):
        self.colours[:] = 1
        self.weights[:] *= 0.5
        self.ground[:] = np.roll(self.ground, 1)


class Decay(Neurons):
    def update(self):
        self.weights[:] *= 0.5


@pytest.mark.parametrize("variant", [Amnesia, Bleaching, Decay])
def test_a_hook_changes_each_model_and_keeps_the_laws(variant):
    assert len(ft.check(variant, steps=4)) == 6
    assert ft.run(variant, steps=4).weights != ft.run(variant.base, steps=4).weights

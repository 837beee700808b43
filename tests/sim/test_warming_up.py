"""`warm_up` reaches every kernel, or a visitor would wait for the compiler in mid-run.

Each model is tried in a new process, since other tests have loaded kernels into this one.
"""

import subprocess
import sys
from contextlib import suppress

import pytest

from forethought.live.warm_up import prepare
from forethought.runs.registry import MODELS, find_model
from forethought.sim.errors import InputError
from forethought.sim.kernel_cache import KernelCache
from forethought.sim.model import request_schemas


@pytest.mark.parametrize("name", list(MODELS))
def test_no_choice_query_or_action_needs_another_kernel(name):
    prepare(name)  # Compiling a kernel would also load those that it calls.
    result = subprocess.run([sys.executable, __file__, name], capture_output=True, text=True)
    assert (result.returncode, result.stdout) == (0, ""), result.stderr


def least_arguments(schema):
    """Enough for requests that take only numbers and choices."""
    declared = schema.model_json_schema()
    fields = {name: declared["properties"][name] for name in declared.get("required", ())}
    return {name: it.get("enum", [it.get("minimum", 0)])[0] for name, it in fields.items()}


def exercise(model):
    model.advance(model.ticks_per_step)
    model.frame()
    model.restore_state(model.export_state())
    for role, call in (("query", model.ask), ("action", model.act)):
        for name, schema in request_schemas(type(model), role).items():
            with suppress(InputError):
                call(name, least_arguments(schema))


def print_missed_kernels(kind):
    defaults = kind.parameter_type()
    kind(defaults, 0, {}).warm_up()
    load = KernelCache.load_overload
    KernelCache.load_overload = lambda cache, *args: print(cache._name) or load(cache, *args)
    for name, declared in defaults.declarations().items():
        for value in declared.get("enum", [True, False] if declared["type"] == "boolean" else []):
            with suppress(InputError):
                exercise(kind(defaults.changed({name: value}), 1, {}))


if __name__ == "__main__":
    print_missed_kernels(find_model(sys.argv[1]))

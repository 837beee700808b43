"""The protocol through which the browser, the CLI, Python and studies all drive a model."""

from __future__ import annotations

from abc import ABC, abstractmethod
from collections.abc import Callable, Mapping, Sequence
from functools import cache
from types import MappingProxyType
from typing import Any, ClassVar, Generic, NamedTuple, TypeVar, get_type_hints

from .errors import InputError, unknown
from .parameters import Parameters, Value
from .schema import Schema
from .state import Arrays, size_of, state_hash

P = TypeVar("P", bound=Parameters)
Method = TypeVar("Method", bound=Callable[..., Any])

Payload = Mapping[str, Any]
"""JSON for a page. NumPy arrays may stand anywhere in it, and arrive as flat typed arrays.

Frames and queries declare theirs as a `TypedDict`, from which `make types` writes the page's types.
"""


class Table(NamedTuple):
    header: Sequence[str]
    rows: Sequence[Sequence[object]]


ANY_STOP = "*"


class Outcome(NamedTuple):
    """How a study judges runs."""

    event: str | None
    """The value of `stopped` whose timing matters. A run that stops otherwise can never have it.

    `ANY_STOP` stands for every value, and None for a model that has metrics and no event.
    """
    desired: bool
    """Whether a run succeeds by reaching the event, or by avoiding it."""
    event_noun: str
    """Completes "time to ..."."""
    success: str
    """Completes "runs that ..."."""
    metrics: Sequence[str]
    """The few metrics that are worth a chart."""
    timing: str | None = None
    """For an event that stops no run: the metric that holds its step, and NaN until then."""


class Reading(NamedTuple):
    """What a model made of a user's table."""

    data: Arrays
    preview: Payload
    problem: str | None
    """Why there is no data."""
    labels: Arrays = MappingProxyType({})
    """More data, which names things and never affects a trajectory. Studies do without it."""

    @property
    def labelled_data(self) -> Arrays:
        return {**self.data, **self.labels}


def action(method: Method) -> Method:
    """Mark `method(self, request: SomeSchema)` as an edit, which is recorded and replayed.

    It either succeeds, or raises `InputError` before it has changed anything.
    """
    method.role = "action"  # type: ignore[attr-defined]
    return method


def query(method: Method) -> Method:
    """Mark `method(self, request: SomeSchema) -> Payload` as a question that changes nothing."""
    method.role = "query"  # type: ignore[attr-defined]
    return method


class Model(ABC, Generic[P]):
    """Parameters, seed, data and timed edits determine a model's state, bit for bit.

    Only `advance`, `retune`, `restore_state` and actions may change the state or draw a random
    number. Everything else only looks.
    """

    name: ClassVar[str]
    title: ClassVar[str]
    question: ClassVar[str]
    summary: ClassVar[str]
    revision: ClassVar[int]
    """Raised whenever the same inputs lead to another trajectory."""
    source: ClassVar[str | None] = None
    """For a user's model, a digest of its code, which stands in for a revision."""
    page_folder: ClassVar[str]
    """Its folder among the templates and the static files."""
    order: ClassVar[int] = 100
    """Its place in the menu."""
    step_name: ClassVar[str]
    parameter_type: type[P]
    metric_help: ClassVar[Mapping[str, str]]
    """What each metric means, in the order of `metrics()`."""
    outcome: ClassVar[Outcome]
    default_steps: ClassVar[int]
    """How long a headless run lasts unless told otherwise."""
    default_speed: ClassVar[float]
    """Steps a second on arrival in the browser."""
    default_comparison: ClassVar[Mapping[str, Sequence[Value]]] = {}
    """Parameter values that stand side by side in the browser, unless the URL sets them."""

    view_type: ClassVar[type[Schema]] = Schema
    """What a page shows of a run, such as its tab and camera, for reloads, links and watchers."""

    table_reader: ClassVar[Callable[[bytes, Mapping[str, object]], Reading] | None] = None
    """Makes `data` from the bytes of a user's table, and their corrections to how it is read."""
    bytes_to_read: ClassVar[Callable[[bytes], int]] = len
    """The memory that `table_reader` will take, at most."""
    table_settings: ClassVar[Mapping[str, Value]] = {}
    """The values of parameters, none of them live, under which that data is used."""
    table_former_options: ClassVar[Mapping[str, Value]] = {}
    """Reads a table as the first release did by default, so that its studies can resume."""

    ticks_per_step: int = 1
    """The clock counts the smallest unit at which one can pause; a step is a round of those."""

    def __init__(self, parameters: P, seed: int, data: Arrays) -> None:
        self.parameters = parameters
        self.seed = seed
        self.data = data
        self.clock = 0

    @abstractmethod
    def advance(self, ticks: int) -> None:
        """Move `clock` on by `ticks`, or fewer if the run stops. A stopped run stays as it is."""

    @property
    @abstractmethod
    def stopped(self) -> str | None:
        """Why the run has ended, in a word or two. It follows from state and parameters alone."""

    @abstractmethod
    def metrics(self) -> dict[str, float]:
        """The figures of `metric_help`, NaN where one is undefined. Shares run from 0 to 1."""

    @abstractmethod
    def frame(self) -> Payload:
        """All that the stage needs to draw this moment, with no help from earlier frames."""

    @abstractmethod
    def population(self) -> Table:
        """A row for each individual, with its genome and weights."""

    @abstractmethod
    def export_state(self) -> Arrays:
        """Copies of all that shapes the future, free of spare capacity and scratch space."""

    @abstractmethod
    def restore_state(self, state: Arrays) -> None:
        """Take over an exported state, or raise `InputError`. The state is not to be trusted.

        It is called on a new model that has the parameters and the `clock` of that moment.
        """

    def retune(self, parameters: P) -> None:
        """Go on with other values of the live parameters."""
        self.parameters = parameters

    def warm_up(self) -> None:
        """Call every kernel once, so that no visitor waits for the compiler in mid-run."""
        self.advance(self.ticks_per_step)
        self.metrics()
        self.frame()
        self.restore_state(self.export_state())

    def table_scores(self) -> list[dict[str, object]]:
        """How well a user's table has been learned: for each target, figures and their `text`."""
        return []

    def table_answers(
        self, content: bytes | None, options: Mapping[str, object], preview: dict[str, object]
    ) -> Table:
        """Predictions for a new table, or else for its own. `preview` is told how it was read."""
        raise InputError(f"The model '{self.name}' makes no predictions")

    @classmethod
    def bytes_needed(cls, parameters: P, data: Arrays) -> int:
        """The working memory of a new model, at most. A server asks before it builds one."""
        return size_of(data)

    @property
    def nbytes(self) -> int:
        """The working memory now."""
        return max(self.bytes_needed(self.parameters, self.data), size_of(self.export_state()))

    @property
    def step(self) -> int:
        return self.clock // self.ticks_per_step

    def hash(self) -> str:
        return state_hash(self.clock, self.export_state())

    def fingerprints(self) -> dict[str, str]:
        """A hash for each part of the state, so that a difference can be named."""
        return {name: state_hash(0, {name: array}) for name, array in self.export_state().items()}

    @classmethod
    def changed_code(cls) -> list[str]:
        """The names in a user's code that are no longer as they were when it was let in."""
        return []

    def act(self, name: str, arguments: object) -> None:
        request = self.parse_request("action", name, arguments)
        getattr(self, name)(request)

    def ask(self, name: str, arguments: object) -> Payload:
        request = self.parse_request("query", name, arguments)
        answer: Payload | Schema = getattr(self, name)(request)
        return answer.model_dump() if isinstance(answer, Schema) else answer

    @classmethod
    def uses_table(cls, parameters: Parameters) -> bool:
        return all(getattr(parameters, name) == value for name, value in cls.table_settings.items())

    @classmethod
    def parse_request(cls, role: str, name: str, arguments: object) -> Schema:
        schemas = request_schemas(cls, role)
        if name not in schemas:
            raise unknown(role, name, schemas)
        return schemas[name].parse(arguments)


def restored(
    model_class: type[Model[Any]],
    parameters: Parameters,
    seed: int,
    data: Arrays,
    clock: int,
    state: Arrays,
) -> Model[Any]:
    model = model_class(parameters, seed, data)
    model.clock = clock
    model.restore_state(state)
    return model


@cache
def request_schemas(model_class: type, role: str) -> dict[str, type[Schema]]:
    methods = {name: getattr(model_class, name) for name in dir(model_class) if name[0] != "_"}
    return {
        name: get_type_hints(method)["request"]
        for name, method in methods.items()
        if getattr(method, "role", None) == role
    }

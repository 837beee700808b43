"""The command line. Heavy imports wait until a command needs them, so that --help is instant."""

from __future__ import annotations

import gc
import os
import sys
from enum import StrEnum
from importlib.metadata import entry_points
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer
from typer import Argument, Option

from .. import __version__
from ..runs.registry import admit, find_model
from ..sim.errors import InputError
from .options import (
    AsJson,
    Changes,
    Corrections,
    CsvPath,
    Every,
    ModelName,
    OwnModels,
    PatternsPath,
    PredictionsPath,
    SavePath,
    SchedulerAddress,
    Settings,
    Steps,
    Target,
    WeightsPath,
    Workers,
    assignments,
    reading_options,
    spare_input,
)

if TYPE_CHECKING:
    from ..runs.experiment import Experiment
    from ..sim.model import Reading
    from .running import Outputs

app = typer.Typer(add_completion=False, pretty_exceptions_enable=False, rich_markup_mode=None)


class AsyncMode(StrEnum):
    eventlet = "eventlet"
    gevent = "gevent"
    threading = "threading"


def _print_version(wanted: bool) -> None:
    if wanted:
        print(f"forethought {__version__}")
        raise typer.Exit


@app.callback(invoke_without_command=True)
def _root(
    context: typer.Context,
    version: Annotated[
        bool, Option("--version", callback=_print_version, help="Print the version.")
    ] = False,
) -> None:
    """Watch small minds learn, evolve and imagine. With no command, open the laboratory."""
    if context.invoked_subcommand is None:
        serve()


@app.command()
def serve(
    host: Annotated[str, Option(help="The address to listen on.")] = "127.0.0.1",
    port: Annotated[int, Option(min=0, max=65535, help="0 picks a free one.")] = 5050,
    data_dir: Annotated[Path | None, Option(help="Where autosaves are kept.")] = None,
    browser: Annotated[bool, Option(help="Open the home page, or your model's.")] = True,
    async_mode: Annotated[
        AsyncMode | None,
        Option(help="How connections are served; by default eventlet, or gevent on Windows."),
    ] = None,
    allow_host: Annotated[
        list[str] | None, Option(metavar="NAME", help="Answer to this host name; repeatable.")
    ] = None,
    proxies: Annotated[int, Option(min=0, help="Trusted proxies in front of the server.")] = 0,
    limit: Annotated[
        list[str] | None, Option(metavar="NAME=VALUE", help="Change a limit; repeatable.")
    ] = None,
    own_models: OwnModels = None,
) -> None:
    """Serve the laboratory."""
    gc.disable()  # Loading libraries makes many objects and no garbage. `serve` enables it again.
    import logging
    import threading
    import webbrowser

    from platformdirs import user_data_path

    from ..live.limits import Limits
    from ..own.files import name_of
    from ..web import serving
    from ..web.options import ServerOptions, default_async_mode

    def announce(url: str) -> None:
        print(f"Forethought is at {url} (Ctrl-C stops it)", flush=True)
        pages = {path: f"{url}/{name_of(path)}" for path in own_models or ()}
        for path, page in pages.items():
            print(f"{path} is at {page}, and reloads when you save it", flush=True)
        if browser:
            first = next(iter(pages.values()), url)
            threading.Thread(target=webbrowser.open, args=(first,), daemon=True).start()

    logging.basicConfig(format="%(asctime)s %(levelname)s %(message)s")
    options = ServerOptions(
        data_dir=data_dir or user_data_path("forethought"),
        host=host,
        port=port,
        async_mode=async_mode.value if async_mode else default_async_mode(),
        allowed_hosts=tuple(allow_host or ()),
        proxies=proxies,
        limits=Limits.parse(assignments("--limit", limit)),
        own_files=tuple(own_models or ()),
    )
    status = serving.serve(options, announce)
    # All is saved. Threads that hold a connection would only delay the exit.
    os._exit(status)


@app.command()
def run(
    model: ModelName,
    seed: Annotated[int, Option(metavar="N", help="Fixes every random choice.")] = 1,
    steps: Steps = None,
    settings: Settings = None,
    at: Changes = None,
    save: SavePath = None,
    csv: CsvPath = None,
    weights: WeightsPath = None,
    predictions: PredictionsPath = None,
    every: Every = 1,
    as_json: AsJson = False,
    patterns: PatternsPath = None,
    target: Target = None,
    corrections: Corrections = None,
) -> None:
    """Run a model without a browser."""
    from ..api import start
    from ..runs.schedule import read_schedule
    from .running import Outputs

    model = admit(model).name
    spare_input(patterns, save=save, csv=csv, weights=weights, predictions=predictions)
    data = _read_aloud(model, patterns, reading_options(target, corrections)).labelled_data
    given, schedule = assignments("--set", settings), read_schedule(at or ())
    experiment = start(model, seed, given, data, schedule, steps).experiment
    _carry_out(experiment, steps, Outputs(save, csv, weights, predictions, every, as_json))


@app.command()
def resume(
    file: Annotated[Path, Argument(metavar="FILE", help="A save file.")],
    steps: Steps = None,
    settings: Settings = None,
    save: SavePath = None,
    csv: CsvPath = None,
    weights: WeightsPath = None,
    predictions: PredictionsPath = None,
    every: Every = 1,
    as_json: AsJson = False,
    own_models: OwnModels = None,
) -> None:
    """Go on with a saved run for more steps."""
    from ..formats.save_file import read_file
    from .running import Outputs

    spare_input(file, csv=csv, weights=weights, predictions=predictions)
    for path in own_models or ():
        admit(path)
    experiment, _, notice = read_file(file)
    if notice:
        print(notice, file=sys.stderr)
    experiment.arrive()
    if settings:
        experiment.edit({"changes": assignments("--set", settings)})
    _carry_out(experiment, steps, Outputs(save, csv, weights, predictions, every, as_json))


@app.command()
def study(
    model: ModelName,
    out: Annotated[Path, Option(metavar="DIR", help="Where results go, to resume or grow from.")],
    vary: Annotated[
        list[str] | None,
        Option(metavar="NAME=A,B", help="Values to compare, or LOW:HIGH:STRIDE; repeatable."),
    ] = None,
    settings: Settings = None,
    at: Changes = None,
    seeds: Annotated[str, Option(metavar="1-100", help="Seeds to run each setting on.")] = "1-20",
    steps: Steps = None,
    every: Annotated[
        int | None, Option(min=1, metavar="N", help="Also keep each run's metrics every N steps.")
    ] = None,
    workers: Workers = None,
    scheduler: SchedulerAddress = None,
    patterns: PatternsPath = None,
    target: Target = None,
    corrections: Corrections = None,
) -> None:
    """Run a grid of parameters over many seeds, with statistics."""
    from ..runs.schedule import read_schedule
    from ..studies.folders import plan_for_folder
    from . import studying

    varied, given = assignments("--vary", vary), assignments("--set", settings)
    plan = plan_for_folder(
        out,
        model,
        vary=varied,
        settings=given,
        seeds=seeds,
        steps=steps,
        every=every,
        at=read_schedule(at or ()),
        patterns=patterns,
        reading=reading_options(target, corrections),
    )
    if patterns:
        _read_aloud(plan.model, patterns, reading_options(None, plan.table_options[3::2]))
    studying.study(plan, out, workers, scheduler)


@app.command()
def reproduce(
    model: ModelName,
    quick: Annotated[bool, Option("--quick", help="Fewer seeds and steps.")] = False,
    out: Annotated[
        Path | None, Option(metavar="DIR", help="Where results go; by default reproduce-MODEL.")
    ] = None,
    workers: Workers = None,
    scheduler: SchedulerAddress = None,
) -> None:
    """Re-run a model's published claims, and print them beside what we get."""
    from . import studying

    studying.reproduce(model, quick, out, workers, scheduler)


@app.command()
def describe(model: ModelName) -> None:
    """List a model's parameters and metrics."""
    from .reference import print_reference

    print_reference(admit(model).name)


@app.command()
def check(
    model: ModelName,
    steps: Annotated[int, Option(min=1, metavar="N", help="Steps for each trial.")] = 50,
    seed: Annotated[int, Option(min=0, metavar="N", help="The seed to try.")] = 1,
) -> None:
    """Try the laws of replay on a model, and name what breaks them."""
    from ..api import untried
    from ..own.laws import verdicts

    for law, problem in verdicts(untried(model), steps, seed):
        print(f"BROKEN  {law}\n        {problem}" if problem else f"holds   {law}", flush=True)
        if problem:
            raise typer.Exit(1)


def _carry_out(experiment: Experiment, steps: int | None, outputs: Outputs) -> None:
    from .running import carry_out

    if not carry_out(experiment, steps, outputs):
        raise typer.Exit(130)


def _read_aloud(model: str, patterns: Path | None, options: dict[str, str]) -> Reading:
    from ..formats.table_import import load_table

    reading = load_table(find_model(model), patterns, options)
    if summary := reading.preview.get("summary"):
        print(summary, file=sys.stderr)
    return reading


def main() -> None:
    """Bad input of any kind exits with status 2 and one line."""
    for entry in entry_points(group="forethought.commands"):
        app.command(entry.name)(entry.load())
    try:
        sys.exit(app(standalone_mode=False))
    except InputError as error:
        problem = str(error)
    except OSError as error:
        problem = f"{error.filename}: {error.strerror}" if error.filename else str(error)
    except typer.Abort:
        sys.exit(130)
    except typer.TyperException as error:
        problem = error.format_message()
    print(f"Error: {' '.join(problem.split())}", file=sys.stderr)
    sys.exit(2)

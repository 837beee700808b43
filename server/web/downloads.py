"""An experiment as a file or a table. The work is done off the event loop."""

from __future__ import annotations

import io
from collections.abc import Callable
from concurrent.futures import Executor

from flask import Blueprint, Response, request, send_file

from ..formats import csv_export, save_file
from ..formats.table_import import predictions
from ..live.memory import Claim, Holder
from ..live.open_runs import OpenRuns
from ..live.player import Player
from ..runs.experiment import Experiment
from ..runs.run import Run
from ..sim.errors import InputError, unknown
from ..sim.model import Table
from .outbox import Outbox

# Each table, and the memory that one run's rows take as Python objects and as text, in multiples
# of its model's. `python -m benchmarks.load worlds tables` checks them.
_TABLES: dict[str, tuple[Callable[[Run], Table], float, float]] = {
    "population": (csv_export.population_table, 1.5, 0.8),
    "predictions": (predictions, 4, 1),
}
_EXPORTS = ["file", "history", *_TABLES]
# A number in a history is 8 bytes, and up to 32 as an object and 24 as text.
_HISTORY_TIMES = 7


def download_routes(open_runs: OpenRuns, outbox: Outbox, files: Executor) -> Blueprint:
    downloads = Blueprint("downloads", __name__, url_prefix="/experiments")

    @downloads.get("/<name>/<export>")
    def download(name: str, export: str) -> Response:
        if export not in _EXPORTS:
            raise unknown("export", export, _EXPORTS)
        holder = Holder(request.remote_addr or "", "")
        file_name, file = outbox.result_of(files.submit(_export, open_runs, name, export, holder))
        return send_file(file, as_attachment=True, download_name=file_name, max_age=0)

    return downloads


def player_named(open_runs: OpenRuns, name: str, holder: Holder) -> Player:
    """By an experiment's id, or by a watch link."""
    if (found := open_runs.find(open_runs.watch_links.resolve(name), holder)) is None:
        raise InputError("That run is no longer on this server")
    return found[0]


def _export(open_runs: OpenRuns, name: str, export: str, holder: Holder) -> tuple[str, io.BytesIO]:
    player, memory = player_named(open_runs, name, holder), open_runs.memory
    with memory.reserve(holder, player.submit(lambda: _room(player.experiment, export)).result()):
        file_name, file = _save_file(player) if export == "file" else _table_file(player, export)
        # A slow visitor may take minutes to fetch it.
        memory.count(file, Claim(holder, file.seek(0, io.SEEK_END), is_work=True))
    file.seek(0)
    return file_name, file


def _room(experiment: Experiment, export: str) -> int:
    if export == "file":
        return experiment.footprint
    if export == "history":
        return _HISTORY_TIMES * sum(run.history.rows.nbytes for run in experiment.runs)
    _, as_objects, as_text = _TABLES[export]
    sizes = [run.model.nbytes for run in experiment.runs]
    return int((1 + as_text) * sum(sizes) + as_objects * max(sizes))


def _save_file(player: Player) -> tuple[str, io.BytesIO]:
    stem, contents = player.submit(
        lambda: (
            _stem(player.experiment),
            save_file.contents_of(player.experiment, player.playback.changed(receipts=[])),
        )
    ).result()
    return f"{stem}{save_file.SUFFIX}", io.BytesIO(contents.to_bytes())


def _table_file(player: Player, export: str) -> tuple[str, io.BytesIO]:
    def capture() -> tuple[str, Experiment, Callable[[Run], Table]]:
        experiment = player.experiment
        if export == "history":
            histories = {run: csv_export.history_table(run) for run in experiment.runs}
            return _stem(experiment), experiment, histories.__getitem__
        return _stem(experiment), experiment.copy(), _TABLES[export][0]

    stem, experiment, table_of = player.submit(capture).result()
    text = io.TextIOWrapper(file := io.BytesIO(), encoding="utf-8", newline="")
    csv_export.write_experiment(text, experiment, table_of)
    text.detach()
    return f"{stem}-{export}.csv", file


def _stem(experiment: Experiment) -> str:
    model = experiment.model
    return f"{model.name}-seed{model.seed}-{model.step_name}{experiment.step}"

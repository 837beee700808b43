"""An experiment as a file or a table. The work is done off the event loop."""

from __future__ import annotations

import io
from collections.abc import Callable
from concurrent.futures import Executor

from flask import Blueprint, Response, send_file

from ..runs import save_file, tables
from ..runs.experiment import Experiment
from ..runs.laboratory import Laboratory
from ..runs.memory import HEADROOM
from ..runs.player import Player
from ..runs.run import Run
from ..runs.users_tables import predictions
from ..sim.errors import InputError, unknown
from ..sim.model import Table
from .courier import Courier

# Each table, and its memory as Python objects and as text, in multiples of the experiment's.
_TABLES: dict[str, tuple[Callable[[Run], Table], float]] = {
    "history": (tables.history_table, 1),
    "population": (tables.population_table, 8),
    "predictions": (predictions, 8),
}


def download_routes(laboratory: Laboratory, courier: Courier, files: Executor) -> Blueprint:
    downloads = Blueprint("downloads", __name__, url_prefix="/experiments")

    @downloads.get("/<name>/<export>")
    def download(name: str, export: str) -> Response:
        if export != "file" and export not in _TABLES:
            raise unknown("export", export, ["file", *_TABLES])
        file_name, content = courier.result_of(files.submit(_export, laboratory, name, export))
        return send_file(
            io.BytesIO(content), as_attachment=True, download_name=file_name, max_age=0
        )

    return downloads


def player_named(laboratory: Laboratory, name: str) -> Player:
    """By an experiment's id, or by a watch link."""
    if (found := laboratory.find(laboratory.watch_links.resolve(name))) is None:
        raise InputError("That run is no longer on this server")
    return found[0]


def _export(laboratory: Laboratory, name: str, export: str) -> tuple[str, bytes]:
    player = player_named(laboratory, name)
    size = laboratory.memory.size_of(player.experiment)
    if export == "file":
        with laboratory.memory.reserve(None, int(HEADROOM * size)):
            stem, contents = player.submit(
                lambda: (
                    _stem(player.experiment),
                    save_file.contents_of(player.experiment, player.playback.changed(receipts=[])),
                )
            ).result()
            return f"{stem}{save_file.SUFFIX}", contents.to_bytes()
    table_of, times = _TABLES[export]
    with laboratory.memory.reserve(None, int(times * size)):
        experiment = player.submit(lambda: player.experiment.copy()).result()
        text = tables.experiment_csv(experiment, table_of)
        return f"{_stem(experiment)}-{export}.csv", text.encode()


def _stem(experiment: Experiment) -> str:
    model = experiment.model
    return f"{model.name}-seed{model.seed}-{model.step_name}{experiment.step}"

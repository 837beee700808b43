"""Downloads and uploads. The work is done off the event loop."""

from __future__ import annotations

import io
from collections.abc import Callable
from concurrent.futures import Executor
from threading import Semaphore

from flask import Blueprint, Response, request, send_file
from werkzeug.exceptions import RequestEntityTooLarge

from ..runs import archive, save_file, tables
from ..runs.experiment import Experiment
from ..runs.laboratory import Laboratory, paused
from ..runs.limits import ServerFullError
from ..sim.errors import InputError, unknown
from .courier import Courier

MAX_UPLOADS_AT_ONCE = 8

_EXPORTS: dict[str, tuple[str, Callable[[Experiment], bytes]]] = {
    "file": (save_file.SUFFIX, save_file.to_bytes),
    "history": ("-history.csv", lambda e: tables.experiment_csv(e, tables.history_table).encode()),
    "population": (
        "-population.csv",
        lambda e: tables.experiment_csv(e, tables.population_table).encode(),
    ),
}


def transfer_routes(laboratory: Laboratory, courier: Courier, files: Executor) -> Blueprint:
    transfers = Blueprint("transfers", __name__, url_prefix="/experiments")
    upload_places = Semaphore(MAX_UPLOADS_AT_ONCE)

    @transfers.errorhandler(RequestEntityTooLarge)
    def refuse_size(error: RequestEntityTooLarge) -> tuple[dict[str, str], int]:
        return {"error": archive.TOO_LARGE}, 413

    @transfers.get("/<experiment_id>/<export>")
    def download(experiment_id: str, export: str) -> Response:
        if export not in _EXPORTS:
            raise unknown("export", export, _EXPORTS)
        name, content = courier.result_of(files.submit(_export, laboratory, experiment_id, export))
        return send_file(io.BytesIO(content), as_attachment=True, download_name=name, max_age=0)

    @transfers.post("")
    def upload() -> dict[str, str | None]:
        request.max_content_length = archive.MAX_FILE_BYTES
        for _ in range(300):
            if upload_places.acquire(blocking=False):
                try:
                    return courier.result_of(files.submit(_take_in, laboratory, request.get_data()))
                finally:
                    upload_places.release()
            courier.sleep(0.1)
        raise ServerFullError("The server is full: it is opening too many files just now")

    return transfers


def _export(laboratory: Laboratory, experiment_id: str, export: str) -> tuple[str, bytes]:
    if (found := laboratory.find(experiment_id)) is None:
        raise InputError("That run is no longer on this server")
    player = found[0]
    experiment = player.submit(lambda: player.experiment.copy()).result()
    model, (ending, write) = experiment.model, _EXPORTS[export]
    step = experiment.step
    return f"{model.name}-seed{model.seed}-{model.step_name}{step}{ending}", write(experiment)


def _take_in(laboratory: Laboratory, content: bytes) -> dict[str, str | None]:
    experiment, _, notice = save_file.from_bytes(content)
    key, _ = laboratory.host(experiment, paused(experiment))
    return {"model": experiment.model.name, "key": key, "notice": notice}

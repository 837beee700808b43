"""Downloads and uploads. The work is done off the event loop."""

from __future__ import annotations

import io
from collections.abc import Callable
from concurrent.futures import Executor
from functools import partial
from threading import Semaphore

from flask import Blueprint, Response, abort, make_response, request, send_file
from werkzeug.exceptions import RequestEntityTooLarge

from ..runs import save_file, tables
from ..runs.archive import SizeLimit
from ..runs.experiment import Experiment
from ..runs.laboratory import Laboratory, paused
from ..runs.limits import ServerFullError
from ..runs.users_tables import MAX_TABLE_BYTES, TABLE_TOO_LARGE
from ..sim.errors import InputError, unknown
from ..sim.registry import model_type
from .courier import Courier

MAX_UPLOADS_AT_ONCE = 8

Answer = dict[str, object]

_EXPORTS: dict[str, tuple[str, Callable[[Experiment], bytes]]] = {
    "file": (save_file.SUFFIX, save_file.to_bytes),
    "history": ("-history.csv", lambda e: tables.experiment_csv(e, tables.history_table).encode()),
    "population": (
        "-population.csv",
        lambda e: tables.experiment_csv(e, tables.population_table).encode(),
    ),
}


def transfer_routes(
    laboratory: Laboratory, courier: Courier, files: Executor, limit: SizeLimit
) -> Blueprint:
    transfers = Blueprint("transfers", __name__, url_prefix="/experiments")
    upload_places = Semaphore(MAX_UPLOADS_AT_ONCE)

    def receive(most_bytes: int, too_large: str, take: Callable[[bytes], Answer]) -> Answer:
        request.max_content_length = most_bytes
        for _ in range(300):
            if upload_places.acquire(blocking=False):
                try:
                    return courier.result_of(files.submit(take, request.get_data()))
                except RequestEntityTooLarge:
                    abort(make_response({"error": too_large}, 413))
                finally:
                    upload_places.release()
            courier.sleep(0.1)
        raise ServerFullError("The server is full: it is opening too many files just now")

    @transfers.get("/<experiment_id>/<export>")
    def download(experiment_id: str, export: str) -> Response:
        if export not in _EXPORTS:
            raise unknown("export", export, _EXPORTS)
        name, content = courier.result_of(files.submit(_export, laboratory, experiment_id, export))
        return send_file(io.BytesIO(content), as_attachment=True, download_name=name, max_age=0)

    @transfers.post("")
    def upload() -> Answer:
        return receive(limit.megabytes << 20, limit.refusal, partial(_take_in, laboratory, limit))

    @transfers.post("/tables/<model>")
    def table(model: str) -> Answer:
        kind, options = model_type(model), request.args.to_dict()

        def read(content: bytes) -> Answer:
            token, reading = laboratory.tables.read(kind, content, options)
            return {"token": token, "preview": reading.preview, "problem": reading.problem}

        return receive(MAX_TABLE_BYTES, TABLE_TOO_LARGE, read)

    return transfers


def _export(laboratory: Laboratory, experiment_id: str, export: str) -> tuple[str, bytes]:
    if (found := laboratory.find(experiment_id)) is None:
        raise InputError("That run is no longer on this server")
    player = found[0]
    experiment = player.submit(lambda: player.experiment.copy()).result()
    model, (ending, write) = experiment.model, _EXPORTS[export]
    step = experiment.step
    return f"{model.name}-seed{model.seed}-{model.step_name}{step}{ending}", write(experiment)


def _take_in(laboratory: Laboratory, limit: SizeLimit, content: bytes) -> Answer:
    experiment, _, notice = save_file.from_bytes(content, limit)
    key, _ = laboratory.host(experiment, paused(experiment))
    return {"model": experiment.model.name, "key": key, "notice": notice}

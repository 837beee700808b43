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
from ..runs.users_tables import MAX_TABLE_BYTES, TABLE_TOO_LARGE, as_csv, predictions
from ..sim.errors import InputError, unknown
from ..sim.registry import model_type
from .courier import Courier

MAX_UPLOADS_AT_ONCE = 8
SHOWN_ANSWERS = 8

Answer = dict[str, object]

_EXPORTS: dict[str, tuple[str, Callable[[Experiment], bytes]]] = {
    "file": (save_file.SUFFIX, save_file.to_bytes),
    "history": ("-history.csv", lambda e: tables.experiment_csv(e, tables.history_table).encode()),
    "population": (
        "-population.csv",
        lambda e: tables.experiment_csv(e, tables.population_table).encode(),
    ),
    "predictions": ("-predictions.csv", lambda e: tables.experiment_csv(e, predictions).encode()),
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
        """Read it to train on, or have it `answered_by` a run of an experiment."""
        kind, options = model_type(model), request.args.to_dict()
        if experiment_id := options.pop("answered_by", None):
            options.pop("run", None)
            run = request.args.get("run", 0, type=int)
            answer = partial(_answer, laboratory, experiment_id, run, options)
            return receive(MAX_TABLE_BYTES, TABLE_TOO_LARGE, answer)

        def read(content: bytes) -> Answer:
            token, reading = laboratory.tables.read(kind, content, options)
            return {"token": token, "preview": reading.preview, "problem": reading.problem}

        return receive(MAX_TABLE_BYTES, TABLE_TOO_LARGE, read)

    return transfers


def _copy_of(laboratory: Laboratory, experiment_id: str) -> Experiment:
    if (found := laboratory.find(experiment_id)) is None:
        raise InputError("That run is no longer on this server")
    player = found[0]
    return player.submit(lambda: player.experiment.copy()).result()


def _answer(
    laboratory: Laboratory, experiment_id: str, run: int, options: dict[str, str], content: bytes
) -> Answer:
    model = _copy_of(laboratory, experiment_id).run_at(run).model
    preview: Answer = {}
    try:
        answers = model.table_answers(content, options, preview)
    except InputError as error:
        return {"preview": preview, "problem": str(error)}
    preview |= {"header": answers.header, "first": answers.rows[:SHOWN_ANSWERS], "step": model.step}
    return {"preview": preview, "problem": None, "csv": as_csv(answers)}


def _export(laboratory: Laboratory, experiment_id: str, export: str) -> tuple[str, bytes]:
    experiment = _copy_of(laboratory, experiment_id)
    model, (ending, write) = experiment.model, _EXPORTS[export]
    step = experiment.step
    return f"{model.name}-seed{model.seed}-{model.step_name}{step}{ending}", write(experiment)


def _take_in(laboratory: Laboratory, limit: SizeLimit, content: bytes) -> Answer:
    experiment, _, notice = save_file.from_bytes(content, limit)
    key, _ = laboratory.host(experiment, paused(experiment))
    return {"model": experiment.model.name, "key": key, "notice": notice}

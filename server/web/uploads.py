"""What visitors send: save files, tables, and the keys of runs to forget."""

from __future__ import annotations

import shutil
from collections.abc import Callable
from concurrent.futures import Executor
from functools import partial
from tempfile import SpooledTemporaryFile
from threading import Semaphore

from flask import Blueprint, abort, make_response, request
from werkzeug.exceptions import RequestEntityTooLarge

from ..formats import save_file
from ..formats.archive import too_large
from ..formats.table_import import MAX_TABLE_BYTES, TABLE_TOO_LARGE, as_csv
from ..live.keys import id_of
from ..live.limits import ServerFullError
from ..live.memory import Holder
from ..live.open_runs import OpenRuns, paused
from ..runs.registry import find_model
from ..sim.errors import InputError
from .downloads import player_named
from .messages import Keys
from .outbox import Outbox

MAX_UPLOADS_AT_ONCE = 8
SHOWN_ANSWERS = 8
SPOOL_BYTES = 1 << 20

Answer = dict[str, object]


def upload_routes(open_runs: OpenRuns, outbox: Outbox, files: Executor) -> Blueprint:
    uploads = Blueprint("uploads", __name__, url_prefix="/experiments")
    places, memory = Semaphore(MAX_UPLOADS_AT_ONCE), open_runs.memory

    def receive(most_bytes: int, refusal: str, take: Callable[[bytes, Holder], Answer]) -> Answer:
        """It waits on disk for its turn, so that slow senders hold no memory."""
        request.max_content_length = most_bytes
        holder = Holder(request.remote_addr or "", "")

        def work() -> Answer:
            with memory.reserve(holder, spool.tell()):
                spool.seek(0)
                return take(spool.read(), holder)

        for _ in range(300):
            if places.acquire(blocking=False):
                break
            outbox.sleep(0.1)
        else:
            raise ServerFullError("The server is full: it is opening too many files just now")
        try:
            with SpooledTemporaryFile(SPOOL_BYTES) as spool:
                try:
                    shutil.copyfileobj(request.stream, spool)
                except RequestEntityTooLarge:
                    abort(make_response({"error": refusal}, 413))
                except OSError as error:
                    raise ServerFullError(f"The server cannot take the file: {error}") from None
                return outbox.result_of(files.submit(work))
        finally:
            places.release()

    @uploads.post("")
    def upload() -> Answer:
        most = memory.largest_experiment
        return receive(most, too_large(most), partial(_open, open_runs))

    @uploads.post("/tables/<model>")
    def table(model: str) -> Answer:
        """Read it to train on, or have it `answered_by` a run of an experiment."""
        model_class, options = find_model(model), request.args.to_dict()
        if name := options.pop("answered_by", None):
            options.pop("run", None)
            answer = partial(
                _answer, open_runs, name, request.args.get("run", 0, type=int), options
            )
            return receive(MAX_TABLE_BYTES, TABLE_TOO_LARGE, answer)

        def read(content: bytes, holder: Holder) -> Answer:
            token, reading = open_runs.tables.read(model_class, content, options, holder)
            return {"token": token, "preview": reading.preview, "problem": reading.problem}

        return receive(MAX_TABLE_BYTES, TABLE_TOO_LARGE, read)

    @uploads.post("/forget")
    def forget() -> Answer:
        request.max_content_length = 128 << 10
        ids = map(id_of, Keys.parse(request.get_json(silent=True)).keys)
        outbox.result_of(files.submit(list, map(open_runs.forget, ids)))
        return {}

    return uploads


def _open(open_runs: OpenRuns, content: bytes, holder: Holder) -> Answer:
    with open_runs.memory.reserve_for_file(holder) as make_room:
        experiment, playback, notice = save_file.from_bytes(content, make_room)
        open_runs.memory.keep(experiment, holder)
    view = playback.view if playback else {}
    key, _ = open_runs.host(experiment, paused(experiment).changed(view=view))
    return {"model": experiment.model.name, "key": key, "notice": notice}


def _answer(
    open_runs: OpenRuns,
    name: str,
    run: int,
    options: dict[str, str],
    content: bytes,
    holder: Holder,
) -> Answer:
    player = player_named(open_runs, name, holder)
    copy_bytes = player.submit(lambda: player.experiment.run_at(run).footprint).result()
    with open_runs.memory.reserve(
        holder, copy_bytes + type(player.experiment.model).bytes_to_read(content)
    ):
        model = player.submit(lambda: player.experiment.run_at(run).copy().model).result()
        preview: Answer = {}
        try:
            answers = model.table_answers(content, options, preview)
        except InputError as error:
            return {"preview": preview, "problem": str(error)}
        first = answers.rows[:SHOWN_ANSWERS]
        preview |= {"header": answers.header, "first": first, "step": model.step}
        return {"preview": preview, "problem": None, "csv": as_csv(answers)}

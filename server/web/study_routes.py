"""The Studies page and its requests. A visitor names a plan, never a path or a scheduler."""

from __future__ import annotations

import json
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from functools import lru_cache
from pathlib import Path
from time import monotonic
from typing import Any, NamedTuple, TypeVar

from flask import Blueprint, current_app, redirect, render_template, request, send_file
from pydantic import Field
from werkzeug import Response

from ..formats.links import encode_recipe
from ..runs.recipe import as_text
from ..runs.schedule import read_schedule, schedule_texts
from ..sim.errors import InputError, unknown
from ..sim.parameters import Value
from ..sim.schema import Schema
from ..studies.plan import Study, plan_study
from ..studies.published import all_presets
from ..studies.store import HISTORY, REPORT, RESULTS, StorageError, Store
from ..studies.study_queue import StudyQueue, explain
from ..studies.typed_lists import typed_number
from .outbox import Outbox

MAX_REQUEST_BYTES = 64 << 10
# The report is one file with its style inside, and no script.
REPORT_POLICY = "default-src 'none'; style-src 'unsafe-inline'; sandbox"

Result = TypeVar("Result")


class _Requester(Schema):
    requester: str = Field(max_length=64)


class _Order(_Requester):
    model: str
    vary: dict[str, str] = Field(default_factory=dict)
    settings: dict[str, Value] = Field(default_factory=dict)
    at: list[str] = Field(default_factory=list)
    seeds: str
    steps: int | str
    every: int | str | None = None

    def plan(self) -> Study:
        steps = _count(self.steps, "The length of a run")
        every = None if self.every is None else _count(self.every, "“Sample every”")
        lists = self.model_dump(include={"vary", "settings", "seeds"})
        return plan_study(self.model, **lists, steps=steps, every=every, at=read_schedule(self.at))


class _Drawn(NamedTuple):
    done: int = -1
    html: str = ""
    fresh_until: float = 0.0


def study_routes(study_queue: StudyQueue, outbox: Outbox) -> Blueprint:
    routes = Blueprint("studies", __name__, url_prefix="/studies")
    request_pool, report_pool = (
        ThreadPoolExecutor(1, "study-requests"),
        ThreadPoolExecutor(1, "study-reports"),
    )
    # Flask's own JSON sorts keys, and the order of the varied parameters is part of a plan.
    presets = [{**p._asdict(), "plan": json.dumps(_as_form(p.study))} for p in all_presets()]

    def with_store(study_id: str, job: Callable[[Store], Result], on: Any = request_pool) -> Result:
        def work() -> Result:
            with study_queue.open(study_id) as store:
                return job(store)

        result: Result = outbox.result_of(on.submit(work))
        return result

    @routes.errorhandler(StorageError)
    def refuse(error: StorageError) -> tuple[dict[str, str], int]:
        return {"error": explain(error)}, 503

    @routes.get("", strict_slashes=False)
    def page() -> str:
        sheets = Path(current_app.static_folder or "").glob("*/colours.css")
        names = [sheet.parent.name for sheet in sheets]
        return render_template("studies/page.html", presets=presets, colour_sheets=names)

    @routes.post("")
    def order() -> dict[str, str]:
        wish, address = _Order.parse(_json_body()), request.remote_addr or ""
        placed = request_pool.submit(
            lambda: study_queue.order(wish.plan(), wish.requester, address)
        )
        return {"id": outbox.result_of(placed)}

    @routes.post("/<study_id>/resume")
    def resume(study_id: str) -> dict[str, str]:
        requester, address = _Requester.parse(_json_body()).requester, request.remote_addr or ""
        outbox.result_of(request_pool.submit(study_queue.resume, study_id, requester, address))
        return {}

    @routes.post("/<study_id>/cancel")
    def cancel(study_id: str) -> dict[str, str]:
        outbox.result_of(
            request_pool.submit(
                study_queue.cancel, study_id, _Requester.parse(_json_body()).requester
            )
        )
        return {}

    @routes.get("/<study_id>/status")
    def status(study_id: str) -> Response:
        requester = request.headers.get("X-Requester", "")
        answer = with_store(
            study_id, lambda s: {**study_queue.status(s, requester), "study": _as_form(s.study)}
        )
        return Response(json.dumps(answer), mimetype="application/json")

    @routes.get("/<study_id>/findings")
    def findings(study_id: str) -> dict[str, object]:
        drawn = with_store(study_id, _draw, report_pool)
        return {"done": drawn.done, "html": drawn.html}

    @routes.get("/<study_id>/runs/<int:number>")
    def replay(study_id: str, number: int) -> Response:
        return redirect(with_store(study_id, lambda store: _replay_address(store, number)))

    @routes.get("/<study_id>/files/<name>")
    def download(study_id: str, name: str) -> Response:
        path = with_store(study_id, lambda store: _written(store, name), report_pool)
        response = send_file(path.resolve(), as_attachment=True, max_age=0)
        response.headers["Content-Security-Policy"] = REPORT_POLICY
        return response

    return routes


def _json_body() -> object:
    request.max_content_length = MAX_REQUEST_BYTES
    return request.get_json(silent=True)


def _count(given: int | str, subject: str) -> int:
    return int(typed_number(given, subject, whole=True)) if isinstance(given, str) else given


def _as_form(study: Study) -> dict[str, object]:
    return {
        "model": study.model_class.name,
        "vary": {name: ", ".join(map(as_text, values)) for name, values in study.vary.items()},
        "settings": study.changed_settings,
        "at": schedule_texts(study.at),
        "seeds": study.seed_text,
        "steps": study.steps,
        "every": study.every,
    }


@lru_cache(maxsize=16)
def _latest_drawing(folder: Path) -> list[_Drawn]:
    return [_Drawn()]


def _draw(store: Store) -> _Drawn:
    """Once for all who look, and for at most a fifth of the time."""
    from ..studies.report import findings_html  # SciPy is loaded only if studies are used.

    latest, began = _latest_drawing(store.folder), monotonic()
    with store.snapshot():
        done, runs = store.count(), f"/studies/{store.folder.name}/runs"
        if done != latest[0].done and (began >= latest[0].fresh_until or done == store.study.size):
            html = findings_html(store, lambda number: f"{runs}/{number}") if done else ""
            latest[0] = _Drawn(done, html, monotonic() + min(4 * (monotonic() - began), 5))
    return latest[0]


def _replay_address(store: Store, number: int) -> str:
    run = store.get(number) if number < store.study.size else None
    if run is None:
        raise InputError(f"This study has no finished run {number}")
    recipe = store.study.recipe(number, run.clock or 0)
    return f"/{recipe.model}?replay={encode_recipe(recipe)}"


def _written(store: Store, name: str) -> Path:
    from ..studies.report import write_output

    names = [RESULTS, REPORT, *([HISTORY] if store.study.every else [])]
    if name not in names:
        raise unknown("file", name, names)
    return write_output(store, name)

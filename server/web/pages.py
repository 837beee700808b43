"""The HTML pages."""

from __future__ import annotations

from collections.abc import Mapping
from functools import lru_cache

from flask import Blueprint, abort, render_template
from werkzeug.exceptions import HTTPException

from ..formats.table_import import MAX_TABLE_BYTES
from ..runs.registry import MODELS, all_models, find_model
from .loaded_files import LoadedFile
from .own_pages import describe_page
from .tours import read_tours


def page_routes(max_file_bytes: int, loaded: Mapping[str, LoadedFile]) -> Blueprint:
    pages = Blueprint("pages", __name__)
    describe = lru_cache(100)(describe_page)
    # Once, since a broken package would be tried again for every page.
    installed = [model.name for model in all_models() if model.name not in loaded]
    tours = [tour for tour in read_tours() if tour["model"] in installed]

    def names() -> list[str]:
        return [*installed, *(name for name in loaded if name in MODELS)]

    @pages.app_context_processor
    def navigation() -> dict[str, object]:
        return {
            "models": [describe(find_model(name)) for name in names()],
            "broken": {n: each.status for n, each in loaded.items() if n not in MODELS},
            "tours": tours,
            "max_file_bytes": max_file_bytes,
            "max_table_bytes": MAX_TABLE_BYTES,
        }

    @pages.get("/")
    def home() -> str:
        return render_template("home.html")

    @pages.get("/healthz")
    def health() -> dict[str, str]:
        return {"status": "ok"}

    @pages.get("/favicon.ico")
    def no_icon() -> tuple[str, int]:
        return "", 204

    @pages.get("/<name>", strict_slashes=False)
    def model_page(name: str) -> str:
        # Before the model, so that a page never takes older code for the newer.
        status = loaded[name].status if name in loaded else None
        if status and not status.edition:
            return render_template("own/broken.html", name=name, loaded=status)
        if name not in names():
            abort(404)
        model = describe(find_model(name))
        return render_template(f"{model['folder']}/page.html", model=model, loaded=status)

    @pages.get("/<name>/code-status")
    def code_status(name: str) -> dict[str, str | None]:
        if name not in loaded:
            abort(404)
        return loaded[name].status._asdict()

    @pages.app_errorhandler(404)
    def not_found(error: HTTPException) -> tuple[str, int]:
        return render_template("home.html", missing=True), 404

    return pages

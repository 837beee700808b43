"""The HTML pages."""

from __future__ import annotations

from flask import Blueprint, abort, render_template
from werkzeug.exceptions import HTTPException

from ..formats.payloads import describe_model
from ..formats.table_import import MAX_TABLE_BYTES
from ..runs.registry import all_models
from .tours import read_tours


def page_routes(max_file_bytes: int) -> Blueprint:
    pages = Blueprint("pages", __name__)
    models = {model.name: describe_model(model) for model in all_models()}

    tours = [tour for tour in read_tours() if tour["model"] in models]

    @pages.app_context_processor
    def navigation() -> dict[str, object]:
        return {
            "models": list(models.values()),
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
        if name not in models:
            abort(404)
        return render_template(f"{name}/page.html", model=models[name])

    @pages.app_errorhandler(404)
    def not_found(error: HTTPException) -> tuple[str, int]:
        return render_template("home.html", missing=True), 404

    return pages

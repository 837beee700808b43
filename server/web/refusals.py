"""How HTTP requests that cost work are rationed and refused."""

from __future__ import annotations

from flask import Flask, request

from ..live.limits import Limits, ServerFullError
from ..sim.errors import InputError
from .rate import AddressAllowances

# In transfers. A class of 100 must be able to follow its studies.
_COSTS = {
    "downloads.download": 1,
    "uploads.upload": 1,
    "uploads.forget": 1,
    "uploads.table": 0.25,
    "studies.order": 1,
    "studies.resume": 1,
    "studies.download": 1,
    "studies.cancel": 0.1,
    "studies.replay": 0.1,
    "studies.status": 0.01,
    "studies.findings": 0.02,
}


def add_refusals(app: Flask, limits: Limits) -> None:
    allowances = AddressAllowances(limits.transfers_per_second, 40 * limits.transfers_per_second)

    @app.before_request
    def limit_rate() -> tuple[dict[str, str], int] | None:
        if allowances.spend(request.remote_addr or "", _COSTS.get(request.endpoint or "", 0)):
            return None
        return {"error": "Too many requests from your address; wait a moment"}, 429

    @app.errorhandler(InputError)
    def refuse(error: InputError) -> tuple[dict[str, str], int]:
        return {"error": str(error)}, 503 if isinstance(error, ServerFullError) else 400

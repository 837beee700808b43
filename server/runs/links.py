"""A replay link: a whole recipe as text for a URL, so that it needs nothing from any disk."""

from __future__ import annotations

import base64
import zlib

from pydantic_core import from_json

from ..sim.errors import InputError
from .experiment import Experiment
from .recipe import Recipe

# The longest that mail programs, proxies and a QR code all take.
MAX_CHARACTERS = 2000
MAX_UNPACKED_BYTES = 1 << 20
MAX_STEPS = 10_000_000


def replay_text(experiment: Experiment, max_seconds: float) -> str:
    """The text for this moment, or an `InputError` that says why a link will not do."""
    if experiment.earliest > 0:
        raise InputError("This run began under older rules, so it cannot be replayed from its seed")
    if experiment.model.data:
        raise InputError("This run uses data of its own, which a link cannot hold")
    share_done = experiment.clock / max(experiment.horizon, 1)
    too_long = experiment.step > MAX_STEPS
    if too_long or experiment.seconds * share_done > max_seconds:
        raise InputError(f"This run would take over {max_seconds:g} seconds to replay")
    recipe = experiment.recipe
    runs = [
        run.model_copy(update={"edits": [e for e in run.edits if e.clock <= recipe.clock]})
        for run in recipe.runs
    ]
    return encode_recipe(recipe.model_copy(update={"runs": runs}))


def encode_recipe(recipe: Recipe) -> str:
    json = recipe.model_dump_json(exclude_defaults=True)
    text = base64.urlsafe_b64encode(zlib.compress(json.encode(), 9)).decode().rstrip("=")
    if len(text) > MAX_CHARACTERS or len(json) > MAX_UNPACKED_BYTES:
        raise InputError(f"This run's edits do not fit in a link of {MAX_CHARACTERS:,} characters")
    return text


def recipe_from_replay(text: str) -> Recipe:
    if len(text) > MAX_CHARACTERS:
        raise InputError(f"A replay link holds at most {MAX_CHARACTERS:,} characters")
    try:
        inflater = zlib.decompressobj()
        json = inflater.decompress(base64.urlsafe_b64decode(text + "=="), MAX_UNPACKED_BYTES)
        if not inflater.eof:
            raise ValueError("cut short")
        content = from_json(json)
    except (ValueError, zlib.error):
        raise InputError("This replay link is damaged or was cut short") from None
    return Recipe.parse(content)

"""Finds or makes the experiment that an arriving tab asks for. It runs off the event loop."""

from __future__ import annotations

from concurrent.futures import Executor, Future
from typing import Any

from ..runs.experiment import Experiment
from ..runs.laboratory import Laboratory, id_of
from ..runs.limits import ServerFullError
from ..runs.links import recipe_from_replay
from ..runs.player import Playback, Player
from ..runs.preparation import is_prepared, prepare
from ..runs.recipe import recipe_from_settings
from ..sim.errors import InputError
from ..sim.registry import model_type
from .futures import then
from .messages import Open
from .visitor import Visitor

# Mail programs and social sites add these to links.
_TRACKING = ("utm_", "fbclid", "gclid", "mc_", "igshid")


class Reception:
    def __init__(self, laboratory: Laboratory, chores: Executor) -> None:
        self._laboratory = laboratory
        self._chores = chores

    def open(self, visitor: Visitor, request: Open) -> object:
        kind = model_type(request.model)
        if not is_prepared(kind.name):
            visitor.send("progress", {"task": "preparing", "share": None})
        prepare(kind.name)
        if request.key is not None and (welcome := self._return_to(visitor, request, request.key)):
            return welcome
        query = {k: v for k, v in request.query.items() if not k.lower().startswith(_TRACKING)}
        if "watch" in query:
            return self._watch(visitor, kind.name, query["watch"])
        if "replay" in query:
            return self._replay(visitor, kind.name, query["replay"])
        experiment = Experiment.start(recipe_from_settings(kind, query))
        return self.give(visitor, experiment, playing=request.playing)

    def give(self, visitor: Visitor, experiment: Experiment, *, playing: bool) -> object:
        playback = Playback(playing=playing, speed=experiment.model.default_speed)
        key, player = self._laboratory.host(experiment, playback)
        visitor.attach(player, owner=True)
        return {"key": key, "id": id_of(key)}

    def give_copy(self, visitor: Visitor, player: Player) -> Future[Any]:
        return self._give_later(visitor, player.submit(lambda: player.experiment.copy()))

    def _give_later(self, visitor: Visitor, experiment: Future[Experiment]) -> Future[Any]:
        return then(
            experiment, lambda ready: self._chores.submit(self.give, visitor, ready, playing=False)
        )

    def _return_to(self, visitor: Visitor, request: Open, key: str) -> object:
        try:
            player = self._find(visitor, model_type(request.model).name, id_of(key))
        except _GoneError as error:
            visitor.warn(f"{error}. This is a fresh start from the same settings.")
            return None
        others = [v for v in list(player.viewers) if isinstance(v, Visitor) and v is not visitor]
        if not request.returning and any(other.owner for other in others):
            return self.give_copy(visitor, player)
        visitor.attach(player, owner=True)
        return {"key": key, "id": id_of(key)}

    def _watch(self, visitor: Visitor, model: str, experiment_id: str) -> object:
        visitor.attach(self._find(visitor, model, experiment_id), owner=False)
        return {"key": None, "id": experiment_id}

    def _find(self, visitor: Visitor, model: str, experiment_id: str) -> Player:
        try:
            found = self._laboratory.find(experiment_id)
        except ServerFullError:
            raise
        except InputError as error:
            raise _GoneError(str(error)) from None
        if found is None or found[0].experiment.model.name != model:
            raise _GoneError("That run is no longer on this server")
        player, notice = found
        if notice:
            visitor.warn(notice)
        return player

    def _replay(self, visitor: Visitor, model: str, text: str) -> Future[Any]:
        recipe = recipe_from_replay(text)
        if recipe.model != model:
            raise InputError(f"This replay link belongs to another model than '{model}'")
        if recipe.revision != (revision := model_type(model).revision):
            visitor.warn(
                f"This link was made with revision {recipe.revision} of the model and this server"
                f" has revision {revision}, so the run may differ from the one that was shared."
            )
        replay = self._laboratory.replay(recipe)
        arrival = replay.wait(
            lambda share: visitor.send("progress", {"task": "replaying", "share": share})
        )
        visitor.cancel_on_departure(arrival)
        visitor.cancel_opening = lambda: replay.settle_now(arrival)
        return self._give_later(visitor, arrival)


class _GoneError(InputError):
    pass

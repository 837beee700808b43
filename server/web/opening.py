"""Finds or makes the experiment that an arriving tab asks for. It runs off the event loop."""

from __future__ import annotations

from collections.abc import Mapping
from concurrent.futures import Executor, Future
from typing import Any

from ..formats.links import recipe_from_replay
from ..live.keys import id_of
from ..live.limits import TooLargeError
from ..live.memory import Holder
from ..live.open_runs import Laboratory, paused
from ..live.player import Player
from ..live.warm_up import is_prepared, prepare
from ..runs.experiment import Experiment
from ..runs.recipe import recipe_from_settings, usable_settings
from ..runs.registry import model_type
from ..sim.errors import InputError
from .client import Visitor
from .futures import then
from .messages import Open
from .watching import link_of, point_links_at, visitors_of

# Mail programs and social sites add these to links.
_TRACKING = ("utm_", "fbclid", "gclid", "mc_", "igshid")
MOST_PROBLEMS_TOLD = 3


class Reception:
    def __init__(self, laboratory: Laboratory, chores: Executor) -> None:
        self._laboratory = laboratory
        self._chores = chores

    def open(self, visitor: Visitor, request: Open) -> object:
        kind = model_type(request.model)
        visitor.tab, visitor.link = request.tab, link_of(request.watch_key)
        visitor.holder = Holder(visitor.holder.address, request.browser)
        if not is_prepared(kind.name):
            visitor.send("progress", {"task": "preparing", "share": None})
        prepare(kind.name)
        if request.key is not None and (welcome := self._return(visitor, kind.name, request.key)):
            return welcome
        query = {k: v for k, v in request.query.items() if not k.lower().startswith(_TRACKING)}
        if "watch" in query:
            return self._watch(visitor, kind.name, query["watch"])
        if "replay" in query:
            return self._replay(visitor, kind.name, query["replay"])
        settings, problems = usable_settings(kind, query)
        recipe = recipe_from_settings(kind, settings)
        experiment = self._laboratory.memory.start(recipe, {}, visitor.holder)
        if problems:
            told = ". ".join(problems[:MOST_PROBLEMS_TOLD]).replace("?.", "?")
            visitor.send("notice", {"text": f"Left out of the address: {told}", "tone": "error"})
        return self._give(visitor, experiment, playing=request.playing, touched=False)

    def give_copy(self, visitor: Visitor, player: Player) -> Future[Any]:
        memory = self._laboratory.memory
        copy = player.submit(lambda: memory.copy(player.experiment, visitor.holder))
        return self._give_later(visitor, copy, player.playback.view)

    def _give(self, visitor: Visitor, experiment: Experiment, **playback: object) -> Future[Any]:
        key, player = self._laboratory.host(experiment, paused(experiment).changed(**playback))
        return self._welcome(visitor, player, key)

    def _give_later(
        self, visitor: Visitor, experiment: Future[Experiment], view: Mapping[str, object]
    ) -> Future[Any]:
        return then(
            experiment, lambda ready: self._chores.submit(self._give, visitor, ready, view=view)
        )

    def _welcome(self, visitor: Visitor, player: Player, key: str) -> Future[Any]:
        if visitor.player is not None and not visitor.owner:
            visitor.link = None  # It is the link of the tab that was being watched.
        visitor.attach(player, owner=True)
        point_links_at(self._laboratory, player)
        # In the player's turn, and so after any edit that an earlier connection had sent.
        return player.submit(
            lambda: {
                "key": key,
                "id": id_of(key),
                "model": player.experiment.model.name,
                "horizon": player.experiment.horizon // player.experiment.model.ticks_per_step,
                "receipts": player.playback.receipts,
            }
        )

    def _return(self, visitor: Visitor, model: str, key: str) -> object:
        try:
            player = self._find(visitor, id_of(key))
            if player.experiment.model.name != model:
                raise _GoneError("That run belongs to another model")
        except _GoneError as error:
            visitor.warn(f"{error}. This is a fresh start from the page's address.")
            return None
        owners = [other for other in visitors_of(player) if other.owner and other is not visitor]
        if any(other.tab != visitor.tab for other in owners):
            visitor.warn("That run is open in another tab, so this is a copy of it.")
            return self.give_copy(visitor, player)
        # Connections of this same tab that have not been noticed dead yet may still hold an edit.
        for other in owners:
            other.dismiss("replaced")
        return self._welcome(visitor, player, key)

    def _watch(self, visitor: Visitor, model: str, name: str) -> object:
        experiment_id = self._laboratory.watch_links.resolve(name)
        try:
            player = self._find(visitor, experiment_id)
        except _GoneError:
            raise InputError("This watch link was ended, or its run is no longer here") from None
        visitor.link = None if name == experiment_id else name
        if player.experiment.model.name == model:  # Or else the page goes to that model's.
            visitor.attach(player, owner=False)
        return {"key": None, "id": name, "model": player.experiment.model.name}

    def _find(self, visitor: Visitor, experiment_id: str) -> Player:
        try:
            found = self._laboratory.find(experiment_id, visitor.holder)
        except TooLargeError:
            raise
        except InputError as error:
            raise _GoneError(str(error)) from None
        if found is None:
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
        replay, arrival = self._laboratory.replays.wait(
            recipe,
            visitor.holder,
            lambda share: visitor.send("progress", {"task": "replaying", "share": share}),
        )
        visitor.cancel_on_departure(arrival)
        visitor.cancel_opening = lambda: replay.settle_now(arrival)
        return self._give_later(visitor, arrival, recipe.view)


class _GoneError(InputError):
    pass

"""Finds or makes the experiment that an arriving tab asks for. It runs off the event loop."""

from __future__ import annotations

from collections.abc import Mapping
from concurrent.futures import Executor, Future
from typing import Any

from ..formats import save_file
from ..formats.links import recipe_from_replay
from ..formats.payloads import Progress, Welcome
from ..live.keys import id_of
from ..live.limits import TooLargeError
from ..live.memory import Holder
from ..live.open_runs import OpenRuns, paused
from ..live.player import Player
from ..live.warm_up import is_prepared, prepare
from ..runs.experiment import Experiment
from ..runs.recipe import recipe_from_settings, usable_settings
from ..runs.registry import find_model, find_stored
from ..sim.errors import InputError
from .client import Client
from .futures import then
from .messages import Open
from .watching import clients_of, link_of, point_links_at

# Mail programs and social sites add these to links.
_TRACKING = ("utm_", "fbclid", "gclid", "mc_", "igshid")
MOST_PROBLEMS_TOLD = 3


class Opening:
    def __init__(self, open_runs: OpenRuns, io_pool: Executor) -> None:
        self._open_runs = open_runs
        self._io_pool = io_pool

    def open(self, client: Client, request: Open) -> object:
        model_class = find_model(request.model)
        client.tab, client.link = request.tab, link_of(request.watch_key)
        client.holder = Holder(client.holder.address, request.browser)
        if not is_prepared(model_class.name):
            client.send("progress", Progress(task="preparing", share=None))
        prepare(model_class.name)
        if request.key is not None and (welcome := self._return(client, request, request.key)):
            return welcome
        query = {k: v for k, v in request.query.items() if not k.lower().startswith(_TRACKING)}
        if "watch" in query:
            return self._watch(client, model_class.name, query["watch"])
        if "replay" in query:
            return self._replay(client, model_class.name, query["replay"])
        settings, problems = usable_settings(model_class, query)
        recipe = recipe_from_settings(model_class, settings)
        experiment = self._open_runs.memory.start(recipe, {}, client.holder)
        if problems:
            told = ". ".join(problems[:MOST_PROBLEMS_TOLD]).replace("?.", "?")
            client.send("notice", {"text": f"Left out of the address: {told}", "tone": "error"})
        return self._give(client, experiment, playing=request.playing, touched=False)

    def give_copy(self, client: Client, player: Player) -> Future[Any]:
        memory = self._open_runs.memory
        copy = player.submit(lambda: memory.copy(player.experiment, client.holder))
        return self._give_later(client, copy, player.playback.view, is_copy=True)

    def _give(
        self, client: Client, experiment: Experiment, is_copy: bool = False, **playback: object
    ) -> Future[Any]:
        key, player = self._open_runs.host(experiment, paused(experiment).changed(**playback))
        return self._welcome(client, player, key, is_copy)

    def _give_later(
        self,
        client: Client,
        experiment: Future[Experiment],
        view: Mapping[str, object],
        is_copy: bool = False,
    ) -> Future[Any]:
        return then(
            experiment,
            lambda ready: self._io_pool.submit(self._give, client, ready, is_copy, view=view),
        )

    def _welcome(
        self, client: Client, player: Player, key: str, is_copy: bool = False
    ) -> Future[Welcome]:
        if client.player is not None and not client.owner:
            client.link = None  # It is the link of the tab that was being watched.
        client.attach(player, owner=True)
        point_links_at(self._open_runs, player)
        # In the player's turn, and so after any edit that an earlier connection had sent.
        return player.submit(
            lambda: {
                "key": key,
                "id": id_of(key),
                "model": player.experiment.model.name,
                "horizon": player.experiment.horizon // player.experiment.model.ticks_per_step,
                "receipts": player.playback.receipts,
                "isCopy": is_copy,
            }
        )

    def _return(self, client: Client, request: Open, key: str) -> object:
        model = find_model(request.model).name
        try:
            player = self._find(client, id_of(key))
            if player.experiment.model.name != model:
                raise _GoneError("That run belongs to another model")
            if successor := self._under_present_code(client, player):
                return self._give(client, successor, is_copy=True, view=player.playback.view)
        except _GoneError as error:
            if request.forked_from and request.forked_from != key:
                return self._return(client, request, request.forked_from)
            client.warn(f"{error}. This is a fresh start from the page's address.")
            return None
        owners = [other for other in clients_of(player) if other.owner and other is not client]
        if any(other.tab != client.tab for other in owners):
            client.warn("That run is open in another tab, so this is a copy of it.")
            return self.give_copy(client, player)
        # Connections of this same tab that have not been noticed dead yet may still hold an edit.
        for other in owners:
            other.dismiss("replaced")
        return self._welcome(client, player, key)

    def _under_present_code(self, client: Client, player: Player) -> Experiment | None:
        """After a reload. Under other rules it gives a copy, and the run itself stays as it was."""
        memory = self._open_runs.memory

        def carry_over() -> Experiment | None:
            old = player.experiment
            with memory.reserve_for_file(client.holder) as make_room:
                try:
                    new, _, notice = save_file.from_bytes(save_file.to_bytes(old), make_room)
                except InputError as error:
                    raise _GoneError(f"That run does not fit the present code. {error}") from None
                memory.keep(new, client.holder)
            if notice:
                client.warn(notice)
                return new
            player.replace(new)
            return None

        is_current = type(model := player.experiment.model) is find_model(model.name)
        return None if is_current else player.submit(carry_over).result()

    def _watch(self, client: Client, model: str, name: str) -> object:
        experiment_id = self._open_runs.watch_links.resolve(name)
        try:
            player = self._find(client, experiment_id)
        except _GoneError:
            raise InputError("This watch link was ended, or its run is no longer here") from None
        client.link = None if name == experiment_id else name
        if player.experiment.model.name == model:  # Or else the page goes to that model's.
            client.attach(player, owner=False)
        return Welcome(key=None, id=name, model=player.experiment.model.name)

    def _find(self, client: Client, experiment_id: str) -> Player:
        try:
            found = self._open_runs.find(experiment_id, client.holder)
        except TooLargeError:
            raise
        except InputError as error:
            raise _GoneError(str(error)) from None
        if found is None:
            raise _GoneError("That run is no longer on this server")
        player, notice = found
        if notice:
            client.warn(notice)
        return player

    def _replay(self, client: Client, model: str, text: str) -> Future[Any]:
        recipe = recipe_from_replay(text)
        if find_stored(recipe.model, recipe.source).name != model:
            raise InputError(f"This replay link belongs to another model than '{model}'")
        if recipe.source != find_model(model).source:
            client.warn(
                "The model's code has changed since this link was made, so the run may differ."
            )
        if recipe.revision != (revision := find_model(model).revision):
            client.warn(
                f"This link was made with revision {recipe.revision} of the model and this server"
                f" has revision {revision}, so the run may differ from the one that was shared."
            )
        replay, arrival = self._open_runs.replays.wait(
            recipe,
            client.holder,
            lambda share: client.send("progress", Progress(task="replaying", share=share)),
        )
        client.cancel_on_departure(arrival)
        client.cancel_opening = lambda: replay.settle_now(arrival)
        return self._give_later(client, arrival, recipe.view)


class _GoneError(InputError):
    pass

"""What each event from a page does. Nothing here computes: it returns a future of the reply."""

from __future__ import annotations

from collections.abc import Callable
from concurrent.futures import Executor
from typing import Any, get_type_hints

from ..formats.links import replay_text
from ..formats.payloads import history_of
from ..formats.playback import Playback
from ..live.fast_forward import FastForward
from ..live.open_runs import OpenRuns
from ..live.player import Player
from ..runs.experiment import Experiment
from ..runs.recipe import Recipe, RunRecipe
from ..sim.errors import InputError
from ..sim.schema import Schema
from . import messages
from .client import Client
from .opening import Opening
from .watching import end_links_to, link_of, point_links_at

MAX_PAST_QUERIES = 3

Handler = Callable[[Client, Any], object]


def handlers_of(commands: object) -> dict[str, tuple[type[Schema], Handler]]:
    """Each `on_NAME(visitor, request)` method, with the schema of its request."""
    methods = {name[3:]: getattr(commands, name) for name in dir(commands) if name[:3] == "on_"}
    return {name: (get_type_hints(m)["request"], m) for name, m in methods.items()}


class Commands:
    def __init__(self, open_runs: OpenRuns, io_pool: Executor) -> None:
        self._open_runs = open_runs
        self._io_pool = io_pool
        self._opening = Opening(open_runs, io_pool)

    def on_open(self, client: Client, request: messages.Open) -> object:
        return self._io_pool.submit(self._opening.open, client, request)

    def on_cancel(self, client: Client, request: messages.Empty) -> object:
        client.cancel_opening()
        return None

    def on_copy(self, client: Client, request: messages.Empty) -> object:
        return self._opening.give_copy(client, client.watched_player())

    def on_ping(self, client: Client, request: messages.Empty) -> object:
        return None

    def on_play(self, client: Client, request: messages.Play) -> object:
        return _control(client, lambda player: player.play(request.until))

    def on_pause(self, client: Client, request: messages.Empty) -> object:
        return _control(client, Player.pause)

    def on_speed(self, client: Client, request: messages.Speed) -> object:
        return _control(client, lambda player: player.set_playback(speed=request.speed))

    def on_step(self, client: Client, request: messages.Steps) -> object:
        if request.ticks:
            return _control(client, lambda player: player.tick(request.ticks))
        return _control(client, lambda player: player.step(request.steps))

    def on_seek(self, client: Client, request: messages.Seek) -> object:
        return _control(client, lambda player: player.seek(request.step, request.ticks))

    def on_change(self, client: Client, request: messages.Change) -> object:
        return self._edit(client, {"changes": request.changes}, request)

    def on_act(self, client: Client, request: messages.Act) -> object:
        content: dict[str, object] = {"action": request.action, "arguments": request.arguments}
        return self._edit(client, content, request)

    def on_view(self, client: Client, request: messages.View) -> object:
        player = client.owned_player()

        def remember() -> None:
            player.experiment.model.view_type.parse(request.view)
            player.remember(view=request.view, touched=player.playback.touched or request.by_hand)

        return player.submit(remember)

    def on_restart(self, client: Client, request: messages.Restart) -> object:
        player = client.owned_player()

        def restart() -> object:
            original, playback, model = player.experiment, player.playback, player.experiment.model
            current = [run.model.parameters.model_dump() for run in original.runs]
            data, runs = model.data, request.runs or current
            if request.table is not None:
                data = self._open_runs.tables.data(request.table)
                runs = [{**values, **model.table_settings} for values in runs]
            recipe = Recipe(
                model=model.name,
                revision=model.revision,
                seed=model.seed if request.seed is None else request.seed,
                runs=[RunRecipe(parameters=values) for values in runs],
            )
            memory = self._open_runs.memory
            with memory.headroom_for(original):
                player.replace(memory.start(recipe, data, client.holder, original))
                player.remember(receipts=[], touched=runs != current or data is not model.data)
                return self._set_aside(player, original, playback)

        return player.submit(restart)

    def on_watch_link(self, client: Client, request: messages.WatchLink) -> object:
        player = client.owned_player()

        def point() -> object:
            client.link = client.link or link_of(request.watch_key)
            point_links_at(self._open_runs, player)
            return {"link": client.link}

        return player.submit(point)

    def on_end_link(self, client: Client, request: messages.Empty) -> object:
        return _control(client, lambda player: end_links_to(self._open_runs, player))

    def on_history(self, client: Client, request: messages.KnownHistory) -> object:
        player = client.watched_player()
        return player.submit(lambda: history_of(player.experiment, request.known))

    def on_share(self, client: Client, request: messages.Share) -> object:
        player = client.watched_player()
        # A third, so that the link still opens on a slower or busier server.
        seconds = self._open_runs.limits.replay_seconds / 3

        def link() -> object:
            experiment = player.experiment
            step = experiment.recipe.clock // experiment.model.ticks_per_step
            view = player.playback.view if request.view is None else request.view
            return {"replay": replay_text(experiment, seconds, view), "step": step}

        return player.submit(link)

    def on_ask(self, client: Client, request: messages.Ask) -> object:
        player = client.watched_player()

        def ask() -> object:
            run = player.experiment.run_at(request.run)
            if request.step is None:
                return run.model.ask(request.query, request.arguments)
            run.model.parse_request("query", request.query, request.arguments)
            clock = request.step * run.model.ticks_per_step
            if not run.checkpoints.first.clock <= clock <= player.experiment.horizon:
                raise InputError(f"This run holds no {run.model.step_name} {request.step:,}")
            if client.pending >= MAX_PAST_QUERIES:
                raise InputError("Too many questions about the past at once; wait for an answer")
            lab = self._open_runs
            past = lab.memory.copy(Experiment([run]), client.holder, player.experiment)
            lab.memory.weigh(past, max(run.growth_by_jump(clock), 0))
            past.jump_towards(clock)
            way = FastForward(past, clock, lab.limits.replay_seconds, lab.scheduler, lab.memory)
            answer = way.wait(lambda there: there.model.ask(request.query, request.arguments))
            client.cancel_on_departure(answer)
            return answer

        return player.submit(ask)

    def _edit(self, client: Client, content: dict[str, object], request: messages.Edit) -> object:
        def edit(player: Player) -> object:
            playback = player.playback.changed(touched=True)
            with self._open_runs.memory.headroom_for(player.experiment):
                original = player.edit(content, request.run, request.receipt)
                fork = {} if original is None else self._set_aside(player, original, playback)
            return {"clock": player.experiment.heading, **fork}

        return _control(client, edit)

    def _set_aside(
        self, player: Player, original: Experiment, playback: Playback
    ) -> dict[str, str]:
        key = self._open_runs.set_aside(player, original, playback)
        point_links_at(self._open_runs, player)
        return {"key": key, "id": player.id}


def _control(client: Client, command: Callable[[Player], object]) -> object:
    player = client.owned_player()

    def carry_out() -> object:
        result = command(player)
        player.remember(touched=True)
        return result

    return player.submit(carry_out)

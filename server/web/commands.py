"""What each event from a page does. Nothing here computes: it returns a future of the reply."""

from __future__ import annotations

from collections.abc import Callable
from concurrent.futures import Executor
from typing import Any, get_type_hints

from ..runs.experiment import Experiment
from ..runs.fast_forward import FastForward
from ..runs.laboratory import Laboratory
from ..runs.links import replay_text
from ..runs.player import Player
from ..runs.recipe import Recipe, RunRecipe
from ..runs.views import history_view
from ..sim.errors import InputError
from ..sim.schema import Schema
from . import messages
from .futures import then
from .reception import Reception
from .visitor import Visitor

MAX_PAST_QUERIES = 3

Handler = Callable[[Visitor, Any], object]


def handlers_of(commands: object) -> dict[str, tuple[type[Schema], Handler]]:
    """Each `on_NAME(visitor, request)` method, with the schema of its request."""
    methods = {name[3:]: getattr(commands, name) for name in dir(commands) if name[:3] == "on_"}
    return {name: (get_type_hints(m)["request"], m) for name, m in methods.items()}


class Commands:
    def __init__(self, laboratory: Laboratory, chores: Executor) -> None:
        self._laboratory = laboratory
        self._chores = chores
        self._reception = Reception(laboratory, chores)

    def on_open(self, visitor: Visitor, request: messages.Open) -> object:
        return self._chores.submit(self._reception.open, visitor, request)

    def on_cancel(self, visitor: Visitor, request: messages.Empty) -> object:
        visitor.cancel_opening()
        return None

    def on_copy(self, visitor: Visitor, request: messages.Empty) -> object:
        return self._reception.give_copy(visitor, visitor.watched_player())

    def on_play(self, visitor: Visitor, request: messages.Play) -> object:
        player = visitor.owned_player()
        return player.submit(lambda: player.play(request.until))

    def on_pause(self, visitor: Visitor, request: messages.Empty) -> object:
        player = visitor.owned_player()
        return player.submit(player.pause)

    def on_speed(self, visitor: Visitor, request: messages.Speed) -> object:
        player = visitor.owned_player()
        return player.submit(lambda: player.set_playback(speed=request.speed))

    def on_step(self, visitor: Visitor, request: messages.Steps) -> object:
        player = visitor.owned_player()
        if request.ticks:
            return player.submit(lambda: player.tick(request.ticks))
        return player.submit(lambda: player.step(request.steps))

    def on_seek(self, visitor: Visitor, request: messages.Seek) -> object:
        player = visitor.owned_player()
        return player.submit(lambda: player.seek(request.step))

    def on_change(self, visitor: Visitor, request: messages.Change) -> object:
        return self._edit(visitor.owned_player(), {"changes": request.changes}, request.run)

    def on_act(self, visitor: Visitor, request: messages.Act) -> object:
        content: dict[str, object] = {"action": request.action, "arguments": request.arguments}
        return self._edit(visitor.owned_player(), content, request.run)

    def on_restart(self, visitor: Visitor, request: messages.Restart) -> object:
        player = visitor.owned_player()

        def restart() -> None:
            model = player.experiment.model
            current = [run.model.parameters.model_dump() for run in player.experiment.runs]
            data, runs = model.data, request.runs or current
            if request.table is not None:
                data = self._laboratory.tables.data(request.table)
                runs = [{**values, **model.table_settings} for values in runs]
            recipe = Recipe(
                model=model.name,
                revision=model.revision,
                seed=model.seed if request.seed is None else request.seed,
                runs=[RunRecipe(parameters=values) for values in runs],
            )
            experiment = Experiment.start(recipe, data)
            self._laboratory.check_room(experiment, instead_of=player)
            player.replace(experiment)

        return player.submit(restart)

    def on_history(self, visitor: Visitor, request: messages.KnownHistory) -> object:
        player = visitor.watched_player()
        return player.submit(lambda: history_view(player.experiment, request.known))

    def on_share(self, visitor: Visitor, request: messages.Empty) -> object:
        player = visitor.watched_player()
        # A third, so that the link still opens on a slower or busier server.
        seconds = self._laboratory.limits.replay_seconds / 3

        def link() -> object:
            experiment = player.experiment
            step = experiment.recipe.clock // experiment.model.ticks_per_step
            return {"replay": replay_text(experiment, seconds), "step": step}

        return player.submit(link)

    def on_ask(self, visitor: Visitor, request: messages.Ask) -> object:
        player = visitor.watched_player()

        def ask() -> object:
            run = player.experiment.run_at(request.run)
            if request.step is None:
                return run.model.ask(request.query, request.arguments)
            run.model.parse_request("query", request.query, request.arguments)
            clock = request.step * run.model.ticks_per_step
            if not run.checkpoints.first.clock <= clock <= player.experiment.horizon:
                raise InputError(f"This run holds no {run.model.step_name} {request.step:,}")
            if visitor.pending >= MAX_PAST_QUERIES:
                raise InputError("Too many questions about the past at once; wait for an answer")
            past = Experiment([run.copy()])
            past.jump_towards(clock)
            lab = self._laboratory
            arrival = FastForward(past, clock, lab.limits.replay_seconds, lab.scheduler).wait()
            visitor.cancel_on_departure(arrival)
            return then(arrival, lambda there: there.model.ask(request.query, request.arguments))

        return player.submit(ask)

    def _edit(self, player: Player, content: dict[str, object], only: int | None) -> object:
        def keep(original: Experiment | None) -> object:
            if original is None:
                return None
            return self._chores.submit(lambda: {"original": self._laboratory.shelve(original)})

        return then(player.submit(lambda: player.edit(content, only)), keep)

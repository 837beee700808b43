"""Chaining work across threads without a thread to wait in between."""

from __future__ import annotations

from collections.abc import Callable
from concurrent.futures import Future
from typing import Any, TypeVar

Result = TypeVar("Result")


def when_settled(outcome: object, finish: Callable[[Any, BaseException | None], None]) -> None:
    """Call `finish(result, error)` once `outcome`, and any future that it yields, is done."""
    if not isinstance(outcome, Future):
        finish(outcome, None)
        return

    def settle(future: Future[Any]) -> None:
        if future.cancelled():
            return
        if error := future.exception():
            finish(None, error)
        else:
            when_settled(future.result(), finish)

    outcome.add_done_callback(settle)


def then(first: Future[Result], step: Callable[[Result], object]) -> Future[Any]:
    """The future of `step(result)`, which runs on whichever thread completes `first`."""
    following: Future[Any] = Future()

    def proceed(done: Future[Result]) -> None:
        try:
            following.set_result(step(done.result()))
        except Exception as error:
            following.set_exception(error)

    first.add_done_callback(proceed)
    return following

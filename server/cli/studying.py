"""`forethought study` and `forethought reproduce`."""

from __future__ import annotations

import signal
from collections.abc import Iterator
from contextlib import ExitStack, closing, contextmanager
from pathlib import Path

import rich.table

from ..console import messages, results
from ..runs.recipe import as_text
from ..sim.model import Table
from ..studies.engines import choose_engine
from ..studies.plan import Study
from ..studies.published import publication
from ..studies.running import run_study
from ..studies.store import Store


def study(plan: Study, folder: Path, workers: int | None, scheduler: str | None) -> None:
    for name, values in plan.vary.items():
        # Said aloud, since whoever types 0,5 for a half gets two values.
        if len(values) == 2:
            messages.print(f"Comparing {name}={as_text(values[0])} with {as_text(values[1])}.")
    with _resumable(), closing(choose_engine(workers, scheduler)) as engine:
        outputs = run_study(plan, folder, engine)
    from ..studies.report.findings import Findings

    with Store(folder) as store:
        findings = Findings(store)
        _print_table(findings.overview())
        for omission in findings.omissions():
            messages.print(omission)
        _warn_of_failures(store)
    results.print(f"\nRows: {outputs.csv}\nReport: {outputs.report}", soft_wrap=True)


def reproduce(
    model: str, quick: bool, folder: Path | None, workers: int | None, scheduler: str | None
) -> None:
    published = publication(model)
    plans = published.studies(quick)
    folder = folder or Path(f"reproduce-{next(iter(plans.values())).model}{'-quick' * quick}")
    with _resumable(), closing(choose_engine(workers, scheduler)) as engine:
        reports = [run_study(plan, folder / n, engine, n).report for n, plan in plans.items()]
    with ExitStack() as stack:
        stores = {name: stack.enter_context(Store(folder / name)) for name in plans}
        claims = list(published.claims(stores))
        for store in stores.values():
            _warn_of_failures(store)
    rows = [[c.statement, c.published, c.ours, "holds" if c.holds else "MISSED"] for c in claims]
    _print_table(Table(["claim", "published", "ours", ""], rows))
    results.print(f"\n{sum(claim.holds for claim in claims)} of {len(claims)} hold.", end=" ")
    if quick:
        results.print("A quick run has fewer seeds or steps, so it can miss a real effect.", end="")
    results.print("", *(f"Report: {report}" for report in reports), sep="\n", soft_wrap=True)


@contextmanager
def _resumable() -> Iterator[None]:
    usual = signal.signal(signal.SIGTERM, signal.default_int_handler)
    try:
        yield
    except KeyboardInterrupt:
        messages.print("Interrupted. The finished runs are stored; the same command resumes.")
        raise
    finally:
        signal.signal(signal.SIGTERM, usual)


def _print_table(table: Table) -> None:
    shown = rich.table.Table(*table.header, box=None, pad_edge=False)
    for row in table.rows:
        shown.add_row(*map(str, row))
    results.print(shown)


def _warn_of_failures(store: Store) -> None:
    count, examples = store.failures(3)
    if count:
        messages.print(f"{count:,} runs failed, and are left out of the statistics:")
    for run in examples:
        messages.print(f"  {store.study.describe(run.number)}: {run.error}")

"""What else a user waits for, at the usual size and at ten times that."""

import tempfile
from functools import partial
from pathlib import Path
from timeit import timeit

import numpy as np

import forethought
from forethought.formats import csv_export
from forethought.formats.links import recipe_from_replay, replay_text
from forethought.live.warm_up import prepare
from forethought.runs.registry import MODELS
from forethought.studies.report import write_outputs
from forethought.studies.store import Store

SEED = 3001
USUAL_AND_TENFOLD = {
    "world": [{"steps": 2000}, {"steps": 2000, "size": 316}],
    "rooms": [{"steps": 500, "stop": "never"}, {"steps": 5000, "stop": "never"}],
    "crypsis": [{"steps": 100}, {"steps": 1000}],
}


def milliseconds(task):
    return 1000 * timeit(task, number=1)


def keeping(folder, model, settings):
    simulation = forethought.run(model, seed=SEED, **settings)
    experiment, path = simulation.experiment, folder / "run.forethought"
    tasks = {
        "save": lambda: simulation.save(path),
        "open": lambda: forethought.load(path),
        "link": lambda: recipe_from_replay(replay_text(experiment, 60)),
        "history CSV": lambda: csv_export.experiment_csv(experiment, csv_export.history_table),
        "genomes CSV": lambda: csv_export.experiment_csv(experiment, csv_export.population_table),
        "seek": lambda: simulation.seek(simulation.step * 2 // 3),
    }
    return {f"{model}: {name}": milliseconds(task) for name, task in tasks.items()}


def importing(folder, name, rows, columns):
    cells = np.random.default_rng(SEED).normal(size=(rows, columns))
    path = folder / "table.csv"
    np.savetxt(path, cells, "%.4f", ";")
    start = partial(forethought.run, "neurons", patterns=path, steps=0)
    answer = partial(start().save_predictions, folder / "answers.csv", path)
    return {f"read a {name}": milliseconds(start), f"answer a {name}": milliseconds(answer)}


def mind_reading(units):
    """Of a founder, whose strategy is the most tangled."""
    rooms = forethought.run("rooms", seed=SEED, steps=0, max_units=units)
    return {
        f"rooms: {question}": milliseconds(partial(rooms.ask, question))
        for question in ("trial", "strategy", "retest")
    }


def reporting(folder, seeds):
    plan = {"vary": {"mode": "both,evolution"}, "seeds": range(seeds), "steps": 200, "every": 2}
    results = forethought.study("world", out=folder / f"study-{seeds}", **plan)
    with Store(results.folder) as store:
        return {"study: report and CSVs": milliseconds(lambda: write_outputs(store))}


def main():
    for model in MODELS:
        prepare(model)
    columns = []
    with tempfile.TemporaryDirectory() as name:
        folder = Path(name)
        for index, factor in enumerate((1, 10)):
            columns.append(importing(folder, "table", 1000 * factor, 100))
            columns[-1] |= importing(folder, "long table", 20_000 * factor, 10)
            columns[-1] |= reporting(folder, 50 * factor)
            columns[-1] |= mind_reading(units=(5, 48)[index])
            for model, sizes in USUAL_AND_TENFOLD.items():
                columns[-1] |= keeping(folder, model, sizes[index])
    print(f"{'milliseconds':26}{'usual':>8}{'tenfold':>9}")
    for task, usual in columns[0].items():
        print(f"{task:26}{usual:8.1f}{columns[1][task]:9.1f}")


if __name__ == "__main__":
    main()

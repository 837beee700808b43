"""What does learning teach? The same genomes live one life with it, without it, or with part.

    python -m scripts.learning_trials [--ecology harsh] [--evolved 0] [--seeds 2001-2040]

Nobody breeds, so no difference comes from selection over generations. It prints a Markdown table.
"""

from __future__ import annotations

import argparse
from collections import Counter

import numpy as np

from forethought.sim.parameters import Value
from forethought.sim.world.census import ADULT_AGE
from forethought.sim.world.genes import inborn_brains
from forethought.sim.world.meadow import FULL, STONE, WALL, living
from forethought.sim.world.model import World
from forethought.sim.world.parameters import ECOLOGIES, WorldParameters
from forethought.studies.typed_lists import seed_spans

TICKS = 300
TREATMENTS: dict[str, dict[str, Value]] = {
    "none": {"mode": "neither"},
    "all": {"mode": "learning"},
    "for things seen": {"mode": "learning", "plastic_weights": "sight"},
    "for the body and the bias": {"mode": "learning", "plastic_weights": "body"},
}
PROBES = ("approach", "flight", "heading")


def one_life(grown: World, treatment: dict[str, Value]) -> Counter[str]:
    """Totals for the agents of `grown`, who start again from the weights they were born with."""
    world = World(grown.parameters.changed(treatment), grown.seed, {})
    world.clock = grown.clock
    world.restore_state(grown.export_state())
    count = len(living(world.meadow)[0])
    world.meadow.brains[:count] = inborn_brains(world.meadow.genomes[:count])
    world.meadow.rules["breeding_energy"] = 2 * FULL
    stride = world.parameters.size + 2 * WALL
    steps = np.array([-stride, 1, -1, stride])
    totals = Counter(agents=count)
    for tick in range(1, TICKS + 1):
        before = living(world.meadow)[0].copy()
        world.advance(1)
        after = living(world.meadow)[0]
        _, old, new = np.intersect1d(before["id"], after["id"], return_indices=True)
        before, after = before[old], after[new]
        ahead = world.meadow.cells[before["cell"] + steps[after["facing"]]]
        totals["moves"] += len(after)
        totals["repeats"] += int((before["facing"] == after["facing"]).sum())
        totals["bumps"] += int((ahead == STONE).sum())
        totals["meals"] += int((after["energy"] > before["energy"]).sum())
        if tick == ADULT_AGE and len(after):
            metrics = world.metrics()
            totals["probed"] += len(after)
            for probe in PROBES:
                totals[probe] += round(metrics[f"adult_{probe}"] * len(after) * 1000)
                totals[f"inborn {probe}"] += round(metrics[f"newborn_{probe}"] * len(after) * 1000)
    totals["survivors"] = len(living(world.meadow)[0])
    return totals


def row(name: str, totals: Counter[str]) -> str:
    shares = (f"{totals[kind] / totals['moves']:.1%}" for kind in ("meals", "bumps", "repeats"))
    probed = 1000 * totals["probed"]
    probes = (f"{totals[f'inborn {p}'] / probed:.0%} → {totals[p] / probed:.0%}" for p in PROBES)
    lives = (
        f"{totals['moves'] / totals['agents']:.0f}",
        f"{totals['survivors'] / totals['agents']:.1%}",
    )
    return " | ".join(["", name, *lives, *shares, *probes, ""])


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--ecology", choices=ECOLOGIES, default="harsh")
    parser.add_argument("--evolved", type=int, default=0, help="ticks of evolution beforehand")
    parser.add_argument("--seeds", type=seed_spans, default="2001-2040")
    options = parser.parse_args()
    totals: dict[str, Counter[str]] = {name: Counter() for name in TREATMENTS}
    for seed in (seed for first, last in options.seeds for seed in range(first, last + 1)):
        grown = World(WorldParameters.parse(ECOLOGIES[options.ecology]), seed, {})
        grown.advance(options.evolved)
        for name, treatment in TREATMENTS.items():
            totals[name] += one_life(grown, treatment)
    print(
        f"| Weights that learn | Ticks lived | Alive at {TICKS} | Meals | Bumps | Repeats ", end=""
    )
    print("| Grass | Flight | Heading |")
    print("|---" * 9 + "|")
    for name in TREATMENTS:
        print(row(name, totals[name]).strip())


if __name__ == "__main__":
    main()

"""Evolves the champion that ships with ROOMS, from its seed. `tests/` checks that it is current."""

import json
from pathlib import Path

import forethought

SEED, GENERATION = 1, 1500
FILE = Path(__file__).parent.parent / "static/data/rooms-champion.json"


def evolve():
    return forethought.run("rooms", seed=SEED, steps=GENERATION, stop="never").ask("best_agent")


if __name__ == "__main__":
    FILE.write_text(json.dumps(evolve(), separators=(",", ":")) + "\n")
    print(f"Wrote the best agent of seed {SEED}, generation {GENERATION:,}, to {FILE}")

"""Evolves the champion that ships with ROOMS, from its seed. `tests/` checks that it is current."""

import json
from pathlib import Path

import forethought

# Chosen to be easy to read: a perfect agent with few units, which thinks as the source's does.
SEED = 6
FILE = Path(__file__).parent.parent / "static/rooms/champion.json"


def evolve():
    return forethought.run("rooms", seed=SEED).ask("best_agent")


if __name__ == "__main__":
    agent = evolve()
    FILE.write_text(json.dumps(agent, separators=(",", ":")) + "\n")
    print(f"Wrote the best agent of seed {SEED}, generation {agent['generation']:,}, to {FILE}")

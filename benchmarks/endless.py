"""For each model, settings under which a run goes on for as long as it is measured."""

ENDLESS = {
    "rooms": {"seed": "3001", "stop": "never"},
    "world": {"seed": "3001"},
    "crypsis": {"seed": "3001"},
    "neurons": {"seed": "3001", "task": "shapes", "hidden": "4", "stop": "never"},
}

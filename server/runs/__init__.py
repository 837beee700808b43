"""The deterministic part: a model with its edits, history and checkpoints."""

"""Runs: a model with its edits, history and checkpoints; their files; playing them in time."""

"""Agents that learn and evolve on a meadow, after Ackley and Littman (1991)."""

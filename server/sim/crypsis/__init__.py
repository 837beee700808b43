"""Crypsis: creatures evolve a colour, and the habit of staying on ground of that colour."""

"""ROOMS: networks evolve to question a memory, and so to imagine, before they act."""

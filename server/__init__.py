"""Forethought: a laboratory where small minds learn, evolve and imagine."""

if __name__ != "forethought":
    # Numba's cache records module names, so a single import under another name poisons it.
    raise ImportError(f"Import this package as 'forethought', not '{__name__}': pip install -e .")

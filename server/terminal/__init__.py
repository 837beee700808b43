"""What the commands in `cli.py` do, and how they print it. Imported only when one is run."""

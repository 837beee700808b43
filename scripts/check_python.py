"""Says what to do if this Python cannot run Forethought. Old Pythons must be able to read it."""

import platform
import sys

version = sys.version_info[:2]
if version < (3, 11):
    sys.exit("Forethought needs Python 3.11 or newer: make PYTHON=python3.13")
if version > (3, 13) and (sys.platform, platform.machine()) == ("darwin", "x86_64"):
    sys.exit("On an Intel Mac, Numba needs Python 3.11 to 3.13: make PYTHON=python3.13")

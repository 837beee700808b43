"""Autosaves and watch links on disk, within a quota."""

from __future__ import annotations

import logging
import os
import re
import time
from contextlib import suppress
from pathlib import Path

from ..formats.save_file import SUFFIX, MakeRoom, Opened, read_file
from ..formats.writing import write_atomically
from ..sim.errors import InputError
from .limits import Limits, TooLargeError

LINK_SUFFIX = ".watch"
UNTOUCHED_DAYS = 1

_PLAIN_ID = re.compile(r"[0-9a-f]{24}")
_OUR_FILE = re.compile(rf"\.?[0-9a-f]{{24}}({SUFFIX}|{LINK_SUFFIX})(\.bad|\.[0-9a-f]+\.partial)?")

_log = logging.getLogger(__name__)


class Autosaves:
    def __init__(self, folder: Path, limits: Limits) -> None:
        self._folder = folder
        self._limits = limits

    def put(self, experiment_id: str, content: bytes, touched: bool = True) -> None:
        path = self._write(f"{experiment_id}{SUFFIX}", content)
        if not touched:
            # Dated back, it expires soon, and makes way before anybody's work does.
            then = time.time() - max(self._limits.keep_days - UNTOUCHED_DAYS, 0) * 86_400
            os.utime(path, (then, then))

    def get(self, experiment_id: str, make_room: MakeRoom) -> Opened | None:
        path = self._folder / f"{experiment_id}{SUFFIX}"
        if not _PLAIN_ID.fullmatch(experiment_id) or not path.exists():
            return None
        try:
            opened = read_file(path, make_room)
        except TooLargeError:
            raise
        except OSError as error:
            raise InputError(f"The run's autosave cannot be read: {error.strerror}") from None
        except InputError as error:
            _log.warning("Set aside %s: %s", path, error)
            with suppress(OSError):
                path.replace(path.with_name(f"{path.name}.bad"))
            problem = f"The run's autosave was unusable and was set aside. {error}"
            raise InputError(problem) from None
        with suppress(OSError):
            path.touch()
        return opened

    def put_link(self, link: str, content: bytes) -> None:
        self._write(f"{link}{LINK_SUFFIX}", content)

    def get_link(self, link: str) -> bytes:
        with suppress(OSError):
            if _PLAIN_ID.fullmatch(link):
                return (self._folder / f"{link}{LINK_SUFFIX}").read_bytes()
        return b""

    def delete(self, experiment_id: str) -> None:
        for ending in (SUFFIX, f"{SUFFIX}.bad"):
            with suppress(OSError):
                (self._folder / f"{experiment_id}{ending}").unlink()

    def delete_link(self, link: str) -> None:
        with suppress(OSError):
            (self._folder / f"{link}{LINK_SUFFIX}").unlink()

    def tidy(self, in_use: set[str]) -> None:
        """Delete what has expired, then the longest unused until the rest fits."""
        files = []
        for path in self._folder.glob("*"):
            with suppress(FileNotFoundError):
                if _OUR_FILE.fullmatch(path.name):
                    files.append((path.stem in in_use, path.stat(), path))
        room = self._limits.disk_mb << 20
        expiry = time.time() - self._limits.keep_days * 86_400
        files.sort(key=lambda file: (file[0], file[1].st_mtime), reverse=True)
        for used, status, path in files:
            room -= status.st_size
            if room < 0 or (status.st_mtime < expiry and not used):
                with suppress(OSError):
                    path.unlink()

    def _write(self, name: str, content: bytes) -> Path:
        self._folder.mkdir(mode=0o700, parents=True, exist_ok=True)
        write_atomically(self._folder / name, content)
        return self._folder / name

"""Autosaves on disk, within a quota."""

from __future__ import annotations

import logging
import re
import time
from contextlib import suppress
from pathlib import Path

from ..sim.errors import InputError
from .limits import Limits
from .save_file import SUFFIX, Opened, read_file
from .writing import write_atomically

_PLAIN_ID = re.compile(r"[0-9a-f]{24}")
_OUR_FILE = re.compile(rf"\.?[0-9a-f]{{24}}{re.escape(SUFFIX)}(\.bad|\.[0-9a-f]+\.partial)?")

_log = logging.getLogger(__name__)


class Shelf:
    def __init__(self, folder: Path, limits: Limits) -> None:
        folder.mkdir(mode=0o700, parents=True, exist_ok=True)
        self._folder = folder
        self._limits = limits

    def put(self, experiment_id: str, content: bytes) -> None:
        write_atomically(self._path(experiment_id), content)

    def get(self, experiment_id: str) -> Opened | None:
        if not _PLAIN_ID.fullmatch(experiment_id):
            return None
        path = self._path(experiment_id)
        try:
            opened = read_file(path)
        except FileNotFoundError:
            return None
        except InputError as error:
            aside = path.replace(path.with_name(f"{path.name}.bad"))
            _log.warning("Set aside %s: %s", aside, error)
            raise InputError(
                f"The run's autosave was unusable and was set aside. {error}"
            ) from None
        path.touch()
        return opened

    def tidy(self, in_use: set[str]) -> None:
        """Delete what has expired, then the longest unused until the rest fits."""
        files = []
        for path in self._folder.iterdir():
            with suppress(FileNotFoundError):
                if _OUR_FILE.fullmatch(path.name):
                    files.append((path.stem in in_use, path.stat(), path))
        room = self._limits.disk_mb << 20
        expiry = time.time() - self._limits.keep_days * 86_400
        files.sort(key=lambda file: (file[0], file[1].st_mtime), reverse=True)
        for used, status, path in files:
            room -= status.st_size
            if room < 0 or (status.st_mtime < expiry and not used):
                path.unlink(missing_ok=True)

    def _path(self, experiment_id: str) -> Path:
        return self._folder / f"{experiment_id}{SUFFIX}"

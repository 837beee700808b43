"""The files named by `serve --load`, kept current. No request ever adds to them."""

from __future__ import annotations

import hashlib
import logging
import threading
import time
from collections.abc import Iterable, Sequence
from contextlib import suppress
from pathlib import Path
from typing import NamedTuple

from ..own import files
from ..runs.registry import MODELS, admit
from ..sim.errors import InputError

LOOK_SECONDS = 0.25

_log = logging.getLogger(__name__)


class FileStatus(NamedTuple):
    file: str
    edition: str = ""
    """Changes with any of the code that is being served. Empty until some has loaded."""
    rules: str = ""
    """Changes only if a run would."""
    mistake: str | None = None
    """Why the file as it is now cannot be served."""


class LoadedFile:
    def __init__(self, path: Path) -> None:
        self.name, self.status = files.name_of(path), FileStatus(path.name)
        self._path = path.absolute()
        self._watched = {self._path}
        self._loaded: dict[Path, object] = {}
        self._seen: dict[Path, object] = {}

    def load(self) -> None:
        """After a mistake, the code that last worked goes on being served."""
        # A module that fails to import leaves no trace, so any neighbour may hold the mending.
        self._watched |= set(self._path.parent.glob("*.py"))
        before = _stamps(self._watched)
        files.forget_modules_beside(self._path)
        try:
            model = admit(self._path)
        except Exception as error:
            self.status = self.status._replace(mistake=str(files.mistake_in(self._path, error)))
            _log.error("%s", self.status.mistake)
        else:
            self._watched = {self._path, *files.modules_beside(self._path).values()}
            rules = repr((model.source, model.parameter_type.declarations()))
            edition = _digest(map(_content, sorted(self._watched)))
            self.status = FileStatus(self._path.name, edition, _digest([rules.encode()]))
        self._loaded = {path: before.get(path, now) for path, now in _stamps(self._watched).items()}

    def reload_if_changed(self) -> None:
        """Only once it has stood still for a look, since editors save in several moves."""
        if self.status.mistake:
            self._watched |= set(self._path.parent.glob("*.py"))
        earlier, self._seen = self._seen, _stamps(self._watched)
        if earlier == self._seen != self._loaded:
            self.load()


def load_files(paths: Sequence[Path]) -> dict[str, LoadedFile]:
    """By the names of their pages. A thread reloads them from now on."""
    loaded: dict[str, LoadedFile] = {}
    for path in {path.resolve(): path for path in paths}.values():
        if path.suffix.lower() != ".py" or not path.is_file():
            raise InputError(f"--load needs a Python file, and {path} is none")
        if (each := LoadedFile(path)).name in {*MODELS, *loaded}:
            raise name_taken(each)
        loaded[each.name] = each
    for each in loaded.values():
        each.load()
    if loaded:
        threading.Thread(target=_watch, args=(loaded,), name="reload", daemon=True).start()
    return loaded


def name_taken(loaded: LoadedFile) -> InputError:
    return InputError(f"The address /{loaded.name} is taken; rename {loaded.status.file}")


def _watch(loaded: dict[str, LoadedFile]) -> None:
    while True:
        time.sleep(LOOK_SECONDS)
        for each in loaded.values():
            each.reload_if_changed()


def _stamps(paths: Iterable[Path]) -> dict[Path, object]:
    stamps: dict[Path, object] = dict.fromkeys(paths)
    for path in stamps:
        with suppress(OSError):
            status = path.stat()
            stamps[path] = (status.st_mtime_ns, status.st_size)
    return stamps


def _content(path: Path) -> bytes:
    with suppress(OSError):
        return path.read_bytes()
    return b""


def _digest(parts: Iterable[bytes]) -> str:
    return hashlib.sha256(b"\0".join(parts)).hexdigest()[:16]

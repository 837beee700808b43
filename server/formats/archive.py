"""A save file's container: a zip of `manifest.json` and `.npy` arrays, never pickled."""

from __future__ import annotations

import io
import math
import zipfile
import zlib
from collections.abc import Callable
from typing import Any

import numpy as np
from numpy.typing import NDArray
from pydantic_core import from_json

from ..sim.errors import InputError, quoted
from ..sim.state import Arrays

# Room for anything that a run can write: five of the largest worlds, with every cell taken.
MAX_FILE_BYTES = 1 << 30
MAX_UNPACKED_BYTES = 2 << 30
MAX_MANIFEST_BYTES = 256 << 20
# Parsed, a manifest is this many times its size at worst.
BYTES_PER_MANIFEST_BYTE = 32
MAX_MEMBERS = 1000

NOT_OURS = "This is not a Forethought save file"
_MANIFEST = "manifest.json"
_ZIP_SIGNATURE = b"PK\x03\x04"
_DIRECTORY_SIGNATURE = b"PK\x01\x02"


def write_archive(manifest: str, arrays: Arrays) -> bytes:
    buffer = io.BytesIO()
    with zipfile.ZipFile(buffer, "w", zipfile.ZIP_DEFLATED, compresslevel=1) as archive:
        archive.writestr(_MANIFEST, manifest)
        for name, array in arrays.items():
            with archive.open(f"{name}.npy", "w") as member:
                np.lib.format.write_array(member, np.asarray(array, order="C"), (1, 0), False)
    return buffer.getvalue()


def too_large(most_bytes: int) -> str:
    return f"A save file may be at most {most_bytes >> 20:,} MB here; this is larger"


def read_archive(
    content: bytes, make_room: Callable[[int], None] = lambda nbytes: None
) -> tuple[Any, Arrays]:
    """The manifest and the arrays. `make_room` hears their size before anything is unpacked."""
    if not content.startswith(_ZIP_SIGNATURE) or content.count(_DIRECTORY_SIGNATURE) > MAX_MEMBERS:
        raise InputError(NOT_OURS)
    try:
        with zipfile.ZipFile(io.BytesIO(content)) as archive:
            make_room(len(content) + _checked_size(archive))
            names = [name for name in archive.namelist() if name.endswith(".npy")]
            arrays = {name.removesuffix(".npy"): _read_array(archive, name) for name in names}
            return from_json(_read(archive, _MANIFEST)), arrays
    except InputError:
        raise
    except (zipfile.BadZipFile, zlib.error, EOFError, RuntimeError, ValueError, OverflowError):
        raise InputError("This save file is damaged or was cut short") from None


def _checked_size(archive: zipfile.ZipFile) -> int:
    members = archive.infolist()
    usual = (zipfile.ZIP_STORED, zipfile.ZIP_DEFLATED)
    if _MANIFEST not in archive.namelist() or any(m.compress_type not in usual for m in members):
        raise InputError(NOT_OURS)
    unpacked = sum(member.file_size for member in members)
    manifest = archive.getinfo(_MANIFEST).file_size
    if unpacked > MAX_UNPACKED_BYTES or manifest > MAX_MANIFEST_BYTES:
        raise InputError(
            f"This file unpacks to {unpacked >> 20:,} MB; the limit is {MAX_UNPACKED_BYTES >> 20:,}"
            f" MB, of which {MAX_MANIFEST_BYTES >> 20} MB for the manifest"
        )
    return unpacked + BYTES_PER_MANIFEST_BYTE * manifest


def _read(archive: zipfile.ZipFile, name: str) -> bytes:
    # With a size, zipfile inflates no more than that, even if the directory understates it.
    with archive.open(name) as member:
        return member.read(archive.getinfo(name).file_size + 1)


def _read_array(archive: zipfile.ZipFile, name: str) -> NDArray[Any]:
    # NumPy's own reader allocates whatever shape the header claims.
    content = _read(archive, name)
    stream = io.BytesIO(content)
    np.lib.format.read_magic(stream)
    try:
        shape, fortran_order, dtype = np.lib.format.read_array_header_1_0(stream)
    except Exception:
        raise InputError(f"The array {quoted(name)} has a damaged header") from None
    if dtype.kind not in "biuf" or fortran_order:
        raise InputError(f"The array {quoted(name)} does not hold plain numbers")
    if math.prod(shape) * dtype.itemsize != len(content) - stream.tell():
        raise InputError(f"The array {quoted(name)} claims a size that it does not have")
    return np.frombuffer(content, dtype, offset=stream.tell()).reshape(shape)

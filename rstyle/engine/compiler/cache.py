"""Checking numba's cache, which would load damaged machine code and crash.

Each file is a pickle. We add its checksum at the end, where unpickling never looks.
"""

import contextlib
import hashlib
from pathlib import Path
from typing import Any

import numba

_CHECKSUM_SIZE = hashlib.sha256().digest_size


class Entry:
    """One function's files in the cache."""

    def __init__(self, function: Any) -> None:
        self._pattern = f"*.{function.__qualname__}-*.nb[ic]"
        try:
            self._folder: Path | None = Path(numba.njit(cache=True)(function).stats.cache_path)
        except RuntimeError:  # no folder is writable
            self._folder = None

    def files(self) -> list[Path]:
        return list(self._folder.glob(self._pattern)) if self._folder else []

    def make_safe(self) -> bool:
        """Delete the entry if it is damaged, and say whether numba may now read and write it."""
        if all(map(_is_intact, self.files())):
            return self._folder is not None
        self.delete()
        return not self.files()

    def delete(self) -> None:
        for file in self.files():
            with contextlib.suppress(OSError):
                file.unlink()

    def add_checksums(self) -> None:
        """Finish the files that numba has just written. One that is left unfinished is built again."""
        for file in self.files():
            with contextlib.suppress(OSError), file.open("r+b") as opened:
                if not _ends_in_checksum(content := opened.read()):
                    opened.write(hashlib.sha256(content).digest())


def _ends_in_checksum(content: bytes) -> bool:
    return hashlib.sha256(content[:-_CHECKSUM_SIZE]).digest() == content[-_CHECKSUM_SIZE:]


def _is_intact(file: Path) -> bool:
    try:
        return _ends_in_checksum(file.read_bytes())
    except OSError:
        return False

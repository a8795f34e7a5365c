"""Machine code on disk, shared by all processes. A cache that cannot be read or written is merely empty.

An entry is one file, which ends in a checksum, since damaged machine code would crash. While there is
none, a lock file says who is compiling it, and a note says how much time its absence has cost.
"""

import contextlib
import functools
import hashlib
import os
import sys
import time
from collections.abc import Iterator
from pathlib import Path

LONGEST_WAIT = 60.0  # seconds, for a process that has claimed an entry; it may have been suspended
_SECONDS_PER_MARK = 0.01
_CHECKSUM_SIZE = hashlib.sha256().digest_size


@functools.cache
def folder() -> Path | None:
    """The first that is writable of NUMBA_CACHE_DIR, the package's own folder and the user's cache."""
    usual = "~/Library/Caches" if sys.platform == "darwin" else "~/.cache"
    users = os.environ.get("LOCALAPPDATA" if sys.platform == "win32" else "XDG_CACHE_HOME") or usual
    own = str(Path(__file__).with_name("__pycache__"))
    for parent in filter(None, (os.environ.get("NUMBA_CACHE_DIR"), own, os.path.expanduser(users))):
        with contextlib.suppress(OSError):
            place = Path(parent, "rstyle-kernels").absolute()
            place.mkdir(parents=True, exist_ok=True)
            probe = place / f"{os.urandom(8).hex()}.part"
            probe.touch()
            probe.unlink()
            return place
    return None


def _file(name: str, suffix: str) -> Path:
    if not (place := folder()):
        raise FileNotFoundError("no folder is writable")
    return place / f"{name}.{suffix}"


def _checksum(name: str, content: bytes) -> bytes:
    return hashlib.sha256(name.encode() + content).digest()


def read(name: str) -> bytes | None:
    try:
        whole = _file(name, "code").read_bytes()
    except OSError:
        return None
    content = whole[:-_CHECKSUM_SIZE]
    return content if whole[-_CHECKSUM_SIZE:] == _checksum(name, content) else None


def write(name: str, content: bytes) -> None:
    """No care is needed: a file that is half written, or written by two at once, fails its checksum."""
    with contextlib.suppress(OSError):
        _file(name, "code").write_bytes(content + _checksum(name, content))
        _file(name, "lost").unlink(missing_ok=True)


def keep_newest(prefix: str, count: int) -> None:
    """Of the entries whose names begin so, remove all but those written last."""
    with contextlib.suppress(OSError):
        files = _file(prefix, "code").parent.glob(f"{prefix}*.code")
        for file in sorted(files, key=os.path.getmtime)[:-count]:
            file.unlink(missing_ok=True)


def _try_to_lock(descriptor: int) -> bool:
    """The system frees such a lock when its file is closed, however the process ends."""
    try:
        if sys.platform == "win32":
            import msvcrt

            msvcrt.locking(descriptor, msvcrt.LK_NBLCK, 1)
        else:
            import fcntl

            fcntl.flock(descriptor, fcntl.LOCK_EX | fcntl.LOCK_NB)
    except (BlockingIOError, PermissionError):
        return False
    return True


@contextlib.contextmanager
def claimed(name: str) -> Iterator[None]:
    """Wait until no other process is compiling the entry, and keep the others waiting."""
    with contextlib.ExitStack() as stack:
        with contextlib.suppress(OSError):
            lock, deadline = (
                stack.enter_context(_file(name, "lock").open("ab")),
                time.monotonic() + LONGEST_WAIT,
            )
            while not _try_to_lock(lock.fileno()) and time.monotonic() < deadline:
                time.sleep(0.02)
        yield
    with contextlib.suppress(OSError):
        _file(name, "lock").unlink()


def note_loss(name: str, seconds: float) -> None:
    """A note is a tally, which many processes can add to at once."""
    with contextlib.suppress(OSError), _file(name, "lost").open("ab") as tally:
        tally.write(b"|" * round(seconds / _SECONDS_PER_MARK))


def seconds_lost(name: str) -> float:
    try:
        return _file(name, "lost").stat().st_size * _SECONDS_PER_MARK
    except OSError:
        return 0.0

"""Getting a file's text, and putting a whole file in the place of another."""

import contextlib
import importlib
import io
import os
import re
import sys
from collections.abc import Iterable
from typing import Any

import numpy as np

from rstyle.files.connections import Connection, codec_of, reading
from rstyle.files.paths import one_path
from rstyle.printing.encodings import write_out
from rstyle.printing.words import words_of

_COMPRESSORS = {".gz": "gzip", ".bz2": "bz2", ".xz": "lzma"}


def local_path(file: Any) -> str:
    path = one_path(file, "file")
    if "://" in path and re.match(r"[A-Za-z][A-Za-z\d+.-]+://", path):
        raise ValueError(
            f"'file' is a URL, and rstyle fetches nothing: download {path[:200]!r}, and give its path"
        )
    return path


def _compressor(path: str) -> Any:
    name = _COMPRESSORS.get(os.path.splitext(path)[1])
    return name and importlib.import_module(name)


def bytes_of(path: str) -> Any:
    """The file's content, as bytes or, since NumPy gets much memory more quickly, as an array of them."""
    try:
        with open(path, "rb", buffering=0) as stream:
            return (
                np.fromfile(stream, np.uint8).data
                if os.fstat(stream.fileno()).st_size > 1 << 22
                else stream.read()
            )
    except OSError as error:
        place = "" if os.path.isabs(path) else f" (the working folder is {os.getcwd()!r})"
        raise ValueError(f"cannot open file {path!r}: {error.strerror}{place}") from None


def _decoded(path: str, encoding: str) -> str:
    content = bytes_of(path)
    if compressor := _compressor(path):
        try:
            content = compressor.decompress(content)
        except Exception as error:  # each compressor has errors of its own
            raise ValueError(f"cannot unpack {path!r}: {error}") from None
    try:
        return str(content, codec_of(encoding))
    except LookupError:
        raise ValueError(f"there is no encoding {encoding!r}") from None
    except UnicodeDecodeError as error:
        line = bytes(content[: error.start]).count(b"\n") + 1
        raise ValueError(
            f"line {line} of {path!r} is not {error.encoding.upper()} text: name the file's encoding, as in"
            ' fileEncoding="cp1252", "cp932" or "UTF-16"'
        ) from None


def text_of(file: Any, text: Any, encoding: str, skip_nul: bool) -> str:
    """All that is left to read, without a byte order mark, and with a line feed for every line ending."""
    if (file is None) == (text is None):
        raise TypeError("give either 'file' or 'text'")
    if text is not None:
        whole = text if type(text) is str else "\n".join(words_of(text))
    elif isinstance(file, Connection) and not file.stream:
        whole = _decoded(local_path(file.description), file.encoding)
    elif isinstance(file, Connection | io.IOBase):
        with reading(file, encoding, "fileEncoding") as stream:
            whole = stream.read()
    else:
        whole = (
            _decoded(path, encoding) if (path := local_path(file)) not in ("", "stdin") else sys.stdin.read()
        )
    if "\r" in whole:
        whole = whole.replace("\r\n", "\n").replace("\r", "\n")
    if "\0" in whole:
        if not skip_nul:
            line = whole.count("\n", 0, whole.index("\0")) + 1
            raise ValueError(f'line {line} has a NUL character: pass fileEncoding="UTF-16LE" or skipNul=True')
        whole = whole.replace("\0", "")
    return whole.removeprefix("\ufeff")


def write_text(file: Any, pieces: Iterable[str], encoding: str, append: bool) -> None:
    """Write to the console for "", to an open file or connection, or to a path, all or nothing."""
    if isinstance(file, Connection) and not file.stream:
        file, encoding = file.description, file.encoding
    if hasattr(file, "write") or not (path := local_path(file)):
        for piece in pieces:
            getattr(file, "write", write_out)(piece)
        return
    codec = "utf-8-sig" if encoding.lower() == "utf-8-bom" else codec_of(encoding)
    try:
        write_file(path, pieces, codec, append)
    except OSError as error:
        raise ValueError(f"cannot write file {path!r}: {error.strerror}") from None
    except LookupError:
        raise ValueError(f"there is no encoding {encoding!r}") from None
    except UnicodeEncodeError as error:
        raise ValueError(
            f"{error.object[error.start]!r} cannot be written in fileEncoding={codec!r}"
        ) from None


def write_file(path: str, pieces: Iterable[str], codec: str, append: bool) -> None:
    """Write the whole file, or leave it as it was."""
    compressor = _compressor(path)

    def write_to(place: str, mode: str) -> None:
        with (compressor.open if compressor else open)(place, mode, encoding=codec, newline="") as stream:
            stream.writelines(pieces)

    exists = os.path.exists(path)
    if exists and not os.path.isfile(path):  # a pipe or a device cannot be replaced
        return write_to(path, "wt")
    if exists:
        with open(path, "ab") as stream:  # which fails for a file that may not be changed
            size = stream.tell()
    if exists and append:
        try:
            return write_to(path, "at")
        except BaseException:
            os.truncate(path, size)
            raise
    target = os.path.realpath(path)
    draft = os.path.join(os.path.dirname(target), f".{os.urandom(8).hex()}.part")
    try:
        open(draft, "x").close()
        if exists:
            os.chmod(draft, os.stat(target).st_mode)
        write_to(draft, "wt")
        if exists:  # a disk may store the renaming before the text, and a power cut would then lose both
            with open(draft, "ab") as stream:
                os.fsync(stream)
        os.replace(draft, target)
    except BaseException:
        with contextlib.suppress(FileNotFoundError):
            os.remove(draft)
        raise

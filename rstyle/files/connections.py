"""Reading lines of text, and R's connections, which read or write a little at a time."""

import contextlib
import io
import itertools
import sys
import weakref
from collections.abc import Iterator
from typing import Any, TextIO

from rstyle.files.paths import is_one_path, one_path
from rstyle.printing.words import as_string, words_of
from rstyle.values import conditions
from rstyle.values.coerce import as_choice, as_count, as_flag, as_number
from rstyle.values.shaping import strings_from
from rstyle.values.traits import procedure, traits
from rstyle.values.vector import Vector

_UTF_8 = ("", "unknown", "native.enc", "utf-8", "utf8", "utf-8-bom")


def codec_of(encoding: str) -> str:
    """Python's name for one of R's encodings. Text is UTF-8 unless another is named."""
    return "utf-8" if encoding.lower() in _UTF_8 else encoding


def _opened(path: str, mode: str, encoding: str) -> Any:
    encoding = codec_of(encoding)
    try:
        return open(path, mode, encoding="utf-8-sig" if (encoding, mode) == ("utf-8", "r") else encoding)
    except OSError as error:
        raise ValueError(f"cannot open file {path!r}: {error.strerror}") from None
    except LookupError:
        raise ValueError(f"there is no encoding {encoding!r}") from None


class Connection:
    """A file or text. Unless it was opened, each use opens it, starts at its beginning, and closes it."""

    def __init__(self, description: str, encoding: str = "", stream: TextIO | None = None) -> None:
        self.description, self.encoding, self.stream = description, encoding, stream

    def used_for(self, mode: str) -> contextlib.AbstractContextManager[TextIO]:
        if not self.stream:
            return _opened(self.description, mode, self.encoding)  # type: ignore[no-any-return]
        if self.stream.closed or not (self.stream.readable() if mode == "r" else self.stream.writable()):
            raise ValueError(f"{self} is not open for {'reading' if mode == 'r' else 'writing'}")
        return contextlib.nullcontext(self.stream)

    def write(self, text: str) -> None:
        with self.used_for("w") as stream:
            stream.write(text)

    def close(self) -> None:
        if self.stream and self.stream is not sys.stdin:
            self.stream.close()

    def __repr__(self) -> str:
        return f"the connection to {self.description!r}"


@contextlib.contextmanager
def reading(source: Any, encoding: str = "", argument: str = "encoding") -> Iterator[TextIO]:
    """The text of a path, a connection or an open file. `argument` is the caller's name for the encoding."""
    if is_one_path(source) or isinstance(source, Vector):
        source = Connection(one_path(source, "file"), as_string(encoding, argument))
    elif not isinstance(source, Connection | io.TextIOBase):
        raise TypeError(f"a path, a connection or a file of text is needed, not {source!r:.60}")
    try:
        with (
            source.used_for("r") if isinstance(source, Connection) else contextlib.nullcontext(source) as text
        ):
            yield text
    except UnicodeDecodeError as error:
        raise ValueError(
            f'the text is not {error.encoding}: name its encoding, as in {argument}="cp932" or "latin1"'
        ) from None


@traits(effects=True)
def readLines(
    con: Any = None,
    n: int = -1,
    ok: bool = True,
    warn: bool = True,
    encoding: str = "unknown",
    skipNul: bool = False,
) -> Vector:
    """The lines of a path, a connection or an open file, or else of standard input: all, or the next `n`.

    The text is UTF-8 unless `encoding` names another. Fewer than `n` lines are an error unless `ok`.

    >>> writeLines(c("prior", "posterior"), "words.txt"); readLines("words.txt")
    [1] "prior"     "posterior"
    """
    count = None if as_number(n, "n") < 0 else as_count(n, "n")
    with reading(sys.stdin if con is None else con, encoding) as text:
        lines = list(itertools.islice(text, count))
    if count and len(lines) < count and not as_flag(ok, "ok"):
        raise ValueError(f"there are only {len(lines)} lines, and 'n' is {count}")
    if lines and not lines[-1].endswith("\n") and as_flag(warn, "warn"):
        conditions.warn(f"incomplete final line found on {con!r}")
    skips = as_flag(skipNul, "skipNul")
    lines = [line.replace("\0", "") if skips else line.partition("\0")[0] for line in lines]
    return strings_from([line.removesuffix("\n") for line in lines])


@traits(effects=True)
def file(description: Any, open: str = "", *, encoding: str = "native.enc") -> Connection:
    """A connection to a file, which is opened at once to read ("r"), write ("w") or append ("a") if asked.

    >>> con = file("log.txt", "w"); cat("step", 1, file=con); writeLines("", con); close(con)
    >>> readLines("log.txt")
    [1] "step 1"
    """
    path, encoding = one_path(description, "description"), as_string(encoding, "encoding")
    if path == "stdin":
        return Connection(path, stream=sys.stdin)
    mode = as_choice(open, "open", ["", "r", "rt", "w", "wt", "a", "at"])[:1]
    stream = _opened(path, mode, encoding) if mode else None
    connection = Connection(path, encoding, stream)
    if stream and stream.writable():  # what was written is kept, though the script never closes it
        weakref.finalize(connection, stream.close)
    return connection


@traits(effects=True)
def textConnection(object: Any) -> Connection:
    """A connection that reads the strings as lines.

    >>> readLines(textConnection(c("a", "b")), 1)
    [1] "a"
    """
    return Connection("text", stream=io.StringIO("".join(f"{line}\n" for line in words_of(object)), None))


@procedure
def close(con: Any) -> None:
    """Close a connection.

    >>> close(textConnection("a"))
    """
    if not isinstance(con, Connection | io.IOBase):
        raise TypeError(f"'con' must be a connection, not {con!r:.60}")
    con.close()


@traits(effects=True)
def stdout() -> TextIO:
    """Standard output, as a destination for `cat` and `writeLines`.

    >>> writeLines("done", stdout())
    done
    """
    return sys.stdout


@traits(effects=True)
def stderr() -> TextIO:
    """Standard error, as a destination for `cat` and `writeLines`.

    >>> cat("", file=stderr())
    """
    return sys.stderr


@procedure
def flush_console() -> None:
    """Show at once what has been written to the console.

    >>> flush_console()
    """
    sys.stdout.flush()

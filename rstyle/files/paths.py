"""The parts of paths. Only their text matters, and as in R they are joined with "/" on every system."""

import os
import re
from collections.abc import Callable
from typing import Any

from rstyle.printing.words import as_string, words_of
from rstyle.strings.pieces import paste, strings_only
from rstyle.values.atoms import is_scalar
from rstyle.values.coerce import as_flag
from rstyle.values.shaping import scalar_if, strings_from
from rstyle.values.traits import pure, traits

_SEPARATORS = "/" + os.sep


def _spelled(path: object) -> object:
    """Python's paths as strings, and anything else as it is."""
    if isinstance(path, list | tuple):
        return list(map(_spelled, path))
    return os.fspath(path) if isinstance(path, os.PathLike) else path


def is_one_path(path: object) -> bool:
    return is_scalar(_spelled(path))


def paths_of(path: object, name: str = "path") -> list[str | None]:
    """Strings or `pathlib` paths as strings, with the home folder for `~`, and None for NA."""
    return [text and os.path.expanduser(text) for text in strings_only(_spelled(path), name)]


def one_path(path: object, name: str = "path") -> str:
    return os.path.expanduser(as_string(_spelled(path), name))


def each_path(change: Callable[[str], str], path: object) -> Any:
    return scalar_if(is_one_path(path), strings_from([text and change(text) for text in paths_of(path)]))


@pure
def file_path(*values: Any, fsep: str = "/") -> Any:
    """Paths joined from their parts, element by element.

    >>> file_path("figures", c("a.pdf", "b.pdf"))
    [1] "figures/a.pdf" "figures/b.pdf"
    """
    return paste(*map(_spelled, values), sep=fsep, recycle0=True)


@pure
def basename(path: object) -> Any:
    """The last part of each path.

    >>> basename("data/trial.csv")
    'trial.csv'
    """
    return each_path(lambda text: os.path.basename(text.rstrip(_SEPARATORS)), path)


@pure
def dirname(path: object) -> Any:
    """Each path without its last part, or "." if it has only one.

    >>> dirname("data/trial.csv")
    'data'
    """
    return each_path(
        lambda text: os.path.dirname(text.rstrip(_SEPARATORS) or "/").replace(os.sep, "/") or ".", path
    )


@traits(effects=True)
def path_expand(path: object) -> Any:
    """The paths with the home folder in place of a leading `~`.

    >>> path_expand("data")
    'data'
    """
    return each_path(str, path)


def _extension(text: str) -> str:
    found = re.search(r"(?<=[^/\\])\.[^\W_]+\Z", text)
    return found[0] if found else ""


@pure
def file_ext(x: object) -> Any:
    """The letters and digits after the last dot of each path, or "".

    >>> file_ext("data/trial.csv")
    'csv'
    """
    return scalar_if(is_one_path(x), strings_from([_extension(text)[1:] for text in words_of(_spelled(x))]))


@pure
def file_path_sans_ext(x: object, compression: bool = False) -> Any:
    """The paths without their extensions. With `compression`, ".gz", ".bz2" or ".xz" goes first.

    >>> file_path_sans_ext("data/trial.csv")
    'data/trial'
    """

    def stem(text: str) -> str:
        text = re.sub(r"\.(gz|bz2|xz)\Z", "", text) if as_flag(compression, "compression") else text
        return text.removesuffix(_extension(text))

    return scalar_if(is_one_path(x), strings_from([t and stem(t) for t in strings_only(_spelled(x), "x")]))

"""Finding, making and removing files and folders. As in R, a failure is a warning and False."""

import atexit
import functools
import glob
import os
from collections.abc import Callable, Iterator
from pathlib import Path
from typing import Any

import numpy as np

from rstyle.files.paths import each_path, is_one_path, one_path, paths_of
from rstyle.printing.words import words_of
from rstyle.strings.matching import grepl
from rstyle.strings.pieces import recycled
from rstyle.values.atoms import is_absent
from rstyle.values.coerce import as_flag
from rstyle.values.collation import collation_key
from rstyle.values.conditions import warn
from rstyle.values.shaping import scalar_if, strings_from
from rstyle.values.traits import traits
from rstyle.values.vector import Vector
from rstyle.values.visibility import invisible


def _for_each(test: Callable[[str], bool], values: tuple[Any, ...]) -> Any:
    answers = [path is not None and test(path) for value in values for path in paths_of(value, "file")]
    return scalar_if(all(map(is_one_path, values)), np.array(answers, bool))


def _succeeds(what: str, action: Callable[..., object], *paths: str) -> bool:
    try:
        action(*paths)
    except OSError as error:
        warn(f"cannot {what} {paths[0]!r}, reason {error.strerror or str(error)!r}")
        return False
    return True


@traits(effects=True)
def file_exists(*values: Any) -> Any:
    """Whether each file or folder exists.

    >>> print_(file_exists("no such file"))
    [1] FALSE
    """
    return _for_each(os.path.exists, values)


@traits(effects=True)
def dir_exists(paths: object) -> Any:
    """Whether each path is a folder.

    >>> print_(dir_exists("."))
    [1] TRUE
    """
    return _for_each(os.path.isdir, (paths,))


@traits(effects=True)
def file_create(*values: Any) -> Any:
    """Make empty files, or empty those that exist.

    >>> print_(file_create("log.txt"))
    [1] TRUE
    """
    return _for_each(lambda path: _succeeds("create file", lambda p: open(p, "wb").close(), path), values)


@traits(effects=True)
def file_remove(*values: Any) -> Any:
    """Remove files.

    >>> writeLines("a", "log.txt"); print_(file_remove("log.txt"))
    [1] TRUE
    """
    return _for_each(lambda path: _succeeds("remove file", os.remove, path), values)


def _for_pairs(move: Callable[[str, str], bool], from_: object, to: object) -> Any:
    sources, targets = paths_of(from_, "from_"), paths_of(to, "to")
    if len(sources) != len(targets):
        raise ValueError("'from_' and 'to' must have the same length")
    answers = [bool(a and b and move(a, b)) for a, b in zip(sources, targets, strict=True)]
    return scalar_if(is_one_path(from_), np.array(answers, bool))


@traits(effects=True)
def file_rename(from_: object, to: object) -> Any:
    """Give files other paths.

    >>> writeLines("a", "old.txt"); print_(file_rename("old.txt", "new.txt"))
    [1] TRUE
    """
    return _for_pairs(functools.partial(_succeeds, "rename file", os.replace), from_, to)


@traits(effects=True)
def file_copy(from_: object, to: object, overwrite: bool = False) -> Any:
    """Copy files to other paths, or into one folder. Those that exist are left alone unless `overwrite`.

    >>> writeLines("a", "old.txt"); print_(file_copy("old.txt", "new.txt"))
    [1] TRUE
    """
    import shutil

    def copy(source: str, target: str) -> bool:
        is_free = as_flag(overwrite, "overwrite") or not os.path.exists(target)
        return is_free and os.path.exists(source) and _succeeds("copy file", shutil.copy, source, target)

    if len(paths_of(to, "to")) == 1 and os.path.isdir(folder := one_path(to, "to")):
        to = each_path(lambda path: os.path.join(folder, os.path.basename(path)), from_)
    return _for_pairs(copy, from_, to)


@traits(effects=True, visible=False)
def dir_create(path: object, showWarnings: bool = True, recursive: bool = False) -> Any:
    """Make a folder, and with `recursive` those above it.

    >>> dir_create("figures"); print_(dir_exists("figures"))
    [1] TRUE
    """
    folder, make = one_path(path), os.makedirs if as_flag(recursive, "recursive") else os.mkdir
    try:
        make(folder)
    except OSError as error:
        if as_flag(showWarnings, "showWarnings"):
            exists = isinstance(error, FileExistsError)
            warn(f"{folder!r} already exists" if exists else f"cannot create {folder!r}: {error.strerror}")
        return invisible(False)
    return invisible(True)


@traits(effects=True, visible=False)
def unlink(x: object, recursive: bool = False, *, expand: bool = True) -> Any:
    """Remove the files that match, with `*` and `?` as wildcards if `expand`, and folders if `recursive`.

    The result is 0, or 1 if something could not be removed.

    >>> writeLines("a", "log.txt"); unlink("*.txt"); print_(file_exists("log.txt"))
    [1] FALSE
    """
    import shutil

    recursive, failed = as_flag(recursive, "recursive"), False
    for pattern in filter(None, paths_of(x, "x")):
        for path in glob.glob(pattern if as_flag(expand, "expand") else glob.escape(pattern)):
            is_folder = os.path.isdir(path) and not os.path.islink(path)
            if is_folder and (not recursive or _is_protected(path)):
                failed = True
            else:
                failed |= not _succeeds("remove", shutil.rmtree if is_folder else os.remove, path)
    return invisible(np.int64(failed))


def _is_protected(folder: str) -> bool:
    """As in R, "~", "." and ".." are never removed."""
    is_home = os.path.realpath(folder) == os.path.realpath(os.path.expanduser("~"))
    return is_home or os.path.basename(folder.rstrip("/" + os.sep)) in ("", ".", "..")


def _is_within(folder: str, other: str) -> bool:
    return Path(folder).resolve().is_relative_to(Path(other).resolve())


@traits(effects=True)
def list_files(
    path: object = ".",
    pattern: object = None,
    all_files: bool = False,
    full_names: bool = False,
    recursive: bool = False,
    ignore_case: bool = False,
    include_dirs: bool = False,
) -> Vector:
    r"""The sorted names in folders that match a regular expression. `all_files` adds hidden ones.

    `recursive` lists the files of inner folders, and these folders too if `include_dirs`.

    >>> writeLines("a", "trial.csv"); list_files(pattern=r"\.csv$")
    [1] "trial.csv"
    """
    hidden, deep = as_flag(all_files, "all_files"), as_flag(recursive, "recursive")

    def entries(folder: str, prefix: str) -> Iterator[str]:
        dots = [".", ".."] if hidden and not deep else []
        for name in (
            [*dots, *os.listdir(folder)] if os.path.isdir(folder) and os.access(folder, os.R_OK) else []
        ):
            inner = os.path.join(folder, name)
            if name.startswith(".") and not hidden:
                continue
            descends = deep and os.path.isdir(inner)
            if descends and not _is_within(folder, inner):  # a link may lead back up
                yield from entries(inner, f"{prefix}{name}/")
            is_listed = not descends or as_flag(include_dirs, "include_dirs")
            if is_listed and (pattern is None or grepl(pattern, name, ignore_case)):
                yield prefix + name

    full = as_flag(full_names, "full_names")
    names = [name for top in filter(None, paths_of(path)) for name in entries(top, f"{top}/" * full)]
    return strings_from(sorted(names, key=collation_key))


@traits(effects=True)
def getwd() -> str:
    """The working folder.

    >>> print_(dir_exists(getwd()))
    [1] TRUE
    """
    return os.getcwd().replace(os.sep, "/")


@traits(effects=True, visible=False)
def setwd(dir: object) -> Any:
    """Change the working folder, and give the former one.

    >>> former = setwd(".")
    """
    former = getwd()
    try:
        os.chdir(one_path(dir, "dir"))
    except OSError as error:
        raise ValueError(f"cannot change working directory to {error.filename!r}: {error.strerror}") from None
    return invisible(former)


@traits(effects=True)
def normalizePath(path: object, winslash: str = "\\", mustWork: bool | None = None) -> Any:
    """The absolute paths, with links followed. A missing file warns, unless `mustWork` says otherwise.

    >>> normalizePath(".", "/") == getwd()
    True
    """

    def absolute(text: str) -> str:
        if os.path.exists(text):
            return os.path.realpath(text).replace(os.sep, winslash if os.sep != "/" else "/")
        if is_absent(mustWork):
            warn(f"there is no file {text!r}")
        elif as_flag(mustWork, "mustWork"):
            raise ValueError(f"there is no file {text!r}")
        return text

    return each_path(absolute, path)


@functools.cache
def _temporary_folder() -> str:
    import shutil
    import tempfile

    folder = tempfile.mkdtemp(prefix="rstyle")
    atexit.register(shutil.rmtree, folder, ignore_errors=True)
    return folder


@traits(effects=True)
def tempdir() -> str:
    """A private folder, which is removed when the program ends.

    >>> print_(dir_exists(tempdir()))
    [1] TRUE
    """
    return _temporary_folder()


@traits(effects=True)
def tempfile_(pattern: object = "file", tmpdir: object = None, fileext: object = "") -> Any:
    """R's `tempfile`: unused paths, in `tempdir()` by default. No file is made, and no random number is used.

    >>> file_ext(tempfile_(fileext=".csv"))
    'csv'
    """
    parts = recycled(
        paths_of(tempdir() if tmpdir is None else tmpdir, "tmpdir"), words_of(pattern), words_of(fileext)
    )
    paths = [f"{folder}/{start}{os.urandom(6).hex()}{end}" for folder, start, end in parts]
    if not paths:
        raise ValueError("'pattern', 'tmpdir' and 'fileext' must not be empty")
    return scalar_if(True, strings_from(paths))

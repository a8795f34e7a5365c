"""Loading quickly: large folders wait for their first use, and the garbage collector sits imports out."""

import ast
import functools
import gc
import importlib
import importlib.util
import os
import sys
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from importlib.machinery import PathFinder
from operator import attrgetter
from types import FunctionType, ModuleType
from typing import Any

WAITING: list[str] = []
"""The deferred folders that have not been loaded yet."""
IMPORTED_AT, IMPORTED_BY = time.time(), os.getpid()
"""Noted here, since a deferred folder may load much later, or in a forked process."""


@contextmanager
def collector_paused() -> Iterator[None]:
    """For large imports, which make many objects and no garbage. Searching them takes a fifth of the time."""
    was_enabled = gc.isenabled()
    gc.disable()
    try:
        yield
    finally:
        if was_enabled:
            # This files the new objects with the oldest, which are seldom searched.
            if not gc.get_freeze_count():
                gc.freeze()
                gc.unfreeze()
            gc.enable()


@functools.cache
def load(name: str) -> ModuleType:
    """Import one of the deferred folders, or a large library."""
    with collector_paused():
        module = importlib.import_module(name)
    WAITING[:] = [folder for folder in WAITING if folder != name]
    return module


def postpone(name: str) -> None:
    """Let a library's submodule load only when something in it is used, though another module imports it."""
    if name not in sys.modules and (spec := importlib.util.find_spec(name)) and spec.loader:
        spec.loader = importlib.util.LazyLoader(spec.loader)
        module = sys.modules[name] = importlib.util.module_from_spec(spec)
        spec.loader.exec_module(module)
        package, _, own_name = name.rpartition(".")
        setattr(sys.modules[package], own_name, module)


@functools.cache
def scipy_extension(folder: str, name: str) -> Any:
    """One of SciPy's compiled modules by itself, or None if it has moved: these names are private.

    Importing its folder in the usual way takes longer than R does to start and run a short script.
    """
    import scipy

    return extension_module(f"scipy.{folder}.{name}", scipy.__path__[0])


def extension_module(name: str, root: str) -> Any:
    """A compiled module of the package whose folder is `root`, without the packages above it, or None."""
    if name not in sys.modules:
        spec = PathFinder.find_spec(name, [os.path.join(root, *name.split(".")[1:-1])])
        if not (spec and spec.loader):
            return None
        module = importlib.util.module_from_spec(spec)
        spec.loader.exec_module(module)
        sys.modules[name] = module
    return sys.modules[name]


def listed_names(folder: str) -> list[str]:
    """The `__all__` of a folder, read from its source so that nothing is run."""
    spec: Any = importlib.util.find_spec(folder)
    listing = spec.loader.get_source(folder).partition("\n__all__ = [")[2].partition("]")[0]
    return list(ast.literal_eval(f"[{listing}]"))


class Deferred:
    # Stands for a public function. The first call, or question about it, loads the function's folder.

    __slots__ = ("__name__", "__qualname__", "__weakref__", "_folder", "_function", "_publish")
    __module__ = "rstyle"  # where pickle finds the function

    def __init__(self, folder: str, name: str, publish: Callable[[str, Any], Any]) -> None:
        self.__name__ = self.__qualname__ = name
        self._folder, self._publish = folder, publish

    def __getattr__(self, attribute: str) -> Any:
        if attribute != "_function":
            return getattr(self._function, attribute)
        self._function: Any = self._publish(self.__name__, getattr(load(self._folder), self.__name__))
        return self._function

    # Python fetches the function and calls it itself, so no frame comes between it and its caller.
    __call__ = property(attrgetter("_function"))
    __doc__ = property(attrgetter("_function.__doc__"))
    __class__ = FunctionType  # type: ignore[assignment]  # for `help` and `inspect`

    def __reduce__(self) -> str:
        return self.__name__

    def __repr__(self) -> str:
        return f"<function {self.__name__} at {id(self):#x}>"

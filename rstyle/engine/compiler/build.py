"""Compiling with numba, and keeping the result on disk."""

import contextlib
import functools
import gc
import hashlib
import os
import threading
from collections.abc import Callable, Iterator
from pathlib import Path
from types import CodeType, FunctionType, ModuleType
from typing import Any

import numba
import numpy as np
from numba.core.errors import NumbaError
from numba.extending import overload

from rstyle.engine.compiler.cache import Entry
from rstyle.engine.compiler.callees import CalleePipeline
from rstyle.engine.compiler.symbols import bind_scipy
from rstyle.engine.kernel import KERNELS
from rstyle.engine.scalar import SCIPY_FUNCTIONS

OPTIONS = {"error_model": "numpy"}  # 1/0 is infinity
CALLEE_OPTIONS = {
    **OPTIONS,
    "pipeline_class": CalleePipeline,
    "no_cfunc_wrapper": True,
    "forceinline": False,  # unless set, these two are inherited from the first caller
    "_nrt": True,
}

_lock = threading.RLock()
if hasattr(os, "register_at_fork"):  # a child must not inherit a half-done compilation
    os.register_at_fork(before=_lock.acquire, after_in_parent=_lock.release, after_in_child=_lock.release)


@contextlib.contextmanager
def compiling() -> Iterator[None]:
    """One thread compiles at a time, with no garbage collection, which would take a tenth of the time."""
    with _lock:
        collecting = gc.isenabled()
        try:
            gc.disable()
            yield
        finally:
            if collecting:
                gc.enable()


def global_names(code: CodeType) -> Iterator[str]:
    """The names that the code, and any code nested in it, may look up."""
    yield from code.co_names
    for constant in code.co_consts:
        if isinstance(constant, CodeType):
            yield from global_names(constant)


def _describe(value: object, seen: set[object]) -> Iterator[object]:
    """All that decides what a value compiles to. Kernels met on the way are made known to numba."""
    if isinstance(value, CodeType):
        yield value.co_code, value.co_names
        value = value.co_consts
    if isinstance(value, tuple):
        for item in value:
            yield from _describe(item, seen)
    elif isinstance(value, FunctionType):
        yield value.__module__, value.__qualname__
        if value not in seen and (value in KERNELS or value in SCIPY_FUNCTIONS):
            seen.add(value)
            _register(value)
            yield from _describe_body(value, seen)
    elif isinstance(value, type):
        yield value.__qualname__, getattr(value, "_fields", ()), getattr(value, "_field_defaults", ())
    elif isinstance(value, np.ndarray):
        yield value.tobytes()
    elif isinstance(value, int | float | str):
        yield value


def _describe_body(function: FunctionType, seen: set[object]) -> Iterator[object]:
    names = list(global_names(function.__code__))
    values = [function.__globals__.get(name) for name in names]
    ours = [m for m in values if isinstance(m, ModuleType) and m.__name__.startswith("rstyle.")]
    values += [getattr(module, name, None) for module in ours for name in names]
    yield from _describe((function.__code__, function.__defaults__, *values), seen)


def introduce(function: Any) -> None:
    """Make the kernels that a function calls known to numba."""
    list(_describe_body(function, set()))


@functools.cache
def _register(function: FunctionType) -> None:
    if function in SCIPY_FUNCTIONS:
        bind_scipy(function)
    else:
        options = dict(CALLEE_OPTIONS)
        if KERNELS[function]:  # with no `_nrt`, passing it an array counts no reference
            options |= {"forceinline": True, "_nrt": False}
        overload(function, jit_options=options, strict=False)(lambda *args, **kwargs: function)


@functools.cache
def _compiler_source() -> list[bytes]:
    return [file.read_bytes() for file in sorted(Path(__file__).parent.glob("*.py"))]


def specialise(template: Any, label: str, variant: object = None, /, **names: object) -> Any:
    """A copy of the template that sees `names` as globals, named after all that goes into it.

    numba keys its cache on a function's name, and would miss an edit to a callee in another file.
    With a digest in the name, a stale entry is never found, and two processes that write the same
    entry write the same code.
    """
    function = FunctionType(template.__code__, template.__globals__ | names, None, template.__defaults__)
    digest = hashlib.sha256(repr([variant, *_describe_body(function, set())]).encode())
    for source in _compiler_source():
        digest.update(source)
    function.__qualname__ = f"{label}_{digest.hexdigest()[:16]}"
    return function


def _compile(decorator: Callable[..., Any], function: Any, cached_only: bool) -> Any:
    entry = Entry(function)
    may_cache = entry.make_safe()
    if cached_only and not (may_cache and entry.files()):
        return None
    if may_cache:
        try:
            compiled = decorator(cache=True, **OPTIONS)(function)
        except NumbaError:
            raise
        except Exception:  # a full disk, or an entry that no longer unpickles, which may raise anything
            entry.delete()
        else:
            entry.add_checksums()
            return compiled
    return decorator(**OPTIONS)(function)


def compile_c_function(template: Any, arity: int, label: str, cached_only: bool, **names: object) -> Any:
    """The template as a C function from integers, most of them addresses, to an integer."""
    if numba.config.DISABLE_JIT:
        return None
    signature = numba.int64(*[numba.int64] * arity)
    with compiling():
        function = specialise(template, label, **names)
        return _compile(functools.partial(numba.cfunc, signature), function, cached_only)


def compile_routine(
    kernel: Any, types: object, example: tuple[Any, ...], cached_only: bool
) -> Callable[..., Any] | None:
    """The kernel as a function that Python calls, for arguments of the example's types."""
    if numba.config.DISABLE_JIT:
        return None
    signature = tuple(map(numba.typeof, example))
    decorator = functools.partial(numba.njit, [signature], nogil=True, no_cfunc_wrapper=True)
    with compiling():
        function = specialise(kernel, kernel.__name__, types)
        compiled: Callable[..., Any] | None = _compile(decorator, function, cached_only)
    return compiled

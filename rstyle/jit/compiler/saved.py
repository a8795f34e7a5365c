"""Keeping a `@jit` function's machine code on disk, in the kernels' cache.

An entry is named by a digest of the function's survey, of rstyle's files and of the toolchain, so it is
never stale.
"""

import contextlib
import functools
import hashlib
import itertools
import os
import pickle
import re
from collections.abc import Callable, Mapping, Sequence
from pathlib import Path
from types import CodeType
from typing import Any

from llvmlite import binding
from numba import types
from numba.core import serialize
from numba.core.bytecode import FunctionIdentity
from numba.core.compiler import CompileResult
from numba.core.registry import cpu_target
from numba.core.runtime import rtsys

from rstyle.engine.compiler import cache
from rstyle.engine.compiler.build import compiling
from rstyle.engine.compiler.jobs import toolchain
from rstyle.jit.compiler.addresses import FINDERS, define

_DECLARED = re.compile(r'^(?:declare [^@]*@|@(?=\S+ = external ))"?([^\s"(]+)', re.MULTILINE)
_PREFIX = "jit_"
_MOST_ENTRIES = 200  # each edit of a function leaves one behind
_loaded: dict[str, Any] = {}
"""numba's results, which keep alive the objects that the code refers to."""


def _number_functions_afresh() -> None:
    """numba links a function by its name and number, so no two processes may count from the same start."""
    FunctionIdentity._unique_ids = itertools.count(int.from_bytes(os.urandom(7)))


_number_functions_afresh()
if hasattr(os, "register_at_fork"):
    os.register_at_fork(after_in_child=_number_functions_afresh)


class _Unnamed(Exception):
    """Part of the program, such as a user's class, could not be told from another in a later process."""


def _described(part: Any, names: Mapping[int, str]) -> object:
    if isinstance(part, CodeType):
        fields = [getattr(part, f"co_{field}") for field in _CODE_FIELDS]
        return fields, [_described(x, names) if isinstance(x, CodeType) else x for x in part.co_consts]
    if isinstance(part, types.BaseNamedTuple):
        raise _Unnamed
    if isinstance(part, types.BaseTuple):
        return [_described(member, names) for member in part]
    if isinstance(part, types.Type):
        return str(part), getattr(part, "facts", None)
    if part is None or type(part) in (bool, int, str):
        return part
    if id(part) not in names:
        raise _Unnamed
    return (names[id(part)],)


_CODE_FIELDS = (
    "code", "names", "varnames", "freevars", "cellvars", "argcount", "posonlyargcount", "kwonlyargcount",
    "flags", "name", "firstlineno", "linetable", "exceptiontable",
)  # fmt: skip


@functools.cache
def _library() -> list[object]:
    files = sorted(Path(__file__).parents[2].rglob("*.py"))
    return [toolchain(), *((status.st_mtime_ns, status.st_size) for status in map(os.stat, files))]


def loaded_or_compiled(key: Sequence[object], names: Mapping[int, str], compile: Callable[[], Any]) -> Any:
    """The program's entry point. `names` has one for each function and module in the key, by its `id`."""
    try:
        description = repr([_library(), [_described(part, names) for part in key]])
    except _Unnamed:
        return compile().entry_point
    name = f"{_PREFIX}{hashlib.sha256(description.encode()).hexdigest()[:32]}"
    with compiling():
        if name not in _loaded:
            content = cache.read(name)
            _loaded[name] = (content and _load(content)) or _save(name, compile())
    return _loaded[name].entry_point


def _save(name: str, compiled: Any) -> Any:
    if not compiled.library.has_dynamic_globals:
        needed = [s for s in _DECLARED.findall(compiled.library.get_llvm_str()) if not s.startswith("llvm.")]
        finders = {symbol: FINDERS[symbol] for symbol in needed if symbol in FINDERS}
        # Only numba's pickler takes a record's class, and only Python's never copies a function.
        with contextlib.suppress(pickle.PicklingError, AttributeError):
            cache.write(name, pickle.dumps((needed, finders, serialize.dumps(compiled._reduce()))))
            cache.keep_newest(_PREFIX, _MOST_ENTRIES)
    return compiled


def _load(content: bytes) -> Any:
    """numba's result, or None if the code needs a C function that only compiling would bring in."""
    context = cpu_target.target_context
    rtsys.initialize(context)
    needed, finders, parts = pickle.loads(content)
    define(finders)
    if not all(map(binding.address_of_symbol, needed)):
        return None
    return CompileResult._rebuild(context, *pickle.loads(parts))

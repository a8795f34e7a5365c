"""Loading machine code with llvmlite alone, since importing numba and setting it up takes half a second.

The code calls C functions by name. Some are in two small extension modules of numba's, which load without it.
"""

import builtins
import ctypes
import functools
import importlib.util
import os
import re
import sys
from collections.abc import Callable, Sequence
from pathlib import Path
from typing import Any

import llvmlite
import numpy as np
from llvmlite import binding

from rstyle.loading import extension_module

_METH_FASTCALL = 0x80
_IRRELEVANT_SETTINGS = ("NUMBA_CACHE_DIR", "NUMBA_NUM_THREADS", "NUMBA_THREADING_LAYER")

_api = ctypes.pythonapi
_new_builtin = ctypes.PYFUNCTYPE(ctypes.py_object, ctypes.c_void_p, ctypes.py_object, ctypes.c_void_p)(
    ("PyCFunction_NewEx", _api)
)
_keep_alive = ctypes.PYFUNCTYPE(None, ctypes.py_object)(("Py_IncRef", _api))
open_capsule = ctypes.PYFUNCTYPE(ctypes.c_void_p, ctypes.py_object, ctypes.c_char_p)(
    ("PyCapsule_GetPointer", _api)
)


class _MethodDefinition(ctypes.Structure):
    _fields_ = (
        ("name", ctypes.c_char_p),
        ("function", ctypes.c_void_p),
        ("convention", ctypes.c_int),
        ("docstring", ctypes.c_char_p),
    )


class Code:
    """A loaded C function of integers. `ctypes` calls it without the GIL."""

    def __init__(self, address: int, arity: int, constants: tuple[object, ...]) -> None:
        self.address, self.constants = address, constants
        self.ctypes: Callable[..., int] = ctypes.CFUNCTYPE(*[ctypes.c_int64] * (1 + arity))(address)

    def as_builtin(self, first: object, referents: object = None) -> Callable[..., Any]:
        """A built-in that calls it with `first`, the address of the argument objects, and their count."""
        definition = _MethodDefinition(b"run", self.address, _METH_FASTCALL, None)
        _keep_alive((definition, referents))  # the built-in holds only their addresses, up to exit
        function: Callable[..., Any] = _new_builtin(ctypes.addressof(definition), first, None)
        return function


def load(
    name: str, object_file: bytes, symbols: Sequence[str], arity: int, constants: tuple[object, ...]
) -> Code:
    """Link what `emit.machine_code` made into this process."""
    engine = _engine()
    for symbol in symbols:
        _provide(symbol)
    engine.add_object_file(binding.ObjectFileRef.from_data(object_file))
    engine.finalize_object()
    if not (address := engine.get_function_address(name)):
        raise ImportError(f"the machine code lacks {name}")
    return Code(address, arity, constants)


def platform() -> list[object]:
    """All that must be the same for machine code to be used again."""
    try:
        features = binding.get_host_cpu_features().flatten()
    except RuntimeError:  # LLVM cannot tell on some systems, and then uses none
        features = ""
    settings = [
        item
        for item in sorted(os.environ.items())
        if item[0].startswith("NUMBA_") and item[0] not in _IRRELEVANT_SETTINGS
    ]
    versions = (
        sys.version,
        np.__version__,
        llvmlite.__version__,
        (_numba_folder() / "_version.py").read_bytes(),
    )
    return [versions, settings, binding.get_process_triple(), binding.get_host_cpu_name(), features]


@functools.cache
def _engine() -> Any:
    binding.initialize_native_target()
    binding.initialize_native_asmprinter()
    machine = binding.Target.from_triple(binding.get_process_triple()).create_target_machine(jit=True)
    engine = binding.create_mcjit_compiler(binding.parse_assembly(""), machine)
    _keep_alive(engine)  # threads may still be in its code as Python exits
    return engine


@functools.cache
def _provide(symbol: str) -> None:
    """Tell LLVM where a C function or object is. It would end the process over one that it cannot find."""
    library, _, name = symbol.partition("_")
    if library == "python":
        binding.add_symbol(symbol, ctypes.cast(_api[name], ctypes.c_void_p).value)
    elif library == "scipy":
        binding.add_symbol(symbol, scipy_function(name)[0])
    elif library == "PyExc":  # numba means the class itself, where C means a variable that holds it
        binding.add_symbol(symbol, id(getattr(builtins, name)))
    elif library == "math":  # from Python's own C library, as Windows may have loaded several
        binding.add_symbol(name, _numba_functions()[f"numba_{name}"])
    elif symbol in _numba_functions():
        binding.add_symbol(symbol, _numba_functions()[symbol])
    elif not binding.address_of_symbol(symbol):
        raise ImportError(f"the machine code needs {symbol}")


def scipy_function(name: str) -> tuple[int, int]:
    """The address and arity of the variant in cython_special that takes only doubles."""
    from scipy.special import cython_special

    for variant, capsule in cython_special.__pyx_capi__.items():
        declaration = repr(capsule).split('"')[1]
        returns, _, takes = declaration.partition(" (")
        *doubles, _skip_dispatch = takes.split(", ")
        if re.fullmatch(rf"(__pyx_fuse_[\d_]+)?{name}", variant) and {returns, *doubles} == {"double"}:
            return open_capsule(capsule, declaration.encode()), len(doubles)
    raise ImportError(f"SciPy has no {name} for doubles")


@functools.cache
def _numba_functions() -> dict[str, int]:
    """The addresses of numba's helpers, and of its runtime, which allocates arrays."""
    helpers = extension_module("numba._helperlib", str(_numba_folder()))
    runtime = extension_module("numba.core.runtime._nrt_python", str(_numba_folder()))
    runtime.memsys_use_cpython_allocator()  # as importing numba does, which may come later
    functions = {f"numba_{name}": address for name, address in helpers.c_helpers.items()}
    return functions | {
        name if name[0] == "_" else f"NRT_{name}": address for name, address in runtime.c_helpers.items()
    }


def _numba_folder() -> Path:
    spec = importlib.util.find_spec("numba")
    if not (spec and spec.origin):
        raise ModuleNotFoundError("No module named 'numba'")
    return Path(spec.origin).parent

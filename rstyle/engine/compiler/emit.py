"""Compiling a function, with all that it calls, into an object file that `loader.py` can load."""

from typing import Any

import numba
import numpy as np
from llvmlite import ir
from numba import types
from numba.core.codegen import JITCodeLibrary
from numba.core.compiler_lock import global_compiler_lock
from numba.core.intrinsics import INTR_MATH
from numba.core.runtime import rtsys

from rstyle.engine.compiler.build import CALLEE_OPTIONS, compiling, introduce

_WORD = ir.IntType(64)


class _ObjectFile(JITCodeLibrary):  # type: ignore[misc]
    """Optimised as numba would, but written out in place of being loaded. Only its own name is public."""

    def _finalize_final_module(self) -> None:
        module = self._final_module
        self.symbols = [f"math_{name}" for name in sorted(INTR_MATH)]
        for value in (*module.functions, *module.global_variables):
            if value.name.startswith("numba.dynamic.globals"):
                raise TypeError(f"{self.name} holds an address, which another process could not use")
            if value.is_declaration and not value.name.startswith("llvm."):
                self.symbols.append(value.name)
            elif not value.is_declaration and value.name != self.name:
                value.linkage = "internal"
        self.content = self._codegen._tm.emit_object(module)
        self._finalized = True


class _Constants(list[object]):
    """Objects that a result is made from, such as an array's dtype. The code is handed them as a tuple.

    numba would keep them in its own pickles and environment, which need it imported.
    """

    def __init__(self, python: Any, handed: Any) -> None:
        self._python, self._handed = python, handed
        python.serialize_object, python.unserialize = self.add_const, self._new_reference

    def add_const(self, value: object) -> int:
        self.append(value)
        return len(self) - 1

    def read_const(self, index: int) -> Any:
        return self._python.tuple_getitem(self._handed, index)

    def _new_reference(self, index: int) -> Any:
        self._python.incref(value := self.read_const(index))
        return value


def machine_code(function: Any, takes: int | tuple[object, ...], name: str) -> tuple[Any, ...]:
    """The object file, the symbols that it needs, and its function's arity and constants. See `jobs.Job`."""
    with compiling(), global_compiler_lock:
        introduce(function)
        dispatcher = numba.njit(no_cpython_wrapper=True, **CALLEE_OPTIONS)(function)
        is_plain = isinstance(takes, int)
        dispatcher.compile(
            types.int64(*[types.int64] * takes) if isinstance(takes, int) else tuple(map(_numba_type, takes))
        )
        (compiled,) = dispatcher.overloads.values()
        context, arity = compiled.target_context, len(compiled.signature.args) if is_plain else 3
        library = _ObjectFile(context.codegen(), name)
        module = library.create_ir_module(name)
        entry = ir.Function(module, ir.FunctionType(_WORD, [_WORD] * arity), name)
        builder = ir.IRBuilder(entry.append_basic_block())
        with context.push_code_library(library):
            constants = (_call_from_c if is_plain else _call_from_python)(compiled, builder, entry.args)
        library.add_ir_module(module)
        library.add_linking_library(compiled.library)
        library.add_linking_library(rtsys.library)  # which counts references to arrays
        library.finalize()
    return library.content, library.symbols, arity, constants


def _numba_type(kind: Any) -> Any:
    """numba's type for a `routine.type_of`."""
    if isinstance(kind, type):
        return numba.typeof(kind())
    if isinstance(kind[0], np.dtype):
        dtype, axes, in_rows, in_columns, is_writeable = kind
        layout = "C" if in_rows else "F" if in_columns else "A"
        return types.Array(numba.from_dtype(dtype), axes, layout, readonly=not is_writeable)
    return types.BaseTuple.from_types(list(map(_numba_type, kind[1:])), kind[0])


def _call(compiled: Any, builder: Any, arguments: Any) -> Any:
    """The call's status and value."""
    context = compiled.target_context
    return context.call_internal_no_propagate(builder, compiled.fndesc, compiled.signature, arguments)


def _call_from_c(compiled: Any, builder: Any, words: Any) -> tuple[object, ...]:
    status, value = _call(compiled, builder, words)
    builder.ret(builder.select(status.is_error, _WORD(-1), value))
    return ()


def _call_from_python(compiled: Any, builder: Any, words: Any) -> tuple[object, ...]:
    """Read the argument objects, call without the GIL, and make the result's object or raise."""
    context, signature = compiled.target_context, compiled.signature
    python = context.get_python_api(builder)
    objects = builder.inttoptr(words[1], python.pyobj.as_pointer())
    natives: list[Any] = []

    def let_go() -> None:
        for kind, native in zip(signature.args, natives, strict=False):
            context.nrt.decref(builder, kind, native.value)
            if native.cleanup:
                native.cleanup()

    for position, kind in enumerate(signature.args):
        native = python.to_native_value(kind, builder.load(builder.gep(objects, [_WORD(position)])))
        with builder.if_then(native.is_error, likely=False):
            let_go()
            builder.ret(_WORD(0))
        natives.append(native)
    thread = python.save_thread()
    status, value = _call(compiled, builder, [native.value for native in natives])
    python.restore_thread(thread)
    let_go()
    with builder.if_then(status.is_error, likely=False):
        context.call_conv.raise_error(builder, python, status)  # which does import numba
        builder.ret(_WORD(0))
    constants = _Constants(python, builder.inttoptr(words[0], python.pyobj))
    builder.ret(builder.ptrtoint(python.from_native_return(signature.return_type, value, constants), _WORD))
    return tuple(constants)

"""C functions that compiled kernels call.

Each is bound by name, never by address, so that code that calls it can be cached.
"""

import ctypes
import math
import re
from collections.abc import Callable
from typing import Any

from llvmlite import binding, ir
from numba import types
from numba.core import cgutils
from numba.core.typing.templates import ConcreteTemplate, infer_global
from numba.extending import get_cython_function_address, lower_builtin

from rstyle.engine import scalar


def bind(function: Callable[..., Any], symbol: str, signature: Any, *constants: Any) -> None:
    """Compile calls of the Python function as calls of the C symbol, with the constants added."""
    typing = type(
        f"Typing_{symbol}", (ConcreteTemplate,), {"key": staticmethod(function), "cases": [signature]}
    )
    infer_global(function, types.Function(typing))

    def call(context: Any, builder: Any, signature: Any, arguments: Any) -> Any:
        arguments = [*arguments, *constants]
        kind = ir.FunctionType(context.get_value_type(signature.return_type), [a.type for a in arguments])
        callee = cgutils.get_or_insert_function(builder.module, kind, symbol)
        if symbol == "pow":
            callee.attributes.add("nobuiltin")  # or LLVM turns pow(2, x) into exp2, which rounds differently
        return builder.call(callee, arguments)

    lower_builtin(function, *signature.args)(call)


def bind_scipy(function: Callable[..., float]) -> None:
    """Bind a `scalar.from_scipy` function to the variant in cython_special that takes only doubles."""
    from scipy.special import cython_special

    name = scalar.SCIPY_FUNCTIONS[function]
    for variant, capsule in cython_special.__pyx_capi__.items():
        returns, _, takes = repr(capsule).split('"')[1].partition(" (")
        *doubles, _skip_dispatch = takes.split(", ")
        if re.fullmatch(rf"(__pyx_fuse_[\d_]+)?{name}", variant) and {returns, *doubles} == {"double"}:
            binding.add_symbol(f"scipy_{name}", get_cython_function_address(cython_special.__name__, variant))
            signature = types.float64(*[types.float64] * len(doubles))
            bind(function, f"scipy_{name}", signature, ir.Constant(ir.IntType(32), 0))


def python_api(name: str, signature: Any) -> Any:
    """A function of Python's C API, with objects passed as addresses."""
    binding.add_symbol(f"python_{name}", ctypes.cast(getattr(ctypes.pythonapi, name), ctypes.c_void_p).value)
    return types.ExternalFunction(f"python_{name}", signature)


_unary, _binary = types.float64(types.float64), types.float64(types.float64, types.float64)
for _name in ("ceil", "cos", "exp", "floor", "log", "log2", "rint", "sin", "sqrt"):
    bind(getattr(scalar, _name), f"llvm.{_name}.f64", _unary)
for _name in ("expm1", "log1p", "tan"):
    bind(getattr(scalar, _name), _name, _unary)
bind(math.cbrt, "cbrt", _unary)
bind(scalar.fmod, "fmod", _binary)
bind(scalar.power, "pow", _binary)

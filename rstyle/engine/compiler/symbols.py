"""C functions that compiled kernels call.

Each is bound by name, never by address, so that code that calls it can be cached.
"""

import math
from collections.abc import Callable
from typing import Any

from llvmlite import binding, ir
from numba import types
from numba.core import cgutils
from numba.core.typing.templates import ConcreteTemplate, infer_global
from numba.extending import lower_builtin

from rstyle.engine import scalar
from rstyle.engine.compiler.loader import scipy_function
from rstyle.engine.compiler.memory import PYTHON_FUNCTIONS


def bind(function: Callable[..., Any], symbol: str, signature: Any, *constants: Any) -> None:
    """Compile calls of the Python function as calls of the C symbol, with the constants added."""
    typing = type(
        f"Typing_{symbol}", (ConcreteTemplate,), {"key": staticmethod(function), "cases": [signature]}
    )
    infer_global(function, types.Function(typing))

    def call(context: Any, builder: Any, signature: Any, arguments: Any) -> Any:
        arguments = [*arguments, *constants]
        is_void = signature.return_type == types.void
        result = ir.VoidType() if is_void else context.get_value_type(signature.return_type)
        kind = ir.FunctionType(result, [argument.type for argument in arguments])
        callee = cgutils.get_or_insert_function(builder.module, kind, symbol)
        if symbol == "pow":
            callee.attributes.add("nobuiltin")  # or LLVM turns pow(2, x) into exp2, which rounds differently
        answer = builder.call(callee, arguments)
        return context.get_dummy_value() if is_void else answer

    lower_builtin(function, *signature.args)(call)


def bind_scipy(function: Callable[..., float]) -> None:
    """Bind a `scalar.from_scipy` function."""
    name = scalar.SCIPY_FUNCTIONS[function]
    address, arity = scipy_function(name)
    binding.add_symbol(f"scipy_{name}", address)
    bind(function, f"scipy_{name}", types.float64(*[types.float64] * arity), ir.Constant(ir.IntType(32), 0))


def bind_python(function: Callable[..., Any]) -> None:
    """Bind a `memory.python_api` function. The prefix keeps it apart from numba's own, typed otherwise."""
    name, arity, returns = PYTHON_FUNCTIONS[function]
    result = {"word": types.int64, "int": types.int32, "void": types.void}[returns]
    bind(function, f"python_{name}", result(*[types.int64] * arity))


_unary, _binary = types.float64(types.float64), types.float64(types.float64, types.float64)
for _name in ("ceil", "cos", "exp", "floor", "log", "log2", "rint", "sin", "sqrt"):
    bind(getattr(scalar, _name), f"llvm.{_name}.f64", _unary)
for _name in ("expm1", "log1p", "tan"):
    bind(getattr(scalar, _name), _name, _unary)
bind(math.cbrt, "cbrt", _unary)
bind(scalar.fmod, "fmod", _binary)
bind(scalar.power, "pow", _binary)

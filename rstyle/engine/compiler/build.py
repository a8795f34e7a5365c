"""Making kernels known to numba."""

import contextlib
import functools
import gc
from collections.abc import Iterator
from types import FunctionType
from typing import Any

from numba.extending import overload

from rstyle.engine.compiler import intrinsics  # noqa: F401
from rstyle.engine.compiler.callees import CalleePipeline
from rstyle.engine.compiler.contents import describe_body
from rstyle.engine.compiler.memory import PYTHON_FUNCTIONS
from rstyle.engine.compiler.symbols import bind_python, bind_scipy
from rstyle.engine.kernel import KERNELS
from rstyle.engine.scalar import SCIPY_FUNCTIONS
from rstyle.engine.threads import COMPILER_LOCK

OPTIONS = {"error_model": "numpy"}  # 1/0 is infinity
CALLEE_OPTIONS = {
    **OPTIONS,
    "pipeline_class": CalleePipeline,
    "no_cfunc_wrapper": True,
    "forceinline": False,  # unless set, these two are inherited from the first caller
    "_nrt": True,
}


@contextlib.contextmanager
def compiling() -> Iterator[None]:
    """One thread compiles at a time, with no garbage collection, which would take a tenth of the time."""
    with COMPILER_LOCK:
        collecting = gc.isenabled()
        try:
            gc.disable()
            yield
        finally:
            if collecting:
                gc.enable()


def introduce(function: Any) -> None:
    """Make the kernels that a function calls known to numba."""
    callees: dict[Any, None] = {}
    list(describe_body(function, callees))
    for callee in callees:
        _register(callee)


@functools.cache
def _register(function: FunctionType) -> None:
    if function in SCIPY_FUNCTIONS:
        bind_scipy(function)
    elif function in PYTHON_FUNCTIONS:
        bind_python(function)
    elif function in KERNELS:
        options = dict(CALLEE_OPTIONS)
        if KERNELS[function]:  # with no `_nrt`, passing it an array counts no reference
            options |= {"forceinline": True, "_nrt": False}
        overload(function, jit_options=options, strict=False)(lambda *args, **kwargs: function)

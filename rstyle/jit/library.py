"""What compiled code calls in place of each of rstyle's functions."""

import functools
from types import FunctionType
from typing import Any

from rstyle.engine.compiler.build import introduce
from rstyle.engine.compiler.contents import global_names
from rstyle.engine.formula import Formula
from rstyle.engine.kernel import KERNELS
from rstyle.engine.vectorised import Vectorised, parameter_names
from rstyle.jit import sampling, vectors
from rstyle.jit.compiler.calls import formula_stand_in, refusing, sampler_stand_in
from rstyle.jit.compiler.dispatch import gives
from rstyle.jit.compiler.interpreted import has_known_result
from rstyle.jit.compiler.pipeline import compile_lazily
from rstyle.jit.compiler.slots import Drawn, Interpreted, Record
from rstyle.rng.sampler import Sampler
from rstyle.values.traits import traits_of


@functools.cache
def stand_in_for(function: Any) -> object:
    """The compiled counterpart of a public function, or None if it has none."""
    name = function.__name__
    if name in sampling.COUNTERPARTS:
        one, many = (_recompiled(form, False) for form in sampling.COUNTERPARTS[name])
        return Drawn(one, many, 1, "size")
    compiled = _recompiled(vectors.COUNTERPARTS[name], False) if name in vectors.COUNTERPARTS else None
    if name == "list_":
        return Record()
    if not compiled and (own := _from_kernels(function)):
        return own
    return Interpreted(function, compiled) if has_known_result(traits_of(function)) else compiled


def _from_kernels(function: Any) -> object:
    """The counterpart of a function that does no more than run a formula or a sampler."""
    if not isinstance(function, FunctionType):
        return None
    engines = [value for value in _globals_of(function).values() if isinstance(value, Vectorised)]
    if not engines or {"np", "as_numbers"} & _globals_of(function).keys():
        return None
    if any(isinstance(engine, Sampler) for engine in engines):
        return Drawn(
            _recompiled(function, True), _recompiled(function, False), 0, parameter_names(function)[0]
        )
    return _recompiled(function, False)


def _globals_of(function: FunctionType) -> dict[str, object]:
    known = function.__globals__
    return {name: known[name] for name in global_names(function.__code__) if name in known}


def _recompiled(function: FunctionType, one_draw: bool) -> object:
    """The function itself, compiled with each formula and sampler standing for its compiled loop."""
    names: dict[str, object] = {"__name__": function.__module__}
    for name, value in _globals_of(function).items():
        if isinstance(value, Formula):
            value = formula_stand_in((function.__globals__["__name__"], name), len(value.operands))
        elif isinstance(value, Sampler):
            value = sampler_stand_in((function.__globals__["__name__"], name), value.counts, one_draw)
        elif isinstance(value, FunctionType) and value not in KERNELS and "distributions" in value.__module__:
            value = refusing(f"{function.__name__}() cannot be compiled with these arguments")
        names[name] = value
    introduce(function)
    copy = FunctionType(function.__code__, names, None, function.__defaults__, function.__closure__)
    draws = any(isinstance(value, Sampler) for value in _globals_of(function).values())
    return compile_lazily(gives(getattr(function, "result", "new" if draws else "each"))(copy), ours=True)

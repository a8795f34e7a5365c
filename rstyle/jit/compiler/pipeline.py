"""numba's pipeline, with our own passes and with faithful arithmetic."""

import warnings
from collections.abc import Callable
from typing import Any

import numba
import numpy as np
from numba import types
from numba.core import errors
from numba.core.compiler import CompilerBase, DefaultPassBuilder
from numba.core.compiler_machinery import register_pass
from numba.core.typed_passes import NativeLowering, NopythonTypeInference
from numba.core.untyped_passes import InlineClosureLikes, IRProcessing
from numba.extending import intrinsic, is_jitted

from rstyle.engine.compiler.build import CALLEE_OPTIONS, OPTIONS, compiling
from rstyle.jit.compiler.interpreted import write_back
from rstyle.jit.compiler.lowering import FaithfulLower
from rstyle.jit.compiler.passes import CheckAssigned, ResolveStandIns
from rstyle.jit.compiler.records import returnable
from rstyle.jit.compiler.slots import Slot, Slots
from rstyle.jit.compiler.vector_typing import InferWithVectors


@register_pass(mutates_CFG=True, analysis_only=False)
class FaithfulLowering(NativeLowering):  # type: ignore[misc]
    _name = "rstyle_faithful_lowering"
    lowering_class = FaithfulLower


class Pipeline(CompilerBase):  # type: ignore[misc]
    def define_pipelines(self) -> list[Any]:
        manager = DefaultPassBuilder.define_nopython_pipeline(self.state)
        manager.add_pass_after(ResolveStandIns, IRProcessing)
        manager.add_pass_after(ResolveStandIns, InlineClosureLikes)  # again, for comprehensions
        manager.add_pass_after(CheckAssigned, InlineClosureLikes)
        manager.add_pass_after(FaithfulLowering, NativeLowering)
        manager.add_pass_after(InferWithVectors, NopythonTypeInference)
        replaced = NativeLowering, NopythonTypeInference
        manager.passes = [(step, purpose) for step, purpose in manager.passes if step not in replaced]
        manager.finalize()
        return [manager]


def compile_lazily(function: Callable[..., Any], ours: bool = False) -> Any:
    """The function for compiled callers. A user's gets the pipeline above, with every index checked."""
    users = {**OPTIONS, "pipeline_class": Pipeline, "boundscheck": True, "no_cfunc_wrapper": True}
    return numba.njit(no_cpython_wrapper=True, **CALLEE_OPTIONS if ours else users)(function)


class CannotCompile(Exception):
    """Holds numba's own report."""


@intrinsic
def _write_back_lists(typing: Any, values: Any) -> Any:
    def generate(context: Any, builder: Any, signature: Any, given: Any) -> Any:
        write_back(context, builder, values, given[0])
        return context.get_dummy_value()

    return types.none(values), generate


def compile_entry(function: Any, arguments: list[object], slots: Slots) -> Any:
    """numba's result for `function(*arguments)` as a function of the slots' values.

    An argument is a slot or a constant.
    """
    publish = slots.publisher()
    kinds = [slots.kinds[a.index] if isinstance(a, Slot) else numba.typeof(a) for a in arguments]

    @intrinsic
    def gather(typing: Any, values: Any) -> Any:
        def generate(context: Any, builder: Any, signature: Any, given: Any) -> Any:
            members = [
                builder.extract_value(given[0], a.index) if isinstance(a, Slot) else context.get_dummy_value()
                for a in arguments
            ]
            gathered = context.make_tuple(builder, signature.return_type, members)
            context.nrt.incref(builder, signature.return_type, gathered)
            return gathered

        return types.Tuple(kinds)(values), generate

    def entry(values: Any) -> Any:
        publish(values)
        answer = returnable(function(*gather(values)))
        _write_back_lists(values)
        return answer

    with compiling(), warnings.catch_warnings(action="ignore", category=errors.NumbaWarning):
        try:
            # Called directly, as the key has settled the types, and numba would not tell a Vector's.
            (dispatcher := numba.njit(no_cfunc_wrapper=True)(entry)).compile((types.Tuple(slots.kinds),))
        except Exception as error:  # numba fails in many ways on code that it does not expect
            raise CannotCompile(str(error) or repr(error)) from error
    (compiled,) = dispatcher.overloads.values()
    return compiled


def is_compiled(value: object) -> bool:
    return bool(is_jitted(value))


def kind_of(value: object) -> Any:
    """The value's type in compiled code, or None if it has none that behaves as the value does."""
    if isinstance(value, list):  # numba goes by the first element
        examples = dict(zip(map(type, value), value, strict=True)).values()
        kinds = {kind_of(example) if np.isscalar(example) else None for example in examples}
        if len(kinds) != 1 or None in kinds:
            return None
    if not _behaves_alike(value):
        return None
    try:
        return numba.typeof(value)
    except (ValueError, errors.NumbaError):
        return None


def _behaves_alike(value: object) -> bool:
    if isinstance(value, np.ndarray | np.generic):
        # Other people's subclasses have arithmetic of their own, and numba widens narrow floats.
        plain = isinstance(value, np.generic | np.memmap) or type(value) is np.ndarray
        return plain and value.dtype not in (np.float16, np.float32, np.uint64)
    if isinstance(value, tuple):
        return all(_behaves_alike(part) and not isinstance(part, list) for part in value)
    if isinstance(value, int):
        return -(2**63) <= value < 2**63
    return not isinstance(value, np.random.Generator | set)


def is_disabled() -> bool:
    """Whether NUMBA_DISABLE_JIT is set."""
    return bool(numba.config.DISABLE_JIT)

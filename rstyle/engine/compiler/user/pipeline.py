"""numba's pipeline, with a pass that resolves our stand-ins and with faithful arithmetic."""

import warnings
from collections.abc import Callable
from types import ModuleType
from typing import Any

import numba
import numpy as np
from numba import types
from numba.core import errors, ir
from numba.core.compiler import CompilerBase, DefaultPassBuilder
from numba.core.compiler_machinery import FunctionPass, register_pass
from numba.core.ir_utils import build_definitions, get_definition, guard
from numba.core.typed_passes import NativeLowering
from numba.core.untyped_passes import InlineClosureLikes, IRProcessing
from numba.extending import intrinsic, is_jitted

from rstyle.engine.compiler.build import CALLEE_OPTIONS, OPTIONS, lock
from rstyle.engine.compiler.user.lowering import FaithfulLower
from rstyle.engine.compiler.user.slots import Drawn, Slot, Slots


@register_pass(mutates_CFG=False, analysis_only=False)
class ResolveStandIns(FunctionPass):  # type: ignore[misc]
    """Reads each `Slot` when the code runs, and picks the scalar or the vector form of each `Drawn`."""

    _name = "rstyle_resolve_stand_ins"

    def __init__(self) -> None:
        FunctionPass.__init__(self)

    def run_pass(self, state: Any) -> bool:
        code = state.func_ir
        code._definitions = build_definitions(code.blocks)
        for block in code.blocks.values():
            block.body = [new for statement in block.body for new in _resolved(code, block, statement)]
        code._definitions = build_definitions(code.blocks)
        return True


def _global_value(code: Any, node: Any) -> object:
    """The value of a global, or of a module's attribute."""
    if isinstance(node, ir.Expr) and node.op == "getattr":
        module = _global_value(code, guard(get_definition, code, node.value))
        return getattr(module, node.attr, None) if isinstance(module, ModuleType) else None
    return node.value if isinstance(node, ir.Global | ir.FreeVar) else None


def _resolved(code: Any, block: Any, statement: Any) -> list[Any]:
    if not isinstance(statement, ir.Assign):
        return [statement]
    node, place = statement.value, statement.loc

    def preceded_by(function: object) -> tuple[Any, list[Any]]:
        name = block.scope.redefine("$stand_in", place)
        return name, [ir.Assign(ir.Global("stand_in", function, place), name, place), statement]

    value = _global_value(code, node)
    if isinstance(value, Slot):
        reader, statements = preceded_by(value.read)
        statement.value = ir.Expr.call(reader, (), (), place)
        return statements
    if isinstance(value, Drawn):
        statement.value = ir.Const(None, place)  # each call gets a form of its own, below
    elif isinstance(node, ir.Expr) and node.op == "call":
        drawn = _global_value(code, guard(get_definition, code, node.func))
        if isinstance(drawn, Drawn):
            positional = node.args[drawn.position : drawn.position + 1]
            count = dict(node.kws).get(drawn.keyword, *positional)
            constant = count and guard(get_definition, code, count)
            one = isinstance(constant, ir.Const) and constant.value == 1
            node.func, statements = preceded_by(drawn.one if one else drawn.many)
            return statements
    return [statement]


@register_pass(mutates_CFG=True, analysis_only=False)
class FaithfulLowering(NativeLowering):  # type: ignore[misc]
    _name = "rstyle_faithful_lowering"
    lowering_class = FaithfulLower


class Pipeline(CompilerBase):  # type: ignore[misc]
    def define_pipelines(self) -> list[Any]:
        manager = DefaultPassBuilder.define_nopython_pipeline(self.state)
        manager.add_pass_after(ResolveStandIns, IRProcessing)
        manager.add_pass_after(ResolveStandIns, InlineClosureLikes)  # again, for comprehensions
        manager.passes = [
            (FaithfulLowering if step is NativeLowering else step, purpose)
            for step, purpose in manager.passes
        ]
        manager.finalize()
        return [manager]


def compile_lazily(function: Callable[..., Any], ours: bool = False) -> Any:
    """The function for compiled callers. A user's gets the pipeline above, with every index checked."""
    users = {**OPTIONS, "pipeline_class": Pipeline, "boundscheck": True, "no_cfunc_wrapper": True}
    return numba.njit(no_cpython_wrapper=True, **CALLEE_OPTIONS if ours else users)(function)


class CannotCompile(Exception):
    """Holds numba's own report."""


def compile_entry(function: Any, arguments: list[object], slots: Slots) -> Callable[..., Any]:
    """`function(*arguments)` as a function of the slots' values. An argument is a slot or a constant."""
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
        return function(*gather(values))

    with lock, warnings.catch_warnings(action="ignore", category=errors.NumbaWarning):
        try:
            compiled: Callable[..., Any] = numba.njit((types.Tuple(slots.kinds),), no_cfunc_wrapper=True)(
                entry
            )
        except (errors.NumbaError, errors.UnsupportedBytecodeError, NotImplementedError) as error:
            raise CannotCompile(str(error)) from error
    return compiled


def is_compiled(value: object) -> bool:
    return bool(is_jitted(value))


def kind_of(value: object) -> Any:
    """The value's type in compiled code, or None if it has none that behaves as the value does."""
    if isinstance(value, np.ma.MaskedArray | np.random.Generator) or (
        isinstance(value, list) and len(set(map(kind_of, value))) != 1
    ):
        return None
    try:
        return numba.typeof(value)
    except (ValueError, errors.NumbaError):
        return None

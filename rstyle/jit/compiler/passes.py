"""Rewrites of a user's function, before numba types it."""

import inspect
from types import ModuleType
from typing import Any

from numba import types
from numba.core import errors, ir
from numba.core.analysis import compute_cfg_from_blocks, compute_use_defs
from numba.core.compiler_machinery import FunctionPass, register_pass
from numba.core.ir_utils import build_definitions, get_definition, guard
from numba.extending import intrinsic

from rstyle.jit.compiler.interpreted import caller_of
from rstyle.jit.compiler.records import record_class
from rstyle.jit.compiler.slots import Drawn, Interpreted, Record, Slot, StandInType
from rstyle.jit.compiler.vector_type import of_open_type


class _Rewrite(FunctionPass):  # type: ignore[misc]
    def __init__(self) -> None:
        FunctionPass.__init__(self)

    def run_pass(self, state: Any) -> bool:
        code = state.func_ir
        code._definitions = build_definitions(code.blocks)
        self.rewrite(state)
        state.typingctx.refresh()  # to learn of the functions just made
        code._definitions = build_definitions(code.blocks)
        return True


def _holding(scope: Any, value: object, place: Any) -> Any:
    """A statement that gives a new variable the value."""
    return ir.Assign(ir.Global("stand_in", value, place), scope.redefine("$stand_in", place), place)


@register_pass(mutates_CFG=False, analysis_only=False)
class ResolveStandIns(_Rewrite):
    """Reads each `Slot` when the code runs, and picks the form of each call of a stand-in."""

    _name = "rstyle_resolve_stand_ins"

    def rewrite(self, state: Any) -> None:
        for block in state.func_ir.blocks.values():
            block.body = [new for statement in block.body for new in _resolved(state, block, statement)]


def _known_value(state: Any, node: Any) -> object:
    """The value of a global, a module's attribute, a default, or a stand-in passed as an argument."""
    if isinstance(node, ir.Expr) and node.op == "getattr":
        module = _known_value(state, guard(get_definition, state.func_ir, node.value))
        return getattr(module, node.attr, None) if isinstance(module, ModuleType) else None
    if isinstance(node, ir.Arg):
        kind = state.args[node.index]
        return kind.value if isinstance(kind, StandInType | types.Omitted) else None
    return node.value if isinstance(node, ir.Global | ir.FreeVar) else None


def _resolved(state: Any, block: Any, statement: Any) -> list[Any]:
    if not isinstance(statement, ir.Assign):
        return [statement]
    node, place = statement.value, statement.loc
    if isinstance(slot := _known_value(state, node), Slot):
        reader = _holding(block.scope, slot.read, place)
        statement.value = ir.Expr.call(reader.target, (), (), place)
        return [reader, statement]
    if not (isinstance(node, ir.Expr) and node.op == "call" and (form := _form_of(state, node))):
        return [statement]
    callee = _holding(block.scope, form, place)
    node.func = callee.target
    if not _repeats_na(state, node, form):
        return [callee, statement]
    filled = ir.Assign(node, block.scope.redefine("$filled", place), place)
    mark = _holding(block.scope, of_open_type(), place)
    statement.value = ir.Expr.call(mark.target, (filled.target,), (), place)
    return [callee, filled, mark, statement]


def _repeats_na(state: Any, call: Any, form: object) -> bool:
    """Whether the call is `rep(NA, ...)` or `matrix(NA, ...)`."""
    if getattr(getattr(form, "py_func", None), "result", None) not in ("repeated", "filled"):
        return False
    keywords = dict(call.kws)
    data = call.args[0] if call.args else keywords.get("x", keywords.get("data"))
    return getattr(_known_value(state, guard(get_definition, state.func_ir, data)), "is_na", False)


def _form_of(state: Any, call: Any) -> object:
    """What to call in place of a stand-in, or None if the callee is no stand-in."""
    callee = _known_value(state, guard(get_definition, state.func_ir, call.func))
    keywords = dict(call.kws)
    if isinstance(callee, Drawn):
        count = keywords.get(callee.keyword, *call.args[callee.position : callee.position + 1])
        constant = count and guard(get_definition, state.func_ir, count)
        return callee.one if isinstance(constant, ir.Const) and constant.value == 1 else callee.many
    if isinstance(callee, Record):
        if call.args or call.vararg or not keywords:
            raise errors.TypingError("refused: give each part of list_() a name", loc=call.loc)
        return record_class("list_", tuple(keywords))
    if isinstance(callee, Interpreted):
        if callee.compiled and (
            _accepts(callee.compiled.py_func, call) or not _accepts(callee.function, call)
        ):
            return callee.compiled
        call.args, call.kws = [*call.args, *keywords.values()], ()
        return caller_of(callee, tuple(keywords))
    return None


def _accepts(function: Any, call: Any) -> bool:
    try:
        inspect.signature(function).bind(*call.args, **dict(call.kws))
    except TypeError:
        return False
    return True


@register_pass(mutates_CFG=False, analysis_only=False)
class CheckAssigned(_Rewrite):
    """Raises on reading a variable that has no value yet, where numba would read 0."""

    _name = "rstyle_check_assigned"

    def rewrite(self, state: Any) -> None:
        blocks = state.func_ir.blocks
        first = blocks[min(blocks)]
        for name in sorted(_read_before_set(blocks)):
            if not name.startswith("$"):
                flag = first.scope.redefine("$assigned", first.loc)
                for block in blocks.values():
                    block.body = [new for old in block.body for new in _tracked(block, old, name, flag)]
                first.body.insert(0, ir.Assign(ir.Const(False, first.loc), flag, first.loc))


def _read_before_set(blocks: dict[int, Any]) -> set[str]:
    """The variables that some path from the start reads before it sets them."""
    graph, uses = compute_cfg_from_blocks(blocks), compute_use_defs(blocks)
    needed: dict[int, set[str]] = uses.usemap
    waiting = list(blocks)
    while waiting:
        label = waiting.pop()
        for before, _ in graph.predecessors(label):
            if more := needed[label] - uses.defmap[before] - needed[before]:
                needed[before] |= more
                waiting.append(before)
    return needed[min(blocks)]


def _tracked(block: Any, statement: Any, name: str, flag: Any) -> list[Any]:
    place, statements = statement.loc, [statement]
    assigns = isinstance(statement, ir.Assign) and statement.target.name == name
    if sum(variable.name == name for variable in statement.list_vars()) > assigns:
        check = _holding(block.scope, _requirement(name, place.line), place)
        call = ir.Expr.call(check.target, (flag,), (), place)
        statements[:0] = [check, ir.Assign(call, block.scope.redefine("$checked", place), place)]
    if assigns:
        statements.append(ir.Assign(ir.Const(True, place), flag, place))
    return statements


def _requirement(name: str, line: int) -> Any:
    message = f"line {line} reads '{name.partition('.')[0]}' before it has a value"

    @intrinsic
    def require(typing: Any, assigned: Any) -> Any:
        def generate(context: Any, builder: Any, signature: Any, arguments: Any) -> Any:
            with builder.if_then(builder.not_(arguments[0]), likely=False):
                context.call_conv.return_user_exc(builder, UnboundLocalError, (message,))
            return context.get_dummy_value()

        return types.none(types.boolean), generate

    return require

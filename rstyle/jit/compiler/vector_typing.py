"""numba's type inference, told of R's rules, and the rewriting of the code that those call for."""

import operator
from collections.abc import Mapping, Sequence
from typing import Any

from numba import types
from numba.core import ir
from numba.core.compiler_machinery import register_pass
from numba.core.ir_utils import build_definitions
from numba.core.typed_passes import NopythonTypeInference

from rstyle.jit.compiler.operations import promoter
from rstyle.jit.compiler.rules import Plan, plan_for, refuse_form, transposed
from rstyle.jit.compiler.vector_type import AS_STORED, VectorType, plain, rank_of


class _Typing:
    """Stands in for numba's typing context while it infers the types of a user's function."""

    def __init__(self, numbas: Any) -> None:
        self.numbas = numbas

    def __getattr__(self, name: str) -> Any:
        return getattr(self.numbas, name)

    def plain_call(self, function: Any, kinds: Sequence[Any], keywords: Mapping[str, Any] = {}) -> Any:
        callee = function if isinstance(function, types.Type) else self.numbas.resolve_value_type(function)
        plain_keywords = {name: plain(kind) for name, kind in keywords.items()}
        return self.numbas.resolve_function_type(callee, tuple(map(plain, kinds)), plain_keywords)

    def planned_call(self, plan: Plan, callee: Any, kinds: Sequence[Any], keywords: Mapping[str, Any]) -> Any:
        converted = [
            self.plain_call(plan.conversions[at], [kind]).return_type if at in plan.conversions else kind
            for at, kind in enumerate(kinds)
        ]
        return self.plain_call(plan.instead or callee, converted, keywords)

    def resolve_function_type(self, callee: Any, kinds: Sequence[Any], keywords: Any) -> Any:
        plan = plan_for(callee, kinds, dict(keywords))
        if plan is None:
            return self.numbas.resolve_function_type(callee, kinds, keywords)
        signature = self.planned_call(plan, callee, kinds, dict(keywords))
        result = signature and plain(signature.return_type)
        if plan.facts is not None and isinstance(result, types.Array):
            rank = rank_of(result) if plan.facts.rank == AS_STORED else plan.facts.rank
            result = VectorType(result, plan.facts._replace(rank=rank))
        return signature and signature.replace(return_type=result)

    def resolve_setitem(self, *kinds: Any) -> Any:
        return self.resolve_function_type(self.numbas.resolve_value_type(operator.setitem), kinds, {})

    def resolve_getattr(self, owner: Any, name: str) -> Any:
        kind = self.numbas.resolve_getattr(owner, name)
        if not isinstance(owner, VectorType) or isinstance(kind, types.BoundFunction):
            return kind
        if name not in ("size", "dtype"):
            refuse_form(owner)
        return VectorType(kind, transposed(owner)) if name == "T" else plain(kind)


@register_pass(mutates_CFG=True, analysis_only=False)
class InferWithVectors(NopythonTypeInference):  # type: ignore[misc]
    _name = "rstyle_infer_with_vectors"

    def run_pass(self, state: Any) -> bool:
        state.typingctx = typing = _Typing(state.typingctx)
        try:
            super().run_pass(state)
        finally:
            state.typingctx = typing.numbas
        state.calltypes = dict(state.calltypes)  # numba's own lets no entry be replaced
        for block in state.func_ir.blocks.values():
            statements, block.body = block.body, []
            for statement in statements:
                _Rewriter(typing, state, block, statement).add_statement()
        state.func_ir._definitions = build_definitions(state.func_ir.blocks)
        return True


class _Rewriter:
    """Adds one statement to its block, as its plan says."""

    def __init__(self, typing: _Typing, state: Any, block: Any, statement: Any) -> None:
        self.typing, self.block, self.statement = typing, block, statement
        self.kinds, self.signatures, self.place = state.typemap, state.calltypes, statement.loc
        self.node = statement.value if isinstance(statement, ir.Assign) else statement

    def _parts(self) -> tuple[Any, list[str]]:
        """What the statement calls, and the fields that hold its operands. A call's are in `args`."""
        node = self.node
        if isinstance(node, ir.SetItem | ir.StaticSetItem):
            return operator.setitem, [
                "target",
                "index" if isinstance(node, ir.SetItem) else "index_var",
                "value",
            ]
        match node.op if isinstance(node, ir.Expr) else None:
            case "binop" | "inplace_binop":
                return node.fn, ["lhs", "rhs"]
            case "unary":
                return node.fn, ["value"]
            case "getitem":
                return operator.getitem, ["value", "index"]
            case "static_getitem" if node.index_var is not None:
                return operator.getitem, ["value", "index_var"]
            case "call":
                return self.kinds[node.func.name], []
        return None, []

    def _hold(self, value: Any, kind: Any) -> Any:
        variable = self.block.scope.redefine("$rule", self.place)
        self.kinds[variable.name] = kind
        self.block.append(ir.Assign(value, variable, self.place))
        return variable

    def _call(self, function: Any, operands: list[Any]) -> Any:
        self.typing.refresh()  # to learn of a function just made
        callee = self._hold(ir.Global("rule", function, self.place), self.typing.resolve_value_type(function))
        call = ir.Expr.call(callee, operands, (), self.place)
        self.signatures[call] = self.typing.plain_call(function, [self.kinds[v.name] for v in operands])
        return call

    def _result_of(self, function: Any, operand: Any) -> Any:
        call = self._call(function, [operand])
        return self._hold(call, self.signatures[call].return_type)

    def add_statement(self) -> None:
        node, (callee, fields) = self.node, self._parts()
        operands = [getattr(node, field) for field in fields] or (list(node.args) if callee else [])
        kinds = [self.kinds[variable.name] for variable in operands]
        is_call = bool(callee) and not fields
        keywords = {name: self.kinds[variable.name] for name, variable in (node.kws if is_call else ())}
        kinds += self.kinds[node.vararg.name] if is_call and node.vararg else []
        if callee and (plan := plan_for(callee, kinds, keywords)):
            self.signatures[node] = self.typing.planned_call(plan, callee, kinds, keywords)
            if plan.promotes and plan.promotes[0]:
                self._result_of(promoter(*plan.promotes), operands[-1])
            for position, conversion in plan.conversions.items():
                operands[position] = self._result_of(conversion, operands[position])
            if plan.instead:
                self.statement.value = self._call(plan.instead, operands)
            elif is_call:
                node.args = operands
            else:
                for field, operand in zip(fields, operands, strict=True):
                    setattr(node, field, operand)
        self.block.append(self.statement)

"""What R's rules make of an operation on Vectors in compiled code: how to do it, and what it gives."""

import operator
from collections.abc import Mapping, Sequence
from typing import Any, NamedTuple, NoReturn

import numpy as np
from numba import types
from numba.core.errors import TypingError
from numba.core.utils import BINOPS_TO_OPERATORS, INPLACE_BINOPS_TO_OPERATORS

from rstyle.jit.compiler import operations
from rstyle.jit.compiler.operations import CONNECTIVES, RELATIONS, WHOLE_ARITHMETIC
from rstyle.jit.compiler.vector_type import (
    AS_STORED,
    DOUBLE,
    INTEGER,
    LOGICAL,
    Facts,
    Origin,
    VectorType,
    rank_of,
)

_BINARY = (*WHOLE_ARITHMETIC, operator.truediv, operator.pow, *RELATIONS, *CONNECTIVES)
_IN_PLACE = {
    function: BINOPS_TO_OPERATORS[name[:-1]] for name, function in INPLACE_BINOPS_TO_OPERATORS.items()
}
_UNARY = (operator.neg, operator.pos, abs, operator.invert)


class Plan(NamedTuple):
    """numba is shown plain arrays, and its answer is then marked as a Vector, if there are `facts`."""

    facts: Facts | None = None
    instead: Any = None
    """A compiled function to call in place of numba's own."""
    conversions: Mapping[int, Any] = {}
    """Compiled functions to apply first, by the argument's position."""
    promotes: tuple[frozenset[Origin], int] | None = None
    """The origins whose type is raised, and to what rank."""


def refuse(reason: str) -> NoReturn:
    raise TypingError(f"refused: {reason}")


def refuse_form(kind: Any) -> None:
    if form := _form(kind):
        refuse(f"`@` gave a matrix of one {form}, as in R; write c(a @ b) to use it as a vector here")


def _form(kind: Any) -> str:
    return kind.facts.form if isinstance(kind, VectorType) else ""


def _element(kind: Any) -> Any:
    return types.unliteral(getattr(kind, "dtype", kind))


def _ndim(kind: Any) -> int:
    return int(getattr(kind, "ndim", 0))


def _facts(kinds: Sequence[Any]) -> list[Facts]:
    return [kind.facts for kind in kinds if isinstance(kind, VectorType)]


def _typed_as(kinds: Sequence[Any], least: int = LOGICAL) -> Facts:
    """The highest of their types. An integer is taken for Python's, which is R's double."""
    ranks = [DOUBLE if isinstance(kind, types.Integer) else rank_of(kind) for kind in kinds]
    return Facts(max([least, *ranks]), frozenset().union(*(facts.origins for facts in _facts(kinds))))


def _labelled_as(facts: Facts, kinds: Sequence[Any], only_labels: bool = False) -> Facts:
    """The facts of a result that has an element for each of the widest operands'."""
    widest = _facts([kind for kind in kinds if _ndim(kind) == max(map(_ndim, kinds))])
    form = next((source.form for source in widest if source.form), "")
    widest = [source for source in widest if source.form == form]
    return facts._replace(
        labels=tuple(dict.fromkeys(origin for source in widest for origin in source.labels)),
        only_labels=any(source.labels and (only_labels or source.only_labels) for source in widest),
        lost=frozenset().union(*(source.lost for source in widest)),
        form=form,
    )


def _losing_labels(facts: Facts, kinds: Sequence[Any]) -> Facts:
    return facts._replace(lost=frozenset().union(*(source.unlabelled().lost for source in _facts(kinds))))


def plan_for(callee: Any, kinds: Sequence[Any], keywords: Mapping[str, Any]) -> Plan | None:
    """The plan for a call or an operator, or None if numba may treat it as it would."""
    function, given = getattr(callee, "typing_key", callee), [*kinds, *keywords.values()]
    if isinstance(callee, types.Dispatcher):
        if callee.dispatcher.targetoptions.get("boundscheck"):  # a user's, which is compiled as this is
            return None
        result = getattr(callee.dispatcher.py_func, "result", None)
        return _of_ours(result, callee.dispatcher.py_func, kinds, keywords) if result else _of_numpys(given)
    if function is slice and any(isinstance(kind, types.Float) for kind in kinds):
        return Plan(conversions=dict.fromkeys(range(len(kinds)), operations.as_positions))
    if isinstance(callee, types.BoundFunction) and isinstance(callee.this, VectorType):
        return _of_method(str(function[1] if isinstance(function, tuple) else function), callee.this)
    if not _facts(
        [part for kind in given for part in (kind if isinstance(kind, types.BaseTuple) else [kind])]
    ):
        return None
    if function in (operator.getitem, operator.setitem) and isinstance(kinds[0], types.Array):
        return _of_subscript(*kinds) if isinstance(kinds[0], VectorType) else _of_numpys(kinds[1:2])
    if function in _BINARY or function is operator.matmul:
        return _of_product(*kinds) if function is operator.matmul else _of_binary(function, *kinds)
    if function in _IN_PLACE and not isinstance(kinds[0], types.List):
        return _of_in_place(_IN_PLACE[function], *kinds)
    if function in _UNARY:
        return _of_unary(function, *kinds)
    if function in (len, "getiter", "exhaust_iter") and _form(kinds[0]) == "row":
        refuse_form(kinds[0])
    is_numpys = isinstance(function, np.ufunc) or str(getattr(function, "__module__", "")).startswith("numpy")
    if is_numpys and function in (np.sum, np.mean, np.min, np.max) and len(given) == 1:
        return Plan()
    is_on_array = isinstance(getattr(callee, "this", None), types.Array)
    return (
        _of_numpys(given)
        if is_numpys or is_on_array or function in (operator.lshift, operator.rshift)
        else None
    )


def _of_numpys(kinds: Sequence[Any]) -> Plan:
    for kind in kinds:
        refuse_form(kind)
    return Plan()


def _of_method(name: str, x: VectorType) -> Plan:
    name, facts = name.rpartition(".")[2], x.facts._replace(owners=frozenset())
    if name not in ("copy", "round", "astype", "sum", "mean", "min", "max", "any", "all", "ravel", "flatten"):
        refuse_form(x)
    if name == "sort" and any(origin.is_given for origin in facts.labels):
        refuse("sorting in place would lose the names; write sort(x)")
    if name == "astype":
        return Plan(facts._replace(rank=AS_STORED, origins=frozenset()))
    return Plan(facts if name in ("copy", "round") else transposed(x) if name == "transpose" else None)


def transposed(x: VectorType) -> Facts:
    return x.facts._replace(owners=frozenset()) if x.ndim == 1 else x.facts.unlabelled()


def _of_ours(result: str, function: Any, kinds: Sequence[Any], keywords: Mapping[str, Any]) -> Plan:
    """See `dispatch.gives` for the kinds of result."""
    names = function.__code__.co_varnames[: function.__code__.co_argcount]
    given = [*kinds, *(keywords[name] for name in names if name in keywords)]
    by_storage = Facts(AS_STORED)
    if result == "each":
        return Plan(_labelled_as(by_storage, given))
    if result == "tests":
        return Plan(_labelled_as(by_storage, given, only_labels=True))
    if result == "same":
        return Plan(_labelled_as(_typed_as(given, INTEGER), given))
    if result == "chosen":
        return Plan(_labelled_as(_typed_as(given[1:]), given[:1]))
    if result == "extent":
        return _of_numpys([kind for kind in given if _form(kind) == "row"])
    data = given if result == "joined" else given[:1]
    if result == "new" or (result == "sampled" and not _facts(data)):
        return Plan(by_storage)
    facts = _typed_as(data, LOGICAL if data else DOUBLE)
    return Plan(facts if result == "filled" else _losing_labels(facts, data))


def _spreading(x: Any, other: Any) -> Any:
    """How an operand with one axis is laid against the other."""
    if _form(x) and _ndim(other) == 1 and _form(other) != _form(x):
        is_vector = isinstance(other, VectorType) and not other.facts.form
        if not is_vector and (_form(x), _form(other)) != ("row", ""):
            refuse_form(x)
    if not isinstance(x, VectorType) or x.ndim > 1 or _ndim(other) < 2 or _form(x) == "row":
        return operations.as_it_is
    if _form(x):
        return operations.per_row
    if not isinstance(other, VectorType):
        return operations.as_it_is
    if x.facts.may_be_plain or other.facts.may_be_plain:
        refuse("this operand is now a NumPy array and now a Vector, which meet a matrix differently")
    return (
        operations.down_the_columns if other.ndim == 2 else refuse("a vector is recycled only over a matrix")
    )


def _of_binary(function: Any, x: Any, y: Any) -> Plan:
    if not all(isinstance(kind, types.Array | types.Number | types.Boolean) for kind in (x, y)):
        refuse("an operator takes a vector with numbers and vectors; write c(...) for a list")
    if function is operator.xor and not _element(x) == _element(y) == types.boolean:
        refuse("`^` is not a power in Python: write `**`")
    instead = operations.binary(function, _element(x), _element(y), isinstance(y, types.Integer))
    left, right = _spreading(x, y), _spreading(y, x)
    if left is not right:
        instead = operations.paired(instead or function, left, right)
    facts = _typed_as([x, y], INTEGER) if function in WHOLE_ARITHMETIC else Facts(AS_STORED)
    if facts.rank >= DOUBLE:
        facts = Facts(facts.rank)
    return Plan(_labelled_as(facts, [x, y], function in RELATIONS + CONNECTIVES), instead)


def _of_in_place(function: Any, x: Any, y: Any) -> Plan:
    if isinstance(x, types.Array) and not isinstance(x, VectorType):
        return _of_numpys([y])
    if function not in _BINARY:
        refuse("write this operator out in full, as x = x @ y")
    plan = _of_binary(function, x, y)
    assert plan.facts is not None
    is_logical, is_whole = function in CONNECTIVES, function in WHOLE_ARITHMETIC
    stored = max(INTEGER if is_whole else DOUBLE, *(rank_of(_element(kind)) for kind in (x, y)))
    fits = _ndim(x) >= _ndim(y) and _form(x) == plan.facts.form
    if not fits or (LOGICAL if is_logical else stored) != rank_of(_element(x)):
        return plan._replace(instead=plan.instead or operations.paired(function, *[operations.as_it_is] * 2))
    instead = operations.in_place(plan.instead or function) if plan.instead or _ndim(y) else None
    rank = plan.facts.rank if is_whole else rank_of(_element(x))
    facts = plan.facts._replace(owners=x.facts.owners, may_be_plain=x.facts.may_be_plain)
    return Plan(facts, instead, promotes=(x.facts.owners, rank))


def _of_unary(function: Any, x: Any) -> Plan:
    is_logical = x.dtype == types.boolean
    if function is operator.invert:
        return Plan(_labelled_as(Facts(), [x], True), None if is_logical else operations.negation)
    facts = Facts(AS_STORED) if isinstance(x.dtype, types.Complex) else _typed_as([x], INTEGER)
    return Plan(_labelled_as(facts, [x]), operations.on_counts(function) if is_logical else None)


def _of_product(x: Any, y: Any) -> Plan:
    """A product of two vectors is held as a number, where R has a matrix of one element."""
    if _form(x) == "column" or _form(y) == "row":
        refuse_form(x if _form(x) == "column" else y)
    is_whole = any(rank_of(_element(kind)) < DOUBLE for kind in (x, y))
    facts, form = Facts(AS_STORED), _form(x) or _form(y)
    if len(_facts([x, y])) == 2:
        facts = _losing_labels(facts, [kind for kind in (x, y) if kind.ndim == 2 or _form(kind)])
        form = {(2, 1): "column", (1, 2): "row"}.get((x.ndim, y.ndim), "")
    return Plan(facts._replace(form=form), operations.product_as_doubles if is_whole else None)


def _of_subscript(x: VectorType, key: Any, value: Any = None) -> Plan:
    parts = list(key) if isinstance(key, types.BaseTuple) else [key]
    is_mask = isinstance(key, VectorType) and key.dtype == types.boolean
    if _form(x) == "row":
        refuse_form(x)
    if sum(isinstance(part, VectorType) and part.dtype == types.boolean for part in parts) > 1:
        refuse("two logical subscripts cannot pick a block; take one axis at a time")
    conversions = {}
    for part in parts:
        if not (is_mask and x.ndim == 1):
            refuse_form(part)
        if _element(part) == types.boolean and _ndim(part) > 1 and not (is_mask and value is None):
            refuse("a logical matrix can only pick from a Vector; to assign, write m = ifelse(where, new, m)")
        if isinstance(part, types.Boolean):
            refuse("a single True or False cannot be a subscript")
        if _element(part) == types.float64:
            conversions[1] = operations.as_positions
            if isinstance(part, VectorType) and any(origin.may_be_logical for origin in part.facts.origins):
                refuse("a subscript cannot be a logical vector that has room for NA; write which(x)")
    if value is not None:
        return _of_assignment(x, parts, value, conversions)
    if types.none in parts:  # a new axis, which is NumPy's
        return _of_numpys([x])
    facts = x.facts.unlabelled()._replace(form="" if _form(key) else x.facts.form)
    if is_mask and key.ndim > 1:
        return Plan(facts._replace(lost=frozenset()), operations.by_columns)
    return Plan(facts, conversions=conversions)


def _of_assignment(x: VectorType, parts: Sequence[Any], value: Any, conversions: dict[int, Any]) -> Plan:
    is_many = isinstance(value, VectorType | types.List | types.BaseTuple)
    axes = x.ndim - sum(isinstance(part, types.Number) for part in parts)
    axes -= max(sum(isinstance(part, types.Array) for part in parts) - 1, 0)  # which pair off
    if is_many and axes > 1 and _ndim(value) < 2:
        refuse("a vector cannot be recycled over several rows and columns; assign one of them at a time")
    if x.dtype == types.boolean and _element(value) != types.boolean:
        refuse("a vector of logicals cannot take a number or NA in place; start from numeric() or rep(NA, n)")
    if isinstance(x.dtype, types.Integer) and rank_of(_element(value)) >= DOUBLE:
        conversions[2] = operations.fitting_integers
    rank = max(rank_of(value), INTEGER if isinstance(value, VectorType) and value.facts.origins else LOGICAL)
    return Plan(conversions=conversions, promotes=(x.facts.owners, rank))

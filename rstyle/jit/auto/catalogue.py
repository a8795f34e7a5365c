"""Which calls the machine can make itself, and which it may hand to Python.

A form has the part of a function's signature that the machine covers, and gives the instruction for it.
"""

import inspect
import operator
from collections.abc import Callable, Sequence
from types import FunctionType, SimpleNamespace
from typing import Any, NamedTuple

import numpy as np

from rstyle.engine.formula import Formula
from rstyle.engine.vectorised import Vectorised
from rstyle.jit.auto import codes
from rstyle.jit.auto.codes import ACROSS, AS_IN_R, AVERAGE, ONLY_LOGICAL, ONLY_SINGLE, TO_LENGTH
from rstyle.values.keywords import FORMULA_FORMS
from rstyle.values.scalars import NA
from rstyle.values.traits import traits_of

_PACKAGES = (
    "maths", "matrices", "distributions", "summaries", "vectors", "strings", "language.arithmetic",
    "language.logic", "language.subscripts", "language.loops", "language.assignment",
    "multivariate.distances",
)  # fmt: skip
"""Where functions depend on nothing but their arguments, unless their traits say otherwise."""
CHANGE_THEIR_FIRST = ("r_assign", "r_assign_element", "with_part", "with_slice")
_BUILTINS = (abs, bool, float, int, len, max, min, round)


class Form(NamedTuple):
    code: int
    operands: Sequence[Any]
    option: int = 0
    loop: Any = None


class Argument:
    """What a form is given for an argument whose value is not known yet. Constants come as they are."""

    def __init__(self, value: Any) -> None:
        self.value = value

    def __bool__(self) -> bool:
        raise TypeError("a form cannot depend on an argument's value")

    def __eq__(self, other: object) -> bool:
        return bool(self)

    __hash__ = None  # type: ignore[assignment]


def _of_one(code: int, option: int = 0, loop: Any = None) -> Callable[..., Form]:
    return lambda x: Form(code, [x], option, loop)


def _of_two(code: int, option: int = 0, loop: Any = None) -> Callable[..., Form]:
    return lambda x, y: Form(code, [x, y], option, loop)


def _summary(code: int, loop: Any = None) -> Callable[..., Form | None]:
    """Any NA leaves these to Python, so `na_rm` makes no difference to the machine."""
    return lambda x, *, na_rm=False: Form(code, [x], 0, loop) if type(na_rm) is bool else None


def _extreme(code: int) -> Callable[..., Form | None]:
    return lambda x, *y, **options: (
        Form(code, [x, *y]) if y and not options else _summary(code)(x, *y, **options)
    )


def _ordered(code: int) -> Callable[..., Form]:
    return lambda x, *, decreasing=False: Form(code, [x], ACROSS * bool(decreasing))


def _repeated(x: Any, times: Any = None, *, each: Any = None, length_out: Any = None) -> Form | None:
    if sum(argument is not None for argument in (times, each, length_out)) > 1:
        return None
    if length_out is not None:
        return Form(codes.REPEAT, [x, length_out], TO_LENGTH)
    return Form(codes.REPEAT, [x, times]) if each is None else Form(codes.REPEAT, [x, each], ACROSS)


def _sequence(from_: Any, to: Any, by: Any = None, length_out: Any = None, length: Any = None) -> Form | None:
    if counts := [count for count in (length_out, length) if count is not None]:
        return Form(codes.SPACED, [from_, to, *counts]) if by is None and len(counts) == 1 else None
    return Form(codes.SEQUENCE, [from_, to]) if by is None else Form(codes.STEPPED, [from_, to, by])


def _triangle(option: int) -> Callable[..., Form]:
    return lambda x, diag=False: Form(codes.TRIANGLE, [x], option | codes.WITH_EDGE * bool(diag))


def _quantiles(x: Any, probs: Any, *, na_rm: Any = False, names: Any = True) -> Form | None:
    return Form(codes.QUANTILE, [x, probs]) if type(na_rm) is type(names) is bool else None


def _outer(X: Any, Y: Any, FUN: Any = "*") -> Form:
    if FUN in _ARITHMETIC:
        return Form(codes.OUTER, [X, Y], _ARITHMETIC[FUN] << codes.OPTION_BITS)
    code, operands, *_ = _RELATIONS[FUN](X, Y)
    return Form(codes.OUTER, [X, Y], code << codes.OPTION_BITS | ACROSS * (operands[0] is not X))


def _subscripted(code: int, option: int, *operands: Any) -> Form:
    if len(operands) - (code == codes.SET) not in (2, 3):
        raise TypeError("one or two subscripts")
    return Form(code, operands, option)


def _indexed(*operands: Any, drop: Any = None) -> Form | None:
    if drop is not None and (drop is not False or len(operands) != 3):
        return None
    return _subscripted(codes.GET, AS_IN_R | codes.KEEPS_AXES * (drop is False), *operands)


def _rounded(x: Any, digits: Any = None) -> Form:
    return Form(codes.ROUND, [x]) if digits is None else Form(codes.TO_DIGITS, [x, digits])


def _filled(number: object) -> Callable[..., Form]:
    return lambda length=0: Form(codes.REPEAT, [number, length])


def _combined(*values: Any, **named: Any) -> Form:
    if named.keys() & {"recursive", "use_names"}:
        raise TypeError("only data")
    return Form(codes.COMBINE, [*values, *named.values()])


def _bound(option: int) -> Callable[..., Form]:
    return lambda *values, deparse_level=1, **named: Form(codes.BIND, [*values, *named.values()], option)


_RELATIONS: dict[str, Callable[..., Form]] = {
    "<": _of_two(codes.LESS), ">": lambda x, y: Form(codes.LESS, [y, x]), "==": _of_two(codes.EQUAL),
    "<=": _of_two(codes.AT_MOST), ">=": lambda x, y: Form(codes.AT_MOST, [y, x]),
    "!=": _of_two(codes.UNEQUAL),
}  # fmt: skip
_ARITHMETIC = {"+": codes.ADD, "-": codes.SUBTRACT, "*": codes.MULTIPLY, "/": codes.DIVIDE}
OPERATOR_SYMBOLS = (*_ARITHMETIC, *_RELATIONS)
_BY_NUMPY = {"exp": "exp", "log": "log", "log1p": "log1p", "expm1": "expm1", "sin": "sin", "cos": "cos"}
_BY_NUMPY |= {"tan": "tan", "atan": "arctan", "tanh": "tanh", "log2": "log2", "log10": "log10"}
_OF_ONE = {
    "neg": codes.NEGATE, "invert r_not": codes.NOT, "abs": codes.ABS, "sqrt": codes.SQRT,
    "floor": codes.FLOOR, "ceiling": codes.CEILING, "trunc as_integer": codes.TRUNCATE,
    "sign": codes.SIGN, "is_na": codes.IS_NA, "is_nan": codes.IS_NAN, "is_finite": codes.IS_FINITE,
    "which_min": codes.WHICH_MIN, "which_max": codes.WHICH_MAX, "length": codes.LENGTH,
    "nrow NROW len": codes.NROW, "ncol NCOL": codes.NCOL, "cumsum": codes.CUMSUM, "cumprod": codes.CUMPROD,
    "cummax": codes.CUMMAX, "cummin": codes.CUMMIN, "diff": codes.DIFFERENCES, "which": codes.WHICH,
    "duplicated": codes.DUPLICATED, "unique": codes.UNIQUE, "t": codes.TRANSPOSE, "rev": codes.REVERSE,
    "diag": codes.DIAGONAL, "seq_len": codes.SEQ_LEN, "dim": codes.DIMENSIONS, "row": codes.ROW_NUMBERS,
    "rank": codes.RANK, "unlist": codes.UNLIST, "as_factor grouping": codes.AS_FACTOR,
    "nlevels": codes.LEVEL_COUNT, "rle": codes.RUNS,
    "copy r_copy r_operands r_force as_numeric as_vector drop unname": codes.COPY,
}  # fmt: skip
_OF_TWO = {
    "add r_add": codes.ADD, "sub": codes.SUBTRACT, "mul r_multiply": codes.MULTIPLY,
    "truediv r_divide": codes.DIVIDE, "mod r_modulo": codes.MODULO,
    "floordiv r_floor_divide": codes.FLOOR_DIVIDE, "pmin": codes.LESSER, "pmax": codes.GREATER,
    "is_element": codes.IS_ELEMENT, "setdiff": codes.SET_DIFFERENCE,
    "weighted_mean": codes.WEIGHTED_MEAN, "append": codes.COMBINE, "findInterval": codes.INTERVALS,
    "field r_field r_own_field": codes.FIELD, "set_diag": codes.WITH_DIAGONAL, "groups": codes.SPLIT,
    "first_of_pairs": codes.REPEAT, "setNames set_colnames set_rownames": codes.LABEL,
}  # fmt: skip
_CONNECTIVES = {"and_ r_and both": codes.AND, "or_ r_or either": codes.OR, "xor": codes.UNEQUAL}
_SUMMARIES = {
    "sum": codes.SUM, "mean": codes.MEAN, "var": codes.VARIANCE, "sd": codes.SD, "prod": codes.PRODUCT,
    "median": codes.MEDIAN, "any": codes.ANY, "all": codes.ALL, "range_": codes.EXTREMES,
}  # fmt: skip
_FORMS: dict[str, Callable[..., Form | None]] = {
    **{name: _of_one(code) for names, code in _OF_ONE.items() for name in names.split()},
    **{name: _of_two(code) for names, code in _OF_TWO.items() for name in names.split()},
    **{name: _of_one(getattr(codes, name.upper()), 0, getattr(np, own)) for name, own in _BY_NUMPY.items()},
    **{name: _of_two(code, ONLY_LOGICAL) for names, code in _CONNECTIVES.items() for name in names.split()},
    **{name: _summary(code, np.add) for name, code in _SUMMARIES.items()},
    **dict(zip(["lt", "gt", "eq", "le", "ge", "ne"], _RELATIONS.values(), strict=True)),
    "r_compare": lambda x, relation, y: _RELATIONS[relation](x, y),
    "r_subtract": lambda x, *y: _of_two(codes.SUBTRACT)(x, *y) if y else Form(codes.NEGATE, [x]),
    "pow": _of_two(codes.POWER, 0, np.power),
    "r_power": _of_two(codes.POWER, AS_IN_R, np.power),
    "matmul": _of_two(codes.MATMUL, 0, np.matmul),
    "r_matmul": _of_two(codes.MATMUL, 0, np.matmul),
    "not_": lambda x: Form(codes.EQUAL, [x, 0], ONLY_SINGLE),
    "bool": lambda x: Form(codes.UNEQUAL, [x, 0], ONLY_SINGLE),
    "r_true": lambda x: Form(codes.UNEQUAL, [x, 0], ONLY_SINGLE),
    "int": _of_one(codes.TRUNCATE, ONLY_SINGLE),
    "float": _of_one(codes.COPY, ONLY_SINGLE),
    "round": _rounded,
    "isTRUE": _of_one(codes.COPY, ONLY_SINGLE),
    "as_logical": lambda x: Form(codes.UNEQUAL, [x, 0]),
    "is_": _of_two(codes.IS),
    "is_null": lambda x: Form(codes.IS, [x, None]),
    "min": _extreme(codes.MINIMUM),
    "max": _extreme(codes.MAXIMUM),
    "cor": _of_two(codes.CORRELATION, 0, np.add),
    "cov": _of_two(codes.COVARIANCE, 0, np.add),
    "quantile": _quantiles,
    "seq": _sequence,
    "rep": _repeated,
    "rep_len": lambda x, length_out: Form(codes.REPEAT, [x, length_out], TO_LENGTH),
    "col": _of_one(codes.ROW_NUMBERS, ACROSS),
    "lower_tri": _triangle(0),
    "upper_tri": _triangle(ACROSS),
    "crossed": _outer,
    "second_of_pairs": _of_two(codes.REPEAT, ACROSS),
    "tabulated": lambda values, rows, columns, X, Y: Form(codes.FILL_MATRIX, [values, rows, columns, X, Y]),
    "factor": lambda x, levels=None: Form(codes.AS_FACTOR, [x, levels]),
    "counted": lambda titles, *factors: Form(codes.TALLY, factors) if len(factors) <= 2 else None,
    "members": lambda *operands: Form(codes.MEMBERS, operands),
    "numeric": _filled(0),
    "integer": _filled(0),
    "logical": _filled(False),
    "matrix": lambda data=NA, nrow=None, ncol=None, byrow=False: Form(
        codes.FILL_MATRIX, [data, nrow, ncol], bool(byrow)
    ),
    "c": _combined,
    "ifelse": lambda test, yes, no: Form(codes.CHOOSE, [test, yes, no]),
    "sample": lambda x, size=None, replace=False, prob=None: Form(codes.SAMPLE, [x, size, replace, prob]),
    "sample_int": lambda n, size=None, replace=False, prob=None: Form(
        codes.SAMPLE, [n, size, replace, prob], ONLY_SINGLE
    ),
    "sort": _ordered(codes.SORT),
    "order": _ordered(codes.ORDER),
    "match": _of_two(codes.MATCH),
    "crossprod": lambda x, *y: Form(codes.MATMUL, [x, *y], ACROSS, np.matmul) if len(y) < 2 else None,
    "seq_along": _of_one(codes.SEQ_LEN, codes.ALONG),
    "tabulate": lambda bin, nbins: Form(codes.TABULATE, [bin, nbins]),
    "head": lambda x, n=6: Form(codes.END, [x, n]),
    "tail": lambda x, n=6: Form(codes.END, [x, n], ACROSS),
    "cbind": _bound(0),
    "rbind": _bound(ACROSS),
    "colSums": _of_one(codes.MARGINS),
    "rowSums": _of_one(codes.MARGINS, ACROSS),
    "colMeans": _of_one(codes.MARGINS, AVERAGE),
    "rowMeans": _of_one(codes.MARGINS, ACROSS | AVERAGE),
    "chol": _of_one(codes.CHOLESKY, 0, ("dpotrf", "dpotrf")),
    "solve": lambda a, *b: Form(codes.SOLVE, [a, *b], 0, ("dgesv", "dgecon")) if len(b) < 2 else None,
    "list_": lambda *values, **named: Form(codes.MAKE_LIST, [*values, *named.values()]),
    "with_field": lambda *operands: Form(codes.WITH_FIELD, operands),
    "r_element": _of_two(codes.FIELD, AS_IN_R),
    "r_assign_element": lambda x, i, value: Form(codes.SET, [x, value, i], AS_IN_R | ONLY_SINGLE),
    "gathered": lambda results, by, *data: Form(
        codes.SIMPLIFY, [results, *data], TO_LENGTH * (by == "vapply")
    ),
    "joined": lambda items, by: Form(
        codes.UNLIST if by == "c" else codes.STACK, [items], ACROSS * (by == "rbind")
    ),
    "item": _of_two(codes.GET, AS_IN_R | codes.ITEM),
    "line": lambda *operands: Form(codes.GET, operands, AS_IN_R),
    "part": lambda *operands: _subscripted(codes.GET, 0, *operands),
    "sliced": lambda *operands: _subscripted(codes.GET, codes.SLICED, *operands),
    "r_index": _indexed,
    "visited": lambda *operands: _subscripted(codes.GET, AS_IN_R, *operands),
    "with_part": lambda *operands: _subscripted(codes.SET, 0, *operands),
    "with_slice": lambda *operands: _subscripted(codes.SET, codes.SLICED, *operands),
    "r_assign": lambda x, *subscripts, value: _subscripted(codes.SET, AS_IN_R, x, value, *subscripts),
}


def home_of(function: Any) -> str:
    """The module of one of rstyle's functions, within the package, or "" for anyone else's."""
    package, _, module = str(getattr(function, "__globals__", {}).get("__name__")).partition(".")
    return module if package == "rstyle" else ""


def draws(function: Any) -> bool:
    return traits_of(function).effects is True and home_of(function).startswith("distributions")


def may_be_repeated(function: Any, positional: int, keywords: Sequence[str]) -> bool:
    """Whether a call depends only on its arguments and the random stream, and changes nothing else."""
    home, traits = home_of(function), traits_of(function)
    if not home:
        return function in _BUILTINS or function in [getattr(operator, name, len) for name in _FORMS]
    if home == "jit.auto.meanings" or function.__name__ == "match_arg" or draws(function):
        return True
    if function.__name__ in _FORMS and not isinstance(traits.effects, str):
        return True
    reads_code = traits.calls or traits.lazy or traits.shows or traits.in_data or traits.labels == "variables"
    effects = traits.effects
    if isinstance(effects, str):  # only with that parameter, as `rank` draws only to break ties
        effects = effects in (*list(inspect.signature(function).parameters)[:positional], *keywords)
    is_pure = not effects or home.startswith("language")  # whose helpers declare nothing
    takes_formulas = function.__name__ in FORMULA_FORMS  # which name the caller's variables
    return home.startswith(_PACKAGES) and is_pure and not (reads_code or takes_formulas)


def form_of(function: Any, arguments: Sequence[Any], keywords: dict[str, Any]) -> Form | None:
    """The instruction for a call, if it has one. Any argument that is not a constant is an `Argument`."""
    form = _FORMS.get(function.__name__) or (
        home_of(function).startswith("distributions") and _traced(function)
    )
    try:
        found = form(*arguments, **keywords) if form else None
    except Exception:  # arguments that the form does not take, or that a traced function looks into
        return None
    return found if isinstance(found, Form) else None


def _traced(function: FunctionType) -> Callable[..., Any] | None:
    """A function that does no more than run a formula or a sampler, made to say which, and on what."""
    used = {name: function.__globals__.get(name) for name in function.__code__.co_names}
    names = {name: _stand_in(value) for name, value in used.items() if isinstance(value, Vectorised)}
    # With no other globals and no builtins, any more work that it does raises.
    copy = FunctionType(function.__code__, names | {"__builtins__": {}}, None, function.__defaults__)
    return copy if names else None


def _stand_in(engine: Vectorised) -> SimpleNamespace:
    def run(*operands: Any) -> Form | None:
        if any(isinstance(operand, Form) for operand in operands):
            return None
        if isinstance(engine, Formula):
            return Form(codes.FORMULA, operands, len(engine.operands), engine)
        return Form(codes.DRAW, operands, 0, engine)

    return SimpleNamespace(run=run)

"""Functions of functions: `Vectorize`, `Reduce`, `Filter`, `Map`, `do_call` and `combn`."""

import functools
import inspect
import itertools
import math
from collections import Counter
from collections.abc import Callable
from typing import Any

import numpy as np

from rstyle.iteration.apply_family import as_arguments, each, mapply
from rstyle.iteration.simplify import common_length, pooled, simplified
from rstyle.values.atoms import as_value, elements, is_scalar, mode_of, strings_of, take
from rstyle.values.attributes import names_of
from rstyle.values.coerce import as_count, as_flag
from rstyle.values.frame import DataFrame
from rstyle.values.keywords import PUBLISHED, Label, as_label
from rstyle.values.operators import as_function
from rstyle.values.quoted import Call, Symbol
from rstyle.values.rlist import RList
from rstyle.values.shaping import flat, scalar_if, shaped, with_names
from rstyle.values.traits import UNDECLARED, pure, traits, traits_of
from rstyle.vectors.conversion import as_logical
from rstyle.vectors.sequences import length, seq_len

_ABSENT: Any = object()


@traits("vectorised")
def Vectorize(
    FUN: Callable[..., Any], vectorize_args: Any = None, SIMPLIFY: Any = True, USE_NAMES: bool = True
) -> Any:
    """Turn a function of scalars into one of vectors, over the arguments named or else all of them.

    >>> triangle = Vectorize(lambda n: sum(seq(1, n)))
    >>> print_(triangle(c(3, 4)))
    [1]  6 10
    """
    function = as_function(FUN)
    if isinstance(function, np.ufunc) or inspect.isbuiltin(function):
        parameters = []
    else:
        declared = inspect.signature(function).parameters.values()
        parameters = [p.name for p in declared if p.kind not in (p.VAR_POSITIONAL, p.VAR_KEYWORD)]
    chosen = None if vectorize_args is None else strings_of(vectorize_args)
    if chosen and not set(chosen) <= set(parameters):
        raise ValueError(f"'vectorize_args' must be among the function's arguments {parameters}")

    @functools.wraps(function)
    def vectorized(*args: Any, **kwargs: Any) -> Any:
        given = list(
            zip(
                [*(parameters + [""] * len(args))[: len(args)], *kwargs],
                [*args, *kwargs.values()],
                strict=True,
            )
        )
        varying = [i for i, (name, _) in enumerate(given) if chosen is None or name in chosen]
        values = [value for _, value in given]
        if not varying:
            return function(*args, **kwargs)

        def call(*items: Any) -> Any:
            for position, item in zip(varying, items, strict=True):
                values[position] = item
            return function(*values[: len(args)], **dict(zip(kwargs, values[len(args) :], strict=True)))

        varying.sort(key=lambda i: [*parameters, given[i][0]].index(given[i][0]))  # the first one gives names
        vectors = [values[position] for position in varying]
        direct = function if len(varying) == len(args) and not kwargs else call
        result = mapply(direct, *vectors, SIMPLIFY=SIMPLIFY, USE_NAMES=USE_NAMES)
        return scalar_if(all(map(is_scalar, vectors)), result)

    return vectorized


@pure
def identity(x: Any) -> Any:
    """The argument itself.

    >>> identity(3)
    3
    """
    return x


@traits("list", data="...", calls={"f": "..."})
def Map(f: Any, *args: Any, **kwargs: Any) -> RList:
    """As `mapply`, but always giving a list.

    >>> print_(Map("+", c(1, 2), 10)[1])
    [1] 12
    """
    return mapply(as_function(f, "f"), *args, SIMPLIFY=False, **kwargs)  # type: ignore[no-any-return]


@traits(calls={"f": "anything"}, data="x")
def Filter(f: Any, x: Any) -> Any:
    """The elements for which `f` is true.

    >>> print_(Filter(lambda n: n % 2 == 0, seq(1, 5)))
    [1] 2 4
    """
    verdicts = as_logical(pooled(each(elements(x), as_function(f, "f"), (), {})))
    value = RList(x) if isinstance(x, list | tuple) and not all(map(is_scalar, x)) else as_value(x)
    return None if x is None else take(value, np.flatnonzero(np.asarray(verdicts) == 1))


@traits(calls={"f": "anything anything"}, data="x")
def Reduce(
    f: Any, x: Any, init: Any = _ABSENT, right: bool = False, accumulate: bool = False, simplify: bool = True
) -> Any:
    """Combine the elements two at a time, from the left or the `right`. `accumulate` keeps every step.

    >>> print_(Reduce(lambda a, b: 10 * a + b, c(1, 2, 3), accumulate=True))
    [1]   1  12 123
    """
    function, backwards = as_function(f, "f"), as_flag(right, "right")
    step: Callable[..., Any] = (lambda later, earlier: function(earlier, later)) if backwards else function
    items = [*([] if init is _ABSENT else [init]), *elements(x)[:: -1 if backwards else 1]]
    if not as_flag(accumulate, "accumulate") or not items:
        return functools.reduce(step, items) if items else None
    steps = items[:1]
    for item in items[1:]:
        steps.append(step(steps[-1], item))
    steps = steps[:: -1 if backwards else 1]
    return simplified(steps, None, as_flag(simplify, "simplify") and common_length(steps) == 1)


def _options_beside_data(function: Callable[..., Any]) -> dict[str, Any] | None:
    """The options of one of rstyle's functions such as `paste`, to which any other name means nothing."""
    own, code = traits_of(function), getattr(inspect.unwrap(function), "__code__", None)
    if own is UNDECLARED or not code or code.co_argcount or not code.co_flags & inspect.CO_VARARGS:
        return None
    if code.co_flags & inspect.CO_VARKEYWORDS and own.shape != "number":  # `max` has those for Python's own
        return None
    return inspect.unwrap(function).__kwdefaults__ or {}


@traits(calls={"what": "..."}, visible="as called")
def do_call(what: Any, args: Any, quote: bool = False) -> Any:
    """Call a function with the elements of a list as its arguments, the named ones as keywords.

    Quoted code among them is written into the call and so evaluated, unless `quote`.

    >>> print_(do_call(sum, list_(c(1, NA), 2, na_rm=True)))
    [1] 3
    """
    positional, keywords = as_arguments(args, "args")
    function = as_function(what, "what")
    if not as_flag(quote, "quote") and any(
        type(x) in (Symbol, Call) for x in (*positional, *keywords.values())
    ):
        name = getattr(function, "__name__", "")
        callee = name.rstrip("_").replace("_", ".") if PUBLISHED.get(name) is function else function
        return PUBLISHED["eval_"](Call(callee, as_value(args), names_of(as_value(args)) or ()))
    if keywords and (options := _options_beside_data(function)) is not None:
        tags = [tag.replace(".", "_") for tag in names_of(as_value(args)) or []]
        positional = [value for tag, value in zip(tags, as_value(args), strict=True) if tag not in options]
        keywords = {tag: value for tag, value in keywords.items() if tag in options}
    if not keywords or not traits_of(function).labels:
        return function(*positional, **keywords)
    # Here names label the result, so they keep their dots and their order, and may be repeated.
    values, options = as_value(args), inspect.unwrap(function).__kwdefaults__ or {}
    if isinstance(values, DataFrame):  # whose columns are data, even one named `row_names`
        return function(**dict(zip(map(as_label, values._names), values, strict=True)))
    tags = [
        tag.replace(".", "_") if tag.replace(".", "_") in options else tag for tag in names_of(values) or []
    ]
    counts = Counter(tags)
    labels = [tag if tag and counts[tag] == 1 else Label(tag) for tag in tags]
    return function(**dict(zip(labels, values, strict=True)))


@traits(calls={"FUN": "anything"}, first="m")
def combn(x: Any, m: Any, FUN: Any = None, simplify: bool = True, *args: Any, **kwargs: Any) -> Any:
    """All ways to choose `m` elements of `x`, or of 1 to `x`, as columns; or `FUN` of each.

    >>> print_(combn(3, 2))
         [,1] [,2] [,3]
    [1,]    1    1    2
    [2,]    2    3    3
    """
    pool, size = flat(as_value(x)), as_count(m, "m")
    if mode_of(pool) == "numeric" and pool.size == 1 and pool[0] > 0 and pool[0] == np.floor(pool[0]):
        pool = seq_len(as_count(pool[0], "x"))
    if size > len(pool):
        raise ValueError(f"'m' is {size}, but there are only {len(pool)} elements to choose from")
    # Choosing more than 40 of the elements, and leaving more than 40, is far past the limit already.
    count = math.comb(len(pool), min(size, len(pool) - size, 40))
    as_count(count * max(size, 1), "the number of elements in all combinations")
    choices = itertools.chain.from_iterable(itertools.combinations(range(len(pool)), size))
    positions = np.fromiter(choices, np.int32, count * size).reshape(count, size)
    if FUN is None and (args or kwargs):
        raise TypeError("further arguments are for 'FUN', which is not given")
    if FUN is None and as_flag(simplify, "simplify"):
        return shaped(pooled([take(with_names(pool, None), positions.ravel())]), (size, count))
    function = identity if FUN is None else as_function(FUN)
    results = each(positions, lambda row: function(take(pool, row), *args, **kwargs), (), {})  # type: ignore[arg-type]
    if not as_flag(simplify, "simplify"):
        return RList(results)
    if common_length(results) is None:
        raise ValueError("'FUN' must give results of one length, unless simplify=False")
    each_shape = results[0].shape if np.ndim(results[0]) > 1 else (length(results[0]),)
    return shaped(pooled(results), (count,) if each_shape == (1,) else (*each_shape, count))

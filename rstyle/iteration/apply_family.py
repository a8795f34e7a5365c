"""The apply family. Work that takes over two seconds shows a progress bar in a terminal or notebook."""

import math
from collections.abc import Callable, Sequence
from typing import Any

import numpy as np

from rstyle.engine import handover
from rstyle.iteration.progress import in_batches
from rstyle.iteration.simplify import common_length, pooled, simplified
from rstyle.matrices.shapes import axes_of
from rstyle.values.atoms import as_array, as_value, elements, join, mode_of, take, type_of
from rstyle.values.attributes import Names, dimlabels_of, dimnames_of, names_of
from rstyle.values.coerce import as_count, as_flag
from rstyle.values.conditions import warn
from rstyle.values.operators import as_function
from rstyle.values.quoted import parts_of
from rstyle.values.rlist import RList
from rstyle.values.scalars import NA, NA_character_
from rstyle.values.shaping import cells_from, flat, roomy, shaped, with_dimnames, with_names
from rstyle.values.traits import traits
from rstyle.values.vector import Vector, new_vector
from rstyle.vectors.factors import cell_members, grouping_factors
from rstyle.vectors.sequences import length

_WIDENINGS = {("logical", "integer"), ("logical", "double"), ("integer", "double")}


def each(items: Sequence[Any], FUN: Any, args: Sequence[Any], kwargs: dict[str, Any]) -> list[Any]:
    """The function's result for each item."""
    function = as_function(FUN)

    def interpret(batch: Sequence[Any]) -> list[Any]:
        if args or kwargs:
            return [function(item, *args, **kwargs) for item in batch]
        return [function(item) for item in batch]

    return in_batches(handover.calls(interpret, function, 1, args, kwargs), items)


def items_of(X: Any, use_names: bool) -> tuple[Sequence[Any], Names]:
    """The elements to visit, and their names. With `use_names`, strings name themselves."""
    value = X if isinstance(X, list | tuple | range) else flat(as_value(parts_of(X), "X"))
    as_count(len(value), "length(X)")
    items: Sequence[Any] = value if isinstance(value, range) else elements(value)
    if use_names and not names_of(value) and not isinstance(value, RList) and mode_of(value) != "factor":
        textual = items and all(isinstance(item, str) or item is NA_character_ for item in items)
        return items, list(items) if textual else None
    return items, names_of(value)


@traits("list", like="X", calls={"FUN": "element"})
def lapply(X: Any, FUN: Any, *args: Any, **kwargs: Any) -> RList:
    """A list of `FUN(x, *args, **kwargs)` for each element of `X`.

    >>> print_(lapply(list_(a=c(1, 2), b=5), sum).a)
    [1] 3
    """
    items, names = items_of(X, False)
    return RList(each(items, FUN, args, kwargs), names)


@traits("simplified", like="X", calls={"FUN": "element"}, unless="simplify")
def sapply(X: Any, FUN: Any, *args: Any, simplify: Any = True, USE_NAMES: bool = True, **kwargs: Any) -> Any:
    """As `lapply`, but giving a vector, or a matrix with a column for each element, where it can.

    >>> print_(sapply(c(1, 2, 3), lambda n: sum(seq(1, n))))
    [1] 1 3 6
    """
    items, names = items_of(X, as_flag(USE_NAMES, "USE_NAMES"))
    return simplified(each(items, FUN, args, kwargs), names, simplify)


@traits(calls={"FUN": "element"})
def vapply(X: Any, FUN: Any, FUN_VALUE: Any, *args: Any, USE_NAMES: bool = True, **kwargs: Any) -> Any:
    """As `sapply`, but every result must have the length and mode of `FUN_VALUE`.

    >>> print_(vapply(c(4, 9), sqrt, numeric(1)))
    [1] 2 3
    """
    template, use_names = as_array(FUN_VALUE, "FUN_VALUE"), as_flag(USE_NAMES, "USE_NAMES")
    items, names = items_of(X, use_names)
    results = each(items, FUN, args, kwargs)
    if results and common_length(results) != template.size:
        raise ValueError(f"every result must have length {template.size}, as 'FUN_VALUE' does")
    model = shaped(template, (-1,))
    values = pooled(results) if results else take(model, np.arange(0))
    wanted, found = type_of(roomy(template)), type_of(values)
    if wanted == "integer" and found == "double":  # Python's arithmetic on single integers gives doubles
        found = type_of(new_vector(np.asarray(values), "integer"))
    if found != wanted and (found, wanted) not in _WIDENINGS:
        raise TypeError(f"the results must be {wanted}, as 'FUN_VALUE' is, not {found}")
    values = new_vector(np.asarray(values, np.float64), wanted) if wanted in ("integer", "double") else values
    if template.size == 1:
        return with_names(values, names if use_names else None)
    own = dimnames_of(template)
    if not any(own) and results and (first := as_array(results[0])).shape == template.shape:
        own = dimnames_of(first)
    stacked = shaped(values, (*template.shape, len(results)))
    return with_dimnames(stacked, [*own, names]) if use_names else stacked


@traits("simplified", length="n", calls={"expr": ""}, lazy={"expr": ""}, unless="simplify")
def replicate(n: Any, expr: Callable[[], Any], simplify: Any = "array") -> Any:
    """Call `expr` `n` times, and gather the results as `sapply` does.

    >>> set_seed(1)
    >>> print_(replicate(3, lambda: max(runif(2))))
    [1] 0.3721239 0.9082078 0.8983897
    """
    if not callable(expr):
        raise TypeError("'expr' must be a function, so that it runs each time: replicate(n, lambda: ...)")
    run = handover.calls(lambda batch: [expr() for _ in batch], expr, 0, (), {})
    return simplified(in_batches(run, range(as_count(n, "n"))), None, simplify)


@traits(data="...", calls={"FUN": "..."})
def mapply(
    FUN: Any, *args: Any, MoreArgs: Any = None, SIMPLIFY: Any = True, USE_NAMES: bool = True, **kwargs: Any
) -> Any:
    """Call `FUN` on the first elements of the arguments, then the second, and so on, recycling them.

    `MoreArgs` is a list or dict of arguments that are the same in every call.

    >>> print_(mapply(lambda a, b: a * b, c(1, 2, 3, 4), c(10, 100)))
    [1]  10 200  30 400
    """
    function, use_names = as_function(FUN), as_flag(USE_NAMES, "USE_NAMES")
    fixed, fixed_keywords = as_arguments(MoreArgs, "MoreArgs")
    visits = [items_of(argument, use_names) for argument in (*args, *kwargs.values())]
    lengths = [len(items) for items, _ in visits]
    count = max(lengths) if lengths and all(lengths) else 0
    if count and any(count % size for size in lengths):
        warn("longer argument not a multiple of length of shorter")
    rows = list(
        zip(*((list(items) * -(-count // len(items)))[:count] for items, _ in visits if count), strict=True)
    )

    def call(row: tuple[Any, ...]) -> Any:
        keywords = dict(zip(kwargs, row[len(args) :], strict=True)) if kwargs else {}
        return function(*row[: len(args)], *fixed, **keywords, **fixed_keywords)

    names: Any = visits[0][1] if count and use_names else None

    def interpret(batch: Sequence[Any]) -> list[Any]:
        return list(map(call, batch))

    if len(args) > 1 and not kwargs:
        results = in_batches(handover.calls(interpret, function, len(args), fixed, fixed_keywords), rows)
    elif args and not kwargs:
        results = each([row[0] for row in rows], function, fixed, fixed_keywords)
    else:
        results = in_batches(interpret, rows)
    return simplified(results, names and names + [None] * (count - len(names)), SIMPLIFY)


def as_arguments(arguments: Any, name: str) -> tuple[list[Any], dict[str, Any]]:
    """A list's unnamed elements, as positional arguments, and its named ones, as keywords."""
    values = RList(arguments) if isinstance(arguments, list | tuple) else as_value(arguments, name)
    if arguments is not None and not isinstance(values, RList):
        raise TypeError(f"'{name}' must be a list or a dict")
    tagged = list(zip(names_of(values) or [""] * len(values), values, strict=True))
    return [value for tag, value in tagged if not tag], {
        t.replace(".", "_"): value for t, value in tagged if t
    }


@traits("simplified", calls={"FUN": "part"}, unless="simplify")
def apply(X: Any, MARGIN: Any, FUN: Any, *args: Any, simplify: bool = True, **kwargs: Any) -> Any:
    """`FUN` of each row (`MARGIN` 1) or column (2). Results that are vectors become columns.

    >>> print_(apply(matrix(seq(1, 6), 2), 1, max))
    [1] 5 6
    """
    value = as_array(X, "X")
    if value.ndim < 2 and not dimlabels_of(value):
        raise ValueError("'X' must be a matrix or an array: use sapply for a vector")
    axes = axes_of(value, MARGIN, "MARGIN")
    shape, labels = tuple(value.shape[axis] for axis in axes), [dimnames_of(value)[axis] for axis in axes]
    titles = (headings := dimlabels_of(value)) and [headings[axis] for axis in axes]
    results = each(_slices(value, axes), FUN, args, kwargs)
    listed = bool(results) and isinstance(results[0], RList)
    size = common_length(results) if as_flag(simplify, "simplify") and not listed else None
    if size is None:
        return RList(results, labels[0]) if len(axes) == 1 else _cells(results, shape, labels, titles)
    if size == 0:
        return None if results[0] is None else pooled(results)
    if size == 1 and len(axes) > 1 == length(MARGIN):  # one negative margin: R does not restore the shape
        return pooled(results)
    if size == 1:
        return with_dimnames(shaped(pooled(results), shape), labels, titles if len(axes) > 1 else None)
    own = names_of(results[0])
    if own and any(names_of(result) != own for result in results):
        own = None
    others = [title for axis, title in enumerate(headings or []) if axis not in axes]
    unlabelled = not any(labels for axis, labels in enumerate(dimnames_of(value)) if axis not in axes)
    inherits = len(others) == 1 and (size == value.size // len(results) if own else unlabelled)
    titles = titles and [others[0] if inherits else "", *titles]
    return with_dimnames(shaped(pooled(results), (size, *shape)), [own, *labels], titles)


def _slices(value: Vector, axes: list[int]) -> Sequence[Any]:
    """Copies of the array's slices, the first of `axes` varying fastest."""
    others = [axis for axis in range(value.ndim) if axis not in axes]
    count, shape = math.prod(value.shape[axis] for axis in axes), [value.shape[axis] for axis in others]
    stack = shaped(value.transpose([*axes[::-1], *others]).copy(), (count, *shape), "C")
    if not others:
        return elements(stack)
    labels = [dimnames_of(value)[axis] for axis in others]
    titles = (headings := dimlabels_of(value)) and [headings[axis] for axis in others]
    if not any(labels):
        return [new_vector(part, stack._type) for part in np.asarray(stack)]
    return [with_dimnames(part, labels, titles if len(others) > 1 else None) for part in stack]


def _cells(results: list[Any], shape: Sequence[int], labels: Sequence[Names], titles: Names) -> Any:
    """An array whose cells hold whole results."""
    return with_dimnames(shaped(cells_from(results), shape), labels, titles)


@traits(calls={"FUN": "anything"}, first="INDEX")
def tapply(
    X: Any, INDEX: Any, FUN: Any, *args: Any, default: Any = NA, simplify: bool = True, **kwargs: Any
) -> Any:
    """`FUN` of the elements in each level of the factor `INDEX`, or each cell of a list of factors.

    >>> tapply(c(1, 2, 6), c("a", "b", "a"), sum)
    a b
    7 2
    """
    value, factors = flat(as_value(X, "X")), grouping_factors(INDEX)
    if not len(factors) or any(len(group) != len(value) for group in factors):
        raise ValueError("'INDEX' must be a factor, or a list of them, as long as 'X'")
    members = cell_members(factors, len(value))
    used = np.array([positions.size > 0 for positions in members], bool)
    results = each([take(value, positions) for positions in members if positions.size], FUN, args, kwargs)
    labels = [group.levels for group in factors]
    shape, origins = [len(levels) for levels in labels], np.where(used, used.cumsum() - 1, -1)
    if as_flag(simplify, "simplify") and all(length(result) == 1 for result in results):
        pool = pooled(results) if used.all() else join([pooled(results), as_array(default, "default")])
        return with_dimnames(shaped(take(pool, origins), shape), labels, names_of(factors))
    cells = [results[origin] if origin >= 0 else None for origin in origins.tolist()]
    return RList(cells, labels[0]) if len(labels) == 1 else _cells(cells, shape, labels, names_of(factors))

"""Putting a factor's levels in another order, and crossing factors."""

import itertools
import math
from typing import Any

import numpy as np

from rstyle.printing.words import as_string
from rstyle.values.atoms import as_value, mode_of
from rstyle.values.attributes import names_of
from rstyle.values.categorical import Factor
from rstyle.values.coerce import as_count, as_flag, as_number
from rstyle.values.generics import method
from rstyle.values.traits import pure, traits
from rstyle.vectors.conversion import as_numeric
from rstyle.vectors.factors import crossed, grouping_factors
from rstyle.vectors.sequences import seq


def with_level_order(x: Factor, old_codes: list[int], ordered: bool) -> Factor:
    new_codes = np.full(len(old_codes) + 1, -1)
    new_codes[old_codes] = np.arange(len(old_codes))
    return Factor(new_codes[x.codes], [x.levels[code] for code in old_codes], ordered, names_of(x))


@pure
def relevel(x: Any, ref: Any) -> Factor:
    """The factor with the level `ref`, a label or a number from 1, moved to the front.

    >>> relevel(factor(c("drug", "placebo")), "placebo")
    [1] drug    placebo
    Levels: placebo drug
    """
    if not isinstance(value := as_value(x), Factor) or value.ordered:
        raise TypeError("'x' must be an unordered factor")
    if isinstance(ref, str) or mode_of(as_value(ref, "ref")) == "character":
        if (label := as_string(ref, "ref")) not in value.levels:
            raise ValueError(f"{label!r} is not among the levels {value.levels[:20]}")
        first = value.levels.index(label)
    elif not 0 <= (first := as_count(as_number(ref, "ref"), "ref") - 1) < len(value.levels):
        raise ValueError(f"'ref' must be between 1 and {len(value.levels)}")
    return with_level_order(
        value, [first, *(code for code in range(len(value.levels)) if code != first)], False
    )


@traits("object", labels="keywords")
def interaction(
    *factors: Any, drop: bool = False, sep: str = ".", lex_order: bool = False, **named: Any
) -> Factor:
    """A factor with a level for each combination. The first factor varies fastest, unless `lex_order`.

    >>> interaction(c("a", "b"), c(1, 2))
    [1] a.1 b.2
    Levels: a.1 b.1 a.2 b.2
    """
    groups: list[Factor] = []
    for given in (*factors, *named.values()):
        groups += [given] if type(given) is Factor else grouping_factors(given)
    if not groups:
        raise TypeError("no factors are given")
    drop, by_first, sep = as_flag(drop, "drop"), as_flag(lex_order, "lex_order"), as_string(sep, "sep")
    count = max(map(len, groups)) if all(map(len, groups)) else 0
    if not drop:
        as_count(math.prod(len(group.levels) for group in groups), "the number of levels")
    codes: Any
    codes, levels = None, [""]
    for group in groups if by_first else groups[::-1]:  # from the slowest to the fastest
        own, width = group.codes if len(group) == count else np.resize(group.codes, count), len(group.levels)
        is_first, codes = codes is None, own.copy() if codes is None else crossed(codes, own, width)
        if drop:
            kept, codes = np.unique(np.append(codes, -1), return_inverse=True)
            pairs = [(levels[cell // width], group.levels[cell % width]) for cell in kept[1:].tolist()]
            codes = codes[:-1] - 1
        else:
            pairs = list(itertools.product(levels, group.levels))
        levels = [b if is_first else f"{a}{sep}{b}" if by_first else f"{b}{sep}{a}" for a, b in pairs]
    merged = {level: code for code, level in enumerate(dict.fromkeys(levels))}
    if len(merged) < len(levels):
        codes = np.array([*(merged[level] for level in levels), -1])[codes]
    return Factor(codes, merged)


@method("seq", "factor")
def _crossed_by_colon(f: Any, g: Any, by: Any = None, count: Any = None) -> Factor:
    """R's `f:g`, which translated code spells as `seq(f, g)`."""
    if not (isinstance(f, Factor) and isinstance(g, Factor)) or by is not None or count is not None:
        raise TypeError("a factor cannot start or end a sequence: use as_integer()")
    if len(f) != len(g):
        raise ValueError("unequal factor lengths")
    return interaction(f, g, sep=":", lex_order=True)


@pure
def r_colon(first: Any, last: Any) -> Any:
    """R's `first:last` on values with a class: it crosses factors, and counts from one date to another.

    >>> r_colon(factor(c("a", "b")), factor(c("x", "x")))
    [1] a:x b:x
    Levels: a:x b:x
    """
    if isinstance(first, Factor) and isinstance(last, Factor):
        return _crossed_by_colon(first, last)
    return seq(as_numeric(first), as_numeric(last))

"""What a formula learns from its data, such as the mean in `I(x - mean(x))`, and must keep for new data."""

from collections.abc import Callable
from typing import Any

from rstyle.values.generics import own_method
from rstyle.values.quoted import Call, function_name

_SUMMARIES = (
    "mean", "weighted.mean", "median", "quantile", "sd", "var", "IQR", "mad", "min", "max", "range", "sum",
)  # fmt: skip
_FITTED = ("scale", "poly", "polym", "bs", "ns")
_OPAQUE = (
    "function", "{", "if", "&&", "||", "~", "with", "within", "subset", "transform", "local", "replicate",
    "eval", "quote", "bquote", "substitute", "expression",
)  # fmt: skip
"""Calls whose arguments have other variables than the formula's, or may not run exactly once."""

Evaluate = Callable[[Any], Any]


def learn(code: Any, evaluate: Evaluate) -> tuple[Any, Any]:
    """The value of a formula's variable, and code that does to new data what was done to this."""
    now, later = _with_parts_learnt(code, evaluate)
    value = evaluate(now)
    if not isinstance(later, Call):
        return value, later
    if own := own_method("makepredictcall", value):
        return value, own(value, later)
    if function_name(later) == "scale":
        settings = [value._attributes.get(f"scaled:{name}", False) for name in ("center", "scale")]
        return value, Call("scale", [later.arguments[0], *settings])
    return value, later


def _with_parts_learnt(code: Any, evaluate: Evaluate) -> tuple[Any, Any]:
    """The code for this data and for new data. The first has values for the parts that have been run."""
    if not isinstance(code, Call) or code.depth == 1 or function_name(code) in _OPAQUE:
        return code, code
    now, later = list(code.arguments), list(code.arguments)
    for at, part in enumerate(code.arguments):
        if (name := function_name(part)) in _SUMMARIES:
            now[at] = later[at] = evaluate(part)
        else:
            now[at], later[at] = (learn if name in _FITTED else _with_parts_learnt)(part, evaluate)
    return Call(code.function, now, code.keywords), Call(code.function, later, code.keywords)

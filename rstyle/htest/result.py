"""The result of a hypothesis test, and its print-out."""

import textwrap
from collections.abc import Iterator
from numbers import Real
from typing import Any, TypeVar, cast

import numpy as np

from rstyle.printing.argument_text import argument_text
from rstyle.printing.layouts import console_text
from rstyle.strings.formatting import format_pval
from rstyle.values.attributes import classed, names_of, python_spelling
from rstyle.values.generics import method
from rstyle.values.number_text import as_text, format_number, format_numbers
from rstyle.values.rlist import RList
from rstyle.values.scalars import LazyText
from rstyle.values.settings import setting, temporarily
from rstyle.values.vector import Vector, new_vector

Declared = TypeVar("Declared", bound=RList)
"""The class in `values/results.py` that the caller says it returns."""

RELATIONS = {"two.sided": "not equal to", "less": "less than", "greater": "greater than"}


class DataName(LazyText):
    """The wording of the test's data, in the caller's own words. They are looked up only when shown."""

    def __init__(self, function: str, template: str, **arguments: object) -> None:
        """The arguments are the function's leading ones, in order."""
        self.template = template
        self.parts = {
            name: (argument_text(function, position, name), value if isinstance(value, Real) else None)
            for position, (name, value) in enumerate(arguments.items())
            if "{" + name + "}" in template
        }

    def __str__(self) -> str:
        texts = {
            name: str(text) if number is None or text.node() else as_text(number)
            for name, (text, number) in self.parts.items()
        }
        return self.template.format(**texts)


def interval(lower: float, upper: float, conf_level: float) -> Vector:
    """Two limits that know their `conf_level`."""
    return new_vector(np.array([lower, upper], np.float64), None, {"conf.level": conf_level})


def integers(numbers: dict[str, float]) -> Vector:
    """Named degrees of freedom, for the tests in which R has them as integers."""
    return new_vector(np.array([*numbers.values()], np.float64), "integer", {"names": [*numbers]})


def outcome(**fields: Any) -> Declared:  # type: ignore[type-var]
    """A test's result with these fields, in this order and under R's names. A dict becomes a named vector."""
    fields["p_value"] = np.float64(fields["p_value"])
    values = [
        new_vector(np.array([*value.values()], np.float64), None, {"names": [*value]})
        if type(value) is dict
        else value
        for value in fields.values()
    ]
    return cast(Declared, classed(RList(values, [name.replace("_", ".") for name in fields]), "htest"))


@method("print", "htest")
def _test_text(x: RList, digits: int | None = None, **_: Any) -> str:
    with temporarily(digits=digits):
        return "\n".join(_report(dict(zip(map(python_spelling, names_of(x) or []), x, strict=True))))


def _report(fields: dict[str, Any]) -> Iterator[str]:
    digits = setting("digits")
    figures = []
    for numbers in (fields.get("statistic"), fields.get("parameter")):
        if numbers is not None:
            texts = format_numbers(numbers, max(1, digits - 2))
            figures += [f"{name} = {text}" for name, text in zip(numbers.names, texts, strict=True)]
    p_value = str(format_pval(fields["p_value"], max(1, digits - 3)))
    figures.append(f"p-value {p_value}" if p_value.startswith("<") else f"p-value = {p_value}")

    yield ""
    yield from ("\t" + line for line in _wrapped(fields["method"]))
    yield f"\ndata:  {fields['data_name']}"
    yield from _wrapped(", ".join(figures))
    if alternative := fields.get("alternative"):
        null = fields.get("null_value")
        if null is not None and null.size == 1:
            alternative = f"true {null.names[0]} is {RELATIONS[alternative]} {format_number(null[0])}"
        yield f"alternative hypothesis: {alternative}"
        if null is not None and null.size > 1:
            yield f"null values:\n{console_text(null)}"
    if (limits := fields.get("conf_int")) is not None:
        yield f"{format_number(100 * limits.conf_level, max(1, digits - 4))} percent confidence interval:"
        yield " " + " ".join(format_numbers(limits))
    if fields.get("estimate") is not None:
        yield f"sample estimates:\n{console_text(fields['estimate'])}"
    yield ""


def _wrapped(text: str) -> list[str]:
    width = int(np.ceil(0.9 * setting("width"))) - 1
    return textwrap.wrap(" ".join(text.split()), width, break_long_words=False, break_on_hyphens=False)

"""The result of a hypothesis test, and its print-out."""

import textwrap
from collections.abc import Iterator
from numbers import Real
from typing import Any

import numpy as np

from rstyle.printing.argument_text import argument_text
from rstyle.printing.layouts import console_text
from rstyle.strings.formatting import format_pval
from rstyle.values.named import Named
from rstyle.values.number_text import as_text, format_number, format_numbers
from rstyle.values.rlist import RList
from rstyle.values.settings import setting

RELATIONS = {"two.sided": "not equal to", "less": "less than", "greater": "greater than"}


class DataName:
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

    def __reduce__(self) -> tuple[type[str], tuple[str]]:
        return str, (str(self),)


class ConfidenceInterval(np.ndarray[Any, np.dtype[np.float64]]):
    """Two limits that know their `conf_level`, and print it as R prints the attribute."""

    conf_level: float | None = None

    def lend_labels(self, result: Any) -> Any:
        limits = np.asarray(result).view(ConfidenceInterval)
        limits.conf_level = self.conf_level
        return limits

    def __array_wrap__(self, array: Any, context: Any = None, return_scalar: bool = False) -> Any:
        array = np.asarray(array)
        return self.lend_labels(array) if array.shape == (2,) and array.dtype == np.float64 else array[()]

    def round(self, decimals: Any = 0, out: Any = None) -> Any:
        return self.lend_labels(np.asarray(self).round(decimals, out))

    def copy(self, order: Any = "C") -> Any:
        return self.lend_labels(np.array(self))

    __copy__ = copy

    def __reduce__(self) -> tuple[Any, ...]:
        return np.ndarray.view, (np.asarray(self), type(self)), vars(self)

    def __setstate__(self, state: Any) -> None:
        vars(self).update(state)

    def print_out(self, digits: int | None = None) -> str:
        limits = console_text(np.asarray(self), digits)
        if self.conf_level is None:
            return limits
        return f'{limits}\nattr(,"conf.level")\n{console_text(self.conf_level, digits)}'

    def __str__(self) -> str:
        return self.print_out()

    def __repr__(self) -> str:
        return str(self)


def interval(lower: float, upper: float, conf_level: float) -> ConfidenceInterval:
    limits = np.array([lower, upper], np.float64).view(ConfidenceInterval)
    limits.conf_level = conf_level
    return limits


class HypothesisTest(RList):
    """A test's `statistic`, `parameter`, `p_value`, `conf_int`, `estimate` and so on, as R lists them."""

    def __getitem__(self, key: Any) -> Any:
        return _settled(super().__getitem__(key))

    def __getattr__(self, name: str) -> Any:
        return _settled(super().__getattr__(name))

    def __iter__(self) -> Iterator[Any]:
        return map(_settled, super().__iter__())

    def __str__(self) -> str:
        return "\n".join(_report(dict(zip(self.names or [], self, strict=True))))


def _settled(value: Any) -> Any:
    return str(value) if isinstance(value, DataName) else value


def outcome(**fields: Any) -> HypothesisTest:
    """The result with these fields, in this order. A dict becomes a named vector."""
    fields["p_value"] = np.float64(fields["p_value"])
    values = [
        Named(np.array([*value.values()], np.float64), [*value]) if type(value) is dict else value
        for value in fields.values()
    ]
    return HypothesisTest(values, [*fields])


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

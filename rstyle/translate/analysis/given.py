"""The arguments of a library call, and what the function's traits say of the elements that it gives."""

from dataclasses import dataclass
from typing import TypeAlias

from rstyle.language.calls import DOTS
from rstyle.translate.analysis.facts import (
    ANYTHING,
    ATOMIC,
    DOUBLE,
    INTEGER,
    INTS,
    LOGICAL,
    NA,
    NULL,
    NUMERIC,
    OBJECT,
    PYTHON_INT,
    TEXT,
    UNKNOWN,
    Extent,
    Facts,
    asked_for,
    logicals,
    pool,
    up_to,
)
from rstyle.translate.analysis.spans import ANY, Span
from rstyle.values.traits import Traits

Arguments: TypeAlias = list[tuple[str | None, Facts]]


@dataclass
class Given:
    """The arguments of one call."""

    traits: Traits
    named: dict[str, Facts]
    """By parameter, in the signature's order."""
    extra: Arguments
    """What goes to R's dots."""
    data_parameters: list[str]
    returned: Facts = ANYTHING
    """What the function that was passed returns."""

    def __getitem__(self, parameter: str) -> Facts:
        return self.named.get(parameter, ANYTHING).in_general()

    @property
    def values(self) -> list[Facts]:
        return [*self.named.values(), *(facts for _, facts in self.extra)]

    @property
    def data(self) -> list[Facts]:
        extra = [facts for _, facts in self.extra if DOTS in self.data_parameters]
        return [self.named[name] for name in self.data_parameters if name in self.named] + extra

    @property
    def first(self) -> Facts:
        return (self.data or [ANYTHING])[0].in_general()

    @property
    def named_data(self) -> bool:
        return any(x.named for x in self.values) or any(keyword for keyword, _ in self.extra)

    @property
    def length(self) -> Extent:
        """The result's length, as far as `length` and `like` declare it."""
        if self.traits.like == DOTS:
            return self.first.length
        if self.traits.like:
            return self[self.traits.like].length
        return asked_for(self.named[self.traits.length]) if self.traits.length in self.named else UNKNOWN


def elements_of(given: Given) -> Facts:
    """The result's elements, with no shape yet."""
    traits, data = given.traits, given.data
    if traits.of in ("same", "pooled"):
        return _pooled([x.in_general() for x in data] or [NA], traits)
    missing, span = not (traits.complete or _is_in_domain(given)), Span(*traits.within)
    if traits.of == "logical":
        return logicals(missing)
    if traits.counts_up:
        return up_to(given.length)
    if traits.of == "position":
        return up_to(given.first.length)._replace(narrow=True, missing=missing)
    if traits.of in ("integer", "whole", "count"):
        span = span if traits.shape == "draws" else span.meet(-(2.0**31), 2.0**31)
        return Facts(INTEGER, span=span, missing=missing, narrow=traits.of == "integer")
    found = Facts(TEXT if traits.of == "character" else DOUBLE, span=span, missing=missing)
    if traits.of == "number":
        pooled = pool(data)
        whole = all(x.in_general().kinds & ~DOUBLE or x.holders & INTS for x in data)
        kinds = DOUBLE | whole * INTEGER | pooled.kinds & (OBJECT if pooled.kinds & OBJECT else TEXT)
        found = found._replace(kinds=kinds, fractional=pooled.fractional, narrow=whole or pooled.narrow)
    elif traits.of == "double":
        found = found._replace(fractional=not span.is_exact)
    if traits.rounds and len(given.values) == 1 and data[0].only(NUMERIC):
        low, high = span = data[0].span
        span = Span(low // 1, -(-high // 1)) if span.is_finite and not span.is_empty else ANY
        return found._replace(span=span, fractional=False, narrow=traits.of == "number")
    return found


def _is_in_domain(given: Given) -> bool:
    domain, data = given.traits.domain, given.data
    if not domain or not given.named.keys() <= {*given.data_parameters}:
        return False
    data = data if given.traits.shape == "widest" else [x.in_general() for x in data]
    return all(x.only(NUMERIC) and not x.missing and x.span.within(*domain) for x in data)


def _pooled(values: list[Facts], traits: Traits) -> Facts:
    """The elements of `c(values)`, which have the highest of their types. Higher types are higher bits."""
    x = pool(values)
    if not x.kinds or not x.only(ATOMIC):
        return Facts(ATOMIC, fractional=True, missing=True, narrow=True)
    skips_empty = traits.labels == "variables"  # as `cbind` does
    present = [each for each in values if not each.kinds & NULL and not skips_empty]
    kinds = x.kinds & -max((each.kinds & -each.kinds for each in present), default=1)
    if any(each.holders & PYTHON_INT and each.kinds & INTEGER for each in values):
        kinds |= DOUBLE  # which a Python int counts as
    has_bools = bool(kinds & LOGICAL) and not (x.span.is_empty and x.missing)
    return x._replace(kinds=kinds, narrow=has_bools or (traits.of == "same" and x.narrow))

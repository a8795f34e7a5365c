"""The arguments of a library call, as a rule sees them."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import TypeAlias

from rstyle.translate.analysis.facts import ANY_DATA, BOOL, INT, NULL, NUMERIC, Facts
from rstyle.translate.analysis.operators import paired
from rstyle.translate.analysis.spans import ANY_LENGTH, Span

Arguments: TypeAlias = list[tuple[str | None, Facts]]


@dataclass
class Given:
    name: str
    named: dict[str, Facts]
    """By parameter, in the signature's order."""
    extra: Arguments
    """What goes to R's dots."""
    invoke: Callable[[Facts, Arguments], Facts]
    """Follows a call of a function that was passed."""

    def __getitem__(self, parameter: str) -> Facts:
        return self.named.get(parameter, ANY_DATA)

    @property
    def values(self) -> list[Facts]:
        return [*self.named.values(), *(facts for _, facts in self.extra)]

    @property
    def first(self) -> Facts:
        return (self.values or [ANY_DATA])[0]

    @property
    def volatile(self) -> int:
        return max((facts.volatile for facts in self.values), default=0)

    def has_only(self, *parameters: str) -> bool:
        return not self.extra and self.named.keys() <= set(parameters)

    def is_on(self, flag: str) -> bool:
        return flag in self.named and self[flag].span.low > 0

    def is_off(self, flag: str) -> bool:
        """Whether a flag whose default is false is sure to be false."""
        return flag not in self.named or (self[flag].only(NUMERIC) and self[flag].span == (0, 0))


Rule: TypeAlias = Callable[[Given], Facts | None]


def count(number: Facts) -> Span:
    """The length that a number asks for."""
    if not (number.only(NUMERIC) and number.is_single) or number.span.meet(*ANY_LENGTH).is_empty:
        return ANY_LENGTH
    return Span(*(bound // 1 for bound in number.span.meet(*ANY_LENGTH)))


def may_be_integers(values: list[Facts]) -> bool:
    """Whether these may stay integers when they are pooled. NA, and what is empty, go with any type."""
    some = [bool(x.kinds & (INT | BOOL | NULL)) for x in values]
    return any(some) and all(
        has or x.missing or x.length.low == 0 for has, x in zip(some, values, strict=True)
    )


def recycled(operands: list[Facts]) -> Facts:
    """The shape of an element-wise function's result."""
    shape = operands[0] if operands else ANY_DATA
    for operand in operands[1:]:
        shape, _ = paired(shape, operand)
    return shape if all(operand.only(NUMERIC) for operand in operands) else ANY_DATA

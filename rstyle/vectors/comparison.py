"""Comparing whole values: `identical` and `all_equal`."""

import sys
from typing import Any, NamedTuple

import numpy as np

from rstyle.values.atoms import as_value, is_opaque, missing, mode_of, strings_of, type_of
from rstyle.values.attributes import Names, attributes_of, names_of
from rstyle.values.coerce import Array, Floats, Numbers, as_flag, as_number, as_vector
from rstyle.values.number_text import format_number
from rstyle.values.quiet import quietly
from rstyle.values.quoted import Call, Symbol, parts_of
from rstyle.values.rlist import RList
from rstyle.values.shaping import flat, scalar_if, strings_from
from rstyle.values.storage import PYTHON_INT, is_true_na
from rstyle.values.traits import pure, traits
from rstyle.values.vector import Vector
from rstyle.vectors.sequences import length

_TOLERANCE = sys.float_info.epsilon**0.5


def _attributes(value: Any) -> dict[str, Any]:
    """What R would keep as attributes, other than names."""
    shape = value.shape if isinstance(value, Vector) and value.ndim > 1 else None
    return {name: item for name, item in attributes_of(value).items() if name != "names"} | {"dim": shape}


def _same_attributes(x: Any, y: Any) -> bool:
    first, second = _attributes(x), _attributes(y)
    return first.keys() == second.keys() and all(
        own == second[name] if isinstance(own, tuple | list | None) else identical(own, second[name])
        for name, own in first.items()
    )


def _same_type(x: Any, y: Any) -> bool:
    """A Python `int` may stand for either of R's integer and double."""
    is_either = any(isinstance(z, Vector) and z._type == PYTHON_INT for z in (x, y))
    return mode_of(x) == mode_of(y) if is_either else type_of(x) == type_of(y)


@traits("number", of="logical", complete=True, asks_type=True)
def identical(x: Any, y: Any) -> bool:
    """Whether two values have the same type, shape, attributes and elements.

    >>> identical(c(1, NA), c(1, NaN))
    False
    """
    if isinstance(x, Call) and isinstance(y, Call):
        return identical(parts_of(x), parts_of(y))
    if any(value is None or is_opaque(value) for value in (x, y)):
        return x is y or (isinstance(x, Symbol) and x == y)
    a, b = as_value(x), as_value(y)
    if not (_same_type(a, b) and (len(a), names_of(a)) == (len(b), names_of(b)) and _same_attributes(a, b)):
        return False
    if mode_of(a) == "list":
        return all(map(identical, flat(a), flat(b)))
    left, right = np.asarray(a), np.asarray(b)
    if left.dtype.hasobject:
        return strings_of(a) == strings_of(b)
    if left.dtype.kind == right.dtype.kind == "c":
        return identical(left.real, right.real) and identical(left.imag, right.imag)
    if left.dtype.kind == right.dtype.kind == "f":
        same_kinds = is_true_na(left.astype(np.float64)) == is_true_na(right.astype(np.float64))
        return np.array_equal(left, right, equal_nan=True) and bool(same_kinds.all())
    return np.array_equal(left, right)


@pure
def all_equal(
    target: Any,
    current: Any,
    tolerance: float = _TOLERANCE,
    scale: Numbers | None = None,
    countEQ: bool = False,
    check_attributes: bool = True,
    check_names: bool = True,
) -> Any:
    """True if two values are nearly equal, and otherwise words on how they differ.

    The words are true in an `if`, so test the result with `isTRUE`.

    >>> all_equal(0.1 + 0.2, 0.3)
    True
    >>> all_equal(1, 1.1)
    'Mean relative difference: 0.1'
    """
    scales = None if scale is None else as_vector(scale, "scale")
    if scales is not None and not (scales.size and (scales > 0).all()):
        raise ValueError("'scale' must be positive")
    attributes = as_flag(check_attributes, "check_attributes")
    comparison = _Comparison(
        as_number(tolerance, "tolerance"),
        scales,
        as_flag(countEQ, "countEQ"),
        attributes,
        as_flag(check_names, "check_names") and attributes,
    )
    found = comparison.differences(target, current)
    return scalar_if(True, strings_from(found)) if found else True


def _mismatches(count: int, what: str) -> list[str]:
    return [f"{count} {what} mismatch{'es' * (count > 1)}"] if count else []


class _Comparison(NamedTuple):
    tolerance: float
    scale: Floats | None
    count_equal: bool
    attributes: bool
    names: bool

    def differences(self, target: Any, current: Any) -> list[str]:
        if any(value is None or is_opaque(value) for value in (target, current)):
            return [] if identical(target, current) else ["target and current are different objects"]
        a, b = as_value(target, "target"), as_value(current, "current")
        modes, sizes = (mode_of(a), mode_of(b)), (length(a), length(b))
        found = []
        if self.attributes and modes[0] != modes[1]:
            found.append(f"Modes: {modes[0]}, {modes[1]}")
        if self.attributes and sizes[0] != sizes[1] and (modes[0] != modes[1] or not _same_attributes(a, b)):
            found.append(f"Lengths: {sizes[0]}, {sizes[1]}")
        if self.names:
            found += self._in_names(names_of(a), names_of(b))
        if self.attributes and not _same_attributes(a, b):
            found.append("Attributes: < dimensions, dimnames, levels or class differ >")
        if modes[0] != modes[1]:
            return [*found, f"target is {modes[0]}, current is {modes[1]}"]
        if modes[0] == "list":
            return found + self._in_lists(flat(a), flat(b))
        if sizes[0] != sizes[1]:
            subject = "Numeric: lengths" if modes[0] == "numeric" else "Lengths"
            return [*found, f"{subject} {sizes} differ"]
        return found + self._in_elements(np.ravel(a, "F"), np.ravel(b, "F"), modes[0])

    def _in_names(self, target: Names, current: Names) -> list[str]:
        if target == current:
            return []
        if target and current:
            count = sum(a != b for a, b in zip(target, current, strict=False))
            return [f"Names: {text}" for text in _mismatches(count, "string")]
        return ["names for target but not for current" if target else "names for current but not for target"]

    def _in_lists(self, target: RList, current: RList) -> list[str]:
        shared = min(len(target), len(current))
        found = [f"Length mismatch: comparison on first {shared} components"] * (len(target) != len(current))
        names, others = names_of(target), names_of(current)
        for i in range(shared):
            label = f"“{names[i]}”" if names and others and names[i] == others[i] != "" else i + 1
            found += [f"Component {label}: {text}" for text in self.differences(target[i], current[i])]
        return found

    def _in_elements(self, target: Array, current: Array, mode: str) -> list[str]:
        gone, also_gone = missing(target), missing(current)
        if (gone != also_gone).any():
            return [f"'is.NA' value mismatch: {also_gone.sum()} in current {gone.sum()} in target"]
        differing = (target != current) & ~gone
        if mode not in ("numeric", "complex") or not differing.any():
            return _mismatches(int(differing.sum()), "element" if mode == "logical" else "string")
        kind, gap = quietly(self._mean_difference, target * 1.0, current, differing)
        measure = f"{kind} Mod" if mode == "complex" else kind
        return [] if gap <= self.tolerance else [f"Mean {measure} difference: {format_number(gap)}"]

    def _mean_difference(self, target: Array, current: Array, differing: Array) -> tuple[str, float]:
        gaps = np.abs(target - current)[differing]
        if self.scale is not None:
            kind = "absolute" if (self.scale == 1).all() else "scaled"
            return kind, (gaps / np.resize(self.scale, target.size)[differing]).mean()
        size = np.abs(target[differing]).mean()
        if self.count_equal and not differing.all():
            size += np.abs(target[~differing]).mean()
        return (
            ("relative", gaps.mean() / size) if self.tolerance < size < np.inf else ("absolute", gaps.mean())
        )

"""Names and dimnames that the machine cannot follow.

Labels are part of a kind, which does well for `c(a = x, b = y)`. But each `sample(residuals)` has other
names, and mostly nothing looks at them. So the machine may *forget* labels: the kind then says only which
axes have some, and Python is shown `UNKNOWN` in their place. If they prove to be needed, or are missing from
a variable at the end, the turns are taken again.
"""

from typing import Any

from rstyle.jit.auto import codes
from rstyle.jit.auto.catalogue import home_of
from rstyle.jit.auto.codes import COLUMN_NAMES, FORGOTTEN, KIND, MATRIX, ROW_NAMES
from rstyle.jit.auto.kinds import kind_of, with_unknown_labels
from rstyle.jit.auto.program import Step

_FOLLOW_LABELS = {
    *range(codes.SUM), codes.FORMULA, codes.MATMUL, codes.CUMSUM, codes.DIFFERENCES, codes.SET, codes.COPY,
    codes.TRANSPOSE, codes.REVERSE, codes.CHOOSE, codes.FIELD, codes.CUMPROD, codes.CUMMAX, codes.CUMMIN,
    codes.DIAGONAL, codes.SOLVE, codes.CHOLESKY, codes.MARGINS, codes.RANK, codes.QUANTILE, codes.OUTER,
    codes.WITH_DIAGONAL, codes.FILL_MATRIX, codes.STACK, codes.TO_DIGITS, codes.LABEL,
}  # fmt: skip
"""The operations whose case settles the result's labels."""
_ONLY_PASS_LABELS_ON = ("maths", "summaries", "distributions", "vectors.ordering")
_BOTH = ROW_NAMES | COLUMN_NAMES
_NOT_NUMBERS = codes.OPAQUE | codes.TEXT


class LabelsNeeded(Exception):
    """Forgotten labels could make a difference."""


def unsettled_axes(step: Step, variant: int, result: int) -> int:
    """The flags of those labels of a result that may differ when the case is the same."""
    kinds = [operand.words[KIND] for operand in step.operands]
    if step.code in _FOLLOW_LABELS or not result & _BOTH:
        return 0
    if step.code == codes.GET:
        axes = ROW_NAMES * bool(variant & codes.UNSETTLED_ROWS)
        axes |= COLUMN_NAMES * bool(variant & codes.UNSETTLED_COLUMNS)
        return 0 if kinds[0] & codes.OPAQUE else axes if result & MATRIX else ROW_NAMES * bool(axes)
    if step.code == codes.BIND:  # a matrix brings any number of rows or columns to label
        along = ROW_NAMES if step.words[codes.OPTION] & codes.ACROSS else COLUMN_NAMES
        return result & along if any(kind & MATRIX for kind in kinds) else 0
    if step.code == codes.COMBINE:
        is_settled = all(k & (codes.SCALAR | ROW_NAMES | codes.SINGLE) and not k & MATRIX for k in kinds)
    elif step.code == codes.SIMPLIFY:  # single results bring a name each
        is_settled = bool(result & MATRIX) or not int(step.operands[0].numbers()[0]) & ROW_NAMES
    else:
        is_settled = step.code == codes.TALLY and bool(kinds[0] & codes.FACTOR)
    return 0 if is_settled else result & _BOTH


def forgetful_kind(value: Any, axes: int) -> int:
    return kind_of(with_unknown_labels(value, [bool(axes & ROW_NAMES), bool(axes & COLUMN_NAMES)]))


def takes_forgotten(step: Step) -> bool:
    return any(register.words[KIND] & FORGOTTEN for register in step.meaning.arguments)


def check_call(step: Step, is_confirmed: bool) -> None:
    """Raise unless Python's answer is right but for its labels, though the arguments' labels are unknown.

    `is_confirmed` says that the machine, which reads no unknown label, has found the same elements.
    """
    result, arguments = step.out.words[KIND], [register.words[KIND] for register in step.meaning.arguments]
    # `diag` and `apply` keep labels only if several sets of them are the same.
    compares = step.code == codes.DIAGONAL or (
        step.code == codes.SIMPLIFY and arguments[0] & FORGOTTEN and result & MATRIX
    )
    is_blind = step.code < codes.IN_PYTHON or home_of(step.meaning.function).startswith(_ONLY_PASS_LABELS_ON)
    has_only_numbers = not any(kind & _NOT_NUMBERS for kind in (result, *arguments))
    if compares or not (is_confirmed or (is_blind and has_only_numbers)):
        raise LabelsNeeded

"""R's rules for the type of a column of text, and for which of its cells are missing."""

import itertools
import re
from collections.abc import Callable, Sequence
from typing import Any, NamedTuple

import numpy as np

from rstyle.data_files.spreadsheets import unguarded
from rstyle.dates.conversion import as_Date, as_POSIXct
from rstyle.printing.words import words_of
from rstyle.strings.marks import as_decimal_mark
from rstyle.values.coerce import LONGEST_VECTOR, NA, as_choice, as_flag
from rstyle.values.conditions import warn
from rstyle.values.shaping import logical_from, strings_from
from rstyle.values.vector import Vector, new_vector
from rstyle.vectors.conversion import TRUTHS
from rstyle.vectors.factors import factor

_PLAIN_TRUTHS = {"T": 1.0, "TRUE": 1.0, "F": 0.0, "FALSE": 0.0}
"""The words that make a column logical. One that is asked to be so also takes "true" and the like."""
_DECIMAL = r"(?:[0-9]++\.?[0-9]*+|\.[0-9]++)(?:[eE][-+]?[0-9]++)?"
_HEXADECIMAL = r"0[xX](?:[0-9a-fA-F]++\.?[0-9a-fA-F]*+|\.[0-9a-fA-F]++)(?:[pP][-+]?[0-9]++)?"
_UNSIGNED = rf"(?:{_HEXADECIMAL}|{_DECIMAL}|(?i:infinity|inf|(?-i:(?!NA))nan))"
_REAL = re.compile(rf"\s*[-+]?{_UNSIGNED}\s*", re.ASCII)
_COMPLEX = re.compile(rf"\s*(?:([-+]?{_UNSIGNED})(?=[-+]))?([-+]?{_UNSIGNED})i\s*", re.ASCII)
_WHOLE = re.compile(r"\s*[-+]?[0-9]+", re.ASCII)
_WHOLE_CHARACTERS = b"0123456789+-"
CLASSES = (
    "logical",
    "integer",
    "numeric",
    "double",
    "complex",
    "character",
    "factor",
    "Date",
    "POSIXct",
    "NULL",
)


class Rules(NamedTuple):
    na_strings: frozenset[str]
    dec: str = "."
    numerals: str = "allow.loss"
    try_logical: bool = True
    guarded: bool = False

    @classmethod
    def checked(
        cls, na_strings: Any, dec: Any, numerals: Any = "allow.loss", try_logical: Any = True
    ) -> "Rules":
        return cls(
            frozenset([na_strings] if type(na_strings) is str else words_of(na_strings)),
            as_decimal_mark(dec),
            as_choice(numerals, "numerals", ["allow.loss", "warn.loss", "no.loss"]),
            as_flag(try_logical, "tryLogical"),
        )


_USUAL = frozenset(["NA"]), ".", "allow.loss"


class UnfitCell(ValueError):
    """A cell is not of the class that was asked for."""

    def __init__(self, position: int, cell: str, wanted: str) -> None:
        super().__init__(f"{cell[:60]!r} is not {wanted}")
        self.position = position


def _real(cell: str) -> float:
    if not _REAL.fullmatch(cell):
        raise ValueError(cell)
    try:
        return float.fromhex(cell) if "x" in cell or "X" in cell else float(cell)
    except OverflowError:
        return -np.inf if cell.lstrip().startswith("-") else np.inf


def _complex(cell: str) -> complex:
    parts = _COMPLEX.fullmatch(cell)
    return complex(_real(parts[1] or "0"), _real(parts[2])) if parts else _real(cell)


def _whole(cell: str) -> float:
    if not _WHOLE.fullmatch(cell) or abs(number := float(cell)) > LONGEST_VECTOR:
        raise ValueError(cell)
    return number + 0.0


def _pointed(cells: Sequence[str], dec: str) -> Sequence[str]:
    """With a point for the decimal mark, and the reverse, so that 1.5 is no number where 1,5 is."""
    return cells if dec == "." else [cell.replace(".", "?").replace(dec, ".") for cell in cells]


def _plain_numbers(cells: Sequence[str]) -> Vector | None:
    """A short cut for digits, signs, points and exponents, which Python reads as R does."""
    odd = (joined := "".join(cells)).encode(errors="replace").translate(None, _WHOLE_CHARACTERS)
    if odd.translate(None, b".eE"):
        return None
    try:
        numbers = np.fromiter(map(float, cells), np.float64, len(cells))
    except ValueError:
        return None
    if not odd and max(numbers[numbers.argmax()], -numbers[numbers.argmin()]) <= LONGEST_VECTOR:
        return new_vector(numbers + 0.0 if "-0" in joined else numbers, "integer")  # an integer has no -0
    return new_vector(numbers)


def _loses_digits(cells: Sequence[str], rules: Rules) -> bool:
    """Whether numbers must stay text, because one has more digits than a double keeps."""
    for cell in cells:
        digits = re.sub(r"[eE].*|\D", "", cell).lstrip("0")
        if len(digits) > 16 or (len(digits) == 16 and int(digits) > 2**53):
            if rules.numerals == "no.loss":
                return True
            warn(f'accuracy loss in conversion from "{cell}" to numeric')
    return False


def _numbers(cells: Sequence[str], rules: Rules) -> Vector | None:
    """The cells, of which none is missing, in the lowest type that holds them all, unless that is text."""
    if cells[0] in _PLAIN_TRUTHS:
        if rules.try_logical and _PLAIN_TRUTHS.keys() >= set(cells):
            return new_vector(np.fromiter(map(_PLAIN_TRUTHS.__getitem__, cells), bool, len(cells)))
        return None
    cells = _pointed(cells, rules.dec)
    found = _plain_numbers(cells)
    if found is None and (_REAL.fullmatch(cells[0]) or _COMPLEX.fullmatch(cells[0])):
        for parse in (_whole, _real, _complex):
            try:
                found = new_vector(np.array(list(map(parse, cells))), "integer" if parse is _whole else None)
                break
            except ValueError:
                continue
    return (
        None
        if found is not None and rules.numerals != "allow.loss" and _loses_digits(cells, rules)
        else found
    )


def _with_gaps(cells: Sequence[str], gaps: frozenset[str], convert: Callable[[Sequence[str]], Any]) -> Any:
    """What `convert` makes of the cells that are not among `gaps`, with NA for those that are."""
    if gaps.isdisjoint(cells):
        return convert(cells)
    known = [cell not in gaps for cell in cells]
    present = convert(list(itertools.compress(cells, known)))
    if present is None:
        return None
    values = np.full(len(cells), NA, complex if present.dtype.kind == "c" else float)
    values[np.frombuffer(bytes(known), bool)] = present
    return new_vector(values, "logical" if present.dtype == bool else present._type)


def _texts(cells: Sequence[str], rules: Rules) -> Vector:
    texts = unguarded(cells) if rules.guarded else cells
    if rules.na_strings.isdisjoint(cells):
        return new_vector(np.array(texts, object), "character")
    return strings_from([None if text in rules.na_strings else text for text in texts])


def _inferred(cells: Sequence[str], rules: Rules, as_is: bool) -> Any:
    """R's `type.convert`: logical, integer, double or complex if every cell allows, and otherwise text."""

    def convert(present: Sequence[str]) -> Vector | None:
        return _numbers(present, rules) if present else logical_from(np.empty(0, bool), False)

    # Most columns are numbers throughout, or start with a word. Neither needs a search for gaps.
    first = cells[0] if cells else ""
    if first[-1:].isdigit() and rules[:3] == _USUAL and (found := _plain_numbers(cells)) is not None:
        return found
    if as_is and first[:1].isalpha() and first[0] not in "TFIiNn" and first not in rules.na_strings:
        return _texts(cells, rules)  # those letters may start TRUE, FALSE, Inf or NaN
    found = _with_gaps(cells, rules.na_strings | {""}, convert)
    if found is None and (blanks := set(filter(str.isspace, cells))):
        found = _with_gaps(cells, rules.na_strings | {""} | blanks, convert)
    if found is not None:
        return found
    return _texts(cells, rules) if as_is else factor(_texts(cells, rules))


def _as_class(cells: Sequence[str], rules: Rules, wanted: str) -> Any:
    """The cells as one of `CLASSES`."""
    if wanted in ("character", "factor"):
        return _texts(cells, rules) if wanted == "character" else factor(_texts(cells, rules))
    cells, gaps = list(map(str.strip, cells)), rules.na_strings | {""}
    if wanted in ("Date", "POSIXct"):
        return (as_Date if wanted == "Date" else as_POSIXct)(_texts(cells, Rules(gaps)))
    parsers: dict[str, Any] = {"logical": TRUTHS.__getitem__, "integer": _whole, "complex": _complex}
    parse, storage = parsers.get(wanted, _real), {"logical": bool, "complex": complex}.get(wanted, float)

    def convert(present: Sequence[str]) -> Vector:
        values = []
        for cell, pointed in zip(present, _pointed(present, rules.dec), strict=True):
            try:
                values.append(parse(pointed))
            except (ValueError, KeyError):
                raise UnfitCell(cells.index(cell), cell, wanted) from None
        return new_vector(np.array(values, storage), "integer" if wanted == "integer" else None)

    return _with_gaps(cells, gaps, convert)


def converted(cells: Sequence[str], rules: Rules, wanted: str | None = None, as_is: bool = True) -> Any:
    """A column of the wanted class, or else of the type that suits. Text is a factor unless `as_is`."""
    return _as_class(cells, rules, wanted) if wanted else _inferred(cells, rules, as_is)

"""C's conversions such as %5.2f, with R's treatment of NA and of whole numbers."""

import functools
import itertools
import math
import re
from typing import Any, NamedTuple

import numpy as np

from rstyle.printing.cells import kind_of, pad, widest
from rstyle.printing.words import words_of
from rstyle.strings.marks import WIDTH_RULES, Marks
from rstyle.strings.pieces import shaped_like
from rstyle.values.atoms import as_array, as_value, factor_numbers
from rstyle.values.coerce import as_choice, as_number, as_vector
from rstyle.values.conditions import warn
from rstyle.values.number_text import non_finite_text
from rstyle.values.shaping import flat, strings_from
from rstyle.values.traits import traits

LONGEST_FIELD = 8191
_CONVERSION = re.compile(r"%(?:(\d+)\$)?([-+ #0]*)(\*(?:\d+\$)?|\d*)(?:\.(\*(?:\d+\$)?|\d*))?(.?)", re.DOTALL)


class Field(NamedTuple):
    """One conversion. A negative width pads on the right, and a negative precision is none."""

    flags: str
    width: int
    precision: int
    letter: str

    def text(self, value: Any) -> str:
        if self.letter == "s":  # as in C, the width and the precision count bytes
            encoded = value.encode()[: None if self.precision < 0 else self.precision]
            return (f"%{self.flags}*s".encode() % (self.width, encoded)).decode(errors="ignore")
        if not math.isfinite(value):
            word = non_finite_text(value)
            sign = (
                "+" if "+" in self.flags and value > 0 else " " if " " in self.flags and not value < 0 else ""
            )
            return self.padded(sign + word if self.letter not in "dioxX" else word)
        if self.letter in "aA":
            return self.padded(self._hexadecimal(value))
        flags, precision = self.flags, self.precision
        if self.letter in "dioxX":
            if value != int(value):
                raise ValueError(f"'%{self.letter}' needs a whole number, not {value!r}; use %f, %e or %g")
            value = int(value) % 2**32 if value < 0 and self.letter in "oxX" else int(value)
            if precision >= 0:
                flags = flags.replace("0", "")
            if self.letter == "o" and "#" in flags:  # C's prefix is 0, and Python's 0o
                flags, precision = flags.replace("#", ""), max(precision, len(f"{value:o}") + (value > 0))
        return f"%{flags}*{f'.{precision}' if precision >= 0 else ''}{self.letter}" % (self.width, value)

    def padded(self, text: str) -> str:
        return pad(text, abs(self.width), "left" if self.width < 0 or "-" in self.flags else "right")

    def _hexadecimal(self, value: float) -> str:
        mantissa, exponent = float(abs(value)).hex()[2:].split("p")
        places = len(mantissa.rstrip("0")) - 2 if self.precision < 0 else self.precision
        digits = f"{round(math.ldexp(float.fromhex(mantissa), 4 * min(places, 13))):0{min(places, 13) + 1}x}"
        sign = "-" if math.copysign(1, value) < 0 else "+" * ("+" in self.flags)
        text = f"{sign}0x{digits[0]}{'.' * (places > 0)}{digits[1:].ljust(places, '0')}p{exponent}"
        return text.upper() if self.letter == "A" else text


class _Argument:
    """An argument of `sprintf`, read as strings or as numbers when a conversion asks."""

    def __init__(self, value: object) -> None:
        self.value, self.used = value, False

    def __len__(self) -> int:
        return 1 if isinstance(self.value, str | float | int) else len(flat(as_value(self.value)))

    @functools.cached_property
    def words(self) -> list[str]:
        return words_of(self.value)

    @functools.cached_property
    def numbers(self) -> list[Any]:
        if isinstance(self.value, float | int):
            return [self.value]
        value = flat(as_value(self.value))
        array = as_array(factor_numbers(value))
        if kind_of(array) in ("character", "complex"):
            raise TypeError(f"'fmt' asks for a number, but is given {self.words[0]!r}; use %s")
        return list(np.asarray(array).ravel(order="F").tolist())


def _filled(template: str, arguments: list[_Argument], row: int) -> str:
    """The template with its conversions replaced by the arguments' elements in one row."""
    unnumbered = itertools.count()

    def element(number: str | None, as_word: bool = False) -> Any:
        position = int(number) - 1 if number else next(unnumbered)
        if not 0 <= position < len(arguments):
            raise ValueError(f"too few arguments for 'fmt' {template!r}")
        arguments[position].used = True
        column = arguments[position].words if as_word else arguments[position].numbers
        return column[row % len(column)]

    def size(text: str, name: str) -> int:
        return _size(element(text[1:-1]) if text.startswith("*") else float(text or 0), name)

    def convert(found: re.Match[str]) -> str:
        number, flags, width, precision, letter = found.groups()
        if letter == "%":
            return "%"
        if not letter or letter not in "dioxXfeEgGaAs":
            raise ValueError(f"'fmt' has an unrecognised conversion {found[0]!r}")
        field = Field(
            flags, size(width, "width"), -1 if precision is None else size(precision, "digits"), letter
        )
        return field.text(element(number, letter == "s"))

    return _CONVERSION.sub(convert, template)


@traits("values", of="character")
def sprintf(fmt: object, *values: Any) -> Any:
    """Fill C's conversions (%d, %f, %e, %g, %s, %x, %o, %a) in `fmt`, which is recycled with the values.

    >>> sprintf("%5.2f%% of %d", pi, 10)
    ' 3.14% of 10'
    >>> print_(sprintf("p = %.3f", c(0.05, NA)))
    [1] "p = 0.050" "p = NA"
    """
    if not isinstance(fmt, str) and kind_of(as_value(fmt, "fmt")) != "character":
        raise TypeError(f"'fmt' must be a string, not {fmt!r}")
    templates, arguments = words_of(fmt), [_Argument(value) for value in values]
    lengths = [len(templates), *map(len, arguments)]
    rows = max(lengths) if all(lengths) else 0
    if any(rows % length for length in lengths if length):
        raise ValueError("the arguments of 'fmt' cannot be recycled to the same length")
    texts = [_filled(templates[row % len(templates)], arguments, row) for row in range(rows)]
    if rows and (unused := sum(not argument.used for argument in arguments)):
        warn(f"{'one argument' if unused == 1 else 'arguments'} not used by format {templates[0]!r}")
    return texts[0] if rows == 1 else strings_from(texts)


def _significant_fixed(field: Field, value: float) -> str:
    """The format "fg": fixed notation with at least so many significant digits."""
    if value == 0:
        return "0"
    figures = max(field.precision, 1)
    mantissa, _, exponent = f"{value:.{figures - 1}e}".partition("e")
    if "#" not in field.flags:
        if -4 <= int(exponent) < figures:
            return field._replace(letter="g").text(value)
        figures = len(mantissa.strip("-0").replace(".", ""))
    else:
        field = field._replace(width=0)
    return field._replace(letter="f", precision=max(figures - 1 - int(exponent), 0)).text(value)


@traits("widest", of="character", like="x")
def formatC(
    x: object,
    digits: int | None = None,
    width: int | None = None,
    format: str | None = None,
    flag: str = "",
    mode: str | None = None,
    big_mark: str = "",
    big_interval: int = 3,
    small_mark: str = "",
    small_interval: int = 5,
    decimal_mark: str = ".",
    preserve_width: str = "individual",
    zero_print: str | None = None,
    replace_zero: bool = True,
    drop0trailing: bool = False,
) -> Any:
    """Each element formatted on its own by one of C's conversions.

    `format` is "d" (the default for integers), "g" (for other numbers), "f", "e", "E", "G", "s", or "fg"
    for fixed notation with `digits` significant digits. `flag` holds C's flags, such as "0" and "-".

    >>> formatC(pi, digits=2, width=8, format="f")
    '    3.14'
    >>> formatC(42, width=5, flag="0")
    '00042'
    """
    value = as_array(x)
    if not isinstance(flag, str) or set(flag) - set("0-+ #'"):
        raise ValueError(f"'flag' may hold only '0', '-', '+', ' ' and '#', not {flag!r}")
    flag = flag.replace("'", "")  # the locale's grouping, and R's locale for numbers has none
    kind = as_choice(mode, "mode", ("double", "real", "integer", "character")) if mode else kind_of(value)
    format = format or {"integer": "d", "character": "s"}.get(kind, "g")
    format = as_choice(format, "format", ("d", "f", "e", "E", "g", "G", "fg", "s"))
    precision = 4 if digits is None else _size(digits, "digits")
    if format == "s":
        field = Field(flag, 0 if width is None else _size(width, "width"), -1, "s")
        return shaped_like(x, [field.padded(word) for word in words_of(value)])
    if digits is None and format == "d":
        precision = 2
    size = (1 if digits is None else precision + 1) if width is None else _size(width, "width") or precision
    field = Field(flag, size, -1 if format == "d" else precision, format)
    numbers = as_vector(value, "x")
    words = widest([non_finite_text(number) for number in numbers[~np.isfinite(numbers)].tolist()])
    texts = [
        field.padded(non_finite_text(number).rjust(0 if size < 0 or "-" in flag else words))
        if not math.isfinite(number)
        else _significant_fixed(field, number)
        if format == "fg"
        else field.text(int(number) if format == "d" else number)
        for number in numbers.tolist()
    ]
    marks = Marks(
        big_mark,
        big_interval,
        small_mark,
        small_interval,
        decimal_mark,
        zero_print,
        drop0trailing,
        replace_zero,
    )
    return shaped_like(x, marks.apply(texts, as_choice(preserve_width, "preserve_width", WIDTH_RULES)))


def _size(value: object, name: str) -> int:
    number = as_number(value, name)
    if not abs(number) <= LONGEST_FIELD:
        raise ValueError(f"a field's '{name}' must be at most {LONGEST_FIELD}, not {number:g}")
    return int(number)

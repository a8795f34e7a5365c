"""Marks within formatted numbers: thousands, the decimal point, and zeros."""

import re
from typing import Any, NamedTuple

from rstyle.printing.cells import pad, widest
from rstyle.printing.words import as_string
from rstyle.values.coerce import as_count
from rstyle.values.conditions import warn

WIDTH_RULES = ("common", "individual", "none")
_NUMBER = re.compile(r"(\D*)(\d+)(?:(\.)(\d*))?(.*)", re.DOTALL)
_ZERO = re.compile(r"( *)[-+]?0+(\.0*)?([eE]\+00)? *")


class Marks(NamedTuple):
    """The arguments that `format_`, `formatC` and `prettyNum` share."""

    big_mark: str = ""
    big_interval: int = 3
    small_mark: str = ""
    small_interval: int = 5
    decimal_mark: str = "."
    zero_print: Any = None  # a string, or False for a blank
    drop0trailing: bool = False
    replace_zero: bool = False
    input_mark: str = "."
    """What the texts have for a decimal point."""

    def apply(self, texts: list[str], preserve_width: str) -> list[str]:
        """The texts marked. Those that grow give up padding, to a "common" or their "individual" width."""
        if self[:-2] == _NO_MARKS[:-2]:
            return texts
        for name in "big_mark", "small_mark", "decimal_mark":
            if not isinstance(mark := getattr(self, name), str):
                raise TypeError(f"'{name}' must be a string, not {mark!r}")
        marked = [self._marked(text) for text in texts]
        if preserve_width == "common" and widest(marked) > widest(texts):
            width = widest(marked)
            return [pad(text, width) for text in marked]
        if preserve_width == "individual":
            pairs = zip(marked, texts, strict=True)
            return [new.lstrip(" ").rjust(len(old)) if len(new) > len(old) else new for new, old in pairs]
        return marked

    def _marked(self, text: str) -> str:
        if self.zero_print is not None and (zero := _ZERO.fullmatch(text)):
            return self._zero(len(zero[1]), len(text))
        if self.input_mark != "." and "." in text:  # then a point only divides two runs of digits
            return ".".join(map(self._marked, text.split(".")))
        if not (parts := _NUMBER.fullmatch(text.replace(self.input_mark, "."))):
            return text
        lead, whole, point, fraction, tail = parts.groups("")
        if self.drop0trailing:
            fraction, tail = fraction if tail.strip() else fraction.rstrip("0"), re.sub(r"e[-+]0+$", "", tail)
            point = point if fraction else ""
        whole = self.big_mark[::-1].join(_groups(whole[::-1], self.big_interval, "big_interval"))[::-1]
        fraction = self.small_mark.join(_groups(fraction, self.small_interval, "small_interval"))
        return lead + whole + (point and self.decimal_mark) + fraction + tail

    def _zero(self, indent: int, width: int) -> str:
        mark = self.zero_print if isinstance(self.zero_print, str) else "0" if self.zero_print else " "
        if self.replace_zero:
            return mark
        if len(mark) > width:
            warn("'zero_print' is truncated to fit into formatted zeros")
        return (" " * min(indent, width - len(mark)) + mark).ljust(width)[:width]


_NO_MARKS = Marks()


def as_decimal_mark(dec: object) -> str:
    if len(mark := as_string(dec, "dec")) != 1:
        raise ValueError("'dec' must be one character")
    return mark


def _groups(digits: str, interval: int, name: str) -> list[str]:
    if not (size := as_count(interval, name)):
        raise ValueError(f"'{name}' must be at least 1")
    return [digits[start : start + size] for start in range(0, len(digits), size)]

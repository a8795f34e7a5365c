"""Writing and reading times by codes such as %Y-%m-%d. Names are English whatever the system's language."""

import datetime
import functools
import re
from collections.abc import Callable, Sequence
from typing import Any

import numpy as np

from rstyle.dates.clock import WEEKDAYS, Reading, instants, wall_times
from rstyle.values.coerce import NA, Array, Floats
from rstyle.values.storage import is_true_na
from rstyle.values.times import DAY, dates_from
from rstyle.vectors.constants import MONTHS

_SHORTHANDS = {
    "F": "%Y-%m-%d", "T": "%H:%M:%S", "X": "%H:%M:%S", "D": "%m/%d/%y", "x": "%m/%d/%y", "R": "%H:%M",
    "r": "%I:%M:%S %p", "c": "%a %b %e %H:%M:%S %Y", "h": "%b", "n": "\n", "t": "\t",
}  # fmt: skip


def _tokens(format: str) -> list[str]:
    """The codes, and the text between them."""
    format = re.sub("%(.)", lambda code: _SHORTHANDS.get(code[1], code[0]), format)
    return re.findall(r"%OS\d?|%-?[a-zA-Z%]|[^%]+|%", format)


def _thursday(at: Reading) -> Reading:
    """The day that gives a week its year and number in ISO 8601."""
    return Reading(dates_from(at.days - (at.weekday + 6) % 7 + 3))


_NUMBERS: dict[str, tuple[str, Callable[[Reading], Array]]] = {
    "Y": ("d", lambda at: at.year),
    "y": ("02d", lambda at: at.year % 100),
    "C": ("02d", lambda at: at.year // 100),
    "m": ("02d", lambda at: at.month),
    "d": ("02d", lambda at: at.day),
    "e": ("2d", lambda at: at.day),
    "j": ("03d", lambda at: at.day_of_year + 1),
    "H": ("02d", lambda at: at.hour),
    "k": ("2d", lambda at: at.hour),
    "I": ("02d", lambda at: (at.hour + 11) % 12 + 1),
    "l": ("2d", lambda at: (at.hour + 11) % 12 + 1),
    "M": ("02d", lambda at: at.minute),
    "S": ("02d", lambda at: at.second.astype(int)),
    "s": ("d", lambda at: np.floor(at.wall - at.offset).astype(np.int64)),
    "u": ("d", lambda at: (at.weekday + 6) % 7 + 1),
    "w": ("d", lambda at: at.weekday),
    "U": ("02d", lambda at: (at.day_of_year + 7 - at.weekday) // 7),
    "W": ("02d", lambda at: (at.day_of_year + 7 - (at.weekday + 6) % 7) // 7),
    "V": ("02d", lambda at: _thursday(at).day_of_year // 7 + 1),
    "G": ("d", lambda at: _thursday(at).year),
    "g": ("02d", lambda at: _thursday(at).year % 100),
    "z": (
        "+05d",
        lambda at: np.sign(at.offset) * (abs(at.offset) // 3600 * 100 + abs(at.offset) % 3600 // 60),
    ),
}
_NAMES: dict[str, tuple[list[str], Callable[[Reading], Array]]] = {
    "B": (MONTHS, lambda at: at.month - 1),
    "b": ([name[:3] for name in MONTHS], lambda at: at.month - 1),
    "A": (WEEKDAYS, lambda at: at.weekday),
    "a": ([name[:3] for name in WEEKDAYS], lambda at: at.weekday),
    "p": (["AM", "PM"], lambda at: at.hour // 12),
    "P": (["am", "pm"], lambda at: at.hour // 12),
}


def _column(at: Reading, token: str) -> Any:
    """What the token stands for at each time."""
    code = token[1:].lstrip("-") if token[0] == "%" else ""
    if code.startswith("OS"):
        places = min(int(code[2:] or 0), 6)
        return [
            f"{second:09.6f}"[: 3 + places].rstrip(".") for second in at.second.clip(0, 59.999999).tolist()
        ]
    if code in _NAMES:
        return np.array(_NAMES[code][0], object)[_NAMES[code][1](at)]
    if code in _NUMBERS:
        numbers, which = np.unique(_NUMBERS[code][1](at), return_inverse=True)
        style = "d" if token[1] == "-" else _NUMBERS[code][0]
        return np.array([f"{number:{style}}" for number in numbers.tolist()], object)[which]
    return at.abbreviation if code == "Z" else ["%" if code == "%" else token] * at.known.size


def written(at: Reading, format: str) -> list[str | None]:
    """The times as text, with None for NA."""
    columns = [_column(at, token) for token in _tokens(format)] or [[""] * at.known.size]
    texts: list[str | None] = list(map("".join, zip(*columns, strict=True)))
    is_nan = np.isnan(at.instant) & ~is_true_na(at.instant)
    for position in np.flatnonzero(~at.known):
        texts[position] = (
            "NaN" if is_nan[position] else {np.inf: "Inf", -np.inf: "-Inf"}.get(at.instant[position])
        )
    return texts


def _either(names: list[str]) -> str:
    return "(?>" + "|".join([*names, *(name[:3] for name in names)]) + ")"


_TWO_DIGITS = r" *+\d{1,2}+"
_FIELDS = {
    **dict.fromkeys("ymdHIMS", _TWO_DIGITS), "Y": r" *+\d{1,4}+", "j": r" *+\d{1,3}+", "s": r"-?\d++",
    "OS": rf"{_TWO_DIGITS}(?:\.\d*+)?+", "b": _either(MONTHS), "a": _either(WEEKDAYS), "p": "AM|PM",
    "z": r" *+(?:Z|[-+]\d\d(?::?\d\d)?+)",
}  # fmt: skip
_ALIASES = {"e": "d", "k": "H", "l": "I", "B": "b", "A": "a"}
_MONTH_NUMBERS = {name[:3].lower(): number for number, name in enumerate(MONTHS, 1)}


def _offset(text: str) -> float:
    digits = re.sub(r"\D", "", text).ljust(4, "0")
    return (-1 if "-" in text else 1) * (int(digits[:2]) * 3600 + int(digits[2:]) * 60)


_READERS: dict[str, Callable[[str], float]] = {
    "b": lambda text: _MONTH_NUMBERS[text[:3].lower()],
    "a": lambda text: 0,
    "p": lambda text: 12 * (text.upper() == "PM"),
    "z": _offset,
}


@functools.lru_cache(64)
def _pattern(format: str) -> tuple[re.Pattern[str], list[str]]:
    """The pattern that reads the format, and the code of each of its groups."""
    parts, codes = [], []
    for token in _tokens(format):
        if token[0] != "%" or token in ("%", "%%"):
            parts.append(r"\s*+".join(map(re.escape, re.split(r"\s+", token.replace("%%", "%")))))
            continue
        code = "OS" if token.startswith("%OS") else _ALIASES.get(token[1:], token[1:])
        if code not in _FIELDS:
            raise ValueError(f"the code {token} in 'format' is not supported for reading")
        parts.append(f"({_FIELDS[code]})")
        codes.append(code)
    return re.compile("".join(parts), re.IGNORECASE | re.ASCII), codes


def read(texts: Sequence[str | None], format: str, zone: str) -> Floats:
    """The instants that the texts spell, or NA. What follows the format is ignored, as in R."""
    pattern, codes = _pattern(format)
    found = [None if text is None else pattern.match(text) for text in texts]
    fields = {
        code: np.array([reader(match[group]) if match else NA for match in found], float)
        for group, code in enumerate(codes, 1)
        for reader in [_READERS.get(code, float)]
    }
    if "s" in fields:
        return fields["s"]
    wall = _wall_times(fields, np.array([0 if match else NA for match in found], float))
    seconds = wall - fields["z"] if "z" in fields else instants(wall, zone)
    for position, text in enumerate(texts):
        if text in ("Inf", "-Inf"):
            seconds[position] = float(text)
    return seconds


def _wall_times(fields: dict[str, Floats], zero: Floats) -> Floats:
    """A part of the date that is not given is today's, except that a month needs its day."""
    today, month = datetime.date.today(), fields.get("m", fields.get("b"))
    year = fields.get("Y", zero + today.year)
    if "y" in fields:
        year = fields["y"] + np.where(fields["y"] < 69, 2000, 1900)
    hour = fields.get("H", zero)
    if "I" in fields:
        hour = np.where((fields["I"] >= 1) & (fields["I"] <= 12), fields["I"] % 12 + fields.get("p", 0), NA)
    clock = hour, fields.get("M", zero), fields.get("OS", fields.get("S", zero))
    if "j" in fields:
        start, end = (wall_times(each, zero + 1, zero + 1, *clock) for each in (year, year + 1))
        wall = start + (fields["j"] - 1) * DAY
        return np.where((wall >= start) & (wall < end), wall, NA)
    day = fields.get("d", zero + (today.day if month is None else NA))
    return wall_times(year, zero + today.month if month is None else month, day, *clock)

"""`str_`: the structure of any value, in a line for each part.

A class with a layout of its own registers `@method("str", "its class")`: a function of the value and an
`Outline` that returns lines. `parts` lists a list's elements for it.
"""

import inspect
import itertools
import re
from typing import Any, NamedTuple

import numpy as np

from rstyle.language.attributes import listed_attributes
from rstyle.printing.cells import escaped, fitting, pad, plain_cells, text_width, widest
from rstyle.printing.encodings import write_out
from rstyle.printing.words import words_of
from rstyle.values.atoms import as_value, factor_numbers, is_opaque, strings_of
from rstyle.values.attributes import names_of
from rstyle.values.categorical import Factor
from rstyle.values.classes import type_name
from rstyle.values.coerce import as_count, as_flag, as_number
from rstyle.values.generics import classes_of, find_method, method
from rstyle.values.number_text import as_text
from rstyle.values.rlist import RList
from rstyle.values.scalars import LazyText
from rstyle.values.settings import setting
from rstyle.values.shaping import flat
from rstyle.values.traits import traits
from rstyle.values.vector import Vector

_ABBREVIATIONS = {"logical": "logi", "integer": "int", "double": "num", "complex": "cplx", "character": "chr"}
_ROOM_FOR_LEVELS = 13
_TRAILING_ZEROS = re.compile(r"(\.\d*?[1-9])0+(?![\de])|\.0+(?![\de])")
_CUT = "| __truncated__"


class Outline(NamedTuple):
    """The arguments of `str_`, and how deep in the value we are."""

    max_level: float
    vec_len: float | None
    digits: int
    nchar_max: int
    give_attr: bool
    give_head: bool
    give_length: bool
    give_length_of_attributes: bool
    """A data frame leaves out the lengths of its columns, but not those of their attributes."""
    comp_str: str
    no_list: bool
    list_len: int
    level: int = 0

    @property
    def indent(self) -> str:
        return " " + " .." * self.level

    def deeper(self) -> "Outline":
        return self._replace(level=self.level + 1, vec_len=self.vec_len or 4, comp_str="$ ", no_list=False)


@traits("nothing", effects=True, asks_type=True)
def str_(
    object: Any,
    max_level: Any = None,
    vec_len: float | None = None,
    digits_d: int = 3,
    nchar_max: int = 128,
    give_attr: bool = True,
    *,
    give_head: bool = True,
    give_length: bool | None = None,
    comp_str: str = "$ ",
    no_list: bool = False,
    list_len: int = 99,
) -> None:
    """Print the type, the size and the first elements of a value, and of each of its parts.

    Lists are opened down to `max_level`, and up to `list_len` elements. `vec_len` scales how many elements of
    a vector are shown, to `digits_d` digits.

    >>> str_(list_(n=seq(1, 3), fit=list_(slope=0.51234)))
    List of 2
     $ n  : int [1:3] 1 2 3
     $ fit:List of 1
      ..$ slope: num 0.512
    """
    with_lengths = as_flag(give_head if give_length is None else give_length, "give_length")
    outline = Outline(
        np.inf if max_level is None else as_number(max_level, "max_level"),
        None if vec_len is None else as_number(vec_len, "vec_len"),
        setting("digits", digits_d),
        as_count(nchar_max, "nchar_max"),
        as_flag(give_attr, "give_attr"),
        as_flag(give_head, "give_head"),
        with_lengths,
        with_lengths,
        comp_str,
        as_flag(no_list, "no_list"),
        as_count(list_len, "list_len"),
    )
    write_out("".join(line + "\n" for line in outline_of(object, outline)))


def outline_of(x: Any, outline: Outline) -> list[str]:
    """The first line goes on from whatever names the value. The others have their indent."""
    x = str(x) if isinstance(x, LazyText) else x
    value = x if x is None or is_opaque(x) else as_value(x)
    return list(find_method("str", value)(value, outline))


def _headed(heading: str, lines: list[str]) -> list[str]:
    return [heading + lines[0], *lines[1:]]


def parts(x: RList, outline: Outline) -> list[str]:
    """The lines for the elements of a list."""
    if outline.level >= outline.max_level:
        return []
    names, lines = names_of(x) or [""] * len(x), []
    for name, item in itertools.islice(zip(names, x, strict=True), outline.list_len):
        heading = f"{outline.indent}{outline.comp_str}{pad(name, widest(names), 'left')}:"
        lines += _headed(heading, outline_of(item, outline.deeper()))
    return lines + [f"{outline.indent} [list output truncated]"] * (len(x) > outline.list_len)


def attribute_lines(x: Any, outline: Outline, *shown: str) -> list[str]:
    """The lines for the attributes, but for those that have been shown in another way."""
    inner = outline.deeper()._replace(give_length=outline.give_length_of_attributes)
    return [
        line
        for name, value in listed_attributes(x).items()
        if outline.give_attr and name not in shown
        for line in _headed(f'{outline.indent}- attr(*, "{name}")=', outline_of(value, inner))
    ]


@method("str")
def _default(x: Any, outline: Outline) -> list[str]:
    if x is None:
        return [" NULL"]
    if is_opaque(x):
        return [f"function ({_parameters(x)})  " if callable(x) else f"{x} ", *attribute_lines(x, outline)]
    if isinstance(x, Factor):
        return [_factor_line(x, outline), *attribute_lines(x, outline, "class", "levels")]
    if type_name(x) != "list":
        return [_vector_line(x, outline), *attribute_lines(x, outline, "class", "dim")]
    items = flat(x)
    heading = f"List of {len(items)}" if len(items) else " list()" if names_of(x) is None else " Named list()"
    lines = [heading] * (not outline.no_list or not len(items)) + parts(items, outline)
    return lines + attribute_lines(x, outline, "names")


def _parameters(function: Any) -> str:
    def spelled(parameter: inspect.Parameter) -> str:
        default = parameter.default
        if parameter.kind in (parameter.VAR_POSITIONAL, parameter.VAR_KEYWORD):
            return "..."
        if default is parameter.empty or default is ...:
            return parameter.name
        code = "NULL" if default is None else words_of(RList([default]))[0]
        return f"{parameter.name} = {escaped(default, quote=True) if isinstance(default, str) else code}"

    return ", ".join(dict.fromkeys(map(spelled, inspect.signature(function).parameters.values())))


def _listed(words: list[str], count: int) -> str:
    return " ".join([*words, *["..."] * (count > len(words))])


def _factor_line(x: Factor, outline: Outline) -> str:
    levels, separator = [escaped(level, quote=True) for level in x.levels], "<" if x.ordered else ","
    shown = fitting(levels, _ROOM_FOR_LEVELS, gap=1) + 1
    listed = separator.join([*levels[:shown], *[".."] * (shown < len(levels))])
    counted = f"{len(levels)} level{'s' * (len(levels) != 1)} {listed}".rstrip()
    codes = words_of(factor_numbers(x)[: round(2.5 * (outline.vec_len or 4))])
    return f" {'Ord.factor' if x.ordered else 'Factor'} w/ {counted}: {_listed(codes, len(x))}"


def _vector_line(x: Vector, outline: Outline) -> str:
    type, shape = type_name(x), listed_attributes(x).get("dim")
    kind = "Named " * (shape is None and names_of(x) is not None) + _ABBREVIATIONS[type]
    if shape is not None:
        extents = ", ".join("0 " if n == 0 else "1" if n == 1 else f"1:{n}" for n in x.shape)
        size = f"{' ' * bool(x.size)}[{extents}{'(1d)' * (x.ndim == 1)}]"
    elif x.size <= 1:
        size = "(0)" if outline.give_length and not x.size else ""
    else:
        size = f" [1:{x.size}]" if outline.give_length else " "
    head = (
        "".join(f" '{name}'" for name in classes_of(x)[:1]) + f" {kind}{size} " if outline.give_head else ""
    )
    elements, scale = np.asarray(x).ravel(order="F"), outline.vec_len or 4
    if type == "character":
        return head + _listed(_strings(elements, outline, len(head)), x.size)
    factor = {"logical": 1.5, "integer": 2.5, "double": 2.5, "complex": 0.75}[type]
    first = elements[: round(factor * scale)]
    if type == "double" and not _are_short(first.tolist(), outline.digits):
        first = elements[: round(1.25 * scale)]
    texts = plain_cells(type.replace("double", "numeric"), first, outline.digits)
    return head + _listed(
        [_TRAILING_ZEROS.sub(r"\1", text.replace("e+00", "")).strip() for text in texts], x.size
    )


def _are_short(numbers: list[float], digits: int) -> bool:
    """Whether the numbers are of moderate size and need no rounding, so that twice as many are shown."""
    return all(
        1e-10 < abs(x) < 1e10 and as_text(float(f"{x:.{digits}g}")) == as_text(x)
        for x in numbers
        if x and x == x
    )


def _strings(elements: Any, outline: Outline, used: int) -> list[str]:
    """As many as fit on the line, unless the vector is part of something or `vec_len` is given."""
    room = setting("width") - used - len(" ...")
    first = strings_of(elements[: room if outline.vec_len is None else round(outline.vec_len)])
    words = ["NA" if text is None else escaped(text, quote=True) for text in first]
    if outline.vec_len is None:
        words = words[: max(1, fitting(words, room, gap=1))]
    return [_cut(word, outline.nchar_max) for word in words]


def _cut(word: str, most: int) -> str:
    if text_width(word) <= most:
        return word
    return f'{word[: fitting(word[:most], most - len(_CUT) - 1)]}"{_CUT}'

"""From code, or any other value, to R source with R's spacing, brackets and line breaks."""

from collections.abc import Iterable, Sequence
from typing import Any

import numpy as np

from rstyle.language.grammar import POWER, PREFIX, RIGHT_TO_LEFT, deep_recursion
from rstyle.language.literals import element_texts, name_text, run_text
from rstyle.printing.cells import escaped
from rstyle.printing.names import is_syntactic
from rstyle.values.atoms import as_value, factor_numbers, is_opaque, type_of
from rstyle.values.attributes import dimlabels_of, dimnames_of, names_of, other_attributes
from rstyle.values.categorical import Factor
from rstyle.values.coerce import NA
from rstyle.values.generics import inherits, is_table_of_cells
from rstyle.values.quoted import EMPTY, Call, Symbol, is_call_of
from rstyle.values.rlist import RList
from rstyle.values.row_names import RowNames
from rstyle.values.shaping import flat
from rstyle.values.vector import Vector, new_vector

_TIGHT = {"/", "^", ":", "%%", "%/%", "$", "@", "::", ":::"}
_UNBROKEN = {*_TIGHT, "<-", "<<-", "="}
_BINARY = POWER.keys() - {"?", ":=", "->", "->>", "|>", "**", "(", "[", "[["}
_ARGUMENT_COUNTS = {
    "(": (1,), "if": (2, 3), "for": (3,), "while": (2,), "repeat": (1,), "break": (0,), "next": (0,),
    "function": (2,),
}  # fmt: skip
_OPEN_ENDED = ("if", "for", "while", "repeat", "function")


def source_lines(x: Any, cutoff: int = 60, attributes: bool = True, exact: bool = False) -> list[str]:
    """The R source of a value. A line ends at the first chance after `cutoff` bytes."""
    writer = _Writer(cutoff, attributes, exact)
    with deep_recursion():
        writer.value(x)
    return [*writer.lines, "".join(writer.line)]


def source_text(x: Any, exact: bool = False) -> str:
    """The source on as few lines as R allows. With `exact`, reading it back gives the same numbers."""
    return "\n".join(source_lines(x, 500, exact=exact))


def binary_power(code: Any) -> int:
    """How tightly a call binds that is written between its two arguments; otherwise 0."""
    if not isinstance(code, Call) or len(code.arguments) != 2:
        return 0
    if len(code.name) > 1 and code.name[0] == code.name[-1] == "%" and code.name.isprintable():
        return 0 if any(code.keywords) or code.name.count("%") > 2 else POWER["%%"]
    if code.name in ("$", "@") and not isinstance(code.arguments[1], Symbol | str):
        return 0
    return POWER[code.name] if code.name in _BINARY else 0


def prefix_power(code: Any) -> int:
    """The same for a call that is written before its one argument. A negative number has a sign too."""
    if isinstance(code, Call):
        return PREFIX.get(code.name, 0) if len(code.arguments) == 1 and code.name != "?" else 0
    return PREFIX["-"] if isinstance(code, int | float | np.integer) and code < 0 else 0


def _needs_brackets(code: Any, power: int, groups: bool, next_power: int) -> bool:
    """Whether an operand would come apart beside an operator. `groups` says that an equal one would not.

    `next_power` is that of the operator written after it, if any, which `-a` or `if (a) b` might swallow.
    """
    if own := binary_power(code):
        return own < power or (own == power and not groups)
    if own := prefix_power(code):
        return own < next_power
    if isinstance(code, Vector) and run_text(flat(code)):
        return POWER[":"] <= power
    return next_power > 0 and is_call_of(code, *_OPEN_ENDED)


class _Writer:
    def __init__(self, cutoff: int, attributes: bool, exact: bool) -> None:
        self.cutoff, self.attributes, self.exact = cutoff, attributes, exact
        self.lines: list[str] = []
        self.line: list[str] = []
        self.length = self.indent = self.braces = 0

    def write(self, text: str) -> None:
        if not self.line:
            self.line.append(indentation := "    " * min(self.indent, 4) + "  " * (self.indent - 4))
            self.length += len(indentation)
        self.line.append(text)
        self.length += len(text.encode(errors="replace"))

    def end_line(self) -> None:
        self.lines.append("".join(self.line))
        self.line, self.length = [], 0

    def wrap(self, is_indented: bool) -> bool:
        """End the line if it is full. What follows is indented once; say whether that has happened."""
        if self.length <= self.cutoff:
            return is_indented
        self.indent += not is_indented
        self.end_line()
        return True

    def phrase(self, *pieces: Any) -> None:
        """Text and values by turns, the text first."""
        for position, piece in enumerate(pieces):
            if position % 2:
                self.value(piece)
            else:
                self.write(piece)

    def value(self, x: Any) -> None:
        if isinstance(x, Call):
            self.call(x)
        elif isinstance(x, Symbol):
            self.write(name_text(x.name))
        elif x is None:
            self.write("NULL")
        elif self.is_imaginary_literal(x):
            self.write(f"{x.imag!r}i".replace("inf", "1e999").replace(".0i", "i"))
        elif is_opaque(x):
            raise TypeError(f"a Python {type(x).__name__} has no R source")
        else:
            self.data(as_value(float(x) if type(x) is int else x))

    def is_imaginary_literal(self, x: Any) -> bool:
        """R writes 2i as 0+2i, which would be read back as a sum."""
        return self.exact and isinstance(x, complex) and not x.real and x.imag >= 0

    def operand(self, code: Any, power: int, groups: bool, next_power: int) -> None:
        is_sum = isinstance(code, complex) and not self.is_imaginary_literal(code)
        if _needs_brackets(code, power, groups, next_power) or (is_sum and power >= POWER["+"]):
            self.phrase("(", code, ")")
        elif next_power and (binary_power(code) or prefix_power(code)) and isinstance(code, Call):
            self.operator(code, next_power)
        else:
            self.value(code)

    def operator(self, code: Call, next_power: int) -> None:
        name, last = code.name, code.arguments[-1]
        if not (power := binary_power(code)):
            self.write(name)
            return self.operand(last, prefix_power(code), False, next_power)
        self.operand(code.arguments[0], power, name not in RIGHT_TO_LEFT and power != POWER["<"], power)
        self.write(name if name in _TIGHT else f" {name} ")
        is_indented = name not in _UNBROKEN and self.wrap(False)
        self.operand(last, power, name in RIGHT_TO_LEFT, next_power)
        self.indent -= is_indented

    def call(self, code: Call) -> None:
        name, arguments = code.name, code.arguments
        if binary_power(code) or prefix_power(code):
            self.operator(code, 0)
        elif name in ("[", "[[") and arguments:
            self.operand(arguments[0], POWER["["], True, POWER["["])
            self.listed(name, arguments[1:], code.keywords[1:], "]" * len(name))
        elif name == "{":
            self.block(arguments)
        elif len(arguments) in _ARGUMENT_COUNTS.get(name, ()):
            self.construct(name, arguments)
        else:
            self.operand(code.function, POWER["("], True, POWER["("])
            self.listed("(", arguments, code.keywords, ")")

    def listed(self, opening: str, values: Iterable[Any], keywords: Sequence[str], closing: str) -> None:
        self.write(opening)
        is_indented = False
        for position, (value, keyword) in enumerate(zip(values, keywords, strict=True)):
            if position:
                self.write(", ")
                is_indented = self.wrap(is_indented)
            if keyword:
                self.write(name_text(keyword) + ("" if value is _NO_DEFAULT else " = "))
            if value is not _NO_DEFAULT:
                self.operand(value, POWER["="], False, 0)
        self.indent -= is_indented
        self.write(closing)

    def block(self, statements: Sequence[Any]) -> None:
        self.write("{")
        self.indent, self.braces = self.indent + 1, self.braces + 1
        for statement in statements:
            self.end_line()
            self.value(statement)
        self.indent, self.braces = self.indent - 1, self.braces - 1
        self.end_line()
        self.write("}")

    def construct(self, name: str, parts: Sequence[Any]) -> None:
        match name:
            case "(":
                self.phrase("(", parts[0], ")")
            case "if":
                self.conditional(*parts)
            case "for":
                self.phrase("for (", parts[0], " in ", parts[1], ") ", parts[2])
            case "while":
                self.phrase("while (", parts[0], ") ", parts[1])
            case "repeat":
                self.phrase("repeat ", parts[0])
            case "function":
                self.parameters("function(", parts[0])
                self.value(parts[1])
            case _:
                self.write(name)

    def parameters(self, opening: str, defaults: Any) -> None:
        values = [_NO_DEFAULT if EMPTY.__eq__(value) else value for value in defaults or ()]
        self.listed(opening, values, names_of(defaults) or [""] * len(values), ") ")

    def conditional(self, condition: Any, then: Any, *otherwise: Any) -> None:
        """Within braces, a branch that has none of its own goes on a line of its own."""
        self.phrase("if (", condition, ") ")
        is_apart = bool(self.braces) and not is_call_of(then, "{")
        if is_apart:
            self.end_line()
        self.indent += is_apart
        self.value(then)
        self.indent -= is_apart
        if otherwise and self.braces:
            self.end_line()
        if otherwise:
            self.phrase("else " if self.braces else " else ", otherwise[0])

    def data(self, value: Any) -> None:
        is_expression = inherits(value, "expression")
        items = value if isinstance(value, RList) else flat(factor_numbers(value))
        names = names_of(value) if not is_table_of_cells(value) else None
        run = "" if isinstance(items, RList) else run_text(items)
        extra = _attributes(value) if self.attributes and not is_expression else {}
        if names and self.attributes and (run or not any(names)):
            extra = {"names": names} | extra
        self.write("structure(" if extra else "")
        if isinstance(items, RList):
            self.elements("expression(" if is_expression else "list(", items, names)
        elif run or not len(items):
            self.write(run or type_of(items).replace("double", "numeric") + "(0)")
        else:
            self.vector(element_texts(items, self.exact), names)
        for name, attribute in extra.items():
            self.phrase(f", {_label(name)}", attribute)
        self.write(")" if extra else "")

    def elements(self, opening: str, items: RList, names: list[str] | None) -> None:
        self.write(opening)
        is_indented = False
        for position, item in enumerate(items):
            self.write(", " if position else "")
            is_indented = self.wrap(is_indented)
            self.phrase(_label(names[position]) if names else "", item)
        self.indent -= is_indented
        self.write(")")

    def vector(self, texts: list[str], names: list[str] | None) -> None:
        if len(texts) == 1 and not names:
            return self.write(texts[0])
        self.write("c(")
        for position, text in enumerate(texts):
            label = _label(names[position], self.attributes) if names else ""
            self.write(label + text + ", " * (position + 1 < len(texts)))
            if len(texts) > 1 and self.length > self.cutoff:
                self.end_line()
        self.write(")")


_NO_DEFAULT = object()


def _label(name: str, as_string: bool = True) -> str:
    return name and (escaped(name, True) if as_string and not is_syntactic(name) else name_text(name)) + " = "


def _attributes(value: Any) -> dict[str, Any]:
    """What `structure` must add to the elements and their names."""
    if isinstance(value, Factor):
        return {"levels": value.levels, "class": ["ordered", "factor"][not value.ordered :]}
    found: dict[str, Any] = {}
    is_table = is_table_of_cells(value)
    if isinstance(value, Vector) and (value.ndim > 1 or is_table):
        found["dim"] = np.array(value.shape)
        if any(dimnames_of(value)):
            found["dimnames"] = RList(dimnames_of(value), dimlabels_of(value) or [""] * value.ndim * is_table)
    found |= other_attributes(value)
    rows = found.get("row.names")
    if isinstance(rows, RowNames) and rows.counts_up and rows.count > (0 if rows.automatic else 2):
        count = -rows.count if rows.automatic else rows.count
        found["row.names"] = new_vector(np.array([NA, count]), "integer")  # R's short form of 1 to n
    if isinstance(rows, RowNames) and not rows.automatic:  # R's order after a subscript
        found["class"] = found.pop("class")
    return found


def function_lines(defaults: RList, body: Any) -> list[str]:
    """A function as R prints it when the source is not kept."""
    writer = _Writer(60, True, False)
    writer.parameters("function (", defaults)
    writer.end_line()
    with deep_recursion():
        writer.value(body)
    return [*writer.lines, "".join(writer.line)]

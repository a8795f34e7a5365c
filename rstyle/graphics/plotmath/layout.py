"""Laying out a call as R does."""

import re
from collections.abc import Iterator
from typing import Any, NamedTuple

import numpy as np

from rstyle.graphics.marks.fonts import drawable, font_for
from rstyle.graphics.marks.metrics import read_metrics
from rstyle.graphics.plotmath import notation
from rstyle.graphics.plotmath.notation import literal
from rstyle.values.atoms import as_value, strings_of, type_of
from rstyle.values.generics import inherits
from rstyle.values.number_text import format_numbers
from rstyle.values.quoted import Call, Symbol, is_call_of, is_named
from rstyle.values.rlist import RList

DEEPEST_LABEL = 20
SCRIPT_SIZE = 0.7
_BREAK = "\n"


class Look(NamedTuple):
    """How a part of a label is set."""

    face: str = ""
    """The command for the font of text. Symbols and numbers are always plain."""
    is_display: bool = True
    """Whether a fraction has parts of full size, as it has unless it is within a script or a fraction."""
    is_script: bool = False
    """Whether it is within a script or a limit, where operators have no space around them."""
    depth: int = 0

    def inner(self, **changes: Any) -> "Look":
        if self.depth >= DEEPEST_LABEL:
            raise ValueError(f"a label may be nested at most {DEEPEST_LABEL} deep")
        return self._replace(depth=self.depth + 1, **changes)


def plotmath(code: Any) -> str:
    r"""The mathtext of a name, a call or a constant. A line break in a string starts a new line.

    >>> print(plotmath(Call("^", [Symbol("alpha"), 2])))
    $\mathregular{{\alpha }^{2}}$
    """
    return "\n".join(_maths(line) if line else "" for line in _part(code, Look()).split(_BREAK))


def _maths(source: str) -> str:
    return rf"$\mathregular{{{source}}}$"


def _group(code: Any, look: Look, **changes: Any) -> str:
    """A part in braces, which keep it on one line."""
    inside = _part(code, look.inner(**changes)).replace(_BREAK, r"\ ") or r"\hspace{0}"
    is_gap = inside.startswith((r"\ ", r"\hspace"))  # on which mathtext hangs no script
    return "{{" + inside + "}}" if is_gap else "{" + inside + "}"


def _script(code: Any, look: Look) -> str:
    return _group(code, look, is_display=False, is_script=True)


def _text(text: str, look: Look) -> str:
    lines = map(literal, drawable(text).split("\n"))
    return _BREAK.join(f"{look.face}{{{line}}}" if look.face and line else line for line in lines)


def _constant(value: Any, look: Look) -> str:
    """Of a vector, R draws the first element."""
    if inherits(value, "expression") and len(value):
        return _part(value[0], look.inner())
    if isinstance(value, RList) or callable(value):
        raise ValueError("a label cannot hold a list or a function")
    if value is None or not len(values := as_value(value)):
        return ""
    if type_of(values) == "double":
        return literal(re.sub("^-", "−", format_numbers(np.ravel(values)[:1], 7)[0].strip()))
    text = strings_of(values)[0]
    return _text("NA" if text is None else text, look if type_of(values) == "character" else Look())


def _part(code: Any, look: Look) -> str:
    if isinstance(code, Symbol):
        return notation.SYMBOLS.get(code.name) or _text(code.name, look)
    if not isinstance(code, Call):
        return _text(code, look) if isinstance(code, str) else _constant(code, look)
    name, parts = code.name, code.arguments
    if name in notation.OPERATORS and len(parts) == 2:
        return "".join(reversed(list(_chain(code, look))))
    if name == "paste":
        return "".join(_part(part, look.inner()) for part in parts)
    if name == "list":
        return _listed(parts, look)
    if name in notation.BIG_OPERATORS and parts:
        return notation.BIG_OPERATORS[name] + _limits(parts[1:3], look) + r"\," + _group(parts[0], look)
    if name in notation.LIMITS and parts:
        word = f"{{{name}}}"
        for command, limit in zip((r"\underset", r"\overset"), parts[1:], strict=False):
            word = "{" + command + _script(limit, look) + word + "}"
        return word + r"\," + _group(parts[0], look)
    if name in ("group", "bgroup"):
        return _delimited(code, look)
    found = _of_one(name, parts[0], look) if len(parts) == 1 else _of_several(name, parts, look)
    return f"{_part(code.function, look.inner())}({_listed(parts, look)})" if found is None else found


def _chain(code: Any, look: Look) -> Iterator[str]:
    """The terms and operators of `a + b + c`, from the right. However long, it counts as one level."""
    while isinstance(code, Call) and code.name in notation.OPERATORS and len(code.arguments) == 2:
        tight = notation.TIGHT_OPERATORS.get(code.name) if look.is_script else None
        yield (tight or notation.OPERATORS[code.name]) + _part(code.arguments[1], look.inner())
        code = code.arguments[0]
    yield _part(code, look.inner())


def _listed(parts: tuple[Any, ...], look: Look) -> str:
    return r",\,".join(r"\ldots " if is_named(part, "...") else _part(part, look.inner()) for part in parts)


def _limits(limits: tuple[Any, ...], look: Look) -> str:
    return "".join(mark + _script(limit, look) for mark, limit in zip("_^", limits, strict=False))


def _of_one(name: str, part: Any, look: Look) -> str | None:
    if name in notation.FACES:
        return _part(part, look.inner(face=notation.FACES[name]))
    if name in notation.ACCENTS:
        return notation.ACCENTS[name] + _group(part, look)
    match name:
        case "(":
            return f"({_part(part, look.inner())})"
        case "+" | "-" | "!":
            return f"{{{name}}}{_part(part, look.inner())}"
        case "~":
            return r"\ " + _part(part, look.inner())
        case "{":
            return _group(part, look)
        case "displaystyle" | "textstyle":
            return _group(part, look, is_display=name == "displaystyle")
        case "scriptstyle":  # mathtext has small type only in scripts
            return r"{\hspace{0}_" + _script(part, look) + "}"
        case "scriptscriptstyle":
            return r"{\hspace{0}_{\hspace{0}^" + _script(part, look) + "}}"
        case "sqrt" | "root":
            return r"\sqrt" + _group(part, look)
        case "abs":
            return rf"\left|{_group(part, look)}\right|"
        case "phantom":
            return _space(_group(part, look))
        case "vphantom":
            return ""
        case "underline":
            above = _group(part, look)
            return rf"\underset{{\overline{{{_space(above, 1 / SCRIPT_SIZE)}}}}}{above}"
        case "symbol" if isinstance(part, str | Symbol):
            encoding = read_metrics("pdfcorefonts/Symbol").encoding
            letters = part if isinstance(part, str) else part.name
            return _text("".join(encoding.get(ord(letter), letter) for letter in letters), Look())
    return None


def _of_several(name: str, parts: tuple[Any, ...], look: Look) -> str | None:
    match name, parts:
        case "[", [base, subscript, *_]:
            return _group(base, look) + _limits((subscript,), look)
        case "^", [base, power] if is_call_of(base, "[") and len(base.arguments) > 1:
            return _group(base.arguments[0], look) + _limits((base.arguments[1], power), look)
        case "^", [base, power]:
            return f"{_group(base, look)}^{_script(power, look)}"
        case "frac" | "over" | "atop", [_, _]:
            both = "".join(_group(part, look, is_display=False) for part in parts)
            if name == "atop":
                return rf"\genfrac{{}}{{}}{{0}}{{{0 if look.is_display else 1}}}{both}"
            return (r"\dfrac" if look.is_display else r"\frac") + both
        case "sqrt" | "root", [base, order]:
            return rf"\sqrt[{_script(order, look)}]{_group(base, look)}"
    return None


def _delimited(code: Call, look: Look) -> str:
    """`group` has brackets of the usual size, and `bgroup` stretches them."""
    if len(code.arguments) != 3:
        raise ValueError(f"{code.name}() in a label takes a bracket, its contents and a bracket")
    left, right = (end.name if isinstance(end, Symbol) else str(end) for end in code.arguments[::2])
    if unknown := {left, right} - {*notation.DELIMITERS}:
        raise ValueError(f"{min(unknown)[:30]!r} is not a bracket that {code.name}() can draw")
    left, right = notation.DELIMITERS[left], notation.DELIMITERS[right]
    inside = _group(code.arguments[1], look)
    return (
        rf"\left{left}{inside}\right{right}"
        if code.name == "bgroup"
        else left.strip(".") + inside + right.strip(".")
    )


def _space(source: str, scale: float = 1) -> str:
    """A gap as wide as this mathtext."""
    from matplotlib.textpath import text_to_path

    font = font_for(source, "sans", 1, 100, maths=True)
    bare, wide, unit = (
        text_to_path.get_text_width_height_descent(_maths(f"|{each}|"), font, True)[0]
        for each in ("", source, r"\hspace{1}")
    )
    return rf"\hspace{{{scale * (wide - bare) / (unit - bare):.3f}}}"

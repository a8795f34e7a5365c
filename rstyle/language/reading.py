"""From R source, or the parser's tree, to code as a value."""

import functools
from typing import Any

import numpy as np

from rstyle.language import syntax
from rstyle.language.grammar import deep_recursion
from rstyle.language.parser import parse
from rstyle.language.problems import Refusal
from rstyle.maths.complex_numbers import NA_complex_
from rstyle.values.quoted import EMPTY, Call, Symbol
from rstyle.values.rlist import RList
from rstyle.values.scalars import NA, NA_character_, NA_integer_, NA_real_

LONGEST_TEXT = 1_000_000
_CONSTANTS = {
    "TRUE": True, "FALSE": False, "NULL": None, "Inf": np.inf, "NaN": np.nan, "NA": NA, "NA_real_": NA_real_,
    "NA_integer_": NA_integer_, "NA_character_": NA_character_, "NA_complex_": NA_complex_,
}  # fmt: skip


@functools.lru_cache(maxsize=256)
def read_all(text: str) -> tuple[Any, ...]:
    """Each statement of the text. Raises ValueError, with the line and column, if it is not R."""
    if len(text) > LONGEST_TEXT:
        raise ValueError(f"R code may have at most {LONGEST_TEXT:,} characters")
    try:
        with deep_recursion():
            return tuple(map(code_of, parse(text.replace("\r\n", "\n"))[0].statements))
    except Refusal as refusal:
        raise ValueError(f"{refusal.describe('<text>')}, in {text[:60]!r}") from None


def read(text: str) -> Any:
    """The one expression in the text, such as "y ~ a + log(x)"."""
    if len(found := read_all(text)) != 1:
        raise ValueError(f"{text[:60]!r} must hold one R expression, not {len(found)}")
    return found[0]


def code_of(node: syntax.Node | None) -> Any:
    """The value that R's `quote` gives for a node, as the parser left it."""
    match node:
        case None:
            return EMPTY
        case syntax.Name():
            return Symbol(node.name)
        case syntax.Number():
            return np.int64(node.value) if node.is_integer else node.value + 0.0
        case syntax.Text():
            return node.value
        case syntax.Constant():
            return _CONSTANTS[node.name] if node.imaginary is None else node.imaginary
        case syntax.Call(name="$" | "@" | "::" | ":::", operands=[owner, syntax.Text(value=member)]) if (
            member
        ):
            return Call(node.name, [code_of(owner), Symbol(member)])
        case syntax.Call():
            arguments = [code_of(each.value) for each in node.arguments]
            return Call(code_of(node.function), arguments, [each.name or "" for each in node.arguments])
        case syntax.Function():
            defaults = RList([code_of(each.value) for each in node.parameters], node.names)
            return Call("function", [defaults, code_of(node.body)])
        case syntax.Refused():
            raise Refusal(node.place, node.message)
    name, parts = _as_call(node)
    return Call(name, [code_of(part) for part in parts])


def _as_call(node: syntax.Node) -> tuple[str, list[syntax.Node]]:
    match node:
        case syntax.Assign():
            return "<<-" if node.remote else "=" if node.by_equals else "<-", [node.target, node.value]
        case syntax.For():
            return "for", [node.variable, node.sequence, node.body]
        case syntax.Repeat():
            return "repeat", [node.body]
        case syntax.Jump():
            return node.keyword, []
    return {syntax.Block: "{", syntax.If: "if", syntax.While: "while"}[type(node)], syntax.children(node)

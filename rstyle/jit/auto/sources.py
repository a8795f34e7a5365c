"""The syntax tree that a function was compiled from. A source that has changed since is never used."""

import ast
import dis
import functools
import linecache
import warnings
from types import CodeType

from rstyle.engine.threads import COMPILER_LOCK
from rstyle.jit.auto.loops import TRANSLATIONS
from rstyle.jit.auto.program import Unsupported

_DEFINITIONS = (ast.FunctionDef, ast.Lambda, ast.For, ast.While)


@functools.lru_cache(maxsize=16)
def _parsed(text: str, module: CodeType | None) -> tuple[CodeType, dict[object, ast.AST]]:
    with warnings.catch_warnings(action="ignore"):  # which were given when it was loaded
        tree = ast.parse(text)
        module = module or compile(tree, "", "exec", dont_inherit=True)
    nodes = (node for node in ast.walk(tree) if isinstance(node, _DEFINITIONS))
    return module, {(n.lineno, n.end_lineno, n.col_offset, n.end_col_offset): n for n in nodes}


def _span_of(code: CodeType, parent: CodeType) -> object:
    """Where the parent, or code within it, makes a function that has the very same code."""
    if code in parent.co_consts:
        return next((step.positions for step in dis.get_instructions(parent) if step.argval == code), None)
    spans = (_span_of(code, child) for child in parent.co_consts if isinstance(child, CodeType))
    return next(filter(None, spans), None)


def definition_of(code: CodeType) -> ast.AST:
    """A function's `def` or `lambda`; or, for the lambda that `loops.py` adds to a loop, that loop."""
    try:
        text = "".join(linecache.getlines(code.co_filename))
        with COMPILER_LOCK:  # Python 3.11 cannot parse in two threads at once
            module, nodes = _parsed(text, TRANSLATIONS.get(code.co_filename))
        return nodes[_span_of(code, module)]
    except (SyntaxError, ValueError, KeyError):
        raise Unsupported from None

"""R code as a value: quoting it, filling it in, evaluating it and writing it out.

Python has no way to leave an argument unevaluated, so what R takes unquoted is a string in R's syntax here.
"""

import re
from functools import partial
from typing import Any

from rstyle.language.calls import r_force
from rstyle.language.derivatives import derivative
from rstyle.language.evaluator import Closure, evaluate, is_visible, scope_for
from rstyle.language.grammar import deep_recursion
from rstyle.language.lookup import Scope, as_table, spellings
from rstyle.language.promises import written_arguments
from rstyle.language.subscripts import r_copy
from rstyle.language.substitution import filled_in, substituted
from rstyle.language.writing import function_lines, source_lines
from rstyle.printing.console import cat
from rstyle.printing.layouts import print_
from rstyle.printing.words import as_string, words_of
from rstyle.values.atoms import elements
from rstyle.values.attributes import classed, names_of, set_attributes
from rstyle.values.coerce import as_count, as_flag
from rstyle.values.generics import inherits, method
from rstyle.values.number_text import as_text
from rstyle.values.quoted import (
    MATHS_MARK,
    OWN_CLASSES,
    Call,
    Symbol,
    is_code,
    walk_code,
)
from rstyle.values.rlist import RList
from rstyle.values.shaping import strings_from
from rstyle.values.traits import UNDECLARED, procedure, pure, traits

_QUOTED = r""""(?:\\.|[^"\\])*"|'(?:\\.|[^'\\])*'|`(?:\\.|[^`\\])*`"""


def as_code(x: Any) -> Any:
    """A string read as one R expression, and anything else as it is."""
    from rstyle.language.reading import read

    return read(x) if isinstance(x, str) else x


def _expression(items: Any, names: Any = None) -> RList:
    return classed(RList(items, names), "expression")


@method("print", "name", "call", "formula", "expression", *OWN_CLASSES)
def _code_text(x: Any, digits: int | None = None, **_: Any) -> str:
    return "\n".join(source_lines(x, attributes=False))


@pure
def quote(expr: str) -> Any:
    """The R code as a value, not evaluated.

    >>> quote("a*x^2+b")
    a * x^2 + b
    """
    return as_code(expr)


@traits(effects=True, asks_type=True)
def bquote(expr: str, where: Any = None, splice: bool = False) -> Any:
    """The R code, with the value of `x` in place of each `.(x)`, and with `splice` its elements for `..(x)`.

    Names are looked up in the list `where`, and then where the call stands.

    >>> rate = 2.5
    >>> bquote("lambda == .(rate)")
    lambda == 2.5
    """
    value_of = partial(evaluate, scope=scope_for(Scope.of_caller(), where))
    with deep_recursion():
        return filled_in(as_code(expr), value_of, as_flag(splice, "splice"))


@traits(asks_type=True)
def substitute(expr: str, env: Any = None) -> Any:
    """The R code, with the values of the list `env` in place of its names.

    Without `env`, in a function, each parameter becomes what the caller wrote for it.

    >>> substitute("x^n", list_(n=3))
    x^3
    >>> def name_of(v): return deparse(substitute("v"))
    >>> name_of(sqrt(2) + 1)
    'sqrt(2) + 1'
    """
    code = as_code(expr)
    table = written_arguments() if env is None else as_table(env, "env")
    names = {part.name for part in walk_code(code) if isinstance(part, Symbol)}
    values = {name: table[key] for name in names for key in reversed(spellings(name)) if key in table}
    with deep_recursion():
        return substituted(code, {name: r_force(value) for name, value in values.items()})


def reads_as_mathtext(text: str) -> bool:
    """Whether R code has, outside its quotes, a sign of matplotlib's mathtext, or digits that R drops."""
    bare = re.sub(_QUOTED, "", text, flags=re.DOTALL)
    numbers = re.findall(r"(?<![\w.])(?<![eE][-+])[0-9]+\.?[0-9]*(?![\w.])", bare)
    has_sign = re.search(r"[\\$_|&?]|<-|(?<![=<>!])=(?!=)", bare)
    return bool(has_sign) or any(as_text(float(number)) != number for number in numbers)


def _element(x: Any) -> Any:
    if not isinstance(x, str):
        return x
    marked = MATHS_MARK + x.removeprefix(MATHS_MARK)
    try:
        code = as_code(x)
    except ValueError:
        return marked
    if not reads_as_mathtext(x):
        return code
    if not is_code(code):
        return marked
    twin = Call(code.function, code.arguments, code.keywords) if isinstance(code, Call) else Symbol(code.name)
    return set_attributes(twin, {"mathtext": marked})


@traits(labels="keywords")
def expression(*code: Any, **named: Any) -> RList:
    r"""A list of R expressions, to evaluate or to label a plot with.

    In a label, text that is not R, or has `\`, `$`, `_`, `=` or the like, is drawn as matplotlib's mathtext.

    >>> expression("theta^2", slope="2*theta")
    expression(theta^2, slope = 2 * theta)
    """
    labels = [each for item in code for each in (elements(item) if _holds_several(item) else [item])]
    names = [""] * len(labels) + [*named]
    return _expression(map(_element, [*labels, *named.values()]), names if any(names) else None)


def _holds_several(item: Any) -> bool:
    return hasattr(item, "__len__") and not isinstance(item, str)


@pure
def as_expression(x: Any) -> RList:
    """A list or vector as an `expression`, or one call or name as an `expression` of length 1.

    >>> as_expression([bquote("n == .(2 + 3)"), "all"])
    expression(n == 5, "all")
    """
    return _expression(elements(x), names_of(x)) if _holds_several(x) else _expression([x])


def _unless_text(arguments: dict[str, Any]) -> str:
    return "" if "text" in arguments else "only parse(text = ) is supported; use source() for a file"


@traits(refused=_unless_text)
def parse(*, text: Any, keep_source: bool = False) -> RList:
    """The R code in the strings, as an `expression` with an element for each statement.

    >>> parse(text=paste0("10^", seq(1, 2)))
    expression(10^1, 10^2)
    """
    from rstyle.language.reading import read_all

    if as_flag(keep_source, "keep_source"):
        raise ValueError("the source cannot be kept; leave out 'keep_source'")
    return _expression(
        read_all("\n".join([str(text)] if isinstance(text, Symbol | Call) else words_of(text)))
    )


@pure
def str2lang(s: str) -> Any:
    """The one R expression in a string.

    >>> str2lang(paste("y ~", "a + b"))
    y ~ a + b
    """
    return as_code(as_string(s, "s"))


@UNDECLARED
def eval_(expr: Any, envir: Any = None, enclos: Any = None) -> Any:
    """The value of quoted code. Anything else, a string too, is its own value.

    A name is looked up in `envir` and `enclos` (lists, dicts or data frames), then where the call stands,
    then in rstyle. The code is R, so its subscripts count from 1. It cannot loop, or assign your variables.

    >>> a = 2
    >>> print_(eval_(quote("a * x^2"), list_(x=c(1, 3))))
    [1]  2 18
    """
    if inherits(expr, "expression"):  # what was taken for a label must be code after all
        is_label = [isinstance(part, str) and part.startswith(MATHS_MARK) for part in expr]
        expr = _expression(
            as_code(part[1:]) if label else part for part, label in zip(expr, is_label, strict=True)
        )
    return r_copy(evaluate(expr, scope_for(Scope.of_caller(), envir, enclos)))


@procedure
def r_show_eval(expr: Any, envir: Any = None, enclos: Any = None) -> None:
    """R's `eval` at the top level, which prints the value unless the code made it invisible.

    >>> r_show_eval(quote("1 + 1")); r_show_eval(quote("print(3)"))
    [1] 2
    [1] 3
    """
    value = eval_(expr, envir, enclos)
    if is_visible.get():
        print_(value)


def _lines(expr: Any, width_cutoff: Any) -> list[str]:
    if not 20 <= (cutoff := as_count(width_cutoff, "width_cutoff")) <= 500:
        raise ValueError("'width_cutoff' must be between 20 and 500")
    if isinstance(expr, Closure):
        return function_lines(expr.defaults, expr.body)
    return [expr.name] if isinstance(expr, Symbol) else source_lines(expr, cutoff)


@traits(asks_type=True)
def deparse(expr: Any, width_cutoff: int = 60, *, nlines: int = -1) -> Any:
    """The R source of code or data: a string, or a vector of lines if it is much over `width_cutoff` long.

    >>> deparse(quote("m[,1]+2")), deparse(c(a=1.5, b=NA))
    ('m[, 1] + 2', 'c(a = 1.5, b = NA)')
    """
    lines = _lines(expr, width_cutoff)[: as_count(nlines, "nlines") if nlines > 0 else None]
    return lines[0] if len(lines) == 1 else strings_from(lines)


@traits("nothing", effects=True, asks_type=True)
def dput(x: Any, file: Any = "") -> None:
    """Write the R source that makes the value, to the console or to a file.

    >>> dput(data_frame(dose=c(0.5, 1)))
    structure(list(dose = c(0.5, 1)), class = "data.frame", row.names = c(NA,
    -2L))
    """
    cat("".join(f"{line}\n" for line in _lines(x, 60)), file=file)


@traits(asks_type=True)
def deparse1(expr: Any, collapse: str = " ", width_cutoff: int = 500) -> str:
    """As `deparse`, but always one string.

    >>> deparse1(seq(1, 3))
    '1:3'
    """
    return as_string(collapse, "collapse").join(_lines(expr, width_cutoff))


@pure
def D(expr: Any, name: str) -> Any:
    """The derivative of an expression, or of a string of R code, with respect to the variable `name`.

    >>> D("a * x^2 + sin(x)", "x")
    a * (2 * x) + cos(x)
    """
    code = expr[0] if inherits(expr, "expression") and len(expr) else as_code(expr)
    with deep_recursion():
        return derivative(code, as_string(name, "name"))

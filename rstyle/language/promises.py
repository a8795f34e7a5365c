"""What the caller wrote for the arguments of the user's own function, for `substitute`."""

import ast
import inspect
from types import FrameType
from typing import Any, NamedTuple

from rstyle.language.call_text import code_or_name
from rstyle.language.calls import DOTS, match_arguments
from rstyle.language.lookup import users_frames
from rstyle.printing.argument_text import CallSite
from rstyle.printing.r_spelling import r_text
from rstyle.values.conditions import is_ours
from rstyle.values.quoted import EMPTY, Symbol
from rstyle.values.rlist import RList
from rstyle.values.traits import pure

_LOOPS = {"lapply", "sapply", "vapply"}
_PYTHONS_LOOPS = {"list", "max", "min", "next", "sorted", "sum", "tuple"}
"""Builtins that may call a function with no frame between, as in `list(map(f, x))`."""


def r_label(value: Any, text: str) -> Any:
    """The value. A title or a print-out that names this argument shows `text`, and not the Python.

    >>> x = c(1, 5, 2, 8)
    >>> hist(r_label(x[1:], "x[-1]"), plot=False).xname
    'x[-1]'
    """
    return value


class _Unevaluated(NamedTuple):
    text: str


@pure
def r_quoted(text: str) -> Any:
    """An argument that is never evaluated, for a function that only asks `substitute` for its R code.

    >>> def code_of(x): return substitute("x")
    >>> code_of(r_quoted("a[1] + b"))
    a[1] + b
    """
    return _Unevaluated(text)


def written_arguments() -> dict[str, Any]:
    """The variables of the user's running function, each parameter as the code of its argument."""
    frames = (frame for frame in users_frames() if _parameters(frame) or frame.f_code.co_name != "<lambda>")
    frame = next(frames, None)  # a lambda without parameters only delays a part of its function
    if frame is None or not frame.f_code.co_flags & inspect.CO_NEWLOCALS:
        return {}
    variables = {name: EMPTY if value is ... else value for name, value in frame.f_locals.items()}
    parameters, arguments = _parameters(frame), _arguments(frame)
    if arguments is None:
        variables |= {
            name: Symbol(name) for name in parameters if type(variables.get(name)) is not _Unevaluated
        }
        arguments = []
    taken = match_arguments(parameters, [keyword for keyword, _ in arguments])
    variables |= {
        name: code_or_name(text)
        for name, (_, text) in zip(taken, arguments, strict=True)
        if type(variables.get(name)) is not _Unevaluated
    }
    variables.pop(DOTS, None)
    if DOTS in parameters:
        extra = [argument for name, argument in zip(taken, arguments, strict=True) if name == DOTS]
        variables[DOTS] = RList([code_or_name(text) for _, text in extra], [keyword for keyword, _ in extra])
    return {name: code_or_name(x.text) if type(x) is _Unevaluated else x for name, x in variables.items()}


def _parameters(frame: FrameType) -> list[str]:
    code = frame.f_code
    names = code.co_varnames[: code.co_argcount + code.co_kwonlyargcount]
    dots = [DOTS] if code.co_flags & (inspect.CO_VARARGS | inspect.CO_VARKEYWORDS) else []
    return [*names[: code.co_argcount], *dots, *names[code.co_argcount :]]


def _arguments(frame: FrameType) -> list[tuple[str, str]] | None:
    """The keyword and the R text of each argument in the call that made the frame, if they can be told."""
    caller, between = frame.f_back, set()
    while caller and is_ours(caller):
        between.add(caller.f_code.co_name)
        caller = caller.f_back
    if between & _LOOPS:
        return [("", "X[[i]]")]
    if not caller or not (found := CallSite(caller).call()):
        return None
    call, names = found
    positional = call.args[1:] if "r_call" in names else call.args
    is_passed_on = between == {"r_call"} or "run" in between  # which is how a generic reaches its method
    if (between and not is_passed_on) or names & _PYTHONS_LOOPS:
        return None
    if any(isinstance(node, ast.Starred) for node in positional) or not all(
        given.arg for given in call.keywords
    ):
        return None
    return [("", r_text(node)) for node in positional] + [
        (str(given.arg), r_text(given.value)) for given in call.keywords
    ]

"""Putting values, or other code, into code."""

from collections.abc import Callable, Mapping
from typing import Any

from rstyle.language.calls import DOTS
from rstyle.language.subscripts import r_copy
from rstyle.values.atoms import elements
from rstyle.values.attributes import names_of
from rstyle.values.quoted import Call, Symbol, is_call_of, is_named
from rstyle.values.rlist import RList


def substituted(code: Any, values: Mapping[str, Any]) -> Any:
    """The code with these values for its names. The value of `...` is a list, whose elements go in."""
    if isinstance(code, Symbol):
        value = values.get(code.name, code)
        return next(iter(value), None) if code.name == DOTS and value is not code else r_copy(value)
    return _rebuilt(
        code,
        lambda part: substituted(part, values),
        lambda part: values[DOTS] if is_named(part, DOTS) and DOTS in values else None,
    )


def filled_in(code: Any, value_of: Callable[[Any], Any], splice: bool) -> Any:
    """The code with the value of each `.(x)`, and if `splice` with the elements of each `..(x)`."""
    if is_call_of(code, ".") and code.arguments:
        return r_copy(value_of(code.arguments[0]))
    if is_call_of(code, "function") and isinstance(defaults := code.arguments[0], RList):
        defaults = RList([filled_in(each, value_of, splice) for each in defaults], names_of(defaults))
        code = Call("function", [defaults, *code.arguments[1:]])

    def spliced(part: Any) -> Any:
        if not (splice and is_call_of(part, "..") and part.arguments):
            return None
        return RList(elements(value := value_of(part.arguments[0])), names_of(value))

    return _rebuilt(code, lambda part: filled_in(part, value_of, splice), spliced)


def _rebuilt(code: Any, changed: Callable[[Any], Any], spliced: Callable[[Any], RList | None]) -> Any:
    """A call with each part changed, unless `spliced` gives a list of arguments to stand in its place."""
    if not isinstance(code, Call):
        return code
    function = changed(code.function)
    arguments: list[Any] = []
    keywords: list[str] = []
    for argument, keyword in zip(code.arguments, code.keywords, strict=True):
        if (items := spliced(argument)) is None:
            arguments.append(changed(argument))
            keywords.append(keyword)
        else:
            arguments += items
            keywords += names_of(items) or [""] * len(items)
    return Call(function, arguments, keywords)

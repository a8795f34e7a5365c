"""What a public function does first: look for a formula or a user's method, and catch a wrong keyword."""

import functools
import inspect
from collections.abc import Callable, Iterable
from types import FrameType
from typing import Any, NamedTuple

from rstyle.loading import WAITING, Deferred, listed_names
from rstyle.values.classes import call_generic, goes_to_user
from rstyle.values.foreign import is_foreign_frame
from rstyle.values.generics import GENERICS, USERS_METHODS, inherits
from rstyle.values.quoted import Call, is_call_of
from rstyle.values.signatures import show_plainly
from rstyle.values.traits import Function, traits_of

_GENERICS = {name.replace(".", "_"): name for name in GENERICS - {"c", "sum", "min", "max"}}
"""Those four are called too often to be wrapped for this alone, and look for a user's method themselves."""
PUBLISHED: dict[str, Any] = {}
"""All that `from rstyle import *` brings, for R code that is evaluated."""
PACKAGED: dict[str, dict[str, Any]] = {}
"""The functions of each package's module that has been imported, in the order of the imports."""


class Label(str):
    """A keyword that is equal to no other, so that a call may have it twice."""

    __eq__, __hash__ = object.__eq__, object.__hash__


FRAME_OPTIONS = frozenset({"row_names", "check_names", "check_rows", "fix_empty_names", "make_row_names"})
"""Options of `data_frame`, `cbind` and `rbind`. R spells them with dots, so in R code these name columns."""


class ColumnLabel(Label):
    """A keyword that the parameter of its name does not take."""

    __hash__ = object.__hash__

    def __eq__(self, other: object) -> bool:
        return self is other


def as_label(text: str) -> Label:
    return ColumnLabel(text) if text in FRAME_OPTIONS else Label(text)


class FormulaForm(NamedTuple):
    """What a public function does when it is given a formula."""

    function: Callable[..., Any]
    """It takes the formula and the data, and then arguments of its own."""
    replaced: list[str]
    """The public function's leading parameters, whose place those two take."""
    is_first: bool
    """Whether the formula may come first. It may always follow a data frame, as in a pipe."""


FORMULA_FORMS: dict[str, FormulaForm] = {}
_FORMULA_TYPES = (str, Call)


def formula_form(
    public: Callable[..., Any], replaced: str, is_first: bool = True
) -> Callable[[Function], Function]:
    """Register a function as the formula form of a public one. `replaced` is as in "x y"."""

    def register(function: Function) -> Function:
        FORMULA_FORMS[public.__name__] = FormulaForm(function, replaced.split(), is_first)
        return function

    return register


def unknown_keyword(function: str, keyword: str, known: Iterable[str]) -> TypeError:
    """The error to raise when `function` is given a keyword that is not among `known`."""
    import difflib

    def likeness(name: str) -> tuple[bool, float]:
        # R lets a name be cut short, so an abbreviation is the likeliest slip.
        return name.startswith(keyword), difflib.SequenceMatcher(None, keyword, name).ratio()

    nearest = max(known, key=likeness, default=None)
    advice = f" Did you mean {nearest!r}?" if nearest else ""
    return TypeError(f"{function}() got an unexpected keyword argument {keyword!r}.{advice}")


def publish(namespace: dict[str, Any], deferred: Iterable[str]) -> list[str]:
    """Wrap the package's public functions, add those of the deferred folders, and list all public names."""
    if not PUBLISHED:  # `%reload_ext rstyle` comes here a second time
        for name, value in namespace.items():
            if name[0] != "_" and not inspect.ismodule(value):
                PUBLISHED[name] = _published(name, value)
        for folder in (f"rstyle.{name}" for name in deferred):
            WAITING.append(folder)
            PUBLISHED.update({name: Deferred(folder, name, _published) for name in listed_names(folder)})
    namespace.update(PUBLISHED)
    return sorted(PUBLISHED)


def _published(name: str, value: Any) -> Any:
    if not name.startswith("r_"):  # the translator's helpers are called by position, from inner loops
        value = _suggesting_keywords(value)
    return show_plainly(_taking_formulas(value, FORMULA_FORMS[name]) if name in FORMULA_FORMS else value)


def publish_package(namespace: dict[str, Any]) -> None:
    """Make the functions in a package's `__all__` suggest keywords, and let evaluated code see them."""
    module = namespace["__name__"]
    wrapped = functools.cache(_suggesting_keywords)  # once for a function that has two names
    PACKAGED[module] = {name: show_plainly(wrapped(namespace[name])) for name in namespace["__all__"]}
    for name, function in PACKAGED[module].items():
        if function is not namespace[name]:
            function.__module__ = module  # where pickle finds it
    namespace.update(PACKAGED[module])


def public_function(name: str) -> Any:
    """The function of that Python name, at the top level or in an imported package, or None."""
    return next((table[name] for table in (PUBLISHED, *PACKAGED.values()) if name in table), None)


def is_packaged(name: str, value: object) -> bool:
    """Whether a variable holds a package's function of that name, and so is none of the user's."""
    return any(name in functions and functions[name] is value for functions in PACKAGED.values())


def is_wrapper(frame: FrameType) -> bool:
    """Whether the frame is that of a wrapper which `publish` put around a function."""
    return frame.f_globals is globals()


def _suggesting_keywords(function: Any) -> Any:
    """Wrap a public function so that it is generic if R's is, and an unknown keyword gets a suggestion."""
    if not inspect.isfunction(function):
        return function
    code, generic = function.__code__, _GENERICS.get(function.__name__.rstrip("_"), "")
    takes_any = code.co_flags & inspect.CO_VARKEYWORDS
    if takes_any and not generic:
        return function
    known = code.co_varnames[: code.co_argcount + code.co_kwonlyargcount]

    def suggesting(*args: Any, **kwargs: Any) -> Any:
        if not kwargs:
            return function(*args)
        try:
            return function(*args, **kwargs)
        except TypeError:
            for keyword in kwargs:
                if keyword not in known and not takes_any:
                    raise unknown_keyword(function.__name__, keyword, known) from None
            raise

    def dispatching(*args: Any, **kwargs: Any) -> Any:
        if USERS_METHODS and goes_to_user(generic, args, kwargs):
            return call_generic(generic, function, args, kwargs)
        return suggesting(*args, **kwargs) if kwargs else function(*args)

    public = functools.wraps(function)(dispatching if generic else suggesting)
    public.__module__ = "rstyle"  # where pickle finds it
    return public


def _is_formula(x: object) -> bool:
    return "~" in x if isinstance(x, str) else is_call_of(x, "~")


def _taking_formulas(function: Callable[..., Any], form: FormulaForm) -> Callable[..., Any]:
    """Wrap a public function so that a call with a formula goes to its formula form."""

    @functools.wraps(function)
    def public(*args: Any, **kwargs: Any) -> Any:
        if args and not isinstance(args[0], _FORMULA_TYPES):
            second = args[1] if len(args) > 1 else kwargs.get(form.replaced[-1])
            if not isinstance(second, _FORMULA_TYPES):
                return function(*args, **kwargs)
        leading, named = list(args), dict(kwargs)
        for position, name in enumerate(form.replaced):
            if (
                position == len(leading)
                and name in named
                and not (position and form.is_first and "data" in named)
            ):
                leading.append(named.pop(name))
        if (
            leading[1:]
            and _is_formula(leading[1])
            and (inherits(leading[0], "data.frame") or is_foreign_frame(leading[0]))
        ):
            leading[:2] = leading[1::-1]
        elif "formula" in named:
            leading.insert(0, named.pop("formula"))
        elif not (form.is_first and leading and isinstance(leading[0], _FORMULA_TYPES)) or not (
            _is_formula(leading[0]) or "data" in named
        ):
            return function(*args, **kwargs)
        try:
            return form.function(*leading, **named)
        except TypeError as error:
            known = [*inspect.signature(form.function).parameters, *inspect.signature(function).parameters]
            for keyword in () if traits_of(function).graphical else named.keys() - {*known}:
                if repr(keyword) in str(error):
                    raise unknown_keyword(function.__name__, keyword, known) from None
            raise

    public.__module__, public.__doc__ = "rstyle", _with_formula_call(function, form)
    return public


def _with_formula_call(function: Callable[..., Any], form: FormulaForm) -> str | None:
    """The docstring, and before its example the arguments of the formula form, which the signature lacks."""
    if not function.__doc__ or not form.is_first:
        return function.__doc__
    code = form.function.__code__
    by_position = code.co_varnames[: code.co_argcount]
    by_name = [f"{name}=" for name in code.co_varnames[code.co_argcount :][: code.co_kwonlyargcount]]
    rest = ["..."] if code.co_flags & inspect.CO_VARKEYWORDS else []
    text, mark, example = function.__doc__.partition(">>>")
    call = f"{function.__name__}({', '.join([*by_position, *by_name, *rest])})"
    indent = text.rpartition("\n")[2]
    return f"{text}With a formula, the call is `{call}`.\n\n{indent}{mark}{example}"

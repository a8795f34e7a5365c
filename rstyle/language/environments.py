"""Environments as tables, and variables by their names."""

from collections.abc import Callable
from typing import Any

from rstyle.iteration import lapply
from rstyle.language.classes import mode as mode_name
from rstyle.language.guards import delayed
from rstyle.language.lookup import Scope, as_table
from rstyle.language.namespaces import globalenv, is_global
from rstyle.language.subscripts import r_copy
from rstyle.printing.words import words_of
from rstyle.strings import grep
from rstyle.values.atoms import elements
from rstyle.values.coerce import as_flag
from rstyle.values.conditions import users_frame, warn
from rstyle.values.environment import Environment, variable_name
from rstyle.values.rlist import RList
from rstyle.values.shaping import strings_from
from rstyle.values.traits import predicate, procedure, pure, traits
from rstyle.values.visibility import invisible

_ABSENT: Any = object()
_EMPTY = Environment({}, None, "R_EmptyEnv")


def _checked(envir: Any, argument: str = "envir") -> Environment:
    if not isinstance(envir, Environment):
        raise TypeError(f"'{argument}' must be an environment, not {envir!r:.60}")
    return envir


@pure
def emptyenv() -> Environment:
    """The environment that has nothing in it, and no parent.

    >>> exists("pi", new_env(parent=emptyenv()))
    False
    """
    return _EMPTY


@pure
def new_env(hash: bool = True, parent: Environment | None = None, size: int = 29) -> Environment:
    """An empty table of variables, which every holder shares. `hash` and `size` only tune R's speed.

    What it lacks, `get` and `exists` look for in `parent`: by default the caller's module, and then rstyle.

    >>> counts = new_env(); same = counts
    >>> same.heads = 1
    >>> counts["heads"]
    1
    """
    return Environment({}, globalenv() if parent is None else _checked(parent, "parent"))


@predicate
def is_environment(x: Any) -> bool:
    """Whether the value is an environment.

    >>> is_environment(new_env())
    True
    """
    return isinstance(x, Environment)


@pure
def parent_env(env: Environment) -> Environment:
    """The environment in which this one looks next.

    >>> environmentName(parent_env(new_env()))
    'R_GlobalEnv'
    """
    if not (parent := _checked(env, "env")._parent):
        raise ValueError(f"{env} has no parent in rstyle")
    return parent


@pure
def environmentName(env: Environment) -> str:
    """The name of the global or the empty environment, and "" for any other.

    >>> environmentName(emptyenv())
    'R_EmptyEnv'
    """
    return _checked(env, "env")._name


@traits(effects=True)
def list2env(x: Any, envir: Environment | None = None, parent: Environment | None = None) -> Environment:
    """Put a named list's elements in an environment, which by default is a new one.

    >>> list2env(list_(a=1, b=2)).b
    2
    """
    target, table = new_env(parent=parent) if envir is None else _checked(envir), as_table(x, "x")
    if len(x) and not table:
        raise ValueError("'x' must have names")
    for name, value in table.items():
        target[name] = r_copy(value)
    return target


@pure
def as_environment(x: Any) -> Environment:
    """A named list as an environment with no parent.

    >>> ls(as_environment(list_(b=1, a=2)))
    [1] "a" "b"
    """
    return x if isinstance(x, Environment) else list2env(x, parent=_EMPTY)


def _place(*given: Any) -> Environment | None:
    """The first of the arguments that says where. R's -1 is the caller's place, and 1 the global one."""
    for where in given:
        if isinstance(where, int | float) and where in (1, -1):
            return globalenv() if where == 1 else None
        if where is not None:
            return as_environment(where) if isinstance(where, RList) else _checked(where)
    return None


def _changed_place(function: str, *given: Any) -> Environment:
    if place := _place(*given):
        return place
    frame = users_frame()
    if frame.f_locals is not frame.f_globals:
        raise ValueError(f"within a function, {function}() needs an environment")
    return globalenv()


def _found(x: Any, place: Environment | None, mode: str, inherits: Any) -> Any:
    name, inherits = variable_name(x), as_flag(inherits, "inherits")
    scope = Scope.of_caller() if place is None else None
    if scope and not inherits:
        place, scope = _changed_place("looking in one place"), None
    for each in () if not place else place._lineage() if inherits else [place]:
        if name in each and mode in ("any", mode_name(each[name])):
            return each[name]
        scope = Scope(()) if inherits and is_global(each) else None  # which has only rstyle's names
    try:
        value = scope.find(name, function=mode == "function") if scope else _ABSENT
    except ValueError:
        return _ABSENT
    return value if mode in ("any", mode_name(value)) else _ABSENT


@predicate
def exists(x: str, where: Any = None, envir: Any = None, *, mode: str = "any", inherits: bool = True) -> bool:
    """Whether there is a variable of this name: in an environment, or by default where the call stands.

    >>> exists("pi"), exists("pi", new_env(), inherits=False)
    (True, False)
    """
    return _found(x, _place(envir, where), mode, inherits) is not _ABSENT


@pure
def get(x: str, pos: Any = None, envir: Any = None, mode: str = "any", inherits: bool = True) -> Any:
    """The value of the variable of this name. It is looked for as by `exists`.

    >>> print_(get("+")(1, 2))
    [1] 3
    """
    if (value := _found(x, _place(envir, pos), mode, inherits)) is _ABSENT:
        raise ValueError(f"object {variable_name(x)!r} not found")
    return r_copy(value)


@pure
def get0(x: str, envir: Any = None, mode: str = "any", inherits: bool = True, ifnotfound: Any = None) -> Any:
    """As `get`, but `ifnotfound` where there is no such variable.

    >>> get0("heads", new_env(), ifnotfound=0)
    0
    """
    value = _found(x, _place(envir), mode, inherits)
    return ifnotfound if value is _ABSENT else r_copy(value)


@pure
def mget(
    x: Any, envir: Any = None, mode: str = "any", ifnotfound: Any = ..., inherits: bool = False
) -> RList:
    """The values of several variables, as a named list. `ifnotfound` is recycled over those that are absent.

    >>> unlist(mget(c("a", "z"), list2env(list_(a=1)), ifnotfound=0))
    a z
    1 0
    """
    names, values = words_of(x), []
    spare = [] if ifnotfound is ... else elements(ifnotfound)
    for position, name in enumerate(names):
        if (value := _found(name, _place(envir), mode, inherits)) is _ABSENT:
            if not spare:
                raise ValueError(
                    f"value for \N{LEFT SINGLE QUOTATION MARK}{name}\N{RIGHT SINGLE QUOTATION MARK} not found"
                )
            value = value(name) if callable(value := spare[position % len(spare)]) else value
        values.append(r_copy(value))
    return RList(values, names)


@traits(effects=True, visible=False)
def assign(x: str, value: Any, pos: Any = None, envir: Any = None, inherits: bool = False) -> Any:
    """Set the variable of this name: in an environment, or at the top level in the caller's module.

    With `inherits`, it is set in the first parent that has it, and failing that in the module.

    >>> e = new_env(); assign("n", 5, e); e.n
    5
    """
    name, place = variable_name(x), _changed_place("assign", envir, pos)
    while as_flag(inherits, "inherits") and name not in place and not is_global(place):
        place = place._parent or globalenv()
    place[name] = r_copy(value)
    return invisible(value)


@pure
def ls(
    name: Any = None, *, envir: Any = None, all_names: bool = False, pattern: str = "", sorted: bool = True
) -> Any:
    """The names of an environment's variables, always sorted. Those that start with a dot need `all_names`.

    >>> ls(list2env(list_(b=1, a=2)))
    [1] "a" "b"
    """
    names = _changed_place("ls", envir, name)._names(as_flag(all_names, "all_names"))
    return strings_from(words_of(grep(pattern, names, value=True)) if pattern and names else names)


@procedure
def rm(*names: str, list: Any = None, envir: Any = None) -> None:
    """Remove the variables of these names from an environment.

    >>> e = list2env(list_(a=1, b=2)); rm("a", envir=e); ls(e)
    [1] "b"
    """
    place = _changed_place("rm", envir)
    for name in [*names, *words_of(list)]:
        if variable_name(name) in place:
            del place[name]
        else:
            warn(f"object {name!r} not found")


@traits(calls={"FUN": "anything"})
def eapply(
    env: Environment, FUN: Callable[..., Any], *args: Any, all_names: bool = False, **kwargs: Any
) -> Any:
    """`lapply` over an environment's variables, in the order of their names.

    >>> unlist(eapply(list2env(list_(b=4, a=9)), sqrt))
    a b
    3 2
    """
    return lapply(_checked(env, "env")._as_list(as_flag(all_names, "all_names")), FUN, *args, **kwargs)


@traits(effects=True)
def local(expr: Callable[[], Any]) -> Any:
    """Call `expr`, whose variables, like any function's, are its own.

    >>> local(lambda: 1 + 1)
    2
    """
    return delayed(expr)()

"""What a user's function reads from outside itself, found afresh at every call.

Data is passed in, so changing it costs nothing. Anything else, such as a helper or the type of a
global, is part of the key under which the compiled program is kept.
"""

import builtins
import dis
import functools
import inspect
from collections.abc import Callable, Iterator
from types import CellType, CodeType, FunctionType, ModuleType
from typing import Any, NamedTuple, NoReturn, TypeAlias

from rstyle.jit.compiler.pipeline import compile_lazily, is_compiled, kind_of
from rstyle.jit.compiler.slots import Slots
from rstyle.jit.decorated import DECORATED
from rstyle.jit.given import Given, elements_of
from rstyle.jit.library import stand_in_for
from rstyle.jit.messages import Place, refusal
from rstyle.values.scalars import NA

Recipe: TypeAlias = Callable[[Slots], object]
"""Makes what compiled code sees in place of a value."""

NUMBA_KNOWS = ("math", "numpy", "operator", "_operator", "builtins")
OTHER_GENERATORS = ("random", "numpy.random")


class Use(NamedTuple):
    path: tuple[str, ...]  # a name, and the attributes then taken from it
    line: int


@functools.lru_cache(maxsize=1024)
def _uses(code: CodeType, file: str) -> list[Use]:
    """The globals and enclosing variables that the code reads."""
    return list({use.path: use for use in reversed(list(_scan(code, code.co_freevars)))}.values())[::-1]


def _scan(code: CodeType, enclosing: tuple[str, ...]) -> Iterator[Use]:
    path: tuple[str, ...] = ()
    line = code.co_firstlineno
    for step in dis.get_instructions(code):
        if path and step.opname in ("LOAD_ATTR", "LOAD_METHOD"):
            path += (step.argval,)
            continue
        if path and step.opname != "EXTENDED_ARG":
            yield Use(path, line)
            path = ()
        line = (step.positions and step.positions.lineno) or line
        outside = step.opname.endswith("_GLOBAL") or (
            step.opname.endswith("_DEREF") and step.argval in enclosing
        )
        if outside and not step.opname.startswith("LOAD"):
            raise refusal(
                Place(code.co_filename, line),
                f"it assigns to the outer variable '{step.argval}'; return the value instead",
            )
        if outside:
            path = (step.argval,)
        elif isinstance(step.argval, CodeType):
            yield from _scan(step.argval, tuple(set(enclosing) & set(step.argval.co_freevars)))


class Survey:
    def __init__(self) -> None:
        self.data: list[object] = []
        self.kinds: list[object] = []
        self.key: list[object] = []
        self.names: dict[int, str] = {}
        """For the library functions and modules in the key, by `id`, names that hold in any process."""
        self.given = Given()
        self._functions: dict[FunctionType, Recipe] = {}

    def function(self, function: FunctionType) -> Recipe:
        function = function.__dict__["__wrapped__"] if function in DECORATED else function
        code = function.__code__
        if function in self._functions:
            self.key.append(list(self._functions).index(function))
            return self._functions[function]
        self.key += [code, code.co_filename]
        defaults: list[Recipe] = []
        recipes: dict[str, Recipe] = {}
        made: list[object] = []

        def make(slots: Slots) -> object:
            if not made:
                cells = {name: CellType() for name in code.co_freevars}
                names = {"__name__": "__main__"}  # a module that is sure to be there when the code is loaded
                values = tuple(default(slots) for default in defaults)
                copy = FunctionType(_all_positional(code), names, None, values, tuple(cells.values()))
                made.append(compile_lazily(copy))  # before its globals, as they may lead back to it
                for name, recipe in recipes.items():
                    if name in cells:
                        cells[name].cell_contents = recipe(slots)
                    else:
                        copy.__globals__[name] = recipe(slots)
            return made[0]

        self._functions[function] = make
        recipes |= self._members(_lookup_in(function), _uses(code, code.co_filename), code.co_filename)
        for parameter in inspect.signature(function, follow_wrapped=False).parameters.values():
            if defaults or parameter.default is not parameter.empty:
                defaults.append(self._default(parameter, Place(code.co_filename, code.co_firstlineno)))
        return make

    def _default(self, parameter: inspect.Parameter, place: Place) -> Recipe:
        value = parameter.default
        if value is parameter.empty or type(value) in (bool, int, float, str):
            self.key.append(repr(value))  # which tells 1 from 1.0
            return lambda slots: value
        return self.value(value, parameter.name, place, [])

    def _members(self, lookup: Callable[[str], object], uses: list[Use], file: str) -> dict[str, Recipe]:
        recipes = {}
        for (name, *_), line in uses:
            if name not in recipes:
                further = [
                    Use(use.path[1:], use.line) for use in uses if use.path[0] == name and use.path[1:]
                ]
                try:
                    value = lookup(name)
                except (AttributeError, KeyError, ValueError):
                    raise refusal(Place(file, line), f"name '{name}' is not defined") from None
                recipes[name] = self.value(value, name, Place(file, line), further)
        return recipes

    def value(self, value: Any, name: str, place: Place, attributes: list[Use]) -> Recipe:
        if isinstance(value, ModuleType):
            return self._module(value, place, attributes)
        if value is None or is_compiled(value):
            return self._constant(value)
        if not callable(value):
            index = len(self.data)
            self.data.append(elements_of(value))
            kind = kind_of(self.data[-1]) or _refuse_data(value, name, place)
            self.kinds.append(self.given.kind_of(value, kind))
            self.key += [self.kinds[-1], value is NA]
            return lambda slots: slots.slot(index, value is NA)
        owner = getattr(value, "__self__", value)  # np.random's functions are methods
        home = getattr(value, "__module__", None) or type(owner).__module__
        if home.startswith(OTHER_GENERATORS) and home.partition(".")[0] in ("random", "numpy"):
            raise refusal(
                place, f"{name}() would not follow its seed when compiled; use runif, rnorm or sample"
            )
        if home.partition(".")[0] == "rstyle":
            stand_in = stand_in_for(getattr(value, "__wrapped__", value))
            if stand_in is None:
                raise refusal(place, f"{name}() cannot be compiled; call it outside the @jit function")
            return self._constant(stand_in, f"{home}.{value.__name__}")
        if isinstance(value, FunctionType) and home.partition(".")[0] != "numpy":
            return self.function(value)
        simple_class = isinstance(value, type) and issubclass(value, tuple | Exception)
        if not simple_class and home.partition(".")[0] not in NUMBA_KNOWS:
            raise refusal(place, f"'{name}' is not a plain function, so it cannot be compiled")
        is_known = home.partition(".")[0] in NUMBA_KNOWS and hasattr(value, "__name__")
        return self._constant(value, f"{home}.{value.__name__}" if is_known else "")

    def _constant(self, value: object, name: str = "") -> Recipe:
        if name:
            self.names[id(value)] = name
        self.key.append(value)
        return lambda slots: value

    def _module(self, module: ModuleType, place: Place, attributes: list[Use]) -> Recipe:
        recipes = self._members(functools.partial(getattr, module), attributes, place.file)
        if module.__name__.partition(".")[0] in NUMBA_KNOWS:
            return self._constant(module, module.__name__)

        def make(slots: Slots) -> ModuleType:
            copy = ModuleType(module.__name__)
            copy.__dict__.update({name: recipe(slots) for name, recipe in recipes.items()})
            return copy

        return make


def _all_positional(code: CodeType) -> CodeType:
    """The code with its keyword-only parameters made ordinary, as numba mishandles them."""
    return code.replace(co_argcount=code.co_argcount + code.co_kwonlyargcount, co_kwonlyargcount=0)


def _lookup_in(function: FunctionType) -> Callable[[str], object]:
    def lookup(name: str) -> object:
        free = function.__code__.co_freevars
        if name in free and function.__closure__:
            return function.__closure__[free.index(name)].cell_contents
        return function.__globals__[name] if name in function.__globals__ else vars(builtins)[name]

    return lookup


def _refuse_data(value: object, name: str, place: Place) -> NoReturn:
    what = f"of type {type(value).__name__}"
    if isinstance(value, list):
        what = "a list that is empty, nested or mixes types"
    elif isinstance(value, int):
        what = "an integer beyond 64 bits"
    elif type(value).__module__ == "numpy" and hasattr(value, "dtype"):
        what = f"of type {value.dtype}"
    raise refusal(place, f"'{name}' is {what}; use a number or an array, such as c(...) makes")

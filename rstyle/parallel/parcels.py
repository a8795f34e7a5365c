"""Packing functions and values for another process.

cloudpickle does most of it: a function goes with copies of the variables that it names. This adds the
variables that only a formula names, the source that labels are read from, and rstyle's own closures.
"""

import dis
import importlib
import io
import linecache
import marshal
import os
import pickle
import re
from collections.abc import Mapping, Sequence
from types import CellType, CodeType, FunctionType, ModuleType
from typing import Any, NamedTuple

import cloudpickle
import numpy as np

from rstyle.jit.auto.loops import TRANSLATIONS
from rstyle.jit.decorated import DECORATED
from rstyle.jit.decorator import jit
from rstyle.language.lookup import spellings
from rstyle.values.keywords import PUBLISHED

_READERS = {"as_formula", "do_call", "eval_", "exists", "formula", "get", "match_fun", "mget", "reformulate"}
"""Functions that may take any string for the name of a variable."""
_OUR_FOLDER = os.path.dirname(os.path.dirname(__file__)) + os.sep
_WORD = re.compile(r"[\w.]+")


class Parcel(NamedTuple):
    data: bytes
    words: frozenset[str]
    """The names and strings in the user's code, and the names of the functions that it holds."""
    libraries: frozenset[str]
    """The modules that it refers to. Their variables are not copied."""
    formulas: frozenset[str]


def _module_of(function: FunctionType) -> str:
    return str(function.__globals__.get("__name__"))


def _strings(constants: Sequence[Any]) -> set[str]:
    nested = (_strings(each) for each in constants if isinstance(each, tuple))
    return {each for each in constants if isinstance(each, str)}.union(*nested)


class _Packer(cloudpickle.Pickler):  # type: ignore[misc]
    def __init__(self, file: io.BytesIO) -> None:
        super().__init__(file, pickle.HIGHEST_PROTOCOL)
        self.functions: list[FunctionType] = []
        self.files: set[str] = set()
        self.names: set[str] = set()
        self.words: set[str] = set()
        self.formulas: set[str] = set()
        self.libraries: set[str] = set()
        self.markers: dict[int, tuple[str, str]] = {}

    def persistent_id(self, x: Any) -> Any:
        if type(x) is str and "~" in x:
            self.formulas.add(x)
        return self.markers.get(id(x)) if type(x) is object else None

    def reducer_override(self, x: Any) -> Any:
        if type(x) is np.float64:  # NumPy's own way is several times slower
            return np.float64, (float(x),)
        if type(x) is CodeType:
            self._note_code(x)
            return marshal.loads, (marshal.dumps(x),)  # cloudpickle's way may drop the name of the file
        if isinstance(x, ModuleType):
            self.libraries.add(x.__name__)
        elif callable(x) and isinstance(getattr(x, "__name__", None), str):
            return self._function(x)
        return super().reducer_override(x)

    def _note_code(self, code: CodeType) -> None:
        if not code.co_filename.startswith(_OUR_FOLDER):
            self.files.add(code.co_filename)
            self.words |= {*code.co_names, *(strings := _strings(code.co_consts))}
            self.formulas |= {text for text in strings if "~" in text}
            self.names.update(code.co_names)
            steps = dis.get_instructions(code)
            self.libraries |= {step.argval for step in steps if step.opname == "IMPORT_NAME"}
            for constant in code.co_consts:
                if isinstance(constant, CodeType):
                    self._note_code(constant)

    def _function(self, x: Any) -> Any:
        if type(x) is FunctionType and x in DECORATED:
            return jit, (vars(x)["__wrapped__"],)
        reduced = super().reducer_override(x)
        if reduced is NotImplemented or isinstance(x, type):
            self.words.add(x.__name__)
            self.libraries.add(str(getattr(x, "__module__", None) or "builtins"))
        elif _module_of(x).startswith("rstyle."):
            return self._closure(x)
        else:
            self.functions.append(x)
        return reduced

    def _closure(self, x: FunctionType) -> Any:
        """One that rstyle made must see the receiver's own modules, and not copies of the sender's."""
        module = _module_of(x)
        self.markers |= {id(v): (module, name) for name, v in x.__globals__.items() if type(v) is object}
        labels = {name: getattr(x, name) for name in ("__name__", "__qualname__", "__module__")}
        state = labels | {"__defaults__": x.__defaults__, "__kwdefaults__": x.__kwdefaults__} | vars(x)
        return _new_closure, (module, x.__code__), (x.__closure__ or (), state), None, None, _fill_closure

    def named_in_text(self, nearby: Sequence[Mapping[str, Any]]) -> dict[tuple[FunctionType, str], Any]:
        """For each of the user's functions, the variables that a formula or other R code may mean."""
        texts = self.formulas | self.words if self.formulas or self.words & _READERS else ()
        names = {name for text in texts for word in _WORD.findall(text) for name in spellings(word)}
        homes = {id(function.__globals__): function for function in self.functions}
        return {
            (function, name): table[name]
            for function in homes.values()
            for table in (function.__globals__, *reversed(nearby))
            for name in sorted(names.intersection(table))
            if table[name] is not PUBLISHED.get(name, ...)
            and not name.startswith("__")
            and (table is function.__globals__ or name not in self.names)
        }


def _new_closure(module: str, code: CodeType) -> FunctionType:
    cells = tuple(CellType() for _ in code.co_freevars)
    return FunctionType(code, vars(importlib.import_module(module)), closure=cells)


def _fill_closure(function: FunctionType, state: tuple[Sequence[CellType], dict[str, Any]]) -> None:
    for cell, sent in zip(function.__closure__ or (), state[0], strict=True):
        if sent != CellType():
            cell.cell_contents = sent.cell_contents
    for name, value in state[1].items():
        setattr(function, name, value)


class _Unpacker(pickle.Unpickler):
    def persistent_load(self, marker: tuple[str, str]) -> Any:
        return getattr(importlib.import_module(marker[0]), marker[1])


def travel_problem(value: Any) -> str:
    try:
        _Packer(io.BytesIO()).dump(value)
    except Exception as error:  # a class may raise anything to say that it cannot be pickled
        return str(error) or type(error).__name__
    return ""


def pack(value: Any, nearby: Sequence[Mapping[str, Any]] = (), formulas: Sequence[str] = ()) -> Parcel:
    """`nearby` are the callers' local variables, the nearest first. `formulas` will be given to the value."""
    packer = _Packer(file := io.BytesIO())
    packer.formulas.update(formulas)
    packer.dump(value)
    tried: set[tuple[int, str]] = set()
    while more := {
        (function, name): variable
        for (function, name), variable in packer.named_in_text(nearby).items()
        if (id(function.__globals__), name) not in tried
    }:
        tried |= {(id(function.__globals__), name) for function, name in more}
        # A word may be a variable's name by chance, so one that cannot go is no error.
        packer.dump([(*place, variable) for place, variable in more.items() if not travel_problem(variable)])
    found = [frozenset(each) for each in (packer.words, packer.libraries, packer.formulas)]
    packer.dump(
        {name: (linecache.getlines(name), marshal.dumps(TRANSLATIONS.get(name))) for name in packer.files}
    )
    return Parcel(file.getvalue(), *found)


def unpack(data: Any) -> Any:
    unpacker = _Unpacker(io.BytesIO(data))
    value = unpacker.load()
    while isinstance(more := unpacker.load(), list):
        for function, name, variable in more:
            function.__globals__[name] = variable
    for name, (lines, code) in more.items():
        if translation := marshal.loads(code):  # without which its hot loops would not be compiled
            TRANSLATIONS[name] = translation
        else:
            TRANSLATIONS.pop(name, None)
        if linecache.getlines(name) != lines:
            linecache.cache[name] = (0, None, lines, name)
    return value

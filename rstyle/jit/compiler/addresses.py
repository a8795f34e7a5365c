"""Addresses in compiled code, in a form that another process can use.

The code holds a symbol in place of each. With the symbol goes the call that finds the address, which is
made again when the code is loaded.
"""

import functools
import os
from collections.abc import Callable, Hashable, Mapping
from typing import Any, TypeAlias

from llvmlite import binding, ir
from numba import types
from numba.extending import intrinsic

from rstyle.engine.vectorised import address
from rstyle.rng.state import STREAM

Finder: TypeAlias = tuple[Callable[..., int], tuple[Hashable, ...]]

FINDERS: dict[str, Finder] = {}
"""By symbol. This also keeps alive what the addresses belong to."""


def define(finders: Mapping[str, Finder]) -> None:
    for symbol, (find, arguments) in finders.items():
        binding.add_symbol(symbol, find(*arguments))
        FINDERS[symbol] = find, arguments


@functools.cache  # LLVM takes it that two symbols are two places
def _symbol(*finder: Any) -> str:
    define({(symbol := f"rstyle_address_{os.urandom(12).hex()}"): finder})
    return symbol


def found_by(builder: Any, find: Callable[..., int], *arguments: Hashable) -> Any:
    """Code for the address that a call gives. The function and its arguments must pickle."""
    symbol, module = _symbol(find, arguments), builder.module
    place = module.globals.get(symbol) or ir.GlobalVariable(module, ir.ArrayType(ir.IntType(8), 0), symbol)
    return builder.ptrtoint(place, ir.IntType(64))


def word_found_by(builder: Any, find: Callable[..., int], *arguments: Hashable, position: int = 0) -> Any:
    """A pointer to one of the words there."""
    word = ir.IntType(64)
    return builder.gep(
        builder.inttoptr(found_by(builder, find, *arguments), word.as_pointer()), [word(position)]
    )


def object_made_by(builder: Any, make: Callable[..., object], *arguments: Hashable) -> Any:
    """A pointer to the Python object that a call gives. The call is made only once."""
    return builder.inttoptr(found_by(builder, _identity, make, *arguments), ir.IntType(8).as_pointer())


@functools.cache
def _kept(make: Callable[..., object], *arguments: Hashable) -> object:
    return make(*arguments)


def _identity(make: Callable[..., object], *arguments: Hashable) -> int:
    return id(_kept(make, *arguments))


def for_compiled_code(find: Callable[[], int]) -> Any:
    """The function, for compiled Python to call."""

    @intrinsic
    def call(typing: Any) -> Any:
        return types.int64(), lambda context, builder, *_: found_by(builder, find)

    return call


def stream_address() -> int:
    return address(STREAM)

"""Raw memory for compiled loops, which take addresses so that a call costs nanoseconds.

These functions exist only in compiled code. They are defined in `intrinsics.py`, and only named here,
so that code which calls them can be found in the cache without importing numba.
"""

from collections.abc import Callable
from typing import Any, Literal

BLOCK = 128
PYTHON_FUNCTIONS: dict[Callable[..., Any], tuple[str, int, str]] = {}


def floats_at(address: int) -> Any:
    """The doubles that start at an address."""


def words_at(address: int) -> Any:
    """The 64-bit integers that start at an address."""


def bytes_at(address: int) -> Any:
    """The bytes that start at an address."""


def array_at(address: int, size: int) -> Any:
    """So many doubles at an address, as an array that does not own them."""


def scratch() -> Any:
    """The address of 32 words on the caller's stack."""


def block() -> Any:
    """The address of `BLOCK` words on the caller's stack."""


def row(model: tuple[float, ...], columns: int, index: int) -> Any:
    """Element `index` of as many `vectorised.Columns` as the model tuple has members."""


def unpack_flags(model: tuple[float, ...], bits: int) -> Any:
    """As many of an integer's low bits as the model tuple has members."""


def first_nan(values: tuple[float, ...]) -> Any:
    """The first NaN in a tuple of doubles, with its payload, or else 0."""


def call_address(address: int, words: tuple[int, ...]) -> Any:
    """Call the C function at an address with a tuple of integers."""


def python_api(name: str, arity: int, returns: Literal["word", "int", "void"] = "word") -> Callable[..., Any]:
    """A function of Python's C API, with objects passed as addresses."""

    def stub(*words: int) -> Any: ...

    PYTHON_FUNCTIONS[stub] = name, arity, returns
    return stub

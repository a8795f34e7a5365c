"""Signatures as `help`, IPython's `?` and the API reference show them: as a user would type the call."""

import inspect
from types import FunctionType
from typing import Any

_NOT_FINITE = {"inf": "Inf", "-inf": "-Inf", "nan": "NA"}


def _default_text(default: Any) -> str:
    if type(default) is float:
        return _NOT_FINITE.get(repr(default), repr(default))
    if inspect.isfunction(default) and not default.__name__.startswith(("_", "<")):
        return default.__name__
    # A user cannot name these, so the docstring says what happens without the argument.
    is_private = inspect.isfunction(default) or type(default) is object or default is ...
    return "..." if is_private else repr(default)


class _PlainParameter(inspect.Parameter):
    def __str__(self) -> str:
        if self.default is not self.empty:
            return f"{self.name}={_default_text(self.default)}"
        return str(inspect.Parameter(self.name, self.kind))

    def _format(self, **_: Any) -> str:  # what `help` calls in place of `str`, from Python 3.14
        return str(self)


class _PlainSignature(inspect.Signature):
    """Has the real defaults, and no annotations: NumPy's run to hundreds of characters each.

    It is filled in when it is first read, since filling them all would slow the import.
    """

    def __getattr__(self, name: str) -> Any:
        if (function := vars(self).get("function")) is None:
            raise AttributeError(name)
        function = inspect.unwrap(function)
        bare = FunctionType(function.__code__, {}, None, function.__defaults__, function.__closure__)
        bare.__kwdefaults__ = function.__kwdefaults__
        parameters = inspect.signature(bare).parameters.values()
        super().__init__([_PlainParameter(each.name, each.kind, default=each.default) for each in parameters])
        return super().__getattribute__(name)


def show_plainly(value: Any) -> Any:
    """Give a function a plain signature, and return it. Its `__annotations__` stay as they are."""
    if type(value) is FunctionType:
        signature = vars(value)["__signature__"] = _PlainSignature.__new__(_PlainSignature)
        vars(signature)["function"] = value
    return value

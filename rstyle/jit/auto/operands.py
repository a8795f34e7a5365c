"""What an expression stands for while a program is being made, and the instructions for calls and moves."""

import ast
import functools
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field, replace
from typing import Any

from rstyle.jit.auto import codes
from rstyle.jit.auto.catalogue import CHANGE_THEIR_FIRST, Argument, draws, form_of, may_be_repeated
from rstyle.jit.auto.program import Label, Meaning, Program, Register, Unsupported

VARYING: Any = object()


@dataclass(frozen=True)
class Value:
    """A register, as it is after so many `writes` to it. A steady value is the same throughout a run."""

    register: Register
    constant: Any = VARYING
    is_steady: bool = False
    is_spare: bool = False  # used once, so its buffer may be taken
    writes: int = 0


@dataclass
class Scope:
    """The names of one call of a user's function, whose body is copied into the program."""

    owner: int  # the function, among `Outside.functions`, whose globals and closure come last
    parent: "Scope | None" = None
    names: dict[str, Any] = field(default_factory=dict)
    declared_global: frozenset[str] = frozenset()
    assigned_once: frozenset[str] = frozenset()


@dataclass(frozen=True)
class Closure:
    """A user's function."""

    node: ast.FunctionDef | ast.Lambda
    scope: Scope
    defaults: Sequence[Any]


class Extras(dict[Any, Callable[[], Any]]):
    """What `*args` or `**kwargs` stands for: by position or keyword, the way to get each argument."""

    @classmethod
    def of(cls, arguments: Mapping[Any, Any]) -> "Extras":
        return cls({key: functools.partial(arguments.get, key) for key in arguments})


class Builder(Program):
    def __init__(self) -> None:
        super().__init__()
        self._writes: dict[Register, int] = {}
        self.draws = False
        self.steady: set[Register] = set()

    def constant(self, value: object) -> Value:
        self.constants.append((register := self.register(), value))
        return Value(register, value, is_steady=True)

    def current(self, variable: Register) -> Value:
        return Value(variable, is_steady=variable in self.steady, writes=self._writes.get(variable, 0))

    def register_of(self, value: object) -> Register:
        """Refuses a function, and a variable that has been assigned since it was read, as in `x + f()`."""
        if not isinstance(value, Value) or value.writes != self._writes.get(value.register, 0):
            raise Unsupported
        return value.register

    def note_write(self, variable: Register) -> None:
        self._writes[variable] = self._writes.get(variable, 0) + 1

    def move(self, variable: Register, value: Any) -> None:
        source = self.register_of(value)
        self.add(codes.MOVE, variable, source, option=codes.SPARE * value.is_spare)
        self.note_write(variable)

    def held(self, value: Value) -> Value:
        """A value that later assignments leave alone."""
        self.move(register := self.register(), value)
        return replace(self.current(register), is_spare=True)

    def require(self, value: Any, flags: int = 0, without: int = 0) -> None:
        """Leave the turn to Python unless there is a value, whose kind has some flags and lacks others."""
        if flags or without or not isinstance(value, Value) or value.constant is VARYING:
            option = flags << codes.FLAG_BITS | flags | without
            self.add(codes.REQUIRE, None, self.register_of(value), option=option)

    def jump_unless(self, test: Any, target: Label) -> None:
        self.jump(codes.JUMP_UNLESS, target, self.register_of(test))

    def call(
        self, function: Any, *given: Any, keywords: Mapping[str, Any] = {}, in_place: bool = False
    ) -> Value:
        """One of rstyle's or Python's functions. `in_place` allows one that changes its first argument."""
        values = [*given, *keywords.values()]
        meaning = Meaning(function, list(map(self.register_of, values)), list(keywords))
        if not may_be_repeated(function, len(given), meaning.keywords):
            raise Unsupported
        shown = [Argument(value) if value.constant is VARYING else value.constant for value in values]
        form = form_of(function, shown[: len(given)], dict(zip(keywords, shown[len(given) :], strict=True)))
        if in_place != (function.__name__ in CHANGE_THEIR_FIRST):
            raise Unsupported
        out, after = meaning.arguments[0] if in_place else self.register(), Label()
        is_steady = all(value.is_steady for value in values) and not draws(function)
        # Python's answer is kept for as long as the arguments stay the same.
        is_kept = is_steady or not (form or in_place or draws(function))
        for value in values if is_kept else ():
            if not value.is_steady:
                self.add(codes.CLEAR_IF_CHANGED, out, value.register, last := self.register())
                self.add(codes.MOVE, last, value.register)
        if is_kept:
            self.jump(codes.JUMP_IF_BOUND, after, out)
        elif form and form.code == codes.FIELD and values[1].is_steady:
            # `d$a` is fetched again only when `d` has changed, as it does while the loop fills it in.
            self.add(codes.JUMP_IF_ANSWERED, out, values[0].register, self.register()).target = after
            is_kept = True
        if form:
            operands = [x.value if isinstance(x, Argument) else self.constant(x) for x in form.operands]
            step = self.add(form.code, out, *(x.register for x in operands), option=form.option)
            step.loop = form.loop
        else:
            step = self.add(codes.IN_PYTHON, out)
        step.meaning, step.is_steady = meaning, is_steady
        self.draws |= draws(function)
        self.place(after)
        if in_place:
            self.note_write(out)
        return replace(self.current(out), is_steady=is_steady, is_spare=not is_kept)

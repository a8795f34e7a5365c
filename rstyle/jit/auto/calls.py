"""Instructions for calls: their arguments, and the helpers that take functions."""

import ast
import inspect
from collections.abc import Mapping, Sequence
from dataclasses import replace
from functools import partial
from typing import Any

from rstyle.jit.auto import codes, meanings
from rstyle.jit.auto.catalogue import CHANGE_THEIR_FIRST, home_of
from rstyle.jit.auto.expressions import Expressions
from rstyle.jit.auto.kinds import OF_SCALARS
from rstyle.jit.auto.operands import Closure, Extras, Value
from rstyle.jit.auto.program import Label, Register, Unsupported
from rstyle.language.subscripts import r_element
from rstyle.maths import reductions
from rstyle.printing.r_spelling import variable_name
from rstyle.values.keywords import as_label
from rstyle.values.scalars import NA
from rstyle.values.traits import traits_of
from rstyle.vectors.selection import ifelse


def reusable(value: Any) -> Any:
    return replace(value, is_spare=False) if isinstance(value, Value) else value


class Calls(Expressions):
    """A method `_as_NAME` writes out the calls of rstyle's function NAME that fit its signature."""

    def inline(self, function: Closure, given: Sequence[Any], keywords: Mapping[str, Any]) -> Value:
        raise NotImplementedError

    def arguments(self, node: ast.Call) -> tuple[list[Any], dict[str, Any]]:
        given: list[Any] = []
        keywords: dict[str, Any] = {}
        for argument in node.args:
            is_starred = isinstance(argument, ast.Starred)
            given += self._spread(argument.value, int).values() if is_starred else [self.evaluate(argument)]  # type: ignore[attr-defined]
        for word in node.keywords:
            more = {word.arg: self.evaluate(word.value)} if word.arg else self._spread(word.value, str)
            if more.keys() & keywords:
                raise Unsupported
            keywords |= more
        return given, keywords

    def _spread(self, node: ast.expr, key_type: type) -> dict[Any, Any]:
        extras = self.evaluate(node)
        if not isinstance(extras, Extras) or not all(isinstance(key, key_type) for key in extras):
            raise Unsupported
        return {key: get() for key, get in extras.items()}

    def _Call(self, node: ast.Call) -> Any:
        called = node.func
        if isinstance(called, ast.Attribute) and called.attr == "copy" and not (node.args or node.keywords):
            return self.call(meanings.copy, self.evaluate(called.value))
        function, (given, keywords) = self.evaluate(called), self.arguments(node)
        if home_of(function) and traits_of(function).labels == "variables":  # as in `cbind(x, y)`
            if "deparse_level" in keywords or any(isinstance(x, ast.Starred) for x in node.args):
                raise Unsupported
            labels = [as_label(variable_name(argument)) for argument in node.args]
            given, keywords = [], dict(zip(labels, given, strict=True)) | keywords
        if home_of(function) and function.__name__ == "table":
            if keywords or not given or any(isinstance(x, ast.Starred) for x in node.args):
                raise Unsupported
            return self.call(
                meanings.counted, self.constant("\n".join(map(variable_name, node.args))), *given
            )
        return self.apply(function, given, keywords)

    def apply(self, function: Any, given: Sequence[Any], keywords: Mapping[str, Any]) -> Any:
        if isinstance(function, Closure):
            return self.inline(function, given, keywords)
        if not callable(function):
            raise Unsupported
        name = function.__name__ if home_of(function) else ""
        if method := getattr(self, f"_as_{name}", None):
            try:
                bound = inspect.signature(method).bind(*given, **keywords)
            except TypeError:
                raise Unsupported from None
            return method(*bound.args, **bound.kwargs)
        if name in CHANGE_THEIR_FIRST and given and self.is_translated():
            return self.call(function, self.held(given[0]), *given[1:], keywords=keywords, in_place=True)
        if name == "r_operands" and len(given) != 1:
            raise Unsupported
        if name and traits_of(function).labels == "variables":
            # The names are passed as keywords, which data frames and time series do not treat as variables.
            for value in keywords.values():
                self.require(value, without=codes.TIMED | codes.FOREIGN)
            keywords = {"deparse_level": self.constant(0), **keywords}
            if given:
                raise Unsupported
        return self.call(function, *given, keywords=keywords)

    def forced(self, function: Any) -> Any:
        return self.apply(function, [], {})

    def _as_r_both(self, x: Any, y: Any, /) -> Value:
        x = reusable(x)
        return self.choice(
            x, lambda: self.call(meanings.both, x, self.forced(y)), lambda: self.constant(False)
        )

    def _as_r_either(self, x: Any, y: Any, /) -> Value:
        x = reusable(x)
        return self.choice(
            x, lambda: self.constant(True), lambda: self.call(meanings.either, x, self.forced(y))
        )

    def _as_r_ifelse(self, test: Any, yes: Any, no: Any, /) -> Value:
        test = reusable(test)
        yes = self.choice(
            self.call(reductions.any, test), partial(self.forced, yes), lambda: self.constant(NA)
        )
        no = self.choice(self.call(reductions.all, test), lambda: self.constant(NA), partial(self.forced, no))
        return self.call(ifelse, test, yes, no)

    def _as_r_column(self, data: Any, name: Any, otherwise: Any = None, /) -> Value:
        has_it = self.call(meanings.has_field, data := reusable(data), name)
        return self.choice(has_it, lambda: self.call(r_element, data, name), lambda: self.forced(otherwise))

    def _as_r_assign_field(self, x: Any, name: Any, value: Any) -> Value:
        return self.call(meanings.with_field, x, name, value)

    def _as_stopifnot(self, *conditions: Any) -> Value:
        for condition in conditions:
            self.require(condition, codes.LOGICAL)
            self.insist(self.call(reductions.all, condition))
        return self.constant(None)

    def _as_r_function(self, *candidates: Any) -> Any:
        for candidate in candidates:
            if not isinstance(candidate, Value):
                return candidate
            self.require(candidate, without=codes.OPAQUE)
        raise Unsupported

    def _as_r_labelled(self, function: Any, labels: Any, /, *values: Any, **options: Any) -> Any:
        texts = [getattr(label, "constant", None) for label in labels] if type(labels) is list else [None]
        if len(texts) != len(values) or not all(type(text) is str for text in texts):
            raise Unsupported
        return self.apply(function, [], dict(zip(map(as_label, texts), values, strict=True)) | options)  # type: ignore[arg-type]

    def _as_r_call(self, function: Any, /, *given: Any, **keywords: Any) -> Any:
        """R matches keywords before positions. Those that are cut short are left to Python."""
        if not keywords:
            return self.apply(function, given, {})
        if not isinstance(function, Closure):
            raise Unsupported
        spec = function.node.args
        free = [parameter.arg for parameter in spec.args if parameter.arg not in keywords]
        if len(given) > len(free) or keywords.keys() - {p.arg for p in (*spec.args, *spec.kwonlyargs)}:
            raise Unsupported
        return self.apply(function, [], dict(zip(free, given, strict=False)) | keywords)

    def counting(
        self, ends: Sequence[Any], turn: Register, start: Label, after: Label, option: int = 0
    ) -> None:
        """Begin a loop over a range: its start, end and step. Each turn must end by going to `start`."""
        counter = self.register()
        self.add(codes.RANGE, counter, *map(self.register_of, ends), option=option)
        self.place(start)
        self.add(codes.NEXT_IN_RANGE, turn, counter, option=OF_SCALARS[int]).target = after
        self.note_write(turn)

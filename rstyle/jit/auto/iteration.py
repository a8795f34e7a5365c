"""Instructions for `sapply` and its kin within a turn: each becomes a loop that collects its results."""

import operator
from collections.abc import Callable, Sequence
from dataclasses import replace
from typing import Any

from rstyle.jit.auto import codes, meanings
from rstyle.jit.auto.calls import Calls, reusable
from rstyle.jit.auto.catalogue import OPERATOR_SYMBOLS, home_of
from rstyle.jit.auto.operands import Value
from rstyle.jit.auto.program import Label, Unsupported
from rstyle.vectors.factors import nlevels
from rstyle.vectors.labels import ncol, nrow
from rstyle.vectors.sequences import length

_NOT_VISITED = codes.FOREIGN | codes.FACTOR
_NAMED = codes.ROW_NAMES | codes.NAMED_ITEMS
_OPTIONS = {"simplify", "USE_NAMES", "SIMPLIFY", "MoreArgs", "default"}


class Iteration(Calls):
    def _results(self, count: Any, result: Callable[[Value], Any]) -> Value:
        """A list of the results for turns 1 to `count`. With no turns, Python is needed."""
        results, turn, one = self.register(), self.register(), self.constant(1)
        start, after = Label(), Label()
        self.add(codes.CLEAR, None, results)
        self.insist(self.call(operator.ge, count := reusable(count), one))
        self.counting([one, count, one], turn, start, after, codes.AS_IN_R)
        self.add(codes.EMIT, results, self.register_of(result(self.current(turn))), option=codes.LISTED)
        self.jump(codes.JUMP, start)
        self.place(after)
        return self.current(results)

    def _gathered(self, results: Value, by: str, *data: Any) -> Value:
        return self.call(meanings.gathered, results, self.constant(by), *data)

    def _simplified(self, results: Value, by: str, *data: Any) -> Value:
        """As `_gathered`, for the functions that leave results of several lengths in their list."""
        out, alike, end = self.register(), Label(), Label()
        self.jump(codes.JUMP_UNLESS_RAGGED, alike, results.register)
        for x in data[:1]:
            self.require(x, without=_NAMED)
        self.move(out, results)
        self.jump(codes.JUMP, end)
        self.place(alike)
        self.move(out, self._gathered(results, by, *data))
        self.place(end)
        return replace(self.current(out), is_spare=True)

    def _with_extras(self, function: Any, given: Sequence[Any], keywords: Any) -> Callable[..., Any]:
        if keywords.keys() & _OPTIONS:
            raise Unsupported
        given, keywords = list(map(self._lasting, given)), {k: self._lasting(x) for k, x in keywords.items()}
        return lambda *items: self.apply(function, [*items, *given], keywords)

    def _visit(self, data: Sequence[Any], call: Callable[..., Any], is_simplified: bool = True) -> Value:
        """The results for the items of vectors or lists, which must be of one length."""
        for position, x in enumerate(data):
            # If the first vector holds strings, `sapply` and `mapply` name the results after them.
            self.require(x, without=_NOT_VISITED | codes.TEXT * (is_simplified and not position))
        count = reusable(self.call(length, data[0]))
        for x in data[1:]:
            self.insist(self.call(operator.eq, self.call(length, x), count))
        return self._results(count, lambda i: call(*(self.call(meanings.item, x, i) for x in data)))

    def _as_replicate(self, n: Any, expr: Any, simplify: Any = None) -> Value:
        if simplify is not None and getattr(simplify, "constant", None) is not False:
            raise Unsupported
        results = self._results(n, lambda turn: self.forced(expr))
        return self._simplified(results, "replicate") if simplify is None else results

    def _as_lapply(self, X: Any, FUN: Any, *given: Any, **keywords: Any) -> Value:
        X, call = self._lasting(X), self._with_extras(FUN, given, keywords)
        self.require(X, without=_NAMED)
        return self._visit([X], call, is_simplified=False)

    def _as_sapply(self, X: Any, FUN: Any, *given: Any, **keywords: Any) -> Value:
        X, call = self._lasting(X), self._with_extras(FUN, given, keywords)
        return self._simplified(self._visit([X], call), "sapply", X)

    def _as_vapply(self, X: Any, FUN: Any, FUN_VALUE: Any, *given: Any, **keywords: Any) -> Value:
        X, template, call = (
            self._lasting(X),
            self._lasting(FUN_VALUE),
            self._with_extras(FUN, given, keywords),
        )
        self.require(template, without=codes.OPAQUE | codes.MATRIX)
        return self._gathered(self._visit([X], call), "vapply", template, X)

    def _as_mapply(self, FUN: Any, first: Any, /, *others: Any) -> Value:
        data = list(map(self._lasting, (first, *others)))
        return self._simplified(self._visit(data, self._with_extras(FUN, (), {})), "mapply", *data)

    def _as_apply(self, X: Any, MARGIN: Any, FUN: Any, *given: Any, **keywords: Any) -> Value:
        X, call, whole = self._lasting(X), self._with_extras(FUN, given, keywords), self.constant(...)
        if type(margin := getattr(MARGIN, "constant", None)) is not int or margin not in (1, 2):
            raise Unsupported
        self.require(X, codes.MATRIX, without=codes.TEXT)
        results = self._results(
            self.call(nrow if margin == 1 else ncol, X),
            lambda i: call(self.call(meanings.line, X, *((i, whole) if margin == 1 else (whole, i)))),
        )
        return self._gathered(results, "apply", X, MARGIN)

    def _as_tapply(self, X: Any, INDEX: Any, FUN: Any, *given: Any, **keywords: Any) -> Value:
        X, call = self._lasting(X), self._with_extras(FUN, given, keywords)
        self.require(X, without=codes.OPAQUE)
        self.require(factor := reusable(self.call(meanings.grouping, INDEX)), codes.FACTOR)
        results = self._results(
            self.call(nlevels, factor), lambda level: call(self.call(meanings.members, X, factor, level))
        )
        return self._gathered(results, "tapply", X, factor)

    def _as_split(self, x: Any, f: Any) -> Value:
        self.require(x, without=codes.OPAQUE | codes.SCALAR)
        return self.call(meanings.groups, x, self.call(meanings.grouping, f))

    def _as_do_call(self, what: Any, args: Any) -> Value:
        if not home_of(what) or what.__name__ not in ("c", "rbind", "cbind"):
            raise Unsupported
        return self.call(meanings.joined, args, self.constant(what.__name__))

    def _operator(self, FUN: Any, default: str) -> Value:
        """An operator written in the call, as `"+"`. Any other string could name a user's function."""
        symbol = default if FUN is None else getattr(FUN, "constant", None)
        if type(symbol) is not str or symbol not in OPERATOR_SYMBOLS:
            raise Unsupported
        return self.constant(symbol)

    def _as_sweep(self, x: Any, MARGIN: Any, STATS: Any, FUN: Any = None) -> Value:
        return self.call(meanings.swept, x, MARGIN, STATS, self._operator(FUN, "-"))

    def _as_outer(self, X: Any, Y: Any, FUN: Any = None, *given: Any, **keywords: Any) -> Value:
        if (FUN is None or isinstance(FUN, Value)) and not (given or keywords):
            return self.call(meanings.crossed, X, Y, self._operator(FUN, "*"))
        X, Y, call = self._lasting(X), self._lasting(Y), self._with_extras(FUN, given, keywords)
        for x in X, Y:
            self.require(x, without=codes.OPAQUE | codes.MATRIX)
        rows, columns = reusable(self.call(length, X)), reusable(self.call(length, Y))
        values = call(
            self.call(meanings.first_of_pairs, X, columns), self.call(meanings.second_of_pairs, Y, rows)
        )
        return self.call(meanings.tabulated, values, rows, columns, X, Y)

"""The algebra of a formula's terms (Wilkinson and Rogers 1973): `a * b` is `a + b + a:b`.

A variable is a name or a call, such as `log(x)`. A term is a set of variables that interact.
"""

import functools
from collections.abc import Iterable, Sequence
from typing import Any

import numpy as np

from rstyle.language.formulas import Formula, joined
from rstyle.language.writing import source_text
from rstyle.values.quoted import DEEPEST_CODE, Call, Symbol, is_call_of, is_named, walk_code
from rstyle.values.shaping import strings_from
from rstyle.values.vector import Vector

MOST_TERMS = 10_000
Term = frozenset[int]
"""Positions among the variables."""


def _distinct(terms: Iterable[Term]) -> list[Term]:
    found: dict[Term, None] = {}
    for term in terms:
        found[term] = None
        if len(found) > MOST_TERMS:
            raise ValueError(f"a formula may expand to at most {MOST_TERMS:,} terms")
    return list(found)


def _crossed(left: Sequence[Term], right: Sequence[Term]) -> list[Term]:
    return _distinct(first | second for first in left for second in right)


class Expansion:
    """A formula's variables and terms, simple terms first. It is never changed once made."""

    def __init__(self, left: Any, right: Any, columns: Sequence[str] | None, keep_order: bool) -> None:
        self.variables: list[Any] = []
        self.labels: dict[str, int] = {}
        """Each variable's text, with backticks where R needs them, and its position."""
        self.intercept, self.response = True, left is not None
        if self.response:
            self._variable(left)
        used = {part.name for part in walk_code(left) if isinstance(part, Symbol)}
        self._dot = None if columns is None else [Symbol(name) for name in columns if name not in used]
        terms = self._expand(right, adding=True)
        self.offsets = [at for at, code in enumerate(self.variables) if is_call_of(code, "offset")]
        terms = [term for term in terms if term.isdisjoint(self.offsets)]
        self.terms = terms if keep_order else sorted(terms, key=len)
        self.names = [
            code.name if isinstance(code, Symbol) else label
            for code, label in zip(self.variables, self.labels, strict=True)
        ]
        """The names of the model frame's columns."""

    def _variable(self, code: Any) -> Term:
        position = self.labels.setdefault(source_text(Call("(", [code]))[1:-1], len(self.labels))
        if position == len(self.variables):
            self.variables.append(code)
        return frozenset([position])

    def _expand(self, code: Any, adding: bool) -> list[Term]:
        """The terms that the code stands for. It is not `adding` if it follows a minus."""
        later = []
        while is_call_of(code, "+", "-") and len(code.arguments) == 2:  # a long sum needs no recursion
            later.append((code.name == "+", code.arguments[1]))
            code = code.arguments[0]
        terms = self._product(code, adding)
        for is_plus, operand in reversed(later):
            others = self._expand(operand, adding == is_plus)
            terms = terms + others if is_plus else [term for term in terms if term not in others]
        return _distinct(terms)

    def _product(self, code: Any, adding: bool) -> list[Term]:
        if is_named(code, "."):
            if self._dot is None:
                raise ValueError("a '.' in a formula stands for the columns of 'data', which is not given")
            return list(map(self._variable, self._dot))
        if not isinstance(code, Symbol | Call):
            if isinstance(code, str) or code not in (0, 1, None):
                raise ValueError(
                    f"{source_text(code)} is not a term; in a formula, put arithmetic in I() and names in ``"
                )
            self.intercept = self.intercept if code is None else bool(code) == adding
            return []
        if is_call_of(code, "(", "+", "-"):
            terms = self._expand(code.arguments[0], adding != (code.name == "-"))
            return [] if code.name == "-" else terms
        if is_call_of(code, "^"):
            return self._power(code, adding)
        if is_call_of(code, "|") and isinstance(code.arguments[0], float):
            raise ValueError(f"({source_text(code)}) is a random effect, and mixed models are not fitted")
        if not is_call_of(code, ":", "*", "/", "%in%"):
            return [self._variable(code)]
        left, right = (self._expand(operand, adding) for operand in code.arguments)
        if code.name == "/":
            return left + _crossed([Term().union(*left)] * bool(left), right)
        if code.name == "%in%":
            return _crossed(left, [Term().union(*right)])
        return _crossed(left, right) if code.name == ":" else left + right + _crossed(left, right)

    def _power(self, code: Call, adding: bool) -> list[Term]:
        base, power = code.arguments
        if not isinstance(power, float | np.integer) or not 1 <= power < np.inf:
            raise ValueError(f"invalid power in a formula; write I({source_text(code)}) for arithmetic")
        terms = simple = self._expand(base, adding)
        for _ in range(min(int(power), len(simple)) - 1):
            terms = _crossed(simple, terms)
        return terms

    @functools.cached_property
    def term_labels(self) -> list[str]:
        labels = list(self.labels)
        return [":".join(labels[at] for at in sorted(term)) for term in self.terms]

    @functools.cached_property
    def contrasted(self) -> list[Term]:
        """For each term, the variables that need only contrasts, as the rest of the term came earlier."""
        seen: set[Term] = {Term()}

        def came_earlier(margin: Term) -> bool:
            return margin in seen or any(margin <= term for term in seen)

        found = []
        for term in self.terms:
            found.append(Term(at for at in term if came_earlier(term - {at})))
            seen.add(term)
        return found

    @functools.cached_property
    def without_response(self) -> "Expansion":
        twin = object.__new__(Expansion)
        twin.variables, twin.names, twin.intercept = self.variables[1:], self.names[1:], self.intercept
        twin.labels = {label: at - 1 for label, at in self.labels.items() if at}
        twin.terms = [Term(at - 1 for at in term) for term in self.terms if 0 not in term]
        twin.offsets, twin.response, twin._dot = [at - 1 for at in self.offsets], False, None
        return twin

    def written_out(self, code: Any) -> Any:
        """The code with the columns in place of a dot, unless they are too many to write."""
        return (
            with_dot_as(code, joined(self._dot)) if self._dot and len(self._dot) < DEEPEST_CODE // 2 else code
        )

    def simplified(self, terms: Iterable[Term] | None = None) -> Any:
        """The right side as a plain sum of its terms, or of some of them."""
        parts = [
            functools.reduce(lambda a, b: Call(":", [a, b]), (self.variables[at] for at in sorted(term)))
            for term in (self.terms if terms is None else terms)
        ]
        parts = [Call("(", [part]) if is_call_of(part, "|", "||") else part for part in parts]
        total = joined([*parts, *(self.variables[at] for at in self.offsets)] or [1.0])
        return total if self.intercept else Call("-", [total, 1.0])

    @functools.cached_property
    def attributes(self) -> dict[str, Any]:
        """R's attributes of a terms object."""
        factors = np.zeros((len(self.variables), len(self.terms)), np.int64)
        for column, (term, contrasted) in enumerate(zip(self.terms, self.contrasted, strict=True)):
            factors[[*term], column] = 2
            factors[[*contrasted], column] = 1
        return {
            "variables": Call("list", self.variables),
            **({"offset": Vector(np.array(self.offsets) + 1)} if self.offsets else {}),
            "factors": Vector(factors, dimnames=[[*self.labels], self.term_labels])
            if self.terms
            else Vector(factors.ravel()),
            "term.labels": strings_from(self.term_labels),
            "order": Vector(np.array([*map(len, self.terms)], np.int64)),
            "intercept": np.int64(self.intercept),
            "response": np.int64(self.response),
            "class": ("terms", "formula"),
        }


def with_dot_as(code: Any, meaning: Any) -> Any:
    """The code with each `.` replaced, in brackets where it would otherwise bind differently."""
    if is_named(code, "."):
        return meaning
    if not isinstance(code, Call) or not has_dot(code):
        return code
    is_operand = code.name in ("-", "*", "/", ":", "^", "%in%")
    needs_brackets = is_operand and is_call_of(meaning, "+", "-", "*", "/")
    inner = Call("(", [meaning]) if needs_brackets else meaning
    parts = [inner if is_named(part, ".") else with_dot_as(part, meaning) for part in code.arguments]
    return Call(code.function, parts, code.keywords)


@functools.lru_cache(maxsize=256)
def has_dot(code: Any) -> bool:
    return any(is_named(part, ".") for part in walk_code(code))


_remembered = functools.lru_cache(maxsize=256)(Expansion)  # a text that is read again gives the same code


class Terms(Formula):
    """A formula with its expansion. That of a fit also knows how to evaluate its variables for new data."""

    def __init__(self, formula: Formula, expansion: Expansion) -> None:
        right = expansion.written_out(formula.right)
        if right is formula.right:
            vars(self).update(vars(formula))
        else:
            super().__init__([*formula.arguments[:-1], right], formula.scope)
        self.expansion, self._attributes = expansion, expansion.attributes
        self.for_new_data = expansion.variables
        """The variables with what they learnt from the data, such as the centre in `scale(x)`."""

    def without_response(self) -> "Terms":
        if not self.expansion.response:
            return self
        terms = Terms(Formula([self.right], self.scope), self.expansion.without_response)
        terms.for_new_data = self.for_new_data[1:]
        return terms


def expand(formula: Formula, columns: Sequence[str] | None = None, keep_order: bool = False) -> Expansion:
    """The formula's variables and terms. A dot stands for the `columns` that its left side does not use."""
    if isinstance(formula, Terms):
        return formula.expansion
    needed = tuple(columns) if columns is not None and has_dot(formula.right) else None
    return _remembered(formula.left, formula.right, needed, keep_order)

"""Python names for R's variables. A name is changed only if Python forbids it or it would hide another."""

import ast
import keyword
import unicodedata
from typing import Any

from rstyle.language.syntax import MADE_UP
from rstyle.translate.library import public_names
from rstyle.translate.scopes import Scope, Scopes, Variable

_BUILTINS = ("range", "int", "float", "Exception")
_OPERATORS = {
    "+": "plus", "-": "minus", "*": "times", "/": "divide", "^": "power", "%%": "modulo", "%/%": "quotient",
    "==": "equal", "!=": "unequal", "<": "less", ">": "greater", "<=": "at_most", ">=": "at_least",
    "&": "and", "|": "or", "!": "not", "[": "index", "[[": "element", "$": "field",
    "[<-": "index<-", "[[<-": "element<-", "$<-": "field<-",
}  # fmt: skip
"""For the names of their methods: `+.money` is `plus_money`."""


def identifier(name: str) -> str:
    """The nearest Python identifier."""
    generic, dot, class_ = name.partition(".")
    name = _OPERATORS.get(generic, generic) + dot + class_ if class_ else name
    name = unicodedata.normalize(
        "NFKC", name.removeprefix(MADE_UP).removeprefix("::").replace("<-", "_assign")
    )
    if name.startswith("%") and not name.strip("%").isidentifier():
        return "operator"
    name = "".join(character if ("x" + character).isidentifier() else "_" for character in name.strip("%"))
    name = name if name.isidentifier() and not name.startswith("__") else "x" + name
    return name + "_" if keyword.iskeyword(name) else name


def is_identifier(name: str) -> bool:
    return identifier(name) == name


class Names:
    """Whether a name must change is known only at the end, so the tree's names are filled in then."""

    def __init__(self, scopes: Scopes, fixed: dict[str, str], bound: set[str] | None = None) -> None:
        """In a notebook, `fixed` has the names that earlier cells chose, and `bound` those in use."""
        self.hidden = (bound or set()) & public_names()
        reserved = () if bound is None else (*public_names(), *_BUILTINS, "rstyle")
        self.spelling = fixed
        self.taken = {*fixed.values(), *reserved, "_args", "_kwargs"}
        self.counts: dict[str, int] = {}
        everywhere = [scopes.top, *scopes.of.values()]
        wanted = dict.fromkeys(name for scope in everywhere for name in scope.variables if name not in fixed)
        for name in sorted(wanted.keys() - {"..."}, key=lambda name: (not is_identifier(name), name)):
            fixed[name] = self.fresh(identifier(name))
        self.owner = {spelled: name for name, spelled in fixed.items()}
        self.args, self.kwargs = self.fresh("args"), self.fresh("kwargs")
        self.raised = self.fresh("raised")
        self.bound = bound or set()
        self.imports: dict[str, dict[str, str]] = {}
        """By R package, the functions that are used, and what the translation calls each."""
        self.hiding: dict[Variable, None] = {}
        self.blanks: list[tuple[Any, str, Variable]] = []

    def fresh(self, wanted: str) -> str:
        name = wanted
        while name in self.taken:
            self.counts[wanted] = count = self.counts.get(wanted, 0) + 1
            name = f"{wanted}_{count if count > 1 or wanted.endswith('_') else ''}"
        self.taken.add(name)
        return name

    def variable(self, variable: Variable, scope: Scope) -> ast.Name:
        """A use of the variable from within a scope."""
        for nearer in scope.named(variable.name):
            if nearer is variable:
                break
            self.hiding[nearer] = None
        return self.blank(ast.Name(""), "id", variable)  # type: ignore[no-any-return]

    def library(self, name: str, scope: Scope) -> ast.expr:
        """A use of one of rstyle's names, or of Python's."""
        if "::" in name:
            return ast.Name(self._imported(name))
        if name in self.hidden:
            return ast.Attribute(ast.Name("rstyle"), name)
        self.hiding.update(dict.fromkeys(scope.named(self.owner.get(name, ""))))
        return ast.Name(name)

    def _imported(self, name: str) -> str:
        """A package's function gives way to a variable of its name, or to another package's function."""
        package, member = name.split("::")
        while name not in self.spelling:
            if (spelled := self.fresh(member)) not in self.bound:
                self.spelling[name] = spelled
        return self.imports.setdefault(package, {}).setdefault(member, self.spelling[name])

    def blank(self, node: Any, attribute: str, variable: Variable) -> Any:
        self.blanks.append((node, attribute, variable))
        return node

    def fill_in(self) -> None:
        changed: dict[tuple[str, int], str] = {}
        self.taken |= public_names()
        for variable in self.hiding:
            if (variable.name, variable.scope.depth) not in changed:
                changed[variable.name, variable.scope.depth] = self.fresh(self.spelling[variable.name])
        for node, attribute, variable in self.blanks:
            is_changed = variable in self.hiding
            name = (
                changed[variable.name, variable.scope.depth] if is_changed else self.spelling[variable.name]
            )
            setattr(node, attribute, [name] if attribute == "names" else name)

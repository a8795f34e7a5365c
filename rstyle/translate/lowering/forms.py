"""The calls whose arguments R does not simply evaluate: `switch`, `replicate`, `curve`, the pipe and kin."""

import itertools
import sys
from collections.abc import Callable

from rstyle.language.problems import Refusal
from rstyle.language.syntax import (
    MADE_UP,
    UPDATES,
    Argument,
    Assign,
    Call,
    Constant,
    Function,
    If,
    Name,
    Node,
    Number,
    Return,
    Text,
    call,
    is_call,
    is_dots,
    walk,
)
from rstyle.session.packages import PACKAGES, unknown_package
from rstyle.translate import library
from rstyle.translate.advice import missing_function

CASE = MADE_UP + "case"
"""`CASE(subject, position, labels...)` tests one alternative of a switch. The label "" is the default."""
_MOST_ALTERNATIVES = 200
_MACHINE = {
    "double.eps": sys.float_info.epsilon, "double.neg.eps": sys.float_info.epsilon / 2,
    "double.xmax": sys.float_info.max, "double.xmin": sys.float_info.min, "integer.max": 2**31 - 1,
    "double.digits": 53, "double.base": 2, "double.max.exp": 1024, "double.min.exp": -1022,
}  # fmt: skip


def _qualified(node: Call) -> Node:
    package, member = node.operands
    if not isinstance(package, Name) or package.name not in PACKAGES or not isinstance(member, Text):
        raise Refusal(node.place, unknown_package(getattr(package, "name", "")))
    return Name(node.place, library.QUALIFIED + library.member_of(package.name, member.value))


def _subscript(node: Call) -> Node:
    if not node.arguments or not node.arguments[0].value or node.passes_dots:
        raise Refusal(node.place, "subscripts must be written out; `...` cannot stand for them")
    for name, _, place in node.arguments[1:]:
        if name and (name, node.name) != ("drop", "["):
            raise Refusal(place, f"a subscript cannot be named {name[:60]!r}; drop the name")
    if node.name == "[[" and not 1 < len(node.arguments) == len(node.operands):
        raise Refusal(node.place, "[[ needs a subscript")
    return node


def _as_assignment(node: Call) -> Node:
    raise Refusal(node.place, f"write {node.name!r} as an assignment")


def _field(node: Call) -> Node:
    owner, member = node.operands
    if not isinstance(member, Text) or len(node.arguments) != 2:
        raise Refusal(node.place, "write `$` between the list and the name")
    if isinstance(owner, Name) and owner.name == ".Machine" and member.value in _MACHINE:
        return Number(node.place, _MACHINE[member.value], repr(_MACHINE[member.value]))
    return node


def _return(node: Call) -> Node:
    if len(node.arguments) > 1:
        raise Refusal(node.place, "return() takes one value; put several in a list")
    return Return(node.place, node.operands[0] if node.operands else Constant(node.place, "NULL"))


def _transparent(node: Call) -> Node:
    if len(node.operands) != 1 or is_dots(node.operands[0]):
        raise Refusal(node.place, f"{node.name}() is supported with one argument only")
    return node.operands[0]


def _local(node: Call) -> Node:
    return Call(node.place, Function(node.place, [], _transparent(node)), [])


def _switch(node: Call) -> Node:
    if not node.arguments or not node.arguments[0].value or any(map(is_dots, node.operands)):
        raise Refusal(node.place, "switch() needs its subject and its alternatives written out")
    subject, alternatives = node.arguments[0].value, node.arguments[1:]
    named = any(alternative.name for alternative in alternatives)
    early_default = named and not all(alternative.name for alternative in alternatives[:-1])
    if not 0 < len(alternatives) <= _MOST_ALTERNATIVES or early_default or not alternatives[-1].value:
        raise Refusal(
            node.place, f"switch() needs 1 to {_MOST_ALTERNATIVES} alternatives, the unnamed one last"
        )
    name = subject.name if isinstance(subject, Name) else f"{MADE_UP}choice"
    cases: list[If] = []
    labels: list[Node] = []
    for position, (label, value, place) in enumerate(alternatives, 1):
        labels += [Text(place, label or "")] if named else []
        if value:
            read: Node = Name(place, name)
            if not cases and not isinstance(subject, Name):
                read = Assign(place, Name(place, name), subject)
            cases.append(
                If(place, call(place, CASE, read, Number(place, position, str(position)), *labels), value)
            )
            labels = []
    for earlier, later in itertools.pairwise(cases):
        earlier.otherwise, earlier.else_line = later, later.place.line
    return cases[0]


def is_default_case(test: Node) -> bool:
    return is_call(test, CASE) and isinstance(label := test.operands[-1], Text) and not label.value


def delay_arguments(node: Call) -> None:
    """Make functions of the arguments that R evaluates later, as in `replicate` and `curve`."""
    lazy = library.traits(node.name).lazy
    bound = library.bind(node.name, node.arguments) if lazy else {}
    bound |= {library.python_keyword(name): at for at, (name, _, _) in enumerate(node.arguments) if name}
    for parameter, variable in lazy.items():
        if parameter not in bound or not (value := node.arguments[bound[parameter]].value):
            continue
        if variable and isinstance(value, Name):
            continue
        if node.name == "capture.output" and any(isinstance(part, Assign) for part in walk(value, False)):
            raise Refusal(value.place, "an assignment within capture.output() is not supported; use sink()")
        if variable:
            chosen = node.arguments[bound["xname"]].value if "xname" in bound else Text(node.place, variable)
            _check_formula(value, variable := chosen.value if isinstance(chosen, Text) else "", node.name)
        function = Function(
            value.place, [Argument(name, None, value.place) for name in variable.split()], value
        )
        node.arguments[bound[parameter]] = node.arguments[bound[parameter]]._replace(value=function)


def _check_formula(formula: Node, variable: str, function: str) -> None:
    if not any(isinstance(part, Name) and part.name == variable for part in walk(formula)):
        raise Refusal(formula.place, f"{function}() needs the name of a function, or an expression in x")
    if any(isinstance(part, Assign) for part in walk(formula, False)):
        raise Refusal(formula.place, f"an assignment within {function}() is not supported; define a function")


def _unsupported(node: Call) -> Node:
    raise Refusal(node.place, missing_function(node.name))


def name_functions(node: Call) -> None:
    """Turn `FUN = "mean"` into `FUN = mean`, since rstyle takes no strings but an operator's symbol."""
    takers = library.traits(node.name).calls
    for parameter, position in (library.bind(node.name, node.arguments) if takers else {}).items():
        value = node.arguments[position].value
        if parameter in takers and isinstance(value, Text | Name):
            word = value.value if isinstance(value, Text) else value.name
            is_symbol = word in (*library.ARITHMETIC, *library.COMPARISONS, "&", "|")
            if is_symbol or isinstance(value, Text):
                function = Text(value.place, word) if is_symbol else Name(value.place, word)
                node.arguments[position] = node.arguments[position]._replace(value=function)


FORMS: dict[str, Callable[[Call], Node]] = {
    "::": _qualified, ":::": _qualified, "$": _field, "return": _return, "switch": _switch,
    "local": _local,
    "[": _subscript, "[[": _subscript, **dict.fromkeys(UPDATES, _as_assignment),
    "suppressPackageStartupMessages": _transparent,
    "?": _unsupported, "@": _unsupported, ":=": _unsupported,
}  # fmt: skip

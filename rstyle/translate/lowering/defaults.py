"""R evaluates a default when the function first needs it. That moment becomes a statement of the body."""

from collections.abc import Callable

from rstyle.language.syntax import (
    MADE_UP,
    Assign,
    Block,
    Call,
    Constant,
    Default,
    Function,
    Name,
    Node,
    Number,
    Text,
    call,
    is_call,
    statements,
    walk,
)

ABSENT = "ABSENT"
"""The constant that a parameter holds while its argument is missing."""


def is_absent(default: Node | None) -> bool:
    return isinstance(default, Constant) and default.name == ABSENT


def place_defaults(function: Function, is_defined: Callable[[str], bool]) -> None:
    """Leave in the signature only those defaults that Python can evaluate once, at the definition."""
    defaults = {str(name): value for name, value, _ in function.parameters if value}
    lazy = {name: value for name, value in defaults.items() if not _is_fixed(value, is_defined)}
    tests = _missing_tests(function)
    if not lazy and not tests:
        return
    lazy |= {name: defaults[name] for name in tests if name in defaults}
    function.parameters = [
        parameter._replace(value=Constant(parameter.place, ABSENT))
        if parameter.name in (*lazy, *tests)
        else parameter
        for parameter in function.parameters
    ]
    body: list[Node] = []
    assigned = {
        node.target.name
        for node in walk(function.body)
        if isinstance(node, Assign) and isinstance(node.target, Name)
    }
    for name, calls in tests.items():
        if name in lazy or (name in assigned and not _tested_before_assigned(name, calls, function.body)):
            body.append(_remember(name, calls, function))

    def fill_in(node: Node, statement: Node) -> None:
        tested = {test.operands[0] for test in walk(node) if is_call(test, "missing") and test.operands}
        for use in walk(node):
            if isinstance(use, Name) and use not in tested and (value := lazy.pop(use.name, None)):
                fill_in(value, statement)
                place = statement.place
                test = call(place, "missing", Name(place, use.name))
                body.append(Default(place, test, Assign(place, Name(place, use.name), value)))

    for statement in statements(function.body):
        if lazy:
            fill_in(statement, statement)
        body.append(statement)
    function.body = Block(function.body.place, body)


def _is_fixed(default: Node, is_defined: Callable[[str], bool]) -> bool:
    names = ("c", "+", "-", "*", "/", "^", ":", "(", "T", "F", "pi")
    return all(
        isinstance(node, Number | Text | Constant | Call)
        or (isinstance(node, Name) and node.name in names and not is_defined(node.name))
        for node in walk(default)
    )


def _missing_tests(function: Function) -> dict[str, list[Call]]:
    tests: dict[str, list[Call]] = {}
    names = set(function.names) - {"..."}
    for node in walk(
        Block(function.place, [p.value for p in function.parameters if p.value] + [function.body]), False
    ):
        if (
            is_call(node, "missing")
            and isinstance(tested := (node.operands or [node])[0], Name)
            and tested.name in names
        ):
            tests.setdefault(tested.name, []).append(node)
    return tests


def _tested_before_assigned(name: str, tests: list[Call], body: Node) -> bool:
    """Whether the only test is the usual `if (missing(x)) x <- ...`, and not in a loop."""
    return len(tests) == 1 and any(
        getattr(line, "condition", None) is tests[0] for line in statements(body)[:20]
    )


def _remember(name: str, tests: list[Call], function: Function) -> Node:
    """Note at the start whether the argument is missing, and make the tests read that note."""
    note, place = f"{MADE_UP}{name}_missing", function.body.place
    for test in tests:
        replacement = call(test.place, "(", Name(test.place, note))
        test.function, test.arguments = replacement.function, replacement.arguments
    return Assign(place, Name(place, note), call(place, "missing", Name(place, name)))

"""The syntax tree of an R script. As in R, operators and subscripts are calls."""

from collections.abc import Iterator
from dataclasses import dataclass, field
from typing import NamedTuple, TypeGuard

from rstyle.language.problems import Place


@dataclass(eq=False, slots=True)
class Node:
    place: Place


@dataclass(eq=False, slots=True)
class Number(Node):
    value: int | float
    """An int where Python's literal is one: `10`, but not `1e7`."""
    spelling: str
    """As R has it, with any `L`."""

    @property
    def is_integer(self) -> bool:
        return self.spelling.endswith("L") and isinstance(self.value, int)

    @property
    def scientific(self) -> str:
        """A whole number as `1e5` or `1.2e7`."""
        digits = str(self.value).rstrip("0")
        return f"{digits[:1]}.{digits[1:]}".rstrip(".") + f"e{len(str(self.value)) - 1}"

    @property
    def prints_otherwise(self) -> bool:
        """Whether R prints this double as 1e+05 or the like, where a Python int prints in full."""
        return len(str(self.value)) > len(self.scientific.partition("e")[0]) + 4


@dataclass(eq=False, slots=True)
class Text(Node):
    value: str


@dataclass(eq=False, slots=True)
class Constant(Node):
    """TRUE, NULL, NA and their kin, and imaginary numbers such as 2i."""

    name: str

    @property
    def imaginary(self) -> complex | None:
        return complex(0, float(self.name[:-1])) if self.name.endswith("i") else None


@dataclass(eq=False, slots=True)
class Name(Node):
    name: str


@dataclass(eq=False, slots=True)
class OuterName(Name):
    """The `x` that `x[i] <<- value` reads, which is never the function's own."""


class Argument(NamedTuple):
    """An argument of a call, or a parameter with its default. The value is None where it is left empty."""

    name: str | None
    value: Node | None
    place: Place


@dataclass(eq=False, slots=True)
class Call(Node):
    function: Node
    arguments: list[Argument]
    labels: dict[Place, str] = field(default_factory=dict)
    """The R text of the arguments at these places, which the function shows."""
    generic: str = field(default="", kw_only=True)
    """The generic whose methods it calls, if its name does not say so, as with `NextMethod()`."""

    @property
    def name(self) -> str:
        return self.function.name if isinstance(self.function, Name) else ""

    @property
    def operands(self) -> list[Node]:
        return [argument.value for argument in self.arguments if argument.value]

    @property
    def passes_dots(self) -> bool:
        return any(is_dots(argument.value) for argument in self.arguments)


@dataclass(eq=False, slots=True)
class Assign(Node):
    target: Node
    value: Node
    remote: bool = False
    """Whether this is `<<-`."""
    by_equals: bool = False


@dataclass(eq=False, slots=True)
class Function(Node):
    parameters: list[Argument]
    body: Node
    method: tuple[str, str] | None = None
    """The generic and the class, if it is a method."""
    guarded: dict[str, bool] = field(default_factory=dict)
    """The parameters that are first used within `tryCatch` or the like, and whether as its very code."""

    @property
    def names(self) -> list[str]:
        return [str(parameter.name) for parameter in self.parameters]


@dataclass(eq=False, slots=True)
class Block(Node):
    statements: list[Node]


@dataclass(eq=False, slots=True)
class If(Node):
    condition: Node
    then: Node
    otherwise: Node | None = None
    else_line: int = 0


@dataclass(eq=False, slots=True)
class Default(If):
    """`if (missing(x)) x <- default`, standing where R would first evaluate the default."""


@dataclass(eq=False, slots=True)
class For(Node):
    variable: Name
    sequence: Node
    body: Node


@dataclass(eq=False, slots=True)
class While(Node):
    condition: Node
    body: Node


@dataclass(eq=False, slots=True)
class Repeat(While):
    """A loop whose condition is TRUE."""


@dataclass(eq=False, slots=True)
class Jump(Node):
    keyword: str
    """"break" or "next"."""


@dataclass(eq=False, slots=True)
class Return(Node):
    value: Node


@dataclass(eq=False, slots=True)
class Clause(Node):
    """What is done if the body of a Guarded is abandoned for a condition of this class."""

    kind: str
    body: Node


@dataclass(eq=False, slots=True)
class Guarded(Node):
    """Python's `try: with manager: body`, with its `except` clauses and its `finally`."""

    body: Node
    manager: Node | None = None
    clauses: list[Clause] = field(default_factory=list)
    cleanup: Node | None = None

    @property
    def branches(self) -> list[Node]:
        return [self.body, *(clause.body for clause in self.clauses)]


@dataclass(eq=False, slots=True)
class Refused(Node):
    """Stands where the source has something that cannot be translated."""

    message: str


MADE_UP = "\0"
"""Starts the name of a variable that the translator adds, which no R name can."""
SUBSCRIPTS = ("[", "[[", "$")
UPDATES = ("[<-", "[[<-", "$<-")


def call(place: Place, name: str, *operands: Node) -> Call:
    return Call(place, Name(place, name), [Argument(None, operand, operand.place) for operand in operands])


def is_call(node: Node | None, *names: str) -> TypeGuard[Call]:
    return isinstance(node, Call) and node.name in names


def is_dots(node: Node | None) -> bool:
    return isinstance(node, Name) and node.name == "..."


def is_endless(loop: While) -> bool:
    return isinstance(loop.condition, Constant) and loop.condition.name == "TRUE"


def unwrapped(node: Node) -> Node:
    """The node without the round or curly brackets around it."""
    while is_call(node, "(") or (isinstance(node, Block) and len(node.statements) == 1):
        node = children(node)[-1]
    return node


def statements(node: Node) -> list[Node]:
    return node.statements if isinstance(node, Block) else [node]


def children(node: Node) -> list[Node]:
    """The node's parts, in the order in which R evaluates them."""
    match node:
        case Name() | Number():
            return []
        case Call():
            return [node.function, *node.operands]
        case Assign():
            return [node.value, node.target]
        case Block():
            return node.statements
        case Function():
            return [*(parameter.value for parameter in node.parameters if parameter.value), node.body]
        case If():
            return [node.condition, node.then, *([node.otherwise] if node.otherwise else [])]
        case For():
            return [node.sequence, node.variable, node.body]
        case While():
            return [node.condition, node.body]
        case Return():
            return [node.value]
        case Guarded():
            return [part for part in (node.manager, *node.branches, node.cleanup) if part]
    return []


def walk(node: Node, into_functions: bool = True) -> Iterator[Node]:
    """The node and everything in it, parents first."""
    pending = [node]
    while pending:
        yield (node := pending.pop())
        if into_functions or not isinstance(node, Function):
            pending.extend(reversed(children(node)))
